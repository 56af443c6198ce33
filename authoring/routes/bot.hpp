// A scripted player: the runtime's RouteFollower on Bullet, with a clock for the moving bodies and a recording.
#pragma once
#include "authoring/simulate/simulate.hpp"
#include "runtime/ai/offers.hpp"

namespace piton {

/// Simulation steps per second.
inline constexpr double kBotRate = 60;

/// Somewhere that a character can stay. Points are in level space, with any moving body in its rest pose.
using RestingPlace = RoutePlace;

/// A manoeuvre, whose directions are in the world, and when to make it.
struct Trick {
    Manoeuvre manoeuvre;
    std::optional<double> clock; ///< When to begin, in seconds of the moving bodies' animation.
    double period = 0;           ///< The length of that animation if it loops, else 0.
};

/// Where a trick ended, and how it got there.
struct Landing {
    RestingPlace place;
    double seconds = 0;
    Mode through = Mode::Ground; ///< The last mode on the way.
    AnchorRef crossed;           ///< The ledge of a vault or mantle.
    std::optional<Vec3> lip;     ///< Where it crossed that.
};

/// A trick that was tried.
struct Attempt {
    RestingPlace from;
    Trick trick;
    std::optional<Landing> landing;
    std::vector<Vec3> path; ///< Where the feet went, in straight pieces. Empty if bodies moved.
    bool isFalling = false; ///< It was still in the air when it was given up.
};

/// Whether a trick ended where it should.
bool fulfils(const Landing& landing, const Offer& offer, const Tuning& tuning);

class Bot {
public:
    Bot(Stage& stage, const World& world);

    /// Spawns the character; false if it cannot stay there. With `bodiesMove` off, moving bodies do not animate.
    bool start(const RestingPlace& place, double clock, bool bodiesMove);
    /// Nothing if the move never begins, or does not end at a resting place in time.
    std::optional<Landing> perform(const Trick& trick);
    /// Spawns the character, and performs a trick.
    Attempt attempt(const RestingPlace& from, const Trick& trick);
    /// Holds an input until the feet leave the ground, and gives the seconds that took. Nothing if they do not in time.
    std::optional<double> runUntilAirborne(const Input& input, double mostSeconds);
    /// Walks through the corners, which are in level space with `body` at rest, then stops and turns to `facing`.
    bool walk(std::span<const Vec3> corners, BodyId body, std::optional<Vec3> facing);
    /// Moves along the current anchor, to this distance from its start.
    bool shimmy(double along);
    /// Climbs about one step on a surface, until the feet are near this point.
    bool climb(Vec3 feet);

    RestingPlace place() const;
    /// Takes a point on the body from its rest pose to where it is now.
    Transform movedSinceRest(BodyId body) const;
    const std::optional<Refusal>& lastRefusal() const { return m_refusal; }
    /// What went wrong last, for a message.
    std::string trouble() const;
    double secondsPlayed() const { return double(m_recorder.steps()) / kBotRate; }
    /// A recording of all input since `start`, which `piton simulate` can replay.
    Scenario scenario() const { return m_recorder.scenario(); }

private:
    void tick(const Input& input);
    void waitForMomentOf(const Trick& trick);
    /// Returns whether it arrived. `onStep` is called after each step of time.
    bool follow(std::span<const RouteStep> steps, const std::function<void()>& onStep = {});
    /// A place in level space, as a route has it.
    RoutePlace inRoute(const RestingPlace& place) const;
    /// The lip of the vault or mantle that is under way, in level space.
    Vec3 lipOfMove() const;
    double clock() const { return m_startClock + secondsPlayed(); }

    Stage& m_stage;
    const World& m_world;
    Context m_context;
    Character m_character;
    Status m_status;
    RouteFollower m_follower;
    bool m_bodiesMove = false;
    std::optional<Refusal> m_refusal;
    Recorder m_recorder;
    std::vector<Vec3> m_path; ///< Of the last trick.
    double m_bottom = 0;      ///< Below this height, nothing that is at rest can end a fall.
    double m_startClock = 0;
};

} // namespace piton
