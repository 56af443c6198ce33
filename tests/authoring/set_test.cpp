#include "authoring/set/set_route.hpp"

#include "authoring/edits/edited_bake.hpp"
#include "tests/authoring/findings.hpp"
#include "tests/runtime/play.hpp"

namespace piton::test {
namespace {

std::string routeUpTo(double height) {
    return R"("routes": [{"id": "up", "from": [0, 0, 6], "to": [0, )" + std::to_string(height) + ", -2]}]";
}

/// A wall with buttresses and bulges; or with windows, whose sills are too far apart to be a way up.
TestLevel randomFace(unsigned seed) {
    Chance chance(seed);
    const double height = chance.between(9, 18);
    const double half = chance.between(4, 9);
    TestLevel level = TestLevel().withFloor(14).withWall(height, 4, half);
    for (int i = 0; i < 4 && seed % 2 == 0; ++i) {
        const double x = chance.between(-half, half - 2);
        const double y = chance.between(3.5, height - 3);
        const bool isButtress = i == 0;
        level.withBox(
            {x, isButtress ? 0 : y, 0},
            {x + chance.between(1, 2.5), isButtress ? height : y + chance.between(0.6, 2), chance.between(0.5, 1.4)},
            "Rock");
        if (!isButtress) level.withProperty("role", "block");
    }
    const double storey = chance.between(3.3, 4);
    for (int floor = 1; floor * storey < height - 2 && seed % 2 == 1; ++floor)
        for (int bay = 0; bay * 4.5 < 2 * half - 2.5; ++bay)
            level.withBox({1 - half + bay * 4.5, floor * storey - 0.1, 0},
                          {2.2 - half + bay * 4.5, floor * storey, 0.12}, "Sill");
    return level.withEdits("{" + routeUpTo(height) + "}");
}

Setting setOn(const Tile& tile, Grade grade, std::uint64_t seed = 1) {
    return setRoute(tile, surveyLevel(*tile.terrain, tile.doc.profile), "up", grade, {.seed = seed});
}

Tile bakedWith(const Tile& tile, const Setting& setting) {
    REQUIRE(setting.whyNot.empty());
    Recipe recipe = tile.recipe;
    setting.applyTo(recipe.edits);
    return tileOf(bakeGraph(*tile.terrain, tile.doc.profile, recipe.edits), tile.terrain, recipe);
}

Grade gradeOfUp(const Tile& tile) {
    const World world({&tile, 1});
    Wayfinder finder(world);
    finder.router.preferEasyWays();
    return rate(world, finder.follow(finder.expected.routes.at(0)).value()).grade;
}

TestLevel bareCliff(const std::string& moreEdits = {}) {
    return TestLevel().withFloor(12).withWall(10, 4, 6).withEdits("{" + routeUpTo(10) + moreEdits + "}");
}

} // namespace

TEST_CASE("Routes are set on random cliffs and facades, and play at the grade asked for", "[slow]") {
    const char* const asked = std::getenv("PITON_SEEDS");
    const unsigned count = asked ? unsigned(std::atoi(asked)) : 6;
    unsigned failures = 0;
    for (unsigned seed = 0; seed < count; ++seed) {
        const Tile tile = randomFace(seed).bake();
        const auto grade = Grade(seed % 3);
        const Setting setting = setOn(tile, grade, seed);
        failures += unsigned(!setting.whyNot.empty());
        if (!setting.whyNot.empty())
            WARN("seed " << seed << ": " << setting.whyNot);
        else
            CHECK(gradeOfUp(bakedWith(tile, setting)) == grade);
    }
    CHECK(failures <= count / 20);
}

TEST_CASE("Setting a route again keeps what is pinned, passes it, and replaces the rest") {
    const Tile bare = bareCliff().bake();
    Setting first = setOn(bare, Grade::Easy);
    CHECK(writeEdits(first.entries) == writeEdits(setOn(bare, Grade::Easy).entries));
    AddEdit& pinned = first.entries.add.at(first.entries.add.size() / 2);
    pinned.isPinned = true;
    const Tile once = bakedWith(bare, first);
    const Setting second = setOn(once, Grade::Easy, 2);
    const Tile twice = bakedWith(once, second);
    CHECK(twice.recipe.edits.add.size() == second.entries.add.size() + 1);
    CHECK(twice.doc.find(pinned.id)->curve.points == once.doc.find(pinned.id)->curve.points);
    const World world({&twice, 1});
    CHECK(Wayfinder(world).follow(
        {.from = {0, 0, 6}, .to = {0, 10, -2}, .via = {twice.doc.find(pinned.id)->curve.points[0]}}));
}

TEST_CASE("A set route keeps out of a no-climb volume, and brings back the lip that it needs under `only`") {
    const Tile bare = bareCliff(R"(, "only": [], "volumes": [{"centre": [-1, 5, 0], "size": [8, 2, 2]}])").bake();
    const Tile tile = bakedWith(bare, setOn(bare, Grade::Medium));
    CHECK(gradeOfUp(tile) == Grade::Medium);
    CHECK_FALSE(tile.recipe.edits.only.empty());
    for (const AnchorDoc& anchor : tile.doc.anchors)
        for (const Vec3& point : anchor.curve.points) CHECK_FALSE(Box{{-5, 4, -1}, {3, 6, 1}}.holds({point, point}));
}

TEST_CASE("A route that cannot be set says why", "[slow]") {
    CHECK_THAT(
        setOn(bareCliff(R"(, "volumes": [{"centre": [0, 5, 0], "size": [30, 4, 30]}])").bake(), Grade::Easy).whyNot,
        Mentions("no wall that takes holds"));
    CHECK_THAT(setOn(bareCliff().withRod({0, 0, 0.1}, {0, 10, 0.1}, 0.04).bake(), Grade::Hard).whyNot,
               Mentions("easier way"));
    const std::string bounds =
        R"(, "starts": [{"position": [0, 0, 6]}], "volumes": [{"kind": "outOfBounds", "centre": [4, 11, -2], "size": [2, 2, 2]}])";
    CHECK_THAT(setOn(bareCliff(bounds).bake(), Grade::Easy).whyNot, Mentions("out of bounds"));
    const Tile tile = bareCliff().bake();
    CHECK_THROWS_WITH(setRoute(tile, {}, "upp", Grade::Easy, {}), Mentions("no route 'upp'") && Mentions("up"));
}

} // namespace piton::test
