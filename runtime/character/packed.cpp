// Packing a character for the network. One function lists the fields for both writing and reading, so the two cannot
// drift apart.
#include "runtime/character/bit_coder.hpp"
#include "runtime/character/state.hpp"
#include "runtime/profile/names.hpp"
#include "runtime/rules/path.hpp"

namespace piton {
namespace {

/// Version 2 adds generations, live lips, the lip that was let go of, and backing out. Version 3 adds momentum, early
/// presses, rides, and how the character looks. Version 4 adds the game's own moves, a lost hold and a free hand.
/// All are still read.
constexpr std::uint64_t kPackedVersion = 4;
/// What a character on an anchor, or between two, must fit in.
constexpr std::size_t kAttachedBytes = 32;

// The scales and bit counts in this file are the wire format: changing one needs a new version.

/// Quanta in a metre: fine enough that a slow walk at 240 Hz is not rounded away.
constexpr double kPerMetre = 8192;
/// Coarser scales, for the modes that must fit in 32 bytes.
constexpr double kPerMetreAlong = 2048;
constexpr double kPerMetreOnWall = 1024;
/// Quanta in 1 m/s, and in a second.
constexpr double kPerUnitSpeed = 1024;
constexpr double kPerSecond = 1024;

/// What is left out where large keys and coordinates leave no room, in this order. Each leaves out the ones before too.
enum class Omit : std::uint8_t {
    Nothing,
    Generations, ///< The anchors are then known by where they were last seen.
    Settling,
    Looks,
};

struct Coder : BitCoder {
    using BitCoder::BitCoder;

    std::uint64_t version = kPackedVersion;
    Omit omits = Omit::Nothing;
    GraphKey lastGraph = 0;
    std::uint32_t lastGeneration = 0;
    bool hasLooks = false;
};

void code(Coder& c, AnchorRef& anchor) {
    // Two anchors are as a rule in one graph.
    if (c.version < 4 || !c.flag(anchor.graph == c.lastGraph)) {
        c.whole(anchor.graph, 8);
        c.lastGraph = anchor.graph;
    }
    anchor.graph = c.lastGraph;
    c.whole(anchor.index, 20);
    if (c.version < 2 || !c.flag(c.omits < Omit::Generations && anchor.generation != 0)) return;
    std::uint64_t generation = anchor.generation;
    if (!c.flag(generation == c.lastGeneration)) {
        c.bits(generation, 32);
        c.lastGeneration = std::uint32_t(generation);
    }
    anchor.generation = c.lastGeneration;
}

/// On the static level there is no body id to store, so the coordinates get those bits.
void codePlace(Coder& c, BodyId& body, Vec3& point) {
    c.whole(body, 1);
    c.vector(point, kPerMetreOnWall, body == kStillBody ? 30 : 20);
}

void codeLive(Coder& c, StoredPosition& grip) {
    LiveLip& lip = grip.live;
    lip.isHold = c.flag(lip.isHold);
    codePlace(c, grip.liveBody, lip.left);
    c.offset(lip.right, lip.left, kPerMetreOnWall, 9);
    c.direction(lip.leftNormal, 10);
    BitCoder().direction(lip.rightNormal, 10);
    // Most lips are straight. The bits that this saves leave room for a press that waits.
    if (c.version >= 4 && c.flag(lip.rightNormal == lip.leftNormal))
        lip.rightNormal = lip.leftNormal;
    else
        c.direction(lip.rightNormal, 10);
    c.number(grip.along, kPerMetreAlong, 12);
}

void code(Coder& c, Released& released) {
    if (c.flag(bool(released.anchor))) code(c, released.anchor);
    if (c.version < 2 || !c.flag(released.normal != Vec3{})) return;
    codePlace(c, released.body, released.point);
    c.direction(released.normal, 9);
}

void code(Coder& c, StoredPosition& grip) {
    constexpr double kLongestAnchor = 1e6; // In metres. Its quanta still fit in 32 bits.
    grip.isLive = c.version >= 2 && c.flag(grip.isLive);
    if (grip.isLive) return codeLive(c, grip);
    code(c, grip.anchor);
    auto along = std::uint64_t(std::llround(std::clamp(grip.along, 0.0, kLongestAnchor) * kPerMetreAlong));
    c.whole(along, 22, 32);
    grip.along = double(along) / kPerMetreAlong;
    grip.reversed = c.flag(grip.reversed);
}

/// A timer of up to half a second.
void codeTimer(Coder& c, double& seconds) {
    c.ranged(seconds, 0, 0.5, 10);
}

void code(Coder& c, Momentum& momentum) {
    if (c.flag(momentum.grace > 0)) codeTimer(c, momentum.grace);
    momentum.slides = c.flag(momentum.slides);
    momentum.leaps = c.flag(momentum.leaps);
    momentum.stalled = c.flag(momentum.stalled);
}

void codeAnchor(Coder& c, State& s) {
    if (c.version >= 2) c.upTo(s.searchPause, kSearchPause);
    code(c, s.grip);
    if (c.version < 3) return;
    if (c.flag(s.pace != 0)) c.number(s.pace, kPerUnitSpeed, 12);
    RopeSwing& rope = s.grip.rope;
    if (!c.flag(rope.way != Vec3{})) return;
    // A rope hangs down, so two parts give the third.
    c.ranged(rope.way.x, -1, 1, 16);
    c.ranged(rope.way.z, -1, 1, 16);
    rope.way.y = -std::sqrt(saturate(1 - squared(rope.way.x) - squared(rope.way.z)));
    c.direction(rope.facing, 10);
    c.vector(s.velocity, kPerUnitSpeed, 14);
}

void code(Coder& c, OwnState& own) {
    c.upTo(own.index, std::uint8_t(MoveSet::kMostMoves - 1));
    own.rests = c.flag(own.rests);
    own.isGrounded = c.flag(own.isGrounded);
    if (c.flag(own.height > 0)) c.ranged(own.height, 0, 16, 16);
}

/// Only the groups of bytes that are not all zero.
void codeMemory(Coder& c, std::span<std::byte> memory) {
    constexpr std::size_t kGroup = 4;
    for (; !memory.empty(); memory = memory.subspan(kGroup)) {
        const auto isSet = [](std::byte byte) { return byte != std::byte{}; };
        if (!c.flag(std::any_of(memory.begin(), memory.end(), isSet))) return;
        if (!c.flag(std::any_of(memory.begin(), memory.begin() + kGroup, isSet))) continue;
        for (std::byte& byte : memory.first(kGroup)) c.upTo(byte, std::byte{0xff});
    }
}

/// On foot, in the air, or in a move of the game's own.
void codeFree(Coder& c, State& s) {
    s.crouched = c.flag(s.crouched);
    s.crushed = c.flag(s.crushed);
    c.whole(s.body, 1);
    c.vector(s.position, kPerMetre, 24);
    c.direction(s.facing, 16);
    c.vector(s.velocity, kPerUnitSpeed, 15);
    if (c.version >= 3) code(c, s.momentum);
    if (s.mode == Mode::Ground) return;
    c.vector(s.carry, kPerUnitSpeed, 1);
    c.ranged(s.sinceJump, 0, kLongAgo, 16);
    code(c, s.released);
    s.momentum.hadHold = c.version >= 4 && c.flag(s.momentum.hadHold);
    if (s.momentum.hadHold) code(c, s.grip);
    if (s.mode == Mode::Own) code(c, s.own);
}

void codeFloat(Coder& c, float& value, double high) {
    double wide = value;
    c.ranged(wide, 0, high, 16);
    value = float(wide);
}

/// What a move that carries a run has besides.
void codeRun(Coder& c, Move& m) {
    constexpr double kMostSpeedShare = 8;
    constexpr double kHighestTop = 16; // In metres: above any vault or low mantle that a profile allows.
    if (!c.flag(carriesRun(m))) return;
    m.heading = headingOf(m);
    c.direction(m.heading, 16);
    Move::Run& run = m.run;
    if (c.flag(isArc(m))) {
        for (float* share : {&run.entry, &run.slowest}) codeFloat(c, *share, kMostSpeedShare);
        for (float* fraction : {&run.risen, &run.falls}) codeFloat(c, *fraction, 1);
        codeFloat(c, run.top, kHighestTop);
        c.require(run.risen > 0 && run.risen < run.falls && run.falls < 1);
        return;
    }
    for (float* fraction : {&run.takeOff, &run.touchDown}) codeFloat(c, *fraction, 1);
    for (double* fraction : {&m.clipBegin, &m.clipEnd}) c.ranged(*fraction, 0, 1, 16);
    c.require(m.clipBegin < m.clipEnd);
}

void codeMove(Coder& c, State& s) {
    Move& m = s.move;
    m.kind = s.kind;
    c.require(crossesLip(m.kind));
    c.whole(m.clip, 5);
    c.number(m.duration, kPerSecond, 13);
    c.require(m.duration > 0);
    c.ranged(s.progress, 0, 1, 16);
    c.whole(m.ledge.body, 1);
    c.whole(m.landingBody, 1);
    s.body = m.ledge.body;
    if (c.flag(bool(m.ledge.anchor))) code(c, m.ledge.anchor);
    c.vector(m.start, kPerMetre, 24);
    for (Vec3* place : {&m.ledge.point, &m.ledgeTarget, &m.landing}) c.offset(*place, m.start, kPerMetre, 16);
    for (Vec3* way : {&m.ledge.normal, &m.startFacing, &m.endFacing}) c.direction(*way, 16);
    c.vector(m.frame.position, kPerMetre, 1);
    Quat& turn = m.frame.rotation;
    if (c.flag(turn != Quat{}))
        for (double* part : {&turn.x, &turn.y, &turn.z, &turn.w}) c.ranged(*part, -1, 1, 32);
    constexpr double kUnitTolerance = 1e-3; // Far above rounding, so only a damaged rotation fails.
    c.require(std::abs(squared(turn.x) + squared(turn.y) + squared(turn.z) + squared(turn.w) - 1) < kUnitTolerance);
    c.upTo(m.waypointCount, std::uint8_t(m.waypoints.size()));
    for (std::size_t i = 0; i < m.waypointCount; ++i) {
        Move::Waypoint& w = m.waypoints[i];
        Vec3 offset{w.x, w.y, w.z};
        double time = w.time;
        c.vector(offset, kPerMetreAlong, 14);
        c.ranged(time, 0, 1, 14);
        w = {float(offset.x), float(offset.y), float(offset.z), float(time)};
    }
    if (c.version >= 3) codeRun(c, m);
    if (lowers(m.kind)) code(c, s.target);
}

void codeTransition(Coder& c, State& s) {
    c.require(isBetweenAnchors(s.kind));
    code(c, s.grip);
    code(c, s.target);
    c.upTo(s.direction, Direction::Any);
    c.upTo(s.detour, Detour::Bulge);
    c.ranged(s.duration, kShortestTransition, kLongestTransition, 11);
    c.ranged(s.progress, 0, 1, 12);
}

void codeSurface(Coder& c, State& s) {
    SurfaceState& surface = s.surface;
    codePlace(c, s.body, surface.step.to.chest);
    c.offset(surface.step.from.chest, surface.step.to.chest, kPerMetreOnWall, 11);
    c.direction(surface.step.to.normal, 9);
    c.direction(surface.step.from.normal, 9);
    c.upTo(surface.phase, ClimbPhase::Settle);
    c.upTo(s.direction, Direction::Any);
    surface.cycleB = c.flag(surface.cycleB);
    c.ranged(surface.time, 0, 4, 10);
    c.ranged(s.progress, 0, 1, 8);
}

/// A move that has a clip.
void codeClip(Coder& c, State& s) {
    s.backs = c.version >= 2 && c.flag(s.backs);
    if (c.version >= 4) {
        c.upTo(s.kind, MoveKind(kMoveNames.size() - 1));
    } else {
        // A climb-over was sent as a vault, and told from one by its mode.
        c.upTo(s.kind, MoveKind::Drop);
        if (s.kind == MoveKind::Vault && s.mode == Mode::Mantle) s.kind = MoveKind::ClimbOver;
    }
    c.require(modeOf(s.kind) == s.mode);
    if (s.playsMove())
        codeMove(c, s);
    else
        codeTransition(c, s);
}

constexpr void (*kCoders[])(Coder&, State&) = {
#define PITON_MODE(id, name, traits, locate, step, pack, ...) pack,
#include "runtime/profile/move_table.inc"
};

/// The first eight modes have three bits. Air is followed by one more, which tells a move of the game's own from it.
void code(Coder& c, Mode& mode) {
    const bool isOwn = mode == Mode::Own;
    if (isOwn) mode = Mode::Air;
    c.upTo(mode, Mode::Dash);
    if (c.version >= 4 && mode == Mode::Air && c.flag(isOwn)) mode = Mode::Own;
}

void codeStride(Coder& c, StoredPosition& grip) {
    constexpr double kLongestStride = 4; // In metres, with the largest `pose.stride`.
    constexpr double kLeastPhase = 0.002;
    double phase = grip.stridePhase;
    if (grip.stride > 0) phase -= grip.stride * std::floor((phase + kLeastPhase) / grip.stride);
    if (c.flag(phase >= kLeastPhase / 2))
        c.ranged(phase, 0, kLongestStride, 11);
    else
        phase = 0;
    grip.stridePhase = phase;
}

/// A share that is nearly always at one of its ends.
void codeBlend(Coder& c, double& share) {
    const bool isBetween = c.flag(share > 0 && share < 1);
    if (isBetween)
        c.ranged(share, 0, 1, 9);
    else
        share = c.flag(share > 0);
}

void code(Coder& c, FreeHand& free) {
    if (!c.flag(free.share > 0)) {
        free = {};
        return;
    }
    c.upTo(free.hand, Hand::Right);
    codeBlend(c, free.share);
    c.direction(free.aim, 8);
}

/// The hang or the wall that the pose of a mantle blends out of.
void codeOrigin(Coder& c, State& s) {
    code(c, s.seen.cameFrom);
    if (s.seen.cameFrom == Mode::Anchor) {
        code(c, s.grip);
        codeStride(c, s.grip);
    } else if (isSurfaceMode(s.seen.cameFrom)) {
        BodyId body = s.body;
        codePlace(c, body, s.surface.step.to.chest);
        c.direction(s.surface.step.to.normal, 9);
    }
}

/// What no step depends on, but shows in the pose or the status.
void codeLooks(Coder& c, State& s) {
    if (s.isFree()) {
        // On a slope, or along a wall, it does not move as its velocity says.
        constexpr double kLeastDifference = 0.05;
        constexpr double kPerCoarseSpeed = 64;
        Vec3 coarse = s.seen.velocity;
        BitCoder().vector(coarse, kPerCoarseSpeed, 10);
        s.seen.hasVelocity = c.flag(s.seen.hasVelocity && distance(coarse, s.velocity + s.carry) > kLeastDifference);
        if (s.seen.hasVelocity) c.vector(s.seen.velocity, kPerCoarseSpeed, 10);
    }
    if (s.isFree() || s.isOnSurface()) return;
    codeBlend(c, s.seen.brace);
    if (s.playsMove())
        codeOrigin(c, s);
    else
        codeStride(c, s.grip);
    if (s.mode == Mode::Transition) codeStride(c, s.target);
    if (s.mode == Mode::Anchor && c.version >= 4) code(c, s.seen.freeHand);
}

void codeSettling(Coder& c, State& s) {
    // A visual offset of about half a quantum or less would round to zero, so it is left out.
    constexpr double kLeastSettle = 0.004;
    constexpr double kLeastSettleDegrees = 0.8;
    const bool shows = length(s.settle) > kLeastSettle || std::abs(s.settleYaw) > kLeastSettleDegrees;
    if (!c.flag(shows && c.omits < Omit::Settling)) return;
    for (double* part : {&s.settle.x, &s.settle.y, &s.settle.z}) c.ranged(*part, -2, 2, 9);
    c.ranged(s.settleYaw, -180, 180, 8);
}

/// A press that waits, and what the game's moves remember.
void codeRareParts(Coder& c, State& s) {
    const bool waits = s.early.button != Button::None;
    if (!c.flag(waits || s.memory != decltype(s.memory){})) return;
    if (c.version < 4 || c.flag(waits)) {
        c.upTo(s.early.button, Button::Dash);
        if (c.version < 4 || !s.playsClip()) codeTimer(c, s.early.secondsLeft);
    }
    if (c.version >= 4) codeMemory(c, s.memory);
}

void code(Coder& c, State& s) {
    c.bits(c.version, 4);
    c.require(c.version >= 1 && c.version <= kPackedVersion);
    code(c, s.mode);
    c.upTo(s.sector, Direction::Any);
    s.refusing = c.flag(s.refusing);
    if (c.flag(s.stamina < 1)) c.ranged(s.stamina, 0, 1, 14);
    codeSettling(c, s);
    kCoders[std::size_t(s.mode)](c, s);
    if (c.version < 3) return;
    codeRareParts(c, s);
    c.hasLooks = c.flag(c.omits < Omit::Looks);
    if (c.hasLooks) codeLooks(c, s);
}

Packed written(State state, Omit omits) {
    Coder writer;
    writer.omits = omits;
    code(writer, state);
    return writer.packed();
}

std::size_t mostBytesFor(const State& state) {
    const bool isBetweenBaked =
        state.mode == Mode::Transition && !state.playsMove() && !state.grip.isLive && !state.target.isLive;
    const bool isBounded = isBetweenBaked || state.mode == Mode::Anchor || state.isOnSurface();
    return isBounded && state.memory == decltype(state.memory){} ? kAttachedBytes : Packed{}.bytes.size();
}

/// Restores what packing leaves out, from the position that the character had before.
void keepUnpacked(StoredPosition& grip, const StoredPosition& old, bool hasLooks) {
    const bool isSameSlot = grip.anchor.graph == old.anchor.graph && grip.anchor.index == old.anchor.index;
    if (isSameSlot && grip.anchor.generation == 0) grip.anchor.generation = old.anchor.generation;
    if (grip.anchor != old.anchor) return;
    grip.stride = old.stride;
    // Whole strides do not show in the pose, but on a live ledge they count towards Status::along.
    const double strides = old.stride > 0 ? std::round((old.stridePhase - grip.stridePhase) / old.stride) : 0;
    grip.stridePhase = hasLooks ? grip.stridePhase + strides * old.stride : old.stridePhase;
}

/// Keeps the hang or the wall that a pose may still blend from, unless the bytes had that too.
void keepOrigin(State& state, const State& old, bool hasLooks) {
    const bool isGiven = hasLooks && state.playsMove();
    if ((state.playsMove() || state.isOnSurface()) && !(isGiven && state.seen.cameFrom == Mode::Anchor))
        state.grip = old.grip;
    if (!state.isOnSurface() && !(isGiven && isSurfaceMode(state.seen.cameFrom))) state.surface = old.surface;
    if (state.playsMove() && !old.playsMove() && !isGiven) state.seen.cameFrom = old.mode;
}

} // namespace

Packed pack(const Character& character) {
    const State state = CharacterAccess::load(character);
    for (const Omit omits : {Omit::Nothing, Omit::Generations, Omit::Settling})
        if (const Packed packed = written(state, omits); packed.size <= mostBytesFor(state)) return packed;
    return written(state, Omit::Looks);
}

bool unpack(std::span<const std::byte> bytes, Character& character) {
    const State old = CharacterAccess::load(character);
    State state{.seen = old.seen};
    state.seen.hasVelocity = false;
    Coder reader(bytes);
    code(reader, state);
    if (!reader.isSound()) return false;
    // A correction is no way by which it has come. Without it, the next step would take a wall between for a new solid.
    if (state.mode != old.mode || (state.isFree() && distance(state.position, old.position) > kSamePlace))
        state.seen.openAt.reset();
    keepUnpacked(state.grip, old.grip, reader.hasLooks);
    keepUnpacked(state.target, old.target, reader.hasLooks);
    keepOrigin(state, old, reader.hasLooks);
    CharacterAccess::store(character, state);
    return true;
}

void quantise(Character& character) {
    const State::Seen seen = CharacterAccess::load(character).seen;
    unpack(pack(character).span(), character);
    // The next step measures the velocity afresh, so it can stay as fine as it is.
    State rounded = CharacterAccess::load(character);
    rounded.seen.hasVelocity = seen.hasVelocity;
    rounded.seen.velocity = seen.velocity;
    CharacterAccess::store(character, rounded);
}

} // namespace piton
