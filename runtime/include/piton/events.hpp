// What happened to a character during a step.
#pragma once
#include "piton/refusal.hpp"
#include "piton/scene.hpp"

#include <array>

namespace piton {

enum class EventKind : std::uint8_t {
    Jump,        ///< It jumped from the ground, or from an anchor.
    Land,        ///< It reached the ground after a fall, a vault or a mantle.
    Grab,        ///< It attached to an anchor or a surface.
    Release,     ///< It let go, or was knocked off.
    AnchorLost,  ///< What it held is gone or disabled, or has turned too far, so it falls. Event::refusal says which.
    Refused,     ///< The input asked for something that the rules do not allow. Event::refusal says why.
    Crushed,     ///< Something moved into the character and left no room, or a solid appeared round it.
    Exhausted,   ///< It ran out of stamina and fell.
    PhaseBegin,  ///< A phase of a move's clip began.
    PhaseTick,   ///< Sent once in each step that ends during a move.
    PhaseEnd,    ///< A phase ended, or was interrupted.
    Interrupted, ///< The way of a move has shut, or its end is taken. It backs out, or falls with Release.
};
/// The name that traces use, such as "grab".
std::string_view nameOf(EventKind kind);

/// Something that happened during a step, for the game's animation, sound and logic.
struct Event {
    EventKind kind = EventKind::Jump;
    AnchorRef anchor;             ///< The anchor involved, if any. Scene::anchor gives its tags and data.
    Refusal refusal;              ///< Why it happened; see `hasReason`.
    const Clip* clip = nullptr;   ///< For the phase events, and a refusal of one clip. It points into the profile.
    const Phase* phase = nullptr; ///< For the phase events, otherwise null. It points into `clip`.
    double progress = 0;          ///< How much of the phase has passed, from 0 to 1.
    double speed = 0;             ///< For Land: how fast it came down onto the ground, in m/s.
};

/// Whether the event's `refusal` says why it happened. That of a Release does only if the character was knocked off.
inline bool hasReason(const Event& event) {
    return event.kind == EventKind::Refused || event.refusal.rule != Rule::NothingAhead;
}

/// A surface that the character met in a step.
struct Touch {
    Vec3 point, normal; ///< The normal points towards the character.
    BodyId body = kStillBody;
    EngineRef engine;
    /// In newtons: its weight on what carries it, or `ground.pushForce` into what it walks against. Piton itself moves
    /// nothing; see `pushBodies` and `weighOnBodies` in piton/bullet.hpp.
    Vec3 force;
    double speed = 0; ///< Of a bump: how fast the character was going into the surface, in m/s.
};

/// What the character touched in one step.
struct Touches {
    std::optional<Touch> ground; ///< What it stands on at the end of the step.
    std::optional<Touch> hold;   ///< What it then hangs from, climbs or crosses. Empty on an anchor with no collision.
    std::array<Touch, 4> bumpItems;
    std::uint32_t bumpCount = 0;

    /// The walls and ceilings that it ran into, one for each object.
    std::span<const Touch> bumps() const { return {bumpItems.data(), bumpCount}; }
};

/// All the events of one step, in order. A long step that would have more than fit ends early instead.
struct Events {
    std::array<Event, 48> items;
    std::uint32_t count = 0;
    Touches touches{};

    const Event* begin() const { return items.data(); }
    const Event* end() const { return items.data() + count; }
};

} // namespace piton
