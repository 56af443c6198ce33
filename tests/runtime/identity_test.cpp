// What becomes of references, characters and shared state when a graph is replaced; and scenes of many graphs.
#include "formats/cook.hpp"
#include "runtime/rules/placed.hpp"
#include "tests/runtime/play.hpp"
#include "tests/support/sandbox.hpp"

#include <set>

namespace piton::test {
namespace {

const std::string kRail = anchorEntry("rail", "ledge", {-2, 5, 0}, {2, 5, 0});
/// It comes just before it by id, so it takes the rail's index.
const std::string kFarAway = anchorEntry("far", "ledge", {48, 5, 0}, {52, 5, 0});

Graph graphOfAnchors(std::initializer_list<std::string> entries) {
    return levelOfAnchors(entries).bake().graph;
}

/// Counts the bodies that it is asked about.
struct CountingWorld : BulletCollision {
    explicit CountingWorld(const BulletCollision& real) : BulletCollision(real) {}
    std::optional<BodyState> body(BodyId id) const override {
        ++asked;
        return BulletCollision::body(id);
    }
    mutable int asked = 0;
};

} // namespace

TEST_CASE("A reference into a graph that was replaced is stale") {
    Scene scene;
    const Graph first = graphOfAnchors({kRail});
    scene.add(first);
    const AnchorRef rail = scene.find("rail");
    CHECK(rail == scene.at(rail.index));
    CHECK(rail != AnchorRef{0, rail.index, 0});
    CHECK_FALSE(scene.contains({0, rail.index, 0}));
    CHECK_FALSE(scene.at(first.anchorCount()));
    CHECK(scene.contains(rail));
    scene.add(graphOfAnchors({kRail, kFarAway}));
    CHECK_FALSE(scene.contains(rail));
    CHECK(scene.anchor(rail).id.empty());
    CHECK(rail != scene.find("far"));
    CHECK(scene.anchor(scene.at(rail.index)).id == "far");
    // Streamed out and in again, the same bake is the same generation.
    scene.add(first);
    CHECK(scene.contains(rail));
}

TEST_CASE("A character goes on from the same place when its graph is replaced, also a remote one") {
    Rig rig(levelOfAnchors({kRail}));
    rig.attachAt({0, 5, 0});
    rig.play({.climbRight = 1}, 0.5);
    const Vec3 before = rig.feet();
    const Packed sent = pack(rig.character);
    rig.scene.replace(graphOfAnchors({anchorEntry("renamed", "ledge", {4, 5.05, 0}, {-7, 5.05, 0}), kFarAway}));
    if (GENERATE(false, true)) REQUIRE(unpack(sent.span(), rig.character));
    CHECK_THAT(rig.feet(), IsWithin(0.001, before));
    rig.play({.climbRight = 1}, 1);
    CHECK(rig.status().anchor == rig.scene.find("renamed"));
    CHECK_THAT(rig.feet(), IsWithin(0.001, before + Vec3{1, 0.05, 0}));
    CHECK(rig.events.empty());
}

TEST_CASE("A character falls with AnchorLost if the new graph has nothing where it hangs") {
    Rig rig(levelOfAnchors({kRail}));
    rig.attachAt({0, 5, 0});
    const Vec3 before = rig.feet();
    SECTION("another bake") {
        rig.scene.add(graphOfAnchors({kFarAway}));
    }
    SECTION("the same bake elsewhere") {
        rig.scene.add(rig.tile.graph, 0, {{50, 0, 0}, {}});
    }
    rig.play({}, 0);
    CHECK(rig.count(EventKind::AnchorLost) == 1);
    CHECK_THAT(rig.feet(), IsWithin(0.01, before));
}

TEST_CASE("A leap, and a hang from either side of a bar, go on through a new bake") {
    const std::string bar = anchorEntry("bar", "bar", {-2, 5, 6}, {2, 5, 6});
    const std::string next = anchorEntry("next", "ledge", {4, 5, 0}, {7, 5, 0});
    Rig rig(levelOfAnchors({kRail, next, bar}));
    const Graph again = graphOfAnchors({kRail, next, bar, anchorEntry("a", "ledge", {48, 5, 0}, {52, 5, 0})});
    rig.attachAt({2, 5, 0});
    rig.play({.climbRight = 1, .jump = true}, 0.3);
    const Character swinging = *spawnAttached(rig.context(), {0, 5, 6}, -kForward);
    rig.scene.replace(again);
    REQUIRE(rig.playUntil(Mode::Anchor, {}, 1));
    CHECK(rig.status().anchor == rig.scene.find("next"));
    CHECK(statusOf(rig.context(), swinging).anchor == rig.scene.find("bar"));
    CHECK_THAT(statusOf(rig.context(), swinging).facing, IsWithin(1e-6, -kForward));
}

TEST_CASE("A character whose anchor a new bake lacks goes on live, where that is allowed") {
    Sandbox game;
    game.profile.detect.hang = LiveHang::Everywhere;
    game.addBox({-3, 0, -3}, {3, 3, 0});
    game.rebake();
    REQUIRE(game.attachAt({0, 3, 0}));
    game.scene.replace(bake({}, game.profile).value());
    game.play({.climbRight = 1}, 1);
    CHECK(game.events.empty());
    CHECK_THAT(game.feet(), IsWithin(0.01, {1, 1, 0.42}));
}

TEST_CASE("Disabled anchors and claims carry over by id") {
    Scene scene;
    Shared shared;
    scene.add(graphOfAnchors({kRail, anchorEntry("shaky", "ledge", {8, 5, 0}, {9, 5, 0}),
                              anchorEntry("went", "ledge", {18, 5, 0}, {19, 5, 0})}),
              7);
    shared.setEnabled(scene.find("shaky", 7), false);
    shared.setEnabled(scene.find("went", 7), false);
    shared.setEnabled({3, 1, 1}, false);
    REQUIRE(shared.claim({1, scene.find("rail", 7), 1}, 0.6));
    scene.replace(graphOfAnchors({kFarAway, anchorEntry("rail", "ledge", {-5, 5, 0}, {2, 5, 0}),
                                  anchorEntry("shaky", "ledge", {8, 5, 0}, {9, 5, 0})}),
                  7, &shared);
    CHECK(std::vector(shared.disabled().begin(), shared.disabled().end()) ==
          std::vector<AnchorRef>{{3, 1, 1}, scene.find("shaky", 7)});
    REQUIRE(shared.claims().size() == 1);
    CHECK(shared.claims()[0] == Claim{1, scene.find("rail", 7), 4});
}

TEST_CASE("A character that was packed in version 1 is still read") {
    // On the anchor 5 of the graph 0, 1.5 m along: the fields and their widths, lowest bit first.
    const std::pair<unsigned, int> fields[] = {{1, 4}, {4, 3},       {9, 4},          {0, 3},
                                               {0, 9}, {5 << 1, 21}, {3072 << 1, 23}, {0, 1}};
    std::vector<std::byte> bytes(9);
    std::size_t bit = 0;
    for (const auto& [value, width] : fields)
        for (int i = 0; i < width; ++i, ++bit) bytes[bit / 8] |= std::byte((value >> i & 1) << bit % 8);
    Rig rig(levelOfAnchors({kRail, kFarAway}));
    REQUIRE(unpack(bytes, rig.character));
    CHECK(rig.status().anchor == rig.scene.find("rail"));
    CHECK(rig.status().along == 1.5);
}

TEST_CASE("A scene of graphs of any size and placement finds each anchor near a place once") {
    const Graph small = graphOfAnchors({kRail});
    const Graph wide = graphOfAnchors({kRail, kFarAway, anchorEntry("long", "ledge", {0, 9, -700}, {0, 9, 300})});
    Chance chance(5);
    Sandbox game;
    for (GraphKey key = 0; key < 300; ++key)
        game.scene.add(key % 10 ? small : wide, key, {chance.within(60), rotationAbout(kUp, chance.between(0, 360))});
    const Scene before = game.scene;
    for (GraphKey key = 0; key < 300; key += 3) game.scene.remove(key);
    CHECK(before.entries().size() == 300);
    game.scene.shiftOrigin({500, 0, -20});
    const Context context = game.context();
    const Env env(context);
    std::size_t met = 0;
    for (int i = 0; i < 200; ++i) {
        const Vec3 centre = chance.within(60) - game.scene.origin();
        const double reach = i % 10 ? chance.between(1, 20) : 90;
        const auto isNear = [&](const Placed& anchor) {
            return distance(anchor.at(anchor.nearest(centre)).point, centre) < reach;
        };
        std::multiset<AnchorRef> found;
        std::multiset<AnchorRef> expected;
        forEachAnchorNear(env, Box::around(centre, reach), [&](const Placed& anchor) {
            if (isNear(anchor)) found.insert(anchor.ref());
        });
        for (const Scene::Entry& entry : game.scene.entries())
            for (std::uint32_t index = 0; index < entry.graph.anchorCount(); ++index)
                if (isNear(place(env, entry.key, index).value()))
                    expected.insert({entry.key, index, entry.graph.generation()});
        REQUIRE(found == expected);
        met += found.size();
    }
    CHECK(met > 1000);
}

TEST_CASE("Only the bodies near a query are asked about, and those whose anchors are far from their collision") {
    TestLevel level = TestLevel().withBox({-1, 0, -2}, {1, 2, 0}, "Crate").withBody("Crate");
    const Graph plain = level.bake().graph;
    const Graph withRope = addAnchor(plain, {.id = "rope", .points = {{0, 2, 9}}, .body = "Crate"}).value();
    Sandbox game;
    for (GraphKey key = 0; key < 50; ++key) {
        btCollisionObject& crate = game.addBox({-1, 0, -2}, {1, 2, 0});
        game.move(crate, {{10.0 * key, 1, -1}, {}});
        game.bodies.bind(bodyId("Crate", key), crate);
        game.scene.add(key == 7 ? withRope : plain, key);
    }
    const CountingWorld counting(game.collision());
    const Context context{counting, game.profile, &game.scene};
    CHECK(spawnAttached(context, {70, 3, 8}));
    counting.asked = 0;
    const auto ledge = findLedge(context, {200, 1, 0}, kForward);
    REQUIRE(ledge);
    CHECK(ledge->anchor.graph == 20);
    CHECK(counting.asked == 2);
}

TEST_CASE("A graph gives its bodies' rest poses") {
    TestLevel level = TestLevel().withFloor().withBox({-1, 0, -1}, {1, 2, 1}, "Lift").withBody("Lift");
    const Transform rest{{4, 1, 0}, rotationAbout(kUp, 90)};
    level.model().nodes.back().local = Affine::from(rest);
    const Graph graph = level.bake().graph;
    REQUIRE(graph.bodyCount() == 1);
    CHECK(graph.body(0).name == "Lift");
    CHECK_THAT(graph.body(0).rest.value().toWorld({1, 0, 0}), IsWithin(1e-4, rest.toWorld({1, 0, 0})));
    CHECK(graph.scaled(2).value().body(0).rest.value().position == Vec3{8, 2, 0});
    CHECK(graph.body(1).name.empty());
}

TEST_CASE("A prefab is climbed at any uniform scale, by the moves that its new gaps need") {
    const auto [scale, move] =
        GENERATE(std::pair(0.5, MoveKind::Reach), std::pair(1.0, MoveKind::Reach), std::pair(2.0, MoveKind::Leap));
    const double gap = scale < 1 ? 1.8 : 0.9;
    Rig rig(levelOfAnchors(
        {anchorEntry("left", "ledge", {-4, 9, 0}, {0, 9, 0}), anchorEntry("right", "ledge", {gap, 9, 0}, {6, 9, 0})}));
    rig.scene.add(rig.tile.graph.scaled(scale).value(), 0, {{3, 0, 0}, {}});
    rig.attachAt({3, 9 * scale, 0});
    CHECK_THAT(rig.feet(), IsWithin(0.001, {2.8, 9 * scale - 2, 0.42}));
    REQUIRE(rig.playUntil(Mode::Transition, {.climbRight = 1, .jump = move == MoveKind::Leap}, 1));
    CHECK(rig.status().clip->move == move);
    REQUIRE(rig.playUntil(Mode::Anchor, {}));
    CHECK(rig.feet().x == Approx(3.2 + gap * scale).margin(0.01));
    CHECK_FALSE(rig.tile.graph.scaled(0));
    CHECK_FALSE(rig.tile.graph.scaled(kNotANumber));
}

TEST_CASE("A stored graph that lacks detect.hang has it off") {
    const Tile tile = TestLevel().withFloor().withWall(3).bake();
    CHECK(tile.graph.profile().detect.hang == LiveHang::Bodies);
    std::string text = writeGraph(tile.doc);
    const std::string key = R"(, "hang": "bodies")";
    REQUIRE(text.find(key) != std::string::npos);
    text.erase(text.find(key), key.size());
    CHECK(toRuntime(readGraph(JsonFile(text, "old"))).profile().detect.hang == LiveHang::Off);
}

} // namespace piton::test
