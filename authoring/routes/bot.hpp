// A player of sorts: it looks at its character as a game would, and answers with ordinary input.
#pragma once
#include "authoring/simulate/simulate.hpp"
#include "runtime/rules/hold.hpp"

namespace piton {

inline constexpr double kBotRate = 60;

/// Somewhere that a character can stay. Points are in level space, with the body that they are on at rest.
struct RestingPlace {
    Mode mode = Mode::Ground; ///< Ground, Anchor or Surface.
    BodyId body = kStillBody;
    Vec3 point; ///< The feet; on an anchor, the grip.
    Vec3 facing = kForward;
    AnchorRef anchor;
    double along = 0;
    bool reversed = false;
};

/// The input for one move, from a standstill until the character is somewhere that it can stay again.
struct Trick {
    Input input;                 ///< Held until a move begins; its presses come once.
    int pressAt = 0;             ///< In steps.
    int moveFrom = 0;            ///< The step from which `input.move` is held.
    double patience = 0.25;      ///< How long it may take to get going, in seconds.
    std::optional<double> clock; ///< The moment of a body's animation at which to begin.
    double period = 0;           ///< After which that moment comes again; 0 where it does not.
};

struct Landing {
    RestingPlace place;
    double seconds = 0;
    Mode through = Mode::Ground; ///< The last mode on the way.
    AnchorRef crossed;           ///< The ledge of a vault or mantle.
};

class Bot {
public:
    Bot(Stage& stage, const World& world) : m_stage(stage), m_world(world), m_context(stage.context(world.profile())) {}

    /// With `bodiesMove` off they stay at rest, as the baker saw them.
    bool start(const RestingPlace& place, double clock, bool bodiesMove);
    std::optional<Landing> perform(const Trick& trick);
    /// Through these corners, in the level space of `body`; it ends at a standstill, facing that way if one is given.
    bool walk(std::span<const Vec3> corners, BodyId body, std::optional<Vec3> facing);
    bool shimmy(double along);
    /// One step or so on a surface, towards where the feet would be.
    bool climb(Vec3 feet);

    RestingPlace place() const;
    /// From a body's level space to the world now.
    Transform movedSinceRest(BodyId body) const;
    /// What went wrong last, for a message.
    std::string trouble() const;
    double secondsPlayed() const { return double(m_recorder.steps()) / kBotRate; }
    /// All that it has done since it started.
    Scenario scenario() const { return m_recorder.scenario(); }

private:
    void tick(const Input& input);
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
