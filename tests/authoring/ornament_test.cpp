#include "authoring/validate/explain.hpp"
#include "tests/support/test_level.hpp"

namespace piton::test {

TEST_CASE("A rod is hung from where it is level, and not where it sags like a garland") {
    const double sag = GENERATE(0.0, 0.4);
    TestLevel level = TestLevel().withFloor().withWall(7);
    for (const double side : {-1, 1}) level.withRod({0, 3 - sag, 0.3}, {side * 1.2, 3, 0.3}, 0.04);
    const GraphDoc graph = level.bake().doc;
    CHECK(anchorsAt(graph, {0.6, 3.04 - sag / 2, 0.32}).empty() == (sag > 0));
}

TEST_CASE("A hand-sized lip is a hold if it is level or part of a wall, and else an ornament") {
    const bool isLevel = GENERATE(true, false);
    const double out = GENERATE(0.15, 0.8);
    const double fall = isLevel ? 0 : 0.08;
    const Tile tile =
        TestLevel()
            .withFloor()
            .withWall(7)
            .withPrism({{-0.1, 3, out}, {-0.1, 2.8, out}, {-0.1, 2.8, out - 0.15}, {-0.1, 3 + fall, out - 0.15}},
                       {0.2, 0, 0})
            .bake();
    const bool isOrnament = !isLevel && out > 0.5;
    CAPTURE(isLevel, out);
    CHECK(anchorsAt(tile.doc, {0, 3, out}).empty() == isOrnament);
    if (!isOrnament) return;
    const auto why = explainAt(tile, {0, 3, out}, 0.05);
    REQUIRE(why);
    CHECK(why->refusals.at(0).second.rule == Rule::Ornament);
}

TEST_CASE("A peg close under a ledge leads nowhere new, and one further down does") {
    const double y = GENERATE(4.7, 4.2);
    const GraphDoc graph = TestLevel().withFloor().withWall(5).withBox({-0.1, y - 0.1, -0.1}, {0.1, y, 0.1}).bake().doc;
    CHECK(anchorsAt(graph, {0, y, 0.1}).empty() == (y > 4.5));
}

TEST_CASE("A ledge has no anchor where it runs through a pillar that is open at its foot") {
    TestLevel level = TestLevel().withFloor().withWall(7, 3, 6).withBox({-6, 3.9, -0.1}, {6, 4, 0.1});
    const Vec3 corners[] = {{-0.8, 3.7, 0}, {-0.8, 3.7, 0.78}, {0.8, 3.7, 0.78}, {0.8, 3.7, 0}};
    for (int i = 0; i < 3; ++i) {
        const Vec3 a = corners[i];
        const Vec3 b = corners[i + 1];
        level.withTriangles(std::array{Triangle{a, b, b + up(3)}, Triangle{a, b + up(3), a + up(3)}});
    }
    const GraphDoc graph = level.bake().doc;
    CHECK(actionsAt(graph, {3, 4, 0.1}) == kHang);
    CHECK(anchorsAt(graph, {0, 4, 0.1}).empty());
}

} // namespace piton::test
