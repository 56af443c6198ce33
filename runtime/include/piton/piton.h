/* Piton for C, and for any language that binds C. Metres, seconds, right-handed, Y up.
 *
 * Set a struct's `size` field, if it has one, to its sizeof before a call. Later versions add fields only at the end,
 * and treat fields that the caller's struct lacks as zero. Structs without a `size` never change.
 *
 * Functions that return int return 1 for success and 0 for failure; a null handle is a failure. The C++ headers
 * describe each field in more detail.
 *
 * The shared library has all of it. Linked statically, the last three parts need Piton::abilities, Piton::animation
 * and Piton::bake. */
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
/* A character's size and abilities. */
typedef struct PitonProfile PitonProfile;
/* Holds one vault, mantle or climb-over, for a game with a controller of its own. */
typedef struct PitonPlan PitonPlan;
/* RouteFinder and RouteFollower of piton/route.hpp. */
typedef struct PitonFinder PitonFinder;
typedef struct PitonFollower PitonFollower;
/* Takes the triangles of one query, and lasts only as long as the callback that is given it. */
typedef struct PitonSink PitonSink;
/* A mesh with a tree, to hand to a sink. */
typedef struct PitonShape PitonShape;
/* Avatar of piton/avatar.hpp, and Animator of piton/animation.hpp. */
typedef struct PitonAvatar PitonAvatar;
typedef struct PitonAnimator PitonAnimator;
typedef struct PitonBytes PitonBytes;
/* MoveSet and Mover of piton/own_moves.hpp. */
typedef struct PitonMoves PitonMoves;
typedef struct PitonMover PitonMover;

typedef struct PitonVec3 {
    double x, y, z;
} PitonVec3;

typedef struct PitonPose {
    PitonVec3 position;
    double rotation[4]; /* x, y, z, w */
} PitonPose;

/* UTF-8 with no terminating zero. An anchor's lasts until its graph is removed, replaced or baked again; a clip's or a
 * phase's until its profile is replaced or destroyed. */
typedef struct PitonText {
    const char* chars;
    size_t length;
} PitonText;

/* UTF-8 with a terminating zero. */
typedef struct PitonMessage {
    char text[512];
} PitonMessage;

/* For a ray or sweep, `amount` is how far it got, from 0 to 1. For an overlap it is the depth. `body` is 0 for the
 * static level. */
typedef struct PitonHit {
    double amount;
    PitonVec3 point, normal;
    uint32_t body;
    int32_t back_face;
} PitonHit;

/* The game's physics; piton/collision.hpp says what each callback must do. A query returns 1 if it found something,
 * and then fills in its outputs. Give `raycast`, `sweep` and `overlap`, or else `triangles`. The others may be null. */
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
    /* Adds to the sink at least every triangle that meets the box; see piton/triangles.hpp. Beside the three queries,
     * it serves only piton_world_rebake. */
    void (*triangles)(void* user, const PitonVec3* low, const PitonVec3* high, int for_limb, PitonSink* sink);
    int (*is_inside_solid)(void* user, const PitonVec3* point);
    /* Writes at most `capacity` ids of the bodies whose bounds meet the box, and returns how many there are. */
    uint32_t (*find_bodies)(void* user, const PitonVec3* low, const PitonVec3* high, uint32_t* ids, uint32_t capacity);
} PitonCollision;

enum {
    PITON_BUTTON_JUMP = 1,
    PITON_BUTTON_DROP = 2,
    PITON_BUTTON_GRAB = 4,
    PITON_BUTTON_DASH = 8,
    PITON_BUTTON_CROUCH = 16,
    PITON_BUTTON_SPRINT = 32,
    PITON_BUTTON_PLAIN_JUMP = 64,
    PITON_BUTTON_GLIDE = 128,
    PITON_BUTTON_OWN1 = 256,
    PITON_BUTTON_OWN2 = 512,
    PITON_BUTTON_OWN3 = 1024,
    PITON_BUTTON_OWN4 = 2048
};
enum {
    PITON_MODE_GROUND,
    PITON_MODE_AIR,
    PITON_MODE_VAULT,
    PITON_MODE_MANTLE,
    PITON_MODE_ANCHOR,
    PITON_MODE_TRANSITION,
    PITON_MODE_SURFACE,
    PITON_MODE_DASH,
    PITON_MODE_OWN
};

enum { PITON_FOOT_ANY, PITON_FOOT_LEFT, PITON_FOOT_RIGHT };
enum { PITON_HAND_NONE, PITON_HAND_LEFT, PITON_HAND_RIGHT };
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
    /* Piton does not read `unused`, which older programs may have left unset. */
    int32_t unused;
    PitonVec3 facing, air_velocity;
    double gravity_scale;
    int32_t has_air_velocity, has_gravity_scale;
    int32_t free_hand; /* A PITON_HAND_ value. */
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
    PitonText own_move; /* In PITON_MODE_OWN, the name of the move. */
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
    int32_t unused; /* Always 0. It keeps the fields below where they are. */
    double duration;
    PitonVec3 ledge, normal, landing;
    PitonRefusal refusal; /* Filled in if there is no move. */
    PitonText kind;       /* As in a profile: "vault", "shortMantle" and so on. */
    PitonVec3 start, facing, velocity;
    uint32_t body, landing_body;
    PitonPose frame; /* Of `body`, when the move was planned. */
    int32_t ends_crouched;
} PitonMove;

/* How a character comes up to a ledge. See Gait in piton/moves.hpp. */
typedef struct PitonApproach {
    size_t size;
    PitonVec3 feet, facing, look, velocity;
    int32_t foot;
    const char* clip; /* The name of the one clip to play, or null. */
} PitonApproach;

/* See MoveSample in piton/moves.hpp. */
typedef struct PitonMoveSample {
    size_t size;
    PitonVec3 position, facing, velocity;
    PitonText phase;
    double progress;
    int32_t finished;
} PitonMoveSample;

enum { PITON_ACTION_HANG = 1, PITON_ACTION_MANTLE = 2, PITON_ACTION_VAULT = 4, PITON_ACTION_CLIMB_OVER = 8 };

/* See AnchorInfo in piton/graph.hpp. */
typedef struct PitonAnchor {
    size_t size;
    PitonText id, type, body, data;
    uint32_t actions, tag_count;
    int32_t closed, enabled;
    double length, height, depth;
} PitonAnchor;

/* An action that a graph offers, and the game's collision does not allow. See Mismatch in piton/moves.hpp. */
typedef struct PitonMismatch {
    PitonText anchor;
    uint32_t action;
    PitonRefusal refusal;
} PitonMismatch;

/* See DebugDraw in piton/moves.hpp. Any callback may be null. */
typedef struct PitonDebugDraw {
    size_t size;
    void* user;
    void (*probe)(void* user, const PitonVec3* a, const PitonVec3* b, double radius, const PitonVec3* motion,
                  const PitonHit* hit);
    void (*target)(void* user, const PitonText* name, const PitonVec3* point);
    void (*refusal)(void* user, const PitonRefusal* refusal);
} PitonDebugDraw;

enum { PITON_TOUCH_GROUND, PITON_TOUCH_HOLD, PITON_TOUCH_BUMP };

/* See Touch in piton/character.hpp. */
typedef struct PitonTouch {
    size_t size;
    int32_t kind;
    uint32_t body;
    PitonVec3 point, normal, force;
    double speed;
} PitonTouch;

enum { PITON_GRASP_FLAT, PITON_GRASP_LIP, PITON_GRASP_ROUND };

/* See Contacts in piton/contacts.hpp. Each array is: left hand, right hand, left foot, right foot. */
typedef struct PitonContacts {
    size_t size;
    PitonPose limbs[4];
    double weights[4];
    int32_t grasps[4];
    PitonText stance; /* As in a profile: "hang" and so on. Empty off an anchor. */
    PitonPose hold;
    double brace;
    int32_t has_next;
    PitonVec3 next;
    double guided[4], lands_in[4];
    PitonVec3 landings[4];
} PitonContacts;

enum { PITON_IK_REACHED, PITON_IK_OUT_OF_REACH, PITON_IK_NOT_FINITE, PITON_IK_ZERO_LENGTH_BONE, PITON_IK_BAD_SKELETON };

typedef struct PitonQuat {
    double x, y, z, w;
} PitonQuat;

/* See SkeletonJoint and LimbGoal in piton/ik.hpp. */
typedef struct PitonIkJoint {
    int32_t parent;
    PitonVec3 position;
    double max_swing;
} PitonIkJoint;

typedef struct PitonIkGoal {
    uint32_t joint;
    PitonVec3 target, pole;
    double pull, weight;
    uint32_t middle, root;
} PitonIkGoal;

/* The game's navmesh. See Walkways in piton/route.hpp. */
typedef struct PitonWalkways {
    size_t size;
    void* user;
    /* Writes at most `capacity` corners, and returns how many it wrote, or -1 if there is no walk. */
    int32_t (*find_walk)(void* user, const PitonVec3* from, const PitonVec3* to, PitonVec3* corners, int32_t capacity);
    /* Returns 0 for a point off the navmesh. It may be null. */
    int (*island_at)(void* user, const PitonVec3* point, uint32_t* island);
} PitonWalkways;

/* See RouteStep in piton/route.hpp. The points are in world space. */
typedef struct PitonRouteStep {
    size_t size;
    PitonText move; /* "walk", "shimmy", "climb", "ride", or the name of a move. */
    PitonText anchor;
    PitonVec3 from, to;
    double seconds;
} PitonRouteStep;

enum { PITON_FOLLOWING, PITON_FOLLOW_ARRIVED, PITON_FOLLOW_STUCK, PITON_FOLLOW_NOT_STARTED, PITON_FOLLOW_ASTRAY };

/* See Prompt in piton/prompts.hpp. */
typedef struct PitonPrompt {
    PitonRefusal refusal; /* Its rule is empty unless the input does nothing. */
    PitonText move, anchor;
    PitonVec3 target;
    int32_t mode;
    uint32_t graph;
} PitonPrompt;

/* See Bending in piton/collision.hpp. */
typedef struct PitonBending {
    size_t size;
    void* user;
    double (*reach_of)(void* user, uint32_t id);
    void (*state_at)(void* user, uint32_t id, const PitonVec3* point, PitonPose* pose, PitonVec3* velocity,
                     PitonVec3* spin);
} PitonBending;

/* See OwnMove in piton/own_moves.hpp. `show` may be null. */
typedef struct PitonOwnMove {
    size_t size;
    void* user;
    const char* name;
    uint32_t buttons; /* PITON_BUTTON_ bits. */
    int32_t uses_look;
    size_t memory_size;
    int (*starts)(void* user, PitonMover* mover);
    void (*step)(void* user, PitonMover* mover, double seconds);
    void (*show)(void* user, const PitonMover* mover, PitonLimbs* limbs);
} PitonOwnMove;

/* What the functions of the same names in Mover give. */
typedef struct PitonMoverState {
    size_t size;
    int32_t mode, is_aloft, can_jump;
    PitonText playing; /* The name of the move, or empty. */
    PitonVec3 feet, facing, velocity;
    PitonPose frame;
} PitonMoverState;

enum { PITON_MET_WALL = 1, PITON_MET_GROUND = 2 };

enum { PITON_ROLE_ANCHORS, PITON_ROLE_BLOCK, PITON_ROLE_CLIMBABLE };

/* See BakeMesh in piton/bake.hpp. A rotation of all zeros counts as none. */
typedef struct PitonMesh {
    size_t size;
    const char* name; /* Either may be null. */
    const char* body;
    const float* positions;
    const uint32_t* indices;
    uint32_t vertex_count, triangle_count;
    PitonPose placement;
    int32_t role;
} PitonMesh;

/* See BakeOptions in piton/bake.hpp. The callbacks may be null. */
typedef struct PitonBakeOptions {
    size_t size;
    void* user;
    void (*on_progress)(void* user, const PitonText* stage, double fraction);
    /* Calls `work(job, index)` for each index below `count`, on any threads, and returns when all calls have. */
    void (*parallel_for)(void* user, size_t count, void (*work)(void* job, size_t index), void* job);
    int32_t has_bounds;
    PitonVec3 low, high;
} PitonBakeOptions;

/* See Joint in piton/avatar.hpp. Its texts last as long as the avatar. */
typedef struct PitonJoint {
    size_t size;
    PitonText name, bone; /* `bone` is its humanoid name, such as "leftHand", or empty. */
    int32_t parent;
    PitonPose rest;
    double unit;
} PitonJoint;

/* The triangles of one material of an avatar's skin. */
typedef struct PitonSkinPart {
    size_t size;
    const uint32_t* indices;
    uint32_t vertex_count, triangle_count;
    float colour[3];
} PitonSkinPart;
/* NOLINTEND(modernize-use-using) */

/* Returns null if the three queries are not all given, and neither is `triangles`. Characters may step on many threads
 * at once, but change the world only between steps. */
PitonWorld* piton_world_create(const PitonCollision* collision);
void piton_world_destroy(PitonWorld* world);
/* Loads a copy of the output of `piton cook` under `key`. The first graph replaces the world's profile, so change
 * settings after adding it. A graph that had the key is replaced, and its disabled anchors carry over by id.
 * On failure, `error` gets the reason. `placement` and `error` may be null. */
int piton_world_add_graph(PitonWorld* world, const void* cooked, size_t length, uint32_t key,
                          const PitonPose* placement, PitonText* error);
/* Unloads a graph, and forgets which of its anchors were disabled. */
void piton_world_remove_graph(PitonWorld* world, uint32_t key);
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
/* Fails once `index` is past the touches of the last step. */
int piton_character_touch(const PitonCharacter* character, uint32_t index, PitonTouch* touch);
/* One sentence, such as "the obstacle is 1.6 m high; vault.maxHeight is 1.25". */
int piton_describe_refusal(const PitonRefusal* refusal, PitonMessage* message);

/* ---- Collision */

/* `corners` has three for each triangle: in world space, and anticlockwise as seen from outside. */
void piton_sink_add(PitonSink* sink, const PitonVec3* corners, uint32_t triangle_count, uint32_t body);
/* A mesh of the conformance test's scene; see piton/conformance.hpp. Its arrays last for good. The moving body's id is
 * piton_body_id(mesh->body, 0). Fails once `index` is past the last. */
int piton_conformance_mesh(uint32_t index, PitonMesh* mesh, PitonVec3* velocity, PitonVec3* spin);
/* Returns how many assumptions the world's collision breaks, or 1 for a null world. `report` gets a line for each, as
 * "NAME: MESSAGE", cut to fit and with a terminating zero. */
uint32_t piton_world_check_conformance(const PitonWorld* world, int has_body, char* report, size_t capacity);
/* Writes at most `capacity` mismatches of the graph `key`, and returns how many there are. */
uint32_t piton_world_check_graph(const PitonWorld* world, uint32_t key, PitonMismatch* mismatches, uint32_t capacity);
/* Null turns it off. */
void piton_world_set_debug_draw(PitonWorld* world, const PitonDebugDraw* draw);

/* Null turns it off. Fails unless both callbacks are given. */
int piton_world_set_bending(PitonWorld* world, const PitonBending* bending);

/* ---- Anchors */

uint32_t piton_world_anchor_count(const PitonWorld* world, uint32_t key);
int piton_world_anchor(const PitonWorld* world, uint32_t key, uint32_t index, PitonAnchor* anchor);
int piton_world_anchor_tag(const PitonWorld* world, uint32_t key, uint32_t index, uint32_t which, PitonText* tag);
/* In world space. Fails if its body is gone. `normal` may be null. */
int piton_world_anchor_point(const PitonWorld* world, uint32_t key, uint32_t index, double along, PitonVec3* point,
                             PitonVec3* normal);

/* ---- Profiles */

/* A copy of the world's profile; with a null world, the defaults. */
PitonProfile* piton_profile_create(const PitonWorld* world);
/* The profile that a cooked graph was baked for, with its clips. Null if the bytes are no graph. */
PitonProfile* piton_profile_from_graph(const void* cooked, size_t length);
void piton_profile_destroy(PitonProfile* profile);
/* Changes one setting, such as "vault.maxHeight". Fails, changing nothing, if the key is unknown or the value is
 * invalid. `error` may be null. */
int piton_profile_set_figure(PitonProfile* profile, const char* key, double value, PitonMessage* error);
int piton_profile_figure(const PitonProfile* profile, const char* key, double* value);
/* The character keeps a copy. With null, it follows the world's profile again. */
int piton_character_set_profile(PitonCharacter* character, const PitonProfile* profile);

/* ---- Claims, which keep characters out of each other's places. See Shared in piton/scene.hpp. */

/* Give each character that claims an id of its own. It starts as 0. */
int piton_character_set_id(PitonCharacter* character, uint32_t id);
/* Call it after each of the character's steps, while no other steps. Returns 0 if another has the place. */
int piton_world_claim(PitonWorld* world, const PitonCharacter* character);
/* For a character that leaves the game. */
void piton_world_release_claim(PitonWorld* world, uint32_t id);
/* For two worlds that have different bakes of the same levels, under the same keys. From now on `world` uses the claims
 * and the disabled anchors of `other`, in place of its own. See Shared::addBake. */
int piton_world_share_with(PitonWorld* world, PitonWorld* other);

/* ---- Moves without a character. Wherever a function takes a `profile`, null means the world's. */

/* The world must outlive the plan, which keeps a copy of the profile. */
PitonPlan* piton_plan_create(const PitonWorld* world, const PitonProfile* profile);
void piton_plan_destroy(PitonPlan* plan);
/* As piton_detect_move, and the plan then holds the move. `move` may be null. */
int piton_plan_detect(PitonPlan* plan, const PitonApproach* approach, PitonMove* move);
/* For a server: checks a client's move, of which it reads `kind`, `clip`, `start`, `facing`, `velocity`, `landing`,
 * `body` and `frame`. The plan then holds the server's own. See confirmMove in piton/moves.hpp. */
int piton_plan_confirm(PitonPlan* plan, const PitonMove* claim, double tolerance, PitonMove* move);
/* Fails if the plan holds no move, or its body is gone. */
int piton_plan_sample(const PitonPlan* plan, double seconds, PitonMoveSample* sample);
/* Where the feet would hang from the nearest ledge ahead. `refusal` may be null. */
int piton_plan_hang(const PitonPlan* plan, const PitonApproach* approach, PitonVec3* feet, PitonRefusal* refusal);
/* The move that `jump` would start now, for a prompt. `look` may be null. */
int piton_character_detect_move(const PitonCharacter* character, const PitonVec3* look, PitonMove* move);
/* What each input would do on an anchor or a surface. Each array takes 9 prompts: for the stick to the right, and on
 * anticlockwise, and last for the stick at rest. */
int piton_character_prompts(const PitonCharacter* character, PitonPrompt* stick, PitonPrompt* jump);
/* Starts the plan's move, which must be for a profile with the same clips. Returns the number of events. */
uint32_t piton_character_start_move(PitonCharacter* character, const PitonPlan* plan);

/* ---- Routes, for AI */

/* `walkways` may be null. Use one finder for each profile and thread, and keep it. */
PitonFinder* piton_finder_create(const PitonWalkways* walkways);
void piton_finder_destroy(PitonFinder* finder);
/* `move` is "walk", "shimmy", "ride" or the name of a move. Infinity forbids it. */
int piton_finder_set_cost(PitonFinder* finder, const char* move, double cost);
/* Call it when the profile or the static collision has changed. */
void piton_finder_forget(PitonFinder* finder);
/* Finds a route for the character. With a null `from`, it starts where the character is. `refusal` may be null. */
int piton_finder_find(PitonFinder* finder, const PitonCharacter* character, const PitonVec3* from, const PitonVec3* to,
                      PitonRefusal* refusal);
/* Fails once `index` is past the steps of the last route, whose world must still exist. */
int piton_finder_step(const PitonFinder* finder, uint32_t index, PitonRouteStep* step);
PitonFollower* piton_follower_create(void);
void piton_follower_destroy(PitonFollower* follower);
/* Copies the finder's last route. If its search failed, this returns 0, and steering gives PITON_FOLLOW_NOT_STARTED. */
int piton_follower_follow(PitonFollower* follower, const PitonFinder* finder);
/* Writes the input for the character's next step, and returns a PITON_FOLLOW value. */
int32_t piton_follower_steer(PitonFollower* follower, const PitonCharacter* character, double seconds,
                             PitonInput* input);

/* ---- Contacts and IK */

/* `stretch` is 1 for an adult's proportions. */
int piton_character_contacts(const PitonCharacter* character, double stretch, PitonContacts* contacts);
/* Solves a chain of 2 or 3 bones in place, and returns a PITON_IK value. `joints` has one more than that, root first.
 * `turns` gets one for each bone, and may be null. See ChainJob in piton/ik.hpp. */
int32_t piton_solve_chain(uint32_t bones, PitonVec3* joints, const PitonVec3* target, const PitonVec3* pole,
                          double weight, PitonQuat* turns);
/* For at most 256 joints and 16 goals. `turns` may be null. See solveFullBody in piton/ik.hpp. */
int32_t piton_solve_full_body(const PitonIkJoint* joints, uint32_t joint_count, const PitonIkGoal* goals,
                              uint32_t goal_count, double max_hip_shift, PitonVec3* positions, PitonQuat* turns);

/* ---- A game's own moves */

/* The moves of all the world's characters. They last as long as the world. */
PitonMoves* piton_world_moves(PitonWorld* world);
/* Copies the move and its name. If it fails, piton_moves_fault says why. */
int piton_moves_add(PitonMoves* moves, const PitonOwnMove* move);
/* Why the last move that could not be added was refused, or empty. */
int piton_moves_fault(const PitonMoves* moves, PitonMessage* fault);
int piton_mover_state(const PitonMover* mover, PitonMoverState* state);
/* `clip` is left null. */
int piton_mover_input(const PitonMover* mover, PitonInput* input);
/* One setting of the character's profile, or 0 if there is no such key. */
double piton_mover_figure(const PitonMover* mover, const char* key);
/* Each copies at most the move's `memory_size` bytes. */
void piton_mover_recall(const PitonMover* mover, void* bytes, size_t length);
void piton_mover_remember(PitonMover* mover, const void* bytes, size_t length);
void piton_mover_spend(PitonMover* mover, uint32_t presses);
/* These two return whether they hit something. `hit` may be null. */
int piton_mover_raycast(const PitonMover* mover, const PitonVec3* from, const PitonVec3* to, PitonHit* hit);
int piton_mover_sweep(const PitonMover* mover, const PitonVec3* motion, PitonHit* hit);
int piton_mover_fits(const PitonMover* mover, double height);
/* The nearest ledge ahead of these feet that is low enough to mantle. `normal` may be null. */
int piton_mover_find_ledge(const PitonMover* mover, const PitonVec3* feet, const PitonVec3* facing, PitonVec3* point,
                           PitonVec3* normal);
void piton_mover_set_facing(PitonMover* mover, const PitonVec3* facing);
void piton_mover_set_height(PitonMover* mover, double height);
void piton_mover_set_resting(PitonMover* mover, int rests);
/* These two return PITON_MET_ bits. `wall` may be null. */
uint32_t piton_mover_travel(PitonMover* mover, const PitonVec3* velocity, double seconds, uint32_t body,
                            PitonHit* wall);
uint32_t piton_mover_walk(PitonMover* mover, const PitonVec3* velocity, double seconds, PitonHit* wall);
void piton_mover_fly(PitonMover* mover, const PitonVec3* velocity);
void piton_mover_jump(PitonMover* mover, const PitonVec3* velocity);
int piton_mover_stand(PitonMover* mover);
int piton_mover_catch_hold(PitonMover* mover, const PitonVec3* towards);
int piton_mover_grab(PitonMover* mover);
/* Starts the vault, mantle or climb-over that `jump` would start if the character stood where it is. */
int piton_mover_cross(PitonMover* mover);

/* A library that the tools load with --moves defines this function, and adds the game's moves in it. Piton does not
 * define it. */
#ifdef _WIN32
#define PITON_EXPORT __declspec(dllexport)
#else
#define PITON_EXPORT __attribute__((visibility("default")))
#endif
PITON_EXPORT void piton_register_moves(PitonMoves* moves);

/* ---- Abilities */

/* Adds the five of piton/abilities.hpp. A profile turns each on, as with the key "abilities.glide.enabled". */
int piton_moves_add_abilities(PitonMoves* moves);

/* ---- Animation */

/* Reads what `piton cook` wrote for a character, and scales it to `height` unless that is 0. `error` may be null. */
PitonAvatar* piton_avatar_open(const void* cooked, size_t length, double height, PitonMessage* error);
void piton_avatar_destroy(PitonAvatar* avatar);
/* These two fail once `index` is past the last. */
int piton_avatar_joint(const PitonAvatar* avatar, uint32_t index, PitonJoint* joint);
int piton_avatar_skin_part(const PitonAvatar* avatar, uint32_t index, PitonSkinPart* part);
/* Draw the model at the status's pose times this. */
int piton_avatar_placement(const PitonAvatar* avatar, PitonPose* placement);
/* The character must outlive the animator; the avatar need not. */
PitonAnimator* piton_animator_create(const PitonAvatar* avatar, const PitonCharacter* character);
void piton_animator_destroy(PitonAnimator* animator);
/* Call it once a frame, after the step. */
int piton_animator_update(PitonAnimator* animator, double seconds);
/* Call it after a teleport. */
void piton_animator_reset(PitonAnimator* animator);
void piton_animator_set_first_person(PitonAnimator* animator, int is_first_person);
/* Each joint, relative to its parent. These two fail unless `count` is the number of joints. */
int piton_animator_locals(const PitonAnimator* animator, PitonPose* locals, uint32_t count);
/* Only the last pass, over the game's own pose: it puts the hands and feet on their holds. */
int piton_animator_apply_contacts(PitonAnimator* animator, PitonPose* locals, uint32_t count);
/* X, Y and Z of each vertex of a part, in the character's frame. Fails unless `vertex_count` is the part's. */
int piton_animator_skin(PitonAnimator* animator, uint32_t part, float* positions, uint32_t vertex_count);

/* ---- Baking */

/* The cooked graph, for piton_world_add_graph. The meshes lie `meshes->size` bytes apart. A null `profile` means the
 * defaults. `options` and `error` may be null. It may run on any thread. */
PitonBytes* piton_bake(const PitonMesh* meshes, uint32_t count, const PitonProfile* profile,
                       const PitonBakeOptions* options, PitonMessage* error);
const void* piton_bytes_data(const PitonBytes* bytes, size_t* length);
void piton_bytes_destroy(PitonBytes* bytes);
/* Bakes a box of the graph `key` again from the `triangles` callback, and swaps the result in. */
int piton_world_rebake(PitonWorld* world, uint32_t key, const PitonVec3* low, const PitonVec3* high,
                       PitonMessage* error);
/* For an engine that can list the colliders in a box, but not their triangles. It copies the positions and indices.
 * Null if an index is out of range. */
PitonShape* piton_shape_create(const float* positions, uint32_t vertex_count, const uint32_t* indices,
                               uint32_t triangle_count);
void piton_shape_destroy(PitonShape* shape);
/* Adds those of the shape's triangles that the sink's query needs. A null `pose` means none. */
void piton_sink_add_shape(PitonSink* sink, const PitonShape* shape, const PitonPose* pose, uint32_t body);

#ifdef __cplusplus
}
#endif
#endif
