// A level as the viewport draws it. It is made with the bake, off the interface's thread.
#pragma once
#include "authoring/import/level.hpp"

namespace piton {

struct MeshVertex {
    Float3 position; ///< From the mesh's origin.
    std::array<std::uint8_t, 4> colour;
    float node;
};

struct LevelMesh {
    struct Piece {
        std::vector<MeshVertex> faces;
        std::vector<MeshVertex> edges; ///< Creases and open borders, two vertices each.
    };
    Vec3 origin;               ///< A graphics card has floats, and a level may lie kilometres out.
    std::vector<Piece> groups; ///< In the level's order.
};

MeshVertex vertexAt(Vec3 position, Vec3 colour, float node = -1);
LevelMesh buildLevelMesh(const Level& level);

} // namespace piton
