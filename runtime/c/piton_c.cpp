// The shared library exports what this header declares, and nothing else.
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif
#include "piton/piton.h"
#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#include "piton/pose.hpp"
#include "runtime/geometry/vectors.hpp"
#include "runtime/profile/keys.hpp"

#include <cstring>

using namespace piton;

namespace {

Vec3 fromC(const PitonVec3& v) {
    return {v.x, v.y, v.z};
}
Vec3 orZero(const PitonVec3* v) {
    return v ? fromC(*v) : Vec3{};
}
Transform fromC(const PitonPose& p) {
    return {fromC(p.position), normalised({p.rotation[0], p.rotation[1], p.rotation[2], p.rotation[3]})};
}
PitonVec3 toC(const Vec3& v) {
    return {v.x, v.y, v.z};
}
PitonPose toC(const Transform& t) {
    return {toC(t.position), {t.rotation.x, t.rotation.y, t.rotation.z, t.rotation.w}};
}
PitonText toC(std::string_view text) {
    return {text.data(), text.size()};
}
template <class Named>
PitonText nameOrNone(const Named* named) {
    return named ? toC(named->name) : PitonText{};
}
PitonRefusal toC(const Refusal& r) {
    return {toC(nameOf(r.rule)), r.value, r.limit, toC(r.at), r.body};
}

/// Copies only as much as both sides have, since a caller built against another version has a shorter or longer struct.
template <class Sized>
Sized readSized(const Sized* in) {
    Sized all{};
    if (in) std::memcpy(&all, in, std::min(in->size, sizeof all));
    return all;
}

template <class Sized>
int writeSized(Sized* out, Sized all) {
    if (!out || out->size < sizeof out->size) return 0;
    all.size = out->size;
    std::memcpy(out, &all, std::min(out->size, sizeof all));
    return 1;
}

} // namespace

/// A CollisionWorld that forwards each query to the game's C callbacks.
class PitonCallbackWorld final : public CollisionWorld {
public:
    explicit PitonCallbackWorld(const PitonCollision& game) : m_game(game) {}

    std::optional<Hit> raycast(const Vec3& from, const Vec3& to, Probe probe) const override {
        const PitonVec3 a = toC(from);
        const PitonVec3 b = toC(to);
        PitonHit hit{};
        return hitIf(m_game.raycast(m_game.user, &a, &b, probe == Probe::Limb, &hit), hit);
    }
    std::optional<Hit> sweep(const Capsule& capsule, const Vec3& motion) const override {
        const PitonVec3 a = toC(capsule.a);
        const PitonVec3 b = toC(capsule.b);
        const PitonVec3 way = toC(motion);
        PitonHit hit{};
        return hitIf(m_game.sweep(m_game.user, &a, &b, capsule.radius, &way, &hit), hit);
    }
    std::optional<Contact> overlap(const Capsule& capsule) const override {
        const PitonVec3 a = toC(capsule.a);
        const PitonVec3 b = toC(capsule.b);
        PitonHit hit{};
        if (!m_game.overlap(m_game.user, &a, &b, capsule.radius, &hit)) return {};
        return Contact{hit.amount, fromC(hit.point), fromC(hit.normal), hit.body};
    }
    std::optional<BodyState> body(BodyId id) const override {
        PitonPose pose = toC(Transform{});
        PitonVec3 velocity{};
        PitonVec3 spin{};
        if (!m_game.body || !m_game.body(m_game.user, id, &pose, &velocity, &spin)) return {};
        return BodyState{fromC(pose), fromC(velocity), fromC(spin)};
    }
    bool canClimb(BodyId id) const override {
        return m_game.can_climb ? m_game.can_climb(m_game.user, id) != 0 : id != kLooseBody;
    }
    std::optional<bool> holdsClimber(const Hit& surface) const override {
        const PitonHit hit{surface.fraction, toC(surface.point), toC(surface.normal), surface.body, surface.backFace};
        const int answer = m_game.holds_climber ? m_game.holds_climber(m_game.user, &hit) : -1;
        return answer < 0 ? std::nullopt : std::optional(answer > 0);
    }

private:
    static std::optional<Hit> hitIf(int found, const PitonHit& hit) {
        return found ? std::optional(Hit{hit.amount, fromC(hit.point), fromC(hit.normal), hit.body, hit.back_face != 0})
                     : std::nullopt;
    }
    PitonCollision m_game;
};

// Modes and climb phases cross the interface as plain casts.
static_assert(int(Mode::Ground) == PITON_MODE_GROUND && int(Mode::Air) == PITON_MODE_AIR &&
              int(Mode::Vault) == PITON_MODE_VAULT && int(Mode::Mantle) == PITON_MODE_MANTLE &&
              int(Mode::Anchor) == PITON_MODE_ANCHOR && int(Mode::Transition) == PITON_MODE_TRANSITION &&
              int(Mode::Surface) == PITON_MODE_SURFACE && int(Mode::Dash) == PITON_MODE_DASH);
static_assert(int(ClimbPhase::Rest) == PITON_CLIMB_REST && int(ClimbPhase::Start) == PITON_CLIMB_START &&
              int(ClimbPhase::Move) == PITON_CLIMB_MOVE && int(ClimbPhase::Settle) == PITON_CLIMB_SETTLE);

struct PitonWorld {
    PitonCallbackWorld collision;
    Profile profile;
    Scene scene;
    Shared shared;
    bool hasHadGraph = false;

    Context context() const { return {collision, profile, &scene, &shared}; }
};

struct PitonCharacter {
    const PitonWorld* world;
    Character state;
    Events events;
};

PitonWorld* piton_world_create(const PitonCollision* collision) {
    const PitonCollision game = readSized(collision);
    return game.raycast && game.sweep && game.overlap ? new PitonWorld{PitonCallbackWorld(game), {}, {}, {}} : nullptr;
}

void piton_world_destroy(PitonWorld* world) {
    delete world;
}

int piton_world_add_graph(PitonWorld* world, const void* cooked, size_t length, uint32_t key,
                          const PitonPose* placement, PitonText* error) {
    const auto* bytes = static_cast<const std::byte*>(cooked);
    std::string_view fault = "there is no world, or there are no bytes";
    const auto graph = world && bytes ? Graph::adopt({bytes, bytes + length}, &fault) : std::nullopt;
    if (error) *error = toC(fault);
    if (!world || !graph) return 0;
    if (!world->hasHadGraph) {
        world->profile = graph->profile();
        world->hasHadGraph = true;
    }
    if (const Scene::Entry* old = world->scene.entry(key)) world->shared.carryOver(old->graph, *graph, key);
    world->scene.add(*graph, key, placement ? fromC(*placement) : Transform{});
    return 1;
}

void piton_world_remove_graph(PitonWorld* world, uint32_t key) {
    if (world) {
        world->scene.remove(key);
        world->shared.forget(key);
    }
}

int piton_world_set_figure(PitonWorld* world, const char* key, double value) {
    const ProfileKey* known = world && key ? findKey(key) : nullptr;
    if (!known || !known->allows(value)) return 0;
    const double before = known->get(world->profile);
    known->set(world->profile, value);
    if (findFault(world->profile).empty()) return 1;
    known->set(world->profile, before);
    return 0;
}

int piton_world_enable_anchor(PitonWorld* world, uint32_t key, const char* id, int enabled) {
    const AnchorRef anchor = world && id ? world->scene.find(id, key) : AnchorRef{};
    if (world && anchor) world->shared.setEnabled(anchor, enabled != 0);
    return bool(anchor);
}

void piton_world_shift_origin(PitonWorld* world, const PitonVec3* shift) {
    if (world && shift) world->scene.shiftOrigin(fromC(*shift));
}

uint32_t piton_body_id(const char* name, uint32_t key) {
    return name ? bodyId(name, key) : kStillBody;
}

int piton_detect_move(const PitonWorld* world, const PitonVec3* feet, const PitonVec3* facing, const PitonVec3* look,
                      PitonMove* move) {
    if (!world || !feet || !facing) return 0;
    const auto found = detectMove(world->context(), fromC(*feet), fromC(*facing), orZero(look));
    if (!found) {
        writeSized(move, {.refusal = toC(found.refusal())});
        return 0;
    }
    writeSized(move, {0,
                      toC(world->profile.clips[found->clip].name),
                      found->kind == MoveKind::Vault,
                      found->duration,
                      toC(found->ledge.point),
                      toC(found->ledge.normal),
                      toC(found->landing),
                      {}});
    return 1;
}

PitonCharacter* piton_character_create(const PitonWorld* world, const PitonVec3* feet, const PitonVec3* facing) {
    return world && feet && facing
               ? new PitonCharacter{world, spawn(world->context(), fromC(*feet), fromC(*facing)), {}}
               : nullptr;
}

void piton_character_destroy(PitonCharacter* character) {
    delete character;
}

int piton_character_attach(PitonCharacter* character, const PitonVec3* hands, const PitonVec3* facing) {
    const Verdict<Character> attached =
        character && hands ? spawnAttached(character->world->context(), fromC(*hands), orZero(facing)) : Refusal{};
    if (character && attached) character->state = *attached;
    return bool(attached);
}

uint32_t piton_character_launch(PitonCharacter* character, const PitonVec3* velocity) {
    if (!character) return 0;
    character->events = launch(character->world->context(), character->state, orZero(velocity));
    return character->events.count;
}

uint32_t piton_character_step(PitonCharacter* character, const PitonInput* input, double seconds) {
    if (!character) return 0;
    const PitonInput in = readSized(input);
    const auto has = [&](unsigned button) { return (in.buttons & button) != 0; };
    Input held{fromC(in.move),
               in.climb_right,
               in.climb_up,
               fromC(in.look),
               has(PITON_BUTTON_CROUCH),
               has(PITON_BUTTON_JUMP),
               has(PITON_BUTTON_DROP),
               has(PITON_BUTTON_GRAB),
               has(PITON_BUTTON_DASH),
               in.has_dash_speed ? std::optional(in.dash_speed) : std::nullopt,
               has(PITON_BUTTON_SPRINT),
               has(PITON_BUTTON_PLAIN_JUMP)};
    if (in.has_root_velocity) held.rootVelocity = fromC(in.root_velocity);
    if (in.has_root_turn) held.rootTurn = in.root_turn;
    if (in.foot == PITON_FOOT_LEFT || in.foot == PITON_FOOT_RIGHT) held.foot = Foot(in.foot);
    // A name that the profile lacks gets an index that none has, and so the move is refused.
    if (in.clip) held.clip = findClip(character->world->profile, in.clip).value_or(UINT16_MAX);
    character->events = step(character->world->context(), character->state, held, seconds);
    return character->events.count;
}

int piton_character_event(const PitonCharacter* character, uint32_t index, PitonEvent* event) {
    if (!character || index >= character->events.count) return 0;
    const Event& e = character->events.items[index];
    const AnchorInfo anchor = character->world->scene.anchor(e.anchor);
    return writeSized(event, {0, toC(nameOf(e.kind)), e.anchor.graph, toC(anchor.id), toC(anchor.data),
                              nameOrNone(e.clip), nameOrNone(e.phase), e.progress, e.phase && e.phase->collision,
                              e.phase && e.phase->gravity, hasReason(e) ? toC(e.refusal) : PitonRefusal{}, e.speed});
}

int piton_character_status(const PitonCharacter* character, PitonStatus* status) {
    if (!character) return 0;
    const Status s = statusOf(character->world->context(), character->state);
    return writeSized(status, {0, int(s.mode), s.crouched, toC(s.pose), toC(s.facing), toC(s.velocity), s.body,
                               s.anchor.graph, toC(character->world->scene.anchor(s.anchor).id), nameOrNone(s.clip),
                               s.along, s.progress, s.stamina, int(s.climb.phase), s.climb.cycleB,
                               toC(nameOf(s.climb.direction)), s.climb.length, s.climb.right, s.climb.up});
}

int piton_character_limbs(const PitonCharacter* character, PitonLimbs* limbs) {
    if (!character) return 0;
    const Pose pose = poseOf(character->world->context(), character->state);
    PitonLimbs all{.hips = toC(pose.hips), .lean = pose.lean, .braced = pose.braced};
    for (std::size_t i = 0; i < 4; ++i) {
        const LimbTarget& limb = (i < 2 ? pose.hands : pose.feet)[i % 2];
        all.positions[i] = toC(limb.position);
        all.normals[i] = toC(limb.normal);
        all.weights[i] = limb.weight;
    }
    return writeSized(limbs, all);
}

int piton_character_copy(PitonCharacter* to, const PitonCharacter* from) {
    if (to && from) to->state = from->state;
    return to && from;
}

size_t piton_character_pack(const PitonCharacter* character, void* bytes, size_t capacity) {
    const Packed packed = character ? pack(character->state) : Packed{};
    if (!bytes || packed.size > capacity) return 0;
    std::memcpy(bytes, packed.bytes.data(), packed.size);
    return packed.size;
}

int piton_character_unpack(PitonCharacter* character, const void* bytes, size_t length) {
    return character && bytes && unpack({static_cast<const std::byte*>(bytes), length}, character->state);
}

int piton_character_quantise(PitonCharacter* character) {
    if (character) quantise(character->state);
    return character != nullptr;
}
