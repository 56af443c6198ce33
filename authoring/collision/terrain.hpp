// An imported level, ready for the rules.
#pragma once
#include "authoring/bake/mesh_world.hpp"
#include "authoring/import/level.hpp"

namespace piton {

/// Only so that a Terrain's level is made before the worlds that borrow it.
struct OwnedLevel {
    const Level level;
};

/// A level with a world for each of its groups. It is costly to make and never changes, so it is shared.
struct Terrain : OwnedLevel, MeshWorlds {
    explicit Terrain(Level from);
};

} // namespace piton
