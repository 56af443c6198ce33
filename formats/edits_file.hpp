// Hand work, as NAME.edits.json. Every entry keeps the keys that we do not know, and the line that it came from.
#pragma once
#include "formats/graph_file.hpp"

namespace piton {

/// Where a node was in the level when a tool last wrote the edits. It finds the node again after an export that has
/// renamed it, or has moved its origin.
struct Sighting {
    std::string name; ///< That the edits had for it. The sighting is void once somebody has typed another.
    Box bounds;
    Affine toLevel;
};

/// Whose coordinates an entry is in: the level's, one node's, or those of every instance of a mesh.
struct EditFrame {
    std::string node, mesh;
    std::vector<Sighting> lastSeen{}; ///< Of the node, or of each instance.
    bool isLevel() const { return node.empty() && mesh.empty(); }
    const std::string& name() const { return mesh.empty() ? node : mesh; }
};

struct Entry {
    Extras extras;
    int line = 0;
    /// Why the entry does not suit the profile, as `checkAgainstProfile` found; such an entry is not applied.
    std::string fault;
    /// What looks like a slip of the pen. The entry is applied as it stands, but fails validation.
    std::string slip{};
};

/// An entry that could not be read. It has no effect, and is written back with the same content.
struct SetAsideEntry {
    std::string list;      ///< "add", "remove" and so on.
    std::size_t index = 0; ///< Its place in that list, in the file.
    std::string json;
    std::string fault; ///< What is wrong, and the cure.
    int line = 0;
};

struct AddEdit : Entry {
    std::string id, type = "ledge", body;
    Curve curve;
    std::optional<Actions> actions; ///< Left out, the rules decide.
    std::vector<std::string> tags;
    std::string data;
    Overrides overrides;
    EditFrame frame;
    std::string setFor{};  ///< The route that it was set for. Setting that again replaces it,
    bool isPinned = false; ///< unless it is pinned.
};

/// Which baked anchor an edit means.
struct Selector {
    std::string id;
    std::optional<Vec3> at;
    std::optional<Vec3> normal; ///< Tells the two sides of a thin wall apart.
    std::vector<Vec3> span;
    EditFrame frame;

    std::string label() const;
};

/// An entry of `remove`, or of `only`.
struct RemoveEdit : Entry {
    Selector target;
};

struct AnchorChange {
    std::optional<std::string> id, type, data;
    std::optional<Actions> actions;
    std::optional<std::vector<std::string>> tags;
    std::optional<Overrides> overrides;
    Extras extras;
};

struct ChangeEdit : Entry {
    Selector target;
    AnchorChange set;
};

struct LinkEdit : Entry {
    Selector from, to;
    bool forbid = false;
    std::optional<MoveKind> move;
    std::optional<Direction> direction;
    Overrides overrides;
};

struct RoleEdit : Entry {
    std::string node, material; ///< Globs; where both are given, both must match.
    Role role = Role::Anchors;
};

enum class VolumeKind : std::uint8_t {
    NoClimb,     ///< Nothing in it is climbed.
    OutOfBounds, ///< No start may lead into it. It does not change the graph.
    Solid,       ///< An invisible wall.
    Kill,        ///< A player who gets into it starts again.
    InBounds,    ///< No start may lead out of all volumes of this kind.
};
inline constexpr auto kVolumeKindNames = wordList("noClimb", "outOfBounds", "solid", "kill", "inBounds");

inline bool marksBounds(VolumeKind kind) {
    return kind == VolumeKind::OutOfBounds || kind == VolumeKind::InBounds;
}
inline bool shapesBake(VolumeKind kind) {
    return kind == VolumeKind::NoClimb || kind == VolumeKind::Solid;
}

struct VolumeEdit : Entry {
    NoClimbBox box;
    EditFrame frame;
    VolumeKind kind = VolumeKind::NoClimb;
    /// In place of the box's shape. The volume goes from the lowest point to `height` metres above the highest.
    std::vector<Vec3> outline{};
    double height = 0;
};

struct StartEdit : Entry {
    std::string id;
    Vec3 position, facing = kForward;
    EditFrame frame;
};

struct RouteEdit : Entry {
    std::string id;
    Vec3 from, to;
    bool reachable = true;
    EditFrame frame;
    std::vector<Vec3> via{};
    bool isOnlyWay = false; ///< A way that misses a point of `via` is an error.
};

struct Edits {
    ImportSettings import;
    Extras importExtras;
    ProfilePatch profile; ///< Laid over the profile file.
    std::vector<RoleEdit> roles;
    std::vector<AddEdit> add;
    bool keepsOnly = false; ///< The file has `only`, which may be empty.
    std::vector<RemoveEdit> only;
    std::vector<RemoveEdit> remove;
    std::vector<ChangeEdit> change;
    std::vector<LinkEdit> links;
    std::vector<VolumeEdit> volumes;
    std::vector<StartEdit> starts;
    std::vector<RouteEdit> routes;
    std::vector<SetAsideEntry> setAside;
    std::vector<Sighting> lastSeen; ///< Of the nodes that roles, bodies and the import's settings name.
    Extras extras;
    std::vector<Entry> strayLists; ///< The `slip` of each unknown key that seems to hold entries.
};

/// Calls `visit` with the name of each list, and its member of Edits.
template <class Visit>
void forEachList(const Visit& visit) {
    visit("roles", &Edits::roles);
    visit("add", &Edits::add);
    visit("only", &Edits::only);
    visit("remove", &Edits::remove);
    visit("change", &Edits::change);
    visit("links", &Edits::links);
    visit("volumes", &Edits::volumes);
    visit("starts", &Edits::starts);
    visit("routes", &Edits::routes);
}

/// Throws only where the file as a whole is wrong. A wrong entry goes to `setAside`.
Edits readEdits(const JsonFile& file);
/// Sets the `fault` of each entry whose type or overrides do not suit the profile, and spells the others' types as the
/// profile does. This is apart from reading, since the edits themselves may name the profile.
void checkAgainstProfile(Edits& edits, const Profile& profile);

/// A wrong entry of any kind: unreadable, unsuited to the profile, or with a slip.
struct InvalidEdit {
    std::string list; ///< "setAside" for an unreadable one.
    std::size_t index = 0;
    std::string message;
    int line = 0;
    bool isApplied = false; ///< It only has a slip.
};
/// In the order of the file.
std::vector<InvalidEdit> invalidEdits(const Edits& edits);

std::string writeEdits(const Edits& edits);
/// The same, with the comments of the file's old text beside the entries that they were written for. A comment whose
/// entry is gone stays at the head of its list, or at the end of the file.
/// A second old text adds the comments that the first lacks.
std::string writeEditsKeepingComments(const Edits& edits, const std::string& oldText,
                                      const std::string& otherText = {});
/// Only the lists, as one object on one line.
JsonObject listsAsJson(const Edits& edits);

/// Adds the entries of all of `more`'s lists.
void append(Edits& edits, const Edits& more);

} // namespace piton
