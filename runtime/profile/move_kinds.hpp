// The families of moves, so that nothing depends on the order of MoveKind's values.
#pragma once
#include "piton/profile.hpp"

namespace piton {

constexpr bool isMantle(MoveKind kind) {
    return kind == MoveKind::ShortMantle || kind == MoveKind::TallMantle;
}

/// Over an obstacle, and as a rule down its far side.
constexpr bool landsBeyond(MoveKind kind) {
    return kind == MoveKind::Vault || kind == MoveKind::ClimbOver;
}

/// Onto or over an obstacle.
constexpr bool getsOverLip(MoveKind kind) {
    return landsBeyond(kind) || isMantle(kind);
}

/// From one side of a lip to the other, upwards or downwards.
constexpr bool crossesLip(MoveKind kind) {
    return getsOverLip(kind) || kind == MoveKind::Lower;
}

/// From anchor to anchor, with a hand on one of them all the way.
constexpr bool isHandOverHand(MoveKind kind) {
    return kind == MoveKind::Corner || kind == MoveKind::Reach;
}

/// From anchor to anchor through the air. It takes a press of `jump`.
constexpr bool isLeapOrDrop(MoveKind kind) {
    return kind == MoveKind::Leap || kind == MoveKind::Drop;
}

constexpr bool isBetweenAnchors(MoveKind kind) {
    return isHandOverHand(kind) || isLeapOrDrop(kind);
}

/// Whether the profile's table of clips has rows for it.
constexpr bool hasClip(MoveKind kind) {
    return crossesLip(kind) || isBetweenAnchors(kind);
}

} // namespace piton
