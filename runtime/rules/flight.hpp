// The built-in path of a leap or a drop between anchors. The body gathers itself, pushes off along a straight line,
// flies under gravity alone, and is braked by its arms.
#pragma once
#include "runtime/profile/traits.hpp"
#include "runtime/rules/env.hpp"

namespace piton {

inline bool isFlight(const Move& move, const Clip& clip) {
    return isLeapOrDrop(move.kind) && clip.curve.empty();
}

/// When the parts of a flight begin, as fractions of the move.
struct FlightTimes {
    double pushes = 0, flies = 0, catches = 1;
};
/// They follow the clip's phases, if it has three.
FlightTimes flightTimesOf(const Clip& clip);

/// Gives the move the arc that gravity asks for, and returns the seconds that this takes.
double layOutFlight(const Tuning& tuning, const Clip& clip, Move& move);

/// The share of its way that a flight has made at a fraction of its time; and the reverse.
double flownAt(const Clip& clip, double fraction);
double whenFlown(const Clip& clip, double share);
/// How far the arc is above that way, in metres.
double archAt(const Move& move, const Clip& clip, double fraction);
/// The end of the piece of the arc that follows this fraction. Each is within about 2 cm of a straight line.
double nextBreakOfFlight(const Move& move, const Clip& clip, double after);

} // namespace piton
