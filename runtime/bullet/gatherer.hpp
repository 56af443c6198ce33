// Walks the shapes of a Bullet world that are near a query.
#pragma once
#include "piton/bullet.hpp"
#include "runtime/bullet/convex.hpp"

struct btBroadphaseAabbCallback;

namespace piton {

/// What the shapes are fed to. Each `test` returns true if that shape is now the answer.
class ShapeSink {
public:
    virtual bool test(const Triangle& triangle, BodyId body) = 0;
    virtual bool test(const PlacedConvex& convex) = 0;

protected:
    ~ShapeSink() = default;
};

/// A part of an object, in the terms of BulletCollision::Options::materialOf.
struct ObjectPiece {
    const btCollisionObject* object = nullptr;
    int part = -1, triangle = -1;
};

/// A world, and the objects of it that count.
struct FilteredWorld {
    const btCollisionWorld& world;
    const BulletBodies& bodies;
    const BulletCollision::Options& options;
    int mask = 0;
    bool isStillOnly = false;
};

void searchBroadphase(const btCollisionWorld& world, const Box& box, btBroadphaseAabbCallback& callback);

/// Feeds the sink every shape and triangle that meets the region, which the sink may shrink. Gives the last piece that
/// became the answer.
ObjectPiece gatherShapes(const FilteredWorld& from, const Region& region, ShapeSink& sink);

} // namespace piton
