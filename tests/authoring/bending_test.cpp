// Bodies whose surface deforms: one that a game bends itself, and a skinned mesh in a level.
#include "authoring/edits/edited_bake.hpp"
#include "piton/contacts.hpp"
#include "piton/triangles.hpp"
#include "runtime/rules/judge.hpp"
#include "tests/runtime/play.hpp"

namespace piton::test {
namespace {

/// A trunk that a game shears: each point goes sideways by its height times `lean`.
struct SwayingTree final : TriangleWorld, Bending {
    explicit SwayingTree(const Tile& tile) : trunk(*tile.terrain->level.findGroup("Tree")) {}

    Vec3 bent(const Vec3& point) const { return point + Vec3{lean * point.y, 0, 0}; }
    void findTriangles(const Vec3&, const Vec3&, Probe, TriangleSink& sink) const override {
        for (const Face& face : trunk.faces)
            sink.add(bent(face.triangle().a), bent(face.triangle().b), bent(face.triangle().c), bodyId("Tree"));
    }
    std::optional<BodyState> body(BodyId) const override { return BodyState{trunk.rest}; }
    double reachOf(BodyId) const override { return 10 * std::abs(lean); }
    BodyState stateAt(BodyId, const Vec3& point) const override {
        const Vec3 rest = trunk.rest.toWorld(point);
        return {Transform{bent(rest) - rest, {}} * trunk.rest};
    }

    const Group& trunk;
    double lean = 0;
};

const Tile& giant() {
    static const Tile tile = [] {
        Recipe recipe = loadRecipe(sourcePath("samples/giant/giant.glb"), {}, {});
        const auto terrain = std::make_shared<const Terrain>(loadLevel(recipe, {}));
        return tileOf(bakeGraph(*terrain, {}), terrain, recipe);
    }();
    return tile;
}

} // namespace

TEST_CASE("A game that bends a body takes its anchors, and whoever is on it, along") {
    TestLevel level = TestLevel().withFloor().withBox({-1, 0, -2}, {1, 8, 0}, "Tree").withBody("Tree");
    const Rig rig(level);
    SwayingTree tree(rig.tile);
    const Context context{.collision = tree, .profile = rig.profile, .scene = &rig.scene, .bending = &tree};
    Character character = *spawnAttached(context, {0, 8, 0});
    const auto sway = [&](const Input& input, double to) {
        const double from = tree.lean;
        for (int i = 1; i <= 120; ++i) {
            tree.lean = mix(from, to, i / 120.0);
            step(context, character, input, 1.0 / 60);
        }
        return statusOf(context, character);
    };
    CHECK_THAT(sway({}, 0.3).pose.position, IsWithin(0.01, {2.4, 6, 0.42}));
    CHECK(spawnAttached(context, {2.4, 8, 0}));
    CHECK_THAT(sway({.climbUp = 1}, -0.1).pose.position, IsWithin(0.03, {-0.8, 8, -0.35}));
    CHECK_THAT(sway({}, 0.2).pose.position, IsWithin(0.03, {1.6, 8, -0.35}));
}

TEST_CASE("A skin that bends is one body, whose anchors stay on its collision as it moves") {
    const Level& level = giant().terrain->level;
    REQUIRE(level.skinOf("Giant"));
    CHECK(level.warnings.empty());
    Rig rig(giant());
    CHECK(rig.world.animationOf(bodyId("Giant")) == std::pair(48.0, true));
    double farthestFromRigid = 0;
    for (const double seconds : {0.0, 4.7, 5.25, 21.3}) {
        rig.stage.setTime(seconds, 1.0 / 60);
        const Context context = rig.context();
        const Transform rigid = level.poseAt(*level.findGroup("Giant"), seconds);
        for (std::uint32_t i = 0; i < rig.tile.graph.anchorCount(); ++i) {
            if (rig.tile.graph.anchor(i).body.empty()) continue;
            const Vec3 point = place(Env(context), 0, i).value_or(Placed{}).at(0.3).point;
            CHECK(nearestSurface(Env(context), point, 0.03));
            farthestFromRigid =
                std::max(farthestFromRigid, distance(point, rigid.toWorld(rig.tile.graph.pointOn(i, 0.3).point)));
        }
    }
    CHECK(farthestFromRigid > 0.5);
}

TEST_CASE("The sample's character climbs the giant to its head while it walks and shakes") {
    Scenario scenario = readScenario(JsonFile(sourcePath("samples/giant/to-the-head.json")));
    scenario.rate = GENERATE(30, 60);
    const World world({&giant(), 1});
    Status last;
    simulate(
        world, scenario,
        [&](const Moment& now) {
            last = now.status;
            for (const Event& event : now.events) REQUIRE_FALSE(hasReason(event));
            const Context context{*now.collision, world.profile()};
            for (const LimbTarget& hand : now.pose.hands)
                if (hand.weight == 1 && now.status.mode == Mode::Anchor)
                    CHECK(nearestSurface(Env(context), hand.position, 0.04));
        },
        3);
    CHECK(last.mode == Mode::Ground);
    CHECK(last.body == bodyId("Giant"));
    CHECK(last.pose.position.y > 11);
}

} // namespace piton::test
