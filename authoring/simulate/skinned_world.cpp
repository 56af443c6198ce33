#include "authoring/simulate/skinned_world.hpp"

namespace piton {
namespace {

std::optional<Hit> firstOf(const std::optional<Hit>& a, const std::optional<Hit>& b) {
    return a && (!b || a->fraction <= b->fraction) ? a : b;
}

} // namespace

BodyState stateBetween(const Transform& before, const Transform& now, double step, const Vec3& probe) {
    const Quat turn = now.rotation * inverse(before.rotation);
    const double perSecond = step > 0 ? 1 / step : 0;
    const Vec3 axis = Vec3{turn.x, turn.y, turn.z} * std::copysign(1.0, turn.w);
    const Vec3 spin = unit(axis) * (2 * atan2Degrees(length(axis), std::abs(turn.w)) * kPi / 180 * perSecond);
    const Vec3 velocity =
        (now.toWorld(probe) - before.toWorld(probe)) * perSecond - cross(spin, now.toWorld(probe) - now.position);
    return {now, velocity, spin};
}

void SkinnedWorld::add(BodyId id, const BendingSkin& skin, const Transform& rest) {
    m_skins.emplace(id, Skin{&skin, rest, SkinPose(skin), SkinPose(skin), {rest}});
}

void SkinnedWorld::setPresent(BodyId id, bool isPresent) {
    m_skins.at(id).isPresent = isPresent;
}

void SkinnedWorld::pose(BodyId id, const BodyState& state, double seconds, double step) {
    Skin& skin = m_skins.at(id);
    // What was now is as a rule what comes before.
    std::swap(skin.now, skin.before);
    skin.now.setTime(seconds);
    skin.before.setTime(seconds - step);
    skin.whole = state;
    skin.step = step;
    skin.reach.reset();
}

void SkinnedWorld::Faces::findTriangles(const Vec3& low, const Vec3& high, Probe /*probe*/, TriangleSink& sink) const {
    for (const auto& entry : m_all)
        if (entry.second.isPresent)
            entry.second.now.forEachFaceIn({low, high}, [&](const Triangle& t, std::uint32_t /*part*/) {
                sink.add(t.a, t.b, t.c, entry.first, {entry.second.mesh});
            });
}

std::optional<Hit> SkinnedWorld::raycast(const Vec3& from, const Vec3& to, Probe probe) const {
    return firstOf(m_rigid.raycast(from, to, probe), m_faces.raycast(from, to, probe));
}

std::optional<Hit> SkinnedWorld::sweep(const Capsule& capsule, const Vec3& motion) const {
    return firstOf(m_rigid.sweep(capsule, motion), m_faces.sweep(capsule, motion));
}

std::optional<Contact> SkinnedWorld::overlap(const Capsule& capsule) const {
    const auto a = m_rigid.overlap(capsule);
    const auto b = m_faces.overlap(capsule);
    return a && (!b || a->depth >= b->depth) ? a : b;
}

std::optional<BodyState> SkinnedWorld::body(BodyId id) const {
    const auto skin = m_skins.find(id);
    if (skin == m_skins.end()) return m_rigid.body(id);
    return skin->second.isPresent ? std::optional(skin->second.whole) : std::nullopt;
}

std::optional<std::size_t> SkinnedWorld::findBodies(const Vec3& low, const Vec3& high, std::span<BodyId> found) const {
    const std::optional<std::size_t> rigid = m_rigid.findBodies(low, high, found);
    if (!rigid) return {};
    std::size_t count = *rigid;
    for (const auto& [id, skin] : m_skins) {
        if (!skin.isPresent || !skin.now.bounds().meets({low, high})) continue;
        if (count >= found.size()) return {};
        found[count] = id;
        ++count;
    }
    return count;
}

double SkinnedWorld::reachOf(BodyId id) const {
    constexpr double kOffSurface = 0.1; // In metres: what an anchor that stands off the skin may stray besides.
    const auto found = m_skins.find(id);
    if (found == m_skins.end()) return 0;
    const Skin& skin = found->second;
    if (!skin.reach) skin.reach = skin.now.strayFrom(skin.whole.pose * inverse(skin.rest)) + kOffSurface;
    return skin.reach.value_or(0);
}

BodyState SkinnedWorld::stateAt(BodyId id, const Vec3& point) const {
    const Skin& skin = m_skins.at(id);
    const BendingSkin::Place place = skin.mesh->placeNear(skin.rest.toWorld(point));
    return stateBetween(skin.before.motionAt(place) * skin.rest, skin.now.motionAt(place) * skin.rest, skin.step,
                        point);
}

} // namespace piton
