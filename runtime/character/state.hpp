// What is inside a Character.
#pragma once
#include "piton/own_moves.hpp"
#include "runtime/rules/surface.hpp"
#include "runtime/rules/transition.hpp"

#include <cstring>
#include <type_traits>

namespace piton {

/// A position on an anchor with no pointers in it, so that it can be kept from one step to the next.
struct StoredPosition {
    AnchorRef anchor;
    double along = 0;
    bool reversed = false;
    double stridePhase = 0; ///< It is for drawing.
    /// In place of `anchor`.
    bool isLive = false;
    BodyId liveBody = kStillBody;
    LiveLip live{};
    RopeSwing rope{};
    double stride = 0; ///< The length in which `stridePhase` repeats, so that `pack` can leave out whole strides.

    bool isSet() const { return anchor || isLive; }
};

/// Where a position on an anchor was, in the local space of its body, so that it can be found again in a new graph.
struct RememberedPosition {
    AnchorRef anchor;
    double along = 0;
    Stance stance = Stance::Hang;
    BodyId body = kStillBody;
    Vec3 point, normal;
    Vec3 bodyNormal; ///< HangPose::normal, which tells the side of a bar or beam.
};

/// How near the collision was to what the character holds. It has gone if it is further away at the same point later.
struct Purchase {
    Spot point;
    double gap = -1; ///< Negative if there was none to lose.
};

/// The phase for which the game has had a PhaseBegin, and no PhaseEnd yet.
struct OpenPhase {
    bool isOpen = false;
    std::uint32_t clip = 0, phase = 0;
};

enum class Button : std::uint8_t { None, Jump, PlainJump, Grab, Drop, Dash };

/// A press that came before it could act.
struct EarlyPress {
    Button button = Button::None;
    double secondsLeft = 0;
};

/// How a character on foot or in the air came to be moving as it is. Taking hold of anything ends all of it.
struct Momentum {
    double grace = 0;     ///< Seconds for which `jump` still counts, though the ground or the hold is gone.
    bool slides = false;  ///< It was launched, and keeps that speed on the ground.
    bool leaps = false;   ///< It has leapt from an anchor, and catches what it meets with no input.
    bool stalled = false; ///< A wall has stopped its run, whatever its velocity says.
    bool hadHold = false; ///< It has lost the hold in State::grip. During the grace, `jump` leaps from there.
};

/// The move of the game's own that plays.
struct OwnState {
    std::uint8_t index = 0; ///< In the MoveSet.
    bool rests = false;
    bool isGrounded = false;
    double height = 0; ///< 0 unless the move has set one.
};

/// A hand that has let go of its anchor.
struct FreeHand {
    Hand hand = Hand::None;
    double share = 0; ///< From 0 (on the anchor) to 1 (pointing).
    Vec3 aim = kForward;
};

struct SurfaceState {
    WallStep step; ///< In the local space of the body being climbed. At rest, it is the last step made.
    ClimbPhase phase = ClimbPhase::Rest;
    bool cycleB = false;
    double time = 0; ///< Seconds into the wind-up, the settling or the dash.
};

/// Subtracted from a timer's limit, in seconds, so that rounding in a sum of steps does not make it run one step late.
inline constexpr double kTimerRounding = 1e-9;

/// The cap on `State::sinceJump`, in seconds. It is longer than any `air.mantleDelay`.
inline constexpr double kLongAgo = 7.5;

/// The range of `State::duration` that a packed character holds, in seconds. It covers every clip that a profile
/// allows.
inline constexpr double kShortestTransition = 0.05;
inline constexpr double kLongestTransition = 16;

/// The seconds in which the limbs go from a surface to an anchor, or back: as long as the built-in reach.
inline constexpr double kChangeOverTime = 0.3;

/// After a search for live ledges finds nothing, a held stick waits this many substeps before the next.
inline constexpr std::uint8_t kSearchPause = 7;

struct State {
    Mode mode = Mode::Air;
    Direction sector = Direction::Any; ///< The direction of the climbing stick. Any when it is centred.
    bool crouched = false;
    bool refusing = false; ///< A refusal was already reported for the held stick.
    bool crushed = false;
    EarlyPress early;

    // On foot and in the air, in the frame of `body`.
    BodyId body = kStillBody;
    Vec3 position, facing = kForward, velocity;
    Vec3 carry; ///< Horizontal velocity inherited from the body that it left. Steering does not brake it.
    double sinceJump = kLongAgo;
    Released released;
    Momentum momentum;

    /// Visual offset from the capsule's position. It decays to zero, so that a snap is not seen.
    Vec3 settle;
    double settleYaw = 0; ///< The same for the facing, in degrees.
    double stamina = 1;

    // On an anchor, and on the way from `grip` to `target`.
    StoredPosition grip, target;
    double pace = 0; ///< The speed along `grip`'s anchor, in m/s. A swing on a rope is in `velocity`.
    MoveKind kind = MoveKind::Reach;
    Direction direction = Direction::Any; ///< Also of a step or dash on a surface.
    Detour detour = Detour::None;
    double duration = 1, progress = 0;
    bool backs = false; ///< The way has shut, and it is going back to where the move began.
    std::uint8_t searchPause = 0;

    Move move; ///< A vault, mantle or lowering, which also uses `progress`.
    SurfaceState surface;
    OwnState own;
    std::array<std::byte, MoveSet::kMostMemory> memory{};

    /// State that is for drawing, or for when the anchor or body disappears. Only what shows in a pose is packed.
    struct Seen {
        Vec3 feet; ///< Relative to the static level. It falls from here if its anchor or body disappears.
        Vec3 facing = kForward, velocity;
        bool hasVelocity = true;      ///< False after `unpack`, where the velocity follows from the rest of the state.
        double brace = 0;             ///< From 0 (hanging free) to 1 (feet on the wall).
        Mode cameFrom = Mode::Ground; ///< Whether a mantle or change-over blends from `grip` or `surface`.
        double changeOver = 1;        ///< From 0 to 1, as the limbs go from a surface to an anchor, or back.
        double stepCutAt = 1;         ///< The progress at which a dash cut the last step short.
        Spot onBody;                  ///< The feet again, relative to the body that it is on.
        RememberedPosition grip, target;
        Purchase purchase;
        OpenPhase phase;
        FreeHand freeHand;
        /// The middle of the body at the last look round, relative to the static level, if that was in the open.
        std::optional<Vec3> openAt;
        bool isTrapped = false; ///< It is inside a solid, and the game has been told.
    } seen;

    /// The mode whose row in the table of moves plays it.
    std::size_t row() const { return std::size_t(mode == Mode::Transition && lowers(kind) ? Mode::Mantle : mode); }
    bool playsMove() const { return trait::kModes[row()].traits & trait::kOverLip; }
    bool playsClip() const { return playsMove() || mode == Mode::Transition; }
    bool isFree() const { return piton::isFree(mode); }
    bool isOnSurface() const { return isSurfaceMode(mode); }
};

struct CharacterAccess {
    static_assert(std::is_trivially_copyable_v<State> && std::is_trivially_copyable_v<Character>);
    static_assert(sizeof(State) <= sizeof(Character));

    static State load(const Character& character) {
        State state;
        std::memcpy(static_cast<void*>(&state), character.m_state, sizeof state);
        return state;
    }
    static void store(Character& character, const State& state) {
        std::memcpy(character.m_state, &state, sizeof state);
    }
};

} // namespace piton
