// The triangles round a character, fetched once for a whole step. A callback into C# or JavaScript costs far more than
// the query that it serves, and a step makes up to a dozen queries.
#pragma once
#include "piton/triangles.hpp"
#include "runtime/geometry/triangle.hpp"

namespace piton::c {

class NearTriangles final : public TriangleSink {
public:
    explicit NearTriangles(const Box& around) : box(around) {}

    void add(const Vec3& a, const Vec3& b, const Vec3& c, BodyId body, const EngineRef& /*engine*/) override {
        const Triangle triangle{a, b, c};
        const Box bounds = triangle.bounds();
        if (!box.meets(bounds)) return;
        if (m_count < kMost) m_room[m_count].kept = {triangle, bounds, body};
        ++m_count;
    }

    /// Hands over those that meet the query's box. False if that box is not within this one, or not all had room.
    bool serve(const Box& query, TriangleSink& sink) const {
        if (m_count > kMost || !box.holds(query)) return false;
        for (const Slot& slot : std::span(m_room.data(), m_count))
            if (const auto& [triangle, bounds, body] = slot.kept; query.meets(bounds))
                sink.add(triangle.a, triangle.b, triangle.c, body);
        return true;
    }

    const Box box;

private:
    static constexpr std::size_t kMost = 96;

    struct Kept {
        Triangle triangle;
        Box bounds;
        BodyId body = kStillBody;
    };
    /// It is not initialised, since most slots stay unused.
    union Slot {
        Slot() {} // NOLINT(modernize-use-equals-default): the default would be deleted.
        Kept kept;
    };

    std::array<Slot, kMost> m_room;
    std::size_t m_count = 0;
};

} // namespace piton::c
