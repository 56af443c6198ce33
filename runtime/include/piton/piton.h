/* Piton for C, and for any language that binds C. Metres, seconds, right-handed, Y up.
 *
 * Set a struct's `size` field, if it has one, to its sizeof before a call. Later versions add fields only at the end,
 * and treat fields that the caller's struct lacks as zero. Structs without a `size` never change.
 *
 * Functions that return int return 1 for success and 0 for failure; a null handle is a failure. The C++ headers
 * describe each field in more detail. */
#ifndef PITON_H
#define PITON_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using): this is C. */
/* The collision callbacks, the profile and the loaded graphs. */
typedef struct PitonWorld PitonWorld;
typedef struct PitonCharacter PitonCharacter;

typedef struct PitonVec3 {
    double x, y, z;
} PitonVec3;

typedef struct PitonPose {
    PitonVec3 position;
    double rotation[4]; /* x, y, z, w */
} PitonPose;

/* UTF-8 with no terminating zero. It stays valid as long as its graph is in the world. */
typedef struct PitonText {
    const char* chars;
    size_t length;
} PitonText;

/* For a ray or sweep, `amount` is how far it got, from 0 to 1. For an overlap it is the depth. `body` is 0 for the
 * static level. */
typedef struct PitonHit {
    double amount;
    PitonVec3 point, normal;
    uint32_t body;
    int32_t back_face;
} PitonHit;

/* The game's physics; piton/collision.hpp says what each callback must do. A query returns 1 if it found something,
 * and then fills in its outputs. The last three callbacks may be null. */
typedef struct PitonCollision {
    size_t size;
    void* user;
    int (*raycast)(void* user, const PitonVec3* from, const PitonVec3* to, int for_limb, PitonHit* hit);
    int (*sweep)(void* user, const PitonVec3* a, const PitonVec3* b, double radius, const PitonVec3* motion,
                 PitonHit* hit);
    int (*overlap)(void* user, const PitonVec3* a, const PitonVec3* b, double radius, PitonHit* hit);
    int (*body)(void* user, uint32_t id, PitonPose* pose, PitonVec3* velocity, PitonVec3* spin);
    int (*can_climb)(void* user, uint32_t id);
    /* Returns 1 if the surface can be climbed, 0 if not, or -1 to leave that to the graph and the profile. */
    int (*holds_climber)(void* user, const PitonHit* surface);
} PitonCollision;

enum {
    PITON_BUTTON_JUMP = 1,
    PITON_BUTTON_DROP = 2,
    PITON_BUTTON_GRAB = 4,
    PITON_BUTTON_DASH = 8,
    PITON_BUTTON_CROUCH = 16,
    PITON_BUTTON_SPRINT = 32,
    PITON_BUTTON_PLAIN_JUMP = 64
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

enum { PITON_FOOT_ANY, PITON_FOOT_LEFT, PITON_FOOT_RIGHT };
enum { PITON_CLIMB_REST, PITON_CLIMB_START, PITON_CLIMB_MOVE, PITON_CLIMB_SETTLE };

/* The controls for one step. See Input in piton/character.hpp. */
typedef struct PitonInput {
    size_t size;
    PitonVec3 move, look;
    double climb_right, climb_up;
    uint32_t buttons;       /* PITON_BUTTON_ bits. */
    int32_t has_dash_speed; /* Non-zero to drive a dash by `dash_speed` instead of by the profile's curve. */
    double dash_speed;      /* The game's root motion, in m/s. */
    /* Non-zero to drive the character on foot by the game's root motion: in m/s, and in degrees a second to the left.
     */
    int32_t has_root_velocity, has_root_turn;
    PitonVec3 root_velocity;
    double root_turn;
    const char* clip; /* The name of the clip for a vault, mantle or climb-over that starts in this step, or null. */
    int32_t foot;     /* The PITON_FOOT_ that is ahead. */
} PitonInput;

/* What to draw and animate from. See Status in piton/character.hpp. */
typedef struct PitonStatus {
    size_t size;
    int32_t mode, crouched; /* `mode` is a PITON_MODE_ value. */
    PitonPose pose;
    PitonVec3 facing, velocity;
    uint32_t body;
    uint32_t graph; /* The key of the anchor's graph. */
    PitonText anchor, clip;
    double along, progress, stamina;
    /* On a surface or an anchor: as `Status::climb` in piton/character.hpp. */
    int32_t climb_phase, climb_cycle_b;
    PitonText climb_direction; /* As in a graph: "up", "downLeft" and so on. */
    double climb_length, climb_right, climb_up;
} PitonStatus;

/* IK targets; see Pose in piton/pose.hpp. Each array is: left hand, right hand, left foot, right foot. */
typedef struct PitonLimbs {
    size_t size;
    PitonVec3 positions[4], normals[4];
    double weights[4];
    PitonPose hips;
    double lean;
    int32_t braced;
} PitonLimbs;

/* Why something was refused. See Refusal in piton/moves.hpp. */
typedef struct PitonRefusal {
    PitonText rule;
    double value, limit;
    PitonVec3 at;
    uint32_t body;
} PitonRefusal;

/* Something that happened during a step. See Event in piton/character.hpp. */
typedef struct PitonEvent {
    size_t size;
    PitonText name; /* As in a trace: "grab", "refused", "begin" and so on. */
    uint32_t graph;
    PitonText anchor, data, clip, phase;
    double progress;
    int32_t collision, gravity;
    PitonRefusal refusal;
    double speed;
} PitonEvent;

/* A planned vault, mantle or climb-over. See Move in piton/moves.hpp. */
typedef struct PitonMove {
    size_t size;
    PitonText clip;
    int32_t is_vault;
    double duration;
    PitonVec3 ledge, normal, landing;
    PitonRefusal refusal; /* Filled in if there is no move. */
} PitonMove;
/* NOLINTEND(modernize-use-using) */

/* Returns null if `raycast`, `sweep` or `overlap` is null. Characters may step on many threads at once, but change
 * the world only between steps. */
PitonWorld* piton_world_create(const PitonCollision* collision);
void piton_world_destroy(PitonWorld* world);
/* Loads a copy of the output of `piton cook` under `key`. The first graph replaces the world's profile, so change
 * settings after adding it. A graph that had the key is replaced, and its disabled anchors carry over by id.
 * On failure, `error` gets the reason. `placement` and `error` may be null. */
int piton_world_add_graph(PitonWorld* world, const void* cooked, size_t length, uint32_t key,
                          const PitonPose* placement, PitonText* error);
/* Unloads a graph, and forgets which of its anchors were disabled. */
void piton_world_remove_graph(PitonWorld* world, uint32_t key);
/* Changes one setting of the profile, such as "vault.maxHeight". Fails, changing nothing, if the key is unknown or
 * the value is invalid. */
int piton_world_set_figure(PitonWorld* world, const char* key, double value);
/* Enables or disables an anchor of the graph `key`. Fails if there is no such anchor. */
int piton_world_enable_anchor(PitonWorld* world, uint32_t key, const char* id, int enabled);
/* Call it after the game has subtracted `shift` from every position. */
void piton_world_shift_origin(PitonWorld* world, const PitonVec3* shift);
/* The id that the graph `key` uses for the moving body with this name. */
uint32_t piton_body_id(const char* name, uint32_t key);

/* Finds the vault or mantle that `jump` would start from here; it needs no PitonCharacter. If there is none, it
 * returns 0 and `move->refusal` says why. `look` and `move` may be null. */
int piton_detect_move(const PitonWorld* world, const PitonVec3* feet, const PitonVec3* facing, const PitonVec3* look,
                      PitonMove* move);

/* Returns null if an argument is null. The world must outlive the character. */
PitonCharacter* piton_character_create(const PitonWorld* world, const PitonVec3* feet, const PitonVec3* facing);
void piton_character_destroy(PitonCharacter* character);
/* Attaches the character to the anchor nearest to `hands`. `facing` picks the side of a bar or beam, and may be
 * null. */
int piton_character_attach(PitonCharacter* character, const PitonVec3* hands, const PitonVec3* facing);
/* Makes the character let go and fly off at `velocity`. Returns the number of events, as a step does. */
uint32_t piton_character_launch(PitonCharacter* character, const PitonVec3* velocity);
/* Advances the character, and returns the number of events. Read them with piton_character_event before the next
 * step. */
uint32_t piton_character_step(PitonCharacter* character, const PitonInput* input, double seconds);
int piton_character_event(const PitonCharacter* character, uint32_t index, PitonEvent* event);
int piton_character_status(const PitonCharacter* character, PitonStatus* status);
int piton_character_limbs(const PitonCharacter* character, PitonLimbs* limbs);
/* Copies the exact state, to save or restore it. */
int piton_character_copy(PitonCharacter* to, const PitonCharacter* from);
/* Serialises the character for the network. Returns the length, at most 255, or 0 if `capacity` is too small. */
size_t piton_character_pack(const PitonCharacter* character, void* bytes, size_t capacity);
/* Fails, changing nothing, if the bytes are truncated, invalid or of a newer version. */
int piton_character_unpack(PitonCharacter* character, const void* bytes, size_t length);
/* Rounds the state to what packing keeps. */
int piton_character_quantise(PitonCharacter* character);

#ifdef __cplusplus
}
#endif
#endif
