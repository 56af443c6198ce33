// The second half of a bake: from a survey to a finished graph. Hand edits, if any, go between its two steps.
#pragma once
#include "authoring/bake/links.hpp"
#include "authoring/bake/survey.hpp"

namespace piton {

/// A graph that is still all in level space, and has no links.
GraphDoc draftGraph(const Survey& survey, const Geometry& geometry, const Profile& profile);

/// Moves what is on a body into that body's frame, and links the anchors. `previous`, a graph of the same survey with
/// other edits, saves linking again what has not changed.
void finishGraph(GraphDoc& graph, const MeshWorlds& terrain, std::span<const WantedLink> wanted, const Jobs& jobs,
                 const GraphDoc* previous = nullptr);

} // namespace piton
