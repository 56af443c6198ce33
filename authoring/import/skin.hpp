// A mesh that follows bones, in any format.
#pragma once
#include "authoring/import/model.hpp"

#include <span>

namespace piton {

struct Skin {
    std::vector<Bind> binds;                        ///< Empty for a rigid mesh, which moves with its node.
    std::vector<std::vector<Influence>> influences; ///< For each vertex of a skinned mesh.
};

/// Adds a skinned mesh of this node to the model, posed as its bones stand at their first keys. A mesh that bends as
/// they move keeps its skin. In any other, each part that moves with an animated bone becomes a mesh of its own.
void addSkinnedMesh(Model& model, std::size_t node, const ModelMesh& mesh, const Skin& skin);

} // namespace piton
