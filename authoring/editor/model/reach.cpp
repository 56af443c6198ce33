#include "authoring/editor/model/reach.hpp"

#include "authoring/edits/edited_bake.hpp"
#include "authoring/routes/floors.hpp"
#include "authoring/validate/trial.hpp"
#include "runtime/profile/keys.hpp"

namespace piton {
namespace {

constexpr Colour kReachBlue{0.25, 0.6, 1};
constexpr Colour kReachYellow{1, 0.85, 0.15};
constexpr Colour kReachGrey{0.2, 0.2, 0.22};
constexpr Colour kReachRed{1, 0.15, 0.15};
constexpr Colour kReachOrange{1, 0.55, 0};
constexpr Colour kReachGreen{0.1, 0.85, 0.5};

Reach reachFrom(RouteMap& map, std::optional<Vec3> start) {
    Expectations expected(map.world().tiles());
    if (start) expected.starts = {*start};
    std::vector<NodeId> starts;
    for (const auto& [node, place] : expected.startsOn(map)) starts.push_back(node);
    if (starts.empty()) throw std::invalid_argument("Place a start (T) to see what can be reached from it");
    return findReach(map, starts);
}

/// Returns its area.
double paintFloor(Paint& paint, const std::vector<Vec3>& corners, Colour colour) {
    double area = 0;
    for (std::size_t i = 2; i < corners.size(); ++i) {
        paint.floors.emplace_back(Triangle{corners[0], corners[i - 1], corners[i]}, colour);
        area += length(paint.floors.back().first.areaNormal()) / 2;
    }
    return area;
}

std::string inSquareMetres(double area) {
    return formatNumber(std::round(area)) + " m²";
}

/// Paints the ground that `own` reaches and `other` does not, and gives its area.
double paintOnly(Paint& paint, RouteMap& own, const Reach& ownReach, RouteMap& other, const Reach& otherReach,
                 Colour colour) {
    std::set<const NavMesh::Polygon*> theirs;
    for (NodeId node = 0; node < otherReach.reached.size(); ++node)
        if (otherReach.reached[node]) theirs.insert(other.nodes()[node].polygon);
    NavMesh& ground = other.navMeshOf(kStillBody);
    // The two navmeshes keep their own distances from the walls.
    const double slack = 2 * std::max(own.world().profile().body.radius, other.world().profile().body.radius);
    double area = 0;
    for (const Floor& floor : floorsOf(own, ownReach, {})) {
        if (floor.state == FloorState::Unreachable) continue;
        const auto there =
            ground.nearest((floor.corners[0] + floor.corners[1] + floor.corners[2]) / 3, slack, slack / 2);
        if (!there || !theirs.contains(&ground.polygon(there->polygon)))
            area += paintFloor(paint, floor.corners, colour);
    }
    return area;
}

} // namespace

Paint paintReach(RouteMap& map, std::optional<Vec3> start) {
    const World& world = map.world();
    const Reach reach = reachFrom(map, start);
    // In the order of FloorState.
    Paint paint{.legend = {{"reached", kReachBlue},
                           {"reached, no way back", kReachYellow},
                           {"out of reach", kReachGrey},
                           {"reached, out of bounds", kReachRed},
                           {"anchor out of reach", kReachOrange}}};
    double reached = 0;
    for (const Floor& floor : floorsOf(map, reach, Expectations(world.tiles()).outOfBounds)) {
        const double area = paintFloor(paint, floor.corners, paint.legend[std::size_t(floor.state)].colour);
        if (floor.state != FloorState::Unreachable) reached += area;
    }
    for (const AnchorDoc& anchor : world.tiles().front().doc.anchors) {
        const bool isReached =
            std::binary_search(reach.anchors.begin(), reach.anchors.end(), world.scene().find(anchor.id));
        paint.anchors[anchor.id] = isReached ? kReachBlue : kReachOrange;
    }
    paint.summary = "A player gets to " + inSquareMetres(reached) + " of floor.";
    return paint;
}

Paint paintDifference(std::span<const Tile> tiles, const Profile& other, const std::string& otherName,
                      const Progress& progress) {
    const World world(tiles);
    RouteMap map(world, progress);
    const Reach reach = reachFrom(map, {});
    std::vector<Tile> rebaked;
    for (const Tile& tile : tiles) {
        Recipe recipe = tile.recipe;
        checkAgainstProfile(recipe.edits, other);
        const Survey survey = surveyLevel(*tile.terrain, other, onAllCores(progress));
        rebaked.push_back(
            tileOf(completeGraph(survey, *tile.terrain, other, recipe.edits, progress), tile.terrain, recipe));
    }
    TrialWorld theirs(std::move(rebaked), progress);
    const Reach theirReach = reachFrom(theirs.map, {});
    Paint paint{.legend = {{"only this profile", kReachGreen}, {"only " + otherName, kReachOrange}}};
    const double onlyOurs = paintOnly(paint, map, reach, theirs.map, theirReach, kReachGreen);
    const double onlyTheirs = paintOnly(paint, theirs.map, theirReach, map, reach, kReachOrange);
    paint.summary = "Only this profile reaches " + inSquareMetres(onlyOurs) + "; only " + otherName + " reaches " +
                    inSquareMetres(onlyTheirs) + ".";
    return paint;
}

} // namespace piton
