#include "formats/edits_file.hpp"

namespace piton {
namespace {

JsonObject sightingJson(const Sighting& seen) {
    const Affine& to = seen.toLevel;
    JsonObject json;
    json.add("name", seen.name).add("low", seen.bounds.low).add("high", seen.bounds.high).addAny("origin", to.origin);
    const std::vector axes{to.x, to.y, to.z};
    return axes == std::vector{Affine{}.x, Affine{}.y, Affine{}.z} ? json : json.add("axes", axes);
}

JsonObject& addFrame(JsonObject& json, const EditFrame& frame) {
    std::vector<JsonObject> sightings;
    sightings.reserve(frame.lastSeen.size());
    for (const Sighting& seen : frame.lastSeen) sightings.push_back(sightingJson(seen));
    return json.addAny("node", frame.node).addAny("mesh", frame.mesh).addAny("lastSeen", sightings);
}

JsonObject selectorJson(const Selector& s) {
    JsonObject json;
    return addFrame(json.addAny("id", s.id).addAny("at", s.at).addAny("span", s.span).addAny("normal", s.normal),
                    s.frame);
}

JsonObject entryJson(const AddEdit& add) {
    JsonObject json;
    addFrame(json.add("id", add.id).add("type", add.type).add("shape", kShapeNames[std::size_t(add.curve.shape())]),
             add.frame);
    if (add.actions) json.add("actions", actionNames(*add.actions));
    addCurve(json.addAny("body", add.body), add.curve);
    json.addAny("setFor", add.setFor).addAny("pinned", add.isPinned);
    return json.addAny("tags", add.tags).addAny("data", RawJson{add.data}).addAny("profile", toJson(add.overrides));
}

JsonObject entryJson(const RemoveEdit& remove) {
    return selectorJson(remove.target);
}

JsonObject entryJson(const ChangeEdit& change) {
    const AnchorChange& c = change.set;
    JsonObject set;
    set.addAny("id", c.id).addAny("type", c.type);
    if (c.actions) set.add("actions", actionNames(*c.actions));
    set.addAny("tags", c.tags).addAny("data", RawJson{c.data.value_or("")});
    if (c.overrides) set.add("profile", toJson(*c.overrides));
    return selectorJson(change.target).add("set", set.addAll(c.extras));
}

JsonObject entryJson(const LinkEdit& link) {
    JsonObject json;
    for (const auto& [key, end] : {std::pair{"from", &link.from}, {"to", &link.to}}) {
        if (end->at)
            json.add(key, selectorJson(*end));
        else
            json.add(key, end->id);
    }
    json.addAny("forbid", link.forbid);
    if (link.move) json.add("move", nameOf(*link.move));
    if (link.direction) json.add("direction", nameOf(*link.direction));
    return json.addAny("profile", toJson(link.overrides));
}

JsonObject entryJson(const RoleEdit& role) {
    return JsonObject()
        .addAny("node", role.node)
        .addAny("material", role.material)
        .add("role", kRoleNames[std::size_t(role.role)]);
}

JsonObject entryJson(const VolumeEdit& volume) {
    const NoClimbBox& box = volume.box;
    JsonObject json;
    json.addAny("id", box.id);
    if (volume.kind != VolumeKind::NoClimb) json.add("kind", kVolumeKindNames[std::size_t(volume.kind)]);
    json.addAny("body", box.body);
    if (volume.outline.empty())
        json.add("centre", box.centre).add("size", box.size).addAny("yaw", box.yaw);
    else
        json.add("outline", volume.outline).add("height", volume.height);
    return addFrame(json, volume.frame);
}

JsonObject entryJson(const StartEdit& start) {
    JsonObject json;
    return addFrame(json.addAny("id", start.id).add("position", start.position).add("facing", start.facing),
                    start.frame);
}

JsonObject entryJson(const RouteEdit& route) {
    JsonObject json;
    return addFrame(json.add("id", route.id)
                        .add("from", route.from)
                        .add("to", route.to)
                        .addAny("via", route.via)
                        .addAny("only", route.isOnlyWay)
                        .add("expect", route.reachable ? "reachable" : "unreachable"),
                    route.frame);
}

/// Adds one list, with the entries that were set aside back in their places.
template <class Edit>
void addList(JsonObject& json, std::string_view key, const std::vector<Edit>& entries, const Edits& edits) {
    std::vector<RawJson> lines;
    lines.reserve(entries.size());
    for (const Edit& entry : entries) lines.push_back({entryJson(entry).addAll(entry.extras).text()});
    for (const SetAsideEntry& entry : edits.setAside)
        if (entry.list == key)
            lines.insert(lines.begin() + std::ptrdiff_t(std::min(entry.index, lines.size())), {entry.json});
    const RawJson list = jsonLines(lines, std::identity());
    json.addAny(key, key == "only" && edits.keepsOnly ? orEmptyList(list) : list);
}

} // namespace

std::string writeEdits(const Edits& edits) {
    JsonObject import;
    addImportSettings(import, edits.import).addAll(edits.importExtras);
    JsonObject json = fileHeader("edits");
    json.addAny("import", import).addAny("profile", toJson(edits.profile, 2));
    forEachList([&](std::string_view key, auto list) { addList(json, key, edits.*list, edits); });
    json.addAny("lastSeen", jsonLines(edits.lastSeen, sightingJson));
    return json.addAll(edits.extras).text() + "\n";
}

JsonObject listsAsJson(const Edits& edits) {
    JsonObject json;
    forEachList([&](std::string_view key, auto list) {
        std::vector<JsonObject> entries;
        for (const auto& entry : edits.*list) entries.push_back(entryJson(entry).addAll(entry.extras));
        json.addAny(key, entries);
    });
    return json;
}

void append(Edits& edits, const Edits& more) {
    edits.keepsOnly = edits.keepsOnly || more.keepsOnly;
    forEachList([&](std::string_view /*key*/, auto list) {
        (edits.*list).insert((edits.*list).end(), (more.*list).begin(), (more.*list).end());
    });
}

} // namespace piton
