// The climbing stick that takes a character to a place on its anchor.
#include "runtime/rules/transition.hpp"

namespace piton {

Vec3 stickTowards(const Env& env, const PlacedPosition& position, double along, double seconds) {
    // The gentlest push is just outside the dead zone, so that it is never ignored.
    constexpr double kPastDeadZone = 1.05;
    // The character has arrived within a hair over kSkin, or when the gentlest step would leave it no nearer.
    constexpr double kArrivedWithin = 1.01 * kSkin;
    constexpr double kJustOverHalfStep = 0.55;
    double way = clampAlong(position.anchor, along) - position.along;
    if (position.anchor.closed() && std::abs(way) > position.anchor.length() / 2)
        way -= std::copysign(position.anchor.length(), way);
    const Vec3 run = stickAlong(position, hangPoseAt(env, position)) * std::copysign(1.0, way);
    const double fullStep = env.tuning.climb.speed * position.anchor.type->speed * seconds;
    const double gentlest = kPastDeadZone * env.tuning.climb.deadZone;
    // A push at the end, or a long step that gets there with time to spare, would go round the corner.
    const Placed& anchor = position.anchor;
    const double end = anchor.closed() ? Box::kHuge : clampAlong(anchor, way > 0 ? anchor.length() : 0);
    const double room = std::abs(end - position.along) - kSkin / 2;
    if (room < std::max(kSkin / 2, gentlest * fullStep)) return {};
    if (run == Vec3{} || std::abs(way) <= std::max(kArrivedWithin, kJustOverHalfStep * gentlest * fullStep)) return {};
    // One of the four plain directions, as a player holds them, eased off so as not to overshoot.
    return stickOf(std::abs(run.x) >= std::abs(run.y) ? sectorOf(run.x, 0) : sectorOf(0, run.y)) *
           std::clamp(std::min(std::abs(way), room) / fullStep, gentlest, 1.0);
}

} // namespace piton
