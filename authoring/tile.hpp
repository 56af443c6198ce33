// A graph together with the level that it was baked from: what every command but `bake` starts with.
#pragma once
#include "authoring/collision/terrain.hpp"
#include "authoring/import/recipe.hpp"

namespace piton {

struct Tile {
    Path path;
    GraphDoc doc; ///< Of a cooked graph, only the level and the profile.
    Graph graph;
    Recipe recipe;
    std::shared_ptr<const Terrain> terrain;
    std::vector<EntryFault> faults;
};

enum class Reading : std::uint8_t {
    Strict,  ///< JSON, and any malformed entry is an error.
    Lenient, ///< JSON, and malformed entries go to `faults`.
    OrCooked,
};

GraphDoc loadGraphDoc(const Path& path, std::vector<EntryFault>* faults = nullptr);
Tile loadTile(const Path& path, const Path& movedLevel = {}, Reading reading = Reading::Strict);
Tile tileOf(GraphDoc doc, std::shared_ptr<const Terrain> terrain, Recipe recipe = {}, Path path = {});

} // namespace piton
