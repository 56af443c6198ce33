#include "piton/ik.hpp"
#include "runtime/geometry/vectors.hpp"

namespace piton {
namespace {

constexpr double kShortestBone = 1e-9, kReached = 1e-6;

template <std::size_t Bones>
ChainResult<Bones> unsolved(const ChainJob<Bones>& job) {
    ChainResult<Bones> result{IkOutcome::Reached, job.joints, {}};
    Vec3 sum = job.target + job.pole + job.joints[0] + up(job.weight);
    for (std::size_t i = 0; i < Bones; ++i) {
        sum += job.joints[i + 1];
        if (distance(job.joints[i], job.joints[i + 1]) < kShortestBone) result.outcome = IkOutcome::ZeroLengthBone;
    }
    if (!std::isfinite(dot(sum, sum))) result.outcome = IkOutcome::NotFinite;
    return result;
}

/// The line from the root to the target, and the way out of it in which the chain bends.
struct Plane {
    Vec3 along, out;
    double reach;
};

template <std::size_t Bones>
Plane planeOf(const ChainJob<Bones>& job) {
    const Vec3 root = job.joints[0];
    const Vec3 before = unit(job.joints[Bones] - root, unit(job.joints[1] - root));
    const Vec3 way = mix(job.joints[Bones], job.target, saturate(job.weight)) - root;
    const Vec3 along = unit(way, before);
    // As the chain comes to point along its pole, the animation's own bend takes over, so the joint does not whip
    // round.
    const Vec3 animated = rotate(rotationBetween(before, along), unit(withoutPart(job.joints[1] - root, before)));
    const Vec3 poled = withoutPart(unit(job.pole), along) * saturate(job.weight);
    const Vec3 any = rotate(rotationBetween(kUp, along), {1, 0, 0});
    return {along, unit(poled + animated * (0.5 * saturate(1 - length(poled) / 0.5)), any), length(way)};
}

/// The corner of a triangle whose base runs `base` along the plane from `root`.
Vec3 apexOver(const Vec3& root, const Vec3& along, const Vec3& out, double base, double near, double far) {
    const double forwards = base > kShortestBone ? (squared(base) + squared(near) - squared(far)) / (2 * base) : 0;
    return root + along * std::clamp(forwards, -near, near) +
           out * std::sqrt(std::max(0.0, squared(near) - squared(forwards)));
}

template <std::size_t Bones>
ChainResult<Bones> finished(ChainResult<Bones> result, const ChainJob<Bones>& job, double shortfall) {
    Quat carried;
    for (std::size_t i = 0; i < Bones; ++i)
        carried = result.turns[i] = rotationBetween(rotate(carried, unit(job.joints[i + 1] - job.joints[i])),
                                                    unit(result.joints[i + 1] - result.joints[i])) *
                                    carried;
    result.outcome = std::abs(shortfall) > kReached ? IkOutcome::OutOfReach : IkOutcome::Reached;
    return result;
}

} // namespace

ChainResult<2> solveTwoBone(const ChainJob<2>& job) {
    ChainResult<2> result = unsolved(job);
    if (result.outcome != IkOutcome::Reached) return result;
    const double upper = distance(job.joints[0], job.joints[1]);
    const double lower = distance(job.joints[1], job.joints[2]);
    const Plane plane = planeOf(job);
    const double reach = std::clamp(plane.reach, std::abs(upper - lower), upper + lower);
    result.joints[1] = apexOver(job.joints[0], plane.along, plane.out, reach, upper, lower);
    result.joints[2] = job.joints[0] + plane.along * reach;
    return finished(result, job, plane.reach - reach);
}

ChainResult<3> solveThreeBone(const ChainJob<3>& job) {
    ChainResult<3> result = unsolved(job);
    if (result.outcome != IkOutcome::Reached) return result;
    const double a = distance(job.joints[0], job.joints[1]);
    const double b = distance(job.joints[1], job.joints[2]);
    const double c = distance(job.joints[2], job.joints[3]);
    const Plane plane = planeOf(job);
    const double reach = std::clamp(plane.reach, std::max(0.0, 2 * std::max({a, b, c}) - a - b - c), a + b + c);
    // The first two bones span a chord. It shortens as the whole chain does, within what its two triangles allow.
    const double shortest = std::max(std::abs(a - b), std::abs(reach - c));
    const double longest = std::max(shortest, std::min(a + b, reach + c));
    const double chord = std::clamp((a + b) * mix(0.5, 1.0, reach / (a + b + c)), shortest, longest);
    const Vec3 root = job.joints[0];
    result.joints[3] = root + plane.along * reach;
    result.joints[2] = apexOver(root, plane.along, plane.out, reach, chord, c);
    const Vec3 alongChord = unit(result.joints[2] - root, plane.out);
    result.joints[1] = apexOver(root, alongChord, cross(cross(plane.along, plane.out), alongChord), chord, a, b);
    return finished(result, job, plane.reach - reach);
}

} // namespace piton
