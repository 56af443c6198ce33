// Queries that find and plan vaults, mantles and hangs. They change nothing, and are all that a game with its own
// character controller needs. Distances are in metres, times in seconds, and positions in world space.
#pragma once
#include "piton/context.hpp"

#include <array>

namespace piton {

/// A point on a lip: the edge where a wall meets the top above it.
struct Ledge {
    Vec3 point;  ///< A point on the lip.
    Vec3 normal; ///< The wall's normal: horizontal, and towards the character's side.
    BodyId body = kStillBody;
    AnchorRef anchor;              ///< Empty if live probes found the ledge.
    Actions allowed = kAllActions; ///< The actions that the graph allows here.
    double lean = 0; ///< How much further out than usual a body hangs here, to clear a wall that leans back or bulges.
};

/// How a character comes up to a ledge. It decides the clip, and the pace of the move.
struct Gait {
    Vec3 velocity{};       ///< In m/s, relative to the ground. Only its level part counts.
    Foot foot = Foot::Any; ///< The foot that is ahead. With Any, a clip for either may be chosen.
    /// The index of the one clip to play, whatever its `when` says; see `findClip`. No other move is tried.
    std::optional<std::uint16_t> clip{};
};

/// A vault, mantle, climb-over or lowering whose path has been checked against collision. Its positions are in world
/// space at the time of planning. If the ledge's body has moved since then, `sampleMove` follows it.
struct Move {
    MoveKind kind = MoveKind::Vault;
    bool endsCrouched = false; ///< True if there is no room to stand at the landing.
    std::uint16_t clip = 0;    ///< Index into the profile's clips.
    double duration = 0;       ///< In seconds.
    Ledge ledge;
    Vec3 wall;           ///< The point of the wall that the character faces.
    Vec3 ledgeTarget;    ///< The first warp target: `move.handDepth` behind the lip.
    Vec3 start, landing; ///< Where the feet start and end. `landing` is the second warp target.
    Vec3 startFacing, endFacing;
    BodyId landingBody = kStillBody;
    Transform frame; ///< The pose of `ledge.body` when the move was planned.

    /// The built-in path, for Piton's own use.
    struct Waypoint {
        float x = 0, y = 0, z = 0, time = 0;
    };
    std::array<Waypoint, 5> waypoints{};
    std::uint8_t waypointCount = 0;

    Vec3 velocity{}; ///< The level velocity of the Gait that it was planned for.
    Vec3 heading{};  ///< The level direction in which it crosses the lip, if that is not square to the wall.
    /// The stretch of the clip that is played, in fractions. A run-through clip leaves out what there is no room for.
    double clipBegin = 0, clipEnd = 1;
    /// Why a clip that suits the move better could not be played, if there is one.
    std::optional<Refusal> passedOver{};

    /// The path of a move that carries a run, for Piton's own use.
    struct Run {
        float entry = 0, slowest = 0;     ///< Level speeds, as shares of the last.
        float risen = 0, falls = 0;       ///< Fractions of the duration.
        float top = 0;                    ///< Metres above the start.
        float takeOff = 0, touchDown = 1; ///< Fractions of a run-through clip.
    } run{};
};

/// Where a character is at one moment of a move.
struct MoveSample {
    Vec3 position, facing;   ///< `position` is that of the feet.
    std::uint32_t phase = 0; ///< Index into the clip's phases.
    bool finished = false;
    double progress = 0; ///< The fraction of the clip to show.
    Vec3 velocity{};     ///< In m/s, leaving out that of the ledge's body.
};

/// The nearest ledge ahead that is low enough to mantle. It tries the graph first, then live probes: collision queries
/// made at run time.
Verdict<Ledge> findLedge(const Context& context, Vec3 feet, Vec3 facing);

/// Where the feet would be while hanging from a ledge. It is refused if there is no room for the body. A ledge that is
/// not an anchor is also refused if the fingers could not hold it.
Verdict<Vec3> planHang(const Context& context, const Ledge& ledge);
/// Plans a vault over the ledge, from `feet` to the ground beyond it.
Verdict<Move> planVault(const Context& context, const Ledge& ledge, Vec3 feet, Vec3 facing);
/// Plans a mantle from `feet` onto the top behind the ledge.
Verdict<Move> planMantle(const Context& context, const Ledge& ledge, Vec3 feet, Vec3 facing);
/// Plans a climb over the ledge and whatever stands on it, such as a railing, from `feet` on the ground or in a hang.
Verdict<Move> planClimbOver(const Context& context, const Ledge& ledge, Vec3 feet, Vec3 facing);

/// Finds a ledge ahead and plans a move for it: a vault if there is floor beyond, otherwise a mantle, and failing that
/// a climb-over. The move may shift sideways by up to `move.sideShift` to fit. A `look` that points well upwards
/// prefers the highest ledge, and a mantle to a vault.
/// `gait` is for a character that is running, or whose game chooses the clip.
Verdict<Move> detectMove(const Context& context, Vec3 feet, Vec3 facing, Vec3 look = {}, const Gait& gait = {});

/// For a server: checks that a move sent by a client is one that the rules give from its start, with its clip and
/// velocity, within `tolerance` metres. Play the returned move, not the client's. The game must check for itself that
/// the client really was at the start, and that fast.
Verdict<Move> confirmMove(const Context& context, const Move& claim, double tolerance = 0.1);

/// Samples a move `seconds` after its start, following its body to where that is now. Returns nothing if the body is
/// gone.
std::optional<MoveSample> sampleMove(const Context& context, const Move& move, double seconds);

/// An action that a graph offers at an anchor, but that the game's collision does not allow.
struct Mismatch {
    AnchorRef anchor;
    Actions action = 0; ///< The action that failed, or 0 if the collision world lacks the anchor's body.
    Refusal refusal;
};
/// For a game's own tests: checks a graph in the scene against the game's collision, and lists each action that works
/// nowhere along its anchor. This reveals a wrong scale or axis, or collision that differs from the baked mesh. An
/// anchor that is blocked by another body is not reported, since each body is baked alone. It allocates.
std::vector<Mismatch> checkGraph(const Context& context, GraphKey key = 0);

} // namespace piton
