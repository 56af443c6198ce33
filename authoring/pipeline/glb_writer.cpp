#include "authoring/pipeline/glb_writer.hpp"

#include <sstream>

namespace piton {
namespace {

std::vector<double> listOf(const Vec3& v) {
    return {v.x, v.y, v.z};
}

} // namespace

tinygltf::Node gltfNode(const std::string& name, const Transform& pose, int mesh, GltfExtras extras) {
    tinygltf::Node node;
    node.name = name;
    node.mesh = mesh;
    node.translation = listOf(pose.position);
    node.rotation = {pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w};
    std::erase_if(extras, [](const auto& extra) { return extra.second == tinygltf::Value(std::string()); });
    if (!extras.empty()) node.extras = tinygltf::Value(std::move(extras));
    return node;
}

tinygltf::Material gltfMaterial(const std::string& name, const Vec3& colour) {
    tinygltf::Material material;
    material.name = name;
    material.pbrMetallicRoughness.baseColorFactor = {colour.x, colour.y, colour.z, 1};
    material.pbrMetallicRoughness.metallicFactor = 0;
    return material;
}

GlbWriter::GlbWriter() {
    model.asset.generator = "Piton";
    model.defaultScene = 0;
    model.scenes.emplace_back().name = "Scene";
}

int GlbWriter::addRoot(tinygltf::Node node) {
    return model.scenes[0].nodes.emplace_back(appended(model.nodes, std::move(node)));
}

int GlbWriter::addView(std::span<const std::byte> bytes, int target) {
    model.buffers.resize(1);
    std::vector<unsigned char>& data = model.buffers[0].data;
    tinygltf::BufferView view;
    view.buffer = 0;
    view.byteOffset = (data.size() + 3) / 4 * 4; // glTF wants a multiple of 4.
    view.byteLength = bytes.size();
    view.target = target;
    data.resize(view.byteOffset + view.byteLength);
    std::ranges::copy(bytes, reinterpret_cast<std::byte*>(data.data() + view.byteOffset));
    return appended(model.bufferViews, std::move(view));
}

int GlbWriter::addTexture(const std::string& png) {
    tinygltf::Image image;
    image.bufferView = addView(std::as_bytes(std::span(png)), 0);
    image.mimeType = "image/png";
    tinygltf::Texture texture;
    texture.source = appended(model.images, std::move(image));
    return appended(model.textures, std::move(texture));
}

tinygltf::Primitive GlbWriter::primitiveOf(const std::vector<Float3>& points, int mode) {
    Box box;
    for (const Float3& point : points) box.add(widened(point));
    tinygltf::Primitive primitive;
    primitive.mode = mode;
    primitive.attributes["POSITION"] = addAccessor(points, TINYGLTF_TYPE_VEC3);
    model.accessors.back().minValues = listOf(box.low);
    model.accessors.back().maxValues = listOf(box.high);
    return primitive;
}

int GlbWriter::addMesh(const std::string& name, std::vector<tinygltf::Primitive> primitives) {
    tinygltf::Mesh mesh;
    mesh.name = name;
    mesh.primitives = std::move(primitives);
    return appended(model.meshes, std::move(mesh));
}

std::optional<int> GlbWriter::addGroup(const Level& level, const Group& group) {
    std::vector<Float3> corners;
    for (std::size_t i = 0; i < group.faces.size(); ++i)
        for (const Float3& corner : group.faces[i].corners)
            if (const Part& part = level.parts[group.partOf[i]]; !part.isContext || part.isVolume)
                corners.push_back(narrowed(group.rest.toLocal(widened(corner))));
    if (corners.empty()) return {};
    const std::string name = group.body.empty() ? "Level" : group.body;
    GltfExtras extras;
    if (!group.body.empty()) extras.emplace("piton_body", true);
    return addRoot(gltfNode(name, group.rest, addMesh(name, {primitiveOf(corners)}), extras));
}

std::string GlbWriter::bytes() {
    std::ostringstream stream;
    tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, stream, false, true);
    return std::move(stream).str();
}

} // namespace piton
