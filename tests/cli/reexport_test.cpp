// Hand work outlives the next export, and no slip of the pen switches a check off.
#include "authoring/import/sightings.hpp"
#include "tests/authoring/level_files.hpp"

#include <set>

namespace piton::test {
namespace {

const char* const kHandWork = R"({
    "import": {"bodies": ["Lift"]},
    "roles": [{"node": "Statue", "role": "block"}],
    "add": [{"id": "sill", "node": "Wall", "points": [[-1, 2, 0], [1, 2, 0]], "normals": [[0, 0, 1], [0, 0, 1]]}],
    "remove": [{"node": "Wall", "span": [[-1, 5, 0], [1, 5, 0]], "normal": [0, 0, 1]}],
    "volumes": [{"id": "nettles", "node": "Wall", "centre": [2, 5, -3], "size": [1, 1, 1]}]})";

TestLevel handWorkedYard() {
    return TestLevel()
        .withFloor()
        .withWall(5)
        .withBox({5, 0, -2}, {7, 2, 0}, "Statue")
        .withBox({-7, 0, -2}, {-5, 2, 0}, "Lift");
}

/// As a tool would save them, with this level open.
std::string savedByTool(TestLevel level, const std::string& edits) {
    Tile tile = level.withEdits(edits).bake();
    noteSightings(tile.recipe.edits, tile.terrain->level);
    return writeEdits(tile.recipe.edits);
}

/// Gives a node another origin, and leaves its mesh where it is.
void setOrigin(Model& model, ModelNode& node, const Affine& origin) {
    for (const std::uint32_t mesh : node.meshes)
        for (Float3& vertex : model.meshes[mesh].vertices)
            vertex = narrowed((origin.inverted() * node.local).point(widened(vertex)));
    node.local = origin;
}

/// Each anchor's ends in the level, in centimetres, whatever it is called.
std::multiset<std::string> linesOfGraph(const GraphDoc& graph) {
    std::multiset<std::string> lines;
    for (const AnchorDoc& anchor : graph.anchors) {
        const Curve curve = curveInLevel(graph, anchor);
        lines.insert(spelled(curve.points.front()) + " to " + spelled(curve.points.back()) +
                     (anchor.body.empty() ? "" : " moving"));
    }
    return lines;
}

} // namespace

TEST_CASE("An export that changes no geometry changes no result") {
    const std::string change = GENERATE("renamed", "new origins", "both", "names swapped");
    const std::string edits = savedByTool(handWorkedYard(), kHandWork);
    TestLevel later = handWorkedYard();
    std::vector<ModelNode>& nodes = later.model().nodes;
    for (ModelNode& node : std::span(nodes).subspan(1)) {
        if (change == "renamed" || change == "both") node.name = "Cube." + std::to_string(&node - nodes.data());
        if (change == "new origins" || change == "both")
            setOrigin(later.model(), node, Affine::from({1, 0, -2}, rotationAbout(kUp, 90), {2, 2, 2}));
    }
    if (change == "names swapped") std::swap(nodes[2].name, nodes[3].name);
    const GraphDoc graph = later.withEdits(edits).bake().doc;
    CAPTURE(change);
    CHECK(graph.orphans.empty());
    CHECK(linesOfGraph(graph) == linesOfGraph(handWorkedYard().withEdits(edits).bake().doc));
}

TEST_CASE("Edits follow a node that has really moved, and are orphaned with one that has gone") {
    const std::string edits = savedByTool(handWorkedYard(), kHandWork);
    TestLevel moved = handWorkedYard();
    moved.model().nodes[2].local.origin = {0.5, 0, 0};
    CHECK(moved.withEdits(edits).bake().doc.find("sill")->curve.points[0] == Vec3{-0.5, 2, 0});
    TestLevel gone = handWorkedYard();
    gone.model().nodes[2] = {.name = "Lamp", .parent = 0};
    CHECK(gone.withEdits(edits).bake().doc.orphans.size() == 3);
}

TEST_CASE("Edits stay in place when their node is joined to another") {
    const std::string edits = savedByTool(handWorkedYard(), kHandWork);
    TestLevel joined = handWorkedYard();
    std::vector<ModelNode>& nodes = joined.model().nodes;
    nodes[1].meshes.push_back(nodes[2].meshes[0]);
    nodes.erase(nodes.begin() + 2);
    const GraphDoc graph = joined.withEdits(edits).bake().doc;
    CHECK(graph.orphans.empty());
    CHECK(linesOfGraph(graph) == linesOfGraph(handWorkedYard().withEdits(edits).bake().doc));
}

TEST_CASE("An edit on every instance of a mesh outlives their transforms being applied") {
    TestLevel kit = TestLevel().withFloor().withWall(5);
    Model& model = kit.model();
    model.meshes[1].name = "Panel";
    model.nodes.push_back(model.nodes[2]);
    model.nodes[3].name = "Twin";
    model.nodes[3].local.origin = {10, 0, 0};
    const std::string edits = savedByTool(
        kit,
        R"({"add": [{"id": "knob", "type": "hold", "mesh": "Panel", "points": [[0, 3, 0]], "normals": [[0, 0, 1]]}]})");
    model.meshes.push_back(model.meshes[1]);
    model.meshes[2].name = "Panel.001";
    model.nodes[3].meshes = {2};
    setOrigin(model, model.nodes[3], {});
    const GraphDoc graph = kit.withEdits(edits).bake().doc;
    CHECK(anchorsAt(graph, {0, 3, 0}).at(0)->id == "knob@Wall");
    CHECK(anchorsAt(graph, {10, 3, 0}).at(0)->id == "knob@Twin");
}

TEST_CASE("A fix moves the edits of a renamed node before it adds a hold, but not onto the twin of a deleted one") {
    const auto [stored, present, placed] = GENERATE(
        table<std::string, std::string, std::string>({{"Tower", "SM_Tower", "mine"}, {"Tower3", "Tower1", "hold-1"}}));
    const YardFolder folder;
    folder.write("yard.obj", TestLevel().withFloor().withWall(4, 3, 3, present).obj());
    folder.bake(R"({"add": [{"id": "mine", "node": ")" + stored +
                R"(", "points": [[-1, 2.7, 0.05], [1, 2.7, 0.05]], "normals": [[0, 0, 1], [0, 0, 1]]}],
                    "routes": [{"id": "roof", "from": [0, 0, 5], "to": [0, 4, -1.5]}]})");
    CHECK(folder.run("validate", {"--fix"}).status == 0);
    std::string ids;
    for (const AnchorDoc& anchor : folder.read().anchors) ids += anchor.placed ? anchor.id : "";
    CHECK(ids == placed);
}

TEST_CASE("A slip of the pen fails validation, and is named") {
    const std::string box = R"("id": "out", "centre": [0, 2, -15], "size": [9, 6, 4])";
    const auto volume = [&](const std::string& more) {
        return R"({"starts": [{"position": [0, 0, 5]}], "volumes": [{)" + box + ", " + more + "}]}";
    };
    const auto [edits, words] = GENERATE_REF(table<std::string, std::string>(
        {{R"({"volumes": [{"kind": "outOfBounds", )" + box + "}]}", "no start"},
         {volume(R"("type": "outOfBounds")"), R"(has "type")"},
         {volume(R"("Kind": "outOfBounds")"), R"(has "Kind")"},
         {volume(R"("outOfBounds": true)"), R"(has "outOfBounds")"},
         {volume(R"("kind": "")"), "noClimb, outOfBounds"},
         {volume(R"("kind": "lava")"), "noClimb, outOfBounds"},
         {R"({"bounds": [{)" + box + "}]}", R"("bounds" is no list)"},
         {R"({"routes": [{"id": "r", "from": [0, 0, 5], "to": [5, 0, 5], "reachable": false}]})",
          R"(Write "expect")"}}));
    const YardFolder folder;
    folder.bake(edits);
    const Outcome outcome = folder.run("validate");
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.out, Mentions(words));
}

TEST_CASE("A depfile has what changes with a level's first edits file") {
    const YardFolder folder;
    folder.writeWall(3, "art/a.obj");
    const auto depfileOf = [&](const std::string& output) {
        REQUIRE(
            piton({"bake", folder.at("art/a.obj"), "-o", folder.at(output), "--depfile", folder.at("a.d")}).status ==
            0);
        return readFile(folder / "a.d");
    };
    CHECK_THAT(depfileOf("a.json"), Mentions("/art:"));
    CHECK_FALSE(folder.has("art/a.edits.json"));
    CHECK_THAT(depfileOf("art/a.json"), Mentions("a.edits.json:") && !Mentions("/art:"));
}

} // namespace piton::test
