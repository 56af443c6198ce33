// Playing on levels as artists build them: uneven lips, ladders that stand off their walls, and ramps under ceilings.
#include "runtime/rules/grip.hpp"
#include "tests/runtime/play.hpp"

namespace piton::test {
namespace {

/// A ladder 0.8 m wide and 5 m high, with a rung every 30 cm, that stands `out` metres in front of a wall as high.
TestLevel ladderOffWall(double out) {
    TestLevel level = levelOfAnchors({anchorEntry("ladder", "ladder", {0, 0.3, out + 0.02}, {0, 4.8, out + 0.02})});
    level.withWall(5).withProfile(R"({"bake": {"fixtures": false}})");
    for (const double x : {-0.4, 0.4}) level.withBox({x - 0.02, 0, out - 0.02}, {x + 0.02, 5, out + 0.02});
    for (int rung = 1; rung <= 16; ++rung)
        level.withBox({-0.4, 0.3 * rung - 0.02, out - 0.02}, {0.4, 0.3 * rung + 0.02, out + 0.02});
    return level;
}

} // namespace

TEST_CASE("Plain left or right goes over a small step in the top of a wall") {
    const double step = GENERATE(0.015, 0.03, 0.05, 0.07);
    const double way = GENERATE(-1.0, 1.0);
    CAPTURE(step, way);
    Rig rig(TestLevel().withFloor().withBox({-6, 0, -3}, {0, 4, 0}).withBox({0, 0, -3}, {6, 4 + step, 0}));
    rig.attachAt({-way, 4, 0});
    rig.play({.climbRight = way}, 3);
    CHECK(rig.status().mode == Mode::Anchor);
    CHECK(rig.feet().x * way > 1);
}

TEST_CASE("Plain left or right goes along a drawn ledge with upright jogs") {
    const double way = GENERATE(-1.0, 1.0);
    Rig rig(levelOfAnchors({R"({"id": "jagged", "type": "ledge", "shape": "spline",
        "points": [[-3,6,0], [-0.5,6,0], [-0.5,6.1,0], [0.5,6.1,0], [0.5,6,0], [3,6,0]],
        "normals": [[0,0,1], [0,0,1], [0,0,1], [0,0,1], [0,0,1], [0,0,1]]})"}));
    rig.attachAt({-1.5 * way, 6, 0});
    rig.play({.climbRight = way}, 4);
    CHECK(rig.feet().x * way > 1.5);
}

TEST_CASE("A ladder that stands off its wall is left at the top") {
    const double out = GENERATE(0.15, 0.2, 0.3);
    CAPTURE(out);
    Rig rig(ladderOffWall(out));
    rig.attachAt({0, 3, out});
    REQUIRE(rig.playUntil(Mode::Ground, {.climbUp = 1}));
    CHECK(rig.feet().y == Approx(5).margin(0.01));
    CHECK(rig.feet().x == Approx(0).margin(0.01));
}

TEST_CASE("A board fence is vaulted, whether it was baked or not") {
    const double thickness = GENERATE(0.01, 0.02, 0.04);
    const bool isBaked = GENERATE(true, false);
    CAPTURE(thickness, isBaked);
    Rig rig(TestLevel().withFloor().withWall(1.2, thickness));
    CHECK(actionsAt(rig.tile.doc, up(1.2)) == kVault);
    if (!isBaked) rig.scene = Scene();
    const auto move = detectMove(rig.context(), {0, 0, 0.7}, kForward, {});
    REQUIRE(move);
    CHECK(move->kind == MoveKind::Vault);
    CHECK(move->landing.z < -0.3);
}

TEST_CASE("A strip on a wall is no thin top") {
    const Rig rig(TestLevel().withFloor().withWall(1.2, 0.03).withBox({-3, 0, -3}, {3, 6, -0.03}));
    checkRefused(Verdict<bool>(checkGrip(Env(rig.context()), up(1.2), {0, 0, 1}).value_or(Refusal{})),
                 Rule::LedgeMinDepth, 0.03, 0.05);
}

TEST_CASE("A walker ducks into a low tunnel that rises") {
    const double rise = GENERATE(0.7, 1.5, 2.3);
    const double room = GENERATE(1.5, 1.7);
    CAPTURE(rise, room);
    Rig rig(TestLevel()
                .withFloor()
                .withPrism({{-3, 0, 0}, {-3, rise, -4}, {-3, rise, -19}, {-3, 0, -19}}, {6, 0, 0})
                .withPrism({{-3, room, 0}, {-3, room + rise, -4}, {-3, 9, -4}, {-3, 9, 0}}, {6, 0, 0}));
    rig.spawnAt({0, 0, 1});
    rig.play({.move = kForward}, 4);
    CHECK(rig.feet().z < -4.3);
    CHECK(rig.feet().y == Approx(rise).margin(0.01));
    CHECK_FALSE(rig.status().crouched);
}

TEST_CASE("A jump on a moving lift is the usual jump at any rate") {
    const double speed = GENERATE(-8.0, -4.0, 4.0, 8.0);
    const BodyMotion ride{"Lift", {}, {{0}, {0.5}, {4.5, up(4 * speed)}}};
    Rig rig(TestLevel().withFloor().withBox({-2, 39.9, -2}, {2, 40, 2}, "Lift").withBody("Lift"), {&ride, 1});
    rig.rate = GENERATE(20.0, 30.0, 144.0);
    CAPTURE(speed, rig.rate);
    rig.spawnAt({0, 40, 0});
    rig.play({}, 1.5);
    const auto aboveLift = [&] { return rig.feet().y - speed * rig.seconds; };
    const double standing = aboveLift();
    double highest = standing;
    for (int step = 0; step < int(rig.rate); ++step) {
        rig.play({.jump = step == 0}, 1 / rig.rate);
        highest = std::max(highest, aboveLift());
    }
    CHECK(highest - standing == Approx(rig.profile.ground.jumpHeight).margin(0.02));
}

} // namespace piton::test
