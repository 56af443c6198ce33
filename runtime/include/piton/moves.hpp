// The rules, as queries that change nothing. A game with a controller of its own needs only these.
#pragma once
#include "piton/scene.hpp"

#include <array>

namespace piton {

/// Why not. `nameOf` gives the profile key where one decides; docs/rules.md explains each.
enum class Rule : std::uint8_t {
    NothingAhead,
    DetectAngle,
    NotClimbable,
    Blocked,
    Disabled,
    Taken,
    NotOffered,
    LedgeMinHeight,
    LedgeMinDepth,
    LedgeFingerRoom,
    LedgeMinLength,
    Buried,
    GroundMaxSlope,
    NoRoom,
    NoFooting,
    NoLanding,
    PathBlocked,
    VaultMaxHeight,
    VaultMaxDepth,
    VaultMaxDrop,
    MantleMaxHeight,
    MantleMinDepth,
    BodyCrouchHeight,
    NoLink,
    ClimbReach,
    ClimbLeapSide,
    ClimbLeapUp,
    ClimbLeapDown,
    GroundJumpHeight,
    SurfaceMode,
    SurfaceMinSlope,
    SurfaceMaxOverhang,
    NoSurface,
    Stamina,
    SideOfStairs,
};
std::string_view nameOf(Rule rule);

struct Refusal {
    Rule rule = Rule::NothingAhead;
    double value = 0, limit = 0; ///< What was measured and what the rule allows; both 0 where it has no figure.
    Vec3 at;
    BodyId body = kStillBody; ///< What is in the way.
};

/// One sentence, such as "the obstacle is 1.6 m high; vault.maxHeight is 1.25".
std::string describe(const Refusal& refusal);

/// A value, or the reason that there is none.
template <class Value>
class [[nodiscard]] Verdict {
public:
    Verdict(const Value& value) : m_value(value) {}
    Verdict(const Refusal& refusal) : m_refusal(refusal) {}

    explicit operator bool() const { return m_value.has_value(); }
    const Value& operator*() const { return *m_value; }
    const Value* operator->() const { return &*m_value; }
    const Refusal& refusal() const { return m_refusal; }

private:
    std::optional<Value> m_value;
    Refusal m_refusal;
};

/// Receives everything that the rules look at, in world space.
class DebugDraw {
public:
    virtual ~DebugDraw() = default;
    /// A ray has a radius of 0, and an overlap test no motion. `hit` is null where the way is clear.
    virtual void probe(const Capsule& shape, const Vec3& motion, const Hit* hit) = 0;
    virtual void target(std::string_view name, const Vec3& point) = 0;
    virtual void refusal(const Refusal& refusal) = 0;
};

/// What a query or a step looks at. It owns nothing, and is cheap to make for each call.
struct Context {
    const CollisionWorld& collision;
    const Profile& profile;
    const Scene* scene = nullptr; ///< Without one, only live probes answer.
    const Shared* shared = nullptr;
    std::uint32_t character = 0; ///< Whose claims in `shared` are its own.
    DebugDraw* debug = nullptr;
};

/// A place on the edge of a top.
struct Ledge {
    Vec3 point;  ///< On the lip.
    Vec3 normal; ///< Of the wall: level, towards the side that the character is on.
    BodyId body = kStillBody;
    AnchorRef anchor;                           ///< None where live probes found it.
    Actions allowed = kHang | kMantle | kVault; ///< What the graph lets the rules try.
};

/// A proven path. Places are in the world as it was when the move was planned; `sampleMove` follows the body since.
struct Move {
    MoveKind kind = MoveKind::Vault;
    bool endsCrouched = false;
    std::uint16_t clip = 0; ///< Index into the profile's clips.
    double duration = 0;
    Ledge ledge;
    Vec3 wall;           ///< The point of the wall that the character faces.
    Vec3 ledgeTarget;    ///< Warp target: `move.handDepth` behind the lip.
    Vec3 start, landing; ///< Of the feet. `landing` is the second warp target.
    Vec3 startFacing, endFacing;
    BodyId landingBody = kStillBody;
    Transform frame; ///< Where `ledge.body` was.

    /// The built-in path, for Piton's own use.
    struct Waypoint {
        float x = 0, y = 0, z = 0, time = 0;
    };
    std::array<Waypoint, 5> waypoints{};
    std::uint8_t waypointCount = 0;
};

struct MoveSample {
    Vec3 position, facing;
    std::uint32_t phase = 0; ///< Index into the clip's phases.
    bool finished = false;
};

/// The nearest ledge ahead that is low enough to mantle: from the graph, else from live probes.
Verdict<Ledge> findLedge(const Context& context, Vec3 feet, Vec3 facing);

/// Where the feet are while hanging from a ledge. It is refused where fingers do not hold, unless the ledge is an
/// anchor's.
Verdict<Vec3> planHang(const Context& context, const Ledge& ledge);
Verdict<Move> planVault(const Context& context, const Ledge& ledge, Vec3 feet, Vec3 facing);
Verdict<Move> planMantle(const Context& context, const Ledge& ledge, Vec3 feet, Vec3 facing);

/// "What could I do here?": a vault where there is floor beyond, else a mantle. A `look` that points well upwards
/// asks for the highest ledge, and for a mantle rather than a vault.
Verdict<Move> detectMove(const Context& context, Vec3 feet, Vec3 facing, Vec3 look = {});

/// For a server: whether the move that a client claims is what the rules give from its start, within `tolerance`
/// metres. Play the move that comes back, not the claim. That the client was at the start is for the game to check.
Verdict<Move> confirmMove(const Context& context, const Move& claim, double tolerance = 0.1);

/// The move `seconds` after its start, in the world as it is now. Nothing once its body is gone.
std::optional<MoveSample> sampleMove(const Context& context, const Move& move, double seconds);

struct Mismatch {
    AnchorRef anchor;
    Actions action = 0; ///< 0 where the collision world does not have the anchor's body.
    Refusal refusal;
};
/// For a game's own tests: each action of a placed graph that the game's collision allows nowhere along its anchor.
/// It shows a wrong scale or axis, and collision that differs from the mesh that was baked. An anchor that
/// another body is in the way of gets the benefit of the doubt, since each body is baked alone. It allocates.
std::vector<Mismatch> checkGraph(const Context& context, GraphKey key = 0);

} // namespace piton
