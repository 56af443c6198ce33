// A view of a level, for pictures and for the editor.
#pragma once
#include "runtime/geometry/vectors.hpp"

namespace piton {

/// An orbit camera: it looks at `target` from `distance` metres away.
/// Angles are in degrees. A yaw of 0 looks along -Z, and a negative pitch looks down.
struct Camera {
    Vec3 target;
    double yaw = 35, pitch = -32, distance = 20;
    double fieldOfView = 50;            ///< Vertical.
    double width = 1600, height = 1000; ///< Of the picture, in pixels.
    /// Above 0, the view is orthographic: all is as large as it is at the target, and the eye stands this many metres
    /// farther back, clear of the level.
    double orthographicDepth = 0;

    Vec3 forward() const { return yawed({0, sinDegrees(pitch), -cosDegrees(pitch)}, yaw); }
    Vec3 right() const { return yawed({1, 0, 0}, yaw); }
    Vec3 upwards() const { return cross(right(), forward()); }
    Vec3 eye() const { return target - forward() * (distance + orthographicDepth); }
    bool isOrthographic() const { return orthographicDepth > 0; }
    /// Pixels that a metre covers at a depth of one metre.
    double focalLength() const { return height / 2 * cosDegrees(fieldOfView / 2) / sinDegrees(fieldOfView / 2); }

    /// The camera's frame, worked out once for many points. In view space, x is right, y is up and z is depth.
    struct Axes {
        Vec3 eye, right, upwards, forward;
        double focalLength, width, height;
        double fixedDepth = 0; ///< In an orthographic view: the depth that sets every size.

        double pixelsPerMetre(double depth) const { return focalLength / (fixedDepth > 0 ? fixedDepth : depth); }

        Vec3 toView(Vec3 p) const { return {dot(p - eye, right), dot(p - eye, upwards), dot(p - eye, forward)}; }
        /// Pixels from the top left corner, and the depth.
        Vec3 toScreen(Vec3 view) const {
            return {width / 2 + view.x * pixelsPerMetre(view.z), height / 2 - view.y * pixelsPerMetre(view.z), view.z};
        }
        Vec3 project(Vec3 p) const { return toScreen(toView(p)); }
        Vec3 rayThrough(double x, double y) const {
            return fixedDepth > 0 ? forward
                                  : unit(forward * focalLength + right * (x - width / 2) + upwards * (height / 2 - y));
        }
        /// Where that ray starts.
        Vec3 originOf(double x, double y) const {
            return eye + (right * (x - width / 2) + upwards * (height / 2 - y)) * (fixedDepth / focalLength);
        }
    };
    Axes axes() const {
        return {eye(), right(), upwards(), forward(), focalLength(), width, height, isOrthographic() ? distance : 0};
    }
    friend bool operator==(const Camera&, const Camera&) = default;

    /// Moves to where the box just fills the view, looking the same way.
    void frame(const Box& box);
    /// Puts the eye at `from` and the target at `at`.
    void lookFrom(Vec3 from, Vec3 at);
};

} // namespace piton
