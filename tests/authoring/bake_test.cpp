#include "authoring/bake/fit.hpp"
#include "authoring/edits/edited_bake.hpp"
#include "authoring/pipeline/summary.hpp"
#include "authoring/validate/explain.hpp"
#include "tests/authoring/level_files.hpp"

#include <set>

namespace piton::test {
namespace {

/// How far the one anchor at a point runs; 0 where there is none, or several.
double lengthOfAnchorAt(const GraphDoc& graph, Vec3 point, Vec3 normal = {0, 0, 1}) {
    const auto found = anchorsAt(graph, point, normal);
    return found.size() == 1 ? flatten(found[0]->curve).back().along : 0;
}

std::size_t countOfType(const GraphDoc& graph, const std::string& type) {
    return std::size_t(std::count_if(graph.anchors.begin(), graph.anchors.end(),
                                     [&](const AnchorDoc& anchor) { return anchor.type == type; }));
}

std::set<std::string> movesBetween(const GraphDoc& graph, const AnchorDoc* from, const AnchorDoc* to) {
    std::set<std::string> moves;
    for (const LinkDoc& link : graph.links)
        if (link.from == (from ? from->id : "") && link.to == (to ? to->id : "")) moves.emplace(nameOf(link.move));
    return moves;
}

TestLevel& withCornice(TestLevel& level, double left, double right, double height) {
    return level.withBox({left, height - 0.15, 0}, {right, height, 0.12}, "Cornice");
}

TestLevel& withRungs(TestLevel& level, int count) {
    for (int rung = 1; rung <= count; ++rung)
        level.withBox({-0.25, 0.3 * rung - 0.04, 0.15}, {0.25, 0.3 * rung, 0.19}, "Rung");
    return level;
}

} // namespace

TEST_CASE("A wall's height and depth decide its ledge's actions") {
    const auto [height, depth, actions] = GENERATE(table<double, double, int>({{0.3, 3, 0},
                                                                               {1, 0.3, kVault | kMantle},
                                                                               {1, 3, kMantle},
                                                                               {1.6, 3, kMantle},
                                                                               {2.2, 3, kHang | kMantle},
                                                                               {6, 3, kHang | kMantle}}));
    CAPTURE(height, depth);
    CHECK(int(actionsAt(TestLevel{}.withFloor().withWall(height, depth).bake().doc, {0, height, 0})) == actions);
}

TEST_CASE("A ledge is split where a low roof takes the mantle away") {
    const GraphDoc graph = TestLevel{}.withFloor().withWall(3).withBox({0, 3.6, -3}, {3, 4, 0}, "Roof").bake().doc;
    CHECK(actionsAt(graph, {-2, 3, 0}) == (kHang | kMantle));
    CHECK(actionsAt(graph, {2, 3, 0}) == kHang);
    CHECK(lengthOfAnchorAt(graph, {-2, 3, 0}) + lengthOfAnchorAt(graph, {2, 3, 0}) == Approx(6).margin(0.1));
}

TEST_CASE("Modular pieces make one ledge, whether they touch, overlap or leave a crack") {
    const double gap = GENERATE(0.0, -0.2, 0.004);
    TestLevel level;
    level.withFloor();
    for (int i = 0; i < 4; ++i) level.withBox({2.0 * i, 0, -3}, {2.0 * i + 2 - gap, 3, 0}, "Piece" + std::to_string(i));
    CAPTURE(gap);
    CHECK(lengthOfAnchorAt(level.bake().doc, {3, 3, 0}) == Approx(8 - gap).margin(0.1));
}

TEST_CASE("A bevelled edge gives one ledge, welded or not") {
    const double bevel = GENERATE(0.01, 0.03, 0.06);
    const bool welded = GENERATE(true, false);
    TestLevel level;
    level.withFloor().withPrism({{-3, 0, 0}, {-3, 3 - bevel, 0}, {-3, 3, -bevel}, {-3, 3, -3}, {-3, 0, -3}}, {6, 0, 0});
    ModelMesh& mesh = level.model().meshes.back();
    for (std::uint32_t i = 0; !welded && i < mesh.triangles.size(); ++i) {
        const Vec3 slip = Vec3{double(i / 3 % 2), double(i / 3 % 3), double(i / 6 % 2)} * 1e-4;
        mesh.vertices.push_back(narrowed(widened(mesh.vertices[mesh.triangles[i]]) + slip));
        mesh.triangles[i] = std::uint32_t(mesh.vertices.size() - 1);
    }
    CAPTURE(bevel, welded);
    const GraphDoc graph = level.bake().doc;
    const auto found = anchorsAt(graph, {0, 3, 0}, {0, 0, 1}, 0.15);
    REQUIRE(found.size() == 1);
    CHECK(flatten(found[0]->curve).back().along == Approx(6).margin(0.1));
    CHECK(found[0]->actions == (kHang | kMantle));
}

TEST_CASE("A doubled solid, a flipped top and a solid turned inside out give the ledge of a clean one") {
    TestLevel level;
    level.withFloor().withWall(3);
    const std::size_t clean = level.bake().doc.anchors.size();
    ModelMesh& mesh = level.model().meshes.back();
    const auto flipFrom = [&](float height) {
        for (auto corner = mesh.triangles.begin(); corner != mesh.triangles.end(); corner += 3)
            if (std::all_of(corner, corner + 3, [&](std::uint32_t i) { return mesh.vertices[i][1] >= height; }))
                std::swap(corner[0], corner[1]);
    };
    SECTION("doubled") {
        level.withWall(3, 3, 3, "Copy");
    }
    SECTION("flipped top") {
        flipFrom(3);
    }
    SECTION("inside out") {
        flipFrom(0);
    }
    const GraphDoc graph = level.bake().doc;
    CHECK(lengthOfAnchorAt(graph, {0, 3, 0}) == Approx(6).margin(0.1));
    CHECK(graph.anchors.size() == clean);
}

TEST_CASE("Stairs get no anchors on their steps or their sides") {
    const double tread = GENERATE(0.28, 0.5);
    TestLevel level;
    level.withFloor();
    for (int i = 0; i < 15; ++i) level.withBox({-1, 0, -tread * (i + 1)}, {1, 0.18 * (i + 1), -tread * i}, "Step");
    const GraphDoc graph = level.withBox({-1, 0, -12}, {1, 2.7, -15 * tread}, "Landing").bake().doc;
    for (int i = 0; i < 14; ++i) {
        CAPTURE(tread, i);
        CHECK(anchorsAt(graph, {0, 0.18 * (i + 1), -tread * i}).empty());
        CHECK(anchorsAt(graph, {1, 0.18 * (i + 1), -tread * (i + 0.5)}, {1, 0, 0}).empty());
    }
    CHECK(actionsAt(graph, {1, 2.7, -10}, {1, 0, 0}) == (kHang | kMantle));
}

TEST_CASE("No ledge is inside a solid, or in a gap too narrow for a body") {
    const GraphDoc graph = TestLevel{}
                               .withFloor()
                               .withWall(3)
                               .withBox({-8, 0, -16}, {8, 9, -6}, "Rock")
                               .withBox({-1, 0, -12}, {1, 3, -10}, "Buried")
                               .withBox({-4, 0, 0.3}, {4, 6, 1}, "Screen")
                               .bake()
                               .doc;
    CHECK(anchorsAt(graph, {0, 3, -10}).empty());
    CHECK(anchorsAt(graph, {0, 3, 0}).empty());
    CHECK(actionsAt(graph, {0, 3, -3}, {0, 0, -1}) == (kHang | kMantle));
}

TEST_CASE("A short lip is a hold, and one too shallow for fingers is refused by that rule") {
    TestLevel level;
    withCornice(level.withFloor().withWall(8), -2.1, -1.9, 3).withBox({0, 2.8, 0}, {2, 3, 0.03}, "Trim");
    const Tile tile = level.bake();
    const AnchorDoc& hold = *anchorsAt(tile.doc, {-2, 3, 0.12}).at(0);
    CHECK(hold.type == "hold");
    CHECK(hold.curve.shape() == Shape::Point);
    CHECK(anchorsAt(tile.doc, {1, 3, 0.03}).empty());
    CHECK_THAT(summariseRefusals(surveyLevel(*tile.terrain, Profile{}).refused), Mentions("refused  ledge.minDepth"));
}

TEST_CASE("A round tower's rim is one closed spline within 3 cm") {
    const auto [radius, sides] = GENERATE(table<double, int>({{1, 24}, {3, 32}, {12, 96}}));
    const GraphDoc graph = TestLevel{}.withFloor().withTower({}, radius, 4, sides).bake().doc;
    CAPTURE(radius);
    const AnchorDoc& rim = *anchorsAt(graph, {0, 4, radius}).at(0);
    CHECK(rim.curve.closed);
    double worst = 0;
    for (const cooked::Knot& knot : flatten(rim.curve))
        worst = std::max(worst, distance(knot.point, unit(flat(knot.point)) * radius + up(4)));
    CHECK(worst < 0.03);
}

TEST_CASE("A level gives the same anchors at any yaw, and 4 km from the origin") {
    TestLevel level;
    withRungs(withCornice(level.withFloor().withWall(5), 1, 3, 2.5), 15).withBox({6, 0, 0}, {9, 1, 0.3}, "Fence");
    const GraphDoc plain = level.bake().doc;
    const double yaw = GENERATE(0.0, 37.0, 90.0, 211.3);
    const Affine moved = Affine::from({4000, 100, -3000}, rotationAbout(kUp, yaw), {1, 1, 1});
    level.model().nodes[0].local = moved;
    const GraphDoc graph = level.bake().doc;
    CAPTURE(yaw);
    CHECK(graph.anchors.size() == plain.anchors.size());
    for (const AnchorDoc& anchor : plain.anchors) {
        const Line line = Line::of(anchor.curve);
        const AnchorPoint middle = line.at(line.length() / 2);
        CAPTURE(anchor.id);
        CHECK(actionsAt(graph, moved.point(middle.point), moved.normal(middle.normal)) == anchor.actions);
    }
}

TEST_CASE("A bake gives the same bytes on any number of threads", "[threads]") {
    const auto limit = limitThreads(GENERATE(1U, 2U, 8U));
    GraphDoc graph = bakeGraph(*courtyard().terrain, courtyard().doc.profile, courtyard().recipe.edits);
    graph.level = courtyard().doc.level;
    CHECK(writeGraph(graph) == writeGraph(courtyard().doc));
}

TEST_CASE("A bake does not depend on which corner of a triangle comes first") {
    TestLevel level = TestLevel().withFloor().withWall(3).withTower({6, 0, 2}, 1, 4, 7);
    const Tile before = level.bake();
    for (ModelMesh& mesh : level.model().meshes)
        for (auto face = mesh.triangles.begin(); face != mesh.triangles.end(); face += 3)
            std::rotate(face, face + 1, face + 3);
    const Tile after = level.bake();
    CHECK(after.terrain->level.hash() == before.terrain->level.hash());
    CHECK(writeGraph(after.doc) == writeGraph(before.doc));
}

TEST_CASE("Ids do not depend on geometry elsewhere, nor on the order of the meshes") {
    const GraphDoc before = TestLevel{}.withFloor().withWall(3).bake().doc;
    const GraphDoc after = TestLevel{}.withBox({8, 0, 8}, {10, 4, 10}, "Wall").withWall(3).withFloor().bake().doc;
    REQUIRE(before.anchors.size() >= 4);
    for (const AnchorDoc& anchor : before.anchors) {
        REQUIRE(after.find(anchor.id));
        CHECK(after.find(anchor.id)->curve == anchor.curve);
    }
}

TEST_CASE("Ledges are linked round corners, and to the ground") {
    const GraphDoc graph = TestLevel{}.withFloor().withWall(2.6).bake().doc;
    const AnchorDoc* front = anchorsAt(graph, {0, 2.6, 0}).at(0);
    const AnchorDoc* side = anchorsAt(graph, {3, 2.6, -1}, {1, 0, 0}).at(0);
    CHECK(movesBetween(graph, front, side).contains("corner"));
    CHECK(movesBetween(graph, side, front).contains("corner"));
    CHECK(movesBetween(graph, nullptr, front).contains("jump"));
    CHECK(movesBetween(graph, front, nullptr).contains("drop"));
}

TEST_CASE("The gap between two ledges decides between a reach, a leap and nothing") {
    const auto [left, height, move] = GENERATE(table<double, double, std::string>(
        {{0.6, 4, "reach"}, {2, 4, "leap"}, {2.9, 4, ""}, {-2, 4.8, "reach"}, {-2, 5.4, "leap"}, {-2, 5.7, ""}}));
    TestLevel level;
    withCornice(withCornice(level.withFloor().withWall(12, 3, 9), -2, 0, 4), left, left + 2, height);
    const GraphDoc graph = level.bake().doc;
    const auto moves =
        movesBetween(graph, anchorsAt(graph, {-1, 4, 0.12}).at(0), anchorsAt(graph, {left + 1, height, 0.12}).at(0));
    CAPTURE(left, height, moves);
    CHECK((move.empty() ? moves.empty() : moves.contains(move)));
}

TEST_CASE("A ledge leads down to one far below it and back to one behind it, unless a pillar is between") {
    TestLevel level;
    withCornice(withCornice(level.withFloor().withWall(12), -1, 1, 6), -1, 1, 4).withBox({-1, 0, 2.2}, {1, 6, 4});
    const auto movesTo = [&](Vec3 point, Vec3 normal) {
        const GraphDoc graph = level.bake().doc;
        return movesBetween(graph, anchorsAt(graph, {0, 6, 0.12}).at(0), anchorsAt(graph, point, normal).at(0));
    };
    CHECK(movesTo({0, 4, 0.12}, {0, 0, 1}).contains("drop"));
    CHECK(movesTo({0, 6, 2.2}, {0, 0, -1}).contains("leap"));
    level.withBox({-3, 0, 1.15}, {3, 12, 1.2}, "Screen");
    CHECK(movesTo({0, 6, 2.2}, {0, 0, -1}).empty());
}

TEST_CASE("At a building's corner, the stick goes round it and a jump crosses the alley") {
    Rig rig(TestLevel{}.withFloor().withWall(4).withBox({5, 0, -3}, {9, 4, 0}, "Next"));
    const bool jumps = GENERATE(false, true);
    rig.attachAt({2.9, 4, 0});
    REQUIRE(rig.playUntil(Mode::Transition, {.climbRight = 1, .jump = jumps}));
    REQUIRE(rig.playUntil(Mode::Anchor, {}));
    CHECK(rig.scene.anchor(rig.status().anchor).id.starts_with(jumps ? "Next/" : "Wall/"));
    CHECK((rig.feet().z > 0) == jumps);
}

TEST_CASE("Links grow in step with the anchors") {
    const auto linksPerHold = [](int columns) {
        TestLevel level;
        level.withFloor().withWall(14);
        for (int x = 0; x < columns; ++x)
            for (int y = 0; y < columns; ++y) withCornice(level, 0.4 * x - 2.5, 0.4 * x - 2.35, 3 + 0.4 * y);
        const GraphDoc graph = level.bake().doc;
        REQUIRE(countOfType(graph, "hold") == std::size_t(columns * columns));
        return double(graph.links.size()) / double(graph.anchors.size());
    };
    CHECK(linksPerHold(12) < 1.5 * linksPerHold(6));
}

TEST_CASE("Bars, beams, pipes and ladders are found by their shape, unless the profile says not to") {
    TestLevel level;
    level.withFloor().withWall(5, 3, 6);
    std::string type;
    SECTION("bar") {
        type = "bar";
        level.withBox({-2, 2.95, 4}, {2, 3, 4.05});
    }
    SECTION("beam") {
        type = "beam";
        level.withBox({-2, 2.7, 4}, {2, 3, 4.3});
    }
    SECTION("pipe") {
        type = "pipe";
        level.withTower({0, 0, 0.1}, 0.05, 5, 8);
    }
    SECTION("separate rungs") {
        type = "ladder";
        withRungs(level, 15);
    }
    SECTION("rungs welded to their rails") {
        type = "ladder";
        withRungs(level, 15);
        for (int rung = 0; rung < 15; ++rung)
            for (const double x : {-0.29, 0.25}) {
                level.withBox({x, 0.3 * rung, 0.15}, {x + 0.04, 0.3 * (rung + 1), 0.19}, "Rung");
            }
    }
    CHECK(countOfType(level.bake().doc, type) == 1);
    CHECK(countOfType(level.withProfile(R"({"bake": {"fixtures": false}})").bake().doc, type) == 0);
}

TEST_CASE("A name or a property wins over the shape") {
    const auto yard = [](const std::string& name) {
        return TestLevel{}.withFloor().withWall(5).withBox({-0.25, 0, 0}, {0.25, 5, 0.08}, name);
    };
    CHECK(countOfType(yard("Plank").bake().doc, "ladder") == 0);
    CHECK(countOfType(yard("SM_OldLadder.002").bake().doc, "ladder") == 1);
    CHECK(countOfType(yard("Plank").withProperty("type", "Ladder").bake().doc, "ladder") == 1);
    CHECK(countOfType(yard("Ladder").withProperty("type", "none").bake().doc, "ladder") == 0);
}

TEST_CASE("With ledges off, only hand anchors are left") {
    const GraphDoc graph = TestLevel{}
                               .withFloor()
                               .withWall(3)
                               .withProfile(R"({"bake": {"ledges": false}})")
                               .withEdits(R"({"add": [{"id": "own", "points": [[0, 3, 0]], "normals": [[0, 0, 1]]}]})")
                               .bake()
                               .doc;
    REQUIRE(graph.anchors.size() == 1);
    CHECK(graph.anchors[0].id == "own");
}

TEST_CASE("No ledge has its climber behind the one-sided shell of a level") {
    // A top whose wall faces away from the climber; the sheets show their backs on all other sides.
    const auto quad = [](std::string_view a, std::string_view b, std::string_view c, std::string_view d) {
        std::string text;
        for (const std::string_view corner : {a, b, c, d}) text.append("v ").append(corner) += "\n";
        return text + "f -4 -3 -2 -1\n";
    };
    const std::string ledge = quad("-1 3 0", "1 3 0", "1 3 -1", "-1 3 -1") + quad("-1 0 0", "-1 3 0", "1 3 0", "1 0 0");
    const std::string sides = quad("3 1 0", "3 3 0", "3 3 1", "3 1 1") + quad("-3 1 0", "-3 1 1", "-3 3 1", "-3 3 0") +
                              quad("-1 1 3", "1 1 3", "1 3 3", "-1 3 3");
    const auto roofFrom = [&](const std::string& x) { return quad(x + " 9 1", "1 9 1", "1 9 0", x + " 9 0"); };
    const auto bake = [](const std::string& obj) {
        const YardFolder yard;
        yard.write("yard.obj", obj);
        yard.bake();
        return loadTile(yard / "yard.piton.json");
    };
    CHECK((actionsAt(bake(ledge + sides).doc, {0, 3, 0}) & kHang) != 0);

    const Tile behind = bake(ledge + sides + roofFrom("-1"));
    CHECK(actionsAt(behind.doc, {0, 3, 0}) == 0);
    CHECK_THAT(describe(explainAt(behind, {0, 3, 0}, 0.2).value()), Mentions("hang: no, the place is inside a solid"));

    // Only the part under the roof is lost, whether or not that is its middle.
    const std::string start = GENERATE("-0.3", "0.3");
    const GraphDoc partly = bake(ledge + sides + roofFrom(start)).doc;
    CHECK((actionsAt(partly, {std::stod(start) - 0.1, 3, 0}) & kHang) != 0);
    CHECK(actionsAt(partly, {std::stod(start) + 0.15, 3, 0}) == 0);
}

TEST_CASE("A bracket that lies between the bake's probes does not stop the arms, and a pane does") {
    const auto attachesUnder = [](double halfWidth) {
        const std::string placed = R"({"add": [{"id": "sill", "type": "ledge", "actions": ["hang"],
            "points": [[-2, 4, 0], [2, 4, 0]], "normals": [[0, 0, 1], [0, 0, 1]]}]})";
        const Rig rig(TestLevel()
                          .withFloor()
                          .withWall(4)
                          .withBox({-halfWidth, 3.9, 0}, {halfWidth, 3.92, 0.3})
                          .withEdits(placed));
        return bool(spawnAttached(rig.context(), {0, 4, 0}, kForward, rig.scene.find("sill")));
    };
    CHECK(attachesUnder(0.05));
    CHECK_FALSE(attachesUnder(0.5));
}

} // namespace piton::test
