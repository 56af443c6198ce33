#include "authoring/pipeline/export.hpp"
#include "authoring/routes/level_walkways.hpp"
#include "piton/route.hpp"
#include "tests/runtime/play.hpp"
#include "tests/support/crowd.hpp"

namespace piton::test {
namespace {

FollowState followOn(Rig& rig, std::span<const RouteStep> steps) {
    RouteFollower follower;
    follower.follow(steps);
    while (follower.state() == FollowState::Following)
        rig.play(follower.steer(rig.context(), rig.character, 1 / rig.rate), 0);
    return follower.state();
}

/// Finds a route and follows it. Gives the names of its moves, or what went wrong.
std::string travel(Rig& rig, Vec3 from, Vec3 to, const RouteCosts& costs = {}) {
    LevelWalkways walkways({&rig.tile, 1}, rig.profile);
    RouteFinder finder;
    rig.spawnAt(from);
    const auto route = finder.findFrom(rig.context(), rig.character, to, &walkways, costs);
    if (!route) return describe(route.refusal());
    std::string moves;
    for (const RouteStep& step : *route)
        if (step.kind == StepKind::Move) moves += std::string(step.manoeuvre.rides ? "ride" : nameOf(step.move)) + " ";
    const FollowState end = followOn(rig, *route);
    CHECK(nameOf(end) == "arrived");
    CHECK_THAT(rig.feet(), IsWithin(0.1, to));
    return moves;
}

/// A wall 5.4 m high, with strips that lead up it by a jump, a leap to the side and reaches.
TestLevel wallWithStrips() {
    return TestLevel()
        .withFloor(9)
        .withWall(5.4, 4, 5)
        .withBox({-4, 2.7, 0}, {-2, 2.8, 0.1}, "First")
        .withBox({0, 3.4, 0}, {2, 3.5, 0.1}, "Second")
        .withBox({1, 4.35, 0}, {3, 4.45, 0.1}, "Third");
}

} // namespace

TEST_CASE("An agent gets from the ground to a roof and back, at any rate and on a level that is turned and far out") {
    const Transform level = GENERATE(Transform{}, Transform{{2000, 40, -900}, rotationAbout(kUp, 37)});
    Rig rig(placedAt(wallWithStrips(), level));
    rig.rate = GENERATE(30, 144);
    CHECK_THAT(travel(rig, level.toWorld({5, 0, 6}), level.toWorld({0, 5.4, -2})),
               Mentions("jump leap") && Mentions("mantle"));
    CHECK_THAT(travel(rig, level.toWorld({0, 5.4, -2}), level.toWorld({5, 0, 6})), Mentions("drop"));
}

TEST_CASE("Costs choose between a vault and a way round, and a vault is taken at a run") {
    Rig rig(TestLevel().withFloor(9).withWall(1, 0.2, 6));
    CHECK(travel(rig, {1.8, 0, 5}, {1.8, 0, -5}) == "vault ");
    CHECK(rig.seconds < 3.2);
    RouteCosts costs;
    costs[MoveKind::Vault] = 20;
    costs[MoveKind::ShortMantle] = kEndless;
    CHECK(travel(rig, {1.8, 0, 5}, {1.8, 0, -5}, costs).empty());
}

TEST_CASE("An agent jumps gaps, rides zip lines and swings on ropes") {
    const auto towers = [](double gap, double secondHeight) {
        return TestLevel().withBox({-6, 0, -3}, {0, 9, 3}).withBox({gap, 0, -3}, {gap + 12, secondHeight, 3});
    };
    Rig gap(towers(3, 9));
    CHECK(travel(gap, {-4, 9, 0}, {8, 9, 0}) == "jump ");
    Rig zip(towers(15, 5).withEdits(editsAdding("zip", "zipline", {-1, 11.5, 0}, {17, 8, 0})));
    CHECK_THAT(travel(zip, {-4, 9, 0}, {24, 5, 0}), Mentions("ride"));
    Rig rope(towers(8, 9).withEdits(editsAdding("rope", "swingRope", {3, 17, 0.8}, {3, 9, 0.8})));
    CHECK_THAT(travel(rope, {-4, 9, 0}, {14, 9, 0}), Mentions("ride"));
}

TEST_CASE("A route crosses a body where that is now, and from one graph to another") {
    const BodyMotion slide{"Crate", {}, {{0, {9, 0, 0}}, {1, {9, 0, 0}}, {2, {}}}};
    Rig rig(TestLevel().withFloor(12).withWall(4.5).withBox({-1, 2.5, 0}, {1, 2.8, 0.12}, "Crate").withBody("Crate"),
            {&slide, 1});
    rig.spawnAt({0, 0, 4});
    rig.play({}, 0.5);
    CHECK(travel(rig, {0, 0, 4}, {0, 4.5, -2}) == describe({.rule = Rule::NoRoute}));

    const TestLevel strip = levelOfAnchors({anchorEntry("strip", "ledge", {-1, 3.65, 0.1}, {1, 3.65, 0.1})});
    rig.scene.add(strip.bake().graph, 7);
    rig.profile.climb.leapUp = 1;
    rig.play({}, 2);
    CHECK(travel(rig, {0, 0, 4}, {0, 4.5, -2}) == "jump reach reach mantle ");
}

TEST_CASE("A finder that is kept heeds disabled anchors and changes of the scene") {
    Rig rig(wallWithStrips());
    LevelWalkways walkways({&rig.tile, 1}, rig.profile);
    RouteFinder finder;
    const auto find = [&] { return finder.find(rig.context(), {5, 0, 6}, {0, 5.4, -2}, &walkways); };
    REQUIRE(find());
    const AnchorRef second = rig.scene.find(anchorsAt(rig.tile.doc, {1, 3.5, 0.1}).at(0)->id);
    rig.shared.setEnabled(second, false);
    checkRefused(find(), Rule::NoRoute);
    rig.shared.setEnabled(second, true);
    CHECK(find());
    rig.scene.remove(0);
    checkRefused(find(), Rule::NoRoute);
    checkRefused(finder.find(rig.context(), {kNotANumber, 0, 0}, {}), Rule::NoFooting);
    checkRefused(finder.findFrom(rig.context(), Character(), {}), Rule::NoFooting);
}

TEST_CASE("Each off-mesh link of the sample is followed with no navmesh, also at a server's slow rate") {
    Rig rig(courtyard());
    rig.rate = GENERATE(20, 60);
    rig.stage.isolate(kStillBody);
    RouteFinder finder;
    const JsonFile links(offMeshLinks(rig.tile), "links");
    REQUIRE(links.root().items("connections").size() > 30);
    for (const Json& link : links.root().items("connections")) {
        CAPTURE(link.dump());
        rig.spawnAt(link["start"].vector());
        const auto route = finder.findFrom(rig.context(), rig.character, link["end"].vector());
        CHECK((route && followOn(rig, *route) == FollowState::Arrived));
    }
}

TEST_CASE("A follower says when it has failed, and how") {
    const auto [low, high, failure] = GENERATE(table<Vec3, Vec3, FollowState>(
        {{{-9, 0, 2}, {9, 4, 2.5}, FollowState::Stuck}, {{-9, 1.5, -3}, {9, 4, 0}, FollowState::Astray}}));
    const Prop wall{low, high, false, 0.05};
    Rig rig(TestLevel().withFloor(9).withWall(1.5), {}, {&wall, 1});
    LevelWalkways walkways({&rig.tile, 1}, rig.profile);
    RouteFinder finder;
    rig.stage.setTime(0, 0);
    rig.spawnAt({0, 0, 5});
    const auto route = finder.find(rig.context(), {0, 0, 5}, {0, 1.5, -2}, &walkways);
    REQUIRE(route);
    CHECK(followOn(rig, *route) == failure);

    const RouteStep grab{.kind = StepKind::Move, .manoeuvre = {.input = {.dash = true}}};
    CHECK(followOn(rig, {&grab, 1}) == FollowState::NotStarted);
}

TEST_CASE("A walk that ends on the rim of a top, facing inwards, does not back off it to turn") {
    Rig rig(TestLevel().withFloor(9).withWall(3, 4));
    rig.spawnAt({-3, 3, -0.1});
    const RouteStep walk{.to = {.point = {0, 2.95, 0.17}, .facing = kForward}, .stops = true};
    CHECK(followOn(rig, {&walk, 1}) == FollowState::Arrived);
    CHECK_THAT(rig.feet(), IsWithin(0.15, walk.to.point));
}

TEST_CASE("An agent that jumps less high than the graph was baked for goes by the crate") {
    Rig rig(TestLevel().withFloor(9).withWall(2.7, 3, 6).withBox({4, 0, 0}, {6, 1.3, 2}));
    CHECK_THAT(travel(rig, {-4, 0, 3}, {-4, 2.7, -1.5}), Mentions("jump"));
    rig.profile.ground.jumpHeight = 0.2;
    CHECK_THAT(travel(rig, {-4, 0, 3}, {-4, 2.7, -1.5}), Mentions("mantle") && !Mentions("jump"));
}

TEST_CASE("An agent jumps and drops from edges that have no anchor, and climbs a bare wall") {
    Rig gap(TestLevel().withBox({-2, -1, 0}, {2, 0, 4}, "noclimb").withBox({-2, -1, -6}, {2, 0, -2}, "noclimb"));
    CHECK(travel(gap, {0, 0, 2}, {0, 0, -4}) == "jump ");
    Rig ledge(TestLevel().withFloor(8).withWall(3.5, 3, 3, "noclimb"));
    CHECK_THAT(travel(ledge, {0, 3.5, -1}, {0, 0, 5}), !Mentions("no route") && !Mentions("lower"));
    Rig ivy(TestLevel().withFloor(8).withWall(7, 3, 3, "Climb"));
    CHECK_THAT(travel(ivy, {0, 0, 4}, {0, 7, -1}), Mentions("grab"));
}

TEST_CASE("A search in pieces finds the same route, and one with no route leads to the nearest place") {
    Rig rig(wallWithStrips().withBox({5, 0, 2}, {6.5, 1.5, 3.5}, "Crate").withBox({5, 8, 2}, {6.5, 9, 3.5}, "Cloud"));
    LevelWalkways walkways({&rig.tile, 1}, rig.profile);
    rig.spawnAt({0, 0, 5});
    const Vec3 roof{0, 5.4, -1.5};
    RouteFinder whole;
    const auto route = whole.findFrom(rig.context(), rig.character, roof, &walkways);
    REQUIRE(route);

    RouteFinder finder;
    finder.begin(rig.context(), rig.character, roof, &walkways);
    int pieces = 1;
    while (finder.resume(rig.context(), 20) == SearchState::Searching) ++pieces;
    CHECK(pieces > 3);
    CHECK(finder.bestRoute(rig.context()).size() == route->size());

    finder.begin(rig.context(), rig.character, {5.7, 9, 2.7}, &walkways);
    CHECK(finder.resume(rig.context(), SIZE_MAX) == SearchState::NoRoute);
    REQUIRE(followOn(rig, finder.bestRoute(rig.context())) == FollowState::Arrived);
    CHECK(rig.feet().y > 1);
}

TEST_CASE("What one search learns of a goal shortens the next, whether there is a route or not") {
    Rig rig(wallWithStrips().withBox({5, 8, 2}, {6.5, 9, 3.5}, "Cloud"));
    LevelWalkways walkways({&rig.tile, 1}, rig.profile);
    const Vec3 goal = GENERATE(Vec3{0, 5.4, -1.5}, Vec3{5.7, 9, 2.7});
    rig.spawnAt({0, 0, 5});
    RouteFinder finder;
    const auto piecesTo = [&](const Vec3& to) {
        finder.begin(rig.context(), rig.character, to, &walkways);
        int pieces = 1;
        while (finder.resume(rig.context(), 1) == SearchState::Searching) ++pieces;
        return pieces;
    };
    // This leaves every move rehearsed, and nothing known of the goal.
    piecesTo(goal);
    const int first = piecesTo(goal);
    finder.shareGoal(goal);
    CHECK(piecesTo(goal) == Approx(first).epsilon(0.1));
    CHECK(piecesTo(goal) < first * 2 / 3);
}

TEST_CASE("A move at which a follower has failed is avoided") {
    Rig rig(TestLevel().withFloor(9).withWall(1.5, 3, 6));
    LevelWalkways walkways({&rig.tile, 1}, rig.profile);
    RouteFinder finder;
    const auto mantleOf = [&] {
        const auto route = finder.find(rig.context(), {0, 0, 5}, {0, 1.5, -2}, &walkways);
        REQUIRE(route);
        return *std::ranges::find(*route, StepKind::Move, &RouteStep::kind);
    };
    const RouteStep first = mantleOf();
    CHECK(mantleOf().from.point == first.from.point);
    finder.noteFailure({&first, 1});
    CHECK(mantleOf().from.point != first.from.point);
}

TEST_CASE("A crowd spreads over the ways up, instead of queueing at the nearest") {
    const Rig rig(TestLevel().withFloor(14).withWall(2, 4, 10));
    LevelWalkways walkways({&rig.tile, 1}, rig.profile);
    const std::vector<Vec3> starts(40, Vec3{0, 0, 6});
    const auto secondsWith = [&](double queue) {
        RouteCosts costs;
        costs.queue = queue;
        return secondsForCrowd({rig.stage.collision(), rig.profile, &rig.scene}, starts, {0, 2, -2}, walkways, costs,
                               90);
    };
    const double spread = secondsWith(1);
    CHECK(spread < 15);
    CHECK(spread < secondsWith(0));
}

} // namespace piton::test
