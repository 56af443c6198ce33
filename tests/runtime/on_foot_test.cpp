#include "tests/runtime/play.hpp"

namespace piton::test {
namespace {

constexpr Input kWalkOn{.move = kForward};

/// Rises from z = 0 towards -z.
TestLevel rampOf(double degrees) {
    const Vec3 top{-3, 6 * sinDegrees(degrees), -6 * cosDegrees(degrees)};
    return TestLevel().withFloor().withPrism({{-3, 0, 0}, top, atHeight(top, 0)}, {6, 0, 0});
}

TestLevel flightOfStairs() {
    TestLevel level;
    for (int i = 0; i < 6; ++i) level.withBox({-3, 0, -4 + 0.3 * i}, {3, 0.2 * (i + 1), -0.3 * i});
    return level.withFloor();
}

TestLevel deckAboveFloor() {
    return TestLevel().withFloor().withBox({-3, 2.8, -3}, {3, 3, 3}, "Deck").withBody("Deck");
}

bool everWas(const Rig& rig, Mode mode) {
    return std::find(rig.modes.begin(), rig.modes.end(), mode) != rig.modes.end();
}

} // namespace

TEST_CASE("A walker slides along a wall") {
    Rig rig(TestLevel().withFloor().withWall(5, 1, 10));
    rig.spawnAt({0, 0, 0.5});
    rig.play({.move = unit({1, 0, -1})}, 2);
    CHECK_THAT(rig.feet(), IsWithin(0.02, {1.95 * 4 * std::sqrt(0.5), 0, 0.3}));
}

TEST_CASE("A walker takes a step up to the limit and down again without leaving the ground") {
    const double height = GENERATE(0.1, 0.34, 0.4);
    Rig rig(TestLevel().withFloor().withWall(height, 2));
    rig.rate = GENERATE(20, 240);
    CAPTURE(height, rig.rate);
    rig.spawnAt({0, 0, 1});
    rig.play(kWalkOn, 1.5);
    CHECK(rig.feet().z == Approx(height > 0.35 ? 0.3 : -4.8).margin(0.1));
    CHECK(rig.modes == std::vector{Mode::Ground});
}

TEST_CASE("A slope is walked up to the limit, and a steeper one is neither walked nor jumped up") {
    Rig gentle(rampOf(44));
    Rig steep(rampOf(50));
    for (Rig* rig : {&gentle, &steep}) {
        rig->spawnAt({0, 0, 1});
        rig->play(kWalkOn, 1);
    }
    CHECK(gentle.feet().y > 2);
    CHECK(gentle.modes == std::vector{Mode::Ground});
    for (int i = 0; i < 10; ++i) steep.play({.move = kForward, .jump = true}, 0.3);
    steep.play({}, 2);
    CHECK(steep.feet().y < 0.1);
}

TEST_CASE("A walker ducks under a low ceiling and stands up beyond it") {
    Rig rig(TestLevel().withFloor().withBox({-3, 1.4, -2}, {3, 3, 0}));
    rig.spawnAt({0, 0, 1});
    rig.play(kWalkOn, 0.7);
    CHECK(rig.feet().z < -0.3);
    CHECK(rig.status().crouched);
    rig.play(kWalkOn, 1.5);
    CHECK_FALSE(rig.status().crouched);
}

TEST_CASE("Seams in a floor and a wall do not slow a walker") {
    TestLevel level;
    for (int i = 0; i < 12; ++i)
        level.withBox({i - 1.0, -1, 0}, {i - 0.004, 0, 2}).withBox({i - 1.0, 0, -1}, {i + 0.0, 5, 0});
    Rig rig(level);
    rig.spawnAt({-0.5, 0, 0.31});
    rig.play({.move = {0.8, 0, -0.6}}, 3);
    CHECK_THAT(rig.feet(), IsWithin(0.03, {-0.5 + 2.95 * 3.2, 0, 0.3}));
    CHECK(rig.modes == std::vector{Mode::Ground});
}

TEST_CASE("A character that starts inside a solid gets out") {
    const Vec3 start =
        GENERATE(Vec3{0, 0, 0.1}, Vec3{0, 0, -0.1}, Vec3{0, 0, -1.2}, Vec3{0, -0.5, 2}, Vec3{0, 3.5, -1});
    CAPTURE(start);
    Rig rig(TestLevel().withFloor().withWall(4));
    rig.spawnAt(start);
    rig.play({}, 1.5);
    const Vec3 feet = rig.feet();
    CAPTURE(feet);
    CHECK(rig.status().mode == Mode::Ground);
    CHECK(feet.y > -0.01);
    CHECK((feet.z > 0.29 || feet.y > 3.99));
}

TEST_CASE("The same input gives the same path at 20 and 240 Hz") {
    const int which = GENERATE(0, 1, 2);
    const Tile tile =
        std::array{rampOf(30), flightOfStairs(), TestLevel().withFloor().withWall(5, 1, 10)}[std::size_t(which)].bake();
    Rig slow(tile);
    Rig fast(tile);
    slow.rate = 20;
    fast.rate = 240;
    slow.spawnAt({0, 0, 1});
    fast.spawnAt({0, 0, 1});
    for (const Input& input : {Input{.move = unit({0.4, 0, -1})}, Input{}, Input{.move = {-0.5, 0, 0}, .jump = true},
                               Input{}, Input{.move = {0, 0, 1}}, Input{}}) {
        slow.play(input, 0.7);
        fast.play(input, 0.7);
        CAPTURE(which, slow.seconds);
        CHECK_THAT(slow.feet(), IsWithin(0.03, fast.feet()));
    }
}

TEST_CASE("A jump at a wall that is too tall says why, and rises by the jump height") {
    Rig rig(TestLevel().withFloor().withWall(5));
    rig.spawnAt({0, 0, 0.6});
    rig.play({.jump = true}, 0.45);
    checkRefused<bool>(lastRefusalOf(rig), Rule::MantleMaxHeight, 5, 2.25);
    CHECK(rig.feet().y == Approx(1).margin(0.01));
}

TEST_CASE("A ledge is caught at any speed and rate, but only while the stick points at it") {
    Rig rig(TestLevel().withFloor().withWall(5));
    rig.rate = GENERATE(5, 240);
    rig.profile.air.mantle = AirMantle::Off;
    rig.profile.air.maxCatchSpeed = 60;
    const bool wanted = GENERATE(true, false);
    rig.spawnAt({0, 4.9, 0.45});
    launch(rig.context(), rig.character, up(-50));
    rig.play(wanted ? kWalkOn : Input{}, 1);
    CHECK(rig.status().mode == (wanted ? Mode::Anchor : Mode::Ground));
    CHECK(rig.feet().y == Approx(wanted ? 3 : 0).margin(0.01));
}

TEST_CASE("A ledge that was let go of is not caught again") {
    Rig rig(TestLevel().withFloor().withWall(4));
    rig.attachAt(up(4));
    rig.play({.move = kForward, .drop = true}, 2);
    CHECK(rig.modes == std::vector{Mode::Air, Mode::Ground});
}

TEST_CASE("The automatic mantle needs each of its conditions") {
    const auto mantles = [](double height, AirMantle mode, Input input, const std::vector<Prop>& props = {}) {
        Rig rig(TestLevel().withFloor().withWall(height), {}, props);
        rig.profile.air.grab = false;
        rig.profile.air.mantle = mode;
        rig.spawnAt({0, 2, 0.4});
        rig.play(input, 1);
        return everWas(rig, Mode::Mantle);
    };
    CHECK(mantles(3, AirMantle::Short, kWalkOn));
    CHECK_FALSE(mantles(3, AirMantle::Off, kWalkOn));
    CHECK_FALSE(mantles(3, AirMantle::Short, {}));
    CHECK_FALSE(mantles(3, AirMantle::Short, kWalkOn, {{{-3, 3.8, -3}, {3, 9, 0}}}));
    CHECK_FALSE(mantles(4, AirMantle::Short, kWalkOn));
    CHECK(mantles(4, AirMantle::All, kWalkOn));
    CHECK_FALSE(mantles(4, AirMantle::All, {.move = kForward, .look = {1, 0, 0}}));
    CHECK_FALSE(mantles(4.5, AirMantle::All, kWalkOn));
}

TEST_CASE("The automatic mantle waits for its delay after a jump") {
    Rig rig(TestLevel().withFloor().withWall(1.6));
    rig.spawnAt({0, 0, 1.2});
    REQUIRE(rig.playUntil(Mode::Mantle, {.move = kForward, .jump = true}));
    CHECK(rig.seconds == Approx(0.5).margin(0.04));
}

TEST_CASE("Drop lowers a character from the top of a ledge into a hang") {
    Rig rig(TestLevel().withFloor().withWall(4));
    rig.spawnAt({0, 4, -0.5}, GENERATE(Vec3{0, 0, 1}, kForward));
    rig.play({.drop = true}, 2);
    CHECK(rig.modes == std::vector{Mode::Transition, Mode::Anchor});
    CHECK_THAT(rig.feet(), IsWithin(0.01, {0, 2, 0.42}));
    CHECK_THAT(rig.status().facing, IsWithin(0.01, kForward));
}

TEST_CASE("A character rides ground that slides, rises, sinks and turns") {
    const double rise = GENERATE(4.0, -2.5);
    const BodyMotion ride{"Deck", Vec3{}, {{0}, {1, {3, rise, 0}, 90}}};
    Rig rig(deckAboveFloor(), {&ride, 1});
    rig.spawnAt({0, 3, 2});
    rig.play({}, 1);
    CHECK(rig.modes == std::vector{Mode::Ground});
    CHECK_THAT(rig.feet(), IsWithin(0.01, {5, 3 + rise, 0}));
    CHECK_THAT(rig.status().facing, IsWithin(0.001, {-1, 0, 0}));
}

TEST_CASE("A character stays upright and in place on a deck that rolls") {
    const BodyMotion roll{"Deck", up(3), {{0}, {.at = 1, .pitch = 10, .roll = 15}, {2}}};
    Rig rig(deckAboveFloor(), {&roll, 1});
    rig.spawnAt({1, 3, 1});
    rig.play({}, 1);
    CHECK_THAT(rotate(rig.status().pose.rotation, kUp), IsWithin(1e-6, kUp));
    rig.play({}, 1);
    CHECK_THAT(rig.feet(), IsWithin(0.03, {1, 3, 1}));
}

TEST_CASE("A jump on a moving deck lands where it left") {
    const BodyMotion run{"Deck", {}, {{0}, {2, {12, 0, 0}}}};
    Rig rig(deckAboveFloor(), {&run, 1});
    rig.rate = GENERATE(20, 240);
    rig.spawnAt(up(3));
    rig.play({}, 0.2);
    rig.play({.jump = true}, 1.3);
    CHECK(rig.count(EventKind::Land) == 1);
    CHECK_THAT(rig.feet(), IsWithin(0.05, {9, 3, 0}));
}

TEST_CASE("A moving wall pushes a character, and crushes it against another") {
    const BodyMotion push{"Ram", {}, {{0}, {3, {0, 0, -2.8}}}};
    Rig rig(TestLevel().withFloor().withWall(5).withBox({-3, 0, 3}, {3, 5, 4}, "Ram").withBody("Ram"), {&push, 1});
    rig.spawnAt({0, 0, 2.5});
    rig.play({}, 1.5);
    CHECK_THAT(rig.feet(), IsWithin(0.02, {0, 0, 1.3}));
    CHECK(rig.count(EventKind::Crushed) == 0);
    rig.play({}, 1.5);
    CHECK(rig.count(EventKind::Crushed) == 1);
}

TEST_CASE("A mantle onto a cart is broken off where the cart runs under a wall") {
    const BodyMotion run{"Wall", {}, {{0}, {2, {6, 0, 0}}}};
    Rig rig(TestLevel().withFloor().withWall(2).withBox({1.5, 0, -5}, {2, 9, 5}).withBody("Wall"), {&run, 1});
    rig.spawnAt({0, 0, 0.6});
    rig.play({.jump = true}, 2);
    CHECK(rig.modes == std::vector{Mode::Mantle, Mode::Air, Mode::Ground});
    CHECK(rig.count(EventKind::PhaseEnd) == rig.count(EventKind::PhaseBegin));
    CHECK(rig.feet().x < 1.21);
}

TEST_CASE("A character that is crushed against a wall stays on its own side of it") {
    const double thickness = GENERATE(0.1, 2.0);
    const BodyMotion push{"Ram", {}, {{0}, {3, {0, 0, -1.5}}}};
    Rig rig(TestLevel().withFloor().withWall(5, thickness).withBox({-3, -0.5, 1}, {3, 5, 4}, "Ram").withBody("Ram"),
            {&push, 1});
    rig.spawnAt({0, 0, 0.5});
    rig.play({}, 4);
    CHECK(rig.count(EventKind::Crushed) > 0);
    CHECK(rig.feet().z > 0);
}

TEST_CASE("Input that is not finite counts as none, and a huge stick as a full one") {
    Rig rig(TestLevel().withFloor());
    rig.spawnAt({});
    const double bad = GENERATE(kNotANumber, kEndless);
    rig.play({.move = {bad, 0, 1}, .climbRight = bad, .climbUp = bad, .look = {0, bad, 0}}, 1);
    CHECK_THAT(rig.feet(), IsWithin(0.01, {}));
    rig.play({.move = {1e30, 0, 0}}, 1);
    CHECK_THAT(rig.feet(), IsWithin(0.01, {3.8, 0, 0}));
}

TEST_CASE("A step that is not positive does nothing, and a huge one lasts a quarter of a second") {
    Rig rig(TestLevel().withFloor());
    rig.spawnAt({});
    const Packed before = pack(rig.character);
    for (const double seconds : {0.0, -1.0, kNotANumber, -kEndless})
        CHECK(step(rig.context(), rig.character, {.move = kForward, .jump = true}, seconds).count == 0);
    CHECK(pack(rig.character) == before);
    step(rig.context(), rig.character, kWalkOn, GENERATE(1e9, kEndless));
    CHECK_THAT(rig.feet(), IsWithin(0.01, {0, 0, -0.8}));
}

TEST_CASE("A character falls from where it was when its body is gone") {
    const BodyMotion run{"Deck", {}, {{0}, {0.2, {2, 0, 0}}}};
    Rig rig(deckAboveFloor(), {&run, 1});
    const Mode mode = GENERATE(Mode::Ground, Mode::Anchor, Mode::Mantle);
    mode == Mode::Ground ? rig.spawnAt(up(3)) : rig.attachAt({0, 3, 3});
    rig.play({.jump = mode == Mode::Mantle}, 0.3);
    REQUIRE(rig.status().mode == mode);
    const Vec3 last = rig.feet();
    rig.stage.isolate(kStillBody);
    rig.play({}, 2);
    CHECK(rig.count(EventKind::AnchorLost) == (mode == Mode::Ground ? 0U : 1U));
    CHECK_THAT(rig.feet(), IsWithin(0.01, flat(last)));
}

} // namespace piton::test
