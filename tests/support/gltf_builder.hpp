// Small glTF files for tests: a floor, a block, and whatever a test adds.
#pragma once
#include "tests/support/test_level.hpp"

namespace piton::test {

class GltfBuilder {
public:
    /// Mesh 0 is a floor. Mesh 1 is a block from (-2, 0, -3) to (2, 2, -1), whose accessors are `positions` and
    /// `indices`.
    GltfBuilder() {
        TestLevel shapes;
        shapes.withFloor().withBox({-2, 0, -3}, {2, 2, -1});
        for (const ModelMesh& mesh : shapes.model().meshes) {
            block = mesh;
            positions = accessor(mesh.vertices, R"("componentType": 5126, "type": "VEC3", "count": 8)");
            indices = accessor(mesh.triangles, R"("componentType": 5125, "type": "SCALAR", "count": 36)");
            addMesh(R"("attributes": {"POSITION": )" + positions + R"(}, "indices": )" + indices);
        }
    }

    /// Each of these gives the new thing's index as text. Their arguments are the members of its JSON object.
    template <class Element>
    std::string view(const std::vector<Element>& elements, const std::string& more = {}) {
        m_buffer.resize((m_buffer.size() + 3) / 4 * 4);
        const std::string range = rangeOf(elements);
        return add("bufferViews", range + (more.empty() ? "" : ", " + more));
    }
    template <class Element>
    std::string accessor(const std::vector<Element>& elements, const std::string& members) {
        return add("accessors", "\"bufferView\": " + view(elements) + ", " + members);
    }
    std::string floats(const std::vector<float>& values, const std::string& type, std::size_t count) {
        return accessor(values,
                        R"("componentType": 5126, "type": ")" + type + R"(", "count": )" + std::to_string(count));
    }
    std::string addMesh(const std::string& primitive, const std::string& more = {}) {
        return add("meshes", "\"primitives\": [{" + primitive + "}]" + (more.empty() ? "" : ", " + more));
    }
    std::string add(const std::string& list, const std::string& members) {
        m_lists[list].push_back({"{" + members + "}"});
        return std::to_string(m_lists[list].size() - 1);
    }
    /// Appends to the buffer, and gives the members that say where.
    template <class Element>
    std::string rangeOf(const std::vector<Element>& elements) {
        const std::size_t offset = m_buffer.size();
        m_buffer.append(reinterpret_cast<const char*>(elements.data()), elements.size() * sizeof(Element));
        return R"("buffer": 0, "byteOffset": )" + std::to_string(offset) +
               ", \"byteLength\": " + std::to_string(m_buffer.size() - offset);
    }
    void animate(const std::string& node, const std::string& path, const std::vector<float>& times,
                 const std::string& output, const std::string& interpolation = "LINEAR") {
        add("animations", R"("channels": [{"sampler": 0, "target": {"node": )" + node + R"(, "path": ")" + path +
                              R"("}}], "samplers": [{"input": )" + floats(times, "SCALAR", times.size()) +
                              ", \"output\": " + output + R"(, "interpolation": ")" + interpolation + "\"}]");
    }

    /// Writes level.gltf and its buffer. With no scene, every node that has no parent is a root.
    Path write(const Scratch& folder, const std::string& more = {}) const {
        JsonObject json;
        json.add("asset", JsonObject().add("version", "2.0"));
        json.add("buffers", std::vector{JsonObject().add("uri", "level.bin").add("byteLength", m_buffer.size())});
        for (const auto& [key, items] : m_lists) json.add(key, items);
        folder.write("level.bin", m_buffer);
        return folder.write("level.gltf", more.empty() ? json.text() : "{" + more + ", " + json.text().substr(1));
    }

    ModelMesh block;
    std::string positions;
    std::string indices;

private:
    std::string m_buffer;
    std::map<std::string, std::vector<RawJson>> m_lists;
};

} // namespace piton::test
