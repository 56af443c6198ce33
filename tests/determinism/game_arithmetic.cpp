// Stands for a game that uses Piton's vectors under flags of its own. Linking it must not change a trace.
#include "piton/math.hpp"

double cameraDistance(const piton::Transform& frame, const piton::Vec3& point) {
    const piton::Vec3 eye = (frame * inverse(frame)).toWorld(mix(point, frame.toLocal(point), 0.3));
    return distance(unit(cross(eye, point)), eye / 3);
}
