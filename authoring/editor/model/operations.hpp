// What a designer can do, as changes to the hand edits. None of it touches the graph, which the next bake replaces.
#pragma once
#include "authoring/editor/model/item.hpp"
#include "authoring/edits/store.hpp"
#include "authoring/tile.hpp"

namespace piton {

/// Places that were picked with the mouse are saved to the millimetre.
inline constexpr double kPickedStepsPerMetre = 1e3;

class EditBuilder {
public:
    /// `tile` is the bake of `from`. With `everyInstance`, new entries apply to every instance of a mesh.
    EditBuilder(const Tile& tile, Edits from, bool everyInstance = false)
        : edits(std::move(from)), m_tile(tile), m_everyInstance(everyInstance) {}

    Edits edits;
    Selection made; ///< What the designer would expect to have selected afterwards.

    // Curves and points are in level space.
    void addAnchor(const Curve& curve, const std::string& type, std::optional<Actions> actions);
    /// Gives an anchor a new curve. A baked anchor is removed, and a hand-placed one is added in its place.
    void reshape(const std::string& id, const Curve& curve);
    /// Deleting a removal restores its anchor.
    void erase(const Selection& items);
    void move(const Selection& items, Vec3 by);
    /// About an upright axis through `centre`, in degrees to the left.
    void turn(const Selection& items, Vec3 centre, double degrees);
    /// The anchors, volumes and starts among the items, as entries in level space.
    Edits copy(const Selection& items) const;
    void paste(const Edits& copied, const Transform& by);
    void duplicate(const Selection& items, Vec3 by);
    void flip(const Selection& items);
    /// False where the point is at an end, or the anchor has no length.
    bool split(const std::string& id, Vec3 at);
    /// Joins anchors end to end, nearest ends first. False for fewer than two open anchors.
    bool join(const Selection& items);
    /// False if there is no such anchor, or the new id is empty or taken.
    bool change(const std::string& id, const AnchorChange& set);

    void link(const std::string& from, Vec3 fromPoint, const std::string& to, Vec3 toPoint, bool forbid);
    void addVolume(const Box& box, VolumeKind kind = VolumeKind::NoClimb);
    /// An upright slab from one point to the other.
    void addWall(Vec3 from, Vec3 to, double height);
    void addOutline(const std::vector<Vec3>& points, double height, VolumeKind kind);
    /// For a volume that is a box.
    void placeVolume(std::size_t index, const NoClimbBox& box);
    void addStart(Vec3 position, Vec3 facing);
    void placeRoute(std::size_t index, Vec3 from, Vec3 to);
    void addRoute(Vec3 from, Vec3 to, bool reachable);
    /// With `order` past the last, it is added at the end.
    void placeVia(std::size_t route, std::size_t order, Vec3 point);
    /// False if another route has that id. What was set for the route goes along.
    bool renameRoute(std::size_t index, const std::string& id);
    /// From now on, only these anchors and the placed ones can be climbed.
    void keepOnly(const Selection& items);
    void keepAll();
    /// Of anchors that were set for a route.
    void pin(const Selection& items, bool isPinned);
    void setRole(const std::string& node, Role role);
    void setBody(const std::string& node, bool isBody);
    /// Entries in level space are carried along, so that they stay on their walls.
    void setImport(const ImportSettings& import);
    /// Deletes an entry by its list's name in the edits file, such as "add", and its index.
    void eraseEntry(std::string_view list, std::size_t index);
    /// Throws a FileError where the changes so far have made an entry that does not suit the profile.
    void requireValid();

private:
    using Frame = StoredFrame;
    Frame frameAt(Vec3 point) const { return storedFrameAt(*m_tile.terrain, point, m_everyInstance); }
    /// For a hand-placed anchor: its index in `edits.add`, and the transform from the level to its instance's space.
    std::optional<std::pair<std::size_t, Affine>> addOf(const std::string& id) const;
    Selector selectorOf(const AnchorDoc& anchor) const {
        return selectorAlong(*m_tile.terrain, Line::of(curveInLevel(m_tile.doc, anchor)), m_everyInstance);
    }
    std::optional<std::size_t> changeOf(const AnchorDoc& anchor) const;
    std::string freshId(const std::string& stem) const { return unusedId(stem, m_tile.doc, edits); }
    void transform(const Selection& items, const Transform& by);
    void addLike(const AnchorDoc& model, const Curve& curve, const std::string& id);
    void eraseAnchor(const AnchorDoc& anchor);
    void renameInLinks(const std::string& from, const std::string& to);
    std::vector<const AnchorDoc*> anchorsIn(const Selection& items) const;

    const Tile& m_tile;
    bool m_everyInstance;
};

/// The curve with one more control point, where it comes nearest to `at`.
Curve withPointAt(const Curve& curve, Vec3 at);
Curve withoutPoint(Curve curve, std::size_t index);

/// From an entry's space to the level's; of a mesh, its first instance. The identity where its node is gone.
Affine placementOf(const EditFrame& frame, const Level& level);

/// Those of the items that have a place to be moved from: anchors, volumes and starts.
Selection movableAmong(Selection items);

/// For each node, whether it or one above it has one of these ids.
std::vector<bool> nodesUnder(const Level& level, const std::set<std::string>& ids);

/// Where an item is, for framing it or putting a handle on it.
Box boundsOf(const Tile& tile, const Item& item);
Box boundsOf(const Tile& tile, const Selection& items);

} // namespace piton
