#include "runtime/c/near_triangles.hpp"

namespace piton::c {

void NearTriangles::add(const Vec3& a, const Vec3& b, const Vec3& c, BodyId body, const EngineRef& /*engine*/) {
    const Triangle triangle{a, b, c};
    const Box bounds = triangle.bounds();
    if (!box.meets(bounds)) return;
    if (m_count < kMost) m_room[m_count].value = {triangle, bounds, body};
    ++m_count;
}

template <class Query>
bool NearTriangles::feed(Query& query) const {
    const Box reach = query.region.bounds();
    if (m_count > kMost || !box.holds(reach)) return false;
    for (const Slot<Kept>& slot : std::span(m_room.data(), m_count))
        if (const auto& [triangle, bounds, body] = slot.value; reach.meets(bounds) && query.region.meets(bounds))
            query.test(triangle, body);
    return true;
}

bool NearTriangles::answer(RayQuery& query) const {
    return feed(query);
}
bool NearTriangles::answer(SweepQuery& query) const {
    return feed(query);
}
bool NearTriangles::answer(OverlapQuery& query) const {
    return feed(query);
}

} // namespace piton::c
