#include "piton/ik.hpp"
#include "runtime/geometry/vectors.hpp"

namespace piton {
namespace {

/// A shorter bone has no reliable direction.
constexpr double kShortestBone = 1e-9;
/// A chain that ends this near its target has reached it; the rest is rounding.
constexpr double kReached = 1e-6;

/// The chain as it was given, with the outcome Reached unless the job is invalid.
template <std::size_t Bones>
ChainResult<Bones> unsolved(const ChainJob<Bones>& job) {
    ChainResult<Bones> result{IkOutcome::Reached, job.joints, {}};
    // One NaN or infinity among the inputs makes their sum not finite.
    Vec3 sum = job.target + job.pole + job.joints[0] + up(job.weight);
    for (std::size_t i = 0; i < Bones; ++i) {
        sum += job.joints[i + 1];
        if (distance(job.joints[i], job.joints[i + 1]) < kShortestBone) result.outcome = IkOutcome::ZeroLengthBone;
    }
    if (!std::isfinite(dot(sum, sum))) result.outcome = IkOutcome::NotFinite;
    return result;
}

/// The plane that a chain bends in. `along` points from the root to the target, which is `reach` away, and `out`
/// towards the bend.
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
    // As the chain comes to point along its pole, the animation's own bend takes over, so the joint does not flip.
    constexpr double kWeakPole = 0.5; // The sine of 30°: the angle from the pole at which that begins.
    const Vec3 animated = rotate(rotationBetween(before, along), unit(withoutPart(job.joints[1] - root, before)));
    const Vec3 poled = withoutPart(unit(job.pole), along) * saturate(job.weight);
    const Vec3 any = rotate(rotationBetween(kUp, along), {1, 0, 0});
    return {along, unit(poled + animated * (kWeakPole * saturate(1 - length(poled) / kWeakPole)), any), length(way)};
}

/// The apex of a triangle whose base runs from `root` for `base` in the direction `along`. The apex is `near` from the
/// root, and `far` from the base's other end.
Vec3 apexOver(const Vec3& root, const Vec3& along, const Vec3& out, double base, double near, double far) {
    const double forwards = base > kShortestBone ? (squared(base) + squared(near) - squared(far)) / (2 * base) : 0;
    return root + along * std::clamp(forwards, -near, near) +
           out * std::sqrt(std::max(0.0, squared(near) - squared(forwards)));
}

/// Fills in the turns and the outcome from the solved positions.
template <std::size_t Bones>
ChainResult<Bones> finished(ChainResult<Bones> result, const ChainJob<Bones>& job, double shortfall) {
    Quat carried;
    for (std::size_t i = 0; i < Bones; ++i) {
        const Vec3 before = rotate(carried, unit(job.joints[i + 1] - job.joints[i]));
        const Vec3 after = unit(result.joints[i + 1] - result.joints[i]);
        carried = rotationBetween(before, after) * carried;
        result.turns[i] = carried;
    }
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
