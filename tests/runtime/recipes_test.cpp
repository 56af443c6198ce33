// The code of docs/recipes.md, at work.
#include "piton/piton.hpp"
#include "tests/support/test_level.hpp"

namespace recipes {

struct Crumbling {
    std::map<piton::AnchorRef, double> secondsLeft;

    void update(const piton::Scene& scene, piton::Shared& shared, piton::AnchorRef held, double seconds) {
        for (std::uint32_t i = 0; i < scene.anchor(held).tagCount; ++i)
            if (scene.entry(held.graph)->graph.tag(held.index, i) == "crumbling") secondsLeft.try_emplace(held, 1.0);
        for (auto& [anchor, left] : secondsLeft) {
            left -= seconds;
            if (left <= 0) shared.setEnabled(anchor, false);
        }
    }
};

std::string promptFor(const piton::Context& context, const piton::Character& hero) {
    if (const auto move = piton::detectMove(context, hero))
        return move->kind == piton::MoveKind::Vault ? "Jump: vault" : "Jump: climb up";
    const piton::Prompt up = piton::promptsOf(context, hero).stick[std::size_t(piton::Direction::Up)];
    return !up.refusal && up.mode == piton::Mode::Mantle ? "Up: climb up" : "";
}

piton::Vec3 cameraFor(const piton::Context& context, const piton::Character& hero, piton::Vec3 look) {
    const piton::Status status = piton::statusOf(context, hero);
    const piton::Vec3 chest = status.pose.position + piton::Vec3{0, status.crouched ? 0.8 : 1.3, 0};
    const piton::Vec3 back = look * -4;
    const auto wall = context.collision.sweep({chest, chest, 0.2}, back);
    return chest + back * (wall ? wall->fraction : 1);
}

piton::Status letGo(const piton::Context& context, const piton::Character& hero, piton::Shared& shared) {
    piton::Status status = piton::statusOf(context, hero);
    // Status::velocity leaves out the motion of what the character was on.
    if (status.body != piton::kStillBody)
        status.velocity += context.collision.body(status.body).value_or(piton::BodyState{}).velocity;
    shared.claim({.character = context.character}, 0);
    return status;
}

piton::Character getUp(const piton::Context& context, piton::Vec3 hips, piton::Vec3 facing) {
    const auto floor = context.collision.raycast(hips, hips - piton::Vec3{0, 1, 0}, piton::Probe::Body);
    return piton::spawn(context, floor ? floor->point : hips, facing);
}

struct Kind {
    Kind(const piton::Graph& bake, piton::Shared& shared) : graph(bake) {
        scene.add(bake);
        shared.addBake(bake);
    }
    piton::Context contextOf(std::uint32_t id, const piton::CollisionWorld& world, const piton::Shared& shared) const {
        return {world, graph.profile(), &scene, &shared, id};
    }

    piton::Graph graph;
    piton::Scene scene;
};

struct Frame {
    piton::Character before;
    piton::Input input;
};

piton::Character replay(const piton::Context& context, std::vector<Frame>& history, std::size_t from,
                        const std::function<void(std::size_t step)>& posePlatforms) {
    piton::Character hero = history[from].before;
    for (std::size_t i = from; i < history.size(); ++i) {
        history[i].before = hero;
        posePlatforms(i);
        piton::step(context, hero, history[i].input, 1.0 / 60);
    }
    return hero;
}

} // namespace recipes

namespace piton::test {

TEST_CASE("The page of recipes has the code that is tested here") {
    const std::string page = readFile(sourcePath("docs/recipes.md"));
    const std::string tested = readFile(sourcePath("tests/runtime/recipes_test.cpp"));
    const std::string fence = "```cpp\n";
    int blocks = 0;
    for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at), ++blocks) {
        at += fence.size();
        CHECK_THAT(tested, Mentions(page.substr(at, page.find("```", at) - at)));
    }
    CHECK(blocks == 6);
}

TEST_CASE("Recipe: a ledge with the tag crumbles a second after it is taken, and another does not") {
    const bool crumbles = GENERATE(true, false);
    Rig rig(TestLevel().withFloor().withWall(5).withProperty("tags", crumbles ? "wet,crumbling" : "wet"));
    rig.attachAt({0, 5, 0});
    recipes::Crumbling crumbling;
    for (int i = 0; i < 70; ++i) {
        rig.play({}, 1.0 / 60);
        crumbling.update(rig.scene, rig.shared, rig.status().anchor, 1.0 / 60);
        if (i == 55) CHECK(rig.status().mode == Mode::Anchor);
    }
    CHECK(rig.count(EventKind::AnchorLost) == (crumbles ? 1U : 0U));
}

TEST_CASE("Recipe: the prompt names what can be done, and the camera keeps out of a wall") {
    Rig rig(TestLevel().withFloor().withWall(4).withBox({6, 0, -0.3}, {9, 1, 0}));
    CHECK(recipes::promptFor(rig.context(), spawn(rig.context(), {7, 0, 0.6}, kForward)) == "Jump: vault");
    const Character atWall = spawn(rig.context(), {0, 0, 1}, kForward);
    CHECK(recipes::promptFor(rig.context(), atWall).empty());
    CHECK(recipes::cameraFor(rig.context(), atWall, kForward).z == Approx(5));
    CHECK(recipes::cameraFor(rig.context(), atWall, -kForward).z == Approx(0.2).margin(0.01));
    rig.attachAt({0, 4, 0});
    CHECK(recipes::promptFor(rig.context(), rig.character) == "Up: climb up");
}

TEST_CASE("Recipe: a ragdoll frees its place, and gets up on the floor") {
    Rig rig(TestLevel().withFloor().withWall(4));
    rig.attachAt({0, 4, 0});
    REQUIRE(rig.shared.claim(claimOf(rig.context(), rig.character), 0.6));
    CHECK(recipes::letGo(rig.context(), rig.character, rig.shared).pose.position == rig.feet());
    CHECK(rig.shared.claims().empty());
    CHECK(statusOf(rig.context(), recipes::getUp(rig.context(), {0, 0.3, 2}, kForward)).mode == Mode::Ground);
}

TEST_CASE("Recipe: a ledge that is disabled for one size of character is gone for the other") {
    const TestLevel level = TestLevel().withFloor().withWall(6);
    const Rig small(level);
    const Tile large = TestLevel(level).withProfile(R"({"body": {"radius": 0.4}})").bake();
    Shared shared;
    const recipes::Kind child(small.tile.graph, shared);
    const recipes::Kind ogre(large.graph, shared);
    const Context childs = child.contextOf(0, small.stage.collision(), shared);
    const Context ogres = ogre.contextOf(1, small.stage.collision(), shared);
    const Verdict<Character> hanging = spawnAttached(ogres, {0, 6, 0});
    REQUIRE(hanging);
    shared.setEnabled(statusOf(childs, *spawnAttached(childs, {0, 6, 0})).anchor, false);
    CHECK_FALSE(shared.isEnabled(statusOf(ogres, *hanging).anchor));
}

TEST_CASE("Recipe: a replay on a platform ends where the first run did, but only if the platform is rewound") {
    const BodyMotion motion{"Lift", {}, {{0}, {2, {3, 2, 0}}}};
    Rig rig(TestLevel().withFloor().withBox({-1, 0, -1}, {1, 1, 1}, "Lift").withBody("Lift").bake(), {&motion, 1});
    const auto pose = [&](std::size_t frame) { rig.stage.setTime(double(frame + 1) / 60, 1.0 / 60); };
    std::vector<recipes::Frame> history(60, {spawn(rig.context(), {0, 1, 0}, kForward)});
    history[30].input.jump = true;
    const Packed first = pack(recipes::replay(rig.context(), history, 0, pose));
    CHECK(pack(recipes::replay(rig.context(), history, 20, pose)) == first);
    CHECK_FALSE(pack(recipes::replay(rig.context(), history, 20, [](std::size_t) {})) == first);
}

} // namespace piton::test
