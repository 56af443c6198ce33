#include "authoring/bake/mesh_world.hpp"

#include "runtime/geometry/queries.hpp"

namespace piton {
namespace {

/// A ray whose bounding box is longer than this, in metres, on at most one axis is searched for by that box. That is
/// faster than following the ray through the tree.
constexpr double kSlimRay = 0.5;

/// Most results are empty, and copying an empty optional whole stalls on the store of its flag.
template <class Query>
auto resultOf(const Query& query) {
    return query.result ? std::optional(*query.result) : std::nullopt;
}

template <class Query>
auto answerNearestFirst(const FaceTree& tree, BodyId body, Query&& query) {
    tree.nearestFirst<std::is_same_v<Query, SweepQuery>>(
        Box::between(query.capsule.a, query.capsule.b), query.region,
        [&](const Face& face) { return query.test(face.triangle(), body); });
    return resultOf(query);
}

/// Whether the ray ever has left more solids than it has entered. Faces at one depth count together, so that two
/// modules that touch, or a sheet with two sides, change nothing.
bool leavesSolid(const FaceTree& tree, Vec3 from, Vec3 motion) {
    constexpr double kSameDepth = 1e-3; // In metres: modules are seldom snapped more exactly.
    std::vector<std::pair<double, bool>> crossings;
    tree.alongSegment(from, motion, [&](const Face& face, std::uint32_t) {
        RayQuery ray(from, motion);
        ray.test(face.triangle(), kStillBody);
        if (ray.result) crossings.emplace_back(ray.result->fraction * length(motion), ray.result->backFace);
    });
    std::sort(crossings.begin(), crossings.end());
    int left = 0;
    for (std::size_t i = 0; i < crossings.size(); ++i) {
        left += crossings[i].second ? 1 : -1;
        const bool isLastAtDepth =
            i + 1 == crossings.size() || crossings[i + 1].first - crossings[i].first > kSameDepth;
        if (isLastAtDepth && (left > 0 || left < -2)) return left > 0;
    }
    return false;
}

} // namespace

MeshWorld::MeshWorld(const Group& group, const Jobs& jobs, const CollisionWorld* faster)
    : m_group(&group), m_tree(group.faces, jobs), m_body(group.body.empty() ? kStillBody : bodyId(group.body)),
      m_faster(faster) {}

[[gnu::flatten]] std::optional<Hit> MeshWorld::raycast(const Vec3& from, const Vec3& to, Probe probe) const {
    if (m_faster) return m_faster->raycast(from, to, probe);
    RayQuery query(from, to - from);
    const Vec3 size = query.region.core.size();
    const auto test = [&](const Face& face, std::uint32_t = 0) { return query.test(face.triangle(), m_body); };
    if ((size.x > kSlimRay) + (size.y > kSlimRay) + (size.z > kSlimRay) < 2)
        m_tree.inRegion(query.region, test);
    else
        m_tree.alongSegment(from, query.motion, test);
    return resultOf(query);
}

[[gnu::flatten]] std::optional<Hit> MeshWorld::sweep(const Capsule& capsule, const Vec3& motion) const {
    if (m_faster) return m_faster->sweep(capsule, motion);
    return answerNearestFirst(m_tree, m_body, SweepQuery(capsule, motion));
}
[[gnu::flatten]] std::optional<Contact> MeshWorld::overlap(const Capsule& capsule) const {
    if (m_faster) return m_faster->overlap(capsule);
    return answerNearestFirst(m_tree, m_body, OverlapQuery(capsule));
}
std::optional<BodyState> MeshWorld::body(BodyId id) const {
    return id == m_body ? std::optional(BodyState{.pose = m_group->rest}) : std::nullopt;
}

bool MeshWorld::isInsideSolid(const Vec3& point) const {
    // Off every axis and diagonal, so that none runs along a face. The first three go up, where the open air is
    // nearest.
    constexpr Vec3 kWays[] = {{0.13, 0.97, 0.21},  {0.71, 0.62, -0.33}, {-0.68, 0.57, -0.46}, {-0.31, 0.29, 0.9},
                              {0.83, -0.23, 0.51}, {0.17, -0.41, -0.9}, {-0.79, -0.55, 0.27}};
    constexpr double kLargestSolid = 1000;
    constexpr std::size_t kEnoughOpen = 3;
    std::size_t open = 0;
    // It stops as soon as the rays that are left cannot change the answer.
    for (std::size_t i = 0; open < kEnoughOpen && open + std::size(kWays) - i >= kEnoughOpen; ++i)
        open += !leavesSolid(m_tree, point, kWays[i] * kLargestSolid);
    return open < kEnoughOpen;
}

std::optional<std::pair<Hit, std::uint32_t>> MeshWorld::pick(Vec3 from, Vec3 to) const {
    constexpr double kOnFace = 0.01; // In metres: well above the rounding of a hit point.
    const auto hit = raycast(from, to, Probe::Body);
    const auto face = hit ? nearestFace(hit->point, kOnFace) : std::nullopt;
    return face ? std::optional(std::pair(*hit, *face)) : std::nullopt;
}

std::optional<std::uint32_t> MeshWorld::nearestFace(Vec3 point, double reach) const {
    std::pair<double, std::uint32_t> best{reach, 0};
    m_tree.inBox(Box::around(point, reach), [&](const Face& face, std::uint32_t index) {
        best = std::min(best, {distanceToTriangle(point, face.triangle()), index});
    });
    return best.first < reach ? std::optional(best.second) : std::nullopt;
}

MeshWorlds::MeshWorlds(const Geometry& from, const Jobs& jobs, const CollisionWorld* faster) : geometry(from) {
    worlds.reserve(geometry.groups.size());
    for (const Group& group : geometry.groups) worlds.emplace_back(group, jobs, group.body.empty() ? faster : nullptr);
}

const MeshWorld* MeshWorlds::worldOf(std::string_view body) const {
    const Group* group = geometry.findGroup(body);
    return group ? &worlds[std::size_t(group - geometry.groups.data())] : nullptr;
}

} // namespace piton
