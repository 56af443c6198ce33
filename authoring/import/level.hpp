// A level in metres, Y up, with each body at rest.
#pragma once
#include "authoring/import/bending_skin.hpp"
#include "authoring/import/conventions.hpp"

#include <map>
#include <unordered_map>

namespace piton {

struct LevelNode {
    std::string id; ///< Its name, or its path where names repeat.
    Affine world;
    /// Of its own triangles; without any, of those under it; and else just its origin.
    Box bounds;
    std::size_t group = 0;
};

/// A mesh that a player sees. Unlike a Part, it is never a collision proxy, and may be what one stands for.
struct ShownMesh {
    std::uint32_t node = 0;
    std::uint32_t mesh = 0;
    std::uint32_t carrier = 0; ///< The node whose group it moves with.
};

struct Level : Geometry {
    std::shared_ptr<const Model> model;
    Affine root; ///< From the file's space.
    std::vector<LevelNode> nodes;
    std::vector<ShownMesh> shown;
    std::vector<std::string> warnings;
    std::map<std::string, ImportSettings> hints; ///< For a warning that doubts the settings, those that are likelier.
    Box bounds;
    /// Indices of nodes, by their ids and by the names of their meshes.
    std::unordered_multimap<std::string, std::uint32_t> nodesById, nodesByMesh;

    std::map<std::string, std::shared_ptr<const BendingSkin>, std::less<>> skins; ///< By the names of their bodies.

    /// Null unless the body bends.
    const BendingSkin* skinOf(std::string_view body) const;
    std::size_t faceCount() const;
    bool hasTriangles(std::size_t node) const;
    Transform poseAt(const Group& group, double seconds) const;
    /// An anchor's curve in the frame that `poseAt` gives, as its body has bent by then.
    Curve bentAt(const AnchorDoc& anchor, double seconds) const;
    /// How long a body's animation runs; 0 where it has none.
    double animationSeconds(const Group& group) const;
    /// The nodes that an edit's `node` or `mesh` names.
    std::vector<const LevelNode*> nodesOf(const EditFrame& frame) const;
    /// Of all that a bake depends on, and nothing else: not of textures, nor of the animation after its first key.
    std::string hash() const;
};

/// How far the corners of two boxes are apart.
inline double gapBetween(const Box& a, const Box& b) {
    return std::max(distance(a.low, b.low), distance(a.high, b.high));
}
/// With a margin, since the outer box may be as thin as a sheet.
inline bool holdsMiddleOf(const Box& outer, const Box& inner) {
    constexpr double kMarginBySize = 0.05;
    return outer.grown(kMarginBySize * length(outer.size())).holds({inner.centre(), inner.centre()});
}
/// Whether two boxes may be those of two forms of one thing.
inline bool areAtOnePlace(const Box& a, const Box& b) {
    return holdsMiddleOf(a, b) && holdsMiddleOf(b, a);
}

struct ImportRules {
    const ImportSettings& settings;
    std::span<const RoleEdit> roles;
    const Profile& profile;
};

Affine rootOf(const Model& model, const ImportSettings& settings);
/// A level with its nodes named and placed, but no faces yet. `name` is for messages. Throws beyond the limits.
Level placeNodes(std::shared_ptr<const Model> model, const ImportSettings& settings, const std::string& name);
/// `name` is for messages. Throws where nothing is left, or the level is beyond the limits.
Level assembleLevel(std::shared_ptr<const Model> model, const ImportRules& rules, const std::string& name);
/// Adds a neighbour's still geometry, which then blocks and supports but gets no anchors.
void addContext(Level& level, const Level& neighbour);

} // namespace piton
