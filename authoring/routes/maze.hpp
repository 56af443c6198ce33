// What an exploration has found so far, as a graph to search and cut.
#pragma once

#include "authoring/routes/exploration.hpp"

namespace piton {

/// What a move depends on: an anchor, or else a few metres of bare wall, of lip or of ground.
struct Handhold {
    AnchorRef anchor;
    std::array<long, 3> cell{}; ///< Only where there is no anchor.
    /// No further edit can take it away: it is the ground that a jump lands on, or an anchor that the edits add.
    bool isFixed = false;
    friend bool operator<(const Handhold& a, const Handhold& b) {
        return std::tie(a.anchor, a.cell, a.isFixed) < std::tie(b.anchor, b.cell, b.isFixed);
    }
};

/// Places and links have the explorer's indices.
class Maze {
public:
    using IsOpen = std::function<bool(std::uint32_t link)>;
    using Places = std::vector<bool>;

    /// Borrows the exploration.
    explicit Maze(const Exploration& exploration) : m_exploration(exploration) { catchUp(); }
    /// Takes in what the explorer has found since.
    void catchUp();

    std::span<const ExploredPlace> places() const { return m_exploration.explorer.places(); }
    std::span<const ExploredLink> links() const { return m_exploration.explorer.links(); }
    /// Nothing for a walk or a drop.
    const std::optional<Handhold>& handholdOf(std::uint32_t link) const { return m_handholds[link]; }
    std::span<const std::uint32_t> linksFrom(std::uint32_t place) const { return m_linksOut[place]; }

    /// Those that the starts lead to through open links.
    Places reached(const IsOpen& isOpen) const;

    struct Onwards {
        double seconds = Box::kHuge;
        std::optional<std::uint32_t> link; ///< The first on the way. None at a goal.
    };
    /// For each place, the quickest way to one of the goals through open links.
    std::vector<Onwards> waysTo(const Places& goals, const IsOpen& isOpen) const;

private:
    const Exploration& m_exploration;
    std::vector<std::optional<Handhold>> m_handholds;
    std::vector<std::vector<std::uint32_t>> m_linksOut, m_linksIn;
};

/// In metres. Things that are closer than this to each other are one finding.
inline constexpr double kSameSpot = 3;

/// A place, and the level way in which it is left, if that matters.
struct Site {
    Vec3 point;
    Vec3 way{};
};

bool areNear(const Site& a, const Site& b, double near = kSameSpot);
/// The indices of the sites, in groups within which each is near another.
std::vector<std::vector<std::size_t>> clustersOf(std::span<const Site> sites, double near = kSameSpot);

} // namespace piton
