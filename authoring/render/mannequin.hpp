// A jointed figure in a pose, solved with the runtime's own IK.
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
    std::array<Vec3, kJointCount> joints;
    Vec3 facing;
    double height = 1.8;
};

Mannequin solveFigure(const Pose& pose, const Tuning& tuning);
/// Standing, with legs and arms swung by the way that it has walked.
Pose walkingPose(Pose standing, double walked, double speed, const Tuning& tuning);
std::vector<std::pair<Triangle, Colour>> figureMesh(const Mannequin& figure, bool withHead = true);

} // namespace piton
