#include "formats/schemas.hpp"

#include "formats/edits_file.hpp"
#include "formats/key_help.hpp"
#include "runtime/profile/traits.hpp"

namespace piton {
namespace {

using Schema = JsonObject;
using Fields = std::vector<std::pair<std::string_view, Schema>>;
using Names = std::vector<std::string_view>;

Schema typed(std::string_view type) {
    return Schema().add("type", type);
}
Schema defined(std::string_view name) {
    return Schema().add("$ref", "#/definitions/" + std::string(name));
}
Schema ranged(double low, double high) {
    return typed("number").add("minimum", low).add("maximum", high);
}
Schema oneWordOf(Words words) {
    return Schema().add("enum", Names(words.begin(), words.end()));
}
Schema oneMoveWhere(bool (*isAllowed)(MoveKind)) {
    Names names;
    for (std::size_t i = 0; i < kMoveNames.size(); ++i)
        if (isAllowed(MoveKind(i))) names.push_back(kMoveNames[i]);
    return oneWordOf(names);
}
Schema oneDirectionButAny() {
    Names names(kDirectionNames.begin(), kDirectionNames.end());
    std::erase(names, nameOf(Direction::Any));
    return oneWordOf(names);
}
Schema listOf(const Schema& item, int least = 0, int most = 0) {
    return typed("array").add("items", item).addAny("minItems", least).addAny("maxItems", most);
}
Schema mapOf(const Schema& value) {
    return typed("object").add("additionalProperties", value);
}

/// An `open` object allows other keys too. With an `indent`, each property is written on its own line.
Schema objectOf(const Fields& fields, const Names& required = {}, bool open = false, int indent = 0) {
    Schema properties = indent ? Schema(indent) : Schema();
    for (const auto& [name, schema] : fields) properties.add(name, schema);
    properties.add("comment", Schema());
    Schema object = typed("object").add("properties", properties).addAny("required", required);
    if (!open) object.add("additionalProperties", false);
    return object;
}

/// Requires at least one of these keys if `how` is "anyOf", or exactly one if it is "oneOf".
Schema needing(Schema object, std::string_view how, const Names& keys) {
    std::vector<Schema> choices;
    choices.reserve(keys.size());
    for (const std::string_view key : keys) choices.push_back(Schema().add("required", Names{key}));
    return object.add(how, choices);
}

Fields operator+(Fields a, const Fields& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

const Schema kText = typed("string");
const Schema kName = typed("string").add("minLength", 1);
const Schema kTexts = listOf(kText);
const Schema kFlag = typed("boolean");
const Schema kNumber = ranged(-kFarthestPlace, kFarthestPlace);
const Schema kSize = ranged(0, kFarthestPlace);
const Schema kFraction = ranged(0, 1);
const Schema kVector = defined("vector");
/// The published schemas call this definition "figures", and other schemas may refer to it by that name.
const Schema kSettings = defined("figures");

Schema keySchema(const ProfileKey& key) {
    Schema schema = key.kind == KeyKind::Flag     ? kFlag
                    : key.kind == KeyKind::Choice ? oneWordOf(key.choices)
                                                  : ranged(key.low, key.high);
    if (key.kind == KeyKind::Count) schema.add("multipleOf", 1);
    const auto [unit, meaning] = helpOf(key);
    return schema.add("description", std::string(meaning) + (unit.empty() ? "" : " In " + std::string(unit) + "."));
}

/// The settings whose keys start with `prefix`, nested in their groups.
Fields nestedFields(const std::string& prefix) {
    Fields fields;
    for (const std::string_view word : wordsAfter(prefix)) {
        const std::string full = prefix + std::string(word);
        const ProfileKey* key = findKey(full);
        fields.emplace_back(word, key ? keySchema(*key)
                                      : objectOf(nestedFields(full + "."), {}, false, prefix.empty() ? 4 : 5));
    }
    return fields;
}

/// Every setting twice: nested in its group, and written with its dots as in "vault.maxHeight".
Fields settingFields() {
    Fields fields = nestedFields("");
    for (const ProfileKey& key : profileKeys()) {
        std::string path = "figures/properties/";
        for (const char letter : key.name) path += letter == '.' ? "/properties/" : std::string(1, letter);
        if (key.name.find('.') != std::string::npos) fields.emplace_back(key.name, defined(path));
    }
    return fields;
}

Fields profileFields() {
    const Schema type = objectOf({{"stance", oneWordOf(kStanceNames)},
                                  {"speed", ranged(kLeastTypeSpeed, kMostTypeSpeed)},
                                  {"handSpacing", ranged(0, 5)},
                                  {"offsetOut", ranged(-5, 5)},
                                  {"offsetUp", ranged(-5, 5)},
                                  {"leadsTo", kTexts},
                                  {"rungs", kFlag}});
    const Schema phase = objectOf({{"name", kText},
                                   {"begin", kFraction},
                                   {"collision", kFlag},
                                   {"gravity", kFlag},
                                   {"tuck", ranged(0, 5)},
                                   {"cancel", listOf(oneWordOf(kCancelNames))}},
                                  {"name"});
    const Schema window = objectOf(
        {{"begin", kFraction}, {"end", kFraction}, {"target", oneWordOf(kWarpTargetNames)}, {"offset", kVector}},
        {"begin", "end", "target"});
    const Schema range = listOf(kSize, 2, 2);
    const Schema when =
        objectOf({{"height", range}, {"depth", range}, {"speed", range}, {"foot", oneWordOf(kFootNames)}});
    const Schema key =
        objectOf({{"time", kFraction}, {"root", kVector}, {"yaw", ranged(-3600, 3600)}}, {"time", "root"});
    const Schema clip = objectOf(
        {{"move", oneMoveWhere(hasClip)},
         {"from", kText},
         {"to", kText},
         {"direction", oneWordOf(kDirectionNames)},
         {"name", kText},
         {"firstPersonName", kText},
         {"duration", ranged(kShortestClipSeconds, kLongestClipSeconds)},
         {"phases", listOf(phase, 1, 6)},
         {"curve", listOf(key)},
         {"windows", listOf(window)},
         {"contacts",
          listOf(objectOf({{"limb", oneWordOf(kExtremityNames)}, {"begin", ranged(0, 1)}, {"end", ranged(0, 1)}},
                          {"limb", "begin", "end"}))},
         {"when", when},
         {"maxWarp", ranged(0, 100)}},
        {"move"}, false, 4);
    Fields fields = settingFields();
    for (auto& [name, schema] : fields) schema = defined("figures/properties/" + std::string(name));
    Fields animations;
    for (const std::string_view cycle : kCycleNames) animations.emplace_back(cycle, kText);
    return fields +
           Fields{{"types", mapOf(type)}, {"clips", listOf(clip)}, {"animations", objectOf(animations, {}, false, 4)}};
}

Fields importFields() {
    return {{"scale", ranged(kSmallestScale, kLargestScale)},
            {"up", oneWordOf(kUpAxisNames)},
            {"profile", kText},
            {"bodies", kTexts},
            {"include", kTexts},
            {"exclude", kTexts},
            {"context", kTexts}};
}
Fields curveFields() {
    return {{"points", listOf(kVector, 1)}, {"normals", listOf(kVector, 1)}, {"closed", kFlag}, {"body", kText}};
}
Fields traitFields() {
    return {{"id", kName},    {"type", kText},    {"actions", listOf(oneWordOf(kActionNames))},
            {"tags", kTexts}, {"data", Schema()}, {"profile", kSettings}};
}
Fields boxFields(const Schema& size) {
    return {{"id", kText}, {"body", kText}, {"centre", kVector}, {"size", size}, {"yaw", kNumber}};
}

Fields graphFields() {
    const Schema stretch = listOf(kSize, 2, 2);
    const Fields anchor = traitFields() + curveFields() +
                          Fields{{"shape", oneWordOf(kShapeNames)},
                                 {"length", kSize},
                                 {"height", kNumber},
                                 {"depth", kNumber},
                                 {"locked", kFlag},
                                 {"placed", kFlag}};
    const Fields link{{"from", kText},
                      {"to", kText},
                      {"move", oneWordOf(kMoveNames)},
                      {"direction", oneWordOf(kDirectionNames)},
                      {"fromReversed", kFlag},
                      {"toReversed", kFlag},
                      {"placed", kFlag},
                      {"reach", kSize},
                      {"rise", kNumber},
                      {"span", stretch},
                      {"at", kSize},
                      {"arrive", stretch},
                      {"ground", kVector},
                      {"profile", kSettings}};
    return {{"level", objectOf(importFields() + Fields{{"path", kText},
                                                       {"edits", kText},
                                                       {"flags", objectOf(importFields())},
                                                       {"hashes", mapOf(kText)}},
                               {}, false, 3)},
            {"profile", defined("profile")},
            {"bodies", listOf(objectOf(
                           {{"id", kText}, {"position", kVector}, {"rotation", listOf(ranged(-1, 1), 4, 4)}}, {"id"}))},
            {"anchors", listOf(objectOf(anchor, {"id", "type", "points", "normals"}, false, 3))},
            {"links", listOf(needing(objectOf(link, {"move"}, false, 3), "anyOf", {"from", "to"}))},
            {"forbidden", listOf(objectOf({{"from", kText}, {"to", kText}}, {"from", "to"}))},
            {"blocked", listOf(objectOf(curveFields(), {"points", "normals"}))},
            {"volumes", listOf(objectOf(boxFields(kVector) + Fields{{"sparesAnchors", kFlag}}, {"centre", "size"}))},
            {"surfaces",
             listOf(objectOf({{"id", kText},
                              {"body", kText},
                              {"climbable", kFlag},
                              {"triangles", listOf(kVector)},
                              {"patches", listOf(objectOf({{"centre", kVector}, {"size", kVector}, {"normal", kVector}},
                                                          {"centre", "size", "normal"}))}}))},
            {"orphans", listOf(objectOf({{"list", kText}, {"index", kSize}, {"message", kText}, {"at", kVector}},
                                        {"list", "index", "message"}))}};
}

/// Its entries are open, since keys that Piton does not know are kept.
Fields editsFields() {
    const Schema sightings = listOf(objectOf(
        {{"name", kText}, {"low", kVector}, {"high", kVector}, {"origin", kVector}, {"axes", listOf(kVector, 3, 3)}},
        {"name", "low", "high"}));
    const Fields onNode{{"node", kText}, {"lastSeen", sightings}};
    const Fields frame = onNode + Fields{{"mesh", kText}};
    const Fields selector = frame + Fields{{"id", kText}, {"at", kVector}, {"normal", kVector}};
    const Fields spanning = selector + Fields{{"span", listOf(kVector, 2)}};
    const Schema end = Schema().add("anyOf", std::vector{kName, needing(objectOf(selector), "anyOf", {"id", "at"})});
    const auto entries = [](const Fields& fields, const Names& required, const Names& anyOf = {}) {
        Schema entry = objectOf(fields, required, true, 3);
        if (std::any_of(fields.begin(), fields.end(), [](const auto& field) { return field.first == "mesh"; }))
            entry.add("not", Schema().add("required", Names{"node", "mesh"}));
        return listOf(anyOf.empty() ? entry : needing(entry, "anyOf", anyOf));
    };
    return {
        {"import", objectOf(importFields(), {}, true)},
        {"profile", defined("profile")},
        {"roles", entries({{"node", kText}, {"material", kText}, {"role", oneWordOf(kRoleNames)}}, {"role"},
                          {"node", "material"})},
        {"add", entries(traitFields() + curveFields() + frame +
                            Fields{{"shape", oneWordOf(kShapeNames)}, {"setFor", kText}, {"pinned", kFlag}},
                        {"id", "points", "normals"})},
        {"only", entries(spanning, {}, {"id", "at", "span"})},
        {"remove", entries(spanning, {}, {"id", "at", "span"})},
        {"change",
         entries(spanning + Fields{{"set", objectOf(traitFields(), {}, true)}}, {"set"}, {"id", "at", "span"})},
        {"links", entries({{"from", end},
                           {"to", end},
                           {"forbid", kFlag},
                           {"move", oneMoveWhere(isBetweenAnchors)},
                           {"direction", oneDirectionButAny()},
                           {"profile", kSettings}},
                          {"from", "to"})},
        {"volumes", entries(boxFields(listOf(typed("number").add("exclusiveMinimum", 0), 3, 3)) + frame +
                                Fields{{"kind", JsonObject().add("examples", std::vector(kVolumeKindNames.begin(),
                                                                                         kVolumeKindNames.end()))},
                                       {"outline", listOf(kVector)},
                                       {"height", typed("number").add("exclusiveMinimum", 0)}},
                            {}, {"size", "outline"})},
        {"starts", entries(onNode + Fields{{"id", kText}, {"position", kVector}, {"facing", kVector}}, {"position"})},
        {"routes", entries(onNode + Fields{{"id", kText},
                                           {"from", kVector},
                                           {"to", kVector},
                                           {"via", listOf(kVector)},
                                           {"only", kFlag},
                                           {"expect", oneWordOf(wordList("reachable", "unreachable"))}},
                           {"id", "from", "to"})},
        {"lastSeen", sightings}};
}

Fields scenarioFields() {
    const Fields input{{"when", kName},
                       {"after", ranged(0, 3600)},
                       {"move", kVector},
                       {"climb", listOf(kNumber, 2, 2)},
                       {"look", kVector},
                       {"crouch", kFlag},
                       {"sprint", kFlag},
                       {"glide", kFlag},
                       {"own1", kFlag},
                       {"own2", kFlag},
                       {"own3", kFlag},
                       {"own4", kFlag},
                       {"airVelocity", kVector},
                       {"gravityScale", ranged(0, 100)},
                       {"facing", kVector},
                       {"freeHand", oneWordOf(kHandNames)},
                       {"rootVelocity", kVector},
                       {"rootTurn", kNumber},
                       {"foot", oneWordOf(kFootNames)},
                       {"clip", kText},
                       {"press", listOf(oneWordOf(wordList("jump", "drop", "grab", "dash", "plainJump")))}};
    const Schema key =
        objectOf({{"at", kSize}, {"offset", kVector}, {"yaw", kNumber}, {"pitch", kNumber}, {"roll", kNumber}});
    return {{"rate", ranged(4, 2000)},
            {"seconds", ranged(0, 3600)},
            {"clock", kSize},
            {"alone", kText},
            {"start",
             needing(objectOf({{"position", kVector}, {"facing", kVector}, {"attach", kVector}, {"anchor", kText}}),
                     "oneOf", {"position", "attach"})},
            {"input", listOf(objectOf(input, {}, false, 3))},
            {"motion", listOf(objectOf({{"body", kText}, {"pivot", kVector}, {"keys", listOf(key)}, {"until", kSize}},
                                       {"body"}))},
            {"props", listOf(objectOf({{"min", kVector},
                                       {"max", kVector},
                                       {"climbable", kFlag},
                                       {"from", kSize},
                                       {"until", kSize},
                                       {"id", kText}},
                                      {"min", "max"}))},
            {"rebake", listOf(objectOf({{"at", kSize}, {"min", kVector}, {"max", kVector}}, {"at", "min", "max"}))},
            {"profile", defined("profile")}};
}

Fields fieldsOf(std::string_view name) {
    const Fields level = importFields() + Fields{{"profiles", mapOf(kText)}, {"match", kText}};
    if (name == "project")
        return {{"defaults", objectOf(level, {}, false, 3)}, {"levels", listOf(objectOf(level, {"match"}, false, 3))}};
    if (name == "baseline")
        return {{"accepted",
                 listOf(objectOf({{"graph", kText}, {"code", kText}, {"at", kVector}, {"message", kText}}, {"code"}))}};
    if (name == "rig")
        return {{"bones", mapOf(kText)},
                {"cuts", mapOf(objectOf({{"of", kText}, {"range", listOf(kNumber, 2, 2)}}, {"of", "range"}))},
                {"measures", Schema()},
                {"missing", Schema()},
                {"clips", Schema()}};
    if (name == "graph") return graphFields();
    if (name == "edits") return editsFields();
    if (name == "scenario") return scenarioFields();
    return profileFields();
}

} // namespace

std::string schemaOf(std::string_view name) {
    if (std::find(kSchemaNames.begin(), kSchemaNames.end(), name) == kSchemaNames.end()) return {};
    const std::string format = "piton-" + std::string(name);
    const Fields header{
        {"$schema", kText},
        {"format", Schema().add("const", format)},
        {"version", name == "graph" ? Schema().add("enum", std::vector{1, 2}) : Schema().add("const", 1)}};
    const Names required = name == "scenario"                      ? Names{"format", "start"}
                           : name == "graph" || name == "baseline" ? Names{"format"}
                                                                   : Names{};
    Schema definitions(2);
    definitions.add("vector", listOf(kNumber, 3, 3));
    if (name != "project" && name != "baseline" && name != "rig")
        definitions.add("figures", objectOf(settingFields(), {}, false, 3));
    if (name == "graph" || name == "edits" || name == "scenario")
        definitions.add("profile", objectOf(profileFields(), {}, false, 3));
    Schema schema(1);
    schema.add("$schema", "http://json-schema.org/draft-07/schema#")
        .add("title", format)
        .addMembers(objectOf(header + fieldsOf(name), required, name == "edits", 2));
    return schema.add("definitions", definitions).text() + "\n";
}

} // namespace piton
