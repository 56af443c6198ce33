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
std::vector<Vec3> cutByVolume(std::vector<Vec3> ground, const ExploreGoal& volume, const OnOutside& onOutside) {
    const Vec3 right = rotate(volume.frame.rotation, {1, 0, 0});
    const Vec3& half = volume.halfSize;
    const std::pair<Vec3, double> sides[] = {{right, half.x},           {-right, half.x}, {rightOf(right), half.z},
                                             {-rightOf(right), half.z}, {kUp, half.y},    {-kUp, half.y}};
    for (const auto& [normal, extent] : sides) {
        const double limit = dot(volume.frame.position, normal) + extent;
        onOutside(ground, -normal, -limit);
        ground = clippedTo(ground, normal, limit);
    }
    return ground;
}

/// Marks the parts of reached floors that are inside the volume.
std::vector<Floor> withOutOfBounds(const std::vector<Floor>& floors, const ExploreGoal& volume) {
    const auto ignore = [](const std::vector<Vec3>&, const Vec3&, double) {};
    std::vector<Floor> cut;
    for (const Floor& floor : floors) {
        if (floor.state == FloorState::Unreachable || cutByVolume(floor.corners, volume, ignore).empty()) {
            cut.push_back(floor);
            continue;
        }
        const auto keep = [&](const std::vector<Vec3>& rest, const Vec3& normal, double limit) {
            cut.push_back({floor.state, clippedTo(rest, normal, limit)});
        };
        std::vector<Vec3> inside = cutByVolume(floor.corners, volume, keep);
        Vec3 middle;
        for (const Vec3& corner : inside) middle += corner / double(inside.size());
        cut.push_back(
            {!volume.holds || volume.holds(middle) ? FloorState::OutOfBounds : floor.state, std::move(inside)});
    }
    std::erase_if(cut, [](const Floor& floor) { return floor.corners.size() < 3; });
    return cut;
}

} // namespace

std::map<std::uint32_t, FloorState> reachedPolygons(LevelWalkways& walkways, const Exploration& exploration,
                                                    const Reach& reach) {
    std::map<std::uint32_t, FloorState> states;
    const std::span<const ExploredPlace> places = exploration.explorer.places();
    std::deque<std::uint32_t> pending;
    for (std::size_t i = 0; i < reach.leadsBack.size(); ++i) {
        const ExploredPlace& place = places[i];
        const bool stands = place.kind == PlaceKind::Stay && place.mode == Mode::Ground && place.body == kStillBody &&
                            !place.isFleeting;
        const auto ground = stands ? walkways.groundAt(place.feet) : std::nullopt;
        if (!ground) continue;
        const auto [entry, isNew] = states.try_emplace(ground->polygon, FloorState::NoWayBack);
        if (reach.leadsBack[i]) entry->second = FloorState::Reached;
        if (isNew) pending.push_back(ground->polygon);
    }
    // A polygon may be smaller than the explorer's cells, and then takes after its neighbour.
    for (; !pending.empty(); pending.pop_front())
        for (const NavMesh::Gate& gate : walkways.navMesh().withGates(pending.front()).gates)
            if (states.try_emplace(gate.polygon, states.at(pending.front())).second) pending.push_back(gate.polygon);
    return states;
}

std::vector<Floor> floorsOf(Wayfinder& finder, const Exploration& exploration, const Reach& reach) {
    const auto states = reachedPolygons(finder.router.walkways(), exploration, reach);
    NavMesh& ground = finder.router.walkways().navMesh();
    std::vector<Floor> floors;
    for (const std::uint32_t index : ground.polygonsIn(ground.bounds())) {
        const auto found = states.find(index);
        const FloorState state = found == states.end() ? FloorState::Unreachable : found->second;
        for (const Triangle& piece : ground.polygon(index).surface)
            floors.push_back({state, {piece.a, piece.b, piece.c}});
    }
    for (const Bound& bound : finder.expected.outOfBounds) floors = withOutOfBounds(floors, bound.goal);
    return floors;
}

} // namespace piton
