// Levels that are large in one way. How long they take is for the benchmark; here, what they give and how much they
// touch.
#include "authoring/routes/wayfinder.hpp"
#include "formats/cook.hpp"
#include "runtime/rules/zones.hpp"
#include "tests/authoring/level_files.hpp"

namespace piton::test {
namespace {

struct Surveyed {
    explicit Surveyed(const TestLevel& level) : tile(level.bake()) {}

    /// By the route search alone.
    std::optional<Way> follow(Vec3 from, Vec3 to) {
        UNSCOPED_INFO(spelled(from) << " to " << spelled(to));
        const auto [start, end] = finder.locateEnds(from, to);
        return finder.router.follow(start, end);
    }
    bool arrives(Vec3 from, Vec3 to) {
        const std::optional<Way> way = follow(from, to);
        return way && distance(way->steps.empty() ? from : way->steps.back().points.back(), to) < 0.5;
    }

    Tile tile;
    World world{{&tile, 1}};
    Wayfinder finder{world};
};

/// A wall at z = 0 with hollows 20 cm deep, in cells of 10 cm.
void addScan(TestLevel& level, const std::string& name, double left, std::uint32_t columns, std::uint32_t rows) {
    ModelMesh mesh{.name = name};
    for (std::uint32_t row = 0; row <= rows; ++row)
        for (std::uint32_t column = 0; column <= columns; ++column) {
            const double x = left + column * 0.1;
            const double y = row * 0.1;
            mesh.vertices.push_back(narrowed({x, y, 0.1 * std::sin(2 * x) * std::sin(3 * y)}));
            const std::uint32_t at = row * (columns + 1) + column;
            if (row > 0 && column > 0)
                mesh.triangles.insert(mesh.triangles.end(),
                                      {at, at - 1, at - columns - 2, at, at - columns - 2, at - columns - 1});
        }
    level.model().nodes.push_back({.name = name, .parent = 0, .meshes = {std::uint32_t(level.model().meshes.size())}});
    level.model().meshes.push_back(std::move(mesh));
}

} // namespace

TEST_CASE("A block of 80 floors has ground on each, with rooms that are apart") {
    TestLevel block;
    for (int floor = 0; floor < 80; ++floor) {
        const double y = 1.6 * floor;
        block.withBox({0, y - 0.2, 0}, {18.9, y, 2}, "noclimb");
        for (int wall = 1; wall < 21; ++wall)
            block.withBox({0.9 * wall - 0.02, y, 0}, {0.9 * wall + 0.02, y + 1.4, 2}, "noclimb");
    }
    Surveyed level(block);
    for (const int floor : {0, 11, 12, 63, 64, 78})
        CHECK(level.arrives({0.4, 1.6 * floor, 0.5}, {0.45, 1.6 * floor, 1.5}));
    CHECK(level.finder.router.walkways().groundAt({9.45, 1.6 * 40, 1}));
}

TEST_CASE("A ramp is walked through tile after tile, up to 500 m above the lowest ground", "[slow]") {
    const Vec3 way = yawed({1, 0, 0}, 37);
    const Vec3 across = rightOf(way) * 1.5;
    const Vec3 foot = up(460);
    const Vec3 head = foot + way * 80 + up(45);
    Surveyed level(TestLevel{}.withFloor(3).withPrism(
        {foot - across, head - across, head - across - up(1), foot - across - up(1)}, across * 2, "noclimb"));
    CHECK(level.arrives(mix(foot, head, 0.02), mix(foot, head, 0.98)));
    CHECK(describe(level.follow(mix(foot, head, 0.98), mix(foot, head, 0.02)).value_or(Way{})) == "walk");
}

TEST_CASE("A walk goes round walls, from tile to tile") {
    TestLevel maze = TestLevel{}.withFloor(25);
    for (int i = 0; i < 4; ++i)
        maze.withBox({-25.0 + i % 2 * 6, 0, 9.0 * i - 15}, {19.0 + i % 2 * 6, 5, 9.0 * i - 14}, "noclimb");
    Surveyed level(maze);
    std::vector<Vec3> corners;
    CHECK(level.finder.router.walkways().findWalk({0, 0, -20}, {0, 0, 20}, corners));
    CHECK(corners.size() >= 9);
    CHECK(level.arrives({0, 0, -20}, {0, 0, 20}));
}

TEST_CASE("A short route touches as little of a vast level as of a small one") {
    const auto polygonsFor = [](double half, int lifts) {
        TestLevel town = TestLevel{}.withFloor(half).withWall(2).withBody("Lift*");
        for (int i = 0; i < lifts; ++i)
            town.withBox({100.0 + 10 * i, 0, 0}, {103.0 + 10 * i, 1, 3}, "Lift" + std::to_string(i));
        Surveyed level(town);
        CHECK(level.arrives({0, 0, 2}, {0, 2, -1}));
        return level.finder.router.walkways().navMesh().polygonCount();
    };
    CHECK(polygonsFor(500, 30) <= 3 * polygonsFor(30, 0));
}

TEST_CASE("The bot arrives on routes between roofs, and jumps at no corner") {
    TestLevel town = TestLevel{}.withFloor(25);
    for (const double x : {0, 6, 12})
        for (const double z : {0, 6, 12})
            town.withBox({x, 0, z}, {x + 3, 3, z + 3}).withBox({x + 3, 0, z + 1}, {x + 4, 1.5, z + 2});
    Surveyed level(town);
    std::mt19937 random(1);
    const auto roof = [&] { return Vec3{double(random() % 3) * 6 + 1, 3, double(random() % 3) * 6 + 1}; };
    for (int i = 0; i < 25; ++i) {
        const Vec3 from = roof();
        CHECK(level.arrives(from, roof()));
    }
}

TEST_CASE("A search reports its progress, and stops when it is cancelled") {
    const Tile tile = TestLevel{}.withFloor().withWall(9).bake();
    const World world({&tile, 1});
    std::atomic<bool> cancel = false;
    Wayfinder finder(world, {{[&](std::string_view, double) { cancel = true; }, &cancel}});
    CHECK_THROWS_AS(finder.findWay({0, 0, 2}, {0, 9, -1}), Cancelled);
    cancel = false;
    CHECK_THROWS_AS(finder.exploreWay({0, 0, 2}, {0, 9, -1}), Cancelled);
}

TEST_CASE("The nearest place on a long wavy line is the one that trying every piece gives") {
    Curve curve;
    for (int i = 0; i < 300; ++i)
        curve.points.push_back({30 * std::sin(i * 0.05), std::sin(i), i * 0.2 + 20 * std::cos(i * 0.05)});
    curve.normals.resize(curve.points.size(), kForward);
    const std::vector<cooked::Knot> knots = flatten(curve);
    std::mt19937 random(3);
    for (int i = 0; i < 100; ++i) {
        const Vec3 point{double(random() % 800) / 10 - 40, double(random() % 40) / 10,
                         double(random() % 1000) / 10 - 20};
        double least = 1e9;
        for (std::size_t k = 1; k < knots.size(); ++k)
            least = std::min(least, distanceToSegment(point, knots[k - 1].point, knots[k].point));
        CHECK(distance(pointAlong(knots, nearestAlong(knots, point)).point, point) == Approx(least));
    }
}

TEST_CASE("A climbable scan is stored as patches that end where it does, and is climbed") {
    TestLevel cliff = TestLevel{}.withFloor().withProfile(R"({"bake": {"ledges": false, "fixtures": false}})");
    addScan(cliff, "Climbable", -10, 200, 100);
    addScan(cliff, "Bare", 10, 30, 100);
    cliff.withBox({-2, 0, 0.6}, {-1, 8, 1}, "Pillar");
    const GraphDoc baked = cliff.bake().doc;
    const std::string text = writeGraph(baked);
    CHECK(text.size() < 100'000);
    CHECK_THAT(text, Mentions("\"version\": 2"));
    CHECK(cook(readGraph(JsonFile(text, "cliff"))) == cook(baked));

    Rig rig(cliff);
    const Context context = rig.context();
    const Env env(context);
    for (const Face& face : rig.tile.terrain->level.groups[0].faces) {
        const Vec3 point = widened(face.corners[0]);
        if (point.y < 0.5 || (point.x > 10 && point.x < 10.4)) continue;
        if (surfaceMarkAt(env, point, -kForward) !=
            (point.x <= 10 && point.z < 0.5 ? SurfaceMark::Climbable : SurfaceMark::None))
            FAIL(spelled(point));
    }
    rig.spawnAt({3, 0, 0.6});
    REQUIRE(rig.playUntil(Mode::Surface, {.grab = true}));
    rig.play({.climbUp = 1}, 4);
    CHECK(rig.feet().y > 2.5);
}

} // namespace piton::test
