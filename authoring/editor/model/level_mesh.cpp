#include "authoring/editor/model/level_mesh.hpp"

#include "authoring/bake/weld.hpp"
#include "authoring/parallel.hpp"
#include "authoring/render/sketch.hpp"

namespace piton {
namespace {

/// Faces that meet at more than about 25° show their edge.
constexpr double kCrease = 0.9;

void addEdges(LevelMesh::Piece& piece, const Group& group) {
    const Weld weld(group.faces, onAllCores());
    std::vector<std::pair<std::uint64_t, std::uint32_t>> edges;
    edges.reserve(3 * group.faces.size());
    for (std::uint32_t corner = 0; corner < 3 * group.faces.size(); ++corner) {
        const auto [low, high] = std::minmax({weld.vertexOf(corner), weld.vertexOf(cornerAfter(corner))});
        edges.emplace_back(std::uint64_t(low) << 32 | high, corner);
    }
    std::sort(edges.begin(), edges.end());
    const auto normalOf = [&](std::size_t edge) {
        return unit(group.faces[edges[edge].second / 3].triangle().areaNormal());
    };
    // Sorting has put the faces that meet at an edge next to each other.
    std::size_t end = 0;
    for (std::size_t first = 0; first < edges.size(); first = end) {
        while (end < edges.size() && edges[end].first == edges[first].first) ++end;
        if (end - first == 2 && std::abs(dot(normalOf(first), normalOf(first + 1))) > kCrease) continue;
        piece.edges.insert(piece.edges.end(),
                           {piece.faces[edges[first].second], piece.faces[cornerAfter(edges[first].second)]});
    }
}

} // namespace

MeshVertex vertexAt(Vec3 position, Vec3 colour, float node) {
    const auto byte = [](double part) { return std::uint8_t(255 * saturate(part)); };
    return {narrowed(position), {byte(colour.x), byte(colour.y), byte(colour.z), 255}, node};
}

LevelMesh buildLevelMesh(const Level& level) {
    constexpr double kOriginStepsPerMetre = 0.1; // A multiple of 10 m, so that the drawn grid is on whole metres.
    LevelMesh mesh{rounded(level.bounds.centre(), kOriginStepsPerMetre), {}};
    for (const Group& group : level.groups) {
        LevelMesh::Piece& piece = mesh.groups.emplace_back();
        piece.faces.reserve(3 * group.faces.size());
        for (std::size_t i = 0; i < group.faces.size(); ++i) {
            const Part& part = level.parts[group.partOf[i]];
            for (const Float3& corner : group.faces[i].corners)
                piece.faces.push_back(vertexAt(widened(corner) - mesh.origin, colourOf(part, !group.body.empty()),
                                               part.isContext ? -1 : float(part.node)));
        }
        addEdges(piece, group);
    }
    return mesh;
}

} // namespace piton
