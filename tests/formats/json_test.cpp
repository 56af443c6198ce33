#include "formats/project_file.hpp"
#include "formats/text.hpp"
#include "tests/authoring/level_files.hpp"

#include <locale>

namespace piton::test {
namespace {

Edits editsIn(const std::string& text) {
    return readEdits(JsonFile(text, "yard.edits.json"));
}

std::string asUtf16(std::u16string_view text, bool bigEndian) {
    std::string bytes;
    for (const char16_t code : text) bytes += {char(bigEndian ? code >> 8 : code), char(bigEndian ? code : code >> 8)};
    return bytes;
}

struct DecimalComma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
};

} // namespace

TEST_CASE("JSON that is not UTF-8, and has no byte-order mark, is refused with its line and the cure") {
    CHECK_THROWS_WITH(editsIn("{\n\"remove\": [{\"id\": \"T\xfcr\"}]}"),
                      Mentions("line 2") && Mentions("Save the file as UTF-8"));
    CHECK_THROWS_WITH(editsIn(asUtf16(u"{}", false)), Mentions("line 1") && Mentions("Save the file as UTF-8"));
    CHECK_THROWS_WITH(editsIn("\xff\xfe" + asUtf16(u"{\xd800}", false)), Mentions("not valid UTF-16"));
}

TEST_CASE("A byte of a name that is not UTF-8 becomes the letter that earlier releases made of it") {
    CHECK(validUtf8("Fa\xe7"
                    "ade \x80 Tür") == "Façade € Tür");
}

TEST_CASE("JSON reads the same however it was saved") {
    const std::string plain = R"({"remove": [{"id": "Tür", "at": [0, 1.5, 0]}], "import": {"up": "z"}})";
    const std::u16string wide = uR"({"remove": [{"id": "Tür", "at": [0, 1.5, 0]}], "import": {"up": "z"}})";
    const std::string saved[] = {plain,
                                 "\xef\xbb\xbf" + plain,
                                 "\xff\xfe" + asUtf16(wide, false),
                                 "\xfe\xff" + asUtf16(wide, true),

                                 withReplaced(plain, "ü", "\\u00fc"),
                                 withReplaced(plain, "], \"import", "],\r\n\t\"import") + "\r\n",
                                 "// It's the yard's.\n" + withReplaced(plain, "1.5", "/* \"high\" */ 1.5"),
                                 withReplaced(plain, "0]}]", "0,],}, // last\n]"),
                                 withReplaced(plain, "\"z\"", "\"Z\"")};
    for (const std::string& text : saved) {
        CAPTURE(&text - saved);
        const Edits edits = editsIn(text);
        REQUIRE(edits.remove.size() == 1);
        CHECK(edits.remove[0].target.id == "Tür");
        CHECK(edits.remove[0].target.at == Vec3{0, 1.5, 0});
        CHECK(edits.import.up == UpAxis::Z);
    }
}

TEST_CASE("What looks like a comment or a trailing comma inside a name is left alone") {
    CHECK(editsIn(R"({"remove": [{"id": "a//b /* c */ ,] \" 'd'"}]})").remove.at(0).target.id ==
          R"(a//b /* c */ ,] " 'd')");
}

TEST_CASE("A locale with a decimal comma changes no file") {
    const TestLevel level = TestLevel{}.withFloor().withBox({1000.25, 0, 0}, {1003.5, 2.75, 3});
    const std::string expected = writeGraph(level.bake().doc);
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
    const std::string baked = writeGraph(level.bake().doc);
    const std::string again = writeGraph(readGraph(JsonFile(expected, "g")));
    std::locale::global(before);
    CHECK(baked == expected);
    CHECK(again == expected);
}

TEST_CASE("A mistake in JSON is reported with its file, line, key and cure") {
    const auto [text, place, cure] = GENERATE(table<std::string, std::string, std::string>(
        {{"{\n\"remvoe\": []}", "line 2: remvoe", "Did you mean 'remove'?"},
         {"{\n\"Remove\": []}", "line 2: Remove", "Did you mean 'remove'?"},
         {"{\"profile\": {\n\"vault\": {\n\"maxHieght\": 1}}}", "line 3: profile.vault.maxHieght", "'maxHeight'?"},
         {"{\"add\": [],\r\n\r\n\"add\": []}", "line 3: the key 'add' is given twice, first on line 1", "Keep one."},
         {"{\"profile\": {\"vault.maxHeight\": 1,\n\"vault\": {\"maxHeight\": 1}}}", "line 1", "given twice"},
         {"{\"profile\": {\n\"body\": {\"radius\": -1}}}", "line 2: profile.body.radius: -1 is out of range", "Use a"},
         {"{\"import\": {\"scale\": \"0,01\"}}", "line 1: import.scale", "no quotes or unit"},
         {"{\"import\": {\"up\": \"x\"}}", "line 1: import.up", "Use y or z."},
         {"{\n<<<<<<< HEAD\n\"add\": []\n=======\n>>>>>>> other\n}", "line 2", "Resolve the conflict"},
         {"{\n\"add\": []\n\"remove\": []}", "line 3", "missing comma"},
         {"{\r\"add\": []\r\"remove\": []}", "line 3", "missing comma"},
         {"{\n\"add\": [", "line 2", "cut short"},
         {"{\n'add': []}", "line 2", "double quotes"},
         {"{\n“add”: []}", "line 2", "curly"},
         {"{\n/* open", "line 2", "Close it"},
         {" \n", "is empty", "write {}"},
         {std::string(100000, '['), "line 1: it is nested more than", "check that it is the right one"},
         {"{\"format\": \"piton-edits\",\n\"version\": 2, \"ad\": 1}", "line 2: version", "Update Piton."},
         {"{\"format\": \"piton-graph\"}", "line 1: format: this is not a Piton edits file", "right file"}}));
    const std::string complaint = complaintOf([bytes = text] { editsIn(bytes); });
    CHECK_THAT(complaint, Mentions("yard.edits.json: " + place));
    CHECK_THAT(complaint, Mentions(cure));
}

TEST_CASE("A wrong entry of the edits is set aside with its line, and written back in its place") {
    const Edits edits = editsIn(R"({"remove": [{"id": "a"},
        {"id": "b", "at": [1, 2], "ticket": 7},
        {"id": "c"}], "routes": [{"id": "r", "from": [0, 0, 0], "to": [1, 0, 0]}, {"id": "r", "from": [0, 0, 0], "to": [2, 0, 0]}, 5]})");
    CHECK(edits.remove.size() == 2);
    CHECK(edits.routes.size() == 1);
    const std::vector<InvalidEdit> invalid = invalidEdits(edits);
    REQUIRE(invalid.size() == 3);
    CHECK(invalid[0].line == 2);
    CHECK_THAT(invalid[0].message, Mentions("remove[1] 'b'.at") && Mentions("three"));
    CHECK_THAT(invalid[1].message, Mentions("'r' is used twice"));
    const std::string written = writeEdits(edits);
    CHECK_THAT(written, Mentions("{\"id\": \"a\"},\n  {\"at\":[1,2],\"id\":\"b\",\"ticket\":7},\n  {\"id\": \"c\"}"));
    CHECK(writeEdits(editsIn(written)) == written);
}

TEST_CASE("Any number of wrong entries is set aside") {
    std::string text = "{\"remove\": [";
    for (int i = 0; i < 300; ++i) text += "{\"at\": 1},\n";
    const Edits edits = editsIn(text + "{\"id\": \"a\"}]}");
    CHECK(edits.remove.at(0).line == 301);
    CHECK(edits.setAside.at(299).line == 300);
    CHECK_THAT(edits.setAside.at(299).fault, Mentions("remove[299]") && Mentions("three"));
}

TEST_CASE("A Git LFS pointer, a folder and a missing file are each named for what they are") {
    const Scratch folder;
    const Path pointer = folder.write("sub/a.json", "version https://git-lfs.github.com/spec/v1\noid sha256:00\n");
    CHECK_THAT(complaintOf([&] { readFile(pointer); }), Mentions("a.json: is a Git LFS pointer"));
    CHECK_THAT(complaintOf([&] { readFile(folder / "sub"); }), Mentions("sub: is a folder"));
    CHECK_THAT(complaintOf([&] { readFile(folder / "b.json"); }), Mentions("b.json: cannot be opened"));
    CHECK_THAT(complaintOf([&] { readFile(pointer, 10); }), Mentions("over the limit"));
}

TEST_CASE("The sample's graph is written back as it was read, one anchor to a line") {
    const std::string text = writeGraph(courtyard().doc);
    const JsonFile file(text, "courtyard.piton.json");
    CHECK(writeGraph(readGraph(file)) == text);
    const std::vector<int> lines = file.linesOf("anchors");
    REQUIRE(lines.size() == courtyard().doc.anchors.size());
    CHECK(lines.back() - lines.front() + 1 == int(lines.size()));
}

TEST_CASE("Edits are written back with every entry, and with the keys that other tools added") {
    const std::string written =
        writeEdits(editsIn(R"({"studio": {"ticket": 7}, "import": {"scale": 0.01, "owner": "Al"},
      "profile": {"climb": {"leapUp": 2}}, "roles": [{"material": "Ivy*", "role": "climbable", "reason": 1}],
      "add": [{"id": "drain", "type": "pipe", "points": [[0, 0, 0], [0, 6, 0]], "normals": [[0, 0, 1], [0, 0, 1]],
               "node": "House", "date": "May", "tags": ["wet"], "data": {"grip": 0.5}, "reason": 2}],
      "remove": [{"span": [[0, 3, 0], [1, 3, 0]], "mesh": "Kit", "reason": 3}],
      "change": [{"at": [0, 3, 0], "set": {"actions": [], "tags": [], "reason": 4}, "reason": 5}],
      "links": [{"from": "a", "to": {"at": [1, 2, 3]}, "move": "leap", "profile": {"climb.leapSide": 4}, "reason": 6}],
      "volumes": [{"centre": [0, 1, 0], "size": [1, 2, 3], "yaw": 30, "reason": 7}],
      "starts": [{"position": [0, 0, 4], "facing": [1, 0, 0], "reason": 8}],
      "routes": [{"id": "out", "from": [0, 0, 0], "to": [9, 0, 0], "expect": "unreachable", "reason": 9}]})"));
    const Edits edits = editsIn(written);
    CHECK(writeEdits(edits) == written);
    for (int reason = 1; reason <= 9; ++reason) CHECK_THAT(written, Mentions("\"reason\": " + std::to_string(reason)));
    CHECK(edits.extras == Extras{{"studio", R"({"ticket":7})"}});
    CHECK(edits.importExtras == Extras{{"owner", "\"Al\""}});
    CHECK(edits.add.at(0).frame.node == "House");
    CHECK(edits.add.at(0).data == R"({"grip":0.5})");
    CHECK(edits.remove.at(0).target.span.size() == 2);
    CHECK(edits.change.at(0).set.actions == Actions(0));
    CHECK(edits.change.at(0).set.tags.has_value());
    CHECK(edits.links.at(0).overrides.at("climb.leapSide") == 4);
    CHECK(edits.volumes.at(0).box.yaw == 30);
    CHECK(edits.starts.at(0).facing == Vec3{1, 0, 0});
    CHECK_FALSE(edits.routes.at(0).reachable);
}

TEST_CASE("A profile keeps its figures, types and clips when written, and the defaults for the rest") {
    const Scratch folder;
    const Profile first = loadProfile(folder.write("a.json", R"({"vault.maxHeight": 1.1, "air": {"mantle": "ALL"},
      "types": {"rope": {"stance": "climb", "speed": 0.5}},
      "clips": [{"move": "leap", "from": "rope", "direction": "up", "name": "RopeLeap", "duration": 0.8}]})"));
    const Profile again = loadProfile(folder.write("b.json", toJson(first, 1).text()));
    CHECK(again.vault.maxHeight == 1.1);
    CHECK(again.vault.maxDepth == 0.6);
    CHECK(again.air.mantle == AirMantle::All);
    CHECK(again.types.back().name == "rope");
    CHECK(again.types.back().stance == Stance::Climb);
    CHECK(again.clips.size() == Profile{}.clips.size() + 1);
    CHECK(again.clips.back().duration == 0.8);
    CHECK_THAT(complaintOf([&] { loadProfile(folder.write("c.json", R"({"body": {"crouchHeight": 1.9}})")); }),
               Mentions("c.json") && Mentions("body.crouchHeight"));
}

TEST_CASE("A scenario is written back as it was read") {
    const std::string written = writeScenario(readScenario(JsonFile(R"({"format": "piton-scenario", "rate": 30,
      "start": {"attach": [0, 3, 0]}, "input": [{"when": "Anchor", "after": 0.5, "climb": [1, 0], "press": "JUMP"}],
      "motion": [{"body": "Lift", "pivot": [0, 0, 0], "keys": [{"at": 0}, {"at": 4, "yaw": 720}]}],
      "props": [{"min": [0, 0, 0], "max": [1, 1, 1], "climbable": false}]})",
                                                                    "run.json")));
    const Scenario scenario = readScenario(JsonFile(written, "run.json"));
    CHECK(scenario.rate == 30);
    CHECK(scenario.start.attached);
    CHECK(scenario.input.at(0).when == "Anchor");
    CHECK(scenario.input.at(0).input.jump);
    CHECK(scenario.input.at(0).input.climbRight == 1);
    CHECK(scenario.motion.at(0).pivot == Vec3{});
    CHECK(scenario.motion.at(0).keys.at(1).yaw == 720);
    CHECK_FALSE(scenario.props.at(0).climbable);
}

TEST_CASE("In a project, a later entry wins over an earlier one and over the defaults") {
    const Project project = readProject(JsonFile(R"({"defaults": {"scale": 2, "up": "z"},
      "levels": [{"match": "city/*", "scale": 3}, {"match": "*/Dock.obj", "scale": 4, "bodies": "Crane"}]})",
                                                 "piton.project.json"));
    CHECK(project.settingsFor("yard.obj").import.scale == 2);
    CHECK(project.settingsFor("city/park.obj").import.scale == 3);
    CHECK(project.settingsFor("city/dock.obj").import ==
          ImportSettings{.scale = 4, .up = UpAxis::Z, .bodies = {"Crane"}});
}

TEST_CASE("A question mark in a glob stands for one letter of any script") {
    CHECK(matchesGlob("t?r*", "Tür.001"));
    CHECK(matchesGlob("*?_lod?", "壁_LOD1"));
    CHECK_FALSE(matchesGlob("T??r", "Tür"));
    CHECK_FALSE(matchesGlob("*??", "壁"));
}

TEST_CASE("A figure is written with the fewest digits that read back as it") {
    const auto written = [](double value) {
        std::string text;
        appendJson(text, value);
        return text;
    };
    const std::pair<double, std::string> settings[] = {{0, "0"},
                                                       {-0.0, "0"},
                                                       {-7, "-7"},
                                                       {0.0001, "0.0001"},
                                                       {-0.05, "-0.05"},
                                                       {12.3004, "12.3004"},
                                                       {0.00005, "0.00005"},
                                                       {1e9, "1000000000"},
                                                       {0.1 + 0.2, "0.30000000000000004"},
                                                       {999999999.9999, "999999999.9999"},
                                                       {1e20, "1e+20"},
                                                       {std::numeric_limits<double>::quiet_NaN(), "0"}};
    for (const auto& [value, text] : settings) CHECK(written(value) == text);
}

} // namespace piton::test
