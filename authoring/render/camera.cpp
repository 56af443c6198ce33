#include "authoring/render/camera.hpp"

namespace piton {

void Camera::frame(const Box& box) {
    constexpr double kFramePadding = 1.04; // Keeps the box off the picture's border.
    constexpr double kClosestFraming = 2;  // Metres, so that a tiny box is shown with its surroundings.
    constexpr double kCentringGain = 0.8;  // Below 1, so that the near corners do not make the centring overshoot.
    constexpr int kFramingRounds = 4;
    if (box.empty()) return;
    target = box.centre();
    // Perspective enlarges the near corners, so aiming at the box's centre does not centre it on screen.
    // Each round backs off until every corner fits, and then aims again.
    for (int round = 0; round < kFramingRounds; ++round) {
        distance = kClosestFraming;
        for (int i = 0; i < 8; ++i) {
            const Vec3 corner = box.corner(i) - target;
            const double off =
                std::max(std::abs(dot(corner, right())) / width, std::abs(dot(corner, upwards())) / height) * 2 *
                kFramePadding;
            distance = std::max(distance, off * focalLength() - (isOrthographic() ? 0 : dot(corner, forward())));
        }
        Box seen;
        for (int i = 0; i < 8; ++i) seen.add(axes().project(box.corner(i)));
        if (round + 1 < kFramingRounds)
            target += (right() * (seen.centre().x - width / 2) - upwards() * (seen.centre().y - height / 2)) *
                      (kCentringGain * distance / focalLength());
    }
}

void Camera::lookFrom(Vec3 from, Vec3 at) {
    constexpr double kShortestOrbit = 0.01; // Metres. Zooming multiplies the distance, so it must not be zero.
    target = at;
    distance = std::max(kShortestOrbit, piton::distance(from, at));
    yaw = yawBetween(kForward, heading(at - from));
    pitch = atan2Degrees(at.y - from.y, length(flat(at - from)));
}

} // namespace piton
