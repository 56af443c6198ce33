// The path of a move: waypoints from a rule, or a clip's root motion warped to fit. The collision test and playback use
// the same function, so what is played is what was proven.
#pragma once
#include "runtime/rules/env.hpp"

namespace piton {

/// The index of the most specific clip that fits, and has no `when`. The pair of types counts for more than the
/// direction.
std::uint16_t chooseClip(const Profile& profile, MoveKind move, std::string_view from = {}, std::string_view to = {},
                         Direction direction = Direction::Any);
const Clip& clipOf(const Env& env, const Move& move);
std::uint32_t phaseAt(const Clip& clip, double fraction);

/// The level direction in which a move crosses its lip.
inline Vec3 headingOf(const Move& move) {
    return move.heading == Vec3{} ? -move.ledge.normal : move.heading;
}
/// Whether it follows the arc of arc.hpp.
inline bool isArc(const Move& move) {
    return move.run.risen > 0;
}
/// Whether it plays a clip that begins or ends with a run.
inline bool runsThrough(const Move& move) {
    return move.run.takeOff > 0 || move.run.touchDown < 1;
}
inline bool carriesRun(const Move& move) {
    return isArc(move) || runsThrough(move);
}

/// How the lip that a move crosses has moved since the move was planned. Nothing if its body is gone.
std::optional<Transform> carriedSince(const Env& env, const Move& move);

/// The fraction of the clip that is shown at a fraction of the duration.
double clipFractionAt(const Move& move, const Clip& clip, double fraction);
/// How much of the legs collision leaves out, at a fraction of the duration.
double tuckAt(const Env& env, const Move& move, double fraction);

/// The waypoints between a move's start and its landing. They are grouped into legs, and each leg lasts for one of the
/// clip's phases.
class Route {
public:
    void add(const Vec3& point, std::uint32_t leg = 0) { m_stops[m_count++] = {point, leg}; }
    /// The height of the highest waypoint.
    double top() const;
    /// Gives the move these waypoints. The landing ends `lastLeg`.
    void layInto(Move& move, const Clip& clip, std::uint32_t lastLeg) const;

private:
    struct Stop {
        Vec3 point;
        std::uint32_t leg = 0;
    };
    std::array<Stop, 6> m_stops;
    std::size_t m_count = 0;
};

/// The feet at a fraction of the duration, in the world as it was at planning.
Vec3 pointOnPath(const Move& move, const Clip& clip, double fraction);
Vec3 facingOnPath(const Move& move, const Clip& clip, double fraction);
/// In m/s. At either end it is that of the path's first or last moment.
Vec3 velocityOnPath(const Move& move, const Clip& clip, double fraction);

/// `least` seconds, or longer where the path would be faster than `topSpeed`.
double durationWithin(const Move& move, const Clip& clip, double least, double topSpeed);
/// Refuses a curve that is bent by more than its clip allows.
std::optional<Refusal> checkWarp(const Env& env, const Move& move);

/// Sweeps a body of this height along the path, up to the fraction `until`. Refuses if it hits anything.
std::optional<Refusal> provePath(const Env& env, const Move& move, double height, double slimmer = 0, double until = 1);
/// The first thing that such a body hits between two fractions of a move, whose path has been `carried` since it was
/// planned.
std::optional<Hit> sweepPath(const Env& env, const Move& move, const Transform& carried, double height, double slimmer,
                             double from, double until);

} // namespace piton
