#include "runtime/rules/odd_tops.hpp"

#include "runtime/rules/footing.hpp"
#include "runtime/rules/grip.hpp"

namespace piton {

bool isThinTop(const Env& env, const Vec3& lip, const Vec3& normal, double depth, double fingerRadius) {
    const Tuning& t = env.tuning;
    const Vec3 under = lip - up(kIntoThinTop);
    const Vec3 front = under + normal * kIntoThinTop;
    auto back = env.ray(under - normal * depth, front);
    // Behind a pipe or a gutter, the ray may have started in the wall.
    if (back && back->backFace && dot(lip - back->point, normal) > fingerRadius)
        back = env.ray(back->point + normal * (fingerRadius / 2), front);
    if (!back) return false;
    if (dot(lip - back->point, normal) < kSkin) {
        // A sheet is a fence only if there is ground behind it. Else it is the one-sided wall of a level.
        const Vec3 over = lip + up(kIntoThinTop);
        const Vec3 behind = over - normal * env.standOff();
        if (env.ray(over + normal * kIntoThinTop, behind)) return false;
        const auto ground = env.ray(behind, behind - up(t.body.handHeight + t.vault.maxDrop));
        if (!ground || ground->backFace || lip.y - ground->point.y < t.ledge.minHeight) return false;
    } else if (back->backFace) {
        return false;
    }
    // The lower rails of a fence, and the rungs of a ladder, are not its top.
    const Vec3 above = lip + up(t.ledge.fingerRoom + fingerRadius);
    return !env.overlap({above, above + up(t.body.crouchHeight / 2), fingerRadius});
}

std::optional<Refusal> checkNotSpiked(const Env& env, const Ledge& ledge) {
    constexpr int kSamples = 10;
    const Tuning& t = env.tuning;
    const double width = 2 * kHand;
    // From in front, a finger's width under the lip. A top that is rough, round or aslant is met as well.
    const Vec3 front = ledge.point + ledge.normal * t.climb.wallGap - up(t.ledge.fingerRoom / 4);
    const Vec3 across = ledge.normal * -(t.climb.wallGap + t.body.radius);
    int tops = 0;
    for (int i = 0; i < kSamples; ++i) {
        const Vec3 from = front + rightOf(ledge.normal) * (width * (double(i) / (kSamples - 1) - 0.5));
        // A sheet has no face to meet from in front, so it is also felt for from above.
        const Vec3 behind = from - ledge.normal * (t.climb.wallGap + t.ledge.minDepth / 2);
        tops += env.ray(from, from + across) || env.ray(behind + up(t.ledge.fingerRoom / 2), behind);
        if (tops > kLeastShareOfTop * kSamples) return {};
    }
    return env.refuse({.rule = Rule::Spikes, .at = ledge.point, .body = ledge.body});
}

std::optional<Hit> findCover(const Env& env, const Ledge& ledge) {
    const Tuning& t = env.tuning;
    const Vec3 fingers = ledge.point - ledge.normal * kIntoThinTop;
    return env.ray(fingers + up(t.ledge.fingerRoom / 2), fingers + up(t.ground.stepHeight + t.move.clearance));
}

std::optional<Hit> findRoof(const Env& env, const Vec3& lip, const Vec3& normal, double depth) {
    constexpr double kSteepestRise = 3; // Metres up for one across: more than `ledge.maxSlope` can be.
    constexpr double kLeastRoof = 0.5;  // In metres up its slope.
    const Vec3 behind = lip - normal * depth;
    const auto roof = env.ray(behind + up(kSteepestRise * depth), behind);
    if (!roof || roof->backFace || isWalkable(env, roof->normal)) return {};
    // A face that slopes along the edge, and not away from it, has its verge here.
    constexpr double kLeastOutwards = 0.25;
    if (dot(heading(roof->normal), normal) < kLeastOutwards) return {};
    const auto goesOn = [&](const Vec3& way) {
        const Vec3 further = roof->point + unit(way) * kLeastRoof;
        return env.ray(further + roof->normal * kMargin, further - roof->normal * kMargin).has_value();
    };
    // The flank of a corrugation is steepest at a slant, but goes on only straight back from the eave.
    const Vec3 straightBack = kUp * dot(roof->normal, normal) - normal * roof->normal.y;
    return goesOn(withoutPart(kUp, roof->normal)) || goesOn(straightBack) ? roof : std::nullopt;
}

/// On such an eave there is no shoulder to find: each touch would only get further up the roof.
static bool isEaveOfSteepRoof(const Env& env, const Vec3& lip, const Vec3& normal) {
    const Vec3 front = lip + normal * env.tuning.ledge.minDepth;
    return findRoof(env, lip, normal, env.tuning.ledge.minDepth) &&
           !env.ray(front, front - up(env.tuning.ground.stepHeight));
}

Vec3 feelForLip(const Env& env, Vec3 point, const Vec3& normal, double reach) {
    // Each touch gets only part of the way round a broad shoulder.
    constexpr int kMostTouches = 3;
    constexpr double kFromAhead = 0.77; // Its normal is within 40° of the slant: a wall or a floor is 45° off.
    const double radius = env.tuning.body.radius;
    const Vec3 slant = unit(normal + kUp);
    for (int touch = 0; touch < kMostTouches; ++touch) {
        const Vec3 start = point + slant * (radius + reach);
        const auto hit = env.sweep({start, start, radius}, slant * (-2 * reach));
        if (!hit || hit->fraction == 0 || dot(hit->normal, slant) < kFromAhead) break;
        if (touch == 0 && !isWalkable(env, hit->normal) && isEaveOfSteepRoof(env, point, normal)) break;
        const double moved = length(withoutPart(hit->point - point, rightOf(normal)));
        point = hit->point;
        if (moved < env.tuning.bake.tolerance) break;
    }
    return point;
}

/// As wide as a hand, so that it rests on the tips of pickets and does not slip between them.
static Capsule feelerOver(const Env& env, const Ledge& ledge, double rise, double setback) {
    const double radius = env.tuning.ledge.fingerRoom;
    const Vec3 front = ledge.point + up(rise + radius + kMargin);
    return {front, front - ledge.normal * std::max(0.0, setback - radius), radius};
}

bool risesBeyond(const Env& env, const Ledge& ledge, double rise, double setback) {
    const Capsule feeler = feelerOver(env, ledge, rise, setback);
    return env.ray(feeler.a, feeler.b).has_value();
}

std::optional<Ledge> findCrest(const Env& env, const Ledge& ledge, double rise, double setback) {
    // Most lips that cannot be mantled are trims on a wall, which a ray finds for less than a sweep.
    if (risesBeyond(env, ledge, rise, setback)) return {};
    const Capsule feeler = feelerOver(env, ledge, rise, setback);
    const double radius = feeler.radius;
    const auto top = env.sweep(feeler, up(-(rise + radius + 2 * kMargin)));
    if (!top || top->fraction == 0 || !env.context.collision.canClimb(top->body)) return {};
    Ledge crest = ledge;
    crest.point = top->point;
    const Vec3 under = top->point - up(kIntoThinTop);
    if (const auto face = env.ray(under + ledge.normal * (dot(ledge.point - under, ledge.normal) + radius), under))
        crest.point = atHeight(face->point, top->point.y);
    return crest;
}

} // namespace piton
