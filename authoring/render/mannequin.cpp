#include "authoring/render/mannequin.hpp"

#include "piton/ik.hpp"

namespace piton {
namespace {

using Mesh = std::vector<std::pair<Triangle, Colour>>;

struct Bone {
    int parent;
    Vec3 rest; ///< From the hips, as shares of the height, with -Z forward.
    double maxSwing, radius;
    Colour colour;
};

constexpr Colour kShirt{1, 0.5, 0.2}, kSkinTone{1, 0.84, 0.68}, kTrousers{0.3, 0.42, 0.75};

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

Mannequin solveFigure(const Pose& pose, const Tuning& tuning) {
    const double tall = tuning.body.height;
    const Quat leaning = pose.hips.rotation * rotationAbout({1, 0, 0}, -pose.lean);
    std::array<SkeletonJoint, Mannequin::kJointCount> skeleton;
    for (std::size_t i = 0; i < skeleton.size(); ++i)
        skeleton[i] = {kBones[i].parent,
                       pose.hips.position +
                           rotate(i < Mannequin::kLeftHip ? leaning : pose.hips.rotation, kBones[i].rest * tall),
                       kBones[i].maxSwing};
    const Vec3 forward = rotate(pose.hips.rotation, kForward);
    const Vec3 right = rotate(pose.hips.rotation, {1, 0, 0});
    std::array<LimbGoal, 4> goals;
    for (std::size_t i = 0; i < 2; ++i) {
        const Vec3 out = right * (i == 0 ? -1 : 1);
        const LimbTarget& hand = pose.hands[i];
        const LimbTarget& foot = pose.feet[i];
        // Elbows go out and back, and knees forward; on a wall, knees go out too, since the wall is in their way.
        goals[i] = {i == 0 ? Mannequin::kLeftHand : Mannequin::kRightHand, hand.position,
                    out * 0.8 - forward * 0.6 - up(0.5), hand.weight};
        // A trace has no normals.
        const Vec3 normal = unit(foot.normal, pose.braced ? -forward : kUp);
        const double splay = length(flat(normal));
        // The target is for the toes, and the joint is the ankle.
        const Vec3 ankle = foot.position + up(0.025 * tall) + normal * (0.07 * tall * splay);
        goals[2 + i] = {i == 0 ? Mannequin::kLeftFoot : Mannequin::kRightFoot, ankle,
                        forward * (1 - 0.65 * splay) + out * (0.15 + 0.85 * splay) + up(0.3), foot.weight};
    }
    Mannequin figure{.facing = forward, .height = tall};
    solveFullBody({.joints = skeleton, .goals = goals, .maxHipShift = 0.2 * tall}, figure.joints);
    return figure;
}

Pose walkingPose(Pose pose, double walked, double speed, const Tuning& tuning) {
    const double tall = tuning.body.height;
    const double vigour = saturate(speed / tuning.ground.speed);
    const double turn = 360 * walked / (1.3 * tall);
    const Vec3 forward = rotate(pose.hips.rotation, kForward);
    pose.lean += 10 * vigour;
    pose.hips.position.y -= 0.03 * tall * vigour;
    for (std::size_t i = 0; i < 2; ++i) {
        const double swing = sinDegrees(turn + 180.0 * double(i)) * vigour * tall;
        const double lift = std::max(0.0, cosDegrees(turn + 180.0 * double(i))) * vigour * tall;
        pose.feet[i].position += forward * (0.22 * swing) + up(0.12 * lift);
        pose.hands[i].position += forward * (-0.15 * swing) + up(0.08 * tall * vigour);
    }
    return pose;
}

Mesh figureMesh(const Mannequin& figure, bool withHead) {
    const double tall = figure.height;
    const auto& joints = figure.joints;
    Mesh mesh;
    for (std::size_t i = 1; i < joints.size(); ++i) {
        const Bone& bone = kBones[i];
        const Bone& parent = kBones[std::size_t(bone.parent)];
        if (withHead || i != Mannequin::kHead)
            addLimb(mesh, joints[std::size_t(bone.parent)], joints[i],
                    std::min(parent.radius, 1.3 * bone.radius) * tall, bone.radius * tall, bone.colour);
    }
    if (withHead)
        addLimb(mesh, joints[Mannequin::kHead] - up(0.012 * tall), joints[Mannequin::kHead] + up(0.008 * tall),
                0.052 * tall, 0.058 * tall, kSkinTone);
    for (const Mannequin::Joint foot : {Mannequin::kLeftFoot, Mannequin::kRightFoot})
        addLimb(mesh, joints[foot], joints[foot] + figure.facing * (0.06 * tall), 0.027 * tall, 0.022 * tall,
                {0.2, 0.2, 0.22});
    return mesh;
}

} // namespace piton
