// A game that changes its graph while it runs: by baking a box again, or one anchor at a time.
#include "piton/search.hpp"
#include "runtime/document/uncook.hpp"
#include "runtime/rules/zones.hpp"
#include "tests/runtime/play.hpp"
#include "tests/support/sandbox.hpp"

#include <btBulletCollisionCommon.h>

#include <future>
#include <set>

namespace piton::test {
namespace {

/// The anchors that pass a point, and face +z there.
std::vector<AnchorInfo> anchorsThrough(const Graph& graph, Vec3 point) {
    std::vector<AnchorInfo> found;
    for (std::uint32_t i = 0; i < graph.anchorCount(); ++i) {
        const AnchorPoint at =
            graph.pointOn(i, nearestAlong(slice(tablesOf(graph).knots, tablesOf(graph).anchors[i].knots), point));
        if (distance(at.point, point) < 0.06 && at.normal.z > 0.7) found.push_back(graph.anchor(i));
    }
    return found;
}

AnchorInfo theAnchorAt(const Graph& graph, Vec3 point) {
    const std::vector<AnchorInfo> found = anchorsThrough(graph, point);
    CAPTURE(point);
    REQUIRE(found.size() == 1);
    return found[0];
}

std::multiset<std::string> waysOf(const Graph& graph) {
    std::multiset<std::string> ways;
    for (std::uint32_t i = 0; i < graph.linkCount(); ++i) ways.insert(linkDocOf(tablesOf(graph), i).label());
    return ways;
}

bool leads(const Graph& graph, Vec3 from, Vec3 to) {
    const AnchorInfo start = theAnchorAt(graph, from);
    AnchorSearch search(graph);
    return bool(search.find({graph.find(start.id).value(), start.length / 2},
                            graph.find(theAnchorAt(graph, to).id).value(), graph.profile()));
}

/// The level's graph, with its edits, over collision that the test can change.
void load(Sandbox& game, const TestLevel& level) {
    game.scene.add(level.bake().graph);
}

} // namespace

TEST_CASE("Baking a box in which nothing has changed keeps every anchor and way") {
    Rig rig(courtyard());
    Chance chance(GENERATE(1U, 2U, 3U, 4U));
    const Graph& before = rig.tile.graph;
    Graph graph = before;
    for (int round = 0; round < 3; ++round) {
        const Box box = Box::around(before.pointOn(std::uint32_t(chance.between(0, before.anchorCount())), 0).point, 4);
        rig.scene.replace(graph);
        const Rebaked baked = rebake(gatherRegion(rig.context(), {box.low, box.high}).value()).value();
        CHECK(baked.lostEdits == std::vector<std::string>{});
        graph = baked.graph;
    }
    for (std::uint32_t i = 0; i < before.anchorCount(); ++i) {
        const AnchorInfo old = before.anchor(i);
        CAPTURE(old.id);
        CHECK(graph.anchor(graph.find(old.id).value_or(kGround)).length == old.length);
    }
    CHECK(graph.anchorCount() == before.anchorCount());
    const auto was = waysOf(before);
    const auto now = waysOf(graph);
    for (const std::string& way : was) CHECK((now.contains(way) ? "" : way).empty());
    CHECK(double(now.size()) == Approx(double(was.size())).epsilon(0.02));
}

TEST_CASE("A ledge is cut where its wall is blown away, and joins again across the box's edge when it is rebuilt") {
    Sandbox game;
    game.addBox({-15, 0, -2}, {-1, 3, 0});
    game.addBox({1, 0, -2}, {15, 3, 0});
    btCollisionObject& middle = game.addBox({-1, 0, -2}, {1, 3, 0});
    game.rebake();
    const std::string id(theAnchorAt(game.graph(), {0, 3, 0}).id);
    const BakeBounds box{{-3, -1, -4}, {2, 5, 2}};

    game.remove(middle);
    game.rebake(box);
    CHECK(anchorsThrough(game.graph(), {0, 3, 0}).empty());
    CHECK(theAnchorAt(game.graph(), {-9, 3, 0}).length == Approx(14).margin(0.06));
    CHECK(theAnchorAt(game.graph(), {9, 3, 0}).length == Approx(14).margin(0.06));
    CHECK(game.graph().find(id));
    CHECK(leads(game.graph(), {-9, 3, 0}, {9, 3, 0}));
    // The corner at the far end is a link from well outside the box, to an anchor that was cut.
    REQUIRE(game.attachAt({15, 3, -1}));
    game.play({.climbRight = -1}, 4);
    CHECK_THAT(game.status().facing, IsWithin(0.01, kForward));
    CHECK(game.feet().x > 12);

    game.addBox({-1, 0, -2}, {1, 3, 0});
    game.rebake(box);
    CHECK(theAnchorAt(game.graph(), {0, 3, 0}).length == Approx(30).margin(0.06));
    CHECK(checkGraph(game.context()).empty());
}

TEST_CASE("Boxes that are baked one by one give the ledges and ways of one bake") {
    Sandbox whole;
    Sandbox tiled;
    for (Sandbox* game : {&whole, &tiled}) {
        game->addBox({-6, 0, -1}, {6, 3, 1}, {}, rotationAbout(kUp, 25));
        game->addBox({-2, 3, -0.5}, {3, 4.4, 0.7}, {}, rotationAbout(kUp, 25));
    }
    whole.rebake();
    for (const double x : {-8, -4, 0, 4})
        for (const double z : {-4, 0}) tiled.rebake({{x, -1, z}, {x + 4, 9, z + 4}});
    const auto metresOf = [](const Graph& graph) {
        double metres = 0;
        for (std::uint32_t i = 0; i < graph.anchorCount(); ++i) metres += graph.anchor(i).length;
        return metres;
    };
    CHECK(tiled.graph().anchorCount() == whole.graph().anchorCount());
    CHECK(metresOf(tiled.graph()) == Approx(metresOf(whole.graph())).epsilon(0.01));
    CHECK(double(tiled.graph().linkCount()) == Approx(whole.graph().linkCount()).epsilon(0.25));
}

TEST_CASE("Hand edits in the box are kept while they fit, and reported once they do not") {
    Sandbox game;
    btCollisionObject& wall = game.addBox({-6, 0, -3}, {6, 3, 0});
    game.addBox({9, 0, -3}, {12, 3, 0});
    load(game, TestLevel()
                   .withFloor(30)
                   .withWall(3, 3, 6)
                   .withBox({9, 0, -3}, {12, 3, 0})
                   .withEdits(
                       R"({"remove": [{"span": [[-6, 3, 0], [-3, 3, 0]]}],
                       "volumes": [{"id": "v", "centre": [0, 2, 6], "size": [4, 6, 4]}],
                       "change": [{"span": [[2, 3, 0], [6, 3, 0]], "set": {"id": "rotten", "actions": ["hang"], "tags": ["crumbling"]}}],
                       "links": [{"from": "rotten", "to": {"at": [10, 3, 0]}, "profile": {"climb.leapSide": 4}}],
                       "add": [)" +
                       anchorEntry("drain", "pipe", {-1, 0.5, 0.1}, {-1, 2.9, 0.1}) + "]}"));
    game.addBox({-1, 0, 5}, {1, 2.5, 7});
    game.addBox({-12, 0, 5}, {-10, 2.5, 7});
    CHECK(game.rebake().empty());
    const Graph graph = game.graph();
    CHECK(anchorsThrough(graph, {-4, 3, 0}).empty());
    CHECK(anchorsThrough(graph, {0, 2.5, 7}).empty());
    CHECK(anchorsThrough(graph, {-11, 2.5, 7}).size() == 1);
    CHECK(theAnchorAt(graph, {0, 3, 0}).length == Approx(5).margin(0.03));
    CHECK(theAnchorAt(graph, {4, 3, 0}).id == "rotten");
    CHECK(theAnchorAt(graph, {4, 3, 0}).actions == kHang);
    CHECK(graph.tag(graph.find("rotten").value(), 0) == "crumbling");
    CHECK(graph.find("drain"));
    CHECK(leads(graph, {4, 3, 0}, {10, 3, 0}));

    game.remove(wall);
    const std::vector<std::string> lost = game.rebake();
    REQUIRE(lost.size() == 3);
    CHECK_THAT(lost[0], Mentions("'drain'"));
    CHECK_THAT(lost[1], Mentions("'rotten' has lost its lip"));
    CHECK_THAT(lost[2], Mentions("leap from 'rotten'"));
}

TEST_CASE("An anchor whose actions change keeps its id, and so stays disabled") {
    Sandbox game;
    game.addBox({-2, 0, -3}, {2, 3, 0});
    game.rebake();
    const std::string id(theAnchorAt(game.graph(), {0, 3, 0}).id);
    game.shared.setEnabled(game.scene.find(id), false);
    game.addBox({-2, 3, -3}, {2, 7, -0.1});
    game.rebake();
    CHECK(theAnchorAt(game.graph(), {0, 3, 0}).actions == kHang);
    CHECK(theAnchorAt(game.graph(), {0, 3, 0}).id == id);
    CHECK_FALSE(game.shared.isEnabled(game.scene.find(id)));
}

TEST_CASE("A region of a turned tile is baked on another thread, after a shift of the origin, and leaves its "
          "neighbour's anchors alone") {
    Sandbox game;
    const Graph tile = TestLevel().withBox({-1, 0, -1}, {1, 3, 1}).bake().graph;
    game.scene.add(tile, 4, {{100, 0, 0}, rotationAbout(kUp, 90)});
    game.scene.add(tile, 5, {{105, 0, 0}, {}});
    game.scene.shiftOrigin({100, 0, 0});
    game.addBox({-1, 0, -1}, {1, 3, 1});
    game.addBox({4, 0, -1}, {6, 3, 1});
    btCollisionObject& added = game.addBox({-1, 0, 4}, {1, 2.5, 6});
    game.addBox({-8, 0, 4}, {-6, 2.5, 6}, "Loose");
    const BakeRegion region = gatherRegion(game.context(), {{-9, -1, -9}, {9, 9, 9}}, 4).value();
    auto baking = std::async(std::launch::async, [&] { return rebake(region); });
    game.remove(added);
    game.addBox({-1, 0, 4}, {1, 2.5, 6});
    game.scene.replace(baking.get().value().graph, 4);
    CHECK(game.scene.entry(4)->graph.anchorCount() == 8);
    REQUIRE(game.attachAt({0, 2.5, 6}));
    CHECK(game.status().anchor.graph == 4);
    CHECK_THAT(game.hands(), IsWithin(0.11, {0, 2.5, 6}));
}

TEST_CASE("Bullet's round shapes and hulls are baked by their facets") {
    btCylinderShape tank({2, 1.4F, 2});
    btConvexHullShape hull;
    for (int i = 0; i < 8; ++i) hull.addPoint({i & 1 ? 1.F : -1.F, i & 2 ? 1.36F : -1.4F, i & 4 ? 0.96F : -1.F});
    Sandbox game;
    game.addShape(tank, {{0, 1.4, -2}, {}});
    game.addShape(hull, {{8, 1.4, -1}, {}});
    game.rebake();
    for (const double x : {0, 8}) {
        REQUIRE(game.attachAt({x, 2.8, 0}));
        CHECK_THAT(game.hands(), IsWithin(0.15, {x, 2.8, 0}));
        CHECK(game.playUntil(Mode::Ground, {.climbUp = 1}));
    }
}

TEST_CASE("A region that cannot be gathered says why") {
    const Sandbox game;
    std::string error;
    CHECK_FALSE(gatherRegion(game.context(), {{1, 0, 0}, {0, 1, 1}}, 0, &error));
    CHECK_THAT(error, Mentions("inside out"));
    CHECK_FALSE(gatherRegion(game.context(), {{}, {kNotANumber, 1, 1}}, 0, &error));
    const Tile tile = TestLevel().withFloor().bake();
    CHECK_FALSE(gatherRegion({tile.terrain->worlds[0], game.profile}, {{}, {1, 1, 1}}, 0, &error));
    CHECK_THAT(error, Mentions("gatherTriangles"));
}

TEST_CASE("An anchor that is added in code is climbed to and from, and one that is removed is not found again") {
    Sandbox game;
    game.profile.detect.hang = LiveHang::Everywhere;
    game.addBox({-9, 0, -3}, {9, 9, 0});
    game.addBox({-3, 3.9, -0.1}, {3, 4, 0.1});
    game.rebake();
    REQUIRE(game.attachAt({0, 4, 0.1}));
    const std::string cornice(game.scene.anchor(game.status().anchor).id);
    game.scene.replace(
        addAnchor(game.graph(), {.id = "axe", .type = "hold", .points = {{0, 4.8, 0.1}}, .tags = {"tool"}}).value());
    game.play({.climbUp = 1}, 1.5);
    CHECK(game.status().anchor == game.scene.find("axe"));
    CHECK(game.graph().tag(game.status().anchor.index, 0) == "tool");
    game.play({.climbUp = -1}, 1.5);
    CHECK(game.status().anchor == game.scene.find(cornice));
    game.rebake();
    CHECK(leads(game.graph(), {0, 4, 0.1}, {0, 4.8, 0.1}));

    game.scene.replace(removeAnchor(game.graph(), cornice).value());
    game.play({});
    CHECK(game.count(EventKind::AnchorLost) == 1);
    game.rebake();
    CHECK(anchorsThrough(game.graph(), {0, 4, 0.1}).empty());
}

TEST_CASE("A bad anchor is refused with its id and the cure") {
    const Graph graph = levelOfAnchors({anchorEntry("rail", "ledge", {0, 5, 0}, {2, 5, 0})}).bake().graph;
    const auto faultOf = [&](const NewAnchor& anchor) {
        std::string error;
        CHECK_FALSE(addAnchor(graph, anchor, &error));
        return error;
    };
    CHECK_THAT(faultOf({.id = "rail", .points = {{}}}), Mentions("anchor 'rail': the graph already has"));
    CHECK_THAT(faultOf({.id = "a", .type = "vine", .points = {{}}}), Mentions("no type 'vine'"));
    CHECK_THAT(faultOf({.id = "a"}), Mentions("no points"));
    CHECK_THAT(faultOf({.id = "a", .points = {{}, {kNotANumber, 0, 0}}}), Mentions("point 1"));
    CHECK_THAT(faultOf({.id = "a", .points = {{}}, .normal = kUp}), Mentions("normal"));
    std::string error;
    CHECK_FALSE(removeAnchor(graph, "nail", &error));
    CHECK_THAT(error, Mentions("'nail'"));
}

TEST_CASE("A scenario's props come and go, and its boxes are baked again, the same with rollback") {
    const Tile tile = TestLevel().withFloor().bake();
    const Scenario scenario = readScenario(
        JsonFile(writeScenario(readScenario(JsonFile(R"({"format": "piton-scenario", "version": 1, "seconds": 3,
             "start": {"position": [0, 0, 0.5], "facing": [0, 0, -1]},
            "input": [{"after": 1, "move": [0, 0, -1], "press": ["jump"]}, {"when": "anchor"}],
            "props": [{"min": [-2, 0, -2], "max": [2, 2.8, 0], "from": 0.2, "until": 2}],
            "rebake": [{"at": 0.5, "min": [-5, -1, -5], "max": [5, 6, 5]}]})",
                                                     "given"))),
                 "written"));
    std::vector<std::string> anchors[2];
    for (const std::size_t rollback : {0U, 40U})
        simulate(
            World({&tile, 1}), scenario,
            [&](const Moment& moment) {
                anchors[rollback > 0].emplace_back(moment.scene->anchor(moment.status.anchor).id);
            },
            rollback);
    CHECK(anchors[0] == anchors[1]);
    CHECK_THAT(anchors[0][118], Mentions("Rebaked/"));
    CHECK(anchors[0][119].empty());
}

} // namespace piton::test
