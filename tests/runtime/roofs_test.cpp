#include "tests/runtime/play.hpp"

namespace piton::test {
namespace {

/// A slab that rises away from its eave, which is 3 m up along z = 0.
TestLevel& withRoof(TestLevel& level, double degrees, double thickness) {
    const Vec3 eave{-3, 3, 0};
    const Vec3 ridge = eave + Vec3{0, sinDegrees(degrees), -cosDegrees(degrees)} * 3;
    return level.withPrism({eave, ridge, ridge - up(thickness), eave - up(thickness)}, {6, 0, 0}, "Roof");
}

/// A wall 3 m high, whose top is rounded into its face in this many pieces.
TestLevel roundedWall(double radius, int pieces) {
    std::vector<Vec3> ring{{-4, 0, 0}};
    for (int i = 0; i <= pieces; ++i)
        ring.push_back(
            {-4, 3 - radius + radius * sinDegrees(90.0 * i / pieces), radius * cosDegrees(90.0 * i / pieces) - radius});
    ring.insert(ring.end(), {{-4, 3, -2}, {-4, 0, -2}});
    return TestLevel().withFloor(8).withPrism(ring, {8, 0, 0});
}

/// Jumps at the wall, and then holds up. Gives the height at which the feet end.
double heightAfterClimbing(const TestLevel& level) {
    Rig rig(level);
    rig.spawnAt({0, 0, 0.7});
    rig.play({.move = kForward, .jump = true}, 0.8);
    rig.play({.climbUp = 1}, 3);
    return rig.feet().y;
}

} // namespace

TEST_CASE("Holding up leads from the top of a wall, out to the eave above it, and onto the roof") {
    TestLevel level = TestLevel().withFloor(8).withBox({-3, 0, -3}, {3, 2.9, -0.3});
    CHECK(heightAfterClimbing(withRoof(level, 30, 0.02)) > 3);
}

TEST_CASE("A roof that is too steep to stand on has an eave, however thin it is") {
    const double degrees = GENERATE(46, 50, 60);
    const double thickness = GENERATE(0.02, 0.05, 0.2);
    CAPTURE(degrees, thickness);
    TestLevel level = TestLevel().withFloor(8);
    CHECK(actionsAt(withRoof(level, degrees, thickness).bake().doc, {0, 3, 0}) == kHang);
}

TEST_CASE("The eave of a corrugated roof is hung from all along") {
    const double degrees = GENERATE(40, 55);
    const auto at = [&](int i, double upSlope) {
        return Vec3{-2 + i / 24.0, 3 + 0.03 * sinDegrees(60.0 * i) + upSlope * sinDegrees(degrees),
                    -upSlope * cosDegrees(degrees)};
    };
    std::vector<Triangle> sheet;
    for (int i = 0; i < 96; ++i)
        sheet.insert(sheet.end(), {{at(i, 0), at(i + 1, 0), at(i + 1, 3)}, {at(i, 0), at(i + 1, 3), at(i, 3)}});
    Rig rig(TestLevel().withFloor(8).withTriangles(sheet));
    rig.attachAt({-1.5, 3, 0});
    rig.play({.climbRight = 1}, 6);
    CAPTURE(degrees);
    CHECK(rig.feet().x > 1.3);
}

TEST_CASE("A broadly rounded top is climbed, whatever its tessellation") {
    const int pieces = GENERATE(2, 3, 4, 16);
    CAPTURE(pieces);
    CHECK(heightAfterClimbing(roundedWall(0.45, pieces)) == Approx(3).margin(0.02));
}

TEST_CASE("Noise does not cut a ledge that is chamfered as steeply as ground may be") {
    Chance chance(GENERATE(1U, 2U, 3U));
    TestLevel level = roundedWall(0.3, 1);
    for (Float3& vertex : level.model().meshes.back().vertices)
        vertex = narrowed(widened(vertex) + chance.within(0.003));
    const Tile tile = level.bake();
    REQUIRE(anchorsAt(tile.doc, {-3.5, 2.7, 0}).size() == 1);
    CHECK(anchorsAt(tile.doc, {-3.5, 2.7, 0}) == anchorsAt(tile.doc, {3.5, 2.7, 0}));
}

} // namespace piton::test
