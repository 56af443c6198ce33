#include "authoring/render/mannequin.hpp"

#include "piton/ik.hpp"

namespace piton {
namespace {

using Mesh = std::vector<std::pair<Triangle, Colour>>;

struct Bone {
    int parent;
    Vec3 rest;       ///< From the hips, as fractions of the body's height, with -Z forward.
    double maxSwing; ///< In degrees.
    double radius;   ///< As a fraction of the body's height.
    Colour colour;
};

constexpr Colour kShirt{1, 0.5, 0.2}, kSkinTone{1, 0.84, 0.68}, kTrousers{0.3, 0.42, 0.75};

/// In the order of Mannequin::Joint.
constexpr Bone kBones[Mannequin::kJointCount] = {{-1, {}, 0, 0.07, kTrousers},
                                                 {0, {0, 0.12, 0}, 20, 0.066, kShirt},
                                                 {1, {0, 0.26, 0}, 25, 0.078, kShirt},
                                                 {2, {0, 0.405, -0.01}, 0, 0.026, kSkinTone},
                                                 {2, {-0.105, 0.29, 0}, 20, 0.04, kShirt},
                                                 {4, {-0.105, 0.12, 0.01}, 180, 0.029, kShirt},
                                                 {5, {-0.105, -0.06, 0}, 160, 0.023, kSkinTone},
                                                 {2, {0.105, 0.29, 0}, 20, 0.04, kShirt},
                                                 {7, {0.105, 0.12, 0.01}, 180, 0.029, kShirt},
                                                 {8, {0.105, -0.06, 0}, 160, 0.023, kSkinTone},
                                                 {0, {-0.052, -0.02, 0}, 0, 0.052, kTrousers},
                                                 {10, {-0.052, -0.265, -0.01}, 140, 0.038, kTrousers},
                                                 {11, {-0.052, -0.51, 0}, 160, 0.027, kTrousers},
                                                 {0, {0.052, -0.02, 0}, 0, 0.052, kTrousers},
                                                 {13, {0.052, -0.265, -0.01}, 140, 0.038, kTrousers},
                                                 {14, {0.052, -0.51, 0}, 160, 0.027, kTrousers}};

/// A capsule whose ends differ in size.
void addLimb(Mesh& mesh, Vec3 a, Vec3 b, double radiusA, double radiusB, Colour colour) {
    constexpr int kStep = 30;
    const Quat turn = rotationBetween(kUp, unit(b - a, kUp));
    // Rings 0 to 3 are the hemisphere at `a`, and 4 to 7 the one at `b`.
    const auto at = [&](int around, int ring) {
        const bool isUpper = ring > 3;
        const double rise = (ring - isUpper) * kStep - 90;
        return (isUpper ? b : a) +
               rotate(turn, yawed({cosDegrees(rise), sinDegrees(rise), 0}, around) * (isUpper ? radiusB : radiusA));
    };
    for (int ring = 0; ring < 7; ++ring)
        for (int around = 0; around < 360; around += kStep) {
            if (ring > 0)
                mesh.push_back({{at(around, ring), at(around + kStep, ring), at(around + kStep, ring + 1)}, colour});
            if (ring < 6)
                mesh.push_back({{at(around, ring), at(around + kStep, ring + 1), at(around, ring + 1)}, colour});
        }
}

} // namespace

Mannequin solveMannequin(const Pose& pose, const Tuning& tuning) {
    const double height = tuning.body.height;
    const Quat leaning = pose.hips.rotation * rotationAbout({1, 0, 0}, -pose.lean);
    std::array<SkeletonJoint, Mannequin::kJointCount> skeleton;
    for (std::size_t i = 0; i < skeleton.size(); ++i)
        skeleton[i] = {kBones[i].parent,
                       pose.hips.position +
                           rotate(i < Mannequin::kLeftHip ? leaning : pose.hips.rotation, kBones[i].rest * height),
                       kBones[i].maxSwing};
    const Vec3 forward = rotate(pose.hips.rotation, kForward);
    const Vec3 right = rotate(pose.hips.rotation, {1, 0, 0});
    // Where the elbows and knees point. These are weights of a direction, chosen by eye.
    constexpr double kElbowOutward = 0.8;
    constexpr double kElbowBackward = 0.6;
    constexpr double kElbowDownward = 0.5;
    constexpr double kKneeOutward = 0.15;
    constexpr double kKneeUpward = 0.3;
    constexpr double kKneeMoreOutwardOnWall = 0.85;
    constexpr double kKneeLessForwardOnWall = 0.65;
    // Fractions of the body's height.
    constexpr double kAnkleAboveToes = 0.025;
    constexpr double kAnkleOffWall = 0.07; // The length of a foot.
    constexpr double kHipShiftLimit = 0.2;
    std::array<LimbGoal, 4> goals;
    for (std::size_t i = 0; i < 2; ++i) {
        const Vec3 out = right * (i == 0 ? -1 : 1);
        const LimbTarget& hand = pose.hands[i];
        const LimbTarget& foot = pose.feet[i];
        // Elbows go out and back, and knees forward; on a wall, knees go out too, since the wall is in their way.
        goals[i] = {i == 0 ? Mannequin::kLeftHand : Mannequin::kRightHand, hand.position,
                    out * kElbowOutward - forward * kElbowBackward - up(kElbowDownward), hand.weight};
        // A pose that was read from a trace has no normals, so one is guessed.
        const Vec3 normal = unit(foot.normal, pose.braced ? -forward : kUp);
        const double splay = length(flat(normal)); // 0 on a floor, 1 on a wall.
        // The target is for the toes, and the joint is the ankle.
        const Vec3 ankle = foot.position + up(kAnkleAboveToes * height) + normal * (kAnkleOffWall * height * splay);
        goals[2 + i] = {i == 0 ? Mannequin::kLeftFoot : Mannequin::kRightFoot, ankle,
                        forward * (1 - kKneeLessForwardOnWall * splay) +
                            out * (kKneeOutward + kKneeMoreOutwardOnWall * splay) + up(kKneeUpward),
                        foot.weight};
    }
    Mannequin mannequin{.facing = forward, .height = height};
    solveFullBody({.joints = skeleton, .goals = goals, .maxHipShift = kHipShiftLimit * height}, mannequin.joints);
    return mannequin;
}

Pose walkingPose(Pose pose, double walked, double speed, const Tuning& tuning) {
    // The walk at full speed, chosen by eye. Lengths are fractions of the body's height.
    constexpr double kCycleLength = 1.3; // Two steps.
    constexpr double kWalkLeanDegrees = 10;
    constexpr double kWalkHipDrop = 0.03;
    constexpr double kWalkFootSwing = 0.22;
    constexpr double kWalkFootLift = 0.12;
    constexpr double kWalkHandSwing = 0.15;
    constexpr double kWalkHandLift = 0.08;
    const double height = tuning.body.height;
    const double speedFraction = saturate(speed / tuning.ground.speed);
    const double turn = 360 * walked / (kCycleLength * height);
    const Vec3 forward = rotate(pose.hips.rotation, kForward);
    pose.lean += kWalkLeanDegrees * speedFraction;
    pose.hips.position.y -= kWalkHipDrop * height * speedFraction;
    for (std::size_t i = 0; i < 2; ++i) {
        const double swing = sinDegrees(turn + 180.0 * double(i)) * speedFraction * height;
        const double lift = std::max(0.0, cosDegrees(turn + 180.0 * double(i))) * speedFraction * height;
        pose.feet[i].position += forward * (kWalkFootSwing * swing) + up(kWalkFootLift * lift);
        pose.hands[i].position += forward * (-kWalkHandSwing * swing) + up(kWalkHandLift * height * speedFraction);
    }
    return pose;
}

Mesh mannequinMesh(const Mannequin& mannequin, bool withHead) {
    constexpr double kMostTaper = 1.3; // So that a thin limb does not flare out to the size of the trunk.
    // Fractions of the body's height.
    constexpr double kJawBelowJoint = 0.012;
    constexpr double kSkullAboveJoint = 0.008;
    constexpr double kJawRadius = 0.052;
    constexpr double kSkullRadius = 0.058;
    constexpr double kShoeLength = 0.06;
    constexpr double kShoeHeelRadius = 0.027;
    constexpr double kShoeToeRadius = 0.022;
    constexpr Colour kShoeColour{0.2, 0.2, 0.22};
    const double height = mannequin.height;
    const auto& joints = mannequin.joints;
    Mesh mesh;
    for (std::size_t i = 1; i < joints.size(); ++i) {
        const Bone& bone = kBones[i];
        const Bone& parent = kBones[std::size_t(bone.parent)];
        if (withHead || i != Mannequin::kHead)
            addLimb(mesh, joints[std::size_t(bone.parent)], joints[i],
                    std::min(parent.radius, kMostTaper * bone.radius) * height, bone.radius * height, bone.colour);
    }
    if (withHead)
        addLimb(mesh, joints[Mannequin::kHead] - up(kJawBelowJoint * height),
                joints[Mannequin::kHead] + up(kSkullAboveJoint * height), kJawRadius * height, kSkullRadius * height,
                kSkinTone);
    for (const Mannequin::Joint foot : {Mannequin::kLeftFoot, Mannequin::kRightFoot})
        addLimb(mesh, joints[foot], joints[foot] + mannequin.facing * (kShoeLength * height), kShoeHeelRadius * height,
                kShoeToeRadius * height, kShoeColour);
    return mesh;
}

} // namespace piton
