// Ropes on walls, hatches, ducts, rails and beams: what levels are full of.
#include "authoring/routes/proof.hpp"
#include "tests/runtime/play.hpp"

#include <random>

namespace piton::test {
namespace {

std::string placedLine(const std::string& type, double z, double top) {
    const std::string out = std::to_string(z);
    return R"({"add": [{"id": "it", "type": ")" + type + R"(", "points": [[0, )" + std::to_string(top) + ", " + out +
           "], [0, 0.5, " + out + R"(]], "normals": [[0, 0, 1], [0, 0, 1]]}]})";
}

/// A ladder on a wall that goes on up, through a square hole in a floor at 4 m.
TestLevel hatchOf(double size, double top) {
    TestLevel level = TestLevel().withFloor().withWall(9, 3, 5).withEdits(placedLine("ladder", 0.15, top));
    return level.withBox({-5, 3.75, 0}, {-size / 2, 4, 5})
        .withBox({size / 2, 3.75, 0}, {5, 4, 5})
        .withBox({-size / 2, 3.75, size + 0.15}, {size / 2, 4, 5});
}

std::string failedPlaysOf(const Tile& tile) {
    std::string messages;
    for (const FailedPlay& failure : proveTile(World({&tile, 1}), 0, {}).failures) messages += failure.message + "\n";
    return messages;
}

} // namespace

TEST_CASE("A rope against a wall is taken, climbed, and left over the top") {
    const double out = GENERATE(0.05, 0.35, 0.6);
    Rig rig(TestLevel().withFloor().withWall(6).withEdits(placedLine("swingRope", out, 6)));
    rig.spawnAt({0, 0, out + 0.45});
    rig.play({.grab = true}, 0.2);
    REQUIRE(rig.status().mode == Mode::Anchor);
    CHECK(rig.feet().z >= rig.profile.body.radius);
    REQUIRE(rig.playUntil(Mode::Ground, {.climbUp = 1}));
    CHECK(rig.feet().y == Approx(6).margin(0.01));
    CHECK(failedPlaysOf(rig.tile).empty());
}

TEST_CASE("A ladder that ends in a hatch is left onto the floor") {
    Rig rig(hatchOf(GENERATE(0.9, 1.2), GENERATE(3.9, 4.8, 5.4)));
    rig.attachAt({0, 2.5, 0.15});
    REQUIRE(rig.playUntil(Mode::Ground, {.climbUp = 1}));
    CHECK(rig.feet().y == Approx(4).margin(0.01));
    CHECK(failedPlaysOf(rig.tile) == "");
}

TEST_CASE("A ladder in a hatch is taken from above, from any side") {
    const double size = GENERATE(0.75, 1.2);
    Rig rig(hatchOf(size, GENERATE(3.9, 6.0)));
    if (GENERATE(false, true))
        rig.spawnAt({0, 4, size + 0.5});
    else
        rig.spawnAt({size / 2 + 0.35, 4, 0.6}, {-1, 0, 0});
    REQUIRE(rig.playUntil(Mode::Anchor, {.drop = true}));
    CHECK(rig.scene.anchor(rig.status().anchor).id == "it");
    REQUIRE(rig.playUntil(Mode::Ground, {.climbUp = -1}));
    rig.play({}, 0.2);
    CHECK(rig.feet().y == Approx(0).margin(0.01));
}

TEST_CASE("Hopping is no faster than creeping") {
    Rig rig(TestLevel().withFloor().withBox({-3, 1.5, -19}, {3, 4, 0}));
    rig.spawnAt({0, 0, 1});
    rig.play({.move = kForward, .crouch = true}, 1.5);
    const double start = rig.feet().z;
    for (int i = 0; i < 20; ++i) rig.play({.move = kForward, .jump = true}, 0.1);
    CHECK((start - rig.feet().z) / 2 == Approx(rig.profile.ground.crouchSpeed).margin(0.05));
}

TEST_CASE("A pipe is not taken through a thin wall") {
    const double behind = GENERATE(-0.1, -0.119, -0.12);
    Rig rig(TestLevel().withFloor().withWall(9, 0.02).withEdits(placedLine("pipe", behind, 7)));
    rig.spawnAt({0, 0, 0.32});
    rig.play({.grab = true}, 0.2);
    CHECK(rig.status().mode == Mode::Ground);
}

TEST_CASE("A mound that is sunk into a sheet of ground has no ledges under it") {
    const double y = GENERATE(-0.11, -0.5);
    const Vec3 rim[] = {{-2, y, 2}, {2, y, 2}, {2, y, -2}, {-2, y, -2}};
    std::vector<Triangle> mound;
    for (std::size_t i = 0; i < 4; ++i) mound.push_back({rim[i], rim[(i + 1) % 4], up(0.4)});
    const Triangle ground[] = {{{-9, 0, 9}, {9, 0, 9}, {9, 0, -9}}, {{-9, 0, 9}, {9, 0, -9}, {-9, 0, -9}}};
    const GraphDoc graph = TestLevel().withTriangles(ground, "Ground").withTriangles(mound, "Mound").bake().doc;
    CHECK(graph.anchors.size() == 4);
    for (const AnchorDoc& anchor : graph.anchors) CHECK(anchor.id.starts_with("Ground"));
}

TEST_CASE("A hold that a hanging body only just clears does not take the mantle off the roof") {
    const Tile tile =
        TestLevel().withFloor().withWall(6).withBox({-0.5, 5.2, 0}, {0.5, 5.3, Tuning().climb.wallGap}).bake();
    CHECK(actionsAt(tile.doc, up(6)) == (kHang | kMantle));
    CHECK(failedPlaysOf(tile) == "");
}

TEST_CASE("A rail fence is vaulted at its top rail, with a graph or without") {
    TestLevel fence = TestLevel().withFloor();
    for (const double y : {0.35, 0.7, 1.05}) fence.withBox({-3, y - 0.12, -0.08}, {3, y, 0});
    const Rig rig(fence);
    CHECK(actionsAt(rig.tile.doc, up(0.7)) == 0);
    for (const Context& context : {rig.context(), Context{rig.stage.collision(), rig.profile}}) {
        const auto move = detectMove(context, {0, 0, 0.7}, kForward);
        REQUIRE(move);
        CHECK(move->ledge.point.y == Approx(1.05));
    }
}

TEST_CASE("Every move plays on a beam that ends at a thin wall") {
    const double aside = GENERATE(0.05, 0.15);
    const Tile tile = TestLevel()
                          .withFloor()
                          .withBox({-0.09, 2.35, 0}, {0.09, 2.5, 4})
                          .withBox({-aside - 0.01, 0, -3}, {-aside, 2.5, 0.1})
                          .bake();
    CHECK(failedPlaysOf(tile) == "");
}

TEST_CASE("Every move plays among scattered props") {
    // PITON_PROPS asks for more.
    const char* const asked = std::getenv("PITON_PROPS");
    const int count = asked ? std::atoi(asked) : 250;
    std::mt19937 random(GENERATE(1U, 2U));
    const auto between = [&](double low, double high) {
        return mix(low, high, double(random()) / double(std::mt19937::max()));
    };
    const double half = 2 * std::sqrt(count);
    TestLevel level = TestLevel().withFloor(half + 5);
    for (int i = 0; i < count; ++i) {
        const Vec3 at{between(-half, half), 0, between(-half, half)};
        const Vec3 along = yawed({between(0.15, 1.5), 0, 0}, between(0, 360));
        const Vec3 across = rightOf(unit(along)) * between(0.15, 1.5);
        level.withPrism({at - along - across, at + along - across, at + along + across, at - along + across},
                        up(between(0.3, 4)));
    }
    const Tile tile = level.bake();
    CHECK(tile.doc.anchors.size() > std::size_t(count));
    CHECK(failedPlaysOf(tile) == "");
}

TEST_CASE("No event is lost, however many moves a long step has") {
    std::string phases = R"({"name": "p0", "begin": 0})";
    for (int i = 1; i < 6; ++i)
        phases += R"(, {"name": "p)" + std::to_string(i) + R"(", "begin": 0.)" + std::to_string(i) + "}";
    TestLevel wall = TestLevel().withFloor().withWall(9).withProfile(
        R"({"climb": {"speed": 20}, "clips": [{"move": "reach", "duration": 0.05, "phases": [)" + phases + "]}]}");
    for (int i = 0; i < 12; ++i) wall.withBox({-1, 2.4 + 0.5 * i, 0}, {1, 2.5 + 0.5 * i, 0.08});
    Rig rig(wall);
    rig.attachAt({0, 2.5, 0.08});
    std::size_t most = 0;
    int open = 0;
    for (int i = 0; i < 8; ++i) {
        const Events events = step(rig.context(), rig.character, {.climbUp = i < 2 ? 1.0 : 0.0}, 0.25);
        most = std::max<std::size_t>(most, events.count);
        for (const Event& event : events) {
            open += (event.kind == EventKind::PhaseBegin) - (event.kind == EventKind::PhaseEnd);
            CHECK((open == 0 || open == 1));
        }
    }
    CHECK(most > 16);
    CHECK(open == 0);
}

} // namespace piton::test
