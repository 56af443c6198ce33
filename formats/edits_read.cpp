#include "formats/edits_file.hpp"

#include "formats/edits_slips.hpp"
#include "formats/text.hpp"

#include <set>

namespace piton {
namespace {

/// Reads the name of one of the `allowed` values of an enum. `names` has a name for each of the enum's values.
template <class Enum, std::size_t Count>
Enum readOneOf(const Json& json, const std::array<Enum, Count>& allowed, Words names) {
    std::array<std::string_view, Count> words;
    for (std::size_t i = 0; i < Count; ++i) words[i] = names[std::size_t(allowed[i])];
    return allowed[json.choice(words)];
}

std::vector<Sighting> readSightings(const Json& owner) {
    std::vector<Sighting> all;
    for (const Json& json : owner.items("lastSeen")) {
        constexpr double kLargest = kFarthestPlace / kSmallestScale;
        Sighting& seen =
            all.emplace_back(Sighting{json["name"].text(), Box::between(json["low"].vector(), json["high"].vector())});
        const std::vector<Vec3> axes = json.vectors("axes", kLargest);
        if (axes.size() == 3) seen.toLevel = {axes[0], axes[1], axes[2], {}};
        seen.toLevel.origin = json.vectorAt("origin", kLargest).value_or(Vec3{});
        if (axes.size() % 3 != 0 || !seen.toLevel.isInvertible())
            json["axes"].fail("are damaged. Delete \"lastSeen\" here.");
    }
    return all;
}

EditFrame readFrame(const Json& json) {
    EditFrame frame{json.textOr("node"), json.textOr("mesh"), readSightings(json)};
    if (!frame.node.empty() && !frame.mesh.empty()) json.fail("names both a node and a mesh. Keep one.");
    return frame;
}

/// A node may be scaled by a millionth, so its own coordinates can be far larger than any in a level.
double farthestIn(const EditFrame& frame) {
    return frame.isLevel() ? kFarthestPlace : kFarthestPlace / kSmallestScale;
}

Selector readSelector(const Json& json) {
    if (json.isText()) return {.id = json.text()};
    const EditFrame frame = readFrame(json);
    Selector selector{
        json.textOr("id"), json.vectorAt("at", farthestIn(frame)), {}, json.vectors("span", farthestIn(frame)), frame};
    if (const auto normal = json.find("normal")) selector.normal = normal->direction();
    if (selector.span.size() == 1) json["span"].fail("needs 2 points or more. For one place, use \"at\".");
    if (selector.id.empty() && !selector.at && selector.span.empty())
        json.fail("does not say which anchor. Give it an \"id\", \"at\" or \"span\".");
    return selector;
}

void read(const Json& json, AddEdit& add) {
    add.extras = json.extras({"id", "type", "shape", "points", "normals", "closed", "actions", "body", "tags", "data",
                              "profile", "node", "mesh", "lastSeen", "setFor", "pinned"});
    add.setFor = json.textOr("setFor");
    add.isPinned = json.flagOr("pinned");
    add.id = json["id"].text();
    add.type = json.textOr("type", "ledge");
    add.body = json.textOr("body");
    if (add.id.empty()) json["id"].fail("is empty. Give the anchor a name.");
    add.frame = readFrame(json);
    add.curve = readCurve(json, farthestIn(add.frame));
    if (add.curve.points.size() > 1 && flatten(add.curve).back().along == 0)
        json["points"].fail("all lie at one place. Give one point, or move them apart.");
    if (const auto actions = json.find("actions")) add.actions = readActions(*actions);
    if (const auto data = json.find("data")) add.data = data->dump();
    if (const auto overrides = json.find("profile")) add.overrides = readOverrides(*overrides);
    add.tags = json.texts("tags");
}

void read(const Json& json, RemoveEdit& remove) {
    remove.extras = json.extras({"id", "at", "normal", "span", "node", "mesh", "lastSeen"});
    remove.target = readSelector(json);
}

void read(const Json& json, ChangeEdit& change) {
    change.extras = json.extras({"id", "at", "normal", "span", "node", "mesh", "lastSeen", "set"});
    change.target = readSelector(json);
    const Json set = json["set"];
    change.set.extras = set.extras({"id", "type", "actions", "tags", "data", "profile"});
    if (const auto id = set.find("id")) change.set.id = id->text();
    if (change.set.id && change.set.id->empty()) set["id"].fail("is empty. Give the anchor a name.");
    if (const auto type = set.find("type")) change.set.type = type->text();
    if (const auto actions = set.find("actions")) change.set.actions = readActions(*actions);
    if (set.find("tags")) change.set.tags = set.texts("tags");
    if (const auto data = set.find("data")) change.set.data = data->dump();
    if (const auto overrides = set.find("profile")) change.set.overrides = readOverrides(*overrides);
}

void read(const Json& json, LinkEdit& link) {
    link.extras = json.extras({"from", "to", "forbid", "move", "direction", "profile"});
    for (const Json& end : {json["from"], json["to"]})
        if (end.isObject()) end.allowOnly({"id", "at", "normal", "node", "mesh", "lastSeen"});
    link.from = readSelector(json["from"]);
    link.to = readSelector(json["to"]);
    link.forbid = json.flagOr("forbid");
    constexpr std::array kMoves{MoveKind::Corner, MoveKind::Reach, MoveKind::Leap, MoveKind::Drop};
    if (const auto move = json.find("move")) link.move = readOneOf(*move, kMoves, kMoveNames);
    constexpr std::array kDirections{Direction::Right,  Direction::UpRight,   Direction::Up,
                                     Direction::UpLeft, Direction::Left,      Direction::DownLeft,
                                     Direction::Down,   Direction::DownRight, Direction::Back};
    if (const auto direction = json.find("direction"))
        link.direction = readOneOf(*direction, kDirections, kDirectionNames);
    if (const auto overrides = json.find("profile")) link.overrides = readOverrides(*overrides);
}

void read(const Json& json, RoleEdit& role) {
    role.extras = json.extras({"node", "material", "role"});
    role.node = json.textOr("node");
    role.material = json.textOr("material");
    role.role = Role(json["role"].choice(kRoleNames));
    if (role.node.empty() && role.material.empty())
        json.fail("does not say which meshes. Give it a \"node\" or \"material\" name or glob.");
}

/// A "kind" that is not one of ours stays among the extras, so that it is written back.
void readKind(const Json& json, VolumeEdit& volume) {
    const auto kind = json.find("kind");
    const auto index = kind && kind->isText() ? findWord(kind->text(), kVolumeKindNames) : std::nullopt;
    if (index) {
        volume.kind = VolumeKind(*index);
        std::erase_if(volume.extras, [](const auto& extra) { return extra.first == "kind"; });
    } else if (kind && kind->isText() && !likelyMeant(kind->text(), kVolumeKindNames).empty()) {
        kind->choice(kVolumeKindNames);
    }
    volume.slip = findSlipOfChoice(json, volume.extras, "kind", kVolumeKindNames);
}

void readOutline(const Json& json, VolumeEdit& volume) {
    if (json.find("centre") || json.find("size")) json.fail("has both an outline and a box. Keep one.");
    volume.box = {json.textOr("id"), json.textOr("body")};
    std::vector<Vec3>& points = volume.outline;
    points = json.vectors("outline", farthestIn(volume.frame));
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() > 1 && points.back() == points.front()) points.pop_back();
    if (points.size() < 3) json["outline"].fail("needs 3 points or more.");
    volume.height = json["height"].number(0, kFarthestPlace);
    if (volume.height == 0) json["height"].fail("should be more than 0.");
}

void read(const Json& json, VolumeEdit& volume) {
    const bool hasOutline = json.find("outline").has_value();
    volume.extras = hasOutline ? json.extras({"id", "body", "outline", "height", "node", "mesh", "lastSeen"})
                               : json.extras({"id", "body", "centre", "size", "yaw", "node", "mesh", "lastSeen"});
    readKind(json, volume);
    volume.frame = readFrame(json);
    if (hasOutline) return readOutline(json, volume);
    const double farthest = farthestIn(volume.frame);
    volume.box = {json.textOr("id"), json.textOr("body"), json["centre"].vector(farthest),
                  json["size"].vector(farthest), json.numberOr("yaw", 0)};
    if (std::min({volume.box.size.x, volume.box.size.y, volume.box.size.z}) <= 0)
        json["size"].fail("should be more than 0 each way.");
}

void read(const Json& json, StartEdit& start) {
    start.extras = json.extras({"id", "position", "facing", "node", "lastSeen"});
    start.id = json.textOr("id");
    start.frame = {json.textOr("node"), {}, readSightings(json)};
    start.position = json["position"].vector(farthestIn(start.frame));
    if (const auto facing = json.find("facing")) start.facing = facing->direction();
}

void read(const Json& json, RouteEdit& route) {
    route.extras = json.extras({"id", "from", "to", "via", "only", "expect", "node", "lastSeen"});
    route.id = json["id"].text();
    route.frame = {json.textOr("node"), {}, readSightings(json)};
    route.from = json["from"].vector(farthestIn(route.frame));
    route.to = json["to"].vector(farthestIn(route.frame));
    constexpr auto kExpectations = wordList("unreachable", "reachable");
    route.reachable = json.choiceOr("expect", kExpectations, true);
    route.slip = findSlipOfChoice(json, route.extras, "expect", kExpectations);
    route.via = json.vectors("via", farthestIn(route.frame));
    route.isOnlyWay = json.flagOr("only");
    if (route.isOnlyWay && route.via.empty()) json["only"].fail("needs points in \"via\" that the route must pass.");
    if (!route.reachable && !route.via.empty())
        json["via"].fail("is for a route that is reachable. Delete it, or change \"expect\".");
}

/// Reads the lists of one file, and sets aside the entries that are wrong.
class ListReader {
public:
    ListReader(const JsonFile& file, std::vector<SetAsideEntry>& setAside) : m_file(file), m_setAside(setAside) {}

    template <class Edit>
    void readList(std::string_view key, std::vector<Edit>& edits) {
        // One entry counts as a list of one.
        const auto list = m_file.root().find(key);
        const std::vector<Json> items = list && !list->isList() ? std::vector{*list} : m_file.root().items(key);
        if (items.empty()) return;
        const std::vector<int> lines = m_file.linesOf(key);
        for (std::size_t i = 0; i < items.size(); ++i) {
            const int line = i < lines.size() ? lines[i] : 0;
            // Finding a fault's own line walks the whole file. After many faults, the entry's first line will do.
            constexpr std::size_t kMostLocatedFaults = 100;
            const bool locatesFault = m_setAside.size() < kMostLocatedFaults;
            try {
                edits.push_back(locatesFault ? readEntry<Edit>(items[i])
                                             : readEntry<Edit>(JsonFile(items[i].dump(), "").root()));
                edits.back().line = line;
            } catch (const JsonError& error) {
                const std::string label = locatesFault ? "" : std::string(key) + "[" + std::to_string(i) + "]: ";
                m_setAside.push_back(
                    {std::string(key), i, items[i].dump(), label + error.problem, locatesFault ? error.line : line});
            }
        }
    }

private:
    template <class Edit>
    Edit readEntry(const Json& json) {
        Edit edit;
        read(json, edit);
        if constexpr (std::is_same_v<Edit, AddEdit>) claim(m_anchorIds, json["id"]);
        if constexpr (std::is_same_v<Edit, RouteEdit>) claim(m_routeIds, json["id"]);
        if constexpr (std::is_same_v<Edit, ChangeEdit>)
            if (edit.set.id) claim(m_anchorIds, json["set"]["id"]);
        return edit;
    }

    static void claim(std::set<std::string>& taken, const Json& id) {
        if (!taken.insert(id.text()).second)
            id.fail("'" + id.text() + "' is used twice. Give each entry an id of its own.");
    }

    const JsonFile& m_file;
    std::vector<SetAsideEntry>& m_setAside;
    std::set<std::string> m_anchorIds;
    std::set<std::string> m_routeIds;
};

/// Empty where the profile has the type, which is then respelled as the profile has it.
std::string faultOfType(std::string& type, const Profile& profile) {
    std::vector<std::string_view> names;
    for (const AnchorType& known : profile.types) {
        names.push_back(known.name);
        if (lowerCase(known.name) != lowerCase(type)) continue;
        type = known.name;
        return {};
    }
    return "the type '" + type + "' is not known. Use " + listed(names) + ", or add it to the profile's types.";
}

std::string faultOfOverrides(const Overrides& overrides, const Profile& profile) {
    const std::string fault = overrides.empty() ? "" : findFault(patched(profile, {overrides}));
    return fault.empty() ? fault : fault + ".";
}

} // namespace

Edits readEdits(const JsonFile& file) {
    const Json root = file.rootAs("edits", false);
    Edits edits;
    edits.extras = root.extras({"format", "version", "import", "profile", "roles", "add", "only", "remove", "change",
                                "links", "volumes", "starts", "routes", "lastSeen"});
    edits.lastSeen = readSightings(root);
    edits.strayLists = findStrayLists(root, edits.extras);
    if (const auto import = root.find("import")) {
        edits.importExtras = import->extras({"scale", "up", "profile", "bodies", "include", "exclude", "context"});
        edits.import = readImportSettings(*import);
    }
    if (const auto profile = root.find("profile")) edits.profile = readProfilePatch(*profile);
    ListReader reader(file, edits.setAside);
    forEachList([&](std::string_view key, auto list) { reader.readList(key, edits.*list); });
    edits.keepsOnly = root.find("only").has_value();
    return edits;
}

void checkAgainstProfile(Edits& edits, const Profile& profile) {
    for (AddEdit& add : edits.add) {
        add.fault = faultOfType(add.type, profile);
        if (add.fault.empty()) add.fault = faultOfOverrides(add.overrides, profile);
    }
    for (ChangeEdit& change : edits.change) {
        change.fault = change.set.type ? faultOfType(*change.set.type, profile) : "";
        if (change.fault.empty() && change.set.overrides)
            change.fault = faultOfOverrides(*change.set.overrides, profile);
    }
    for (LinkEdit& link : edits.links) link.fault = faultOfOverrides(link.overrides, profile);
}

std::vector<InvalidEdit> invalidEdits(const Edits& edits) {
    std::vector<InvalidEdit> all;
    const auto gather = [&](const std::string& list, const auto& entries, const auto& labelOf) {
        for (std::size_t i = 0; i < entries.size(); ++i)
            if (!entries[i].fault.empty())
                all.push_back({list, i, labelOf(entries[i]) + entries[i].fault, entries[i].line});
    };
    gather("setAside", edits.setAside, [](const SetAsideEntry&) { return std::string(); });
    gather("add", edits.add, [](const AddEdit& add) { return "add '" + add.id + "': "; });
    gather("change", edits.change,
           [](const ChangeEdit& change) { return "change of " + change.target.label() + ": "; });
    gather("links", edits.links, [](const LinkEdit& link) { return "link from " + link.from.label() + ": "; });
    const auto gatherSlips = [&](std::string_view list, const auto& entries) {
        for (std::size_t i = 0; i < entries.size(); ++i)
            if (!entries[i].slip.empty()) all.push_back({std::string(list), i, entries[i].slip, entries[i].line, true});
    };
    forEachList([&](std::string_view key, auto list) { gatherSlips(key, edits.*list); });
    gatherSlips("strayLists", edits.strayLists);
    std::stable_sort(all.begin(), all.end(),
                     [](const InvalidEdit& a, const InvalidEdit& b) { return a.line < b.line; });
    return all;
}

std::string Selector::label() const {
    if (!id.empty()) return "'" + id + "'";
    const std::string where = frame.isLevel() ? "" : " on '" + frame.node + frame.mesh + "'";
    return (at ? "the anchor at " + spelled(*at) : "the span from " + spelled(span.empty() ? Vec3{} : span.front())) +
           where;
}

} // namespace piton
