#include "authoring/validate/trial.hpp"

#include "authoring/edits/edited_bake.hpp"

namespace piton {

std::unique_ptr<TrialWorld> Trials::with(const MoreEdits& more) {
    std::vector<Tile> tiles(m_tiles.begin(), m_tiles.end());
    for (const auto& [key, entries] : more) {
        const Tile& tile = m_tiles[key];
        const Profile& profile = tile.doc.profile;
        if (!m_surveys.contains(key))
            m_surveys[key] = surveyLevel(*tile.terrain, profile, onAllCores(m_options.progress));
        Recipe recipe = tile.recipe;
        append(recipe.edits, entries);
        GraphDoc doc = completeGraph(m_surveys[key], *tile.terrain, profile, recipe.edits, m_options.progress);
        tiles[key] = tileOf(std::move(doc), tile.terrain, std::move(recipe), tile.path);
    }
    ++m_options.seed;
    return std::make_unique<TrialWorld>(std::move(tiles), m_options);
}

} // namespace piton
