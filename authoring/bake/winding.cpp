#include "authoring/bake/winding.hpp"

#include "runtime/rules/footing.hpp"

namespace piton {

bool isInsideOut(const MeshWorld& world, const Tuning& tuning) {
    // The roof of a closed room faces down, and is as large as its floor. Solids that are inside out have floors too.
    constexpr double kMoreFloor = 1.25;
    const double leastY = walkableNormalY(tuning);
    double facingUp = 0;
    double facingDown = 0;
    for (const Face& face : world.group().faces) {
        const Triangle t = face.triangle();
        const Vec3 normal = t.areaNormal();
        const Vec3 over = (t.a + t.b + t.c) / 3 + up(kSkin);
        if (std::abs(unit(normal).y) < leastY || world.raycast(over, over + up(tuning.body.height), Probe::Body))
            continue;
        (normal.y > 0 ? facingUp : facingDown) += std::abs(normal.y);
    }
    return facingDown > kMoreFloor * facingUp;
}

} // namespace piton
