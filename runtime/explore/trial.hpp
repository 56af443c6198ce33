// Plays one plan, and notes where it leads. It changes nothing, so many run at once.
#pragma once
#include "runtime/explore/run.hpp"

namespace piton::explore {

/// A place that a try came to.
struct Visit {
    ExploredPlace place;
    ExploredLink link; ///< From the last place at which it could stay. Its ends are not set.
    int steps = 0;
    CellId known = kNothing;
    std::unique_ptr<Cell> cell; ///< Unless it is known.
};

struct Outcome {
    std::vector<Visit> visits;
    bool hasArrived = false;
};

/// Whether a search goes on from these feet.
using Admits = std::function<bool(const Vec3& feet)>;

Outcome playOut(const Field& field, const Archive& archive, Playground& playground, const Plan& plan,
                const Admits& admits);
/// A state as a visit, followed by one for each goal that it is in.
std::vector<Visit> visitsAtRoot(const Field& field, const Archive& archive, const Snapshot& root);

/// What a goal's places are called near this point.
Key goalName(const ExploreGoal& goal, std::size_t index, const Vec3& feet);

} // namespace piton::explore
