// The graph as tools hold it, and as NAME.piton.json.
#pragma once
#include "formats/curve.hpp"
#include "formats/import_settings.hpp"
#include "formats/profile_file.hpp"
#include "runtime/geometry/triangle.hpp"

namespace piton {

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

inline constexpr int kNewestGraphVersion = 2;

struct EntryFault {
    int line = 0;
    std::string message;
};

/// With `faults`, an anchor or link that is malformed is noted there and left out, rather than thrown.
GraphDoc readGraph(const JsonFile& file, std::vector<EntryFault>* faults = nullptr);
std::string writeGraph(const GraphDoc& graph);
/// Calls `work` for each index below `count`, on any threads.
using ForEach = std::function<void(std::size_t count, const std::function<void(std::size_t)>& work)>;
std::string writeGraph(const GraphDoc& graph, const ForEach& forEach);

LevelRecord readLevelRecord(const Json& json);
JsonObject toJson(const LevelRecord& level);
JsonObject toJson(const AnchorDoc& anchor);
JsonObject toJson(const LinkDoc& link);

Actions readActions(const Json& json);
std::vector<std::string_view> actionNames(Actions actions);
/// The profile's own spelling of the type that `json` names.
std::string readTypeName(const Json& json, const Profile& profile);

} // namespace piton
