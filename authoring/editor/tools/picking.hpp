// What is under the cursor.
#pragma once
#include "authoring/editor/model/item.hpp"
#include "authoring/render/camera.hpp"
#include "authoring/render/sketch.hpp"
#include "authoring/tile.hpp"

namespace piton {

struct Pointer {
    Camera camera;
    double x = 0, y = 0; ///< Pixels from the top left corner.
    bool shift = false, control = false;

    Vec3 ray() const { return camera.axes().rayThrough(x, y); }
    /// The width of so many pixels at a point.
    double metres(double pixels, Vec3 at) const {
        return pixels * std::max(0.0, camera.axes().toView(at).z) / camera.focalLength();
    }
    double pixelsTo(Vec3 point) const;
};

/// What the view shows, and so what can be picked.
struct ViewOptions {
    std::array<bool, 6> styles{true, true, true, true, true, true}; ///< By `styleOf`.
    bool links = false, normals = true, refused = false, xray = false, grid = true, backFaces = true, figure = false,
         probes = true;
    double section = 1e30; ///< Nothing above this height.
    bool snapLips = true, snapVertices = true, snapGrid = false;
    double gridStep = 0.25;
};

struct SurfacePick {
    Vec3 point, normal;
    const MeshWorld* world = nullptr;
    std::uint32_t face = 0;
};
std::optional<SurfacePick> pickSurface(const Terrain& terrain, const ViewOptions& view, Vec3 from, Vec3 to);
std::optional<SurfacePick> pickSurface(const Terrain& terrain, const ViewOptions& view, const Pointer& pointer);

/// A line that stands for an item on screen.
struct Outline {
    Item item;
    Vec3 a, b;
};
/// Of anchors that the view shows, and of removals, volumes, starts, routes and hand links.
std::vector<Outline> outlinesOf(const Tile& tile, const ViewOptions& view);

struct ItemPick {
    Item item;
    Vec3 point;
};
std::optional<ItemPick> pickItem(std::span<const Outline> outlines, const Terrain& terrain, const ViewOptions& view,
                                 const Pointer& pointer);
/// The items that can be seen in the rectangle between two pointers.
Selection pickInBox(std::span<const Outline> outlines, const Terrain& terrain, const ViewOptions& view,
                    const Pointer& from, const Pointer& to);

struct Snap {
    Vec3 point;
    Vec3 normal;           ///< Level: the side that a character would be on.
    std::string_view what; ///< "vertex", "lip", "grid" or "surface".
};
std::optional<Snap> snapPointer(const Tile& tile, const ViewOptions& view, const Pointer& pointer);

/// The whole straight edge under the cursor, across faces and seams.
std::optional<Curve> pickWholeEdge(const Tile& tile, const ViewOptions& view, const Pointer& pointer);
/// A point of the level near the cursor, which may be just past a silhouette.
std::optional<SurfacePick> pickNear(const Terrain& terrain, const ViewOptions& view, const Pointer& pointer);

inline constexpr double kPickPixels = 9;

} // namespace piton
