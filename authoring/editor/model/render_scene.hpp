// A level as the viewport draws it: apart from the collision, with each mesh once, however many nodes use it.
#pragma once

#include "authoring/import/level.hpp"

namespace piton {

struct SceneVertex {
    Float3 position;
    Float3 normal; ///< Zero for flat shading.
    std::array<float, 2> uv;
    std::array<std::uint8_t, 4> colour;
};

struct RenderScene {
    struct Range {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };
    /// A compact piece of a mesh, which is culled as one.
    struct Chunk {
        Box bounds;
        Range indices;
        Range draftIndices; ///< Fewer triangles, for while the camera moves.
    };
    struct Instance {
        Affine world; ///< At rest.
        std::size_t group = 0;
        std::optional<std::uint32_t> node; ///< Nothing for a neighbouring level's collision.
        Vec3 colour;                       ///< In linear light.
    };
    struct Mesh {
        std::vector<SceneVertex> vertices;
        std::vector<std::uint32_t> indices;
        std::vector<Chunk> chunks;
        std::vector<Instance> instances;
        int texture = -1; ///< Of the level's model.
        bool isUnlit = false;
        bool hasHoles = false;
    };

    std::vector<Mesh> meshes;
    std::size_t triangles = 0; ///< Of all instances.
};

/// What a player sees.
RenderScene sceneOfLooks(const Level& level);
/// What a character touches, coloured by role.
RenderScene sceneOfCollision(const Level& level);

} // namespace piton
