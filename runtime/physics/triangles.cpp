#include "piton/triangles.hpp"

#include "runtime/geometry/queries.hpp"

namespace piton {
namespace {

template <class Query>
class QuerySink final : public TriangleSink {
public:
    explicit QuerySink(Query query) : m_query(query) {}

    auto answer(const TriangleWorld& world, Probe probe) {
        const Box box = m_query.region.bounds();
        if (isFinite(box.size())) world.findTriangles(box.low, box.high, probe, *this);
        return m_query.result;
    }

    void add(const Vec3& a, const Vec3& b, const Vec3& c, BodyId body, const EngineRef& engine) override {
        const Triangle triangle{a, b, c};
        if (m_query.region.meets(triangle.bounds()) && m_query.test(triangle, body)) m_query.result->engine = engine;
    }

private:
    Query m_query;
};

class CornerSink final : public TriangleSink {
public:
    CornerSink(const Box& box, std::vector<Vec3>& corners) : m_box(box), m_corners(corners) {}

    void add(const Vec3& a, const Vec3& b, const Vec3& c, BodyId body, const EngineRef& /*engine*/) override {
        if (body == kStillBody && m_box.meets(Triangle{a, b, c}.bounds())) m_corners.insert(m_corners.end(), {a, b, c});
    }

private:
    Box m_box;
    std::vector<Vec3>& m_corners;
};

} // namespace

std::optional<Hit> TriangleWorld::raycast(const Vec3& from, const Vec3& to, Probe probe) const {
    return QuerySink(RayQuery(from, to - from)).answer(*this, probe);
}

std::optional<Hit> TriangleWorld::sweep(const Capsule& capsule, const Vec3& motion) const {
    return QuerySink(SweepQuery(capsule, motion)).answer(*this, Probe::Body);
}

std::optional<Contact> TriangleWorld::overlap(const Capsule& capsule) const {
    return QuerySink(OverlapQuery(capsule)).answer(*this, Probe::Body);
}

bool TriangleWorld::gatherTriangles(const Vec3& low, const Vec3& high, std::vector<Vec3>& corners) const {
    CornerSink sink({low, high}, corners);
    findTriangles(low, high, Probe::Body, sink);
    return true;
}

} // namespace piton
