// The targets that are still wanted, each with the few cells from which it looks easiest.
#pragma once
#include "runtime/explore/plans.hpp"
#include "runtime/explore/trial.hpp"

#include <map>

namespace piton::explore {

/// How many tries each pair of a target and a cell has had, in any pursuit.
using Tally = std::unordered_map<Key, int>;

struct Quarry {
    struct Source {
        CellId cell = 0;
        double cost = 0;
        bool isHidden = false;
        bool isRoundCorner = false; ///< It is hidden, but near, and there is open air to go round through.
        int tries = 0;
    };

    Target target;
    Key id = 0;
    bool isGoal = false;
    bool isSettled = false;      ///< It is not wanted, or no longer.
    bool isListed = false;       ///< Among those that have sources.
    std::vector<Source> sources; ///< The cheapest first.
};

class Pursuit {
public:
    /// Called on any thread.
    using Wants = std::function<bool(const Env& still, const Target& target)>;

    /// Borrows all but `wants`.
    Pursuit(Field& field, const Archive& archive, Tally& tally, Wants wants);

    /// Lets these cells be tried from.
    void offer(std::span<const CellId> cells);
    /// The next round of tries; none when each target has had its share. `zeal` is a factor on that share.
    std::vector<Plan> plan(Planner& planner, double zeal);
    /// For the last round, in its order.
    void note(std::span<const Outcome> outcomes);

private:
    struct Group {
        Box bounds;
        double drift = 0;
        std::vector<CellId> cells;
    };
    struct Candidate {
        double cost = 0;
        CellId cell = 0;
        Vec3 aim;
    };

    double rangeOf(const Group& group) const;
    std::optional<Candidate> judge(const Quarry& quarry, CellId cell) const;
    void offerGroups(Quarry& quarry, std::span<const Group* const> groups, const Env& still) const;
    void admit(Quarry& quarry, std::vector<Candidate>& candidates, const Env& still) const;
    void offerToGoals(CellId cell);
    std::vector<Quarry>& quarriesOf(const Patch& patch);
    void list(Quarry& quarry);

    Field& m_field;
    const Archive& m_archive;
    Tally& m_tally;
    Wants m_wants;
    const Profile& m_profile;
    std::unordered_map<const Patch*, std::vector<Quarry>> m_quarries;
    std::unordered_map<Key, Quarry> m_inGoals;
    std::vector<Quarry*> m_listed;
    std::vector<Quarry*> m_planned;
};

} // namespace piton::explore
