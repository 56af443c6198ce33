// How far a character gets through the air, and with which presses. It is learnt by running off a platform in empty
// space, and along a wall, so that a move which a profile or a game adds is aimed with too.
#pragma once
#include "runtime/explore/controls.hpp"

namespace piton::explore {

class Repertoire {
public:
    Repertoire(Playground& playground, const Pad& pad);

    /// The farthest from an edge that the feet get at this height above it. Negative where they do not get that high.
    double carry(double rise) const;
    /// The same without the moves that are aimed, which go as far as they find something to aim at.
    double unaimedCarry(double rise) const { return std::max(m_inOpen.carry(rise), m_byWall.carry(rise)); }
    /// The gambit that does so, or else the one that goes highest.
    const Gambit& bestFor(double rise, bool isByWall) const;

private:
    /// The best flights in one kind of surroundings, for each band of height.
    class Records {
    public:
        void learn(Playground& playground, const Context& context, const Pad& pad);
        double carry(double rise) const;
        const Gambit& bestFor(double rise) const { return m_records[std::min(bandOf(rise), m_highest)].gambit; }

    private:
        struct Record {
            double carry = -1;
            Gambit gambit;
        };
        static constexpr double kBand = 0.25;
        static constexpr double kLowest = -12;
        static constexpr std::size_t kBands = 128;

        void tryOut(Playground& playground, const Context& context, const Pad& pad, const Gambit& gambit);
        static std::size_t bandOf(double rise);

        std::array<Record, kBands> m_records;
        std::size_t m_highest = 0;
    };

    Records m_inOpen, m_byWall;
    bool m_aims;
};

} // namespace piton::explore
