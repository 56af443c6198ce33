#include "authoring/simulate/engine.hpp"
#include "formats/system.hpp"
#include "piton/bullet.hpp"
#include "runtime/bullet/convert.hpp"

#include <btBulletCollisionCommon.h>

#include <deque>

namespace piton {
namespace {

struct BulletMesh {
    btTriangleMesh triangles{true, false};
    std::unique_ptr<btCollisionShape> shape;
};

class BulletScene final : public EngineScene {
public:
    explicit BulletScene(const std::deque<BulletMesh>& meshes) : m_meshes(meshes) {}

    void addMesh(std::size_t mesh, BodyId id, const Transform& pose) override { add(*m_meshes[mesh].shape, id, pose); }
    void addBox(const Vec3& halfSize, BodyId id, const Transform& pose) override {
        add(m_boxes.emplace_back(toBullet(halfSize)), id, pose);
    }

    void setPresent(std::size_t object, bool isPresent, bool isClimbable) override {
        m_objects[object].setCollisionFlags(btCollisionObject::CF_STATIC_OBJECT |
                                            (isPresent ? 0 : btCollisionObject::CF_NO_CONTACT_RESPONSE));
        if (isPresent)
            m_bodies.bind(m_ids[object], m_objects[object], isClimbable);
        else
            m_bodies.unbind(m_ids[object]);
    }

    void move(std::size_t object, const BodyState& state) override {
        m_objects[object].setWorldTransform(toBullet(state.pose));
        m_objects[object].setInterpolationLinearVelocity(toBullet(state.velocity));
        m_objects[object].setInterpolationAngularVelocity(toBullet(state.spin));
        m_world.updateSingleAabb(&m_objects[object]);
    }

    const CollisionWorld& collision() const override { return m_collision; }

private:
    void add(btCollisionShape& shape, BodyId id, const Transform& pose) {
        btCollisionObject& object = m_objects.emplace_back();
        object.setCollisionShape(&shape);
        object.setWorldTransform(toBullet(pose));
        object.setCollisionFlags(btCollisionObject::CF_STATIC_OBJECT | btCollisionObject::CF_NO_CONTACT_RESPONSE);
        m_world.addCollisionObject(&object);
        m_ids.push_back(id);
    }

    const std::deque<BulletMesh>& m_meshes;
    std::deque<btBoxShape> m_boxes;
    std::deque<btCollisionObject> m_objects;
    std::vector<BodyId> m_ids;
    // Only queries are made of this world, so it needs no pairs and no dispatcher.
    btNullPairCache m_noPairs;
    btDbvtBroadphase m_broadphase{&m_noPairs};
    btCollisionWorld m_world{nullptr, &m_broadphase, nullptr};
    BulletBodies m_bodies;
    BulletCollision m_collision{m_world, m_bodies};
};

class BulletShapes final : public EngineShapes {
public:
    explicit BulletShapes(std::span<const Group* const> groups) {
        // Bullet's compressed tree numbers its triangles in 21 bits.
        constexpr std::size_t kMostCompressed = 1 << 21;
        for (const Group* group : groups) {
            BulletMesh& mesh = m_meshes.emplace_back();
            for (const Face& face : group->faces) {
                const Triangle t = face.triangle();
                mesh.triangles.addTriangle(toBullet(group->rest.toLocal(t.a)), toBullet(group->rest.toLocal(t.b)),
                                           toBullet(group->rest.toLocal(t.c)));
            }
            if (group->faces.empty())
                mesh.shape = std::make_unique<btEmptyShape>();
            else
                mesh.shape =
                    std::make_unique<btBvhTriangleMeshShape>(&mesh.triangles, group->faces.size() < kMostCompressed);
        }
    }

    std::unique_ptr<EngineScene> makeScene(std::size_t /*objects*/) const override {
        return std::make_unique<BulletScene>(m_meshes);
    }

private:
    std::deque<BulletMesh> m_meshes;
};

} // namespace

std::unique_ptr<EngineShapes> makeShapes(PhysicsEngine engine, std::span<const Group* const> groups) {
    if (engine == PhysicsEngine::Bullet) return std::make_unique<BulletShapes>(groups);
    // Jolt is a module of its own, so that the program runs where that library, or the AVX2 that it needs, is missing.
    // A build has it beside the program, and an installation among its libraries.
    const Path beside = programPath().parent_path() / PITON_JOLT_MODULE;
    const Path installed = programPath().parent_path() / PITON_FROM_PROGRAM_TO_MODULES / PITON_JOLT_MODULE;
    const Path module = std::filesystem::exists(installed) ? installed : beside;
    if (!std::filesystem::exists(module))
        throw FileError(module.string() + ": is not there, so this build has no Jolt. In a checkout, run "
                                          "`scripts/install-deps.sh jolt`, and build again.");
    const auto make = reinterpret_cast<MakeEngineShapes>(loadFunction(module, "pitonMakeJoltShapes"));
    return std::unique_ptr<EngineShapes>(make(groups.data(), groups.size()));
}

} // namespace piton
