// Off-mesh links: the route search's own moves from ground to ground, each followed before it is written.
#include "authoring/parallel.hpp"
#include "authoring/pipeline/export.hpp"
#include "authoring/routes/level_walkways.hpp"
#include "authoring/simulate/moves.hpp"
#include "formats/json/writer.hpp"
#include "runtime/ai/route_query.hpp"
#include "runtime/document/rounding.hpp"
#include "runtime/profile/names.hpp"
#include "runtime/profile/traits.hpp"

#include <set>

namespace piton {
namespace {

/// For one search. A game asks for a link's steps in the middle of a frame.
constexpr std::size_t kMostWork = 2000;

struct Connection {
    Vec3 start;
    Vec3 end;
    std::string_view move;
    std::vector<std::string_view> anchors;
};

Vec3 toMillimetre(const Vec3& point) {
    return rounded(point, 1e3);
}

std::vector<RouteStep> waysFromAllGround(const Env& env, LevelWalkways& walkways) {
    WayMap map;
    map.refresh(env);
    Box all = map.bounds(env);
    all.add(walkways.navMesh().bounds());
    const WayBlock low = WayBlock::at(env, all.low);
    const WayBlock high = WayBlock::at(env, all.high);
    std::set<const MappedWay*> seen;
    std::vector<RouteStep> ways;
    for (long x = low.x; x <= high.x; ++x)
        for (long z = low.z; z <= high.z; ++z)
            for (const MappedWay* way : map.fromGround(env, {x, z}, &walkways))
                if (seen.insert(way).second) ways.push_back(way->step);
    return ways;
}

/// One for each thread.
class Connector {
public:
    explicit Connector(const Context& context) : m_context(context) {}

    /// The way, and as much of a climb after it as leads to other ground.
    std::optional<Connection> connect(RouteStep way) {
        if (!hasKnownEnd(way) && rehearse(m_context, way) == Rehearsal::Fails) return {};
        Connection link{toMillimetre(way.from.point), toMillimetre(way.to.point),
                        nameOf(isMantle(way.move) ? MoveKind::Mantle : way.move)};
        note(link, way.anchor);
        if (way.to.mode != Mode::Ground && !climbOn(link, way)) return {};
        return link;
    }

    /// As docs/ai.md has a game do it: with no navmesh, and at a low frame rate too.
    bool canBeFollowed(const Connection& link) {
        const Character start = spawn(m_context, link.start, kForward);
        m_finder.begin(m_context, start, link.end);
        if (m_finder.resume(m_context, 2 * kMostWork) != SearchState::Found) return false;
        const std::span<const RouteStep> route = m_finder.bestRoute(m_context);
        for (const double seconds : {1.0 / 60, 1.0 / 20}) {
            Character character = start;
            RouteFollower follower;
            follower.follow(route);
            for (Input input = follower.steer(m_context, character, seconds);
                 follower.state() == FollowState::Following; input = follower.steer(m_context, character, seconds))
                step(m_context, character, input, seconds);
            if (follower.hasFailed()) return false;
        }
        return true;
    }

private:
    void note(Connection& link, AnchorRef anchor) const {
        const std::string_view id = m_context.scene->anchor(anchor).id;
        if (anchor && (link.anchors.empty() || link.anchors.back() != id)) link.anchors.push_back(id);
    }

    /// Down, if it began by lowering. Else up, or to the far side of the gap that it has jumped.
    bool climbOn(Connection& link, const RouteStep& first) {
        const double step = m_context.profile.ground.stepHeight;
        const bool isAcross = length(flat(first.to.point - first.from.point)) > 2 * m_context.profile.detect.reach;
        RouteWish wish{
            first.to,
            {.mode = Mode::Air, .point = link.start + up(isAcross || first.move == MoveKind::Lower ? -step : step)}};
        if (first.move == MoveKind::Lower)
            wish.isEnd = [](const RouteWish& own, const Vec3& landing) { return landing.y < own.to.point.y; };
        else
            wish.isEnd = [](const RouteWish& own, const Vec3& landing) { return landing.y > own.to.point.y; };
        RouteQuery query(m_context, m_map, wish);
        if (query.run(m_context, kMostWork) != SearchState::Found) return false;
        for (const MappedWay* way : query.chain()) note(link, way->step.anchor);
        link.end = toMillimetre(query.chain().back()->end);
        link.move = isAcross ? "jump" : "climb";
        return true;
    }

    Context m_context;
    WayMap m_map;
    RouteFinder m_finder;
};

/// Neighbours share a connector, and what it has rehearsed. The batches do not depend on the threads.
template <class Work>
std::vector<Connection> withConnectors(const Context& context, std::size_t count, const Work& work) {
    constexpr std::size_t kBatch = 400;
    return onAllCores().gather<Connection>(
        (count + kBatch - 1) / kBatch, [&](std::size_t batch, std::vector<Connection>& links) {
            Connector connector(context);
            for (std::size_t i = batch * kBatch; i < std::min(count, (batch + 1) * kBatch); ++i)
                if (const auto link = work(connector, i)) links.push_back(*link);
        });
}

/// Whether a link gets an agent anywhere that a short walk, or the link before it, does not.
bool isOfUse(const Connection& link, const Connection* before, const Env& env, LevelWalkways& walkways) {
    Walks walks(env, &walkways);
    const auto isShortWalk = [&](const Vec3& from, const Vec3& to) {
        return walks.find(from, to).value_or(Box::kHuge) < 2 * distance(from, to) + env.tuning.body.radius;
    };
    if (link.move != "drop" && link.move != "jump") return true;
    const bool startsAlike = before && distance(before->start, link.start) < env.tuning.body.radius;
    return !isShortWalk(link.start, link.end) && !(startsAlike && isShortWalk(before->end, link.end));
}

} // namespace

std::string offMeshLinks(const Tile& tile) {
    Scene scene;
    scene.add(tile.graph);
    const std::shared_ptr<const MoveSet> moves = movesInUse();
    const Context context{.collision = tile.terrain->worlds.front(),
                          .profile = tile.graph.profile(),
                          .scene = &scene,
                          .moves = moves.get()};
    const Env env(context);
    LevelWalkways walkways({&tile, 1}, context.profile);
    const std::vector<RouteStep> ways = waysFromAllGround(env, walkways);
    const auto connect = [&](Connector& connector, std::size_t i) { return connector.connect(ways[i]); };
    std::vector<Connection> useful;
    for (const Connection& link : withConnectors(context, ways.size(), connect))
        if (isOfUse(link, useful.empty() ? nullptr : &useful.back(), env, walkways)) useful.push_back(link);
    const std::vector<Connection> all =
        withConnectors(context, useful.size(), [&](Connector& connector, std::size_t i) {
            return connector.canBeFollowed(useful[i]) ? std::optional(useful[i]) : std::nullopt;
        });
    const RawJson lines = jsonLines(all, [&](const Connection& c) {
        return JsonObject(JsonObject()
                              .add("start", c.start)
                              .add("end", c.end)
                              .add("radius", 2 * env.tuning.body.radius)
                              .add("bidirectional", false)
                              .add("move", c.move)
                              .add("anchors", c.anchors));
    });
    return fileHeader("offmesh").add("connections", orEmptyList(lines)).text() + "\n";
}

} // namespace piton
