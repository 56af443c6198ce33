// Makes meshes from polygons whose corners share a list of positions, as most formats store them.
#pragma once
#include "authoring/import/skin.hpp"

#include <optional>
#include <span>

namespace piton {

/// What the eye needs at one corner of a polygon. A file may lack any of it.
struct CornerLook {
    std::optional<Float3> normal;
    std::optional<std::array<float, 2>> uv; ///< Counted from the bottom of the picture.
    std::optional<Float3> colour;           ///< As a screen shows it.

    bool operator==(const CornerLook&) const = default;
};

class MeshMaker {
public:
    /// Borrows the positions.
    explicit MeshMaker(std::span<const Float3> positions) : m_positions(positions), m_latest(positions.size(), kNone) {}

    /// Adds the next corner of a polygon or a line. `position` must be in the list.
    void addCorner(std::uint32_t position) {
        m_corners.push_back(m_latest[position] == kNone ? addVertex(position) : m_latest[position]);
    }
    /// Either all the corners of a mesh have a look, or none has.
    void addCorner(std::uint32_t position, const CornerLook& look);

    /// A polygon of two corners is a loose edge.
    void endPolygon();
    /// Joins each corner to the next.
    void endLine();

    /// The skin of the mesh so far, from one with influences for each position.
    Skin skinFrom(const Skin& ofPositions) const;
    /// Gives the mesh, and begins another. What is wrong with the mesh goes to `warnings`, under the name of its node.
    ModelMesh take(const std::string& node, std::vector<std::string>& warnings);

private:
    static constexpr std::uint32_t kNone = 0xffffffff;

    std::uint32_t addVertex(std::uint32_t position);

    std::span<const Float3> m_positions;
    std::vector<std::uint32_t> m_latest;  ///< For each position, the last vertex that was made of it.
    std::vector<std::uint32_t> m_earlier; ///< For each vertex with a look, the one before it of the same position.
    std::vector<std::uint32_t> m_sources; ///< For each vertex, its position.
    std::vector<std::uint32_t> m_corners; ///< The vertices of the polygon or line that is not yet ended.
    std::vector<CornerLook> m_looks;
    ModelMesh m_mesh;
    bool m_crossesItself = false;
};

/// The name of a mesh's material where the file gives none. Stored edits may have it.
inline constexpr char kNoMaterial[] = "DefaultMaterial";

} // namespace piton
