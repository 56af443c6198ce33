// The two ways in which glTF compresses geometry. Both throw a FileError, at the given JSON, for damaged bytes.
#pragma once
#include "authoring/import/model.hpp"
#include "formats/json/reader.hpp"

#include <map>

namespace piton {

/// The bytes of a buffer view, given its meshopt extension.
std::string decodeMeshopt(const Json& extension, std::string_view bytes);

struct DracoMesh {
    std::vector<std::uint32_t> triangles;
    std::map<std::string, std::vector<float>> attributes; ///< Colours have no alpha.
};
/// A primitive, given its Draco extension.
DracoMesh decodeDraco(const Json& extension, std::string_view bytes, Detail detail = Detail::Shape);

} // namespace piton
