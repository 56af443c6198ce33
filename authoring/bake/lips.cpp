#include "authoring/bake/lips.hpp"

#include "authoring/bake/runs.hpp"
#include "runtime/document/box_tree.hpp"
#include "runtime/rules/footing.hpp"
#include "runtime/rules/grip.hpp"
#include "runtime/rules/judge.hpp"

#include <utility>

namespace piton {
namespace {

/// A piece shorter than this, in metres, comes from rounding.
constexpr double kSliver = 0.004;
/// Two lips closer than this, in metres, are under the same hand, so only one is kept.
constexpr double kDoubled = 0.075;
/// The dot product above which the normals of two lips face the same way (about 25°).
constexpr double kLipsFaceAlike = 0.9;
/// How exactly the end of a grippable stretch is found, in metres: about a finger's width.
constexpr double kGripResolution = 0.03;
/// The hands pass an obstacle this wide, such as a baluster, so it does not break the lip.
constexpr double kWidestBaluster = 0.13;

/// 1 for a top, -1 for an underside, 0 for what is too steep.
int levelness(const Face& face, double leastNormalY) {
    const Vec3 normal = face.triangle().areaNormal();
    if (squared(normal.y) < squared(leastNormalY) * dot(normal, normal)) return 0;
    return normal.y > 0 ? 1 : -1;
}

Lip lipOf(const Face& face, std::size_t edge, int level, std::uint32_t part) {
    const Vec3 a = widened(face.corners[edge]);
    const Vec3 b = widened(face.corners[(edge + 1) % 3]);
    return level > 0 ? Lip{a, b, part, false} : Lip{b, a, part, true};
}

/// Whether a neighbouring face, given by its third corner, shows that this edge is no lip: it continues the top, or
/// rises from it as a wall.
bool closesOff(const Lip& lip, Vec3 third, bool isLevel) {
    const Vec3 along = lip.b - lip.a;
    const Vec3 away = third - lip.a - along * (dot(flat(third - lip.a), along) / dot(flat(along), along));
    // Fingers go over a low rim on a top. On a face that points down, any rise shows it to be the bottom of something.
    constexpr double kRim = 0.1;
    if (lip.flipped && away.y > kSliver) return true;
    return isLevel ? dot(away, rightOf(along)) < 0 : away.y > kRim;
}

/// Whether `test` is true for the third corner of any other face on the edge that starts at this corner.
template <class Test>
bool anyAcrossEdge(const Weld& weld, std::uint32_t start, const Test& test) {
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

/// The stretch of `lip` that `other` lies along, as two fractions of its length.
std::optional<std::pair<double, double>> stretchBeside(const Lip& lip, const Lip& other) {
    if (dot(lip.normal(), other.normal()) < kLipsFaceAlike) return {};
    double from = nearestFraction(lip.a, lip.b, other.a);
    double to = nearestFraction(lip.a, lip.b, other.b);
    if ((to - from) * lip.length() < kSliver) return {};
    const double first = distanceToSegment(mix(lip.a, lip.b, from), other.a, other.b);
    const double last = distanceToSegment(mix(lip.a, lip.b, to), other.a, other.b);
    if (first > kDoubled && last > kDoubled) return {};
    // Where the two drift apart, the stretch ends at the point at which they are kDoubled apart.
    if (first > kDoubled)
        from = mix(from, to, (kDoubled - first) / (last - first));
    else if (last > kDoubled)
        to = mix(from, to, (kDoubled - first) / (last - first));
    return std::pair(from, to);
}

} // namespace

std::vector<Lip> lipsOfFace(const Face& face, std::uint32_t part, const Tuning& tuning) {
    const int level = levelness(face, walkableNormalY(tuning));
    if (level == 0) return {};
    return {lipOf(face, 0, level, part), lipOf(face, 1, level, part), lipOf(face, 2, level, part)};
}

std::vector<Lip> findCandidateLips(const Geometry& level, const Group& group, const Weld& weld, const Tuning& tuning,
                                   const Jobs& jobs) {
    const double leastNormalY = walkableNormalY(tuning);
    std::vector<std::int8_t> levels(group.faces.size());
    jobs.inBatches(levels.size(), [&](std::size_t, std::size_t first, std::size_t end) {
        for (std::size_t face = first; face < end; ++face)
            levels[face] = std::int8_t(levelness(group.faces[face], leastNormalY));
    });
    return jobs.gather<Lip>(levels.size(), [&](std::size_t face, std::vector<Lip>& lips) {
        if (levels[face] == 0 || level.parts[group.partOf[face]].isContext) return;
        for (std::uint32_t edge = 0; edge < 3; ++edge) {
            const Lip lip = lipOf(group.faces[face], edge, levels[face], group.partOf[face]);
            const auto closesIt = [&](std::uint32_t third) {
                return closesOff(lip, widened(group.faces[third / 3].corners[third % 3]), levels[third / 3] != 0);
            };
            if (length(flat(lip.b - lip.a)) > kSliver && !anyAcrossEdge(weld, 3 * std::uint32_t(face) + edge, closesIt))
                lips.push_back(lip);
        }
    });
}

std::vector<Lip> probeLips(std::span<const Lip> candidates, const Env& env, Tally& tally, const Jobs& jobs) {
    const RunSearch search{
        .spacing = env.tuning.bake.spacing, .resolution = kGripResolution, .flicker = kWidestBaluster, .sparing = true};
    const auto probe = [&](std::size_t i, std::vector<Lip>& held) {
        const Lip& lip = candidates[i];
        const Vec3 normal = lip.normal();
        const double size = lip.length();
        std::optional<Refusal> refusal;
        const auto hasGrip = [&](double along) {
            const auto fault = checkGrip(env, mix(lip.a, lip.b, along / size), normal);
            if (fault) refusal = fault;
            return std::uint8_t(!fault);
        };
        for (const Run& run : findRuns(size, search, hasGrip)) {
            const Lip piece{mix(lip.a, lip.b, run.begin / size),
                            run.end == size ? lip.b : mix(lip.a, lip.b, run.end / size), lip.part, lip.flipped};
            if (run.bits && run.length() > kSliver &&
                (!lip.flipped || isSeenFromGround(env, mix(piece.a, piece.b, 0.5), piece.normal())))
                held.push_back(piece);
            else if (!run.bits && !lip.flipped && refusal && isNoticeable(*refusal))
                tally.refuse(piece.a, piece.b, *refusal);
        }
    };
    return jobs.gather<Lip>(candidates.size(), probe, "probing lips");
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
        index.search(boxes[i].grown(kDoubled), [&](std::uint32_t other) {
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
