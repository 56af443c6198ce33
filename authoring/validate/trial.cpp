#include "authoring/validate/trial.hpp"

#include "authoring/edits/edited_bake.hpp"
#include "authoring/import/volumes.hpp"

namespace piton {
namespace {

std::shared_ptr<const Terrain> withSolids(const std::shared_ptr<const Terrain>& terrain, const Edits& entries) {
    if (std::ranges::count(entries.volumes, VolumeKind::Solid, &VolumeEdit::kind) == 0) return terrain;
    Level level = terrain->level;
    addSolids(level, entries.volumes);
    return std::make_shared<const Terrain>(std::move(level));
}

} // namespace

std::unique_ptr<TrialWorld> Trials::with(const MoreEdits& more) {
    std::vector<Tile> tiles(m_tiles.begin(), m_tiles.end());
    for (const auto& [key, entries] : more) {
        const Tile& tile = m_tiles[key];
        const Profile& profile = tile.doc.profile;
        Recipe recipe = tile.recipe;
        append(recipe.edits, entries);
        const auto terrain = withSolids(tile.terrain, entries);
        const auto surveyed = [&] { return surveyLevel(*terrain, profile, onAllCores(m_options.progress)); };
        if (terrain == tile.terrain && !m_surveys.contains(key)) m_surveys[key] = surveyed();
        GraphDoc doc = completeGraph(terrain == tile.terrain ? m_surveys[key] : surveyed(), *terrain, profile,
                                     recipe.edits, m_options.progress);
        tiles[key] = tileOf(std::move(doc), terrain, std::move(recipe), tile.path);
    }
    ++m_options.seed;
    return std::make_unique<TrialWorld>(std::move(tiles), m_options);
}

} // namespace piton
