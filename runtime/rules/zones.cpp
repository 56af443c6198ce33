#include "runtime/rules/zones.hpp"

#include "runtime/geometry/queries.hpp"
#include "runtime/rules/placed.hpp"

namespace piton {
namespace {

template <class Visit>
void forEachZoneNear(const Env& env, const Vec3& point, const Vec3& normal, const Visit& visit) {
    forEachFrameNear(env, Box::around(point, kSameLip), [&](const PlacedFrame& frame) {
        const Transform pose = frameUnder(env, frame, point);
        const Vec3 local = pose.toLocal(point);
        const Vec3 localNormal = rotate(inverse(pose.rotation), normal);
        searchTree(frame.graph->nodes, frame.graph->frames[frame.index].zoneNodes, Box::around(local, kSameLip),
                   [&](std::uint32_t index) { visit(frame.graph->zones[index], local, localNormal); });
    });
}

double distanceToPatch(const Vec3& point, const cooked::Zone& patch) {
    const Vec3 local = frameOfPatch(patch.a, patch.c).toLocal(point);
    const auto beyond = [](double offset, double halfSize) { return std::max(0.0, std::abs(offset) - halfSize); };
    return length({beyond(local.x, patch.b.x), beyond(local.y, patch.b.y), beyond(local.z, patch.b.z)});
}

/// How far a point is from a zone that marks a surface.
double distanceToSurface(const Vec3& point, const cooked::Zone& zone) {
    using enum cooked::ZoneKind;
    if (zone.kind == ClimbablePatch || zone.kind == UnclimbablePatch) return distanceToPatch(point, zone);
    return zone.kind == Climbable || zone.kind == Unclimbable ? distanceToTriangle(point, {zone.a, zone.b, zone.c})
                                                              : Box::kHuge;
}

bool isBarred(const cooked::Zone& zone) {
    return zone.kind == cooked::ZoneKind::Unclimbable || zone.kind == cooked::ZoneKind::UnclimbablePatch;
}

bool hasLedgeWithin(const Env& env, const Vec3& point, double reach) {
    bool has = false;
    forEachAnchorNear(env, Box::around(point, reach), [&](const Placed& anchor) {
        has = has || (hasLip(*anchor.type) && distance(anchor.at(anchor.nearest(point)).point, point) <= reach);
    });
    return has;
}

} // namespace

bool contains(const cooked::Zone& box, const Vec3& point) {
    const Vec3 offset = point - box.a;
    return std::abs(dot(offset, box.c)) <= box.b.x && std::abs(offset.y) <= box.b.y &&
           std::abs(dot(offset, rightOf(box.c))) <= box.b.z;
}

bool isLipBlocked(const Env& env, const Vec3& point, const Vec3& normal) {
    // About 70°: wide, but a blocked lip does not block the one round the corner or behind a thin wall.
    constexpr double kBlockedFacingDot = 0.3;
    bool blocked = false;
    bool isOnBarred = false;
    forEachZoneNear(env, point, normal, [&](const cooked::Zone& zone, const Vec3& local, const Vec3& localNormal) {
        if (zone.kind == cooked::ZoneKind::NoClimbBox) blocked = blocked || contains(zone, local);
        if (zone.kind == cooked::ZoneKind::BlockedLip)
            blocked = blocked || (dot(zone.c, localNormal) > kBlockedFacingDot &&
                                  distanceToSegment(local, zone.a, zone.b) <= kSameLip);
        isOnBarred = isOnBarred || (isBarred(zone) && distanceToSurface(local, zone) <= kSameLip);
    });
    // A ledge may be fixed to a wall that only blocks.
    return blocked || (isOnBarred && !hasLedgeWithin(env, point, kHand));
}

bool hasAnchorsOnly(const Env& env, const Vec3& point) {
    bool isInside = false;
    forEachZoneNear(env, point, {}, [&](const cooked::Zone& zone, const Vec3& local, const Vec3& /*localNormal*/) {
        isInside = isInside || (zone.kind == cooked::ZoneKind::AnchorsOnlyBox && contains(zone, local));
    });
    return isInside;
}

SurfaceMark surfaceMarkAt(const Env& env, const Vec3& point, const Vec3& normal) {
    SurfaceMark mark = SurfaceMark::None;
    double nearest = kHand;
    bool boxed = false;
    forEachZoneNear(env, point, normal, [&](const cooked::Zone& zone, const Vec3& local, const Vec3& /*localNormal*/) {
        if (isBox(zone.kind)) boxed = boxed || contains(zone, local);
        // Where only marked surfaces are climbed, a patch round what blocks must not hide the ivy on it.
        if (isBarred(zone) && env.tuning.surface.mode != SurfaceMode::Everywhere) return;
        const double gap = distanceToSurface(local, zone);
        if (gap >= nearest) return;
        nearest = gap;
        mark = isBarred(zone) ? SurfaceMark::Unclimbable : SurfaceMark::Climbable;
    });
    return boxed ? SurfaceMark::Unclimbable : mark;
}

} // namespace piton
