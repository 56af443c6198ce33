// The states that have been reached, one for each cell, and the links between them.
#pragma once
#include "runtime/explore/field.hpp"

#include <deque>
#include <unordered_set>
#include <utility>

namespace piton::explore {

using CellId = std::uint32_t;
inline constexpr std::uint32_t kNothing = 0xffffffff;

/// Which cell a state is in.
struct Label {
    Key key = 0;           ///< All that tells states apart: place, mode, swing, and the phase of what it is on.
    Key name = 0;          ///< The place alone, as a target has it.
    bool isInGrid = false; ///< Each floor with this key, and each side of a wall, is a cell of its own.
    bool isPlain = false;
};

/// A moment of a try.
struct Origin {
    std::uint32_t plan = kNothing;
    int steps = 0;
};

/// All that is needed to play on.
struct Snapshot {
    Character character;
    int step = 0; ///< Since the start.
    std::vector<BodyId> gone;
};

struct Cell {
    Snapshot snapshot;
    Label label;
    Origin origin;
    double drift = 0;                  ///< How much further than from a standstill it may get, in metres.
    std::uint8_t drops = 0, walls = 0; ///< A bit for each of eight ways.
    bool isByGoal = false;             ///< It is outside a goal, and a jump and an arm from it.
    int randomTries = 0;
};

/// The direction that a bit of Cell::drops stands for.
inline Vec3 compassWay(int bit) {
    return yawed(kForward, 45.0 * bit);
}

class Archive {
public:
    /// The cell with this label, as seen on the static level.
    CellId find(const Env& still, const Label& label, const Vec3& feet) const;
    /// A cell in which a target counts as reached.
    CellId find(const Env& still, const Target& target) const;
    CellId add(const ExploredPlace& place, Cell cell);
    /// False if it has one like it.
    bool add(const ExploredLink& link, Origin origin);
    bool isFirstWithName(CellId cell) const { return m_byName.at(cells[cell].label.name) == cell; }
    /// The same for all cells that walks or shimmies join.
    CellId islandOf(CellId cell);
    std::size_t sizeOfIsland(CellId cell) { return m_islandSizes[islandOf(cell)]; }

    std::vector<ExploredPlace> places;
    std::deque<Cell> cells; ///< For each place.
    std::vector<ExploredLink> links;
    std::vector<AnchorRef> crossed;
    std::vector<Origin> linkOrigins;
    std::deque<Plan> plans;

private:
    std::unordered_map<Key, CellId> m_byKey;
    std::unordered_map<Key, CellId> m_byName;
    std::vector<CellId> m_nextWithKey;
    std::vector<CellId> m_islands; ///< Each leads to the oldest cell of its island.
    std::vector<std::size_t> m_islandSizes;
    std::unordered_set<Key> m_knownLinks;
};

} // namespace piton::explore
