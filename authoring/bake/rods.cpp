#include "authoring/bake/rods.hpp"

#include "runtime/rules/tolerances.hpp"

#include <numeric>
#include <utility>

namespace piton {
namespace {

/// The covariance of a surface's area about its centre.
struct Spread {
    Vec3 centre;
    Affine matrix{{}, {}, {}, {}};

    /// The principal axis, among those perpendicular to `notAlong`. It is found by squaring the matrix repeatedly,
    /// which converges even where the two largest eigenvalues are close.
    Vec3 widestWay(Vec3 notAlong = {}) const {
        constexpr int kSquarings = 7;
        constexpr double kLeastTrace = 1e-300; // Only so that a matrix of zeros is not divided by zero.
        const Affine project{
            withoutPart({1, 0, 0}, notAlong), withoutPart(kUp, notAlong), withoutPart({0, 0, 1}, notAlong), {}};
        Affine power = project * matrix * project;
        for (int i = 0; i < kSquarings; ++i) {
            const double size = power.x.x + power.y.y + power.z.z + kLeastTrace;
            power = Affine{power.x / size, power.y / size, power.z / size, {}};
            power = power * power;
        }
        return unit(std::max({power.x, power.y, power.z}, [](Vec3 a, Vec3 b) { return dot(a, a) < dot(b, b); }),
                    {1, 0, 0});
    }
};

Spread spreadOf(const Group& group, std::span<const std::uint32_t> faces) {
    const Vec3 origin = group.faces[faces[0]].triangle().a;
    Vec3 sum;
    Vec3 squares;
    Vec3 products;
    double total = 0;
    const auto add = [&](const Vec3& p, double weight) {
        const Vec3 q = p * weight;
        squares += {p.x * q.x, p.y * q.y, p.z * q.z};
        products += {p.y * q.z, p.z * q.x, p.x * q.y};
    };
    for (const std::uint32_t face : faces) {
        const Triangle t = group.faces[face].triangle();
        const double area = length(t.areaNormal());
        // The midpoints of a triangle's edges integrate its second moment exactly.
        const Vec3 ab = (t.a + t.b) * 0.5 - origin;
        const Vec3 bc = (t.b + t.c) * 0.5 - origin;
        const Vec3 ca = (t.c + t.a) * 0.5 - origin;
        add(ab, area);
        add(bc, area);
        add(ca, area);
        sum += (ab + bc + ca) * area;
        total += 3 * area;
    }
    add(sum, -1 / total);
    return {origin + sum / total,
            {{squares.x, products.z, products.y},
             {products.z, squares.y, products.x},
             {products.y, products.x, squares.z},
             {}}};
}

/// The box of each cut across the piece, in the frame of its axis. Edges are cut, since a long cylinder has vertices
/// only at its ends.
std::vector<Box> crossSections(const Group& group, std::span<const std::uint32_t> faces, const Affine& toRod,
                               const Box& extent, double spacing) {
    constexpr double kMost = 64;
    // The cuts cover the middle of the length, and keep this fraction away from each end and its cap.
    constexpr double kEndFraction = 0.02;
    constexpr double kCutFraction = 0.96;
    const int gaps = int(std::clamp(extent.size().x / spacing, 2.0, kMost));
    const double first = extent.low.x + kEndFraction * extent.size().x;
    const double step = kCutFraction * extent.size().x / gaps;
    std::vector<Box> cuts(std::size_t(gaps) + 1);
    const auto cutEdge = [&](const Vec3& one, const Vec3& other) {
        const Vec3& a = one.x < other.x ? one : other;
        const Vec3& b = one.x < other.x ? other : one;
        for (int i = std::max(0, int((a.x - first) / step)); i <= gaps && first + i * step < b.x; ++i)
            if (first + i * step >= a.x) cuts[std::size_t(i)].add(mix(a, b, (first + i * step - a.x) / (b.x - a.x)));
    };
    for (const std::uint32_t face : faces) {
        const Triangle t = group.faces[face].triangle();
        const Vec3 a = toRod.point(t.a);
        const Vec3 b = toRod.point(t.b);
        const Vec3 c = toRod.point(t.c);
        cutEdge(a, b);
        cutEdge(b, c);
        cutEdge(c, a);
    }
    std::erase_if(cuts, [](const Box& cut) { return cut.empty(); });
    return cuts;
}

/// Whether a face is too broad to lie in a rod of this thickness. It spares measuring walls and floors.
bool hasBroadFace(const Group& group, std::span<const std::uint32_t> faces, double thickest) {
    constexpr std::size_t kMostLooks = 64;
    constexpr double kSquaredDiagonal = 2.5; // Of a square section, with some to spare for a bend.
    for (std::size_t i = 0; i < faces.size(); i += faces.size() / kMostLooks + 1) {
        const Triangle t = group.faces[faces[i]].triangle();
        const double longest =
            std::max({dot(t.b - t.a, t.b - t.a), dot(t.c - t.b, t.c - t.b), dot(t.a - t.c, t.a - t.c)});
        if (dot(t.areaNormal(), t.areaNormal()) > kSquaredDiagonal * squared(thickest) * longest) return true;
    }
    return false;
}

Box extentOf(const Group& group, std::span<const std::uint32_t> faces, const Affine& toRod) {
    Box extent;
    for (const std::uint32_t face : faces)
        for (const Float3& corner : group.faces[face].corners) extent.add(toRod.point(widened(corner)));
    return extent;
}

/// Whether a piece is this high, and has no more skin than a tube that runs once across it and up it.
bool mayBeTube(const Group& group, std::span<const std::uint32_t> faces, double thickest, double shortest) {
    const Vec3 size = extentOf(group, faces, {}).size();
    if (size.y < shortest) return false;
    double areaLeft = 4 * thickest * (size.y + length(flat(size)));
    for (std::size_t i = 0; i < faces.size() && areaLeft > 0; ++i)
        areaLeft -= length(group.faces[faces[i]].triangle().areaNormal()) / 2;
    return areaLeft > 0;
}

/// Splits level cuts where one is not the same tube as that below it. A bracket's height may be missing between them.
std::vector<std::vector<Box>> stacksOf(std::span<const Box> cuts, double spacing) {
    constexpr double kTallestBracket = 0.2; // In metres.
    constexpr double kMostRunForRise = 1.8; // A bend of 60°.
    std::vector<std::vector<Box>> stacks;
    for (const Box& cut : cuts) {
        const Vec3 step = stacks.empty() ? Vec3{} : cut.centre() - stacks.back().back().centre();
        if (stacks.empty() || step.x > 2 * spacing + kTallestBracket ||
            length(Vec3{0, step.y, step.z}) > kMostRunForRise * step.x)
            stacks.emplace_back();
        stacks.back().push_back(cut);
    }
    return stacks;
}

/// The rod through a stack of cuts. It has their median size, since a bend or a collar widens only a few.
Rod rodThrough(std::vector<Box> cuts, const Affine& fromRod, std::uint32_t part) {
    Rod rod{.axis = fromRod.x, .across = fromRod.y, .part = part};
    for (const Box& cut : cuts) rod.spine.push_back(fromRod.point(cut.centre()));
    std::stable_sort(cuts.begin(), cuts.end(), [](const Box& a, const Box& b) { return a.size().y < b.size().y; });
    rod.width = cuts[cuts.size() / 2].size().y;
    rod.thickness = cuts[cuts.size() / 2].size().z;
    return rod;
}

} // namespace

std::vector<std::vector<std::uint32_t>> findPieces(const Geometry& level, const Group& group, const Weld& weld,
                                                   const std::function<bool(const Part&)>& isOnePiece) {
    const auto count = std::uint32_t(group.faces.size());
    // Union-find: each face leads to the lowest face of its piece.
    std::vector<std::uint32_t> leader(count);
    std::vector<std::uint32_t> lastFaceAt(weld.vertexCount(), count);
    std::iota(leader.begin(), leader.end(), 0);
    const auto leaderOf = [&](std::uint32_t face) {
        while (leader[face] != face) {
            leader[face] = leader[leader[face]];
            face = leader[face];
        }
        return face;
    };
    const auto join = [&](std::uint32_t face, std::uint32_t other) {
        if (other >= count || leader[other] == leader[face] ||
            level.parts[group.partOf[face]].node != level.parts[group.partOf[other]].node)
            return;
        const std::uint32_t a = leaderOf(face);
        const std::uint32_t b = leaderOf(other);
        leader[std::max(a, b)] = std::min(a, b);
    };
    bool isWhole = false;
    for (std::uint32_t face = 0; face < count; ++face) {
        const bool startsPart = face == 0 || group.partOf[face] != group.partOf[face - 1];
        const bool wasWhole = isWhole;
        if (startsPart) isWhole = isOnePiece(level.parts[group.partOf[face]]);
        if (isWhole && wasWhole) join(face, face - 1);
        for (std::uint32_t corner = 3 * face; corner < 3 * face + 3; ++corner)
            join(face, std::exchange(lastFaceAt[weld.vertexOf(corner)], face));
    }
    std::vector<std::vector<std::uint32_t>> pieces;
    std::vector<std::uint32_t> pieceOf(count);
    for (std::uint32_t face = 0; face < count; ++face) {
        if (leaderOf(face) == face) {
            pieceOf[face] = std::uint32_t(pieces.size());
            pieces.emplace_back();
        }
        pieces[pieceOf[leaderOf(face)]].push_back(face);
    }
    return pieces;
}

std::optional<Rod> measureRod(const Group& group, std::span<const std::uint32_t> faces, double thickest) {
    // Up, but a little askew, so that the axis of a level rod also gets a definite sign.
    constexpr Vec3 kNearlyUp{0.01, 1, 0.0037};
    // A rod is at least twice as long as it is thick, less a little for rounding.
    constexpr double kLeastSlenderness = 1.9;
    // In metres. Anything shorter is a bolt or a peg.
    constexpr double kShortestRod = 0.1;
    // In metres: close enough to follow a gentle bend.
    constexpr double kCutSpacing = 0.25;
    if (hasBroadFace(group, faces, thickest)) return {};
    const Spread spread = spreadOf(group, faces);
    Rod rod{.axis = spread.widestWay(), .part = group.partOf[faces[0]]};
    if (dot(rod.axis, kNearlyUp) < 0) rod.axis = -rod.axis;
    rod.across = std::abs(rod.axis.y) < kDiagonalDot ? rightOf(heading(rod.axis)) : spread.widestWay(rod.axis);
    const Affine fromRod{rod.axis, rod.across, cross(rod.axis, rod.across), spread.centre};
    const Affine toRod = fromRod.inverted();
    const Box extent = extentOf(group, faces, toRod);
    const Vec3 size = extent.size();
    if (std::max(size.y, size.z) > std::min(size.x / kLeastSlenderness, thickest + size.x / 3) || size.x < kShortestRod)
        return {};

    for (const Box& cut : crossSections(group, faces, toRod, extent, kCutSpacing)) {
        rod.spine.push_back(cut.centre());
        rod.width = std::max(rod.width, cut.size().y);
        rod.thickness = std::max(rod.thickness, cut.size().z);
    }
    if (rod.spine.size() < 2 || std::max(rod.width, rod.thickness) > thickest) return {};
    rod.spine.front().x = extent.low.x;
    rod.spine.back().x = extent.high.x;
    for (Vec3& point : rod.spine) point = fromRod.point(point);
    return rod;
}

std::vector<Rod> findUprightsOfTube(const Group& group, std::span<const std::uint32_t> faces, double thickest,
                                    double shortest) {
    constexpr double kCutSpacing = 0.1; // In metres: close enough to follow an offset bend.
    if (hasBroadFace(group, faces, thickest) || !mayBeTube(group, faces, thickest, shortest)) return {};
    const Spread spread = spreadOf(group, faces);
    const Vec3 across = spread.widestWay(kUp);
    const Affine fromRod{kUp, across, cross(kUp, across), spread.centre};
    const Affine toRod = fromRod.inverted();
    std::vector<Box> cuts = crossSections(group, faces, toRod, extentOf(group, faces, toRod), kCutSpacing);
    if (cuts.size() < 2) return {};
    const double spacing = cuts[1].low.x - cuts[0].low.x;
    // A level cut through a bend of 60° is twice as wide as the tube.
    std::erase_if(cuts, [&](const Box& cut) { return cut.size().y > 2 * thickest || cut.size().z > thickest; });
    std::vector<Rod> rods;
    for (const std::vector<Box>& stack : stacksOf(cuts, spacing))
        if (const Rod rod = rodThrough(stack, fromRod, group.partOf[faces[0]]);
            rod.length() >= shortest && rod.width <= thickest)
            rods.push_back(rod);
    return rods;
}

} // namespace piton
