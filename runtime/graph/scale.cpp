// A graph at another size. It is a copy of the cooked bytes, changed in place.
#include "runtime/graph/tables.hpp"
#include "runtime/profile/traits.hpp"

#include <cstring>

namespace piton {
namespace {

/// The records in `copy` that stand where `records` do in the graph's own bytes.
template <class Record>
std::span<Record> twinOf(std::span<const Record> records, const GraphTables& graph, std::vector<std::byte>& copy) {
    if (records.empty()) return {};
    return {reinterpret_cast<Record*>(copy.data() + (std::as_bytes(records).data() - graph.bytes.data())),
            records.size()};
}

void scaleAnchor(cooked::Anchor& anchor, double scale, const Profile& profile) {
    anchor.length *= scale;
    anchor.height *= float(scale);
    anchor.depth *= float(scale);
    anchor.flags |= cooked::Anchor::kUnlinked;
    // What was only vaulted may now be high enough to hang from. The other actions are planned afresh anyway.
    if (!(anchor.flags & cooked::Anchor::kLocked) && anchor.height > profile.body.handHeight) anchor.actions |= kHang;
}

void scaleLink(cooked::Link& link, double scale, const Profile& profile) {
    for (float* length :
         {&link.reach, &link.rise, &link.begin, &link.end, &link.at, &link.arriveBegin, &link.arriveEnd})
        *length *= float(scale);
    link.ground = link.ground * scale;
    if (MoveKind(link.move) == MoveKind::Reach && link.reach > profile.climb.reach && link.overrides.count == 0)
        link.move = std::uint8_t(Direction(link.direction) == Direction::Down ? MoveKind::Drop : MoveKind::Leap);
}

void scaleZone(cooked::Zone& zone, double scale) {
    zone.a = zone.a * scale;
    zone.b = zone.b * scale;
    // In the other kinds it is a direction.
    if (zone.kind == cooked::ZoneKind::Climbable || zone.kind == cooked::ZoneKind::Unclimbable) zone.c = zone.c * scale;
}

} // namespace

std::optional<Graph> Graph::scaled(double scale) const {
    constexpr double kMostScale = 100;
    if (!(scale >= 1 / kMostScale && scale <= kMostScale)) return {};
    if (scale == 1) return *this;
    const GraphTables& t = *m_tables;
    std::vector<std::byte> copy(t.bytes.begin(), t.bytes.end());
    for (cooked::Anchor& anchor : twinOf(t.anchors, t, copy)) scaleAnchor(anchor, scale, t.profile);
    for (cooked::Link& link : twinOf(t.links, t, copy)) scaleLink(link, scale, t.profile);
    for (cooked::Anchor& anchor : twinOf(t.shelvedAnchors, t, copy)) scaleAnchor(anchor, scale, t.profile);
    for (cooked::ShelvedLink& link : twinOf(t.shelvedLinks, t, copy)) link.grip = link.grip * scale;
    for (cooked::Zone& zone : twinOf(t.zones, t, copy)) scaleZone(zone, scale);
    for (cooked::Knot& knot : twinOf(t.knots, t, copy)) {
        knot.point = knot.point * scale;
        knot.along *= scale;
    }
    for (cooked::Node& node : twinOf(t.nodes, t, copy))
        for (std::size_t axis = 0; axis < 3; ++axis) {
            node.low[axis] = float(node.low[axis] * scale);
            node.high[axis] = float(node.high[axis] * scale);
        }
    const std::span<cooked::Rest> rests = twinOf(t.rests, t, copy);
    for (cooked::Rest& rest : rests) rest.pose.position = rest.pose.position * scale;
    // The gap between a placed anchor and its body grows too.
    for (const cooked::Anchor& anchor : t.anchors)
        if (scale > 1 && !rests.empty() && !t.isFound(anchor)) rests[anchor.frame].flags &= ~cooked::Rest::kOnCollision;
    const std::uint64_t checksum = cooked::checksum(std::span(copy).subspan(cooked::kChecksumFrom));
    std::memcpy(copy.data() + offsetof(cooked::Header, checksum), &checksum, sizeof checksum);
    return adopt(std::move(copy));
}

} // namespace piton
