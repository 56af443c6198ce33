#include "runtime/rules/surface.hpp"

#include "runtime/rules/crossing.hpp"
#include "runtime/rules/detect.hpp"
#include "runtime/rules/zones.hpp"

namespace piton {
namespace {

// Capsule radii, as fractions of `surface.standOff`.
/// The body, which rests against the lumps of the wall, and may brush them between two spots.
constexpr double kBodyGirth = 0.8;
/// Its core, which must never touch anything.
constexpr double kCoreGirth = 0.45;

Capsule capsuleOn(const Tuning& t, const WallSpot& spot, double girth) {
    const double end = kBodyGirth * t.surface.standOff;
    const Vec3 feet = feetOf(t, spot);
    return {feet + spot.upwards() * end, feet + spot.upwards() * std::max(end, t.body.height - end),
            girth * t.surface.standOff};
}

std::optional<Refusal> checkClimbable(const Env& env, const Hit& hit) {
    const SurfaceMode mode = env.tuning.surface.mode;
    const Refusal no{.rule = Rule::SurfaceMode, .at = hit.point, .body = hit.body};
    if (mode == SurfaceMode::Off) return no;
    if (!env.context.collision.canClimb(hit.body))
        return Refusal{.rule = Rule::NotClimbable, .at = hit.point, .body = hit.body};
    if (const auto gameAllows = env.context.collision.holdsClimber(hit))
        return *gameAllows ? std::nullopt : std::optional(no);
    const SurfaceMark mark = surfaceMarkAt(env, hit.point, hit.normal);
    if (mark == SurfaceMark::Unclimbable) return Refusal{.rule = Rule::Blocked, .at = hit.point, .body = hit.body};
    return mark == SurfaceMark::Climbable || mode == SurfaceMode::Everywhere ? std::nullopt : std::optional(no);
}

std::optional<Refusal> checkSlope(const Env& env, const WallSpot& spot, double leeway = 0) {
    const auto& surface = env.tuning.surface;
    const double slope = slopeDegrees(spot.normal);
    if (slope < surface.minSlope - leeway) return Refusal{Rule::SurfaceMinSlope, slope, surface.minSlope, spot.chest};
    if (slope - 90 > surface.maxOverhang + kSlopeGraceDegrees + leeway)
        return Refusal{Rule::SurfaceMaxOverhang, slope - 90, surface.maxOverhang, spot.chest};
    return {};
}

std::optional<Refusal> checkGirthFree(const Env& env, const WallSpot& spot, double girth) {
    const auto contact = env.overlap(capsuleOn(env.tuning, spot, girth));
    if (!contact) return {};
    return Refusal{.rule = Rule::PathBlocked, .at = contact->point, .body = contact->body};
}

/// The plane through the wall under the chest, the head and the limbs. `lead` is the side whose hand must find wall
/// too.
Verdict<OnWall> fitPlane(const Env& env, const WallSpot& guess, double lead) {
    const Tuning& t = env.tuning;
    const auto probe = [&](double right, double upwards) {
        const Vec3 over = guess.chest + guess.along({right * t.body.height, upwards * t.body.height, 0});
        return env.ray(over + guess.normal * (t.surface.roughness / 2),
                       over - guess.normal * (t.surface.standOff + t.surface.roughness));
    };
    const auto chest = probe(0, 0);
    const auto head = probe(0, kHandsAbove);
    if (!chest || !head) return Refusal{.rule = Rule::NoSurface, .at = guess.chest};
    const auto left = probe(-kLimbsAside, kHandsAbove / 2);
    const auto right = probe(kLimbsAside, kHandsAbove / 2);
    const auto low = probe(0, -kFeetBelow);
    const std::optional<Hit>& leading = lead == 0 ? chest : lead < 0 ? left : right;
    if (!leading) return Refusal{.rule = Rule::NoSurface, .at = guess.chest};
    for (const Hit* hit : {&*chest, &*head, &*leading})
        if (const auto refusal = checkClimbable(env, *hit)) return *refusal;

    const auto isOnThisWall = [&](const std::optional<Hit>& hit) {
        return hit && dot(hit->normal, guess.normal) > kSameSideDot;
    };
    const Vec3 across = isOnThisWall(left) && isOnThisWall(right) ? right->point - left->point
                                                                  : rightOf(heading(chest->normal, guess.normal));
    const Vec3 normal =
        unit(cross(across, head->point - (isOnThisWall(low) ? low->point : chest->point)), guess.normal);
    const WallSpot spot{
        guess.chest - guess.normal * (dot(guess.chest - chest->point, guess.normal) - t.surface.standOff), normal};
    if (const auto refusal = checkSlope(env, spot)) return *refusal;
    return OnWall{spot, chest->body};
}

/// The fitted spot, moved out until the body lies on the lumps rather than in them.
Verdict<OnWall> fitSpot(const Env& env, const WallSpot& guess, double lead) {
    // A contact more than about 70° from the wall's normal is a floor or a side wall, which moving out does not clear.
    constexpr double kLeastLumpDot = 0.3;
    const auto plane = fitPlane(env, guess, lead);
    if (!plane) return plane;
    OnWall wall = *plane;
    for (double moved = 0;;) {
        const auto contact = env.overlap(capsuleOn(env.tuning, wall.spot, kBodyGirth));
        if (!contact) return wall;
        const double square = dot(contact->normal, wall.spot.normal);
        const Refusal noRoom{.rule = Rule::NoRoom, .at = contact->point, .body = contact->body};
        if (square < kLeastLumpDot) return noRoom;
        const double push = (contact->depth + 5 * kSkin) / square;
        moved += push;
        if (moved > env.tuning.surface.roughness) return noRoom;
        wall.spot.chest += wall.spot.normal * push;
    }
}

Verdict<OnWall> stepTo(const Env& env, const WallSpot& from, const WallSpot& guess, double lead) {
    const auto wall = fitSpot(env, guess, lead);
    if (const auto refusal = wall ? proveWallStep(env, {from, wall->spot}) : wall.refusal()) return *refusal;
    return wall;
}

Verdict<OnWall> stepRoundCorner(const Env& env, const WallSpot& from, double side) {
    const Tuning& t = env.tuning;
    const Vec3 way = from.right() * side;
    const double hand = kLimbsAside * t.body.height;
    const double ahead = hand + longStep(t);
    const double off = t.surface.standOff;
    const Vec3 clear = from.chest + from.normal * (hand / 2);
    if (const auto inner = env.ray(clear, clear + way * (off + longStep(t))))
        return stepTo(env, from, {inner->point + inner->normal * off, inner->normal}, side);
    const Vec3 behind = from.chest - from.normal * (off + hand / 2);
    const auto outer = env.ray(behind + way * ahead, behind - way * ahead);
    if (!outer || outer->backFace) return Refusal{.rule = Rule::NoSurface, .at = from.chest + way * ahead};
    return stepTo(env, from, {outer->point + outer->normal * off, outer->normal}, 0);
}

/// The point that the chest passes through. At an outer corner it is where the chest's planes on the two walls meet.
/// Otherwise it is halfway.
Vec3 cornerOf(const WallStep& step) {
    // Round the end of a thin wall the planes are almost parallel, and would meet far away.
    constexpr double kLeastCornerSine = 0.2;
    const Vec3 way = step.to.chest - step.from.chest;
    const Vec3 leaving = unit(withoutPart(step.to.normal, step.from.normal));
    const bool isOuter =
        dot(step.from.normal, step.to.normal) < kDiagonalDot && dot(way, step.to.normal - step.from.normal) > 0;
    if (!isOuter) return mix(step.from.chest, step.to.chest, 0.5);
    return step.from.chest +
           leaving * std::clamp(dot(way, step.to.normal) / std::max(kLeastCornerSine, dot(leaving, step.to.normal)),
                                0.0, 2 * length(way));
}

} // namespace

Vec3 standingFeetOf(const Env& env, const WallSpot& spot) {
    const Tuning& t = env.tuning;
    const Vec3 feet = feetOf(t, spot);
    const Vec3 head = feet + spot.upwards() * t.body.height;
    const Vec3 out = heading(spot.normal);
    // Upright, under the head where the wall overhangs.
    return feet + out * (std::max(0.0, dot(head - feet, out)) + std::max(0.0, env.standOff() - t.surface.standOff));
}

double WallStep::length() const {
    return distance(from.chest, cornerOf(*this)) + distance(cornerOf(*this), to.chest);
}

WallSpot WallStep::at(double fraction) const {
    if (fraction <= 0 || fraction >= 1) return fraction <= 0 ? from : to;
    const Vec3 corner = cornerOf(*this);
    constexpr double kLeastHalf = 1e-9; // So that neither half of the step has a length of zero.
    const double first = (distance(from.chest, corner) + kLeastHalf) / (length() + 2 * kLeastHalf);
    return {fraction < first ? mix(from.chest, corner, fraction / first)
                             : mix(corner, to.chest, (fraction - first) / (1 - first)),
            unit(mix(from.normal, to.normal, smoothStep(fraction)), from.right())};
}

std::optional<Refusal> proveWallStep(const Env& env, const WallStep& step) {
    const Vec3 corner = cornerOf(step);
    for (const auto& [start, way] : {std::pair{step.from, corner - step.from.chest}, {step.to, corner - step.to.chest}})
        if (const auto hit = env.sweep(capsuleOn(env.tuning, start, kCoreGirth), way))
            return Refusal{.rule = Rule::PathBlocked, .at = hit->point, .body = hit->body};
    return {};
}

std::optional<Refusal> checkSpotFree(const Env& env, const WallSpot& spot) {
    return checkGirthFree(env, spot, (kBodyGirth + kCoreGirth) / 2);
}

std::optional<Refusal> checkCoreFree(const Env& env, const WallSpot& spot) {
    return checkGirthFree(env, spot, kCoreGirth / 2);
}

std::optional<Refusal> checkStillSteep(const Env& env, const WallSpot& spot) {
    constexpr double kLeewayDegrees = 2; // More than packing rounds a normal by.
    return checkSlope(env, spot, kLeewayDegrees);
}

Verdict<OnWall> findWall(const Env& env, const Vec3& feet, const Vec3& facing, const Vec3& stick) {
    const Tuning& t = env.tuning;
    Refusal refusal{.rule = Rule::NothingAhead, .at = feet};
    for (const double lift : {t.move.clearance, t.ground.stepHeight}) {
        const Vec3 chest = feet + up(kChestHeight * t.body.height + lift);
        const Vec3 aim = chest + (rightOf(-facing) * stick.x + up(stick.y)) * longStep(t);
        const auto hit = t.surface.mode == SurfaceMode::Off
                             ? std::nullopt
                             : env.ray(aim, aim + facing * (t.climb.grabReach + t.body.radius));
        if (!hit) continue;
        // A lump's own normal is a poor first guess at its wall's, so it is bent towards the character.
        constexpr double kTowardsClimber = 0.3;
        const Vec3 normal = unit(hit->normal - facing * kTowardsClimber);
        auto wall = fitSpot(env, {hit->point + normal * t.surface.standOff, normal}, 0);
        if (const auto better = wall ? fitSpot(env, wall->spot, 0) : wall) wall = better;
        if (wall && !env.ray(chest, wall->spot.chest)) return wall;
        if (!wall && refusal.rule == Rule::NothingAhead) refusal = wall.refusal();
    }
    return refusal.rule == Rule::NothingAhead ? refusal : env.refuse(refusal);
}

Verdict<OnWall> planWallStep(const Env& env, const WallSpot& from, const Vec3& stick, double length) {
    // Only a stick within about 25° of sideways goes round a corner.
    constexpr double kSidewaysStick = 0.9;
    const auto moveBy = [&](double metres) {
        return stepTo(env, from, {from.chest + from.along(stick) * metres, from.normal}, stick.x);
    };
    const auto full = moveBy(length);
    if (full) return full;
    const double shorter = env.tuning.surface.shortStep * longStep(env.tuning);
    if (const auto part = shorter < length ? moveBy(shorter) : full) return part;
    if (const auto corner = std::abs(stick.x) > kSidewaysStick ? stepRoundCorner(env, from, stick.x) : full)
        return corner;
    return env.refuse(full.refusal());
}

Verdict<Move> planWallTop(const Env& env, const WallSpot& spot) {
    const Tuning& t = env.tuning;
    const Vec3 feet = standingFeetOf(env, spot);
    return detectMove(env, {.feet = feet,
                            .facing = -heading(spot.normal),
                            .reach = t.detect.reach +
                                     length(flat(feet - spot.chest - spot.upwards() * (kHandsAbove * t.body.height))),
                            .lowest = t.ground.stepHeight,
                            .highest = t.body.handHeight + t.ground.stepHeight,
                            .actions = kFromHold,
                            .isOffGround = true,
                            .highestFirst = true});
}

Verdict<Footing> planWallExit(const Env& env, const WallSpot& spot, bool upwards) {
    const Tuning& t = env.tuning;
    const Vec3 above =
        (upwards ? spot.chest + spot.upwards() * (kHandsAbove * t.body.height) : standingFeetOf(env, spot)) +
        up(t.ground.stepHeight);
    if (const auto contact = env.overlap(env.crouching(above)))
        return Refusal{.rule = Rule::NoRoom, .at = contact->point, .body = contact->body};
    if (const auto hit = env.ray(spot.chest, above + up(t.body.radius)))
        return Refusal{.rule = Rule::PathBlocked, .at = hit->point, .body = hit->body};
    return settleDown(env, above, t.body.crouchHeight, 2 * t.ground.stepHeight + longStep(t));
}

Verdict<Move> planLowerToWall(const Env& env, const Vec3& feet, const Vec3& facing) {
    const Tuning& t = env.tuning;
    const Vec3 below = feet - up(t.ground.stepHeight);
    const auto face = t.surface.mode == SurfaceMode::Off
                          ? std::nullopt
                          : env.ray(below + facing * t.detect.reach, below - facing * t.body.radius);
    if (!face || face->backFace) return Refusal{.rule = Rule::NothingAhead, .at = feet};
    const Ledge ledge{atHeight(face->point, feet.y), heading(face->normal), face->body, {}};
    const Vec3 hanging = ledge.point + ledge.normal * env.standOff() - up(t.body.handHeight);
    if (const auto wall = findWall(env, hanging, -ledge.normal); !wall) return wall.refusal();
    return planLower(env, ledge, feet, facing, hanging);
}

} // namespace piton
