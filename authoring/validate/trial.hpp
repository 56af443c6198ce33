// Bakes a world again with more edits, to prove a cure before it is offered.
#pragma once

#include "authoring/bake/survey.hpp"
#include "authoring/routes/wayfinder.hpp"

namespace piton {

/// Entries to append, by tile.
using MoreEdits = std::map<GraphKey, Edits>;

struct TrialWorld {
    TrialWorld(std::vector<Tile> baked, const ExploreOptions& options)
        : tiles(std::move(baked)), world(tiles), finder(world, options) {}

    std::vector<Tile> tiles;
    World world;
    Wayfinder finder;
};

class Trials {
public:
    /// Borrows the tiles.
    Trials(std::span<const Tile> tiles, ExploreOptions options) : m_tiles(tiles), m_options(std::move(options)) {}

    /// Only a tile's first trial pays for its survey, unless it adds a solid volume. Each is explored with a seed of
    /// its own.
    std::unique_ptr<TrialWorld> with(const MoreEdits& more);

private:
    std::span<const Tile> m_tiles;
    ExploreOptions m_options;
    std::map<GraphKey, Survey> m_surveys;
};

} // namespace piton
