// Worlds, their graphs and anchors, and profiles.
#include "runtime/c/handles.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/rules/placed.hpp"

#include <utility>

using namespace piton;
using namespace piton::c;

namespace {

class CallbackBending final : public Bending {
public:
    explicit CallbackBending(const PitonBending& game) : m_game(game) {}

    double reachOf(BodyId id) const override { return m_game.reach_of(m_game.user, id); }
    BodyState stateAt(BodyId id, const Vec3& point) const override {
        const PitonVec3 at = toC(point);
        PitonPose pose = toC(Transform{});
        PitonVec3 velocity{};
        PitonVec3 spin{};
        m_game.state_at(m_game.user, id, &at, &pose, &velocity, &spin);
        return {fromC(pose), fromC(velocity), fromC(spin)};
    }

private:
    PitonBending m_game;
};

} // namespace

std::string piton::c::setFigure(Profile& profile, const char* key, double value) {
    const ProfileKey* known = key ? findKey(key) : nullptr;
    if (!known) return std::string("'") + (key ? key : "") + "' is no key of a profile";
    if (!known->allows(value))
        return std::string(key) + " should be from " + formatNumber(known->low) + " to " + formatNumber(known->high);
    const double before = known->get(profile);
    known->set(profile, value);
    std::string fault = findFault(profile);
    if (!fault.empty()) known->set(profile, before);
    return fault;
}

PitonWorld* piton_world_create(const PitonCollision* collision) {
    const PitonCollision game = readSized(collision);
    const CallbackWorld callbacks(game);
    return callbacks.hasQueries() || game.triangles ? new PitonWorld{callbacks} : nullptr;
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
    if (!world->profileBeforeGraphs)
        world->profileBeforeGraphs = std::exchange(world->profile, std::make_shared<Profile>(graph->profile()));
    if (const Scene::Entry* old = world->scene.entry(key)) world->shared->carryOver(old->graph, *graph, key);
    if (world->isShared) world->shared->addBake(*graph, key);
    world->scene.add(*graph, key, placement ? fromC(*placement) : Transform{});
    return 1;
}

void piton_world_remove_graph(PitonWorld* world, uint32_t key) {
    if (world) {
        world->scene.remove(key);
        world->shared->forget(key);
    }
}

int piton_world_enable_anchor(PitonWorld* world, uint32_t key, const char* id, int enabled) {
    const AnchorRef anchor = world && id ? world->scene.find(id, key) : AnchorRef{};
    if (world && anchor) world->shared->setEnabled(anchor, enabled != 0);
    return bool(anchor);
}

void piton_world_shift_origin(PitonWorld* world, const PitonVec3* shift) {
    if (world && shift) world->scene.shiftOrigin(fromC(*shift));
}

uint32_t piton_body_id(const char* name, uint32_t key) {
    return name ? bodyId(name, key) : kStillBody;
}

uint32_t piton_world_anchor_count(const PitonWorld* world, uint32_t key) {
    const Scene::Entry* entry = world ? world->scene.entry(key) : nullptr;
    return entry ? entry->graph.anchorCount() : 0;
}

int piton_world_anchor(const PitonWorld* world, uint32_t key, uint32_t index, PitonAnchor* anchor) {
    if (index >= piton_world_anchor_count(world, key)) return 0;
    const AnchorInfo a = world->scene.anchor(world->scene.at(index, key));
    return writeSized(anchor, {0, toC(a.id), toC(a.type), toC(a.body), toC(a.data), a.actions, a.tagCount, a.closed,
                               world->shared->isEnabled({key, index, world->scene.entry(key)->graph.generation()}),
                               a.length, a.height, a.depth});
}

int piton_world_anchor_tag(const PitonWorld* world, uint32_t key, uint32_t index, uint32_t which, PitonText* tag) {
    if (!tag || index >= piton_world_anchor_count(world, key) ||
        which >= world->scene.anchor(world->scene.at(index, key)).tagCount)
        return 0;
    *tag = toC(world->scene.entry(key)->graph.tag(index, which));
    return 1;
}

int piton_world_anchor_point(const PitonWorld* world, uint32_t key, uint32_t index, double along, PitonVec3* point,
                             PitonVec3* normal) {
    if (!point || index >= piton_world_anchor_count(world, key)) return 0;
    // With no Shared, so that a disabled anchor has its place too.
    Context context = world->context();
    context.shared = nullptr;
    const auto anchor = place(Env(context), key, index);
    if (!anchor) return 0;
    const AnchorPoint at = anchor->at(along > 0 ? std::min(along, anchor->length()) : 0);
    *point = toC(at.point);
    if (normal) *normal = toC(at.normal);
    return 1;
}

int piton_world_claim(PitonWorld* world, const PitonCharacter* character) {
    if (!world || !character) return 0;
    const Context context = character->context();
    return world->shared->claim(claimOf(context, character->state), 2 * context.profile.body.radius);
}

void piton_world_release_claim(PitonWorld* world, uint32_t id) {
    if (world) world->shared->claim({.character = id}, 0);
}

int piton_world_share_with(PitonWorld* world, PitonWorld* other) {
    if (!world || !other) return 0;
    world->shared = other->shared;
    for (PitonWorld* each : {world, other}) {
        each->isShared = true;
        for (const Scene::Entry& entry : each->scene.entries()) world->shared->addBake(entry.graph, entry.key);
    }
    return 1;
}

int piton_world_set_bending(PitonWorld* world, const PitonBending* bending) {
    const PitonBending game = readSized(bending);
    if (!world || (bending && !(game.reach_of && game.state_at))) return 0;
    world->bending = bending ? std::make_unique<CallbackBending>(game) : nullptr;
    return 1;
}

PitonProfile* piton_profile_create(const PitonWorld* world) {
    return new PitonProfile{world ? *world->profile : Profile()};
}

PitonProfile* piton_profile_from_graph(const void* cooked, size_t length) {
    const auto graph = cooked ? Graph::open(std::span(static_cast<const std::byte*>(cooked), length)) : std::nullopt;
    return graph ? new PitonProfile{graph->profile()} : nullptr;
}

void piton_profile_destroy(PitonProfile* profile) {
    delete profile;
}

int piton_profile_set_figure(PitonProfile* profile, const char* key, double value, PitonMessage* error) {
    const std::string fault = profile ? setFigure(profile->profile, key, value) : "there is no profile";
    writeMessage(error, fault);
    return fault.empty();
}

int piton_profile_figure(const PitonProfile* profile, const char* key, double* value) {
    const ProfileKey* known = profile && key && value ? findKey(key) : nullptr;
    if (known) *value = known->get(profile->profile);
    return known != nullptr;
}
