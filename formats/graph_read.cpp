#include "formats/graph_file.hpp"
#include "runtime/profile/keys.hpp"

namespace piton {
namespace {

/// Finding a fault's line means scanning the file, so a graph with more faults than this is refused outright.
constexpr std::size_t kMostFaults = 100;

AnchorDoc readAnchor(const Json& json, const Profile& profile) {
    json.allowOnly({"id", "type", "shape", "actions", "points", "normals", "closed", "body", "length", "height",
                    "depth", "locked", "placed", "tags", "data", "profile"});
    AnchorDoc anchor{.id = json["id"].text(),
                     .type = readTypeName(json["type"], profile),
                     .curve = readCurve(json),
                     .actions = kHang,
                     .locked = json.flagOr("locked"),
                     .placed = json.flagOr("placed"),
                     .body = json.textOr("body"),
                     .height = json.numberOr("height", 0),
                     .depth = json.numberOr("depth", 0),
                     .tags = json.texts("tags")};
    if (anchor.id.empty()) json["id"].fail("is empty. Give the anchor a name.");
    if (const auto actions = json.find("actions")) anchor.actions = readActions(*actions);
    if (const auto data = json.find("data")) anchor.data = data->dump();
    if (const auto overrides = json.find("profile")) anchor.overrides = readOverrides(*overrides);
    return anchor;
}

void readStretch(const Json& link, std::string_view key, double& begin, double& end) {
    const auto json = link.find(key);
    if (!json) return;
    const auto ends = json->items();
    if (ends.size() != 2) json->fail("should be [begin, end], in metres along the anchor.");
    begin = ends[0].number(0);
    end = ends[1].number(begin);
}

LinkDoc readLink(const Json& json) {
    json.allowOnly({"from", "to", "move", "direction", "fromReversed", "toReversed", "placed", "reach", "rise", "span",
                    "at", "arrive", "ground", "profile"});
    LinkDoc link{.from = json.textOr("from"),
                 .to = json.textOr("to"),
                 .move = MoveKind(json["move"].choice(kMoveNames)),
                 .direction = json.choiceOr("direction", kDirectionNames, Direction::Any),
                 .fromReversed = json.flagOr("fromReversed"),
                 .toReversed = json.flagOr("toReversed"),
                 .placed = json.flagOr("placed"),
                 .reach = json.numberOr("reach", 0, 0),
                 .rise = json.numberOr("rise", 0),
                 .ground = json.vectorAt("ground")};
    if (link.from.empty() && link.to.empty())
        json.fail("has neither \"from\" nor \"to\". Name an anchor at one end at least.");
    readStretch(json, "span", link.begin, link.end);
    readStretch(json, "arrive", link.arriveBegin, link.arriveEnd);
    link.at = json.numberOr("at", link.begin, 0);
    if (const auto overrides = json.find("profile")) link.overrides = readOverrides(*overrides);
    return link;
}

BodyDoc readBody(const Json& json) {
    json.allowOnly({"id", "position", "rotation"});
    BodyDoc body{json["id"].text(), {json.vectorAt("position").value_or(Vec3{}), {}}};
    if (const auto rotation = json.find("rotation")) {
        const auto parts = rotation->items();
        if (parts.size() != 4) rotation->fail("should be four numbers, [x, y, z, w].");
        body.rest.rotation = {parts[0].number(-1, 1), parts[1].number(-1, 1), parts[2].number(-1, 1),
                              parts[3].number(-1, 1)};
    }
    return body;
}

SurfaceDoc readSurface(const Json& json) {
    json.allowOnly({"id", "body", "climbable", "triangles", "patches"});
    SurfaceDoc surface{json.textOr("id"), json.textOr("body"), json.flagOr("climbable", true), {}};
    const std::vector<Vec3> corners = json.vectors("triangles");
    if (corners.size() % 3 != 0) json["triangles"].fail("should list three corners for each triangle.");
    for (std::size_t i = 0; i < corners.size(); i += 3)
        surface.triangles.push_back({corners[i], corners[i + 1], corners[i + 2]});
    for (const Json& patch : json.items("patches")) {
        patch.allowOnly({"centre", "size", "normal"});
        surface.patches.push_back({patch["centre"].vector(), patch["size"].vector(), patch["normal"].direction()});
    }
    return surface;
}

template <class Entry, class Read>
void readEntries(const JsonFile& file, std::string_view key, std::vector<Entry>& entries,
                 std::vector<EntryFault>* faults, const Read& read) {
    const std::vector<Json> items = file.root().items(key);
    const std::vector<int> lines = faults ? file.linesOf(key) : std::vector<int>{};
    entries.reserve(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
        const int line = i < lines.size() ? lines[i] : 0;
        try {
            entries.push_back(read(items[i]));
            entries.back().line = line;
        } catch (const FileError& error) {
            if (!faults || faults->size() >= kMostFaults) throw;
            faults->push_back({line, error.what()});
        }
    }
}

void readZones(const Json& root, GraphDoc& graph) {
    for (const Json& json : root.items("blocked")) {
        json.allowOnly({"body", "points", "normals", "closed"});
        graph.blocked.push_back({json.textOr("body"), readCurve(json)});
    }
    for (const Json& json : root.items("volumes")) {
        json.allowOnly({"id", "body", "centre", "size", "yaw", "sparesAnchors"});
        graph.volumes.push_back({json.textOr("id"), json.textOr("body"), json["centre"].vector(), json["size"].vector(),
                                 json.numberOr("yaw", 0), json.flagOr("sparesAnchors")});
    }
    for (const Json& json : root.items("surfaces")) graph.surfaces.push_back(readSurface(json));
}

/// A graph that lists its clips, and has none for climbing over, was baked for a game that has no such move.
Profile readBakedProfile(const Json& json, std::vector<std::string>& lackedKeys) {
    ProfilePatch patch = readProfilePatch(json);
    for (const std::string_view key : kKeysOffIfLacking)
        if (patch.settings.emplace(key, 0).second) lackedKeys.emplace_back(key);
    Profile profile = patched({}, patch);
    const auto climbsOver = [](const Clip& clip) { return clip.move == MoveKind::ClimbOver; };
    if (!patch.clips.empty() && std::none_of(patch.clips.begin(), patch.clips.end(), climbsOver))
        std::erase_if(profile.clips, climbsOver);
    return profile;
}

} // namespace

Actions readActions(const Json& json) {
    Actions actions = 0;
    for (const Json& action : json.isText() ? std::vector{json} : json.items())
        actions |= Actions(1 << action.choice(kActionNames));
    return actions;
}

std::string readTypeName(const Json& json, const Profile& profile) {
    std::vector<std::string_view> names;
    names.reserve(profile.types.size());
    for (const AnchorType& type : profile.types) names.push_back(type.name);
    return std::string(names[json.choice(names)]);
}

LevelRecord readLevelRecord(const Json& json) {
    json.allowOnly(
        {"path", "edits", "scale", "up", "profile", "bodies", "include", "exclude", "context", "flags", "hashes"});
    LevelRecord level{json.textOr("path"), json.textOr("edits"), readImportSettings(json)};
    if (const auto flags = json.find("flags")) level.flags = readImportSettings(*flags);
    if (const auto hashes = json.find("hashes")) {
        level.geometryHash = hashes->textOr("geometry");
        level.editsHash = hashes->textOr("edits");
        level.profileHash = hashes->textOr("profile");
    }
    return level;
}

GraphDoc readGraph(const JsonFile& file, std::vector<EntryFault>* faults) {
    const Json root = file.rootAs("graph", true, kNewestGraphVersion);
    root.allowOnly({"format", "version", "level", "profile", "bodies", "anchors", "links", "forbidden", "blocked",
                    "volumes", "surfaces", "orphans"});
    GraphDoc graph;
    if (const auto level = root.find("level")) graph.level = readLevelRecord(*level);
    if (const auto profile = root.find("profile")) {
        graph.profile = readBakedProfile(*profile, graph.lackedKeys);
        if (const std::string fault = findFault(graph.profile); !fault.empty()) profile->fail(fault + ".");
    }
    for (const Json& body : root.items("bodies")) graph.bodies.push_back(readBody(body));
    readEntries(file, "anchors", graph.anchors, faults,
                [&](const Json& json) { return readAnchor(json, graph.profile); });
    readEntries(file, "links", graph.links, faults, readLink);
    for (const Json& json : root.items("forbidden"))
        graph.forbidden.emplace_back(json["from"].text(), json["to"].text());
    readZones(root, graph);
    for (const Json& json : root.items("orphans"))
        graph.orphans.push_back(
            {json["list"].text(), std::size_t(json["index"].number(0)), json["message"].text(), json.vectorAt("at")});
    return graph;
}

} // namespace piton
