// The first half of a bake: all that follows from the level and the profile alone. The editor keeps it between edits.
#pragma once
#include "authoring/bake/jobs.hpp"
#include "authoring/bake/mesh_world.hpp"
#include "authoring/bake/tally.hpp"

namespace piton {

/// All but the surfaces is in level space, with the bodies at rest.
struct Survey {
    std::vector<AnchorDoc> anchors;
    std::vector<BlockedLip> blocked;
    std::vector<SurfaceDoc> surfaces;
    std::vector<std::pair<Rule, double>> refused; ///< Metres of edge that got no anchor, by the rule that refused.
    std::vector<RefusedEdge> refusedEdges;
    bool isInsideOut = false; ///< It is why nothing was found.
};

struct SurveyOptions {
    bool keepsRefusedEdges = false;
    std::optional<Box> bounds; ///< Anchors are cut off at this box. What lies outside still blocks and supports.
};

Survey surveyLevel(const MeshWorlds& terrain, const Profile& profile, const Jobs& jobs = {},
                   const SurveyOptions& options = {});

/// The actions that the rules allow along an anchor that somebody placed. Its curve must be in level space.
Actions actionsAlong(const MeshWorld& world, const Profile& profile, const AnchorDoc& anchor);

/// The lip of an anchor that must not be offered.
BlockedLip blockedLipOf(const AnchorDoc& anchor);

} // namespace piton
