// Characters: stepping them, and reading what they do.
#include "piton/prompts.hpp"
#include "runtime/c/handles.hpp"
#include "runtime/character/presses.hpp"
#include "runtime/character/state.hpp"
#include "runtime/rules/env.hpp"

using namespace piton;
using namespace piton::c;

// Modes, buttons and climb phases cross the interface as plain casts.
static_assert(int(Mode::Ground) == PITON_MODE_GROUND && int(Mode::Air) == PITON_MODE_AIR &&
              int(Mode::Vault) == PITON_MODE_VAULT && int(Mode::Mantle) == PITON_MODE_MANTLE &&
              int(Mode::Anchor) == PITON_MODE_ANCHOR && int(Mode::Transition) == PITON_MODE_TRANSITION &&
              int(Mode::Surface) == PITON_MODE_SURFACE && int(Mode::Dash) == PITON_MODE_DASH &&
              int(Mode::Own) == PITON_MODE_OWN);
static_assert(kCrouchButton == PITON_BUTTON_CROUCH && kGlideButton == PITON_BUTTON_GLIDE &&
              kOwn4Button == PITON_BUTTON_OWN4);
static_assert(int(ClimbPhase::Rest) == PITON_CLIMB_REST && int(ClimbPhase::Start) == PITON_CLIMB_START &&
              int(ClimbPhase::Move) == PITON_CLIMB_MOVE && int(ClimbPhase::Settle) == PITON_CLIMB_SETTLE);

namespace {

/// Where nearly all the queries of the next step will be: round the body, the ground under it, and what it holds.
Box surroundingsOf(const Context& context, const Character& character, double seconds) {
    const Tuning& t = context.profile;
    const State state = CharacterAccess::load(character);
    const Vec3 feet = Env(context).poseAt(kStillBody, {}).toWorld(state.seen.feet);
    Box box = Box::between(feet - up(t.ground.stepHeight), feet + up(t.body.height));
    box = {box.low - Vec3{t.body.radius, 0, t.body.radius}, box.high + Vec3{t.body.radius, 0, t.body.radius}};
    if (!state.isFree()) box.add(feet + up(t.body.handHeight) + state.seen.facing * Env(context).standOff());
    // A body on foot looks for the ground a stride deeper, and one that holds on may start off along its anchor.
    const Vec3 way = limited(state.seen.velocity * (seconds > 0 ? std::min(seconds, 1.0) : 0), t.body.radius);
    box.add({box.low + way - up(length(way)), box.high + way});
    return box.grown(state.isFree() ? kMargin : kHalfHand);
}

} // namespace

PitonInput piton::c::toC(const Input& input) {
    return {.move = toC(input.move),
            .look = toC(input.look),
            .climb_right = input.climbRight,
            .climb_up = input.climbUp,
            .buttons = buttonsOf(input),
            .foot = int(input.foot),
            .facing = toC(input.facing),
            .gravity_scale = input.gravityScale,
            .has_gravity_scale = input.gravityScale != 1,
            .free_hand = int(input.freeHand)};
}

PitonLimbs piton::c::toC(const Pose& pose) {
    PitonLimbs all{.hips = toC(pose.hips), .lean = pose.lean, .braced = pose.braced};
    for (std::size_t i = 0; i < 4; ++i) {
        const LimbTarget& limb = (i < 2 ? pose.hands : pose.feet)[i % 2];
        all.positions[i] = toC(limb.position);
        all.normals[i] = toC(limb.normal);
        all.weights[i] = limb.weight;
    }
    return all;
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
        character && hands ? spawnAttached(character->context(), fromC(*hands), orZero(facing)) : Refusal{};
    if (character && attached) character->state = *attached;
    return bool(attached);
}

uint32_t piton_character_launch(PitonCharacter* character, const PitonVec3* velocity) {
    if (!character) return 0;
    character->events = launch(character->context(), character->state, orZero(velocity));
    return character->events.count;
}

uint32_t piton_character_step(PitonCharacter* character, const PitonInput* input, double seconds) {
    if (!character) return 0;
    const PitonInput in = readSized(input);
    Input held{fromC(in.move), in.climb_right, in.climb_up, fromC(in.look)};
    setButtons(held, Buttons(in.buttons));
    if (in.has_dash_speed) held.dashSpeed = in.dash_speed;
    if (in.has_air_velocity) held.airVelocity = fromC(in.air_velocity);
    if (in.has_gravity_scale) held.gravityScale = in.gravity_scale;
    held.facing = fromC(in.facing);
    if (in.free_hand == PITON_HAND_LEFT || in.free_hand == PITON_HAND_RIGHT) held.freeHand = Hand(in.free_hand);
    if (in.has_root_velocity) held.rootVelocity = fromC(in.root_velocity);
    if (in.has_root_turn) held.rootTurn = in.root_turn;
    held.foot = footOf(in.foot);
    held.clip = clipNamed(character->context().profile, in.clip);
    const Context whole = character->context();
    NearTriangles near(surroundingsOf(whole, character->state, seconds));
    const CallbackWorld collision = character->world->collision.keeping(near);
    const Context context{collision,       whole.profile, whole.scene, whole.shared,
                          whole.character, whole.debug,   whole.moves, whole.bending};
    character->events = step(context, character->state, held, seconds);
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
    const Status s = statusOf(character->context(), character->state);
    return writeSized(status, {0,
                               int(s.mode),
                               s.crouched,
                               toC(s.pose),
                               toC(s.facing),
                               toC(s.velocity),
                               s.body,
                               s.anchor.graph,
                               toC(character->world->scene.anchor(s.anchor).id),
                               nameOrNone(s.clip),
                               s.along,
                               s.progress,
                               s.stamina,
                               int(s.climb.phase),
                               s.climb.cycleB,
                               toC(nameOf(s.climb.direction)),
                               s.climb.length,
                               s.climb.right,
                               s.climb.up,
                               toC(s.ownMove)});
}

int piton_character_limbs(const PitonCharacter* character, PitonLimbs* limbs) {
    return character && writeSized(limbs, toC(poseOf(character->context(), character->state)));
}

int piton_character_prompts(const PitonCharacter* character, PitonPrompt* stick, PitonPrompt* jump) {
    if (!character || !stick || !jump) return 0;
    const Prompts prompts = promptsOf(character->context(), character->state);
    const auto promptForC = [&](const Prompt& p) {
        return PitonPrompt{p.refusal ? toC(*p.refusal) : PitonRefusal{},
                           p.move ? toC(nameOf(*p.move)) : PitonText{},
                           toC(character->world->scene.anchor(p.anchor).id),
                           toC(p.target),
                           int(p.mode),
                           p.anchor.graph};
    };
    std::transform(prompts.stick.begin(), prompts.stick.end(), stick, promptForC);
    std::transform(prompts.jump.begin(), prompts.jump.end(), jump, promptForC);
    return 1;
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

int piton_character_touch(const PitonCharacter* character, uint32_t index, PitonTouch* touch) {
    if (!character) return 0;
    const auto write = [&](int kind, const Touch& t) {
        return writeSized(touch, {0, kind, t.body, toC(t.point), toC(t.normal), toC(t.force), t.speed});
    };
    const Touches& touches = character->events.touches;
    if (touches.ground && index-- == 0) return write(PITON_TOUCH_GROUND, *touches.ground);
    if (touches.hold && index-- == 0) return write(PITON_TOUCH_HOLD, *touches.hold);
    return index < touches.bumpCount && write(PITON_TOUCH_BUMP, touches.bumps()[index]);
}

int piton_character_set_profile(PitonCharacter* character, const PitonProfile* profile) {
    if (!character) return 0;
    character->profile = profile ? std::make_shared<const Profile>(profile->profile) : nullptr;
    // They point into the old profile.
    character->events.count = 0;
    return 1;
}

int piton_character_set_id(PitonCharacter* character, uint32_t id) {
    if (character) character->id = id;
    return character != nullptr;
}

int piton_describe_refusal(const PitonRefusal* refusal, PitonMessage* message) {
    for (std::size_t rule = 0; refusal && message && rule < kRuleCount; ++rule) {
        if (nameOf(Rule(rule)) != fromC(refusal->rule)) continue;
        writeMessage(message,
                     describe({Rule(rule), refusal->value, refusal->limit, fromC(refusal->at), refusal->body}));
        return 1;
    }
    return 0;
}
