// Hanging from ledges that no graph has.
#include "tests/runtime/play.hpp"
#include "tests/support/rough.hpp"
#include "tests/support/sandbox.hpp"

#include <btBulletCollisionCommon.h>

namespace piton::test {
namespace {

struct LiveGame : Sandbox {
    LiveGame() { profile.detect.hang = LiveHang::Everywhere; }

    bool catchesFrom(Vec3 feet, Vec3 facing = kForward) {
        spawnAt(feet, facing);
        return playUntil(Mode::Anchor, {.move = facing, .jump = true}, 1);
    }
};

} // namespace

TEST_CASE("detect.hang and the game say on what a ledge with no anchor is caught") {
    const auto hang = GENERATE(LiveHang::Off, LiveHang::Bodies, LiveHang::Everywhere);
    const std::string name = GENERATE("", "Container");
    LiveGame game;
    game.profile.detect.hang = hang;
    const btCollisionObject& box = game.addBox({-2, 0, -2}, {2, 2.8, 0}, name);
    CHECK(game.catchesFrom({0, 0, 0.5}) ==
          (hang == LiveHang::Everywhere || (hang == LiveHang::Bodies && !name.empty())));
    game.bodies.bind(bodyId("Container"), box, false);
    CHECK_FALSE(game.catchesFrom({0, 0, 0.5}));
}

TEST_CASE("A box is caught, gone round and mantled on whichever side it has tumbled") {
    const unsigned seed = GENERATE(range(1U, 9U));
    CAPTURE(seed);
    Chance chance(seed);
    const double yaw = chance.between(0, 360);
    const Quat tumble = rotationAbout({1, 0, 0}, 90.0 * (seed % 4)) * rotationAbout({0, 0, 1}, 90.0 * int(seed / 4));
    const Quat turn = rotationAbout(chance.bearing(), chance.between(0, 6)) * rotationAbout(kUp, yaw) * tumble;
    LiveGame game;
    game.addBox({-1.35, 0, -1.35}, {1.35, 2.7, 1.35}, "Crate", turn);
    REQUIRE(game.catchesFrom(yawed({0, 0, 2}, yaw), yawed(kForward, yaw + 20)));
    CHECK_FALSE(game.status().anchor);
    CHECK(game.status().body == bodyId("Crate"));
    double turned = 0;
    for (int frame = 0; frame < 1200 && turned < 355; ++frame) {
        const Vec3 before = game.status().facing;
        game.play({.climbRight = 1});
        turned += yawBetween(before, game.status().facing);
    }
    CHECK(turned >= 355);
    CHECK(game.count(EventKind::AnchorLost) + game.count(EventKind::Release) == 0);
    REQUIRE(game.playUntil(Mode::Ground, {.climbUp = 1}));
    CHECK(game.feet().y > 2.4);
}

TEST_CASE("A live ledge is shimmied at an even speed, with planted hands, right up to its end") {
    LiveGame game;
    game.addBox({-9, 0, -3}, {9, 9, 0});
    game.addBox({-3, 3.9, -0.1}, {3, 4, 0.1});
    REQUIRE(game.attachAt({-2, 4, 0.1}));
    game.play({.climbRight = 1}, 0.1);
    for (int frame = 0; frame < 240; ++frame) {
        const Pose before = poseOf(game.context(), game.character);
        game.play({.climbRight = 1});
        const Pose now = poseOf(game.context(), game.character);
        REQUIRE_THAT(game.status().velocity, IsWithin(0.001, {1, 0, 0}));
        if (before.hands[0].weight == 1 && now.hands[0].weight == 1)
            REQUIRE_THAT(now.hands[0].position, IsWithin(0.001, before.hands[0].position));
    }
    game.play({.climbRight = 1}, 2);
    CHECK_THAT(game.feet(), IsWithin(0.06, {2.8, 2, 0.52}));
    CHECK(poseOf(game.context(), game.character).hands[1].position.x <= 3.001);
    CHECK(game.count(EventKind::PhaseBegin) == 0);
}

TEST_CASE("Rough masonry and a lobed rock are shimmied along with no bake") {
    const unsigned seed = GENERATE(range(1U, 7U));
    CAPTURE(seed);
    LiveGame masonry;
    masonry.addMesh(randomMasonry({0, 0, 0}, 3.2, seed));
    REQUIRE(masonry.attachAt({0.5, 3.2, 0}, kForward));
    masonry.play({.climbRight = 1}, 3);
    CHECK(masonry.status().mode == Mode::Anchor);
    CHECK(masonry.feet().x > 3.2);

    LiveGame rock;
    rock.addMesh(randomRock({}, 2, 2.8, seed));
    rock.profile.air.mantle = AirMantle::Off;
    REQUIRE(rock.catchesFrom({0, 0, 3.2}));
    double way = 0;
    for (int frame = 0; frame < 240; ++frame) {
        rock.play({.climbRight = 1});
        way += length(rock.status().velocity) / 60;
    }
    CHECK(rock.count(EventKind::AnchorLost) + rock.count(EventKind::Release) == 0);
    CHECK(way > 3);
}

TEST_CASE("Bullet's hulls and cylinders are hung from") {
    btCylinderShape tank({1.5, 1.4F, 1.5});
    btConvexHullShape hull;
    for (int i = 0; i < 8; ++i) hull.addPoint({i & 1 ? 1.5F : -1.5F, i & 2 ? 1.36F : -1.4F, i & 4 ? 1.46F : -1.5F});
    LiveGame game;
    game.addShape(GENERATE(true, false) ? static_cast<btCollisionShape&>(tank) : hull, {{0, 1.4, -1.5}, {}}, "Thing");
    REQUIRE(game.catchesFrom({0, 0, 0.5}));
    game.play({.climbRight = 1}, 1);
    CHECK(game.feet().x > 0.9);
    REQUIRE(game.playUntil(Mode::Ground, {.climbUp = 1}));
    CHECK(game.feet().y == Approx(2.8).margin(0.02));
}

TEST_CASE("A live ledge is grabbed from the ground, and lowered onto from its top") {
    LiveGame game;
    game.addBox({-2, 0, -2}, {2, 2.2, 0}, "Crate");
    game.spawnAt({0, 0, 0.5});
    CHECK(game.playUntil(Mode::Anchor, {.grab = true}, 0.1));
    game.spawnAt({0, 2.2, -0.4}, GENERATE(kForward * 1.0, -kForward));
    REQUIRE(game.playUntil(Mode::Anchor, {.drop = true}, 2));
    CHECK_THAT(game.hands(), IsWithin(0.15, {0, 2.2, 0}));
}

TEST_CASE("Live ledges and holds are reached and leapt between just as baked ones are") {
    struct Case {
        Vec3 low, high; ///< Of the target.
        Input input;
        MoveKind move;
    };
    const Case c = GENERATE(Case{{0.9, 3.9, -0.1}, {3, 4, 0.1}, {.climbRight = 1}, MoveKind::Reach},
                            Case{{2.4, 3.9, -0.1}, {5, 4, 0.1}, {.climbRight = 1, .jump = true}, MoveKind::Leap},
                            Case{{-3, 4.8, -0.1}, {0, 4.9, 0.1}, {.climbUp = 1}, MoveKind::Reach},
                            Case{{-3, 5.3, -0.1}, {0, 5.4, 0.1}, {.climbUp = 1, .jump = true}, MoveKind::Leap},
                            Case{{-3, 2.5, -0.1}, {0, 2.6, 0.1}, {.climbUp = -1, .jump = true}, MoveKind::Drop},
                            Case{{0.4, 4.5, -0.1}, {0.55, 4.6, 0.1}, {.climbRight = 1, .climbUp = 1}, MoveKind::Reach},
                            Case{{-3, 0, 2.2}, {3, 4.3, 4}, {.jump = true}, MoveKind::Leap},
                            Case{{0.3, 0, 0}, {3, 4, 3}, {.climbRight = 1}, MoveKind::Corner});
    CAPTURE(c.low);
    std::vector<Vec3> ends;
    for (const bool isBaked : {true, false}) {
        CAPTURE(isBaked);
        LiveGame game;
        game.addBox({-9, 0, -3}, {9, 9, 0});
        game.addBox({-3, 3.9, -0.1}, {0, 4, 0.1});
        game.addBox(c.low, c.high);
        if (isBaked) game.rebake();
        REQUIRE(game.attachAt({-0.2, 4, 0.1}, kForward));
        REQUIRE(game.playUntil(Mode::Transition, c.input, 1));
        CHECK(game.status().clip->move == c.move);
        REQUIRE(game.playUntil(Mode::Anchor, {}));
        ends.push_back(game.feet());
    }
    // A link arrives where the bake happened to try it.
    CHECK_THAT(ends[1], IsWithin(0.3, ends[0]));
}

TEST_CASE("A gap that is too wide for baked ledges is too wide for live ones") {
    LiveGame game;
    game.addBox({-9, 0, -3}, {9, 9, 0});
    game.addBox({-3, 3.9, -0.1}, {0, 4, 0.1});
    game.addBox({2.65, 3.9, -0.1}, {6, 4, 0.1});
    REQUIRE(game.attachAt({-0.2, 4, 0.1}));
    game.play({.climbRight = 1}, 0.5);
    CHECK_FALSE(game.playUntil(Mode::Transition, {.climbRight = 1, .jump = true}, 0.5));
    CHECK(lastRefusalIn(game.events).rule == Rule::ClimbLeapSide);
}

TEST_CASE("A character passes between baked and live parts of one ledge with no event and no jolt") {
    LiveGame game;
    game.addBox({-8, 0, -3}, {8, 3, 0});
    game.rebake({{-2, -1, -1}, {2, 6, 1}});
    const double way = GENERATE(1.0, -1.0);
    REQUIRE(game.attachAt({-4 * way, 3, 0}));
    std::vector<bool> isBaked{false};
    for (int frame = 0; frame < 480; ++frame) {
        game.play({.climbRight = way});
        REQUIRE_THAT(game.status().velocity, IsWithin(0.02, {way, 0, 0}));
        if (bool(game.status().anchor) != isBaked.back()) isBaked.push_back(!isBaked.back());
    }
    CHECK(isBaked == std::vector{false, true, false});
    CHECK(game.events.empty());
}

TEST_CASE("What the baker refuses is not hung from live") {
    LiveGame game;
    game.addBox({-9, 0, -3}, {9, 9, 0});
    SECTION("a crack") {
        game.addBox({-3, 2.7, -0.1}, {3, 2.8, 0.03});
    }
    SECTION("a slot with no room for fingers") {
        game.addBox({-3, 2.7, -0.1}, {3, 2.8, 0.1});
        game.addBox({-3, 2.85, -0.1}, {3, 4, 0.1});
    }
    SECTION("a knob") {
        game.addBox({-0.02, 2.7, -0.1}, {0.02, 2.8, 0.1});
    }
    CHECK_FALSE(game.catchesFrom({0, 0, 0.5}));
}

TEST_CASE("A live hang keeps off what the designer removed or barred, and off a disabled anchor") {
    const std::string edits =
        GENERATE(R"({"remove": [{"span": [[0, 2.8, 0], [3, 2.8, 0]]}]})",
                 R"({"volumes": [{"id": "v", "centre": [2, 2, 0], "size": [4, 4, 2]}]})",
                 R"({"change": [{"span": [[0, 2.8, 0], [3, 2.8, 0]], "set": {"actions": ["mantle"]}}]})");
    CAPTURE(edits);
    Rig rig(
        TestLevel().withFloor().withWall(2.8).withEdits(edits).withProfile(R"({"detect": {"hang": "everywhere"}})"));
    rig.spawnAt({1.5, 0, 0.5});
    CHECK_FALSE(rig.playUntil(Mode::Anchor, {.move = kForward, .jump = true}, 1));
    rig.attachAt({-1, 2.8, 0});
    rig.play({.climbRight = 1}, 3);
    CHECK(rig.feet().x < 0.05);
    rig.shared.setEnabled(rig.status().anchor, false);
    rig.spawnAt({-1.5, 0, 0.5});
    CHECK_FALSE(rig.playUntil(Mode::Anchor, {.move = kForward, .jump = true}, 1));
}

TEST_CASE("A live ledge is ridden, and let go of when it rolls over or is built on") {
    LiveGame game;
    btCollisionObject& crate = game.addBox({-1, 8, -1}, {1, 10, 1}, "Crate");
    REQUIRE(game.attachAt({0, 10, 1}));
    game.move(crate, {{3, 11, 0}, rotationAbout(kUp, 90)});
    game.play({});
    CHECK_THAT(game.hands(), IsWithin(0.11, {4, 12, 0}));
    SECTION("rolled") {
        game.move(crate, {{3, 11, 0}, rotationAbout({1, 0, 0}, 60) * rotationAbout(kUp, 90)});
    }
    SECTION("built on") {
        game.addBox({2, 12, -1}, {4, 14, 1});
    }
    game.play({});
    CHECK(game.reasonFor(EventKind::AnchorLost) == Rule::HoldGone);
}

TEST_CASE("A baked crate that has tumbled is hung from by its new top") {
    const std::vector<BodyMotion> tumble{{"Crate", Vec3{0, 1.4, -1.4}, {{.pitch = 90}}}};
    Rig rig(TestLevel().withFloor().withBox({-1.4, 0, -2.8}, {1.4, 2.8, 0}, "Crate").withBody("Crate"), tumble);
    rig.play({}, 0);
    rig.spawnAt({0, 0, 0.5});
    REQUIRE(rig.playUntil(Mode::Anchor, {.move = kForward, .jump = true}, 1));
    CHECK_FALSE(rig.status().anchor);
    CHECK(rig.playUntil(Mode::Ground, {.climbUp = 1}));
}

TEST_CASE("Two characters keep apart on a live ledge") {
    LiveGame game;
    game.addBox({-8, 0, -3}, {8, 3, 0}, "Wagon");
    std::array heroes{*spawnAttached(game.context(0), {-1, 3, 0}), *spawnAttached(game.context(1), {1, 3, 0})};
    for (int frame = 0; frame < 180; ++frame)
        for (std::uint32_t id = 0; id < 2; ++id) {
            step(game.context(id), heroes[id], {.climbRight = id ? -1.0 : 1.0}, 1.0 / 60);
            game.shared.claim(claimOf(game.context(id), heroes[id]), 0.6);
        }
    const Status left = statusOf(game.context(0), heroes[0]);
    const Status right = statusOf(game.context(1), heroes[1]);
    CHECK((left.mode == Mode::Anchor && right.mode == Mode::Anchor));
    CHECK(right.pose.position.x - left.pose.position.x == Approx(0.6).margin(0.05));
}

TEST_CASE("A live hang packs into 32 bytes, and a client that unpacks each step keeps up with its server") {
    LiveGame game;
    const std::string name = GENERATE("", "Crate");
    game.addBox({-1.3, 0.2, -1.3}, {1.3, 2.8, 1.3}, name, rotationAbout({1, 0, 0}, 93) * rotationAbout({0, 0, 1}, 10));
    REQUIRE(game.catchesFrom({0, 0, 2}));
    game.events.clear();
    for (int frame = 0; frame < 500; ++frame) {
        quantise(game.character);
        const Packed packed = pack(game.character);
        REQUIRE(int(packed.size) <= (game.status().mode == Mode::Anchor ? 32 : 60));
        Character client;
        REQUIRE(unpack(packed.span(), client));
        step(game.context(), client, {.climbRight = 1}, 1.0 / 60);
        game.play({.climbRight = 1});
        REQUIRE(pack(client) == pack(game.character));
    }
    CHECK(game.count(EventKind::Grab) >= 2);
    CHECK(game.count(EventKind::AnchorLost) == 0);
}

} // namespace piton::test
