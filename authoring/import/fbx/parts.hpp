// The parts of reading an FBX. Each may throw an FbxFault.
#pragma once
#include "authoring/import/fbx/objects.hpp"
#include "authoring/import/raw_scene.hpp"

namespace piton {

/// The index of each "Model" record's node.
using FbxNodeIndices = std::map<const FbxRecord*, std::size_t>;

/// Adds the nodes, parents first, under a root.
FbxNodeIndices addFbxNodes(Model& model, const FbxObjects& objects);
/// Adds the nodes' meshes, one for each material of a geometry, and their skins. `level` is the file.
void addFbxMeshes(RawScene& scene, const FbxObjects& objects, const FbxNodeIndices& nodes, const Path& level,
                  Detail detail);
std::vector<Take> readFbxTakes(const FbxObjects& objects, const FbxNodeIndices& nodes);
/// A warning for each thing in the file that is passed over or simplified, naming the node.
std::vector<std::string> findUnhonouredInFbx(const FbxObjects& objects);

/// A geometry's positions in metres, with its blend shapes applied.
std::vector<Float3> blendedPositionsOf(const FbxObjects& objects, const FbxRecord& geometry);
/// The skin of a geometry that has this many positions, where it is on this model.
Skin skinOf(const FbxObjects& objects, const FbxNodeIndices& nodes, const FbxRecord& model, const FbxRecord& geometry,
            std::size_t positions);

/// A number from an array as an index; one that is beyond any list where it is none.
inline std::size_t asIndex(double number) {
    constexpr double kLargest = 0xffffffff;
    return number >= 0 && number < kLargest ? std::size_t(number) : ~std::size_t(0);
}

} // namespace piton
