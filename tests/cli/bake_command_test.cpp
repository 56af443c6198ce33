#include "tests/authoring/level_files.hpp"

namespace piton::test {

TEST_CASE("A bake writes beside the level and says what it found") {
    const YardFolder yard;
    yard.write("yard.edits.json", R"({"remove": [{"id": "gone"}]})");
    const Outcome outcome = yard.run("bake");
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.out, Mentions("yard.piton.json") && Mentions("anchors  8 (8 ledge)"));
    CHECK_THAT(outcome.err, Mentions("warning: the removal of 'gone' matches no anchor. The edit is kept."));
    CHECK(yard.read().level.path == "yard.obj");
    CHECK(yard.run("bake", {"-q"}).out.empty());
}

TEST_CASE("A level gives the same bytes in any folder") {
    const YardFolder one;
    const YardFolder other;
    one.bake();
    other.bake();
    CHECK(readFile(one / "yard.piton.json") == readFile(other / "yard.piton.json"));
}

TEST_CASE("A wrong call exits 2 and says what is wrong") {
    const YardFolder yard;
    const auto [flag, value, cause] = GENERATE(
        table<std::string, std::string, std::string>({{"--scale", "0,01", "with a point for decimals"},
                                                      {"--scale", "0", "--scale: '0'"},
                                                      {"--up", "x", "--up"},
                                                      {"--shard", "3/2", "K from 1 to N"},
                                                      {"--shard", "2", "K/N"},
                                                      {"--shard", "1.5/2", "K/N"},
                                                      {"--edits", "gone.json", "gone.json: cannot be opened"},
                                                      {"--profile", "gone.json", "gone.json: cannot be opened"},
                                                      {"-o", "other.glb", "the name of a level"}}));
    const Outcome outcome = yard.run("bake", {flag, value});
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, Mentions(cause));
    CHECK_FALSE(yard.has("yard.piton.json"));
}

TEST_CASE("Help exits 0, and a missing or misspelt command 2") {
    CHECK(piton({"bake", "--help"}).status == 0);
    CHECK(piton({"render", "--help"}).out.find("Required. The PNG") != std::string::npos);
    CHECK(piton({}).status == 2);
    CHECK(piton({"bkae"}).err == "piton: 'bkae' is not a command. Did you mean 'bake'?\n");
}

TEST_CASE("No output may replace hand work") {
    const YardFolder yard;
    const std::string name = GENERATE("yard.edits.json", "hero.json");
    const auto [command, flag] = GENERATE(table<std::string, std::string>(
        {{"bake", "-o"}, {"bake", "--depfile"}, {"validate", "--write-baseline"}, {"cook", "-o"}}));
    yard.write("yard.edits.json", R"({"import": {"profile": "hero.json"}})");
    yard.write("hero.json", "{}");
    yard.bake();
    const std::string before = readFile(yard / name);
    CAPTURE(name, flag);
    CHECK_THAT(yard.run(command, {flag, yard.at(name)}).err, Mentions("is an input"));
    CHECK((readFile(yard / name) == before));
}

TEST_CASE("A level that has become unreadable leaves its older graph whole") {
    const YardFolder yard;
    yard.bake();
    const std::string before = readFile(yard / "yard.piton.json");
    yard.write("yard.obj", "");
    CHECK(yard.run("bake").status == 2);
    CHECK(readFile(yard / "yard.piton.json") == before);
}

TEST_CASE("A folder is mirrored, past a broken level and a broken project") {
    const YardFolder yard;
    yard.writeWall(3, "in/a/dock.obj");
    yard.writeWall(3, "in/b/park.obj");
    yard.writeWall(3, "in/c/dock.obj");
    yard.write("in/a/bad.glb", "nonsense");
    yard.write("in/a/._dock.obj", "nonsense");
    yard.write("in/b/piton.project.json", "{\"defualts\": {}}");
    const Outcome outcome = piton({"bake", yard.at("in"), "-o", yard.at("out")});
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, Mentions("bad.glb: cannot be read") && Mentions("Did you mean 'defaults'?"));
    CHECK_THAT(outcome.out, Mentions("4 graphs: 2 baked (0 from the cache), 2 failed"));
    CHECK(yard.read("out/c/dock.piton.json").level.path == "../../in/c/dock.obj");
}

TEST_CASE("Two levels with one output are refused before anything is written") {
    const YardFolder yard;
    yard.writeWall(3, "a.obj");
    yard.writeWall(2, "sub/yard.obj");
    const Outcome outcome =
        piton({"bake", yard.at("a.obj"), yard.at("yard.obj"), yard.at("sub/yard.obj"), "-o", yard.at("out")});
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, Mentions("both " + yard.at("yard.obj") + " and " + yard.at("sub/yard.obj")));
    CHECK_FALSE(yard.has("out"));
}

TEST_CASE("A level that is named twice is baked once") {
    const YardFolder yard;
    yard.writeWall(2, "dock.obj");
    CHECK_THAT(yard.run("bake", {yard.at(".")}).out, Mentions("2 graphs: 2 baked"));
}

TEST_CASE("Flags win over the edits' settings, and those over the project's") {
    const YardFolder yard;
    yard.write("piton.project.json", R"({"defaults": {"scale": 2}})");
    yard.bake();
    CHECK(actionsAt(yard.read(), {0, 6, 0}) != 0);
    yard.bake(R"({"import": {"scale": 3}})");
    CHECK(actionsAt(yard.read(), {0, 9, 0}) != 0);
    yard.run("bake", {"--scale", "0.5"});
    CHECK(actionsAt(yard.read(), {0, 1.5, 0}) != 0);
    CHECK(yard.run("validate").status == 0);
}

TEST_CASE("Each of a project's profiles gives a graph of its own") {
    const YardFolder yard;
    yard.write("piton.project.json", R"({"defaults": {"profiles": {"child": "people\\child.json"}}})");
    yard.write("people/child.json", R"({"climb": {"reach": 0.5}})");
    yard.bake();
    CHECK(yard.read().profile.climb.reach == 1);
    CHECK(yard.read("yard.child.piton.json").profile.climb.reach == 0.5);
    CHECK(piton({"validate", yard.at("yard.child.piton.json")}).status == 0);
}

TEST_CASE("A neighbour given as context blocks ledges, gets none, and can make the graph stale") {
    const YardFolder yard;
    yard.write("next.obj", TestLevel{}.withBox({3, 0, -5}, {9, 6, 2}).obj());
    yard.run("bake", {"--context", yard.at("next.obj")});
    CHECK(actionsAt(yard.read(), {0, 3, 0}) != 0);
    CHECK(actionsAt(yard.read(), {3, 3, -1.5}, {1, 0, 0}) == 0);
    CHECK(actionsAt(yard.read(), {6, 6, 2}) == 0);
    CHECK(yard.run("validate").status == 0);
    yard.write("next.obj", TestLevel{}.withBox({5, 0, -5}, {9, 6, 2}).obj());
    CHECK_THAT(yard.run("validate").out, Mentions("[stale-level]"));
}

TEST_CASE("The cache serves a bake again until the content of any input changes") {
    const YardFolder yard;
    const Path level = writeGltf(yard, kGltfFloor + R"(, {"name": "Wall", "mesh": 0, "scale": [3, 3, 3]})", 2);
    yard.write("hero.json", "{}");
    const auto isServed = [&] {
        const Outcome outcome =
            piton({"bake", level.string(), "--cache", yard.at("cache"), "--profile", yard.at("hero.json")});
        REQUIRE(outcome.status == 0);
        return outcome.out.find("(cached)") != std::string::npos;
    };
    REQUIRE_FALSE(isServed());
    const std::string first = readFile(yard / "yard.piton.json");
    std::filesystem::remove(yard / "yard.piton.json");
    REQUIRE(isServed());
    CHECK(readFile(yard / "yard.piton.json") == first);
    SECTION("the buffer") {
        yard.write("yard.bin", gltfBuffer(1.5F));
    }
    SECTION("the profile") {
        yard.write("hero.json", R"({"gravity": 5})");
    }
    SECTION("new edits") {
        yard.write("yard.edits.json", R"({"remove": [{"at": [0, 3, 0]}]})");
    }
    SECTION("a new project") {
        yard.write("piton.project.json", R"({"defaults": {"scale": 2}})");
    }
    CHECK_FALSE(isServed());
    CHECK((readFile(yard / "yard.piton.json") != first));
}

TEST_CASE("A damaged cache entry is baked again") {
    const YardFolder yard;
    yard.run("bake", {"--cache", yard.at("cache")});
    for (const auto& entry : std::filesystem::recursive_directory_iterator(yard / "cache"))
        if (entry.is_regular_file()) std::filesystem::resize_file(entry, entry.file_size() - 9);
    CHECK_THAT(yard.run("bake", {"--cache", yard.at("cache")}).out, !Mentions("(cached)"));
    CHECK(yard.run("bake", {"--check"}).status == 0);
}

TEST_CASE("A depfile lists the level, its buffer and its edits, escaped for Make") {
    const YardFolder yard;
    const Path level = writeGltf(yard, kGltfFloor);
    const Path edits = yard.write("my edits.json", "{}");
    piton({"bake", level.string(), "--edits", edits.string(), "--depfile", yard.at("yard.d")});
    CHECK_THAT(readFile(yard / "yard.d"), Mentions("yard.piton.json: \\\n") && Mentions("yard.gltf") &&
                                              Mentions("yard.bin") && Mentions("my\\ edits.json"));
}

TEST_CASE("A check writes nothing, and exits 1 for a graph that is missing or stale") {
    const YardFolder yard;
    CHECK_THAT(yard.run("bake", {"--check"}).out, Mentions("missing"));
    yard.bake();
    yard.write("yard.piton.json", withReplaced(readFile(yard / "yard.piton.json"), "\n", "\r\n"));
    CHECK(yard.run("bake", {"--check"}).status == 0);
    yard.writeWall(4);
    CHECK(yard.run("bake", {"--check"}).status == 1);
    CHECK(actionsAt(yard.read(), {0, 3, 0}) != 0);
}

TEST_CASE("Shards share the levels out, each to one") {
    const YardFolder yard;
    for (const std::string name : {"a", "b", "c"}) yard.writeWall(3, "in/" + name + ".obj");
    for (const std::string shard : {"1", "2"})
        CHECK(piton({"bake", yard.at("in"), "-o", yard.at(shard), "--shard", shard + "/2"}).status == 0);
    for (const std::string name : {"a", "b", "c"})
        CHECK(yard.has("1/" + name + ".piton.json") != yard.has("2/" + name + ".piton.json"));
}

} // namespace piton::test
