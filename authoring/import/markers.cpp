#include "authoring/import/markers.hpp"

#include <algorithm>

namespace piton {
namespace {

/// An empty's +Z, or failing that the axis that an exporter for Z-up has turned into it.
Vec3 frontOf(const Affine& world) {
    const Vec3 z = unit(world.z);
    return std::abs(z.y) < 0.9 ? heading(z) : heading(world.y * -z.y);
}

/// Square to the line and level, on the node's front side. The baker turns them round where the wall is on that side.
Curve withNormals(std::vector<Vec3> points, Vec3 front) {
    Curve curve{.closed = points.size() > 3 && points.front() == points.back()};
    if (curve.closed) points.pop_back();
    const std::size_t count = points.size();
    double agreement = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec3 before = points[curve.closed ? (i + count - 1) % count : i - (i > 0)];
        const Vec3 after = points[curve.closed ? (i + 1) % count : i + (i + 1 < count)];
        const Vec3 run = unit(after - before);
        curve.normals.push_back(std::abs(run.y) > 0.7 ? front : -rightOf(heading(run)));
        agreement += dot(curve.normals.back(), front);
    }
    if (agreement < 0)
        for (Vec3& normal : curve.normals) normal = normal == front ? front : -normal;
    curve.points = std::move(points);
    return curve;
}

} // namespace

std::vector<Curve> curvesOfLines(const ModelMesh& mesh, const Affine& world) {
    std::map<Float3, std::vector<Float3>> neighbours;
    for (std::size_t i = 0; i < mesh.lines.size(); i += 2) {
        const Float3 a = mesh.vertices[mesh.lines[i]];
        const Float3 b = mesh.vertices[mesh.lines[i + 1]];
        if (a != b && length(world.point(widened(a))) + length(world.point(widened(b))) < kFarthestPlace) {
            neighbours[a].push_back(b);
            neighbours[b].push_back(a);
        }
    }
    std::map<Float3, bool> isJoint;
    for (const auto& [point, others] : neighbours) isJoint[point] = others.size() == 2;
    std::vector<Curve> curves;
    for (const bool loops : {false, true})
        for (auto& [start, others] : neighbours)
            while (!others.empty() && (loops || !isJoint[start])) {
                std::vector<Vec3> points{world.point(widened(start))};
                for (Float3 at = start; !neighbours[at].empty() && (points.size() == 1 || isJoint[at]);) {
                    const Float3 next = neighbours[at].back();
                    std::erase(neighbours[at], next);
                    std::erase(neighbours[next], at);
                    points.push_back(world.point(widened(at = next)));
                }
                curves.push_back(withNormals(std::move(points), frontOf(world)));
            }
    return curves;
}

std::optional<Curve> curveOfCable(const ModelMesh& mesh, const Affine& world, bool hangsDown) {
    // In metres.
    constexpr double kShortest = 1;
    constexpr double kMostAside = 0.25; // From its plane, or from plumb. It leaves room for knots.
    constexpr double kRingGap = 0.15;   // Vertices that are nearer than this along it belong to one ring.
    constexpr double kPointSpacing = 1;
    constexpr double kUpright = 0.8; // The Y of its direction.
    std::vector<Vec3> points;
    for (const std::uint32_t vertex : mesh.triangles) points.push_back(world.point(widened(mesh.vertices[vertex])));
    const auto isSane = [](const Vec3& point) { return length(point) < kFarthestPlace; };
    if (points.empty() || !std::ranges::all_of(points, isSane)) return {};
    const auto farthestFrom = [&](const Vec3& from) {
        return std::ranges::max(points, {}, [&](const Vec3& point) { return distance(point, from); });
    };
    const Vec3 one = farthestFrom(points.front());
    const Vec3 other = farthestFrom(one);
    const Vec3 axis = unit(one.y > other.y ? other - one : one - other);
    const auto isAside = [&](const Vec3& point) {
        const Vec3 off = withoutPart(point - one, axis);
        return (hangsDown ? length(off) : std::abs(dot(off, rightOf(heading(axis))))) > kMostAside;
    };
    if (distance(one, other) < kShortest || (-axis.y > kUpright) != hangsDown || std::ranges::any_of(points, isAside))
        return {};

    std::ranges::sort(points, {}, [&](const Vec3& point) { return dot(point, axis); });
    std::vector<Box> rings;
    double ringStart = -kFarthestPlace;
    for (const Vec3& point : points) {
        if (dot(point, axis) - ringStart > kRingGap) {
            rings.emplace_back();
            ringStart = dot(point, axis);
        }
        rings.back().add(point);
    }
    // A board or a wall is as thin from the side, but tall.
    if (std::ranges::any_of(rings, [](const Box& ring) { return ring.size().y > 2 * kMostAside; })) return {};
    std::vector<Vec3> line{rings.front().centre()};
    for (const Box& ring : rings)
        if (const Vec3 point = ring.centre(); !hangsDown && distance(point, line.back()) >= kPointSpacing &&
                                              distance(point, rings.back().centre()) >= kPointSpacing)
            line.push_back(point);
    line.push_back(rings.back().centre());
    return withNormals(std::move(line), frontOf(world));
}

Curve curveOfEmpty(const Affine& world) {
    return {{world.origin}, {frontOf(world)}};
}

} // namespace piton
