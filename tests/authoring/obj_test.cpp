#include "tests/authoring/level_files.hpp"

namespace piton::test {
namespace {

const std::string kThreeVertices = "v 0 0 0\nv 4 0 0\nv 0 2 3\n";

Model modelOfObj(const Scratch& folder, const std::string& text, Detail detail = Detail::Shape) {
    return readModelHere(folder.write("a.obj", text), detail);
}

} // namespace

TEST_CASE("OBJ names keep their spaces, and come out as UTF-8 from any encoding") {
    const Scratch folder;
    const std::string text =
        "mtllib gone.mtl\no Big T\xfcr \r\nusemtl Ivy_Climb\n" + kThreeVertices + "f 1 2 3\no 壁\nf 3 2 1\n";
    const Level level = imported(folder.write("a.obj", text));
    CHECK(partNamesOf(level) == std::vector<std::string>{"Big Tür", "壁"});
    CHECK(level.parts[0].role == Role::Climbable);
}

TEST_CASE("OBJ lines may be continued, and a group inherits from its object") {
    const Scratch folder;
    const Level level = imported(folder.write(
        "a.obj",
        "# C:\\art\\\no Old noclimb wall\nv 0 0 \\\r\n 0\nv 4 0 0\nv 0 2 3\ng side\nf 1 \\\n2 \\\n3 # roof\n"));
    REQUIRE(partNamesOf(level) == std::vector<std::string>{"side"});
    CHECK(level.parts[0].role == Role::Block);
    CHECK(spans(level.bounds, {}, {4, 2, 3}));
    CHECK(level.nodesOf({.node = "Old noclimb wall"}).size() == 1);
    CHECK(level.nodesOf({.node = "Old"}) == level.nodesOf({.node = "Old noclimb wall"}));
}

TEST_CASE("An OBJ's vertices and corners are read in every way that tools write them") {
    const std::string text = GENERATE(
        "v 0 0 0\nv +4. 0 1e-400\nv 0 2e0 .3e1\nf 1 2 3\n", "v 0 0 0\nv 4,0 0 0\nv 0 2,0 3,0\nf 1 2 3\n",
        "v 0 0 0 1\nv 8 0 0 2\nv 0 2 3 1\nf 1 2 3\n", "v 0 0 0 1 0 0\nv 4 0 0 1 0 0 1\nv 0 2 3 # top\nf 1 2 3\n",
        "f 1/1/1 2//1 3/1\n\tv 0 0 0\n v 4 0 0\nv\t0 2 3\n", "v 9 9 9\rv 0 0 0\rv 4 0 0\rv 0 2 3\rf -3 -2 -1\r\x1a");
    CAPTURE(text);
    const Scratch folder;
    const Level level = imported(folder.write("a.obj", text));
    CHECK(level.faceCount() == 1);
    CHECK(spans(level.bounds, {}, {4, 2, 3}));
}

TEST_CASE("A damaged OBJ is refused with the line at fault") {
    const auto [end, cause] =
        GENERATE(table<std::string, std::string>({{"f 1 2 4\n", "line 4: a corner names no vertex"},
                                                  {"\nf 0 1 2\n", "line 5: a corner names no vertex"},
                                                  {"f 1", "line 4: a face has only one corner"},
                                                  {"f 1 2 -4\n", "line 4: a corner names no vertex"},
                                                  {"f 1 2 3\nv 1 2", "line 5: a vertex needs three"}}));
    const Scratch folder;
    const std::string text = kThreeVertices + end;
    CHECK_THAT(complaintOf([&] { modelOfObj(folder, text); }), Mentions("a.obj: " + cause));
}

TEST_CASE("A material counts from its usemtl on, through later objects") {
    const Scratch folder;
    const Model model = modelOfObj(folder, kThreeVertices + "o A\nf 1 2 3\nusemtl Wet stone\nf 3 2 1\no B\nl 1 2 3\n");
    REQUIRE(model.meshes.size() == 3);
    CHECK(model.meshes[0].material == "DefaultMaterial");
    CHECK(model.meshes[1].material == "Wet stone");
    CHECK(model.meshes[2].material == "Wet stone");
    CHECK(model.meshes[2].lines.size() == 4);
    CHECK(model.nodes.at(1).meshes.size() == 2);
}

TEST_CASE("An OBJ gets its colours and pictures from its MTL, also where the two were renamed") {
    const auto [library, names] = GENERATE(table<std::string, std::string>({{"my looks.mtl", "my looks.mtl"},
                                                                            {"my looks.mtl", "\"my looks.mtl\""},
                                                                            {"b.mtl", "gone.mtl b.mtl"},
                                                                            {"a.mtl", "old.mtl"}}));
    const Scratch folder;
    // A TGA of one red pixel.
    folder.write("2 red.tga", std::string("\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0\0\0\xff", 21));
    folder.write(library, "newmtl Moss\nKd 0 0.5 0\nnewmtl Brick\nmap_Kd -s 2\t2.0E+00 1 -bm 1 2 red.tga\n");
    const Model model =
        modelOfObj(folder,
                   "mtllib " + names + "\n" + kThreeVertices +
                       "vt 0.5 0.25\nvn 0 1 0\nusemtl Moss\nf 1 2 3\nusemtl Brick\nf 1/1/1 2/1/1 3/1/1\n",
                   Detail::Looks);
    REQUIRE(model.meshes.size() == 2);
    CHECK(model.files.size() == 2);
    CHECK(model.meshes[0].colour == Float3{0, 0.5F, 0});
    CHECK(model.meshes[0].look.uvs.empty());
    const MeshLook& look = model.meshes[1].look;
    CHECK(look.uvs.at(0) == std::array{0.5F, 0.75F});
    CHECK(look.normals.at(2) == Float3{0, 1, 0});
    CHECK(model.textures.at(std::size_t(look.texture)).pixels == std::vector<std::uint8_t>{255, 0, 0, 255});
}

} // namespace piton::test
