#include "authoring/simulate/stage.hpp"

#include "formats/text.hpp"
#include "piton/bullet.hpp"
#include "runtime/bullet/convert.hpp"

#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btEmptyShape.h>
#include <BulletCollision/CollisionShapes/btTriangleMesh.h>

#include <deque>
#include <utility>

namespace piton {
namespace {

Transform scriptedPose(const BodyMotion& motion, const Transform& rest, double seconds) {
    if (motion.keys.empty()) return rest;
    const auto next = std::partition_point(motion.keys.begin(), motion.keys.end(),
                                           [&](const MotionKey& key) { return key.at <= seconds; });
    const MotionKey &a = next == motion.keys.begin() ? *next : next[-1], &b = next == motion.keys.end() ? a : *next;
    const double share = b.at > a.at ? (seconds - a.at) / (b.at - a.at) : 0;
    const Quat turn = rotationAbout(kUp, mix(a.yaw, b.yaw, share)) *
                      rotationAbout({1, 0, 0}, mix(a.pitch, b.pitch, share)) *
                      rotationAbout({0, 0, 1}, mix(a.roll, b.roll, share));
    const Vec3 pivot = motion.pivot.value_or(rest.position);
    return Transform{pivot + mix(a.offset, b.offset, share) - rotate(turn, pivot), turn} * rest;
}

} // namespace

struct World::Shapes {
    struct Mesh {
        const Level* level = nullptr;
        const Group* group = nullptr;
        BodyId id = kStillBody;
        btTriangleMesh triangles{true, false};
        std::unique_ptr<btCollisionShape> shape;
    };
    std::deque<Mesh> meshes;
};

World::World(std::span<const Tile> tiles) : m_tiles(tiles), m_shapes(std::make_unique<Shapes>()) {
    // Bullet's compressed tree numbers its triangles in 21 bits.
    constexpr std::size_t kMostCompressed = 1 << 21;
    for (GraphKey key = 0; key < tiles.size(); ++key) {
        m_scene.add(tiles[key].graph, key);
        const Level& level = tiles[key].terrain->level;
        for (const Group& group : level.groups) {
            Shapes::Mesh& mesh = m_shapes->meshes.emplace_back();
            mesh.level = &level, mesh.group = &group,
            mesh.id = group.body.empty() ? kStillBody : bodyId(group.body, key);
            for (const Face& face : group.faces) {
                const Triangle t = face.triangle();
                mesh.triangles.addTriangle(toBullet(group.rest.toLocal(t.a)), toBullet(group.rest.toLocal(t.b)),
                                           toBullet(group.rest.toLocal(t.c)));
            }
            if (group.faces.empty())
                mesh.shape = std::make_unique<btEmptyShape>();
            else
                mesh.shape =
                    std::make_unique<btBvhTriangleMeshShape>(&mesh.triangles, group.faces.size() < kMostCompressed);
        }
    }
}

World::~World() = default;

const Group* World::groupOf(BodyId body) const {
    for (const Shapes::Mesh& mesh : m_shapes->meshes)
        if (mesh.id == body) return mesh.group;
    return nullptr;
}

std::pair<double, bool> World::animationOf(BodyId body) const {
    for (const Shapes::Mesh& mesh : m_shapes->meshes) {
        if (mesh.id != body) continue;
        const double seconds = mesh.level->animationSeconds(*mesh.group);
        const Transform end = mesh.level->poseAt(*mesh.group, seconds) * inverse(mesh.group->rest);
        const Vec3 origin = mesh.group->rest.position;
        return {seconds,
                seconds > 0 && distance(end.toWorld(origin), origin) < 1e-3 && std::abs(end.rotation.w) > 1 - 1e-6};
    }
    return {0, false};
}

struct Stage::Physics {
    struct Thing {
        btCollisionObject object;
        const World::Shapes::Mesh* mesh = nullptr;
        std::optional<BodyMotion> motion;

        Transform poseAt(double seconds) const {
            return motion ? scriptedPose(*motion, mesh->group->rest, seconds)
                          : mesh->level->poseAt(*mesh->group, seconds);
        }
    };

    // Only queries are made of this world, so it needs no pairs and no dispatcher.
    std::deque<btBoxShape> boxes;
    std::deque<Thing> things;
    btNullPairCache noPairs;
    btDbvtBroadphase broadphase{&noPairs};
    btCollisionWorld world{nullptr, &broadphase, nullptr};
    BulletBodies bodies;
    BulletCollision collision{world, bodies};
    std::pair<double, double> time{-1, 0};
    std::optional<BodyId> alone;

    Thing& add(btCollisionShape* shape, const Transform& pose) {
        Thing& thing = things.emplace_back();
        thing.object.setCollisionShape(shape);
        thing.object.setWorldTransform(toBullet(pose));
        world.addCollisionObject(&thing.object);
        return thing;
    }
};

Stage::Stage(const World& world, std::span<const BodyMotion> motion, std::span<const Prop> props)
    : m_world(world), m_physics(std::make_unique<Physics>()) {
    std::vector<std::string_view> names;
    for (const World::Shapes::Mesh& mesh : world.m_shapes->meshes) {
        Physics::Thing& thing = m_physics->add(mesh.shape.get(), mesh.group->rest);
        thing.mesh = &mesh;
        if (mesh.id == kStillBody) continue;
        m_physics->bodies.bind(mesh.id, thing.object);
        names.push_back(mesh.group->body);
        for (const BodyMotion& entry : motion)
            if (entry.body == mesh.group->body) thing.motion = entry;
    }
    for (const BodyMotion& entry : motion)
        if (std::find(names.begin(), names.end(), entry.body) == names.end())
            throw FileError("the scenario moves '" + entry.body + "', which is no body of the level. " +
                            (names.empty() ? "Bake with --body to make one." : "Use " + listed(names) + "."));
    for (const Prop& prop : props) {
        Physics::Thing& thing = m_physics->add(&m_physics->boxes.emplace_back(toBullet((prop.high - prop.low) * 0.5)),
                                               {mix(prop.low, prop.high, 0.5), {}});
        m_physics->bodies.bind(bodyId("prop " + std::to_string(m_physics->boxes.size())), thing.object, prop.climbable);
    }
}

Stage::~Stage() = default;

void Stage::setTime(double seconds, double step) {
    if (std::exchange(m_physics->time, {seconds, step}) == std::pair(seconds, step)) return;
    for (Physics::Thing& thing : m_physics->things) {
        if (!thing.mesh || thing.mesh->id == kStillBody) continue;
        const Transform now = thing.poseAt(seconds), before = step > 0 ? thing.poseAt(seconds - step) : now;
        const Quat turn = now.rotation * inverse(before.rotation);
        const double perSecond = step > 0 ? 1 / step : 0;
        const Vec3 axis = Vec3{turn.x, turn.y, turn.z} * std::copysign(1.0, turn.w);
        const Vec3 spin = unit(axis) * (2 * atan2Degrees(length(axis), std::abs(turn.w)) * kPi / 180 * perSecond);
        // The origin may lie far from the mesh, where a chord is a poor guide to an arc; so go by a point of the mesh.
        const Vec3 probe = thing.mesh->group->faces.empty()
                               ? Vec3{}
                               : thing.mesh->group->rest.toLocal(thing.mesh->group->faces[0].triangle().a);
        const Vec3 velocity =
            (now.toWorld(probe) - before.toWorld(probe)) * perSecond - cross(spin, now.toWorld(probe) - now.position);
        thing.object.setWorldTransform(toBullet(now));
        thing.object.setInterpolationLinearVelocity(toBullet(velocity));
        thing.object.setInterpolationAngularVelocity(toBullet(spin));
        m_physics->world.updateSingleAabb(&thing.object);
    }
}

void Stage::isolate(std::optional<BodyId> body) {
    if (std::exchange(m_physics->alone, body) == body) return;
    for (Physics::Thing& thing : m_physics->things) {
        if (!thing.mesh) continue;
        const bool stays = !body || thing.mesh->id == *body;
        thing.object.setCollisionFlags(btCollisionObject::CF_STATIC_OBJECT |
                                       (stays ? 0 : btCollisionObject::CF_NO_CONTACT_RESPONSE));
        if (stays)
            m_physics->bodies.bind(thing.mesh->id, thing.object);
        else
            m_physics->bodies.unbind(thing.mesh->id);
    }
}

const CollisionWorld& Stage::collision() const {
    return m_physics->collision;
}

} // namespace piton
