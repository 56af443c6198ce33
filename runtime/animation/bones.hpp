// How the humanoid bones hang together.
#pragma once
#include "piton/avatar.hpp"
#include "runtime/geometry/vectors.hpp"

namespace piton {

inline constexpr Vec3 kRight{1, 0, 0}, kBack{0, 0, 1};
/// Sides are 0 for the left and 1 for the right, as in Contacts.
inline constexpr std::array<std::size_t, 2> kSides{0, 1};
constexpr double signOf(std::size_t side) {
    return side == 0 ? -1 : 1;
}

constexpr Bone operator+(Bone bone, std::size_t steps) {
    return Bone(std::size_t(bone) + steps);
}
constexpr Bone shoulderBone(std::size_t side) {
    return side == 0 ? Bone::LeftShoulder : Bone::RightShoulder;
}
inline constexpr std::size_t kFingers = 5, kPhalanges = 3;
/// The thumb is finger 0.
constexpr Bone fingerBone(std::size_t side, std::size_t finger, std::size_t phalanx = 0) {
    return Bone::LeftThumbMetacarpal + (kPhalanges * (kFingers * side + finger) + phalanx);
}

/// An arm or a leg, as it is in the T-pose.
struct Limb {
    Bone upper;
    Vec3 along; ///< From its root to its end.
    Vec3 hinge; ///< It folds by a positive turn about this.

    constexpr Bone lower() const { return upper + 1; }
    constexpr Bone end() const { return upper + 2; }
};
constexpr Limb armOn(std::size_t side) {
    return {shoulderBone(side) + 1, kRight * signOf(side), kUp * signOf(side)};
}
constexpr Limb legOn(std::size_t side) {
    return {side == 0 ? Bone::LeftUpperLeg : Bone::RightUpperLeg, -kUp, -kRight};
}

/// The hips are their own parent.
constexpr Bone parentBone(Bone bone) {
    if (bone == Bone::Hips || bone == Bone::LeftUpperLeg || bone == Bone::RightUpperLeg) return Bone::Hips;
    if (bone == Bone::LeftEye || bone == Bone::RightEye || bone == Bone::Jaw) return Bone::Head;
    if (bone == Bone::LeftShoulder || bone == Bone::RightShoulder) return Bone::UpperChest;
    if (bone >= fingerBone(0, 0) && (std::size_t(bone) - std::size_t(fingerBone(0, 0))) % kPhalanges == 0)
        return armOn(bone >= fingerBone(1, 0)).end();
    return Bone(std::size_t(bone) - 1);
}
inline constexpr auto kParentBones = [] {
    std::array<Bone, kBoneCount> parents{};
    for (std::size_t i = 0; i < kBoneCount; ++i) parents[i] = parentBone(Bone(i));
    return parents;
}();

/// A bone in the frame that the hips are in.
inline Transform placeOf(const BodyPose& pose, Bone bone) {
    Transform place = pose[bone];
    while (bone != Bone::Hips) {
        bone = kParentBones[std::size_t(bone)];
        place = pose[bone] * place;
    }
    return place;
}
/// All of them.
inline void placeBones(const BodyPose& pose, PerBone<Transform>& placed) {
    placed[0] = pose[0];
    for (std::size_t i = 1; i < kBoneCount; ++i) placed[i] = placed[kParentBones[i]] * pose[i];
}

inline Quat mix(const Quat& a, const Quat& b, double fraction) {
    const double keep = 1 - fraction;
    const double take = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -fraction : fraction;
    const Quat q{a.x * keep + b.x * take, a.y * keep + b.y * take, a.z * keep + b.z * take, a.w * keep + b.w * take};
    const double scale = 1 / std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return {q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}
/// The part of a rotation that is about an axis.
inline Quat twistOf(const Quat& q, const Vec3& unitAxis) {
    const Vec3 part = unitAxis * dot(unitAxis, {q.x, q.y, q.z});
    return normalised({part.x, part.y, part.z, q.w});
}
/// The rotation that takes one unit vector to another, and a second, square to it, as near as it can to a fourth.
inline Quat rotationOnto(const Vec3& from, const Vec3& fromSide, const Vec3& to, const Vec3& toSide) {
    const Quat aimed = rotationBetween(from, to);
    const Vec3 side = rotate(aimed, fromSide);
    const Vec3 wanted = unit(withoutPart(toSide, to), side);
    constexpr double kOpposite = -0.999999;
    return (dot(side, wanted) < kOpposite ? Quat{to.x, to.y, to.z, 0} : rotationBetween(side, wanted)) * aimed;
}

} // namespace piton
