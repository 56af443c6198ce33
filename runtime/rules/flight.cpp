#include "runtime/rules/flight.hpp"

namespace piton {
namespace {

/// The way that each part covers, where the flight's speed would cover 1 in the whole move. The speed changes evenly in
/// the push and in the catch, so those cover half as much in their time.
struct FlightWays {
    explicit FlightWays(const Clip& clip)
        : times(flightTimesOf(clip)), push((times.flies - times.pushes) / 2), air(times.catches - times.flies),
          brake((1 - times.catches) / 2) {}

    double pushedAt(double fraction) const { return push * squared(saturate((fraction - times.pushes) / (2 * push))); }
    double airborneAt(double fraction) const { return std::clamp(fraction - times.flies, 0.0, air); }
    double brakedAt(double fraction) const { return brake * (1 - squared(saturate((1 - fraction) / (2 * brake)))); }
    double whole() const { return push + air + brake; }

    FlightTimes times;
    double push, air, brake;
};

} // namespace

FlightTimes flightTimesOf(const Clip& clip) {
    constexpr double kShortestPart = 0.05;
    constexpr double kWindUpShare = 0.4; // Of the first phase.
    const bool hasThree = clip.phases.size() == 3;
    const double flies = std::clamp(hasThree ? clip.phases[1].begin : 0.3, kShortestPart, 1 - 2 * kShortestPart);
    const double catches = std::clamp(hasThree ? clip.phases[2].begin : 0.85, flies + kShortestPart, 1 - kShortestPart);
    return {kWindUpShare * flies, flies, catches};
}

double layOutFlight(const Tuning& tuning, const Clip& clip, Move& move) {
    constexpr double kLeastAirSeconds = 0.3;
    constexpr double kSecondsToTurnRound = 0.15;
    const double turn = (1 - dot(move.startFacing, move.endFacing)) / 2;
    const FlightWays ways(clip);
    const Vec3 offset = move.landing - move.start;
    // A leap up arrives at the top of its arc, and a drop leaves from there.
    const double unevenness = std::copysign(ways.push - ways.brake, offset.y);
    const double halfAir = tuning.gravity * ways.air / 2;
    const double seconds = std::max({(kLeastAirSeconds + turn * kSecondsToTurnRound) / ways.air,
                                     std::sqrt(std::abs(offset.y) / (halfAir * (ways.whole() + unevenness))),
                                     length(flat(offset)) / (ways.whole() * tuning.ground.speed)});
    move.run.top = float(halfAir * squared(seconds));
    return seconds;
}

double flownAt(const Clip& clip, double fraction) {
    const FlightWays ways(clip);
    return (ways.pushedAt(fraction) + ways.airborneAt(fraction) + ways.brakedAt(fraction)) / ways.whole();
}

double whenFlown(const Clip& clip, double share) {
    const FlightWays ways(clip);
    const double way = saturate(share) * ways.whole();
    if (way < ways.push) return ways.times.pushes + 2 * std::sqrt(way * ways.push);
    if (way < ways.push + ways.air) return ways.times.flies + way - ways.push;
    return 1 - 2 * std::sqrt(std::max(0.0, ways.whole() - way) * ways.brake);
}

double archAt(const Move& move, const Clip& clip, double fraction) {
    const FlightWays ways(clip);
    const double airborne = ways.airborneAt(fraction);
    const double arch = ways.pushedAt(fraction) + airborne * (1 - airborne / ways.air) - ways.brakedAt(fraction);
    return move.run.top * (arch - (ways.push - ways.brake) * flownAt(clip, fraction));
}

double nextBreakOfFlight(const Move& move, const Clip& clip, double after) {
    constexpr int kPieces = 4;
    const FlightTimes times = flightTimesOf(clip);
    for (int i = 0; i <= kPieces && move.run.top > 0; ++i)
        if (const double time = mix(times.flies, times.catches, double(i) / kPieces); time > after) return time;
    for (std::size_t i = 0; i < move.waypointCount; ++i)
        if (const double time = whenFlown(clip, move.waypoints[i].time); time > after) return time;
    return 1;
}

} // namespace piton
