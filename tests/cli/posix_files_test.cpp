// Names that Windows cannot have, links, locks, and Make and Ninja in a shell.
#ifndef _WIN32
#include "tests/authoring/level_files.hpp"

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

TEST_CASE("Writing through a link changes its target and keeps the permissions") {
    const Scratch folder;
    const Path file = folder.write("real.json", "old");
    fs::permissions(file, fs::perms::owner_all);
    fs::create_symlink(file, folder / "link.json");
    writeFile(folder / "link.json", "new", Durability::HandWork);
    CHECK(fs::is_symlink(folder / "link.json"));
    CHECK(readFile(file) == "new");
    CHECK(fs::status(file).permissions() == fs::perms::owner_all);
}

} // namespace piton::test
#endif
