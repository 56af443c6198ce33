#include "authoring/render/picture.hpp"
#include "tests/authoring/level_files.hpp"

namespace piton::test {
namespace {

std::string writeClimbScenario(const YardFolder& yard) {
    return yard
        .write("climb.json", R"({"format": "piton-scenario", "seconds": 4,
      "start": {"position": [0, 0, 0.6], "facing": [0, 0, -1]},
      "input": [{"move": [0, 0, -1], "press": ["jump"]}, {"when": "anchor", "after": 0.3, "climb": [0, 1]}]})")
        .string();
}

} // namespace

TEST_CASE("Explain gives the actions at an edge, and the rule, figure and limit against the rest") {
    const YardFolder yard;
    yard.write("yard.obj", TestLevel{}.withFloor().withWall(1.6, 0.3).obj());
    yard.bake();
    const JsonFile answer(yard.run("explain", {"--at", "-1,1.6,0.1", "--format", "json"}).out, "answer");
    const Json vault = answer.root()["refusals"].items().back();
    CHECK(vault["action"].text() == "vault");
    CHECK(vault["rule"].text() == "vault.maxHeight");
    CHECK(vault["value"].number() == Approx(1.6).margin(0.01));
    CHECK(vault["limit"].number() == 1.25);
    CHECK_THAT(yard.run("explain", {"--at", "-1, 1.6, 0.1"}).out, Mentions("mantle: yes") && Mentions("hang: no"));
    CHECK(yard.run("explain", {"--at", "0,9,9"}).status == 1);
    CHECK_THAT(yard.run("explain", {"--at", "0,9"}).err, Mentions("should be X,Y,Z"));
}

TEST_CASE("Explain tells an edge that a designer removed from one that the rules refuse") {
    const YardFolder yard;
    yard.bake(R"({"remove": [{"at": [0, 3, 0]}]})");
    const JsonFile answer(yard.run("explain", {"--at", "0,3,0", "--format", "json"}).out, "answer");
    CHECK(answer.root()["actions"].items().empty());
    CHECK(answer.root()["refusals"].items().at(0)["rule"].text() == nameOf(Rule::Blocked));
}

TEST_CASE("Info counts a graph's anchors and transitions, and lists a level's nodes") {
    const YardFolder yard;
    yard.bake();
    const JsonFile info(yard.run("info", {"--format", "json"}).out, "info");
    CHECK(info.root()["anchors"].number() == double(yard.read().anchors.size()));
    CHECK(info.root()["links"].number() == double(yard.read().links.size()));
    CHECK_THAT(yard.run("info", {"--transitions"}).out, Mentions("ledge     ledge     corner left"));
    CHECK_THAT(piton({"info", yard.at("yard.obj")}).out, Mentions("'Wall': 12 triangles"));
}

TEST_CASE("A picture shows an anchor in its colour, unless a wall hides it") {
    const auto pixelsOfLedge = [](TestLevel level) {
        const Tile tile = level.withWall(3).bake();
        PictureOptions options{.camera = {.fieldOfView = 35}};
        options.camera.width = 200;
        options.camera.height = 200;
        options.camera.lookFrom({0, 4, 12}, {0, 3, 0});
        const Image image = drawPicture(tile.terrain->level, tile.doc, options);
        const Colour colour = anchorStyles()[styleOf(*anchorsAt(tile.doc, {0, 3, 0}).at(0), Profile{})].colour * 255;
        int count = 0;
        // The legend is at the foot.
        for (std::size_t i = 0; i < image.rgb.size() * 3 / 4; i += 3)
            count += distance({double(image.rgb[i]), double(image.rgb[i + 1]), double(image.rgb[i + 2])}, colour) < 20;
        return count;
    };
    CHECK(pixelsOfLedge({}) > 100);
    CHECK(pixelsOfLedge(TestLevel{}.withBox({-9, -9, 4}, {9, 12, 5})) == 0);
}

TEST_CASE("A rope that is held is drawn from its upper end through the hands, and a pipe is not") {
    AnchorDoc anchor{.type = "swingRope", .curve = {{{0, 1, 0}, {0, 6, 0}}, {kForward, kForward}}};
    Sketch sketch;
    sketchHeldRope(sketch, anchor, Profile{}, {{10, 0, 0}, {}}, {11.5, 4, 0});
    anchor.type = "pipe";
    sketchHeldRope(sketch, anchor, Profile{}, {}, {1.5, 4, 0});
    REQUIRE(sketch.size() == 1);
    CHECK(distance(sketch[0].a, {10, 6, 0}) < 0.001);
    CHECK(distance(sketch[0].b, {13, 2, 0}) < 0.001);
}

TEST_CASE("Render writes a PNG of the size asked for, but not over its graph") {
    const YardFolder yard;
    yard.bake();
    CHECK(yard.run("render", {"-o", yard.at("a.png"), "--width", "100", "--height", "80", "--view", "Top"}).status ==
          0);
    const std::string png = readFile(yard / "a.png");
    CHECK(png.starts_with("\x89PNG"));
    CHECK(png.substr(16, 8) == std::string{0, 0, 0, 100, 0, 0, 0, 80});
    CHECK(yard.run("render", {"-o", yard.at("yard.piton.json")}).status == 2);
}

TEST_CASE("A simulation gives one trace plain, with rollback and from the cooked graph") {
    const YardFolder yard;
    yard.writeWall(2.7);
    yard.bake();
    const std::string scenario = writeClimbScenario(yard);
    const Outcome plain = yard.run("simulate", {scenario, "--trace", yard.at("plain.jsonl")});
    CHECK_THAT(plain.out, Mentions("anchor 'Wall/") && Mentions("ends in ground at 0, 2.7"));
    const std::string trace = readFile(yard / "plain.jsonl");
    CHECK(std::count(trace.begin(), trace.end(), '\n') == 240);
    yard.run("simulate", {scenario, "--trace", yard.at("rolled.jsonl"), "--rollback", "7"});
    CHECK((readFile(yard / "rolled.jsonl") == trace));
    REQUIRE(yard.run("cook", {"-o", yard.at("game/yard.piton")}).status == 0);
    piton({"simulate", yard.at("game/yard.piton"), scenario, "--trace", yard.at("cooked.jsonl")});
    CHECK((readFile(yard / "cooked.jsonl") == trace));
}

TEST_CASE("A simulation on Jolt climbs the same wall, or says that the build has no Jolt") {
    const YardFolder yard;
    yard.writeWall(2.7);
    yard.bake();
    const Outcome outcome = yard.run("simulate", {writeClimbScenario(yard), "--physics", "jolt"});
#ifdef PITON_HAS_JOLT
    CHECK_THAT(outcome.out, Mentions("anchor 'Wall/") && Mentions("ends in ground at 0, 2.7"));
#else
    CHECK_THAT(outcome.err, Mentions("Jolt"));
#endif
    CHECK(yard.run("simulate", {writeClimbScenario(yard), "--physics", "havok"}).status == 2);
}

TEST_CASE("A cooked graph that is cut or damaged is refused by name") {
    const YardFolder yard;
    yard.bake();
    yard.run("cook", {"-o", yard.at("yard.piton")});
    std::string bytes = readFile(yard / "yard.piton");
    std::string cause = "damaged";
    SECTION("cut") {
        cause = "cut short";
        bytes.pop_back();
    }
    SECTION("damaged") {
        bytes[bytes.size() / 2] ^= 1;
    }
    const Outcome outcome = piton({"simulate", yard.write("bad.piton", bytes).string(), writeClimbScenario(yard)});
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, Mentions("bad.piton: ") && Mentions(cause));
}

TEST_CASE("A scenario that moves a body that the level lacks is refused by name") {
    const YardFolder yard;
    yard.bake();
    const Path scenario = yard.write("run.json", R"({"format": "piton-scenario", "start": {"position": [0, 0, 2]},
                                                     "motion": [{"body": "Lift", "keys": [{"at": 0}]}]})");
    const Outcome outcome = yard.run("simulate", {scenario.string()});
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, Mentions("run.json: ") && Mentions("'Lift'"));
}

} // namespace piton::test
