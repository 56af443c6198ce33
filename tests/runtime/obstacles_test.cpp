// What players expect to get over: fences, railings, windows, eaves and round things.
#include "formats/graph_file.hpp"
#include "runtime/rules/judge.hpp"
#include "tests/support/rough.hpp"

namespace piton::test {
namespace {

TestLevel tallFence(double height, double thickness = 0.03) {
    if (thickness > 0) return TestLevel().withFloor().withWall(height, thickness);
    return levelOf({{{-3, 0, 0}, {3, 0, 0}, {3, height, 0}}, {{-3, 0, 0}, {3, height, 0}, {-3, height, 0}}});
}

Verdict<Move> moveFrom(const Rig& rig, Vec3 feet) {
    return detectMove(rig.context(), feet + up(kSkin), kForward);
}

} // namespace

TEST_CASE("A fence that is too high to vault is climbed over, from the ground or from a hang") {
    const double height = GENERATE(1.4, 1.9, 2.8);
    const double thickness = GENERATE(0.0, 0.03, 0.07);
    CAPTURE(height, thickness);
    Rig rig(tallFence(height, thickness));
    CHECK(actionsAt(rig.tile.doc, up(height)) == (height > 2 ? kHang | kClimbOver : kClimbOver));
    rig.spawnAt({0, 0, 0.6});
    rig.play({.move = kForward, .jump = true}, 0.1);
    REQUIRE(rig.playUntil(Mode::Mantle, {.move = kForward, .climbUp = 1}));
    CHECK(rig.status().clip->name == "climbOver");
    REQUIRE(rig.playUntil(Mode::Ground, {}));
    CHECK_THAT(rig.feet(), IsWithin(0.15, {0, 0, -0.5}));
}

TEST_CASE("A climb-over survives packing") {
    Rig rig(tallFence(1.8));
    rig.spawnAt({0, 0, 0.6});
    rig.play({.jump = true}, 0.4);
    REQUIRE(rig.status().mode == Mode::Mantle);
    Character copy;
    REQUIRE(unpack(pack(rig.character).span(), copy));
    rig.character = copy;
    CHECK(rig.status().clip->name == "climbOver");
    REQUIRE(rig.playUntil(Mode::Ground, {}));
    CHECK(rig.feet().z < -0.3);
}

TEST_CASE("There is no climb-over where it is turned off, has no clip, or leads into a pit") {
    Rig rig(tallFence(1.8));
    REQUIRE(moveFrom(rig, {0, 0, 0.6}));
    SECTION("off") {
        rig.profile.climbOver.enabled = false;
        const auto move = moveFrom(rig, {0, 0, 0.6});
        checkRefused(move, Rule::MantleMinDepth, 0.03, 0.1);
        CHECK(describe(move.refusal()) == "the top is 0.03 m deep; mantle.minDepth is 0.1");
    }
    SECTION("no clip") {
        std::erase_if(rig.profile.clips, [](const Clip& clip) { return clip.move == MoveKind::ClimbOver; });
        CHECK(findFault(rig.profile).empty());
        CHECK_FALSE(moveFrom(rig, {0, 0, 0.6}));
    }
    SECTION("a pit") {
        const double height = GENERATE(1.0, 1.8);
        const Rig edge(TestLevel()
                           .withFloor()
                           .withBox({-3, 0, -0.03}, {3, 1.5, 3})
                           .withBox({-3, 1.5, -0.03}, {3, 1.5 + height, 0}));
        CHECK_FALSE(moveFrom(edge, {0, 1.5, 0.6}));
    }
}

TEST_CASE("A graph whose clips have no climb-over does without it, and is not stale for that") {
    const Scratch scratch;
    const std::string level = scratch.write("fence.obj", tallFence(1.8).obj()).string();
    REQUIRE(piton({"bake", level}).status == 0);
    const Path path = scratch / "fence.piton.json";
    GraphDoc graph = readGraph(JsonFile(path));
    std::erase_if(graph.profile.clips, [](const Clip& clip) { return clip.move == MoveKind::ClimbOver; });
    std::erase_if(graph.anchors, [](const AnchorDoc& anchor) { return anchor.actions == kClimbOver; });
    graph.level.profileHash = "0123456789abcdef";
    scratch.write("fence.piton.json", writeGraph(graph));
    CHECK(readGraph(JsonFile(path)).profile.clips.size() == builtInClips().size() - 1);
    CHECK(piton({"validate", path.string(), "--werror"}).status == 0);

    graph.profile.vault.maxHeight = 1;
    scratch.write("fence.piton.json", writeGraph(graph));
    CHECK_THAT(piton({"validate", path.string()}).out, Mentions("stale-profile"));
}

TEST_CASE("A railing or parapet that is set back on a ledge is no dead end") {
    const double setback = GENERATE(0.15, 0.35);
    const auto [thickness, endsAt] = GENERATE(table<double, double>({{0.04, 2.7}, {2, 3.7}}));
    CAPTURE(setback, thickness);
    Rig rig(TestLevel().withFloor().withWall(2.7, 5).withBox({-3, 2.7, -setback - thickness}, {3, 3.7, -setback}));
    CHECK(actionsAt(rig.tile.doc, up(2.7)) == (kHang | kClimbOver));
    rig.attachAt(up(2.7));
    REQUIRE(rig.playUntil(Mode::Ground, {.climbUp = 1}));
    CHECK(rig.feet().y == Approx(endsAt).margin(0.01));
    CHECK(rig.feet().z < -setback);
}

TEST_CASE("A barrier on a ledge is climbed over only if the game allows") {
    const Prop barrier{{-3, 2.7, -0.25}, {3, 3.7, -0.2}, GENERATE(true, false)};
    Rig rig(TestLevel().withFloor().withWall(2.7), {}, {&barrier, 1});
    rig.attachAt(up(2.7));
    CHECK(rig.playUntil(Mode::Ground, {.climbUp = 1}, 3) == barrier.climbable);
}

TEST_CASE("A top that can be hung from is not climbed over from the ledge below it") {
    Rig rig(TestLevel().withFloor().withWall(4).withBox({-3, 2.7, 0}, {3, 2.8, 0.1}));
    CHECK(actionsAt(rig.tile.doc, {0, 2.8, 0.1}) == kHang);
    rig.attachAt({0, 2.8, 0.1});
    rig.play({.climbUp = 1}, 1);
    CHECK(rig.feet().y == Approx(0.8).margin(0.01));
}

TEST_CASE("A parapet is not reported as a low ceiling") {
    const Rig rig(TestLevel().withFloor().withWall(2.7).withBox({-3, 2.7, -0.45}, {3, 3.3, -0.15}));
    checkRefused(judgeMoves(Env(rig.context()), {up(2.7), {0, 0, 1}}).mantle, Rule::NoRoom);
}

TEST_CASE("A refusal's value is not rounded to the wrong side of its limit") {
    CHECK(describe({Rule::VaultMaxHeight, 1.2502, 1.25}) ==
          "the obstacle is at least 1.251 m high; vault.maxHeight is 1.25");
    CHECK(describe({Rule::VaultMaxHeight, 1.254, 1.253}) ==
          "the obstacle is at least 1.254 m high; vault.maxHeight is 1.253");
    CHECK(describe({Rule::LedgeMinDepth, 0.0498, 0.05}) == "the top is 0.049 m deep; ledge.minDepth is 0.05");
}

TEST_CASE("A rail fence has an anchor on its top rail only") {
    TestLevel level = levelOf({});
    for (const double y : {1.9, 2.3, 2.7}) level.withBox({-3, y - 0.08, -0.03}, {3, y, 0});
    const Tile tile = level.withProfile(R"({"bake": {"fixtures": false}})").bake();
    CHECK(actionsAt(tile.doc, up(2.7)) == (kHang | kClimbOver));
    CHECK(actionsAt(tile.doc, up(2.3)) == 0);
}

TEST_CASE("A fence that blocks is not climbed over, though another stands in front of it") {
    const Rig rig(tallFence(1.8).withBox({-3, 0, -0.3}, {3, 1.8, -0.25}).withProperty("role", "block"));
    CHECK_FALSE(moveFrom(rig, {0, 0, 0.6}));
}

TEST_CASE("Live probes vault flat pickets, but not pointed ones or those that block, and mantle a boulder") {
    const std::string name = GENERATE("Picket", "Pointed", "noclimb");
    TestLevel pickets = levelOf({}).withProfile(R"({"bake": {"ledges": false}})");
    const double shoulder = name == "Pointed" ? 0.9 : 0.999;
    for (int i = -10; i < 10; ++i) {
        const double x = 0.14 * i;
        pickets.withPrism({{x, 0, 0}, {x + 0.08, 0, 0}, {x + 0.08, shoulder, 0}, {x + 0.04, 1, 0}, {x, shoulder, 0}},
                          {0, 0, -0.02}, name);
    }
    const auto vault = moveFrom(Rig(pickets), {0.04, 0, 0.6});
    CHECK((vault && vault->kind == MoveKind::Vault) == (name == "Picket"));
    const Rig boulder(
        levelOf(randomRock({0, 0, -1}, 1, 1.5, GENERATE(1U, 2U, 3U))).withProfile(R"({"bake": {"ledges": false}})"));
    const auto mantle = moveFrom(boulder, {0, 0, 0.6});
    CHECK((mantle && mantle->landing.y > 1.4));
}

TEST_CASE("A vault shifts sideways to fit through a window, by no more than move.sideShift") {
    Rig rig(TestLevel()
                .withFloor()
                .withWall(0.9, 0.3)
                .withBox({-3, 0.9, -0.3}, {-0.38, 4, 0})
                .withBox({0.38, 0.9, -0.3}, {3, 4, 0}));
    const auto move = moveFrom(rig, {0.25, 0, 0.7});
    REQUIRE(move);
    CHECK(std::abs(move->landing.x) < 0.08);
    rig.scene = Scene();
    CHECK(moveFrom(rig, {0.2, 0, 0.7}));
    rig.profile.move.sideShift = 0;
    CHECK_FALSE(moveFrom(rig, {0.2, 0, 0.7}));
}

TEST_CASE("A lying tank is mantled from right beside it") {
    const double radius = GENERATE(0.5, 0.8, 1.0);
    CAPTURE(radius);
    const Rig rig(TestLevel().withFloor().withRod({-3, radius, -radius}, {3, radius, -radius}, radius, 32));
    const auto move = moveFrom(rig, {0, 0, 0.31});
    REQUIRE(move);
    CHECK(move->landing.y > 1.8 * radius);
}

TEST_CASE("The eave of a steep roof is hung from, up to ledge.maxSlope") {
    const auto [rise, actions] = GENERATE(table<double, Actions>({{1, kHang | kMantle}, {3.2, kHang}, {5, 0}}));
    const Tile tile = TestLevel()
                          .withFloor()
                          .withPrism({{-3, 0, 0}, {-3, 2.7, 0}, {-3, 2.7 + rise, -2}, {-3, 0, -2}}, {6, 0, 0})
                          .bake();
    CHECK(actionsAt(tile.doc, up(2.7)) == actions);
}

TEST_CASE("A gutter, and a thin pipe along a wall, are hung from") {
    const Tile gutter = TestLevel()
                            .withFloor()
                            .withWall(6)
                            .withBox({-3, 2.6, 0}, {3, 2.61, 0.1})
                            .withBox({-3, 2.6, 0.09}, {3, 2.7, 0.1})
                            .bake();
    CHECK(actionsAt(gutter.doc, {0, 2.7, 0.1}) == kHang);
    const Tile pipe = TestLevel().withFloor().withWall(6).withRod({-3, 2.7, 0.06}, {3, 2.7, 0.06}, 0.015).bake();
    CHECK(actionsAt(pipe.doc, {0, 2.7, 0.07}) == kHang);
}

} // namespace piton::test
