// A character controller that walks, vaults and climbs. Its whole state is one value, a Character, which only the
// functions here change. Distances are in metres, times in seconds, and positions in world space.
#pragma once
#include "piton/events.hpp"
#include "piton/input.hpp"
#include "piton/moves.hpp"

namespace piton {

/// What the character is doing.
enum class Mode : std::uint8_t {
    Ground,     ///< Standing or walking.
    Air,        ///< Jumping or falling.
    Vault,      ///< Going over an obstacle.
    Mantle,     ///< Pulling itself up onto a ledge.
    Anchor,     ///< Attached to an anchor, such as a ledge, a bar or a ladder.
    Transition, ///< Moving from one anchor to another, or lowering itself from a top into a hang.
    Surface,    ///< Climbing freely on a wall, with no anchor.
    Dash,       ///< Making a burst of speed on such a wall.
    Own,        ///< Playing one of the game's own moves. Status::ownMove has its name.
};
/// The name that traces use, such as "ground".
std::string_view nameOf(Mode mode);

/// The whole state of one character. It is trivially copyable and has no pointers: copy it to save, and assign the copy
/// back to restore.
class Character {
public:
    /// A character in the air at the origin. Use `spawn` to place one.
    Character();

private:
    friend struct CharacterAccess;
    alignas(8) std::byte m_state[2048];
};

/// The stages of climbing on a surface, which goes one step at a time. On an anchor there are only Rest and Move.
enum class ClimbPhase : std::uint8_t {
    Rest,   ///< Not moving.
    Start,  ///< The wind-up before the first step.
    Move,   ///< Making a step.
    Settle, ///< Coming to rest after the last step.
};

/// What a game draws and animates from, in world space.
struct Status {
    Mode mode = Mode::Air;
    Transform pose; ///< The origin is at the feet, and -Z is forward. `mix` two poses to draw between steps.
    Vec3 facing;    ///< A horizontal unit vector.
    Vec3 velocity;  ///< In m/s. It leaves out the velocity of the body that the character stands or hangs on.
    bool crouched = false;
    BodyId body = kStillBody;   ///< The body that it stands or hangs on.
    AnchorRef anchor;           ///< What it holds, is crossing or is moving to. Empty on a ledge that no graph has.
    double along = 0;           ///< Metres from the start of that anchor, or of its way along such a ledge.
    const Clip* clip = nullptr; ///< The clip being played, or null outside a move. It points into the profile.
    double progress = 0;        ///< From 0 to 1, through the current move, ClimbPhase or dash.
    double stamina = 1;         ///< From 1 (rested) to 0 (exhausted).

    /// Filled in for Mode::Surface and Mode::Dash; and for Mode::Anchor, where a step is the travel of one hand.
    struct {
        ClimbPhase phase = ClimbPhase::Rest;
        bool cycleB = false; ///< Flips with each step, so that the animation can alternate the leading hand.
        Direction direction = Direction::Any; ///< The direction of the step or dash. Any at rest.
        double length = 0;                    ///< The length of the step or dash, in metres.
        double right = 0, up = 0;             ///< The velocity along the wall in m/s, for a blend space.
    } climb;

    std::string_view ownMove{}; ///< In Mode::Own, the name of the move. It lasts as long as that move does.
    /// Whether it can remain as it is: on the ground, an anchor or a surface, or in a move of the game's that rests.
    bool canStay = false;
};
/// The name of its own move if it plays one, and else that of its mode.
inline std::string_view stateNameOf(const Status& status) {
    return status.ownMove.empty() ? nameOf(status.mode) : status.ownMove;
}

/// Makes a character at `feet`: standing if there is ground just below, otherwise in the air. One that starts inside a
/// solid is pushed out.
Character spawn(const Context& context, Vec3 feet, Vec3 facing);
/// Makes a character that is attached to the anchor nearest to `hands`, or to `anchor` if one is given. `facing` picks
/// the side of a bar or beam. Where `detect.hang` allows, a ledge at `hands` needs no anchor. It is refused if there is
/// no such anchor, or if the character cannot hang there.
Verdict<Character> spawnAttached(const Context& context, Vec3 hands, Vec3 facing = {}, AnchorRef anchor = {});

/// Advances the character by `seconds`. Call it after physics has moved the bodies. It does not allocate. A time of
/// zero or less does nothing, and longer times are clamped to 0.25 s.
Events step(const Context& context, Character& character, const Input& input, double seconds);

/// Where the character is now, and what it is doing.
Status statusOf(const Context& context, const Character& character);

/// The vault or mantle that `jump` would start now, for showing a prompt. It is refused with Rule::NoFooting unless the
/// character is on the ground.
Verdict<Move> detectMove(const Context& context, const Character& character, Vec3 look = {});
/// Starts a vault or mantle that was planned from the character's position, or from in sight of it and within a body's
/// height. If it could not start, the events have no PhaseBegin.
Events startMove(const Context& context, Character& character, const Move& move);
/// Makes the character let go and fly off at `velocity`, in m/s. Use it for a knock-back, or to take over from the
/// game's own controller in mid-air. It does not take the ledge that it left again in that flight. On the ground
/// it slides out, at `ground.slideDeceleration`.
Events launch(const Context& context, Character& character, Vec3 velocity);

/// The place that the character hangs at or is moving to, if any. Pass it to Shared::claim after each step.
Claim claimOf(const Context& context, const Character& character);

/// A character serialised for the network. It takes at most 32 bytes on an anchor, between two anchors or on a surface.
/// A vault, mantle or lowering includes its whole path, and takes up to 160. A move to or from a ledge that no graph
/// has takes up to 60. What the game's own moves remember comes on top.
struct Packed {
    std::array<std::byte, 255> bytes{};
    std::uint8_t size = 0;

    std::span<const std::byte> span() const { return {bytes.data(), size}; }
    friend bool operator==(const Packed&, const Packed&) = default;
};
Packed pack(const Character& character);
/// Restores a packed character. Returns false, and leaves `character` unchanged, if the bytes are truncated, invalid or
/// of a newer version. If they name an anchor or body that is not loaded, the character falls from where it was before
/// the call.
bool unpack(std::span<const std::byte> bytes, Character& character);
/// Rounds the state to the precision that `pack` keeps. A client and a server that both call it after each step choose
/// the same moves.
void quantise(Character& character);

} // namespace piton
