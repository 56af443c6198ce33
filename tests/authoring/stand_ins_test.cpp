// Of a thing's several forms in a file, only the one that a game collides with is baked.
#include "tests/authoring/level_files.hpp"
#include "tests/support/gltf_builder.hpp"

#include <set>

namespace piton::test {
namespace {

struct NamedWall {
    std::string name;
    double x = 0, height = 0;
};
using WallTops = std::set<std::pair<long, long>>;

TestLevel namedWalls(const std::vector<NamedWall>& walls) {
    TestLevel level = TestLevel().withFloor(40);
    for (const auto& [name, x, height] : walls) level.withBox({x, 0, -2}, {x + 3, height, 0}, name);
    return level;
}

/// For each wall that is solid: its x in metres, and its height in decimetres.
WallTops topsOfWalls(const Level& level) {
    std::map<std::uint32_t, Box> boxes;
    for (const Group& group : level.groups)
        for (std::size_t i = 0; i < group.faces.size(); ++i)
            boxes[group.partOf[i]].add(group.faces[i].triangle().bounds());
    WallTops tops;
    for (const auto& [part, box] : boxes)
        if (box.high.y > 0) tops.emplace(std::lround(box.low.x), std::lround(10 * box.high.y));
    return tops;
}

WallTops topsOfWalls(const TestLevel& level) {
    return topsOfWalls(level.bake().terrain->level);
}

} // namespace

TEST_CASE("A proxy takes away only the mesh that it stands for") {
    CHECK(topsOfWalls(namedWalls({{"Rock", -10, 2}, {"RockB-colonly", 10, 2}})) == WallTops{{-10, 20}, {10, 20}});
    CHECK(topsOfWalls(namedWalls({{"Wall", -10, 2}, {"Wall_2-colonly", 10, 2}})) == WallTops{{-10, 20}, {10, 20}});
    CHECK(topsOfWalls(namedWalls({{"Wall", -3, 2}, {"Wall", 0, 2}, {"Wall", 3, 2}, {"UCX_Wall", 0, 1.8}})) ==
          WallTops{{-3, 20}, {0, 18}, {3, 20}});
}

TEST_CASE("A copied proxy stands for the copy at its place, however the two are numbered") {
    const std::string proxy = GENERATE("UCX_Wall_01.001", "UCX_Wall.001", "UCX_Wall.001_01", "UCX_Wall_01.007",
                                       "Wall-colonly.001", "Wall.001_convcolonly", "MCDCX_Wall_02");
    CAPTURE(proxy);
    CHECK(topsOfWalls(namedWalls({{"Wall", 0, 2}, {"Wall.001", 8, 2}, {proxy, 8, 1.8}})) == WallTops{{0, 20}, {8, 18}});
}

TEST_CASE("A mesh whose proxy is excluded is baked itself") {
    const TestLevel level = namedWalls({{"Wall", 0, 2}, {"UCX_Wall", 0, 1.8}});
    CHECK(topsOfWalls(TestLevel(level).withEdits(R"({"import": {"exclude": ["UCX_*"]}})")) == WallTops{{0, 20}});
    CHECK(topsOfWalls(TestLevel(level).withEdits(R"({"import": {"exclude": ["Wall"]}})")).empty());
}

TEST_CASE("A mesh that an engine makes convex is baked as its hull, and a rigid one as a body") {
    const auto [name, isConvex] = GENERATE(table<std::string, bool>({{"Arch-convcolonly", true},
                                                                     {"Arch_convcol", true},
                                                                     {"UCX_Arch", true},
                                                                     {"Arch-rigid", true},
                                                                     {"Arch-colonly", false}}));
    TestLevel posts;
    posts.withBox({-2, 0, -1}, {-1, 2, 0}).withBox({1, 0, -1}, {2, 2, 0});
    std::vector<Triangle> triangles;
    const Tile apart = posts.bake();
    for (const Face& face : apart.terrain->level.groups[0].faces) triangles.push_back(face.triangle());
    const Tile tile = TestLevel().withFloor().withTriangles(triangles, name).bake();
    const MeshWorld& world = tile.terrain->worlds.back();
    const auto hit = world.raycast({0, 1, 3}, {0, 1, -3}, Probe::Body);
    CAPTURE(name);
    CHECK((hit && !hit->backFace && std::abs(hit->point.z) < 1e-6) == isConvex);
    CHECK(tile.doc.bodies.size() == (name == "Arch-rigid" ? 1 : 0));
}

TEST_CASE("Only the finest level of detail is baked, by names") {
    const auto [fine, coarse] = GENERATE(table<std::string, std::string>({{"Wall_LOD0", "Wall_LOD1"},
                                                                          {"Wall", "Wall_lod2"},
                                                                          {"WallLOD1", "WallLOD10"},
                                                                          {"Wall_LOD0.004", "Wall_LOD1.002"},
                                                                          {"LOD_0", "LOD_1"}}));
    CAPTURE(coarse);
    CHECK(topsOfWalls(namedWalls({{coarse, 0, 3}, {fine, 0, 2}})) == WallTops{{0, 20}});
}

TEST_CASE("A coarse level of detail stays where there is no finer one") {
    CHECK(topsOfWalls(
              namedWalls({{"W_LOD0", 0, 2}, {"W_LOD1", 0, 3}, {"W_LOD1", 3, 3}, {"Clod0", 10, 2}, {"Clod1", 10, 3}})) ==
          WallTops{{0, 20}, {3, 30}, {10, 20}, {10, 30}});
    CHECK(topsOfWalls(
              namedWalls({{"W_LOD0", 0, 2}, {"W_LOD1", 0, 3}}).withEdits(R"({"import": {"exclude": ["*_LOD0"]}})")) ==
          WallTops{{0, 30}});
}

TEST_CASE("A proxy stands for all the levels of detail of its mesh") {
    CHECK(topsOfWalls(namedWalls({{"W_LOD0", 0, 2}, {"W_LOD1", 0, 3}, {"UCX_W", 0, 1.8}})) == WallTops{{0, 18}});
}

TEST_CASE("A glTF's coarser and hidden nodes are left out, but not its hidden collision") {
    const std::string hidden = R"(, "extensions": {"KHR_node_visibility": {"visible": false}})";
    GltfBuilder gltf;
    const auto add = [&](const std::string& name, int x, const std::string& more) {
        gltf.add("nodes", R"("mesh": 1, "name": ")" + name + R"(", "translation": [)" + std::to_string(x + 2) +
                              ", 0, 0]" + more);
    };
    add("High", 0, R"(, "extensions": {"MSFT_lod": {"ids": [1]}})");
    add("Low", 1, "");
    add("Draft", 10, hidden + R"(, "children": [3])");
    add("Part", 5, "");
    add("UCX_Fence", 20, hidden);
    add("Barrier", 30, hidden + R"(, "extras": {"piton_role": "block"})");
    const Scratch folder;
    const Level level = imported(gltf.write(folder));
    CHECK(topsOfWalls(level) == WallTops{{0, 20}, {20, 20}, {30, 20}});
    CHECK(level.warnings.empty());
}

TEST_CASE("A binary PLY is refused wherever it is cut short") {
    const std::array<float, 9> corners{0, 0, 0, 0, 0, 9, 9, 0, 0};
    const std::array<std::int32_t, 3> face{0, 1, 2};
    const auto bytesOf = [](const auto& list) {
        return std::string(reinterpret_cast<const char*>(list.data()), sizeof list);
    };
    const std::string file =
        "ply\nformat binary_little_endian 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
        "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n" +
        bytesOf(corners) + '\3' + bytesOf(face);
    const Scratch folder;
    CHECK(imported(folder.write("a.ply", file)).faceCount() == 1);
    for (std::size_t lost = 1; lost < 45; lost += 6)
        CHECK_THAT(complaintOf([&] { imported(folder.write("a.ply", file.substr(0, file.size() - lost))); }),
                   Mentions("a.ply: is cut short"));
}

TEST_CASE("A text STL or PLY is refused wherever it is cut short") {
    const auto [name, text] = GENERATE(table<std::string, std::string>(
        {{"a.stl", "solid a\nfacet normal 0 1 0\nouter loop\nvertex 0 0 0\nvertex 0 0 9\nvertex 9 0 "
                   "0\nendloop\nendfacet\nendsolid"},
         {"a.ply",
          "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\nelement face "
          "2\n"
          "property list uchar int vertex_indices\nend_header\n0 0 0\n0 0 9\n9 0 0\n9 0 9\n3 0 1 2\n3 2 1 3"}}));
    const Scratch folder;
    CHECK(imported(folder.write(name, text + "\n")).faceCount() > 0);
    for (std::size_t lost = 1; lost < 30; lost += 4)
        CHECK_THAT(complaintOf([&, name = name, text = text] {
                       imported(folder.write(name, text.substr(0, text.size() - lost)));
                   }),
                   Mentions(name + ": is cut short"));
}

} // namespace piton::test
