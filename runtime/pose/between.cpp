// The contacts on the way from one anchor to another.
#include "runtime/pose/contacts.hpp"
#include "runtime/rules/flight.hpp"
#include "runtime/rules/path.hpp"

namespace piton {
namespace {

/// When a limb leaves its hold, and when it has the next.
struct Absence {
    double leaves = 0, lands = 1;
};

/// Each foot leaves just after the hand on its side.
Absence handOverHand(std::size_t limb, bool leads) {
    constexpr double kFootLag = 0.1;
    constexpr double kTrailingHandLeaves = 0.4;
    const double leaves = limb < 2 ? (leads ? 0 : kTrailingHandLeaves) : (leads ? kFootLag : kLastHandOver);
    return {leaves, leaves + kHandOverSpan};
}

/// The trailing hand runs out of reach first, and the feet push to the last. The leading hand catches.
Absence inFlight(const FlightTimes& times, std::size_t limb, bool leads) {
    const double pushed = limb < 2 ? (leads ? 0.7 : 0.55) : (leads ? 0.6 : 0.75);
    const double braked = limb < 2 ? (leads ? 0.1 : 0.5) : (leads ? 0.8 : 1);
    return {mix(times.pushes, times.flies, pushed), mix(times.catches, 1, braked)};
}

/// It comes out of the crouch at a steady speed, so that the hips still fly as a thrown thing does. The catch pulls its
/// arms straight again.
double coilAt(const FlightTimes& times, double fraction) {
    if (fraction > times.catches) return 0.5 * squared((fraction - times.catches) / (1 - times.catches));
    const double lowest = mix(times.pushes, times.flies, 0.25);
    return fraction < lowest ? smoothStep(fraction / lowest)
                             : saturate((times.catches - fraction) / (times.catches - lowest));
}

} // namespace

Contacts contactsBetween(const Actor& actor, const Build& build) {
    constexpr double kLift = 0.04;
    const auto between = actor.transition();
    if (!between) return {};
    const Transition& t = *between;
    const Env& env = actor.env;
    const double fraction = actor.state.progress;
    const Contacts from = contactsAt(env, t.from, actor.state.seen.brace, 0, {.stretch = build.stretch});
    const Contacts to = contactsAt(env, t.to, actor.state.seen.brace, 0, {.stretch = build.stretch});
    // The hold keeps its place in front of the body, which may go round a corner or turn in the air.
    const auto carried = [&](const Transform& hold, const PlacedPosition& position) {
        const HangPose hang = hangPoseAt(env, position);
        return Transform{actor.feet, lookRotation(actor.shownFacing())} *
               inverse(Transform{hang.feet, lookRotation(-hang.normal)}) * hold;
    };
    const double share = smoothStep(fraction);
    Contacts contacts{.stance = (share < 0.5 ? from : to).stance,
                      .hold = mix(carried(from.hold, t.from), carried(to.hold, t.to), share),
                      .brace = mix(from.brace, to.brace, share),
                      .next = to.hold.position};
    const Clip* clip = isHandOverHand(t.kind) ? nullptr : actor.clip();
    const FlightTimes times = clip ? flightTimesOf(*clip) : FlightTimes{};
    if (clip && t.kind == MoveKind::Leap) contacts.coil = coilAt(times, fraction);
    const double leading = stickOf(t.direction).x < 0 ? -1 : 1;
    for (std::size_t limb = 0; limb < kLimbCount; ++limb) {
        const bool leads = sideOf(limb) == leading;
        const auto [leaves, lands] = clip ? inFlight(times, limb, leads) : handOverHand(limb, leads);
        Itinerary itinerary(actor.state.duration, (up(0.5) - actor.facing) * (kLift * env.tuning.body.height));
        itinerary.stay(limbIn(from, limb), 0, leaves);
        if (clip || limbIn(from, limb).guided == 0 || limbIn(to, limb).guided == 0)
            itinerary.catchHold(limbIn(to, limb), lands, 1);
        else
            itinerary.stay(limbIn(to, limb), lands, 1);
        limbIn(contacts, limb) = itinerary.at(fraction);
    }
    return contacts;
}

} // namespace piton
