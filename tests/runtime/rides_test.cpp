#include "authoring/routes/proof.hpp"
#include "authoring/routes/wayfinder.hpp"
#include "tests/runtime/play.hpp"

namespace piton::test {
namespace {

constexpr Vec3 kZipTop{-12, 9, 0};
constexpr Vec3 kZipEnd{12, 4, 0};
constexpr Vec3 kRopeTop{0, 11, 0};

TestLevel zipLevel() {
    return TestLevel().withFloor(40).withEdits(editsAdding("zip", "zipline", kZipTop, kZipEnd));
}

TestLevel ropeLevel(double lowEnd = 4) {
    return TestLevel().withFloor().withEdits(editsAdding("rope", "swingRope", kRopeTop, {0, lowEnd, 0}));
}

Vec3 handsOf(const Rig& rig) {
    return rig.feet() + up(rig.profile.body.handHeight);
}

/// Flies into the rope at this speed, 5 m below its top.
void jumpOntoRope(Rig& rig, double speed) {
    rig.spawnAt({0, 4, 0.5});
    launch(rig.context(), rig.character, kForward * speed);
    REQUIRE(rig.playUntil(Mode::Anchor, {.move = kForward}, 0.5));
}

/// Plays the route, and gives it in words.
std::string playedRoute(const Tile& tile, Vec3 from, Vec3 to) {
    const World world({&tile, 1});
    const std::optional<Way> way = Wayfinder(world).findWay(from, to);
    return way ? describe(*way) : "no route";
}

} // namespace

TEST_CASE("A zip line is ridden downhill, whichever way it was drawn and at any rate, and left with its speed") {
    const bool isDrawnUphill = GENERATE(false, true);
    Rig rig(isDrawnUphill ? TestLevel().withFloor(40).withEdits(editsAdding("zip", "zipline", kZipEnd, kZipTop))
                          : zipLevel());
    rig.rate = GENERATE(20, 240);
    rig.profile.zip.drag = 0;
    rig.attachAt(kZipTop);
    CHECK_THAT(rig.status().facing, IsWithin(0.01, {1, 0, 0}));
    REQUIRE(rig.playUntil(Mode::Air, {}));
    CHECK(rig.status().velocity.x == Approx(std::sqrt(2 * 9.81 * 5) * unit(kZipEnd - kZipTop).x).margin(0.1));
}

TEST_CASE("A zip line is caught from the side with the jump's speed, and left by a press") {
    Rig rig(zipLevel());
    rig.spawnAt({0, 4.7, 0.7});
    launch(rig.context(), rig.character, {5, 0, -2});
    REQUIRE(rig.playUntil(Mode::Anchor, {.move = kForward}, 0.5));
    CHECK(rig.status().climb.up > 4);
    rig.play({}, 0.5);
    const Vec3 riding = rig.status().velocity;
    rig.play({.jump = true}, 0);
    CHECK_THAT(rig.status().velocity, IsWithin(0.2, riding + up(2)));
}

TEST_CASE("A zip line stops at a wall, runs out onto rising ground, and is hauled along where it is level") {
    Rig walled(zipLevel().withBox({4, 0, -2}, {5, 5.4, 2}));
    walled.attachAt(kZipTop);
    walled.play({}, 8);
    CHECK(walled.status().mode == Mode::Anchor);
    CHECK(walled.feet().x == Approx(3.7).margin(0.15));
    CHECK(walled.count(EventKind::Refused) <= 2);
    CHECK(proveTile(walled.world, 0).failures.size() == 1);

    Rig grounded(zipLevel().withBox({2, 0, -2}, {30, 3, 2}));
    grounded.attachAt(kZipTop);
    grounded.play({}, 8);
    CHECK(grounded.status().mode == Mode::Ground);
    CHECK(grounded.feet().y == Approx(3).margin(0.01));
    CHECK(proveTile(grounded.world, 0).failures.empty());

    Rig level(levelOfAnchors({anchorEntry("zip", "zipline", {0, 5, 0}, {9, 5, 0})}));
    level.attachAt({1, 5, 0});
    level.play({.climbUp = 1}, 0.5);
    CHECK(std::abs(level.feet().x - 1) == Approx(0.5).margin(0.05));
}

TEST_CASE("A rope takes the speed of the jump, and swings as high as that carries") {
    Rig rig(ropeLevel());
    rig.rate = GENERATE(20, 240);
    rig.profile.rope.drag = 0;
    jumpOntoRope(rig, 5);
    const double low = handsOf(rig).y;
    const double rope = distance(handsOf(rig), kRopeTop);
    double high = low;
    for (const Status& status : watchPlay(rig, {}, 10)) {
        high = std::max(high, status.pose.position.y + 2);
        REQUIRE(distance(status.pose.position + up(2), kRopeTop) == Approx(rope).margin(0.01));
    }
    CHECK(high - low == Approx(5 * 5 / (2 * 9.81)).margin(0.1));
}

TEST_CASE("A rope is pumped up to its widest angle, climbed, and let go of with its speed") {
    Rig rig(ropeLevel());
    rig.attachAt({0, 6, 0});
    double highest = 0;
    for (int i = 0; i < 900; ++i) {
        rig.play({.move = {rig.status().velocity.x >= 0 ? 1.0 : -1.0, 0, 0}, .climbUp = 1}, 0);
        highest = std::max(highest, handsOf(rig).y);
    }
    CHECK(highest == Approx(11 - 5 * cosDegrees(75)).margin(0.1));
    rig.play({.climbUp = 1}, 1);
    CHECK(distance(handsOf(rig), kRopeTop) == Approx(5 - 0.8).margin(0.02));
    while (std::abs(handsOf(rig).x) > 0.3) rig.play({}, 0);
    const Vec3 swinging = rig.status().velocity;
    rig.play({.drop = true}, 0);
    CHECK(length(swinging) > 5);
    CHECK_THAT(rig.status().velocity, IsWithin(0.4, swinging));
}

TEST_CASE("A swing stops where the body or the rope meets something") {
    const bool isHigh = GENERATE(false, true);
    Rig rig(ropeLevel().withBox({-3, isHigh ? 8.4 : 0, -2}, {3, 8.5, isHigh ? -0.6 : -1.5}));
    jumpOntoRope(rig, 6);
    for (const Status& status : watchPlay(rig, {}, 3)) REQUIRE(status.pose.position.z > -1.3);
    CHECK(rig.status().mode == Mode::Anchor);
    CHECK(lastRefusalOf(rig).rule == Rule::PathBlocked);
}

TEST_CASE("A rope that hangs to the ground is grabbed from any side, and climbed down from") {
    Rig rig(ropeLevel(0.5));
    rig.spawnAt({0.4, 0, 0}, {-1, 0, 0});
    rig.play({.climbUp = 1, .grab = true}, 2);
    CHECK(rig.feet().y == Approx(1.6).margin(0.1));
    CHECK_THAT(rig.status().facing, IsWithin(0.01, {-1, 0, 0}));
    CHECK(rig.playUntil(Mode::Ground, {.climbUp = -1}, 3));
    CHECK(proveTile(rig.world, 0).failures.empty());
}

TEST_CASE("A mesh that is named as a zip line or a rope gives that anchor, and is not solid") {
    const Transform placed{{40, 0, -7}, rotationAbout(kUp, 25)};
    const Tile tile = placedAt(TestLevel()
                                   .withFloor()
                                   .withRod(kZipEnd, kZipTop, 0.02, 6, "Zip_Line.001")
                                   .withRod({-12.2, 0, 0}, {-12.2, 9.2, 0}, 0.15, 8, "ZiplinePole")
                                   .withRod({0, 3, 5}, {0, 9, 5}, 0.03, 6, "SM_SwingRope"),
                               placed)
                          .bake();
    const AnchorDoc* zip = tile.doc.find("Zip_Line.001");
    const AnchorDoc* rope = tile.doc.find("SM_SwingRope");
    REQUIRE((zip && rope));
    CHECK((zip->type == "zipline" && rope->type == "swingRope"));
    CHECK_THAT(zip->curve.points.front(), IsWithin(0.02, placed.toWorld(kZipTop)));
    CHECK_THAT(rope->curve.points.back(), IsWithin(0.02, placed.toWorld({0, 3, 5})));
    const MeshWorld& world = tile.terrain->worlds.front();
    CHECK_FALSE(world.nearestFace(placed.toWorld({0, 6, 5}), 0.2));
    CHECK(world.nearestFace(placed.toWorld({-12.2, 4, 0}), 0.2));
}

TEST_CASE("Routes ride zip lines, swing on ropes, and leap with no link") {
    const auto towers = [](double gap, double secondHeight) {
        return TestLevel().withBox({-6, 0, -3}, {0, 9, 3}).withBox({gap, 0, -3}, {gap + 12, secondHeight, 3});
    };
    CHECK_THAT(playedRoute(towers(15, 5).withEdits(editsAdding("zip", "zipline", {-1, 11.5, 0}, {17, 8, 0})).bake(),
                           {-4, 9, 0}, {24, 5, 0}),
               Mentions("ride"));
    CHECK_THAT(playedRoute(towers(8, 9).withEdits(editsAdding("rope", "swingRope", {3, 17, 0}, {3, 9, 0})).bake(),
                           {-4, 9, 0}, {14, 9, 0}),
               Mentions("'rope', ") && Mentions("ride"));
    TestLevel alley = TestLevel().withWall(14).withBox({-2, 7.9, 0}, {2, 8, 0.1}).withBox({-3, 0, 3}, {3, 5, 9});
    CHECK_THAT(playedRoute(alley.bake(), {0, 8, 0.1}, {0, 5, 7}), Mentions("leap"));
    CHECK_THAT(playedRoute(alley.withProfile(R"({"climb.freeLeap": "off"})").bake(), {0, 8, 0.1}, {0, 5, 7}),
               !Mentions("leap"));
}

TEST_CASE("A swing slows towards its widest angle, however hard it is pumped or caught") {
    Rig rig(ropeLevel());
    jumpOntoRope(rig, GENERATE(4, 14));
    for (int i = 0; i < 900; ++i) {
        const Vec3 before = rig.status().velocity;
        rig.play({.move = before.z > 0 ? -kForward : kForward}, 0);
        REQUIRE(length(before) - length(rig.status().velocity) < 1.5);
    }
}

} // namespace piton::test
