#include "authoring/pipeline/glb_writer.hpp"

namespace piton {
namespace {

/// glTF wants every chunk and view to start on a multiple of 4 bytes.
void padToWord(std::string& bytes, char filler) {
    bytes.resize((bytes.size() + 3) / 4 * 4, filler);
}

} // namespace

int GlbWriter::add(const std::string& list, const JsonObject& item) {
    m_lists[list].push_back(item);
    return int(m_lists[list].size()) - 1;
}

int GlbWriter::addRoot(const JsonObject& node) {
    return m_roots.emplace_back(add("nodes", node));
}

int GlbWriter::addView(std::span<const std::byte> bytes, int target) {
    const int view = add("bufferViews", JsonObject()
                                            .add("buffer", 0)
                                            .add("byteOffset", m_binary.size())
                                            .add("byteLength", bytes.size())
                                            .addAny("target", target));
    m_binary.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    padToWord(m_binary, 0);
    return view;
}

int GlbWriter::addTexture(const std::string& png) {
    const int view = addView(std::as_bytes(std::span(png)), 0);
    return add(
        "textures",
        JsonObject().add("source", add("images", JsonObject().add("bufferView", view).add("mimeType", "image/png"))));
}

int GlbWriter::addPositions(const std::vector<Float3>& points) {
    Box box;
    for (const Float3& point : points) box.add(widened(point));
    return addAccessor(points, kFloat, "VEC3", kVertexData, JsonObject().add("min", box.low).add("max", box.high));
}

int GlbWriter::addMesh(const std::string& name, int mode, const std::vector<Float3>& corners) {
    const JsonObject primitive =
        JsonObject().add("attributes", JsonObject().add("POSITION", addPositions(corners))).add("mode", mode);
    return add("meshes", JsonObject().add("name", name).add("primitives", std::vector{primitive}));
}

std::optional<int> GlbWriter::addGroup(const Level& level, const Group& group) {
    std::vector<Float3> corners;
    for (std::size_t i = 0; i < group.faces.size(); ++i)
        for (const Float3& corner : group.faces[i].corners)
            if (const Part& part = level.parts[group.partOf[i]]; !part.isContext || part.isVolume)
                corners.push_back(narrowed(group.rest.toLocal(widened(corner))));
    if (corners.empty()) return {};
    const std::string name = group.body.empty() ? "Level" : group.body;
    JsonObject node;
    node.add("name", name).add("translation", group.rest.position).add("rotation", group.rest.rotation);
    if (!group.body.empty()) node.add("extras", JsonObject().add("piton_body", true));
    return addRoot(node.add("mesh", addMesh(name, kTriangles, corners)));
}

std::string GlbWriter::bytes() const {
    JsonObject json;
    json.add("asset", JsonObject().add("version", "2.0").add("generator", "Piton"))
        .add("scene", 0)
        .add("scenes", std::vector{JsonObject().addAny("nodes", m_roots)});
    for (const auto& [name, items] : m_lists) json.add(name, items);
    if (!m_binary.empty()) json.add("buffers", std::vector{JsonObject().add("byteLength", m_binary.size())});
    std::string text = json.text();
    padToWord(text, ' ');
    const auto word = [](std::size_t value) {
        return std::string{char(value), char(value >> 8), char(value >> 16), char(value >> 24)};
    };
    const std::string chunks = word(text.size()) + "JSON" + text +
                               (m_binary.empty() ? "" : word(m_binary.size()) + std::string("BIN\0", 4) + m_binary);
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

} // namespace piton
