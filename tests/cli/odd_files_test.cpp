// What pipelines meet: wrong edits, odd names, and files that are in use.
#include "tests/authoring/level_files.hpp"
#include "tests/support/gltf_builder.hpp"

#include <fstream>
#include <future>

namespace piton::test {

TEST_CASE("A wrong edit does not keep a level shut: the bake warns, and validate reports it") {
    const YardFolder folder;
    folder.write("yard.edits.json", R"({"remove": [{"at": [0, 3, 0]}], "add": [
      {"id": "short", "points": [[0, 2, 0]], "normals": []},
      {"id": "rope", "type": "rope", "points": [[0, 2, 0]], "normals": [[0, 0, 1]]},
      {"id": "flat", "points": [[0, 2, 0]], "normals": [[0, 1, 0]]}]})");
    const Outcome baked = folder.run("bake");
    CHECK(baked.status == 0);
    CHECK_THAT(baked.err, Mentions("yard.edits.json: line 2: add[0] 'short'.normals") &&
                              Mentions("line 3: add 'rope': the type") && Mentions("straight up or down"));
    CHECK(anchorsAt(folder.read(), {0, 3, 0}).empty());
    CHECK_FALSE(folder.read().find("rope"));
    const Outcome validated = folder.run("validate");
    CHECK(validated.status == 1);
    CHECK_THAT(validated.out,
               Mentions("yard.edits.json:2: error") && Mentions("[invalid-edit]") && Mentions("2 errors, 1 warning"));
}

TEST_CASE("A level is baked, cached and validated where its path has spaces and letters of any script") {
    const YardFolder folder;
    const std::string level = "mein Höhlenlevel/洞窟 двор.obj";
    folder.writeWall(3, level);
    const std::vector<std::string> bake{"bake", folder.at(level), "--cache", folder.at("caché")};
    REQUIRE(piton(bake).status == 0);
    CHECK_THAT(piton(bake).out, Mentions("(cached)"));
    const std::string graph = folder.at("mein Höhlenlevel/洞窟 двор.piton.json");
    CHECK_THAT(readFile(graph), Mentions("\"洞窟 двор.obj\"") && !Mentions("\r"));
    CHECK(piton({"validate", graph, "--werror"}).status == 0);
}

TEST_CASE("A file is replaced whole, also while a reader has it open for a moment") {
    const Scratch folder;
    const Path file = folder.write("yard.piton.json", "old");
    folder.write(".piton-1-0.tmp", "half a graph");
    std::ifstream reader(file);
    auto writing = std::async(std::launch::async, [&] { writeFile(file, "new", Durability::HandWork); });
    writing.wait_for(std::chrono::milliseconds(200));
    CHECK(std::string(std::istreambuf_iterator(reader), {}) == "old");
    reader.close();
    writing.get();
    CHECK(readFile(file) == "new");
    clearAbandonedFiles(file.parent_path());
    CHECK(std::distance(std::filesystem::directory_iterator(file.parent_path()), {}) == 1);
}

TEST_CASE("JUnit names are unique and its text is legal XML; SARIF rules are fully described") {
    const YardFolder folder;
    folder.bake(R"({"remove": [{"id": "a\uffff\u0001<"}, {"id": "b"}, {"id": "c"}]})");
    const std::string junit = folder.run("validate", {"--format", "junit"}).out;
    CHECK_THAT(junit, Mentions("yard.edits.json:1\"") && Mentions("yard.edits.json:1 (2)\"") &&
                          Mentions("yard.edits.json:1 (3)\""));
    CHECK_THAT(junit, Mentions("a\ufffd &lt;"));
    const JsonFile sarif(folder.run("validate", {"--format", "sarif"}).out, "report");
    for (const Json& rule : sarif.root()["runs"].items()[0]["tool"]["driver"]["rules"].items())
        CHECK_THAT(rule["fullDescription"]["text"].text(), Mentions(rule["shortDescription"]["text"].text()));
}

TEST_CASE("An export warns where it is empty") {
    const YardFolder folder;
    REQUIRE(folder.run("bake").status == 0);
    const auto warningOf = [&](const std::string& what) {
        return folder.run("export", {"--what", what, "-o", folder.at("out.glb")}).err;
    };
    CHECK_THAT(warningOf("volumes"), Mentions("it is empty, since the level has no volumes"));
    CHECK(warningOf("anchors").empty());
}

TEST_CASE("Exported anchors lie on the level's own file, whatever its scale and up axis") {
    const Scratch folder;
    GltfBuilder gltf;
    gltf.add(
        "nodes",
        R"("name": "Export", "rotation": [0.70710678, 0, 0, 0.70710678], "scale": [50, 50, 50], "children": [1, 2])");
    gltf.add("nodes", R"("mesh": 0)");
    gltf.add("nodes", R"("mesh": 1)");
    const std::string graph = (folder / "level.piton.json").string();
    REQUIRE(piton({"bake", gltf.write(folder).string(), "--scale", "0.02", "--up", "z"}).status == 0);
    const auto exportedBounds = [&](std::vector<std::string> words) {
        words.insert(words.begin(), {"export", graph, "-o", (folder / "anchors.glb").string()});
        REQUIRE(piton(words).status == 0);
        const Model model = readModel(folder / "anchors.glb");
        Box box;
        for (const ModelNode& node : model.nodes)
            for (const std::uint32_t mesh :
                 node.name.starts_with("nodes[2]") ? node.meshes : std::vector<std::uint32_t>{})
                for (const Float3& vertex : model.meshes[mesh].vertices) box.add(node.local.point(widened(vertex)));
        return box;
    };
    CHECK(spans(exportedBounds({}), {-100, 50, 100}, {100, 150, 100}));
    CHECK(spans(exportedBounds({"--metres"}), {-2, 2, -3}, {2, 2, -1}));
}

} // namespace piton::test
