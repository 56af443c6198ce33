#include "authoring/routes/floors.hpp"

namespace piton {
namespace {

/// The part of a convex outline where `dot(point, normal)` is at most `limit`. An outline may be a line or a point.
std::vector<Vec3> clippedTo(const std::vector<Vec3>& outline, const Vec3& normal, double limit) {
    std::vector<Vec3> kept;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec3& next = outline[(i + 1) % outline.size()];
        const double here = dot(outline[i], normal) - limit;
        const double there = dot(next, normal) - limit;
        if (here <= 0) kept.push_back(outline[i]);
        if ((here <= 0) != (there <= 0)) kept.push_back(mix(outline[i], next, here / (here - there)));
    }
    return kept;
}

/// Cuts ground at a volume's six sides. Gives the part inside, and calls `onOutside` with each part that it cuts off.
template <class OnOutside>
std::vector<Vec3> cutByVolume(std::vector<Vec3> ground, const NoClimbBox& volume, const Tuning& tuning,
                              const OnOutside& onOutside) {
    const Vec3 right = yawed({1, 0, 0}, volume.yaw);
    const Vec3 half = volume.size / 2;
    // A body is inside once its waist is above the volume's bottom. One that stands on the volume's top is not.
    const std::pair<Vec3, double> sides[] = {{right, half.x},
                                             {-right, half.x},
                                             {rightOf(right), half.z},
                                             {-rightOf(right), half.z},
                                             {kUp, half.y - std::min(tuning.body.radius, half.y / 2)},
                                             {-kUp, half.y + tuning.body.height / 2}};
    for (const auto& [normal, extent] : sides) {
        const double limit = dot(volume.centre, normal) + extent;
        onOutside(ground, -normal, -limit);
        ground = clippedTo(ground, normal, limit);
    }
    return ground;
}

/// Marks the parts of reached floors that are inside the volume.
std::vector<Floor> withOutOfBounds(const std::vector<Floor>& floors, const NoClimbBox& volume, const Tuning& tuning) {
    std::vector<Floor> cut;
    for (const Floor& floor : floors) {
        if (floor.state == FloorState::Unreachable || standingInside(floor.corners, volume, tuning).empty()) {
            cut.push_back(floor);
            continue;
        }
        const auto keep = [&](const std::vector<Vec3>& rest, const Vec3& normal, double limit) {
            cut.push_back({floor.state, clippedTo(rest, normal, limit)});
        };
        std::vector<Vec3> inside = cutByVolume(floor.corners, volume, tuning, keep);
        cut.push_back({FloorState::OutOfBounds, std::move(inside)});
    }
    std::erase_if(cut, [](const Floor& floor) { return floor.corners.size() < 3; });
    return cut;
}

} // namespace

std::vector<Vec3> standingInside(std::vector<Vec3> ground, const NoClimbBox& volume, const Tuning& tuning) {
    return cutByVolume(std::move(ground), volume, tuning, [](const std::vector<Vec3>&, const Vec3&, double) {});
}

std::vector<Floor> floorsOf(RouteMap& map, const Reach& reach, std::span<const NoClimbBox> outOfBounds) {
    std::map<const NavMesh::Polygon*, FloorState> states;
    for (NodeId node = 0; node < reach.reached.size(); ++node)
        if (reach.reached[node] && map.nodes()[node].polygon)
            states[map.nodes()[node].polygon] = reach.leadsBack[node] ? FloorState::Reached : FloorState::NoWayBack;
    NavMesh& ground = map.navMeshOf(kStillBody);
    std::vector<Floor> floors;
    for (const std::uint32_t index : ground.polygonsIn(ground.bounds())) {
        const auto found = states.find(&ground.polygon(index));
        const FloorState state = found == states.end() ? FloorState::Unreachable : found->second;
        for (const Triangle& piece : ground.polygon(index).surface)
            floors.push_back({state, {piece.a, piece.b, piece.c}});
    }
    for (const NoClimbBox& volume : outOfBounds) floors = withOutOfBounds(floors, volume, map.world().profile());
    return floors;
}

} // namespace piton
