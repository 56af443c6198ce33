// What a character can do. Metres, seconds and degrees; docs/profile.md gives each key's range.
#pragma once
#include "piton/math.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace piton {

enum class AirMantle : std::uint8_t { Off, Short, All };
enum class SurfaceMode : std::uint8_t { Off, Tagged, Everywhere };

/// The figures of a profile. A field `a.b` is the key "a.b" of a profile file.
struct Tuning {
    struct {
        double radius = 0.3, height = 1.8, crouchHeight = 1.2, handHeight = 2.0;
    } body;
    struct {
        double speed = 4, crouchSpeed = 2, acceleration = 40, turnSpeed = 720;
        double stepHeight = 0.35, maxSlope = 45, jumpHeight = 1;
    } ground;
    double gravity = 9.81;
    struct {
        double minHeight = 0.5, minDepth = 0.05, minLength = 0.4, fingerRoom = 0.1;
    } ledge;
    struct {
        double reach = 1, angle = 45;
        bool live = true;
        int probes = 6;
    } detect;
    struct {
        double maxSpeed = 7, settleSpeed = 3, clearance = 0.04, handDepth = 0.1;
    } move;
    struct {
        double maxHeight = 1.25, maxDepth = 0.6, maxDrop = 1, landingGap = 0.15;
    } vault;
    struct {
        double shortHeight = 1.25, maxHeight = 2.25, depth = 0.35, minDepth = 0.1;
    } mantle;
    struct {
        bool grab = true;
        AirMantle mantle = AirMantle::Short;
        double mantleDelay = 0.5, mantleMinHeight = 0.1, lookAngle = 45;
        double reach = 0.3, acceleration = 10, maxFallSpeed = 50;
    } air;
    struct {
        double speed = 1, reach = 1, leapSide = 2.5, leapUp = 1.5, leapDown = 2.5, maxDrop = 4;
        double wallGap = 0.12, grabReach = 0.8, swingSpeed = 4, deadZone = 0.1, hysteresis = 8;
    } climb;
    struct {
        SurfaceMode mode = SurfaceMode::Tagged;
        double minSlope = 45, maxOverhang = 30, standOff = 0.25, roughness = 0.3;
        double shortStep = 0.4, startTime = 1.0 / 3, moveTime = 1.0 / 3, settleTime = 1.0 / 3;
    } surface;
    struct {
        double distance = 1.5, pause = 0.2, rise = 0.1, decay = 0.3;
    } dash;
    struct {
        bool enabled = false;
        double drain = 0.05, dashCost = 0.2, recovery = 0.35;
    } stamina;
    struct {
        double hipGap = 0.24, legReach = 0.75, stride = 0.4;
    } pose;
    struct {
        bool ledges = true, fixtures = true;
        double spacing = 0.2, linkSpacing = 1, tolerance = 0.02, cornerAngle = 40;
        double minHoldLength = 0.08, maxGripWidth = 0.16, maxBeamWidth = 0.45, minFixtureLength = 1;
    } bake;
};

/// How a body is held by an anchor.
enum class Stance : std::uint8_t {
    Hang,    ///< From the hands, in front of it: ledges and holds.
    Swing,   ///< From the hands, right below it and facing either way: bars.
    Climb,   ///< With hands and feet, along it: pipes and ladders.
    Balance, ///< Standing on it, facing along it: beams.
};

struct AnchorType {
    std::string name;
    Stance stance = Stance::Hang;
    double speed = 1;                 ///< As a multiple of `climb.speed`.
    double handSpacing = 0.4;         ///< Between the hands.
    double offsetOut = 0;             ///< Moves the body away from the anchor, beyond what the stance does.
    double offsetUp = 0;              ///< Raises the body.
    std::vector<std::string> leadsTo; ///< The types that it links to; empty means all.
};

enum class MoveKind : std::uint8_t {
    Vault,
    ShortMantle,
    TallMantle,
    Lower, ///< From the top of a ledge into a hang.
    Corner,
    Reach,
    Leap,
    Drop, ///< Between anchors. A link's Drop may also end on the ground.
    Grab,
    Jump,    ///< From the ground to an anchor: with the feet down, or in a jump.
    StepOff, ///< From an anchor to ground that is at the feet.
};

/// The stick's eight sectors as the character faces, and away from the wall.
enum class Direction : std::uint8_t { Right, UpRight, Up, UpLeft, Left, DownLeft, Down, DownRight, Back, Any };

/// A stretch of a move that the game is told about. Times within a clip are shares of its duration.
struct Phase {
    std::string name;
    double begin = 0;
    bool collision = false; ///< Whether the game's own collision with the level should be on.
    bool gravity = false;   ///< Whether the game's own gravity should be on.
    double tuck = 0;        ///< How far the legs are drawn up from the root: that much is left out of the sweep.
};

struct CurveKey {
    double time = 0;
    Vec3 root; ///< From where the clip starts: X right, Y up, -Z forward.
};

enum class WarpTarget : std::uint8_t { Ledge, Landing };

/// Over this stretch the curve is bent, so that at its end the root is at the target plus `offset` (axes as in
/// CurveKey).
struct WarpWindow {
    double begin = 0, end = 1;
    WarpTarget target = WarpTarget::Landing;
    Vec3 offset;
};

/// A row of the table of moves. The most specific row that fits is played; empty types and Direction::Any fit all.
struct Clip {
    MoveKind move = MoveKind::Reach;
    std::string from, to;
    Direction direction = Direction::Any;
    std::string name, firstPersonName;
    double duration = 0.5;
    std::vector<Phase> phases;       ///< In order of time, the first at 0.
    std::vector<CurveKey> curve;     ///< Root motion in order of time; without it the rules lay out the path.
    std::vector<WarpWindow> windows; ///< In order of time, not overlapping. The clip always ends on the landing.
};

std::vector<AnchorType> builtInTypes();
std::vector<Clip> builtInClips();

struct Profile : Tuning {
    std::vector<AnchorType> types = builtInTypes();
    std::vector<Clip> clips = builtInClips();
};

/// What is wrong with a profile that was filled in by code, naming the key; empty where nothing is.
/// The runtime does not check on each step: a senseless figure gives senseless motion.
std::string findFault(const Profile& profile);

/// The words that files use.
std::string_view nameOf(MoveKind kind);
std::string_view nameOf(Direction direction);

} // namespace piton
