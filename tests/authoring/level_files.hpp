// Level files on disk, and what tests of several commands share.
#pragma once
#include "formats/text.hpp"
#include "tests/support/test_level.hpp"

namespace piton::test {

/// The text of the FileError that `work` throws; empty where it throws none.
inline std::string complaintOf(const std::function<void()>& work) {
    try {
        work();
    } catch (const FileError& error) {
        return error.what();
    }
    return {};
}

inline Level imported(const Path& file, const ImportSettings& flags = {}) {
    Recipe recipe = loadRecipe(file, {}, flags);
    return loadLevel(recipe, recipe.loadProfile());
}

inline std::vector<std::string> partNamesOf(const Level& level) {
    std::vector<std::string> names;
    names.reserve(level.parts.size());
    for (const Part& part : level.parts) names.push_back(part.name);
    return names;
}

/// Whether a box has these corners, to a millimetre.
inline bool spans(const Box& box, Vec3 low, Vec3 high) {
    UNSCOPED_INFO("from " << spelled(box.low) << " to " << spelled(box.high));
    return distance(box.low, low) < 1e-3 && distance(box.high, high) < 1e-3;
}

/// With the first `from` replaced.
inline std::string withReplaced(std::string text, const std::string& from, const std::string& to) {
    const std::size_t at = text.find(from);
    REQUIRE(at != std::string::npos);
    return text.replace(at, from.size(), to);
}

/// The buffer of `writeGltf`, whose block is so high.
inline std::string gltfBuffer(float height = 1) {
    TestLevel block;
    block.withBox({-1, 0, -1}, {1, height, 0});
    const ModelMesh& mesh = block.model().meshes[0];
    const std::vector<float> line{-1, 0, 0, 1, 0, 0};
    const std::vector<float> times{0, 2};
    const std::vector<float> places{10, 1, 0, 10, 3, 0};
    std::string bytes;
    const auto append = [&](const auto& items) {
        bytes.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(items[0]));
    };
    append(mesh.vertices);
    append(mesh.triangles);
    append(line);
    append(times);
    append(places);
    return bytes;
}

/// Writes yard.gltf and yard.bin. The meshes are 0, a block from (-1, 0, -1) to (1, 1, 0); 1, a line along X; 2, the
/// block in two materials; and 3, the block as a pipe by its material. The first `roots` nodes are the scene's.
inline Path writeGltf(const Scratch& folder, const std::string& nodes, int roots = 1, const std::string& more = {}) {
    std::string scene = "0";
    for (int i = 1; i < roots; ++i) scene += "," + std::to_string(i);
    folder.write("yard.bin", gltfBuffer());
    return folder.write("yard.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, )" + more + R"(
      "scenes": [{"nodes": [)" + scene + R"(]}], "nodes": [)" +
                                         nodes + R"(],
      "materials": [{"name": "Stone"}, {"name": "M_RustyPipe"}, {"name": "Moss"}],
      "meshes": [{"name": "Block", "primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]},
                 {"name": "Line", "primitives": [{"attributes": {"POSITION": 2}, "mode": 1}]},
                 {"name": "Kit", "primitives": [{"attributes": {"POSITION": 0}, "indices": 5, "material": 0},
                                                {"attributes": {"POSITION": 0}, "indices": 6, "material": 2}]},
                 {"name": "Tube", "primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 1}]}],
      "buffers": [{"uri": "yard.bin", "byteLength": 296}], "bufferViews": [{"buffer": 0, "byteLength": 296}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3"},
                    {"bufferView": 0, "byteOffset": 96, "componentType": 5125, "count": 36, "type": "SCALAR"},
                    {"bufferView": 0, "byteOffset": 240, "componentType": 5126, "count": 2, "type": "VEC3"},
                    {"bufferView": 0, "byteOffset": 264, "componentType": 5126, "count": 2, "type": "SCALAR"},
                    {"bufferView": 0, "byteOffset": 272, "componentType": 5126, "count": 2, "type": "VEC3"},
                    {"bufferView": 0, "byteOffset": 96, "componentType": 5125, "count": 18, "type": "SCALAR"},
                    {"bufferView": 0, "byteOffset": 168, "componentType": 5125, "count": 18, "type": "SCALAR"}]})");
}

/// For `more`: lifts a node from (10, 1, 0) to (10, 3, 0) in two seconds.
inline std::string gltfLiftOf(int node) {
    return R"("animations": [{"samplers": [{"input": 3, "output": 4}],
              "channels": [{"sampler": 0, "target": {"path": "translation", "node": )" +
           std::to_string(node) + "}}]}],";
}

inline const std::string kGltfFloor =
    R"({"name": "Floor", "mesh": 0, "translation": [0, -1, 20], "scale": [20, 1, 40]})";

/// A folder with yard.obj in it: a floor and a wall 3 m high.
struct YardFolder : Scratch {
    YardFolder() { writeWall(3); }
    void writeWall(double height, const std::string& name = "yard.obj") const {
        write(name, TestLevel{}.withFloor().withWall(height).obj());
    }
    std::string at(const std::string& name) const { return (*this / name).string(); }
    bool has(const std::string& name) const { return std::filesystem::exists(*this / name); }
    GraphDoc read(const std::string& name = "yard.piton.json") const { return readGraph(JsonFile(*this / name)); }

    /// Runs a command on yard.obj or its graph.
    Outcome run(const std::string& command, std::vector<std::string> words = {}) const {
        words.insert(words.begin(), {command, at(command == "bake" ? "yard.obj" : "yard.piton.json")});
        return piton(words);
    }
    void bake(const std::string& edits = {}) const {
        if (!edits.empty()) write("yard.edits.json", edits);
        const Outcome outcome = run("bake");
        INFO(outcome.err);
        REQUIRE(outcome.status == 0);
    }
};

} // namespace piton::test
