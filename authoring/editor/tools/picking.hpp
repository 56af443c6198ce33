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
    Vec3 origin() const { return camera.axes().originOf(x, y); }
    /// How many metres `pixels` cover at the depth of `at`.
    double metres(double pixels, Vec3 at) const {
        return pixels * (camera.isOrthographic() ? camera.distance : std::max(0.0, camera.axes().toView(at).z)) /
               camera.focalLength();
    }
    /// The distance on screen from the cursor to a point of the level.
    double pixelsTo(Vec3 point) const;
};

enum class Shading : std::uint8_t { Materials, Clay, Collision };

/// What the view shows, and so what can be picked.
struct ViewOptions {
    std::array<bool, kAnchorStyleCount> styles{true, true, true, true,
                                               true, true, true}; ///< Which anchors are shown, by `styleOf`.
    bool links = false;
    bool normals = true;
    bool refused = false; ///< The edges that the bake refused.
    bool xray = false;    ///< Shows anchors through walls.
    bool grid = true;
    bool backFaces = true;
    bool mannequin = false; ///< Stands in the middle of the view, to judge the level's scale by.
    bool probes = true;     ///< The character's collision queries, while playing.
    Shading shading = Shading::Materials;
    bool shadows = true;            ///< And ambient occlusion.
    std::optional<Box> section;     ///< Nothing outside it is shown.
    double clock = 0;               ///< Seconds of the bodies' animations.
    std::vector<bool> isNodeHidden; ///< By index; it may be shorter than the level's nodes.

    bool hides(std::size_t node) const { return node < isNodeHidden.size() && isNodeHidden[node]; }

    bool snapLips = true, snapVertices = true, snapGrid = false;
    double gridStep = 0.25; ///< In metres.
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
/// The outlines of anchors that the view shows, and of removals, volumes, starts, routes and hand-placed links.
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
    Vec3 normal;           ///< Horizontal, towards the side that a character would be on.
    std::string_view what; ///< "vertex", "lip", "grid" or "surface".
};
std::optional<Snap> snapPointer(const Tile& tile, const ViewOptions& view, const Pointer& pointer);

/// The whole straight edge under the cursor, across faces and seams.
std::optional<Curve> pickWholeEdge(const Tile& tile, const ViewOptions& view, const Pointer& pointer);
/// A point of the level near the cursor, which may be just past a silhouette.
std::optional<SurfacePick> pickNear(const Terrain& terrain, const ViewOptions& view, const Pointer& pointer);

/// How near the cursor must be to pick something.
inline constexpr double kPickPixels = 9;
/// The same for a lip, which is not drawn and so is harder to aim at.
inline constexpr double kLipPickPixels = 1.5 * kPickPixels;

} // namespace piton
