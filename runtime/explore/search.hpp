// One archive, and the rounds of tries that fill it. A round is planned in order, played on all threads, and merged in
// order, so the result does not depend on the threads.
#pragma once
#include "runtime/explore/pursuit.hpp"

namespace piton::explore {

class Search {
public:
    struct Limits {
        Admits admits;                                    ///< Empty for everywhere.
        std::function<bool(const ExploredPlace&)> endsAt; ///< Called once for each new place.
    };

    /// Borrows the field.
    Search(Field& field, std::span<const Snapshot> roots, Limits limits);

    /// Looks for new places. With `bodiesGo`, tries may take away the bodies that have no animation.
    void explore(double effort, bool bodiesGo);
    /// Whether any new link leads from one side into the other. With `isOneEnough`, it stops at the first round that
    /// finds any.
    bool cross(std::vector<Side> sides, double zeal, bool bodiesGo, bool isOneEnough);
    /// Gives each of these cells one more random try.
    void tryAtRandom(std::span<const CellId> cells, bool bodiesGo);

    /// The input from a root to a moment of a try, and the state that it leads to.
    std::pair<PlayedWay, Snapshot> replay(Origin origin) const;

    const Archive& archive() const { return m_archive; }
    ExploreStats stats() const { return {m_archive.places.size(), m_tries, m_tries - m_triesAtLastNew}; }
    bool hasEnded() const { return m_hasEnded; }

private:
    /// Factors on the tries that each target and each cell is owed.
    struct Zeal {
        double aimed = 1, random = 1;
    };

    Planner planner(bool bodiesGo);
    std::vector<Outcome> play(std::vector<Plan> plans);
    void merge(Plan& plan, Outcome& outcome);
    CellId add(Visit& visit, Origin origin);
    void planRoamingFrom(CellId cell, Planner& maker, std::vector<Plan>& plans);
    void spread(bool bodiesGo);
    void playAtRandom(std::span<const CellId> cells, bool bodiesGo);
    Pursuit pursuitOfNew();
    void exploreNewCells();
    void planWalksFrom(CellId cell, std::map<Key, std::tuple<double, CellId, const Target*>>& walks);
    bool isOwedRandomTry(CellId cell, const Zeal& zeal);
    bool hasNewGround(CellId first);
    void pursue(Pursuit& pursuit, const Zeal& zeal, bool bodiesGo, std::vector<CellId>& sources);
    std::vector<CellId> cellsByDoors() const;

    Field& m_field;
    Limits m_limits;
    Archive m_archive;
    Tally m_tally;
    std::unordered_map<Key, int> m_walksTo;
    std::vector<CellId> m_unspread;  ///< Cells that have not yet been walked from,
    std::vector<CellId> m_unoffered; ///< and that the pursuit does not yet know.
    std::vector<CellId> m_unridden;
    std::size_t m_tries = 0;
    std::size_t m_triesAtLastNew = 0;
    bool m_hasEnded = false;
};

} // namespace piton::explore
