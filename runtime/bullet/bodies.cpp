#include "piton/bullet.hpp"

#include <BulletCollision/CollisionDispatch/btCollisionObject.h>

#include <algorithm>

namespace piton {
namespace {

template <class Bindings>
auto placeOfId(Bindings& bindings, BodyId id) {
    return std::partition_point(bindings.begin(), bindings.end(), [&](const auto& binding) { return binding.id < id; });
}

template <class Bindings>
auto placeOfObject(Bindings& bindings, const btCollisionObject* object) {
    return std::partition_point(bindings.begin(), bindings.end(),
                                [&](const auto& binding) { return std::less<>()(binding.object, object); });
}

} // namespace

void BulletBodies::bind(BodyId id, const btCollisionObject& object, bool climbable) {
    if (id <= kLooseBody) return;
    unbind(id);
    unbind(idOf(object));
    const Binding binding{id, &object, climbable};
    m_byId.insert(placeOfId(m_byId, id), binding);
    m_byObject.insert(placeOfObject(m_byObject, &object), binding);
}

void BulletBodies::unbind(BodyId id) {
    for (auto* bindings : {&m_byId, &m_byObject})
        std::erase_if(*bindings, [&](const Binding& binding) { return binding.id == id; });
}

const btCollisionObject* BulletBodies::objectOf(BodyId id) const {
    const auto found = placeOfId(m_byId, id);
    return found != m_byId.end() && found->id == id ? found->object : nullptr;
}

BodyId BulletBodies::idOf(const btCollisionObject& object) const {
    const auto found = placeOfObject(m_byObject, &object);
    if (found != m_byObject.end() && found->object == &object) return found->id;
    // Bullet leaves the static flag on an object that a game has made kinematic.
    const int moves = btCollisionObject::CF_KINEMATIC_OBJECT | btCollisionObject::CF_CHARACTER_OBJECT;
    return object.isStaticObject() && !(object.getCollisionFlags() & moves) ? kStillBody : kLooseBody;
}

bool BulletBodies::isClimbable(BodyId id) const {
    const auto found = placeOfId(m_byId, id);
    if (found == m_byId.end() || found->id != id) return id == kStillBody;
    return found->climbable && !(found->object->getCollisionFlags() & btCollisionObject::CF_CHARACTER_OBJECT);
}

} // namespace piton
