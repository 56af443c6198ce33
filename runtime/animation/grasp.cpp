// The angles here are in degrees, and chosen by eye.
#include "runtime/animation/grasp.hpp"

namespace piton {
namespace {

/// How far each joint of a finger is bent, from the knuckle on, and how far the thumb comes round under the palm.
struct Curl {
    std::array<double, kPhalanges> fingers;
    double thumb;
};

Curl curlFor(Grasp grasp, double pitch) {
    if (grasp == Grasp::Lip) return {{6 + 0.72 * pitch, 8 + 0.3 * pitch, 4}, -20};
    if (grasp == Grasp::Round) return {{42 + 0.2 * pitch, 62, 40}, 20};
    return {{-8, 24, 14}, -20};
}

void curl(BodyPose& pose, std::size_t side, const Curl& wanted, double weight) {
    for (std::size_t i = 0; i < kPhalanges; ++i) {
        const Quat bent = rotationAbout(kBack, -signOf(side) * wanted.fingers[i]);
        for (std::size_t finger = 1; finger < kFingers; ++finger) {
            Quat& rotation = pose[fingerBone(side, finger, i)].rotation;
            rotation = weight < 1 ? mix(rotation, bent, weight) : bent;
        }
        Quat& thumb = pose[fingerBone(side, 0, i)].rotation;
        thumb = mix(thumb, i == 0 ? rotationAbout(kRight, -wanted.thumb) : Quat{}, weight);
    }
}

} // namespace

Grasping handOnContact(const SkeletonData& body, const LimbContact& contact, std::size_t side, const Vec3& shoulder) {
    constexpr double kHookedPitch = 76;
    constexpr double kMittenPitch = 50; // With no fingers to bend, the hand itself must slope onto the top.
    constexpr double kPitchAboveArm = 25;
    const Measures& m = body.measures;
    const bool hasFingers = body.has(fingerBone(side, 1)) || body.has(fingerBone(side, 2));
    const Vec3 arm = rotate(inverse(contact.rotation), contact.position - shoulder);
    const double rise = atan2Degrees(arm.y, std::sqrt(squared(arm.x) + squared(arm.z))) + kPitchAboveArm;
    const double hooked = contact.grasp == Grasp::Flat ? 0 : smoothStep(rise / kHookedPitch);
    const double pitch = hooked * (hasFingers ? kHookedPitch : kMittenPitch);
    // The hand turns a little with the arm, as a wrist will not bend far sideways.
    const double mostYaw = contact.grasp == Grasp::Lip ? 20 : 40;
    const double yaw = -mostYaw * unit(arm).x;
    const Quat palm = contact.rotation * rotationAbout(kRight, pitch) * rotationAbout(kUp, yaw);
    // How far along the palm it bears: at the knuckles in a hang, and on the heel of the hand in a press.
    const double pressing = contact.grasp == Grasp::Lip ? 0.1 : contact.grasp == Grasp::Round ? 0.65 : 1;
    const Vec3 wrist{0, 0.6 * m.handThickness, m.palm * mix(pressing, 0.88, hooked)};
    return {{contact.position + rotate(palm, wrist), palm * rotationAbout(kUp, 90 * signOf(side))}, pitch};
}

Grasping footOnContact(const Measures& measures, const LimbContact& contact, std::size_t side) {
    constexpr double kHeelOffWall = 48;
    constexpr double kToesOutOnWall = 18;
    const double steepness = smoothStep(1.5 * (0.75 - rotate(contact.rotation, kUp).y));
    const Quat foot = contact.rotation * rotationAbout(kUp, -signOf(side) * kToesOutOnWall * steepness) *
                      rotationAbout(kRight, -kHeelOffWall * steepness);
    return {{contact.position - rotate(foot, ballOffset(measures)), foot}, kHeelOffWall * steepness};
}

void relaxFingers(BodyPose& pose, std::size_t side) {
    curl(pose, side, {{20, 30, 16}, 0}, 1);
}

void closeFingers(BodyPose& pose, std::size_t side, Grasp grasp, double pitch, double weight) {
    curl(pose, side, curlFor(grasp, pitch), weight);
}

} // namespace piton
