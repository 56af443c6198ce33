#include "authoring/edits/edited_bake.hpp"

#include "authoring/bake/graph_assembly.hpp"
#include "authoring/edits/apply.hpp"

namespace piton {

GraphDoc completeGraph(const Survey& survey, const Terrain& terrain, const Profile& profile, const Edits& edits,
                       const Progress& progress, const GraphDoc* previous) {
    GraphDoc graph = draftGraph(survey, terrain.level, profile);
    const std::vector<WantedLink> wanted = applyEdits(graph, edits, terrain);
    finishGraph(graph, terrain, wanted, onAllCores(progress), previous);
    return graph;
}

GraphDoc bakeGraph(const Terrain& terrain, const Profile& profile, const Edits& edits) {
    return completeGraph(surveyLevel(terrain, profile, onAllCores()), terrain, profile, edits);
}

std::string writeOnAllCores(const GraphDoc& graph) {
    return writeGraph(graph, onAllCores().loop);
}

} // namespace piton
