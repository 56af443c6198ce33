// A character that walks, vaults and climbs. All of it is one value; the functions here are the only way to change it.
#pragma once
#include "piton/moves.hpp"

namespace piton {

enum class Mode : std::uint8_t { Ground, Air, Vault, Mantle, Anchor, Transition, Surface, Dash };
std::string_view nameOf(Mode mode);

/// Values that are not finite count as zero, and sticks are cut to a length of 1.
struct Input {
    Vec3 move;                                                   ///< A world direction, on foot and in the air.
    double climbRight = 0, climbUp = 0;                          ///< The stick as the character faces, while attached.
    Vec3 look;                                                   ///< Zero means the facing.
    bool crouch = false;                                         ///< Held.
    bool jump = false, drop = false, grab = false, dash = false; ///< True for the one step of the press.
    std::optional<double> dashSpeed; ///< The game's root motion in a dash, in m/s, in place of the profile's curve.
};

enum class EventKind : std::uint8_t {
    Jump,
    Land,
    Grab,       ///< The hands took an anchor or a surface.
    Release,    ///< They let go.
    AnchorLost, ///< The anchor was disabled, or its graph or body is gone. It also ends any phase.
    Refused,
    Crushed,
    Exhausted,
    PhaseBegin,
    PhaseTick,
    PhaseEnd,
};
std::string_view nameOf(EventKind kind);

struct Event {
    EventKind kind = EventKind::Jump;
    AnchorRef anchor;           ///< Scene::anchor gives its tags and data.
    Refusal refusal;            ///< For Refused and Crushed.
    const Clip* clip = nullptr; ///< For the phase events: into the profile.
    const Phase* phase = nullptr;
    double progress = 0; ///< Through the phase, from 0 to 1.
};

/// The events of one step, in order.
struct Events {
    std::array<Event, 16> items;
    std::uint32_t count = 0;

    const Event* begin() const { return items.data(); }
    const Event* end() const { return items.data() + count; }
};

/// Trivially copyable: a copy is a save, and assigning it back a restore. It holds no pointers.
class Character {
public:
    /// In the air at the origin.
    Character();

private:
    friend struct CharacterAccess;
    alignas(8) std::byte m_state[896];
};

enum class ClimbPhase : std::uint8_t { Rest, Start, Move, Settle };

/// What a game draws and animates from, in world space.
struct Status {
    Mode mode = Mode::Air;
    Transform pose; ///< Of the feet, with -Z forward. `mix` two of them to draw between steps.
    Vec3 facing;    ///< Level.
    Vec3 velocity;  ///< Its own, without that of what it is on.
    bool crouched = false;
    BodyId body = kStillBody;   ///< What it stands or hangs on.
    AnchorRef anchor;           ///< What it holds, crosses or is on its way to.
    double along = 0;           ///< Metres along that anchor.
    const Clip* clip = nullptr; ///< During a move: into the profile.
    double progress = 0;        ///< Through the move, the phase of a surface step, or the dash.
    double stamina = 1;

    /// On a surface.
    struct {
        ClimbPhase phase = ClimbPhase::Rest;
        bool cycleB = false;
        Direction direction = Direction::Any;
        double length = 0;        ///< Of the step.
        double right = 0, up = 0; ///< The velocity along the wall, for a blend space.
    } climb;
};

/// On the ground where there is some just below, else in the air. One that starts in a solid finds its way out.
Character spawn(const Context& context, Vec3 feet, Vec3 facing);
/// Hanging from the anchor nearest to `hands`, or from `anchor` where one is given. `facing` picks the side of a bar or
/// beam.
Verdict<Character> spawnAttached(const Context& context, Vec3 hands, Vec3 facing = {}, AnchorRef anchor = {});

/// Advances by `seconds`. Call it after physics has moved the bodies. It does not allocate. A time that is not positive
/// does nothing, and one above a quarter of a second counts as that.
Events step(const Context& context, Character& character, const Input& input, double seconds);

Status statusOf(const Context& context, const Character& character);

/// What `jump` would do now, on foot: for a prompt.
Verdict<Move> detectMove(const Context& context, const Character& character, Vec3 look = {});
/// Plays a vault or mantle that was planned for where the character is. It has begun if the events have a PhaseBegin.
Events startMove(const Context& context, Character& character, const Move& move);
/// Lets go of everything and flies off at this velocity: a hit, or a hand-over in mid-air.
Events launch(const Context& context, Character& character, Vec3 velocity);

/// For Shared::claim, after each step.
Claim claimOf(const Context& context, const Character& character);

/// A character for the wire: at most 32 bytes on an anchor, from one anchor to another, or on a surface.
/// A vault, a mantle or a lowering carries its whole path, and takes about 120.
struct Packed {
    std::array<std::byte, 255> bytes{};
    std::uint8_t size = 0;

    std::span<const std::byte> span() const { return {bytes.data(), size}; }
    friend bool operator==(const Packed&, const Packed&) = default;
};
Packed pack(const Character& character);
/// False, with the character untouched, for bytes that are cut, senseless or of a newer version. Of the old state only
/// the last place stays: that is where it falls from, should the anchor or body in the bytes not be loaded.
bool unpack(std::span<const std::byte> bytes, Character& character);
/// Rounds the state to what `pack` keeps. A client and a server that both call it after each step choose the same
/// moves.
void quantise(Character& character);

} // namespace piton
