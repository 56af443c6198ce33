/* Piton from C, with collision queries that the game supplies.
 * The level is a floor and one long block, 1.5 m high, whose face is at z = -3. Neither changes along X, so each query
 * is a 2D test of a circle against a corner. A real game would call its physics engine instead.
 * Pass a cooked graph as the argument to load that too. */
#include <piton/piton.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

static const double kTop = 1.5, kFace = -3;

/* Returns the distance from a point to the level. `hit` gets the nearest point of the level, and its normal. */
static double gap_at(PitonVec3 p, PitonHit* hit) {
    const PitonVec3 on_wall = {p.x, fmin(p.y, kTop), fmin(p.z, kFace)};
    const double wall = hypot(p.y - on_wall.y, p.z - on_wall.z);
    if (p.y < wall) {
        *hit = (PitonHit){0, {p.x, 0, p.z}, {0, 1, 0}, 0, 0};
        return p.y;
    }
    *hit = (PitonHit){0, on_wall, {0, 1, 0}, 0, 0};
    if (wall > 0) hit->normal = (PitonVec3){0, (p.y - on_wall.y) / wall, (p.z - on_wall.z) / wall};
    return wall;
}

static PitonVec3 moved(PitonVec3 p, PitonVec3 by, double scale) {
    return (PitonVec3){p.x + by.x * scale, p.y + by.y * scale, p.z + by.z * scale};
}

/* Nothing overhangs, so a capsule's lower end is always its nearer one. */
static PitonVec3 lower(const PitonVec3* a, const PitonVec3* b) {
    return a->y < b->y ? *a : *b;
}

/* Advances the capsule by its distance from the level, which cannot pass through anything, until it touches. */
static int sweep(void* user, const PitonVec3* a, const PitonVec3* b, double radius, const PitonVec3* motion,
                 PitonHit* hit) {
    const double length = sqrt(motion->x * motion->x + motion->y * motion->y + motion->z * motion->z);
    const double contact_gap = 1e-3; /* A gap under a millimetre counts as touching. */
    double done = 0;                 /* The fraction of the motion that is covered so far. */
    (void)user;
    while (length > 0 && done <= 1) {
        const double gap = gap_at(moved(lower(a, b), *motion, done), hit) - radius;
        hit->amount = done;
        if (gap < contact_gap && hit->normal.y * motion->y + hit->normal.z * motion->z < 0) return 1;
        done += fmax(gap - contact_gap / 2, contact_gap / 2) / length;
    }
    return 0;
}

static int raycast(void* user, const PitonVec3* from, const PitonVec3* to, int for_limb, PitonHit* hit) {
    const PitonVec3 motion = moved(*to, *from, -1);
    (void)for_limb;
    return gap_at(*from, hit) > 0 && sweep(user, from, from, 0, &motion, hit);
}

static int overlap(void* user, const PitonVec3* a, const PitonVec3* b, double radius, PitonHit* hit) {
    const double gap = gap_at(lower(a, b), hit);
    (void)user;
    hit->amount = radius - gap;
    return gap < radius;
}

static int text_is(PitonText text, const char* word) {
    return text.length == strlen(word) && memcmp(text.chars, word, text.length) == 0;
}

static int load(PitonWorld* world, const char* path) {
    static char bytes[1 << 22];
    FILE* file = fopen(path, "rb");
    const size_t length = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    PitonText error;
    if (file) fclose(file);
    if (piton_world_add_graph(world, bytes, length, 0, NULL, &error)) return 1;
    fprintf(stderr, "%s: %.*s\n", path, (int)error.length, error.chars);
    return 0;
}

int main(int argc, char** argv) {
    const PitonCollision collision = {.size = sizeof collision, .raycast = raycast, .sweep = sweep, .overlap = overlap};
    const PitonVec3 start = {0, 0, 0};
    const PitonVec3 forward = {0, 0, -1};
    PitonWorld* world = piton_world_create(&collision);
    const int loaded = argc < 2 || load(world, argv[1]);
    PitonCharacter* hero = piton_character_create(world, &start, &forward);
    PitonStatus status = {.size = sizeof status};
    /* Walk at the block, and press jump as soon as a move is possible. */
    for (int frame = 0; loaded && frame < 150; ++frame) {
        PitonInput input = {.size = sizeof input, .move = forward};
        piton_character_status(hero, &status);
        if (status.mode == PITON_MODE_GROUND &&
            piton_detect_move(world, &status.pose.position, &status.facing, NULL, NULL))
            input.buttons = PITON_BUTTON_JUMP;
        const uint32_t count = piton_character_step(hero, &input, 1.0 / 60);
        for (uint32_t i = 0; i < count; ++i) {
            PitonEvent event = {.size = sizeof event};
            if (piton_character_event(hero, i, &event) && text_is(event.name, "begin"))
                printf("mantle: %.*s\n", (int)event.phase.length, event.phase.chars);
        }
    }
    printf("it stands at a height of %.1f m\n", status.pose.position.y);
    piton_character_destroy(hero);
    piton_world_destroy(world);
    const double tolerance = 0.05; /* Metres: a standing character keeps a small gap from the floor. */
    return status.mode == PITON_MODE_GROUND && fabs(status.pose.position.y - kTop) < tolerance ? 0 : 1;
}
