// The colours and pictures in an OBJ's MTL files.
#pragma once
#include "authoring/bake/geometry.hpp"
#include "authoring/import/source_files.hpp"

#include <map>

namespace piton {

struct ObjMaterial {
    Float3 colour{0.6F, 0.6F, 0.6F};
    std::string texture;
};
using ObjMaterials = std::map<std::string, ObjMaterial>;

/// Adds the materials of the MTL files that a level names. If those are missing, the MTL with the level's own name
/// serves, since people rename the two together. It is no fault if that is missing too.
void readObjMaterials(ObjMaterials& materials, const Path& level, std::string_view names, SourceFiles& files);

} // namespace piton
