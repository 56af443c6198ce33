// Tests of four boxes at once, in floats. They are conservative: a near miss may count as a hit, never the reverse.
#pragma once
#include "authoring/bake/lanes.hpp"
#include "runtime/geometry/vectors.hpp"

#include <limits>

namespace piton {

/// A box, with X, Y and Z in the first three lanes.
struct FloatBox {
    Lanes low = inAllLanes(std::numeric_limits<double>::infinity());
    Lanes high = inAllLanes(-std::numeric_limits<double>::infinity());

    void add(const FloatBox& other) {
        low = lesserOf(low, other.low);
        high = greaterOf(high, other.high);
    }
    float twiceCentreOn(std::size_t axis) const { return low[axis] + high[axis]; }
    float halfSurface() const {
        const Lanes size = high - low;
        return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
    }
};

/// Four boxes. The bounds start as NaN, which fails every comparison, so nothing meets a box that was never set.
struct BoxLanes {
    static constexpr Lanes kUnset = inAllLanes(std::numeric_limits<double>::quiet_NaN());
    Lanes low[3] = {kUnset, kUnset, kUnset}, high[3] = {kUnset, kUnset, kUnset};
};

class LaneBox {
public:
    explicit LaneBox(const Box& box)
        : m_low{inAllLanes(box.low.x), inAllLanes(box.low.y), inAllLanes(box.low.z)}, m_high{inAllLanes(box.high.x),
                                                                                             inAllLanes(box.high.y),
                                                                                             inAllLanes(box.high.z)} {}

    /// A bit for each box that meets this one. Rounding to floats keeps the order of two values, so this needs no
    /// margin.
    unsigned meets(const BoxLanes& boxes) const {
        return whereAtMost(greaterOf(greaterOf(gapAlong(boxes, 0), gapAlong(boxes, 1)), gapAlong(boxes, 2)), Lanes{});
    }

    /// The squared distance to each box. The distance may be too large by up to `roundingIn` of this box.
    Lanes squaredGap(const BoxLanes& boxes) const {
        const auto along = [&](int axis) {
            const Lanes gap = greaterOf(Lanes{}, gapAlong(boxes, axis));
            return gap * gap;
        };
        return along(0) + along(1) + along(2);
    }
    static double roundingIn(const Box& box) {
        constexpr double kRelativeError = 4e-7; // A float's rounding, a few times over.
        const Vec3 size = box.size();
        return kRelativeError *
               (std::abs(box.low.x) + std::abs(box.low.y) + std::abs(box.low.z) + size.x + size.y + size.z);
    }

private:
    /// Negative where the two overlap.
    Lanes gapAlong(const BoxLanes& boxes, int axis) const {
        return greaterOf(boxes.low[axis] - m_high[axis], m_low[axis] - boxes.high[axis]);
    }

    Lanes m_low[3], m_high[3];
};

class LaneSegment {
public:
    LaneSegment(const Vec3& from, const Vec3& motion)
        : m_start{inAllLanes(from.x), inAllLanes(from.y), inAllLanes(from.z)}, m_scale{inverse(motion.x),
                                                                                       inverse(motion.y),
                                                                                       inverse(motion.z)},
          m_margin(inAllLanes(kErrorPerMetreMoved * (1 + length(motion)) + kErrorPerMetreOut * length(from))) {}

    unsigned meets(const BoxLanes& boxes) const {
        Lanes enter = inAllLanes(0);
        Lanes leave = inAllLanes(1);
        const auto clip = [&](int axis) {
            const Lanes a = (boxes.low[axis] - m_margin - m_start[axis]) * m_scale[axis];
            const Lanes b = (boxes.high[axis] + m_margin - m_start[axis]) * m_scale[axis];
            enter = greaterOf(lesserOf(a, b), enter);
            leave = lesserOf(greaterOf(a, b), leave);
        };
        clip(0);
        clip(1);
        clip(2);
        return whereAtMost(enter, leave) & whereAtMost(boxes.low[0], boxes.high[0]);
    }

private:
    // Bounds on float rounding: in the arithmetic along the segment, and in its start's distance from the origin.
    static constexpr double kErrorPerMetreMoved = 1e-6;
    static constexpr double kErrorPerMetreOut = 2e-7;

    static Lanes inverse(double part) {
        constexpr double kLeastMotion = 1e-12; // Its inverse is still finite as a float.
        return inAllLanes(1 / (std::abs(part) > kLeastMotion ? part : kLeastMotion));
    }

    Lanes m_start[3], m_scale[3];
    Lanes m_margin; ///< More than a float's rounding at that distance from the origin.
};

} // namespace piton
