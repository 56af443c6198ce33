// A level as the viewport draws it. It is made with the bake, off the UI thread.
#pragma once
#include "authoring/import/level.hpp"

namespace piton {

struct MeshVertex {
    Float3 position; ///< From the mesh's origin.
    std::array<std::uint8_t, 4> colour;
    float node; ///< The index of its node in the level, or -1 if it cannot be selected.
};

struct LevelMesh {
    struct Piece {
        std::vector<MeshVertex> faces;
        std::vector<MeshVertex> edges; ///< Creases and open borders, two vertices each.
    };
    Vec3 origin;               ///< Keeps the GPU's floats precise in a level that is kilometres from zero.
    std::vector<Piece> groups; ///< In the level's order.
};

MeshVertex vertexAt(Vec3 position, Vec3 colour, float node = -1);
LevelMesh buildLevelMesh(const Level& level);

} // namespace piton
