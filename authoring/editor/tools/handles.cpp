#include "authoring/editor/tools/handles.hpp"

namespace piton {
namespace {

/// The length of the gizmo's arms, and the radius of its ring.
constexpr double kGizmoPixels = 70;
constexpr double kRingPixels = 52;

/// Red, green and blue for X, Y and Z, as in modelling tools.
constexpr std::array<std::pair<Vec3, Colour>, 3> kAxes{
    {{{1, 0, 0}, {1, 0.35, 0.3}}, {{0, 1, 0}, {0.45, 0.95, 0.4}}, {{0, 0, 1}, {0.4, 0.6, 1}}}};
constexpr Colour kRingYellow{1, 0.85, 0.3};

Vec3 knobOf(const Handle& handle, const Pointer& pointer) {
    if (handle.kind == Handle::Face) return handle.centre;
    return handle.centre +
           handle.axis * pointer.metres(handle.kind == Handle::Arm ? kGizmoPixels : kRingPixels, handle.centre);
}

double pixelsToHandle(const Handle& handle, const Pointer& pointer) {
    constexpr double kArmStart = 0.3; // Nearer to the centre, the three arms overlap.
    const Camera::Axes axes = pointer.camera.axes();
    const Vec3 knob = knobOf(handle, pointer);
    if (handle.kind != Handle::Arm || axes.toView(handle.centre).z <= 0) return pointer.pixelsTo(knob);
    const auto onScreen = [&](Vec3 point) { return Vec3{axes.project(point).x, axes.project(point).y, 0}; };
    // An arm that points at the eye cannot be dragged along.
    if (distance(onScreen(handle.centre), onScreen(knob)) < kPickPixels) return 2 * kPickPixels;
    return distanceToSegment({pointer.x, pointer.y, 0}, onScreen(mix(handle.centre, knob, kArmStart)), onScreen(knob));
}

} // namespace

std::vector<Handle> gizmoHandles(Vec3 centre) {
    std::vector<Handle> handles{{Handle::Ring, centre, unit({-1, 0, 1}), kRingYellow}};
    for (const auto& [axis, colour] : kAxes) handles.push_back({Handle::Arm, centre, axis, colour});
    return handles;
}

std::vector<Handle> faceHandles(const NoClimbBox& box) {
    std::vector<Handle> handles;
    for (const auto& [axis, colour] : kAxes)
        for (const double side : {-1.0, 1.0}) {
            const Vec3 outward = yawed(axis * side, box.yaw);
            handles.push_back({Handle::Face, box.centre + outward * (dot(axis, box.size) / 2), outward, colour});
        }
    return handles;
}

std::optional<Handle> handleAt(std::span<const Handle> handles, const Pointer& pointer) {
    // Tighter than for an anchor, so that one beside a handle can be picked. A face wins over an arm that crosses it.
    double nearest = 0.8 * kPickPixels;
    std::optional<Handle> best;
    for (const Handle& handle : handles) {
        const double pixels = pixelsToHandle(handle, pointer) - (handle.kind == Handle::Arm ? 0 : kPickPixels / 3);
        if (pixels >= nearest) continue;
        nearest = pixels;
        best = handle;
    }
    return best;
}

void sketchHandles(Sketch& sketch, std::span<const Handle> handles, const Pointer& pointer) {
    constexpr int kRingStep = 10; // Degrees.
    const auto hovered = handleAt(handles, pointer);
    for (const Handle& handle : handles) {
        const bool isHovered = hovered && hovered->kind == handle.kind && hovered->axis == handle.axis;
        const Vec3 knob = knobOf(handle, pointer);
        if (handle.kind == Handle::Arm) sketch.push_back({handle.centre, knob, handle.colour, isHovered ? 5.0F : 3.0F});
        for (int turn = 0; turn < 360 && handle.kind == Handle::Ring; turn += kRingStep)
            sketch.push_back({handle.centre + yawed(knob - handle.centre, turn),
                              handle.centre + yawed(knob - handle.centre, turn + kRingStep), handle.colour, 1});
        sketch.push_back({knob, knob, {}, isHovered ? 17.0F : 13.0F});
        sketch.push_back({knob, knob, handle.colour, isHovered ? 14.0F : 10.0F});
    }
}

double metresDragged(const Handle& handle, const Pointer& from, const Pointer& to, const ViewOptions& view) {
    const auto placeOf = [&](const Pointer& p) {
        const double far = 20 * (distance(p.origin(), handle.centre) + 1);
        const Vec3 half = handle.axis * far;
        return dot(
            nearestBetweenSegments(handle.centre - half, handle.centre + half, p.origin(), p.origin() + p.ray() * far)
                .onFirst,
            handle.axis);
    };
    return rounded(placeOf(to) - placeOf(from), view.snapGrid ? 1 / view.gridStep : 1000);
}

double degreesDragged(const Handle& handle, const Pointer& from, const Pointer& to, const ViewOptions& view) {
    constexpr double kEdgeOn = 0.1; // Seen from so low, the ring is a line, and a pixel is a degree.
    const auto directionOf = [&](const Pointer& p) {
        return heading(p.origin() + p.ray() * ((handle.centre.y - p.origin().y) / p.ray().y) - handle.centre);
    };
    const bool isEdgeOn = std::abs(from.ray().y) < kEdgeOn || to.ray().y * from.ray().y <= 0;
    const double degrees = isEdgeOn ? to.x - from.x : yawBetween(directionOf(from), directionOf(to));
    return rounded(degrees, view.snapGrid ? 1 / kTurnStepDegrees : 1);
}

NoClimbBox withFacePulled(NoClimbBox box, const Handle& face, double metres) {
    constexpr double kThinnestBox = 0.05; // Metres.
    const Vec3 own = rounded(yawed(face.axis, -box.yaw), 1);
    const Vec3 side{std::abs(own.x), std::abs(own.y), std::abs(own.z)};
    const double growth = std::max(metres, kThinnestBox - dot(side, box.size));
    box.size += side * growth;
    box.centre += face.axis * (growth / 2);
    return box;
}

} // namespace piton
