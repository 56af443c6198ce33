// A mesh that follows bones, in any format.
#pragma once
#include "authoring/import/model.hpp"

#include <span>

namespace piton {

struct Influence {
    std::uint32_t joint = 0; ///< Index into the skin's binds.
    float weight = 0;
};

struct Bind {
    std::size_t node = 0;
    Affine unbind; ///< From the mesh's space to the node's, as they were when it was bound.
};

struct Skin {
    std::vector<Bind> binds;                        ///< Empty for a rigid mesh, which moves with its node.
    std::vector<std::vector<Influence>> influences; ///< For each vertex of a skinned mesh.
};

/// Adds a skinned mesh of this node to the model, posed as its bones stand at their first keys. Each part that moves
/// rigidly with an animated bone becomes a mesh of its own.
void addSkinnedMesh(Model& model, std::size_t node, const ModelMesh& mesh, const Skin& skin);

} // namespace piton
