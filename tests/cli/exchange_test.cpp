// What leaves Piton for other tools: differences, exports and completions.
#include "authoring/pipeline/diff.hpp"
#include "authoring/pipeline/export.hpp"
#include "formats/cook.hpp"
#include "tests/authoring/level_files.hpp"

namespace piton::test {
namespace {

std::string differencesBetween(const GraphDoc& before, const GraphDoc& after) {
    std::string text;
    for (const Difference& d : diffGraphs(before, after))
        text.append(d.change).append(" ").append(d.kind).append(" " + d.id + ": " + d.detail + "\n");
    return text;
}

} // namespace

TEST_CASE("A diff tells what was added, removed, moved and changed") {
    const GraphDoc wall = TestLevel().withFloor().withWall(4).bake().doc;
    CHECK(differencesBetween(wall, wall) == "");
    const GraphDoc more = TestLevel().withFloor().withWall(4).withBox({8, 0, 0}, {10, 4, 2}, "Shed").bake().doc;
    CHECK_THAT(differencesBetween(wall, more),
               Mentions("added anchor Shed") && Mentions("added link") && !Mentions("Wall"));
    CHECK_THAT(differencesBetween(more, wall), Mentions("removed anchor Shed") && Mentions("removed link"));
    CHECK_THAT(differencesBetween(wall, TestLevel().withFloor().withWall(4.3).bake().doc),
               Mentions("moved anchor Wall") && Mentions("by 0.3 m") && !Mentions("added anchor"));
    GraphDoc changed = wall;
    changed.anchors[0].tags = {"wet"};
    changed.profile.climb.speed = 2;
    CHECK(differencesBetween(wall, changed) ==
          "changed anchor " + wall.anchors[0].id + ": tags\nchanged setting climb.speed: \n");
}

TEST_CASE("A diff measures a curve that has moved between its ends") {
    GraphDoc before;
    before.anchors = {{.id = "vine", .curve = {{{0, 3, 0}, {2, 3, 0}, {4, 3, 0}}, std::vector<Vec3>(3, {0, 0, 1})}}};
    GraphDoc after = before;
    after.anchors[0].curve.points[1].y += 0.5;
    CHECK(differencesBetween(before, after) == "moved anchor vine: by 0.5 m\n");
    after = before;
    after.anchors[0].curve.normals.assign(3, {0, 0, -1});
    CHECK(differencesBetween(before, after) == "changed anchor vine: normals\n");
}

TEST_CASE("Exported collision bakes to the same anchors") {
    const YardFolder yard;
    yard.bake();
    REQUIRE(yard.run("export", {"--what", "collision", "-o", yard.at("again.glb")}).status == 0);
    REQUIRE(piton({"bake", yard.at("again.glb")}).status == 0);
    const GraphDoc first = yard.read();
    const GraphDoc again = yard.read("again.piton.json");
    REQUIRE(again.anchors.size() == first.anchors.size());
    for (const AnchorDoc& anchor : first.anchors)
        CHECK(std::any_of(again.anchors.begin(), again.anchors.end(), [&](const AnchorDoc& other) {
            return other.curve == anchor.curve && other.actions == anchor.actions;
        }));
}

TEST_CASE("Exported anchors import again with their types, tags and data") {
    const YardFolder yard;
    yard.bake(R"({"add": [
      {"id": "drain", "type": "pipe", "points": [[1, 0.5, 0.1], [1, 3, 0.1]], "normals": [[0, 0, 1], [0, 0, 1]],
       "tags": ["wet", "loud"], "data": {"sound": "tin"}},
      {"id": "peg", "type": "hold", "points": [[-1, 2.4, 0.05]], "normals": [[0, 0, 1]]}]})");
    REQUIRE(yard.run("export", {"-o", yard.at("anchors.glb")}).status == 0);
    TestLevel level;
    level.model() = readModel(yard / "anchors.glb");
    const GraphDoc again = level.withFloor().withWall(3).bake().doc;
    const auto drains = anchorsAt(again, {1, 2, 0.1});
    REQUIRE(drains.size() == 1);
    CHECK(drains[0]->type == "pipe");
    CHECK(drains[0]->tags == std::vector<std::string>{"wet", "loud"});
    CHECK_THAT(drains[0]->data, Mentions("tin"));
    CHECK(anchorsAt(again, {-1, 2.4, 0.05}).size() == 1);
}

TEST_CASE("Off-mesh links join ground to ground by vaults and climbs") {
    const Tile tile = TestLevel().withFloor().withWall(2.8).withBox({8, 0, 0}, {12, 1, 0.2}).bake();
    const JsonFile file(offMeshLinks(tile), "links");
    std::map<std::string, int> counts;
    for (const Json& link : file.root()["connections"].items()) {
        const double start = link["start"].vector().y;
        const double end = link["end"].vector().y;
        if (link["move"].text() == "vault") {
            ++counts["vault"];
            counts["astray"] += std::abs(start) + std::abs(end) > 0.05;
        }
        if (link["move"].text() != "climb") continue;
        ++counts[std::abs(std::abs(end - start) - 2.8) > 0.05 ? "astray" : end > start ? "up" : "down"];
    }
    CHECK(std::min({counts["vault"], counts["up"], counts["down"]}) > 0);
    CHECK(counts["astray"] == 0);
}

TEST_CASE("Off-mesh links jump gaps and drop off edges, with no anchor") {
    const Tile tile = TestLevel()
                          .withBox({-3, -1, 0}, {3, 0, 4}, "noclimb")
                          .withBox({-3, -1, -6}, {3, 0, -2}, "noclimb")
                          .withBox({-3, -4, 4}, {3, -3, 12}, "noclimb")
                          .bake();
    const JsonFile file(offMeshLinks(tile), "links");
    std::set<std::string> kinds;
    for (const Json& link : file.root()["connections"].items()) {
        const Vec3 end = link["end"].vector();
        kinds.insert(link["move"].text() + (end.y < -2 ? " down" : end.z < 0 ? " north" : " south"));
    }
    CHECK(kinds == std::set<std::string>{"drop down", "jump north", "jump south"});
}

TEST_CASE("Completions name the commands and their options") {
    const Outcome outcome = piton({"completions", GENERATE("bash", "zsh", "fish")});
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.out, Mentions("validate") && Mentions("write-baseline"));
    CHECK(piton({"completions", "tcsh"}).status == 2);
}

} // namespace piton::test
