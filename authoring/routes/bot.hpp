// A scripted player: the runtime's RouteFollower on Bullet, with a clock for the moving bodies and a recording.
#pragma once
#include "authoring/simulate/simulate.hpp"
#include "runtime/ai/offers.hpp"

namespace piton {

/// Simulation steps per second.
inline constexpr double kBotRate = 60;

/// Where a manoeuvre ended.
struct Landing {
    RoutePlace place;
    Mode through = Mode::Ground; ///< The last mode on the way.
};

/// Whether a manoeuvre ended where it should.
bool fulfils(const Landing& landing, const Offer& offer, const Tuning& tuning);

/// Its places are in level space, with any moving body in its rest pose.
class Bot {
public:
    Bot(Stage& stage, const World& world);

    /// Spawns the character; false if it cannot stay there. With `bodiesMove` off, moving bodies do not animate.
    bool start(const RoutePlace& place, bool bodiesMove);
    /// Returns whether it arrived. `onStep` is called after each step of time.
    bool follow(std::span<const RouteStep> steps, const std::function<void()>& onStep = {});
    /// Nothing if the move never begins, or does not end at a resting place in time.
    std::optional<Landing> perform(const Manoeuvre& manoeuvre);
    /// Moves along the current anchor, to this distance from its start.
    bool shimmy(double along);

    RoutePlace place() const;
    /// In the world as it is now.
    Vec3 feet() const { return m_status.pose.position; }
    /// How many steps were not done. The first of them failed.
    std::size_t stepsLeft() const { return m_follower.stepsLeft().size(); }
    const std::optional<Refusal>& lastRefusal() const { return m_refusal; }
    /// What went wrong last, for a message.
    std::string trouble() const;
    double secondsPlayed() const { return double(m_recorder.steps()) / kBotRate; }
    /// A recording of all input since `start`, which `piton simulate` can replay.
    Scenario scenario() const { return m_recorder.scenario(); }

private:
    void tick(const Input& input);

    Stage& m_stage;
    const World& m_world;
    Context m_context;
    Character m_character;
    Status m_status;
    RouteFollower m_follower;
    bool m_bodiesMove = false;
    std::optional<Refusal> m_refusal;
    Recorder m_recorder;
    double m_bottom = 0; ///< Below this height, nothing that is at rest can end a fall.
};

/// A scenario's start at this place.
ScenarioStart startAt(const World& world, const RoutePlace& place);

} // namespace piton
