// Hand work, as NAME.edits.json. Every entry keeps the keys that we do not know, and the line that it came from.
#pragma once
#include "formats/graph_file.hpp"

namespace piton {

/// Whose coordinates an entry is in: the level's, one node's, or those of every instance of a mesh.
struct EditFrame {
    std::string node, mesh;
    bool isLevel() const { return node.empty() && mesh.empty(); }
};

struct Entry {
    Extras extras;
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

enum class Role : std::uint8_t { Anchors, Block, Ignore, Climbable };
inline constexpr auto kRoleNames = wordList("anchors", "block", "ignore", "climbable");

struct RoleEdit : Entry {
    std::string node, material; ///< Globs; where both are given, both must match.
    Role role = Role::Anchors;
};

struct VolumeEdit : Entry {
    NoClimbBox box;
    EditFrame frame;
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
};

struct Edits {
    ImportSettings import;
    Extras importExtras;
    ProfilePatch profile; ///< Laid over the profile file.
    std::vector<RoleEdit> roles;
    std::vector<AddEdit> add;
    std::vector<RemoveEdit> remove;
    std::vector<ChangeEdit> change;
    std::vector<LinkEdit> links;
    std::vector<VolumeEdit> volumes;
    std::vector<StartEdit> starts;
    std::vector<RouteEdit> routes;
    Extras extras;
};

Edits readEdits(const JsonFile& file);
/// Types can be checked only once the profile is known, which the edits themselves may name. Spells them as it does.
void checkTypes(Edits& edits, const Profile& profile, const std::string& file);
std::string writeEdits(const Edits& edits);

} // namespace piton
