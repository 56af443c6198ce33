#include "tests/authoring/level_files.hpp"
#include "tests/support/gltf_builder.hpp"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

namespace piton::test {
namespace {

constexpr Vec3 kBlockLow{-2, 0, -3};
constexpr Vec3 kBlockHigh{2, 2, -1};

Level importedGltf(const GltfBuilder& gltf, const std::string& more = {}) {
    const Scratch folder;
    return imported(gltf.write(folder, more));
}

std::string blockWith(const GltfBuilder& gltf, const std::string& positions, const std::string& moreAttributes = {}) {
    return R"("attributes": {"POSITION": )" + positions + moreAttributes + R"(}, "indices": )" + gltf.indices;
}

/// The block, with its lower corners on joint 0 and its upper ones on `upperJoint`.
std::string addSkinnedBlock(GltfBuilder& gltf, std::uint8_t upperJoint) {
    std::vector<std::uint8_t> joints;
    std::vector<std::uint8_t> weights;
    for (const Float3& vertex : gltf.block.vertices) {
        joints.insert(joints.end(), {vertex[1] > 1 ? upperJoint : std::uint8_t(0), 0, 0, 0});
        weights.insert(weights.end(), {255, 0, 0, 0});
    }
    const std::string bytes = R"("componentType": 5121, "type": "VEC4", "count": 8)";
    const std::string jointsAt = gltf.accessor(joints, bytes);
    const std::string weightsAt = gltf.accessor(weights, bytes + R"(, "normalized": true)");
    return gltf.addMesh(
        blockWith(gltf, gltf.positions, ", \"JOINTS_0\": " + jointsAt + ", \"WEIGHTS_0\": " + weightsAt));
}

} // namespace

TEST_CASE("Quantised positions are read, plain and compressed with meshopt") {
    GltfBuilder gltf;
    std::vector<std::int16_t> shorts;
    for (const Float3& v : gltf.block.vertices)
        shorts.insert(shorts.end(),
                      {std::int16_t(v[0] * 8000), std::int16_t(v[1] * 8000), std::int16_t(v[2] * 8000), 0});
    std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(8, 8));
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), shorts.data(), 8, 8));
    const std::string view =
        GENERATE(false, true)
            ? gltf.add("bufferViews",
                       R"("buffer": 1, "byteLength": 64, "byteStride": 8, "extensions": {"EXT_meshopt_compression":
                  {"mode": "ATTRIBUTES", "count": 8, "byteStride": 8, )" +
                           gltf.rangeOf(packed) + "}}")
            : gltf.view(shorts, R"("byteStride": 8)");
    const std::string positions = gltf.add(
        "accessors", R"("componentType": 5122, "normalized": true, "type": "VEC3", "count": 8, "bufferView": )" + view);
    gltf.add("nodes",
             R"("scale": [4.095875, 4.095875, 4.095875], "mesh": )" + gltf.addMesh(blockWith(gltf, positions)));
    const Level level =
        importedGltf(gltf, R"("extensionsRequired": ["KHR_mesh_quantization", "EXT_meshopt_compression"])");
    CHECK(spans(level.bounds, kBlockLow, kBlockHigh));
    CHECK(level.warnings.empty());
}

TEST_CASE("A Draco mesh is read, whatever its textures are") {
    GltfBuilder gltf;
    draco::TriangleSoupMeshBuilder soup;
    soup.Start(12);
    const int attribute = soup.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const auto corner = [&](std::size_t i) { return gltf.block.vertices[gltf.block.triangles[i]].data(); };
    for (std::size_t i = 0; i < 36; i += 3)
        soup.SetAttributeValuesForFace(attribute, draco::FaceIndex(std::uint32_t(i / 3)), corner(i), corner(i + 1),
                                       corner(i + 2));
    draco::EncoderBuffer encoded;
    REQUIRE(draco::Encoder().EncodeMeshToBuffer(*soup.Finalize(), &encoded).ok());
    const std::string positions = gltf.add("accessors", R"("componentType": 5126, "type": "VEC3", "count": 8)");
    const std::string mesh =
        gltf.addMesh(R"("attributes": {"POSITION": )" + positions + R"(}, "extensions": {"KHR_draco_mesh_compression":
        {"attributes": {"POSITION": 0}, "bufferView": )" +
                     gltf.view(*encoded.buffer()) + "}}");
    gltf.add("nodes", "\"mesh\": " + mesh);
    gltf.add("textures", R"("extensions": {"EXT_texture_webp": {"source": 0}})");
    const Level level =
        importedGltf(gltf, R"("extensionsRequired": ["KHR_draco_mesh_compression", "EXT_texture_webp"])");
    CHECK(level.faceCount() == 12);
    CHECK(spans(level.bounds, kBlockLow, kBlockHigh));
    CHECK(level.warnings.empty());
}

TEST_CASE("A sparse accessor replaces elements of interleaved data") {
    GltfBuilder gltf;
    std::vector<Float3> interleaved;
    for (const Float3& vertex : gltf.block.vertices) interleaved.insert(interleaved.end(), {vertex, {99, 99, 99}});
    const std::string view = gltf.view(interleaved, R"("byteStride": 24)");
    const std::string places = gltf.view(std::vector<std::uint8_t>{5});
    const std::string values = gltf.view(std::vector<float>{0, 7, -2});
    const std::string positions =
        gltf.add("accessors", R"("componentType": 5126, "type": "VEC3", "count": 8, "bufferView": )" + view +
                                  R"(, "sparse": {"count": 1, "indices": {"componentType": 5121, "bufferView": )" +
                                  places + R"(}, "values": {"bufferView": )" + values + "}}");
    gltf.add("nodes", "\"mesh\": " + gltf.addMesh(blockWith(gltf, positions)));
    CHECK(spans(importedGltf(gltf).bounds, kBlockLow, {2, 7, -1}));
}

TEST_CASE("Morph targets apply at the mesh's weights, or at the node's own") {
    GltfBuilder gltf;
    std::vector<float> offsets;
    for (const Float3& vertex : gltf.block.vertices) offsets.insert(offsets.end(), {0, vertex[1], 0});
    const std::string target = gltf.floats(offsets, "VEC3", 8);
    const std::string mesh = gltf.addMesh(
        blockWith(gltf, gltf.positions) + R"(, "targets": [{"POSITION": )" + target + "}]", R"("weights": [0.5])");
    gltf.add("nodes", "\"mesh\": " + mesh);
    CHECK(importedGltf(gltf).bounds.high.y == 3);
    gltf.add("nodes", R"("weights": [1], "mesh": )" + mesh);
    CHECK(importedGltf(gltf).bounds.high.y == 4);
}

TEST_CASE("Each GPU instance is a node, and the node itself is none") {
    GltfBuilder gltf;
    const std::string places = gltf.floats({10, 0, 0, 20, 1, 0}, "VEC3", 2);
    const std::string turns = gltf.accessor(std::vector<std::int8_t>{0, 0, 0, 127, 0, 127, 0, 0},
                                            R"("componentType": 5120, "normalized": true, "type": "VEC4", "count": 2)");
    gltf.add("nodes", R"("name": "Wall", "mesh": 1, "translation": [0, 5, 0], "extensions": {"EXT_mesh_gpu_instancing":
        {"attributes": {"TRANSLATION": )" +
                          places + ", \"ROTATION\": " + turns + "}}}");
    const Level level = importedGltf(gltf);
    CHECK(spans(level.bounds, {8, 5, -3}, {22, 8, 3}));
    CHECK(level.parts.at(1).name == "Wall#2");
}

TEST_CASE("A skinned mesh stands where its bones are, and a rigid part on an animated bone is a body") {
    GltfBuilder gltf;
    const bool bends = GENERATE(false, true);
    gltf.add("nodes", R"("name": "Hinge", "translation": [0, 3, 0])");
    gltf.add("nodes", R"("name": "Post", "translation": [0, 3, 0])");
    gltf.add("nodes",
             R"("name": "Gate", "translation": [50, 0, 0], "skin": 0, "mesh": )" + addSkinnedBlock(gltf, bends));
    const std::vector<float> unbind{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1};
    std::vector<float> both = unbind;
    both.insert(both.end(), unbind.begin(), unbind.end());
    gltf.add("skins", R"("joints": [0, 1], "inverseBindMatrices": )" + gltf.floats(both, "MAT4", 2));
    CHECK(importedGltf(gltf).groups.size() == 1);
    gltf.animate("0", "translation", {0, 2}, gltf.floats({0, 3, 0, 4, 3, 0}, "VEC3", 2));
    const Level level = importedGltf(gltf);
    CHECK(spans(level.bounds, kBlockLow + up(2), kBlockHigh + up(2)));
    const auto* body = level.findGroup(bends ? "Gate" : "Hinge");
    REQUIRE(body);
    CHECK(body->faces.size() == 12);
    CHECK(level.warnings.empty());
    if (!bends) CHECK(level.poseAt(*body, 1).position.x == Approx(2));
}

TEST_CASE("Stepped and cubic keys, and rotations in shorts, play as the standard says") {
    GltfBuilder gltf;
    for (const std::string name : {"Step", "Cubic", "Turn"}) gltf.add("nodes", R"("mesh": 1, "name": ")" + name + "\"");
    gltf.animate("0", "translation", {0, 2}, gltf.floats({0, 0, 0, 0, 4, 0}, "VEC3", 2), "STEP");
    gltf.animate("1", "translation", {0, 2},
                 gltf.floats({0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0}, "VEC3", 6), "CUBICSPLINE");
    gltf.animate("2", "rotation", {0, 2},
                 gltf.accessor(std::vector<std::int16_t>{0, 0, 0, 32767, 0, 23170, 0, 23170},
                               R"("componentType": 5122, "normalized": true, "type": "VEC4", "count": 2)"));
    const Level level = importedGltf(gltf);
    const auto poseOf = [&](std::string_view body, double seconds) {
        return level.poseAt(*level.findGroup(body), seconds);
    };
    CHECK(poseOf("Step", 1.99).position.y == 0);
    CHECK(poseOf("Step", 2).position.y == 4);
    CHECK(poseOf("Cubic", 0.5).position.y == Approx(4 * 0.15625 + 2 * 0.140625));
    CHECK(yawBetween(kForward, rotate(poseOf("Turn", 1).rotation, kForward)) == Approx(45).margin(0.01));
}

TEST_CASE("A channel moves its own node, not a namesake in this scene or another") {
    GltfBuilder gltf;
    for (int i = 0; i < 3; ++i) gltf.add("nodes", R"("name": "Crate", "mesh": 1)");
    gltf.animate("1", "translation", {0, 2}, gltf.floats({9, 0, 0, 9, 4, 0}, "VEC3", 2));
    gltf.animate("2", "translation", {0, 2}, gltf.floats({0, 9, 0, 4, 9, 0}, "VEC3", 2));
    const Level level = importedGltf(gltf, R"("scenes": [{"nodes": [0, 1]}, {"nodes": [2]}])");
    REQUIRE(level.groups.size() == 2);
    CHECK(level.groups[1].body == "Crate#2");
    CHECK(spans(level.bounds, kBlockLow, {11, 2, -1}));
    CHECK_THAT(level.warnings.at(0), Mentions("only the file's default scene is read"));
}

TEST_CASE("A role is read from a single root, from a mesh, and from plain text") {
    const auto [node, mesh] =
        GENERATE(table<std::string, std::string>({{R"("name": "noclimb_Tower")", ""},
                                                  {R"("extras": "a remark")", R"("extras": {"piton_role": "block"})"},
                                                  {R"("extras": "by Ana\npiton_role = block")", ""},
                                                  {R"("extras": "{\"piton_role\": \"block\"}")", ""}}));
    GltfBuilder gltf;
    gltf.add("nodes", node + R"(, "children": [1])");
    gltf.add("nodes", "\"mesh\": " + gltf.addMesh(blockWith(gltf, gltf.positions), mesh));
    CHECK(importedGltf(gltf).parts.at(0).role == Role::Block);
}

TEST_CASE("Properties may be lists, and a node's win over its mesh's") {
    GltfBuilder gltf;
    const std::string mesh =
        gltf.addMesh(blockWith(gltf, gltf.positions), R"("extras": {"piton_tags": "dry", "piton_body": true})");
    gltf.add("nodes",
             R"("name": "Wall", "extras": {"piton_tags": ["wet", "old"], "piton_data_cost": [1, 2]}, "mesh": )" + mesh);
    const Level level = importedGltf(gltf);
    CHECK(level.parts.at(0).marks.tags == std::vector<std::string>{"wet", "old"});
    CHECK(level.parts.at(0).marks.data == Extras{{"cost", "[1,2]"}});
    CHECK(level.findGroup("Wall"));
}

TEST_CASE("Godot's helper nodes are no part of the level") {
    GltfBuilder gltf;
    for (const std::string name : {"Wall-col", "Deco-noimp", "Nav-navmesh.001", "Hide-occonly"})
        gltf.add("nodes", R"("mesh": 1, "name": ")" + name + "\"");
    const Level level = importedGltf(gltf);
    REQUIRE(level.parts.size() == 1);
    CHECK(level.parts[0].name == "Wall-col");
}

TEST_CASE("What is not honoured in a glTF is a warning that names it and the node") {
    GltfBuilder gltf;
    gltf.add("nodes", R"("name": "Wall", "mesh": 1, "extensions": {"ACME_displace": {}, "KHR_lights_punctual": {}})");
    gltf.animate("0", "scale", {0, 2}, gltf.floats({1, 1, 1, 1, 2, 1}, "VEC3", 2));
    const Level level =
        importedGltf(gltf, R"("extensionsUsed": ["ACME_displace", "ACME_terrain", "KHR_materials_unlit"])");
    REQUIRE(level.warnings.size() == 3);
    CHECK_THAT(level.warnings[0], Mentions("'Wall': its scale is animated"));
    CHECK_THAT(level.warnings[1], Mentions("'Wall': the extension ACME_displace"));
    CHECK_THAT(level.warnings[2], Mentions("the extension ACME_terrain"));
}

TEST_CASE("A damaged glTF is refused with the place in it") {
    GltfBuilder gltf;
    const std::string tooMany =
        gltf.add("accessors", R"("bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 9)");
    gltf.add("nodes", "\"mesh\": " + gltf.addMesh(blockWith(gltf, tooMany)));
    CHECK_THAT(complaintOf([&] { importedGltf(gltf); }),
               Mentions("level.gltf") && Mentions("accessors[4]: reaches past the end"));
    gltf.add("nodes", R"("children": [1])");
    CHECK_THAT(complaintOf([&] { importedGltf(gltf, R"("scenes": [{"nodes": [1]}])"); }),
               Mentions("nodes[1]: has two parents"));
}

} // namespace piton::test
