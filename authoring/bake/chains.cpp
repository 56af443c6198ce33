#include "authoring/bake/chains.hpp"

#include "authoring/bake/box_index.hpp"
#include "authoring/bake/grip_line.hpp"

namespace piton {
namespace {

/// Pieces are joined over turns up to 70°; the corners are found afterwards, once the noise is gone.
constexpr double kSharpestJoint = 0.34;
/// Joints are ranked by their gap in metres. A turn adds a little, so that of two that touch the straighter wins.
constexpr double kJointTurnCost = 0.05;
/// Two pieces share one vertex unless the gap is larger than these: along the lip, and in any direction.
constexpr double kSharedVertexAlong = 0.005;
constexpr double kSharedVertexApart = 0.015;
constexpr std::uint32_t kNoLip = 0xffffffff;

struct Vertex {
    Vec3 point;
    std::uint32_t part; ///< Of the piece that starts here.
};
using Strand = std::vector<Vertex>;

/// For each piece, the index of the one that continues it, or kNoLip. The best joints are made first, and each end is
/// used once.
std::vector<std::uint32_t> findSequels(std::span<const Lip> lips, std::span<const std::uint32_t> kinds,
                                       const Jobs& jobs) {
    std::vector<Box> starts;
    starts.reserve(lips.size());
    for (const Lip& lip : lips) starts.push_back({lip.a, lip.a});
    const BoxIndex index(starts);
    using Joint = std::tuple<double, std::uint32_t, std::uint32_t>;
    std::vector<Joint> joints = jobs.gather<Joint>(lips.size(), [&](std::size_t i, std::vector<Joint>& found) {
        index.search(Box::around(lips[i].b, kHalfHand), [&](std::uint32_t next) {
            const Vec3 run = unit(lips[i].b - lips[i].a);
            const Vec3 gap = lips[next].a - lips[i].b;
            const double straightness = dot(run, unit(lips[next].b - lips[next].a));
            const bool goesOn = dot(lips[next].b - lips[i].b, run) > 0 && dot(lips[next].a - lips[i].a, run) > 0;
            if (goesOn && length(gap) <= kHalfHand && straightness > kSharpestJoint &&
                kinds[lips[i].part] == kinds[lips[next].part])
                found.emplace_back(length(gap) + kJointTurnCost * (1 - straightness), std::uint32_t(i), next);
        });
    });
    std::sort(joints.begin(), joints.end());
    std::vector<std::uint32_t> sequels(lips.size(), kNoLip);
    std::vector<bool> isSequel(lips.size());
    for (const auto& [cost, from, to] : joints)
        if (sequels[from] == kNoLip && !isSequel[to]) {
            sequels[from] = to;
            isSequel[to] = true;
        }
    return sequels;
}

/// Strings the pieces together. A loop starts and ends at the vertex whose coordinates sort first, so that the order of
/// the file's faces does not matter.
std::vector<Strand> followSequels(std::span<const Lip> lips, const std::vector<std::uint32_t>& sequels) {
    std::vector<bool> isSequel(lips.size());
    std::vector<bool> done(lips.size());
    for (const std::uint32_t next : sequels)
        if (next != kNoLip) isSequel[next] = true;
    std::vector<Strand> strands;
    for (const bool loops : {false, true})
        for (std::uint32_t first = 0; first < lips.size(); ++first) {
            if (done[first] || (isSequel[first] && !loops)) continue;
            Strand strand;
            for (std::uint32_t i = first; i != kNoLip && !done[i]; i = sequels[i]) {
                done[i] = true;
                strand.push_back({lips[i].a, lips[i].part});
                const bool leavesGap =
                    sequels[i] == kNoLip ||
                    dot(lips[sequels[i]].a - lips[i].b, unit(lips[i].b - lips[i].a)) > kSharedVertexAlong ||
                    distance(lips[sequels[i]].a, lips[i].b) > kSharedVertexApart;
                if (leavesGap) strand.push_back({lips[i].b, lips[i].part});
            }
            if (loops) {
                std::rotate(
                    strand.begin(),
                    std::min_element(strand.begin(), strand.end(),
                                     [](const Vertex& a, const Vertex& b) { return comesBefore(a.point, b.point); }),
                    strand.end());
                strand.push_back(strand.front());
            }
            strands.push_back(std::move(strand));
        }
    return strands;
}

std::vector<Vec3> pointsOf(std::span<const Vertex> strand) {
    std::vector<Vec3> points;
    points.reserve(strand.size());
    for (const Vertex& vertex : strand) points.push_back(vertex.point);
    return points;
}

/// A corner is a sharp turn, or a few short pieces that add up to one: a chamfer between two walls.
std::vector<std::size_t> findCorners(const Strand& strand, bool closed, const Tuning& t) {
    const std::vector<Vec3> points = pointsOf(strand);
    const std::vector<std::size_t> kept = simplify(points, t.bake.tolerance / 2);
    const std::size_t sides = kept.size() - 1;
    const auto side = [&](std::size_t i) { return points[kept[i % sides + 1]] - points[kept[i % sides]]; };
    const double straightEnough = cosDegrees(t.bake.cornerAngle);
    const auto turns = [&](std::size_t a, std::size_t b) { return dot(unit(side(a)), unit(side(b))) < straightEnough; };
    const auto isLong = [&](std::size_t i) { return length(side(i)) >= t.ledge.minLength; };
    std::vector<std::size_t> corners;
    for (std::size_t i = 0; i + (closed ? 0 : 1) < sides; ++i) {
        std::size_t next = i + 1;
        double between = 0;
        while (next < i + sides && (closed || next + 1 < sides) && !isLong(next) && between < t.ledge.minLength) {
            between += length(side(next));
            ++next;
        }
        // A jog of a hand's width between two pieces that run the same way is no corner.
        const bool isJog = length(side(i + 1)) <= kHalfHand
                               ? !turns(i, i + 2) && (closed || i + 2 < sides)
                               : length(side(i)) <= kHalfHand && (closed || i > 0) && !turns(i + sides - 1, i + 1);
        // The short sides of a barrel or a low-polygon boulder stand for a curve.
        constexpr double kSharpestFacet = 0.45; // The cosine of a hexagon's turn, and a little more.
        const bool isFacet = !isLong(i) && !isLong(i + 1) && dot(unit(side(i)), unit(side(i + 1))) > kSharpestFacet;
        if (turns(i, i + 1) && !isJog && !isFacet)
            corners.push_back(kept[i + 1]);
        else if (isLong(i) && isLong(next) && between < t.ledge.minLength && turns(i, next))
            corners.insert(corners.end(), {kept[i + 1], kept[(next - 1) % sides + 1]});
    }
    std::sort(corners.begin(), corners.end());
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    return corners;
}

void addChain(std::vector<Chain>& chains, std::span<const Vertex> strand, bool closed, const Tuning& tuning) {
    Chain chain{lineThrough(pointsOf(strand), closed, tuning, tuning.ledge.minLength / 2), {}};
    chain.isRough = zigzags(chain.line, tuning);
    double along = 0;
    for (std::size_t i = 0; i + 1 < strand.size(); ++i) {
        if (chain.parts.empty() || chain.parts.back().second != strand[i].part)
            chain.parts.emplace_back(along, strand[i].part);
        along += distance(strand[i].point, strand[i + 1].point);
    }
    chains.push_back(std::move(chain));
}

std::vector<Chain> cutAtCorners(Strand strand, const Tuning& tuning) {
    const bool closed = strand.size() > 3 && strand.front().point == strand.back().point;
    std::vector<std::size_t> cuts =
        strand.size() > 2 ? findCorners(strand, closed, tuning) : std::vector<std::size_t>{};
    std::vector<Chain> chains;
    if (cuts.empty()) {
        addChain(chains, strand, closed, tuning);
        return chains;
    }
    if (closed) {
        // Twice round, so that the stretch over the start is in one piece.
        const Strand again(strand.begin() + 1, strand.end());
        cuts.push_back(cuts.front() + again.size());
        strand.insert(strand.end(), again.begin(), again.end());
    } else {
        cuts.insert(cuts.begin(), 0);
        cuts.push_back(strand.size() - 1);
    }
    for (std::size_t i = 0; i + 1 < cuts.size(); ++i)
        addChain(chains, std::span(strand).subspan(cuts[i], cuts[i + 1] - cuts[i] + 1), false, tuning);
    return chains;
}

} // namespace

std::vector<Chain> chainLips(std::span<const Lip> lips, std::span<const std::uint32_t> kinds, const Tuning& tuning,
                             const Jobs& jobs) {
    const std::vector<Strand> strands = followSequels(lips, findSequels(lips, kinds, jobs));
    return jobs.gather<Chain>(strands.size(), [&](std::size_t i) { return cutAtCorners(strands[i], tuning); });
}

} // namespace piton
