// The input for each kind of step in a route. It reads the character as a game would, and holds what a player would.
#pragma once
#include "piton/route.hpp"
#include "runtime/character/actor.hpp"

namespace piton {

/// What one call of RouteFollower::steer works with.
struct Steering {
    const Actor& actor;
    const Status& status;
    const RouteStep& step;
    RouteFollower::Progress& progress;
    double seconds = 0;
    bool keepsPace = false; ///< The walk leads straight into a move that can be made at a run.

    /// Where a place of the route is now.
    Transform frameOf(const RoutePlace& place) const { return actor.env.poseAt(place.body, place.point); }
};

/// Input while the step goes on; or else how it has ended.
struct Steered {
    FollowState state = FollowState::Following;
    Input input{};

    static Steered holding(const Input& input) { return {FollowState::Following, input}; }
    static Steered endingIf(bool hasArrived, FollowState otherwise) {
        return {hasArrived ? FollowState::Arrived : otherwise};
    }
};

Steered steerWalk(const Steering& s);
Steered steerShimmy(const Steering& s);
Steered steerClimb(const Steering& s);
Steered steerManoeuvre(const Steering& s);

/// What a character would claim by being at a place of a route.
inline Claim claimOn(const RoutePlace& place, std::uint32_t character) {
    if (place.mode == Mode::Anchor) return {character, place.anchor, place.along};
    return {.character = character, .spot = Spot{place.body, place.point}};
}

} // namespace piton
