#include "authoring/validate/report.hpp"
#include "formats/project_file.hpp"
#include "formats/schemas.hpp"
#include "tests/authoring/level_files.hpp"

#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

namespace piton::test {
namespace {

/// Empty where the schema accepts the text.
std::string schemaFaultOf(const std::string& name, const std::string& text) {
    using valijson::adapters::NlohmannJsonAdapter;
    const auto source = nlohmann::json::parse(schemaOf(name));
    const auto document = nlohmann::json::parse(text);
    valijson::Schema schema;
    valijson::SchemaParser().populateSchema(NlohmannJsonAdapter(source), schema);
    valijson::ValidationResults results;
    if (valijson::Validator().validate(schema, NlohmannJsonAdapter(document), &results)) return {};
    std::string fault = "refused: ";
    if (valijson::ValidationResults::Error error; results.popError(error)) {
        for (const std::string& part : error.context) fault += part;
        fault += " " + error.description;
    }
    return fault;
}

std::string readerFaultOf(const std::string& name, const std::string& text) {
    return complaintOf([&] {
        const JsonFile file(text, name);
        if (name == "graph") readGraph(file);
        if (name == "edits")
            for (const SetAsideEntry& entry : readEdits(file).setAside) throw FileError(entry.fault);
        if (name == "scenario") readScenario(file);
        if (name == "project") readProject(file);
        if (name == "profile") readProfilePatch(file.root());
    });
}

const std::string kEveryKindOfEdit = R"({"format": "piton-edits", "version": 1, "studio": "kept",
  "import": {"scale": 1, "up": "y", "bodies": ["Lift"], "exclude": ["*_LOD1"]},
  "profile": {"climb": {"speed": 1.5}, "types": {"vine": {"stance": "climb", "speed": 0.5}}},
  "roles": [{"node": "Ivy", "role": "climbable"}],
  "add": [{"id": "vine", "type": "vine", "points": [[2, 0.5, 0.1], [2, 4, 0.1]], "normals": [[0, 0, 1], [0, 0, 1]],
           "tags": ["wet"], "data": {"sound": [1, 2]}, "profile": {"climb.speed": 2}},
          {"id": "a", "type": "hold", "points": [[-1, 6, 3]], "normals": [[0, 0, 1]]},
          {"id": "b", "type": "hold", "points": [[3, 6, 3]], "normals": [[0, 0, 1]]},
          {"id": "ring", "type": "bar", "shape": "spline", "closed": true, "node": "Wall",
           "points": [[0, 5, 9], [2, 5, 11], [-2, 5, 11]], "normals": [[0, 0, -1], [1, 0, 1], [-1, 0, 1]]}],
  "remove": [{"at": [3, 3, -1.5]}, {"id": "gone"}, {"span": [[-1, 3, -3], [1, 3, -3]]}],
  "change": [{"at": [0, 3, 0], "normal": [0, 0, 1], "set": {"id": "front", "actions": ["hang"], "tags": ["x"]}}],
  "links": [{"from": "a", "to": "b", "move": "leap", "direction": "right", "profile": {"climb": {"leapSide": 5}}},
            {"from": "vine", "to": {"at": [0, 3, 0]}, "forbid": true}],
  "volumes": [{"id": "wire", "centre": [-3, 3, -2], "size": [1, 1, 1], "yaw": 30}],
  "starts": [{"id": "gate", "position": [0, 0, 4], "facing": [0, 0, -1]}],
  "routes": [{"id": "roof", "from": [0, 0, 4], "to": [0, 3, -1], "expect": "unreachable"}]})";

} // namespace

TEST_CASE("The schemas accept what Piton writes") {
    const Tile edited = TestLevel()
                            .withFloor()
                            .withWall(3)
                            .withBox({8, 0, 0}, {10, 3, 2}, "Lift")
                            .withBox({-12, 0, 0}, {-9, 6, 2}, "Ivy")
                            .withBox({-12, 0, 8}, {-9, 6, 10}, "NoClimb")
                            .withEdits(kEveryKindOfEdit)
                            .bake();
    const GraphDoc& doc = edited.doc;
    REQUIRE(std::min({doc.bodies.size(), doc.forbidden.size(), doc.blocked.size(), doc.volumes.size(),
                      doc.surfaces.size(), doc.orphans.size()}) > 0);
    CHECK(schemaFaultOf("graph", writeGraph(doc)) == "");
    CHECK(schemaFaultOf("graph", writeGraph(courtyard().doc)) == "");
    CHECK(schemaFaultOf("edits", kEveryKindOfEdit) == "");
    CHECK(schemaFaultOf("edits", writeEdits(edited.recipe.edits)) == "");
    CHECK(schemaFaultOf("profile", toJson(doc.profile, 1).text()) == "");
    CHECK(schemaFaultOf("project", R"({"defaults": {"scale": 2, "profiles": {"child": "child.json"}},
                                       "levels": [{"match": "old/*", "up": "z"}]})") == "");
    const Report report{.findings = {{.code = Code::OutOfReach, .message = "far", .at = Vec3{1, 2, 3}, .graph = "a"}}};
    CHECK(schemaFaultOf("baseline", writeBaseline(report, "baseline.json")) == "");
    for (const auto& entry : std::filesystem::directory_iterator(sourcePath("samples/courtyard/scenarios"))) {
        Scenario scenario = readScenario(JsonFile(entry.path()));
        scenario.alone = "";
        scenario.props = {{{0, 0, 0}, {1, 1, 1}}};
        scenario.profile.settings["gravity"] = 5;
        CHECK(schemaFaultOf("scenario", writeScenario(scenario)) == "");
    }
}

TEST_CASE("A schema refuses the mistakes that the reader refuses") {
    const std::string run = R"("format": "piton-scenario", "start": {"position": [0, 0, 0]}, )";
    const std::string graph = R"("format": "piton-graph", )";
    const std::string hold = R"("points": [[0, 0, 0]], "normals": [[0, 0, 1]])";
    const std::pair<std::string, std::string> mistakes[] = {
        {"profile", R"("climb": {"sped": 1})"},
        {"profile", R"("climb.speed": -1)"},
        {"profile", R"("surface": {"mode": "always"})"},
        {"profile", R"("clips": [{"name": "no move"}])"},
        {"graph", R"("format": "piton-edits")"},
        {"graph", graph + R"("version": 3)"},
        {"graph", graph + R"("anchors": [{"id": "", "type": "hold", )" + hold + "}]"},
        {"graph", graph + R"("anchors": [{"id": "a", "type": "hold", "actions": ["fly"], )" + hold + "}]"},
        {"graph", graph + R"("links": [{"move": "leap"}])"},
        {"edits", R"("add": [{"id": "", )" + hold + "}]"},
        {"edits", R"("remove": [{}])"},
        {"edits", R"("remove": [{"at": [0, 0]}])"},
        {"edits", R"("remove": [{"at": [0, 0, 0], "node": "a", "mesh": "b"}])"},
        {"edits", R"("change": [{"set": {"tags": []}}])"},
        {"edits", R"("links": [{"from": {}, "to": "b"}])"},
        {"edits", R"("roles": [{"role": "block"}])"},
        {"edits", R"("volumes": [{"centre": [0, 0, 0], "size": [1, 0, 1]}])"},
        {"edits", R"("routes": [{"id": "a", "from": [0, 0, 0], "to": [0, 0, 0], "expect": "maybe"}])"},
        {"scenario", R"("format": "piton-scenario", "start": {})"},
        {"scenario", R"("format": "piton-scenario", "start": {"position": [0, 0, 0], "attach": [0, 0, 0]})"},
        {"scenario", run + R"("rate": 1)"},
        {"scenario", run + R"("input": [{"press": ["fly"]}])"},
        {"project", R"("levels": [{"scale": 2}])"},
        {"project", R"("defaults": {"scale": 0})"}};
    for (const auto& [name, members] : mistakes) {
        INFO(name << ": " << members);
        CHECK(readerFaultOf(name, "{" + members + "}") != "");
        CHECK(schemaFaultOf(name, "{" + members + "}") != "");
    }
}

} // namespace piton::test
