#include "authoring/edits/edited_bake.hpp"
#include "tests/support/test_level.hpp"

#include <set>

namespace piton::test {
namespace {

struct Playthrough {
    Status last;
    std::set<std::string> types;
};

Playthrough playSample(const std::string& name) {
    const World world({&courtyard(), 1});
    Playthrough run;
    simulate(world, readScenario(JsonFile(sourcePath("samples/courtyard/scenarios/" + name + ".json"))),
             [&](const Moment& moment) {
                 run.last = moment.status;
                 if (moment.status.mode == Mode::Anchor || moment.status.mode == Mode::Transition)
                     run.types.emplace(world.scene().anchor(moment.status.anchor).type);
             });
    return run;
}

} // namespace

TEST_CASE("Each sample scenario ends standing where its comment says") {
    const auto [name, end] = GENERATE(table<std::string, Vec3>({{"tower", {12, 8.5, -6.2}},
                                                                {"tree", {-8.6, 4, 5.6}},
                                                                {"fence", {-1.5, 0, -1.8}},
                                                                {"house", {-8, 4.3, -6.3}},
                                                                {"sheds", {3.3, 4, -9}},
                                                                {"bars", {4, 0, -6}},
                                                                {"lift", {2.4, 4.3, 9}},
                                                                {"turntable", {-4, 3, 4.5}},
                                                                {"ivy", {14.2, 7, 3.6}}}));
    CAPTURE(name);
    const Status last = playSample(name).last;
    CHECK(last.mode == Mode::Ground);
    CHECK(last.pose.position.y == Approx(end.y).margin(0.1));
    CHECK(distance(last.pose.position, end) < 1);
}

TEST_CASE("The sample scenarios use every built-in type between them") {
    std::set<std::string> used;
    for (const std::string name : {"tower", "tree", "sheds", "bars"}) used.merge(playSample(name).types);
    CHECK(used == std::set<std::string>{"bar", "beam", "hold", "ladder", "ledge", "pipe"});
}

TEST_CASE("Climbing up ends on top at every joint of the ruin's curtain wall") {
    Recipe recipe = loadRecipe(sourcePath("samples/ruin/ruin.glb"));
    const Profile profile = recipe.loadProfile();
    const auto terrain = std::make_shared<const Terrain>(loadLevel(recipe, profile));
    Rig rig(tileOf(bakeGraph(*terrain, profile, recipe.edits), terrain, recipe));
    std::string thrown;
    for (const double z : {1.5, 2.0})
        for (int centimetres = 280; centimetres < 840; ++centimetres) {
            rig.attachAt({centimetres / 100.0, 2.7, z});
            if (!rig.playUntil(Mode::Ground, {.climbUp = 1}, 3) || rig.feet().y < 2.5)
                thrown += std::to_string(centimetres) + " ";
        }
    CHECK_THAT(thrown, Catch::Matchers::Equals(""));
}

} // namespace piton::test
