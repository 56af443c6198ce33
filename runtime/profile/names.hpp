// The words that files use for enumerations, in the order of their values.
#pragma once
#include <array>
#include <string_view>

namespace piton {

template <class... Words>
constexpr std::array<std::string_view, sizeof...(Words)> wordList(Words... words) {
    return {words...};
}

inline constexpr std::array kModeNames{
#define PITON_MODE(id, name, ...) std::string_view(name),
#include "runtime/profile/move_table.inc"
};
inline constexpr std::array kStanceNames{
#define PITON_STANCE(id, name, ...) std::string_view(name),
#include "runtime/profile/move_table.inc"
};
inline constexpr std::array kMoveNames{
#define PITON_MOVE(id, name, ...) std::string_view(name),
#include "runtime/profile/move_table.inc"
};
inline constexpr auto kDirectionNames =
    wordList("right", "upRight", "up", "upLeft", "left", "downLeft", "down", "downRight", "back", "any");
inline constexpr auto kWarpTargetNames = wordList("ledge", "landing");
inline constexpr auto kAirMantleNames = wordList("off", "short", "all");
inline constexpr auto kSurfaceModeNames = wordList("off", "tagged", "everywhere");
inline constexpr auto kLiveHangNames = wordList("off", "bodies", "everywhere");
inline constexpr auto kAutoVaultNames = wordList("off", "sprint", "always");
inline constexpr auto kFreeLeapNames = wordList("off", "back", "all");
inline constexpr auto kCycleNames =
    wordList("idle", "walk", "run", "sprint", "crouch", "crouchWalk", "jump", "fall", "land", "hang", "freeHang",
             "shimmyLeft", "shimmyRight", "ladder", "ladderUp", "balance", "balanceWalk", "zip", "rope", "wall",
             "wallRightA", "wallRightB", "wallUpA", "wallUpB", "wallLeftA", "wallLeftB", "wallDownA", "wallDownB",
             "dashRight", "dashUp", "dashLeft", "dashDown");
inline constexpr auto kExtremityNames = wordList("leftHand", "rightHand", "leftFoot", "rightFoot");
inline constexpr auto kFootNames = wordList("any", "left", "right");
inline constexpr auto kHandNames = wordList("none", "left", "right");
// In the order of their bits.
inline constexpr auto kCancelNames = wordList("stick", "drop", "jump");
inline constexpr auto kActionNames = wordList("hang", "mantle", "vault", "climbOver");

} // namespace piton
