#include "runtime/animation/sampling.hpp"

#include "piton/animation.hpp"

namespace piton {
namespace {

struct FramePair {
    const Animation::Frame &before, &after;
    double share;
};

/// The animation has at least one frame.
FramePair framesAt(const Animation& animation, double fraction) {
    const std::size_t last = animation.frames.size() - 1;
    const double place = (fraction > 0 ? std::min(fraction, 1.0) : 0) * double(last);
    const auto first = std::size_t(place);
    return {animation.frames[first], animation.frames[std::min(first + 1, last)], place - double(first)};
}

/// Not of unit length, which `mix` puts right.
Quat unpacked(const std::array<std::int16_t, 4>& q) {
    return {double(q[0]), double(q[1]), double(q[2]), double(q[3])};
}

} // namespace

void sample(const Skeleton& skeleton, const Animation& animation, double fraction, BodyPose& pose) {
    const SkeletonData& data = dataOf(skeleton);
    pose = data.tPose;
    if (animation.frames.empty()) return;
    const auto [a, b, share] = framesAt(animation, fraction);
    for (std::size_t i = 0; i < kBoneCount; ++i)
        pose[i].rotation = mix(unpacked(a.rotations[i]), unpacked(b.rotations[i]), share);
    const Vec3 hips = mix({a.hips[0], a.hips[1], a.hips[2]}, Vec3{b.hips[0], b.hips[1], b.hips[2]}, share);
    pose[Bone::Hips].position = fromLegLengths(data.measures, hips);
    foldMissingBones(data, pose);
}

void blend(BodyPose& pose, const BodyPose& other, double weight) {
    if (!(weight > 0)) return;
    for (std::size_t i = 0; i < kBoneCount; ++i)
        pose[i] = {mix(pose[i].position, other[i].position, saturate(weight)),
                   mix(pose[i].rotation, other[i].rotation, saturate(weight))};
}

Planted plantedAt(const Animation& animation, double fraction) {
    Planted planted{};
    if (animation.frames.empty()) return planted;
    const auto [a, b, share] = framesAt(animation, fraction);
    for (std::size_t i = 0; i < planted.size(); ++i) planted[i] = mix(a.contacts[i], b.contacts[i], share);
    return planted;
}

Animation::Frame frameOf(const Skeleton& skeleton, const BodyPose& pose) {
    const auto packed = [](double part) { return std::int16_t(std::lround(32767 * part)); };
    Animation::Frame frame;
    for (std::size_t i = 0; i < kBoneCount; ++i) {
        const Quat q = normalised(pose[i].rotation);
        frame.rotations[i] = {packed(q.x), packed(q.y), packed(q.z), packed(q.w)};
    }
    const Vec3 hips = toLegLengths(skeleton.measures(), pose[Bone::Hips].position);
    frame.hips = {float(hips.x), float(hips.y), float(hips.z)};
    return frame;
}

} // namespace piton
