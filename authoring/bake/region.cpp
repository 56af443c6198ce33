// Baking a box of a running game's world again.
#include "authoring/bake/region_links.hpp"
#include "authoring/bake/survey.hpp"
#include "runtime/graph/scene_index.hpp"

namespace piton {
namespace {

/// The collision that the links of the zone may meet.
Box surroundingsOf(const Box& box, const Tuning& t) {
    Box all = LinkZone(box, t).bounds().grown(t.climb.wallGap + 2 * t.body.radius);
    all.low.y -= t.body.handHeight + t.climb.maxDrop;
    all.high.y += t.body.crouchHeight;
    return all;
}

/// The other graphs that may have anchors or blocked lips in the box, placed in the space of the graph `key`.
Scene neighboursOf(const Scene& scene, GraphKey key, const Transform& placement, const Box& box) {
    Scene neighbours;
    if (!SceneIndex::of(scene)) return neighbours;
    SceneIndex::of(scene)->forEachStillNear(box.inFrame(inverse(placement)), [&](const PlacedFrame& frame) {
        if (frame.key != key) neighbours.add(scene.entry(frame.key)->graph, frame.key, inverse(placement) * frame.pose);
    });
    return neighbours;
}

/// Only the faces in and close round the box are searched for lips. The others are just solid.
std::optional<Geometry> geometryOf(const BakeRegion& region, const Box& box, std::string* error) {
    const Box near = box.grown(region.graph.profile().ledge.minLength);
    Geometry geometry{.parts = {{.name = "Rebaked"}, {.role = Role::Block, .isContext = true}}, .groups = {{}}};
    Group& still = geometry.groups[0];
    still.faces.reserve(region.corners.size() / 3);
    still.partOf.reserve(region.corners.size() / 3);
    // A pipe or a ladder belongs to the part of its first face, so the near ones come first.
    Group far;
    for (std::size_t i = 0; i + 2 < region.corners.size(); i += 3) {
        const Face face{
            {narrowed(region.corners[i]), narrowed(region.corners[i + 1]), narrowed(region.corners[i + 2])}};
        if (!isWithinLimits(face))
            return failWith(error, "triangle " + std::to_string(i / 3) +
                                       " of the region has a corner that is not a number, or is over 1000 km from the "
                                       "graph's origin. Check the collision there");
        const bool isNear = near.meets(face.triangle().bounds());
        addFace(isNear ? still : far, face, isNear ? 0 : 1);
    }
    still.faces.insert(still.faces.end(), far.faces.begin(), far.faces.end());
    still.partOf.resize(still.faces.size(), 1);
    dropStackedFaces(still);
    return geometry;
}

} // namespace

std::optional<BakeRegion> gatherRegion(const Context& context, const BakeBounds& box, GraphKey key,
                                       std::string* error) {
    const Vec3 size = box.high - box.low;
    if (!isFinite(size) || size.x < 0 || size.y < 0 || size.z < 0)
        return failWith(error, "the box is inside out, or not a number. Make `high` at least `low` along each axis");
    const Scene none;
    const Scene& scene = context.scene ? *context.scene : none;
    const Scene::Entry* entry = scene.entry(key);
    const auto graph = entry ? entry->graph : bake({}, context.profile, {}, error);
    if (!graph) return {};
    // Scene::replace puts a new graph at the origin as it is now.
    const Transform placement = entry ? entry->placement : Transform{scene.origin(), {}};
    const Transform pose{placement.position - scene.origin(), placement.rotation};
    const Box own = Box{box.low, box.high}.inFrame(pose);
    BakeRegion region{*graph, {own.low, own.high}, {}, neighboursOf(scene, key, placement, own.grown(1))};
    const Box wanted = surroundingsOf(own, graph->profile()).inFrame(inverse(pose));
    if (!context.collision.gatherTriangles(wanted.low, wanted.high, region.corners))
        return failWith(error, "the collision world gives no triangles. Implement CollisionWorld::gatherTriangles");
    if (pose != Transform{})
        for (Vec3& corner : region.corners) corner = pose.toLocal(corner);
    if (error) error->clear();
    return region;
}

std::optional<Rebaked> rebake(const BakeRegion& region, const BakeOptions& options, std::string* error) {
    const Profile& profile = region.graph.profile();
    const Box box{region.bounds.low, region.bounds.high};
    const auto geometry = geometryOf(region, box, error);
    if (!geometry) return {};
    const MeshWorlds worlds(*geometry);
    const Jobs jobs{options.parallelFor, {options.onProgress}};
    const Survey survey = surveyLevel(worlds, profile, jobs, {.bounds = box});

    Scene scene = region.neighbours;
    GraphKey key = 0;
    while (scene.entry(key)) ++key;
    scene.add(region.graph, key);
    const Context context{worlds.worlds[0], profile, &scene};
    const Env env(context);
    RegionJob job{region.graph, box, env, key, spliceFor(region.graph), {}};
    reconcileAnchors(job, survey.anchors);
    relinkRegion(job, worlds, jobs);
    auto graph = spliced(region.graph, job.changes, error);
    if (!graph) return {};
    return Rebaked{std::move(*graph), std::move(job.lostEdits)};
}

} // namespace piton
