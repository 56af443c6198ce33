#include "tests/runtime/play.hpp"

namespace piton::test {
namespace {

/// Runs until the wall at z = 0 is this near, presses jump, and runs on. Gives each step from a little before.
std::vector<Status> runAndPress(Rig& rig, Vec3 way, double gap, const Transform& level = {}) {
    rig.spawnAt(level.toWorld(way * (-6 / -way.z)), rotate(level.rotation, way));
    const Vec3 stick = rotate(level.rotation, way);
    while (level.toLocal(rig.feet()).z > gap) rig.play({.move = stick}, 0);
    std::vector<Status> seen{rig.status()};
    for (const Status& status : watchPlay(rig, {.move = stick, .jump = true}, 1.6)) seen.push_back(status);
    return seen;
}

double levelSpeedOf(const Status& status) {
    return length(flat(status.velocity));
}

Vec3 landingIn(std::span<const Status> seen) {
    const auto isOnFoot = [](const Status& status) { return status.mode == Mode::Ground; };
    return std::find_if(seen.begin() + 1, seen.end(), isOnFoot)->pose.position;
}

} // namespace

TEST_CASE("A running vault or low mantle keeps its pace and heading, at any rate and on a level that is turned") {
    const auto [depth, mode] = GENERATE(table<double, Mode>({{0.2, Mode::Vault}, {18, Mode::Mantle}}));
    const auto [speed, slant, rate] =
        GENERATE(table<double, double, double>({{1.5, 0, 60}, {4, 35, 30}, {8, -20, 144}}));
    CAPTURE(depth, speed);
    const Transform level{{900, 3, -400}, rotationAbout(kUp, 37)};
    Rig rig(placedAt(TestLevel().withFloor(30).withWall(0.9, depth, 14), level));
    rig.profile.ground.speed = speed;
    rig.rate = rate;
    const Vec3 way = yawed(kForward, slant);
    const std::vector<Status> seen = runAndPress(rig, way, 0.8 + 0.13 * speed, level);
    CHECK(rig.modes == std::vector{Mode::Ground, mode, Mode::Ground});
    for (const Status& status : seen) {
        REQUIRE(levelSpeedOf(status) == Approx(speed).epsilon(0.05));
        REQUIRE(degreesBetween(flat(status.velocity), rotate(level.rotation, way)) < 1);
        REQUIRE(degreesBetween(status.facing, rotate(level.rotation, way)) < 1);
    }
}

TEST_CASE("A faster run takes off earlier and lands further") {
    const auto takeOffAndLanding = [](double speed) {
        Rig rig(TestLevel().withFloor().withWall(1, 0.2));
        rig.profile.ground.speed = speed;
        rig.spawnAt({0, 0, 8});
        while (!detectMove(rig.context(), rig.character)) rig.play({.move = kForward}, 0);
        return std::pair(rig.feet().z, detectMove(rig.context(), rig.character)->landing.z);
    };
    const auto [slowFrom, slowTo] = takeOffAndLanding(2);
    const auto [fastFrom, fastTo] = takeOffAndLanding(8);
    CHECK(slowFrom == Approx(1.3).margin(0.04));
    CHECK(fastFrom == Approx(2.2).margin(0.14));
    CHECK(fastTo < slowTo - 1.5);
}

TEST_CASE("A late press brakes the run only until the feet are up") {
    Rig rig(TestLevel().withFloor().withWall(1, 0.2));
    const std::vector<Status> seen = runAndPress(rig, kForward, 0.7);
    REQUIRE(rig.modes == std::vector{Mode::Ground, Mode::Vault, Mode::Ground});
    for (std::size_t i = 1; i < seen.size(); ++i) {
        CHECK(levelSpeedOf(seen[i]) > 0.4);
        CHECK(levelSpeedOf(seen[i]) == Approx(levelSpeedOf(seen[i - 1])).margin(0.5));
    }
}

TEST_CASE("A running vault lands short of a wall or a pit that is close behind") {
    const bool isPit = GENERATE(false, true);
    TestLevel level = TestLevel().withWall(1, 0.2).withBox({-9, -1, isPit ? -1.8 : -9}, {9, 0, 9});
    Rig rig(isPit ? level : level.withBox({-9, 0, -3}, {9, 5, -1.8}));
    rig.profile.ground.speed = 8;
    const Vec3 landing = landingIn(runAndPress(rig, kForward, 2));
    CHECK(rig.modes[1] == Mode::Vault);
    CHECK(landing.z > -1.5);
    CHECK(landing.y == Approx(0).margin(0.01));
}

TEST_CASE("Pushing at a fence is no run") {
    Rig rig(TestLevel().withFloor().withWall(1, 0.2));
    rig.spawnAt({0, 0, 2});
    rig.play({.move = kForward}, 1);
    CHECK(detectMove(rig.context(), rig.character)->velocity == Vec3{});
}

TEST_CASE("Running at a fence vaults it where the profile says so, and never mantles a block") {
    const auto [automatic, sprints, vaults] =
        GENERATE(table<AutoVault, bool, bool>({{AutoVault::Off, true, false},
                                               {AutoVault::Sprint, false, false},
                                               {AutoVault::Sprint, true, true},
                                               {AutoVault::Always, false, true}}));
    Rig rig(TestLevel().withFloor().withWall(1, 0.2).withBox({-3, 0, -12}, {3, 1, -8}));
    rig.profile.vault.automatic = automatic;
    rig.spawnAt({0, 0, 6});
    const std::vector<Status> seen = watchPlay(rig, {.move = kForward, .sprint = sprints}, 5);
    CHECK(levelSpeedOf(seen[20]) == Approx(sprints ? 6.5 : 4));
    CHECK(rig.feet().z == Approx(vaults ? -7.7 : 0.3).margin(0.01));
    for (const Status& status : seen)
        if (status.mode == Mode::Vault) REQUIRE(levelSpeedOf(status) > 0.85 * levelSpeedOf(seen[20]));
}

TEST_CASE("A sprinting jump lands at the sprint's speed") {
    Rig rig(TestLevel().withFloor());
    rig.spawnAt({0, 0, 9});
    rig.play({.move = kForward, .sprint = true}, 0.5);
    for (const Status& status : watchPlay(rig, {.move = kForward, .jump = true, .sprint = true}, 1.3))
        if (status.mode == Mode::Ground && rig.modes.size() == 3) REQUIRE(levelSpeedOf(status) <= 6.51);
    CHECK(rig.feet().z == Approx(9 - 6.5 * 1.8 + 6.5 * 6.5 / 80).margin(0.12));
}

TEST_CASE("A launch along the ground slides out, unless a wall stops it") {
    Rig rig(TestLevel().withFloor().withWall(3));
    rig.rate = GENERATE(20, 240);
    rig.spawnAt({0, 0, 4});
    launch(rig.context(), rig.character, {12, 0, 0});
    rig.play({}, 2);
    CHECK(rig.feet().x == Approx(12 * 12 / (2 * 10.0)).margin(0.3));

    rig.spawnAt({0, 0, 1});
    launch(rig.context(), rig.character, {0, 0, -12});
    rig.play({}, 0.2);
    rig.play({.move = -kForward}, 0.3);
    CHECK(rig.status().velocity.z == Approx(4));
}

TEST_CASE("Root motion drives the character on foot, and walls still stop it") {
    Rig rig(TestLevel().withFloor().withWall(3));
    rig.spawnAt({0, 0, 4});
    rig.play({.move = {1, 0, 0}, .rootVelocity = Vec3{0, 9, -1.5}, .rootTurn = 90}, 1);
    CHECK_THAT(rig.feet(), IsWithin(0.01, {0, 0, 2.5}));
    CHECK_THAT(rig.status().facing, IsWithin(0.01, {-1, 0, 0}));
    rig.play({.rootVelocity = Vec3{0, 0, -9}, .rootTurn = kNotANumber}, 1);
    CHECK_THAT(rig.feet(), IsWithin(0.01, {0, 0, 0.3}));
}

TEST_CASE("Land has the speed at which the ground was met") {
    const BodyMotion rise{"Lift", {}, {{0}, {10, up(20)}}};
    const bool isLift = GENERATE(false, true);
    Rig rig(TestLevel().withBox({-2, -1, -2}, {2, 0, 2}, "Lift").withBody("Lift"), {&rise, isLift ? 1U : 0U});
    rig.spawnAt({0, 5, 0});
    REQUIRE(rig.playUntil(Mode::Ground, {}));
    CHECK(rig.events.back().speed == Approx(std::sqrt(2 * 9.81 * 5 + (isLift ? 4 : 0))).margin(0.2));
}

TEST_CASE("Too fast a fall catches nothing, and says so") {
    Rig rig(TestLevel().withFloor().withWall(5));
    const double speed = GENERATE(12.0, 16.0);
    rig.spawnAt({0, 4.9, 0.45});
    launch(rig.context(), rig.character, up(-speed));
    rig.play({.move = kForward, .grab = true}, 1);
    CHECK((rig.feet().y > 1) == (speed < 15));
    if (speed > 15) CHECK(lastRefusalOf(rig).rule == Rule::AirMaxCatchSpeed);
}

TEST_CASE("A running jump covers the same ground in each step, also in that of its landing") {
    Rig rig(TestLevel().withFloor());
    rig.rate = GENERATE(30, 60, 144);
    rig.spawnAt({0, 0, 9});
    rig.play({.move = kForward}, 0.5);
    double last = rig.feet().z;
    for (const Status& status : watchPlay(rig, {.move = kForward, .jump = true}, 1.3))
        REQUIRE((std::exchange(last, status.pose.position.z) - status.pose.position.z) * rig.rate ==
                Approx(4).margin(0.1));
    CHECK(rig.count(EventKind::Land) == 1);
}

TEST_CASE("A move that was planned far off, or behind a wall, does not start") {
    Rig rig(TestLevel().withFloor().withWall(1, 0.2, 9).withBox({0.5, 0, 0}, {0.6, 4, 3}));
    rig.spawnAt({0, 0, 0.6});
    const auto move = detectMove(rig.context(), rig.character);
    REQUIRE(move);
    const double x = GENERATE(-0.5, -5.0, 1.1);
    rig.spawnAt({x, 0, 0.6});
    startMove(rig.context(), rig.character, *move);
    CHECK(rig.status().mode == (x == -0.5 ? Mode::Vault : Mode::Ground));
}

} // namespace piton::test
