#include "tests/runtime/play.hpp"

namespace piton::test {
namespace {

constexpr Input kClimbRight{.climbRight = 1}, kLeapRight{.climbRight = 1, .jump = true};

std::string_view heldId(const Rig& rig) {
    return rig.status().mode == Mode::Anchor ? rig.scene.anchor(rig.status().anchor).id : "nothing";
}

/// Bars and beams hold the body in line with them, so they lie further out.
Vec3 gripPlaceOf(const std::string& type, double x) {
    return {x, 6, type == "bar" || type == "beam" ? 0.42 : 0};
}

std::string entryOfType(const std::string& id, const std::string& type, double x) {
    const Vec3 half = type == "hold"                       ? Vec3{}
                      : type == "pipe" || type == "ladder" ? up(1)
                      : type == "beam"                     ? Vec3{0, 0, -1}
                                                           : Vec3{0.25, 0, 0};
    return anchorEntry(id, type, gripPlaceOf(type, x) - half, gripPlaceOf(type, x) + half);
}

TestLevel ledgesApart(double gap) {
    return levelOfAnchors(
        {anchorEntry("a", "ledge", {-2, 6, 0}, {0, 6, 0}), anchorEntry("b", "ledge", {gap, 6, 0}, {gap + 2, 6, 0})});
}

} // namespace

TEST_CASE("Every type of anchor is entered from every other") {
    const std::vector<std::string> types{"ledge", "hold", "bar", "pipe", "ladder", "beam"};
    const std::string from = GENERATE_COPY(from_range(types));
    const std::string to = GENERATE_COPY(from_range(types));
    CAPTURE(from, to);
    Rig rig(levelOfAnchors({entryOfType("from", from, 0), entryOfType("to", to, 1.5)}));
    const auto start = spawnAttached(rig.context(), gripPlaceOf(from, 0), kForward, rig.scene.find("from"));
    REQUIRE(start);
    rig.character = *start;
    rig.playUntil(Mode::Anchor, kLeapRight);
    CHECK(rig.modes.front() == Mode::Transition);
    CHECK(heldId(rig) == "to");
}

TEST_CASE("A type that the profile defines is climbed at its own speed and offset") {
    Rig rig(levelOfAnchors({anchorEntry("vine", "rope", up(3), up(9))})
                .withProfile(R"({"types": {"rope": {"stance": "climb", "speed": 0.5, "offsetOut": -0.2}}})"));
    rig.attachAt(up(4));
    rig.play({.climbUp = 1}, 2);
    CHECK(rig.scene.anchor(rig.status().anchor).type == "rope");
    CHECK_THAT(rig.feet(), IsWithin(0.01, {0, 3, 0.22}));
}

TEST_CASE("A type leads only to the types that it names") {
    const bool allowed = GENERATE(true, false);
    Rig rig(levelOfAnchors({entryOfType("from", "ledge", 0), entryOfType("to", "pipe", 1.5)})
                .withProfile(allowed ? R"({"types": {"ledge": {"leadsTo": ["pipe"]}}})"
                                     : R"({"types": {"ledge": {"leadsTo": ["bar"]}}})"));
    rig.attachAt(up(6));
    rig.playUntil(Mode::Anchor, kLeapRight);
    CHECK(heldId(rig) == (allowed ? "to" : "from"));
}

TEST_CASE("A jump from a bar swings off forwards, or backwards with the stick down") {
    const double stick = GENERATE(0.0, -1.0);
    Rig rig(levelOfAnchors({anchorEntry("bar", "bar", {-1, 4, 0}, {1, 4, 0})}));
    rig.attachAt(up(4));
    const Vec3 facing = rig.status().facing;
    REQUIRE(rig.playUntil(Mode::Ground, {.climbUp = stick, .jump = true}));
    CHECK(dot(rig.feet(), facing) * (stick < 0 ? -1 : 1) == Approx(3.5).margin(0.2));
}

TEST_CASE("A beam is taken from a roof, walked, and left at its far end") {
    Rig rig(levelOfAnchors({anchorEntry("beam", "beam", {-2, 3, 0}, {2, 3, 0})})
                .withBox({-5, 0, -2}, {-2, 3, 2})
                .withBox({2, 0, -2}, {5, 3, 2}));
    rig.spawnAt({-2.3, 3, 0}, {1, 0, 0});
    rig.play({.grab = true}, 0.1);
    REQUIRE(heldId(rig) == "beam");
    REQUIRE(rig.playUntil(Mode::Ground, {.climbUp = 1}));
    rig.play({}, 0.5);
    CHECK_THAT(rig.feet(), IsWithin(0.02, {2.3, 3, 0}));
}

TEST_CASE("A ladder is taken from the ground, and left at its head or its foot") {
    Rig rig(levelOfAnchors({anchorEntry("ladder", "ladder", {0, 0.3, 0.1}, {0, 5, 0.1})}).withWall(5));
    rig.spawnAt({0, 0, 0.7});
    rig.play({.grab = true}, 0.1);
    REQUIRE(heldId(rig) == "ladder");
    rig.play({.climbUp = 1}, 1);
    const double way = GENERATE(1.0, -1.0);
    REQUIRE(rig.playUntil(Mode::Ground, {.climbUp = way}));
    rig.play({}, 0.5);
    CHECK(rig.feet().y == Approx(way > 0 ? 5 : 0).margin(0.01));
}

TEST_CASE("A hang is braced where the feet find a wall, and free where they do not") {
    Rig rig(TestLevel().withFloor().withBox({-3, 4.7, -3}, {3, 5, 0}).withBox({-3, 0, -3}, {0, 4.7, 0}));
    rig.attachAt({-1, 5, 0});
    rig.play({}, 0.5);
    const Pose braced = poseOf(rig.context(), rig.character);
    CHECK(braced.braced);
    CHECK(braced.feet[0].position.z == Approx(0).margin(0.02));
    rig.play(kClimbRight, 2.5);
    const Pose free = poseOf(rig.context(), rig.character);
    CHECK_FALSE(free.braced);
    for (const LimbTarget& hand : free.hands) CHECK_THAT(hand.position, IsWithin(0.01, {hand.position.x, 5, 0}));
}

TEST_CASE("The speed along a spline is even, however its points are spaced") {
    Rig rig(levelOfAnchors({R"({"id": "s", "type": "ledge", "shape": "spline",
        "points": [[0,5,0], [0.3,5,0.02], [3,5.3,0.4], [3.5,5.3,0.4], [8,5,0]],
        "normals": [[0,0,1], [0,0,1], [0,0,1], [0,0,1], [0,0,1]]})"}));
    rig.attachAt(up(5));
    const auto grip = [&] { return rig.tile.graph.pointOn(rig.status().anchor.index, rig.status().along).point; };
    for (int i = 0; i < 70; ++i) {
        const Vec3 before = grip();
        rig.play(kClimbRight, 0.1);
        REQUIRE(distance(before, grip()) == Approx(0.1).epsilon(0.02));
    }
}

TEST_CASE("A held stick goes round a tower and round a house's corners, back to the start") {
    const bool round = GENERATE(true, false);
    Rig rig(round ? TestLevel().withFloor().withTower({0, 0, -1.5}, 1.5, 5)
                  : TestLevel().withFloor().withWall(5, 2, 1));
    rig.attachAt(up(5));
    const Input stick{.climbRight = GENERATE(1.0, -1.0)};
    double turned = 0;
    while (std::abs(turned) < 359 && rig.seconds < 20) {
        const Vec3 before = rig.status().facing;
        rig.play(stick, 0.1);
        turned += yawBetween(before, rig.status().facing);
    }
    CHECK(turned == Approx(360 * stick.climbRight).margin(5));
    CHECK(rig.feet().y == Approx(3).margin(0.02));
}

TEST_CASE("A stick that wavers on the border of two sectors keeps the one that it had") {
    Rig rig(levelOfAnchors({anchorEntry("ledge", "ledge", {-3, 6, 0}, {3, 6, 0})}));
    rig.attachAt(up(6));
    const auto holdAt = [&](double degrees) {
        rig.play({.climbRight = cosDegrees(degrees), .climbUp = sinDegrees(degrees)}, 0.1);
    };
    holdAt(90);
    for (int i = 0; i < 5; ++i) {
        holdAt(63);
        holdAt(72);
    }
    CHECK(rig.feet().x == Approx(0).margin(1e-6));
    CHECK(rig.count(EventKind::Refused) == 1);
    holdAt(55);
    CHECK(rig.feet().x > 0.05);
}

TEST_CASE("An anchor's own values override the profile's") {
    Rig rig(TestLevel().withFloor().withWall(5).withEdits(
        R"({"change": [{"at": [0, 5, 0], "set": {"profile": {"climb": {"speed": 0.25}}}}]})"));
    rig.attachAt(up(5));
    rig.play(kClimbRight, 2);
    CHECK(rig.feet().x == Approx(0.5).margin(0.01));
}

TEST_CASE("A character with less reach is refused a link that the graph has") {
    const bool leaps = GENERATE(false, true);
    Rig rig(ledgesApart(leaps ? 2 : 0.8));
    rig.attachAt(up(6));
    const Tuning usual = rig.profile;
    rig.profile.climb.reach = 0.5;
    rig.profile.climb.leapSide = 1.5;
    rig.play({.climbRight = 1, .jump = leaps}, 0);
    CHECK(heldId(rig) == "a");
    checkRefused<bool>(lastRefusalOf(rig), leaps ? Rule::ClimbLeapSide : Rule::ClimbReach, leaps ? 2 : 0.8,
                       leaps ? 1.5 : 0.5);
    rig.profile.climb = usual.climb;
    rig.playUntil(Mode::Anchor, {.climbRight = 1, .jump = leaps});
    CHECK(heldId(rig) == "b");
}

TEST_CASE("A leap is tested live before it starts") {
    const Prop crate{.low = {0.8, 3, -1}, .high = {1.2, 8, 2}, .id = "Crate"};
    Rig rig(ledgesApart(2), {}, {&crate, 1});
    rig.attachAt(up(6));
    rig.play(kLeapRight, 0);
    CHECK(heldId(rig) == "a");
    CHECK(lastRefusalOf(rig).rule == Rule::PathBlocked);
    CHECK(lastRefusalOf(rig).body == bodyId("Crate"));
}

TEST_CASE("A hang follows a spinning body with no lag, and letting go inherits its velocity") {
    const BodyMotion spin{"Wall", Vec3{0, 0, -1.5}, {{0}, {8, {}, 720}}};
    Rig rig(TestLevel().withFloor().withWall(8).withBody("Wall"), {&spin, 1});
    rig.attachAt(up(8));
    rig.play({}, 4);
    CHECK_THAT(rig.feet(), IsWithin(0.001, {0, 6, 0.42}));
    rig.play({.drop = true}, 0.1);
    const Vec3 before = rig.feet();
    rig.play({}, 0.1);
    CHECK_THAT(flat(rig.feet() - before) / 0.1, IsWithin(0.15, {1.92 * kPi / 2, 0, 0}));
}

TEST_CASE("A lift that carries a climber into the floor knocks it off, on a ledge or round a corner") {
    const BodyMotion sink{"Wall", {}, {{0}, {1, up(-2)}}};
    Rig rig(TestLevel().withFloor().withWall(2.5).withBody("Wall"), {&sink, 1});
    const bool turning = GENERATE(false, true);
    rig.attachAt({3, 2.5, 0});
    REQUIRE(rig.playUntil(Mode::Air, turning ? kClimbRight : Input{}, 1));
    CHECK(rig.modes.front() == (turning ? Mode::Transition : Mode::Anchor));
    CHECK(rig.events.back().kind == EventKind::Release);
    CHECK(rig.count(EventKind::PhaseEnd) == rig.count(EventKind::PhaseBegin));
    CHECK(rig.feet().y > -0.2);
}

TEST_CASE("A leap homes on a ledge of a body that moves") {
    const BodyMotion rise{"Lift", {}, {{0}, {2, up(2)}}};
    Rig rig(TestLevel().withFloor().withWall(6).withBox({4.5, 0, -3}, {8, 6, 0}, "Lift").withBody("Lift"), {&rise, 1});
    rig.attachAt({3, 6, 0});
    rig.playUntil(Mode::Anchor, kLeapRight);
    CHECK(rig.status().body == bodyId("Lift"));
    CHECK_THAT(rig.feet(), IsWithin(0.02, {4.7, 4 + rig.seconds, 0.42}));
}

TEST_CASE("A character whose anchor is disabled or unloaded falls, with an event") {
    Rig rig(ledgesApart(2));
    rig.attachAt(up(6));
    const bool leaping = GENERATE(false, true);
    const bool unloads = GENERATE(false, true);
    rig.play(leaping ? kLeapRight : Input{}, 0.3);
    const Status before = rig.status();
    unloads ? rig.scene.remove(0) : rig.shared.setEnabled(before.anchor, false);
    rig.play({}, 0);
    CHECK(rig.status().mode == Mode::Air);
    CHECK_THAT(rig.feet(), IsWithin(0.01, before.pose.position));
    CHECK(rig.events.back().kind == EventKind::AnchorLost);
    CHECK(rig.events.back().anchor == before.anchor);
}

TEST_CASE("What is shared about one graph is forgotten without touching another's") {
    Shared shared;
    Shared expected;
    for (Shared* one : {&shared, &expected}) {
        one->setEnabled({2, 5, 1}, false);
        one->claim({1, {2, 6, 1}}, 1);
    }
    shared.setEnabled({1, 5, 1}, false);
    shared.claim({2, {1, 6, 1}}, 1);
    REQUIRE(shared != expected);
    shared.forget(1);
    CHECK(shared == expected);
}

TEST_CASE("A disabled anchor is refused until it is enabled again") {
    Rig rig(ledgesApart(2));
    rig.attachAt(up(6));
    rig.shared.setEnabled(rig.scene.find("b"), false);
    rig.play(kLeapRight, 0);
    CHECK(lastRefusalOf(rig).rule == Rule::Disabled);
    rig.shared.setEnabled(rig.scene.find("b"), true);
    rig.playUntil(Mode::Anchor, kLeapRight);
    CHECK(heldId(rig) == "b");
}

TEST_CASE("A prefab that is placed again beside a climber is linked to the first") {
    Rig rig(levelOfAnchors({anchorEntry("sill", "ledge", {-1, 6, 0}, {1, 6, 0})}));
    rig.attachAt(up(6));
    rig.play(kClimbRight, 2);
    CHECK(lastRefusalOf(rig).rule == Rule::NoLink);
    rig.scene.add(rig.tile.graph, 7, {{2.5, 0.2, 0}, rotationAbout(kUp, 10)});
    rig.playUntil(Mode::Anchor, kClimbRight);
    CHECK(rig.status().anchor == rig.scene.find("sill", 7));
    rig.scene.remove(0);
    rig.play({}, 0.5);
    CHECK(heldId(rig) == "sill");
    CHECK(rig.feet().y == Approx(4.2));
}

TEST_CASE("An origin shift while hanging, leaping or falling changes nothing but the figures") {
    const Tile tile = ledgesApart(2).bake();
    Rig shifted(tile);
    Rig plain(tile);
    const Vec3 shift{4096, -100, 512};
    const int when = GENERATE(0, 1, 3);
    const int count = 5;
    shifted.attachAt(up(6));
    plain.attachAt(up(6));
    const Input inputs[count] = {kLeapRight, {}, {.drop = true}, {}, {}};
    for (int i = 0; i < count; ++i) {
        if (i == when) shifted.scene.shiftOrigin(shift);
        shifted.play(inputs[i], i < 2 ? 0.5 : 0.1);
        plain.play(inputs[i], i < 2 ? 0.5 : 0.1);
        CHECK_THAT(shifted.feet() + shifted.scene.origin(), IsWithin(1e-6, plain.feet()));
    }
    CHECK(shifted.modes == std::vector{Mode::Transition, Mode::Anchor, Mode::Air});
}

} // namespace piton::test
