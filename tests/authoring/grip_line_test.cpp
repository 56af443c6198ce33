// A ledge is what a hand meets, whatever the mesh's edges do.
#include "authoring/bake/fit.hpp"
#include "authoring/routes/proof.hpp"
#include "tests/runtime/play.hpp"
#include "tests/support/rough.hpp"

namespace piton::test {
namespace {

struct Totals {
    double anchors = 0, hang = 0, mantle = 0;
};

Totals totalsOf(const Mesh& mesh) {
    Totals totals;
    for (const AnchorDoc& anchor : levelOf(mesh).bake().doc.anchors) {
        const double metres = Line::of(anchor.curve).length();
        totals.anchors += 1;
        totals.hang += anchor.actions & kHang ? metres : 0;
        totals.mantle += anchor.actions & kMantle ? metres : 0;
    }
    return totals;
}

/// Rocks or walls in rows, 9 m apart. Every third is low enough to mantle from the ground.
Mesh randomField(bool isRock, unsigned seed, unsigned count) {
    Chance chance(seed);
    Mesh field;
    for (unsigned i = 0; i < count; ++i) {
        const unsigned row = i / 5;
        const Vec3 place{9.0 * (i % 5) - 20, 0, 9.0 * row - 20};
        const double height = i % 3 == 0 ? chance.between(1.4, 1.8) : chance.between(2.5, 4);
        const Mesh one = isRock ? randomRock(place, chance.between(1.2, 2.2), height, 100 * seed + i)
                                : randomMasonry(place, height, 100 * seed + i);
        field.insert(field.end(), one.begin(), one.end());
    }
    return field;
}

} // namespace

TEST_CASE("Subdividing, turning or jittering rock and masonry changes its anchors by under 5%", "[slow]") {
    const bool isRock = GENERATE(true, false);
    const unsigned seed = GENERATE(1U, 2U);
    const Mesh mesh = randomField(isRock, seed, isRock ? 25 : 10);
    const Totals plain = totalsOf(mesh);
    REQUIRE(plain.hang > 50);
    const std::pair<std::string, Mesh> changes[] = {{"subdivided", subdivided(mesh)},
                                                    {"turned", turned(mesh, 37)},
                                                    {"jittered", jittered(mesh, 0.003, seed)},
                                                    {"all three", jittered(turned(subdivided(mesh), 71), 0.002, seed)}};
    for (const auto& change : changes) {
        CAPTURE(isRock, seed, change.first);
        const Totals changed = totalsOf(change.second);
        CHECK(changed.anchors == Approx(plain.anchors).epsilon(0.05));
        CHECK(changed.hang == Approx(plain.hang).epsilon(0.05));
        CHECK(changed.mantle == Approx(plain.mantle).epsilon(0.05));
    }
}

TEST_CASE("A rock has one anchor round it, which is smooth, near the surface, and played") {
    const unsigned seed = GENERATE(range(1U, 7U));
    CAPTURE(seed);
    const Tile tile = levelOf(randomRock({}, 1.8, 2.8, seed)).bake();
    REQUIRE(tile.doc.anchors.size() == 1);
    const Line line = Line::of(tile.doc.anchors[0].curve);
    CHECK(line.closed);
    for (int i = 0; 0.1 * i < line.length(); ++i) {
        const AnchorPoint at = line.at(0.1 * i);
        CHECK(tile.terrain->worlds[0].nearestFace(at.point, 0.04));
        CHECK(std::abs(at.tangent.y) < 0.6);
        CHECK(dot(heading(at.normal), heading(at.point)) > 0.9);
    }
    CHECK(proveTile(World({&tile, 1}), 0, {}).played.failed == 0);
}

TEST_CASE("Uneven stones are one ledge on each side, and a clean block keeps its exact edges") {
    const Tile rough = levelOf(randomMasonry({}, 3, GENERATE(1U, 2U, 3U))).bake();
    CHECK(rough.doc.anchors.size() == 4);
    const Tile clean = TestLevel().withFloor().withWall(3).bake();
    CHECK(anchorsAt(clean.doc, up(3)).at(0)->curve.points == std::vector<Vec3>{{-3, 3, 0}, {3, 3, 0}});
}

TEST_CASE("A ledge goes over a small step or gap, but not over a stair's riser or an open gap") {
    const auto [rise, gap, count] =
        GENERATE(table<double, double, std::size_t>({{0.11, 0, 1}, {0, 0.12, 1}, {0.2, 0, 2}, {0, 0.25, 2}}));
    CAPTURE(rise, gap);
    const Tile tile =
        TestLevel().withFloor().withBox({-3, 0, -3}, {0, 4, 0}).withBox({gap, 0, -3}, {3, 4 + rise, 0}).bake();
    const auto left = anchorsAt(tile.doc, {-2, 4, 0});
    const auto right = anchorsAt(tile.doc, {2, 4 + rise, 0});
    CHECK((left.at(0) == right.at(0) ? 1 : 2) == count);
}

TEST_CASE("A row of spikes has no anchor, and a row of pickets has one on each side") {
    const auto [width, count] = GENERATE(table<double, std::size_t>({{0.03, 0}, {0.08, 2}}));
    TestLevel level = levelOf({});
    for (int i = 0; i < 25; ++i) level.withBox({0.14 * i, 0, -0.02}, {0.14 * i + width, 2.5, 0});
    CHECK(level.bake().doc.anchors.size() == count);
}

TEST_CASE("What spoils a mantle for less than a body's width does not cut the ledge, and is got round") {
    // A lamp hangs so that it just grazes the head of a body that crosses under it.
    Rig rig(TestLevel().withFloor().withWall(3).withBox({-0.02, 4.2, -0.4}, {0.02, 5, -0.2}));
    CHECK(anchorsAt(rig.tile.doc, {-2, 3, 0}).at(0) == anchorsAt(rig.tile.doc, {2, 3, 0}).at(0));
    CHECK(actionsAt(rig.tile.doc, up(3)) == (kHang | kMantle));
    rig.attachAt(up(3));
    REQUIRE(rig.playUntil(Mode::Ground, {.climbUp = 1}));
    CHECK(rig.feet().y == Approx(3).margin(0.01));
    CHECK(std::abs(rig.feet().x) > 0.05);
}

TEST_CASE("A wall that leans back is hung on, up to climb.maxLean") {
    const auto [foot, hangs] = GENERATE(table<double, bool>({{0.3, true}, {0.6, true}, {1.4, false}}));
    CAPTURE(foot);
    Rig rig(TestLevel().withFloor().withPrism({{-3, 0, foot}, {-3, 4, 0}, {-3, 4, -3}, {-3, 0, -3}}, {6, 0, 0}));
    REQUIRE(bool(actionsAt(rig.tile.doc, up(4)) & kHang) == hangs);
    if (!hangs) return;
    rig.attachAt(up(4));
    rig.play({.climbRight = 1}, 1);
    CHECK(rig.feet().x == Approx(1).margin(0.05));
    CHECK_FALSE(rig.stage.collision().overlap(Env(rig.context()).standing(rig.feet())));
    CHECK(rig.playUntil(Mode::Ground, {.climbUp = 1}));
}

TEST_CASE("The ruin's routes hold, and every move on it is played", "[slow]") {
    const Scratch scratch;
    const std::string graph = (scratch / "ruin.piton.json").string();
    REQUIRE(piton({"bake", sourcePath("samples/ruin/ruin.glb").string(), "-o", graph}).status == 0);
    const Outcome outcome = piton({"validate", graph, "--play", "--werror"});
    CAPTURE(outcome.out);
    CHECK(outcome.status == 0);
}

TEST_CASE("A balcony's edge is one ledge past its balusters, however it is turned") {
    const double yaw = GENERATE(0.0, 37.0, -113.0);
    const double inset = GENERATE(0.03, 0.05);
    TestLevel level = TestLevel().withFloor(6).withWall(7).withBox({-1.5, 2.6, 0}, {1.5, 2.8, 1.3}, "Slab");
    for (int i = 0; i <= 25; ++i)
        level.withRod({-1.5 + 0.12 * i, 2.8, 1.3 - inset}, {-1.5 + 0.12 * i, 3.85, 1.3 - inset}, 0.01, 6);
    const Tile tile = placedAt(level, {{}, rotationAbout(kUp, yaw)}).bake();
    const auto anchorsPassing = [&](double x) {
        return anchorsAt(tile.doc, yawed({x, 2.8, 1.3}, yaw), yawed(-kForward, yaw));
    };
    CAPTURE(yaw, inset);
    REQUIRE(anchorsPassing(-1.2).size() == 1);
    CHECK(anchorsPassing(-1.2) == anchorsPassing(1.2));
}

} // namespace piton::test
