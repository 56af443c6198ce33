// The mannequin: a simple jointed body that shows a pose. It is solved with the runtime's own IK.
#pragma once
#include "authoring/render/sketch.hpp"
#include "piton/pose.hpp"

namespace piton {

struct Mannequin {
    enum Joint : std::uint8_t {
        kHips,
        kWaist,
        kChest,
        kHead,
        kLeftShoulder,
        kLeftElbow,
        kLeftHand,
        kRightShoulder,
        kRightElbow,
        kRightHand,
        kLeftHip,
        kLeftKnee,
        kLeftFoot,
        kRightHip,
        kRightKnee,
        kRightFoot,
        kJointCount
    };
    std::array<Vec3, kJointCount> joints; ///< In world space.
    Vec3 facing;
    double height = 1.8; ///< In metres.
};

/// Places the joints so that the hands and feet reach the pose's targets.
Mannequin solveMannequin(const Pose& pose, const Tuning& tuning);
/// Adds a walk cycle to a standing pose. `walked` is the distance covered, in metres; `speed` is in metres a second.
Pose walkingPose(Pose standing, double walked, double speed, const Tuning& tuning);
/// Triangles in world space. A first-person view leaves the head out.
std::vector<std::pair<Triangle, Colour>> mannequinMesh(const Mannequin& mannequin, bool withHead = true);

} // namespace piton
