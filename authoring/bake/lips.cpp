#include "authoring/bake/lips.hpp"

#include "authoring/bake/box_index.hpp"
#include "authoring/bake/runs.hpp"
#include "runtime/rules/footing.hpp"
#include "runtime/rules/grip.hpp"
#include "runtime/rules/judge.hpp"

#include <utility>

namespace piton {
namespace {

/// A piece shorter than this, in metres, comes from rounding.
constexpr double kSliver = 0.004;

struct FaceKind {
    Incline incline = Incline::Wall;
    bool pointsDown = false;
};

/// Sorts faces by their slope.
struct Inclines {
    double leastLevelY, leastRoofY;

    explicit Inclines(const Tuning& tuning)
        : leastLevelY(walkableNormalY(tuning)), leastRoofY(cosDegrees(tuning.ledge.maxSlope + kSlopeGraceDegrees)) {}

    FaceKind of(const Face& face) const {
        const Vec3 normal = face.triangle().areaNormal();
        const double size = dot(normal, normal);
        if (squared(normal.y) >= squared(leastLevelY) * size) return {Incline::Level, normal.y < 0};
        return {normal.y > 0 && squared(normal.y) >= squared(leastRoofY) * size ? Incline::Roof : Incline::Wall};
    }
};

/// How far a corner is from the line of an edge, and which way.
Vec3 awayFrom(const Lip& lip, const Vec3& corner) {
    const Vec3 along = lip.b - lip.a;
    return corner - lip.a - along * (dot(flat(corner - lip.a), along) / dot(flat(along), along));
}

/// Any edge of a level face may be a lip, but only the lower edge of a roof, and the upper edge of a wall.
[[gnu::always_inline]] inline std::optional<Lip> lipOf(const Face& face, std::size_t edge, FaceKind kind,
                                                       std::uint32_t part) {
    const Vec3 a = widened(face.corners[edge]);
    const Vec3 b = widened(face.corners[(edge + 1) % 3]);
    const Vec3 third = widened(face.corners[(edge + 2) % 3]);
    if (kind.incline == Incline::Wall && third.y >= std::min(a.y, b.y)) return {};
    const double squaredRun = dot(flat(b - a), flat(b - a));
    if (squaredRun <= squared(kSliver)) return {};
    if (kind.incline == Incline::Level) return kind.pointsDown ? Lip{b, a, part, true} : Lip{a, b, part};
    constexpr double kDeepestWave = 0.05; // In metres: an eave may go up and down by this much, at up to 45°.
    const bool isWave =
        kind.incline == Incline::Roof && std::abs(b.y - a.y) < std::min(kDeepestWave, std::sqrt(squaredRun));
    if (!isWave && squared(b.y - a.y) > squared(kSteepestEdge) * squaredRun) return {};
    const Lip lip =
        kind.incline == Incline::Roof ? Lip{a, b, part, false, kind.incline} : Lip{b, a, part, false, kind.incline};
    return kind.incline == Incline::Wall || awayFrom(lip, third).y > 0 ? std::optional(lip) : std::nullopt;
}

/// Whether a neighbouring face, given by its third corner, shows that this edge is no lip: it continues the top, or
/// rises from it as a wall.
bool closesOff(const Lip& lip, Vec3 third, Incline incline) {
    const Vec3 along = lip.b - lip.a;
    const bool isLevel = incline == Incline::Level;
    if (lip.incline == Incline::Wall) return isLevel || awayFrom(lip, third).y > 0;
    const Vec3 away = awayFrom(lip, third);
    if (lip.incline == Incline::Roof) return incline != Incline::Wall && dot(away, rightOf(along)) < 0;
    // Fingers go over a low rim on a top. On a face that points down, any rise shows it to be the bottom of something.
    constexpr double kRim = 0.1;
    if (lip.flipped && away.y > kSliver) return true;
    return isLevel ? dot(away, rightOf(along)) < 0 : away.y > kRim;
}

/// The third corner of the face that comes next to this corner's in the file, if it has the edge that starts here.
std::optional<std::uint32_t> acrossInOtherHalf(const Weld& weld, std::uint32_t start) {
    const std::uint32_t first = 3 * (start / 3 ^ 1);
    if (first >= weld.cornerCount()) return {};
    const std::uint32_t from = weld.vertexOf(start);
    const std::uint32_t to = weld.vertexOf(cornerAfter(start));
    for (std::uint32_t i = 0; i < 3; ++i)
        if (weld.vertexOf(first + i) == to && weld.vertexOf(first + (i + 1) % 3) == from) return first + (i + 2) % 3;
    return {};
}

/// Whether `test` is true for the third corner of any other face on the edge that starts at this corner.
template <class Test>
bool anyAcrossEdge(const Weld& weld, std::uint32_t start, const Test& test) {
    // One edge in three is the diagonal of a quad, and needs no search.
    if (const auto third = acrossInOtherHalf(weld, start); third && test(*third)) return true;
    std::uint32_t own = start;
    std::uint32_t far = cornerAfter(start);
    // From the end with fewer faces, or the hub of a fan would be searched once for each spoke.
    if (weld.cornersAt(weld.vertexOf(own)).size() > weld.cornersAt(weld.vertexOf(far)).size()) std::swap(own, far);
    const std::uint32_t farVertex = weld.vertexOf(far);
    for (const std::uint32_t corner : weld.cornersAt(weld.vertexOf(own))) {
        const std::uint32_t after = cornerAfter(corner);
        const std::uint32_t before = cornerBefore(corner);
        const bool isAfter = weld.vertexOf(after) == farVertex;
        if ((isAfter || weld.vertexOf(before) == farVertex) && corner != own && test(isAfter ? before : after))
            return true;
    }
    return false;
}

/// Whether a roof goes on well behind a short edge, as it does behind each wave of a corrugated one.
bool isEaveOfTiles(const Env& env, const Lip& lip) {
    constexpr double kBehind = 0.5; // In metres.
    if (lip.incline != Incline::Roof) return false;
    const Vec3 behind = mix(lip.a, lip.b, 0.5) - lip.normal() * kBehind;
    const auto roof = env.ray(behind + up(2 * kBehind), behind + up(kBehind / 4));
    return roof && !roof->backFace;
}

/// Fences, gutters and eaves have long edges. A tiny edge with no flat top behind it is on a spike or a moulding, and
/// some levels have thousands of those.
bool isOrnament(const Env& env, const Lip& lip) {
    const Tuning& t = env.tuning;
    if (lip.incline != Incline::Level) return lip.length() < t.bake.minHoldLength && !isEaveOfTiles(env, lip);
    if (lip.length() >= t.bake.minHoldLength / 2) return false;
    const double depth = kJustShortOfDepth * t.ledge.minDepth;
    const Vec3 behind = mix(lip.a, lip.b, 0.5) - lip.normal() * depth;
    return !env.ray(behind + up(depth + kMargin), behind - up(depth + kMargin));
}

/// Most upper edges with no neighbour are seams, where the wall goes on or a top begins without sharing their vertices.
bool isTopOfSheet(const Env& env, const Lip& lip) {
    const Vec3 middle = mix(lip.a, lip.b, 0.5);
    const Vec3 behind = lip.normal() * -env.tuning.ledge.minDepth;
    // From just above the front, over the edge, and down behind it.
    return !env.ray(middle - behind / 2 + up(kMargin), middle + behind * 2 - up(kMargin));
}

/// The stretch of `lip` that `other` lies along, as two fractions of its length.
std::optional<std::pair<double, double>> stretchBeside(const Lip& lip, const Lip& other) {
    if (dot(lip.normal(), other.normal()) < kSameWallDot) return {};
    double from = nearestFraction(lip.a, lip.b, other.a);
    double to = nearestFraction(lip.a, lip.b, other.b);
    if ((to - from) * lip.length() < kSliver) return {};
    const double first = distanceToSegment(mix(lip.a, lip.b, from), other.a, other.b);
    const double last = distanceToSegment(mix(lip.a, lip.b, to), other.a, other.b);
    if (first > kHalfHand && last > kHalfHand) return {};
    // Where the two drift apart, the stretch ends at the point at which they are kHalfHand apart.
    if (first > kHalfHand)
        from = mix(from, to, (kHalfHand - first) / (last - first));
    else if (last > kHalfHand)
        to = mix(from, to, (kHalfHand - first) / (last - first));
    return std::pair(from, to);
}

} // namespace

std::vector<Lip> lipsOfFace(const Face& face, std::uint32_t part, const Tuning& tuning) {
    const FaceKind kind = Inclines(tuning).of(face);
    std::vector<Lip> lips;
    for (std::size_t edge = 0; edge < 3; ++edge)
        if (const auto lip = lipOf(face, edge, kind, part)) lips.push_back(*lip);
    return lips;
}

std::vector<Lip> findCandidateLips(const Geometry& level, const Group& group, const Weld& weld, const Tuning& tuning,
                                   const Jobs& jobs) {
    const Inclines inclines(tuning);
    std::vector<FaceKind> kinds(group.faces.size());
    jobs.inBatches(kinds.size(), [&](std::size_t, std::size_t first, std::size_t end) {
        for (std::size_t face = first; face < end; ++face) kinds[face] = inclines.of(group.faces[face]);
    });
    return jobs.gather<Lip>(kinds.size(), [&](std::size_t face, std::vector<Lip>& lips) {
        if (level.parts[group.partOf[face]].isContext) return;
        for (std::uint32_t edge = 0; edge < 3; ++edge) {
            const auto lip = lipOf(group.faces[face], edge, kinds[face], group.partOf[face]);
            const auto closesIt = [&](std::uint32_t third) {
                return closesOff(*lip, widened(group.faces[third / 3].corners[third % 3]), kinds[third / 3].incline);
            };
            if (lip && !anyAcrossEdge(weld, 3 * std::uint32_t(face) + edge, closesIt)) lips.push_back(*lip);
        }
    });
}

std::vector<Lip> probeLips(std::span<const Lip> candidates, const Env& env, Tally& tally, const Jobs& jobs) {
    const RunSearch search{
        .spacing = env.tuning.bake.spacing, .resolution = kSamePlace, .flicker = kHand, .sparing = true, .stride = 3};
    const auto probe = [&](std::size_t i, std::vector<Lip>& held) {
        const Lip& lip = candidates[i];
        const Vec3 normal = lip.normal();
        const double size = lip.length();
        if (isOrnament(env, lip) || (lip.incline == Incline::Wall && !isTopOfSheet(env, lip))) return;
        // Most faces that point down are the outside of a ceiling.
        if (lip.flipped && !isSeenFromGround(env, mix(lip.a, lip.b, 0.5), normal)) return;
        std::optional<Refusal> refusal;
        const auto hasGrip = [&](double along) {
            const auto fault = checkGrip(env, mix(lip.a, lip.b, along / size), normal);
            if (fault) refusal = fault;
            return std::uint8_t(!fault);
        };
        // Between two places that hold, only a post or a pilaster is likely to be in the way.
        const auto isClear = [&](double along, std::uint8_t) {
            const Vec3 fingers =
                mix(lip.a, lip.b, along / size) + up(env.tuning.ledge.fingerRoom / 2) - normal * kMargin;
            const Vec3 aside = (lip.b - lip.a) * (search.spacing / size);
            return !env.ray(fingers - aside, fingers + aside);
        };
        for (const Run& run : findRuns(size, search, hasGrip, isClear)) {
            const Lip piece{mix(lip.a, lip.b, run.begin / size),
                            run.end == size ? lip.b : mix(lip.a, lip.b, run.end / size), lip.part, lip.flipped,
                            lip.incline};
            if (run.bits && run.length() > kSliver &&
                (!lip.flipped || isSeenFromGround(env, mix(piece.a, piece.b, 0.5), piece.normal())))
                held.push_back(piece);
            else if (!run.bits && !lip.flipped && lip.incline == Incline::Level && refusal && isNoticeable(*refusal))
                tally.refuse(piece.a, piece.b, *refusal);
        }
    };
    std::vector<Lip> lips = jobs.gather<Lip>(candidates.size(), probe, "probing lips");
    // A sheet has one face, and two sides.
    for (std::size_t i = lips.size(); i-- > 0;)
        if (const Lip lip = lips[i];
            lip.incline == Incline::Wall && !checkGrip(env, mix(lip.a, lip.b, 0.5), -lip.normal()))
            lips.push_back({lip.b, lip.a, lip.part});
    return lips;
}

std::vector<Lip> withoutDoubles(std::vector<Lip> lips, const Jobs& jobs) {
    // Sorted by geometry alone, so that the order of the file's faces does not matter.
    const auto key = [](const Lip& l) {
        return std::tuple(l.flipped, -dot(l.b - l.a, l.b - l.a), l.a.x, l.a.y, l.a.z, l.b.x, l.b.y, l.b.z, l.part);
    };
    std::sort(lips.begin(), lips.end(), [&](const Lip& a, const Lip& b) { return key(a) < key(b); });
    std::vector<Box> boxes;
    boxes.reserve(lips.size());
    for (const Lip& lip : lips) boxes.push_back(Box::between(lip.a, lip.b));
    const BoxIndex index(boxes);
    return jobs.gather<Lip>(lips.size(), [&](std::size_t i, std::vector<Lip>& left) {
        const Lip& lip = lips[i];
        std::vector<std::pair<double, double>> taken{{1, 1}};
        index.search(boxes[i].grown(kHalfHand), [&](std::uint32_t other) {
            if (const auto stretch = other < i ? stretchBeside(lip, lips[other]) : std::nullopt)
                taken.push_back(*stretch);
        });
        std::sort(taken.begin(), taken.end());
        double done = 0;
        for (const auto& [from, to] : taken) {
            if ((from - done) * lip.length() > kSliver)
                left.push_back(
                    {mix(lip.a, lip.b, done), from == 1 ? lip.b : mix(lip.a, lip.b, from), lip.part, lip.flipped});
            done = std::max(done, to);
        }
    });
}

} // namespace piton
