// Where a body can stand.
#pragma once
#include "runtime/rules/env.hpp"

namespace piton {

struct Footing {
    Vec3 feet;
    Vec3 contact; ///< Where the capsule touches: off to one side on a slope or an edge.
    BodyId body = kStillBody;
    Vec3 normal = kUp; ///< At the contact.
    EngineRef engine{};

    static Footing on(const Hit& ground, const Vec3& feet) {
        return {feet, ground.point, ground.body, ground.normal, ground.engine};
    }
};

/// Added to a limit on slope, so that a ramp or a wall built at exactly the limit does not depend on rounding.
inline constexpr double kSlopeGraceDegrees = 0.5;

/// The least Y of a walkable normal.
double walkableNormalY(const Tuning& tuning);
inline bool isWalkable(const Env& env, const Vec3& normal) {
    constexpr double kPlainlyLevel = 0.999; // Most ground is, and this spares it the cosine.
    return normal.y > kPlainlyLevel || normal.y >= walkableNormalY(env.tuning);
}
inline double slopeDegrees(const Vec3& normal) {
    return atan2Degrees(length(flat(normal)), normal.y);
}

/// The first surface from `above` over the point to `below` under it. It does not fall through a seam between modules.
std::optional<Hit> traceDown(const Env& env, const Vec3& point, double above, double below);

/// Whether a capsule that touches here is held up: by gentle ground, by the edge of a step, or by a small stone.
bool supports(const Env& env, const Hit& hit, const Vec3& feet);

/// Lowers a body of this height by at most `depth`, to where it stands.
Verdict<Footing> settleDown(const Env& env, const Vec3& feet, double height, double depth);

/// Where a body stands in front of a lip, at most `deepest` below it.
Verdict<Footing> standBelow(const Env& env, const Vec3& lip, const Vec3& normal, double deepest);

} // namespace piton
