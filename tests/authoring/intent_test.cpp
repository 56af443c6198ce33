// What a designer says that the climb should be: `only`, volumes, routes with `via`, grades, paint and holds.
#include "authoring/import/volumes.hpp"
#include "authoring/pipeline/export.hpp"
#include "authoring/routes/bounds.hpp"
#include "authoring/routes/rating.hpp"
#include "piton/bake.hpp"
#include "runtime/rules/zones.hpp"
#include "tests/authoring/findings.hpp"
#include "tests/runtime/play.hpp"

namespace piton::test {
namespace {

const std::string kEll = R"("outline": [[0,0,0], [6,0,0], [6,0,2], [2,0,2], [3,0,6], [0,0,6], [0,0,0]], "height": 3)";

/// Sills at these heights lead up a wall, round x = -6.
TestLevel wallWithSills(std::initializer_list<double> heights, double top) {
    TestLevel level = TestLevel().withFloor(12).withWall(top, 3, 8);
    for (const double y : heights) level.withBox({-7, y - 0.1, 0}, {-5, y, 0.1}, "Sill");
    return level;
}

double volumeInside(std::span<const Triangle> surface) {
    double sum = 0;
    for (const Triangle& t : surface) sum += dot(t.a, cross(t.b, t.c)) / 6;
    return sum;
}

/// What the first leak that has a cure is closed with.
std::vector<VolumeEdit> volumesOfFirstCure(const Tile& tile) {
    const std::vector<Finding> leaks = findingsWith(Code::OutOfBounds, tile);
    const auto cured = std::ranges::find_if(leaks, [](const Finding& leak) { return leak.cure != nullptr; });
    REQUIRE(cured != leaks.end());
    return cured->cure->entries.volumes;
}

} // namespace

TEST_CASE("With `only`, nothing else is climbed: no other lip, wall, prop, or region that is baked again") {
    const bool vaults = GENERATE(false, true);
    const Prop crate{.low = {-9, 0, -2}, .high = {-7, 1.6, 0}};
    Rig rig(
        TestLevel()
            .withFloor()
            .withWall(2.8)
            .withBox({5, 0, -0.2}, {8, 1, 0}, "Fence")
            .withBox({10, 0, -3}, {14, 9, 0}, "Ivy")
            .withProperty("role", "climbable")
            .withProfile(vaults ? R"({"vault.anywhere": true, "detect.hang": "everywhere"})"
                                : R"({"detect.hang": "everywhere"})")
            .withEdits(R"({"only": [{"span": [[-3, 2.8, 0], [0, 2.8, 0]]}, {"span": [[-1, 2.8, 0], [1, 2.8, 0]]}]})"),
        {}, {&crate, 1});
    CHECK(rig.tile.doc.orphans.empty());
    for (const double x : {-2.0, -0.5, 0.5}) CHECK(actionsAt(rig.tile.doc, {x, 2.8, 0}) == (kHang | kMantle));
    CHECK(actionsAt(rig.tile.doc, {6, 1, 0}) == (vaults ? kVault : 0));
    for (const double x : {-8.0, 2.3, 6.5, 12.0}) {
        rig.spawnAt({x, 0, 0.5});
        rig.play({.move = kForward, .jump = true, .grab = true}, 1);
    }
    CHECK(std::ranges::count(rig.modes, Mode::Vault) == int(vaults));
    for (const Mode mode : {Mode::Mantle, Mode::Anchor, Mode::Surface}) CHECK(std::ranges::count(rig.modes, mode) == 0);
    const Graph again = rebake(gatherRegion(rig.context(), {{-10, -1, -5}, {4, 5, 5}}).value()).value().graph;
    for (std::uint32_t i = 0; i < again.anchorCount(); ++i) CHECK(rig.tile.graph.find(again.anchor(i).id));
    CHECK(again.anchorCount() == rig.tile.graph.anchorCount());
}

TEST_CASE("An empty `only` keeps the placed anchors, and is written back") {
    const Tile tile =
        TestLevel()
            .withFloor()
            .withWall(6)
            .withEdits(
                R"({"only": [], "add": [{"id": "a", "type": "hold", "points": [[0, 3, 0]], "normals": [[0, 0, 1]]}]})")
            .bake();
    CHECK(tile.doc.anchors.size() == 1);
    CHECK(readEdits(JsonFile(writeEdits(tile.recipe.edits), "")).keepsOnly);
    CHECK(readGraph(JsonFile(writeGraph(tile.doc), "")).volumes.at(0).sparesAnchors);
}

TEST_CASE("An outline is one shape as a test, a surface and boxes, whichever way round it is drawn") {
    VolumeEdit edit = readEdits(JsonFile(R"({"volumes": [{)" + kEll + "}]}", "")).volumes.at(0);
    if (GENERATE(false, true)) std::reverse(edit.outline.begin(), edit.outline.end());
    const Volume volume = volumeOf(edit, Affine::from({{9, 1, 9}, rotationAbout(kUp, GENERATE(0, 35))}));
    CHECK(volumeInside(volume.triangles()) == Approx(22 * 3));
    const std::vector<NoClimbBox> boxes = volume.boxes();
    Chance chance(1);
    int differing = 0;
    for (int i = 0; i < 2000; ++i) {
        const Vec3 point{chance.between(5, 18), 2, chance.between(3, 16)};
        differing += int(volume.holds(point) != std::ranges::any_of(boxes, [&](const NoClimbBox& box) {
                             return contains(box.zone(), point);
                         }));
    }
    CHECK(differing < 8);
}

TEST_CASE("A wrong outline or `via` is set aside with its cure") {
    const auto [text, cure] = GENERATE(table<std::string, std::string>(
        {{R"({"volumes": [{"outline": [[0,0,0], [1,0,0]], "height": 2}]})", "3 points"},
         {R"({"volumes": [{"outline": [[0,0,0], [1,0,0], [0,0,1]]}]})", "height"},
         {R"({"routes": [{"id": "a", "from": [0,0,0], "to": [1,0,0], "only": true}]})", "via"}}));
    CHECK_THAT(readEdits(JsonFile(text, "")).setAside.at(0).fault, Mentions(cure));
}

TEST_CASE("Players belong in all the volumes that are in bounds together", "[slow]") {
    TestLevel level = TestLevel().withFloor(14);
    for (const double side : {-1.0, 1.0}) {
        level.withBox({side * 6.5 - 0.5, 0, -7}, {side * 6.5 + 0.5, 6, 7});
        level.withBox({-6, 0, side * 6.5 - 0.5}, {6, 6, side * 6.5 + 0.5});
    }
    const bool hasBoth = GENERATE(true, false);
    const std::string east = R"(, {"id": "east", "kind": "inBounds", "centre": [3, 4, 0], "size": [8, 9, 14]})";
    const Tile tile = level
                          .withEdits(R"({"starts": [{"position": [-3, 0, 0]}], "volumes": [
        {"id": "west", "kind": "inBounds", "outline": [[-7,0,-7], [0,0,-7], [0,0,7], [-7,0,7]], "height": 9})" +
                                     (hasBoth ? east : "") + "]}")
                          .bake();
    const std::vector<Finding> leaks = findingsWith(Code::OutOfBounds, tile);
    REQUIRE(leaks.size() == (hasBoth ? 0 : 1));
    if (!hasBoth) CHECK_THAT(leaks[0].message, Mentions("beyond 'west'"));
}

TEST_CASE("A fence stands outside the volumes that are in bounds, and not between them") {
    const std::vector<Tile> tiles{TestLevel()
                                      .withFloor(14)
                                      .withEdits(R"({"volumes": [
        {"id": "hall", "kind": "inBounds", "outline": [[-4,0,-4], [0,0,-4], [0,0,4], [-6,0,4]], "height": 5},
        {"id": "wing", "kind": "inBounds", "centre": [2, 2, 0], "size": [4, 4, 2]}]})")
                                      .bake()};
    const std::vector<NoClimbBox> fence = fenceRound(tiles);
    const auto isWalled = [&](const Vec3& point) {
        return std::ranges::any_of(fence, [&](const NoClimbBox& wall) {
            return volumeOf({{}, wall, {}}).holds(point);
        });
    };
    CHECK(fence.size() == 8);
    for (const Vec3& outside : {Vec3{-5.2, 4.9, 0}, Vec3{0.2, 1, 3}, Vec3{4.2, 1, 0}, Vec3{-2, 1, -4.2}})
        CHECK(isWalled(outside));
    for (const Vec3& inside : {Vec3{0.2, 1, 0}, Vec3{-0.2, 1, 0}, Vec3{-4.9, 1, 0}}) CHECK_FALSE(isWalled(inside));
}

TEST_CASE("An outline that is left with no handhold is walled off, and its route still holds", "[slow]") {
    // Whoever climbs the tower jumps over any low wall.
    const Tile tile = TestLevel()
                          .withFloor(14)
                          .withBox({-2, 0, -5}, {2, 2.2, -2})
                          .withBox({-2, 2.2, -5}, {2, 4.4, -3.5})
                          .withEdits(R"({"starts": [{"position": [0, 0, 2]}],
        "routes": [{"id": "up", "from": [0, 0, 2], "to": [0, 4.4, -4.2]}], "volumes": [
        {"id": "yard", "kind": "inBounds", "outline": [[-5,-1,-5], [5,-1,-5], [5,-1,5], [-5,-1,5]], "height": 10}]})")
                          .bake();
    const std::vector<VolumeEdit> volumes = volumesOfFirstCure(tile);
    REQUIRE(volumes.size() == 4);
    for (const VolumeEdit& wall : volumes) CHECK(wall.box.size.y == 10);
}

TEST_CASE("Where the ground ends within an outline, its cure has a kill volume below", "[slow]") {
    const Tile tile = TestLevel()
                          .withBox({-9, -1, -9}, {2, 0, 9})
                          .withEdits(R"({"starts": [{"position": [0, 0, 2]}], "volumes": [
        {"id": "yard", "kind": "inBounds", "outline": [[-5,-4,-5], [5,-4,-5], [5,-4,5], [-5,-4,5]], "height": 10}]})")
                          .bake();
    const std::vector<VolumeEdit> volumes = volumesOfFirstCure(tile);
    REQUIRE(volumes.size() == 5);
    const VolumeEdit& pit = volumes.back();
    CHECK(pit.kind == VolumeKind::Kill);
    CHECK(pit.box.centre.y + pit.box.size.y / 2 == -4);
}

TEST_CASE("No way leads through a kill volume", "[slow]") {
    const bool kills = GENERATE(false, true);
    const Tile tile = TestLevel()
                          .withBox({-2, -1, -14}, {2, 0, 4})
                          .withEdits(R"({"routes": [{"id": "far", "from": [0,0,2], "to": [0,0,-12]}],
        "volumes": [{"kind": "kill", "centre": [0, )" +
                                     std::string(kills ? "0" : "-20") + R"(, -5], "size": [30, 12, 2]}]})")
                          .bake();
    CHECK(findingsWith(Code::RouteBroken, tile).size() == std::size_t(kills));
}

TEST_CASE("A route with `only` is bypassed by another way up, and its way passes the points in order", "[slow]") {
    TestLevel level = wallWithSills({2.6, 3.5, 4.4, 5.2}, 6);
    const bool hasShortcut = GENERATE(false, true);
    if (hasShortcut) level.withRod({6, 0, 0.1}, {6, 6, 0.1}, 0.04);
    const Tile tile =
        level
            .withEdits(
                R"({"routes": [{"id": "roof", "from": [6,0,4], "to": [6,6,-1.5], "via": [[0,0,9], [-6,3.5,0.1]]}]})")
            .bake();
    const World world({&tile, 1});
    Wayfinder finder(world);
    const ExpectedRoute& route = finder.expected.routes.at(0);
    const Way way = finder.wayOf(route).value();
    CHECK(std::ranges::any_of(way.steps.front().points, [](const Vec3& point) {
        return distance(point, {0, 0, 9}) < 1;
    }));
    CHECK_THAT(describe(way), Mentions("Sill"));
    const std::optional<Way> round = finder.wayRound(route, route.via[1]);
    REQUIRE(round.has_value() == hasShortcut);
    if (round) CHECK_THAT(describe(*round), !Mentions("Sill"));
}

TEST_CASE("A way is graded by its crux and by its runs of leaps") {
    const auto [level, grade, margin] =
        GENERATE(table<TestLevel, Grade, double>({{wallWithSills({2.6, 3.5, 4.3, 5.1}, 6), Grade::Easy, 0.1},
                                                  {wallWithSills({2.6, 3.4, 4.5, 5.2}, 6), Grade::Medium, 0.4},
                                                  {wallWithSills({2.6, 3.5, 4.95, 5.5}, 6), Grade::Hard, 0.05},
                                                  {wallWithSills({2.6, 3.7, 4.8, 5.9}, 6.7), Grade::Hard, 0.4}}));
    const Tile tile = level.bake();
    const World world({&tile, 1});
    Wayfinder finder(world);
    finder.router.preferEasyWays();
    const Way way = finder.findWay({-6, 0, 3}, {-6, tile.terrain->level.bounds.high.y, -1.5}).value();
    const Rating rating = rate(world, way);
    CAPTURE(describe(way), describe(rating, way));
    CHECK(rating.grade == grade);
    if (grade != Grade::Easy) CHECK(rating.efforts.at(rating.crux.value()).margin() == Approx(margin).margin(0.03));
    double seconds = 0;
    for (const WayStep& step : way.steps) seconds += step.seconds;
    CHECK(seconds == Approx(rating.seconds).margin(0.5));
}

TEST_CASE("What is placed on a bare wall is unseen, and gets a closed mesh; what the level has gets paint") {
    const Tile tile = TestLevel()
                          .withFloor()
                          .withWall(6)
                          .withRod({2, 0, 0.1}, {2, 5, 0.1}, 0.04)
                          .withEdits(R"({"add": [
        {"id": "hold", "type": "hold", "points": [[0, 3, 0]], "normals": [[0, 0, 1]]},
        {"id": "ledge", "points": [[1, 4, 0], [-1, 4, 0]], "normals": [[0, 0, 1], [0, 0, 1]]},
        {"id": "ladder", "type": "ladder", "points": [[-2, 0, 0.1], [-2, 5, 0.1]], "normals": [[0, 0, 1], [0, 0, 1]]},
        {"id": "real-lip", "points": [[-1, 6, 0], [1, 6, 0]], "normals": [[0, 0, 1], [0, 0, 1]]},
        {"id": "real-pipe", "type": "pipe", "points": [[2, 1, 0.1], [2, 4, 0.1]], "normals": [[0, 0, 1], [0, 0, 1]]}]})")
                          .bake();
    std::set<std::string> names;
    for (const Dressing& hold : holdsFor(tile)) {
        names.insert(hold.anchor);
        std::vector<Triangle> surface;
        for (std::size_t i = 0; i < hold.corners.size(); i += 3) surface.push_back(hold.triangle(i));
        CAPTURE(hold.anchor);
        CHECK(volumeInside(surface) > 0.003);
        CHECK(volumeInside(surface) < 0.05);
    }
    CHECK(names == std::set<std::string>{"hold", "ladder", "ledge"});
    const std::vector<Finding> unseen = findingsWith(Code::UnseenAnchor, tile);
    REQUIRE(unseen.size() == 1);
    CHECK(unseen[0].moreAnchors.size() == 2);
    const World world({&tile, 1});
    const std::vector<Dressing> paint = paintOn(world, {world.scene().find("real-lip"), world.scene().find("ledge")});
    REQUIRE(paint.size() == 1);
    for (std::size_t i = 0; i < paint[0].corners.size(); i += 3)
        CHECK(dot(unit(paint[0].triangle(i).areaNormal()), {0, 1, 1}) == Approx(1));
}

} // namespace piton::test
