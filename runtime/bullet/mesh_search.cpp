// Bullet's own walk of a compressed tree would be a third of a step. This walk reads the same nodes.
#include "runtime/bullet/mesh_search.hpp"

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btTriangleIndexVertexArray.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>

namespace piton {
namespace {

/// From bytes that may be unaligned, or hold another type.
template <class Value>
Value read(const void* values, std::size_t which = 0) {
    Value value;
    std::memcpy(&value, static_cast<const unsigned char*>(values) + which * sizeof value, sizeof value);
    return value;
}

/// One part of a mesh, locked for reading.
class LockedPart {
public:
    LockedPart(const btStridingMeshInterface& mesh, int part) : number(part), m_mesh(mesh) {
        int count = 0;
        mesh.getLockedReadOnlyVertexIndexBase(&m_vertices, count, m_vertexType, m_vertexStride, &m_indices,
                                              m_triangleStride, count, m_indexType, part);
    }
    LockedPart(const LockedPart&) = delete;
    LockedPart& operator=(const LockedPart&) = delete;
    ~LockedPart() { m_mesh.unLockReadOnlyVertexBase(number); }

    btVector3 corner(int triangle, std::size_t which) const {
        const unsigned char* indices = m_indices + std::ptrdiff_t(triangle) * m_triangleStride;
        const std::uint32_t index = m_indexType == PHY_INTEGER ? read<std::uint32_t>(indices, which)
                                    : m_indexType == PHY_SHORT ? read<std::uint16_t>(indices, which)
                                                               : indices[which];
        const unsigned char* vertex = m_vertices + std::ptrdiff_t(index) * m_vertexStride;
        return (m_vertexType == PHY_FLOAT ? pointAt<float>(vertex) : pointAt<double>(vertex)) * m_mesh.getScaling();
    }

    const int number;

private:
    template <class Value>
    static btVector3 pointAt(const unsigned char* values) {
        return {btScalar(read<Value>(values, 0)), btScalar(read<Value>(values, 1)), btScalar(read<Value>(values, 2))};
    }

    const btStridingMeshInterface& m_mesh;
    const unsigned char *m_vertices = nullptr, *m_indices = nullptr;
    int m_vertexStride = 0, m_triangleStride = 0;
    PHY_ScalarType m_vertexType = PHY_FLOAT, m_indexType = PHY_INTEGER;
};

/// A box in a tree's 16-bit coordinates, which compares all three axes in one subtraction.
class PackedBox {
public:
    PackedBox(const btQuantizedBvh& tree, const btVector3& low, const btVector3& high) {
        unsigned short corner[4] = {};
        tree.quantizeWithClamp(corner, low, 0);
        m_low = halved(corner);
        tree.quantizeWithClamp(corner, high, 1);
        m_high = halved(corner) | kTopBits;
    }

    bool meets(const btQuantizedBvhNode& node) const {
        const auto* bytes = reinterpret_cast<const unsigned char*>(&node);
        const std::uint64_t low = halved(bytes + offsetof(btQuantizedBvhNode, m_quantizedAabbMin));
        const std::uint64_t high = halved(bytes + offsetof(btQuantizedBvhNode, m_quantizedAabbMax));
        // A coordinate keeps its top bit unless it has had to borrow.
        return (~((m_high - low) & ((high | kTopBits) - m_low)) & kTopBitsOfAxes) == 0;
    }

private:
    static constexpr std::uint64_t kTopBits = 0x8000800080008000;
    static constexpr std::uint64_t kTopBitsOfAxes =
        std::endian::native == std::endian::little ? kTopBits >> 16 : kTopBits << 16;

    /// Three coordinates and whatever follows them. Bullet rounds each outwards to an even step, so halving loses
    /// nothing.
    static std::uint64_t halved(const void* coordinates) { return read<std::uint64_t>(coordinates) >> 1 & ~kTopBits; }

    std::uint64_t m_low, m_high;
};

std::ptrdiff_t sizeOfSubtree(const btQuantizedBvhNode& node) {
    return node.isLeafNode() ? 1 : -std::ptrdiff_t(node.m_escapeIndexOrTriangleIndex);
}

/// Null where there is none. A subtree's nodes follow its root.
const btQuantizedBvhNode* nextLeafIn(const PackedBox& box, const btQuantizedBvhNode* node,
                                     const btQuantizedBvhNode* end) {
    while (node < end) {
        if (node->isLeafNode()) {
            if (box.meets(*node)) return node;
            ++node;
        } else if (box.meets(*node)) {
            ++node;
        } else {
            node += sizeOfSubtree(*node);
        }
    }
    return nullptr;
}

/// A game's own subclass may hide or change triangles. Bullet is often built without type information, so this compares
/// the pointers to the virtual functions, which come first in an object.
bool isPlainMesh(const btConcaveShape& mesh) {
    static const auto kPlain = [] {
        btTriangleIndexVertexArray none;
        const btBvhTriangleMeshShape plain(&none, true, false);
        return read<std::uintptr_t>(&plain);
    }();
    return read<std::uintptr_t>(&mesh) == kPlain;
}

} // namespace

void findTrianglesOf(const btConcaveShape& mesh, const btVector3& low, const btVector3& high,
                     btTriangleCallback& callback) {
    // Bullet does not mark these getters const.
    auto* shape = isPlainMesh(mesh)
                      ? const_cast<btBvhTriangleMeshShape*>(static_cast<const btBvhTriangleMeshShape*>(&mesh))
                      : nullptr;
    btOptimizedBvh* tree = shape ? shape->getOptimizedBvh() : nullptr;
    if (!tree || !tree->isQuantized() || tree->getQuantizedNodeArray().size() == 0)
        return mesh.processAllTriangles(&callback, low, high);
    const PackedBox box(*tree, low, high);
    const btQuantizedBvhNode* node = &tree->getQuantizedNodeArray()[0];
    const btQuantizedBvhNode* end = node + sizeOfSubtree(*node);
    std::optional<LockedPart> part;
    while ((node = nextLeafIn(box, node, end))) {
        if (!part || part->number != node->getPartId()) part.emplace(*shape->getMeshInterface(), node->getPartId());
        const int triangle = node->getTriangleIndex();
        btVector3 corners[] = {part->corner(triangle, 0), part->corner(triangle, 1), part->corner(triangle, 2)};
        callback.processTriangle(corners, part->number, triangle);
        ++node;
    }
}

} // namespace piton
