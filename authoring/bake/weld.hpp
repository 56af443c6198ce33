// Welds a triangle soup: finds which corners are the same vertex.
#pragma once
#include "authoring/bake/geometry.hpp"
#include "authoring/bake/jobs.hpp"

namespace piton {

/// Corners are numbered three to a face. Those at exactly the same place are one vertex.
class Weld {
public:
    explicit Weld(std::span<const Face> faces, const Jobs& jobs = {});

    /// Vertices are numbered from 0, in the order of their first corners.
    std::uint32_t vertexOf(std::uint32_t corner) const { return m_vertexOf[corner]; }
    std::uint32_t vertexCount() const { return std::uint32_t(m_firstOf.size() - 1); }
    std::uint32_t cornerCount() const { return std::uint32_t(m_vertexOf.size()); }
    /// In rising order.
    std::span<const std::uint32_t> cornersAt(std::uint32_t vertex) const {
        return {m_corners.data() + m_firstOf[vertex], m_corners.data() + m_firstOf[vertex + 1]};
    }

private:
    std::vector<std::uint32_t> m_vertexOf, m_firstOf, m_corners;
};

constexpr std::uint32_t cornerAfter(std::uint32_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}
constexpr std::uint32_t cornerBefore(std::uint32_t corner) {
    return corner % 3 == 0 ? corner + 2 : corner - 1;
}

} // namespace piton
