#include "piton/bake.hpp"

#include "authoring/bake/failure.hpp"
#include "authoring/bake/graph_assembly.hpp"
#include "authoring/bake/winding.hpp"
#include "runtime/document/cook.hpp"
#include "runtime/profile/keys.hpp"

namespace piton {
namespace {

Role roleOf(MeshRole role) {
    return role == MeshRole::Block ? Role::Block : role == MeshRole::Climbable ? Role::Climbable : Role::Anchors;
}

Group& groupFor(Geometry& geometry, const BakeMesh& mesh) {
    for (Group& group : geometry.groups)
        if (group.body == mesh.body) return group;
    return geometry.groups.emplace_back(Group{.body = std::string(mesh.body), .rest = mesh.placement});
}

/// Gives what is wrong with the mesh, or an empty text.
std::string addMesh(Geometry& geometry, const BakeMesh& mesh) {
    constexpr double kUnitLengthRounding = 1e-3;
    const Quat& turn = mesh.placement.rotation;
    if (!(std::abs((turn * inverse(turn)).w - 1) < kUnitLengthRounding))
        return "its rotation is not a unit quaternion. Put any scale into the positions";
    if (mesh.positions.size() % 3 != 0)
        return "its positions are not a whole number of vertices. Give three floats for each";
    if (mesh.indices.size() % 3 != 0) return "its indices are not a whole number of triangles. Give three for each";
    const auto part = std::uint32_t(geometry.parts.size());
    geometry.parts.push_back(
        {.node = part, .name = mesh.name.empty() ? "Level" : std::string(mesh.name), .role = roleOf(mesh.role)});
    Group& group = groupFor(geometry, mesh);
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        Face face{};
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::size_t vertex = mesh.indices[first + corner];
            if (vertex >= mesh.positions.size() / 3)
                return "triangle " + std::to_string(first / 3) + " names a vertex that it lacks. Check its indices";
            const float* position = &mesh.positions[3 * vertex];
            face.corners[corner] = narrowed(mesh.placement.toWorld({position[0], position[1], position[2]}));
        }
        if (!isWithinLimits(face))
            return "triangle " + std::to_string(first / 3) +
                   " has a corner that is not a number, or is over 1000 km from the origin. Check its positions and "
                   "placement";
        addFace(group, face, part);
    }
    return {};
}

/// Gives what is wrong with the input, or an empty text.
std::string gatherGeometry(Geometry& geometry, std::span<const BakeMesh> meshes) {
    geometry.groups.emplace_back();
    for (std::size_t i = 0; i < meshes.size(); ++i)
        if (const std::string fault = addMesh(geometry, meshes[i]); !fault.empty())
            return "mesh " + std::to_string(i) + " '" + std::string(meshes[i].name) + "': " + fault;
    for (Group& group : geometry.groups) dropStackedFaces(group);
    return {};
}

std::string findFaultInSettings(const Profile& profile, const BakeOptions& options) {
    if (const std::string fault = findFault(profile); !fault.empty()) return "the profile: " + fault;
    for (const AnchorType& type : builtInTypes())
        if (!findType(profile, type.name))
            return "the profile lacks the type '" + type.name + "'. Start from builtInTypes()";
    const Vec3 size = options.bounds ? options.bounds->high - options.bounds->low : Vec3{};
    return size.x >= 0 && size.y >= 0 && size.z >= 0
               ? ""
               : "the bounds are inside out. Make `high` at least `low` along each axis";
}

} // namespace

std::optional<std::vector<std::byte>> bakeCooked(std::span<const BakeMesh> meshes, const Profile& profile,
                                                 const BakeOptions& options, std::string* error) {
    Geometry geometry;
    std::string fault = findFaultInSettings(profile, options);
    if (fault.empty()) fault = gatherGeometry(geometry, meshes);
    if (!fault.empty()) return failWith(error, fault);
    if (error) error->clear();

    const Jobs jobs{options.parallelFor, {options.onProgress}};
    const MeshWorlds worlds(geometry, jobs, options.collision);
    SurveyOptions within;
    if (options.bounds) within.bounds = Box{options.bounds->low, options.bounds->high};
    const Survey survey = surveyLevel(worlds, profile, jobs, within);
    if (survey.isInsideOut) return failWith(error, kInsideOut);
    GraphDoc graph = draftGraph(survey, geometry, profile);
    finishGraph(graph, worlds, {}, jobs);
    return cook(graph, {});
}

std::optional<Graph> bake(std::span<const BakeMesh> meshes, const Profile& profile, const BakeOptions& options,
                          std::string* error) {
    auto bytes = bakeCooked(meshes, profile, options, error);
    if (!bytes) return {};
    std::string_view fault;
    auto graph = Graph::adopt(std::move(*bytes), &fault);
    if (error) *error = fault;
    return graph;
}

} // namespace piton
