#include "authoring/edits/edited_bake.hpp"
#include "tests/authoring/level_files.hpp"

namespace piton::test {
namespace {

GraphDoc bakedFile(const Path& file) {
    Recipe recipe = loadRecipe(file);
    const Profile profile = recipe.loadProfile();
    return bakeGraph(Terrain(loadLevel(recipe, profile)), profile, recipe.edits);
}

std::string colladaTriangle(const std::string& asset) {
    return R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1"><asset>)" +
           asset + R"(</asset>
<library_geometries><geometry id="g"><mesh><source id="p"><float_array id="a" count="9">0 0 0 400 0 0 0 200 300</float_array>
<technique_common><accessor source="#a" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
<param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node id="n" name="Big Wall.001"><instance_geometry url="#g"/></node></visual_scene>
</library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)";
}

const std::string kObjTriangle = "v 0 0 0\nv 4 0 0\nv 0 2 3\nf 1 2 3\n";
const std::string kPlyTriangle = "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
                                 "property float z\nelement face 1\nproperty list uchar int vertex_indices\n"
                                 "end_header\n0 0 0\n4 0 0\n0 2 3\n3 0 1 2\n";
const std::string kStlTriangle = "solid a\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 4 0 0\nvertex 0 2 3\n"
                                 "endloop\nendfacet\nendsolid a\n";

} // namespace

TEST_CASE("Text levels give the same triangle however they were saved") {
    const auto [name, plain] =
        GENERATE(table<std::string, std::string>({{"a.OBJ", kObjTriangle},
                                                  {"a.ply", kPlyTriangle},
                                                  {"a.Stl", kStlTriangle},
                                                  {"a.dae", colladaTriangle(R"(<unit meter="0.01"/>)")}}));
    std::string windows;
    std::string wide = "\xff\xfe";
    for (const char letter : plain) {
        windows.append(letter == '\n' ? "\r" : "") += letter;
        wide += {letter, '\0'};
    }
    const std::string saved[] = {plain, "\xef\xbb\xbf" + plain, windows, wide,
                                 plain.substr(0, plain.find_last_not_of('\n') + 1)};
    const Scratch folder;
    for (const std::string& text : saved) {
        CAPTURE(name, &text - saved);
        const Level level = imported(folder.write(name, text));
        CHECK(level.faceCount() == 1);
        CHECK(distance(level.bounds.high, {4, 2, 3}) < 1e-4);
    }
}

TEST_CASE("A file's own unit and up axis are honoured, and a scale multiplies them") {
    const Scratch folder;
    const Path file = folder.write("a.dae", colladaTriangle(R"(<unit meter="0.01"/><up_axis>Z_UP</up_axis>)"));
    const Level level = imported(file, {.scale = 2});
    CHECK(distance(level.bounds.high, {8, 6, 0}) < 1e-4);
    CHECK(distance(level.bounds.low, {0, 0, -4}) < 1e-4);
    CHECK(partNamesOf(level) == std::vector<std::string>{"Big Wall.001"});
}

TEST_CASE("Saying that Z is up turns a level once, whether or not its file says so too") {
    const Scratch folder;
    for (const Path& file :
         {folder.write("a.obj", kObjTriangle),
          folder.write("a.dae", colladaTriangle(R"(<unit meter="0.01"/><up_axis>Z_UP</up_axis>)"))}) {
        CAPTURE(file);
        const Level level = imported(file, {.up = UpAxis::Z});
        CHECK(distance(level.bounds.high, {4, 3, 0}) < 1e-4);
        CHECK(distance(level.bounds.low, {0, 0, -2}) < 1e-4);
    }
}

TEST_CASE("Nested, turned and mirrored instances of one mesh each get their ledges") {
    const Scratch folder;
    const GraphDoc graph = bakedFile(writeGltf(folder, kGltfFloor + R"(,
      {"name": "Mirrored", "mesh": 0, "translation": [-8, 0, 0], "scale": [-2, 3, 2]},
      {"name": "Street", "translation": [8, 0, 0], "rotation": [0, 0.70710678, 0, 0.70710678], "children": [3]},
      {"name": "House", "mesh": 0, "translation": [0, 0, 1], "scale": [2, 3, 2]})",
                                               3));
    CHECK(actionsAt(graph, {-8, 3, 0}) == (kHang | kMantle));
    CHECK(actionsAt(graph, {9, 3, 0}, {1, 0, 0}) == (kHang | kMantle));
}

TEST_CASE("An include or exclude that matches nothing is a warning") {
    const Scratch folder;
    const Path file = folder.write("a.obj", TestLevel{}.withFloor().withWall(3).obj());
    CHECK(imported(file, {.include = {"Floor", "W*"}, .exclude = {"wall"}}).warnings.empty());
    CHECK_THAT(imported(file, {.exclude = {"Wall", "Folliage"}}).warnings.at(0), Mentions("the exclude 'Folliage'"));
    CHECK_THAT(imported(file, {.include = {"Wall", "Rof"}}).warnings.at(0), Mentions("the include 'Rof'"));
}

TEST_CASE("A level beyond the distance limit says so, and one just within it is read") {
    const Scratch folder;
    const auto boxAt = [&](double x) {
        return folder.write("a.obj", TestLevel{}.withBox({x, 0, 0}, {x + 8, 4, 8}).obj());
    };
    CHECK(imported(boxAt(990'000)).faceCount() == 12);
    CHECK_THAT(complaintOf([&] { imported(boxAt(4'200'000)); }),
               Mentions("lies 4200 km from the origin, and the limit is 1000"));
}

TEST_CASE("Many copies of a mesh in one place bake as one does") {
    TestLevel stacked = TestLevel{}.withFloor();
    for (int i = 0; i < 40; ++i) stacked.withWall(3);
    const Tile tile = stacked.bake();
    CHECK(tile.terrain->level.faceCount() == 12 + 3 * 12);
    CHECK(writeGraph(tile.doc) == writeGraph(TestLevel{}.withFloor().withWall(3).bake().doc));
}

TEST_CASE("Custom properties give anchors their tags, data and actions, and a wrong one is a warning") {
    const Scratch folder;
    const Path file = writeGltf(folder, kGltfFloor + R"(, {"name": "Wall", "mesh": 0, "scale": [3, 3, 3], "extras":
      {"piton_tags": "wet, old", "piton_data_grip": 0.5, "piton_actions": "Hang", "piton_rol": "block", "other": 1}})",
                                2);
    const GraphDoc graph = bakedFile(file);
    const AnchorDoc& ledge = *anchorsAt(graph, {0, 3, 0}).at(0);
    CHECK(ledge.tags == std::vector<std::string>{"wet", "old"});
    CHECK_THAT(ledge.data, Mentions("\"grip\"") && Mentions("0.5"));
    CHECK(ledge.actions == kHang);
    CHECK_THAT(imported(file).warnings.at(0), Mentions("'Wall': the property piton_rol is not known"));
}

TEST_CASE("An animated node is a body with its children, at rest on its first key") {
    const Scratch folder;
    const Level level = imported(writeGltf(folder, kGltfFloor + R"(,
      {"name": "Lift", "mesh": 0, "translation": [10, 3, 0], "children": [2]}, {"name": "Rail", "mesh": 0})",
                                           2, gltfLiftOf(1)));
    REQUIRE(level.groups.size() == 2);
    CHECK(level.groups[1].body == "Lift");
    CHECK(level.groups[1].faces.size() == 24);
    CHECK(level.groups[1].rest.position == Vec3{10, 1, 0});
    CHECK(level.poseAt(level.groups[1], 1).position.y == Approx(2));
}

TEST_CASE("A still node stays where it is though an animated one has its name") {
    const Scratch folder;
    const Level level = imported(writeGltf(folder, R"({"name": "Crate", "mesh": 0, "translation": [-10, 0, 0]},
      {"name": "Crate", "mesh": 0, "translation": [10, 3, 0]})",
                                           2, gltfLiftOf(1)));
    REQUIRE(level.groups.size() == 2);
    CHECK(level.groups[1].rest.position == Vec3{10, 1, 0});
    CHECK(level.bounds.low.x == -11);
}

TEST_CASE("Bodies are named by glob, by path where names repeat, and a glob that names none is a warning") {
    const Scratch folder;
    const Level level = imported(writeGltf(folder, R"({"name": "A", "children": [2]}, {"name": "B", "children": [3]},
      {"name": "Door", "mesh": 0}, {"name": "Door", "mesh": 0, "translation": [5, 0, 0]})",
                                           2),
                                 {.bodies = {"do*", "Gate"}});
    CHECK(level.findGroup("A/Door"));
    CHECK(level.findGroup("B/Door"));
    CHECK_THAT(level.warnings.at(0), Mentions("no node matches the body 'Gate'"));
}

TEST_CASE("Include and exclude go by node, parent, mesh or material") {
    const Scratch folder;
    const Path file = writeGltf(folder, R"({"name": "Wall", "mesh": 0}, {"name": "Drain", "mesh": 3},
      {"name": "Foliage", "children": [3]}, {"name": "Bush", "mesh": 0})",
                                3);
    using Names = std::vector<std::string>;
    CHECK(partNamesOf(imported(file, {.exclude = {"foliage"}})) == Names{"Wall", "Drain"});
    CHECK(partNamesOf(imported(file, {.exclude = {"*Rusty*"}})) == Names{"Wall", "Bush"});
    CHECK(partNamesOf(imported(file, {.include = {"Block"}, .exclude = {"Bush"}})) == Names{"Wall"});
    CHECK_THAT(complaintOf([&] { imported(file, {.include = {"Roof"}}); }), Mentions("check --include and --exclude"));
}

TEST_CASE("A collision proxy takes the place and the name of its mesh") {
    const std::string proxy = GENERATE("UCX_Wall", "UCX_Wall_01", "ubx_Wall", "Wall-colonly");
    const GraphDoc graph = TestLevel{}.withFloor().withWall(3.5).withWall(3, 3, 3, proxy).bake().doc;
    CAPTURE(proxy);
    CHECK(anchorsAt(graph, {0, 3, 0}).at(0)->id.starts_with("Wall/"));
    CHECK(anchorsAt(graph, {0, 3.5, 0}).empty());
}

TEST_CASE("Empties and lines that are marked become anchors, and others do not") {
    const Scratch folder;
    const GraphDoc graph =
        bakedFile(writeGltf(folder, kGltfFloor + R"(, {"name": "Wall", "mesh": 0, "scale": [5, 8, 3]},
      {"name": "Anchor_Hold", "translation": [3, 3, 0]}, {"name": "Lamp", "translation": [-3, 3, 0]},
      {"name": "Crack", "mesh": 1, "translation": [0, 4, 0], "extras": {"piton_type": "ledge"}},
      {"name": "Guide", "mesh": 1, "translation": [0, 6, 0]})",
                            6));
    CHECK(anchorsAt(graph, {3, 3, 0}).at(0)->type == "hold");
    CHECK(anchorsAt(graph, {0.9, 4, 0}).at(0)->id == "Crack");
    CHECK_FALSE(graph.find("Lamp"));
    CHECK_FALSE(graph.find("Guide"));
}

TEST_CASE("A material's name makes a pipe of what is too thick to be taken for one") {
    const Scratch folder;
    const GraphDoc graph =
        bakedFile(writeGltf(folder, kGltfFloor + R"(, {"name": "Post", "mesh": 3, "scale": [0.12, 6, 0.24]})", 2));
    CHECK(std::count_if(graph.anchors.begin(), graph.anchors.end(),
                        [](const AnchorDoc& anchor) { return anchor.type == "pipe"; }) == 1);
}

TEST_CASE("An edit on a mesh reaches every instance, in one material or several") {
    const auto [index, name] = GENERATE(table<std::string, std::string>({{"0", "Block"}, {"2", "Kit"}}));
    const Scratch folder;
    folder.write("yard.edits.json",
                 R"({"change": [{"mesh": ")" + name + R"(", "at": [0, 1, 0], "set": {"id": "sill"}}]})");
    const GraphDoc graph = bakedFile(
        writeGltf(folder,
                  R"({"name": "A", "scale": [2, 3, 2], "mesh": )" + index +
                      R"(}, {"name": "B", "scale": [2, 4, 2], "translation": [9, 0, 0], "mesh": )" + index + "}",
                  2));
    CAPTURE(name);
    CHECK(anchorsAt(graph, {0, 3, 0}).at(0)->id == "sill@A");
    CHECK(anchorsAt(graph, {9, 4, 0}).at(0)->id == "sill@B");
}

TEST_CASE("A bad vertex costs its triangle and a warning") {
    const std::string figure = GENERATE("nan", "inf", "1e39", "1e20");
    const Scratch folder;
    const Level level = imported(folder.write("a.obj", "o Wall\n" + kObjTriangle + "v 0 " + figure + " 0\nf 1 2 4\n"));
    CHECK(level.faceCount() == 1);
    CHECK_THAT(level.warnings.at(0), Mentions("'Wall': 1 triangle left out"));
}

TEST_CASE("A level in centimetres or on its side gets a hint, and a sound one none") {
    const Scratch folder;
    const Path upright = folder.write("a.obj", TestLevel{}.withFloor().withWall(3).obj());
    const Path lying = folder.write("b.obj", TestLevel{}.withBox({-20, -20, -1}, {20, 20, 0}).obj());
    CHECK(imported(upright).warnings.empty());
    CHECK_THAT(imported(upright, {.scale = 100}).warnings.at(0), Mentions("--scale 0.01"));
    CHECK_THAT(imported(lying).warnings.at(0), Mentions("--up z"));
    CHECK(imported(lying, {.up = UpAxis::Z}).warnings.empty());
    CHECK_THAT(complaintOf([&] { imported(upright, {.scale = 5000}); }), Mentions("the limit is 100"));
}

TEST_CASE("A level that cannot be read is refused with its name and the cause") {
    const auto [name, text, cause] = GENERATE(table<std::string, std::string, std::string>(
        {{"a.glb", "", "is empty"},
         {"a.glb", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
         {"a.fbx", "not a model", "cannot be read as a level"},
         {"a.ply", "ply\nformat ascii 1.0\nelement tristrips 1\nend_header\n", "triangle strips"},
         {"a.dae", "<COLLADA><ph></ph></COLLADA>", "with its faces triangulated"},
         {"a.blend", "BLENDER", "Export it as glb"},
         {"a.obj", "v 0 0 0\n<<<<<<< HEAD\n", "line 2: this is a merge conflict"},
         {"a.gltf", R"({"asset": {"version": "1.0"}})", "does not say that it is glTF 2"}}));
    const Scratch folder;
    const Path file = folder.write(name, text);
    CHECK_THAT(complaintOf([&] { imported(file); }), Mentions(name + ": ") && Mentions(cause));
}

TEST_CASE("A glTF whose buffer is missing or is an LFS pointer names the buffer") {
    const Scratch folder;
    const Path file = writeGltf(folder, kGltfFloor);
    folder.write("yard.bin", "version https://git-lfs.github.com/spec/v1\n");
    CHECK_THAT(complaintOf([&] { imported(file); }), Mentions("yard.bin: is a Git LFS pointer"));
    std::filesystem::remove(folder / "yard.bin");
    CHECK_THAT(complaintOf([&] { imported(file); }), Mentions("yard.bin"));
}

TEST_CASE("A glTF finds a buffer whose name has a space, as Blender writes it") {
    const Scratch folder;
    const std::string text = withReplaced(readFile(writeGltf(folder, kGltfFloor)), "yard.bin", "big%20yard.bin");
    folder.write("big yard.bin", gltfBuffer());
    CHECK(imported(folder.write("big yard.gltf", text)).faceCount() == 12);
}

} // namespace piton::test
