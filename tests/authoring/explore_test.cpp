// The explorer, as `validate` and a game use it.
#include "authoring/routes/reach.hpp"
#include "authoring/routes/wayfinder.hpp"
#include "authoring/validate/validate.hpp"
#include "tests/authoring/level_files.hpp"
#include "tests/runtime/play.hpp"

namespace piton::test {
namespace {

/// Open to the north, from z = 0 on.
TestLevel openPen() {
    return TestLevel()
        .withBox({-5, -1, -8}, {5, 0, 7}, "Floor")
        .withBox({-5, 0, -8}, {-4, 14, 7}, "noclimb")
        .withBox({4, 0, -8}, {5, 14, 7}, "noclimb")
        .withBox({-4, 0, 6}, {4, 14, 7}, "noclimb")
        .withBox({-4, 0, -9}, {4, 14, -8}, "noclimb");
}

/// All north of z = -1.5, from this height up, is out of bounds.
std::string boundsAbove(double height, const std::string& more = {}) {
    return R"({"starts": [{"position": [0, 0, 4]}], "volumes": [{"id": "out", "kind": "outOfBounds", "centre": [0, )" +
           std::to_string(height + 1) + R"(, -5], "size": [8, 2.2, 7]}])" + more + "}";
}

std::vector<Finding> exploredFindings(const Tile& tile, Code code) {
    Report report;
    validateWorld(report, {&tile, 1}, {.findsCures = false});
    std::erase_if(report.findings, [&](const Finding& finding) { return finding.code != code; });
    return report.findings;
}

/// Where the feet go, when the finding's scenario is saved and played.
Box replayOf(const Finding& finding, const Tile& tile) {
    REQUIRE(finding.run);
    Box path;
    simulate(World({&tile, 1}), readScenario(JsonFile(writeScenario(*finding.run), "leak")),
             [&](const Moment& now) { path.add(now.status.pose.position); });
    return path;
}

bool hasBeenNear(const Explorer& explorer, const Vec3& feet) {
    return explorer.placeAt(feet) || std::ranges::any_of(explorer.places(), [&](const ExploredPlace& place) {
               const double across = length(flat(place.feet - feet));
               return place.mode == Mode::Ground && across < 1.2 && std::abs(place.feet.y - feet.y) < 0.3 + across / 3;
           });
}

/// Launches whoever stands within a metre of the origin.
class PadPlayground final : public Playground {
public:
    explicit PadPlayground(const Context& context) : m_context(context) {}
    Context stillContext() override { return m_context; }
    Events step(const Context& context, Character& character, const Input& input, double seconds) override {
        const Status status = statusOf(context, character);
        if (&context.collision == &m_context.collision && status.mode == Mode::Ground &&
            length(status.pose.position) < 1)
            launch(context, character, {0, 13, -1.5});
        return piton::step(context, character, input, seconds);
    }

private:
    Context m_context;
};

} // namespace

TEST_CASE("In random arenas, the explorer has reached whatever a random player does", "[slow]") {
    // PITON_SEEDS asks for more.
    const char* const asked = std::getenv("PITON_SEEDS");
    const auto seed = GENERATE_COPY(range(1U, 1U + (asked ? unsigned(std::atoi(asked)) : 4U)));
    CAPTURE(seed);
    Rig rig(randomYard(seed, seed % 2 * 25.0));
    const World world({&rig.tile, 1});
    Wayfinder finder(world);
    Chance chance(seed);
    std::optional<RoutePlace> start;
    while (!start) start = finder.router.locate(flat(chance.within(5.5)));
    Exploration& exploration = finder.exploreFrom(*start);
    const Reach reach = findReach(exploration, 0);
    CHECK(reach.through.empty());

    // It goes on from where it has stood before, and more often from high up.
    std::vector<Character> stood{spawn(rig.context(), start->point, kForward)};
    const auto heightOf = [&](const Character& character) {
        return statusOf(rig.context(), character).pose.position.y;
    };
    std::set<std::string> missed;
    for (unsigned run = 0; run < 150; ++run) {
        const auto any = [&] { return stood[std::size_t(chance.between(0, double(stood.size())))]; };
        const std::array picks{any(), any(), any()};
        Character character = *std::ranges::max_element(picks, {}, heightOf);
        RandomPlayer player(1000 * seed + run);
        for (int i = 0, standing = 0; i < 400; ++i) {
            Input input = player.next();
            input.sprint = run % 2 == 0;
            if (run % 3 == 0) std::swap(input.jump, input.plainJump);
            step(rig.context(), character, input, 1.0 / 60);
            const Status status = statusOf(rig.context(), character);
            standing = status.mode == Mode::Ground ? standing + 1 : 0;
            if (status.mode == Mode::Anchor && !reach.anchors.contains(status.anchor))
                missed.emplace(rig.scene.anchor(status.anchor).id);
            if (standing != 15) continue;
            if (!hasBeenNear(exploration.explorer, status.pose.position)) missed.insert(spelled(status.pose.position));
            stood.push_back(character);
        }
    }
    CHECK(stood.size() > 50);
    CHECK(missed == std::set<std::string>());
}

TEST_CASE("A leak by two hops up a trim is found, and its scenario gets out", "[slow]") {
    const bool hasTrim = GENERATE(true, false);
    TestLevel level = openPen().withBox({-4, 0, -8}, {4, 3.8, 0}, "North").withEdits(boundsAbove(3.8));
    if (hasTrim) level.withBox({-4, 0.8, 0}, {4, 0.9, 0.12}, "Trim");
    const Tile tile = level.bake();
    const std::vector<Finding> leaks = exploredFindings(tile, Code::OutOfBounds);
    REQUIRE(leaks.size() == (hasTrim ? 1 : 0));
    for (const Finding& leak : leaks) CHECK(replayOf(leak, tile).low.z < -1.5);
}

TEST_CASE("Ivy that starts above the head, and a jump round the end of a wall, are leaks", "[slow]") {
    const Tile ivy = openPen()
                         .withBox({-4, 0, -8}, {4, 7, 0}, "North")
                         .withBox({1, 2.4, 0}, {2.6, 7, 0.05}, "Climb")
                         .withEdits(boundsAbove(7))
                         .bake();
    CHECK_FALSE(exploredFindings(ivy, Code::OutOfBounds).empty());
    const Tile wall = TestLevel()
                          .withBox({-4, -1, -8}, {4, 0, 6}, "noclimb")
                          .withBox({-12, -9, -1.3}, {4.3, 14, 0}, "noclimb")
                          .withEdits(boundsAbove(0))
                          .bake();
    CHECK_FALSE(exploredFindings(wall, Code::OutOfBounds).empty());
}

TEST_CASE("A leak that no edit can close hides no other", "[slow]") {
    // A gap to jump on the left, and a wall to climb on the right, lead to the same ground.
    const Tile tile = TestLevel()
                          .withBox({-9, -1, 0}, {9, 0, 5}, "noclimb")
                          .withBox({-9, -1, -12}, {9, 0, -4}, "noclimb")
                          .withBox({-5, -1, -4}, {5, 14, 0}, "noclimb")
                          .withBox({5, -1, -4}, {9, 2.6, 0}, "Wall")
                          .withEdits(R"({"starts": [{"position": [0, 0, 3]}],
        "volumes": [{"kind": "outOfBounds", "centre": [0, 1, -10], "size": [18, 2, 4]}]})")
                          .bake();
    std::set<bool> sides;
    for (const Finding& leak : exploredFindings(tile, Code::OutOfBounds)) {
        const Box path = replayOf(leak, tile);
        const bool isOnRight = leak.at.value_or(Vec3{}).x > 0;
        CHECK(path.low.z < -8);
        CHECK((isOnRight ? path.high.x : -path.low.x) > 5);
        sides.insert(isOnRight);
    }
    CHECK(sides.size() == 2);
}

TEST_CASE("A door is tried in place and gone, and what needs it gone says so") {
    const Tile tile =
        openPen()
            .withBox({-4, 0, -1}, {-1, 14, 0}, "noclimb")
            .withBox({1, 0, -1}, {4, 14, 0}, "noclimb")
            .withBox({-1, 0, -0.3}, {1, 14, -0.1}, "Door")
            .withBody("Door*")
            .withEdits(boundsAbove(0, R"(, "routes": [{"id": "in", "from": [0, 0, 4], "to": [0, 0, -5]}])"))
            .bake();
    const std::vector<Finding> leaks = exploredFindings(tile, Code::OutOfBounds);
    REQUIRE(leaks.size() == 1);
    CHECK(leaks[0].severity == Severity::Warning);
    CHECK_THAT(leaks[0].message, Mentions("once 'Door' is gone"));
    CHECK(replayOf(leaks[0], tile).low.z < -1.5);
    const std::vector<Finding> routes = exploredFindings(tile, Code::RouteNeedsGone);
    REQUIRE(routes.size() == 1);
    CHECK_THAT(routes[0].message, Mentions("'Door'"));
    CHECK(replayOf(routes[0], tile).low.z < -4.5);
}

TEST_CASE("A way may stand on one body and need another gone", "[slow]") {
    const Tile tile = openPen()
                          .withBox({-4, 0, -8}, {4, 4.2, 0}, "North")
                          .withBox({-4, 4.2, -1.4}, {4, 14, -1.2}, "Gate")
                          .withBox({-1, 0, 0}, {1, 1.8, 1.5}, "Crate")
                          .withBody("Gate*")
                          .withBody("Crate*")
                          .withEdits(boundsAbove(4.2))
                          .bake();
    const std::vector<Finding> leaks = exploredFindings(tile, Code::OutOfBounds);
    REQUIRE_FALSE(leaks.empty());
    CHECK_THAT(leaks[0].message, Mentions("'Gate'"));
    CHECK(replayOf(leaks[0], tile).low.z < -1.5);
}

TEST_CASE("A shaft that cannot be left is a place to get stuck, and a shallow one is not", "[slow]") {
    const double depth = GENERATE(6.0, 0.8);
    const Tile tile = TestLevel()
                          .withBox({-4, -7, -4}, {4, -depth, 4}, "noclimb")
                          .withBox({-4, -depth, -4}, {0, 0, 4}, "noclimb")
                          .withBox({0.9, -depth, -4}, {4, 0, 4}, "noclimb")
                          .withBox({0, -depth, -4}, {0.9, 0, 0}, "noclimb")
                          .withBox({0, -depth, 0.9}, {0.9, 0, 4}, "noclimb")
                          .withEdits(R"({"starts": [{"position": [-2, 0, 2]}]})")
                          .bake();
    const std::vector<Finding> stuck = exploredFindings(tile, Code::Stuck);
    REQUIRE(stuck.size() == (depth > 1 ? 1 : 0));
    for (const Finding& finding : stuck) CHECK(replayOf(finding, tile).low.y == Approx(-depth).margin(0.05));
}

TEST_CASE("A game explores its own collision with its own moves, and a fall through the level is seen") {
    const Tile tile = TestLevel().withFloor(6).withBox({-3, 0, -6}, {3, 7, -2}, "noclimb").bake();
    const Context context{tile.terrain->worlds.front(), tile.graph.profile()};
    ExploreSetup setup{
        .starts = {spawn(context, {0, 0, 4}, kForward)}, .low = {-6, -1, -6}, .high = {6, 7, 6}, .effort = 0.3};
    SECTION("a jump pad") {
        setup.makePlayground = [&] { return std::make_unique<PadPlayground>(context); };
        Explorer explorer(setup);
        explorer.run();
        const auto roof = explorer.placeAt({0.5, 7, -3.5});
        REQUIRE(roof);
        PadPlayground game(context);
        Character character = setup.starts[0];
        for (const Input& input : explorer.wayTo(*roof).inputs) game.step(context, character, input, 1 / kExploreRate);
        CHECK_THAT(statusOf(context, character).pose.position, IsWithin(0.01, explorer.places()[*roof].feet));
    }
    SECTION("a move that goes wrong") {
        struct Faulty final : Playground {
            explicit Faulty(const Context& given) : own(given) {}
            Context stillContext() override { return own; }
            Events step(const Context& now, Character& character, const Input& input, double seconds) override {
                const Vec3 feet = statusOf(now, character).pose.position;
                if (distance(feet, {4, 0, 4}) < 0.5) character = spawn(now, feet - up(4), kForward);
                return piton::step(now, character, input, seconds);
            }
            Context own;
        };
        setup.makePlayground = [&] { return std::make_unique<Faulty>(context); };
        Explorer explorer(setup);
        explorer.run();
        const auto through = std::ranges::find(explorer.places(), PlaceKind::Through, &ExploredPlace::kind);
        REQUIRE(through != explorer.places().end());
        CHECK_THAT(through->feet, IsWithin(1, {4, 0, 4}));
        CHECK_FALSE(explorer.placeAt({0.5, 7, -3.5}));
    }
}

TEST_CASE("Validate says how far it explored, and goes further with more effort", "[slow]") {
    const YardFolder yard;
    yard.write("yard.obj", openPen().withBox({-4, 0, -8}, {4, 2.6, 0}, "North").obj());
    yard.bake(boundsAbove(2.6));
    const auto triesWith = [&](const std::string& effort) {
        const JsonFile report(yard.run("validate", {"--no-fixes", "--format", "json", "--effort", effort}).out,
                              "report");
        const std::string scenario = report.root()["findings"].items().at(0)["scenario"].text();
        CHECK_THAT(yard.run("simulate", {scenario}).out, Mentions("mantle"));
        CHECK(report.root()["explored"]["states"].number() > 50);
        return report.root()["explored"]["tries"].number();
    };
    CHECK(triesWith("1") > 2 * triesWith("0.2"));
    CHECK(yard.run("validate", {"--effort", "0"}).status == 2);
}

} // namespace piton::test
