// How exactly, and how far out, a graph keeps its numbers.
#pragma once
#include "piton/math.hpp"

namespace piton {

/// No level is this far from its origin; floats would be centimetres apart there.
inline constexpr double kFarthestPlace = 1e6;

/// To a tenth of a millimetre, unless told otherwise. Writers print what they are given, so round first.
inline double rounded(double value, double perUnit = 1e4) {
    return std::round(value * perUnit) / perUnit + 0.0;
}
inline Vec3 rounded(Vec3 v, double perUnit = 1e4) {
    return {rounded(v.x, perUnit), rounded(v.y, perUnit), rounded(v.z, perUnit)};
}

} // namespace piton
