// Proof by play: a bot makes every move that a graph offers, on the real runtime and Bullet.
#pragma once
#include "authoring/parallel.hpp"
#include "authoring/routes/bot.hpp"
#include "authoring/routes/played.hpp"

namespace piton {

struct FailedPlay {
    std::string anchor;
    Actions action = 0;              ///< Set if one of the anchor's actions failed.
    std::optional<std::size_t> link; ///< Set if a link failed: its index in the graph's links.
    std::string message;
    Vec3 at;
    std::optional<Scenario> scenario; ///< Replays the failure; empty if the bot never got to play.
};

struct Proof {
    Played played;
    std::vector<FailedPlay> failures;
};

/// Each body, and the still level, is played alone and at rest, as it was baked.
Proof proveTile(const World& world, GraphKey key, const Progress& progress = {});

/// Removes the actions and links that fail, until all that is left passes. Gives a message for each removal.
std::vector<std::string> dropUnproven(GraphDoc& graph, const std::shared_ptr<const Terrain>& terrain,
                                      const Progress& progress = {});

} // namespace piton
