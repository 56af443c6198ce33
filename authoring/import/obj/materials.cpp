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

/// The name of the file comes after the options, such as `-s 2 2 1 -clamp on`. An option has one value, but for three
/// that have up to three numbers, and one that has two.
std::string textureIn(ObjStatements& statement) {
    while (statement.rest().starts_with('-')) {
        const std::string_view option = statement.word();
        const int most = option == "-o" || option == "-s" || option == "-t" ? 3 : option == "-mm" ? 2 : 1;
        statement.word();
        for (int i = 1; i < most; ++i) {
            const std::size_t end = statement.rest().find_first_not_of("+-.0123456789eE");
            if (end > 0 && end == statement.rest().find_first_of(" \t")) statement.word();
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

bool addMaterialsOf(ObjMaterials& materials, const Path& path, SourceFiles& files) try {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return false;
    addMaterialsIn(materials, files.read(path));
    return true;
} catch (const FileError&) {
    // A material is only for the eye, so a level whose MTL is still a Git LFS pointer is baked all the same.
    return false;
}

} // namespace

void readObjMaterials(ObjMaterials& materials, const Path& level, std::string_view names, SourceFiles& files) {
    // One name with blanks in it is more usual than several names.
    const bool isQuoted = names.size() > 2 && names.starts_with('"') && names.ends_with('"');
    if (addMaterialsOf(materials, resolvedFrom(level, isQuoted ? names.substr(1, names.size() - 2) : names), files))
        return;
    bool hasAny = false;
    ObjStatements words(names);
    words.next();
    for (std::string_view name = words.word(); !name.empty(); name = words.word())
        hasAny = addMaterialsOf(materials, resolvedFrom(level, name), files) || hasAny;
    if (!hasAny) addMaterialsOf(materials, Path(level).replace_extension(".mtl"), files);
}

} // namespace piton
