// A level file rewritten so that Assimp reads it rightly, with what was taken out of it to that end.
#pragma once
#include "authoring/import/model.hpp"

namespace piton {

/// In the plain file each node and mesh is named by a number, so that names can be neither cut nor confused.
struct PlainFile {
    std::string text;
    std::string buffer; ///< What a glTF's text calls `kPlainBuffer`.
    /// By number: the real name, properties and motion of each node. In an OBJ, `parent` is a group's object.
    std::vector<ModelNode> nodes;
    /// By number, then by primitive: the real name, material, properties and bone of each mesh. `bone` is a number too.
    std::vector<std::vector<ModelMesh>> meshes;
    std::vector<std::string> warnings;
    std::vector<Texture> textures;
};

inline constexpr std::string_view kPlainBuffer = "plain.bin";

/// Joins continued lines, and makes a group of each `o` and `g`.
PlainFile plainObj(std::string_view text);

/// Gives the bytes of a file that a glTF names. Throws a FileError.
using FileSource = std::function<std::string(const std::string& uri)>;
/// From a .gltf or a .glb: the scene's nodes, with bare triangles and lines in one buffer. `name` is for messages.
PlainFile plainGltf(std::string_view bytes, const std::string& name, const FileSource& files,
                    Detail detail = Detail::Shape);

} // namespace piton
