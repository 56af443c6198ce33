// A procedural pose, in the terms that an animator would block it out in. It is the same for any rig, and all of it is
// vectors, so that postures can be mixed. Angles are in degrees. The figures in the files that make postures are
// fractions of the body's own measures, chosen by eye; no rule depends on them.
#pragma once
#include "runtime/animation/skeleton.hpp"

namespace piton {

/// Its places are in any one frame with +Y up and -Z forward. Each array is left, then right.
struct Posture {
    Vec3 hips;
    Vec3 tilt; ///< Of the pelvis: X leans it forward, Y turns it to the left, and Z leans it to the right.
    Vec3 bend; ///< The same for the chest, relative to the pelvis. The spine shares it out.
    Vec3 gaze = kForward;
    std::array<Vec3, 2> wrists{}, ankles{};
    std::array<Vec3, 2> elbows{}, knees{}; ///< The ways that they point.
    /// X raises the heel, and Y turns the toes to the left. Z goes from 0, where that is all, to 1, where the foot
    /// hangs from its shin.
    std::array<Vec3, 2> feet{};
};

/// Applies `combine` to each of their vectors in turn.
template <class Combine, class... Postures>
Posture combined(const Combine& combine, const Postures&... all) {
    Posture p{combine(all.hips...), combine(all.tilt...), combine(all.bend...), combine(all.gaze...)};
    for (const std::size_t side : kSides) {
        p.wrists[side] = combine(all.wrists[side]...);
        p.ankles[side] = combine(all.ankles[side]...);
        p.elbows[side] = combine(all.elbows[side]...);
        p.knees[side] = combine(all.knees[side]...);
        p.feet[side] = combine(all.feet[side]...);
    }
    return p;
}
inline Posture mix(const Posture& a, const Posture& b, double fraction) {
    return combined([&](const Vec3& u, const Vec3& v) { return mix(u, v, fraction); }, a, b);
}

/// A vector whose X is outwards on this side.
constexpr Vec3 onSide(std::size_t side, const Vec3& v) {
    return {v.x * signOf(side), v.y, v.z};
}
Posture shifted(Posture posture, const Vec3& by);
/// About where a shoulder joint is.
Vec3 shoulderOf(const Measures& m, const Posture& posture, std::size_t side);
/// The height of the hips with the knees at ease.
inline double standingHips(const Measures& m) {
    return m.ankle + 0.98 * m.leg;
}
/// At the origin. With a `crouch` of 1 it is about two thirds as tall.
Posture standing(const Measures& m, double crouch = 0);

/// `frame` is where the posture's frame is in the character's.
void strike(const SkeletonData& body, const Posture& posture, const Transform& frame, BodyPose& pose);

} // namespace piton
