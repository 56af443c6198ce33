// Which links a change within a box can make or break.
#pragma once
#include "runtime/rules/env.hpp"

namespace piton {

/// Where a leap from anywhere in the box may end.
inline Box withinLeap(const Box& box, const Tuning& t) {
    const double side = std::max(t.climb.reach, t.climb.leapSide) + t.body.radius;
    return {box.low - Vec3{side, std::max(t.climb.reach, t.climb.leapDown) + kMargin, side},
            box.high + Vec3{side, std::max(t.climb.reach, t.climb.leapUp) + kMargin, side}};
}

class LinkZone {
public:
    LinkZone(const Box& box, const Tuning& t)
        : m_grips(box.grown(t.climb.wallGap + 2 * t.body.radius)), m_bounds(withinLeap(box, t)),
          m_drop(t.climb.maxDrop) {
        // A body hangs below its grip, or stands above it. One that drops from high above passes through too.
        m_grips.low.y = box.low.y - t.body.crouchHeight;
        m_grips.high.y = box.high.y + t.body.handHeight;
        m_bounds.low.y = box.low.y - std::max({t.climb.reach, t.climb.leapUp, t.body.crouchHeight});
        m_bounds.high.y = m_grips.high.y + std::max(t.climb.leapDown, m_drop);
    }

    /// Both ends of each such link are within these.
    const Box& bounds() const { return m_bounds; }
    bool holds(const Vec3& grip) const { return m_bounds.holds({grip, grip}); }

    /// Whether the body may meet the box on its way from one grip to another.
    bool hasWay(const Vec3& from, const Vec3& to) const {
        return holds(from) && holds(to) && m_grips.meets(Box::between(from, to));
    }
    /// The same between a grip and the ground.
    bool hasWayToGround(const Vec3& grip) const {
        return holds(grip) && m_grips.meets(Box::between(grip, grip - up(m_drop)));
    }

private:
    Box m_grips; ///< Where a grip puts the body in the box.
    Box m_bounds;
    double m_drop;
};

} // namespace piton
