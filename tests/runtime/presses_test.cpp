#include "formats/graph_file.hpp"
#include "tests/runtime/play.hpp"

namespace piton::test {
namespace {

/// A tall wall with a strip to hang from, 4 m up.
TestLevel wallWithStrip() {
    return TestLevel().withFloor().withWall(14, 3, 9).withBox({-2, 3.9, -0.1}, {0, 4, 0.1}, "Strip");
}

} // namespace

TEST_CASE("A jump just after an edge counts once, at any rate") {
    Rig rig(TestLevel().withFloor().withBox({-3, 0, 0}, {3, 9, 9}));
    rig.rate = GENERATE(20, 60, 500);
    const auto [late, jumps] = GENERATE(table<double, std::size_t>({{0.05, 1}, {0.15, 0}}));
    rig.spawnAt({0, 9, 2});
    REQUIRE(rig.playUntil(Mode::Air, {.move = kForward}));
    rig.play({.move = kForward}, late);
    rig.play({.move = kForward, .jump = true}, 0);
    rig.play({.move = kForward, .jump = true}, 0.3);
    CHECK(rig.count(EventKind::Jump) == jumps);
}

TEST_CASE("A jump just before a landing counts once, at any rate") {
    Rig rig(TestLevel().withFloor());
    rig.rate = GENERATE(20, 60, 500);
    const auto [early, buffer, jumps] =
        GENERATE(table<double, double, std::size_t>({{0.1, 0.15, 1}, {0.25, 0.15, 0}, {0.1, 0, 0}}));
    rig.profile.input.buffer = buffer;
    rig.spawnAt({0, 9.81 / 2, 0});
    rig.play({}, 1 - early);
    rig.play({.jump = true}, 3);
    CHECK(rig.count(EventKind::Jump) == jumps);
}

TEST_CASE("A press at the very end of a running vault jumps once") {
    Rig rig(TestLevel().withFloor().withWall(1, 0.2));
    rig.spawnAt({0, 0, 3});
    rig.play({.move = kForward}, 0.5);
    REQUIRE(rig.playUntil(Mode::Vault, {.move = kForward, .jump = true}));
    while (rig.status().mode == Mode::Vault) rig.play({.move = kForward, .jump = true}, 0);
    rig.play({.move = kForward}, 2);
    CHECK(rig.count(EventKind::Jump) == 1);
}

TEST_CASE("A jump counts just after a hold has gone, but not after letting go") {
    Rig rig(wallWithStrip());
    const bool letsGo = GENERATE(false, true);
    rig.attachAt({-1, 4, 0.1});
    if (!letsGo) rig.shared.setEnabled(rig.status().anchor, false);
    rig.play({.drop = letsGo}, 0.05);
    rig.play({.jump = true}, 0.2);
    CHECK((rig.feet().y > 2.3) == !letsGo);
}

TEST_CASE("An early grab takes what the hands then pass") {
    Rig rig(wallWithStrip());
    rig.spawnAt({-1, 3, 0.52});
    rig.play({}, 0.35);
    rig.play({.grab = true}, 1);
    CHECK(rig.status().mode == Mode::Anchor);
    CHECK(rig.count(EventKind::Grab) == 1);
}

TEST_CASE("A plain jump does not vault") {
    Rig rig(TestLevel().withFloor().withWall(1, 0.2));
    rig.spawnAt({0, 0, 0.6});
    rig.play({.plainJump = true}, 2);
    CHECK(rig.modes == std::vector{Mode::Air, Mode::Ground});
}

TEST_CASE("Jump leaves an anchor in the ways that the profile allows") {
    const auto [allowed, right, end] = GENERATE(table<FreeLeap, double, Vec3>({{FreeLeap::Off, 0, {-0.2, 2, 0.52}},
                                                                               {FreeLeap::Back, 0, {-0.2, 0, 5}},
                                                                               {FreeLeap::Back, 1, {-0.2, 2, 0.52}},
                                                                               {FreeLeap::All, 1, {4.2, 0, 0.52}}}));
    Rig rig(wallWithStrip());
    rig.profile.climb.freeLeap = allowed;
    rig.attachAt({0, 4, 0.1});
    rig.play({.climbRight = right, .jump = true}, 3);
    CHECK_THAT(rig.feet(), IsWithin(0.3, end));
}

TEST_CASE("A free leap catches what is there, with no stick") {
    Rig rig(wallWithStrip().withBox({-3, 0, 4.1}, {3, 14, 5}).withBox({-2, 3.6, 4}, {0, 3.7, 4.2}, "Opposite"));
    rig.attachAt({-1, 4, 0.1});
    rig.play({.jump = true}, 2);
    CHECK(rig.modes == std::vector{Mode::Air, Mode::Anchor});
    CHECK_THAT(std::string(rig.scene.anchor(rig.status().anchor).id), Mentions("Opposite"));
}

TEST_CASE("A second press on the way up to a ledge does not throw the character off it") {
    Rig rig(wallWithStrip());
    rig.spawnAt({-1, 2.4, 0.52});
    rig.play({.move = kForward * 0.2}, 0.05);
    rig.play({.move = kForward * 0.2, .jump = true}, 1);
    CHECK(rig.modes == std::vector{Mode::Air, Mode::Anchor});
}

TEST_CASE("A stored graph that lacks climb.freeLeap has it off") {
    const Scratch scratch;
    const Path path =
        scratch.write("old.piton.json", R"({"format": "piton-graph", "version": 1, "profile": {"gravity": 9}})");
    CHECK(readGraph(JsonFile(path)).profile.climb.freeLeap == FreeLeap::Off);
}

} // namespace piton::test
