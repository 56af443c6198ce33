// The levels on which several parts of Piton are held to one answer.
#pragma once
#include "authoring/edits/edited_bake.hpp"
#include "tests/runtime/play.hpp"

namespace piton::test {

/// The sample, some cluttered yards, and the levels that the index in $PITON_LEVELS lists, if there is one.
inline std::vector<Tile> levelsToAsk() {
    std::vector<Tile> tiles{courtyard(), randomYard(1).bake(), randomYard(2, 30).bake()};
    const char* const index = std::getenv("PITON_LEVELS");
    if (!index) return tiles;
    const JsonFile file{Path(index)};
    for (const Json& entry : file.root().items()) {
        Recipe recipe = loadRecipe(resolvedFrom(index, entry["file"].text()), {}, readImportSettings(entry));
        const Profile profile = recipe.loadProfile();
        const auto terrain = std::make_shared<const Terrain>(loadLevel(recipe, profile));
        tiles.push_back(tileOf(bakeGraph(*terrain, profile), terrain, recipe));
    }
    return tiles;
}

} // namespace piton::test
