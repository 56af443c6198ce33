// An imported level, ready for collision queries.
#pragma once
#include "authoring/bake/mesh_world.hpp"
#include "authoring/import/level.hpp"

namespace piton {

/// A base class only so that a Terrain's level is constructed before the worlds that borrow it.
struct OwnedLevel {
    const Level level;
};

/// A level with a collision world for each of its groups. It is costly to make and never changes, so it is shared.
struct Terrain : OwnedLevel, MeshWorlds {
    explicit Terrain(Level from);
};

} // namespace piton
