#include "authoring/render/camera.hpp"

namespace piton {

void Camera::frame(const Box& box) {
    constexpr double kMargin = 1.04;
    constexpr double kNearest = 2;
    if (box.empty()) return;
    target = box.centre();
    // Perspective makes the near corners the larger, so the box's middle is not the picture's; a few rounds settle it.
    for (int round = 0; round < 4; ++round) {
        distance = kNearest;
        for (int i = 0; i < 8; ++i) {
            const Vec3 corner = box.corner(i) - target;
            const double off =
                std::max(std::abs(dot(corner, right())) / width, std::abs(dot(corner, upwards())) / height) * 2 *
                kMargin;
            distance = std::max(distance, off * focalLength() - dot(corner, forward()));
        }
        Box seen;
        for (int i = 0; i < 8; ++i) seen.add(axes().project(box.corner(i)));
        if (round < 3)
            target += (right() * (seen.centre().x - width / 2) - upwards() * (seen.centre().y - height / 2)) *
                      (0.8 * distance / focalLength());
    }
}

void Camera::lookFrom(Vec3 from, Vec3 at) {
    target = at;
    distance = std::max(0.01, piton::distance(from, at));
    yaw = yawBetween(kForward, heading(at - from));
    pitch = atan2Degrees(at.y - from.y, length(flat(at - from)));
}

} // namespace piton
