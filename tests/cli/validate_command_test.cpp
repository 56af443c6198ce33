#include "tests/authoring/level_files.hpp"

namespace piton::test {
namespace {

/// "severity code" for each finding.
std::vector<std::string> findingsPrinted(const YardFolder& yard) {
    const JsonFile report(yard.run("validate", {"--format", "json"}).out, "report");
    std::vector<std::string> all;
    for (const Json& finding : report.root()["findings"].items())
        all.push_back(finding["severity"].text() + " " + finding["code"].text());
    return all;
}

std::string floatingHoldAt(const std::string& x, const std::string& id = "air") {
    return R"({"id": ")" + id + R"(", "type": "hold", "points": [[)" + x + R"(, 4, 5]], "normals": [[0, 0, 1]]})";
}

} // namespace

TEST_CASE("A fresh bake is valid") {
    const YardFolder yard;
    yard.bake();
    const Outcome outcome = yard.run("validate");
    CHECK(outcome.status == 0);
    CHECK(outcome.out == "1 graph: 0 errors, 0 warnings\n");
}

TEST_CASE("Each fault in a graph has its own code") {
    const YardFolder yard;
    yard.write("yard.obj", TestLevel{}.withFloor().withWall(3).withBox({8, 0, 0}, {12, 1, 3}).obj());
    yard.bake();
    GraphDoc graph = yard.read();
    graph.links.clear();
    AnchorDoc added{.id = "extra", .curve = {{{-1, 3, 0}, {1, 3, 0}}, {{0, 0, 1}, {0, 0, 1}}}, .actions = kHang};
    std::string code;
    SECTION("schema") {
        code = "schema";
        added.type = "vine";
    }
    SECTION("duplicate") {
        code = "duplicate-id";
        graph.anchors.push_back(added);
    }
    SECTION("dangling") {
        code = "dangling-link";
        graph.links.push_back({.from = "extra", .to = "gone"});
    }
    SECTION("body") {
        code = "unknown-body";
        added.body = "Lift";
    }
    SECTION("floating") {
        code = "floating-anchor";
        added.curve.points = {{-1, 4, 5}, {1, 4, 5}};
    }
    SECTION("buried") {
        code = "buried-anchor";
        added.curve.points = {{-1, 2, -1.5}, {1, 2, -1.5}};
    }
    SECTION("no room") {
        code = "no-room";
        added.curve.points = {{9, 1, 3}, {11, 1, 3}};
    }
    SECTION("refused") {
        code = "action-refused";
        added.actions = kHang | kVault;
    }
    graph.anchors.push_back(added);
    yard.write("yard.piton.json", writeGraph(graph));
    CHECK(findingsPrinted(yard) == std::vector{"error " + code});
    const Outcome outcome = yard.run("validate");
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.out, Mentions("'extra'") && Mentions("[" + code + "]"));
}

TEST_CASE("Each change since the bake has its own code, and remarks and materials have none") {
    const YardFolder yard;
    const std::string edits = R"({"import": {"profile": "hero.json"}, "remove": [{"at": [0, 3, 0]}]})";
    yard.write("hero.json", "{}");
    yard.bake(edits);
    std::vector<std::string> expected;
    SECTION("level") {
        expected = {"error stale-level"};
        yard.writeWall(3.01);
    }
    SECTION("edits") {
        expected = {"error stale-edits"};
        yard.write("yard.edits.json", withReplaced(edits, "[0,", "[1,"));
    }
    SECTION("profile") {
        expected = {"error stale-profile"};
        yard.write("hero.json", R"({"gravity": 5})");
    }
    SECTION("a lost profile") {
        expected = {"note level-warning"};
        std::filesystem::remove(yard / "hero.json");
    }
    SECTION("a remark") {
        yard.write("yard.edits.json", withReplaced(edits, "{\"at", "{\"comment\": \"too easy\",\n\"at"));
    }
    SECTION("a material") {
        yard.write("yard.obj", withReplaced(readFile(yard / "yard.obj"), "o Wall\n", "o Wall\nusemtl Brick\n"));
    }
    CHECK(findingsPrinted(yard) == expected);
}

TEST_CASE("An action that is refused along part of a ledge is a warning") {
    const YardFolder yard;
    yard.write("yard.obj", TestLevel{}.withFloor().withWall(3).withBox({0, 3.6, -3}, {3, 4, 0}).obj());
    yard.bake(R"({"add": [{"id": "eave", "actions": ["hang", "mantle"], "points": [[-2, 3, 0], [2, 3, 0]],
                           "normals": [[0, 0, 1], [0, 0, 1]]}]})");
    CHECK(findingsPrinted(yard) == std::vector<std::string>{"warning action-partly-refused"});
}

TEST_CASE("A row of narrow brackets under a ledge is no warning, however it is spaced") {
    // Just where a ledge of this length is checked.
    TestLevel level = TestLevel{}.withFloor().withWall(4);
    for (const double x : {-0.3, 0.0, 0.3, 0.6}) level.withBox({x - 0.02, 3.9, 0}, {x + 0.02, 3.92, 0.3});
    const YardFolder yard;
    yard.write("yard.obj", level.obj());
    yard.bake(R"({"add": [{"id": "eave", "actions": ["hang"], "points": [[-1.65, 4, 0], [1.65, 4, 0]],
                           "normals": [[0, 0, 1], [0, 0, 1]]}]})");
    CHECK(findingsPrinted(yard).empty());
}

TEST_CASE("An orphan points to its line of the edits, and flags decide how much it counts") {
    const YardFolder yard;
    yard.bake("{\"remove\": [\n{\"at\": [0, 3, 0]},\n{\"id\": \"gone\"}]}");
    CHECK_THAT(yard.run("validate").out, Mentions("yard.edits.json:3: warning: the removal of 'gone'"));
    CHECK(yard.run("validate").status == 0);
    CHECK(yard.run("validate", {"--werror"}).status == 1);
    CHECK(yard.run("validate", {"--severity", "Orphaned-Edit=error"}).status == 1);
    CHECK(yard.run("validate", {"--werror", "--severity", "orphaned-edit=off"}).status == 0);
    CHECK_THAT(yard.run("validate", {"--severity", "orphan=off"}).err, Mentions("'orphan' is no code"));
    CHECK(yard.run("validate", {"--severity", "orphaned-edit"}).status == 2);
}

TEST_CASE("A name stays text in every form of report") {
    const YardFolder yard;
    yard.bake("{\"add\": [\n" + floatingHoldAt("0", R"(<ü> & \"[a]\"\n)") + "]}");
    CHECK_THAT(yard.run("validate").out, Mentions("'<ü> & \"[a]\" ' floats"));
    CHECK_THAT(yard.run("validate", {"--format", "JUnit"}).out,
               Mentions("failures=\"1\"") && Mentions("&lt;ü&gt; &amp; &quot;[a]&quot;") && !Mentions("<ü>"));
    const JsonFile json(yard.run("validate", {"--format", "json"}).out, "json");
    CHECK(json.root()["findings"].items().at(0)["anchor"].text() == "<ü> & \"[a]\"\n");
    CHECK(json.root()["findings"].items().at(0)["at"].vector() == Vec3{0, 4, 5});
    const JsonFile sarif(yard.run("validate", {"--format", "sarif"}).out, "sarif");
    const Json run = sarif.root()["runs"].items().at(0);
    const Json result = run["results"].items().at(0);
    CHECK(run["tool"]["driver"]["rules"].items().at(std::size_t(result["ruleIndex"].number()))["id"].text() ==
          "floating-anchor");
    CHECK_THAT(result["message"]["text"].text(), Mentions("\\[a\\]"));
    CHECK(result["locations"].items().at(0)["physicalLocation"]["region"]["startLine"].number() == 2);
}

TEST_CASE("A baseline accepts a finding that has moved a little, but not a new one or a stale graph") {
    const YardFolder yard;
    const std::vector<std::string> against{"--baseline", yard.at("accepted.json")};
    const std::vector<std::string> accept{"--write-baseline", yard.at("accepted.json")};
    yard.bake("{\"add\": [" + floatingHoldAt("0") + "]}");
    CHECK(yard.run("validate", accept).status == 0);
    yard.bake("{\"add\": [" + floatingHoldAt("0.2", "renamed") + "]}");
    CHECK(yard.run("validate", against).out == "1 graph: 0 errors, 0 warnings, 1 accepted\n");
    yard.bake("{\"add\": [" + floatingHoldAt("0") + "," + floatingHoldAt("0.3", "new") + "]}");
    CHECK_THAT(yard.run("validate", against).out, Mentions("'new' floats") && !Mentions("'air'"));
    yard.writeWall(3.01);
    CHECK(yard.run("validate", accept).status == 1);
}

TEST_CASE("A level that has moved is asked for, and found with a flag") {
    const YardFolder yard;
    yard.bake();
    std::filesystem::rename(yard / "yard.obj", yard / "moved.obj");
    const Outcome lost = yard.run("validate");
    CHECK(lost.status == 2);
    CHECK_THAT(lost.err, Mentions("Name it with --level"));
    CHECK(yard.run("validate", {"--level", yard.at("moved.obj")}).status == 0);
}

TEST_CASE("An unreadable graph among several is named, and the rest are checked") {
    const YardFolder yard;
    yard.bake();
    const Outcome outcome = yard.run("validate", {yard.at("yard.obj")});
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, Mentions("yard.obj: is a level, not a graph"));
    CHECK_THAT(outcome.out, Mentions("1 graph: 0 errors"));
}

TEST_CASE("A folder stands for the graphs in and below it, each once") {
    const YardFolder yard;
    CHECK_THAT(piton({"validate", yard.at("")}).err, Mentions("holds no .piton.json") && Mentions("Bake"));
    yard.writeWall(4, "more/keep.obj");
    REQUIRE(piton({"bake", yard.at("")}).status == 0);
    yard.write(".cache/old.piton.json", "no graph");
    const Outcome outcome = piton({"validate", yard.at(""), yard.at("yard.piton.json")});
    CHECK(outcome.status == 0);
    CHECK(outcome.out == "2 graphs: 0 errors, 0 warnings\n");
}

} // namespace piton::test
