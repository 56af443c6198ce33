// The parts of the edits that are in a node's own space, and how they are put into another's.
#pragma once
#include "formats/edits_file.hpp"

namespace piton {

/// All that one frame of an entry applies to. It points into the entry.
struct Framed {
    EditFrame* frame = nullptr;
    std::vector<Vec3*> points{};
    std::vector<Vec3*> normals{};
    NoClimbBox* box = nullptr;
};

/// A link has two, a role none, and any other entry one.
std::vector<Framed> framedPartsOf(RoleEdit& entry);
std::vector<Framed> framedPartsOf(AddEdit& entry);
std::vector<Framed> framedPartsOf(RemoveEdit& entry);
std::vector<Framed> framedPartsOf(ChangeEdit& entry);
std::vector<Framed> framedPartsOf(LinkEdit& entry);
std::vector<Framed> framedPartsOf(VolumeEdit& entry);
std::vector<Framed> framedPartsOf(StartEdit& entry);
std::vector<Framed> framedPartsOf(RouteEdit& entry);

/// Calls `visit` with each part that is not in level space.
void forEachFramed(Edits& edits, const std::function<void(const Framed&)>& visit);
/// Calls `visit` with each name of a node that stands for no frame: those of roles, bodies, `include` and `exclude`.
/// Globs are left out.
void forEachNodeName(Edits& edits, const std::function<void(std::string&)>& visit);

/// A place in a node's own coordinates, rounded so finely that no scale of the node makes it stray in the level.
Vec3 storedPoint(Vec3 inLevel, const Affine& fromLevel);
/// The same for a normal.
Vec3 storedNormal(Vec3 inLevel, const Affine& fromLevel);
/// The same for a node's own transform.
Affine storedTransform(const Affine& toLevel);

} // namespace piton
