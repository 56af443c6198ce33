// Packing a character for the network. One function lists the fields for both writing and reading, so the two cannot
// drift apart.
#include "runtime/character/state.hpp"
#include "runtime/profile/move_kinds.hpp"

#include <bit>

namespace piton {
namespace {

/// Version 2 adds generations, live lips, the lip that was let go of, and backing out. Version 1 is still read.
constexpr std::uint64_t kPackedVersion = 2;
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

/// Writes values to a bit stream, or reads them from one, depending on how it was constructed.
class Coder {
public:
    Coder() = default;
    explicit Coder(std::span<const std::byte> bytes) : m_reading(true), m_source(bytes) {}

    std::uint64_t version = kPackedVersion;
    bool keepsGenerations = true;
    std::uint32_t lastGeneration = 0;

    bool isSound() const { return m_sound && (!m_reading || (m_bit + 7) / 8 == m_source.size()); }
    Packed packed() const { return {m_bytes, std::uint8_t((m_bit + 7) / 8)}; }
    void require(bool holds) { m_sound = m_sound && holds; }

    void bits(std::uint64_t& value, int count) {
        require(m_bit + std::size_t(count) <= 8 * (m_reading ? m_source.size() : m_bytes.size()));
        if (m_reading || !m_sound) value = 0;
        for (int i = 0; i < count && m_sound; ++i, ++m_bit) {
            if (m_reading)
                value |= (std::uint64_t(m_source[m_bit / 8]) >> m_bit % 8 & 1) << i;
            else
                m_bytes[m_bit / 8] |= std::byte((value >> i & 1) << m_bit % 8);
        }
    }

    /// An enum, bool or count from 0 to `most`, in as few bits as that takes.
    template <class Small>
    void upTo(Small& value, Small most) {
        auto wide = std::uint64_t(value);
        bits(wide, int(std::bit_width(std::uint64_t(most))));
        require(wide <= std::uint64_t(most));
        value = m_sound ? Small(wide) : Small{};
    }
    bool flag(bool value) {
        upTo(value, true);
        return value;
    }

    /// An unsigned integer: in `usual` bits if it fits, otherwise in `most`.
    template <class Whole>
    void whole(Whole& value, int usual, int most = 8 * sizeof(Whole)) {
        auto wide = std::uint64_t(value);
        bits(wide, flag(wide >> usual != 0) ? most : usual);
        value = Whole(wide);
    }

    /// A value from `low` to `high`, in `count` bits. Both ends and the midpoint are stored exactly.
    void ranged(double& value, double low, double high, int count) {
        const double quanta = double((std::uint64_t(1) << count) - 2);
        auto wide = std::uint64_t(std::llround(saturate((value - low) / (high - low)) * quanta));
        bits(wide, count);
        value = low + (high - low) * saturate(double(wide) / quanta);
    }

    /// A signed value, in quanta of 1 / `perUnit`. The sign is in the lowest bit, so small values need few bits.
    void number(double& value, double perUnit, int usual) {
        constexpr int kMost = 42;
        const long long quanta = std::llround(std::clamp(value * perUnit, -0x1p40, 0x1p40));
        auto zigzag = std::uint64_t(quanta < 0 ? -2 * quanta - 1 : 2 * quanta);
        whole(zigzag, usual, kMost);
        value = (zigzag & 1 ? -double((zigzag + 1) >> 1) : double(zigzag >> 1)) / perUnit;
    }

    void vector(Vec3& v, double perUnit, int usual) {
        number(v.x, perUnit, usual);
        number(v.y, perUnit, usual);
        number(v.z, perUnit, usual);
    }

    void offset(Vec3& point, Vec3 from, double perUnit, int usual) {
        Vec3 way = point - from;
        vector(way, perUnit, usual);
        point = from + way;
    }

    /// As a yaw and a pitch.
    void direction(Vec3& v, int count) {
        double yaw = yawBetween(kForward, heading(v));
        double pitch = atan2Degrees(v.y, length(flat(v)));
        ranged(yaw, -180, 180, count);
        if (flag(std::abs(pitch) > 90.0 / double(1 << (count - 1))))
            ranged(pitch, -90, 90, count - 1);
        else
            pitch = 0;
        v = yawed(kForward, yaw) * cosDegrees(pitch) + up(sinDegrees(pitch));
    }

private:
    bool m_reading = false, m_sound = true;
    std::span<const std::byte> m_source;
    decltype(Packed::bytes) m_bytes{};
    std::size_t m_bit = 0;
};

void code(Coder& c, AnchorRef& anchor) {
    c.whole(anchor.graph, 8);
    c.whole(anchor.index, 20);
    if (c.version < 2 || !c.flag(c.keepsGenerations && anchor.generation != 0)) return;
    // Two anchors are as a rule in one graph.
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

/// On foot or in the air.
void codeFree(Coder& c, State& s) {
    s.crouched = c.flag(s.crouched);
    s.crushed = c.flag(s.crushed);
    c.whole(s.body, 1);
    c.vector(s.position, kPerMetre, 24);
    c.direction(s.facing, 16);
    c.vector(s.velocity, kPerUnitSpeed, 15);
    if (s.mode != Mode::Air) return;
    c.vector(s.carry, kPerUnitSpeed, 1);
    c.ranged(s.sinceJump, 0, kLongAgo, 16);
    code(c, s.released);
}

void codeMove(Coder& c, State& s) {
    Move& m = s.move;
    m.kind = s.kind;
    c.require(crossesLip(m.kind) && (m.kind == MoveKind::Vault) == (s.mode == Mode::Vault));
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
    if (m.kind == MoveKind::Lower) code(c, s.target);
}

void codeTransition(Coder& c, State& s) {
    c.require(isBetweenAnchors(s.kind));
    code(c, s.grip);
    code(c, s.target);
    c.upTo(s.direction, Direction::Any);
    c.upTo(s.detour, Detour::Bulge);
    // In seconds. The range covers every duration that a profile allows a clip.
    constexpr double kShortestMove = 0.05;
    constexpr double kLongestMove = 16;
    c.ranged(s.duration, kShortestMove, kLongestMove, 11);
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

void code(Coder& c, State& s) {
    c.bits(c.version, 4);
    c.require(c.version >= 1 && c.version <= kPackedVersion);
    c.upTo(s.mode, Mode::Dash);
    c.upTo(s.sector, Direction::Any);
    s.refusing = c.flag(s.refusing);
    if (c.flag(s.stamina < 1)) c.ranged(s.stamina, 0, 1, 14);
    // A visual offset of about half a quantum or less would round to zero, so it is left out.
    constexpr double kLeastSettle = 0.004;
    constexpr double kLeastSettleDegrees = 0.8;
    if (c.flag(length(s.settle) > kLeastSettle || std::abs(s.settleYaw) > kLeastSettleDegrees)) {
        for (double* part : {&s.settle.x, &s.settle.y, &s.settle.z}) c.ranged(*part, -2, 2, 9);
        c.ranged(s.settleYaw, -180, 180, 8);
    }
    if (s.isFree()) return codeFree(c, s);
    if (s.mode == Mode::Anchor && c.version >= 2) c.upTo(s.searchPause, kSearchPause);
    if (s.mode == Mode::Anchor) return code(c, s.grip);
    if (s.isOnSurface()) return codeSurface(c, s);
    s.backs = c.version >= 2 && c.flag(s.backs);
    // A climb-over has no code of its own. It is sent as a vault, and told from one by its mode.
    if (s.kind == MoveKind::ClimbOver) s.kind = MoveKind::Vault;
    c.upTo(s.kind, MoveKind::Drop);
    if (s.kind == MoveKind::Vault && s.mode == Mode::Mantle) s.kind = MoveKind::ClimbOver;
    if (s.playsMove())
        codeMove(c, s);
    else
        codeTransition(c, s);
}

Packed written(State state, bool keepsGenerations) {
    Coder writer;
    writer.keepsGenerations = keepsGenerations;
    code(writer, state);
    return writer.packed();
}

/// Restores what packing leaves out, from the position that the character had before.
void keepUnpacked(StoredPosition& grip, const StoredPosition& old) {
    if (grip.anchor != old.anchor) return;
    grip.stridePhase = old.stridePhase;
    if (grip.anchor.generation == 0) grip.anchor.generation = old.anchor.generation;
}

} // namespace

Packed pack(const Character& character) {
    const State state = CharacterAccess::load(character);
    const Packed whole = written(state, true);
    // Generations give way where large keys leave no room. The anchors are then known by where they were last seen.
    const bool isBounded =
        state.mode == Mode::Transition && !state.playsMove() && !state.grip.isLive && !state.target.isLive;
    return isBounded && whole.size > kAttachedBytes ? written(state, false) : whole;
}

bool unpack(std::span<const std::byte> bytes, Character& character) {
    State state;
    Coder reader(bytes);
    code(reader, state);
    if (!reader.isSound()) return false;
    const State old = CharacterAccess::load(character);
    state.seen = old.seen;
    // A correction is no way by which it has come. Without it, the next step would take a wall between for a new solid.
    if (state.mode != old.mode || (state.isFree() && distance(state.position, old.position) > kSamePlace))
        state.seen.openAt.reset();
    keepUnpacked(state.grip, old.grip);
    keepUnpacked(state.target, old.target);
    if (state.playsMove() || state.isOnSurface()) state.grip = old.grip;
    if (!state.isOnSurface()) state.surface = old.surface;
    if (state.playsMove() && !old.playsMove()) state.seen.cameFrom = old.mode;
    CharacterAccess::store(character, state);
    return true;
}

void quantise(Character& character) {
    unpack(pack(character).span(), character);
}

} // namespace piton
