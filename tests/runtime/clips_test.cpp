#include "formats/profile_file.hpp"
#include "tests/runtime/play.hpp"

namespace piton::test {
namespace {

/// 3.2 m at 4 m/s: 0.8 m of run-in, a flight over a lip that is 1 m high and 1.6 m on, and 0.8 m of run-out.
constexpr std::string_view kRunThrough = R"({"move": "vault", "name": "Through", "duration": 0.8,
    "phases": [{"name": "run"}, {"name": "cross", "begin": 0.3, "tuck": 0.5}, {"name": "out", "begin": 0.75}],
    "curve": [{"time": 0, "root": [0, 0, 0]}, {"time": 0.25, "root": [0, 0, -0.8]}, {"time": 0.45, "root": [0, 0.8, -1.44]},
              {"time": 0.6, "root": [0, 0.8, -1.92]}, {"time": 0.75, "root": [0, 0, -2.4]}, {"time": 1, "root": [0, 0, -3.2]}],
    "windows": [{"begin": 0, "end": 0.45, "target": "ledge", "offset": [0, -0.2, 0.26]}])";

std::string clipsOf(const std::string& rows) {
    return R"({"clips": [)" + rows + "]}";
}

TestLevel fenceWithRunThrough(double height, const std::string& more = "") {
    return TestLevel().withFloor().withWall(height, 0.2).withProfile(clipsOf(std::string(kRunThrough) + more + "}"));
}

Verdict<Move> detectAt(const Rig& rig, double gap, const Gait& gait = {}) {
    return detectMove(rig.context(), {0, 0.002, gap}, kForward, {}, gait);
}

std::string clipAt(const Rig& rig, double gap, const Gait& gait = {}) {
    const auto move = detectAt(rig, gap, gait);
    return move ? rig.profile.clips[move->clip].name : describe(move.refusal());
}

const Gait kRun{.velocity = {0, 0, -4}};

} // namespace

TEST_CASE("The row with the most conditions that hold is chosen") {
    const std::string profile = clipsOf(R"(
        {"move": "vault", "name": "LowLeft", "when": {"height": [0, 0.8], "foot": "left"}},
        {"move": "vault", "name": "LowRight", "when": {"height": [0, 0.8], "foot": "right"}},
        {"move": "vault", "name": "Deep", "when": {"depth": [0.4, 1]}},
        {"move": "vault", "name": "Fast", "when": {"speed": [3, 9]}},
        {"move": "shortMantle", "name": "Narrow", "when": {"depth": [0, 1.5]}})");
    const auto on = [&](double height, double depth, const Gait& gait) {
        return clipAt(Rig(TestLevel().withFloor().withWall(height, depth).withProfile(profile)), 0.9, gait);
    };
    CHECK(on(1, 0.2, {}) == "vault");
    CHECK(on(1, 0.5, {}) == "Deep");
    CHECK(on(1, 0.2, kRun) == "Fast");
    CHECK(on(0.7, 0.2, {kRun.velocity, Foot::Left}) == "LowLeft");
    CHECK(on(0.7, 0.2, {.foot = Foot::Right}) == "LowRight");
    CHECK(on(1, 1.2, {}) == "Narrow");
    CHECK(on(1, 3, {}) == "shortMantle");
}

TEST_CASE("A row that cannot be played gives way to the next, and the game hears why") {
    Rig rig(fenceWithRunThrough(0.55, R"(, "maxWarp": 0.3, "when": {"depth": [0, 1]})"));
    rig.spawnAt({0, 0, 0.9});
    rig.play({.jump = true}, 0);
    CHECK(rig.status().clip->name == "vault");
    CHECK(lastRefusalOf(rig).rule == Rule::ClipMaxWarp);
    CHECK(lastRefusalOf(rig).value == Approx(0.45).margin(0.02));
    CHECK(rig.events.front().clip->name == "Through");
}

TEST_CASE("A game names the row, whose own path is swept, and which a server confirms") {
    TestLevel level = TestLevel().withFloor().withWall(1, 0.5).withProfile(clipsOf(R"(
        {"move": "vault", "name": "Flip", "when": {"speed": [50, 60]}, "duration": 1.2,
         "curve": [{"time": 0, "root": [0, 0, 0]}, {"time": 0.3, "root": [0, 1.8, 0]},
                   {"time": 0.7, "root": [0, 1.8, -1.8]}, {"time": 1, "root": [0, 0, -1.8]}]})"));
    Rig rig(level);
    const Gait flip{.clip = findClip(rig.profile, "Flip")};
    CHECK(clipAt(rig, 0.8) == "vault");
    CHECK(clipAt(rig, 0.8, flip) == "Flip");
    CHECK(clipAt(rig, 0.8, {.clip = findClip(rig.profile, "shortMantle")}) == "shortMantle");
    checkRefused(detectAt(rig, 0.8, {.clip = 999}), Rule::NotOffered);
    const Move claim = *detectAt(rig, 0.8, flip);
    CHECK(confirmMove(rig.context(), claim)->clip == claim.clip);
    CHECK(confirmMove(rig.context(), *detectAt(rig, 1.4, kRun))->landing == detectAt(rig, 1.4, kRun)->landing);

    const Rig roofed(level.withBox({-3, 2.6, -3}, {3, 3, 3}));
    checkRefused(confirmMove(roofed.context(), claim), Rule::PathBlocked);
    CHECK(detectAt(roofed, 0.8, flip).refusal().clip == flip.clip);
}

TEST_CASE("A run-through clip starts part of the way in, and keeps its run-out and its pace") {
    const double height = GENERATE(0.6, 1.0, 1.1);
    const auto [gap, begin] = GENERATE(table<double, double>({{1.59, 0}, {1.2, 0.125}, {0.8, 0.25}}));
    CAPTURE(height, gap);
    const Rig rig(fenceWithRunThrough(height));
    const auto move = detectAt(rig, gap, kRun);
    REQUIRE(move);
    CHECK(move->kind == MoveKind::Vault);
    CHECK(move->clipBegin == Approx(begin).margin(0.01));
    CHECK(move->landing.z == Approx(-1.6).margin(0.02));
    CHECK(move->duration == Approx(0.8 * (1 - begin)).epsilon(0.05));
    CHECK(sampleMove(rig.context(), *move, 0)->progress == move->clipBegin);
    for (const double seconds : {0.0, move->duration})
        CHECK(sampleMove(rig.context(), *move, seconds)->velocity.z == Approx(-4).epsilon(0.05));
    CHECK(sampleMove(rig.context(), *move, 0.85 * move->duration)->position.y == Approx(0).margin(0.01));
}

TEST_CASE("A run-through clip ends early in front of a wall, and plays over bumps and at a slant") {
    const Rig walled(fenceWithRunThrough(1).withBox({-3, 0, -3}, {3, 4, -1.3}));
    const auto cutShort = detectAt(walled, 1.2, kRun);
    REQUIRE(cutShort);
    CHECK(cutShort->kind == MoveKind::Vault);
    CHECK(cutShort->clipEnd == Approx(0.75));

    Rig rig(fenceWithRunThrough(1).withBox({-3, 0, -1.2}, {3, 0.04, -1.1}).withBox({-3, 0, 0.95}, {3, 0.04, 1}));
    const Vec3 way = yawed(kForward, 20);
    rig.spawnAt(way * -4, way);
    while (rig.feet().z > 1.4) rig.play({.move = way}, 0);
    for (const Status& status : watchPlay(rig, {.move = way, .jump = true}, 1.2))
        REQUIRE_THAT(flat(status.velocity), IsWithin(0.6, way * 4));
    CHECK(rig.modes == std::vector{Mode::Ground, Mode::Vault, Mode::Ground});
    CHECK(rig.count(EventKind::PhaseBegin) == 3);
}

TEST_CASE("A curve turns the character, also by more than half a turn") {
    Rig rig(TestLevel().withFloor().withWall(1, 0.2).withProfile(clipsOf(R"({"move": "vault", "duration": 1,
        "curve": [{"time": 0, "root": [0, 0, 0]}, {"time": 0.3, "root": [0, 1.2, 0], "yaw": 0},
                  {"time": 0.7, "root": [0, 1.2, -1.4], "yaw": 270}, {"time": 1, "root": [0, 0, -1.4], "yaw": 270}]})")));
    const Move move = *detectAt(rig, 0.7);
    CHECK_THAT(sampleMove(rig.context(), move, 0.5)->facing, IsWithin(0.01, yawed(kForward, 135)));
    CHECK_THAT(move.endFacing, IsWithin(0.01, {1, 0, 0}));
    rig.spawnAt({0, 0, 0.7});
    rig.play({.jump = true}, 1.5);
    CHECK_THAT(rig.status().facing, IsWithin(0.01, {1, 0, 0}));
}

TEST_CASE("Conditions, limits and turns survive a profile file and cooking, and rows stand side by side") {
    const std::string json = clipsOf(R"({"move": "vault", "name": "A"}, {"move": "vault", "name": "B"},
        {"move": "mantle", "name": "C", "maxWarp": 0.5, "when": {"height": [1, 2], "speed": [0, 3], "foot": "right"},
         "curve": [{"time": 0, "root": [0, 0, 0]}, {"time": 1, "root": [0, 2, -1], "yaw": -30}]})");
    const Tile tile = TestLevel().withFloor().withProfile(json).bake();
    const Profile& cooked = tile.graph.profile();
    const Profile again = patched({}, readProfilePatch(JsonFile(toJson(cooked, 1).text(), "profile").root()));
    for (const Profile* profile : {&cooked, &again}) {
        REQUIRE(profile->clips.size() == builtInClips().size() + 2);
        CHECK(findClip(*profile, "A") < findClip(*profile, "B"));
        const Clip& row = profile->clips.back();
        CHECK(row.when == ClipConditions{.height = Interval{1, 2}, .speed = Interval{0, 3}, .foot = Foot::Right});
        CHECK(row.maxWarp == 0.5);
        CHECK(row.curve.back().yaw == -30);
    }
}

TEST_CASE("A wrong `when` is refused with its cure") {
    const auto read = [](const std::string& row) {
        requireSound(patched({}, readProfilePatch(JsonFile(clipsOf(row), "p.json").root())), "p.json");
    };
    CHECK_THROWS_WITH(read(R"({"move": "vault", "when": {"height": [2, 1]}})"), Mentions("lower first"));
    CHECK_THROWS_WITH(read(R"({"move": "leap", "when": {"height": [1, 2]}})"), Mentions("only a vault"));
}

TEST_CASE("A shimmy and a ladder report the cycle of the hand that travels") {
    const auto [type, end, stick, direction] = GENERATE(table<std::string, Vec3, Vec3, Direction>(
        {{"ledge", {6, 6, 0}, {-1, 0, 0}, Direction::Left}, {"ladder", {0, 12, 0}, {0, 1, 0}, Direction::Up}}));
    Rig rig(levelOfAnchors({anchorEntry("a", type, {0, 6, 0}, end)}));
    rig.attachAt(mix({0, 6, 0}, end, 0.5));
    CHECK(rig.status().climb.phase == ClimbPhase::Rest);
    int changes = 0;
    for (int i = 0; i < 60; ++i) {
        const Status before = rig.status();
        rig.play({.climbRight = stick.x, .climbUp = stick.y}, 0);
        const Status now = rig.status();
        REQUIRE((now.climb.phase == ClimbPhase::Move && now.climb.direction == direction));
        CHECK(poseOf(rig.context(), rig.character).hands[now.climb.cycleB ? 0 : 1].weight == Approx(1));
        changes += now.climb.cycleB != before.climb.cycleB;
        if (now.climb.cycleB == before.climb.cycleB) CHECK(now.progress >= before.progress);
    }
    CHECK(changes == Approx(type == "ledge" ? 5 : 4).margin(1));
}

} // namespace piton::test
