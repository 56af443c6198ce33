#include "formats/edits_file.hpp"

#include "formats/text.hpp"

#include <set>

namespace piton {
namespace {

EditFrame readFrame(const Json& json) {
    EditFrame frame{json.textOr("node"), json.textOr("mesh")};
    if (!frame.node.empty() && !frame.mesh.empty()) json.fail("names both a node and a mesh. Keep one.");
    return frame;
}

Selector readSelector(const Json& json) {
    if (json.isText()) return {.id = json.text()};
    Selector selector{json.textOr("id"), json.vectorAt("at"), {}, json.vectors("span"), readFrame(json)};
    if (const auto normal = json.find("normal")) selector.normal = normal->direction();
    if (selector.span.size() == 1) json["span"].fail("needs 2 points or more. For one place, use \"at\".");
    if (selector.id.empty() && !selector.at && selector.span.empty())
        json.fail("does not say which anchor. Give it an \"id\", \"at\" or \"span\".");
    return selector;
}

void read(const Json& json, AddEdit& add) {
    add.extras = json.extras({"id", "type", "shape", "points", "normals", "closed", "actions", "body", "tags", "data",
                              "profile", "node", "mesh"});
    add.id = json["id"].text(), add.type = json.textOr("type", "ledge"), add.body = json.textOr("body");
    if (add.id.empty()) json["id"].fail("is empty. Give the anchor a name.");
    add.curve = readCurve(json);
    if (add.curve.points.size() > 1 && flatten(add.curve).back().along == 0)
        json["points"].fail("all lie at one place. Give one point, or move them apart.");
    for (const Json& normal : json["normals"].items())
        if (length(flat(normal.direction())) < 0.05)
            normal.fail("points straight up or down. A normal points to the side that the character is on.");
    if (const auto actions = json.find("actions")) add.actions = readActions(*actions);
    if (const auto data = json.find("data")) add.data = data->dump();
    if (const auto overrides = json.find("profile")) add.overrides = readOverrides(*overrides);
    add.tags = json.texts("tags");
    add.frame = readFrame(json);
}

void read(const Json& json, RemoveEdit& remove) {
    remove.extras = json.extras({"id", "at", "normal", "span", "node", "mesh"});
    remove.target = readSelector(json);
}

void read(const Json& json, ChangeEdit& change) {
    change.extras = json.extras({"id", "at", "normal", "span", "node", "mesh", "set"});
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
        if (end.isObject()) end.allowOnly({"id", "at", "normal", "node", "mesh"});
    link.from = readSelector(json["from"]), link.to = readSelector(json["to"]);
    link.forbid = json.flagOr("forbid");
    constexpr auto kFirst = std::size_t(MoveKind::Corner);
    if (const auto move = json.find("move"))
        link.move = MoveKind(kFirst + move->choice(Words(kMoveNames).subspan(kFirst, 4)));
    if (const auto direction = json.find("direction"))
        link.direction = Direction(direction->choice(Words(kDirectionNames).first(std::size_t(Direction::Any))));
    if (const auto overrides = json.find("profile")) link.overrides = readOverrides(*overrides);
}

void read(const Json& json, RoleEdit& role) {
    role.extras = json.extras({"node", "material", "role"});
    role.node = json.textOr("node"), role.material = json.textOr("material");
    role.role = Role(json["role"].choice(kRoleNames));
    if (role.node.empty() && role.material.empty())
        json.fail("does not say which meshes. Give it a \"node\" or \"material\" name or glob.");
}

void read(const Json& json, VolumeEdit& volume) {
    volume.extras = json.extras({"id", "body", "centre", "size", "yaw", "node", "mesh"});
    volume.box = {json.textOr("id"), json.textOr("body"), json["centre"].vector(), json["size"].vector(),
                  json.numberOr("yaw", 0)};
    if (std::min({volume.box.size.x, volume.box.size.y, volume.box.size.z}) <= 0)
        json["size"].fail("should be more than 0 each way.");
    volume.frame = readFrame(json);
}

void read(const Json& json, StartEdit& start) {
    start.extras = json.extras({"id", "position", "facing", "node"});
    start.id = json.textOr("id"), start.position = json["position"].vector(), start.frame.node = json.textOr("node");
    if (const auto facing = json.find("facing")) start.facing = facing->direction();
}

void read(const Json& json, RouteEdit& route) {
    route.extras = json.extras({"id", "from", "to", "expect", "node"});
    route.id = json["id"].text(), route.from = json["from"].vector(), route.to = json["to"].vector(),
    route.frame.node = json.textOr("node");
    route.reachable = json.choiceOr("expect", wordList("unreachable", "reachable"), true);
}

template <class Edit>
void readList(const JsonFile& file, std::string_view key, std::vector<Edit>& edits) {
    const std::vector<Json> items = file.root().items(key);
    if (items.empty()) return;
    const std::vector<int> lines = file.linesOf(key);
    for (std::size_t i = 0; i < items.size(); ++i) {
        read(items[i], edits.emplace_back());
        edits.back().line = i < lines.size() ? lines[i] : 0;
    }
}

void requireUniqueIds(const Json& root) {
    std::set<std::string> anchors, routes;
    const auto claim = [](std::set<std::string>& taken, const Json& id) {
        if (!taken.insert(id.text()).second)
            id.fail("'" + id.text() + "' is used twice. Give each entry an id of its own.");
    };
    for (const Json& add : root.items("add")) claim(anchors, add["id"]);
    for (const Json& change : root.items("change"))
        if (const auto id = change["set"].find("id")) claim(anchors, *id);
    for (const Json& route : root.items("routes")) claim(routes, route["id"]);
}

} // namespace

Edits readEdits(const JsonFile& file) {
    const Json root = file.rootAs("edits", false);
    Edits edits;
    edits.extras = root.extras({"format", "version", "import", "profile", "roles", "add", "remove", "change", "links",
                                "volumes", "starts", "routes"});
    if (const auto import = root.find("import")) {
        edits.importExtras = import->extras({"scale", "up", "profile", "bodies", "include", "exclude", "context"});
        edits.import = readImportSettings(*import);
    }
    if (const auto profile = root.find("profile")) edits.profile = readProfilePatch(*profile);
    readList(file, "roles", edits.roles), readList(file, "add", edits.add), readList(file, "remove", edits.remove);
    readList(file, "change", edits.change), readList(file, "links", edits.links),
        readList(file, "volumes", edits.volumes);
    readList(file, "starts", edits.starts), readList(file, "routes", edits.routes);
    requireUniqueIds(root);
    return edits;
}

void checkTypes(Edits& edits, const Profile& profile, const std::string& file) {
    std::vector<std::string_view> names;
    names.reserve(profile.types.size());
    for (const AnchorType& type : profile.types) names.push_back(type.name);
    const auto check = [&](std::string& type, int line, const std::string& entry) {
        const auto known = std::find_if(names.begin(), names.end(),
                                        [&](std::string_view name) { return lowerCase(name) == lowerCase(type); });
        if (known == names.end())
            throw FileError(file + ": line " + std::to_string(line) + ": " + entry + ": the type '" + type +
                            "' is not known. Use " + listed(names) + ", or add it to the profile's types.");
        type = *known;
    };
    const auto checkFigures = [&](const Overrides& figures, int line) {
        if (!figures.empty()) requireSound(patched(profile, {figures}), file + ": line " + std::to_string(line));
    };
    for (const AddEdit& add : edits.add) checkFigures(add.overrides, add.line);
    for (const ChangeEdit& change : edits.change) checkFigures(change.set.overrides.value_or(Overrides{}), change.line);
    for (const LinkEdit& link : edits.links) checkFigures(link.overrides, link.line);
    for (AddEdit& add : edits.add) check(add.type, add.line, "add '" + add.id + "'");
    for (ChangeEdit& change : edits.change)
        if (change.set.type) check(*change.set.type, change.line, "change of " + change.target.label());
}

std::string Selector::label() const {
    if (!id.empty()) return "'" + id + "'";
    const std::string where = frame.isLevel() ? "" : " on '" + frame.node + frame.mesh + "'";
    return (at ? "the anchor at " + spelled(*at) : "the span from " + spelled(span.empty() ? Vec3{} : span.front())) +
           where;
}

} // namespace piton
