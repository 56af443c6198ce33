#include "authoring/editor/tools/workbench.hpp"

namespace piton {

void Workbench::refreshOutlines() {
    const Level& level = tile().terrain->level;
    view.isNodeHidden = nodesUnder(level, hidden);
    const std::vector<bool> isIsolated = nodesUnder(level, isolated);
    for (std::size_t i = 0; i < isIsolated.size() && !isolated.empty(); ++i)
        if (!isIsolated[i]) view.isNodeHidden[i] = true;
    m_isNodeLocked = nodesUnder(level, locked);
    outlines = outlinesOf(tile(), view);
    if (hidden.empty() && isolated.empty() && locked.empty()) return;
    std::erase_if(outlines, [&](const Outline& outline) {
        const AnchorDoc* anchor = outline.item.kind == Item::Anchor ? tile().doc.find(outline.item.id) : nullptr;
        return anchor && !canSelect(*anchor);
    });
}

std::optional<std::size_t> Workbench::nodeOf(const AnchorDoc& anchor) const {
    if (m_knownTerrain.lock() != tile().terrain) m_nodeOfBakedAnchor.clear();
    m_knownTerrain = tile().terrain;
    const auto known = m_nodeOfBakedAnchor.find(anchor.id);
    if (!anchor.placed && known != m_nodeOfBakedAnchor.end()) return known->second;
    const Level& level = tile().terrain->level;
    const Line line = Line::of(curveInLevel(tile().doc, anchor));
    const auto found = level.nodesById.find(frameUnder(*tile().terrain, line.at(line.length() / 2)).name.node);
    const bool isOnNode = found != level.nodesById.end() && !found->first.empty();
    const auto node = isOnNode ? std::optional<std::size_t>(found->second) : std::nullopt;
    if (!anchor.placed) m_nodeOfBakedAnchor[anchor.id] = node;
    return node;
}

bool Workbench::shows(const AnchorDoc& anchor) const {
    if (!view.styles[styleOf(anchor, tile().doc.profile)]) return false;
    if (hidden.empty() && isolated.empty()) return true;
    const auto node = nodeOf(anchor);
    return node ? !view.hides(*node) : isolated.empty();
}

std::set<std::string> Workbench::selectedNodes() const {
    std::set<std::string> ids;
    for (const Item& item : document.selection()) {
        if (item.kind == Item::Node) ids.insert(item.id);
        const AnchorDoc* anchor = item.kind == Item::Anchor ? tile().doc.find(item.id) : nullptr;
        if (const auto node = anchor ? nodeOf(*anchor) : std::nullopt)
            ids.insert(tile().terrain->level.nodes[*node].id);
    }
    return ids;
}

std::optional<SurfacePick> Workbench::surfaceAt(const Pointer& pointer) const {
    auto best = pickSurface(*tile().terrain, view, pointer);
    ViewOptions theirs = view;
    theirs.isNodeHidden.clear();
    for (const Neighbour& neighbour : document.groundwork()->neighbours) {
        const auto pick = pickSurface(*neighbour.tile.terrain, theirs, pointer);
        if (pick && (!best || distance(pointer.origin(), pick->point) < distance(pointer.origin(), best->point)))
            best = pick;
    }
    return best;
}

std::optional<Vec3> Workbench::pointAt(const Pointer& pointer, double height) const {
    if (const auto surface = surfaceAt(pointer)) return surface->point;
    const double metres = (height - pointer.origin().y) / pointer.ray().y;
    const Vec3 point = pointer.origin() + pointer.ray() * metres;
    const Box bounds = worldBounds();
    // Near the horizon, a pixel is many metres.
    const bool isNear = metres > 0 && distance(point, bounds.centre()) < 3 * length(bounds.size());
    return isNear ? std::optional(point) : std::nullopt;
}

Box Workbench::worldBounds() const {
    Box bounds = tile().terrain->level.bounds;
    for (const Neighbour& neighbour : document.groundwork()->neighbours)
        bounds.add(neighbour.tile.terrain->level.bounds);
    return bounds;
}

} // namespace piton
