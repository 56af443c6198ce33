#include "runtime/rules/path.hpp"

#include "runtime/profile/traits.hpp"
#include "runtime/rules/arc.hpp"
#include "runtime/rules/flight.hpp"
#include "runtime/rules/warp.hpp"

#include <tuple>

namespace piton {
namespace {

Vec3 alongWaypoints(const Move& move, double fraction) {
    Vec3 from = move.start;
    double since = 0;
    for (std::size_t i = 0; i < move.waypointCount; ++i) {
        const Move::Waypoint& next = move.waypoints[i];
        const Vec3 to = move.start + Vec3{next.x, next.y, next.z};
        if (fraction < next.time) return mix(from, to, (fraction - since) / (next.time - since));
        from = to;
        since = next.time;
    }
    return fraction < 1 ? mix(from, move.landing, (fraction - since) / (1 - since)) : move.landing;
}

/// The path is straight between its breaks, so sweeping from one to the next proves all of it.
double nextBreak(const Move& move, const Clip& clip, double after) {
    if (isArc(move)) return nextBreakOfArc(move, after);
    if (isFlight(move, clip)) return nextBreakOfFlight(move, clip, after);
    double next = 1;
    const auto consider = [&](double inClip) {
        const double time = (inClip - move.clipBegin) / (move.clipEnd - move.clipBegin);
        next = time > after ? std::min(next, time) : next;
    };
    if (clip.curve.empty())
        for (std::size_t i = 0; i < move.waypointCount; ++i) consider(move.waypoints[i].time);
    for (const CurveKey& key : clip.curve) consider(key.time);
    for (const WarpWindow& window : clip.windows) {
        consider(window.begin);
        consider(window.end);
    }
    for (std::size_t i = 1; i < clip.phases.size(); ++i)
        if (clip.phases[i].tuck != clip.phases[i - 1].tuck) consider(clip.phases[i].begin);
    return next;
}

} // namespace

std::uint16_t chooseClip(const Profile& profile, MoveKind move, std::string_view from, std::string_view to,
                         Direction direction) {
    std::tuple<bool, bool, bool> best{};
    std::size_t chosen = 0;
    for (std::size_t i = 0; i < profile.clips.size(); ++i) {
        const Clip& clip = profile.clips[i];
        if (clip.move != move || clip.when != ClipConditions{}) continue;
        const bool anyDirection = clip.direction == Direction::Any;
        if (!(clip.from.empty() || clip.from == from) || !(clip.to.empty() || clip.to == to) ||
            !(anyDirection || clip.direction == direction))
            continue;
        const std::tuple specificity(!clip.to.empty(), !clip.from.empty(), !anyDirection);
        if (specificity >= best) {
            best = specificity;
            chosen = i;
        }
    }
    return std::uint16_t(chosen);
}

const Clip& clipOf(const Env& env, const Move& move) {
    const auto& clips = env.context.profile.clips;
    return clips[std::min<std::size_t>(move.clip, clips.size() - 1)];
}

std::uint32_t phaseAt(const Clip& clip, double fraction) {
    std::uint32_t phase = 0;
    while (phase + 1 < clip.phases.size() && clip.phases[phase + 1].begin <= fraction) ++phase;
    return phase;
}

double clipFractionAt(const Move& move, const Clip& clip, double fraction) {
    if (!isArc(move) || clip.phases.size() != 3) return mix(move.clipBegin, move.clipEnd, fraction);
    // Each of the three phases lasts for its part of the arc.
    const double times[] = {0, move.run.risen, move.run.falls, 1};
    const double begins[] = {0, clip.phases[1].begin, clip.phases[2].begin, 1};
    const std::size_t part = std::size_t(fraction >= times[1]) + std::size_t(fraction >= times[2]);
    return mix(begins[part], begins[part + 1], saturate((fraction - times[part]) / (times[part + 1] - times[part])));
}

double tuckAt(const Env& env, const Move& move, double fraction) {
    const Clip& clip = clipOf(env, move);
    const double inClip = clipFractionAt(move, clip, fraction);
    const double tuck = clip.phases[phaseAt(clip, inClip)].tuck;
    if (!runsThrough(move)) return tuck;
    // The clip runs on a plane, and the ground may be rough.
    const bool isOnFoot = inClip < move.run.takeOff || inClip >= move.run.touchDown;
    return std::max(tuck, isOnFoot ? env.tuning.ground.stepHeight : env.tuning.move.clearance);
}

double Route::top() const {
    double top = -Box::kHuge;
    for (std::size_t i = 0; i < m_count; ++i) top = std::max(top, m_stops[i].point.y);
    return top;
}

void Route::layInto(Move& move, const Clip& clip, std::uint32_t lastLeg) const {
    constexpr double kLeastPiece = 1e-4; // In metres, so that even a piece of no length takes some time.
    std::array<double, 3> legLength{};
    std::array<double, 3> legDone{};
    std::array<double, 6> piece{};
    Vec3 from = move.start;
    for (std::size_t i = 0; i <= m_count; ++i) {
        const Stop stop = i < m_count ? m_stops[i] : Stop{move.landing, lastLeg};
        piece[i] = distance(from, stop.point) + kLeastPiece;
        legLength[stop.leg] += piece[i];
        from = stop.point;
    }
    const auto legBegin = [&](std::uint32_t leg) {
        if (leg > lastLeg) return 1.0;
        return clip.phases.size() > lastLeg ? clip.phases[leg].begin : leg / (lastLeg + 1.0);
    };
    move.waypointCount = std::uint8_t(m_count);
    for (std::size_t i = 0; i < m_count; ++i) {
        const auto [point, leg] = m_stops[i];
        const Vec3 offset = point - move.start;
        legDone[leg] += piece[i];
        const double time = mix(legBegin(leg), legBegin(leg + 1), legDone[leg] / legLength[leg]);
        move.waypoints[i] = {float(offset.x), float(offset.y), float(offset.z), float(time)};
    }
}

Vec3 pointOnPath(const Move& move, const Clip& clip, double fraction) {
    fraction = saturate(fraction);
    if (isArc(move)) return pointOnArc(move, fraction);
    if (isFlight(move, clip)) return alongWaypoints(move, flownAt(clip, fraction)) + up(archAt(move, clip, fraction));
    return clip.curve.empty() ? alongWaypoints(move, fraction)
                              : warped(move, clip, clipFractionAt(move, clip, fraction));
}

Vec3 facingOnPath(const Move& move, const Clip& clip, double fraction) {
    // A body that crosses a lip has turned to face it by this fraction of the move, which is about when it gets there.
    constexpr double kTurnedToLipBy = 0.35;
    double from = 0;
    double until = crossesLip(move.kind) ? kTurnedToLipBy : 1;
    if (isFlight(move, clip)) {
        // A body that flies turns from half way through its push, until it reaches out to catch.
        const FlightTimes times = flightTimesOf(clip);
        from = mix(times.pushes, times.flies, 0.5);
        until = mix(times.flies, times.catches, 0.8);
    }
    const double turned = smoothStep((fraction - from) / (until - from));
    // The clip does its own turning, and what that leaves over is spread as for a move with no curve.
    const double whole = turnOf(move, clip, move.clipEnd);
    const double left = turnOf(move, clip, clipFractionAt(move, clip, saturate(fraction))) - whole;
    if (turned >= 1) return left == 0 ? move.endFacing : yawed(move.endFacing, left);
    const Vec3 unturned = whole == 0 ? move.endFacing : yawed(move.endFacing, -whole);
    // An about-turn always goes the same way round, whatever rounding has done to its ends on the network.
    constexpr double kNearlyAboutTurn = -179;
    const double yaw = yawBetween(move.startFacing, unturned);
    return yawed(move.startFacing, turned * (yaw < kNearlyAboutTurn ? yaw + 360 : yaw) + left + whole);
}

Vec3 velocityOnPath(const Move& move, const Clip& clip, double fraction) {
    constexpr double kMoment = 1e-4; // A fraction of the duration.
    const double from = std::clamp(fraction - kMoment, 0.0, 1 - kMoment);
    const Vec3 way = pointOnPath(move, clip, from + kMoment) - pointOnPath(move, clip, from);
    return move.duration > 0 ? way / (kMoment * move.duration) : Vec3{};
}

std::optional<Refusal> checkWarp(const Env& env, const Move& move) {
    const Clip& clip = clipOf(env, move);
    if (clip.maxWarp == 0 || clip.curve.empty()) return {};
    double most = 0;
    for (double fraction = 0; fraction < 1;) {
        fraction = nextBreak(move, clip, fraction);
        most = std::max(most, length(bendAt(move, clip, clipFractionAt(move, clip, fraction))));
    }
    if (most <= clip.maxWarp) return {};
    return env.refuse({Rule::ClipMaxWarp, most, clip.maxWarp, move.ledge.point});
}

double durationWithin(const Move& move, const Clip& clip, double least, double topSpeed) {
    double duration = least;
    Vec3 from = move.start;
    for (double fraction = 0; fraction < 1;) {
        const double next = nextBreak(move, clip, fraction);
        const Vec3 to = pointOnPath(move, clip, next);
        // Between breaks that differ only by rounding, the speed would be meaningless.
        constexpr double kSameBreak = 1e-6;
        if (next - fraction > kSameBreak)
            duration = std::max(duration, distance(from, to) / (topSpeed * (next - fraction)));
        from = to;
        fraction = next;
    }
    return duration;
}

std::optional<Refusal> provePath(const Env& env, const Move& move, double height, double slimmer, double until) {
    const Clip& clip = clipOf(env, move);
    Vec3 from = move.start;
    for (double fraction = 0; fraction < until;) {
        const double next = nextBreak(move, clip, fraction);
        const double tuck = tuckAt(env, move, (fraction + next) / 2);
        const Vec3 to = pointOnPath(move, clip, next);
        if (const auto hit = env.sweep(env.capsuleAt(from + up(tuck), height - tuck, slimmer), to - from))
            return env.refuse({.rule = Rule::PathBlocked, .at = hit->point, .body = hit->body});
        from = to;
        fraction = next;
    }
    return {};
}

std::optional<Hit> sweepPath(const Env& env, const Move& move, const Transform& carried, double height, double slimmer,
                             double from, double until) {
    const Clip& clip = clipOf(env, move);
    until = std::min(until, 1.0);
    for (double fraction = from; fraction < until;) {
        const double next = std::min(until, nextBreak(move, clip, fraction));
        const double tuck = tuckAt(env, move, (fraction + next) / 2);
        const Vec3 start = carried.toWorld(pointOnPath(move, clip, fraction));
        const Vec3 end = carried.toWorld(pointOnPath(move, clip, next));
        if (const auto hit = env.sweep(env.capsuleAt(start + up(tuck), height - tuck, slimmer), end - start))
            return hit;
        fraction = next;
    }
    return {};
}

std::optional<Transform> carriedSince(const Env& env, const Move& move) {
    const auto body = env.bodyAt(move.ledge.body, move.frame.toLocal(move.ledge.point));
    return body ? std::optional(body->pose * inverse(move.frame)) : std::nullopt;
}

std::optional<MoveSample> sampleMove(const Context& context, const Move& move, double seconds) {
    const Env env(context);
    const auto carried = carriedSince(env, move);
    if (!carried) return {};
    const Clip& clip = clipOf(env, move);
    const double fraction = seconds > 0 && move.duration > 0 ? saturate(seconds / move.duration) : 0;
    const Transform& since = *carried;
    const double inClip = clipFractionAt(move, clip, fraction);
    return MoveSample{since.toWorld(pointOnPath(move, clip, fraction)),
                      heading(rotate(since.rotation, facingOnPath(move, clip, fraction))),
                      phaseAt(clip, inClip),
                      seconds >= move.duration,
                      inClip,
                      rotate(since.rotation, velocityOnPath(move, clip, fraction))};
}

} // namespace piton
