#include "authoring/bake/spikes.hpp"

#include "runtime/rules/grip.hpp"

namespace piton {
namespace {

/// The ways that the faces round a vertex look, if it is a tip: the highest point there, with no level edge that is
/// long enough to have been found as a lip.
std::vector<Vec3> sidesOfTip(const Group& group, std::span<const std::uint32_t> corners, const Tuning& tuning) {
    constexpr double kSameSide = 0.7; // The cosine of 45°.
    const auto pointAt = [&](std::uint32_t corner) { return widened(group.faces[corner / 3].corners[corner % 3]); };
    std::vector<Vec3> sides;
    for (const std::uint32_t corner : corners) {
        for (const std::uint32_t other : {cornerAfter(corner), cornerBefore(corner)}) {
            const Vec3 edge = pointAt(other) - pointAt(corner);
            if (edge.y > kSkin || (edge.y > -kSkin && length(edge) >= tuning.bake.minHoldLength)) return {};
        }
        const Vec3 side = heading(group.faces[corner / 3].triangle().areaNormal(), {});
        const auto isSame = [&](const Vec3& known) { return std::abs(dot(known, side)) > kSameSide; };
        if (side != Vec3{} && std::none_of(sides.begin(), sides.end(), isSame))
            sides.insert(sides.end(), {side, -side});
    }
    return sides;
}

} // namespace

std::vector<BlockedLip> findBlockedTips(const Geometry& level, const Group& group, const Weld& weld, const Env& env) {
    std::vector<BlockedLip> tips;
    const auto blocks = [](const Part& part) { return part.role == Role::Block && !part.isContext; };
    if (std::none_of(level.parts.begin(), level.parts.end(), blocks)) return tips;
    for (std::uint32_t vertex = 0; vertex < weld.vertexCount(); ++vertex) {
        const auto corners = weld.cornersAt(vertex);
        if (!blocks(level.parts[group.partOf[corners[0] / 3]])) continue;
        const Vec3 tip = widened(group.faces[corners[0] / 3].corners[corners[0] % 3]);
        for (const Vec3& side : sidesOfTip(group, corners, env.tuning)) {
            const double least = env.tuning.ledge.minDepth;
            if (measureTop(env, tip, side, least) < least && !checkGrip(env, tip, side))
                tips.push_back({group.body, rounded(Curve{{tip}, {side}})});
        }
    }
    // By geometry alone, so that the order of the file's faces does not matter.
    std::sort(tips.begin(), tips.end(), [](const BlockedLip& a, const BlockedLip& b) {
        return a.curve.points != b.curve.points ? comesBefore(a.curve.points[0], b.curve.points[0])
                                                : comesBefore(a.curve.normals[0], b.curve.normals[0]);
    });
    return tips;
}

} // namespace piton
