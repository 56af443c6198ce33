// The C interface, as a binding would call it.
#include "formats/cook.hpp"
#include "piton/piton.h"
#include "tests/runtime/play.hpp"

namespace piton::test {
namespace {

using OwnedWorld = std::unique_ptr<PitonWorld, void (*)(PitonWorld*)>;
using OwnedCharacter = std::unique_ptr<PitonCharacter, void (*)(PitonCharacter*)>;

/// Answers the C callbacks from a collision world.
PitonCollision callbacksOn(const CollisionWorld& world) {
    static constexpr auto of = [](void* user) { return static_cast<const CollisionWorld*>(user); };
    static constexpr auto in = [](const PitonVec3* v) { return Vec3{v->x, v->y, v->z}; };
    static constexpr auto out = [](const auto& found, double amount, PitonHit* hit) {
        const Vec3 p = found.point;
        const Vec3 n = found.normal;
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

TEST_CASE("The C interface takes null handles and missing callbacks as a no") {
    PitonCollision none{.size = sizeof none};
    PitonStatus status{.size = sizeof status};
    PitonText error{};
    char bytes[255];
    CHECK(piton_world_create(nullptr) == nullptr);
    CHECK(piton_world_create(&none) == nullptr);
    CHECK(piton_world_add_graph(nullptr, bytes, 0, 0, nullptr, &error) == 0);
    CHECK(error.length > 0);
    CHECK(piton_world_enable_anchor(nullptr, 0, "a", 1) == 0);
    CHECK(piton_character_create(nullptr, nullptr, nullptr) == nullptr);
    CHECK(piton_character_step(nullptr, nullptr, 0.1) + piton_character_pack(nullptr, bytes, sizeof bytes) == 0);
    CHECK(piton_character_status(nullptr, &status) + piton_character_attach(nullptr, nullptr, nullptr) == 0);
    CHECK(piton_character_launch(nullptr, nullptr) == 0);
}

TEST_CASE("A game in C climbs a cooked graph, with structs of any length") {
    const Rig rig(TestLevel().withFloor().withWall(4));
    const PitonCollision game = callbacksOn(rig.stage.collision());
    const OwnedWorld world(piton_world_create(&game), piton_world_destroy);
    const std::vector<std::byte> cooked = cook(rig.tile.doc);
    PitonText error{};
    CHECK(piton_world_add_graph(world.get(), cooked.data(), cooked.size() - 8, 0, nullptr, &error) == 0);
    CHECK(error.length > 0);
    REQUIRE(piton_world_add_graph(world.get(), cooked.data(), cooked.size(), 0, nullptr, &error) == 1);
    CHECK(error.length == 0);

    const PitonVec3 feet{0, 0, 0.6};
    const PitonVec3 facing{0, 0, -1};
    const PitonVec3 hands{0, 4, 0};
    PitonMove move{.size = sizeof move};
    CHECK(piton_detect_move(world.get(), &feet, &facing, nullptr, &move) == 0);
    CHECK(textOfC(move.refusal.rule) == "mantle.maxHeight");

    const OwnedCharacter climber(piton_character_create(world.get(), &feet, &facing), piton_character_destroy);
    const OwnedCharacter remote(piton_character_create(world.get(), &feet, &facing), piton_character_destroy);
    REQUIRE(piton_character_attach(climber.get(), &hands, nullptr) == 1);
    const PitonInput older{.size = offsetof(PitonInput, buttons), .climb_right = 1, .buttons = PITON_BUTTON_DROP};
    for (int i = 0; i < 30; ++i) piton_character_step(climber.get(), &older, 1.0 / 60);

    char bytes[32];
    CHECK(piton_character_pack(climber.get(), bytes, 2) == 0);
    const std::size_t length = piton_character_pack(climber.get(), bytes, sizeof bytes);
    CHECK(piton_character_unpack(remote.get(), bytes, 1) == 0);
    REQUIRE(piton_character_unpack(remote.get(), bytes, length) == 1);
    PitonStatus status{.size = offsetof(PitonStatus, progress), .stamina = -7};
    REQUIRE(piton_character_status(remote.get(), &status) == 1);
    CHECK(status.mode == PITON_MODE_ANCHOR);
    CHECK(status.pose.position.x == Approx(0.5).margin(0.02));
    CHECK_THAT(textOfC(status.anchor), Mentions("Wall/"));
    CHECK(status.stamina == -7);

    // Once rounded, the sender is where the receiver has it.
    PitonStatus sender{.size = sizeof sender};
    REQUIRE(piton_character_quantise(climber.get()) + piton_character_status(climber.get(), &sender) == 2);
    CHECK(sender.pose.position.x == status.pose.position.x);
    CHECK(sender.climb_phase == PITON_CLIMB_MOVE);
}

TEST_CASE("A game in C crumbles the ledge that is held, loads the graph afresh, and knocks the climber off") {
    constexpr std::uint32_t kKey = 7;
    const Rig rig(TestLevel().withFloor().withWall(4));
    const PitonCollision game = callbacksOn(rig.stage.collision());
    const OwnedWorld world(piton_world_create(&game), piton_world_destroy);
    const std::vector<std::byte> cooked = cook(rig.tile.doc);
    const auto load = [&] {
        return piton_world_add_graph(world.get(), cooked.data(), cooked.size(), kKey, nullptr, nullptr);
    };
    const PitonVec3 feet{0, 0, 0.6};
    const PitonVec3 facing{0, 0, -1};
    const PitonVec3 hands{1, 4, 0};
    const PitonVec3 blow{0, 0, 3};
    REQUIRE(load() == 1);
    const OwnedCharacter climber(piton_character_create(world.get(), &feet, &facing), piton_character_destroy);
    PitonStatus status{.size = sizeof status};
    PitonLimbs limbs{.size = sizeof limbs};
    REQUIRE(piton_character_attach(climber.get(), &hands, &facing) == 1);
    for (int i = 0; i < 30; ++i) piton_character_step(climber.get(), nullptr, 1.0 / 60); // The feet find the wall.
    REQUIRE(piton_character_status(climber.get(), &status) + piton_character_limbs(climber.get(), &limbs) == 2);
    CHECK(status.along == Approx(4).margin(0.02));
    CHECK(limbs.braced == 1);

    REQUIRE(piton_world_enable_anchor(world.get(), status.graph, textOfC(status.anchor).c_str(), 0) == 1);
    PitonEvent event{.size = sizeof event};
    REQUIRE(piton_character_step(climber.get(), nullptr, 1.0 / 60) > 0);
    REQUIRE(piton_character_event(climber.get(), 0, &event) == 1);
    CHECK(textOfC(event.name) == nameOf(EventKind::AnchorLost));
    CHECK(event.graph == kKey);

    piton_world_remove_graph(world.get(), kKey);
    REQUIRE(load() + piton_character_attach(climber.get(), &hands, nullptr) == 2);
    CHECK(piton_character_launch(climber.get(), &blow) > 0);
    piton_character_step(climber.get(), nullptr, 1.0 / 60);
    REQUIRE(piton_character_status(climber.get(), &status) == 1);
    CHECK(status.mode == PITON_MODE_AIR);
    CHECK(status.velocity.z == Approx(3).margin(0.2));
}

TEST_CASE("A game in C says which bare walls hold a climber, and how fast a dash is") {
    const Rig rig(TestLevel().withFloor().withWall(8));
    PitonCollision game = callbacksOn(rig.stage.collision());
    game.holds_climber = [](void*, const PitonHit* surface) { return surface->point.x > 0 ? 1 : -1; };
    const OwnedWorld world(piton_world_create(&game), piton_world_destroy);
    const double x = GENERATE(-1.5, 1.5);
    const PitonVec3 feet{x, 0, 0.5};
    const PitonVec3 facing{0, 0, -1};
    const OwnedCharacter climber(piton_character_create(world.get(), &feet, &facing), piton_character_destroy);
    const auto play = [&](PitonInput input, int frames) {
        input.size = sizeof input;
        for (int i = 0; i < frames; ++i, input.buttons = 0) piton_character_step(climber.get(), &input, 1.0 / 60);
        PitonStatus status{.size = sizeof status};
        REQUIRE(piton_character_status(climber.get(), &status) == 1);
        return status;
    };
    const PitonStatus held = play({.buttons = PITON_BUTTON_GRAB}, 60);
    REQUIRE(held.mode == (x > 0 ? PITON_MODE_SURFACE : PITON_MODE_GROUND));
    if (x < 0) return;
    const PitonStatus dashed = play({.buttons = PITON_BUTTON_DASH, .has_dash_speed = 1, .dash_speed = 4}, 30);
    CHECK(dashed.pose.position.y - held.pose.position.y == Approx(2).margin(0.1));
}

} // namespace piton::test
