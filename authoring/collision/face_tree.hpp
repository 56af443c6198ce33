// A tree over a mesh's faces. Embree builds it; the walk is ours, since Embree has no query for a box, and a sphere
// round an upright capsule gathers several times as many triangles.
#pragma once
#include "authoring/import/level.hpp"
#include "runtime/geometry/queries.hpp"

#include <bit>

namespace piton {

class FaceTree {
public:
    explicit FaceTree(std::span<const Face> faces);

    /// Calls `visit(face, index)` for each face whose box meets this one, in no order that may be relied on.
    template <class Visit>
    void inBox(const Box& box, const Visit& visit) const {
        const LaneBox lanes({box, 0});
        walk([&](const Boxes& boxes) { return lanes.meets(boxes); },
             [&](const Face& face, std::uint32_t index) {
                 if (box.meets(face.triangle().bounds())) visit(face, index);
             });
    }

    /// Calls `visit(face)` for at least the faces in a region. It may shrink the region, and then returns true.
    template <class Visit>
    void inRegion(const Region& region, const Visit& visit) const {
        LaneBox lanes(region);
        walk([&](const Boxes& boxes) { return lanes.meets(boxes); },
             [&](const Face& face, std::uint32_t) {
                 if (visit(face)) lanes = LaneBox(region);
             });
    }

    /// Calls `visit(face, index)` for at least the faces that a segment crosses.
    template <class Visit>
    void alongSegment(Vec3 from, Vec3 motion, const Visit& visit) const {
        const LaneSegment lanes(from, motion);
        walk([&](const Boxes& boxes) { return lanes.meets(boxes); }, visit);
    }

    using Lanes = float __attribute__((vector_size(16)));
    /// Four boxes, tested at once.
    struct Boxes {
        Lanes low[3], high[3];
    };
    static constexpr unsigned kChildren = 8, kDeepest = 64;
    /// A child is another node; or with kLeaf a face, and with kPair the next face too.
    static constexpr std::uint32_t kLeaf = 0x80000000, kPair = 0x40000000;
    struct Node {
        Boxes boxes[kChildren / 4];
        std::uint32_t child[kChildren];
    };

private:
    using Mask = decltype(Lanes{} < Lanes{});

    static Lanes all(double value) {
        const auto narrow = float(value);
        return Lanes{narrow, narrow, narrow, narrow};
    }
    static unsigned bitsOf(Mask mask) {
#ifdef __SSE__
        return unsigned(__builtin_ia32_movmskps(Lanes(mask)));
#else
        return unsigned((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
    }

    /// Rounding to floats keeps the order of two figures, so no box that meets the region is lost to it.
    struct LaneBox {
        explicit LaneBox(const Region& region) {
            const Box box = region.bounds();
            low[0] = all(box.low.x), low[1] = all(box.low.y), low[2] = all(box.low.z);
            high[0] = all(box.high.x), high[1] = all(box.high.y), high[2] = all(box.high.z);
        }
        Mask meets(const Boxes& b) const {
            const auto along = [&](int axis) { return (b.low[axis] <= high[axis]) & (low[axis] <= b.high[axis]); };
            return along(0) & along(1) & along(2);
        }
        Lanes low[3], high[3];
    };

    struct LaneSegment {
        LaneSegment(Vec3 from, Vec3 motion)
            : start{all(from.x), all(from.y), all(from.z)}, scale{inverse(motion.x), inverse(motion.y), inverse(motion.z)},
              slack(all(1e-6 * (1 + length(motion)) + 2e-7 * length(from))) {}
        static Lanes inverse(double part) { return all(1 / (std::abs(part) > 1e-12 ? part : 1e-12)); }
        Mask meets(const Boxes& boxes) const {
            Lanes enter = all(0), leave = all(1);
            for (int axis = 0; axis < 3; ++axis) {
                const Lanes a = (boxes.low[axis] - slack - start[axis]) * scale[axis],
                            b = (boxes.high[axis] + slack - start[axis]) * scale[axis];
                const Lanes near = a < b ? a : b, far = a < b ? b : a;
                enter = near > enter ? near : enter, leave = far < leave ? far : leave;
            }
            return (enter <= leave) & (boxes.low[0] <= boxes.high[0]);
        }
        Lanes start[3], scale[3];
        Lanes slack; ///< More than a float's rounding at that distance from the origin.
    };

    template <class Meets, class Visit>
    void walk(const Meets& meets, const Visit& visit) const {
        std::uint32_t pending[kChildren * kDeepest];
        pending[0] = 0;
        for (std::size_t count = m_nodes.empty() ? 0 : 1; count > 0;) {
            const std::uint32_t next = pending[--count];
            if (next & kLeaf) {
                const std::uint32_t first = next & (kPair - 1), last = first + bool(next & kPair);
                for (std::uint32_t face = first; face <= last; ++face) visit(m_faces[face], face);
                continue;
            }
            const Node& node = m_nodes[next];
            for (unsigned met = bitsOf(meets(node.boxes[0])) | bitsOf(meets(node.boxes[1])) << 4; met; met &= met - 1)
                pending[count++] = node.child[std::countr_zero(met)];
        }
    }

    std::span<const Face> m_faces;
    std::vector<Node> m_nodes;
};

} // namespace piton
