#include "authoring/import/markers.hpp"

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

Curve curveOfEmpty(const Affine& world) {
    return {{world.origin}, {frontOf(world)}};
}

} // namespace piton
