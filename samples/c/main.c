/* Piton from C, on a physics of its own: a floor, and one long wall whose top is at 1.5 m from z = -3 back.
 * Both are the same along X, so the queries are those of a circle and a corner. An engine would answer with its own.
 * With a cooked graph as the argument, it loads that too. */
#include <piton/piton.h>

#include <math.h>
#include <stdio.h>

static const double kTop = 1.5, kFace = -3;

/* How far a point is from the level, with the nearest place and its normal. */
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

static PitonVec3 moved(PitonVec3 p, PitonVec3 by, double share) {
    return (PitonVec3){p.x + by.x * share, p.y + by.y * share, p.z + by.z * share};
}

/* Nothing overhangs, so a capsule's lower end is always its nearer one. */
static PitonVec3 lower(const PitonVec3* a, const PitonVec3* b) {
    return a->y < b->y ? *a : *b;
}

static int sweep(void* user, const PitonVec3* a, const PitonVec3* b, double radius, const PitonVec3* motion,
                 PitonHit* hit) {
    const double length = sqrt(motion->x * motion->x + motion->y * motion->y + motion->z * motion->z);
    const double least = 1e-3;
    double done = 0;
    (void)user;
    while (length > 0 && done <= 1) {
        const double gap = gap_at(moved(lower(a, b), *motion, done), hit) - radius;
        hit->amount = done;
        if (gap < least && hit->normal.y * motion->y + hit->normal.z * motion->z < 0) return 1;
        done += fmax(gap - least / 2, least / 2) / length;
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
    for (int frame = 0; loaded && frame < 150; ++frame) {
        PitonInput input = {.size = sizeof input, .move = forward};
        piton_character_status(hero, &status);
        if (status.mode == PITON_MODE_GROUND &&
            piton_detect_move(world, &status.pose.position, &status.facing, NULL, NULL))
            input.buttons = PITON_BUTTON_JUMP;
        const uint32_t count = piton_character_step(hero, &input, 1.0 / 60);
        for (uint32_t i = 0; i < count; ++i) {
            PitonEvent event = {.size = sizeof event};
            if (piton_character_event(hero, i, &event) && event.name.chars[0] == 'b')
                printf("mantle: %.*s\n", (int)event.phase.length, event.phase.chars);
        }
    }
    printf("it stands at a height of %.1f m\n", status.pose.position.y);
    piton_character_destroy(hero);
    piton_world_destroy(world);
    return status.mode == PITON_MODE_GROUND && fabs(status.pose.position.y - kTop) < 0.05 ? 0 : 1;
}
