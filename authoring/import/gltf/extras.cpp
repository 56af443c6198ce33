#include "authoring/import/gltf/extras.hpp"

#include "authoring/import/properties.hpp"
#include "formats/text.hpp"

namespace piton {
namespace {

/// Those that are honoured, and those that bear only on looks, sound or credits.
bool isHarmless(const std::string& extension) {
    static const std::vector<std::string> harmless{"EXT_mesh_gpu_instancing",
                                                   "*_meshopt_compression",
                                                   "KHR_draco_mesh_compression",
                                                   "KHR_mesh_quantization",
                                                   "KHR_node_visibility",
                                                   "MSFT_lod",
                                                   "*_materials_*",
                                                   "*_texture_*",
                                                   "*_lights_*",
                                                   "*_audio*",
                                                   "KHR_xmp*",
                                                   "*_lightmap",
                                                   "*_primitive_outline"};
    return matchesAny(harmless, extension);
}

std::string propertyText(const std::string& name, const Json& value) {
    if (value.isText()) return value.text();
    if (!value.isList() || lowerCase(name).starts_with("piton_data_")) return value.dump();
    std::string joined;
    for (const Json& item : value.items())
        joined.append(joined.empty() ? "" : ",") += item.isText() ? item.text() : item.dump();
    return joined;
}

void addAll(Properties& properties, const Json& extras) {
    if (extras.isList()) {
        for (const Json& item : extras.items()) addAll(properties, item);
    } else if (extras.isObject()) {
        for (const auto& [name, value] : extras.members()) addProperty(properties, name, propertyText(name, value));
    } else if (extras.isText() && extras.text().starts_with('{')) {
        try {
            addAll(properties, JsonFile(extras.text(), "extras").root());
        } catch (const FileError&) {
            addPropertiesInText(properties, extras.text());
        }
    } else if (extras.isText()) {
        addPropertiesInText(properties, extras.text());
    }
}

} // namespace

void addExtras(Properties& properties, const Json& object) {
    if (const auto extras = object.find("extras")) addAll(properties, *extras);
}

void ExtensionCheck::checkOn(const Json& object, const std::string& node) {
    const auto extensions = object.find("extensions");
    if (!extensions) return;
    for (const auto& [name, value] : extensions->members()) {
        if (isHarmless(name)) continue;
        m_reported.insert(name);
        m_warnings.push_back("'" + node + "': the extension " + name +
                             " is not honoured. Check that the node is baked as it should be.");
    }
}

void ExtensionCheck::checkRest(const Json& root) {
    for (const std::string_view list : {"extensionsUsed", "extensionsRequired"})
        for (const std::string& name : root.texts(list))
            if (!isHarmless(name) && m_reported.insert(name).second)
                m_warnings.push_back("the extension " + name +
                                     " is not honoured. Check that the level is baked as it should be.");
}

} // namespace piton
