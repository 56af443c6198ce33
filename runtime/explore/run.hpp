// A character that follows a plan, one step at a time.
#pragma once
#include "runtime/explore/archive.hpp"

namespace piton::explore {

class Run {
public:
    /// Borrows all but the snapshot.
    Run(const Field& field, Playground& playground, Snapshot from, const Vec3& feet, const Plan& plan);

    /// Makes one step. Of those that are spent waiting where nothing can happen, it makes up to `most` at once.
    void advance(int most);
    /// Whether the plan has been played out.
    bool isDone() const;
    bool isWaiting() const { return steps < m_plan.wait; }
    bool hasArrived() const { return m_pilot && m_pilot->hasArrived(); }
    /// The world as it was for a step. An earlier result is no longer valid.
    Context contextFor(int step);
    /// Whether a character that was at this state, and let go of the sticks, would stay on the ground.
    bool canStop(const Snapshot& from);

    Snapshot now;
    Status status;
    Input input;   ///< Of the last step.
    int steps = 0; ///< Since the plan began.

private:
    void focusOn(const Vec3& feet);
    Aim aimIn(const Context& context) const;
    void wait(const Context& context, int most);

    const Field& m_field;
    Playground& m_playground;
    const Plan& m_plan;
    std::optional<Pilot> m_pilot;
    Vec3 m_focus;
    std::vector<BodyId> m_near;
};

} // namespace piton::explore
