// Bones by the skeleton's shape, where their names say nothing: a humanoid has two long pairs of mirrored chains.
#include "authoring/import/character/bone_map.hpp"
#include "runtime/animation/bones.hpp"

namespace piton {
namespace {

using JointChain = std::vector<std::size_t>;

/// For each joint, the longest way down from it through joints that have skin, or lead to some.
class Reaches {
public:
    explicit Reaches(const Armature& armature)
        : m_armature(armature), m_length(armature.joints.size()), m_next(armature.joints.size()),
          m_counts(armature.joints.size()) {
        for (std::size_t i = m_length.size(); i-- > 0;) {
            m_counts[i] = m_counts[i] || armature.flesh[i] > 0;
            const auto parent = armature.parentOf(i);
            if (!parent || !m_counts[i]) continue;
            m_counts[*parent] = true;
            if (fromParent(i) < m_length[*parent]) continue;
            m_length[*parent] = fromParent(i);
            m_next[*parent] = i;
        }
    }

    bool counts(std::size_t joint) const { return m_counts[joint]; }
    double link(std::size_t joint) const {
        return distance(m_armature.places[joint], m_armature.places[m_armature.parentOf(joint).value_or(joint)]);
    }
    double fromParent(std::size_t joint) const { return link(joint) + m_length[joint]; }
    JointChain chainFrom(std::size_t joint) const {
        JointChain chain;
        for (std::optional<std::size_t> at = joint; at; at = m_next[*at]) chain.push_back(*at);
        return chain;
    }

private:
    const Armature& m_armature;
    std::vector<double> m_length;
    std::vector<std::optional<std::size_t>> m_next;
    std::vector<bool> m_counts;
};

/// Two chains that leave one joint as mirror images.
struct Fork {
    std::size_t joint = 0;
    std::array<JointChain, 2> chains;
    double length = 0;
};

std::vector<Fork> findForks(const Armature& armature, const Reaches& reaches) {
    constexpr double kAlikeWithin = 0.08;
    std::vector<Fork> forks;
    for (std::size_t a = 0; a < armature.joints.size(); ++a) {
        const auto parent = armature.parentOf(a);
        if (!parent || !reaches.counts(a)) continue;
        for (const std::size_t b : armature.childrenOf(*parent)) {
            const double size = reaches.fromParent(a);
            if (b <= a || !reaches.counts(b) || std::abs(size - reaches.fromParent(b)) > kAlikeWithin * size ||
                std::abs(reaches.link(a) - reaches.link(b)) > kAlikeWithin * size / 4)
                continue;
            Fork fork{*parent, {reaches.chainFrom(a), reaches.chainFrom(b)}, size};
            if (fork.chains[0].size() >= 3 && fork.chains[0].size() == fork.chains[1].size())
                forks.push_back(std::move(fork));
        }
    }
    std::stable_sort(forks.begin(), forks.end(), [](const Fork& a, const Fork& b) { return a.length > b.length; });
    return forks;
}

/// How much of a chain comes before the fingers, which fan out from the hand. Twist bones fan out too, but end there.
std::size_t countUpToHand(const Armature& armature, const Reaches& reaches, const JointChain& chain) {
    const auto isFinger = [&](std::size_t joint) { return reaches.chainFrom(joint).size() > 1; };
    for (std::size_t i = 2; i < chain.size(); ++i) {
        const std::vector<std::size_t> children = armature.childrenOf(chain[i]);
        if (std::count_if(children.begin(), children.end(), isFinger) > 2) return i + 1;
    }
    return chain.size();
}

/// The places in a fork's chains of a limb's three joints: two long straight halves of about one length. A collarbone
/// starts too near the middle to be the first.
std::array<std::size_t, 3> findLimbIn(const Armature& armature, const Reaches& reaches, const Fork& fork,
                                      double leastApart) {
    constexpr std::size_t kLongestChain = 12;
    constexpr double kPerSkippedJoint = 0.02;
    constexpr double kPerBend = 10;
    const JointChain& chain = fork.chains[0];
    const auto span = [&](std::size_t a, std::size_t b) {
        return distance(armature.places[chain[a]], armature.places[chain[b]]) / fork.length;
    };
    std::array<std::size_t, 3> best{0, 1, 2};
    double bestScore = -Box::kHuge;
    const std::size_t count = std::min(countUpToHand(armature, reaches, chain), kLongestChain);
    for (std::size_t root = 0; root < count; ++root) {
        if (distance(armature.places[chain[root]], armature.places[fork.chains[1][root]]) < leastApart * fork.length)
            continue;
        double along = 0;
        for (std::size_t end = root + 1; end < count; ++end) {
            along += span(end - 1, end);
            for (std::size_t middle = root + 1; middle < end; ++middle) {
                const double upper = span(root, middle);
                const double lower = span(middle, end);
                const double score = std::min(upper, lower) - std::abs(upper - lower) / 2 -
                                     kPerBend * (along - upper - lower) - kPerSkippedJoint * double(end - root);
                if (score <= bestScore) continue;
                bestScore = score;
                best = {root, middle, end};
            }
        }
    }
    return best;
}

/// Toes point forward. With none, it is the side of the ankle that most of the foot's skin is on.
Vec3 towardsToes(const Armature& armature, const Reaches& reaches, std::size_t ankle) {
    const Vec3 from = armature.places[ankle];
    if (const JointChain foot = reaches.chainFrom(ankle); foot.size() > 1) return armature.places[foot.back()] - from;
    Vec3 sum;
    for (const SkinPart& part : armature.skin)
        for (const SkinVertex& vertex : part.vertices)
            if (vertex.joints[0] == ankle) sum += widened(vertex.position) - from;
    return sum;
}

Vec3 findForward(const Armature& armature, const Reaches& reaches, std::array<std::size_t, 2> ankles,
                 const Vec3& upwards) {
    const Vec3 toes = towardsToes(armature, reaches, ankles[0]) + towardsToes(armature, reaches, ankles[1]);
    return unit(withoutPart(toes, upwards), kBack);
}

} // namespace

void mapLimbsByShape(const Armature& armature, BoneMap& map) {
    constexpr double kLeastShoulderWidth = 0.22; // Of the way from the spine to the fingertips.
    const Reaches reaches(armature);
    std::vector<Fork> forks = findForks(armature, reaches);
    if (forks.size() < 2) return;
    const auto heightOf = [&](const Fork& fork) { return armature.places[fork.chains[0][0]].y; };
    const bool isNested =
        forks[0].joint != forks[1].joint &&
        armature.isBelow(std::max(forks[0].joint, forks[1].joint), std::min(forks[0].joint, forks[1].joint));
    if (isNested ? forks[0].joint > forks[1].joint : heightOf(forks[0]) > heightOf(forks[1]))
        std::swap(forks[0], forks[1]);
    const Fork& legs = forks[0];
    const Fork& arms = forks[1];
    const std::array inLeg = findLimbIn(armature, reaches, legs, 0);
    const std::array inArm = findLimbIn(armature, reaches, arms, kLeastShoulderWidth);
    const auto middleOf = [&](const Fork& fork, std::size_t i) {
        return mix(armature.places[fork.chains[0][i]], armature.places[fork.chains[1][i]], 0.5);
    };
    const Vec3 upwards = unit(middleOf(arms, inArm[0]) - middleOf(legs, inLeg[2]), kUp);
    const Vec3 right =
        cross(findForward(armature, reaches, {legs.chains[0][inLeg[2]], legs.chains[1][inLeg[2]]}, upwards), upwards);
    const auto take = [&](const Fork& fork, const std::array<std::size_t, 3>& places, Limb (*limbOn)(std::size_t)) {
        for (const JointChain& chain : fork.chains) {
            const Limb limb = limbOn(dot(armature.places[chain[places[0]]] - middleOf(fork, places[0]), right) > 0);
            for (std::size_t i = 0; i < places.size(); ++i) offer(map, limb.upper + i, chain[places[i]]);
        }
    };
    take(legs, inLeg, legOn);
    take(arms, inArm, armOn);
}

bool areSidesSwapped(const Armature& armature, const BoneMap& map) {
    const auto jointOf = [&](Bone bone) { return std::size_t(map[bone].value_or(0)); };
    const auto at = [&](Bone bone) { return armature.places[jointOf(bone)]; };
    if (!armature.isMirrored[jointOf(Bone::LeftUpperLeg)] || !armature.isMirrored[jointOf(Bone::RightUpperLeg)])
        return false;
    const Vec3 upwards =
        unit(at(Bone::LeftUpperArm) + at(Bone::RightUpperArm) - at(Bone::LeftFoot) - at(Bone::RightFoot), kUp);
    const Vec3 forward =
        findForward(armature, Reaches(armature), {jointOf(Bone::LeftFoot), jointOf(Bone::RightFoot)}, upwards);
    return dot(cross(forward, upwards), at(Bone::RightUpperLeg) - at(Bone::LeftUpperLeg)) < 0;
}

void mapFingersByShape(const Armature& armature, BoneMap& map) {
    const Reaches reaches(armature);
    for (const std::size_t side : kSides) {
        const auto hand = map[armOn(side).end()];
        if (!hand || map[fingerBone(side, 1)] || map[fingerBone(side, 2)]) continue;
        std::vector<JointChain> fingers;
        for (const std::size_t child : armature.childrenOf(*hand))
            if (reaches.counts(child) && !isMapped(map, child)) fingers.push_back(reaches.chainFrom(child));
        // A fourth joint is in the palm.
        for (JointChain& finger : fingers)
            if (finger.size() > kPhalanges) finger.erase(finger.begin());
        const auto sortFrom = [&](Vec3 place) {
            std::stable_sort(fingers.begin(), fingers.end(), [&](const JointChain& a, const JointChain& b) {
                return distance(armature.places[a[0]], place) < distance(armature.places[b[0]], place);
            });
        };
        // The thumb starts nearest to the wrist, and the others follow it across the hand.
        sortFrom(armature.places[*hand]);
        const auto thumb = map[fingerBone(side, 0)];
        if (thumb || !fingers.empty()) sortFrom(armature.places[thumb ? *thumb : fingers[0][0]]);
        const std::size_t first = thumb || fingers.size() == 1 ? 1 : 0;
        for (std::size_t i = 0; i < fingers.size() && first + i < kFingers; ++i)
            for (std::size_t k = 0; k < std::min(kPhalanges, fingers[i].size()); ++k)
                offer(map, fingerBone(side, first + i, k), fingers[i][k]);
    }
}

} // namespace piton
