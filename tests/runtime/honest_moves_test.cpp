// Moves that are under way when the world changes.
#include "tests/runtime/play.hpp"
#include "tests/support/sandbox.hpp"

namespace piton::test {
namespace {

constexpr Input kJumpAhead{.move = kForward, .jump = true};

void checkPhasesEnded(const Sandbox& game) {
    CHECK(game.count(EventKind::PhaseBegin) > 0);
    CHECK(game.count(EventKind::PhaseBegin) == game.count(EventKind::PhaseEnd));
}

/// Two cornices 4 m up a wall, with a gap between them about x = 0. The character hangs at the end of the left one.
btCollisionObject& hangBesideGap(Sandbox& game, double gap) {
    game.addBox({-9, 0, -3}, {9, 9, 0});
    game.addBox({-4, 3.9, -0.1}, {-gap / 2, 4, 0.1});
    btCollisionObject& right = game.addBox({gap / 2, 3.9, -0.1}, {4, 4, 0.1});
    game.rebake();
    REQUIRE(game.attachAt({-gap / 2, 4, 0.1}));
    return right;
}

} // namespace

TEST_CASE("A crossing backs out of a door that shuts, whether that is a body or part of the level") {
    const double height = GENERATE(1.0, 2.0);
    const double depth = GENERATE(0.05, 3.0);
    const std::string door = GENERATE("", "Door");
    CAPTURE(height, depth, door);
    Sandbox game;
    game.addBox({-3, 0, -depth}, {3, height, 0});
    game.spawnAt({0, 0, 0.9});
    game.play(kJumpAhead, 0.03);
    REQUIRE(game.status().clip);
    game.addBox({-3, height, -0.04}, {3, 6, -0.01}, door);
    REQUIRE(game.playUntil(Mode::Ground, {}));
    CHECK_THAT(game.feet(), IsWithin(0.01, {0, 0, 0.9}));
    CHECK(game.count(EventKind::Interrupted) == 1);
    CHECK(game.reasonFor(EventKind::Interrupted) == Rule::PathBlocked);
    checkPhasesEnded(game);
}

TEST_CASE("A mantle goes back into its hang when a box lands on its target") {
    Sandbox game;
    game.addBox({-3, 0, -3}, {3, 3, 0});
    game.rebake();
    REQUIRE(game.attachAt({0, 3, 0}));
    const Status before = game.status();
    game.play({.climbUp = 1}, 0.2);
    game.addBox({-2, 3, -2}, {2, 6, -0.1});
    REQUIRE(game.playUntil(Mode::Anchor, {}));
    CHECK(game.status().anchor == before.anchor);
    CHECK_THAT(game.feet(), IsWithin(0.01, before.pose.position));
    checkPhasesEnded(game);
}

TEST_CASE("A move that is shut in from both ends falls") {
    Sandbox game;
    game.addBox({-3, 0, -3}, {3, 3, 0});
    game.rebake();
    REQUIRE(game.attachAt({0, 3, 0}));
    game.play({.climbUp = 1}, 0.5);
    game.addBox({-2, 3, -2}, {2, 6, -0.1});
    game.addBox({-2, 0, 0}, {2, 1.6, 2});
    REQUIRE(game.playUntil(Mode::Ground, {}));
    CHECK(game.reasonFor(EventKind::Release) == Rule::PathBlocked);
    CHECK(game.feet().y == Approx(1.6).margin(0.01));
    checkPhasesEnded(game);
}

TEST_CASE("A lowering climbs back up when a box has come where it would hang") {
    Sandbox game;
    game.addBox({-3, 0, -3}, {3, 3, 0});
    game.rebake();
    game.spawnAt({0, 3, -0.4}, -kForward);
    REQUIRE(game.playUntil(Mode::Transition, {.drop = true}));
    game.addBox({-2, 0, 0}, {2, 2, 2}, "Cart");
    REQUIRE(game.playUntil(Mode::Ground, {}));
    CHECK_THAT(game.feet(), IsWithin(0.01, {0, 3, -0.4}));
    checkPhasesEnded(game);
}

TEST_CASE("Whoever holds a wall that is removed falls at once, and does not catch its anchor again") {
    const double mantled = GENERATE(0.0, 0.3, 0.7);
    Sandbox game;
    btCollisionObject& wall = game.addBox({-3, 0, -3}, {3, 2.8, 0});
    game.rebake();
    REQUIRE(game.attachAt({0, 2.8, 0}));
    if (mantled > 0) game.play({.climbUp = 1}, mantled);
    game.remove(wall);
    game.play({});
    CHECK(game.status().mode == Mode::Air);
    CHECK(game.reasonFor(EventKind::AnchorLost) == Rule::HoldGone);
    CHECK(game.count(EventKind::PhaseBegin) == game.count(EventKind::PhaseEnd));

    game.spawnAt({0, 0, 0.5});
    CHECK_FALSE(game.playUntil(Mode::Anchor, {.move = kForward * 0.11, .jump = true}, 0.6));
    game.profile.climb.needsCollision = false;
    game.spawnAt({0, 0, 0.5});
    CHECK(game.playUntil(Mode::Anchor, {.move = kForward * 0.11, .jump = true}, 0.6));
}

TEST_CASE("A cornice that breaks off is missed, though its wall is still near the hands") {
    Sandbox game;
    btCollisionObject& right = hangBesideGap(game, 2);
    REQUIRE(game.attachAt({2, 4, 0.1}));
    game.play({.climbRight = 1}, 0.3);
    game.remove(right);
    game.play({});
    CHECK(game.reasonFor(EventKind::AnchorLost) == Rule::HoldGone);
}

TEST_CASE("A baked ledge is not held where it has been built over, or beyond where its wall now ends") {
    Sandbox game;
    game.addBox({-6, 0, -3}, {0, 2.8, 0});
    btCollisionObject& right = game.addBox({0, 0, -3}, {6, 2.8, 0});
    game.rebake();
    REQUIRE(game.attachAt({-1, 2.8, 0}));
    game.remove(right);
    game.play({.climbRight = 1}, 3);
    CHECK(game.status().mode == Mode::Anchor);
    CHECK(game.feet().x < 0.06);
    game.addBox({-6, 2.8, -3}, {6, 6, 0});
    game.play({});
    CHECK(game.reasonFor(EventKind::AnchorLost) == Rule::HoldGone);
    game.spawnAt({-3, 0, 0.5});
    CHECK_FALSE(game.playUntil(Mode::Anchor, kJumpAhead, 1));
}

TEST_CASE("A mantle falls if its anchor is disabled") {
    Sandbox game;
    game.addBox({-3, 0, -3}, {3, 3, 0});
    game.rebake();
    REQUIRE(game.attachAt({0, 3, 0}));
    game.play({.climbUp = 1}, 0.3);
    game.shared.setEnabled(game.status().anchor, false);
    game.play({});
    CHECK(game.reasonFor(EventKind::AnchorLost) == Rule::Disabled);
    checkPhasesEnded(game);
}

TEST_CASE("A reach turns back from a door that shuts, and a leap that is in flight falls before it") {
    const bool leaps = GENERATE(false, true);
    Sandbox game;
    hangBesideGap(game, leaps ? 2 : 0.9);
    const AnchorRef left = game.status().anchor;
    game.play({.climbRight = 1, .jump = leaps}, 0.05);
    REQUIRE(game.status().mode == Mode::Transition);
    game.addBox({0.2, 0, 0}, {0.3, 8, 3});
    game.play({}, 3);
    CHECK(game.feet().x < 0);
    CHECK(game.reasonFor(EventKind::Interrupted) == Rule::PathBlocked);
    CHECK(game.status().anchor == (leaps ? AnchorRef{} : left));
    checkPhasesEnded(game);
}

TEST_CASE("A leap's phase ends when its target or its graph goes") {
    const bool losesGraph = GENERATE(false, true);
    Sandbox game;
    btCollisionObject& right = hangBesideGap(game, 2);
    game.play({.climbRight = 1, .jump = true}, 0.2);
    if (losesGraph)
        game.scene.remove(0);
    else
        game.remove(right);
    game.play({});
    CHECK(game.reasonFor(EventKind::AnchorLost) == Rule::HoldGone);
    checkPhasesEnded(game);
}

TEST_CASE("A move that is started over another ends the phase of the first") {
    Sandbox game;
    game.addBox({-3, 0, -0.2}, {3, 1, 0});
    game.spawnAt({0, 0, 0.9});
    const auto move = detectMove(game.context(), game.character);
    REQUIRE(move);
    startMove(game.context(), game.character, *move);
    const Events again = startMove(game.context(), game.character, *move);
    REQUIRE(again.count == 2);
    CHECK(again.items[0].kind == EventKind::PhaseEnd);
    CHECK(again.items[1].kind == EventKind::PhaseBegin);
}

TEST_CASE("A step or a dash on a surface stops short of a door that shuts, and falls with its wall") {
    const bool dashes = GENERATE(false, true);
    Sandbox game;
    game.profile.surface.mode = SurfaceMode::Everywhere;
    btCollisionObject& wall = game.addBox({-9, 0, -3}, {9, 12, 0});
    game.spawnAt({0, 4, 0.5});
    REQUIRE(game.playUntil(Mode::Surface, {.grab = true}));
    game.play({.climbRight = 1, .dash = dashes}, dashes ? 0.22 : 0.36);
    const double door = game.feet().x + 0.3;
    game.addBox({door, 0, 0}, {door + 0.05, 12, 3}, "Door");
    game.play({.climbRight = 0}, 1);
    CHECK(game.reasonFor(EventKind::Interrupted) == Rule::PathBlocked);
    CHECK(game.status().mode == Mode::Surface);
    CHECK(game.feet().x < door - 0.15);
    game.remove(wall);
    game.play({});
    CHECK(game.reasonFor(EventKind::AnchorLost) == Rule::HoldGone);
}

TEST_CASE("A baked ledge is let go of once its body has tilted past climb.maxTilt, however the body rests") {
    const double limit = GENERATE(20.0, 45.0);
    const std::vector<BodyMotion> roll{{"Crate", Vec3{0, 9.2, 0}, {{0}, {.at = 3, .roll = 180}}}};
    TestLevel level = TestLevel().withFloor().withBox({-1.2, -1.2, -1.2}, {1.2, 1.2, 1.2}, "Crate").withBody("Crate");
    // A node of a file with Z up lies on its side.
    level.model().nodes.back().local = Affine::from({up(9.2), rotationAbout({1, 0, 0}, 90)});
    Rig rig(level, roll);
    rig.profile.climb.maxTilt = limit;
    rig.attachAt({0, 10.4, 1.2});
    REQUIRE(rig.playUntil(Mode::Air, {}));
    CHECK(rig.seconds == Approx(limit / 60).margin(0.03));
    CHECK(rig.events.back().kind == EventKind::AnchorLost);
    CHECK(rig.events.back().refusal.rule == Rule::ClimbMaxTilt);
}

TEST_CASE("A box that appears round a character crushes it, and does not seal it in") {
    const std::string name = GENERATE("", "Box");
    Sandbox game;
    game.addBox({1, 0, -9}, {1.2, 6, 9});
    game.spawnAt({});
    game.play({}, 0.1);
    game.addBox({-2, 0, -3}, {3, 5, 3}, name);
    game.play({}, 2);
    CHECK(game.count(EventKind::Crushed) == 1);
    CHECK_THAT(game.feet(), IsWithin(0.05, {-2.3, 0, 0}));
    CHECK(game.longestStride < 0.1);
}

TEST_CASE("Walking into a room that is built inside out is not being crushed") {
    Sandbox game;
    std::vector<Triangle> room;
    const Box box{{-3, -0.5, -9}, {3, 3, 0}};
    // The walls face outwards. The one at z = 0 has only its left part, so the right is a door.
    const auto addWall = [&](Vec3 a, Vec3 b, Vec3 c) { room.insert(room.end(), {{a, b, c}, {a, c, a + c - b}}); };
    addWall(box.corner(0), box.corner(4), box.corner(6));
    addWall(box.corner(1), box.corner(3), box.corner(7));
    addWall(box.corner(2), box.corner(6), box.corner(7));
    addWall(box.corner(0), box.corner(2), box.corner(3));
    addWall(box.corner(4), {1, -0.5, 0}, {1, 3, 0});
    game.addMesh(room);
    game.spawnAt({2, 0, 1});
    game.play({.move = kForward}, 1);
    game.play({.move = {-1, 0, 0}}, 1);
    CHECK(game.feet().x < -1);
    CHECK(game.count(EventKind::Crushed) == 0);
}

TEST_CASE("Of two characters who go for one landing in the same step, the second backs out") {
    Sandbox game;
    game.addBox({-0.4, 0, -0.4}, {0.4, 1.5, 0.4});
    std::array heroes{spawn(game.context(0), {0, 0, 1}, kForward), spawn(game.context(1), {0, 0, -1}, -kForward)};
    for (int frame = 0; frame < 120; ++frame) {
        for (std::uint32_t id = 0; id < 2; ++id)
            for (const Event& event : step(game.context(id), heroes[id], {.jump = frame == 0}, 1.0 / 60))
                game.events.push_back(event);
        for (std::uint32_t id = 0; id < 2; ++id) game.shared.claim(claimOf(game.context(id), heroes[id]), 0.6);
        // A third is not offered it while the first is on its way.
        if (frame == 10)
            checkRefused(planMantle(game.context(2), {{0.4, 1.5, 0}, {1, 0, 0}}, {1, 0.002, 0}, {-1, 0, 0}),
                         Rule::Taken);
    }
    CHECK(statusOf(game.context(0), heroes[0]).pose.position.y == Approx(1.5).margin(0.01));
    CHECK_THAT(statusOf(game.context(1), heroes[1]).pose.position, IsWithin(0.01, {0, 0, -1}));
    CHECK(game.reasonFor(EventKind::Interrupted) == Rule::Taken);
    CHECK(game.shared.claims().empty());
    checkPhasesEnded(game);
}

TEST_CASE("After a launch from a hang or a mantle, the same ledge is neither caught nor mantled") {
    const bool isBaked = GENERATE(false, true);
    const bool mantles = GENERATE(false, true);
    CAPTURE(isBaked, mantles);
    Sandbox game;
    game.profile.detect.hang = LiveHang::Everywhere;
    game.addBox({-3, 0, -3}, {3, 4, 0});
    if (isBaked) game.rebake();
    REQUIRE(game.attachAt({0, 4, 0}));
    if (mantles) game.play({.climbUp = 1}, 0.3);
    launch(game.context(), game.character, up(3));
    quantise(game.character);
    REQUIRE(game.playUntil(Mode::Ground, {.move = kForward}));
    CHECK(game.feet().y < 0.01);
    CHECK(game.count(EventKind::Grab) == 0);
}

} // namespace piton::test
