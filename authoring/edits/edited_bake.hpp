// A bake as the command line and the editor run it: on all cores, with the hand edits applied.
#pragma once
#include "authoring/bake/survey.hpp"
#include "authoring/collision/terrain.hpp"
#include "authoring/import/recipe.hpp"
#include "authoring/parallel.hpp"

namespace piton {

/// The second half of a bake: hand edits, then links. The graph's `level` is left for the caller to fill in.
/// `previous`, a graph of the same survey with other edits, lets unchanged anchors keep their links.
GraphDoc completeGraph(const Survey& survey, const Terrain& terrain, const Profile& profile, const Edits& edits,
                       const Progress& progress = {}, const GraphDoc* previous = nullptr);

/// A whole bake: the survey, then `completeGraph`.
GraphDoc bakeGraph(const Terrain& terrain, const Profile& profile, const Edits& edits = {});

/// The same text as `writeGraph`, written in parallel.
std::string writeOnAllCores(const GraphDoc& graph);

} // namespace piton
