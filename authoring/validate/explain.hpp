// What can be done at an edge, and why not the rest.
#pragma once
#include "authoring/bake/lips.hpp"
#include "authoring/bake/measures.hpp"
#include "authoring/tile.hpp"

namespace piton {

struct NearbyEdge {
    Lip lip;
    Vec3 point;
    const MeshWorld* world = nullptr;
};
/// The nearest edge of a top within `reach`, passing over seams within a floor.
std::optional<NearbyEdge> findEdge(const Terrain& terrain, const Profile& profile, Vec3 point, double reach);

struct Explanation {
    Vec3 point, normal;
    std::string anchor, type; ///< Empty where the graph has no anchor here.
    Actions actions = 0;
    std::vector<std::pair<std::string_view, Refusal>> refusals; ///< By the action's name.
    Judgement judgement;
};

/// Nothing where no edge or anchor is within `reach`.
std::optional<Explanation> explainAt(const Tile& tile, Vec3 point, double reach);
/// A line for each action.
std::string describe(const Explanation& explanation);

} // namespace piton
