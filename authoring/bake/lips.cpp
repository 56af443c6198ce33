#include "authoring/bake/lips.hpp"

#include "authoring/bake/runs.hpp"
#include "authoring/bake/weld.hpp"
#include "formats/box_tree.hpp"
#include "runtime/rules/footing.hpp"
#include "runtime/rules/grip.hpp"

#include <utility>

namespace piton {
namespace {

/// Shorter than this is rounding, not geometry.
constexpr double kSliver = 0.004;
/// Two lips nearer than this are one to a hand.
constexpr double kDoubled = 0.075;

/// 1 for a top, -1 for an underside, 0 for what is too steep.
int levelness(const Face& face, double leastNormalY) {
    const Vec3 normal = face.triangle().areaNormal();
    if (squared(normal.y) < squared(leastNormalY) * dot(normal, normal)) return 0;
    return normal.y > 0 ? 1 : -1;
}

Lip lipOf(const Face& face, std::size_t edge, int level, std::uint32_t part) {
    const Vec3 a = widened(face.corners[edge]), b = widened(face.corners[(edge + 1) % 3]);
    return level > 0 ? Lip{a, b, part, false} : Lip{b, a, part, true};
}

/// Whether a face on the same edge, with this third corner, carries the top on or stands up from it as a wall.
bool closesOff(const Lip& lip, Vec3 third, bool isLevel) {
    const Vec3 along = lip.b - lip.a,
               away = third - lip.a - along * (dot(flat(third - lip.a), along) / dot(flat(along), along));
    // Fingers go over a low rim on a top. On a face that points down, any rise shows it to be the bottom of something.
    constexpr double kRim = 0.1;
    if (lip.flipped && away.y > kSliver) return true;
    return isLevel ? dot(away, rightOf(along)) < 0 : away.y > kRim;
}

/// An underside is a top only to someone who stands on ground that faces the right way; else it is the outside of a
/// room.
bool isSeenFromGround(const Env& env, const Lip& lip) {
    constexpr double kHighestWall = 50;
    const Vec3 front = mix(lip.a, lip.b, 0.5) + lip.normal() * env.standOff();
    const auto ground = env.ray(front, front - up(kHighestWall));
    return ground && !ground->backFace;
}

/// The share of `lip`, from and to, that `other` lies along.
std::optional<std::pair<double, double>> stretchBeside(const Lip& lip, const Lip& other) {
    if (dot(lip.normal(), other.normal()) < 0.9) return {};
    double from = nearestShare(lip.a, lip.b, other.a), to = nearestShare(lip.a, lip.b, other.b);
    if ((to - from) * lip.length() < kSliver) return {};
    const double first = distanceToSegment(mix(lip.a, lip.b, from), other.a, other.b),
                 last = distanceToSegment(mix(lip.a, lip.b, to), other.a, other.b);
    if (first > kDoubled && last > kDoubled) return {};
    if (first > kDoubled || last > kDoubled)
        (first > kDoubled ? from : to) = mix(from, to, (kDoubled - first) / (last - first));
    return std::pair(from, to);
}

} // namespace

std::vector<Lip> lipsOfFace(const Face& face, std::uint32_t part, const Tuning& tuning) {
    const int level = levelness(face, walkableNormalY(tuning));
    if (level == 0) return {};
    return {lipOf(face, 0, level, part), lipOf(face, 1, level, part), lipOf(face, 2, level, part)};
}

std::vector<Lip> findCandidateLips(const Level& level, const Group& group, std::span<const std::uint32_t> vertexOf,
                                   const Tuning& tuning) {
    const double leastNormalY = walkableNormalY(tuning);
    std::vector<std::int8_t> levels;
    levels.reserve(group.faces.size());
    for (const Face& face : group.faces) levels.push_back(std::int8_t(levelness(face, leastNormalY)));

    // An edge is named by its first corner. Those that share their two vertices are strung on a list.
    const auto edges = std::uint32_t(vertexOf.size());
    const auto keyOf = [&](std::uint32_t edge) {
        const auto [low, high] = std::minmax(vertexOf[edge], vertexOf[edge % 3 == 2 ? edge - 2 : edge + 1]);
        return std::uint64_t(low) << 32 | high;
    };
    KeyNumbers firsts(edges - 3 * std::size_t(std::count(levels.begin(), levels.end(), 0)));
    std::vector<std::uint32_t> firstOf(edges), nextOf(edges, KeyNumbers::kFree);
    for (const bool ofTops : {true, false})
        for (std::uint32_t edge = 0; edge < edges; ++edge) {
            if ((levels[edge / 3] != 0) != ofTops) continue;
            const std::uint64_t key = keyOf(edge);
            const std::uint32_t first = firstOf[edge] =
                firsts.numberOf(key ^ key >> 29, ofTops ? edge : KeyNumbers::kFree,
                                [&](std::uint32_t other) { return keyOf(other) == key; });
            if (first != edge && first != KeyNumbers::kFree) nextOf[edge] = std::exchange(nextOf[first], edge);
        }

    std::vector<Lip> lips;
    for (std::uint32_t edge = 0; edge < edges; ++edge) {
        if (levels[edge / 3] == 0 || level.parts[group.partOf[edge / 3]].isContext) continue;
        const Lip lip = lipOf(group.faces[edge / 3], edge % 3, levels[edge / 3], group.partOf[edge / 3]);
        bool isOpen = length(flat(lip.b - lip.a)) > kSliver;
        for (std::uint32_t other = firstOf[edge]; isOpen && other != KeyNumbers::kFree; other = nextOf[other])
            isOpen = other == edge ||
                     !closesOff(lip, widened(group.faces[other / 3].corners[(other + 2) % 3]), levels[other / 3] != 0);
        if (isOpen) lips.push_back(lip);
    }
    return lips;
}

std::vector<Lip> probeLips(std::span<const Lip> candidates, const Env& env, Tally& tally, const Progress& progress) {
    // A baluster across the lip is no break in it: the hands pass it.
    const RunSearch search{.spacing = env.tuning.bake.spacing, .resolution = 0.03, .flicker = 0.13, .sparing = true};
    const auto probe = [&](std::size_t i) {
        const Lip& lip = candidates[i];
        const Vec3 normal = lip.normal();
        const double size = lip.length();
        std::optional<Refusal> refusal;
        const auto holds = [&](double along) {
            const auto fault = checkGrip(env, mix(lip.a, lip.b, along / size), normal);
            if (fault) refusal = fault;
            return std::uint8_t(!fault);
        };
        std::vector<Lip> held;
        for (const Run& run : findRuns(size, search, holds)) {
            const Lip piece{mix(lip.a, lip.b, run.begin / size),
                            run.end == size ? lip.b : mix(lip.a, lip.b, run.end / size), lip.part, lip.flipped};
            if (run.bits && run.length() > kSliver && (!lip.flipped || isSeenFromGround(env, piece)))
                held.push_back(piece);
            else if (!run.bits && !lip.flipped && refusal && isNoticeable(*refusal))
                tally.refuse(piece.a, piece.b, *refusal);
        }
        return held;
    };
    return parallelGather<Lip>(candidates.size(), probe, progress, "probing lips");
}

std::vector<Lip> withoutDoubles(std::vector<Lip> lips) {
    // By the geometry alone, so that the order of the file's faces does not matter.
    const auto key = [](const Lip& l) {
        return std::tuple(l.flipped, -dot(l.b - l.a, l.b - l.a), l.a.x, l.a.y, l.a.z, l.b.x, l.b.y, l.b.z, l.part);
    };
    std::sort(lips.begin(), lips.end(), [&](const Lip& a, const Lip& b) { return key(a) < key(b); });
    std::vector<Box> boxes;
    boxes.reserve(lips.size());
    for (const Lip& lip : lips) boxes.push_back(Triangle{lip.a, lip.b, lip.b}.bounds());
    const BoxIndex index(boxes);
    return parallelGather<Lip>(lips.size(), [&](std::size_t i) {
        const Lip& lip = lips[i];
        std::vector<std::pair<double, double>> taken{{1, 1}};
        index.search(boxes[i].grown(kDoubled), [&](std::uint32_t other) {
            if (const auto stretch = other < i ? stretchBeside(lip, lips[other]) : std::nullopt)
                taken.push_back(*stretch);
        });
        std::sort(taken.begin(), taken.end());
        std::vector<Lip> left;
        double done = 0;
        for (const auto& [from, to] : taken) {
            if ((from - done) * lip.length() > kSliver)
                left.push_back(
                    {mix(lip.a, lip.b, done), from == 1 ? lip.b : mix(lip.a, lip.b, from), lip.part, lip.flipped});
            done = std::max(done, to);
        }
        return left;
    });
}

} // namespace piton
