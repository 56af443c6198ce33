#include "authoring/import/fbx/polygons.hpp"

#include "authoring/import/fbx/parts.hpp"

namespace piton {

FbxPolygons::Layer::Layer(const FbxRecord& element, std::string_view name, std::string_view indexName,
                          std::size_t numbers)
    : width(numbers), values(element.child(name).array()) {
    const std::string_view by = element.child("MappingInformationType").text(0);
    if (by == "ByPolygonVertex") mapping = Mapping::Corner;
    if (by == "ByPolygon") mapping = Mapping::Polygon;
    if (by.starts_with("ByVert") || by == "ByControlPoint") mapping = Mapping::Position;
    if (element.child("ReferenceInformationType").text(0) != "Direct") indices = element.child(indexName).array();
}

const double* FbxPolygons::Layer::at(std::size_t polygon, std::size_t corner, std::size_t position) const {
    std::size_t index = std::array{corner, polygon, position, std::size_t(0)}[std::size_t(mapping)];
    if (!indices.empty()) index = asIndex(index < indices.size() ? indices[index] : -1);
    return index < values.size() / width ? &values[index * width] : nullptr;
}

FbxPolygons::FbxPolygons(const FbxObjects& objects, const FbxRecord& geometry, std::size_t positions, Detail detail)
    : m_isLine(geometry.text(2) == "Line"), m_wantsLooks(detail == Detail::Looks),
      m_materials(geometry.child("LayerElementMaterial"), "Materials", "MaterialsIndex", 1) {
    // The last corner of each polygon or line is written as -1 less its index.
    for (const double number : geometry.child(m_isLine ? "PointsIndex" : "PolygonVertexIndex").array()) {
        const std::size_t position = asIndex(number < 0 ? -1 - number : number);
        if (position >= positions)
            throw FbxFault("a face of '" + geometry.objectName() + "' names a vertex that the mesh lacks");
        m_corners.push_back(std::uint32_t(position));
        if (number < 0) m_starts.push_back(m_corners.size());
    }
    // A line with no end is a loop.
    if (m_isLine && m_starts.back() < m_corners.size()) {
        m_corners.push_back(m_corners[m_starts.back()]);
        m_starts.push_back(m_corners.size());
    }
    if (!m_isLine) splitRunOfEdges(objects.isFromBlender());
    if (!m_wantsLooks) return;
    m_normals = {geometry.child("LayerElementNormal"), "Normals", "NormalsIndex", 3};
    m_uvs = {geometry.child("LayerElementUV"), "UV", "UVIndex", 2};
    m_colours = {geometry.child("LayerElementColor"), "Colors", "ColorIndex", 4};
}

/// Blender up to 3.4 ends only the first half of a mesh's loose edges. The rest come as one last polygon, whose corners
/// are really pairs.
void FbxPolygons::splitRunOfEdges(bool isFromBlender) {
    const std::size_t count = m_starts.size() - 1;
    const auto sizeOf = [&](std::size_t polygon) { return m_starts[polygon + 1] - m_starts[polygon]; };
    if (count == 0 || sizeOf(count - 1) < 4 || sizeOf(count - 1) % 2 != 0) return;
    std::size_t lines = 0;
    while (lines + 1 < count && sizeOf(count - 2 - lines) == 2) ++lines;
    const std::size_t pairs = sizeOf(count - 1) / 2;
    if (pairs != lines + 1 && pairs != lines + 2) return;
    // Just two edges look like a quad. They are told from one where they share a corner, which no
    // polygon of Blender's has twice.
    const auto corner = [&](std::size_t i) { return m_corners[m_starts[count - 1] + i]; };
    const auto isInSecondEdge = [&](std::size_t i) { return corner(i) == corner(2) || corner(i) == corner(3); };
    if (lines == 0 && ((count > 1 && !isFromBlender) || !(isInSecondEdge(0) || isInSecondEdge(1)))) return;
    m_starts.pop_back();
    for (std::size_t i = 0; i < pairs; ++i) m_starts.push_back(m_starts.back() + 2);
}

std::vector<FbxPolygons::Batch> FbxPolygons::batches() const {
    std::vector<Batch> batches;
    std::map<std::size_t, std::size_t> batchOf;
    for (std::uint32_t polygon = 0; polygon + 1 < m_starts.size(); ++polygon) {
        const double* stated = m_materials.at(polygon, m_starts[polygon], m_corners[m_starts[polygon]]);
        const std::size_t material = stated ? asIndex(*stated) : 0;
        const auto [entry, isNew] = batchOf.try_emplace(material, batches.size());
        if (isNew) batches.push_back({material});
        batches[entry->second].polygons.push_back(polygon);
    }
    return batches;
}

CornerLook FbxPolygons::lookAt(std::size_t polygon, std::size_t corner) const {
    const auto in = [&](const Layer& layer) { return layer.at(polygon, corner, m_corners[corner]); };
    CornerLook look;
    if (const double* normal = in(m_normals)) look.normal = narrowed({normal[0], normal[1], normal[2]});
    if (const double* uv = in(m_uvs)) look.uv = {float(uv[0]), float(uv[1])};
    if (const double* colour = in(m_colours)) look.colour = narrowed({colour[0], colour[1], colour[2]});
    return look;
}

void FbxPolygons::addTo(MeshMaker& maker, std::uint32_t polygon) const {
    for (std::size_t corner = m_starts[polygon]; corner < m_starts[polygon + 1]; ++corner) {
        if (m_wantsLooks)
            maker.addCorner(m_corners[corner], lookAt(polygon, corner));
        else
            maker.addCorner(m_corners[corner]);
    }
    if (m_isLine)
        maker.endLine();
    else
        maker.endPolygon();
}

} // namespace piton
