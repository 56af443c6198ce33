// A scripted player. It reads its character's status as a game would, and drives it with ordinary input.
#pragma once
#include "authoring/simulate/simulate.hpp"
#include "runtime/rules/hold.hpp"

namespace piton {

/// Simulation steps per second.
inline constexpr double kBotRate = 60;

/// Somewhere that a character can stay. Points are in level space, with any moving body in its rest pose.
struct RestingPlace {
    Mode mode = Mode::Ground; ///< Ground, Anchor or Surface.
    BodyId body = kStillBody;
    Vec3 point; ///< The feet; on an anchor, the grip.
    Vec3 facing = kForward;
    AnchorRef anchor;
    double along = 0;
    bool reversed = false;
};

/// The scripted input for one move, such as a jump or a mantle, from one resting place to the next.
struct Trick {
    Input input;                 ///< The sticks are held until a move begins; buttons are pressed once.
    int pressAt = 0;             ///< The step on which the buttons are pressed.
    int moveFrom = 0;            ///< The step from which `input.move` is held.
    double startTimeout = 0.25;  ///< Seconds to wait for the move to begin before giving up.
    std::optional<double> clock; ///< When to begin, in seconds of the moving bodies' animation.
    double period = 0;           ///< The length of that animation if it loops, else 0.
};

/// Where a trick ended, and how it got there.
struct Landing {
    RestingPlace place;
    double seconds = 0;
    Mode through = Mode::Ground; ///< The last mode on the way.
    AnchorRef crossed;           ///< The ledge of a vault or mantle.
};

class Bot {
public:
    Bot(Stage& stage, const World& world) : m_stage(stage), m_world(world), m_context(stage.context(world.profile())) {}

    /// Spawns the character; false if it cannot stay there. With `bodiesMove` off, moving bodies do not animate.
    bool start(const RestingPlace& place, double clock, bool bodiesMove);
    /// Nothing if the move never begins, or does not end at a resting place in time.
    std::optional<Landing> perform(const Trick& trick);
    /// Walks through the corners, which are in level space with `body` at rest, then stops and turns to `facing`.
    bool walk(std::span<const Vec3> corners, BodyId body, std::optional<Vec3> facing);
    /// Moves along the current anchor, to this distance from its start.
    bool shimmy(double along);
    /// Climbs about one step on a surface, until the feet are near this point.
    bool climb(Vec3 feet);

    RestingPlace place() const;
    /// Takes a point on the body from its rest pose to where it is now.
    Transform movedSinceRest(BodyId body) const;
    /// What went wrong last, for a message.
    std::string trouble() const;
    double secondsPlayed() const { return double(m_recorder.steps()) / kBotRate; }
    /// A recording of all input since `start`, which `piton simulate` can replay.
    Scenario scenario() const { return m_recorder.scenario(); }

private:
    void tick(const Input& input);
    void waitForMomentOf(const Trick& trick);
    void comeToRestOnGround();
    bool walkTo(Vec3 corner, BodyId body, bool stop);
    double clock() const { return m_startClock + secondsPlayed(); }

    Stage& m_stage;
    const World& m_world;
    Context m_context;
    Character m_character;
    Status m_status;
    bool m_bodiesMove = false;
    std::optional<Refusal> m_refusal;
    Recorder m_recorder;
    double m_startClock = 0;
};

} // namespace piton
