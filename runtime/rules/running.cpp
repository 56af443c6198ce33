#include "runtime/rules/running.hpp"

#include "runtime/profile/traits.hpp"
#include "runtime/rules/hold.hpp"
#include "runtime/rules/path.hpp"
#include "runtime/rules/warp.hpp"

namespace piton {
namespace {

/// How far forward the root is at a fraction of the clip.
double forwardAt(const Clip& clip, double time) {
    return -keyAt(clip, time).root.z;
}

/// The first fraction from `from` to `until` at which the root is this far forward, or else `until`.
double timeOfReaching(const Clip& clip, double forward, double from, double until) {
    for (const CurveKey& key : clip.curve) {
        const double before = forwardAt(clip, from);
        if (before >= forward) return from;
        if (key.time <= from || key.time > until) continue;
        const double after = forwardAt(clip, key.time);
        if (after > forward) return mix(from, key.time, (forward - before) / (after - before));
        from = key.time;
    }
    return until;
}

/// The fractions of a clip at which its root leaves the height that it starts at, and gets to the one that it ends at.
Interval flightOf(const Clip& clip) {
    constexpr double kBob = 0.05; // In metres: what a root may rise and sink in a run.
    const std::vector<CurveKey>& keys = clip.curve;
    std::size_t first = 0;
    while (first + 1 < keys.size() && keys[first + 1].root.y - keys.front().root.y <= kBob) ++first;
    std::size_t last = keys.size() - 1;
    while (last > first && std::abs(keys[last - 1].root.y - keys.back().root.y) <= kBob) --last;
    return {keys[first].time, keys[last].time};
}

/// How far forward the lip is in the clip. A window that aims at it tells; else it is where the flight suggests.
double lipIn(const Env& env, const Move& move, const Clip& clip, double depth) {
    for (const WarpWindow& window : clip.windows)
        if (window.target == WarpTarget::Ledge)
            return forwardAt(clip, window.end) + window.offset.z - env.tuning.move.handDepth;
    const double down = forwardAt(clip, move.run.touchDown);
    return landsBeyond(move.kind) ? (forwardAt(clip, move.run.takeOff) + down - depth) / 2 : down;
}

/// The clip is played faster or slower, within a limit, so that it starts at the speed of the run.
void matchPace(const Env& env, Move& move) {
    const auto& limits = env.tuning.move;
    const Clip& clip = clipOf(env, move);
    const double speed = length(move.velocity);
    move.duration = clip.duration * (move.clipEnd - move.clipBegin);
    if (speed >= limits.runSpeed)
        move.duration *=
            std::clamp(length(flat(velocityOnPath(move, clip, 0))) / speed, 1 / limits.maxRate, limits.maxRate);
    move.duration = durationWithin(move, clip, move.duration, std::sqrt(squared(limits.maxSpeed) + squared(speed)));
}

/// The move that ends this far from its start.
Verdict<Move> runOutTo(const Env& env, Move move, double metres) {
    const Vec3 spot = atHeight(move.start + move.heading * metres, move.landing.y);
    const auto landing = findRunningLanding(env, spot, spot.y - env.tuning.ground.stepHeight);
    if (!landing) return env.refuse({.rule = Rule::NoLanding, .at = spot});
    move.landing = landing->feet;
    move.landingBody = landing->body;
    if (const auto refusal = checkWarp(env, move)) return *refusal;
    if (const auto refusal = provePath(env, move, env.tuning.body.crouchHeight)) return *refusal;
    matchPace(env, move);
    return move;
}

} // namespace

std::optional<Vec3> runningHeading(const Env& env, const Move& move) {
    constexpr double kMostSwerveDegrees = 20; // As for a shift that fits the move through a window.
    const Vec3 way = heading(move.ledge.point - move.start);
    const bool isRun = length(move.velocity) >= env.tuning.move.runSpeed &&
                       dot(way, unit(move.velocity)) >= cosDegrees(kMostSwerveDegrees);
    // At the widest `detect.angle`, the way across would have no end.
    constexpr double kLeastSquareDot = 0.3;
    return isRun && -dot(way, move.ledge.normal) >= kLeastSquareDot ? std::optional(way) : std::nullopt;
}

std::optional<Footing> findRunningLanding(const Env& env, const Vec3& spot, double lowest) {
    const Tuning& t = env.tuning;
    const auto floor = traceDown(env, spot, t.ground.stepHeight, spot.y - lowest + kMargin);
    if (!floor) return {};
    const Vec3 above = atHeight(spot, floor->point.y + t.body.radius / 2);
    const auto footing =
        env.overlap(env.crouching(above)) ? Refusal{} : settleDown(env, above, t.body.crouchHeight, t.body.radius);
    return footing && !isLandingTaken(env, *footing) ? std::optional(*footing) : std::nullopt;
}

bool isRunThrough(const Clip& clip) {
    // In metres. Any clip may end with a step onto the top, or away from the obstacle.
    constexpr double kLeastRunIn = 0.3;
    constexpr double kLeastRunOut = 0.7;
    if (clip.curve.empty() || !getsOverLip(clip.move)) return false;
    const auto [takeOff, touchDown] = flightOf(clip);
    return takeOff < touchDown &&
           (forwardAt(clip, takeOff) > kLeastRunIn || forwardAt(clip, 1) - forwardAt(clip, touchDown) > kLeastRunOut);
}

Verdict<Move> planRunThrough(const Env& env, const Move& standing, double depth) {
    Move move = standing;
    const Clip& clip = clipOf(env, move);
    const Interval flight = flightOf(clip);
    move.run.takeOff = float(flight.low);
    move.run.touchDown = float(flight.high);
    move.heading = runningHeading(env, move).value_or(heading(move.landing - move.start));
    const double toLip = dot(move.ledge.point - move.start, move.heading);
    const double lip = lipIn(env, move, clip, depth);
    move.clipBegin = timeOfReaching(clip, lip - toLip, 0, flight.low);

    const double down = forwardAt(clip, flight.high);
    const double runOut = forwardAt(clip, 1) - down;
    // It comes down no nearer than the standing move does.
    const double nearest = toLip + dot(move.landing - move.ledge.point, move.ledge.normal) /
                                       std::min(-kMargin, dot(move.heading, move.ledge.normal));
    const double touchDown = toLip + down - lip;
    std::optional<Refusal> first;
    for (const double share : {1.0, 0.5, 0.0}) {
        move.clipEnd = share == 1 ? 1 : timeOfReaching(clip, down + share * runOut, flight.high, 1);
        move.endFacing = yawed(move.heading, turnOf(move, clip, move.clipEnd));
        const double end = share == 0 ? nearest : touchDown + share * runOut;
        const auto plan = runOutTo(env, move, std::max(end, nearest + (landsBeyond(move.kind) ? share * runOut : 0)));
        if (plan) return plan;
        if (!first) first = plan.refusal();
    }
    return first.value_or(Refusal{});
}

} // namespace piton
