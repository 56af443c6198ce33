// The rest of the runtime through the C interface, for a game that only hands over triangles.
#include "authoring/characters/mannequin.hpp"
#include "piton/piton.h"
#include "tests/runtime/triangle_list.hpp"

namespace piton::test {
namespace {

constexpr double kStepInC = 1.0 / 60;
constexpr PitonVec3 kAheadInC{0, 0, -1};

template <class Handle>
auto owning(Handle* handle, void (*destroy)(Handle*)) {
    return std::unique_ptr<Handle, void (*)(Handle*)>(handle, destroy);
}

std::string stringOf(PitonText text) {
    return {text.chars, text.length};
}

/// A floor and a wall, baked through the C interface.
struct GameInC {
    explicit GameInC(double wallHeight) {
        build(wallHeight);
        const PitonMesh mesh{.size = sizeof mesh,
                             .positions = positions.data(),
                             .indices = indices.data(),
                             .vertex_count = std::uint32_t(indices.size()),
                             .triangle_count = std::uint32_t(indices.size() / 3)};
        const auto cooked = owning(piton_bake(&mesh, 1, nullptr, nullptr, nullptr), piton_bytes_destroy);
        std::size_t length = 0;
        const void* bytes = piton_bytes_data(cooked.get(), &length);
        REQUIRE(piton_world_add_graph(world(), bytes, length, 0, nullptr, nullptr) == 1);
    }

    void build(double wallHeight) {
        positions.clear();
        indices.clear();
        const Tile tile = TestLevel().withFloor(6).withWall(wallHeight).bake();
        for (const Face& face : tile.terrain->level.groups[0].faces)
            for (const Vec3& corner : {face.triangle().a, face.triangle().b, face.triangle().c}) {
                positions.insert(positions.end(), {float(corner.x), float(corner.y), float(corner.z)});
                indices.push_back(std::uint32_t(indices.size()));
            }
        const auto count = std::uint32_t(indices.size());
        shape.reset(piton_shape_create(positions.data(), count, indices.data(), count / 3));
    }

    PitonWorld* world() const { return owned.get(); }
    auto spawnAt(double z) const {
        const PitonVec3 feet{0, 0, z};
        return owning(piton_character_create(world(), &feet, &kAheadInC), piton_character_destroy);
    }
    auto hangAt(double height) const {
        auto character = spawnAt(0.6);
        const PitonVec3 hands{0, height, 0};
        REQUIRE(piton_character_attach(character.get(), &hands, nullptr) == 1);
        for (int i = 0; i < 30; ++i) piton_character_step(character.get(), nullptr, kStepInC);
        return character;
    }

    std::vector<float> positions;
    std::vector<std::uint32_t> indices;
    std::unique_ptr<PitonShape, void (*)(PitonShape*)> shape{nullptr, piton_shape_destroy};
    PitonCollision collision{.size = sizeof collision,
                             .user = this,
                             .triangles = [](void* user, const PitonVec3*, const PitonVec3*, int, PitonSink* sink) {
                                 piton_sink_add_shape(sink, static_cast<GameInC*>(user)->shape.get(), nullptr, 0);
                             }};
    std::unique_ptr<PitonWorld, void (*)(PitonWorld*)> owned{piton_world_create(&collision), piton_world_destroy};
};

PitonStatus statusInC(const PitonCharacter* character) {
    PitonStatus status{.size = sizeof status};
    piton_character_status(character, &status);
    return status;
}

} // namespace

TEST_CASE("A game in C runs the conformance test, which fails if its triangles are wound the wrong way") {
    struct Level {
        PitonMesh mesh{.size = sizeof mesh};
        bool isFlipped = false;
    } level{.isFlipped = GENERATE(false, true)};
    REQUIRE(piton_conformance_mesh(0, &level.mesh, nullptr, nullptr) == 1);
    PitonCollision collision{.size = sizeof collision, .user = &level};
    collision.triangles = [](void* user, const PitonVec3*, const PitonVec3*, int, PitonSink* sink) {
        const auto& [mesh, isFlipped] = *static_cast<Level*>(user);
        std::vector<PitonVec3> corners;
        for (std::size_t i = 0; i < std::size_t(3) * mesh.triangle_count; ++i) {
            const float* xyz = mesh.positions + std::size_t(3) * mesh.indices[i];
            corners.push_back({xyz[0], xyz[1], xyz[2]});
        }
        if (isFlipped) std::reverse(corners.begin(), corners.end());
        piton_sink_add(sink, corners.data(), mesh.triangle_count, 0);
    };
    const auto world = owning(piton_world_create(&collision), piton_world_destroy);
    std::array<char, 4096> report{};
    const std::uint32_t broken = piton_world_check_conformance(world.get(), 0, report.data(), report.size());
    CHECK((broken > 0) == level.isFlipped);
    CHECK((std::string_view(report.data()).find("ray-back-face: ") != std::string_view::npos) == level.isFlipped);
}

TEST_CASE("A bake in C refuses a mesh whose size was not set") {
    const std::array<PitonMesh, 2> meshes{{{.size = sizeof(PitonMesh)}, {}}};
    PitonMessage error{};
    CHECK(piton_bake(meshes.data(), 2, nullptr, nullptr, &error) == nullptr);
    CHECK_THAT(error.text, Mentions("mesh 1"));
}

TEST_CASE("Characters in C have profiles of their own") {
    const GameInC game(1.4);
    const auto adult = game.spawnAt(0.6);
    const auto child = game.spawnAt(0.6);
    const auto profile = owning(piton_profile_create(game.world()), piton_profile_destroy);
    PitonMessage error{};
    CHECK(piton_profile_set_figure(profile.get(), "ground.sped", 1, &error) == 0);
    CHECK_THAT(error.text, Mentions("ground.sped"));
    REQUIRE(piton_profile_set_figure(profile.get(), "gravity", 3, &error) == 1);
    REQUIRE(piton_character_set_profile(child.get(), profile.get()) == 1);
    const PitonVec3 kick{0, 4, 0};
    for (PitonCharacter* character : {adult.get(), child.get()}) {
        piton_character_launch(character, &kick);
        for (int i = 0; i < 30; ++i) piton_character_step(character, nullptr, kStepInC);
    }
    CHECK(statusInC(child.get()).pose.position.y > statusInC(adult.get()).pose.position.y + 0.5);
}

TEST_CASE("A claim in C keeps a second character off the place, until it is released") {
    const GameInC game(4);
    const auto first = game.hangAt(4);
    const auto second = game.hangAt(4);
    piton_character_set_id(first.get(), 1);
    piton_character_set_id(second.get(), 2);
    CHECK(piton_world_claim(game.world(), first.get()) == 1);
    CHECK(piton_world_claim(game.world(), second.get()) == 0);
    piton_world_release_claim(game.world(), 1);
    CHECK(piton_world_claim(game.world(), second.get()) == 1);
}

TEST_CASE("A move in C is planned, confirmed and played with no character, and its probes are drawn") {
    const GameInC game(1);
    int probes = 0;
    const PitonDebugDraw draw{.size = sizeof draw,
                              .user = &probes,
                              .probe = [](void* user, const PitonVec3*, const PitonVec3*, double, const PitonVec3*,
                                          const PitonHit*) { ++*static_cast<int*>(user); }};
    piton_world_set_debug_draw(game.world(), &draw);
    const auto client = owning(piton_plan_create(game.world(), nullptr), piton_plan_destroy);
    const auto server = owning(piton_plan_create(game.world(), nullptr), piton_plan_destroy);
    const PitonApproach approach{.size = sizeof approach, .feet = {0, 0.002, 0.7}, .facing = kAheadInC};
    PitonMove move{.size = sizeof move};
    PitonMoveSample sample{.size = sizeof sample};
    CHECK(piton_plan_sample(client.get(), 0, &sample) == 0);
    REQUIRE(piton_plan_detect(client.get(), &approach, &move) == 1);
    CHECK(probes > 0);
    REQUIRE(piton_plan_confirm(server.get(), &move, 0.05, nullptr) == 1);
    REQUIRE(piton_plan_sample(server.get(), move.duration, &sample) == 1);
    CHECK(sample.finished == 1);
    CHECK(sample.position.y == Approx(1).margin(0.01));
    move.landing.y += 2;
    CHECK(piton_plan_confirm(server.get(), &move, 0.05, nullptr) == 0);
}

TEST_CASE("A bot in C finds a route up a wall and follows it") {
    const GameInC game(2.7);
    const auto bot = game.spawnAt(3);
    const auto finder = owning(piton_finder_create(nullptr), piton_finder_destroy);
    const auto follower = owning(piton_follower_create(), piton_follower_destroy);
    const PitonVec3 goal{0, 2.7, -1.5};
    REQUIRE(piton_finder_find(finder.get(), bot.get(), nullptr, &goal, nullptr) == 1);
    PitonRouteStep first{.size = sizeof first};
    REQUIRE(piton_finder_step(finder.get(), 0, &first) == 1);
    CHECK(stringOf(first.move) == "walk");
    piton_follower_follow(follower.get(), finder.get());
    PitonInput input{.size = sizeof input};
    for (int i = 0; i < 900 && piton_follower_steer(follower.get(), bot.get(), kStepInC, &input) == PITON_FOLLOWING;
         ++i)
        piton_character_step(bot.get(), &input, kStepInC);
    CHECK(statusInC(bot.get()).pose.position.y == Approx(2.7).margin(0.01));
    CHECK(statusInC(bot.get()).pose.position.z == Approx(-1.5).margin(0.5));

    const PitonVec3 sky{0, 40, 0};
    REQUIRE(piton_finder_find(finder.get(), bot.get(), nullptr, &sky, nullptr) == 0);
    CHECK(piton_follower_follow(follower.get(), finder.get()) == 0);
    CHECK(piton_follower_steer(follower.get(), bot.get(), kStepInC, &input) == PITON_FOLLOW_NOT_STARTED);
}

TEST_CASE("A game in C finds that its graph is stale, and bakes the place again") {
    GameInC game(1);
    CHECK(piton_world_check_graph(game.world(), 0, nullptr, 0) == 0);
    game.build(3);
    PitonMismatch mismatch{};
    CHECK(piton_world_check_graph(game.world(), 0, &mismatch, 1) > 0);
    CHECK(mismatch.anchor.length > 0);
    const PitonVec3 low{-6, -1, -6};
    const PitonVec3 high{6, 5, 6};
    REQUIRE(piton_world_rebake(game.world(), 0, &low, &high, nullptr) == 1);
    CHECK(piton_world_check_graph(game.world(), 0, nullptr, 0) == 0);
    CHECK(statusInC(game.hangAt(3).get()).mode == PITON_MODE_ANCHOR);
}

TEST_CASE("A game in C gets contacts, solves a limb, and animates the mannequin") {
    const GameInC game(4);
    const auto climber = game.hangAt(4);
    PitonContacts contacts{.size = sizeof contacts};
    REQUIRE(piton_character_contacts(climber.get(), 1, &contacts) == 1);
    CHECK(stringOf(contacts.stance) == "hang");
    const PitonVec3 hand = contacts.limbs[0].position;
    std::array<PitonVec3, 3> arm{{{hand.x, 3.6, 0.3}, {hand.x, 3.3, 0.3}, {hand.x, 3, 0.3}}};
    const PitonVec3 pole{-1, 3.6, 1};
    CHECK(piton_solve_chain(2, arm.data(), &hand, &pole, 1, nullptr) == PITON_IK_REACHED);
    CHECK(arm[2].y == Approx(4).margin(0.01));

    const std::vector<std::byte> cooked = cookAvatar(mannequin());
    PitonMessage error{};
    CHECK(piton_avatar_open(cooked.data(), cooked.size() / 2, 0, &error) == nullptr);
    CHECK(error.text[0] != 0);
    const auto avatar = owning(piton_avatar_open(cooked.data(), cooked.size(), 0, nullptr), piton_avatar_destroy);
    const auto animator = owning(piton_animator_create(avatar.get(), climber.get()), piton_animator_destroy);
    REQUIRE(piton_animator_update(animator.get(), kStepInC) == 1);
    float highest = 0;
    PitonSkinPart part{.size = sizeof part};
    for (std::uint32_t i = 0; piton_avatar_skin_part(avatar.get(), i, &part); ++i) {
        std::vector<float> skin(std::size_t(3) * part.vertex_count);
        REQUIRE(piton_animator_skin(animator.get(), i, skin.data(), part.vertex_count) == 1);
        for (std::size_t y = 1; y < skin.size(); y += 3) highest = std::max(highest, skin[y]);
    }
    CHECK(statusInC(climber.get()).pose.position.y + highest == Approx(4).margin(0.15));
}

TEST_CASE("A move that is written in C takes the character up a wall, and hands it to the ledge") {
    const GameInC game(6);
    const PitonOwnMove jetpack{.size = sizeof jetpack,
                               .name = "jetpack",
                               .buttons = PITON_BUTTON_OWN2,
                               .memory_size = sizeof(float),
                               .starts =
                                   [](void*, PitonMover* mover) {
                                       PitonInput input{.size = sizeof input};
                                       return int(piton_mover_input(mover, &input) &&
                                                  (input.buttons & PITON_BUTTON_OWN2));
                                   },
                               .step =
                                   [](void*, PitonMover* mover, double seconds) {
                                       float burnt = 0;
                                       piton_mover_recall(mover, &burnt, sizeof burnt);
                                       burnt += float(seconds);
                                       piton_mover_remember(mover, &burnt, sizeof burnt);
                                       const PitonVec3 velocity{0, burnt * piton_mover_figure(mover, "gravity"), -1};
                                       piton_mover_travel(mover, &velocity, seconds, 0, nullptr);
                                       piton_mover_catch_hold(mover, &kAheadInC);
                                   },
                               .show = [](void*, const PitonMover*, PitonLimbs* limbs) { limbs->lean = 33; }};
    PitonMoves* moves = piton_world_moves(game.world());
    REQUIRE(piton_moves_add(moves, &jetpack) == 1);
    CHECK(piton_moves_add(moves, &jetpack) == 0);
    PitonMessage fault;
    REQUIRE(piton_moves_fault(moves, &fault) == 1);
    CHECK_THAT(fault.text, Mentions("name"));

    const auto hero = game.spawnAt(0.6);
    const PitonInput firing{.size = sizeof firing, .buttons = PITON_BUTTON_OWN2};
    piton_character_step(hero.get(), &firing, kStepInC);
    PitonStatus status{.size = sizeof status};
    piton_character_status(hero.get(), &status);
    CHECK(stringOf(status.own_move) == "jetpack");
    PitonLimbs limbs{.size = sizeof limbs};
    piton_character_limbs(hero.get(), &limbs);
    CHECK(limbs.lean == 33);
    for (int i = 0; i < 90; ++i) piton_character_step(hero.get(), nullptr, kStepInC);
    piton_character_status(hero.get(), &status);
    CHECK(status.mode == PITON_MODE_ANCHOR);

    std::array<PitonPrompt, 9> stick{};
    std::array<PitonPrompt, 9> jump{};
    REQUIRE(piton_character_prompts(hero.get(), stick.data(), jump.data()) == 1);
    CHECK(stringOf(stick[2].move) == "mantle");
    CHECK(stringOf(stick[6].refusal.rule) == "noLink");
}

TEST_CASE("The abilities, an air velocity and a gravity scale work through the C interface") {
    const GameInC game(6);
    REQUIRE(piton_moves_add_abilities(piton_world_moves(game.world())) == 1);
    const auto hero = game.spawnAt(4);
    const std::unique_ptr<PitonProfile, void (*)(PitonProfile*)> glider(piton_profile_create(game.world()),
                                                                        piton_profile_destroy);
    REQUIRE(piton_profile_set_figure(glider.get(), "abilities.glide.enabled", 1, nullptr) == 1);
    REQUIRE(piton_character_set_profile(hero.get(), glider.get()) == 1);
    PitonInput input{.size = sizeof input, .air_velocity = {0, 4, 0}, .has_air_velocity = 1, .has_gravity_scale = 1};
    piton_character_step(hero.get(), &input, 0.25);
    PitonStatus status{.size = sizeof status};
    piton_character_status(hero.get(), &status);
    CHECK(status.pose.position.y == Approx(1).margin(0.01));
    input = {.size = sizeof input, .buttons = PITON_BUTTON_GLIDE};
    for (int i = 0; i < 40; ++i) piton_character_step(hero.get(), &input, kStepInC);
    piton_character_status(hero.get(), &status);
    CHECK(stringOf(status.own_move) == "glide");
}

TEST_CASE("Two worlds in C share their disabled anchors, and a world's bodies can bend") {
    const GameInC first(6);
    const GameInC second(6.02);
    REQUIRE(piton_world_share_with(second.world(), first.world()) == 1);
    const auto hero = first.hangAt(6);
    const auto other = second.hangAt(6);
    PitonStatus status{.size = sizeof status};
    piton_character_status(hero.get(), &status);
    REQUIRE(piton_world_enable_anchor(first.world(), 0, stringOf(status.anchor).c_str(), 0) == 1);
    piton_character_step(other.get(), nullptr, kStepInC);
    piton_character_status(other.get(), &status);
    CHECK(status.mode == PITON_MODE_AIR);

    const PitonBending lacking{.size = sizeof lacking, .reach_of = [](void*, std::uint32_t) { return 1.0; }};
    CHECK(piton_world_set_bending(first.world(), &lacking) == 0);
    CHECK(piton_world_set_bending(first.world(), nullptr) == 1);
}

} // namespace piton::test
