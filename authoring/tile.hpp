// A graph together with the level that it was baked from: what every command but `bake` starts with.
#pragma once
#include "authoring/collision/terrain.hpp"
#include "authoring/import/recipe.hpp"

namespace piton {

struct Tile {
    Path path;
    GraphDoc doc;  ///< For a cooked graph, only `level` and `profile` are filled in.
    Graph graph;   ///< The same graph, as the runtime reads it.
    Recipe recipe; ///< The files and settings that the level is loaded with.
    std::shared_ptr<const Terrain> terrain;
    std::vector<EntryFault> faults; ///< The malformed entries that Reading::Lenient skipped.
};

enum class Reading : std::uint8_t {
    Strict,   ///< JSON, and any malformed entry is an error.
    Lenient,  ///< JSON, and malformed entries go to `faults`.
    OrCooked, ///< Like Strict, but a cooked graph is accepted too.
};

/// Reads a JSON graph without its level. Malformed entries go to `faults` if that is given, and else throw FileError.
GraphDoc loadGraphDoc(const Path& path, std::vector<EntryFault>* faults = nullptr);
/// Reads a graph and its level, or throws FileError. `movedLevel` replaces the level path that the graph records.
Tile loadTile(const Path& path, const Path& movedLevel = {}, Reading reading = Reading::Strict);
/// For a graph and a level that are already in memory.
Tile tileOf(GraphDoc doc, std::shared_ptr<const Terrain> terrain, Recipe recipe = {}, Path path = {});

} // namespace piton
