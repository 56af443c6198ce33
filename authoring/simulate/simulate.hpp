// Playing a scenario, headless.
#pragma once
#include "authoring/simulate/stage.hpp"
#include "piton/pose.hpp"

namespace piton {

/// What there is to see after one step. Its pointers last as long as the call that hands it over.
struct Moment {
    double seconds = 0;
    Status status;
    Pose pose;
    Events events;
};

/// Turns a scenario's entries into the input of each step.
class InputScript {
public:
    explicit InputScript(std::span<const ScriptedInput> entries) : m_entries(entries) {}
    /// For the step that begins at `seconds`, in this mode. At most one entry takes effect in a step, so no press is
    /// lost.
    Input next(double seconds, Mode mode);

private:
    std::span<const ScriptedInput> m_entries;
    Input m_held;
    double m_since = 0;
    bool m_waitIsOver = false;
};

/// The other way round: the input of each step, as a scenario that gives it again.
class Recorder {
public:
    /// Of `opening`, all but the input is kept.
    explicit Recorder(Scenario opening = {});

    void add(const Input& input);
    long steps() const { return m_steps; }
    /// It runs on for a moment with no input.
    Scenario scenario() const;

private:
    Scenario m_scenario;
    long m_steps = 0, m_lastEntry = 0;
};

/// Throws where there is no anchor to attach to.
Character startCharacter(const Context& context, const ScenarioStart& start);

/// With `rollback`, each step is reached by restoring the state of that many steps ago and playing on from there.
void simulate(const World& world, const Scenario& scenario, const std::function<void(const Moment&)>& onStep,
              std::size_t rollback = 0);

} // namespace piton
