// Writing a binary glTF.
#pragma once
#include "authoring/import/level.hpp"
#include "formats/json/writer.hpp"

#include <map>

namespace piton {

class GlbWriter {
public:
    /// glTF's numbers for the modes of a primitive, the types of components, and the uses of a buffer view.
    static constexpr int kLines = 1, kTriangles = 4;
    static constexpr int kUnsignedShort = 5123, kUnsignedInt = 5125, kFloat = 5126;
    static constexpr int kVertexData = 34962, kIndexData = 34963;

    /// Appends to one of the lists at the top of the file, such as "nodes", and returns the index.
    int add(const std::string& list, const JsonObject& item);
    int addRoot(const JsonObject& node);
    /// `more` has any further members of the accessor.
    template <class Element>
    int addAccessor(const std::vector<Element>& elements, int component, std::string_view type, int target = 0,
                    const JsonObject& more = {}) {
        const int view = addView(std::as_bytes(std::span(elements)), target);
        return add("accessors", JsonObject()
                                    .add("bufferView", view)
                                    .add("componentType", component)
                                    .add("count", elements.size())
                                    .add("type", type)
                                    .addMembers(more));
    }
    /// Returns the index of a texture that shows this PNG.
    int addTexture(const std::string& png);
    int addPositions(const std::vector<Float3>& points);
    int addMesh(const std::string& name, int mode, const std::vector<Float3>& corners);
    /// A root node with the triangles of the still level or of a body, at rest. Nothing if it has none.
    std::optional<int> addGroup(const Level& level, const Group& group);

    std::string bytes() const;

private:
    int addView(std::span<const std::byte> bytes, int target);

    std::map<std::string, std::vector<JsonObject>> m_lists;
    std::vector<int> m_roots;
    std::string m_binary;
};

} // namespace piton
