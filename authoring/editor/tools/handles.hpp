// What is dragged in the view: the arms and the ring of the gizmo, and the faces of a box.
#pragma once

#include "authoring/editor/tools/picking.hpp"

namespace piton {

struct Handle {
    enum Kind : std::uint8_t { Arm, Ring, Face };
    Kind kind = Arm;
    Vec3 centre; ///< Of the gizmo, or of the face.
    Vec3 axis;   ///< Along which it slides; for the ring, to its knob.
    Colour colour;
};

std::vector<Handle> gizmoHandles(Vec3 centre);
std::vector<Handle> faceHandles(const NoClimbBox& box);

std::optional<Handle> handleAt(std::span<const Handle> handles, const Pointer& pointer);
void sketchHandles(Sketch& sketch, std::span<const Handle> handles, const Pointer& pointer);

/// How far a drag has taken an arm or a face, in whole grid steps or millimetres.
double metresDragged(const Handle& handle, const Pointer& from, const Pointer& to, const ViewOptions& view);
/// How far it has turned the ring, in whole degrees; in steps of 15 with the grid's snap.
double degreesDragged(const Handle& handle, const Pointer& from, const Pointer& to, const ViewOptions& view);
/// The box with one face pulled out, or pushed in. The opposite one stays.
NoClimbBox withFacePulled(NoClimbBox box, const Handle& face, double metres);

inline constexpr double kTurnStepDegrees = 15;

} // namespace piton
