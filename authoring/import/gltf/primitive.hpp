// The shape of one glTF primitive.
#pragma once
#include "authoring/import/gltf/gltf_file.hpp"

namespace piton {

/// A primitive's `mode`.
enum class Topology : std::uint8_t { Points, Lines, LineLoop, LineStrip, Triangles, TriangleStrip, TriangleFan };

constexpr bool hasFaces(Topology topology) {
    return topology == Topology::Triangles || topology == Topology::TriangleStrip || topology == Topology::TriangleFan;
}

struct Influence {
    std::uint32_t joint = 0; ///< Index into the skin's joints.
    float weight = 0;
};

struct Primitive {
    Topology topology = Topology::Triangles;
    std::vector<Float3> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<std::vector<Influence>> influences; ///< For each vertex of a skinned primitive.
};

/// With its morph targets applied at these weights. Every index is in range.
Primitive readPrimitive(GltfFile& file, const Json& primitive, std::span<const double> morphWeights, bool isSkinned);

std::vector<std::array<std::uint32_t, 3>> trianglesOf(const Primitive& primitive);

struct PosedJoint {
    Affine pose;      ///< From the mesh as it was bound to the mesh at rest, in the frame of the mesh's node.
    int carrier = -1; ///< The nearest animated node at or above the joint, or -1 where it never moves.
};

struct SkinnedParts {
    /// Posed at rest. Each is under the animated node that it moves rigidly with; the rest is under -1.
    std::map<int, Primitive> byCarrier;
    bool bends = false; ///< Whether some of that rest should move too.
};
SkinnedParts poseSkin(const Primitive& primitive, std::span<const PosedJoint> joints);

} // namespace piton
