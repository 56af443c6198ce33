// The building blocks of every mode's contacts. Lengths in this folder's constants are fractions of `body.height`, so
// that they scale with the character. They only change how it looks: no rule depends on them.
#pragma once
#include "piton/contacts.hpp"
#include "piton/pose.hpp"
#include "runtime/character/actor.hpp"

namespace piton {

/// An adult's proportions.
inline constexpr double kHipHeight = 0.53;
inline constexpr double kHalfStance = 0.07;    ///< From the centre line to each foot, standing.
inline constexpr double kHalfShoulders = 0.12; ///< From the centre line to each shoulder.

/// The fraction of a hand-over-hand move for which one limb is travelling. Just over half, so that the second limb
/// leaves as the first arrives.
inline constexpr double kHandOverSpan = 0.55;
/// When the second limb leaves, as a fraction of the move: as late as it can and still arrive by the end.
inline constexpr double kLastHandOver = 0.45;

/// Limbs are numbered as in Extremity: the hands and then the feet, each left and then right.
inline constexpr std::size_t kLimbCount = 4;
template <class WithLimbs>
auto& limbIn(WithLimbs& all, std::size_t limb) {
    return limb < 2 ? all.hands[limb] : all.feet[limb - 2];
}
/// -1 for a left limb, 1 for a right one.
constexpr double sideOf(std::size_t limb) {
    return limb % 2 == 0 ? -1 : 1;
}

/// Whom the contacts are for.
struct Build {
    const AnimatedLimbs* animated = nullptr;
    double stretch = 1; ///< As for `contactsOf`.
};

inline LimbContact plantedOn(const Vec3& position, const Quat& rotation, Grasp grasp = Grasp::Flat) {
    return {position, rotation, 1, grasp, 1};
}
/// The rotation of a contact on a face. Fingers or toes point up a wall, and forward on a floor.
Quat lyingOn(const Vec3& normal, const Vec3& upwards, const Vec3& forward);

/// A limb on the real surface, near a point on the plane of a wall. `wall` has +Y up the wall and +Z out of it. With
/// no surface within `reach`, the limb stays on the plane with a weight of 0.
LimbContact onFace(const Env& env, const Transform& wall, double reach);
/// A foot on a ledge that is near that point, or else on the face. With neither, the foot is free.
LimbContact footholdNear(const Env& env, const Transform& wall, double reach);

LimbContact mix(const LimbContact& a, const LimbContact& b, double fraction);
/// A limb that has made `share` of a journey of so many `seconds` between two holds. It leaves and lands at rest, goes
/// round an edge that lies between them, and on the way stands off by `lift`.
LimbContact travelling(const LimbContact& from, const LimbContact& to, double share, double seconds, const Vec3& lift);

/// One limb's holds during a move, in order. Times are fractions of the move.
class Itinerary {
public:
    Itinerary(double seconds, const Vec3& lift) : m_seconds(seconds), m_lift(lift) {}

    /// It travels here from the hold before, if there is one.
    void stay(const LimbContact& hold, double begin, double end) { m_stays[m_count++] = {hold, begin, end, false}; }
    /// It is free on its way here.
    void catchHold(const LimbContact& hold, double begin, double end) { m_stays[m_count++] = {hold, begin, end, true}; }
    LimbContact at(double time) const;

private:
    struct Stay {
        LimbContact hold;
        double begin = 0, end = 0;
        bool isCaught = false;
    };
    std::array<Stay, 4> m_stays;
    std::size_t m_count = 0;
    double m_seconds;
    Vec3 m_lift;
};

} // namespace piton
