#include "authoring/import/gltf/looks.hpp"

#include "authoring/import/gltf/compression.hpp"
#include "authoring/import/textures.hpp"

namespace piton {
namespace {

/// The first `Width` numbers of each element.
template <std::size_t Width>
std::vector<std::array<float, Width>> inElements(const std::vector<float>& numbers, std::size_t stride = Width) {
    std::vector<std::array<float, Width>> elements(numbers.size() / stride);
    for (std::size_t i = 0; i < elements.size(); ++i) std::copy_n(&numbers[i * stride], Width, elements[i].begin());
    return elements;
}

void applyTextureTransform(std::vector<std::array<float, 2>>& uvs, const Json& transform) {
    const auto pair = [&](std::string_view key, double usual) {
        const auto list = transform.find(key);
        return list ? numbersIn(*list, 2) : std::vector{usual, usual};
    };
    const std::vector<double> offset = pair("offset", 0);
    const std::vector<double> scale = pair("scale", 1);
    const double degrees = transform.numberOr("rotation", 0) * 180 / kPi;
    const double sine = sinDegrees(degrees);
    const double cosine = cosDegrees(degrees);
    for (std::array<float, 2>& uv : uvs) {
        const double u = uv[0] * scale[0];
        const double v = uv[1] * scale[1];
        uv = {float(offset[0] + cosine * u + sine * v), float(offset[1] - sine * u + cosine * v)};
    }
}

} // namespace

void GltfLooks::dress(ModelMesh& mesh, const Json& primitive) {
    try {
        const auto material = primitive.find("material");
        const auto textureInfo = material ? applyMaterial(mesh, m_file.item("materials", *material)) : std::nullopt;
        readVertices(mesh.look, primitive, textureInfo);
        if (textureInfo) mesh.look.texture = textureOf(*textureInfo);
    } catch (const FileError&) {
        mesh.look.texture = -1;
    }
}

/// Gives the entry of the texture that has the material's colour.
std::optional<Json> GltfLooks::applyMaterial(ModelMesh& mesh, const Json& material) {
    mesh.look.isUnlit = extensionOf(material, "KHR_materials_unlit").has_value();
    mesh.look.hasHoles = material.textOr("alphaMode", "OPAQUE") != "OPAQUE";
    const auto metallic = material.find("pbrMetallicRoughness");
    if (auto info = metallic ? metallic->find("baseColorTexture") : std::nullopt) return info;
    const auto glossy = extensionOf(material, "KHR_materials_pbrSpecularGlossiness");
    if (auto info = glossy ? glossy->find("diffuseTexture") : std::nullopt) return info;
    // Baked lighting is often exported as a black material that glows.
    auto glow = material.find("emissiveTexture");
    if (glow) {
        mesh.colour = {1, 1, 1};
        mesh.look.isUnlit = true;
    }
    return glow;
}

void GltfLooks::readVertices(MeshLook& look, const Json& primitive, const std::optional<Json>& textureInfo) {
    const auto extension = extensionOf(primitive, "KHR_draco_mesh_compression");
    DracoMesh draco;
    if (extension) draco = decodeDraco(*extension, m_file.bufferView((*extension)["bufferView"]), Detail::Looks);
    const auto read = [&](const std::string& name, std::size_t width) {
        if (draco.attributes.contains(name)) return std::move(draco.attributes[name]);
        const auto accessor = primitive["attributes"].find(name);
        return accessor ? m_file.floats(*accessor, width) : std::vector<float>{};
    };
    look.normals = inElements<3>(read("NORMAL", 3));
    if (const auto colours = primitive["attributes"].find("COLOR_0")) {
        const bool hasAlpha =
            !draco.attributes.contains("COLOR_0") && m_file.item("accessors", *colours).textOr("type") == "VEC4";
        look.colours = inElements<3>(read("COLOR_0", hasAlpha ? 4 : 3), hasAlpha ? 4 : 3);
    }
    if (!textureInfo) return;
    look.uvs = inElements<2>(read("TEXCOORD_" + std::to_string(countIn(*textureInfo, "texCoord")), 2));
    if (const auto transform = extensionOf(*textureInfo, "KHR_texture_transform"))
        applyTextureTransform(look.uvs, *transform);
}

int GltfLooks::textureOf(const Json& info) {
    const Json texture = m_file.item("textures", info["index"]);
    const Json source = extensionOf(texture, "EXT_texture_webp").value_or(texture)["source"];
    const auto [entry, isNew] = m_textureOfImage.try_emplace(m_file.indexInto("images", source), -1);
    if (!isNew) return entry->second;
    const Json image = m_file.item("images", source);
    const auto view = image.find("bufferView");
    m_textures.push_back(view ? decodeTexture(m_file.bufferView(*view))
                              : decodeTexture(m_file.bytesAt(image["uri"].text())));
    entry->second = int(m_textures.size()) - 1;
    return entry->second;
}

} // namespace piton
