// Adding and removing one anchor in a running game.
#include "authoring/bake/spliced.hpp"
#include "authoring/bake/survey.hpp"
#include "runtime/document/uncook.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/profile/traits.hpp"

namespace piton {
namespace {

/// Gives what is wrong with the anchor, or an empty text.
std::string findFaultIn(const NewAnchor& anchor, const Graph& graph) {
    if (anchor.id.empty()) return "it has no id. Give it one";
    if (graph.find(anchor.id)) return "the graph already has that id. Remove that anchor first, or choose another id";
    if (!findType(graph.profile(), anchor.type))
        return "the graph's profile has no type '" + anchor.type + "'. Use one of its types, such as 'ledge'";
    if (anchor.points.empty()) return "it has no points. Give at least one";
    for (std::size_t i = 0; i < anchor.points.size(); ++i) {
        if (!(length(anchor.points[i]) < kFarthestPlace))
            return "point " + std::to_string(i) + " is not a number, or is over 1000 km from the origin. Check it";
        if (i > 0 && distance(anchor.points[i - 1], anchor.points[i]) < kSkin)
            return "point " + std::to_string(i) + " is where the one before it is. Leave it out";
    }
    if (!isFinite(anchor.normal) || heading(anchor.normal, {}) == Vec3{})
        return "its normal has no level direction. Point it towards the character";
    if (anchor.actions == 0 || anchor.actions > kAllActions)
        return "it has no actions, or unknown ones. Use kHang and the like";
    return {};
}

/// Returns whether the shelf had such an anchor.
bool takeOffShelf(Shelf& shelf, std::string_view id) {
    return std::erase_if(shelf.anchors, [&](const AnchorDoc& anchor) { return anchor.id == id; }) > 0;
}

} // namespace

std::optional<Graph> addAnchor(const Graph& graph, const NewAnchor& anchor, std::string* error) {
    if (const std::string fault = findFaultIn(anchor, graph); !fault.empty())
        return failWith(error, "anchor '" + anchor.id + "': " + fault);
    const bool isLip = hasLip(*findType(graph.profile(), anchor.type));
    Splice changes = spliceFor(graph);
    takeOffShelf(changes.shelf, anchor.id);
    changes.anchors.push_back({.id = anchor.id,
                               .type = anchor.type,
                               .curve = {anchor.points, std::vector(anchor.points.size(), unit(anchor.normal))},
                               .actions = isLip ? anchor.actions : kHang,
                               .locked = anchor.actions != kAllActions,
                               .placed = true,
                               .body = anchor.body,
                               .tags = anchor.tags,
                               .data = anchor.data,
                               .isLinked = false});
    return spliced(graph, changes, error);
}

std::optional<Graph> removeAnchor(const Graph& graph, std::string_view id, std::string* error) {
    const auto index = graph.find(id);
    Splice changes = spliceFor(graph);
    if (!takeOffShelf(changes.shelf, id) && !index)
        return failWith(error, "anchor '" + std::string(id) + "': the graph has no such id. Check it with Graph::find");
    if (!index) return spliced(graph, changes, error);
    changes.dropsAnchor[*index] = true;
    if (const AnchorDoc anchor = anchorDocOf(tablesOf(graph), *index); !anchor.placed)
        changes.blocked.push_back(blockedLipOf(anchor));
    return spliced(graph, changes, error);
}

} // namespace piton
