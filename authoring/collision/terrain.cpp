#include "authoring/collision/terrain.hpp"

#include "authoring/parallel.hpp"

namespace piton {

Terrain::Terrain(Level from) : OwnedLevel{std::move(from)}, MeshWorlds(level, onAllCores()) {}

} // namespace piton
