// The editable graph that the baker and the tools use. A game gets the compact, cooked form. Lengths are in metres.
#pragma once
#include "piton/graph.hpp"
#include "runtime/document/curve.hpp"
#include "runtime/document/import_settings.hpp"
#include "runtime/geometry/affine.hpp"
#include "runtime/geometry/triangle.hpp"

#include <map>

namespace piton {

/// Values of settings, by profile key. A flag is 0 or 1, and a choice is its index in the list of choices.
using Overrides = std::map<std::string, double, std::less<>>;

Tuning overridden(Tuning tuning, const Overrides& overrides);

struct AnchorDoc {
    std::string id, type = "ledge";
    Curve curve; ///< In its body's frame, once the graph is finished.
    Actions actions = 0;
    bool locked = false; ///< A designer set the actions.
    bool placed = false; ///< By a designer or an artist, rather than found.
    std::string body;    ///< Empty for the still level.
    double height = 0;   ///< Of the lip above the ground in front; 0 if there is none to drop to.
    double depth = 0;    ///< How far the top runs behind the lip.
    std::vector<std::string> tags;
    std::string data; ///< JSON text.
    Overrides overrides;
    bool isLinked = true; ///< False for one that a game added in code. No file stores it.
    int line = 0;         ///< In the file that it was read from.
};

struct LinkDoc {
    std::string from, to; ///< Empty for the ground.
    MoveKind move = MoveKind::Reach;
    Direction direction = Direction::Any;
    bool fromReversed = false;                          ///< It starts on the reverse side of a bar or beam.
    bool toReversed = false;                            ///< It ends on the reverse side of one.
    bool placed = false;                                ///< By a designer, rather than found.
    double reach = 0;                                   ///< The gap that it crosses.
    double rise = 0;                                    ///< The upward part of that gap.
    double begin = 0, end = kFarthestPlace;             ///< The stretch along `anchor()` on which it can be used.
    double at = 0;                                      ///< A distance along `anchor()` at which it was proven.
    double arriveBegin = 0, arriveEnd = kFarthestPlace; ///< The stretch along `to` on which it arrives.
    std::optional<Vec3> ground; ///< For a link to or from the ground: where the feet are, in the anchor's frame.
    Overrides overrides;
    int line = 0;

    /// The anchor that it belongs to: `from`, or `to` for a link from the ground.
    const std::string& anchor() const { return from.empty() ? to : from; }
    /// For messages, such as "leap from 'a' to 'b'".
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
    bool sparesAnchors = false; ///< It bars only what has no anchor.

    cooked::Zone zone() const {
        return {sparesAnchors ? cooked::ZoneKind::AnchorsOnlyBox : cooked::ZoneKind::NoClimbBox, centre, size * 0.5,
                yawed({1, 0, 0}, yaw)};
    }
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

/// How to load the level the same way again, and hashes that tell whether it has changed. Paths are from the graph's
/// folder.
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
    std::vector<std::string> lackedKeys; ///< Those of kKeysOffIfLacking that its file did not have.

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
