// A collision world for an engine that would rather hand over triangles than answer sweeps. Piton's own queries then
// run on them, so the answers are the ones that the bake had.
#pragma once

#include "piton/collision.hpp"

namespace piton {

class TriangleSink {
public:
    /// In world space, and anticlockwise as seen from outside.
    virtual void add(const Vec3& a, const Vec3& b, const Vec3& c, BodyId body = kStillBody,
                     const EngineRef& engine = {}) = 0;

protected:
    ~TriangleSink() = default;
};

/// Implement `findTriangles`, and `body` if anything moves.
class TriangleWorld : public CollisionWorld {
public:
    /// Adds at least every triangle that meets the box, in any order. More do no harm but for their time.
    virtual void findTriangles(const Vec3& low, const Vec3& high, Probe probe, TriangleSink& sink) const = 0;

    std::optional<Hit> raycast(const Vec3& from, const Vec3& to, Probe probe) const override;
    std::optional<Hit> sweep(const Capsule& capsule, const Vec3& motion) const override;
    std::optional<Contact> overlap(const Capsule& capsule) const override;
    bool gatherTriangles(const Vec3& low, const Vec3& high, std::vector<Vec3>& corners) const override;
};

} // namespace piton
