// The shape of one glTF primitive.
#pragma once
#include "authoring/import/gltf/gltf_file.hpp"
#include "authoring/import/skin.hpp"

namespace piton {

/// A primitive's `mode`.
enum class Topology : std::uint8_t { Points, Lines, LineLoop, LineStrip, Triangles, TriangleStrip, TriangleFan };

constexpr bool hasFaces(Topology topology) {
    return topology == Topology::Triangles || topology == Topology::TriangleStrip || topology == Topology::TriangleFan;
}

struct Primitive {
    Topology topology = Topology::Triangles;
    std::vector<Float3> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<std::vector<Influence>> influences; ///< For each vertex of a skinned primitive.
};

/// With its morph targets applied at these weights. Every index is in range.
Primitive readPrimitive(GltfFile& file, const Json& primitive, std::span<const double> morphWeights, bool isSkinned);

/// Three indices for each triangle, and two for each line. Empty for a primitive of another kind.
std::vector<std::uint32_t> trianglesOf(const Primitive& primitive);
std::vector<std::uint32_t> linesOf(const Primitive& primitive);

/// The binds of a node's skin; none where it has no skin. `placeOf` turns the file's index of a joint into the
/// caller's.
std::vector<Bind> bindsOf(GltfFile& file, const Json& node, const std::function<std::size_t(std::size_t)>& placeOf);

} // namespace piton
