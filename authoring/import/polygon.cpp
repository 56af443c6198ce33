// Ear clipping: a corner whose triangle holds no other corner is cut off, until three are left.
// By hand, since Assimp fills the notch of some concave polygons, and drops triangles of others.
#include "authoring/import/polygon.hpp"

namespace piton {
namespace {

/// A float is off by up to 6e-8 of its size, and a text file by more. So little out of line is in line.
constexpr double kRounding = 5e-7;

class EarClipper {
public:
    EarClipper(std::span<const Float3> vertices, std::span<const std::uint32_t> corners) {
        double farthest = 0;
        for (const std::uint32_t vertex : corners) {
            const Vec3 point = widened(vertices[vertex]);
            farthest = std::max(farthest, length(point));
            if (m_corners.empty() || point != m_corners.back().point) m_corners.push_back({point, vertex});
        }
        while (m_corners.size() > 1 && m_corners.back().point == m_corners.front().point) m_corners.pop_back();
        m_tolerance = kRounding * farthest;
        m_left = m_corners.size();
        Vec3 area;
        for (std::size_t i = 0; i < m_left; ++i) {
            m_corners[i].previous = (i + m_left - 1) % m_left;
            m_corners[i].next = (i + 1) % m_left;
            area +=
                cross(m_corners[i].point - m_corners[0].point, m_corners[m_corners[i].next].point - m_corners[0].point);
        }
        m_normal = unit(area);
        for (std::size_t i = 0; i < m_left; ++i)
            if (bulgeOf(i) <= m_tolerance) m_inward.push_back(i);
    }

    bool clipAll(std::vector<std::uint32_t>& triangles) {
        bool isSimple = true;
        // Starting a quad at its second corner splits it from its first to its third, as modellers draw it.
        std::size_t ear = m_left == 4 ? 1 : 0;
        for (std::size_t tried = 0; m_left >= 3;) {
            if (isEar(ear)) {
                ear = clip(ear, triangles);
                tried = 0;
            } else if (++tried <= m_left) {
                ear = m_corners[ear].next;
            } else {
                ear = flattestCorner(ear);
                isSimple = isSimple && std::abs(bulgeOf(ear)) <= m_tolerance;
                ear = clip(ear, triangles);
                tried = 0;
            }
        }
        return isSimple;
    }

private:
    struct Corner {
        Vec3 point;
        std::uint32_t vertex = 0;
        std::size_t previous = 0;
        std::size_t next = 0;
        bool isClipped = false;
    };

    /// How far a point is on the inner side of the line from `a` to `b`, seen along the polygon's normal.
    double insideOf(const Vec3& a, const Vec3& b, const Vec3& point) const {
        return dot(unit(cross(m_normal, b - a)), point - a);
    }

    /// How far a corner sticks out of the line between its neighbours; negative where it is concave.
    double bulgeOf(std::size_t index) const {
        const Corner& corner = m_corners[index];
        return insideOf(m_corners[corner.next].point, m_corners[corner.previous].point, corner.point);
    }

    bool isEar(std::size_t index) const {
        if (bulgeOf(index) <= m_tolerance) return false;
        const Vec3& a = m_corners[m_corners[index].previous].point;
        const Vec3& tip = m_corners[index].point;
        const Vec3& c = m_corners[m_corners[index].next].point;
        const auto isInWedge = [&](const Vec3& p, double margin) {
            return insideOf(a, tip, p) > margin && insideOf(tip, c, p) > margin;
        };
        return std::none_of(m_inward.begin(), m_inward.end(), [&](std::size_t i) {
            const Corner& other = m_corners[i];
            if (other.isClipped || i == index || other.point == a || other.point == c) return false;
            // Where the outline comes by the tip a second time, on its way to a hole, only its edges can be in the way.
            if (other.point == tip)
                return isInWedge(m_corners[other.previous].point, m_tolerance) ||
                       isInWedge(m_corners[other.next].point, m_tolerance);
            return isInWedge(other.point, -m_tolerance) && insideOf(c, a, other.point) > -m_tolerance;
        });
    }

    std::size_t flattestCorner(std::size_t start) const {
        std::size_t best = start;
        for (std::size_t i = m_corners[start].next; i != start; i = m_corners[i].next)
            if (std::abs(bulgeOf(i)) < std::abs(bulgeOf(best))) best = i;
        return best;
    }

    /// Gives the corner to try next.
    std::size_t clip(std::size_t index, std::vector<std::uint32_t>& triangles) {
        Corner& corner = m_corners[index];
        triangles.insert(triangles.end(),
                         {m_corners[corner.previous].vertex, corner.vertex, m_corners[corner.next].vertex});
        m_corners[corner.previous].next = corner.next;
        m_corners[corner.next].previous = corner.previous;
        corner.isClipped = true;
        --m_left;
        return corner.next;
    }

    std::vector<Corner> m_corners;
    std::vector<std::size_t> m_inward; ///< The corners that were not convex at the start. No other can be in an ear.
    std::size_t m_left = 0;
    Vec3 m_normal;
    double m_tolerance = 0;
};

/// Nearly every polygon is such a quad, and it needs no search.
bool splitsAtFirstCorner(std::span<const Float3> vertices, std::span<const std::uint32_t> quad) {
    const auto from = [&](std::size_t i) { return widened(vertices[quad[i]]) - widened(vertices[quad[0]]); };
    return dot(cross(from(1), from(2)), cross(from(2), from(3))) >= 0;
}

} // namespace

bool triangulate(std::span<const Float3> vertices, std::span<const std::uint32_t> corners,
                 std::vector<std::uint32_t>& triangles) {
    const auto isNumber = [&](std::uint32_t vertex) { return isFinite(widened(vertices[vertex])); };
    // A corner that is not a number is reported later, by the triangles that have it.
    const bool isFan = corners.size() == 3 || (corners.size() == 4 && splitsAtFirstCorner(vertices, corners)) ||
                       !std::all_of(corners.begin(), corners.end(), isNumber);
    if (!isFan) return EarClipper(vertices, corners).clipAll(triangles);
    for (std::size_t i = 2; i < corners.size(); ++i)
        triangles.insert(triangles.end(), {corners[0], corners[i - 1], corners[i]});
    return true;
}

} // namespace piton
