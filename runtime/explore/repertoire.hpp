// How far a character gets through the air, and with which presses. It is learnt by running off a platform in empty
// space, so that a move which a profile or a game adds is aimed with too.
#pragma once
#include "runtime/explore/controls.hpp"

namespace piton::explore {

Gambit anyGambit(Dice& dice, bool isDownwards);

class Repertoire {
public:
    Repertoire(Playground& playground, const Profile& profile);

    /// The farthest from an edge that the feet get at this height above it. Negative where they do not get that high.
    double carry(double rise) const;
    /// The gambit that does so, or else the one that goes highest.
    const Gambit& bestFor(double rise) const;

private:
    struct Record {
        double carry = -1;
        Gambit gambit;
    };
    static constexpr double kBand = 0.25;
    static constexpr double kLowest = -12;
    static constexpr std::size_t kBands = 128;

    void tryOut(Playground& playground, const Context& context, const Gambit& gambit);
    static std::size_t bandOf(double rise);

    std::array<Record, kBands> m_records;
    std::size_t m_highest = 0;
};

} // namespace piton::explore
