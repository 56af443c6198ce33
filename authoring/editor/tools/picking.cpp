#include "authoring/editor/tools/picking.hpp"

#include "authoring/editor/model/operations.hpp"
#include "authoring/edits/edited_bake.hpp"
#include "authoring/edits/select.hpp"
#include "authoring/validate/explain.hpp"

namespace piton {
namespace {

/// Metres. What is closer to the eye than this is clipped from the view, and so cannot be picked.
constexpr double kNearest = 0.05;

/// Makes the smaller targets easier to hit. A hold is a dot, and often lies on another anchor's line.
double pickBonusPixels(const Outline& outline) {
    constexpr double kDotBonus = 3;
    constexpr double kAnchorBonus = 0.5; // Only wins a tie with an edit's outline.
    if (outline.a == outline.b) return kDotBonus;
    return outline.item.kind == Item::Anchor ? kAnchorBonus : 0;
}

bool isSeen(const Terrain& terrain, const ViewOptions& view, const Camera& camera, Vec3 point) {
    // An anchor lies on an edge, and may be a little inside it, so the ray stops short.
    constexpr double kStopShort = 0.1; // Metres.
    constexpr double kStopShortPixels = 4;
    const Vec3 seen = camera.axes().project(point);
    const Pointer at{camera, seen.x, seen.y};
    const Vec3 shortOf = point + limited(at.origin() - point, kStopShort + at.metres(kStopShortPixels, point));
    if (view.section && !view.section->holds({point, point})) return false;
    return view.xray || !pickSurface(terrain, view, at.origin(), shortOf);
}

/// Cuts a segment to the part that is in the box. False if none is.
bool clipSegment(const Box& box, Vec3& from, Vec3& to) {
    double begin = 0;
    double end = 1;
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        const double run = to.*axis - from.*axis;
        if (run == 0 && (from.*axis < box.low.*axis || from.*axis > box.high.*axis)) return false;
        if (run == 0) continue;
        const auto [enters, leaves] =
            std::minmax({(box.low.*axis - from.*axis) / run, (box.high.*axis - from.*axis) / run});
        begin = std::max(begin, enters);
        end = std::min(end, leaves);
    }
    std::tie(from, to) = std::pair(mix(from, to, begin), mix(from, to, end));
    return begin < end;
}

/// Stricter than `isSeen`, since the seams of a modular wall lie just inside it.
bool isInPlainSight(const Tile& tile, const ViewOptions& view, const Pointer& pointer, const Vec3& point) {
    constexpr double kStopShort = 0.02; // Metres.
    const Vec3 seen = pointer.camera.axes().project(point);
    const Vec3 eye = Pointer{pointer.camera, seen.x, seen.y}.origin();
    return view.xray || !pickSurface(*tile.terrain, view, eye, point + limited(eye - point, kStopShort));
}

/// The nearest edge, unless the air just over and in front of it is inside a wall or hidden by one.
std::optional<NearbyEdge> findOpenEdge(const Tile& tile, const ViewOptions& view, const Pointer& pointer,
                                       const Vec3& near, double reach) {
    constexpr double kJustOff = 0.01; // Metres.
    auto edge = findEdge(*tile.terrain, tile.doc.profile, near, reach);
    if (!edge) return {};
    const Lip& lip = edge->lip;
    const Vec3 point = mix(lip.a, lip.b, nearestFraction(lip.a, lip.b, near));
    return isInPlainSight(tile, view, pointer, point + (lip.normal() + kUp) * kJustOff) ? edge : std::nullopt;
}

void outlineEdits(std::vector<Outline>& outlines, const Tile& tile) {
    const Edits& edits = tile.recipe.edits;
    const Level& level = tile.terrain->level;
    for (std::size_t i = 0; i < edits.remove.size(); ++i)
        for (const Instance& instance : instancesOf(edits.remove[i].target.frame, level)) {
            const Selector target = inLevelSpace(edits.remove[i].target, instance.toLevel);
            if (target.at) outlines.push_back({{Item::Removal, {}, i}, *target.at, *target.at});
            for (std::size_t k = 1; k < target.span.size(); ++k)
                outlines.push_back({{Item::Removal, {}, i}, target.span[k - 1], target.span[k]});
        }
    for (std::size_t i = 0; i < edits.volumes.size(); ++i)
        for (const Instance& instance : instancesOf(edits.volumes[i].frame, level)) {
            Sketch edges;
            sketchVolume(edges, volumeOf(edits.volumes[i], instance.toLevel), {}, 1);
            for (const Stroke& edge : edges) outlines.push_back({{Item::Volume, {}, i}, edge.a, edge.b});
        }
    const auto pointOf = [&](const Selector& end) {
        const std::vector<Instance> on = instancesOf(end.frame, level);
        return end.at && !on.empty() ? on[0].toLevel.point(*end.at) : boundsOf(tile, {Item::Anchor, end.id}).centre();
    };
    for (std::size_t i = 0; i < edits.links.size(); ++i)
        outlines.push_back({{Item::Link, {}, i}, pointOf(edits.links[i].from), pointOf(edits.links[i].to)});
    for (std::size_t i = 0; i < edits.starts.size(); ++i) {
        const Vec3 feet = pointOf({.at = edits.starts[i].position, .frame = edits.starts[i].frame});
        outlines.push_back({{Item::Start, {}, i}, feet, feet + up(tile.doc.profile.body.height)});
    }
    constexpr double kGoalPostHeight = 0.8; // Metres: clearly shorter than the post that marks a start.
    for (std::size_t i = 0; i < edits.routes.size(); ++i) {
        const Vec3 goal = pointOf({.at = edits.routes[i].to, .frame = edits.routes[i].frame});
        outlines.push_back({{Item::Route, {}, i}, goal, goal + up(kGoalPostHeight)});
        for (const Vec3& via : edits.routes[i].via) {
            const Vec3 point = pointOf({.at = via, .frame = edits.routes[i].frame});
            outlines.push_back({{Item::Route, {}, i}, point, point + up(kGoalPostHeight / 2)});
        }
    }
}

/// The far end of the lips that run straight on from this one. `way` is 1 towards its `b`, and -1 towards `a`.
Vec3 endOfEdge(const NearbyEdge& edge, const Profile& profile, double way) {
    constexpr double kOffLine = 0.03;         // Metres: the widest seam between two lips of one edge.
    constexpr double kStraightCosine = 0.998; // About 3.6°.
    constexpr double kLeastAdvance = 1e-4;    // Metres. Less than this is rounding, and the edge has ended.
    const Vec3 run = unit(edge.lip.b - edge.lip.a) * way;
    Vec3 end = way > 0 ? edge.lip.b : edge.lip.a;
    for (Vec3 before = end - run; dot(end - before, run) > kLeastAdvance;) {
        before = end;
        edge.world->tree().inBox(Box::around(before, kOffLine), [&](const Face& face, std::uint32_t) {
            for (const Lip& lip : lipsOfFace(face, 0, profile)) {
                const Vec3 far = way > 0 ? lip.b : lip.a;
                if (lip.flipped == edge.lip.flipped && dot(unit(lip.b - lip.a) * way, run) > kStraightCosine &&
                    distanceToSegment(before, lip.a, lip.b) < kOffLine && dot(far - end, run) > 0)
                    end = far;
            }
        });
    }
    return end;
}

} // namespace

double Pointer::pixelsTo(Vec3 point) const {
    const Vec3 seen = camera.axes().project(point);
    constexpr double kBehindTheEye = 1e9; // Farther than any pixel.
    return seen.z < kNearest ? kBehindTheEye : std::hypot(seen.x - x, seen.y - y);
}

std::optional<SurfacePick> pickSurface(const Terrain& terrain, const ViewOptions& view, Vec3 from, Vec3 to) {
    if (view.section && !clipSegment(*view.section, from, to)) return {};
    std::optional<SurfacePick> best;
    for (const MeshWorld& world : terrain.worlds) {
        const Group& group = world.group();
        const Transform moved =
            view.clock > 0 ? terrain.level.poseAt(group, view.clock) * inverse(group.rest) : Transform{};
        const Vec3 start = moved.toLocal(from);
        RayQuery ray(start, moved.toLocal(best ? best->point : to) - start);
        world.tree().alongSegment(start, ray.motion, [&](const Face& face, std::uint32_t index) {
            const Part& part = terrain.level.parts[group.partOf[index]];
            if (part.isVolume || (!part.isContext && view.hides(part.node))) return;
            const Triangle t = face.triangle();
            if ((view.backFaces || dot(t.areaNormal(), ray.motion) < 0) && ray.test(t, kStillBody) && ray.result)
                best = {moved.toWorld(ray.result->point), rotate(moved.rotation, ray.result->normal), &world, index};
        });
    }
    return best;
}

std::optional<SurfacePick> pickSurface(const Terrain& terrain, const ViewOptions& view, const Pointer& pointer) {
    const Vec3 eye = pointer.origin();
    return pickSurface(terrain, view, eye,
                       eye + pointer.ray() *
                                 (distance(eye, terrain.level.bounds.centre()) + length(terrain.level.bounds.size())));
}

std::optional<SurfacePick> pickNear(const Terrain& terrain, const ViewOptions& view, const Pointer& pointer) {
    // A surface beside the cursor wins only if it is this much nearer, as at a silhouette and not on a slope.
    constexpr double kSilhouetteDepthPixels = 12 * kPickPixels;
    auto best = pickSurface(terrain, view, pointer);
    const Vec3 eye = pointer.origin();
    for (int turn = 0; turn < 360; turn += 90) {
        const auto beside = pickSurface(
            terrain, view,
            {pointer.camera, pointer.x + kPickPixels * cosDegrees(turn), pointer.y + kPickPixels * sinDegrees(turn)});
        if (beside && (!best || distance(eye, beside->point) <
                                    distance(eye, best->point) - pointer.metres(kSilhouetteDepthPixels, beside->point)))
            best = beside;
    }
    return best;
}

std::vector<Outline> outlinesOf(const Tile& tile, const ViewOptions& view) {
    std::vector<Outline> outlines;
    for (const AnchorDoc& anchor : tile.doc.anchors) {
        if (!view.styles[styleOf(anchor, tile.doc.profile)]) continue;
        const std::vector<cooked::Knot> knots = flatten(curveInLevel(tile.doc, anchor));
        if (knots.size() == 1) outlines.push_back({{Item::Anchor, anchor.id}, knots[0].point, knots[0].point});
        for (std::size_t i = 1; i < knots.size(); ++i)
            outlines.push_back({{Item::Anchor, anchor.id}, knots[i - 1].point, knots[i].point});
    }
    outlineEdits(outlines, tile);
    return outlines;
}

std::optional<ItemPick> pickItem(std::span<const Outline> outlines, const Terrain& terrain, const ViewOptions& view,
                                 const Pointer& pointer) {
    const Camera::Axes axes = pointer.camera.axes();
    const Vec3 origin = pointer.origin();
    const Vec3 far = origin + pointer.ray() * (distance(origin, terrain.level.bounds.centre()) +
                                               2 * length(terrain.level.bounds.size()));
    std::optional<ItemPick> best;
    double nearest = kPickPixels;
    for (const Outline& outline : outlines) {
        const NearestPair pair = nearestBetweenSegments(origin, far, outline.a, outline.b);
        const double depth = axes.toView(pair.onSecond).z;
        const double pixels =
            std::sqrt(pair.squaredGap()) * axes.pixelsPerMetre(std::max(depth, kNearest)) - pickBonusPixels(outline);
        if (depth > kNearest && pixels < nearest && isSeen(terrain, view, pointer.camera, pair.onSecond)) {
            nearest = pixels;
            best = {outline.item, pair.onSecond};
        }
    }
    return best;
}

Selection pickInBox(std::span<const Outline> outlines, const Terrain& terrain, const ViewOptions& view,
                    const Pointer& from, const Pointer& to) {
    const Camera::Axes axes = to.camera.axes();
    constexpr double kAnyDepth = 1e30;
    // Fractions along an outline. The middle is first, as it is the most likely to be in the box.
    constexpr double kTestedFractions[] = {0.5, 0.1, 0.3, 0.7, 0.9};
    const Box screen{{std::min(from.x, to.x), std::min(from.y, to.y), kNearest},
                     {std::max(from.x, to.x), std::max(from.y, to.y), kAnyDepth}};
    Selection items;
    for (const Outline& outline : outlines)
        for (const double fraction : kTestedFractions) {
            const Vec3 point = mix(outline.a, outline.b, fraction);
            const Vec3 seen = axes.project(point);
            if (screen.meets({seen, seen}) && !items.contains(outline.item) && isSeen(terrain, view, to.camera, point))
                items.insert(outline.item);
        }
    return items;
}

std::optional<Snap> snapPointer(const Tile& tile, const ViewOptions& view, const Pointer& pointer) {
    const auto near = pickNear(*tile.terrain, view, pointer);
    const auto under = pickSurface(*tile.terrain, view, pointer);
    if (!near) return {};
    constexpr double kSnapSearchPixels = 2.5 * kPickPixels; // Wide, as `near` may itself be beside the cursor.
    constexpr double kFloorNormalY = 0.8; // A face within about 37° of horizontal has no side: the camera's is taken.
    const double reach = pointer.metres(kSnapSearchPixels, near->point);
    const auto sideOf = [&](const SurfacePick& pick) {
        return std::abs(pick.normal.y) < kFloorNormalY ? heading(pick.normal) : -heading(pointer.camera.forward());
    };
    const auto edge = findOpenEdge(tile, view, pointer, near->point, reach);
    std::optional<Snap> snap;
    double nearest = kPickPixels;
    if (view.snapVertices)
        near->world->tree().inBox(Box::around(near->point, reach), [&](const Face& face, std::uint32_t) {
            for (const Float3& corner : face.corners)
                if (const Vec3 point = widened(corner); distance(point, near->point) < 2 * reach &&
                                                        pointer.pixelsTo(point) < nearest &&
                                                        isInPlainSight(tile, view, pointer, point)) {
                    nearest = pointer.pixelsTo(point);
                    snap = {point, edge ? edge->lip.normal() : sideOf(*near), "vertex"};
                }
        });
    if (snap) return snap;
    const auto onGrid = [&](Vec3 point) { return view.snapGrid ? rounded(point, 1 / view.gridStep) : point; };
    if (edge && view.snapLips) {
        const Vec3 eye = pointer.origin();
        const Vec3 point = nearestBetweenSegments(eye, eye + pointer.ray() * (2 * distance(eye, near->point)),
                                                  edge->lip.a, edge->lip.b)
                               .onSecond;
        if (pointer.pixelsTo(point) < kLipPickPixels)
            return Snap{mix(edge->lip.a, edge->lip.b, nearestFraction(edge->lip.a, edge->lip.b, onGrid(point))),
                        edge->lip.normal(), "lip"};
    }
    if (!under) return {};
    return Snap{under->point + withoutPart(onGrid(under->point) - under->point, under->normal), sideOf(*under),
                view.snapGrid ? "grid" : "surface"};
}

std::optional<Curve> pickWholeEdge(const Tile& tile, const ViewOptions& view, const Pointer& pointer) {
    const auto near = pickNear(*tile.terrain, view, pointer);
    const auto edge = near
                          ? findOpenEdge(tile, view, pointer, near->point, pointer.metres(3 * kPickPixels, near->point))
                          : std::nullopt;
    if (!edge) return {};
    return Curve{{endOfEdge(*edge, tile.doc.profile, -1), endOfEdge(*edge, tile.doc.profile, 1)},
                 {edge->lip.normal(), edge->lip.normal()}};
}

} // namespace piton
