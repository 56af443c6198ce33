// The procedural body moves within what people do.
#include "runtime/rules/flight.hpp"
#include "tests/support/actor.hpp"
#include "tests/support/rough.hpp"

#include <cstdlib>
#include <set>

namespace piton::test {
namespace {

constexpr std::array kLimbJoints{Bone::LeftLowerArm, Bone::RightLowerArm, Bone::LeftHand, Bone::RightHand,
                                 Bone::LeftLowerLeg, Bone::RightLowerLeg, Bone::LeftFoot, Bone::RightFoot};

/// The frames of a play, at 60 Hz.
struct Take {
    explicit Take(AnimatedRig& played) : rig(played) {}

    void act(const Input& input, double seconds) {
        rig.act(input, seconds, [&] {
            PerBone<Transform> placed;
            placeBones(rig.animator.pose(), placed);
            PerBone<Vec3>& frame = frames.emplace_back();
            for (std::size_t i = 0; i < kBoneCount; ++i) frame[i] = rig.status().pose.toWorld(placed[i].position);
            contacts.push_back(contactsOf(rig.context(), rig.character));
        });
    }

    /// In m/s², over `span` frames to either side.
    Vec3 accelerationOf(Bone bone, std::size_t i, std::size_t span = 1) const {
        return (frames[i + span][bone] - frames[i][bone] * 2 + frames[i - span][bone]) * squared(60.0 / double(span));
    }
    double peakOf(std::span<const Bone> bones, std::size_t span) const {
        double peak = 0;
        for (std::size_t i = span; i + span < frames.size(); ++i)
            for (const Bone bone : bones) peak = std::max(peak, length(accelerationOf(bone, i, span)));
        return peak;
    }

    AnimatedRig& rig;
    std::vector<PerBone<Vec3>> frames;
    std::vector<Contacts> contacts;
};

TestLevel cornices(std::initializer_list<Vec3> leftRightHeight) {
    TestLevel level = TestLevel().withFloor().withWall(9, 3, 6);
    for (const Vec3& c : leftRightHeight) level.withBox({c.x, c.z - 0.1, -0.1}, {c.y, c.z, 0.1});
    return level;
}

bool isAirborne(const Contacts& c) {
    return std::max({c.hands[0].guided, c.hands[1].guided, c.feet[0].guided, c.feet[1].guided}) < 0.7;
}

} // namespace

TEST_CASE("Over obstacles of any size, no limb snaps and the hips do not jerk") {
    const auto [height, depth] = GENERATE(table<double, double>({{0.6, 3},
                                                                 {0.7, 0.3},
                                                                 {0.9, 3},
                                                                 {1, 0.2},
                                                                 {1.2, 0.5},
                                                                 {1.2, 3},
                                                                 {1.4, 3},
                                                                 {1.6, 0.08},
                                                                 {1.8, 3},
                                                                 {2.2, 0.1},
                                                                 {2.2, 3},
                                                                 {2.8, 3}}));
    const bool runs = GENERATE(false, true);
    AnimatedRig rig(TestLevel().withFloor().withWall(height, depth));
    rig.spawnAt({0, 0, runs ? 4.5 : 0.6});
    Take take(rig);
    take.act({.move = runs ? kForward : Vec3{}}, 0.9);
    take.act({.move = kForward, .jump = true}, 0.4);
    take.act({.climbUp = 1}, 2.5);
    CAPTURE(height, depth, runs, rig.modes);
    CHECK(rig.feet().z < 0);
    CHECK(take.peakOf(kLimbJoints, 1) < 400);
    CHECK(take.peakOf(std::array{Bone::Hips}, 3) < 55);
}

TEST_CASE("A leap winds up, and then the capsule and the hips fall as under gravity") {
    const auto [target, stick] = GENERATE(table<Vec3, Vec3>(
        {{{1.8, 5, 4}, {1, 0, 0}}, {{1.1, 5, 4}, {1, 0, 0}}, {{-3, 0, 5.4}, {0, 1, 0}}, {{1.1, 5, 5}, {1, 1, 0}}}));
    AnimatedRig rig(cornices({{-3, 0, 4}, target}));
    rig.attachAt({-0.3, 4, 0.1});
    rig.act({}, 0.6);
    Take take(rig);
    std::vector<double> capsule;
    for (int i = 0; i < 70; ++i) {
        take.act(i > 0 ? Input{} : Input{.climbRight = stick.x, .climbUp = stick.y, .jump = true}, 1.0 / 60);
        capsule.push_back(rig.feet().y);
    }
    const auto first = std::size_t(std::ranges::find_if(take.contacts, isAirborne) - take.contacts.begin());
    const auto count = std::size_t(std::ranges::count_if(take.contacts, isAirborne));
    CAPTURE(target, first, count);
    REQUIRE(count >= 12);
    const std::size_t middle = first + count / 2;
    CHECK((capsule[middle + 3] - 2 * capsule[middle] + capsule[middle - 3]) * 400 == Approx(-9.81).margin(0.1));
    CHECK(take.accelerationOf(Bone::Hips, middle, 5).y == Approx(-10).margin(3));
    // The body answers the press at once, by sinking.
    CHECK(take.frames[4][Bone::Hips].y < take.frames[0][Bone::Hips].y - 0.02);
    CHECK(take.frames[10][Bone::Hips].y < take.frames[0][Bone::Hips].y - 0.05);
}

TEST_CASE("A leap that has no room for its arc takes a flatter way") {
    const bool hasCeiling = GENERATE(false, true);
    TestLevel level = cornices({{-3, 0, 4}, {2, 5, 4}});
    if (hasCeiling) level.withBox({0.2, 3.95, 0}, {1.8, 4.5, 1});
    Rig rig(level);
    rig.attachAt({-0.3, 4, 0.1});
    double highest = 0;
    for (int i = 0; i < 80; ++i) {
        rig.play(i > 0 ? Input{} : Input{.climbRight = 1, .jump = true}, 0);
        highest = std::max(highest, rig.feet().y);
    }
    CHECK(rig.feet().x > 2);
    CHECK(rig.status().mode == Mode::Anchor);
    CHECK((highest > 2.25) == !hasCeiling);
}

TEST_CASE("The share of a flight's way and its time are each other's reverse") {
    const Clip clip = builtInClips()[std::size_t(GENERATE(MoveKind::Leap, MoveKind::Drop))];
    for (const double share : {0.01, 0.1, 0.5, 0.95, 1.0})
        CHECK(flownAt(clip, whenFlown(clip, share)) == Approx(share));
}

TEST_CASE("A limb on its way says where and when it lands") {
    AnimatedRig rig(cornices({{-3, 0, 4}, {1.5, 5, 4}}));
    const bool leaps = GENERATE(false, true);
    rig.attachAt({leaps ? -0.3 : -2.5, 4, 0.1});
    Take take(rig);
    take.act({.climbRight = 1, .jump = leaps}, leaps ? 0.1 : 1.5);
    take.act({.climbRight = leaps ? 0.0 : 1}, leaps ? 1.2 : 0.4);
    int foretold = 0;
    for (std::size_t i = 0; i + 30 < take.contacts.size(); ++i) {
        const LimbContact& hand = take.contacts[i].hands[1];
        if (hand.landsIn == 0) continue;
        const LimbContact& then = take.contacts[i + std::size_t(std::ceil(hand.landsIn * 60 + 0.01))].hands[1];
        REQUIRE(then.weight == 1);
        REQUIRE_THAT(then.position, IsWithin(0.001, hand.landing));
        ++foretold;
    }
    CHECK(foretold > 8);
}

TEST_CASE("Feet take a ledge that is near, and else the wall") {
    const double ledge = GENERATE(2.4, 2.65, 1.5);
    AnimatedRig rig(cornices({{-3, 3, 4}, {-3, 3, ledge}}));
    rig.attachAt({0, 4, 0.1});
    rig.act({}, 1);
    for (const LimbContact& foot : contactsOf(rig.context(), rig.character).feet) {
        CHECK(foot.weight == 1);
        CHECK_THAT(rotate(foot.rotation, kUp), IsWithin(0.01, ledge > 2 ? kUp : kBack));
    }
    if (ledge > 2) CHECK(rig.at(Bone::LeftToes).y == Approx(ledge).margin(0.05));
}

TEST_CASE("A hang is never still, and does not repeat") {
    AnimatedRig rig(TestLevel().withFloor().withWall(4));
    rig.attachAt({0, 4, 0});
    rig.act({}, 1);
    Take take(rig);
    take.act({}, 20);
    const auto apart = [&](std::size_t a, std::size_t b) {
        return distance(take.frames[a][Bone::Hips], take.frames[b][Bone::Hips]);
    };
    for (std::size_t i = 0; i + 60 < take.frames.size(); i += 30) REQUIRE(apart(i, i + 60) > 0.01);
    for (std::size_t period = 60; period < 600; ++period) {
        double most = 0;
        for (std::size_t i = 0; i < 600; i += 20) most = std::max(most, apart(i, i + period));
        REQUIRE(most > 0.005);
    }
}

TEST_CASE("In a mantle a foot comes up beside the hands, and a hand with full weight is on the level") {
    const bool hasRailing = GENERATE(false, true);
    TestLevel level = TestLevel().withFloor().withWall(4);
    if (hasRailing) level.withBox({-3, 4, -0.25}, {3, 5, -0.17});
    AnimatedRig rig(level);
    rig.attachAt({0, 4, 0});
    rig.act({}, 0.5);
    Take take(rig);
    take.act({.climbUp = 1}, 2.5);
    REQUIRE(rig.status().mode == Mode::Ground);
    int beside = 0;
    for (const Contacts& now : take.contacts) {
        const Vec3 gap = now.feet[0].position - now.hands[0].position;
        beside += now.feet[0].weight == 1 && std::abs(gap.y) < 0.02 && gap.x < -0.1 && length(gap) < 0.3;
        for (const LimbContact& hand : now.hands)
            if (hand.weight == 1) REQUIRE(rig.stage.collision().overlap({hand.position, hand.position, 0.02}));
    }
    CHECK(beside > 3);
}

TEST_CASE("A ladder is left straight over its top") {
    TestLevel level = TestLevel().withFloor().withWall(4.5);
    for (const double x : {-0.25, 0.25}) level.withRod({x, 0, 0.15}, {x, 4.5, 0.15}, 0.025);
    for (int rung = 1; rung <= 15; ++rung) level.withRod({-0.25, 0.3 * rung, 0.15}, {0.25, 0.3 * rung, 0.15}, 0.018);
    Rig rig(level);
    rig.spawnAt({0, 0, 0.7});
    REQUIRE(rig.playUntil(Mode::Anchor, {.grab = true}));
    REQUIRE(rig.playUntil(Mode::Ground, {.climbUp = 1}, 8));
    CHECK_THAT(rig.feet(), IsWithin(0.03, {0, 4.5, -0.35}));
}

TEST_CASE("In random play on rough levels, no joint but a finger's moves more than a quarter of a metre in a step") {
    const char* asked = std::getenv("PITON_SEEDS");
    std::set<Mode> seen;
    for (unsigned seed = 1; seed <= (asked ? std::stoul(asked) : 6); ++seed) {
        TestLevel level = randomYard(seed, seed % 2 ? 0 : 60);
        level.withTriangles(randomRock({-2.5, 0, 2.5}, 1.6, 3.5, seed), "ClimbRock")
            .withTriangles(randomMasonry({1, 0, -3}, 2.8, seed));
        AnimatedRig rig(level);
        rig.spawnAt({0, 7, 0});
        RandomPlayer player(seed);
        PerBone<Vec3> was;
        std::pair<double, std::string> worst;
        for (int i = 0; i < 2500; ++i) {
            rig.act(player.next(), 1.0 / 60);
            seen.insert(rig.status().mode);
            PerBone<Transform> placed;
            placeBones(rig.animator.pose(), placed);

            for (std::size_t bone = 0; bone < std::size_t(fingerBone(0, 0)); ++bone) {
                // In the capsule's own frame, stood upright.
                const Vec3 is = rotate(inverse(lookRotation(rig.status().facing)) * rig.status().pose.rotation,
                                       placed[bone].position);
                const double moved = distance(std::exchange(was[bone], is), is);
                if (i > 0 && !(moved <= worst.first))
                    worst = {moved, std::string(nameOf(Bone(bone))) + " at step " + std::to_string(i)};
            }
        }
        CAPTURE(seed, worst.second);
        CHECK(worst.first <= 0.25);
    }
    CHECK(seen.size() >= 6);
}

} // namespace piton::test
