#include "runtime/geometry/triangle.hpp"
#include "runtime/graph/tables.hpp"

namespace piton {
namespace {

struct NearestPlace {
    double squaredGap = Box::kHuge;
    double along = 0;
};

/// A lower bound on the distance from `point` to the line through these knots. A line of a given length can stray
/// only so far from its two ends.
double leastGap(std::span<const cooked::Knot> knots, const Vec3& point) {
    constexpr double kRounding = 1e-6; // Keeps it a lower bound in spite of rounding.
    const double length = knots.back().along - knots.front().along;
    return std::max(0.0, (distance(knots.front().point, point) + distance(knots.back().point, point) - length) / 2 -
                             kRounding);
}

/// Finds the nearest point on the line. A long line is split in two, and a half that cannot be nearer is skipped.
/// A tie goes to the point nearer the start.
void searchKnots(std::span<const cooked::Knot> knots, const Vec3& point, NearestPlace& nearest) {
    constexpr std::size_t kMostInRow = 24; // Up to this many knots are simply scanned.
    if (knots.size() > kMostInRow) {
        std::span<const cooked::Knot> halves[] = {knots.first(knots.size() / 2 + 1), knots.subspan(knots.size() / 2)};
        const double gaps[] = {leastGap(halves[0], point), leastGap(halves[1], point)};
        const bool nearer = gaps[1] < gaps[0];
        for (const bool half : {nearer, !nearer})
            if (squared(gaps[half]) <= nearest.squaredGap) searchKnots(halves[half], point, nearest);
        return;
    }
    for (std::size_t i = 1; i < knots.size(); ++i) {
        const double fraction = nearestFraction(knots[i - 1].point, knots[i].point, point);
        const Vec3 offset = mix(knots[i - 1].point, knots[i].point, fraction) - point;
        const double squaredGap = dot(offset, offset);
        if (squaredGap > nearest.squaredGap) continue;
        const double along = mix(knots[i - 1].along, knots[i].along, fraction);
        if (squaredGap < nearest.squaredGap || along < nearest.along) nearest = {squaredGap, along};
    }
}

} // namespace

AnchorPoint pointAlong(std::span<const cooked::Knot> knots, double along) {
    if (knots.size() == 1) return {knots[0].point, knots[0].normal, rightOf(heading(knots[0].normal))};
    const KnotSpan span(knots, along);
    const cooked::Knot& a = span.from;
    const cooked::Knot& b = span.to;
    const Vec3 normal = a.normal == b.normal ? a.normal : unit(mix(a.normal, b.normal, span.fraction), a.normal);
    const Vec3 tangent = unit(b.point - a.point);
    return {span.point(), normal, tangent == Vec3{} ? rightOf(heading(normal)) : tangent};
}

double nearestAlong(std::span<const cooked::Knot> knots, const Vec3& point) {
    NearestPlace nearest;
    searchKnots(knots, point, nearest);
    return nearest.along;
}

const Profile& Graph::profile() const {
    return m_tables->profile;
}
std::uint32_t Graph::anchorCount() const {
    return std::uint32_t(m_tables->anchors.size());
}
std::uint32_t Graph::linkCount() const {
    return std::uint32_t(m_tables->links.size());
}

std::uint32_t Graph::bodyCount() const {
    return std::uint32_t(m_tables->frames.size() - 1);
}
std::uint32_t Graph::generation() const {
    return m_tables->generation;
}

BodyInfo Graph::body(std::uint32_t index) const {
    if (index >= bodyCount()) return {};
    const Transform* rest = m_tables->restOf(index + 1);
    return {m_tables->text(m_tables->frames[index + 1].name), rest ? std::optional(*rest) : std::nullopt};
}

AnchorInfo Graph::anchor(std::uint32_t index) const {
    if (index >= anchorCount()) return {};
    const GraphTables& t = *m_tables;
    const cooked::Anchor& a = t.anchors[index];
    return {t.text(a.id),
            t.profile.types[a.type].name,
            t.text(t.frames[a.frame].name),
            t.text(a.data),
            a.actions,
            (a.flags & cooked::Anchor::kClosed) != 0,
            a.length,
            a.height,
            a.depth,
            a.tags.count};
}

std::string_view Graph::tag(std::uint32_t anchor, std::uint32_t which) const {
    if (anchor >= anchorCount() || which >= m_tables->anchors[anchor].tags.count) return {};
    return m_tables->text(m_tables->words[m_tables->anchors[anchor].tags.first + which]);
}

std::optional<std::uint32_t> Graph::find(std::string_view id) const {
    const auto all = m_tables->anchors;
    const auto found = std::partition_point(all.begin(), all.end(),
                                            [&](const cooked::Anchor& a) { return m_tables->text(a.id) < id; });
    if (found == all.end() || m_tables->text(found->id) != id) return {};
    return std::uint32_t(found - all.begin());
}

AnchorPoint Graph::pointOn(std::uint32_t anchor, double along) const {
    if (anchor >= anchorCount()) return {};
    return pointAlong(slice(m_tables->knots, m_tables->anchors[anchor].knots), along);
}

LinkInfo Graph::link(std::uint32_t index) const {
    if (index >= linkCount()) return {};
    const cooked::Link& l = m_tables->links[index];
    return {l.from, l.to, MoveKind(l.move), Direction(l.direction), l.begin, l.end, l.reach};
}

} // namespace piton
