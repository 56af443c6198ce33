// The nodes of a glTF's default scene.
#pragma once
#include "authoring/import/gltf/gltf_file.hpp"

namespace piton {

struct GltfNodes {
    /// Parents first, with their names, properties and motion, but no meshes yet.
    std::vector<ModelNode> nodes;
    bool rootIsScene = true;
    /// For each node of the file: its index in `nodes`, or -1; and the nodes that show its mesh, which with GPU
    /// instancing are its instances.
    std::vector<int> placeOf;
    std::vector<std::vector<std::size_t>> showersOf;
};

GltfNodes readSceneNodes(GltfFile& file, std::vector<std::string>& warnings);

/// Edits and baked ids know a nameless node or mesh by its place in the file, as in "nodes[3]".
std::string nameIn(GltfFile& file, const std::string& list, std::size_t index);

} // namespace piton
