// What the table of moves says about each mode, stance and move. Other code asks here, and names none of them.
#pragma once
#include "piton/character.hpp"

namespace piton {
namespace trait {

enum OfMode : std::uint8_t { kFree = 1, kStays = 2, kOverLip = 4, kOnWall = 8 };
enum OfStance : std::uint8_t {
    kLip = 1,
    kAbreast = 2,
    kTwoSided = 4,
    kFacesAlong = 8,
    kUnderfoot = 16,
    kClimbed = 32,
    kDownhill = 64,
    kSwings = 128
};
enum OfMove : std::uint8_t { kBeyond = 1, kOnto = 2, kDown = 4, kByHand = 8, kFlies = 16, kAtARun = 32, kCrest = 64 };

/// `id` is there to check the order of the rows.
struct Row {
    std::size_t id = 0;
    unsigned traits = 0;
};
struct StanceRow : Row {
    double strides = 1;
};
struct MoveRow : Row {
    Mode mode = Mode::Ground;
    Actions action = 0;
};

inline constexpr Row kModes[] = {
#define PITON_MODE(id, name, traits, ...) {std::size_t(Mode::id), traits},
#include "runtime/profile/move_table.inc"
};
inline constexpr StanceRow kStances[] = {
#define PITON_STANCE(id, name, traits, strides, ...) {{std::size_t(Stance::id), traits}, strides},
#include "runtime/profile/move_table.inc"
};
inline constexpr MoveRow kMoves[] = {
#define PITON_MOVE(id, name, traits, mode, action, ...) {{std::size_t(MoveKind::id), traits}, Mode::mode, action},
#include "runtime/profile/move_table.inc"
};

template <class Rows>
constexpr bool areInOrder(const Rows& rows) {
    for (std::size_t i = 0; i < std::size(rows); ++i)
        if (rows[i].id != i) return false;
    return true;
}
static_assert(areInOrder(kModes) && areInOrder(kStances) && areInOrder(kMoves));

/// The traits of a stance, of an anchor type's stance, or of none.
struct OfHold {
    constexpr OfHold(Stance stance) : bits(kStances[std::size_t(stance)].traits) {}
    constexpr OfHold(const std::optional<Stance>& stance) : bits(stance ? OfHold(*stance).bits : 0) {}
    constexpr OfHold(const AnchorType& type) : OfHold(type.stance) {}
    unsigned bits;
};

constexpr unsigned of(Mode mode) {
    return kModes[std::size_t(mode)].traits;
}
/// A game may hand over a Move with any value in it.
constexpr unsigned of(MoveKind kind) {
    return std::size_t(kind) < std::size(kMoves) ? kMoves[std::size_t(kind)].traits : 0;
}

} // namespace trait

/// It holds on to nothing, and its capsule goes where collision lets it.
constexpr bool isFree(Mode mode) {
    return trait::of(mode) & trait::kFree;
}
/// A character can remain in this built-in mode.
constexpr bool canStay(Mode mode) {
    return trait::of(mode) & trait::kStays;
}
constexpr bool isSurfaceMode(Mode mode) {
    return trait::of(mode) & trait::kOnWall;
}

/// The hands hook over an edge, which has a top behind it.
constexpr bool hasLip(trait::OfHold hold) {
    return hold.bits & trait::kLip;
}
/// The hands are side by side along it.
constexpr bool hasHandsAbreast(trait::OfHold hold) {
    return hold.bits & trait::kAbreast;
}
constexpr bool isTwoSided(trait::OfHold hold) {
    return hold.bits & trait::kTwoSided;
}
constexpr bool facesAlong(trait::OfHold hold) {
    return hold.bits & trait::kFacesAlong;
}
/// It is stood on, and not held.
constexpr bool isUnderfoot(trait::OfHold hold) {
    return hold.bits & trait::kUnderfoot;
}
/// Hands and feet go up it in turn.
constexpr bool isClimbed(trait::OfHold hold) {
    return hold.bits & trait::kClimbed;
}
/// Gravity carries a character along it.
constexpr bool runsDownhill(trait::OfHold hold) {
    return hold.bits & trait::kDownhill;
}
/// It swings from its upper end.
constexpr bool swings(trait::OfHold hold) {
    return hold.bits & trait::kSwings;
}
/// Gravity moves a character that holds it. Such an anchor is taken from any side, and has no links onwards.
constexpr bool isRide(trait::OfHold hold) {
    return runsDownhill(hold) || swings(hold);
}
/// It is climbed, and stays where it is, as a ladder or a pipe does.
constexpr bool isFixedClimb(trait::OfHold hold) {
    return isClimbed(hold) && !swings(hold);
}
/// The body hangs right below it, by hands that are side by side.
constexpr bool isBar(trait::OfHold hold) {
    return hasHandsAbreast(hold) && isTwoSided(hold);
}
/// The hands go round one upright rod, rather than onto rungs.
constexpr bool isPole(const AnchorType& type) {
    constexpr double kHandsTogether = 0.16; // In metres: two hands' widths.
    return swings(type) || (isClimbed(type) && !type.rungs.value_or(type.handSpacing > kHandsTogether));
}

constexpr bool isMantle(MoveKind kind) {
    return trait::of(kind) & trait::kOnto;
}
/// Over an obstacle, and as a rule down its far side.
constexpr bool landsBeyond(MoveKind kind) {
    return trait::of(kind) & trait::kBeyond;
}
/// From a top into a hang.
constexpr bool lowers(MoveKind kind) {
    return trait::of(kind) & trait::kDown;
}
/// It has a form that carries a run.
constexpr bool goesAtARun(MoveKind kind) {
    return trait::of(kind) & trait::kAtARun;
}
/// It crosses whatever stands on the lip, such as a railing.
constexpr bool crossesCrest(MoveKind kind) {
    return trait::of(kind) & trait::kCrest;
}
/// Onto or over an obstacle.
constexpr bool getsOverLip(MoveKind kind) {
    return landsBeyond(kind) || isMantle(kind);
}
/// From one side of a lip to the other, upwards or downwards.
constexpr bool crossesLip(MoveKind kind) {
    return getsOverLip(kind) || lowers(kind);
}
/// From anchor to anchor, with a hand on one of them all the way.
constexpr bool isHandOverHand(MoveKind kind) {
    return trait::of(kind) & trait::kByHand;
}
/// From anchor to anchor through the air. It takes a press of `jump`.
constexpr bool isLeapOrDrop(MoveKind kind) {
    return trait::of(kind) & trait::kFlies;
}
constexpr bool isBetweenAnchors(MoveKind kind) {
    return isHandOverHand(kind) || isLeapOrDrop(kind);
}
/// Whether the profile's table of clips has rows for it.
constexpr bool hasClip(MoveKind kind) {
    return crossesLip(kind) || isBetweenAnchors(kind);
}
/// The mode of a character that makes this move.
constexpr Mode modeOf(MoveKind kind) {
    return trait::kMoves[std::size_t(kind)].mode;
}
/// The bit by which an anchor offers it, or 0.
constexpr Actions actionOf(MoveKind kind) {
    return trait::kMoves[std::size_t(kind)].action;
}

} // namespace piton
