#include "authoring/import/obj/materials.hpp"

#include "authoring/import/obj/statements.hpp"
#include "formats/text.hpp"

namespace piton {
namespace {

/// One number is a grey.
Float3 colourIn(ObjStatements& statement) {
    const float red = objNumberIn(statement.word()).value_or(0);
    const float green = objNumberIn(statement.word()).value_or(red);
    return {red, green, objNumberIn(statement.word()).value_or(red)};
}

/// The name of the file comes after the options, such as `-s 2 2 1 -clamp on`.
std::string textureIn(ObjStatements& statement) {
    const auto isNumberNext = [&] {
        const std::string_view word = statement.rest().substr(0, statement.rest().find(' '));
        return word.size() < statement.rest().size() && word.find_first_not_of("+-.0123456789") == std::string::npos;
    };
    while (statement.rest().starts_with('-')) {
        statement.word();
        statement.word();
        while (isNumberNext() && !statement.word().empty()) {
        }
    }
    return std::string(statement.rest());
}

void addMaterialsIn(ObjMaterials& materials, std::string_view text) {
    ObjMaterial* material = nullptr;
    for (ObjStatements statement(text); statement.next();) {
        const std::string keyword = lowerCase(statement.word());
        if (keyword == "newmtl") material = &materials[validUtf8(statement.rest())];
        if (material && keyword == "kd") material->colour = colourIn(statement);
        if (material && keyword == "map_kd") material->texture = textureIn(statement);
    }
}

} // namespace

void readObjMaterials(ObjMaterials& materials, const Path& level, std::string_view name, SourceFiles& files) {
    for (const Path& path : {resolvedFrom(level, name), Path(level).replace_extension(".mtl")}) {
        std::error_code ignored;
        if (!std::filesystem::is_regular_file(path, ignored)) continue;
        try {
            addMaterialsIn(materials, files.read(path));
            return;
        } catch (const FileError&) {
            // A material is only for the eye, so a level whose MTL is still a Git LFS pointer is baked all the same.
            continue;
        }
    }
}

} // namespace piton
