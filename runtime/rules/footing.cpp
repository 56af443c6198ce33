#include "runtime/rules/footing.hpp"

namespace piton {
namespace {

/// Wider than the gaps that artists leave between modules, planks and crates.
constexpr double kSeam = 0.04;
/// How far behind an edge its tread is looked for.
constexpr double kOntoTread = 0.015;
/// The probes across a seam are skewed by this ratio, so that neither runs along an axis or a diagonal, as seams do.
constexpr double kSeamSkew = 0.4;
/// A contact whose normal has a smaller Y than this is with a wall, and not with the edge of a step.
constexpr double kLeastEdgeNormalY = 0.01;

bool isEdgeOfStep(const Env& env, const Hit& hit, const Vec3& feet) {
    const double step = env.tuning.ground.stepHeight + kSkin;
    const auto tread = env.ray(hit.point - heading(hit.normal) * kOntoTread + up(3 * kOntoTread),
                               hit.point - heading(hit.normal) * kOntoTread - up(3 * kOntoTread));
    if (!tread || !isWalkable(env, tread->normal)) return false;
    const Vec3 over = atHeight(feet, hit.point.y);
    const auto floor = traceDown(env, over, 0, 2 * step);
    if (!floor || !isWalkable(env, floor->normal)) return false;
    if (over.y - floor->point.y <= step) return true;
    // On stairs whose treads are narrower than its radius, a body meets the second edge while over the floor.
    const auto between = env.ray(mix(over, hit.point, 0.5), mix(over, hit.point, 0.5) - up(step));
    return between && isWalkable(env, between->normal) && between->point.y - floor->point.y <= step;
}

/// Whether a steep face is that of a stone no higher than a step, and not the foot of a slope.
bool isSmallStone(const Env& env, const Hit& hit, const Vec3& feet) {
    const double step = env.tuning.ground.stepHeight + kSkin;
    const Vec3 outwards = heading(hit.normal) * env.tuning.body.radius;
    // On rubble, the place right under the feet may be another stone's side.
    for (const double share : {0.0, 0.5, 1.0}) {
        const Vec3 over = atHeight(feet, hit.point.y) + outwards * share;
        const auto floor = env.ray(over, over - up(step));
        if (!floor || !isWalkable(env, floor->normal)) continue;
        const Vec3 knee = atHeight(feet, floor->point.y + step);
        return !env.ray(knee, knee - outwards - heading(hit.normal) * (step + kMargin));
    }
    return false;
}

} // namespace

double walkableNormalY(const Tuning& tuning) {
    return cosDegrees(tuning.ground.maxSlope + kSlopeGraceDegrees);
}

std::optional<Hit> traceDown(const Env& env, const Vec3& point, double above, double below) {
    if (const auto hit = env.ray(point + up(above), point - up(below))) return hit;
    // There is ground on both sides of a seam. Whichever way it runs, one of these two crosses it.
    for (const Vec3 across : {Vec3{kSeam, 0, kSeamSkew * kSeam}, Vec3{-kSeamSkew * kSeam, 0, kSeam}}) {
        const auto hit = env.ray(point + across + up(above), point + across - up(below));
        if (hit && env.ray(point - across + up(above), point - across - up(below))) return hit;
    }
    return {};
}

bool supports(const Env& env, const Hit& hit, const Vec3& feet) {
    if (isWalkable(env, hit.normal)) return true;
    return hit.normal.y >= kLeastEdgeNormalY && (isEdgeOfStep(env, hit, feet) || isSmallStone(env, hit, feet));
}

Verdict<Footing> settleDown(const Env& env, const Vec3& feet, double height, double depth) {
    const auto hit = env.sweep(env.capsuleAt(feet, height), up(-depth));
    if (!hit) return Refusal{.rule = Rule::NoLanding, .at = feet - up(depth)};
    const Vec3 rest = feet - up(depth * hit->fraction - kSkin);
    if (supports(env, *hit, rest)) return Footing::on(*hit, rest);
    return Refusal{Rule::GroundMaxSlope, slopeDegrees(hit->normal), env.tuning.ground.maxSlope, hit->point, hit->body};
}

Verdict<Footing> standBelow(const Env& env, const Vec3& lip, const Vec3& normal, double deepest) {
    const Tuning& t = env.tuning;
    const double least = t.ledge.minHeight - 2 * kSkin;
    Refusal refusal;
    // A plinth or a sloping wall keeps the body further out. So try at the wall, halfway out, and just inside the
    // distance from which `jump` finds a ledge.
    constexpr double kFractionsOfReach[] = {0.0, 0.45, 0.9};
    for (const double fraction : kFractionsOfReach) {
        const Vec3 column = lip + normal * mix(env.standOff(), std::max(env.standOff(), t.detect.reach), fraction);
        const Vec3 top = column - up(least);
        if (const auto contact = env.overlap(env.crouching(top))) {
            const bool isFloor = isWalkable(env, contact->normal);
            refusal = isFloor ? Refusal{Rule::LedgeMinHeight, std::max(0.0, lip.y - contact->point.y),
                                        t.ledge.minHeight, contact->point, contact->body}
                              : Refusal{.rule = Rule::NoRoom, .at = contact->point, .body = contact->body};
            if (isFloor || dot(contact->point - column, normal) > -0.5 * t.body.radius) break;
            continue;
        }
        const auto footing = settleDown(env, top, t.body.crouchHeight, deepest - least + 2 * kSkin);
        if (footing) return footing;
        refusal = footing.refusal();
        if (refusal.rule == Rule::NoLanding) return Refusal{.rule = Rule::NoFooting, .at = refusal.at};
        if (dot(refusal.at - column, normal) > 0) break;
    }
    return refusal;
}

} // namespace piton
