// How hard a way is: each move against the limit that the profile sets it, and a grade for the whole.
#pragma once
#include "authoring/routes/way.hpp"

namespace piton {

enum class Grade : std::uint8_t { Easy, Medium, Hard };
inline constexpr auto kGradeNames = wordList("easy", "medium", "hard");

/// From this difficulty on, a move needs aim and timing. A way with no such move is easy.
inline constexpr double kDemanding = 0.5;
/// A way is hard with a move of this difficulty, or with so many demanding moves between two rests.
inline constexpr double kAtTheLimit = 0.9;
inline constexpr int kLongRun = 3;

struct Effort {
    std::string_view setting;   ///< The one that limits the move. Empty for a move with no limit.
    double need = 0, limit = 0; ///< In metres.
    double difficulty = 0;      ///< From 0 to 1.
    bool isRest = false;        ///< It is on ground, between two climbs.

    double margin() const { return limit - need; }
};

struct Rating {
    std::vector<Effort> efforts;     ///< One for each step.
    std::optional<std::size_t> crux; ///< The hardest step, unless all are walks.
    Grade grade = Grade::Easy;
    double seconds = 0;

    std::size_t rests() const;
};

/// Of a leap between anchors that are this far apart, of which `rise` is upwards.
Effort effortOfLeap(const Tuning& tuning, double gap, double rise);
Rating rate(const World& world, const Way& way);
/// "medium: 21 s, 1 rest; the crux is the leap to 'a', with 0.4 m to spare".
std::string describe(const Rating& rating, const Way& way);

} // namespace piton
