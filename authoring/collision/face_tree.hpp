// A tree over a mesh's faces. Embree builds it; the walk is ours, since Embree has no query for a box, and a sphere
// round an upright capsule gathers several times as many triangles.
#pragma once
#include "authoring/import/level.hpp"
#include "runtime/geometry/queries.hpp"

namespace piton {

class FaceTree {
public:
    explicit FaceTree(std::span<const Face> faces);

    /// Calls `visit(face, index)` for each face whose box meets this one, in no order that may be relied on.
    template <class Visit>
    void inBox(const Box& box, const Visit& visit) const {
        inRegion({box, 0}, [&](const Face& face) { return visit(face, std::uint32_t(&face - m_faces.data())), false; });
    }

    /// The same for a region that `visit(face)` may shrink, in which case it returns true.
    template <class Visit>
    void inRegion(const Region& region, const Visit& visit) const {
        Lanes low[3], high[3], most;
        const double slack = margin(region.core);
        const auto load = [&] {
            low[0] = all(region.core.low.x), low[1] = all(region.core.low.y), low[2] = all(region.core.low.z);
            high[0] = all(region.core.high.x), high[1] = all(region.core.high.y), high[2] = all(region.core.high.z);
            most = all(squared(region.radius * (1 + 1e-6) + 2 * slack));
        };
        load();
        const auto apart = [&](const Node& n, int axis) {
            const Lanes below = n.low[axis] - high[axis], above = low[axis] - n.high[axis],
                        gap = below > above ? below : above;
            return gap > 0 ? gap * gap : Lanes{};
        };
        walk([&](const Node& n) { return apart(n, 0) + apart(n, 1) + apart(n, 2) <= most; },
             [&](const Face& face, std::uint32_t) {
                 if (visit(face)) load();
             });
    }

    /// The same for the faces near a segment.
    template <class Visit>
    void alongSegment(Vec3 from, Vec3 motion, const Visit& visit) const {
        const Lanes slack = all(margin({from, from}) + 1e-6 * length(motion)),
                    start[] = {all(from.x), all(from.y), all(from.z)};
        const auto reciprocal = [](double part) { return all(1 / (std::abs(part) > 1e-12 ? part : 1e-12)); };
        const Lanes scale[] = {reciprocal(motion.x), reciprocal(motion.y), reciprocal(motion.z)};
        walk(
            [&](const Node& n) {
                Lanes enter = all(0), leave = all(1);
                for (int axis = 0; axis < 3; ++axis) {
                    const Lanes a = (n.low[axis] - slack - start[axis]) * scale[axis],
                                b = (n.high[axis] + slack - start[axis]) * scale[axis];
                    const Lanes near = a < b ? a : b, far = a < b ? b : a;
                    enter = near > enter ? near : enter, leave = far < leave ? far : leave;
                }
                return (enter <= leave) & (n.low[0] <= n.high[0]);
            },
            visit);
    }

    /// Four children, tested at once. Each is another node, or with kLeaf one face.
    using Lanes = float __attribute__((vector_size(16)));
    struct Node {
        Lanes low[3], high[3];
        std::uint32_t child[4];
    };
    static constexpr std::uint32_t kLeaf = 0x80000000;
    static constexpr unsigned kDeepest = 64;

private:
    static Lanes all(double value) { return Lanes{} + float(value); }
    /// More than a float's rounding at that distance from the origin.
    static double margin(const Box& b) {
        return 1e-6 + 1e-7 * (std::abs(b.low.x) + std::abs(b.low.y) + std::abs(b.low.z) + b.size().x + b.size().y +
                              b.size().z);
    }

    template <class Meets, class Visit>
    void walk(const Meets& meets, const Visit& visit) const {
        std::uint32_t pending[4 * kDeepest + 8];
        pending[0] = m_root;
        for (std::size_t count = m_nodes.empty() ? 0 : 1; count > 0;) {
            const std::uint32_t next = pending[--count];
            if (next & kLeaf) {
                visit(m_faces[next & ~kLeaf], next & ~kLeaf);
                continue;
            }
            const Node& node = m_nodes[next];
            const auto met = meets(node);
            // With no branch: which children are met is as good as random.
            const auto push = [&](int i) { pending[count] = node.child[i], count += met[i] & 1; };
            push(0), push(1), push(2), push(3);
        }
    }

    std::span<const Face> m_faces;
    std::vector<Node> m_nodes;
    std::uint32_t m_root = 0;
};

} // namespace piton
