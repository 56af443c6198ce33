// What gets a player farther than routes go: the longest jumps, and the tightest squeezes.
#include "authoring/routes/route_map.hpp"
#include <utility>

namespace piton {
namespace {

/// In degrees from square to an edge. Much wider, and a lip is no longer caught.
constexpr double kSlants[] = {-22, 22, -45, 45};

/// All that was tried at one place on the navmesh's edge.
struct Dares {
    std::vector<Attempt> jumps;
    std::vector<std::vector<RestingPlace>> runs; ///< Places along each run that went on past the edge, on foot.
};

/// It has a stage of its own, so that many can work at once.
class Daredevil {
public:
    explicit Daredevil(const World& world)
        : m_stage(world), m_context(m_stage.context(world.profile())), m_bot(m_stage, world) {}

    Dares dareAt(const RestingPlace& edge) {
        m_stage.isolate(edge.body);
        m_stage.setTime(0, 0);
        const Env env(m_context);
        Dares dares;
        if (!mayLeadOn(env, edge)) return dares;
        const Tuning& t = env.tuning;
        const bool isOpen = isClearAhead(edge, t.ground.stepHeight);
        // At a wall a sprint gets no higher than a run does, but it carries farther over a parapet.
        if (isOpen || isClearAhead(edge, t.vault.maxHeight)) sprintOff(edge, true, dares);
        if (!isOpen) return dares;
        for (const double slant : kSlants) {
            RestingPlace turned = edge;
            turned.facing = yawed(edge.facing, slant);
            sprintOff(turned, false, dares);
        }
        return dares;
    }

private:
    bool isClearAhead(const RestingPlace& edge, double height) const {
        const Env env(m_context);
        const double radius = env.tuning.body.radius;
        const Vec3 centre = edge.point + up(height + radius);
        return !env.sweep({centre, centre, radius - kSlimming}, edge.facing * (2 * radius));
    }

    void sprintOff(const RestingPlace& edge, bool isSquare, Dares& dares) {
        const Env env(m_context);
        const Tuning& t = env.tuning;
        const double speed = std::max(t.ground.speed, t.ground.sprintSpeed);
        const double toFullSpeed = squared(speed) / (2 * t.ground.acceleration);
        const auto runUp = findRunUp(env, edge, {toFullSpeed + t.body.radius, t.body.radius, 0});
        if (!runUp) return;
        RestingPlace from = edge;
        from.point = runUp->start;
        if (!m_bot.start(from, 0, false)) return;
        const Input run{.move = edge.facing, .sprint = true};
        const double toEdge = runUp->metres / speed + speed / (2 * t.ground.acceleration);
        const auto offGround = m_bot.runUntilAirborne(run, toEdge + Manoeuvre{}.startTimeout);
        if (!offGround) dares.runs.push_back(runOn(edge, run));
        const auto jumpAfter = [&](double seconds) {
            Manoeuvre jump{.input = run, .pressAfter = seconds, .startTimeout = seconds + Manoeuvre{}.startTimeout};
            jump.input.jump = true;
            dares.jumps.push_back(m_bot.attempt(from, {jump}));
        };
        // A jump from the edge goes highest, and vaults a parapet; one just after it goes farthest.
        if (isSquare) jumpAfter(offGround.value_or(toEdge) - 1 / kBotRate);
        if (offGround) jumpAfter(*offGround + t.input.coyoteTime - 2 / kBotRate);
    }

    /// The navmesh rounds to its cells, so it ends at a gap that a body only just fits through, and at a narrow plank.
    /// The bot has run up to such an edge, and goes on for as long as it gets anywhere.
    std::vector<RestingPlace> runOn(const RestingPlace& edge, const Input& run) {
        constexpr double kSecondsPerLook = 0.2;
        constexpr std::size_t kMostLooks = 10;
        const double radius = m_context.profile.body.radius;
        std::vector<RestingPlace> places{edge};
        for (RestingPlace here = m_bot.place(); here.mode == Mode::Ground; here = m_bot.place()) {
            if (dot(here.point - places.back().point, run.move) < radius / 2 || places.size() > kMostLooks) break;
            places.push_back(here);
            m_bot.runUntilAirborne(run, kSecondsPerLook);
        }
        return places;
    }

    Stage m_stage;
    Context m_context;
    Bot m_bot;
};

} // namespace

void RouteMap::addDaringHop(NodeId from, Hop hop) {
    const auto to = nodeAt(hop.to);
    if (!to || *to == from) return;
    hop.node = *to;
    m_nodes[from].daringHops.push_back(std::move(hop));
}

/// It ends where the run is first back on the navmesh.
void RouteMap::addSqueeze(NodeId from, const std::vector<RestingPlace>& run) {
    const Tuning& t = m_world.profile();
    const RestingPlace& edge = run.front();
    const auto end = std::find_if(run.begin(), run.end(), [&](const RestingPlace& place) {
        return distance(place.point, edge.point) > 2 * t.body.radius && nodeAt(place);
    });
    if (end == run.end()) return;
    const double seconds = distance(end->point, edge.point) / t.ground.crouchSpeed;
    addDaringHop(from, {.move = "squeeze", .from = edge, .to = *end, .seconds = seconds});
}

void RouteMap::dareFrom(std::span<const NodeId> nodes) {
    std::vector<std::pair<NodeId, RestingPlace>> edges;
    for (const NodeId node : nodes) {
        Node& here = m_nodes[node];
        if (std::exchange(here.hasDared, true) || !here.polygon) continue;
        for (const RestingPlace& edge : placesAlongBorders(*here.polygon, here.place.body))
            edges.emplace_back(node, edge);
    }
    std::vector<Dares> dares(edges.size());
    onAllCores(m_progress).inBatches(edges.size(), [&](std::size_t, std::size_t first, std::size_t end) {
        m_progress.stopIfCancelled();
        Daredevil daredevil(m_world);
        for (std::size_t i = first; i < end; ++i) dares[i] = daredevil.dareAt(edges[i].second);
    });
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const NodeId node = edges[i].first;
        for (const Attempt& jump : dares[i].jumps)
            if (const auto hop = hopOf(node, jump)) addDaringHop(node, *hop);
        for (const std::vector<RestingPlace>& run : dares[i].runs) addSqueeze(node, run);
    }
}

} // namespace piton
