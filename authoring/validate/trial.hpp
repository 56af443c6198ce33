// Bakes a world again with more edits, to prove a cure before it is offered.
#pragma once

#include "authoring/bake/survey.hpp"
#include "authoring/routes/route_map.hpp"

namespace piton {

/// Entries to append, by tile.
using MoreEdits = std::map<GraphKey, Edits>;

struct TrialWorld {
    TrialWorld(std::vector<Tile> baked, const Progress& progress)
        : tiles(std::move(baked)), world(tiles), map(world, progress) {}

    std::vector<Tile> tiles;
    World world;
    RouteMap map;
};

class Trials {
public:
    /// Borrows the tiles.
    Trials(std::span<const Tile> tiles, Progress progress) : m_tiles(tiles), m_progress(std::move(progress)) {}

    /// Only a tile's first trial pays for its survey.
    std::unique_ptr<TrialWorld> with(const MoreEdits& more);

private:
    std::span<const Tile> m_tiles;
    Progress m_progress;
    std::map<GraphKey, Survey> m_surveys;
};

} // namespace piton
