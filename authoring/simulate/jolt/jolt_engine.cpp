// Levels in Jolt, as a game would have them. It is the module that `simulate --physics jolt` loads.
#include "authoring/simulate/engine.hpp"
#include "piton/jolt.hpp"
#include "runtime/jolt/convert.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

namespace piton {
namespace {

using JoltShapeList = std::vector<JPH::RefConst<JPH::Shape>>;

class JoltScene final : public EngineScene {
public:
    JoltScene(const JoltShapeList& shapes, std::size_t objects) : m_shapes(shapes) {
        constexpr JPH::uint kFewestPairs = 4; // The physics is never updated.
        m_layers.MapObjectToBroadPhaseLayer(0, JPH::BroadPhaseLayer(0));
        m_system.Init(JPH::uint(objects) + 1, 0, kFewestPairs, kFewestPairs, m_layers, m_layerFilter, m_pairFilter);
    }

    void addMesh(std::size_t mesh, BodyId id, const Transform& pose) override { add(m_shapes[mesh], id, pose); }
    void addBox(const Vec3& halfSize, BodyId id, const Transform& pose) override {
        add(new JPH::BoxShape(toJolt(halfSize), 0), id, pose);
    }

    void setPresent(std::size_t object, bool isPresent, bool isClimbable) override {
        const auto [id, body] = m_objects[object];
        body->SetIsSensor(!isPresent);
        if (isPresent)
            m_bodies.bind(id, body->GetID(), isClimbable);
        else
            m_bodies.unbind(id);
    }

    void move(std::size_t object, const BodyState& state) override {
        JPH::Body& body = *m_objects[object].second;
        m_system.GetBodyInterface().SetPositionAndRotation(body.GetID(), toJoltPosition(state.pose.position),
                                                           toJolt(state.pose.rotation), JPH::EActivation::DontActivate);
        body.SetLinearVelocityClamped(toJolt(state.velocity));
        body.SetAngularVelocityClamped(toJolt(state.spin));
    }

    const CollisionWorld& collision() const override { return m_collision; }

private:
    void add(const JPH::Shape* shape, BodyId id, const Transform& pose) {
        constexpr float kNoSpeedLimit = 1e9F;
        const JPH::EMotionType motion = id == kStillBody ? JPH::EMotionType::Static : JPH::EMotionType::Kinematic;
        JPH::BodyCreationSettings settings(shape, toJoltPosition(pose.position), toJolt(pose.rotation), motion, 0);
        settings.mIsSensor = true;
        settings.mMaxLinearVelocity = kNoSpeedLimit;
        settings.mMaxAngularVelocity = kNoSpeedLimit;
        // A mesh has no volume to work a mass out from.
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
        settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(JPH::Vec3::sOne(), 1);
        JPH::Body* body = m_system.GetBodyInterface().CreateBody(settings);
        m_system.GetBodyInterface().AddBody(body->GetID(), JPH::EActivation::DontActivate);
        m_objects.emplace_back(id, body);
    }

    const JoltShapeList& m_shapes;
    JPH::BroadPhaseLayerInterfaceTable m_layers{1, 1};
    JPH::ObjectVsBroadPhaseLayerFilter m_layerFilter;
    JPH::ObjectLayerPairFilter m_pairFilter;
    JPH::PhysicsSystem m_system;
    std::vector<std::pair<BodyId, JPH::Body*>> m_objects;
    JoltBodies m_bodies;
    JoltCollision m_collision{m_system, m_bodies};
};

class JoltShapes final : public EngineShapes {
public:
    explicit JoltShapes(std::span<const Group* const> groups) {
        for (const Group* group : groups) {
            JPH::TriangleList triangles;
            for (const Face& face : group->faces) {
                const Triangle t = face.triangle();
                triangles.push_back({toJolt(group->rest.toLocal(t.a)), toJolt(group->rest.toLocal(t.b)),
                                     toJolt(group->rest.toLocal(t.c))});
            }
            const JPH::ShapeSettings::ShapeResult made = JPH::MeshShapeSettings(triangles).Create();
            // Jolt refuses a mesh with no triangle that has an area.
            if (made.IsValid())
                m_shapes.emplace_back(made.Get());
            else
                m_shapes.emplace_back(new JPH::EmptyShape);
        }
    }

    std::unique_ptr<EngineScene> makeScene(std::size_t objects) const override {
        return std::make_unique<JoltScene>(m_shapes, objects);
    }

private:
    JoltShapeList m_shapes;
};

} // namespace
} // namespace piton

extern "C" piton::EngineShapes* pitonMakeJoltShapes(const piton::Group* const* groups, std::size_t count) {
    if (!JPH::Factory::sInstance) {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
    return new piton::JoltShapes({groups, count});
}
