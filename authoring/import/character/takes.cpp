#include "authoring/import/character/takes.hpp"

#include "runtime/animation/skeleton.hpp"

namespace piton {
namespace {

/// The lowest joint above the hips that rests on the floor.
std::optional<std::size_t> findRootJoint(const Armature& armature, const Skeleton& skeleton) {
    std::optional<std::size_t> joint = armature.parentOf(dataOf(skeleton).jointOf(Bone::Hips));
    while (joint && std::abs(skeleton.placement().toWorld(armature.places[*joint]).y) > skeleton.measures().leg / 4)
        joint = armature.parentOf(*joint);
    return joint;
}

/// The first and last key's time. Lists of one key say nothing, as a channel that is not animated has one at 0.
std::pair<double, double> spanOf(const Take& take) {
    double first = Box::kHuge;
    double last = -Box::kHuge;
    const auto add = [&](const auto& keys) {
        if (keys.size() < 2) return;
        first = std::min(first, keys.front().seconds);
        last = std::max(last, keys.back().seconds);
    };
    for (const auto& [node, motion] : take.motions) {
        add(motion.positions);
        add(motion.rotations);
    }
    return first <= last ? std::pair(first, last) : std::pair(0.0, 0.0);
}

} // namespace

double durationOf(const Take& take) {
    const auto [first, last] = spanOf(take);
    return last - first;
}

Performance perform(const RigFile& file, const Take& take, const Armature& armature, const Skeleton& skeleton,
                    const std::optional<Interval>& range) {
    constexpr double kFramesPerSecond = 30;
    constexpr double kLongestSeconds = 600; // The rest is left out.
    const auto [from, until] = range.value_or(Interval{0, durationOf(take)});
    const double first = spanOf(take).first + from;
    Performance performance{.duration = std::clamp(until - from, 1 / kFramesPerSecond, kLongestSeconds)};
    const long intervals = std::lround(performance.duration * kFramesPerSecond);
    const auto root = findRootJoint(armature, skeleton);
    std::vector<Affine> worlds(file.nodes.size());
    std::vector<Transform> placed(armature.joints.size());
    for (long frame = 0; frame <= intervals; ++frame) {
        const double seconds = first + performance.duration * double(frame) / double(intervals);
        for (std::size_t i = 0; i < worlds.size(); ++i) {
            const auto motion = take.motions.find(i);
            const Affine local = motion == take.motions.end() ? file.nodes[i].local : motion->second.at(seconds);
            worlds[i] = file.nodes[i].parent < 0 ? local : worlds[std::size_t(file.nodes[i].parent)] * local;
        }
        for (std::size_t i = 0; i < placed.size(); ++i)
            placed[i] = skeleton.placement() * rigidOf(worlds[armature.nodes[i]]);
        fromPlacedJoints(dataOf(skeleton), placed, performance.poses.emplace_back());
        if (root)
            performance.roots.push_back(placed[*root] * dataOf(skeleton).unbind[*root] * inverse(skeleton.placement()));
    }
    return performance;
}

} // namespace piton
