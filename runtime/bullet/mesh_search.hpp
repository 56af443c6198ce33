// Finds the triangles of a Bullet mesh that are in a box.
#pragma once
#include <BulletCollision/CollisionShapes/btConcaveShape.h>

namespace piton {

/// The same as btConcaveShape::processAllTriangles, but faster for the usual kind of mesh.
void findTrianglesOf(const btConcaveShape& mesh, const btVector3& low, const btVector3& high,
                     btTriangleCallback& callback);

} // namespace piton
