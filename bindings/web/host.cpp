// The C interface's callbacks, as calls of JavaScript. `user` is a number that the host chose.
#include "bindings/web/host.hpp"

#include "piton/piton.h"

#include <cstdlib>
#include <exception>

PITON_FROM_HOST("triangles")
void hostTriangles(void* user, const PitonVec3* low, const PitonVec3* high, int forLimb, PitonSink* sink);
PITON_FROM_HOST("body") int hostBody(void* user, uint32_t id, PitonPose* pose, PitonVec3* velocity, PitonVec3* spin);
PITON_FROM_HOST("canClimb") int hostCanClimb(void* user, uint32_t id);
PITON_FROM_HOST("findWalk")
int32_t hostFindWalk(void* user, const PitonVec3* from, const PitonVec3* to, PitonVec3* corners, int32_t capacity);
PITON_FROM_HOST("progress") void hostProgress(void* user, const PitonText* stage, double fraction);
[[noreturn]] PITON_FROM_HOST("fail") void hostFail(const char* message);

PITON_FOR_HOST PitonWorld* web_world_create(void* user) {
    const PitonCollision collision{.size = sizeof collision,
                                   .user = user,
                                   .body = hostBody,
                                   .can_climb = hostCanClimb,
                                   .triangles = hostTriangles};
    PitonWorld* world = piton_world_create(&collision);
    piton_moves_add_abilities(piton_world_moves(world));
    return world;
}

PITON_FOR_HOST PitonFinder* web_finder_create(void* user) {
    const PitonWalkways walkways{.size = sizeof walkways, .user = user, .find_walk = user ? hostFindWalk : nullptr};
    return piton_finder_create(&walkways);
}

PITON_FOR_HOST PitonBytes* web_bake(const PitonMesh* meshes, uint32_t count, const PitonProfile* profile, void* user,
                                    PitonMessage* error) {
    const PitonBakeOptions options{.size = sizeof options, .user = user, .on_progress = hostProgress};
    return piton_bake(meshes, count, profile, &options, error);
}

// Unwinding would make the module half as large again. Only the reader of characters throws, and the host runs that in
// an instance which it then drops, so an exception just becomes one of JavaScript's.
extern "C" void* __cxa_allocate_exception(size_t size) noexcept {
    return std::malloc(size);
}

extern "C" [[noreturn]] void __cxa_throw(void* exception, void* /*type*/, void (* /*destroy*/)(void*)) {
    hostFail(static_cast<const std::exception*>(exception)->what());
}
