// What pipelines meet: wrong edits, odd names, deleted inputs and killed bakes.
#include "tests/authoring/level_files.hpp"
#include "tests/support/gltf_builder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace piton::test {
namespace {

namespace fs = std::filesystem;

int shellIn(const Scratch& folder, const std::string& command) {
    return std::system(("cd '" + (folder / "").string() + "' && (" + command + ") >log 2>&1").c_str());
}

} // namespace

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

TEST_CASE("A level with a backslash or a Latin-1 byte in its name is baked, cached and validated") {
    const std::string name = GENERATE("back\\slash", "T\xfcr", "h\xf6he/yard");
    const YardFolder folder;
    folder.writeWall(3, name + ".obj");
    const std::vector<std::string> bake{"bake",    folder.at(name + ".obj"), "-o", folder.at("out.piton.json"),
                                        "--cache", folder.at("cache")};
    REQUIRE(piton(bake).status == 0);
    CHECK_THAT(piton(bake).out, Mentions("(cached)"));
    const std::string graph = readFile(folder / "out.piton.json");
    CHECK(graph == validUtf8(graph));
    CHECK(piton({"validate", folder.at("out.piton.json"), "--werror"}).status == 0);
}

TEST_CASE("Make and Ninja bake again just when an input changes or goes, whatever is in its path") {
    const std::string odd = GENERATE("plain", "a b#c$d", "a:b", "a;b=c|d&e'f");
    const std::string tool = GENERATE("make", "ninja");
    CAPTURE(odd, tool);
    const YardFolder folder;
    folder.writeWall(3, odd + "/yard.obj");
    const Path edits = folder.write(odd + "/yard.edits.json", "{}");
    REQUIRE(piton({"bake", folder.at(odd + "/yard.obj"), "-o", folder.at("out.json"), "--depfile", folder.at("out.d")})
                .status == 0);
    // The recipe only leaves a mark, since the test needs to know just whether it runs.
    const std::string target = folder.at("out.json");
    folder.write("Makefile", target + ":\n\ttouch $@ ran\n-include out.d\n");
    folder.write("build.ninja",
                 "rule bake\n  command = touch $out ran\n  depfile = out.d\nbuild " + target + ": bake\n");
    const auto runs = [&] {
        REQUIRE(shellIn(folder, tool) == 0);
        return fs::remove(folder / "ran");
    };
    runs();
    CHECK_FALSE(runs());
    fs::last_write_time(edits, fs::last_write_time(target) + std::chrono::seconds(5));
    CHECK(runs());
    fs::last_write_time(edits, fs::last_write_time(target) - std::chrono::seconds(5));
    CHECK_FALSE(runs());
    fs::remove(edits);
    CHECK(runs());
}

TEST_CASE("Make knows a graph in the depfile, whatever is in its path") {
    const YardFolder folder;
    const std::string target = folder.at("a:b;c=d&e'f g/out.json");
    REQUIRE(folder.run("bake", {"-o", target, "--depfile", folder.at("out.d")}).status == 0);
    folder.write("Makefile", "-include out.d\n%.json:\n\ttouch ran\n");
    fs::last_write_time(folder / "yard.obj", fs::last_write_time(target) + std::chrono::seconds(5));
    CHECK(shellIn(folder, "make") == 0);
    CHECK(folder.has("ran"));
}

TEST_CASE("A bake clears the temporary files that a kill left, but not those still being written") {
    const YardFolder folder;
    folder.write(".piton-1-0.tmp", "half a graph");
    folder.write("notes.tmp", "somebody else's");
    const int inUse = ::open(folder.write(".piton-2-0.tmp", "").c_str(), O_WRONLY);
    REQUIRE(::flock(inUse, LOCK_EX) == 0);
    folder.bake();
    ::close(inUse);
    CHECK_FALSE(folder.has(".piton-1-0.tmp"));
    CHECK(folder.has(".piton-2-0.tmp"));
    CHECK(folder.has("notes.tmp"));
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
