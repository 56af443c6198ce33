#include "runtime/rules/grip.hpp"

#include "runtime/rules/footing.hpp"
#include "runtime/rules/odd_tops.hpp"

namespace piton {
namespace {

/// In metres: how exactly a top's depth is measured.
constexpr double kFingerWidth = 0.025;

bool isTopAt(const Env& env, const Vec3& lip, const Vec3& normal, double depth) {
    // The top may slope by up to 45°, and be this many metres rough besides.
    constexpr double kTopRoughness = 0.02;
    const double tilt = std::min(depth + kTopRoughness, env.tuning.ground.stepHeight);
    return env.ray(lip - normal * depth + up(tilt), lip - normal * depth - up(tilt)).has_value();
}

/// Bisects for the depth at which the top ends. `beyond` is a depth that is known to be past the end.
double findEndOfTop(const Env& env, const Vec3& lip, const Vec3& normal, double beyond, double resolution) {
    double within = 0;
    while (beyond - within > resolution) {
        const double middle = (within + beyond) / 2;
        if (isTopAt(env, lip, normal, middle))
            within = middle;
        else
            beyond = middle;
    }
    return (within + beyond) / 2;
}

/// Fingers point straight back from the lip, so only the slope that way counts: the flank of a roof tile is no steeper
/// to them than its roof. A chamfer is often just as steep as ground may be, and noise must not cut it up.
bool isFlatToFingers(const Env& env, const Vec3& top, const Vec3& outwards) {
    constexpr double kGraceDegrees = 3;
    if (isWalkable(env, top)) return true;
    const Vec3 backwards = withoutPart(top, rightOf(outwards));
    return top.y > cosDegrees(env.tuning.ledge.maxSlope) && dot(top, outwards) > 0 &&
           unit(backwards).y > cosDegrees(env.tuning.ground.maxSlope + kGraceDegrees);
}

/// Whether what the fingers meet is an upright with room for them on both sides of it. A hand goes round that.
bool isBaluster(const Env& env, const Contact& contact, const Capsule& fingers, const Vec3& normal) {
    constexpr double kUprightNormalY = 0.2;
    const auto hasRoomTowards = [&](double side) {
        for (const double aside : {kHalfHand, kHalfHand / 2, 1.5 * kHalfHand}) {
            const Vec3 shift = rightOf(normal) * (side * aside);
            // It is nearly always a wall, which a ray to the fingertips finds for half the work.
            if (!env.ray(fingers.a + shift, fingers.b + shift - normal * (fingers.radius - kSkin)) &&
                !env.overlap({fingers.a + shift, fingers.b + shift, fingers.radius}))
                return true;
        }
        return false;
    };
    return std::abs(contact.normal.y) < kUprightNormalY && hasRoomTowards(-1) && hasRoomTowards(1);
}

/// Whether a tread below a lip is too shallow for fingers, since the wall bulges out to it, as at a barrel's hoop.
bool isSliver(const Env& env, const Hit& tread, const Vec3& lip, const Vec3& normal) {
    const double depth = env.tuning.ledge.minDepth;
    const Vec3 over = tread.point + up(kMargin / 2);
    const auto wall = lip.y - tread.point.y > kMargin ? env.ray(over, over - normal * depth) : std::nullopt;
    if (!wall) return false;
    const Vec3 outer = wall->point + normal * depth;
    const auto more = env.ray(outer, outer - up(depth));
    return !more || !isWalkable(env, more->normal);
}

} // namespace

std::optional<Refusal> checkGrip(const Env& env, const Vec3& lip, const Vec3& normal) {
    // As fractions of `ledge.fingerRoom`: the fingers are a capsule that fills it from 0.3 to 0.9. That passes over a
    // rough top, and under a ceiling at exactly the limit.
    constexpr double kFingerRadiusFraction = 0.3;
    constexpr double kFingerHeightFraction = 0.6;
    constexpr double kRoughTopFraction = 0.2;
    // In metres: a tread of exactly the least depth is not in the way.
    constexpr double kPastLeastDepth = 0.01;
    const auto& ledge = env.tuning.ledge;
    const double fingerRadius = kFingerRadiusFraction * ledge.fingerRoom;
    const double fingerHeight = kFingerHeightFraction * ledge.fingerRoom;

    // A tread in front that is itself deep enough to hold makes this a stair, or a seam in a floor.
    const Vec3 front = lip + normal * (ledge.minDepth + kPastLeastDepth);
    const auto tread =
        env.ray(front + up(fingerHeight), front - up(std::min(env.tuning.ground.stepHeight, ledge.minHeight)));
    if (tread && isWalkable(env, tread->normal) && !isSliver(env, *tread, lip, normal))
        return env.refuse(
            {Rule::LedgeMinHeight, std::max(0.0, lip.y - tread->point.y), ledge.minHeight, lip, tread->body});

    const double depth = kJustShortOfDepth * ledge.minDepth;
    const double tilt = depth + kRoughTopFraction * ledge.fingerRoom;
    const Vec3 behind = lip - normal * depth;
    const auto top = env.ray(behind + up(tilt), behind - up(tilt));
    const bool isFlat = top && isFlatToFingers(env, top->normal, normal);
    // Most edges with no top have a wall right behind them, which one ray shows.
    const Vec3 over = lip + up(fingerHeight);
    if (const auto wall = isFlat ? std::nullopt : env.ray(over + normal * fingerRadius, over - normal * (depth / 2)))
        return env.refuse(
            {Rule::LedgeMinDepth, std::max(0.0, dot(lip - wall->point, normal)), ledge.minDepth, lip, wall->body});
    const auto isTooSteep = [&](const Hit& roof) {
        return slopeDegrees(roof.normal) > ledge.maxSlope + kSlopeGraceDegrees;
    };
    double inner = std::max(0.0, depth - fingerRadius);
    if (!isFlat && !isThinTop(env, lip, normal, depth + fingerRadius, fingerRadius)) {
        // An eave has a sheer drop. Where the slope goes on in front, the lip is only a crease in a hillside.
        const auto roof = tread ? std::nullopt : findRoof(env, lip, normal, depth);
        if (!roof && !top)
            return env.refuse({Rule::LedgeMinDepth, measureThinTop(env, lip, normal, depth), ledge.minDepth, lip});
        if (!roof)
            return env.refuse(
                {Rule::GroundMaxSlope, slopeDegrees(top->normal), env.tuning.ground.maxSlope, lip, top->body});
        if (isTooSteep(*roof))
            return env.refuse({Rule::LedgeMaxSlope, slopeDegrees(roof->normal), ledge.maxSlope, lip, roof->body});
        inner = -fingerRadius / 2; // The fingers rest on the very edge.
    }
    const double rise = isFlat ? std::max(0.0, top->point.y - lip.y) : 0;
    const Capsule fingers{lip + normal * env.tuning.climb.wallGap + up(fingerHeight),
                          lip - normal * inner + up(fingerHeight + rise * inner / depth), fingerRadius};
    const auto contact = env.overlap(fingers);
    if (!contact || (isFlat && isBaluster(env, *contact, fingers, normal))) return {};
    // The edge of a thin roof passes for a thin top, but the fingers can only rest on it.
    if (const auto roof = isFlat || tread || inner < 0 ? std::nullopt : findRoof(env, lip, normal, depth))
        if (!isTooSteep(*roof) && !env.overlap({fingers.a, over + normal * (fingerRadius / 2), fingerRadius}))
            return {};
    if (contact->normal.y < -kDiagonalDot)
        return env.refuse({Rule::LedgeFingerRoom, contact->point.y - lip.y, ledge.fingerRoom, lip, contact->body});
    return env.refuse({Rule::LedgeMinDepth, std::clamp(dot(lip - contact->point, normal), 0.0, depth), ledge.minDepth,
                       lip, contact->body});
}

std::optional<Refusal> checkRoom(const Env& env, const Vec3& feet, const Vec3& grip, const Vec3& normal,
                                 double slimmer) {
    const Capsule body = env.standing(feet, slimmer);
    if (const auto contact = env.overlap(body))
        return env.refuse({.rule = Rule::NoRoom, .at = contact->point, .body = contact->body});
    // A grip above the head, with the body off to the side of it, may have a pane or a thin wall between the two.
    const Vec3 wrist = grip + normal * env.tuning.climb.wallGap;
    const auto hit = grip.y > body.b.y && dot(body.b - wrist, normal) > 0 ? env.ray(body.b, wrist) : std::nullopt;
    if (!hit) return {};
    // A slimmed test is of a place between the bake's samples. An obstacle narrow enough to lie between two samples
    // does not count, so long as one arm gets round it.
    const Vec3 arm = rightOf(normal) * (env.tuning.body.radius / 2);
    if (slimmer > 0 && !(env.ray(body.b + arm, wrist + arm) && env.ray(body.b - arm, wrist - arm))) return {};
    return env.refuse({.rule = Rule::PathBlocked, .at = hit->point, .body = hit->body});
}

double leanOf(const Tuning& tuning, const Vec3& normal) {
    if (normal.y <= 0) return 0;
    // Past the limit it fades out, so that the body does not jump as a deck rolls through it.
    const double limit = sinDegrees(tuning.climb.maxLean + kSlopeGraceDegrees);
    return tuning.body.handHeight * std::clamp(2 * limit - normal.y, 0.0, normal.y);
}

Verdict<Vec3> planHang(const Env& env, const Ledge& ledge) {
    if (!(ledge.allowed & kHang)) return env.refuse({.rule = Rule::NotOffered, .at = ledge.point});
    const Vec3 feet = hangingFeet(env, ledge);
    if (const auto refusal = checkRoom(env, feet, ledge.point, ledge.normal)) return *refusal;
    return feet;
}

double measureTop(const Env& env, const Vec3& lip, const Vec3& normal, double most) {
    return isTopAt(env, lip, normal, most) ? most : findEndOfTop(env, lip, normal, most, kFingerWidth);
}

double measureThinTop(const Env& env, const Vec3& lip, const Vec3& normal, double most) {
    constexpr double kFineResolution = 0.004;
    return findEndOfTop(env, lip, normal, most, env.isVerdictOnly ? kFingerWidth : kFineResolution);
}

} // namespace piton
