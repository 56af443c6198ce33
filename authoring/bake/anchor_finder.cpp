#include "authoring/bake/anchor_finder.hpp"

#include "runtime/profile/keys.hpp"
#include "runtime/rules/hold.hpp"

namespace piton {
namespace {

std::vector<Line> linesOf(std::span<const AnchorDoc> anchors) {
    std::vector<Line> lines;
    lines.reserve(anchors.size());
    for (const AnchorDoc& anchor : anchors) lines.push_back(Line::of(anchor.curve));
    return lines;
}

std::vector<Box> boxesOf(std::span<const Line> lines) {
    std::vector<Box> boxes(lines.size());
    for (std::size_t i = 0; i < lines.size(); ++i)
        for (const cooked::Knot& knot : lines[i].knots) boxes[i].add(knot.point);
    return boxes;
}

} // namespace

bool runsThrough(const AnchorPoint& there, double length, const AnchorPoint& at, const AnchorType& type) {
    const Vec3 way = at.point - there.point;
    const bool isBeyondEnd = length > 0 && std::abs(dot(way, there.tangent)) > kSamePlace;
    return dot(way, way) <= squared(kHand) && !isBeyondEnd &&
           (isTwoSided(type) || dot(there.normal, at.normal) > kSameSideDot);
}

AnchorFinder::AnchorFinder(std::span<const AnchorDoc> anchors, const Profile& profile)
    : m_anchors(anchors), m_profile(profile), m_lines(linesOf(anchors)), m_index(boxesOf(m_lines)) {}

const AnchorDoc* AnchorFinder::at(const AnchorPoint& at, Stance stance) const {
    std::pair<double, std::uint32_t> best{Box::kHuge, 0};
    m_index.search(Box::around(at.point, kHand), [&](std::uint32_t i) {
        const AnchorType& type = *findType(m_profile, m_anchors[i].type);
        const AnchorPoint there = m_lines[i].at(m_lines[i].nearest(at.point));
        if (type.stance == stance && runsThrough(there, m_lines[i].length(), at, type))
            best = std::min(best, {distance(there.point, at.point), i});
    });
    return best.first < Box::kHuge ? &m_anchors[best.second] : nullptr;
}

} // namespace piton
