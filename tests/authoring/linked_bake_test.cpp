// Piton::bake, as a game calls it.
#include "authoring/bake/id_hash.hpp"
#include "formats/cook.hpp"
#include "formats/hash.hpp"
#include "piton/bake.hpp"
#include "tests/runtime/play.hpp"

namespace piton::test {
namespace {

std::vector<BakeMesh> meshesOf(TestLevel& level) {
    std::vector<BakeMesh> meshes;
    for (const ModelMesh& mesh : level.model().meshes)
        meshes.push_back({mesh.name, {mesh.vertices[0].data(), 3 * mesh.vertices.size()}, mesh.triangles});
    return meshes;
}

std::string faultOfBaking(const BakeMesh& mesh, const Profile& profile = {}, const BakeOptions& options = {}) {
    std::string error;
    CHECK_FALSE(bake({&mesh, 1}, profile, options, &error));
    return error;
}

} // namespace

TEST_CASE("A game's bake gives the bytes of the command line's, with any loop and any collision world") {
    const unsigned seed = GENERATE(1U, 2U, 3U);
    TestLevel level = randomYard(seed, seed == 1 ? 0 : 30);
    level.withBox({-5, 0, 5}, {-3, 5, 6}, "Climbable")
        .withBox({3, 0, 5}, {5, 3, 6}, "noclimb")
        .withBox({0, 0, 4}, {2, 2.5, 6}, "Lift")
        .withBody("Lift");
    std::vector<BakeMesh> meshes = meshesOf(level);
    meshes.end()[-3].role = MeshRole::Climbable;
    meshes.end()[-2].role = MeshRole::Block;
    meshes.back().body = "Lift";
    const Tile tile = level.bake();
    const std::vector<std::byte> expected = cook(tile.doc, {});
    CHECK((bakeCooked(meshes, {}) == expected));

    std::size_t loops = 0;
    const ParallelFor backwards = [&](std::size_t count, const std::function<void(std::size_t)>& work) {
        ++loops;
        while (count > 0) work(--count);
    };
    double done = 0;
    const BakeOptions options{.parallelFor = backwards,
                              .collision = &tile.terrain->worlds.front(),
                              .onProgress = [&](std::string_view, double fraction) { done = fraction; }};
    CHECK((bakeCooked(meshes, {}, options) == expected));
    CHECK(loops > 0);
    CHECK(done > 0.9);
}

TEST_CASE("A level that is inside out is named as that by a bake, by the command and by checkGraph") {
    TestLevel level = TestLevel{}.withFloor().withWall(3).withBox({5, 0, 0}, {8, 1, 0.3});
    const Tile right = level.bake();
    for (ModelMesh& mesh : level.model().meshes) std::reverse(mesh.triangles.begin(), mesh.triangles.end());
    std::string error;
    CHECK_FALSE(bake(meshesOf(level), {}, {}, &error));
    CHECK_THAT(error, Mentions("inside out") && Mentions("swap two corners"));
    const Scratch folder;
    CHECK_THAT(piton({"bake", folder.write("yard.obj", level.obj()).string()}).err, Mentions("inside out"));

    const Rig flipped(level);
    Scene scene;
    scene.add(right.graph);
    const std::vector<Mismatch> mismatches = checkGraph({flipped.stage.collision(), flipped.profile, &scene});
    REQUIRE(mismatches.size() == 1);
    CHECK(mismatches[0].refusal.rule == Rule::InsideOut);
}

TEST_CASE("A bare floor and a bare room have no anchors, and are not inside out") {
    TestLevel floor = TestLevel{}.withFloor();
    TestLevel room = TestLevel{}.withBox({-5, 0, -5}, {5, 4, 5});
    std::reverse(room.model().meshes[0].triangles.begin(), room.model().meshes[0].triangles.end());
    for (TestLevel* level : {&floor, &room}) CHECK(bake(meshesOf(*level), {}));
}

TEST_CASE("A bake within bounds ends its ledges there, and still knows what lies outside") {
    TestLevel level = TestLevel{}.withFloor().withWall(3, 3, 10);
    const auto graph = bake(meshesOf(level), {}, {.bounds = BakeBounds{{-2, 2, -1}, {3, 4, 1}}});
    REQUIRE(graph);
    REQUIRE(graph->anchorCount() == 1);
    CHECK(graph->anchor(0).length == Approx(5).margin(0.01));
    CHECK(graph->anchor(0).height == Approx(3));
    CHECK(graph->anchor(0).actions == (kHang | kMantle));
}

TEST_CASE("A mesh is baked where it is placed, and nothing bakes to an empty graph") {
    TestLevel level = TestLevel{}.withWall(3);
    BakeMesh mesh = meshesOf(level)[0];
    mesh.placement = {{4000, 100, -3000}, rotationAbout(kUp, 37)};
    const auto graph = bake({&mesh, 1}, {});
    REQUIRE(graph);
    REQUIRE(graph->anchorCount() == 4);
    CHECK(mesh.placement.toLocal(graph->pointOn(0, 1).point).y == Approx(3).margin(1e-3));
    CHECK(bake({}, {}).value().anchorCount() == 0);
}

TEST_CASE("Bad input to a bake is refused with the mesh and the cure") {
    const std::vector<float> positions{0, 0, 0, 1, 0, 0, 0, NAN, 1};
    const std::vector<std::uint32_t> indices{0, 1, 2, 0, 1, 7};
    const std::span<const std::uint32_t> all(indices);
    CHECK_THAT(faultOfBaking({"Roof", positions, all.first(3)}),
               Mentions("mesh 0 'Roof': triangle 0 has a corner that is not a number"));
    CHECK_THAT(faultOfBaking({"Roof", positions, all.last(3)}), Mentions("names a vertex that it lacks"));
    CHECK_THAT(faultOfBaking({"Roof", positions, all.first(2)}), Mentions("three for each"));
    CHECK_THAT(faultOfBaking({"Roof", positions, {}, {{}, {0, 0, 0, 2}}}), Mentions("unit quaternion"));
    CHECK_THAT(faultOfBaking({}, {}, {.bounds = BakeBounds{{1, 1, 1}, {}}}), Mentions("inside out"));
    Profile profile;
    profile.body.radius = -1;
    CHECK_THAT(faultOfBaking({}, profile), Mentions("body.radius"));
}

TEST_CASE("The baker's own hash for ids is the library's") {
    Chance chance(1);
    for (int i = 0; i < 200; ++i) {
        const Vec3 place = chance.within(1000);
        const Vec3 facing = chance.bearing();
        REQUIRE(hashForId(place, facing) == Hash().addValue(place).addValue(facing).hex(8));
    }
}

} // namespace piton::test
