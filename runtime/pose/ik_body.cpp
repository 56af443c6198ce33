// Full-body IK. It solves for a rotation of each bone rather than for positions, so bones cannot change length.
#include "piton/ik.hpp"
#include "runtime/geometry/vectors.hpp"
#include "runtime/pose/ik_limb.hpp"

namespace piton {
namespace {

/// A limb this near its target has reached it: a millimetre, which cannot be seen.
constexpr double kLimbOnTarget = 1e-3;
/// The torso stops moving once the limbs fall short by less than this in total.
constexpr double kTorsoConverged = 1e-6;
/// A limb is asked for only this fraction of its length, since a joint that locks straight pops.
constexpr double kUsableLimbLength = 0.995;
/// The fraction of a limb's shortfall that one spine bone makes up in a pass. Small, so that the bend is spread out.
constexpr double kSpineGain = 0.25;
/// The same for the hips. Below 1, so that limbs that pull the same way do not make them oscillate.
constexpr double kHipGain = 0.6;

class Body {
public:
    Body(const FullBodyJob& job, std::span<Vec3> positions) : m_job(job), m_positions(positions) {
        for (const LimbGoal& goal : job.goals) m_limbs[goal.joint] = limbOf(job.joints, goal);
    }

    IkOutcome solve(std::span<Quat> turns) {
        updatePositions();
        // The spine has the first half of the iterations to itself; the hips then make up what is left.
        for (int i = 0; i < m_job.iterations; ++i) {
            const bool withHips = 2 * i >= m_job.iterations;
            if (!pullTorso(withHips)) break;
        }
        IkOutcome outcome = IkOutcome::Reached;
        for (const LimbGoal& goal : m_job.goals) solveLimb(goal);
        for (const LimbGoal& goal : m_job.goals)
            if (goal.weight > 0 && distance(m_positions[goal.joint], targetOf(goal)) > kLimbOnTarget)
                outcome = IkOutcome::OutOfReach;
        std::copy_n(m_turns.begin(), turns.size(), turns.begin());
        return outcome;
    }

private:
    std::size_t parentOf(std::size_t joint) const { return std::size_t(m_job.joints[joint].parent); }
    Vec3 animatedBone(std::size_t joint) const {
        return m_job.joints[joint].position - m_job.joints[parentOf(joint)].position;
    }

    /// Forward kinematics: works out every position from the swings.
    void updatePositions() {
        m_positions[0] = m_job.joints[0].position + m_hipShift;
        for (std::size_t i = 1; i < m_positions.size(); ++i) {
            m_turns[i] = m_turns[parentOf(i)] * m_swings[i];
            m_positions[i] = m_positions[parentOf(i)] + rotate(m_turns[i], animatedBone(i));
        }
    }

    /// Points a bone this way, as far as its limit lets it.
    void aim(std::size_t joint, const Vec3& way) {
        const Vec3 rest = unit(animatedBone(joint), kUp);
        const Vec3 wanted = unit(rotate(inverse(m_turns[parentOf(joint)]), way), rest);
        const double limit = std::max(0.0, m_job.joints[joint].maxSwing);
        const Quat free = rotationBetween(rest, wanted);
        m_swings[joint] =
            degreesBetween(rest, wanted) <= limit ? free : rotationAbout(unit({free.x, free.y, free.z}, kUp), limit);
        updatePositions();
    }

    /// The same for the bones from one joint down to another, which turn as one.
    void aimStretch(std::size_t from, std::size_t to, const Vec3& way) {
        std::size_t first = to;
        while (parentOf(first) != from) first = parentOf(first);
        const Quat turn = rotationBetween(unit(m_positions[to] - m_positions[from], kUp), unit(way, kUp));
        aim(first, first == to ? way : rotate(turn, m_positions[first] - m_positions[from]));
    }

    Vec3 targetOf(const LimbGoal& goal) const {
        return goal.weight >= 1 ? goal.target
                                : mix(m_job.joints[goal.joint].position, goal.target, saturate(goal.weight));
    }

    /// How the root of a limb would have to move for the limb to reach.
    Vec3 shortfallOf(const LimbGoal& goal) const {
        if (goal.weight <= 0) return {};
        const auto [root, middle, end] = m_limbs[goal.joint];
        const auto animated = [&](std::size_t joint) { return m_job.joints[joint].position; };
        const Vec3 way = targetOf(goal) - m_positions[root];
        const double reach = kUsableLimbLength *
                             (distance(animated(end), animated(middle)) + distance(animated(middle), animated(root)));
        return (way - limited(way, reach)) * saturate(goal.pull);
    }

    /// One pass of bending the spine towards targets that are out of reach. Returns false once all are within reach.
    bool pullTorso(bool withHips) {
        Vec3 shift;
        double totalShortfall = 0;
        for (const LimbGoal& goal : m_job.goals) {
            const std::size_t root = m_limbs[goal.joint].root;
            for (std::size_t bone = root; bone > 0 && shortfallOf(goal) != Vec3{}; bone = parentOf(bone)) {
                const Vec3 pivot = m_positions[parentOf(bone)];
                const Vec3 lever = m_positions[root] - pivot;
                const Quat turn = rotationBetween(
                    unit(lever, kUp), unit(lever + limited(shortfallOf(goal), length(lever)) * kSpineGain, kUp));
                aim(bone, rotate(turn, m_positions[bone] - pivot));
            }
            shift += shortfallOf(goal);
            totalShortfall += length(shortfallOf(goal));
        }
        if (withHips) m_hipShift = limited(m_hipShift + shift * kHipGain, std::max(0.0, m_job.maxHipShift));
        updatePositions();
        return totalShortfall > kTorsoConverged;
    }

    void solveLimb(const LimbGoal& goal) {
        if (goal.weight <= 0) return;
        const auto [root, middle, end] = m_limbs[goal.joint];
        const ChainResult<2> limb = solveTwoBone({{m_positions[root], m_positions[middle], m_positions[end]},
                                                  targetOf(goal),
                                                  goal.pole * saturate(goal.weight)});
        aimStretch(root, middle, limb.joints[1] - limb.joints[0]);
        aimStretch(middle, end, targetOf(goal) - m_positions[middle]);
    }

    const FullBodyJob& m_job;
    std::span<Vec3> m_positions;
    Vec3 m_hipShift;
    std::array<LimbJoints, FullBodyJob::kMostJoints> m_limbs{}; // By the joint of each goal.
    std::array<Quat, FullBodyJob::kMostJoints> m_swings{};      // Each bone's turn, relative to its parent.
    std::array<Quat, FullBodyJob::kMostJoints> m_turns{};       // The same, combined with those of all its ancestors.
};

/// What is wrong with a job, or Reached if nothing is.
IkOutcome checkJob(const FullBodyJob& job, std::size_t positions, std::size_t turns) {
    const std::size_t count = job.joints.size();
    if (count == 0 || count > FullBodyJob::kMostJoints || positions != count || (turns != 0 && turns != count))
        return IkOutcome::BadSkeleton;
    // One NaN or infinity among the inputs makes their sum not finite.
    Vec3 sum = up(job.maxHipShift);
    for (std::size_t i = 0; i < count; ++i) {
        if (i > 0 && (job.joints[i].parent < 0 || std::size_t(job.joints[i].parent) >= i))
            return IkOutcome::BadSkeleton;
        sum += job.joints[i].position + up(job.joints[i].maxSwing);
    }
    for (const LimbGoal& goal : job.goals) {
        if (goal.joint == 0 || goal.joint >= count || job.joints[goal.joint].parent == 0) return IkOutcome::BadSkeleton;
        if (!namesItsLimb(job.joints, goal)) return IkOutcome::BadSkeleton;
        sum += goal.target + goal.pole + up(goal.pull + goal.weight);
    }
    return std::isfinite(dot(sum, sum)) ? IkOutcome::Reached : IkOutcome::NotFinite;
}

} // namespace

IkOutcome solveFullBody(const FullBodyJob& job, std::span<Vec3> positions, std::span<Quat> turns) {
    const IkOutcome fault = checkJob(job, positions.size(), turns.size());
    if (fault == IkOutcome::Reached) return Body(job, positions).solve(turns);
    for (std::size_t i = 0; i < std::min(positions.size(), job.joints.size()); ++i)
        positions[i] = job.joints[i].position;
    std::fill(turns.begin(), turns.end(), Quat{});
    return fault;
}

} // namespace piton
