// Ladders, pipes and monkey bars, as artists model them, with no names or marks.
#include "tests/runtime/play.hpp"

namespace piton::test {
namespace {

struct LadderShape {
    double foot = 0.15, head = 0.15; ///< From the wall.
    double rails = 0;                ///< Above the roof.
};

/// Up a wall 5 m high.
TestLevel ladderOnWall(LadderShape shape) {
    TestLevel level = TestLevel().withFloor().withWall(5);
    const auto at = [&](double x, double y) { return Vec3{x, y, mix(shape.foot, shape.head, y / 5)}; };
    for (const double x : {-0.25, 0.25}) level.withRod(at(x, 0), at(x, 5 + shape.rails), 0.025, 8);
    for (int rung = 1; rung <= 16; ++rung) level.withRod(at(-0.25, 0.3 * rung), at(0.25, 0.3 * rung), 0.018, 8);
    return level;
}

std::size_t countOfType(const Tile& tile, std::string_view type) {
    const auto& anchors = tile.doc.anchors;
    return std::size_t(
        std::count_if(anchors.begin(), anchors.end(), [&](const AnchorDoc& a) { return a.type == type; }));
}

} // namespace

TEST_CASE("A ladder is taken from its foot and left at the top, then taken from the top and left at its foot") {
    const LadderShape shape =
        GENERATE(LadderShape{}, LadderShape{0.08, 0.08, 1}, LadderShape{0.2, 0.2, 1}, LadderShape{1.6, 0.05});
    CAPTURE(shape.foot, shape.rails);
    Rig rig(ladderOnWall(shape));
    rig.spawnAt({0, 0, shape.foot + 0.4});
    rig.play({.grab = true}, 0.1);
    REQUIRE(rig.status().mode == Mode::Anchor);
    REQUIRE(rig.playUntil(Mode::Ground, {.climbUp = 1}));
    CHECK(rig.feet().y == Approx(5).margin(0.01));

    rig.spawnAt({0, 5, -0.4});
    rig.modes.clear();
    rig.play({.drop = true}, 0.1);
    REQUIRE(rig.playUntil(Mode::Ground, {.climbUp = -1}));
    rig.play({}, 0.3);
    CHECK(rig.feet().y == Approx(0).margin(0.01));
    CHECK(std::count(rig.modes.begin(), rig.modes.end(), Mode::Air) == 0);
}

TEST_CASE("Left or right steps from a ladder onto the landing beside it, and not into the air") {
    Rig rig(ladderOnWall({}).withBox({0.5, 1.8, 0}, {3, 2, 1.5}));
    rig.attachAt({0, 4.1, 0.17});
    rig.play({.climbRight = -1}, 0.1);
    CHECK(rig.status().mode != Mode::Ground);
    rig.attachAt({0, 4.1, 0.17});
    REQUIRE(rig.playUntil(Mode::Ground, {.climbRight = 1}, 1));
    rig.play({}, 0.5);
    CHECK(rig.feet().y == Approx(2).margin(0.01));
    CHECK(rig.feet().x > 0.5);
}

TEST_CASE("A pipe in sections is one pipe, a pair are two, and three in a row are a fence") {
    TestLevel sections = TestLevel().withFloor().withWall(6);
    for (int i = 0; i < 8; ++i) sections.withRod({0, 0.75 * i, 0.1}, {0, 0.75 * (i + 1), 0.1}, 0.05);
    CHECK(countOfType(sections.bake(), "pipe") == 1);
    TestLevel row = TestLevel().withFloor().withWall(6);
    for (const double x : {0.0, 0.25}) row.withRod({x, 0, 0.1}, {x, 6, 0.1}, 0.05);
    CHECK(countOfType(row.bake(), "pipe") == 2);
    CHECK(countOfType(row.withRod({0.5, 0, 0.1}, {0.5, 6, 0.1}, 0.05).bake(), "pipe") == 0);
}

TEST_CASE("A bar that crosses a post leaves no scrap of ledge there") {
    const Tile tile =
        TestLevel().withRod({-2.5, 2.6, 0}, {2.5, 2.6, 0}, 0.02).withRod({0, 0, 0}, {0, 5, 0}, 0.024).bake();
    CHECK(countOfType(tile, "bar") == 2);
    CHECK(countOfType(tile, "ledge") == 0);
}

TEST_CASE("A pole in the open is taken from any side") {
    Rig rig(TestLevel().withFloor().withRod({0, 0, 0}, {0, 5, 0}, 0.04));
    const Vec3 way = yawed(kForward, GENERATE(0, 70, 140, 200, 290));
    CAPTURE(way);
    rig.spawnAt(way * -0.5, way);
    rig.play({.grab = true}, 0.1);
    CHECK(rig.status().mode == Mode::Anchor);
}

TEST_CASE("Monkey bars are crossed with the stick held up") {
    const double half = GENERATE(0.35, 0.7);
    const bool hasRails = GENERATE(false, true);
    CAPTURE(half, hasRails);
    TestLevel level = TestLevel().withFloor();
    for (int i = 0; i < 8; ++i) level.withRod({-half, 2.6, -0.5 * i}, {half, 2.6, -0.5 * i}, 0.02);
    if (hasRails)
        for (const double x : {-half, half}) level.withRod({x, 2.6, 0.05}, {x, 2.6, -3.55}, 0.025);
    Rig rig(level);
    rig.spawnAt({0, 0, 0.5});
    rig.play({.move = kForward, .jump = true}, 0.5);
    rig.play({.climbUp = 1}, 6);
    CHECK_THAT(rig.feet(), IsWithin(0.1, {0, 0.62, -3.5}));
}

TEST_CASE("Monkey bars that are exactly a reach apart are found, wherever they are") {
    const double start = GENERATE(0.0, 0.1, -3.3, 7.7);
    TestLevel level = TestLevel().withFloor();
    for (int i = 0; i < 4; ++i) level.withRod({-0.35, 2.6, start - i}, {0.35, 2.6, start - i}, 0.02);
    CHECK(std::ranges::count(level.bake().doc.anchors, "bar", &AnchorDoc::type) == 4);
}

TEST_CASE("A leaning ladder is caught in a jump, and taken from the top by one who has walked into it") {
    TestLevel level = TestLevel().withFloor().withWall(4);
    const auto at = [](double x, double y) { return Vec3{x, y, 0.03 + 0.27 * (4 - y)}; };
    for (const double x : {-0.22, 0.22}) level.withRod(at(x, 0), at(x, 4.9), 0.025, 8);
    for (int rung = 1; rung <= 17; ++rung) level.withRod(at(-0.22, 0.28 * rung), at(0.22, 0.28 * rung), 0.015, 6);
    Rig rig(level);
    rig.spawnAt({0, 0, GENERATE(1.6, 2.0, 3.0)});
    rig.play({.move = kForward, .jump = true}, 1);
    CHECK(rig.status().mode == Mode::Anchor);

    rig.spawnAt({0, 4, -2}, -kForward);
    rig.play({.move = -kForward}, 1);
    rig.play({.drop = true}, 0.1);
    CHECK(rig.playUntil(Mode::Anchor, {}, 3));
}

TEST_CASE("A drainpipe that is one piece with its shoe, its offset and its arm is climbed, at any yaw") {
    const std::vector<Vec3> path{{0.5, 0.1, 0.1}, {0, 0.3, 0.1},   {0, 3, 0.1},
                                 {0.4, 3.4, 0.1}, {0.4, 5.9, 0.1}, {GENERATE(0.8, 2.8), 5.9, 0.1}};
    const auto corner = [&](std::size_t i, int side) {
        const Vec3 before = i > 0 ? unit(path[i] - path[i - 1]) : Vec3{};
        const Vec3 after = i + 1 < path.size() ? unit(path[i + 1] - path[i]) : Vec3{};
        const Vec3 mitre = cross(unit(before + after), kForward) * (2 / std::max(length(before + after), 1.4));
        return path[i] + (kForward * cosDegrees(45 * side) + mitre * sinDegrees(45 * side)) * 0.05;
    };
    std::vector<Triangle> tube;
    for (std::size_t i = 0; i + 1 < path.size(); ++i)
        for (int side = 0; side < 8; ++side)
            tube.insert(tube.end(), {{corner(i, side), corner(i, side + 1), corner(i + 1, side + 1)},
                                     {corner(i, side), corner(i + 1, side + 1), corner(i + 1, side)}});
    const Transform turn{{}, rotationAbout(kUp, GENERATE(0, 37))};
    Rig rig(placedAt(TestLevel().withFloor().withWall(6).withTriangles(tube), turn));
    rig.spawnAt(turn.toWorld({0, 0, 0.7}), rotate(turn.rotation, kForward));
    REQUIRE(rig.playUntil(Mode::Anchor, {.grab = true}));
    rig.play({.climbUp = 1}, 10);
    CHECK(rig.feet().y == Approx(6).margin(0.01));
}

TEST_CASE("The pole of a scaffold is climbed from across its ledger, at any yaw") {
    const Transform turn{{}, rotationAbout(kUp, GENERATE(0, 37, 80))};
    const TestLevel scaffold =
        TestLevel().withFloor().withRod({}, {0, 6, 0}, 0.03).withRod({0, 3, 0}, {2.5, 3, 0}, 0.03, 12, "Ledger");
    const Tile tile = placedAt(scaffold, turn).bake();
    int sides = 0;
    for (const AnchorDoc& anchor : tile.doc.anchors) {
        if (anchor.type != "pipe") continue;
        ++sides;
        CHECK(std::abs(turn.toLocal(anchor.curve.normals[0]).z) == Approx(1).margin(0.001));
    }
    CHECK(sides == 2);
}

TEST_CASE("Holding up goes through the offset bend of a drainpipe") {
    Rig rig(TestLevel().withFloor().withWall(6).withEdits(R"({"add": [{"id": "drain", "type": "pipe",
        "points": [[0, 0.2, 0.1], [0, 3, 0.1], [0.4, 3.3, 0.1], [0.4, 5.9, 0.1]],
        "normals": [[0, 0, 1], [0, 0, 1], [0, 0, 1], [0, 0, 1]]}]})"));
    rig.attachAt({0, 2.2, 0.1});
    REQUIRE(rig.playUntil(Mode::Ground, {.climbUp = 1}));
    CHECK(rig.feet().y == Approx(6).margin(0.01));
}

} // namespace piton::test
