#include "authoring/routes/level_walkways.hpp"
#include "piton/route.hpp"
#include "tests/support/actor.hpp"

namespace piton::test {
namespace {

constexpr Input kRunning{.move = kForward};
constexpr Input kSprinting{.move = kForward, .sprint = true};

TestLevel having(const std::string& abilities) {
    return TestLevel().withProfile(R"({"abilities": {)" + abilities + "}}");
}

/// Two floors with a gap from z = 0 to z = -width.
TestLevel chasmWith(const std::string& abilities, double width) {
    return having(abilities)
        .withBox({-4, -1, 0}, {4, 0, 9}, "Near")
        .withBox({-4, -1, -width - 9}, {4, 0, -width}, "Far");
}

double highestOf(const std::vector<Status>& steps) {
    double top = -kEndless;
    for (const Status& step : steps) top = std::max(top, step.pose.position.y);
    return top;
}

} // namespace

TEST_CASE("A profile turns an ability on by listing it, however that is written") {
    const auto abilitiesOf = [](const std::string& text) {
        return patched({}, readProfilePatch(JsonFile(text, "profile").root())).abilities;
    };
    for (const char* on : {R"({"abilities": {"glide": {}}})", R"({"abilities": {"glide": true}})",
                           R"({"abilities.glide.sink": 3})", R"({"abilities": {"glide.enabled": true}})"}) {
        CHECK(abilitiesOf(on).glide.enabled);
        CHECK_FALSE(abilitiesOf(on).slide.enabled);
    }
    CHECK_FALSE(abilitiesOf(R"({"abilities": {"glide": {"sink": 3, "enabled": false}}})").glide.enabled);
    CHECK_FALSE(abilitiesOf(toJson(Profile{}, 1).text()).glide.enabled);
    CHECK_THROWS_WITH(abilitiesOf(R"({"abilities": {"glyde": {}}})"), Mentions("glide"));
    CHECK_THROWS_WITH(abilitiesOf(R"({"abilities": {"glide": {"sinc": 1}}})"), Mentions("sink"));
}

TEST_CASE("A double jump rises by its height once in a flight, and again after a landing") {
    Rig rig(having(R"("doubleJump": {"height": 1.5})").withFloor());
    rig.rate = GENERATE(30, 144);
    rig.spawnAt({});
    for (int flight = 0; flight < 2; ++flight) {
        rig.play({.jump = true}, 0.45);
        rig.play({.jump = true}, 0.3);
        CHECK(highestOf(watchPlay(rig, {.jump = true}, 2)) == Approx(2.5).margin(0.03));
    }
    CHECK(rig.count(EventKind::Jump) == 4);
    CHECK(rig.count(EventKind::Release) == 0);
}

TEST_CASE("A late jump off an edge does not use up the double jump") {
    Rig rig(chasmWith(R"("doubleJump": {})", 30));
    rig.spawnAt({0, 0, 1});
    REQUIRE(rig.playUntil(Mode::Air, kRunning));
    rig.play({.jump = true}, 0.4);
    rig.play({.jump = true}, 0.1);
    CHECK(rig.count(EventKind::Jump) == 2);
}

TEST_CASE("An air dash covers its distance level, once, and leads from one ledge to another") {
    Rig rig(having(R"("airDash": {"distance": 5})")
                .withFloor()
                .withWall(14)
                .withBox({-2, 7.9, 0}, {2, 8, 0.1})
                .withBox({-3, 0, 6.8}, {3, 8.5, 9}, "Behind"));
    rig.rate = GENERATE(25, 60, 200);
    SECTION("in the open") {
        rig.spawnAt({10, 20, 0});
        rig.play({.move = {1, 0, 0}, .dash = true}, 0.2);
        CHECK(rig.status().ownMove == "airDash");
        CHECK_THAT(rig.feet(), IsWithin(0.01, {14, 20, 0}));
        rig.play({}, 0.24);
        rig.play({.dash = true}, 0.1);
        CHECK(rig.status().mode == Mode::Air);
    }
    SECTION("out of a leap") {
        rig.attachAt({0, 8, 0.1});
        rig.play({.jump = true}, 0.24);
        rig.play({.move = -kForward, .dash = true}, 0);
        REQUIRE(rig.playUntil(Mode::Anchor, {.move = -kForward}, 1));
        CHECK(rig.feet().z > 6);
    }
}

TEST_CASE("A glide brakes a fall, ends when it is let go, and catches a ledge") {
    Rig rig(having(R"("glide": {"sink": 1.5, "speed": 5})").withFloor().withWall(12));
    rig.spawnAt({0, 21, 12});
    rig.play({}, 1);
    rig.play({.move = kForward, .glide = true}, 1);
    CHECK_THAT(rig.status().velocity, IsWithin(0.01, {0, -1.5, -5}));
    rig.play(kRunning, 0.1);
    CHECK(rig.status().mode == Mode::Air);
    CHECK(rig.playUntil(Mode::Mantle, {.move = kForward, .glide = true}));
    CHECK(rig.count(EventKind::Release) + rig.count(EventKind::Land) == 0);
}

TEST_CASE("A wall run lasts for its time on either side, and not twice on one wall") {
    const double side = GENERATE(-1, 1);
    Rig rig(chasmWith(R"("wallRun": {"time": 1})", 40).withBox({side - 0.5, -20, -40}, {side + 0.5, 9, 9}, "Side"));
    rig.spawnAt({0, 0, 4});
    rig.play(kSprinting, 0.6);
    const std::vector<Status> steps = watchPlay(rig, {.move = kForward, .jump = true, .sprint = true}, 2.2);
    CHECK(std::ranges::count(steps, "wallRun", &Status::ownMove) == Approx(60).margin(2));
    CHECK(steps.back().mode == Mode::Air);
}

TEST_CASE("A slide goes under a bar, crawls on to where it can get up, and tells of nothing else") {
    Rig rig(having(R"("slide": {"height": 0.7})").withFloor().withBox({-3, 0.8, -8}, {3, 4, 0}));
    rig.spawnAt({0, 0, 7});
    rig.play(kSprinting, 0.9);
    rig.play({.move = kForward, .crouch = true, .sprint = true}, 0.5);
    CHECK(rig.status().ownMove == "slide");
    CHECK(rig.status().crouched);
    rig.play({.jump = true}, 2);
    CHECK(rig.status().canStay);
    CHECK_THAT(rig.status().velocity, IsWithin(1e-9, {}));
    REQUIRE(rig.playUntil(Mode::Ground, kRunning));
    rig.play(kRunning, 0.3);
    CHECK(rig.feet().z < -8.3);
    CHECK_FALSE(rig.status().crouched);
    CHECK(rig.events.empty());
}

TEST_CASE("A slide runs into a vault, and off an edge into a late jump") {
    Rig rig(chasmWith(R"("slide": {})", 30).withBox({1, 0, 1.8}, {4, 1, 2}, "Fence"));
    const double x = GENERATE(-2, 2.5);
    rig.spawnAt({x, 0, 8});
    rig.play(kSprinting, x > 0 ? 0.5 : 0.9);
    const Input sliding{.move = kForward, .crouch = true, .sprint = true};
    rig.play(sliding, 0.3);
    REQUIRE(rig.status().ownMove == "slide");
    if (x < 0) REQUIRE(rig.playUntil(Mode::Air, sliding));
    rig.play({.move = kForward, .jump = true}, 0.05);
    CHECK((x > 0 ? rig.status().mode == Mode::Vault : rig.count(EventKind::Jump) == 1));
}

TEST_CASE("Each ability has a pose of its own, on any rig") {
    AnimatedRig rig(having(R"("glide": {}, "slide": {})").withFloor());
    rig.spawnAt({0, 9, 9});
    rig.act({.move = kForward, .glide = true}, 1);
    CHECK(distance(rig.at(Bone::LeftHand), rig.at(Bone::RightHand)) > 1.2);
    CHECK(rig.at(Bone::Head).z < rig.at(Bone::Hips).z - 0.3);
    rig.spawnAt({0, 0, 9});
    rig.act(kSprinting, 0.5);
    rig.act({.move = kForward, .crouch = true, .sprint = true}, 0.5);
    CHECK(rig.at(Bone::Head).y < 0.7);
}

TEST_CASE("The AI crosses a gap, or gets up a wall, by whichever ability it has") {
    const auto [abilities, level, goal] = GENERATE(table<std::string, TestLevel, Vec3>({
        {R"("doubleJump": {})", chasmWith("", 5.5), {0, 0, -9}},
        {R"("airDash": {})", chasmWith("", 5.5), {0, 0, -9}},
        {R"("wallRun": {})", chasmWith("", 8).withBox({3, -9, -17}, {5, 9, 9}, "Side"), {0, 0, -12}},
        {R"("glide": {"sink": 0.5})", chasmWith("", 9), {0, 0, -13}},
        {R"("doubleJump": {})", TestLevel().withFloor(8).withWall(3.7), {0, 3.7, -2}},
        {R"("slide": {"height": 0.7})",
         TestLevel()
             .withFloor(8)
             .withBox({-9, 0.8, -2}, {9, 6, 0}, "Bar")
             .withBox({7, -9, -2}, {9, 1, 0})
             .withBox({-9, -9, -2}, {-7, 1, 0}),
         {0, 0, -6}},
    }));
    CAPTURE(abilities, goal);
    for (const bool hasIt : {false, true}) {
        Rig rig(TestLevel(level).withProfile(R"({"abilities": {)" + (hasIt ? abilities : "") + "}}"));
        LevelWalkways walkways({&rig.tile, 1}, rig.profile);
        RouteFinder finder;
        rig.spawnAt({0, 0, 5});
        const auto route = finder.findFrom(rig.context(), rig.character, goal, &walkways);
        REQUIRE(bool(route) == hasIt);
        if (!route) continue;
        RouteFollower follower;
        follower.follow(*route);
        while (follower.state() == FollowState::Following)
            rig.play(follower.steer(rig.context(), rig.character, 1 / rig.rate), 0);
        CHECK_THAT(rig.feet(), IsWithin(0.15, goal));
    }
}

} // namespace piton::test
