// The graph as the baker and the tools hold it: roomy, and easy to change. A game gets it cooked.
#pragma once
#include "piton/graph.hpp"
#include "runtime/document/curve.hpp"
#include "runtime/document/import_settings.hpp"
#include "runtime/geometry/affine.hpp"
#include "runtime/geometry/triangle.hpp"

#include <map>

namespace piton {

/// Figures by profile key. A flag is 0 or 1, and a choice its index.
using Overrides = std::map<std::string, double, std::less<>>;

Tuning overridden(Tuning tuning, const Overrides& overrides);

struct AnchorDoc {
    std::string id, type = "ledge";
    Curve curve;
    Actions actions = 0;
    bool locked = false; ///< A designer set the actions.
    bool placed = false; ///< By a designer or an artist, rather than found.
    std::string body;
    double height = 0, depth = 0;
    std::vector<std::string> tags;
    std::string data; ///< JSON text.
    Overrides overrides;
    int line = 0; ///< In the file that it was read from.
};

struct LinkDoc {
    std::string from, to; ///< Empty for the ground.
    MoveKind move = MoveKind::Reach;
    Direction direction = Direction::Any;
    bool fromReversed = false, toReversed = false, placed = false;
    double reach = 0, rise = 0;
    double begin = 0, end = kFarthestPlace, at = 0;
    double arriveBegin = 0, arriveEnd = kFarthestPlace;
    std::optional<Vec3> ground;
    Overrides overrides;
    int line = 0;

    const std::string& anchor() const { return from.empty() ? to : from; }
    /// "'a' → 'b' (leap up)".
    std::string label() const;
};

struct BodyDoc {
    std::string id;
    Transform rest;
};

/// Lips that live probes must not offer.
struct BlockedLip {
    std::string body;
    Curve curve; ///< Straight from point to point.
};

struct NoClimbBox {
    std::string id, body;
    Vec3 centre, size;
    double yaw = 0;

    cooked::Zone zone() const { return {cooked::ZoneKind::NoClimbBox, centre, size * 0.5, yawed({1, 0, 0}, yaw)}; }
};

/// A box that hugs a stretch of surface, in place of its many triangles.
struct SurfacePatch {
    Vec3 centre;
    Vec3 size; ///< Along the surface to the right, along it upwards, and along the normal.
    Vec3 normal;
};

/// Where a bare surface is climbable, or is barred: on its triangles, and within its patches.
struct SurfaceDoc {
    std::string id, body;
    bool climbable = true;
    std::vector<Triangle> triangles;
    std::vector<SurfacePatch> patches;
};

/// How to load the level the same way again, and what it was like. Paths are from the graph's folder.
struct LevelRecord {
    std::string path, edits;
    ImportSettings settings; ///< As they were in force.
    ImportSettings flags;    ///< The part of them that came from the command line.
    std::string geometryHash, editsHash, profileHash;
};

/// A hand edit that did not fit the level at the bake. It stays in the edits file.
struct Orphan {
    std::string list; ///< "remove", "add" and so on.
    std::size_t index = 0;
    std::string message;
    std::optional<Vec3> at;
};

struct GraphDoc {
    LevelRecord level;
    Profile profile;
    std::vector<BodyDoc> bodies;
    std::vector<AnchorDoc> anchors;
    std::vector<LinkDoc> links;
    std::vector<std::pair<std::string, std::string>> forbidden;
    std::vector<BlockedLip> blocked;
    std::vector<NoClimbBox> volumes;
    std::vector<SurfaceDoc> surfaces;
    std::vector<Orphan> orphans;

    /// The identity for the still level, and for a body that is not listed.
    Transform restOf(std::string_view body) const;
    const AnchorDoc* find(std::string_view id) const;
    /// The oldest version of the format that can hold it: 2 where it has patches, else 1.
    int version() const;
};

/// An anchor's curve in level space, with its body at rest.
Curve curveInLevel(const GraphDoc& graph, const AnchorDoc& anchor);
/// A box stays upright, so where the transform tilts it, this is the upright box round the tilted one.
NoClimbBox transformed(NoClimbBox box, const Affine& transform);

} // namespace piton
