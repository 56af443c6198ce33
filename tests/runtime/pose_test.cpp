#include "tests/runtime/play.hpp"

namespace piton::test {
namespace {

std::array<LimbTarget, 4> limbsOfPose(const Pose& pose) {
    return {pose.hands[0], pose.hands[1], pose.feet[0], pose.feet[1]};
}

void watchSampleScenario(const std::string& name, const std::function<void(const Moment&, const Moment&)>& onStep) {
    std::optional<Moment> last;
    simulate(World({&courtyard(), 1}),
             readScenario(JsonFile(sourcePath("samples/courtyard/scenarios/" + name + ".json"))),
             [&](const Moment& now) {
                 if (last) onStep(*last, now);
                 last = now;
             });
}

/// The largest value that it is shown, and when that was.
struct WorstMoment {
    double value = 0;
    std::string when;

    void note(double measured, const Moment& before, const Moment& now, std::size_t part) {
        if (measured <= value || std::isnan(value)) return;
        value = measured;
        when = "part " + std::to_string(part) + " at " + std::to_string(now.seconds) + " s, " +
               std::string(nameOf(before.status.mode)) + " to " + std::string(nameOf(now.status.mode));
    }
};

bool isAttachedMode(Mode mode) {
    return mode != Mode::Ground && mode != Mode::Air;
}

} // namespace

TEST_CASE("In the sample's climbs no limb jumps, and the hips do not flip") {
    const std::string name = GENERATE("bars", "fence", "house", "ivy", "sheds", "tower", "tree", "turntable");
    WorstMoment limbJump;
    WorstMoment hipJump;
    WorstMoment hipTurn;
    watchSampleScenario(name, [&](const Moment& before, const Moment& now) {
        if (!isAttachedMode(before.status.mode) || !isAttachedMode(now.status.mode)) return;
        const auto was = limbsOfPose(before.pose);
        const auto is = limbsOfPose(now.pose);
        for (std::size_t i = 0; i < 4; ++i) limbJump.note(distance(was[i].position, is[i].position), before, now, i);
        hipJump.note(distance(before.pose.hips.position, now.pose.hips.position), before, now, 0);
        hipTurn.note(distance(rotate(before.pose.hips.rotation, kForward), rotate(now.pose.hips.rotation, kForward)),
                     before, now, 0);
    });
    CAPTURE(name, limbJump.when, hipJump.when, hipTurn.when);
    CHECK(limbJump.value > 0);
    CHECK(limbJump.value < 0.3);
    CHECK(hipJump.value < 0.2);
    CHECK(hipTurn.value < 0.5);
}

TEST_CASE("A planted limb does not slide") {
    const std::string name = GENERATE("bars", "fence", "house", "ivy", "sheds", "tower", "tree");
    WorstMoment slide;
    int planted = 0;
    watchSampleScenario(name, [&](const Moment& before, const Moment& now) {
        const auto was = limbsOfPose(before.pose);
        const auto is = limbsOfPose(now.pose);
        for (std::size_t i = 0; i < 4; ++i)
            if (was[i].weight == 1 && is[i].weight == 1) {
                ++planted;
                slide.note(distance(was[i].position, is[i].position), before, now, i);
            }
    });
    CAPTURE(name, slide.when);
    CHECK(planted > 0);
    CHECK(slide.value < 0.02);
}

TEST_CASE("On a body that rises or turns, a planted limb does not slide over that body") {
    const bool turns = GENERATE(false, true);
    const std::string name = GENERATE("Deck", "Climbable");
    const BodyMotion motion{name, Vec3{0, 0, -1.5}, {{0}, turns ? MotionKey{10, {}, 200} : MotionKey{10, {3, 6, 0}}}};
    Rig rig(TestLevel().withFloor().withWall(name == "Deck" ? 3 : 5, 3, 3, name).withBody(name), {&motion, 1});
    if (name == "Deck") {
        rig.attachAt({-1, 3, 0});
    } else {
        rig.spawnAt({-1, 0, 0.5});
        REQUIRE(rig.playUntil(Mode::Surface, {.grab = true}));
    }
    const auto limbsOnBody = [&] {
        auto limbs = limbsOfPose(poseOf(rig.context(), rig.character));
        for (LimbTarget& limb : limbs)
            limb.position = rig.stage.collision().body(bodyId(name)).value_or(BodyState{}).pose.toLocal(limb.position);
        return limbs;
    };
    rig.play({}, 0.5);
    double slide = 0;
    int planted = 0;
    for (auto was = limbsOnBody(); rig.seconds < 9 && rig.modes.back() != Mode::Ground;) {
        rig.play({.climbRight = rig.seconds < 2.5 ? 1.0 : 0, .climbUp = rig.seconds < 3 ? 0.0 : 1}, 0);
        const auto is = limbsOnBody();
        for (std::size_t i = 0; i < 4; ++i) {
            if (was[i].weight < 1 || is[i].weight < 1) continue;
            ++planted;
            slide = std::max(slide, distance(was[i].position, is[i].position));
        }
        was = is;
    }
    CAPTURE(turns, name, rig.modes);
    CHECK(rig.modes.back() == Mode::Ground);
    CHECK(planted > 200);
    // Less than the body moves in a step, so a limb that stayed where it was in the world would fail.
    CHECK(slide < 0.005);
}

TEST_CASE("A lowering runs into its hang or its climb without a jump, also for a client that has only the bytes") {
    const bool onSurface = GENERATE(false, true);
    Rig rig(TestLevel()
                .withFloor()
                .withWall(6, 3, 3, "Climb")
                .withProfile(onSurface ? R"({"bake": {"ledges": false}})" : "{}"));
    rig.spawnAt({0, 6, -0.4}, {0, 0, 1});
    rig.play({.drop = true}, 0);
    Character client = rig.character;
    auto was = limbsOfPose(poseOf(rig.context(), client));
    double jump = 0;
    while (rig.modes.back() != Mode::Ground && rig.seconds < 6) {
        rig.play({.climbUp = rig.seconds > 2 ? 1.0 : 0}, 0);
        unpack(pack(rig.character).span(), client);
        const auto is = limbsOfPose(poseOf(rig.context(), client));
        for (std::size_t i = 0; i < 4; ++i) jump = std::max(jump, distance(was[i].position, is[i].position));
        was = is;
    }
    CHECK(rig.modes ==
          std::vector{Mode::Transition, onSurface ? Mode::Surface : Mode::Anchor, Mode::Mantle, Mode::Ground});
    CHECK(jump < 0.25);
}

TEST_CASE("Between a surface and an anchor the limbs change over without a jump") {
    Rig rig(surfaceBesideRail());
    rig.spawnAt({0, 4, 0.5}, {0, 0, -1});
    rig.play({.grab = true}, 0.5);
    auto was = limbsOfPose(poseOf(rig.context(), rig.character));
    double jump = 0;
    while (rig.seconds < 6) {
        rig.play({.climbRight = rig.seconds < 3 ? 1.0 : -1.0}, 0);
        quantise(rig.character);
        const auto is = limbsOfPose(poseOf(rig.context(), rig.character));
        for (std::size_t i = 0; i < 4; ++i) jump = std::max(jump, distance(was[i].position, is[i].position));
        was = is;
    }
    CHECK(rig.modes == std::vector{Mode::Surface, Mode::Anchor, Mode::Surface});
    CHECK(jump < 0.25);
}

TEST_CASE("Limbs lie on the real surface, where the game's animation has them") {
    Rig rig(TestLevel().withFloor().withWall(12, 3, 3, "ClimbWall").withBox({0.5, 0, -1}, {2, 12, 0.1}, "ClimbRib"));
    rig.spawnAt({0, 4, 0.5}, {0, 0, -1});
    rig.play({.grab = true}, 1);
    REQUIRE(rig.status().mode == Mode::Surface);
    for (const LimbTarget& limb : limbsOfPose(poseOf(rig.context(), rig.character))) {
        CHECK(limb.weight == 1);
        CHECK(limb.position.z == Approx(0).margin(0.002));
        CHECK_THAT(limb.normal, IsWithin(0.001, {0, 0, 1}));
    }
    const AnimatedLimbs animated{{{{-0.3, 1.9, 0.5}, {0.6, 1.5}}}, {{{-0.1, 0.2}, {4, 0.4}}}};
    const Pose pose = poseOf(rig.context(), rig.character, &animated);
    const Vec3 base = atHeight({}, rig.feet().y);
    CHECK_THAT(pose.hands[0].position, IsWithin(0.002, base + Vec3{-0.3, 1.9, 0}));
    CHECK(pose.hands[0].weight == 0.5);
    CHECK_THAT(pose.hands[1].position, IsWithin(0.002, base + Vec3{0.6, 1.5, 0.1}));
    CHECK_THAT(pose.feet[0].position, IsWithin(0.002, base + Vec3{-0.1, 0.2, 0}));
    CHECK(pose.feet[1].weight == 0);
}

TEST_CASE("A hang braces on a wall, where the game's animation has the feet, and is free without one") {
    const bool hasWall = GENERATE(true, false);
    Rig rig(TestLevel().withFloor().withBox({-3, hasWall ? 0 : 4.8, -3}, {3, 5, 0}));
    rig.attachAt({0, 5, 0});
    rig.play({}, 1);
    const AnimatedLimbs animated{.feet = {{{-0.3, 0.5}, {0.2, 0.7}}}};
    const Pose pose = poseOf(rig.context(), rig.character, &animated);
    CHECK(pose.braced == hasWall);
    CHECK(pose.feet[1].weight == (hasWall ? 1 : 0));
    if (hasWall) CHECK_THAT(pose.feet[1].position, IsWithin(0.01, {0.2, 3.7, 0}));
}

} // namespace piton::test
