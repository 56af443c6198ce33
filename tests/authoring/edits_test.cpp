#include "authoring/edits/edited_bake.hpp"
#include "tests/authoring/level_files.hpp"

#include <random>

namespace piton::test {
namespace {

GraphDoc wallEditedBy(const std::string& edits) {
    return TestLevel{}.withFloor().withWall(3).withEdits(edits).bake().doc;
}

/// Two ledges, "a" and "b", with a gap between them along X.
GraphDoc wallsLinkedBy(double gap, const std::string& link) {
    return TestLevel{}
        .withFloor()
        .withBox({-3, 0, -3}, {0, 4, 0}, "Left")
        .withBox({gap, 0, -3}, {gap + 3, 4, 0}, "Right")
        .withEdits(R"({"change": [{"at": [-1, 4, 0], "set": {"id": "a"}}, {"at": [4.5, 4, 0], "set": {"id": "b"}}],
                       "links": [)" +
                   link + "]}")
        .bake()
        .doc;
}

const LinkDoc* linkJoining(const GraphDoc& graph, const std::string& from, const std::string& to) {
    const auto found = std::find_if(graph.links.begin(), graph.links.end(),
                                    [&](const LinkDoc& link) { return link.from == from && link.to == to; });
    return found == graph.links.end() ? nullptr : &*found;
}

const std::string kDrainEdit =
    R"("id": "drain", "type": "Pipe", "points": [[0, 0.5, 0.1], [0, 3, 0.1]], "normals": [[0, 0, 1], [0, 0, 1]])";

} // namespace

TEST_CASE("An added anchor keeps its name, tags and data, and is linked") {
    const GraphDoc graph = wallEditedBy(R"({"add": [{"tags": "wet", "data": [1], )" + kDrainEdit + "}]}");
    REQUIRE(graph.find("drain"));
    CHECK(graph.find("drain")->type == "pipe");
    CHECK(graph.find("drain")->tags == std::vector<std::string>{"wet"});
    CHECK(graph.find("drain")->data == "[1]");
    CHECK(linkJoining(graph, "", "drain"));
}

TEST_CASE("A removal goes by id, or by place within 25 cm where the id has gone") {
    const GraphDoc plain = wallEditedBy("{}");
    const std::string id = anchorsAt(plain, {0, 3, 0}).at(0)->id;
    for (const std::string& target :
         {R"("at": [0, 3, -3], "id": ")" + id + "\"", std::string(R"("id": "Wall/gone", "at": [1, 3.24, 0])")}) {
        const GraphDoc graph = wallEditedBy("{\"remove\": [{" + target + "}]}");
        CHECK(graph.anchors.size() == plain.anchors.size() - 1);
        CHECK_FALSE(graph.find(id));
        CHECK(graph.blocked.size() == 1);
    }
    const GraphDoc missed = wallEditedBy(R"({"remove": [{"at": [1, 3.26, 0]}]})");
    CHECK(missed.find(id));
    CHECK(missed.orphans.at(0).message == "the removal of the anchor at 1, 3.26, 0 matches no anchor");
}

TEST_CASE("A span changes or removes only its part of a ledge") {
    const GraphDoc graph = wallEditedBy(R"({"remove": [{"span": [[-2, 3, 0], [-1, 3, 0]]}],
      "change": [{"span": [[1, 3, 0], [2, 3, 0]], "set": {"actions": ["hang"]}}]})");
    CHECK(actionsAt(graph, {-1.5, 3, 0}) == 0);
    CHECK(actionsAt(graph, {1.5, 3, 0}) == kHang);
    for (const double x : {-2.1, -0.9, 0.9, 2.1}) CHECK(actionsAt(graph, {x, 3, 0}) == (kHang | kMantle));
}

TEST_CASE("A span on a thin wall touches only the side that it lies on") {
    const GraphDoc graph = TestLevel{}
                               .withFloor()
                               .withWall(3, 0.2)
                               .withEdits(R"({"remove": [{"span": [[-3, 3, 0], [3, 3, 0]]}]})")
                               .bake()
                               .doc;
    CHECK(anchorsAt(graph, {0, 3, 0}).empty());
    CHECK(anchorsAt(graph, {0, 3, -0.2}, {0, 0, -1}).size() == 1);
}

TEST_CASE("A lasting name survives a nudged wall") {
    const GraphDoc graph = TestLevel{}
                               .withFloor()
                               .withBox({-3, 0, -3}, {3.5, 3.1, 0.15}, "Wall")
                               .withEdits(R"({"change": [{"id": "Wall/old", "at": [0, 3, 0], "set": {"id": "eave"}}]})")
                               .bake()
                               .doc;
    CHECK(anchorsAt(graph, {0, 3.1, 0.15}).at(0)->id == "eave");
    CHECK(graph.orphans.empty());
}

TEST_CASE("A span's change reaches both halves of a ledge that a new chimney has split") {
    const GraphDoc graph =
        TestLevel{}
            .withFloor()
            .withWall(3)
            .withBox({-0.5, 0, -1}, {0.5, 6, 0.4}, "Chimney")
            .withEdits(R"({"change": [{"span": [[-3, 3, 0], [3, 3, 0]], "set": {"tags": ["crumbling"]}}]})")
            .bake()
            .doc;
    for (const double x : {-2, 2}) CHECK(anchorsAt(graph, {x, 3, 0}).at(0)->tags.size() == 1);
    CHECK(anchorsAt(graph, {3, 3, -1}, {1, 0, 0}).at(0)->tags.empty());
}

TEST_CASE("Edits in a node's frame follow it when it is moved and turned") {
    TestLevel level;
    level.withFloor().withWall(3).withEdits(R"({"remove": [{"node": "Wall", "at": [3, 3, -1]}],
      "volumes": [{"node": "Wall", "centre": [0, 3, -3], "size": [2, 1, 0.5]}], "add": [{"node": "Wall", )" +
                                            kDrainEdit + "}]}");
    level.model().nodes.back().local = Affine::from({8, 0, 0}, rotationAbout(kUp, 90), {1, 1, 1});
    const GraphDoc graph = level.bake().doc;
    CHECK(graph.orphans.empty());
    CHECK(anchorsAt(graph, {8.1, 2, 0}, {1, 0, 0}).at(0)->id == "drain");
    CHECK(anchorsAt(graph, {7, 3, -3}, {0, 0, -1}).empty());
    CHECK(anchorsAt(graph, {5, 3, 0.8}, {-1, 0, 0}).empty());
    CHECK(anchorsAt(graph, {5, 3, 1.2}, {-1, 0, 0}).size() == 1);
}

TEST_CASE("An anchor added to a body is given in level space and stored in the body's") {
    TestLevel level;
    level.withFloor().withWall(3).withBody("Wall").withEdits(R"({"add": [{"body": "Wall", )" + kDrainEdit + "}]}");
    level.model().nodes.back().local.origin = {1, 0, 0};
    const GraphDoc graph = level.bake().doc;
    REQUIRE(graph.find("drain"));
    CHECK(graph.find("drain")->curve.points[1] == Vec3{-1, 3, 0.1});
}

TEST_CASE("An edit whose node, mesh or body has gone is an orphan that says so") {
    const std::string key = GENERATE("node", "mesh", "body");
    const GraphDoc graph = wallEditedBy(R"({"add": [{")" + key + R"(": "Shed", )" + kDrainEdit + "}]}");
    CHECK_FALSE(graph.find("drain"));
    CHECK(graph.orphans.at(0).message ==
          "the anchor 'drain' is on the " + key + " 'Shed', which the level no longer has");
}

TEST_CASE("A role makes a mesh block, vanish or be a surface") {
    const auto screenAs = [](const std::string& role) {
        return TestLevel{}
            .withFloor()
            .withWall(3)
            .withBox({-4, 0, 0.2}, {4, 5, 2}, "Screen")
            .withEdits(R"({"roles": [{"node": "scr*", "role": ")" + role + "\"}]}")
            .bake()
            .doc;
    };
    CHECK(actionsAt(screenAs("anchors"), {0, 5, 2}) != 0);
    CHECK(actionsAt(screenAs("block"), {0, 5, 2}) == 0);
    CHECK(actionsAt(screenAs("block"), {0, 3, 0}) == 0);
    CHECK(actionsAt(screenAs("ignore"), {0, 3, 0}) != 0);
    CHECK(screenAs("climbable").surfaces.at(0).climbable);
}

TEST_CASE("A role that matches no mesh is an orphan") {
    const GraphDoc graph =
        wallEditedBy(R"({"roles": [{"node": "Wall", "role": "ignore"}, {"node": "Wal", "role": "block"}]})");
    REQUIRE(graph.orphans.size() == 1);
    CHECK(graph.orphans[0].message == "the role for the node 'Wal' matches no mesh");
}

TEST_CASE("A forbidden link goes, and the way back stays") {
    REQUIRE(linkJoining(wallsLinkedBy(2, ""), "a", "b"));
    const GraphDoc graph = wallsLinkedBy(2, R"({"from": "a", "to": "b", "forbid": true})");
    CHECK_FALSE(linkJoining(graph, "a", "b"));
    CHECK(linkJoining(graph, "b", "a"));
}

TEST_CASE("A scripted leap needs its override, and says so without it") {
    const GraphDoc refused = wallsLinkedBy(3.5, R"({"from": "a", "to": "b"})");
    CHECK_FALSE(linkJoining(refused, "a", "b"));
    CHECK_THAT(refused.orphans.at(0).message, Mentions("climb.leapSide"));
    const GraphDoc graph = wallsLinkedBy(3.5, R"({"from": "a", "to": "b", "profile": {"climb.leapSide": 4}})");
    REQUIRE(linkJoining(graph, "a", "b"));
    CHECK(linkJoining(graph, "a", "b")->reach == Approx(3.5).margin(0.05));
    CHECK_FALSE(linkJoining(graph, "b", "a"));
}

TEST_CASE("Linking again only what an edit touched gives the graph of a fresh bake") {
    const Tile& tile = courtyard();
    const Profile& profile = tile.doc.profile;
    const Survey survey = surveyLevel(*tile.terrain, profile);
    Edits edits = tile.recipe.edits;
    GraphDoc previous = completeGraph(survey, *tile.terrain, profile, edits);
    std::mt19937 random(5);
    for (int round = 0; round < 10; ++round) {
        const AnchorDoc& anchor = previous.anchors[random() % previous.anchors.size()];
        const LinkDoc& link = previous.links[random() % previous.links.size()];
        if (round % 5 == 0) edits.remove.push_back({{}, {.id = anchor.id}});
        if (round % 5 == 1) edits.change.push_back({{}, {.id = anchor.id}, {.id = "named" + std::to_string(round)}});
        if (round % 5 == 2) edits.links.push_back({{}, {.id = link.from}, {.id = link.to}, true});
        if (round % 5 == 3)
            edits.volumes.push_back({{}, {"v", anchor.body, curveInLevel(previous, anchor).points[0], {1, 1, 1}}});
        if (round % 5 == 4) edits = tile.recipe.edits;
        GraphDoc graph = completeGraph(survey, *tile.terrain, profile, edits, {}, &previous);
        CAPTURE(round);
        CHECK((writeGraph(graph) == writeGraph(completeGraph(survey, *tile.terrain, profile, edits))));
        previous = std::move(graph);
    }
}

TEST_CASE("Edits that make no sense are named, and the rest is baked") {
    const auto [entry, cause] = GENERATE(table<std::string, std::string>(
        {{R"("id": "rope", "type": "vine", "points": [[0, 1, 0]], "normals": [[0, 0, 1]])", "'vine' is not known"},
         {R"("id": "rope", "shape": "spline", "points": [[0, 1, 0]], "normals": [[0, 0, 1]])", "spline"},
         {kDrainEdit, "is used twice"}}));
    const YardFolder yard;
    yard.write("yard.edits.json", "{\"add\": [{" + kDrainEdit + "},\n{" + entry + "}]}");
    const Outcome outcome = yard.run("bake");
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.err, Mentions("yard.edits.json: line 2: add") && Mentions(cause));
    CHECK_THAT(outcome.err, Mentions(entry == kDrainEdit ? "'drain'" : "'rope'"));
    CHECK(yard.read().find("drain"));
    CHECK_FALSE(yard.read().find("rope"));
}

} // namespace piton::test
