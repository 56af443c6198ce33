#include "authoring/render/camera.hpp"

namespace piton {

void Camera::frame(const Box& box) {
    constexpr double kMargin = 1.04, kNearest = 2;
    if (box.empty()) return;
    target = box.centre();
    distance = kNearest;
    for (int i = 0; i < 8; ++i) {
        const Vec3 corner = box.corner(i) - target;
        const double off = std::max(std::abs(dot(corner, right())) / width, std::abs(dot(corner, upwards())) / height) * 2 * kMargin;
        distance = std::max(distance, off * focalLength() - dot(corner, forward()));
    }
}

void Camera::lookFrom(Vec3 from, Vec3 at) {
    target = at;
    distance = std::max(0.01, piton::distance(from, at));
    yaw = yawBetween(kForward, heading(at - from));
    pitch = atan2Degrees(at.y - from.y, length(flat(at - from)));
}

} // namespace piton
