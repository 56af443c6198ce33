// From a bare cliff to a route that a player can see, with the commands alone.
#include "authoring/import/model.hpp"
#include "tests/support/test_level.hpp"

namespace piton::test {

TEST_CASE("A route is set, graded, walled in, and exported as paint, holds and volumes") {
    const Scratch folder;
    const auto path = [&](const char* name) { return (folder / name).string(); };
    folder.write("cliff.obj", TestLevel().withFloor(10).withWall(8, 4, 5).obj());
    folder.write("prop.obj", TestLevel().withBox({-0.2, -0.1, 0}, {0.2, 0, 0.1}).obj());
    folder.write("cliff.edits.json", R"({"routes": [{"id": "up", "from": [0, 0, 4], "to": [0, 8, -2]}], // mine
        "volumes": [{"id": "fence", "kind": "solid", "outline": [[-9,0,7], [9,0,7], [0,0,8]], "height": 5}]})");
    const std::string graph = path("cliff.piton.json");
    REQUIRE(piton({"bake", path("cliff.obj")}).status == 0);
    CHECK(piton({"route", graph, "--route", "up"}).status == 1);
    REQUIRE(piton({"set", graph, "--route", "up", "--grade", "medium"}).status == 0);
    CHECK_THAT(readFile(path("cliff.edits.json")), Mentions("// mine") && Mentions("\"setFor\": \"up\""));
    CHECK(piton({"validate", graph, "--werror"}).status == 0);
    CHECK_THAT(piton({"route", graph, "--route", "up"}).out, Mentions("medium: ") && Mentions("the crux is the leap"));

    const auto meshesOf = [&](std::vector<std::string> flags) {
        flags.insert(flags.begin(), {"export", graph, "-o", path("out.glb"), "--what"});
        REQUIRE(piton(flags).status == 0);
        return std::ranges::count_if(readModel(path("out.glb")).nodes,
                                     [](const auto& node) { return !node.meshes.empty(); });
    };
    const auto placed = std::ptrdiff_t(readEdits(JsonFile(folder / "cliff.edits.json")).add.size());
    CHECK(meshesOf({"holds"}) == placed);
    CHECK(meshesOf({"holds", "--prop", path("prop.obj")}) >= placed);
    CHECK(meshesOf({"paint", "--route", "up"}) == 1);
    CHECK(meshesOf({"volumes"}) == 1);
    CHECK_THAT(piton({"export", graph, "-o", path("out.glb"), "--what", "paint"}).err, Mentions("no start"));

    folder.write(
        "run.json",
        R"({"format": "piton-scenario", "seconds": 3, "start": {"position": [0, 0, 4]}, "input": [{"move": [0, 0, 1]}]})");
    CHECK_THAT(piton({"simulate", graph, path("run.json")}).out, Mentions("ends in ground at 0, 0, 6.7"));
}

} // namespace piton::test
