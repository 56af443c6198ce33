// Finding a ledge that the graph does not have. Each probe runs only if the cheaper one before it found something.
#include "runtime/rules/detect.hpp"
#include "runtime/rules/footing.hpp"
#include "runtime/rules/grip.hpp"
#include "runtime/rules/hold.hpp"
#include "runtime/rules/odd_tops.hpp"
#include "runtime/rules/zones.hpp"

namespace piton {
namespace {

/// How far under a top the ray runs that finds its lip.
constexpr double kUnderTop = 0.02;

/// Traces down in slices from the lowest up, so that a sill is found under its lintel. `depth` is how far behind the
/// wall, and `behindLip` how far the lip may then be from the trace.
Verdict<Ledge> findTop(const Env& env, const LedgeSearch& search, const Hit& wall, double depth, double behindLip) {
    const Vec3 normal = heading(wall.normal);
    const Vec3 column = wall.point - normal * depth;
    // The floor that runs on under a wall is not its top, though a game's own controller may sink a little into it.
    const double overFloor = search.feet.y + std::min(search.lowest, env.tuning.ground.stepHeight) / 2;
    const double low = std::max(overFloor, wall.point.y - env.tuning.body.height);
    const double high = search.feet.y + search.highest + kMargin;
    const int slices = search.isForHang ? (env.tuning.detect.probes + 1) / 2 : env.tuning.detect.probes;
    Refusal refusal{.rule = Rule::NothingAhead};
    for (int i = 0; i < slices; ++i) {
        const auto top = env.ray(atHeight(column, mix(low, high, (i + 1.0) / slices)),
                                 atHeight(column, mix(low, high, double(i) / slices)));
        if (!top || top->backFace || !isWalkable(env, top->normal)) continue;
        const Ledge ledge = lipOf(env, *top, normal, behindLip);
        const double height = ledge.point.y - search.feet.y;
        const auto fault = height < search.lowest
                               ? Refusal{Rule::LedgeMinHeight, height, search.lowest, ledge.point, ledge.body}
                               : checkGrip(env, ledge.point, ledge.normal);
        // The way over a fence is found at its top rail.
        if (!fault && (search.isForHang || !findCover(env, ledge))) return ledge;
        refusal = fault.value_or(refusal);
    }
    return refusal;
}

/// A lip that is not over the place where the wall was met: behind a plinth or a slope, or out on an overhang. The
/// traces are a hand apart, from the body's front to the end of its reach.
std::optional<Ledge> findTopInReach(const Env& env, const LedgeSearch& search, const Hit& wall) {
    const double toWall = dot(search.feet - wall.point, heading(wall.normal));
    const double first = std::min(env.tuning.body.radius, toWall);
    for (int i = 1; first + (i - 1) * kHand < search.reach; ++i)
        if (const auto ledge = findTop(env, search, wall, first + i * kHand - toWall, kHand)) return *ledge;
    return {};
}

/// The highest lip up to `height` above the feet, and `setback` behind the wall.
std::optional<Ledge> crestOf(const Env& env, const LedgeSearch& search, const Hit& wall, double height,
                             double setback) {
    const Ledge foot{atHeight(wall.point, search.feet.y + search.lowest), heading(wall.normal), wall.body, {}};
    return findCrest(env, foot, height - search.lowest, setback);
}

/// The lip of what has no top for a ray to land on: the edge of a sheet or of pickets, or the shoulder of a boulder.
Verdict<Ledge> findEdge(const Env& env, const LedgeSearch& search, const Hit& wall) {
    const Tuning& t = env.tuning;
    auto crest = crestOf(env, search, wall, search.highest, t.mantle.depth + t.body.radius);
    if (!crest) return Refusal{.rule = Rule::NothingAhead};
    if (!checkGrip(env, crest->point, crest->normal)) return *crest;
    crest->point = feelForLip(env, atHeight(wall.point, crest->point.y), crest->normal, t.detect.reach);
    const auto fault = checkGrip(env, crest->point, crest->normal);
    if (fault) return *fault;
    return *crest;
}

/// Nothing where the wall's top is within the search, and so has been refused for some other reason.
std::optional<Refusal> checkHeight(const Env& env, const LedgeSearch& search, const Hit& wall) {
    // The height is only for the message, so a look from a few storeys up is enough.
    constexpr double kSurvey = 10;
    const Vec3 inwards = heading(wall.normal) * -env.tuning.mantle.depth;
    const Vec3 column = atHeight(wall.point, search.feet.y + search.highest);
    const Vec3 overhead = atHeight(search.feet, column.y);
    const double radius = env.tuning.ledge.fingerRoom;
    if (!env.sweep({overhead + up(radius), overhead + up(radius), radius}, column + inwards - overhead)) return {};
    const auto crest =
        crestOf(env, search, wall, search.highest + kSurvey, env.tuning.mantle.depth + env.tuning.body.radius);
    const double height = crest ? crest->point.y - search.feet.y : search.highest + kSurvey;
    const double limit = height > env.tuning.mantle.maxHeight ? env.tuning.mantle.maxHeight : search.highest;
    return Refusal{Rule::MantleMaxHeight, height, limit, wall.point, wall.body};
}

/// The lip of a wall that a probe has met.
Verdict<Ledge> findLipOn(const Env& env, const LedgeSearch& search, const Hit& wall) {
    // A finger's length behind the face; then further in, for a bevel or a wall that leans back; then just behind the
    // face, for a board; and last on the face, for what has no top.
    const Tuning& t = env.tuning;
    Refusal refusal{.rule = Rule::NothingAhead};
    for (const double depth : {kJustShortOfDepth * t.ledge.minDepth, t.mantle.depth, kIntoThinTop, 0.0}) {
        const auto ledge = depth > 0 ? findTop(env, search, wall, depth, depth) : findEdge(env, search, wall);
        if (ledge) return ledge;
        // On a wall that goes on up, the last try has met only its face.
        if (refusal.rule == Rule::NothingAhead && !search.isForHang)
            refusal = (depth > 0 ? std::nullopt : checkHeight(env, search, wall)).value_or(ledge.refusal());
    }
    const auto further = search.isForHang ? std::nullopt : findTopInReach(env, search, wall);
    return further ? Verdict<Ledge>(*further) : refusal;
}

/// The wall ahead, between two heights above the feet.
std::optional<Hit> wallBetween(const Env& env, const LedgeSearch& search, double low, double high) {
    // Half as wide as the body, so that what is beside it is not taken for the wall.
    const double radius = env.tuning.body.radius / 2;
    const Capsule probe{search.feet + up(low + radius), search.feet + up(std::max(low + radius, high - radius)),
                        radius};
    const Vec3 forward = search.facing * std::max(search.reach - radius, radius);
    auto wall = env.sweep(probe, forward);
    if (wall && wall->fraction == 0) wall = env.sweep({probe.a, probe.a, radius}, forward);
    return wall && !isWalkable(env, wall->normal) ? wall : std::nullopt;
}

} // namespace

Ledge lipOf(const Env& env, const Hit& top, const Vec3& normal, double depth) {
    const double out = depth + env.tuning.body.radius;
    const Vec3 under = top.point - up(kUnderTop + depth * std::max(0.0, dot(top.normal, normal)) / top.normal.y);
    const auto face = env.ray(under + normal * out, under);
    Vec3 lip = face ? face->point : top.point + normal * depth;
    lip.y = top.point.y - dot(flat(lip - top.point), top.normal) / top.normal.y;
    if (!face || isWalkable(env, face->normal)) return {lip, normal, top.body, {}};
    // Square to the edge in which the two meet, as the baker has it.
    const Vec3 edge = cross(top.normal, face->normal);
    return {lip, heading(cross(edge, kUp), normal), top.body, {}};
}

Verdict<Ledge> checkAgainstGraph(const Env& env, Ledge ledge) {
    double nearest = kSameLip;
    forEachAnchorNear(env, Box::around(ledge.point, kSameLip), [&](const Placed& anchor) {
        const Ledge known = ledgeOn(env, anchor, anchor.nearest(ledge.point));
        const double gap = distance(known.point, ledge.point);
        if (!hasLip(*anchor.type) || gap >= nearest || dot(known.normal, ledge.normal) < kSameSideDot) return;
        if (checkTilt(env, anchor, known.point)) return;
        nearest = gap;
        ledge.anchor = known.anchor;
        ledge.allowed = known.allowed;
    });
    if (isLipBlocked(env, ledge.point, ledge.normal)) return env.refuse({.rule = Rule::Blocked, .at = ledge.point});
    if (ledge.anchor && !isEnabled(env, ledge.anchor)) return env.refuse({.rule = Rule::Disabled, .at = ledge.point});
    if (ledge.anchor || !hasAnchorsOnly(env, ledge.point)) return ledge;
    if (!env.tuning.vault.anywhere) return env.refuse({.rule = Rule::Blocked, .at = ledge.point});
    ledge.allowed &= kVault;
    return ledge;
}

bool mayHangLive(const Env& env, BodyId body) {
    const auto& detect = env.tuning.detect;
    const bool isAllowed = body == kStillBody ? detect.hang == LiveHang::Everywhere : detect.hang != LiveHang::Off;
    return isAllowed && detect.live && body != kLooseBody && env.context.collision.canClimb(body);
}

std::optional<Hit> probeForWall(const Env& env, const LedgeSearch& search) {
    return wallBetween(env, search, std::min(search.lowest, env.tuning.ground.stepHeight),
                       std::min(env.tuning.body.height, search.highest));
}

Verdict<Ledge> probeUpWall(const Env& env, const LedgeSearch& search, const Hit& wall) {
    if (!env.context.collision.canClimb(wall.body))
        return env.refuse({.rule = Rule::NotClimbable, .at = wall.point, .body = wall.body});
    const auto ledge = findLipOn(env, search, wall);
    if (!ledge) return env.refuse(ledge.refusal());
    if (!env.context.collision.canClimb(ledge->body))
        return env.refuse({.rule = Rule::NotClimbable, .at = ledge->point, .body = ledge->body});
    const auto known = checkAgainstGraph(env, *ledge);
    const auto spikes = known && !known->anchor ? checkNotSpiked(env, *ledge) : std::nullopt;
    return spikes ? Verdict<Ledge>(*spikes) : known;
}

Verdict<Ledge> probeForLedge(const Env& env, const LedgeSearch& search) {
    const Refusal nothing{.rule = Rule::NothingAhead, .at = search.feet};
    if (!env.tuning.detect.live) return nothing;
    if (const auto wall = probeForWall(env, search)) return probeUpWall(env, search, *wall);
    // What is over the head may be a balcony. More often it is a lintel, which is no reason to refuse anything.
    const double head = env.tuning.body.height;
    const auto over = search.highest > head ? wallBetween(env, search, head - kHand, search.highest) : std::nullopt;
    const auto ledge = over ? probeUpWall(env, search, *over) : nothing;
    return ledge ? ledge : nothing;
}

} // namespace piton
