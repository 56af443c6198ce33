// A profile: a character's size, and what it can do. Units are metres, seconds and degrees. docs/profile.md gives each
// setting's meaning, unit and range.
#pragma once
#include "piton/math.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace piton {

/// Which ledges are mantled from the air without a button press: none, those up to `mantle.shortHeight`, or all.
enum class AirMantle : std::uint8_t { Off, Short, All };
/// Which walls can be climbed without anchors: none, those marked as climbable, or all.
enum class SurfaceMode : std::uint8_t { Off, Tagged, Everywhere };
/// Where ledges that no graph has are hung from: nowhere, on moving bodies, or on the static level too.
enum class LiveHang : std::uint8_t { Off, Bodies, Everywhere };
/// When running at an obstacle vaults it with no press: never, while sprinting, or always.
enum class AutoVault : std::uint8_t { Off, Sprint, Always };
/// Which ways `jump` leaves an anchor where there is no link: none, away from the wall, or any.
enum class FreeLeap : std::uint8_t { Off, Back, All };

/// The settings of a profile. The field `a.b` is the key "a.b" in a profile file.
struct Tuning {
    /// The size of the capsule. `handHeight` is from the feet to the hands, hanging. `mass` is in kilograms.
    struct {
        double radius = 0.3, height = 1.8, crouchHeight = 1.2, handHeight = 2.0, mass = 80;
    } body;
    /// Walking and jumping.
    struct {
        double speed = 4, crouchSpeed = 2, acceleration = 40, turnSpeed = 720;
        double stepHeight = 0.35, maxSlope = 45, jumpHeight = 1, pushForce = 500;
        double sprintSpeed = 6.5, slideDeceleration = 10;
    } ground;
    double gravity = 9.81; ///< In m/s².
    /// What counts as a ledge.
    struct {
        double minHeight = 0.5, minDepth = 0.05, minLength = 0.4, fingerRoom = 0.1, maxSlope = 62;
    } ledge;
    /// How a character looks for a ledge.
    struct {
        double reach = 1, angle = 45;
        bool live = true;
        int probes = 6;
        LiveHang hang = LiveHang::Bodies;
        double lookAhead = 0.15;
    } detect;
    /// Common to all moves.
    struct {
        double maxSpeed = 7, settleSpeed = 3, clearance = 0.04, handDepth = 0.1, sideShift = 0.3, lookAhead = 0.15;
        double runSpeed = 1, maxRate = 1.5;
    } move;
    /// Going over an obstacle.
    struct {
        double maxHeight = 1.25, maxDepth = 0.6, maxDrop = 1, landingGap = 0.15, descent = 2;
        AutoVault automatic = AutoVault::Off; ///< The key "vault.auto".
        bool anywhere = false;
    } vault;
    /// Pulling up onto a ledge.
    struct {
        double shortHeight = 1.25, maxHeight = 2.25, depth = 0.35, minDepth = 0.1;
    } mantle;
    /// Steering, catching anchors and mantling in the air.
    struct {
        bool grab = true;
        AirMantle mantle = AirMantle::Short;
        double mantleDelay = 0.5, mantleMinHeight = 0.1, lookAngle = 45;
        double reach = 0.3, acceleration = 10, maxFallSpeed = 50, maxCatchSpeed = 15;
    } air;
    /// Moving along anchors, and between them.
    struct {
        double speed = 1, reach = 1, leapSide = 2.5, leapUp = 1.5, leapDown = 2.5, maxDrop = 4;
        double wallGap = 0.12, grabReach = 0.8, swingSpeed = 4, deadZone = 0.1, hysteresis = 8, maxLean = 10;
        double maxTilt = 45;
        bool needsCollision = true;
        FreeLeap freeLeap = FreeLeap::Back;
        double leapSpeed = 3.5, hopSpeed = 2;
        double sprintSpeed = 0; ///< 0 stands for twice `speed`.
    } climb;
    /// Climbing freely on a wall, with no anchors.
    struct {
        SurfaceMode mode = SurfaceMode::Tagged;
        double minSlope = 45, maxOverhang = 30, standOff = 0.25, roughness = 0.3;
        double shortStep = 0.4, startTime = 1.0 / 3, moveTime = 1.0 / 3, settleTime = 1.0 / 3;
    } surface;
    /// A burst of speed on such a wall.
    struct {
        double distance = 1.5, pause = 0.2, rise = 0.1, decay = 0.3;
    } dash;
    /// Tiring on such a wall. Stamina runs from 1 to 0.
    struct {
        bool enabled = false;
        double drain = 0.05, dashCost = 0.2, recovery = 0.35;
    } stamina;
    /// Placing the hips and limbs; see piton/pose.hpp.
    struct {
        double hipGap = 0.24, legReach = 0.75, stride = 0.4, blendTime = 0.26, reachTime = 0.2, limbSpeed = 9;
        double strength = 28;
    } pose;
    /// What a bake looks for, and how finely.
    struct {
        bool ledges = true, fixtures = true;
        double spacing = 0.2, linkSpacing = 1, tolerance = 0.02, cornerAngle = 40;
        double minHoldLength = 0.08, maxGripWidth = 0.16, maxBeamWidth = 0.45, minFixtureLength = 1;
    } bake;
    /// Crossing what is too high to vault and too thin to stand on.
    struct {
        bool enabled = true;
        double maxRise = 1.25, maxSetback = 0.5;
    } climbOver;
    /// How late, and how early, a press still counts.
    struct {
        double coyoteTime = 0.12, buffer = 0.15;
    } input;
    /// Riding a zip line.
    struct {
        double drag = 0.1, maxSpeed = 13;
    } zip;
    /// Swinging on a rope.
    struct {
        double pump = 2, drag = 0.05, maxAngle = 75;
    } rope;
    /// The moves of Piton::abilities. They act only in a game that adds them; see piton/abilities.hpp.
    struct {
        struct {
            bool enabled = false;
            double height = 1;
        } doubleJump;
        struct {
            bool enabled = false;
            double distance = 3, time = 0.25;
        } airDash;
        struct {
            bool enabled = false;
            double sink = 2, speed = 6;
        } glide;
        struct {
            bool enabled = false;
            double time = 1.5, gravity = 0.2, push = 6;
        } wallRun;
        struct {
            bool enabled = false;
            double height = 0.7, deceleration = 4, crawlSpeed = 1.2;
        } slide;
    } abilities;
};

/// How a character holds on to an anchor.
enum class Stance : std::uint8_t {
    Hang,    ///< Hanging by the hands in front of it: ledges and holds.
    Swing,   ///< Hanging right below it, facing either way: bars.
    Climb,   ///< Climbing along it with hands and feet: pipes and ladders.
    Balance, ///< Standing on it, facing along it: beams.
    Zip,     ///< Hanging below it, and carried along by gravity: zip lines.
    Rope,    ///< Holding on to it, while it swings from its upper end: ropes.
};

/// A kind of anchor, such as "ledge" or "ladder". A game may add its own.
struct AnchorType {
    std::string name;
    Stance stance = Stance::Hang;
    double speed = 1;                 ///< The speed along it, as a multiple of `climb.speed`.
    double handSpacing = 0.4;         ///< The distance between the hands.
    double offsetOut = 0;             ///< Moves the character further out from the anchor than the stance does.
    double offsetUp = 0;              ///< Raises the character.
    std::vector<std::string> leadsTo; ///< The types that it links to; empty means all.
    /// For Stance::Climb: whether it has rungs like a ladder, or is one pole like a pipe. If it is not set, the type
    /// has rungs unless the hands are close together.
    std::optional<bool> rungs{};
};

enum class MoveKind : std::uint8_t {
    Vault,       ///< Over an obstacle, to the ground beyond.
    ShortMantle, ///< A hop onto a ledge no higher than `mantle.shortHeight`.
    Mantle,      ///< Up a higher ledge, then across onto its top.
    Lower,       ///< From the top of a ledge into a hang.
    Corner,      ///< Round a corner to the next anchor.
    Reach,       ///< Hand over hand to a nearby anchor.
    Leap,        ///< Through the air to another anchor.
    Drop,        ///< Down to a lower anchor. A link's Drop may also end on the ground.
    Grab,        ///< From the ground to an anchor that can be reached standing.
    Jump,        ///< From the ground to an anchor that takes a jump.
    StepOff,     ///< From an anchor onto ground that is level with the feet.
    ClimbOver,   ///< Up and over a fence or a railing, or onto a parapet that is set back on a ledge.
};

/// The eight directions of the stick, as the character sees the wall. Back is away from the wall, and Any means no
/// particular direction.
enum class Direction : std::uint8_t { Right, UpRight, Up, UpLeft, Left, DownLeft, Down, DownRight, Back, Any };

/// The input that may call a move off: any combination of the bits below.
using Cancels = std::uint8_t;
inline constexpr Cancels kByStick = 1, kByDrop = 2, kByJump = 4;

/// A part of a move. The game gets an event when it begins and when it ends.
struct Phase {
    std::string name;
    double begin = 0;       ///< As a fraction of the clip's duration. It lasts until the next phase begins.
    bool collision = false; ///< Whether the game's own collision with the level should be on.
    bool gravity = false;   ///< Whether the game's own gravity should be on.
    double tuck = 0;        ///< Metres that the legs are drawn up. Collision checks leave out that much of them.
    /// What calls the move off during this phase. The character goes back to where it began, except in the last phase
    /// of a move onto the ground, which ends at once.
    Cancels cancel = 0;
};

/// A keyframe of a clip's root motion.
struct CurveKey {
    double time = 0; ///< As a fraction of the clip's duration.
    Vec3 root;       ///< The root's offset from where the clip starts: X right, Y up, -Z forward.
    double yaw = 0;  ///< How far the root has turned to the left, in degrees. It may go past 180.
};

/// What root motion is warped towards: Move::ledgeTarget or Move::landing.
enum class WarpTarget : std::uint8_t { Ledge, Landing };

/// Motion warping. From `begin` to `end` (fractions of the clip's duration) the root motion is bent, so that the root
/// arrives at the target plus `offset`. The axes of `offset` are as in CurveKey.
struct WarpWindow {
    double begin = 0, end = 1;
    WarpTarget target = WarpTarget::Landing;
    Vec3 offset;
};

/// The foot that is ahead as a move begins.
enum class Foot : std::uint8_t { Any, Left, Right };

/// From `low` to `high`, both included.
struct Interval {
    double low = 0, high = 0;
    friend bool operator==(const Interval&, const Interval&) = default;
};

/// What a clip for a vault, mantle or climb-over is made for. What is left out fits everything.
struct ClipConditions {
    std::optional<Interval> height{}; ///< Of the lip above the feet.
    std::optional<Interval> depth{};  ///< Of the top behind the lip.
    std::optional<Interval> speed{};  ///< Of the run, in m/s.
    Foot foot = Foot::Any;
    friend bool operator==(const ClipConditions&, const ClipConditions&) = default;
};

enum class Extremity : std::uint8_t { LeftHand, RightHand, LeftFoot, RightFoot };

/// From `begin` to `end` (fractions of the clip's duration) a hand or foot is planted.
struct ContactSpan {
    Extremity limb = Extremity::LeftHand;
    double begin = 0, end = 1;
};

/// The animation and timing for a move. Of the clips that match a move, the most specific that can be played is chosen,
/// and of two alike the later. An empty `from` or `to`, and Direction::Any, match everything.
struct Clip {
    MoveKind move = MoveKind::Reach;
    std::string from, to; ///< The names of the anchor types at each end.
    Direction direction = Direction::Any;
    std::string name, firstPersonName; ///< The game's animations, for third and first person.
    double duration = 0.5;             ///< In seconds.
    std::vector<Phase> phases;         ///< In order of time, the first at 0.
    std::vector<CurveKey> curve;       ///< Root motion, in order of time. If empty, Piton makes the path.
    std::vector<WarpWindow> windows;   ///< In order of time, not overlapping. The clip always ends on the landing.
    ClipConditions when{};
    double maxWarp = 0; ///< The clip is refused where its curve would be bent by more metres. 0 sets no limit.
    std::vector<ContactSpan> contacts{}; ///< For drawing only. If empty, an Animator goes by its animation.
};

/// The anchor types and clips that a Profile starts with.
std::vector<AnchorType> builtInTypes();
std::vector<Clip> builtInClips();

/// What an animation can be played for, outside a move. docs/characters.md describes each.
enum class Cycle : std::uint8_t {
    Idle,
    Walk,
    Run,
    Sprint,
    Crouch,
    CrouchWalk,
    Jump,
    Fall,
    Land,
    Hang,
    FreeHang,
    ShimmyLeft,
    ShimmyRight,
    Ladder,
    LadderUp,
    Balance,
    BalanceWalk,
    Zip,
    Rope,
    Wall,
    WallRightA,
    WallRightB,
    WallUpA,
    WallUpB,
    WallLeftA,
    WallLeftB,
    WallDownA,
    WallDownB,
    DashRight,
    DashUp,
    DashLeft,
    DashDown,
};
inline constexpr std::size_t kCycleCount = std::size_t(Cycle::DashDown) + 1;
/// Its key in a profile's `animations`, such as "crouchWalk".
std::string_view nameOf(Cycle cycle);

/// The settings, anchor types and clips of one kind of character.
struct Profile : Tuning {
    std::vector<AnchorType> types = builtInTypes();
    std::vector<Clip> clips = builtInClips();
    /// By Cycle, the name of the character's animation for it. An empty one is found by its name; "none" plays none.
    std::array<std::string, kCycleCount> animations{};
};

/// Validates a profile that was filled in by code. Returns the first problem, starting with its key, or an empty string
/// if there is none. Steps and queries do not validate the profile, so an invalid value gives meaningless motion.
std::string findFault(const Profile& profile);

/// The index of the first clip with this name, for Input::clip and Gait::clip.
std::optional<std::uint16_t> findClip(const Profile& profile, std::string_view name);

/// The names that files use, such as "vault" and "upLeft".
std::string_view nameOf(MoveKind kind);
std::string_view nameOf(Direction direction);

} // namespace piton
