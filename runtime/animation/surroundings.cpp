#include "runtime/animation/surroundings.hpp"

#include "runtime/profile/traits.hpp"

namespace piton {

Contacts inFrame(const Transform& frame, Contacts contacts) {
    const Transform into = inverse(frame);
    for (auto* limbs : {&contacts.hands, &contacts.feet})
        for (LimbContact& limb : *limbs) {
            limb.position = frame.toLocal(limb.position);
            if (limb.landsIn > 0) limb.landing = frame.toLocal(limb.landing);
            limb.rotation = into.rotation * limb.rotation;
        }
    contacts.hold = {frame.toLocal(contacts.hold.position), into.rotation * contacts.hold.rotation};
    if (contacts.next) contacts.next = frame.toLocal(*contacts.next);
    if (contacts.trunk) contacts.trunk->hips = into * contacts.trunk->hips;
    if (!contacts.passage) return contacts;
    Passage& passage = *contacts.passage;
    for (Vec3* point : {&passage.start, &passage.landing, &passage.lip, &passage.top, &passage.foothold})
        *point = frame.toLocal(*point);
    for (Vec3* way : {&passage.heading, &passage.normal}) *way = rotate(into.rotation, *way);
    return contacts;
}

Walls::Walls(Mode mode, const Contacts& contacts) {
    // In metres. A lip ahead that is nearer than this juts out over the body, and has no wall under it.
    constexpr double kUnderEave = 0.2;
    if (const auto& passage = contacts.passage) {
        const Quat facing = lookRotation(-passage->normal);
        const double depth = passage->depth.value_or(Box::kHuge);
        m_slabs[m_count++] = {{passage->top, facing}, depth};
        if (passage->lip != passage->top)
            m_slabs[m_count++] = {{passage->lip, facing}, dot(passage->lip - passage->top, passage->normal)};
        if (!passage->hangs) m_nearFloor = passage->start.y;
        if (passage->depth) m_farFloor = passage->landing.y;
    } else if (hasLip(contacts.stance) ||
               (mode == Mode::Air && contacts.next && contacts.hold.toLocal({}).z > kUnderEave)) {
        m_slabs[m_count++] = {contacts.hold};
    } else if (isFixedClimb(contacts.stance) || isSurfaceMode(mode)) {
        m_slabs[m_count++] = {contacts.hold, Box::kHuge, Box::kHuge};
    }
}

void Walls::feel(const CollisionWorld& world, const Transform& place, const Vec3& from, const Vec3& way) {
    const auto hit = world.raycast(place.toWorld(from), place.toWorld(from + way), Probe::Limb);
    if (!hit || hit->backFace || m_count == m_slabs.size()) return;
    const Vec3 normal = heading(rotate(inverse(place.rotation), hit->normal), -unit(way));
    m_slabs[m_count++] = {{place.toLocal(hit->point), lookRotation(-normal)}, Box::kHuge, Box::kHuge};
    ++m_felt;
}

Vec3 Walls::pushOutOf(std::size_t slabs, const Vec3& centre, double radius) const {
    Vec3 pushed = centre;
    for (const Slab& slab : std::span(m_slabs).first(slabs)) {
        const Vec3 p = slab.edge.toLocal(pushed);
        const Vec3 nearest{p.x, std::min(p.y, slab.top), std::clamp(p.z, -slab.depth, 0.0)};
        Vec3 push;
        if (nearest != p) {
            push = unit(p - nearest) * std::max(0.0, radius - distance(p, nearest));
        } else {
            const double toSide = p.z > -slab.depth / 2 ? radius - p.z : -slab.depth - radius - p.z;
            const double toTop = slab.top + radius - p.y;
            push = toTop < std::abs(toSide) ? up(toTop) : kBack * toSide;
        }
        pushed += rotate(slab.edge.rotation, push);
    }
    if (m_count > 0)
        pushed.y = std::max(pushed.y, radius + (m_slabs[0].edge.toLocal(pushed).z > 0 ? m_nearFloor : m_farFloor));
    return pushed - centre;
}

} // namespace piton
