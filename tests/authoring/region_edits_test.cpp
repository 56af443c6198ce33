// What a designer has said outlives a region's bake.
#include "runtime/document/uncook.hpp"
#include "runtime/profile/keys.hpp"
#include "tests/runtime/play.hpp"
#include "tests/support/sandbox.hpp"

#include <btBulletCollisionCommon.h>

namespace piton::test {
namespace {

/// The hand work that a graph has in force.
std::string handWorkIn(const Graph& graph) {
    std::string text;
    for (std::uint32_t i = 0; i < graph.anchorCount(); ++i)
        if (const AnchorInfo anchor = graph.anchor(i); !isBakedId(anchor.id))
            text += std::string(anchor.id) + " " + formatNumber(std::round(anchor.length * 10) / 10) + " m, " +
                    std::to_string(anchor.tagCount) + " tags; ";
    for (const std::uint32_t link : tablesOf(graph).placedLinks)
        text += linkDocOf(tablesOf(graph), link).label() + "; ";
    return text + std::to_string(tablesOf(graph).forbidden.size()) + " bans";
}

} // namespace

TEST_CASE("Hand edits that lose their wall are applied again when it comes back") {
    const Tile tile = TestLevel()
                          .withFloor(30)
                          .withWall(5)
                          .withEdits(R"({
        "add": [{"id": "sill", "points": [[-2, 2.5, 0], [2, 2.5, 0]], "normals": [[0, 0, 1], [0, 0, 1]]}],
        "change": [{"at": [0, 5, 0], "set": {"id": "rotten", "tags": ["crumbling"]}}],
        "links": [{"from": "sill", "to": "rotten", "profile": {"climb.leapUp": 3}}, {"from": "rotten", "to": "sill", "forbid": true}]})")
                          .bake();
    const std::string before = handWorkIn(tile.graph);
    REQUIRE(before == "rotten 6 m, 1 tags; sill 4 m, 0 tags; leap from 'sill' to 'rotten'; 1 bans");
    const double left = GENERATE(-3.0, -1.0); // Of the part that goes.
    Sandbox game;
    game.scene.add(tile.graph);
    if (left > -3) game.addBox({-3, 0, -3}, {left, 5, 0});
    const BakeBounds box{{left - 1, -1, -5}, {5, 7, 2}};
    CHECK_FALSE(game.rebake(box).empty());
    CHECK(handWorkIn(game.graph()) != before);
    CHECK(game.rebake(box).empty());

    game.addBox({left, 0, -3}, {3, 5, 0});
    CHECK(game.rebake(box).empty());
    CHECK(handWorkIn(game.graph()) == before);
    CHECK(tablesOf(game.graph()).shelvedLinks.empty());
}

TEST_CASE("A lost anchor that the game removes does not come back") {
    Sandbox game;
    game.rebake();
    game.scene.replace(addAnchor(game.graph(), {.id = "peg", .type = "hold", .points = {{0, 3, 0}}}).value());
    CHECK(game.rebake().size() == 1);
    game.scene.replace(removeAnchor(game.graph(), "peg").value());
    game.addBox({-3, 0, -3}, {3, 5, 0});
    game.rebake();
    CHECK_FALSE(game.graph().find("peg"));
}

TEST_CASE("A new edge of a mesh that only blocks is neither anchored nor mantled") {
    const std::string name = GENERATE("Wall", "Wall_noclimb");
    Sandbox game;
    game.scene.add(
        TestLevel().withFloor(30).withWall(2, 3, 3, name).withBox({-1, 2, -3}, {1, 4, 0}, "Crate").bake().graph);
    game.addBox({-3, 0, -3}, {3, 2, 0});
    game.rebake({{-5, -1, -5}, {5, 6, 3}});
    CHECK(bool(detectMove(game.context(), {0, 0, 0.6}, kForward)) == (name == "Wall"));
}

TEST_CASE("A body that only blocks is not climbed once it has tumbled") {
    const std::string name = GENERATE("Block", "Block_noclimb");
    Sandbox game;
    game.scene.add(
        TestLevel().withFloor(30).withBox({-1, -0.75, -1}, {1, 0.75, 1}, name).withBody("Block*").bake().graph);
    btCollisionObject& block = game.addBox({-1, -0.75, -1}, {1, 0.75, 1}, name);
    game.move(block, {{0, 1, -0.75}, rotationAbout({1, 0, 0}, 90)});
    CHECK(bool(detectMove(game.context(), {0, 0, 0.6}, kForward)) == (name == "Block"));
}

TEST_CASE("A ledge on a wall that only blocks is still climbed") {
    Rig rig(TestLevel().withFloor().withWall(3, 3, 3, "Wall_noclimb").withBox({-1, 3, -1}, {1, 3.05, 0.05}, "Cap"));
    rig.attachAt({0, 3.05, 0.05});
    REQUIRE(rig.playUntil(Mode::Ground, {.climbUp = 1}));
    CHECK(rig.feet().y == Approx(3.05).margin(0.01));
}

} // namespace piton::test
