/* Piton for C, and for any language that binds C. Metres, seconds, right-handed, Y up.
 *
 * A struct that has a `size` carries its own: set it to sizeof before a call. Later versions add fields at the end
 * only, and take those that a caller's struct lacks as zero. The other structs never change. Calls that return int give
 * 1 for yes and 0 for no, and take a null handle as a no. Text is UTF-8, is not terminated, and lasts as long as the
 * world has its graph. */
#ifndef PITON_H
#define PITON_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using): this is C. */
typedef struct PitonWorld PitonWorld;
typedef struct PitonCharacter PitonCharacter;

typedef struct PitonVec3 {
    double x, y, z;
} PitonVec3;

typedef struct PitonPose {
    PitonVec3 position;
    double rotation[4]; /* x, y, z, w */
} PitonPose;

typedef struct PitonText {
    const char* chars;
    size_t length;
} PitonText;

/* `amount` is the fraction of the way for a ray or sweep, and the depth for an overlap. `body` is 0 for the still
 * level. */
typedef struct PitonHit {
    double amount;
    PitonVec3 point, normal;
    uint32_t body;
    int32_t back_face;
} PitonHit;

/* The game's physics; piton/collision.hpp says what each must do. The last three may be null. */
typedef struct PitonCollision {
    size_t size;
    void* user;
    int (*raycast)(void* user, const PitonVec3* from, const PitonVec3* to, int for_limb, PitonHit* hit);
    int (*sweep)(void* user, const PitonVec3* a, const PitonVec3* b, double radius, const PitonVec3* motion,
                 PitonHit* hit);
    int (*overlap)(void* user, const PitonVec3* a, const PitonVec3* b, double radius, PitonHit* hit);
    int (*body)(void* user, uint32_t id, PitonPose* pose, PitonVec3* velocity, PitonVec3* spin);
    int (*can_climb)(void* user, uint32_t id);
    /* 1 or 0; or -1, to leave it to the graph and the profile. */
    int (*holds_climber)(void* user, const PitonHit* surface);
} PitonCollision;

enum {
    PITON_BUTTON_JUMP = 1,
    PITON_BUTTON_DROP = 2,
    PITON_BUTTON_GRAB = 4,
    PITON_BUTTON_DASH = 8,
    PITON_BUTTON_CROUCH = 16
};
enum {
    PITON_MODE_GROUND,
    PITON_MODE_AIR,
    PITON_MODE_VAULT,
    PITON_MODE_MANTLE,
    PITON_MODE_ANCHOR,
    PITON_MODE_TRANSITION,
    PITON_MODE_SURFACE,
    PITON_MODE_DASH
};

enum { PITON_CLIMB_REST, PITON_CLIMB_START, PITON_CLIMB_MOVE, PITON_CLIMB_SETTLE };

typedef struct PitonInput {
    size_t size;
    PitonVec3 move, look;
    double climb_right, climb_up;
    uint32_t buttons;
    int32_t has_dash_speed; /* Whether the game's root motion, in m/s, takes the place of the profile's curve. */
    double dash_speed;
} PitonInput;

typedef struct PitonStatus {
    size_t size;
    int32_t mode, crouched;
    PitonPose pose;
    PitonVec3 facing, velocity;
    uint32_t body;
    uint32_t graph; /* The key of the anchor's graph. */
    PitonText anchor, clip;
    double along, progress, stamina;
    /* On a surface: as `Status::climb` in piton/character.hpp. */
    int32_t climb_phase, climb_cycle_b;
    PitonText climb_direction; /* As in a graph: "up", "downLeft" and so on. */
    double climb_length, climb_right, climb_up;
} PitonStatus;

/* Left hand, right hand, left foot, right foot. */
typedef struct PitonLimbs {
    size_t size;
    PitonVec3 positions[4], normals[4];
    double weights[4];
    PitonPose hips;
    double lean;
    int32_t braced;
} PitonLimbs;

typedef struct PitonRefusal {
    PitonText rule;
    double value, limit;
    PitonVec3 at;
    uint32_t body;
} PitonRefusal;

typedef struct PitonEvent {
    size_t size;
    PitonText name; /* As in a trace: "grab", "refused", "begin" and so on. */
    uint32_t graph;
    PitonText anchor, data, clip, phase;
    double progress;
    int32_t collision, gravity;
    PitonRefusal refusal;
} PitonEvent;

typedef struct PitonMove {
    size_t size;
    PitonText clip;
    int32_t is_vault;
    double duration;
    PitonVec3 ledge, normal, landing;
    PitonRefusal refusal; /* Where there is no move. */
} PitonMove;
/* NOLINTEND(modernize-use-using) */

/* Null where one of the first three callbacks is. Change a world between steps only; characters may step on many
 * threads. */
PitonWorld* piton_world_create(const PitonCollision* collision);
void piton_world_destroy(PitonWorld* world);
/* Copies the bytes of `piton cook`. The first graph gives the world its profile, so set figures after it.
 * `placement` and `error` may be null. */
int piton_world_add_graph(PitonWorld* world, const void* cooked, size_t length, uint32_t key,
                          const PitonPose* placement, PitonText* error);
/* It also forgets which of the graph's anchors were disabled. */
void piton_world_remove_graph(PitonWorld* world, uint32_t key);
/* By profile key, such as "vault.maxHeight". No for an unknown key or a senseless value. */
int piton_world_set_figure(PitonWorld* world, const char* key, double value);
int piton_world_enable_anchor(PitonWorld* world, uint32_t key, const char* id, int enabled);
void piton_world_shift_origin(PitonWorld* world, const PitonVec3* shift);
uint32_t piton_body_id(const char* name, uint32_t key);

/* What `jump` would do from here, with or without a Piton character. `look` and `move` may be null. */
int piton_detect_move(const PitonWorld* world, const PitonVec3* feet, const PitonVec3* facing, const PitonVec3* look,
                      PitonMove* move);

/* The world must outlive it. */
PitonCharacter* piton_character_create(const PitonWorld* world, const PitonVec3* feet, const PitonVec3* facing);
void piton_character_destroy(PitonCharacter* character);
/* To the anchor nearest to `hands`. `facing` picks the side of a bar or beam, and may be null. */
int piton_character_attach(PitonCharacter* character, const PitonVec3* hands, const PitonVec3* facing);
/* Lets go of everything and flies off. Gives the number of events, as a step does. */
uint32_t piton_character_launch(PitonCharacter* character, const PitonVec3* velocity);
/* Gives the number of events, which piton_character_event then has until the next step. */
uint32_t piton_character_step(PitonCharacter* character, const PitonInput* input, double seconds);
int piton_character_event(const PitonCharacter* character, uint32_t index, PitonEvent* event);
int piton_character_status(const PitonCharacter* character, PitonStatus* status);
int piton_character_limbs(const PitonCharacter* character, PitonLimbs* limbs);
/* An exact save and restore. */
int piton_character_copy(PitonCharacter* to, const PitonCharacter* from);
/* The packed form. Gives its length, at most 255, or 0 where `capacity` is too small. */
size_t piton_character_pack(const PitonCharacter* character, void* bytes, size_t capacity);
int piton_character_unpack(PitonCharacter* character, const void* bytes, size_t length);
/* Rounds the state to what packing keeps. */
int piton_character_quantise(PitonCharacter* character);

#ifdef __cplusplus
}
#endif
#endif
