// Playing a scenario, headless.
#pragma once
#include "authoring/simulate/stage.hpp"
#include "piton/animation.hpp"
#include "piton/pose.hpp"

namespace piton {

/// The character after one step. The pointers in it are valid only during the callback.
struct Moment {
    double seconds = 0;
    Status status;
    Pose pose;
    Events events;
    const Scene* scene = nullptr; ///< As it is after any bakes so far. The anchors above are its.
    const CollisionWorld* collision = nullptr;
    const Bending* bending = nullptr;
    const Avatar* avatar = nullptr; ///< Null, as is the animator, if none was given.
    const Animator* animator = nullptr;
};

/// Turns a scenario's entries into the input of each step.
class InputScript {
public:
    explicit InputScript(std::span<const ScriptedInput> entries) : m_entries(entries) {}
    /// For the step that begins at `seconds`, with this status. At most one entry takes effect in a step, so no press
    /// is lost.
    Input next(double seconds, const Status& status);

private:
    std::span<const ScriptedInput> m_entries;
    Input m_held;
    double m_since = 0;        ///< The time that the next entry's `after` counts from.
    bool m_waitIsOver = false; ///< Whether the mode that the next entry waits for has come.
};

/// Records the input of each step, as a scenario that replays it.
class Recorder {
public:
    /// The scenario takes everything but its input from `opening`.
    explicit Recorder(Scenario opening = {});

    void add(const Input& input);
    long steps() const { return m_steps; }
    /// The recording so far, followed by half a second with no input.
    Scenario scenario() const;

private:
    Scenario m_scenario;
    long m_steps = 0;
    long m_lastEntry = 0; ///< The step on which the last entry was added.
};

/// Throws FileError if the start is on an anchor, and the character cannot attach.
Character startCharacter(const Context& context, const ScenarioStart& start);

/// With `rollback`, each step is reached by restoring the state of that many steps ago and playing on from there.
/// An `avatar` is animated along the way.
void simulate(const World& world, const Scenario& scenario, const std::function<void(const Moment&)>& onStep,
              std::size_t rollback = 0, const Avatar* avatar = nullptr);
/// The world's profile, with the scenario's changes.
Profile profileOf(const World& world, const Scenario& scenario);

} // namespace piton
