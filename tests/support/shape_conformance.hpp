// What must hold for any shape of any engine.
#pragma once
#include "piton/collision.hpp"
#include "runtime/geometry/queries.hpp"

namespace piton::test {

/// What is wrong with a world that has just one shape, whose top is at `top`, and whose surface has about that area.
/// Rays, sweeps, overlaps and the triangles for a bake must all find it. Empty where nothing is wrong.
inline std::string faultsOfShape(const CollisionWorld& world, const Vec3& top, double area) {
    constexpr double kNear = 0.03;
    const Vec3 above = top + up(1);
    std::string faults;
    const auto ray = world.raycast(above, top - up(0.1), Probe::Body);
    if (!ray || distance(ray->point, top) > kNear || ray->backFace) faults += "ray ";
    const auto sweep = world.sweep({above, above + kUp, 0.3}, up(-1));
    if (!sweep || std::abs(sweep->fraction - 0.7) > kNear) faults += "sweep ";
    const auto contact = world.overlap({top + up(0.2), above, 0.3});
    if (!contact || std::abs(contact->depth - 0.1) > kNear) faults += "overlap ";
    std::vector<Vec3> corners;
    world.gatherTriangles({-5, -5, -5}, {5, 5, 5}, corners);
    double found = 0;
    bool hasTop = false;
    for (std::size_t i = 0; i + 2 < corners.size(); i += 3) {
        const Triangle t{corners[i], corners[i + 1], corners[i + 2]};
        found += length(t.areaNormal()) / 2;
        hasTop = hasTop || (distanceToTriangle(top, t) < kNear && t.areaNormal().y > 0);
    }
    if (!hasTop) faults += "top ";
    if (area > 0 && std::abs(found - area) > 0.06 * area) faults += "area " + std::to_string(found);
    return faults;
}

} // namespace piton::test
