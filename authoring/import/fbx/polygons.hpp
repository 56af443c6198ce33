// The polygons or lines of one of an FBX's geometries, with what its layers say of them.
#pragma once
#include "authoring/import/fbx/objects.hpp"
#include "authoring/import/mesh_maker.hpp"

namespace piton {

class FbxPolygons {
public:
    /// It throws an FbxFault if a corner is not among so many positions.
    FbxPolygons(const FbxObjects& objects, const FbxRecord& geometry, std::size_t positions, Detail detail);

    /// The polygons that have one material, which is an index among those of the geometry's model.
    struct Batch {
        std::size_t material = 0;
        std::vector<std::uint32_t> polygons;
    };
    /// In the order in which the materials first come.
    std::vector<Batch> batches() const;
    void addTo(MeshMaker& maker, std::uint32_t polygon) const;

private:
    /// A value for each corner, polygon or position, or one for them all.
    struct Layer {
        Layer() = default;
        /// `name` is that of its values, and `indexName` that of the indices into those.
        Layer(const FbxRecord& element, std::string_view name, std::string_view indexName, std::size_t numbers);

        /// The first of the value's numbers, or null where the layer has none.
        const double* at(std::size_t polygon, std::size_t corner, std::size_t position) const;

        enum class Mapping : std::uint8_t { Corner, Polygon, Position, All } mapping = Mapping::All;
        std::size_t width = 1;
        std::vector<double> values, indices;
    };

    void splitRunOfEdges(bool isFromBlender);
    CornerLook lookAt(std::size_t polygon, std::size_t corner) const;

    bool m_isLine, m_wantsLooks;
    std::vector<std::uint32_t> m_corners;
    std::vector<std::size_t> m_starts{0}; ///< Each polygon's first corner, and then the end of the last.
    Layer m_materials, m_normals, m_uvs, m_colours;
};

} // namespace piton
