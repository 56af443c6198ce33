#include "authoring/import/motion.hpp"

namespace piton {
namespace {

/// Keys are floats: they differ by this fraction without anybody having meant it.
constexpr double kKeyRounding = 1e-5;

Vec3 between(Vec3 a, Vec3 b, double fraction) {
    return mix(a, b, fraction);
}

/// At an even rate of turn, so that a turntable with a key each quarter does not surge.
Quat between(Quat a, Quat b, double fraction) {
    const Quat turn = inverse(a) * b;
    const Vec3 axis = Vec3{turn.x, turn.y, turn.z} * std::copysign(1.0, turn.w);
    return a * rotationAbout(unit(axis, kUp), 2 * fraction * atan2Degrees(length(axis), std::abs(turn.w)));
}

template <class Value>
Value valueAt(const std::vector<Keyframe<Value>>& keys, double seconds) {
    const auto next = std::partition_point(keys.begin(), keys.end(),
                                           [&](const Keyframe<Value>& key) { return key.seconds <= seconds; });
    if (next == keys.begin()) return next->value;
    if (next == keys.end()) return keys.back().value;
    return between(next[-1].value, next->value, (seconds - next[-1].seconds) / (next->seconds - next[-1].seconds));
}

} // namespace

Affine Motion::at(double seconds) const {
    return before * Affine::from(valueAt(positions, seconds), valueAt(rotations, seconds), valueAt(scales, seconds)) *
           after;
}

double Motion::duration() const {
    return std::max({positions.back().seconds, rotations.back().seconds, scales.back().seconds});
}

bool Motion::moves() const {
    const auto hasMoved = [&](const Keyframe<Vec3>& key) {
        return distance(key.value, positions[0].value) > kKeyRounding * (1 + length(key.value) / 10);
    };
    const auto hasTurned = [&](const Keyframe<Quat>& key) {
        return std::abs((inverse(key.value) * rotations[0].value).w) < 1 - 10 * squared(kKeyRounding);
    };
    return std::any_of(positions.begin(), positions.end(), hasMoved) ||
           std::any_of(rotations.begin(), rotations.end(), hasTurned);
}

bool Motion::changesScale() const {
    return std::any_of(scales.begin(), scales.end(), [&](const Keyframe<Vec3>& key) {
        return distance(key.value, scales[0].value) > 100 * kKeyRounding * length(scales[0].value);
    });
}

} // namespace piton
