// The cooked file, record by record. It is little-endian, and each section starts on a multiple of 8.
// These records are a stored format: a change needs a new version, and the old one must still open.
#pragma once
#include "piton/math.hpp"

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace piton::cooked {

static_assert(std::endian::native == std::endian::little);

inline constexpr std::array<char, 8> kMagic{'P', 'I', 'T', 'O', 'N', 'G', 'R', 'F'};
/// The one that is written. Version 2 has patches, which 1 lacks. Version 3 has an Appendix, and marks placed anchors.
/// Version 4 has a ClipAppendix, and version 5 a ShelfAppendix.
inline constexpr std::uint32_t kVersion = 5;
inline constexpr std::uint32_t kNone = 0xffffffff;

/// A run of records in another section, or of bytes in the text.
struct Range {
    std::uint32_t first = 0, count = 0;
};

enum class Section : std::uint8_t {
    Text,
    Words,
    Settings,
    Types,
    Clips,
    Phases,
    CurveKeys,
    Windows,
    Frames,
    Nodes,
    Anchors,
    Knots,
    Links,
    Forbidden,
    Zones,
    Count
};

struct Header {
    std::array<char, 8> magic = kMagic;
    std::uint32_t version = kVersion, reserved = 0;
    std::uint64_t size = 0;
    std::uint64_t checksum = 0; ///< Of everything after this field.
    Range settings;             ///< The profile's own settings. The rest of that section is overrides.
    Range source;               ///< JSON text that says how to load the level, for tools.
    struct Extent {
        std::uint64_t offset = 0, count = 0;
    };
    std::array<Extent, std::size_t(Section::Count)> sections{};
};
inline constexpr std::size_t kChecksumFrom = 32;

/// It follows the header, from version 3 on.
struct Appendix {
    Header::Extent rests;       ///< A Rest for each Frame.
    Header::Extent placedLinks; ///< The indices of the links that a designer made, as rising 32-bit numbers.
};

/// It follows the Appendix, from version 4 on.
struct ClipAppendix {
    Header::Extent conditions; ///< A ClipConditions for each Clip.
    Header::Extent yaws;       ///< A double for each CurveKey.
    Header::Extent contacts;   ///< ContactSpans, in the order of their clips.
    Range animations;          ///< Words: those of Profile::animations, up to the last that is set.
};

/// It follows the ClipAppendix, from version 5 on. The shelf has the hand edits that a region's bake found no place
/// for.
struct ShelfAppendix {
    Header::Extent anchors; ///< Anchors, whole, as they were before any of them was lost.
    Header::Extent links;   ///< ShelvedLinks.
};

std::uint64_t checksum(std::span<const std::byte> bytes);

/// Keys are stored by name, so that a profile can gain keys without a new version.
struct Setting {
    Range key;
    double value = 0;
};

struct Type {
    Range name, leadsTo;
    std::uint32_t stance = 0;
    std::uint32_t rungs = 0; ///< 0 where it is not said, as before version 5; 1 for none, and 2 for rungs.
    double speed = 0, handSpacing = 0, offsetOut = 0, offsetUp = 0;
};

struct Clip {
    Range from, to, name, firstPersonName, phases, curve, windows;
    std::uint32_t move = 0, direction = 0;
    double duration = 0;
};

struct ClipConditions {
    /// A low and a high each. Both are kUnbounded where the clip has no such condition.
    std::array<double, 2> height{}, depth{}, speed{};
    std::uint64_t foot = 0;
    double maxWarp = 0;

    static constexpr double kUnbounded = -1;
};

struct ContactSpan {
    std::uint32_t clip = 0, limb = 0;
    double begin = 0, end = 0;
};

struct Phase {
    Range name;
    std::uint16_t collision = 0;
    std::uint16_t cancel = 0; ///< Always 0 before version 5.
    std::uint32_t gravity = 0;
    double begin = 0, tuck = 0;
};

struct CurveKey {
    double time = 0;
    Vec3 root;
};

struct Window {
    double begin = 0, end = 0;
    std::uint64_t target = 0;
    Vec3 offset;
};

/// The static level (always the first) or a body, with the trees over its anchors and zones.
struct Frame {
    Range name, anchorNodes, zoneNodes;
};

/// Where a frame was in the level at the bake.
struct Rest {
    Transform pose;
    std::uint64_t flags = 0;

    /// All its anchors and zones lie within kBodyMargin of its collision, so the game's broadphase can find them.
    static constexpr std::uint64_t kOnCollision = 1;
    /// The graph was made from an older one that did not say, so `pose` means nothing.
    static constexpr std::uint64_t kUnknown = 2;
};
inline constexpr double kBodyMargin = 0.5;

/// A tree in depth-first order, so a search needs no stack: go on to the next node, or skip this one's subtree.
struct Node {
    std::array<float, 3> low{}, high{};
    std::uint32_t skip = 0, item = kNone;
};

/// A vertex of an anchor. Every anchor shape is cooked to a polyline.
struct Knot {
    Vec3 point, normal;
    double along = 0;
};

struct Anchor {
    Range id, data, tags, knots, links, overrides;
    std::uint32_t frame = 0;
    std::uint16_t type = 0;
    std::uint8_t actions = 0, flags = 0;
    double length = 0;
    float height = 0, depth = 0;

    static constexpr std::uint8_t kClosed = 1;
    static constexpr std::uint8_t kLocked = 2; ///< A designer set the actions, so live rules offer no others.
    static constexpr std::uint8_t kPlaced = 4; ///< Somebody placed it, so it need not lie on any collision.
    static constexpr std::uint8_t kUnlinked =
        8; ///< It was not linked as it is, so ways to and from it are searched for.
};

/// Sorted by `from`.
struct Link {
    std::uint32_t from = kNone, to = kNone;
    std::uint8_t move = 0, direction = 0, fromReversed = 0, toReversed = 0;
    float reach = 0, rise = 0;
    float begin = 0, end = 0, at = 0; ///< The stretch where it can be taken, and where in it the bake tested it.
    float arriveBegin = 0, arriveEnd = 0;
    Range overrides;
    Vec3 ground; ///< Where the feet are at the ground end, in the local space of the anchor at the other.
};

/// A designer's link, or ban on one, by the ids of its anchors.
struct ShelvedLink {
    Range from, to, overrides;
    Vec3 grip; ///< Where the hands are as it starts.
    std::uint32_t move = 0;
    std::uint16_t direction = 0, forbids = 0;
};

/// A pair of anchors that must not be linked. Sorted.
struct Forbidden {
    std::uint32_t from = 0, to = 0;
    friend auto operator<=>(const Forbidden&, const Forbidden&) = default;
};

enum class ZoneKind : std::uint64_t {
    BlockedLip, ///< From `a` to `b`, with the normal `c`.
    NoClimbBox, ///< Centre `a`, half size `b`, and its horizontal X axis `c`.
    Climbable,  ///< A triangle.
    Unclimbable,
    ClimbablePatch, ///< A box round a stretch of surface: centre `a`, half size `b` (right, up, out), and normal `c`.
    UnclimbablePatch,
    AnchorsOnlyBox, ///< As NoClimbBox, but it bars only the lips that have no anchor.
};

inline bool isBox(ZoneKind kind) {
    return kind == ZoneKind::NoClimbBox || kind == ZoneKind::AnchorsOnlyBox;
}

struct Zone {
    ZoneKind kind = ZoneKind::BlockedLip;
    Vec3 a, b, c;
};

static_assert(sizeof(Header) == 288 && sizeof(Anchor) == 72 && sizeof(Link) == 72 && sizeof(Node) == 32 &&
              sizeof(Zone) == 80);

} // namespace piton::cooked
