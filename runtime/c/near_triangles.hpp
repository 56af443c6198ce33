// The triangles round a character, fetched once for a whole step. A callback into C# or JavaScript costs far more than
// the query that it serves, and a step makes up to a dozen queries.
#pragma once
#include "piton/triangles.hpp"
#include "runtime/geometry/queries.hpp"
#include "runtime/geometry/slot.hpp"

namespace piton::c {

class NearTriangles final : public TriangleSink {
public:
    explicit NearTriangles(const Box& around) : box(around) {}

    void add(const Vec3& a, const Vec3& b, const Vec3& c, BodyId body, const EngineRef& engine) override;

    /// Each gives false if the query reaches beyond the box, or not all the triangles had room.
    bool answer(RayQuery& query) const;
    bool answer(SweepQuery& query) const;
    bool answer(OverlapQuery& query) const;

    const Box box;

private:
    static constexpr std::size_t kMost = 96;

    template <class Query>
    bool feed(Query& query) const;

    struct Kept {
        Triangle triangle;
        Box bounds;
        BodyId body = kStillBody;
    };

    std::array<Slot<Kept>, kMost> m_room;
    std::size_t m_count = 0;
};

} // namespace piton::c
