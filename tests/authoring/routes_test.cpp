#include "authoring/routes/proof.hpp"
#include "authoring/validate/check_routes.hpp"
#include "piton/search.hpp"
#include "tests/authoring/level_files.hpp"
#include "tests/runtime/play.hpp"

namespace piton::test {
namespace {

/// The way as `describe` has it, once the bot has followed it; or the nearest miss.
std::string playedWayOf(const Tile& tile, Vec3 from, Vec3 to) {
    const World world({&tile, 1});
    Wayfinder finder(world);
    const std::optional<Way> way = finder.findWay(from, to);
    if (!way) return "no route: " + describe(finder.missBetween(from, to).refusal);
    Vec3 end;
    simulate(world, way->scenario, [&](const Moment& now) { end = now.status.pose.position; });
    CHECK_THAT(end, IsWithin(0.7, to));
    return describe(*way);
}

std::vector<Code> routeCodesOf(const TestLevel& level) {
    const Tile tile = level.bake();
    Played played;
    std::vector<Code> codes;
    const World world({&tile, 1});
    Wayfinder finder(world);
    for (const Finding& finding : checkRoutes(finder, {}, played))
        if (finding.severity != Severity::Note) codes.push_back(finding.code);
    codes.erase(std::unique(codes.begin(), codes.end()), codes.end());
    return codes;
}

/// A wall with a cornice at 2.8 m.
TestLevel corniceWall(double height) {
    return TestLevel().withFloor(8).withWall(height).withBox({-2, 2.7, 0}, {2, 2.8, 0.1}, "Cornice");
}

TestLevel holdsInARow() {
    return levelOfAnchors({anchorEntry("a", "ledge", {0, 6, 0}, {2, 6, 0}),
                           anchorEntry("b", "ledge", {4, 6, 0}, {6, 6, 0}),
                           anchorEntry("c", "ledge", {5, 7.2, 0}, {8, 7.2, 0})});
}

} // namespace

TEST_CASE("A route up a wall is found and played, also on a level that is turned and far out") {
    const auto [yaw, away] = GENERATE(table<double, double>({{0, 0}, {37, 0}, {37, 4000}}));
    CAPTURE(yaw, away);
    const Transform placed{{away, 0, -away}, rotationAbout(kUp, yaw)};
    TestLevel level = corniceWall(4);
    for (ModelMesh& mesh : level.model().meshes)
        for (Float3& vertex : mesh.vertices) vertex = narrowed(placed.toWorld(widened(vertex)));
    const std::string way = playedWayOf(level.bake(), placed.toWorld({0, 0, 4}), placed.toWorld({0, 4, -1.5}));
    CHECK_THAT(way, Mentions("jump 'Cornice") && Mentions("mantle 'Wall"));
}

TEST_CASE("Routes drop off edges, jump gaps and climb surfaces") {
    const auto towers = [](double gap) {
        return TestLevel().withFloor(12).withBox({-4, 0, -2}, {0, 6, 2}).withBox({gap, 0, -2}, {gap + 4, 6, 2}).bake();
    };
    CHECK_THAT(playedWayOf(towers(3), {-2, 6, 0}, {5, 6, 0}), Mentions("jump"));
    CHECK_THAT(playedWayOf(towers(10), {-2, 6, 0}, {12, 6, 0}), Mentions("no route"));
    CHECK_THAT(playedWayOf(TestLevel().withFloor(8).withWall(2).bake(), {0, 2, -1}, {0, 0, 4}), !Mentions("no route"));
    CHECK_THAT(playedWayOf(TestLevel().withFloor(8).withWall(7, 3, 3, "Climb").bake(), {0, 0, 4}, {0, 7, -1}),
               Mentions("climb"));
}

TEST_CASE("Steep stairs that a route walks up can be walked up at any pace") {
    const auto [rise, tread] = GENERATE(table<double, double>({{0.25, 0.25}, {0.2, 0.2}, {0.3, 0.28}}));
    TestLevel level = TestLevel().withFloor(8);
    for (int i = 0; i < 6; ++i) level.withBox({-2, 0, -6}, {2, rise * (i + 1), -tread * i});
    Rig rig(level);
    CHECK(playedWayOf(rig.tile, {0, 0, 1}, {0, 6 * rise, -3}) == "walk");
    for (const double push : {0.2, 0.5, 1.0}) {
        CAPTURE(rise, tread, push);
        rig.spawnAt({0, 0, 1}, {0, 0, -1});
        rig.play({.move = {0, 0, -push}}, 1.3 / push);
        CHECK(rig.feet().y == Approx(6 * rise).margin(0.01));
    }
}

TEST_CASE("Where there is no route, the nearest miss has its rule, figure and limit") {
    const auto missOn = [](const TestLevel& level, double height) {
        const Tile tile = level.bake();
        const World world({&tile, 1});
        return Verdict<int>(Wayfinder(world).missBetween({0, 0, 4}, {0, height, -1.5}).refusal);
    };
    checkRefused(missOn(corniceWall(4.5), 4.5), Rule::ClimbLeapUp, 1.7, 1.5);
    checkRefused(missOn(TestLevel().withFloor(8).withWall(3.4), 3.4), Rule::GroundJumpHeight, 1.43, 1);
    // A jump must have something to spare, and the refusal counts that in.
    checkRefused(missOn(TestLevel().withFloor(8).withWall(3.05), 3.05), Rule::GroundJumpHeight, 1.08, 1);
}

TEST_CASE("Routes and starts that the level does not bear out each have their code", "[slow]") {
    const auto codesFor = [](double height, const std::string& to, const std::string& expect) {
        return routeCodesOf(TestLevel().withFloor(8).withWall(height).withEdits(
            R"({"routes": [{"id": "r", "from": [0, 0, 4], "to": )" + to + R"(, "expect": ")" + expect + R"("}]})"));
    };
    CHECK(codesFor(2, "[0, 2, -1]", "reachable").empty());
    CHECK(codesFor(5, "[0, 5, -1]", "unreachable").empty());
    CHECK(codesFor(5, "[0, 5, -1]", "reachable") == std::vector{Code::RouteBroken});
    CHECK(codesFor(2, "[0, 2, -1]", "unreachable") == std::vector{Code::RouteOpen});
    CHECK(codesFor(2, "[0, 9, -1]", "unreachable") == std::vector{Code::RouteEndAdrift});
    TestLevel tall = TestLevel().withFloor(8).withWall(3.6);
    CHECK(routeCodesOf(tall.withEdits(R"({"starts": [{"position": [0, 0, 4]}]})")) == std::vector{Code::OutOfReach});
    CHECK(routeCodesOf(tall.withEdits(R"({"starts": [{"position": [0, 3.6, -1]}]})")) == std::vector{Code::NoWayBack});
}

TEST_CASE("A route that only a feat keeps open is told from one that is plain", "[slow]") {
    const auto codesWith = [](double gap) {
        return routeCodesOf(TestLevel()
                                .withBox({-2, -1, 0}, {2, 0, 4}, "noclimb")
                                .withBox({-2, -1, -gap - 4}, {2, 0, -gap}, "noclimb")
                                .withEdits(R"({"routes": [{"id": "r", "from": [0, 0, 2], "to": [0, 0, )" +
                                           std::to_string(-gap - 2) + "]}]}"));
    };
    CHECK(codesWith(2).empty());
    CHECK(codesWith(6) == std::vector{Code::RouteNeedsFeat});
    CHECK(codesWith(9) == std::vector{Code::RouteBroken});
}

TEST_CASE("A route crosses from one tile of a world to the next") {
    const YardFolder yard;
    yard.write("yard.obj", TestLevel().withBox({-6, -1, -6}, {6, 0, 6}).obj());
    yard.write("east.obj", TestLevel().withBox({6, -1, -6}, {18, 0, 6}).withBox({10, 0, -2}, {14, 2, 2}).obj());
    yard.bake(R"({"routes": [{"id": "east", "from": [0, 0, 0], "to": [12, 2, 0], "expect": "reachable"}]})");
    const std::string east = yard.at("east.piton.json");
    REQUIRE(piton({"bake", yard.at("east.obj")}).status == 0);
    CHECK_THAT(yard.run("validate", {east}).out, Mentions("route-end-adrift"));
    CHECK(yard.run("validate", {east, "--world"}).status == 0);
    CHECK_THAT(yard.run("route", {east, "--from", "0,0,0", "--to", "12,2,0", "--play"}).out,
               Mentions("the bot arrived"));
}

TEST_CASE("The bot makes every move and follows every route of the sample, the lift's too", "[slow]") {
    const World world({&courtyard(), 1});
    ValidateOptions options;
    options.play = true;
    Played played;
    for (const Finding& finding : checkByPlay(world, options, played)) FAIL_CHECK(finding.message);
    Wayfinder finder(world);
    for (const Finding& finding : checkRoutes(finder, options, played))
        if (finding.severity != Severity::Note) FAIL_CHECK(finding.message);
    CHECK(played.moves > courtyard().doc.links.size());
}

TEST_CASE("A false link fails its play, leaves a scenario that shows it, and is dropped by proving") {
    const Tile baked = holdsInARow().bake();
    GraphDoc graph = baked.doc;
    graph.links.push_back({.from = "a", .to = "c", .move = MoveKind::Leap, .direction = Direction::Up, .at = 1});
    const Tile tile = tileOf(graph, baked.terrain);
    const World world({&tile, 1});
    const Proof proof = proveTile(world, 0);
    REQUIRE(proof.failures.size() == 1);
    CHECK(proof.failures[0].link == graph.links.size() - 1);
    REQUIRE(proof.failures[0].scenario);
    int refusals = 0;
    simulate(world, readScenario(JsonFile(writeScenario(*proof.failures[0].scenario), "failure")),
             [&](const Moment& now) {
                 for (const Event& event : now.events) refusals += event.kind == EventKind::Refused;
             });
    CHECK(refusals > 0);
    const auto notes = dropUnproven(graph, baked.terrain);
    REQUIRE(notes.size() == 1);
    CHECK_THAT(notes[0], Mentions("'a'") && Mentions("left out"));
    CHECK(writeGraph(graph) == writeGraph(baked.doc));
}

TEST_CASE("A hang that cannot even begin fails at its own place") {
    const Tile baked = TestLevel().withFloor().withWall(6).bake();
    GraphDoc graph = baked.doc;
    graph.anchors.push_back({.id = "buried", .type = "hold", .curve = {{{1, 4, -1.5}}, {{0, 0, 1}}}, .actions = kHang});
    const Tile tile = tileOf(graph, baked.terrain);
    const Proof proof = proveTile(World({&tile, 1}), 0);
    REQUIRE(proof.failures.size() == 1);
    CHECK_THAT(proof.failures[0].at, IsWithin(0.01, {1, 4, -1.5}));
}

TEST_CASE("Proof and exploration are the same on any number of threads", "[threads]") {
    const YardFolder yard;
    yard.write("yard.obj", randomYard(3).obj());
    yard.bake(R"({"starts": [{"position": [5.5, 0, 5.5]}]})");
    const Outcome alone = yard.run("validate", {"--play", "--effort", "0.1", "--format", "json", "-j", "1"});
    CHECK_THAT(alone.out, Mentions("played"));
    CHECK(yard.run("validate", {"--play", "--effort", "0.1", "--format", "json", "-j", "4"}).out == alone.out);
}

TEST_CASE("A game's own climber finds a way over anchors, and is steered along it") {
    Rig rig(holdsInARow());
    AnchorSearch search(rig.tile.graph);
    const AnchorPosition start{*rig.tile.graph.find("a"), 0.5};
    const std::uint32_t goal = *rig.tile.graph.find("c");
    SECTION("there is one") {
        const auto legs = search.find(start, goal, rig.profile);
        REQUIRE(legs);
        REQUIRE(legs->size() == 2);
        rig.attachAt({0.5, 6, 0});
        for (const Leg& leg : *legs) {
            while (rig.status().mode == Mode::Anchor && rig.seconds < 10) {
                rig.play(steerAlong(rig.context(), leg, 0, rig.status().along, 1 / rig.rate), 0);
            }
            REQUIRE(rig.playUntil(Mode::Anchor, {}));
            CHECK(rig.status().anchor.index == leg.to.anchor);
        }
    }
    SECTION("it lacks the reach") {
        rig.profile.climb.leapSide = 1.5;
        checkRefused(search.find(start, goal, rig.profile), Rule::ClimbLeapSide, 2, 1.5);
    }
    SECTION("an anchor is disabled") {
        rig.shared.setEnabled(rig.scene.find("b"), false);
        checkRefused(search.find(start, goal, rig.profile, &rig.shared), Rule::NoLink);
    }
}

TEST_CASE("The search over anchors gives a path that no other beats") {
    // The first way onto the long ledge is not the one that is nearest to its far end.
    const Tile baked =
        levelOfAnchors(
            {anchorEntry("start", "hold", {0, 6, 0}, {0, 6, 0}), anchorEntry("long", "ledge", {0, 7, 0}, {9, 7, 0}),
             anchorEntry("step", "hold", {2, 5, 0}, {2, 5, 0}), anchorEntry("goal", "hold", {9, 8, 0}, {9, 8, 0})})
            .bake();
    GraphDoc graph = baked.doc;
    const auto link = [](const char* from, const char* to, double at, double arrival) {
        return LinkDoc{.from = from,
                       .to = to,
                       .move = MoveKind::Reach,
                       .reach = 0.5,
                       .begin = at,
                       .end = at,
                       .at = at,
                       .arriveBegin = arrival,
                       .arriveEnd = arrival};
    };
    graph.links = {link("start", "long", 0, 0.2), link("start", "step", 0, 0), link("step", "long", 0, 8),
                   link("long", "goal", 8.8, 0)};
    const Tile tile = tileOf(graph, baked.terrain);
    AnchorSearch search(tile.graph);
    const auto legs = search.find({*tile.graph.find("start")}, *tile.graph.find("goal"), tile.graph.profile());
    REQUIRE(legs);
    CHECK(legs->front().to.anchor == *tile.graph.find("step"));
}

TEST_CASE("A graph fits the collision that it was baked from, and not one of another size") {
    const Rig baked(TestLevel().withFloor().withWall(3));
    const Rig other(TestLevel().withFloor().withWall(1.5));
    CHECK(checkGraph(baked.context()).empty());
    const auto mismatches = checkGraph({other.stage.collision(), baked.profile, &baked.scene});
    REQUIRE_FALSE(mismatches.empty());
    CHECK(mismatches[0].action == kHang);
    CHECK(mismatches[0].refusal.rule == Rule::NoSurface);
}

} // namespace piton::test
