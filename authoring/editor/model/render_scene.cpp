#include "authoring/editor/model/render_scene.hpp"

#include "authoring/parallel.hpp"
#include "authoring/render/sketch.hpp"

#include <meshoptimizer.h>

namespace piton {
namespace {

using Corners = std::array<std::uint32_t, 3>;

constexpr std::size_t kMostTrianglesInChunk = 8192;
/// Software OpenGL draws about this many triangles at a rate that one can steer by.
constexpr std::size_t kDraftTriangles = 150'000;
constexpr std::array<std::uint8_t, 4> kPlainWhite{255, 255, 255, 255};

RenderScene::Range addDraftIndices(RenderScene::Mesh& mesh, RenderScene::Range whole, double share) {
    constexpr std::size_t kFewestIndices = 300;
    constexpr float kMostError = 0.03F; // Of the chunk's size.
    const std::size_t wanted = std::max(kFewestIndices, std::size_t(whole.count * share));
    if (wanted >= whole.count) return whole;
    // The simplifier's cost and scale follow the vertices that it is given, so it gets only the chunk's.
    std::vector<Float3> points;
    std::vector<std::uint32_t> own;
    for (std::uint32_t i = 0; i < whole.count; ++i) {
        points.push_back(mesh.vertices[mesh.indices[whole.first + i]].position);
        own.push_back(i);
    }
    std::vector<std::uint32_t> kept(own.size());
    kept.resize(meshopt_simplifySloppy(kept.data(), own.data(), own.size(), points[0].data(), points.size(),
                                       sizeof(Float3), wanted, kMostError, nullptr));
    const RenderScene::Range draft{std::uint32_t(mesh.indices.size()), std::uint32_t(kept.size())};
    for (const std::uint32_t corner : kept) mesh.indices.push_back(mesh.indices[whole.first + corner]);
    return draft;
}

/// Halves the triangles along their longest side until each part is small enough.
void addChunks(RenderScene::Mesh& mesh, std::span<Corners> triangles, double draftShare) {
    const auto pointOf = [&](std::uint32_t corner) { return widened(mesh.vertices[corner].position); };
    Box bounds;
    for (const Corners& triangle : triangles)
        for (const std::uint32_t corner : triangle) bounds.add(pointOf(corner));
    if (triangles.size() <= kMostTrianglesInChunk) {
        const RenderScene::Range range{std::uint32_t(mesh.indices.size()), std::uint32_t(3 * triangles.size())};
        for (const Corners& triangle : triangles)
            mesh.indices.insert(mesh.indices.end(), triangle.begin(), triangle.end());
        mesh.chunks.push_back({bounds, range, addDraftIndices(mesh, range, draftShare)});
        return;
    }
    const Vec3 size = bounds.size();
    double Vec3::*axis = size.x > size.z ? &Vec3::x : &Vec3::z;
    if (size.y > size.*axis) axis = &Vec3::y;
    const std::size_t half = triangles.size() / 2;
    std::nth_element(triangles.begin(), triangles.begin() + std::ptrdiff_t(half), triangles.end(),
                     [&](const Corners& a, const Corners& b) { return pointOf(a[0]).*axis < pointOf(b[0]).*axis; });
    addChunks(mesh, triangles.first(half), draftShare);
    addChunks(mesh, triangles.subspan(half), draftShare);
}

/// Each mesh comes with its plain list of indices, and leaves with chunks.
RenderScene inChunks(std::vector<RenderScene::Mesh> meshes) {
    std::erase_if(meshes, [](const RenderScene::Mesh& mesh) { return mesh.instances.empty() || mesh.indices.empty(); });
    RenderScene scene{std::move(meshes)};
    for (const RenderScene::Mesh& mesh : scene.meshes)
        scene.triangles += mesh.instances.size() * mesh.indices.size() / 3;
    const double draftShare = double(kDraftTriangles) / double(std::max(scene.triangles, kDraftTriangles));
    onAllCores().forEach(scene.meshes.size(), [&](std::size_t i) {
        RenderScene::Mesh& mesh = scene.meshes[i];
        const auto isSound = [&](std::uint32_t corner) { return isFinite(widened(mesh.vertices[corner].position)); };
        std::vector<Corners> triangles;
        for (std::size_t k = 0; k + 2 < mesh.indices.size(); k += 3) {
            const Corners corners{mesh.indices[k], mesh.indices[k + 1], mesh.indices[k + 2]};
            if (std::all_of(corners.begin(), corners.end(), isSound)) triangles.push_back(corners);
        }
        mesh.indices.clear();
        if (!triangles.empty()) addChunks(mesh, triangles, draftShare);
    });
    return scene;
}

RenderScene::Mesh drawnMeshOf(const ModelMesh& source, const Model& model) {
    const MeshLook& look = source.look;
    const std::size_t count = source.vertices.size();
    const bool hasTexture =
        look.texture >= 0 && model.textures[std::size_t(look.texture)].width > 0 && look.uvs.size() == count;
    RenderScene::Mesh mesh{.indices = source.triangles, .texture = hasTexture ? look.texture : -1};
    // Unlit and plain, it would be a flat silhouette.
    mesh.isUnlit = look.isUnlit && (hasTexture || look.colours.size() == count);
    mesh.hasHoles = look.hasHoles && hasTexture;
    mesh.vertices.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        SceneVertex& vertex = mesh.vertices.emplace_back(SceneVertex{source.vertices[i], {}, {}, kPlainWhite});
        if (look.normals.size() == count) vertex.normal = look.normals[i];
        if (hasTexture) vertex.uv = look.uvs[i];
        for (std::size_t part = 0; part < 3 && look.colours.size() == count; ++part)
            vertex.colour[part] =
                look.colours[i][part] > 0 ? std::uint8_t(255 * std::sqrt(std::min(1.0F, look.colours[i][part]))) : 0;
    }
    return mesh;
}

} // namespace

RenderScene sceneOfLooks(const Level& level) {
    // A bare white material would burn out in the sun, and leave no room for the anchors' colours.
    constexpr double kBareDimming = 0.4;
    std::vector<RenderScene::Mesh> meshes(level.model->meshes.size());
    for (const ShownMesh& shown : level.shown) {
        const ModelMesh& source = level.model->meshes[shown.mesh];
        RenderScene::Mesh& mesh = meshes[shown.mesh];
        if (mesh.instances.empty()) mesh = drawnMeshOf(source, *level.model);
        const Vec3 colour = widened(source.colour);
        const double brightest = std::max({colour.x, colour.y, colour.z});
        const bool isGlaring = mesh.texture < 0 && source.look.colours.empty() && brightest > kBareDimming;
        mesh.instances.push_back({level.nodes[shown.node].world, level.nodes[shown.carrier].group, shown.node,
                                  isGlaring ? colour * (kBareDimming / brightest) : colour});
    }
    return inChunks(std::move(meshes));
}

RenderScene sceneOfCollision(const Level& level) {
    std::vector<RenderScene::Mesh> meshes(level.parts.size());
    for (std::size_t index = 0; index < level.groups.size(); ++index) {
        const Group& group = level.groups[index];
        for (std::size_t i = 0; i < group.faces.size(); ++i) {
            const Part& part = level.parts[group.partOf[i]];
            if (part.isVolume) continue;
            RenderScene::Mesh& mesh = meshes[group.partOf[i]];
            for (const Float3& corner : group.faces[i].corners) {
                mesh.indices.push_back(std::uint32_t(mesh.vertices.size()));
                mesh.vertices.push_back({corner, {}, {}, kPlainWhite});
            }
            if (!mesh.instances.empty()) continue;
            const Colour shown = colourOf(part, index > 0);
            mesh.instances.push_back({{},
                                      index,
                                      part.isContext ? std::nullopt : std::optional(part.node),
                                      {squared(shown.x), squared(shown.y), squared(shown.z)}});
        }
    }
    return inChunks(std::move(meshes));
}

} // namespace piton
