// The game's collision, and the checks of it.
#include "piton/conformance.hpp"
#include "runtime/c/handles.hpp"

namespace piton::c {
namespace {

std::optional<Hit> hitIf(int found, const PitonHit& hit) {
    return found ? std::optional(Hit{hit.amount, fromC(hit.point), fromC(hit.normal), hit.body, hit.back_face != 0})
                 : std::nullopt;
}

class CallbackDraw final : public DebugDraw {
public:
    explicit CallbackDraw(const PitonDebugDraw& game) : m_game(game) {}

    void probe(const Capsule& shape, const Vec3& motion, const Hit* hit) override {
        const PitonVec3 a = toC(shape.a);
        const PitonVec3 b = toC(shape.b);
        const PitonVec3 way = toC(motion);
        const PitonHit found = hit ? toC(*hit) : PitonHit{};
        if (m_game.probe) m_game.probe(m_game.user, &a, &b, shape.radius, &way, hit ? &found : nullptr);
    }

    void target(std::string_view name, const Vec3& point) override {
        const PitonText text = toC(name);
        const PitonVec3 at = toC(point);
        if (m_game.target) m_game.target(m_game.user, &text, &at);
    }

    void refusal(const Refusal& refusal) override {
        const PitonRefusal why = toC(refusal);
        if (m_game.refusal) m_game.refusal(m_game.user, &why);
    }

private:
    PitonDebugDraw m_game;
};

} // namespace

CallbackWorld CallbackWorld::keeping(NearTriangles& near) const {
    CallbackWorld copy = *this;
    if (hasQueries()) return copy;
    findTriangles(near.box.low, near.box.high, Probe::Body, near);
    copy.m_near = &near;
    return copy;
}

void CallbackWorld::findTriangles(const Vec3& low, const Vec3& high, Probe probe, TriangleSink& sink) const {
    const PitonVec3 a = toC(low);
    const PitonVec3 b = toC(high);
    PitonSink handle{sink, {low, high}};
    m_game.triangles(m_game.user, &a, &b, probe == Probe::Limb, &handle);
}

std::optional<Hit> CallbackWorld::raycast(const Vec3& from, const Vec3& to, Probe probe) const {
    if (RayQuery query(from, to - from); m_near && probe == Probe::Body && m_near->answer(query)) return query.result;
    if (!hasQueries()) return TriangleWorld::raycast(from, to, probe);
    const PitonVec3 a = toC(from);
    const PitonVec3 b = toC(to);
    PitonHit hit{};
    return hitIf(m_game.raycast(m_game.user, &a, &b, probe == Probe::Limb, &hit), hit);
}

std::optional<Hit> CallbackWorld::sweep(const Capsule& capsule, const Vec3& motion) const {
    if (SweepQuery query(capsule, motion); m_near && m_near->answer(query)) return query.result;
    if (!hasQueries()) return TriangleWorld::sweep(capsule, motion);
    const PitonVec3 a = toC(capsule.a);
    const PitonVec3 b = toC(capsule.b);
    const PitonVec3 way = toC(motion);
    PitonHit hit{};
    return hitIf(m_game.sweep(m_game.user, &a, &b, capsule.radius, &way, &hit), hit);
}

std::optional<Contact> CallbackWorld::overlap(const Capsule& capsule) const {
    if (OverlapQuery query(capsule); m_near && m_near->answer(query)) return query.result;
    if (!hasQueries()) return TriangleWorld::overlap(capsule);
    const PitonVec3 a = toC(capsule.a);
    const PitonVec3 b = toC(capsule.b);
    PitonHit hit{};
    if (!m_game.overlap(m_game.user, &a, &b, capsule.radius, &hit)) return {};
    return Contact{hit.amount, fromC(hit.point), fromC(hit.normal), hit.body};
}

std::optional<BodyState> CallbackWorld::body(BodyId id) const {
    PitonPose pose = toC(Transform{});
    PitonVec3 velocity{};
    PitonVec3 spin{};
    if (!m_game.body || !m_game.body(m_game.user, id, &pose, &velocity, &spin)) return {};
    return BodyState{fromC(pose), fromC(velocity), fromC(spin)};
}

bool CallbackWorld::canClimb(BodyId id) const {
    return m_game.can_climb ? m_game.can_climb(m_game.user, id) != 0 : id != kLooseBody;
}

std::optional<bool> CallbackWorld::holdsClimber(const Hit& surface) const {
    const PitonHit hit = toC(surface);
    const int answer = m_game.holds_climber ? m_game.holds_climber(m_game.user, &hit) : -1;
    return answer < 0 ? std::nullopt : std::optional(answer > 0);
}

bool CallbackWorld::isInsideSolid(const Vec3& point) const {
    const PitonVec3 at = toC(point);
    return m_game.is_inside_solid && m_game.is_inside_solid(m_game.user, &at);
}

std::optional<std::size_t> CallbackWorld::findBodies(const Vec3& low, const Vec3& high, std::span<BodyId> found) const {
    if (!m_game.find_bodies) return {};
    const PitonVec3 a = toC(low);
    const PitonVec3 b = toC(high);
    const std::size_t count = m_game.find_bodies(m_game.user, &a, &b, found.data(), std::uint32_t(found.size()));
    return count <= found.size() ? std::optional(count) : std::nullopt;
}

bool CallbackWorld::gatherTriangles(const Vec3& low, const Vec3& high, std::vector<Vec3>& corners) const {
    return m_game.triangles && TriangleWorld::gatherTriangles(low, high, corners);
}

} // namespace piton::c

using namespace piton;
using namespace piton::c;

void piton_sink_add(PitonSink* sink, const PitonVec3* corners, uint32_t triangle_count, uint32_t body) {
    for (std::size_t i = 0; sink && corners && i < triangle_count; ++i)
        sink->triangles.add(fromC(corners[3 * i]), fromC(corners[3 * i + 1]), fromC(corners[3 * i + 2]), body);
}

int piton_conformance_mesh(uint32_t index, PitonMesh* mesh, PitonVec3* velocity, PitonVec3* spin) {
    static const std::vector<ConformanceMesh> kScene = conformanceScene();
    if (index >= kScene.size()) return 0;
    const ConformanceMesh& source = kScene[index];
    if (velocity) *velocity = toC(source.state.velocity);
    if (spin) *spin = toC(source.state.spin);
    return writeSized(mesh, {0, "Conformance", source.body == kStillBody ? nullptr : "Conformance",
                             source.positions.data(), source.indices.data(), std::uint32_t(source.positions.size() / 3),
                             std::uint32_t(source.indices.size() / 3), toC(source.state.pose), PITON_ROLE_ANCHORS});
}

uint32_t piton_world_check_conformance(const PitonWorld* world, int has_body, char* report, size_t capacity) {
    const auto broken = world ? checkConformance(world->collision, has_body != 0)
                              : std::vector<BrokenAssumption>{{"world", "It is null."}};
    std::string text;
    for (const BrokenAssumption& assumption : broken)
        text += std::string(assumption.name) + ": " + assumption.message + "\n";
    writeText(report, capacity, text);
    return std::uint32_t(broken.size());
}

uint32_t piton_world_check_graph(const PitonWorld* world, uint32_t key, PitonMismatch* mismatches, uint32_t capacity) {
    const std::vector<Mismatch> found = world ? checkGraph(world->context(), key) : std::vector<Mismatch>{};
    for (std::size_t i = 0; mismatches && i < std::min<std::size_t>(found.size(), capacity); ++i)
        mismatches[i] = {toC(world->scene.anchor(found[i].anchor).id), found[i].action, toC(found[i].refusal)};
    return std::uint32_t(found.size());
}

void piton_world_set_debug_draw(PitonWorld* world, const PitonDebugDraw* draw) {
    if (world) world->debug = draw ? std::make_unique<CallbackDraw>(readSized(draw)) : nullptr;
}
