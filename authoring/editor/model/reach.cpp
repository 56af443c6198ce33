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

/// An exploration, and what it has reached.
struct Explored {
    Explored(Wayfinder& in, std::optional<Vec3> start)
        : finder(in), exploration(explore(in, start)), reach(findReach(exploration, 0)) {}

    static Exploration& explore(Wayfinder& finder, std::optional<Vec3> start) {
        const auto place = start ? finder.router.locate(*start) : std::nullopt;
        Exploration* exploration = place ? &finder.exploreFrom(*place) : start ? nullptr : finder.fromStarts();
        if (!exploration) throw std::invalid_argument("Place a start (T) to see what can be reached from it");
        return *exploration;
    }
    std::vector<Floor> floors() const { return floorsOf(finder, exploration, reach); }

    Wayfinder& finder;
    Exploration& exploration;
    Reach reach;
};

/// Returns its area.
double paintFloor(Paint& paint, const std::vector<Vec3>& corners, Colour colour) {
    double area = 0;
    for (std::size_t i = 2; i < corners.size(); ++i) {
        paint.floors.push_back({{corners[0], corners[i - 1], corners[i]}, colour});
        area += length(paint.floors.back().triangle.areaNormal()) / 2;
    }
    return area;
}

std::string inSquareMetres(double area) {
    return formatNumber(std::round(area)) + " m²";
}

/// Paints the ground that `own` reaches and `other` does not, and gives its area.
double paintOnly(Paint& paint, const Explored& own, const Explored& other, Colour colour) {
    const auto theirs = reachedPolygons(other.finder.router.walkways(), other.exploration, other.reach);
    NavMesh& ground = other.finder.router.walkways().navMesh();
    // The two navmeshes keep their own distances from the walls.
    const double slack = 2 * std::max(own.finder.world.profile().body.radius, other.finder.world.profile().body.radius);
    double area = 0;
    for (const Floor& floor : own.floors()) {
        if (floor.state == FloorState::Unreachable) continue;
        const auto there =
            ground.nearest((floor.corners[0] + floor.corners[1] + floor.corners[2]) / 3, slack, slack / 2);
        if (!there || !theirs.contains(there->polygon)) area += paintFloor(paint, floor.corners, colour);
    }
    return area;
}

} // namespace

Paint paintReach(Wayfinder& finder, std::optional<Vec3> start) {
    const World& world = finder.world;
    const Explored explored(finder, start);
    // In the order of FloorState.
    Paint paint{.legend = {{"reached", kReachBlue},
                           {"reached, no way back", kReachYellow},
                           {"out of reach", kReachGrey},
                           {"reached, out of bounds", kReachRed},
                           {"anchor out of reach", kReachOrange}}};
    double reached = 0;
    for (const Floor& floor : explored.floors()) {
        const double area = paintFloor(paint, floor.corners, paint.legend[std::size_t(floor.state)].colour);
        if (floor.state != FloorState::Unreachable) reached += area;
    }
    for (const AnchorDoc& anchor : world.tiles().front().doc.anchors) {
        const bool isReached = explored.reach.anchors.contains(world.scene().find(anchor.id));
        paint.anchors[anchor.id] = isReached ? kReachBlue : kReachOrange;
    }
    paint.summary = "A player gets to " + inSquareMetres(reached) + " of floor.";
    return paint;
}

Paint paintDifference(std::span<const Tile> tiles, const Profile& other, const std::string& otherName,
                      const Progress& progress) {
    const World world(tiles);
    Wayfinder finder(world, {progress});
    const Explored ours(finder, {});
    std::vector<Tile> rebaked;
    for (const Tile& tile : tiles) {
        Recipe recipe = tile.recipe;
        checkAgainstProfile(recipe.edits, other);
        const Survey survey = surveyLevel(*tile.terrain, other, onAllCores(progress));
        rebaked.push_back(
            tileOf(completeGraph(survey, *tile.terrain, other, recipe.edits, progress), tile.terrain, recipe));
    }
    TrialWorld trial(std::move(rebaked), {progress});
    const Explored theirs(trial.finder, {});
    Paint paint{.legend = {{"only this profile", kReachGreen}, {"only " + otherName, kReachOrange}}};
    const double onlyOurs = paintOnly(paint, ours, theirs, kReachGreen);
    const double onlyTheirs = paintOnly(paint, theirs, ours, kReachOrange);
    paint.summary = "Only this profile reaches " + inSquareMetres(onlyOurs) + "; only " + otherName + " reaches " +
                    inSquareMetres(onlyTheirs) + ".";
    return paint;
}

} // namespace piton
