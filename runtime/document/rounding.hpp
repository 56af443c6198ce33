// The precision and range of a graph's numbers.
#pragma once
#include "piton/math.hpp"

namespace piton {

/// No level is this far from its origin; floats would be centimetres apart there.
inline constexpr double kFarthestPlace = 1e6;

/// Rounds to steps of 1 / `perUnit`: by default a tenth of a millimetre. File writers print every digit that they are
/// given, so round first. Adding zero turns -0 into 0.
inline double rounded(double value, double perUnit = 1e4) {
    return std::round(value * perUnit) / perUnit + 0.0;
}
inline Vec3 rounded(Vec3 v, double perUnit = 1e4) {
    return {rounded(v.x, perUnit), rounded(v.y, perUnit), rounded(v.z, perUnit)};
}

} // namespace piton
