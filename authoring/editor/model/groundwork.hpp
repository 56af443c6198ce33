// The slow half of opening a level. It is redone only when the level, its settings or the profile change.
#pragma once

#include "authoring/bake/survey.hpp"
#include "authoring/editor/model/render_scene.hpp"
#include "authoring/tile.hpp"

namespace piton {

/// Another level of the same world. It is shown, searched and played on, but not edited.
struct Neighbour {
    Tile tile;
    RenderScene scene;
};

struct Groundwork {
    std::string key; ///< The edits that it was made from. When they differ, it is stale.
    Profile profile;
    std::shared_ptr<const Terrain> terrain;
    Survey survey;
    RenderScene scene;
    std::vector<Path> files; ///< Those that the import read. The editor watches them.
    std::vector<Neighbour> neighbours;
};

/// The edits that the groundwork depends on, as text to compare.
std::string groundworkKey(const Edits& edits);

/// Thrown before the slow part, for a level that seems to be in another unit.
struct ScaleInDoubt : std::exception {
    ScaleInDoubt(double across, double scale) : metresAcross(across), likelyScale(scale) {}

    double metresAcross, likelyScale;
};

/// `model` saves reading the level again. The neighbours are `others`, and the levels of the recipe's context.
std::shared_ptr<const Groundwork> layGroundwork(Recipe& recipe, std::shared_ptr<const Model> model,
                                                const std::vector<Path>& others, const Progress& progress,
                                                bool mayDoubtScale = false);

/// The level that is being edited, and then its neighbours.
std::vector<Tile> worldOf(const Tile& tile, const Groundwork& groundwork);

} // namespace piton
