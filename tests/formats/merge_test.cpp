#include "formats/edits_merge.hpp"

#include "tests/support/test_level.hpp"

namespace piton::test {
namespace {

MergedEdits mergedTexts(const std::string& base, const std::string& ours, const std::string& theirs) {
    const auto read = [](const std::string& text) { return readEdits(JsonFile(text, "edits")); };
    return mergeEdits(read(base), read(ours), read(theirs));
}

std::string routeWith(const std::string& from, const std::string& to) {
    return R"({"routes": [{"id": "up", "from": )" + from + R"(, "to": )" + to + "}]}";
}

} // namespace

TEST_CASE("Changes to different fields, settings and entries are all kept") {
    const MergedEdits fields =
        mergedTexts(routeWith("[0,0,0]", "[1,1,1]"), routeWith("[5,0,0]", "[1,1,1]"), routeWith("[0,0,0]", "[1,7,1]"));
    CHECK(fields.conflicts.empty());
    CHECK(fields.edits.routes.at(0).from.x == 5);
    CHECK(fields.edits.routes.at(0).to.y == 7);
    const MergedEdits lists = mergedTexts(
        R"({"remove": [{"at": [1,1,1]}, {"at": [2,2,2]}]})",
        R"({"profile": {"climb.reach": 1.2}, "only": [], "remove": [{"at": [2,2,2]}, {"at": [3,3,3]}]})",
        R"({"profile": {"climb.speed": 2}, "remove": [{"at": [1,1,1]}, {"at": [3,3,3]}, {"at": [4,4,4]}]})");
    CHECK(lists.conflicts.empty());
    CHECK(lists.edits.keepsOnly);
    CHECK(lists.edits.remove.size() == 2);
    CHECK(patched({}, lists.edits.profile).climb.reach + patched({}, lists.edits.profile).climb.speed == Approx(3.2));
}

TEST_CASE("A conflict names its entry, and loses nobody's work") {
    const std::string base = routeWith("[0,0,0]", "[1,1,1]");
    const std::string ours = routeWith("[5,0,0]", "[1,1,1]");
    const std::string theirs = routeWith("[6,0,0]", "[1,1,1]");
    const auto [merged, words, routes] = GENERATE_COPY(
        table<MergedEdits, std::string, std::size_t>({{mergedTexts(base, ours, theirs), "theirs is [6,0,0]", 1},
                                                      {mergedTexts(base, "{}", ours), "deleted", 1},
                                                      {mergedTexts("{}", ours, theirs), "'up-theirs'", 2}}));
    REQUIRE(merged.conflicts.size() == 1);
    CHECK_THAT(merged.conflicts[0], Mentions("'up'") && Mentions(words));
    REQUIRE(merged.edits.routes.size() == routes);
    CHECK(merged.edits.routes[0].from.x == 5);
}

TEST_CASE("piton merge keeps both sides' comments, takes an empty base, and leaves OURS alone if THEIRS is broken") {
    const Scratch folder;
    const std::string base = folder.write("base", "").string();
    const std::string ours =
        folder.write("ours", "{\"starts\": [{\"id\": \"a\", \"position\": [0,0,0]}] // mine\n}").string();
    const std::string theirs =
        folder.write("theirs", "{\"starts\": [\n// yours\n{\"id\": \"b\", \"position\": [1,0,0]}]}").string();
    REQUIRE(piton({"merge", base, ours, theirs}).status == 0);
    const std::string merged = readFile(ours);
    CHECK_THAT(merged, Mentions("// mine") && Mentions("// yours\n  {\"id\": \"b\""));
    folder.write("theirs", "{\"starts\": [");
    CHECK(piton({"merge", base, ours, theirs}).status == 2);
    CHECK(readFile(ours) == merged);
}

} // namespace piton::test
