#include "runtime/document/uncook.hpp"

namespace piton {
namespace {

Overrides overridesOf(const GraphTables& graph, cooked::Range range) {
    Overrides overrides;
    for (const cooked::Setting& setting : slice(graph.settings, range))
        overrides.emplace(graph.text(setting.key), setting.value);
    return overrides;
}

} // namespace

bool isBakedId(std::string_view id) {
    constexpr std::size_t kHashDigits = 8;
    const std::size_t slash = id.rfind('/');
    if (slash == std::string_view::npos) return false;
    const std::string_view hash = id.substr(slash + 1, id.find('-', slash) - slash - 1);
    return hash.size() == kHashDigits && hash.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

bool isPlaced(const GraphTables& graph, const cooked::Anchor& anchor) {
    return graph.rests.empty() ? !isBakedId(graph.text(anchor.id)) : !graph.isFound(anchor);
}

bool isPlacedLink(const GraphTables& graph, std::uint32_t index) {
    return graph.links[index].overrides.count > 0 ||
           std::binary_search(graph.placedLinks.begin(), graph.placedLinks.end(), index);
}

static AnchorDoc anchorDocOf(const GraphTables& graph, const cooked::Anchor& record) {
    AnchorDoc anchor{.id = std::string(graph.text(record.id)),
                     .type = graph.profile.types[record.type].name,
                     .actions = record.actions,
                     .locked = (record.flags & cooked::Anchor::kLocked) != 0,
                     .placed = isPlaced(graph, record),
                     .body = std::string(graph.text(graph.frames[record.frame].name)),
                     .height = record.height,
                     .depth = record.depth,
                     .data = std::string(graph.text(record.data)),
                     .overrides = overridesOf(graph, record.overrides),
                     .isLinked = !(record.flags & cooked::Anchor::kUnlinked)};
    for (const cooked::Range tag : slice(graph.words, record.tags)) anchor.tags.emplace_back(graph.text(tag));
    // The last knot of a closed anchor is its first again.
    const auto knots = slice(graph.knots, record.knots);
    anchor.curve.closed = (record.flags & cooked::Anchor::kClosed) && knots.size() > 3;
    for (const cooked::Knot& knot : knots.first(knots.size() - anchor.curve.closed)) {
        anchor.curve.points.push_back(knot.point);
        anchor.curve.normals.push_back(knot.normal);
    }
    return anchor;
}

AnchorDoc anchorDocOf(const GraphTables& graph, std::uint32_t index) {
    return anchorDocOf(graph, graph.anchors[index]);
}

Shelf shelfOf(const GraphTables& graph) {
    Shelf shelf;
    for (const cooked::Anchor& record : graph.shelvedAnchors) shelf.anchors.push_back(anchorDocOf(graph, record));
    for (const cooked::ShelvedLink& l : graph.shelvedLinks)
        shelf.links.push_back({std::string(graph.text(l.from)), std::string(graph.text(l.to)), l.forbids != 0, l.grip,
                               MoveKind(l.move), Direction(l.direction), overridesOf(graph, l.overrides)});
    return shelf;
}

LinkDoc linkDocOf(const GraphTables& graph, std::uint32_t index) {
    const cooked::Link& link = graph.links[index];
    const auto idOf = [&](std::uint32_t anchor) {
        return anchor == kGround ? std::string() : std::string(graph.text(graph.anchors[anchor].id));
    };
    const bool touchesGround = link.from == kGround || link.to == kGround;
    return {.from = idOf(link.from),
            .to = idOf(link.to),
            .move = MoveKind(link.move),
            .direction = Direction(link.direction),
            .fromReversed = link.fromReversed != 0,
            .toReversed = link.toReversed != 0,
            .placed = isPlacedLink(graph, index),
            .reach = link.reach,
            .rise = link.rise,
            .begin = link.begin,
            .end = link.end,
            .at = link.at,
            .arriveBegin = link.arriveBegin,
            .arriveEnd = link.arriveEnd,
            .ground = touchesGround ? std::optional(link.ground) : std::nullopt,
            .overrides = overridesOf(graph, link.overrides)};
}

} // namespace piton
