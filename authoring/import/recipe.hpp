// Everything that goes into one bake, gathered from the flags, the edits and the project, in that order of precedence.
#pragma once
#include "authoring/import/level.hpp"

namespace piton {

struct Recipe {
    Path level;
    Path editsPath; ///< Whether or not the file exists.
    Path project;   ///< Empty where there is none.
    Edits edits;
    ImportSettings flags, projectSettings; ///< With paths that can be opened as they are.
    std::map<std::string, std::string> moreProfiles;

    ImportSettings settings() const;
    /// Reads the profile file, lays the edits' keys over it, and checks the edits' types against it.
    Profile loadProfile();
    /// The files that a bake reads, other than those that the level itself leads to.
    std::vector<Path> inputs() const;
};

/// "yard.glb" gives "yard.edits.json" and "yard.piton.json".
Path editsPathOf(const Path& level);
Path graphPathOf(const Path& level);

/// An edits file that is named must exist.
Recipe loadRecipe(const Path& level, const Path& edits = {}, const ImportSettings& flags = {});
/// The recipe that made a graph, as its files are now. `movedLevel` takes the place of the recorded one.
Recipe recipeOf(const LevelRecord& record, const Path& graph, const Path& movedLevel = {});
LevelRecord recordOf(const Recipe& recipe, const Level& level, const Profile& profile, const Path& graph);

/// `model` saves reading the level's file again. `files` receives all that were read. The recipe's edits are
/// put on the nodes that have their geometry now; see `followSightings`.
Level loadLevel(Recipe& recipe, const Profile& profile, std::shared_ptr<const Model> model = {},
                std::vector<Path>* files = nullptr);

} // namespace piton
