// What is inside a Character.
#pragma once
#include "piton/character.hpp"
#include "runtime/rules/surface.hpp"
#include "runtime/rules/transition.hpp"

#include <cstring>
#include <type_traits>

namespace piton {

constexpr bool isSurfaceMode(Mode mode) {
    return mode == Mode::Surface || mode == Mode::Dash;
}

struct StoredPosition {
    AnchorRef anchor;
    double along = 0;
    bool reversed = false;
};

struct SurfaceState {
    WallStep step; ///< In the frame of the body that is climbed. At rest, the one that it made last.
    ClimbPhase phase = ClimbPhase::Rest;
    bool cycleB = false;
    double time = 0; ///< In the wind-up, the settling or the dash.
};

/// Longer than any `air.mantleDelay`.
inline constexpr double kLongAgo = 7.5;

struct State {
    Mode mode = Mode::Air;
    Direction sector = Direction::Any; ///< Of the climbing stick; Any at rest.
    bool crouched = false;
    bool refusing = false; ///< The held stick has had its refusal, so the game hears of it once.
    bool crushed = false;

    // On foot and in the air, in the frame of `body`.
    BodyId body = kStillBody;
    Vec3 position, facing = kForward, velocity;
    Vec3 carry; ///< Level velocity inherited from what it left. Steering does not brake it.
    double sinceJump = kLongAgo;
    AnchorRef released;

    /// What is shown, less where the body is: it fades, so that a grab or a step does not snap.
    Vec3 settle;
    double settleYaw = 0;
    double stamina = 1;

    // On an anchor, and on the way from `grip` to `target`.
    StoredPosition grip, target;
    MoveKind kind = MoveKind::Reach;
    Direction direction = Direction::Any; ///< Also of a step or dash on a surface.
    Detour detour = Detour::None;
    double duration = 1, progress = 0;

    Move move; ///< A vault, mantle or lowering, which also uses `progress`.
    SurfaceState surface;

    /// What no rule depends on while the anchor or body lasts, and so is not packed.
    struct Seen {
        Vec3 feet; ///< In the frame of the still level: where it falls from when what it is on goes.
        Vec3 facing = kForward, velocity;
        double brace = 0;             ///< How far the feet are on a wall, from 0 to 1.
        Mode cameFrom = Mode::Ground; ///< The pose of a mantle or a change-over begins as that of `grip` or `surface`.
        double changeOver = 1;        ///< From 0 to 1, as the limbs go from a surface to an anchor, or back.
        double stepCutAt = 1;         ///< The progress at which a dash cut the last step short.
    } seen;

    bool playsMove() const {
        return mode == Mode::Vault || mode == Mode::Mantle || (mode == Mode::Transition && kind == MoveKind::Lower);
    }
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
