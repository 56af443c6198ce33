#include "authoring/import/hull.hpp"

#include <LinearMath/btConvexHullComputer.h>

namespace piton {
namespace {

struct Extent {
    double area = 0;
    double volume = 0;
};

Extent extentOf(const ModelMesh& mesh) {
    Extent extent;
    const auto corner = [&](std::size_t i) {
        return widened(mesh.vertices[mesh.triangles[i]]) - widened(mesh.vertices[0]);
    };
    for (std::size_t i = 0; i + 2 < mesh.triangles.size(); i += 3) {
        const Vec3 normal = Triangle{corner(i), corner(i + 1), corner(i + 2)}.areaNormal();
        extent.area += length(normal) / 2;
        extent.volume += dot(normal, corner(i)) / 6;
    }
    return extent;
}

ModelMesh hullOfPoints(const std::vector<Float3>& points) {
    btConvexHullComputer computer;
    computer.compute(points[0].data(), sizeof(Float3), int(points.size()), 0, 0);
    ModelMesh hull;
    // Bullet's own vertices are rounded to a grid.
    for (int i = 0; i < computer.vertices.size(); ++i)
        hull.vertices.push_back(points[std::size_t(computer.original_vertex_index[i])]);
    for (int i = 0; i < computer.faces.size(); ++i) {
        const btConvexHullComputer::Edge* first = &computer.edges[computer.faces[i]];
        const int hub = first->getSourceVertex();
        for (const auto* edge = first->getNextEdgeOfFace(); edge != first && edge->getTargetVertex() != hub;
             edge = edge->getNextEdgeOfFace())
            for (const int vertex : {hub, edge->getSourceVertex(), edge->getTargetVertex()})
                hull.triangles.push_back(std::uint32_t(vertex));
    }
    return hull;
}

} // namespace

std::optional<ModelMesh> hullOf(const Model& model, std::span<const std::uint32_t> meshes) {
    constexpr double kSameExtent = 1e-4; // As a fraction: above the rounding of floats.
    ModelMesh whole;
    for (const std::uint32_t mesh : meshes)
        for (const std::uint32_t corner : model.meshes[mesh].triangles) {
            whole.triangles.push_back(std::uint32_t(whole.vertices.size()));
            whole.vertices.push_back(model.meshes[mesh].vertices[corner]);
        }
    const Extent own = extentOf(whole);
    if (!(own.area > 0) || !std::isfinite(own.area)) return {};
    ModelMesh hull = hullOfPoints(whole.vertices);
    const Extent outer = extentOf(hull);
    const bool isFlat = outer.volume <= kSameExtent * kSameExtent * outer.area * std::sqrt(outer.area);
    const bool isSame = std::abs(outer.area - own.area) <= kSameExtent * outer.area &&
                        std::abs(outer.volume - own.volume) <= kSameExtent * outer.volume;
    return isFlat || isSame ? std::nullopt : std::optional(std::move(hull));
}

} // namespace piton
