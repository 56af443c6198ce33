#include "piton/ik.hpp"
#include "tests/runtime/play.hpp"

namespace piton::test {
namespace {

ChainResult<2> solveChain(const ChainJob<2>& job) {
    return solveTwoBone(job);
}
ChainResult<3> solveChain(const ChainJob<3>& job) {
    return solveThreeBone(job);
}

template <std::size_t Bones>
void checkRandomChains() {
    Chance chance(Bones);
    for (int round = 0; round < 1000; ++round) {
        ChainJob<Bones> job{.joints = {chance.within(5)}, .pole = round % 10 ? chance.within(1) : Vec3{}};
        double total = 0;
        double longest = 0;
        for (std::size_t i = 0; i < Bones; ++i) {
            const double bone = chance.between(0.1, 0.5);
            job.joints[i + 1] = job.joints[i] + (round % 7 ? unit(chance.within(1)) : kUp) * bone;
            total += bone;
            longest = std::max(longest, bone);
        }
        const double reach = round % 13 ? chance.between(0, 1.3 * total) : 0;
        job.target = job.joints[0] + (round % 3 ? unit(chance.within(1)) : -kUp) * reach;
        const auto result = solveChain(job);
        const double miss = std::max({0.0, reach - total, 2 * longest - total - reach});
        CAPTURE(Bones, round);
        REQUIRE(distance(result.joints[Bones], job.target) == Approx(miss).margin(0.001));
        REQUIRE(result.outcome == (miss > 0 ? IkOutcome::OutOfReach : IkOutcome::Reached));
        // The turns rebuild the joints, so the bones have kept their lengths too.
        for (std::size_t i = 0; i < Bones; ++i)
            REQUIRE(distance(rotate(result.turns[i], job.joints[i + 1] - job.joints[i]),
                             result.joints[i + 1] - result.joints[i]) < 1e-5);
    }
}

/// Hips, two of spine, and then a shoulder, an elbow and a hand on each side.
std::vector<SkeletonJoint> upperBody() {
    std::vector<SkeletonJoint> joints{{-1, up(1)}, {0, up(1.2), 20}, {1, up(1.45), 20}};
    for (const double side : {-1.0, 1.0}) {
        const int first = int(joints.size());
        joints.push_back({2, {0.2 * side, 1.45, 0}, 15});
        joints.push_back({first, {0.25 * side, 1.17, 0.05}});
        joints.push_back({first + 1, {0.25 * side, 0.92, -0.05}});
    }
    return joints;
}
constexpr std::uint32_t kLeftHandJoint = 5, kRightHandJoint = 8;

} // namespace

TEST_CASE("A chain ends as near to its target as its bones allow, and they keep their lengths") {
    checkRandomChains<2>();
    checkRandomChains<3>();
}

TEST_CASE("A joint bends towards its pole, and a weight takes the end part of the way") {
    ChainJob<2> arm{{Vec3{}, {0, -0.3, 0.05}, {0, -0.6, 0}}, {0, -0.4, 0}, {1, 0, 0}};
    CHECK(solveTwoBone(arm).joints[1].x > 0.2);
    arm.weight = 0.5;
    CHECK_THAT(solveTwoBone(arm).joints[2], IsWithin(1e-9, {0, -0.5, 0}));
    arm.weight = 0;
    CHECK_THAT(solveTwoBone(arm).joints[1], IsWithin(1e-9, arm.joints[1]));
}

TEST_CASE("An elbow does not flip as the hand goes round the shoulder") {
    // The circles pass the pole, its opposite, and the place opposite to the animation's hand.
    const Vec3 axis = GENERATE(Vec3{1, 0, 0}, Vec3{0, 0, 1}, unit({1, 0.2, 0.3}));
    ChainJob<2> arm{{Vec3{}, {0, -0.3, 0.05}, {0, -0.6, 0}}, {}, unit({0.5, -0.3, 1})};
    Vec3 elbow;
    for (int degrees = 0; degrees <= 360; ++degrees) {
        arm.target = rotate(rotationAbout(axis, degrees), up(-0.45));
        const Vec3 next = solveTwoBone(arm).joints[1];
        CAPTURE(axis, degrees);
        if (degrees > 0) REQUIRE_THAT(next, IsWithin(0.03, elbow));
        elbow = next;
    }
}

TEST_CASE("A chain with bad input says so and is left as it was") {
    ChainJob<2> arm{{Vec3{}, up(0.3), up(0.6)}, {kNotANumber, 0, 0}, kForward};
    CHECK(solveTwoBone(arm).outcome == IkOutcome::NotFinite);
    CHECK(solveTwoBone(arm).joints == arm.joints);
    arm.target = up(0.2);
    arm.joints[1] = {};
    CHECK(solveTwoBone(arm).outcome == IkOutcome::ZeroLengthBone);
}

TEST_CASE("The full body keeps its bones and its limits, wherever the targets are") {
    const std::vector<SkeletonJoint> joints = upperBody();
    std::vector<Vec3> at(joints.size());
    std::vector<Quat> turns(joints.size());
    Chance chance(1);
    for (int round = 0; round < 200; ++round) {
        const LimbGoal goals[] = {{kLeftHandJoint, up(1.4) + chance.within(1.5), chance.within(1)},
                                  {kRightHandJoint, up(1.4) + chance.within(1.5), chance.within(1)}};
        solveFullBody({joints, goals}, at, turns);
        REQUIRE(distance(at[0], joints[0].position) <= 0.5 + 1e-9);
        for (std::size_t i = 1; i < joints.size(); ++i) {
            const auto parent = std::size_t(joints[i].parent);
            const Vec3 animated = joints[i].position - joints[parent].position;
            const Vec3 bone = at[i] - at[parent];
            REQUIRE(distance(rotate(turns[i], animated), bone) < 1e-9);
            REQUIRE(degreesBetween(rotate(turns[parent], animated), bone) <= joints[i].maxSwing + 1e-6);
        }
    }
}

TEST_CASE("The full body moves its spine and hips only as far as a hand needs, and smoothly") {
    const std::vector<SkeletonJoint> joints = upperBody();
    std::vector<Vec3> at(joints.size());
    std::vector<Vec3> before;
    for (int centimetres = 20; centimetres <= 110; ++centimetres) {
        const LimbGoal goal{kRightHandJoint, {0.2, 1.45, -0.01 * centimetres}, {1, -1, 0}};
        CAPTURE(centimetres);
        REQUIRE(solveFullBody({joints, {&goal, 1}}, at) == IkOutcome::Reached);
        REQUIRE_THAT(at[kRightHandJoint], IsWithin(0.001, goal.target));
        if (centimetres < 50) REQUIRE(at[2] == joints[2].position);
        if (centimetres < 65) REQUIRE_THAT(at[0], IsWithin(0.01, joints[0].position));
        for (std::size_t i = 0; i < before.size(); ++i) REQUIRE_THAT(at[i], IsWithin(0.05, before[i]));
        before = at;
    }
}

TEST_CASE("The full body bends an arm at its elbow, and not at the forearm's twist bone") {
    const std::vector<SkeletonJoint> joints{{-1, up(1)},         {0, up(1.45), 20},    {1, {0.2, 1.45, 0}},
                                            {2, {0.5, 1.45, 0}}, {3, {0.63, 1.45, 0}}, {4, {0.76, 1.45, 0}}};
    const LimbGoal goal{5, {0.35, 1.3, -0.3}, {0, -1, 1}};
    std::vector<Vec3> at(joints.size());
    REQUIRE(solveFullBody({joints, {&goal, 1}}, at) == IkOutcome::Reached);
    CHECK_THAT(at[5], IsWithin(0.002, goal.target));
    CHECK_THAT(at[4], IsWithin(0.002, mix(at[3], at[5], 0.5)));
}

TEST_CASE("The full body refuses a senseless job and leaves the pose as it was") {
    std::vector<SkeletonJoint> joints = upperBody();
    std::vector<Vec3> at(joints.size());
    LimbGoal goal{kRightHandJoint, up(2), kForward};
    IkOutcome expected = IkOutcome::BadSkeleton;
    SECTION("a parent after its child") {
        joints[1].parent = 4;
    }
    SECTION("a goal next to the hips") {
        goal.joint = 1;
    }
    SECTION("a target that is no number") {
        goal.target.x = kNotANumber;
        expected = IkOutcome::NotFinite;
    }
    CHECK(solveFullBody({joints, {&goal, 1}}, at) == expected);
    CHECK(at.back() == joints.back().position);
}

} // namespace piton::test
