// SIMD tests of four boxes at once, in floats. They are conservative: a near miss may count as a hit, never the
// reverse.
#pragma once
#include "runtime/geometry/vectors.hpp"

#include <limits>

namespace piton {

using Lanes = float __attribute__((vector_size(16)));
using LaneMask = decltype(Lanes{} < Lanes{});

inline Lanes inAllLanes(double value) {
    const auto narrow = float(value);
    return Lanes{narrow, narrow, narrow, narrow};
}

inline unsigned bitsOf(LaneMask mask) {
#ifdef __SSE__
    return unsigned(__builtin_ia32_movmskps(Lanes(mask)));
#else
    return unsigned((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

/// `b` where either is not a number.
inline Lanes greaterOf(Lanes a, Lanes b) {
#ifdef __SSE__
    return __builtin_ia32_maxps(a, b);
#else
    return a > b ? a : b;
#endif
}

/// Four boxes. The bounds start as NaN, which fails every comparison, so nothing meets a box that was never set.
struct BoxLanes {
    static constexpr float kNever = std::numeric_limits<float>::quiet_NaN();
    static constexpr Lanes kUnset{kNever, kNever, kNever, kNever};
    Lanes low[3] = {kUnset, kUnset, kUnset}, high[3] = {kUnset, kUnset, kUnset};
};

class LaneBox {
public:
    explicit LaneBox(const Box& box)
        : m_low{inAllLanes(box.low.x), inAllLanes(box.low.y), inAllLanes(box.low.z)}, m_high{inAllLanes(box.high.x),
                                                                                             inAllLanes(box.high.y),
                                                                                             inAllLanes(box.high.z)} {}

    /// Rounding to floats keeps the order of two values, so this needs no margin.
    LaneMask meets(const BoxLanes& boxes) const {
        const auto along = [&](int axis) {
            return (boxes.low[axis] <= m_high[axis]) & (m_low[axis] <= boxes.high[axis]);
        };
        return along(0) & along(1) & along(2);
    }

    /// The squared distance to each box. The distance may be too large by up to `roundingIn` of this box.
    Lanes squaredGap(const BoxLanes& boxes) const {
        const auto along = [&](int axis) {
            const Lanes gap =
                greaterOf(Lanes{}, greaterOf(boxes.low[axis] - m_high[axis], m_low[axis] - boxes.high[axis]));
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
    Lanes m_low[3], m_high[3];
};

class LaneSegment {
public:
    LaneSegment(const Vec3& from, const Vec3& motion)
        : m_start{inAllLanes(from.x), inAllLanes(from.y), inAllLanes(from.z)}, m_scale{inverse(motion.x),
                                                                                       inverse(motion.y),
                                                                                       inverse(motion.z)},
          m_margin(inAllLanes(kErrorPerMetreMoved * (1 + length(motion)) + kErrorPerMetreOut * length(from))) {}

    LaneMask meets(const BoxLanes& boxes) const {
        Lanes enter = inAllLanes(0);
        Lanes leave = inAllLanes(1);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; ++axis) {
            const Lanes a = (boxes.low[axis] - m_margin - m_start[axis]) * m_scale[axis];
            const Lanes b = (boxes.high[axis] + m_margin - m_start[axis]) * m_scale[axis];
            const Lanes near = a < b ? a : b;
            enter = greaterOf(near, enter);
            const Lanes far = greaterOf(a, b);
            leave = far < leave ? far : leave;
        }
        return (enter <= leave) & (boxes.low[0] <= boxes.high[0]);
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
