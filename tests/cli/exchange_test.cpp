// What leaves Piton for other tools and languages: differences, exports, completions and the C interface.
#include "authoring/pipeline/diff.hpp"
#include "authoring/pipeline/export.hpp"
#include "formats/cook.hpp"
#include "piton/piton.h"
#include "tests/authoring/level_files.hpp"

namespace piton::test {
namespace {

std::string differencesBetween(const GraphDoc& before, const GraphDoc& after) {
    std::string text;
    for (const Difference& d : diffGraphs(before, after))
        text.append(d.change).append(" ").append(d.kind).append(" " + d.id + ": " + d.detail + "\n");
    return text;
}

/// Answers the C callbacks from a collision world.
PitonCollision callbacksOn(const CollisionWorld& world) {
    static constexpr auto of = [](void* user) { return static_cast<const CollisionWorld*>(user); };
    static constexpr auto in = [](const PitonVec3* v) { return Vec3{v->x, v->y, v->z}; };
    static constexpr auto out = [](const auto& found, double amount, PitonHit* hit) {
        const Vec3 p = found.point, n = found.normal;
        return *hit = {amount, {p.x, p.y, p.z}, {n.x, n.y, n.z}, found.body, 0}, 1;
    };
    PitonCollision game{.size = sizeof game, .user = const_cast<CollisionWorld*>(&world)};
    game.raycast = [](void* user, const PitonVec3* from, const PitonVec3* to, int, PitonHit* hit) {
        const auto found = of(user)->raycast(in(from), in(to), Probe::Body);
        return found ? out(*found, found->fraction, hit) : 0;
    };
    game.sweep = [](void* user, const PitonVec3* a, const PitonVec3* b, double r, const PitonVec3* way, PitonHit* hit) {
        const auto found = of(user)->sweep({in(a), in(b), r}, in(way));
        return found ? out(*found, found->fraction, hit) : 0;
    };
    game.overlap = [](void* user, const PitonVec3* a, const PitonVec3* b, double r, PitonHit* hit) {
        const auto found = of(user)->overlap({in(a), in(b), r});
        return found ? out(*found, found->depth, hit) : 0;
    };
    return game;
}

std::string textOfC(PitonText text) {
    return {text.chars, text.length};
}

} // namespace

TEST_CASE("A diff tells what was added, removed, moved and changed") {
    const GraphDoc wall = TestLevel().withFloor().withWall(4).bake().doc;
    CHECK(differencesBetween(wall, wall) == "");
    const GraphDoc more = TestLevel().withFloor().withWall(4).withBox({8, 0, 0}, {10, 4, 2}, "Shed").bake().doc;
    CHECK_THAT(differencesBetween(wall, more),
               Mentions("added anchor Shed") && Mentions("added link") && !Mentions("Wall"));
    CHECK_THAT(differencesBetween(more, wall), Mentions("removed anchor Shed") && Mentions("removed link"));
    CHECK_THAT(differencesBetween(wall, TestLevel().withFloor().withWall(4.3).bake().doc),
               Mentions("moved anchor Wall") && Mentions("by 0.3 m") && !Mentions("added anchor"));
    GraphDoc changed = wall;
    changed.anchors[0].tags = {"wet"}, changed.profile.climb.speed = 2;
    CHECK(differencesBetween(wall, changed) ==
          "changed anchor " + wall.anchors[0].id + ": tags\nchanged setting climb.speed: \n");
}

TEST_CASE("A diff measures a curve that has moved between its ends") {
    GraphDoc before;
    before.anchors = {{.id = "vine", .curve = {{{0, 3, 0}, {2, 3, 0}, {4, 3, 0}}, std::vector<Vec3>(3, {0, 0, 1})}}};
    GraphDoc after = before;
    after.anchors[0].curve.points[1].y += 0.5;
    CHECK(differencesBetween(before, after) == "moved anchor vine: by 0.5 m\n");
    after = before, after.anchors[0].curve.normals.assign(3, {0, 0, -1});
    CHECK(differencesBetween(before, after) == "changed anchor vine: normals\n");
}

TEST_CASE("Exported collision bakes to the same anchors") {
    const YardFolder yard;
    yard.bake();
    REQUIRE(yard.run("export", {"--what", "collision", "-o", yard.at("again.glb")}).status == 0);
    REQUIRE(piton({"bake", yard.at("again.glb")}).status == 0);
    const GraphDoc first = yard.read(), again = yard.read("again.piton.json");
    REQUIRE(again.anchors.size() == first.anchors.size());
    for (const AnchorDoc& anchor : first.anchors)
        CHECK(std::any_of(again.anchors.begin(), again.anchors.end(), [&](const AnchorDoc& other) {
            return other.curve == anchor.curve && other.actions == anchor.actions;
        }));
}

TEST_CASE("Exported anchors import again with their types, tags and data") {
    const YardFolder yard;
    yard.bake(R"({"add": [
      {"id": "drain", "type": "pipe", "points": [[1, 0.5, 0.1], [1, 3, 0.1]], "normals": [[0, 0, 1], [0, 0, 1]],
       "tags": ["wet", "loud"], "data": {"sound": "tin"}},
      {"id": "peg", "type": "hold", "points": [[-1, 2.4, 0.05]], "normals": [[0, 0, 1]]}]})");
    REQUIRE(yard.run("export", {"-o", yard.at("anchors.glb")}).status == 0);
    TestLevel level;
    level.model() = readModel(yard / "anchors.glb");
    const GraphDoc again = level.withFloor().withWall(3).bake().doc;
    const auto drains = anchorsAt(again, {1, 2, 0.1});
    REQUIRE(drains.size() == 1);
    CHECK(drains[0]->type == "pipe");
    CHECK(drains[0]->tags == std::vector<std::string>{"wet", "loud"});
    CHECK_THAT(drains[0]->data, Mentions("tin"));
    CHECK(anchorsAt(again, {-1, 2.4, 0.05}).size() == 1);
}

TEST_CASE("Off-mesh links join ground to ground by vaults and climbs") {
    const Tile tile = TestLevel().withFloor().withWall(2.8).withBox({8, 0, 0}, {12, 1, 0.2}).bake();
    const JsonFile file(offMeshLinks(tile), "links");
    std::map<std::string, int> counts;
    for (const Json& link : file.root()["connections"].items()) {
        const double start = link["start"].vector().y, end = link["end"].vector().y;
        if (link["move"].text() == "vault")
            ++counts["vault"], counts["astray"] += std::abs(start) + std::abs(end) > 0.05;
        if (link["move"].text() != "climb") continue;
        ++counts[std::abs(std::abs(end - start) - 2.8) > 0.05 ? "astray" : end > start ? "up" : "down"];
    }
    CHECK(std::min({counts["vault"], counts["up"], counts["down"]}) > 0);
    CHECK(counts["astray"] == 0);
}

TEST_CASE("Completions name the commands and their options") {
    const Outcome outcome = piton({"completions", GENERATE("bash", "zsh", "fish")});
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.out, Mentions("validate") && Mentions("write-baseline"));
    CHECK(piton({"completions", "tcsh"}).status == 2);
}

TEST_CASE("The C interface takes null handles and missing callbacks as a no") {
    PitonCollision none{.size = sizeof none};
    PitonStatus status{.size = sizeof status};
    PitonText error{};
    char bytes[255];
    CHECK(piton_world_create(nullptr) == nullptr);
    CHECK(piton_world_create(&none) == nullptr);
    CHECK(piton_world_add_graph(nullptr, bytes, 0, 0, nullptr, &error) == 0);
    CHECK(error.length > 0);
    CHECK(piton_world_set_figure(nullptr, "gravity", 5) + piton_world_enable_anchor(nullptr, 0, "a", 1) == 0);
    CHECK(piton_character_create(nullptr, nullptr, nullptr) == nullptr);
    CHECK(piton_character_step(nullptr, nullptr, 0.1) + piton_character_pack(nullptr, bytes, sizeof bytes) == 0);
    CHECK(piton_character_status(nullptr, &status) + piton_character_attach(nullptr, nullptr) == 0);
}

TEST_CASE("A game in C climbs a cooked graph, with structs of any length") {
    const Rig rig(TestLevel().withFloor().withWall(4));
    const PitonCollision game = callbacksOn(rig.stage.collision());
    const std::unique_ptr<PitonWorld, void (*)(PitonWorld*)> world(piton_world_create(&game), piton_world_destroy);
    const std::vector<std::byte> cooked = cook(rig.tile.doc);
    PitonText error{};
    CHECK(piton_world_add_graph(world.get(), cooked.data(), cooked.size() - 8, 0, nullptr, &error) == 0);
    CHECK(error.length > 0);
    REQUIRE(piton_world_add_graph(world.get(), cooked.data(), cooked.size(), 0, nullptr, &error) == 1);
    CHECK(error.length == 0);
    CHECK(piton_world_set_figure(world.get(), "climb.speed", -1) == 0);
    CHECK(piton_world_set_figure(world.get(), "climb.speed", 2) == 1);

    const PitonVec3 feet{0, 0, 0.6}, facing{0, 0, -1}, hands{0, 4, 0};
    PitonMove move{.size = sizeof move};
    CHECK(piton_detect_move(world.get(), &feet, &facing, &move) == 0);
    CHECK(textOfC(move.refusal.rule) == "mantle.maxHeight");

    using Owned = std::unique_ptr<PitonCharacter, void (*)(PitonCharacter*)>;
    const Owned climber(piton_character_create(world.get(), &feet, &facing), piton_character_destroy),
        remote(piton_character_create(world.get(), &feet, &facing), piton_character_destroy);
    REQUIRE(piton_character_attach(climber.get(), &hands) == 1);
    const PitonInput older{.size = offsetof(PitonInput, buttons), .climb_right = 1, .buttons = PITON_DROP};
    for (int i = 0; i < 30; ++i) piton_character_step(climber.get(), &older, 1.0 / 60);

    char bytes[32];
    CHECK(piton_character_pack(climber.get(), bytes, 2) == 0);
    const std::size_t length = piton_character_pack(climber.get(), bytes, sizeof bytes);
    CHECK(piton_character_unpack(remote.get(), bytes, 1) == 0);
    REQUIRE(piton_character_unpack(remote.get(), bytes, length) == 1);
    PitonStatus status{.size = offsetof(PitonStatus, progress), .stamina = -7};
    REQUIRE(piton_character_status(remote.get(), &status) == 1);
    CHECK(status.mode == PITON_ANCHOR);
    CHECK(status.pose.position.x == Approx(1).margin(0.02));
    CHECK_THAT(textOfC(status.anchor), Mentions("Wall/"));
    CHECK(status.stamina == -7);

    // Once rounded, the sender is where the receiver has it.
    PitonStatus sender{.size = sizeof sender};
    REQUIRE(piton_character_quantise(climber.get()) + piton_character_status(climber.get(), &sender) == 2);
    CHECK(sender.pose.position.x == status.pose.position.x);
    CHECK(sender.climb_phase == PITON_CLIMB_REST);
}

} // namespace piton::test
