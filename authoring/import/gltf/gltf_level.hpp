// A level in glTF. Assimp is not used: it ignores instancing, morph weights, skins and interpolation, misreads some
// accessors, and refuses compression.
#pragma once
#include "authoring/import/gltf/gltf_file.hpp"

namespace piton {

/// The default scene of a .gltf or a .glb. `name` is for messages.
Model readGltfLevel(std::string_view bytes, const std::string& name, const FileSource& files,
                    Detail detail = Detail::Shape);

} // namespace piton
