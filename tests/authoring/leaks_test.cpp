#include "authoring/routes/floors.hpp"
#include "authoring/routes/gap.hpp"
#include "authoring/routes/min_cut.hpp"
#include "authoring/validate/check_leaks.hpp"
#include "tests/authoring/findings.hpp"
#include "tests/runtime/play.hpp"

namespace piton::test {
namespace {

const std::string kYardBounds = R"("starts": [{"position": [0, 0, 0]}],
    "volumes": [{"id": "outside", "kind": "outOfBounds", "centre": [0, 2, -12], "size": [28, 6, 3.2]}])";

/// Its walls are too high for a jump from the ground.
TestLevel walledYard() {
    return TestLevel{}
        .withFloor(13)
        .withBox({-9, 0, -9}, {9, 3.5, -8}, "North")
        .withBox({-9, 0, 8}, {9, 3.5, 9}, "South")
        .withBox({-9, 0, -8}, {-8, 3.5, 8}, "West")
        .withBox({8, 0, -8}, {9, 3.5, 8}, "East");
}

Tile curedBy(const Tile& tile, const std::vector<Finding>& findings) {
    MoreEdits more;
    for (const Finding& finding : findings) {
        REQUIRE(finding.cure);
        append(more[0], finding.cure->entries);
    }
    return Trials({&tile, 1}, {}).with(more)->tiles.front();
}

} // namespace

TEST_CASE("The cheapest cut is found, and of equal ones that nearest to the sink") {
    FlowNetwork network(5);
    network.addEdge(0, 1, 3);
    network.addEdge(1, 2, 2);
    network.addEdge(1, 3, 1);
    network.addEdge(2, 4, 9);
    network.addEdge(3, 4, 9);
    CHECK(network.sinkSide(0, 4) == std::vector{false, false, true, true, true});
}

TEST_CASE("Two crates by the walls are two leaks, and their cures close both", "[slow]") {
    CHECK(findingsWith(Code::OutOfBounds, walledYard().withEdits("{" + kYardBounds + "}").bake()).empty());
    const Tile tile = walledYard()
                          .withBox({2, 0, -8}, {4, 1.2, -6.5}, "CrateA")
                          .withBox({-4, 0, 6.5}, {-2, 1.2, 8}, "CrateB")
                          .withEdits("{" + kYardBounds + "}")
                          .bake();
    const std::vector<Finding> leaks = findingsWith(Code::OutOfBounds, tile);
    REQUIRE(leaks.size() == 2);
    CHECK_THAT(leaks[0].message + leaks[1].message, Mentions("CrateA") && Mentions("CrateB") && Mentions("'outside'"));
    CHECK(leaks[0].way.back().points.back().z < -10);
    CHECK(findingsWith(Code::OutOfBounds, curedBy(tile, leaks)).empty());
    CHECK(findingsWith(Code::OutOfBounds, curedBy(tile, {leaks[0]})).size() == 1);
    CHECK(findingsWith(Code::FallOutOfWorld, tile).empty());
}

TEST_CASE("The roofs of two buildings across a street are two leaks", "[slow]") {
    const Tile tile = TestLevel()
                          .withFloor(10)
                          .withWall(2.4, 2, 2)
                          .withBox({-2, 0, 6}, {2, 2.4, 8}, "Shed")
                          .withEdits(R"({"starts": [{"position": [0, 0, 4]}], "volumes": [
        {"kind": "outOfBounds", "centre": [0, 3.4, -1], "size": [2, 2, 0.6]},
        {"kind": "outOfBounds", "centre": [0, 3.4, 7], "size": [2, 2, 0.6]}]})")
                          .bake();
    CHECK(findingsWith(Code::OutOfBounds, tile).size() == 2);
}

TEST_CASE("A cure keeps the expected routes, or is not offered", "[slow]") {
    const auto yardWithRouteTo = [](const std::string& goal) {
        return walledYard()
            .withBox({2, 0, -8}, {4, 1.2, -6.5}, "Crate")
            .withEdits("{" + kYardBounds + R"(, "routes": [{"id": "up", "from": [0, 0, 0], "to": )" + goal + "}]}")
            .bake();
    };
    const Tile toCrate = yardWithRouteTo("[3, 1.2, -7]");
    CHECK(findingsWith(Code::RouteBroken, curedBy(toCrate, findingsWith(Code::OutOfBounds, toCrate))).empty());
    const std::vector<Finding> overTheWall = findingsWith(Code::OutOfBounds, yardWithRouteTo("[3, 3.5, -8.5]"));
    REQUIRE(overTheWall.size() == 1);
    CHECK_FALSE(overTheWall[0].cure);
    CHECK_THAT(overTheWall[0].message, Mentions("would break the route 'up'"));
}

TEST_CASE("A climbable wall that leaks is closed with a no-climb volume", "[slow]") {
    const Tile tile = walledYard()
                          .withBox({2, 0, -8}, {4, 3.5, -7.8}, "Ivy")
                          .withProperty("role", "climbable")
                          .withEdits("{" + kYardBounds + "}")
                          .bake();
    const std::vector<Finding> leaks = findingsWith(Code::OutOfBounds, tile);
    REQUIRE(leaks.size() == 1);
    CHECK(findingsWith(Code::OutOfBounds, curedBy(tile, leaks)).empty());
}

TEST_CASE("An open floor leaks on foot, and its whole edge is one fall out of the world") {
    const Tile tile = TestLevel{}.withFloor(13).withEdits("{" + kYardBounds + "}").bake();
    const std::vector<Finding> leaks = findingsWith(Code::OutOfBounds, tile);
    REQUIRE(leaks.size() == 1);
    CHECK(findingsWith(Code::OutOfBounds, curedBy(tile, leaks)).empty());
    const std::vector<Finding> falls = findingsWith(
        Code::FallOutOfWorld, TestLevel{}.withFloor(6).withEdits(R"({"starts": [{"position": [0, 0, 0]}]})").bake());
    REQUIRE(falls.size() == 1);
    CHECK(falls[0].severity == Severity::Note);
    CHECK(falls[0].way.back().move == "fall");
}

TEST_CASE("A broken route gets the holds that mend it", "[slow]") {
    const double height = GENERATE(4.0, 5.2);
    const Tile tile = TestLevel{}
                          .withFloor(8)
                          .withWall(height)
                          .withEdits(R"({"routes": [{"id": "roof", "from": [0, 0, 4], "to": [0, )" +
                                     std::to_string(height) + ", -1.5]}]}")
                          .bake();
    const std::vector<Finding> broken = findingsWith(Code::RouteBroken, tile);
    REQUIRE(broken.size() == 1);
    CHECK(findingsWith(Code::RouteBroken, curedBy(tile, broken)).empty());
    CHECK(broken[0].cure->entries.add.size() == (height < 5 ? 1 : 2));
}

TEST_CASE("Floors are told apart by reach, and cut at the bounds") {
    const Tile tile = TestLevel{}.withFloor(13).withBox({4, 0, 0}, {8, 6, 4}).withEdits("{" + kYardBounds + "}").bake();
    const World world({&tile, 1});
    Wayfinder finder(world);
    Exploration& exploration = *finder.fromStarts();
    std::map<FloorState, Box> bounds;
    for (const Floor& floor : floorsOf(finder, exploration, findReach(exploration, 0)))
        for (const Vec3& corner : floor.corners) bounds[floor.state].add(corner);
    CHECK(bounds[FloorState::Reached].low.z == Approx(-10.4));
    CHECK(bounds[FloorState::OutOfBounds].high.z == Approx(-10.4));
    CHECK(bounds[FloorState::Unreachable].high.y == Approx(6).margin(0.2));
}

TEST_CASE("validate --fix appends the cure, keeps the comments, and bakes again", "[slow]") {
    const Scratch folder;
    const Path level = folder.write("yard.obj", walledYard().withBox({2, 0, -8}, {4, 1.2, -6.5}, "Crate").obj());
    const Path edits = folder.write("yard.edits.json", "{\n// The gate is shut.\n" + kYardBounds + "}");
    const std::string graph = (folder / "yard.piton.json").string();
    REQUIRE(piton({"bake", level.string()}).status == 0);
    CHECK_THAT(piton({"validate", graph}).out, Mentions("fix: remove"));
    CHECK_THAT(piton({"validate", graph, "--no-fixes"}).out, Mentions("out-of-bounds") && !Mentions("fix: remove"));
    CHECK(piton({"validate", graph, "--fix"}).status == 0);
    CHECK_THAT(readFile(edits), Mentions("// The gate is shut.") && Mentions("\"remove\""));
    CHECK(piton({"validate", graph}).status == 0);
}

TEST_CASE("Comments stay with their entries when the edits are written again") {
    const std::string old = R"(// Head.
{"starts": [
   // First.
   {"id": "a", "position": [0, 0, 0], "note": "http://not/a/comment"},
   {"id": "b", /* Within. */
    "position": [1, 0, 0]}, // Second.
   {"id": "c", "position": [2, 0, 0]} // Third.
 ]} // Foot.)";
    Edits edits = readEdits(JsonFile(old, "old"));
    edits.starts.erase(edits.starts.begin());
    edits.starts[0].position.x = 7;
    const std::string text = writeEditsKeepingComments(edits, old);
    CHECK_THAT(text, Mentions("// Head.\n{") && Mentions("// First.\n \"starts\"") && Mentions("// Foot.") &&
                         !Mentions("not/a"));
    CHECK_THAT(text, Mentions("// Second.\n  {\"id\": \"b\"") && Mentions("/* Within. */") && Mentions("} // Third."));
    CHECK(writeEdits(readEdits(JsonFile(text, "new"))) == writeEdits(edits));
    CHECK(writeEditsKeepingComments(edits, text) == text);
}

TEST_CASE("A volume's kind may be spelled loosely, and a stored remark of that name stays one") {
    const auto read = [](const std::string& kind) {
        return readEdits(
            JsonFile(R"({"volumes": [{"centre": [0, 0, 0], "size": [1, 1, 1], "kind": ")" + kind + "\"}]}", "e"));
    };
    CHECK(read("out-of-bounds").volumes.at(0).kind == VolumeKind::OutOfBounds);
    CHECK(read("outOfBound").setAside.size() == 1);
    CHECK(read("lava").volumes.at(0).kind == VolumeKind::NoClimb);
    CHECK_THAT(writeEdits(read("lava")), Mentions("lava"));
}

TEST_CASE("An edit on a renamed node is offered the node that it lies on") {
    const Tile tile =
        TestLevel{}
            .withFloor(8)
            .withWall(4, 3, 3, "Barn")
            .withBox({5, 0, 0}, {6, 1, 1}, "Shelf")
            .withEdits(R"({"add": [{"id": "d", "type": "pipe", "node": "Shed", "points": [[0, 0.5, 0.1], [0, 3.8, 0.1]],
                                "normals": [[0, 0, 1], [0, 0, 1]]}]})")
            .bake();
    const std::vector<Finding> orphans = findingsWith(Code::OrphanedEdit, tile);
    REQUIRE(orphans.size() == 1);
    CHECK_THAT(orphans[0].message, Mentions("'Barn'"));
    Edits edits = tile.recipe.edits;
    applyRenaming(edits, orphans[0].renaming.value_or(Renaming{}));
    CHECK(edits.add[0].frame.node == "Barn");
}

TEST_CASE("No side of a crate on open ground is out of reach, though a run over it ends where it began", "[slow]") {
    TestLevel level = TestLevel().withFloor(20);
    for (const double x : {-13.0, -4.3, 5.5, 14.0})
        for (const double z : {-12.1, -6.4, 3.2, 10.0}) level.withBox({x - 0.6, 0, z - 0.6}, {x + 0.6, 1.2, z + 0.6});
    const Tile tile = level.withEdits(R"({"starts": [{"position": [0, 0, 0]}]})").bake();
    REQUIRE(tile.doc.anchors.size() == 16 * 4 + 4); // The floor has four edges too.
    CHECK(findingsWith(Code::OutOfReach, tile).empty());
}

TEST_CASE("An anchor that is out of bounds is not missed for being out of reach", "[slow]") {
    const TestLevel level = walledYard().withBox({-1, 0, -12.8}, {1, 1, -11}, "Beyond");
    const auto missed = [&](const std::string& edits) {
        const std::vector<Finding> findings = findingsWith(Code::OutOfReach, TestLevel(level).withEdits(edits).bake());
        return std::any_of(findings.begin(), findings.end(),
                           [](const Finding& f) { return f.anchor.starts_with("Beyond/"); });
    };
    CHECK(missed(R"({"starts": [{"position": [0, 0, 0]}]})"));
    CHECK_FALSE(missed("{" + kYardBounds + "}"));
}

TEST_CASE("A gap is named by the move that crosses it") {
    const Profile profile;
    const auto gap = [&](bool fromHold, Vec3 to, bool toHold) {
        return describeGap(profile, {{}, fromHold}, {to, toHold});
    };
    CHECK_THAT(gap(true, {0, 1.4, 0}, true), Mentions("a leap"));
    CHECK_THAT(gap(true, {0, 1.7, 0}, true), Mentions("no move") && Mentions("climb.leapUp"));
    CHECK_THAT(gap(true, {3.2, 0, 0}, true), Mentions("climb.leapSide") && Mentions("from the top of the lip, a "));
    CHECK_THAT(gap(false, {2, 0, 0}, false), Mentions("a running jump"));
    CHECK_THAT(gap(false, {20, 0, 0}, false), Mentions("no move"));
    CHECK_THAT(gap(false, {0.3, 1, 0}, true), Mentions("vault"));
}

TEST_CASE("A gap that only a sprint clears is a leak that a wall cures, and opens the route", "[slow]") {
    const double gap = GENERATE(6.3, 10.0);
    const Tile tile = TestLevel{}
                          .withBox({-2, -6, 0}, {2, 0, 4})
                          .withBox({-2, -6, -gap - 4}, {2, 0, -gap})
                          .withEdits(R"({"starts": [{"position": [0, 0, 2]}],
            "routes": [{"id": "over", "from": [0, 0, 2], "to": [0, 0, )" +
                                     std::to_string(-gap - 2) + R"(], "expect": "unreachable"}],
            "volumes": [{"kind": "outOfBounds", "centre": [0, 1, )" +
                                     std::to_string(-gap - 3) + R"(], "size": [4, 2, 2]}]})")
                          .bake();
    CHECK(findingsWith(Code::RouteOpen, tile).size() == (gap < 7 ? 1 : 0));
    const std::vector<Finding> leaks = findingsWith(Code::OutOfBounds, tile);
    REQUIRE(leaks.size() == (gap < 7 ? 1 : 0));
    for (const Finding& leak : leaks) {
        REQUIRE(leak.cure);
        CHECK(leak.cure->entries.volumes.at(0).kind == VolumeKind::Solid);
    }
    CHECK(findingsWith(Code::OutOfBounds, curedBy(tile, leaks)).empty());
}

TEST_CASE("No jump from a crate, at any slant, gets past the cure", "[slow]") {
    const Tile tile = walledYard()
                          .withBox({2, 0, -8}, {4, 1.2, -6.5}, "Crate")
                          .withEdits("{" + kYardBounds + R"(,
        "routes": [{"id": "up", "from": [0, 0, 0], "to": [3, 1.2, -7]}]})")
                          .bake();
    Rig rig(curedBy(tile, findingsWith(Code::OutOfBounds, tile)));
    for (int degrees = -75; degrees <= 75; degrees += 15)
        for (const double runUp : {0.05, 0.2, 0.35}) {
            const Input run{.move = yawed(kForward, degrees), .sprint = true};
            rig.spawnAt({3, 1.2, -6.7}, run.move);
            rig.play(run, runUp);
            rig.play({.move = run.move, .climbUp = 1, .jump = true, .sprint = true}, 3);
            CAPTURE(degrees, runUp);
            CHECK(rig.feet().z > -8);
        }
}

TEST_CASE("An opening that a crouched body only just fits through is a leak", "[slow]") {
    const double height = GENERATE(1.15, 1.24);
    const Tile tile = TestLevel{}
                          .withBox({-4, -1, -13}, {4, 0, 3})
                          .withBox({-12, height, -6}, {12, 9, -4})
                          .withEdits("{" + kYardBounds + "}")
                          .bake();
    const std::vector<Finding> leaks = findingsWith(Code::OutOfBounds, tile);
    const auto squeezes = [](const Finding& leak) { return leak.way.at(0).points.back().z < -6; };
    CHECK(std::any_of(leaks.begin(), leaks.end(), squeezes) == (height > 1.2));
}

TEST_CASE("A volume that is only flown through, or only climbed over, is entered", "[slow]") {
    const auto leaksInto = [](TestLevel level, const std::string& volume) {
        level.withEdits(R"({"starts": [{"position": [0, 0, 2]}], "volumes": [{"kind": "outOfBounds", )" + volume +
                        "}]}");
        return findingsWith(Code::OutOfBounds, level.bake()).size();
    };
    const TestLevel platform = TestLevel{}.withBox({-2, -1, 0}, {2, 0, 4});
    CHECK(leaksInto(platform, R"("centre": [0, 0, -4], "size": [4, 4, 2])") == 1);
    CHECK(leaksInto(platform, R"("centre": [0, 0, -14], "size": [4, 4, 2])") == 0);
    CHECK(leaksInto(TestLevel{}.withFloor(4).withWall(2, 0.05, 2), R"("centre": [0, 3.3, 0], "size": [4, 1, 0.1])") >
          0);
}

TEST_CASE("A no-climb cure is turned with its wall, and spares what stands near", "[slow]") {
    const Transform turn{{}, rotationAbout(kUp, 37)};
    const TestLevel level = walledYard()
                                .withBox({-7, 0, -8}, {7, 3.5, -7.8}, "Ivy")
                                .withProperty("role", "climbable")
                                .withBox({-1, 0, -3}, {1, 0.6, -2}, "Table");
    const Tile tile = placedAt(level, turn)
                          .withEdits(R"({"starts": [{"position": [0, 0, 0]}],
        "volumes": [{"kind": "outOfBounds", "centre": [-7.22, 2, -9.58], "size": [28, 6, 3.2], "yaw": 37}]})")
                          .bake();
    const std::vector<Finding> leaks = findingsWith(Code::OutOfBounds, tile);
    REQUIRE_FALSE(leaks.empty());
    const Tile cured = curedBy(tile, leaks);
    CHECK(findingsWith(Code::OutOfBounds, cured).empty());
    CHECK(anchorsAt(cured.doc, turn.toWorld({0, 0.6, -3}), yawed(kForward, 37)).size() == 1);
    for (const NoClimbBox& volume : cured.doc.volumes) CHECK(volume.size.z < 2);
}

TEST_CASE("A removal that a volume or another removal has done already is no orphan") {
    const auto orphansWith = [](const std::string& span, const std::string& more) {
        const std::string removal = R"({"span": )" + span + R"(, "normal": [0, 0, 1]})";
        return TestLevel{}
            .withFloor(6)
            .withWall(2.4)
            .withEdits(R"({"remove": [)" + removal + "," + removal + "]" + more + "}")
            .bake()
            .doc.orphans.size();
    };
    CHECK(orphansWith("[[-1, 2.4, 0], [1, 2.4, 0]]", "") == 0);
    CHECK(orphansWith("[[-1, 2.4, 0], [1, 2.4, 0]]", R"(, "volumes": [{"centre": [0, 2, 0], "size": [8, 2, 1]}])") ==
          0);
    CHECK(orphansWith("[[-1, 1.4, 0], [1, 1.4, 0]]", "") == 2);
}

TEST_CASE("Two routes that are broken at one place get one hold", "[slow]") {
    const Tile tile = TestLevel{}
                          .withFloor(8)
                          .withWall(4)
                          .withEdits(R"({"routes": [
        {"id": "a", "from": [0, 0, 4], "to": [0, 4, -1.5]}, {"id": "b", "from": [1, 0, 4], "to": [1, 4, -2]}]})")
                          .bake();
    const std::vector<Finding> broken = findingsWith(Code::RouteBroken, tile);
    REQUIRE(broken.size() == 2);
    CHECK_FALSE(broken[1].cure);
    CHECK_THAT(broken[1].message, Mentions("mends this one too"));
    CHECK(findingsWith(Code::RouteBroken, curedBy(tile, {broken[0]})).empty());
}

} // namespace piton::test
