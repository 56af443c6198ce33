#include "tests/support/test_level.hpp"

namespace piton::test {

TEST_CASE("A misspelt flag is named, with the flag that was meant") {
    const Outcome outcome = piton({"bake", "yard.obj", "--cach", "folder"});
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, Mentions("piton: '--cach'") && Mentions("Did you mean --cache?"));
    CHECK_THAT(piton({"cook"}).err, Mentions("piton: GRAPH is required"));
}

TEST_CASE("A shard with no levels, and an export with nothing in it, say so") {
    const Scratch folder;
    const Path level = folder.write("yard.obj", TestLevel().withFloor().withWall(3).obj());
    CHECK_THAT(piton({"bake", level, "--shard", "2/2"}).out, Mentions("has no levels"));
    REQUIRE(piton({"bake", level}).status == 0);
    const Path graph = folder / "yard.piton.json";
    CHECK_THAT(piton({"export", graph, "--what", "holds", "-o", folder / "a.glb"}).err, Mentions("has no holds"));
    CHECK(piton({"export", graph, "-o", folder / "a.glb"}).err.empty());
}

} // namespace piton::test
