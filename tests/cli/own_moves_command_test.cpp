// The tools with a game's own moves, which they load from a library.
#include "tests/support/test_level.hpp"

namespace piton::test {
namespace {

struct BakedCove {
    BakedCove() {
        for (const char* file : {"cove.glb", "cove.edits.json"})
            folder.write(file, readFile(sourcePath(std::string("samples/moves/") + file)));
        REQUIRE(piton({"bake", (folder / "cove.glb").string()}).status == 0);
    }

    Scratch folder;
    std::string graph = (folder / "cove.piton.json").string();
    std::string scenario = sourcePath("samples/moves/over-the-cliff.json").string();
};

} // namespace

TEST_CASE("simulate plays the sample's swim and grapple, also through a rollback") {
    const BakedCove cove;
    const Outcome played = piton({"simulate", cove.graph, cove.scenario, "--moves", PITON_SAMPLE_MOVES});
    CHECK_THAT(played.out, Mentions("swim at") && Mentions("grapple at") && Mentions("ends in ground at 0, 8,"));
    CHECK(piton({"simulate", cove.graph, cove.scenario, "--moves", PITON_SAMPLE_MOVES, "--rollback", "5"}).out ==
          played.out);
    CHECK_THAT(piton({"simulate", cove.graph, cove.scenario}).out, Mentions("ends in ground at 0, -5,"));
}

TEST_CASE("validate finds the leak that only the sample's moves open, and its scenario replays", "[slow]") {
    const BakedCove cove;
    const Outcome without = piton({"validate", cove.graph});
    CHECK_THAT(without.out, Mentions("route-broken") && !Mentions("out-of-bounds"));
    const Outcome with = piton({"validate", cove.graph, "--moves", PITON_SAMPLE_MOVES, "--format", "json"});
    const JsonFile report(with.out, "report");
    const std::vector<Json> findings = report.root().items("findings");
    REQUIRE(findings.size() == 1);
    CHECK(findings[0]["code"].text() == "out-of-bounds");
    CHECK_THAT(piton({"simulate", cove.graph, findings[0]["scenario"].text(), "--moves", PITON_SAMPLE_MOVES}).out,
               Mentions("grapple at") && Mentions("ends in ground at") && Mentions(", 8, -3"));
}

TEST_CASE("A library that is none, or has no moves, and a state that no move has, get a message with the cure") {
    const BakedCove cove;
    const auto errorWith = [&](const std::string& library) {
        const Outcome outcome = piton({"simulate", cove.graph, cove.scenario, "--moves", library});
        CHECK(outcome.status == 2);
        return outcome.err;
    };
    CHECK_THAT(errorWith("missing.so"), Mentions("missing.so: is no file"));
    CHECK_THAT(errorWith(cove.graph), Mentions("cove.piton.json"));
    CHECK_THAT(errorWith(PITON_C_LIBRARY), Mentions("piton_register_moves"));
    const Path waiting = cove.folder.write("waiting.json", R"({"format": "piton-scenario", "version": 1,
        "start": {"position": [0, 0, 4]}, "input": [{"when": "swim"}]})");
    CHECK_THAT(piton({"simulate", cove.graph, waiting.string()}).err,
               Mentions("'swim', which is no state") && Mentions("--moves"));
    CHECK_THAT(
        piton({"simulate", cove.graph, waiting.string(), "--moves", PITON_SAMPLE_MOVES, "--moves", PITON_SAMPLE_MOVES})
            .err,
        Mentions("a name that no other move"));
}

} // namespace piton::test
