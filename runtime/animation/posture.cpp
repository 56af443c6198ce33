#include "runtime/animation/posture.hpp"

#include "runtime/animation/grasp.hpp"
#include "runtime/animation/hinges.hpp"

namespace piton {
namespace {

/// From angles as in Posture::tilt.
Quat leaning(const Vec3& degrees) {
    Quat q = rotationAbout(kRight, -degrees.x);
    if (degrees.z != 0) q = rotationAbout(kBack, -degrees.z) * q;
    return degrees.y == 0 ? q : rotationAbout(kUp, degrees.y) * q;
}

void bendSpine(const SkeletonData& body, const Vec3& bend, BodyPose& pose) {
    const double bones = 1.0 + body.has(Bone::Chest) + body.has(Bone::UpperChest);
    const Quat each = leaning(bend / bones);
    for (const Bone bone : {Bone::Spine, Bone::Chest, Bone::UpperChest})
        if (body.has(bone)) pose[bone].rotation = each;
}

void lookAlong(const Vec3& gaze, const Quat& chest, BodyPose& pose) {
    constexpr double kMostTurn = 65;
    constexpr double kMostLookUp = 45;
    constexpr double kMostLookDown = 35;
    constexpr double kNeckShare = 0.4;
    const Vec3 way = rotate(inverse(chest), gaze);
    // What is behind is looked at over the shoulder, with no jump from one shoulder to the other.
    const Vec3 look{std::clamp(-atan2Degrees(way.y, length(flat(way))), -kMostLookUp, kMostLookDown),
                    -kMostTurn * unit(way).x, 0};
    pose[Bone::Neck].rotation = leaning(look * kNeckShare);
    pose[Bone::Head].rotation = inverse(pose[Bone::Neck].rotation) * leaning(look);
}

/// A shoulder rises with a raised arm, and comes forward with one that reaches.
void shrug(const Vec3& wrist, const Transform& chest, std::size_t side, double arm, BodyPose& pose) {
    constexpr double kMostRise = 30;
    constexpr double kMostForward = 14;
    Transform& shoulder = pose[shoulderBone(side)];
    const Vec3 way = limited((chest.toLocal(wrist) - shoulder.toWorld(pose[armOn(side).upper].position)) / arm, 1);
    const double rise = mix(-4, kMostRise, smoothStep((way.y + 0.5) / 1.5));
    shoulder.rotation = leaning({0, -kMostForward * way.z * signOf(side), -rise * signOf(side)});
}

void placeArm(const Posture& posture, std::size_t side, const Transform& chest, double length, BodyPose& pose) {
    HingedLimb arm(pose, armOn(side), chest * pose[shoulderBone(side)]);
    const Vec3 wrist = posture.wrists[side];
    arm.place(wrist + roundRoot(wrist - arm.root(), length, rotate(chest.rotation, berthOfArm(side))),
              posture.elbows[side]);
}

void placeLeg(const Posture& posture, std::size_t side, BodyPose& pose) {
    constexpr double kHangingPitch = 28;
    HingedLimb leg(pose, legOn(side));
    leg.place(posture.ankles[side], posture.knees[side]);
    const Vec3& foot = posture.feet[side];
    const double hangs = saturate(foot.z);
    leg.turnEnd(mix(leaning({foot.x, foot.y, 0}), leg.middle().rotation * leaning({kHangingPitch, 0, 0}), hangs));
    pose[legOn(side).end() + 1].rotation = rotationAbout(kRight, std::clamp(foot.x, 0.0, 45.0) * (1 - hangs));
}

} // namespace

Posture shifted(Posture posture, const Vec3& by) {
    posture.hips += by;
    for (const std::size_t side : kSides) {
        posture.wrists[side] += by;
        posture.ankles[side] += by;
    }
    return posture;
}

Vec3 shoulderOf(const Measures& m, const Posture& posture, std::size_t side) {
    const Quat pelvis = leaning(posture.tilt);
    return posture.hips + rotate(pelvis * leaning(posture.bend / 2), up(m.torso)) +
           rotate(pelvis * leaning(posture.bend), onSide(side, kRight * (m.shoulderWidth / 2)));
}

Posture standing(const Measures& m, double crouch) {
    Posture p{.hips = {0, standingHips(m) - 0.5 * m.leg * crouch, 0.2 * m.leg * crouch},
              .tilt = {32 * crouch, 0, 0},
              .bend = {2 + 26 * crouch, 0, 0}};
    for (const std::size_t side : kSides) {
        p.wrists[side] =
            shoulderOf(m, p, side) + onSide(side, mix({0.2, -0.95, -0.08}, Vec3{0.25, -0.7, -0.3}, crouch)) * m.arm;
        p.elbows[side] = onSide(side, {0.35, 0, 1});
        p.ankles[side] = onSide(side, {m.hipWidth * (0.6 + 0.25 * crouch), m.ankle, 0.02 * m.leg});
        p.knees[side] = onSide(side, {0.15 + 0.2 * crouch, 0, -1});
        p.feet[side] = {0, -8 * signOf(side), 0};
    }
    return p;
}

void strike(const SkeletonData& body, const Posture& posture, const Transform& frame, BodyPose& pose) {
    pose = body.tPose;
    pose[Bone::Hips] = {posture.hips, leaning(posture.tilt)};
    bendSpine(body, posture.bend, pose);
    const Transform chest = placeOf(pose, Bone::UpperChest);
    lookAlong(posture.gaze, chest.rotation, pose);
    for (const std::size_t side : kSides) {
        if (body.has(shoulderBone(side))) shrug(posture.wrists[side], chest, side, body.measures.arm, pose);
        placeArm(posture, side, chest, body.measures.arm, pose);
        relaxFingers(pose, side);
        placeLeg(posture, side, pose);
    }
    foldMissingBones(body, pose);
    pose[Bone::Hips] = frame * pose[Bone::Hips];
}

} // namespace piton
