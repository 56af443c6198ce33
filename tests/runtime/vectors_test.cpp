#include "tests/runtime/play.hpp"

namespace piton::test {

TEST_CASE("Our own trigonometry agrees with the C library's") {
    Chance chance(1);
    double worstSine = 0;
    double worstAngle = 0;
    for (int i = 0; i < 20000; ++i) {
        const double degrees = chance.between(-1000, 1000);
        const double radians = degrees * kPi / 180;
        const Vec3 v = chance.within(i % 2 ? 1e-6 : 1e6);
        worstSine = std::max({worstSine, std::abs(sinDegrees(degrees) - std::sin(radians)),
                              std::abs(cosDegrees(degrees) - std::cos(radians))});
        worstAngle = std::max(worstAngle, std::abs(atan2Degrees(v.y, v.x) - std::atan2(v.y, v.x) * 180 / kPi));
    }
    CHECK(worstSine < 1e-14);
    CHECK(worstAngle < 1e-11);
}

TEST_CASE("Quarter turns are exact") {
    CHECK(yawed(kForward, 90) == Vec3{-1, 0, 0});
    CHECK(yawed(kForward, -180) == Vec3{0, 0, 1});
    CHECK(yawed(kForward, 720) == kForward);
    CHECK(atan2Degrees(1, 0) == 90);
    CHECK(atan2Degrees(0, -1) == 180);
    CHECK(atan2Degrees(0, 0) == 0);
}

TEST_CASE("A rotation between two directions takes one to the other, opposites included") {
    Chance chance(2);
    for (int i = 0; i < 500; ++i) {
        const Vec3 from = i % 50 ? unit(chance.within(1)) : kUp;
        const Vec3 to = i % 5 ? unit(chance.within(1)) : -from;
        REQUIRE_THAT(rotate(rotationBetween(from, to), from), IsWithin(1e-9, to));
        REQUIRE_THAT(rotate(lookRotation(to), kForward), IsWithin(1e-9, to));
    }
}

TEST_CASE("Two frames are mixed the short way round") {
    const Transform half = mix(Transform{{}, rotationAbout(kUp, 170)}, {up(2), rotationAbout(kUp, -170)}, 0.5);
    CHECK_THAT(half.toWorld(kForward), IsWithin(1e-9, {0, 1, 1}));
}

} // namespace piton::test
