// Builds a tinygltf model from Piton's values, and writes it as a GLB.
#pragma once
#include "authoring/import/level.hpp"

// Only its writer is used.
#define TINYGLTF_NO_FS
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#include <tiny_gltf.h>

namespace piton {

using GltfExtras = tinygltf::Value::Object;

/// Appends an item to one of the model's lists, and returns its index.
template <class Item>
int appended(std::vector<Item>& list, Item item) {
    list.push_back(std::move(item));
    return int(list.size()) - 1;
}

/// An extra whose text is empty is left out.
tinygltf::Node gltfNode(const std::string& name, const Transform& pose = {}, int mesh = -1, GltfExtras extras = {});
tinygltf::Material gltfMaterial(const std::string& name, const Vec3& colour);

class GlbWriter {
public:
    GlbWriter();

    tinygltf::Model model;

    int addRoot(tinygltf::Node node);
    /// `type` and `target` are tinygltf's constants, such as TINYGLTF_TYPE_VEC3.
    template <class Element>
    int addAccessor(const std::vector<Element>& elements, int type, int target = TINYGLTF_TARGET_ARRAY_BUFFER,
                    int component = TINYGLTF_COMPONENT_TYPE_FLOAT) {
        tinygltf::Accessor accessor;
        accessor.bufferView = addView(std::as_bytes(std::span(elements)), target);
        accessor.componentType = component;
        accessor.count = elements.size();
        accessor.type = type;
        return appended(model.accessors, std::move(accessor));
    }
    /// Returns the index of a texture that shows this PNG.
    int addTexture(const std::string& png);
    tinygltf::Primitive primitiveOf(const std::vector<Float3>& points, int mode = TINYGLTF_MODE_TRIANGLES);
    int addMesh(const std::string& name, std::vector<tinygltf::Primitive> primitives);
    /// A root node with the triangles of the still level or of a body, at rest. Nothing if it has none.
    std::optional<int> addGroup(const Level& level, const Group& group);

    std::string bytes();

private:
    int addView(std::span<const std::byte> bytes, int target);
};

} // namespace piton
