#include "authoring/edits/renamed.hpp"

#include "authoring/edits/select.hpp"
#include "formats/text.hpp"

#include <set>

namespace piton {
namespace {

/// Of the name's likeness and the entries' fit, each from 0 to 1, added up.
constexpr double kLeastLikelihood = 0.6;

bool isSameFrame(const EditFrame& a, const EditFrame& b) {
    return a.node == b.node && a.mesh == b.mesh;
}

/// Calls `visit(list, index, frame, points)` for each frame in the edits. The points are those that lie on a surface.
template <class AnyEdits, class Visit>
void forEachFrame(AnyEdits& edits, const Visit& visit) {
    const auto visitSelector = [&](std::string_view list, std::size_t index, auto& selector) {
        visit(list, index, selector.frame, selector.at ? std::vector{*selector.at} : selector.span);
    };
    for (std::size_t i = 0; i < edits.add.size(); ++i) visit("add", i, edits.add[i].frame, edits.add[i].curve.points);
    for (std::size_t i = 0; i < edits.remove.size(); ++i) visitSelector("remove", i, edits.remove[i].target);
    for (std::size_t i = 0; i < edits.change.size(); ++i) visitSelector("change", i, edits.change[i].target);
    for (std::size_t i = 0; i < edits.links.size(); ++i) {
        visitSelector("links", i, edits.links[i].from);
        visitSelector("links", i, edits.links[i].to);
    }
    for (std::size_t i = 0; i < edits.volumes.size(); ++i) visit("volumes", i, edits.volumes[i].frame, {});
    for (std::size_t i = 0; i < edits.starts.size(); ++i) visit("starts", i, edits.starts[i].frame, {});
    for (std::size_t i = 0; i < edits.routes.size(); ++i) visit("routes", i, edits.routes[i].frame, {});
}

/// The share of two names' letters that they have in common, in order.
double likenessOf(const std::string& first, const std::string& second) {
    std::vector<std::size_t> common(second.size() + 1);
    for (const char letter : first) {
        const std::vector<std::size_t> before = common;
        for (std::size_t i = 0; i < second.size(); ++i)
            common[i + 1] = letter == second[i] ? before[i] + 1 : std::max(before[i + 1], common[i]);
    }
    return 2 * double(common.back()) / double(first.size() + second.size());
}

/// The share of the points that lie on the node, when they are taken to be in its space.
double fitOf(std::span<const Vec3> points, std::uint32_t node, const Terrain& terrain) {
    const LevelNode& placed = terrain.level.nodes[node];
    const MeshWorld& world = terrain.worlds[placed.group];
    const auto liesOnIt = [&](const Vec3& point) {
        const auto face = world.nearestFace(placed.world.point(point), kEditReach);
        return face && terrain.level.parts[world.group().partOf[*face]].node == node;
    };
    return points.empty() ? 0 : double(std::count_if(points.begin(), points.end(), liesOnIt)) / double(points.size());
}

} // namespace

std::optional<EditFrame> lostFrameOf(const Edits& edits, const Orphan& orphan, const Level& level) {
    if (orphan.list == "roles" && orphan.index < edits.roles.size()) {
        const EditFrame frame{edits.roles[orphan.index].node, {}};
        const bool isOneName = !frame.isLevel() && frame.node.find_first_of("*?") == std::string::npos;
        return isOneName && level.nodesOf(frame).empty() ? std::optional(frame) : std::nullopt;
    }
    std::optional<EditFrame> lost;
    forEachFrame(edits,
                 [&](std::string_view list, std::size_t index, const EditFrame& frame, const std::vector<Vec3>&) {
                     if (list == orphan.list && index == orphan.index && instancesOf(frame, level).empty())
                         lost = frame;
                 });
    return lost;
}

std::optional<Renaming> likelyRenaming(const EditFrame& lost, const Edits& edits, const Terrain& terrain) {
    constexpr std::size_t kMostPoints = 16;
    std::vector<Vec3> points;
    forEachFrame(edits, [&](std::string_view, std::size_t, const EditFrame& frame, const std::vector<Vec3>& own) {
        if (isSameFrame(frame, lost)) points.insert(points.end(), own.begin(), own.end());
    });
    points.resize(std::min(points.size(), kMostPoints));
    const std::string oldName = lowerCase(lost.node + lost.mesh);
    std::optional<Renaming> best;
    double highest = kLeastLikelihood;
    for (const Part& part : terrain.level.parts) {
        if (part.isContext) continue;
        const std::string& name = lost.mesh.empty() ? terrain.level.nodes[part.node].id : part.mesh;
        const double likelihood = likenessOf(oldName, lowerCase(name)) + fitOf(points, part.node, terrain);
        if (name.empty() || likelihood <= highest) continue;
        highest = likelihood;
        best = {lost, name};
    }
    return best;
}

void applyRenaming(Edits& edits, const Renaming& renaming) {
    forEachFrame(edits, [&](std::string_view, std::size_t, EditFrame& frame, const std::vector<Vec3>&) {
        if (isSameFrame(frame, renaming.from)) (frame.mesh.empty() ? frame.node : frame.mesh) = renaming.to;
    });
    if (renaming.from.node.empty()) return;
    for (RoleEdit& role : edits.roles)
        if (role.node == renaming.from.node) role.node = renaming.to;
    std::replace(edits.import.bodies.begin(), edits.import.bodies.end(), renaming.from.node, renaming.to);
}

} // namespace piton
