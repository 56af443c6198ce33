#include "authoring/import/mesh_maker.hpp"

#include "authoring/import/polygon.hpp"

#include <utility>

namespace piton {
namespace {

/// One part of each look, or nothing if no look has that part.
template <class Value>
std::vector<Value> partOfLooks(std::span<const CornerLook> looks, std::optional<Value> CornerLook::*part,
                               const Value& lacking) {
    std::vector<Value> values;
    if (std::ranges::any_of(looks, [&](const CornerLook& look) { return (look.*part).has_value(); }))
        for (const CornerLook& look : looks) values.push_back((look.*part).value_or(lacking));
    return values;
}

MeshLook meshLookOf(std::span<const CornerLook> looks) {
    MeshLook look{partOfLooks(looks, &CornerLook::normal, {}), partOfLooks(looks, &CornerLook::uv, {}),
                  partOfLooks(looks, &CornerLook::colour, {1, 1, 1})};
    for (auto& uv : look.uvs) uv[1] = 1 - uv[1];
    // The square is close to linear light.
    for (Float3& colour : look.colours)
        for (float& channel : colour) channel *= channel;
    return look;
}

} // namespace

std::uint32_t MeshMaker::addVertex(std::uint32_t position) {
    m_latest[position] = std::uint32_t(m_sources.size());
    m_sources.push_back(position);
    m_mesh.vertices.push_back(m_positions[position]);
    return m_latest[position];
}

void MeshMaker::addCorner(std::uint32_t position, const CornerLook& look) {
    constexpr int kMostCompared = 8; // The tip of a cone has a look for each of its faces.
    std::uint32_t vertex = m_latest[position];
    for (int i = 0; i < kMostCompared && vertex != kNone; ++i) {
        if (m_looks[vertex] == look) {
            m_corners.push_back(vertex);
            return;
        }
        vertex = m_earlier[vertex];
    }
    m_earlier.push_back(m_latest[position]);
    m_looks.push_back(look);
    m_corners.push_back(addVertex(position));
}

void MeshMaker::endPolygon() {
    if (m_corners.size() < 3)
        endLine();
    else if (!triangulate(m_mesh.vertices, m_corners, m_mesh.triangles))
        m_crossesItself = true;
    m_corners.clear();
}

void MeshMaker::endLine() {
    for (std::size_t i = 1; i < m_corners.size(); ++i)
        m_mesh.lines.insert(m_mesh.lines.end(), {m_corners[i - 1], m_corners[i]});
    m_corners.clear();
}

Skin MeshMaker::skinFrom(const Skin& ofPositions) const {
    Skin skin{ofPositions.binds};
    if (!skin.binds.empty())
        for (const std::uint32_t position : m_sources) skin.influences.push_back(ofPositions.influences[position]);
    return skin;
}

ModelMesh MeshMaker::take(const std::string& node, std::vector<std::string>& warnings) {
    if (std::exchange(m_crossesItself, false))
        warnings.push_back("'" + node +
                           "': the outline of a polygon crosses itself, so its triangles are a guess. Triangulate it "
                           "in the modeller.");
    m_mesh.look = meshLookOf(m_looks);
    for (const std::uint32_t position : m_sources) m_latest[position] = kNone;
    m_sources.clear();
    m_earlier.clear();
    m_looks.clear();
    return std::exchange(m_mesh, {});
}

} // namespace piton
