// Reading an Animation between its frames.
#pragma once
#include "runtime/animation/skeleton.hpp"

namespace piton {

/// How firmly each limb is planted, in the order of Animation::Frame::contacts.
using Planted = std::array<double, 4>;
inline constexpr std::size_t kFirstFoot = 2;
Planted plantedAt(const Animation& animation, double fraction);

/// A length of an Animation::Frame, in the character's frame of a body with these measures.
inline Vec3 fromLegLengths(const Measures& measures, const Vec3& place) {
    return place * measures.leg + up(measures.ankle);
}
inline Vec3 toLegLengths(const Measures& measures, const Vec3& place) {
    return (place - up(measures.ankle)) / measures.leg;
}
/// Its rotations and hips.
Animation::Frame frameOf(const Skeleton& skeleton, const BodyPose& pose);

/// From 0 up to 1.
inline double wrapped(double cycles) {
    return cycles - std::floor(cycles);
}

} // namespace piton
