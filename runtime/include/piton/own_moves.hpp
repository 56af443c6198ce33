// A game's own moves, such as swimming or a grappling hook. Derive from OwnMove, add it to a MoveSet, and put that in
// Context::moves. Distances are in metres, times in seconds, and positions in world space.
#pragma once
#include "piton/directions.hpp"
#include "piton/pose.hpp"

#include <algorithm>
#include <cstring>
#include <type_traits>

struct PitonMoves;

namespace piton {

class Actor;
class OwnMove;

/// What the character met as a move took it along.
struct Travel {
    std::optional<Hit> wall; ///< The first surface that is too steep to stand on.
    bool isOnGround = false;
};

/// A character, as a move sees and drives it. It lasts only for the call that is given it.
class Mover {
public:
    const Context& context() const;
    /// A button press is true only in the first part of a step.
    const Input& input() const;
    Mode mode() const;
    /// Null unless the mode is Mode::Own.
    const OwnMove* playing() const;
    Vec3 feet() const;
    Vec3 facing() const;
    /// In m/s. It leaves out the velocity of any body that the character is on, or has jumped from.
    Vec3 velocity() const;
    /// The frame that OwnMove::show poses the character in.
    Transform frame() const;
    /// Whether it is in the air, or in a move of the game's that neither walks nor rests.
    bool isAloft() const;
    /// Whether Piton answers `jump` now: on the ground, on a hold, or just after losing either.
    bool canJump() const;
    /// The first surface that the body would hit on this way. It does not move.
    std::optional<Hit> sweep(Vec3 motion) const;
    /// Whether a body of this height has room where the character is.
    bool fits(double height) const;

    /// This move's own bytes in the character. They start as zeros, and stay as they are while other moves play. Only
    /// those that are not zero take room in a packed character.
    std::span<const std::byte> memory() const;
    void setMemory(std::span<const std::byte> bytes);
    /// The same as a value, which must have no pointers and no padding.
    template <class Value>
    Value recall() const {
        static_assert(std::is_trivially_copyable_v<Value>);
        Value value{};
        std::memcpy(static_cast<void*>(&value), memory().data(), std::min(sizeof value, memory().size()));
        return value;
    }
    template <class Value>
    void remember(const Value& value) {
        setMemory(std::as_bytes(std::span(&value, 1)));
    }
    /// Uses up these presses, so that nothing else answers them, now or from the input buffer.
    void spend(Buttons presses);

    // The rest is for OwnMove::step. It does nothing once the move has handed back.

    /// The drawn facing follows smoothly.
    void setFacing(Vec3 facing);
    /// The height of the body until the move ends. It is at least twice `body.radius`.
    void setHeight(double height);
    /// Says that the character can stay like this for as long as the player likes, as a swimmer can. The explorer then
    /// plays on from here.
    void setResting(bool rests);

    /// Moves the body through the air, and along whatever it meets. With a `body`, the character is carried by that
    /// body, and `velocity` is relative to it.
    Travel travel(Vec3 velocity, double seconds, BodyId body = kStillBody);
    /// Moves it along the ground, over steps and slopes.
    Travel walk(Vec3 velocity, double seconds);

    // Each of these hands the character back to Piton, which uses the time that `travel` and `walk` have left over.
    // Those that return false have changed nothing.

    /// Into the air, with no event.
    void fly(Vec3 velocity);
    /// The same with a Jump event. It may then catch the ledge that it last let go of.
    void jump(Vec3 velocity);
    /// Onto the ground under its feet, if there is room to crouch. There is a Land event if it was aloft.
    bool stand();
    /// Onto an anchor or a ledge that it has passed in this call, as in a jump with the stick pointing `towards` it.
    bool catchHold(Vec3 towards);
    /// Onto the anchor that `grab` would take from here.
    bool grab();
    /// Into a vault, mantle or climb-over that was planned from here, such as by `detectMove`.
    bool cross(const Move& move);

private:
    friend struct MoverAccess;
    Mover(Actor& actor, std::size_t move);
    bool plays() const;

    Actor& m_actor;
    std::size_t m_move;
    Vec3 m_from;
    double m_spent = 0;
    bool m_hasMetWall = false;
};

/// One way of moving. It must keep all that changes in Mover::memory, and depend only on what the Mover gives it:
/// that is what lets a character be copied, packed and rolled back. It is called from any thread that steps.
class OwnMove {
public:
    struct Traits {
        std::string_view name; ///< For Status::ownMove and traces. The text must outlive the move.
        /// The input that starts and drives it, besides the sticks. The explorer and the AI try only this.
        Buttons buttons = 0;
        bool usesLook = false;
        std::size_t memorySize = 0; ///< In bytes.
    };

    explicit OwnMove(const Traits& given) : traits(given) {}
    virtual ~OwnMove() = default;

    /// Whether a character with this profile has the move.
    virtual bool isOn(const Profile& /*profile*/) const { return true; }
    /// Asked at least 60 times a second, in every mode, unless this move plays. Return true to take the character
    /// over. One that holds on to something then lets go, with a Release event.
    virtual bool starts(Mover& mover) const = 0;
    /// Drives the character for at most 1/60 s.
    virtual void step(Mover& mover, double seconds) const = 0;
    /// Changes a standing pose into the move's own. Unlike elsewhere, the pose is in Mover::frame: the feet are at the
    /// origin, and -Z is forward. A limb with a weight is a contact.
    virtual void show(const Mover& /*mover*/, Pose& /*pose*/) const {}

    const Traits traits;
};

/// The moves of a game, in the order in which they are asked whether they start. A client and its server must add the
/// same moves in the same order.
class MoveSet {
public:
    static constexpr std::size_t kMostMoves = 16;
    static constexpr std::size_t kMostMemory = 96; ///< In bytes, for all moves together.

    /// Borrows the move. Returns what is wrong, such as a name that is taken, or an empty string.
    std::string_view add(const OwnMove& move);
    std::span<const OwnMove* const> all() const { return {m_moves.data(), m_count}; }

private:
    friend class Mover;
    /// Where a move's memory begins.
    std::size_t offsetOf(std::size_t index) const { return m_offsets[index]; }

    std::array<const OwnMove*, kMostMoves> m_moves{};
    std::array<std::size_t, kMostMoves + 1> m_offsets{};
    std::size_t m_count = 0;
};

/// For `piton_register_moves` in piton/piton.h: adds a move that is written in C++. The move must last as long as the
/// library is loaded. If it returns false, the tool that loaded the library says why.
bool addMove(PitonMoves* moves, const OwnMove& move);

} // namespace piton
