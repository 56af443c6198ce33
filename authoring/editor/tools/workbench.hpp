// What the tools and the panels share.
#pragma once

#include "authoring/editor/model/document.hpp"
#include "authoring/editor/model/performer.hpp"
#include "authoring/editor/tools/picking.hpp"

namespace piton {

class Workbench {
public:
    explicit Workbench(Document& open) : document(open) {}

    Document& document;
    ViewOptions view;
    std::vector<Outline> outlines;  ///< Of the document's last bake, without what is hidden or locked.
    std::string type = "ledge";     ///< For the next anchor that is drawn.
    std::optional<Actions> actions; ///< For the next anchor. If unset, the rules decide.
    /// Called when the user asks for the route between two places.
    std::function<void(Vec3 from, Vec3 to)> findRoute;
    Performer performer;
    /// Ids of nodes. Each counts for the nodes and anchors under it too. With any isolated, all others are hidden.
    std::set<std::string> hidden, isolated, locked;

    std::shared_ptr<const Avatar> avatar() const { return performer.at(tile().doc.profile.body.height); }
    const Tile& tile() const { return *document.tile(); }

    /// Call after a bake, or a change to what is shown, hidden or locked.
    void refreshOutlines();
    /// The node that an anchor lies on.
    std::optional<std::size_t> nodeOf(const AnchorDoc& anchor) const;
    bool shows(const AnchorDoc& anchor) const;
    bool isNodeLocked(std::optional<std::size_t> node) const {
        return node && *node < m_isNodeLocked.size() && m_isNodeLocked[*node];
    }
    bool canSelect(const AnchorDoc& anchor) const {
        return shows(anchor) && (locked.empty() || !isNodeLocked(nodeOf(anchor)));
    }
    /// The nodes that are selected, and those that the selected anchors lie on.
    std::set<std::string> selectedNodes() const;

    std::optional<ItemPick> itemAt(const Pointer& pointer) const {
        return pickItem(outlines, *tile().terrain, view, pointer);
    }
    /// On the level or any of its neighbours.
    std::optional<SurfacePick> surfaceAt(const Pointer& pointer) const;
    /// The same, or else where the pointer meets the level plane at this height.
    std::optional<Vec3> pointAt(const Pointer& pointer, double height) const;
    Box worldBounds() const;

private:
    std::vector<bool> m_isNodeLocked;
    mutable std::weak_ptr<const Terrain> m_knownTerrain;
    mutable std::unordered_map<std::string, std::optional<std::size_t>> m_nodeOfBakedAnchor;
};

} // namespace piton
