#include "authoring/simulate/stage.hpp"

#include "authoring/simulate/moves.hpp"
#include "authoring/simulate/skinned_world.hpp"
#include "formats/text.hpp"

#include <deque>
#include <map>
#include <utility>

namespace piton {
namespace {

Transform scriptedPose(const BodyMotion& motion, const Transform& rest, double seconds) {
    if (motion.keys.empty()) return rest;
    const auto next = std::partition_point(motion.keys.begin(), motion.keys.end(),
                                           [&](const MotionKey& key) { return key.at <= seconds; });
    const MotionKey& a = next == motion.keys.begin() ? *next : next[-1];
    const MotionKey& b = next == motion.keys.end() ? a : *next;
    const double fraction = b.at > a.at ? (seconds - a.at) / (b.at - a.at) : 0;
    const Quat turn = rotationAbout(kUp, mix(a.yaw, b.yaw, fraction)) *
                      rotationAbout({1, 0, 0}, mix(a.pitch, b.pitch, fraction)) *
                      rotationAbout({0, 0, 1}, mix(a.roll, b.roll, fraction));
    const Vec3 pivot = motion.pivot.value_or(rest.position);
    return Transform{pivot + mix(a.offset, b.offset, fraction) - rotate(turn, pivot), turn} * rest;
}

} // namespace

struct World::Shapes {
    struct Mesh {
        const Level* level = nullptr;
        const Group* group = nullptr;
        BodyId id = kStillBody;
    };
    std::unique_ptr<EngineShapes> inEngine;
    std::deque<Mesh> meshes;
    std::map<BodyId, const Mesh*> byId; ///< Under kStillBody, that of the first tile.
};

World::World(std::span<const Tile> tiles, PhysicsEngine engine)
    : m_tiles(tiles), m_moves(movesInUse()), m_shapes(std::make_unique<Shapes>()) {
    std::vector<const Group*> groups;
    for (GraphKey key = 0; key < tiles.size(); ++key) {
        m_scene.add(tiles[key].graph, key);
        const Level& level = tiles[key].terrain->level;
        for (const Group& group : level.groups) {
            Shapes::Mesh& mesh = m_shapes->meshes.emplace_back();
            mesh.level = &level;
            mesh.group = &group;
            mesh.id = group.body.empty() ? kStillBody : bodyId(group.body, key);
            m_shapes->byId.emplace(mesh.id, &mesh);
            groups.push_back(&group);
        }
    }
    m_shapes->inEngine = makeShapes(engine, groups);
}

World::~World() = default;

const Group* World::groupOf(BodyId body) const {
    const auto found = m_shapes->byId.find(body);
    return found == m_shapes->byId.end() ? nullptr : found->second->group;
}

std::vector<BodyId> World::bodies() const {
    std::vector<BodyId> ids;
    for (const auto& [id, mesh] : m_shapes->byId)
        if (id != kStillBody) ids.push_back(id);
    return ids;
}

const AnchorDoc* World::docOf(AnchorRef anchor) const {
    return anchor ? m_tiles[anchor.graph].doc.find(m_scene.anchor(anchor).id) : nullptr;
}

std::pair<double, bool> World::animationOf(BodyId body) const {
    const auto found = m_shapes->byId.find(body);
    if (found == m_shapes->byId.end()) return {0, false};
    const Shapes::Mesh& mesh = *found->second;
    const double seconds = mesh.level->animationSeconds(*mesh.group);
    const Transform end = mesh.level->poseAt(*mesh.group, seconds) * inverse(mesh.group->rest);
    const Vec3 origin = mesh.group->rest.position;
    // It loops if it ends in its rest pose: within a millimetre, and about a sixth of a degree.
    constexpr double kLoopGap = 1e-3;
    constexpr double kLoopQuaternionGap = 1e-6;
    const bool endsAtRest =
        distance(end.toWorld(origin), origin) < kLoopGap && std::abs(end.rotation.w) > 1 - kLoopQuaternionGap;
    const BendingSkin* skin = mesh.level->skinOf(mesh.group->body);
    return {seconds, seconds > 0 && endsAtRest && (!skin || skin->loops())};
}

struct Stage::Physics {
    struct Collider {
        std::size_t object = 0;
        bool isPresent = false;
        const World::Shapes::Mesh* mesh = nullptr;
        BodyId id = kStillBody;
        Transform rest;
        std::optional<BodyMotion> motion;
        std::optional<Prop> prop; ///< In place of a mesh.
        bool bends = false;       ///< It is in `skins`, and absent from the engine.
        std::optional<std::pair<double, double>> posedFor;
        std::vector<std::pair<std::optional<std::pair<double, double>>, BodyState>> remembered;

        bool isThereAt(double seconds) const {
            const auto hasGone = [&](const std::optional<double>& until) { return until && hasCome(*until, seconds); };
            return !(prop && (!hasCome(prop->from, seconds) || hasGone(prop->until))) &&
                   !(motion && hasGone(motion->until));
        }

        bool isScripted() const { return motion && !(motion->until && motion->keys.empty()); }

        Transform poseAt(double seconds) const {
            if (motion && isScripted()) return scriptedPose(*motion, rest, seconds);
            return mesh ? mesh->level->poseAt(*mesh->group, seconds) : rest;
        }
    };

    std::unique_ptr<EngineScene> scene;
    std::optional<SkinnedWorld> skins; ///< Unless nothing bends.
    std::deque<Collider> colliders;
    std::pair<double, double> time{0, 0}; ///< The seconds and the step that the bodies are posed for.
    bool isPosed = false;
    bool remembersPoses = false;
    std::multimap<BodyId, Collider*> byId; ///< The level's own colliders, without the props.
    std::vector<BodyId> present;           ///< The bodies that take part in collision, sorted.
    std::vector<Collider*> props;
    std::vector<Collider*> leavers; ///< The level's bodies that a scenario takes away.

    void pose(Collider& collider);
    BodyState stateOf(const Collider& collider) const;
    void setPresent(Collider& collider, bool isPresent);
    void setPresent(BodyId id, bool isPresent) {
        for (auto [entry, end] = byId.equal_range(id); entry != end; ++entry) setPresent(*entry->second, isPresent);
    }
    void letBend(Collider& collider);
    void addProp(const Prop& prop);
    void showWhatIsThere(double seconds);

    /// For the object that the scene has just been given.
    Collider& add(BodyId id, const Transform& rest) {
        return colliders.emplace_back(Collider{.object = colliders.size(), .id = id, .rest = rest});
    }
};

void Stage::Physics::pose(Collider& collider) {
    if (collider.id == kStillBody || !isPosed || !collider.isPresent || collider.posedFor == time) return;
    collider.posedFor = time;
    if (skins && collider.bends) return skins->pose(collider.id, stateOf(collider), time.first, time.second);
    if (!remembersPoses) return scene->move(collider.object, stateOf(collider));
    constexpr std::size_t kRemembered = 512;
    collider.remembered.resize(kRemembered);
    auto& [when, state] =
        collider.remembered[time.second > 0 ? std::size_t(time.first / time.second + 0.25) % kRemembered : 0];
    if (std::exchange(when, time) != time) state = stateOf(collider);
    scene->move(collider.object, state);
}

BodyState Stage::Physics::stateOf(const Collider& collider) const {
    const auto [seconds, step] = time;
    const Transform now = collider.poseAt(seconds);
    const Transform before = step > 0 ? collider.poseAt(seconds - step) : now;
    const bool hasFaces = collider.mesh && !collider.mesh->group->faces.empty();
    const Vec3 probe = hasFaces ? collider.rest.toLocal(collider.mesh->group->faces[0].triangle().a) : Vec3{};
    return stateBetween(before, now, step, probe);
}

void Stage::Physics::setPresent(Collider& collider, bool isPresent) {
    collider.isPresent = isPresent;
    if (skins && collider.bends)
        skins->setPresent(collider.id, isPresent);
    else
        scene->setPresent(collider.object, isPresent, !collider.prop || collider.prop->climbable);
    collider.posedFor.reset();
    pose(collider);
}

/// A skin that a scenario moves does not play its own animation, and so stays rigid.
void Stage::Physics::letBend(Collider& collider) {
    const BendingSkin* skin = collider.mesh->level->skinOf(collider.mesh->group->body);
    collider.bends = skin && !collider.isScripted();
    if (!skin || !collider.bends) return;
    if (!skins) skins.emplace(scene->collision());
    skins->add(collider.id, *skin, collider.rest);
}

void Stage::Physics::addProp(const Prop& prop) {
    // Only a body can be said to be unclimbable, so such a prop is one even without an id.
    const std::string name = prop.id.empty() ? "prop " + std::to_string(props.size() + 1) : prop.id;
    const BodyId id = prop.id.empty() && prop.climbable ? kStillBody : bodyId(name);
    Collider& collider = add(id, {mix(prop.low, prop.high, 0.5), {}});
    scene->addBox((prop.high - prop.low) * 0.5, id, collider.rest);
    collider.prop = prop;
    props.push_back(&collider);
    setPresent(collider, true);
}

void Stage::Physics::showWhatIsThere(double seconds) {
    for (const auto* list : {&props, &leavers})
        for (Collider* collider : *list) {
            if (collider->isThereAt(seconds) != collider->isPresent)
                setPresent(*collider, !collider->isPresent);
            else if (collider->motion)
                pose(*collider);
        }
}

Stage::Stage(const World& world, std::span<const BodyMotion> motion, std::span<const Prop> props)
    : m_world(world), m_physics(std::make_unique<Physics>()) {
    std::vector<std::string_view> names;
    const auto name = [&](Physics::Collider& collider, std::string_view body) {
        names.push_back(body);
        for (const BodyMotion& entry : motion)
            if (entry.body == body) collider.motion = entry;
    };
    m_physics->scene = world.m_shapes->inEngine->makeScene(world.m_shapes->meshes.size() + props.size());
    for (const World::Shapes::Mesh& mesh : world.m_shapes->meshes) {
        Physics::Collider& collider = m_physics->add(mesh.id, mesh.group->rest);
        m_physics->scene->addMesh(collider.object, mesh.id, collider.rest);
        collider.mesh = &mesh;
        m_physics->byId.emplace(mesh.id, &collider);
        if (mesh.id != kStillBody) name(collider, mesh.group->body);
        m_physics->letBend(collider);
        m_physics->setPresent(collider, true);
        if (collider.motion && collider.motion->until) m_physics->leavers.push_back(&collider);
    }
    for (const auto& [id, mesh] : world.m_shapes->byId) m_physics->present.push_back(id);
    for (const Prop& prop : props) {
        if (std::find(names.begin(), names.end(), prop.id) != names.end())
            throw FileError("the scenario has a prop '" + prop.id +
                            "', and the level a body of that name. Rename the prop.");
        m_physics->addProp(prop);
        if (!prop.id.empty()) name(*m_physics->props.back(), prop.id);
    }
    for (const BodyMotion& entry : motion)
        if (std::find(names.begin(), names.end(), entry.body) == names.end())
            throw FileError("the scenario moves '" + entry.body + "', which is no body of the level. " +
                            (names.empty() ? "Bake with --body to make one, or give a prop that id."
                                           : "Use " + listed(names) + "."));
    m_physics->showWhatIsThere(0);
}

Stage::~Stage() = default;

void Stage::setTime(double seconds, double step) {
    setTime(seconds, step, m_physics->present);
}

void Stage::setTime(double seconds, double step, std::span<const BodyId> bodies) {
    m_physics->time = {seconds, step};
    m_physics->isPosed = true;
    for (const BodyId id : bodies)
        for (auto [entry, end] = m_physics->byId.equal_range(id); entry != end; ++entry)
            m_physics->pose(*entry->second);
    m_physics->showWhatIsThere(seconds);
}

void Stage::rememberPoses() {
    m_physics->remembersPoses = true;
}

void Stage::isolate(std::optional<BodyId> body) {
    if (body) {
        keepOnly({&*body, 1});
        return;
    }
    keepAllBut({});
}

void Stage::keepAllBut(std::span<const BodyId> gone) {
    std::vector<BodyId> all;
    for (const auto& [id, mesh] : m_world.m_shapes->byId)
        if (std::find(gone.begin(), gone.end(), id) == gone.end()) all.push_back(id);
    keepOnly(all);
}

void Stage::keepOnly(std::span<const BodyId> bodies) {
    std::vector<BodyId> wanted(bodies.begin(), bodies.end());
    std::sort(wanted.begin(), wanted.end());
    const std::vector<BodyId>& present = m_physics->present;
    for (const BodyId id : present)
        if (!std::binary_search(wanted.begin(), wanted.end(), id)) m_physics->setPresent(id, false);
    for (const BodyId id : wanted)
        if (!std::binary_search(present.begin(), present.end(), id)) m_physics->setPresent(id, true);
    m_physics->present = std::move(wanted);
}

const CollisionWorld& Stage::collision() const {
    return m_physics->skins ? *m_physics->skins : m_physics->scene->collision();
}

Context Stage::context(const Profile& profile, DebugDraw* debug) const {
    const MoveSet& moves = m_world.moves();
    const bool hasMoves = std::ranges::any_of(moves.all(), [&](const OwnMove* move) { return move->isOn(profile); });
    return {collision(),
            profile,
            &m_world.scene(),
            nullptr,
            0,
            debug,
            hasMoves ? &moves : nullptr,
            m_physics->skins ? &*m_physics->skins : nullptr};
}

} // namespace piton
