// Playing on levels as artists build them: uneven lips, ladders that stand off their walls, and ramps under ceilings.
#include "runtime/rules/grip.hpp"
#include "runtime/rules/transition.hpp"
#include "tests/support/rough.hpp"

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

TEST_CASE("The body does not shake along a drawn ledge that zigzags") {
    std::string points = "[-3,6,0]";
    std::string normals = "[0,0,1]";
    for (int i = 1; i <= 60; ++i) {
        const double side = i % 2 ? 1 : -1;
        points += ",[" + std::to_string(0.1 * i - 3) + "," + std::to_string(6 + 0.03 * side) + ",0]";
        normals += ",[" + std::to_string(0.3 * side) + ",0,1]";
    }
    Rig rig(levelOfAnchors({R"({"id": "saw", "type": "ledge", "shape": "spline", "points": [)" + points +
                            R"(], "normals": [)" + normals + "]}"}));
    rig.attachAt({-2, 6, 0});
    rig.play({.climbRight = 1}, 0.3);
    Status before = rig.status();
    for (int step = 0; step < 150; ++step) {
        rig.play({.climbRight = 1}, 1 / rig.rate);
        const Status now = rig.status();
        // Following the anchor exactly, it would rise at up to 0.6 m/s, and turn at 280° a second.
        REQUIRE(std::abs(now.pose.position.y - before.pose.position.y) * rig.rate < 0.2);
        REQUIRE(degreesBetween(now.facing, before.facing) * rig.rate < 90);
        REQUIRE(now.pose.position.x > before.pose.position.x);
        before = now;
    }
}

TEST_CASE("The bot goes along a steep ledge with plain left or right, as a player does") {
    Rig rig(levelOfAnchors({anchorEntry("stair", "ledge", {-1, 4, 0}, {1, 7, 0})}));
    const Context context = rig.context();
    const Env env(context);
    const Placed stair = place(env, rig.scene.find("stair")).value();
    CHECK(stickTowards(env, {stair, 1}, 3, 0.01) == stickOf(Direction::Right));
    rig.attachAt({-0.5, 4.75, 0});
    rig.play({.climbRight = 1}, 1);
    CHECK(rig.feet().x > 0);
}

TEST_CASE("A walker gets over a threshold under a lintel, ducking if it must") {
    const auto [lintel, sill, ducks] =
        GENERATE(table<double, double, bool>({{2, 0.15, false}, {1.9, 0.15, true}, {2, 0.3, true}}));
    Rig rig(TestLevel().withFloor().withBox({-3, 0, -0.2}, {3, sill, 0}).withBox({-3, lintel, -0.2}, {3, 4, 0}));
    rig.rate = GENERATE(30.0, 144.0);
    CAPTURE(lintel, sill, rig.rate);
    rig.spawnAt({0, 0, 1});
    bool hasDucked = false;
    while (rig.seconds < 1.5) {
        rig.play({.move = kForward}, 1 / rig.rate);
        hasDucked = hasDucked || rig.status().crouched;
    }
    CHECK(rig.feet().z < -2);
    CHECK((hasDucked || !ducks));
    CHECK_FALSE(rig.status().crouched);
}

TEST_CASE("A walker stays on foot over rubble") {
    const unsigned seed = GENERATE(range(1U, 9U));
    Chance chance(seed);
    Mesh rubble;
    for (int i = 0; i < 200; ++i) {
        const Vec3 place{chance.between(-1, 1), 0, chance.between(-7, -1)};
        const double size = chance.between(0.06, 0.28);
        std::vector<std::vector<Vec3>> rings(2);
        for (int side = 0; side < 5; ++side) {
            rings[0].push_back(place + yawed({0, 0, size}, 72 * side + i));
            rings[1].push_back(place + yawed({0, size, 0.2 * size}, 72 * side + i));
        }
        const Mesh stone = lofted(rings);
        rubble.insert(rubble.end(), stone.begin(), stone.end());
    }
    Rig rig(levelOf(rubble));
    rig.rate = GENERATE(30.0, 144.0);
    CAPTURE(seed, rig.rate);
    rig.spawnAt({});
    rig.play({.move = kForward}, 3);
    CHECK(std::count(rig.modes.begin(), rig.modes.end(), Mode::Air) == 0);
    CHECK(rig.feet().z < -7.5);
}

TEST_CASE("With the stick held, a climber does not flicker between an anchor and a surface") {
    const unsigned seed = GENERATE(range(1U, 13U));
    Rig rig(randomYard(seed, seed % 2 ? 0 : 15).withProfile(R"({"surface": {"mode": "everywhere"}})"));
    Chance chance(seed);
    for (const AnchorDoc& anchor : rig.tile.doc.anchors) {
        if (!(anchor.actions & kHang)) continue;
        const Vec3 stick = stickOf(Direction(chance.between(0, 7.99)));
        CAPTURE(seed, anchor.id, stick);
        rig.attachAt(anchor.curve.points[0]);
        rig.play({.climbRight = stick.x, .climbUp = stick.y}, 2);
        rig.modes.clear();
        rig.play({.climbRight = stick.x, .climbUp = stick.y}, 1);
        CHECK(std::count(rig.modes.begin(), rig.modes.end(), Mode::Surface) <= 2);
    }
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
