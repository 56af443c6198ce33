#include "authoring/editor/model/groundwork.hpp"

#include "authoring/edits/edited_bake.hpp"
#include "authoring/import/sightings.hpp"

#include <set>

namespace piton {
namespace {

/// A picture that crashes its decoder must not keep the level from opening.
std::shared_ptr<const Model> readWithLooks(const Path& level) {
    try {
        return std::make_shared<Model>(readModel(level, Detail::Looks));
    } catch (const FileError&) {
        return std::make_shared<Model>(readModel(level));
    }
}

/// The tiles of a world share a unit unless they say otherwise.
Neighbour loadNeighbour(const Path& level, const ImportSettings& own, const Progress& progress) {
    progress.stopIfCancelled();
    Recipe recipe = loadRecipe(level);
    recipe.projectSettings = recipe.projectSettings.over({.scale = own.scale, .up = own.up});
    const Profile profile = recipe.loadProfile();
    const auto terrain = std::make_shared<const Terrain>(loadLevel(recipe, profile, readWithLooks(level)));
    const Survey survey = surveyLevel(*terrain, profile, onAllCores(progress));
    GraphDoc graph = completeGraph(survey, *terrain, profile, recipe.edits, progress);
    return {tileOf(std::move(graph), terrain, std::move(recipe), graphPathOf(level)), sceneOfLooks(terrain->level)};
}

} // namespace

std::string groundworkKey(const Edits& edits) {
    Edits shaping{.import = edits.import, .profile = edits.profile, .roles = edits.roles};
    for (const VolumeEdit& volume : edits.volumes)
        if (volume.kind == VolumeKind::Solid) shaping.volumes.push_back(volume);
    return writeEdits(withoutSightings(shaping));
}

std::shared_ptr<const Groundwork> layGroundwork(Recipe& recipe, std::shared_ptr<const Model> model,
                                                const std::vector<Path>& others, const Progress& progress,
                                                bool mayDoubtScale) {
    progress.report("importing", 0);
    auto ground = std::make_shared<Groundwork>(Groundwork{.profile = recipe.loadProfile()});
    if (!model) model = readWithLooks(recipe.level);
    ground->terrain = std::make_shared<const Terrain>(loadLevel(recipe, ground->profile, model, &ground->files));
    for (const auto& [warning, likely] : ground->terrain->level.hints)
        if (mayDoubtScale && likely.scale && !recipe.settings().scale)
            throw ScaleInDoubt(length(flat(ground->terrain->level.bounds.size())), *likely.scale);
    ground->key = groundworkKey(recipe.edits); // Loading may have renamed the nodes in them.
    ground->survey = surveyLevel(*ground->terrain, ground->profile, onAllCores(progress), {.keepsRefusedEdges = true});
    ground->scene = sceneOfLooks(ground->terrain->level);
    const ImportSettings settings = recipe.settings();
    std::set<Path> levels;
    for (const Path& other : others) levels.insert(std::filesystem::weakly_canonical(other));
    for (const std::string& other : settings.context) levels.insert(std::filesystem::weakly_canonical(other));
    levels.erase(std::filesystem::weakly_canonical(recipe.level));
    for (const Path& level : levels) {
        ground->neighbours.push_back(loadNeighbour(level, settings, progress));
        ground->files.push_back(level);
    }
    return ground;
}

std::vector<Tile> worldOf(const Tile& tile, const Groundwork& groundwork) {
    std::vector<Tile> tiles{tile};
    for (const Neighbour& neighbour : groundwork.neighbours) tiles.push_back(neighbour.tile);
    return tiles;
}

} // namespace piton
