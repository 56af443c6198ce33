// Level, profile and edits in; graph out.
#pragma once
#include "authoring/bake/survey.hpp"
#include "authoring/import/recipe.hpp"

namespace piton {

/// The second half of a bake: hand edits, then links. The graph's `level` is left for the caller to fill in.
/// `previous`, a graph of the same survey with other edits, saves linking again what has not changed.
GraphDoc completeGraph(const Survey& survey, const Terrain& terrain, const Profile& profile, const Edits& edits,
                       const Progress& progress = {}, const GraphDoc* previous = nullptr);

GraphDoc bakeGraph(const Terrain& terrain, const Profile& profile, const Edits& edits = {});

/// An anchor's curve in level space, with its body at rest.
Curve curveInLevel(const GraphDoc& graph, const AnchorDoc& anchor);

/// What `writeGraph` gives.
std::string writeOnAllCores(const GraphDoc& graph);

} // namespace piton
