#include "authoring/routes/router.hpp"

#include "authoring/routes/exploration.hpp"

#include <set>

namespace piton {
namespace {

/// A point that a designer gives may be this many metres above the ground, or from an anchor.
constexpr double kLocateRadius = 1;

/// The move that is to blame for a step that failed: that step, the move that a walk leads to, or else the last.
MappedWay* blamedFor(std::span<const RouteStep> steps, std::size_t failed, std::span<MappedWay* const> chain) {
    const auto isMove = [](const RouteStep& step) {
        return step.kind == StepKind::Move || step.kind == StepKind::Climb;
    };
    const auto before = std::size_t(std::ranges::count_if(steps.first(failed), isMove));
    return chain.empty() ? nullptr : chain[std::min(before, chain.size() - 1)];
}

/// Where a character that is put down here comes to stand, if that is near.
std::optional<RoutePlace> locateOnGround(const Context& context, Vec3 point) {
    constexpr int kMostSteps = 60;
    Character character = spawn(context, point, kForward);
    Status status = statusOf(context, character);
    for (int i = 0; i < kMostSteps && status.mode == Mode::Air; ++i) {
        step(context, character, {}, 1 / kBotRate);
        status = statusOf(context, character);
    }
    const Vec3& feet = status.pose.position;
    const Tuning& t = context.profile;
    if (status.mode != Mode::Ground || CharacterAccess::load(character).crushed ||
        distance(feet, point) > kLocateRadius + kMargin || feet.y > point.y + t.ground.stepHeight + t.body.radius)
        return {};
    return RoutePlace{Mode::Ground, status.body, feet};
}

} // namespace

Router::Router(const World& world, Progress progress)
    : m_world(world), m_progress(std::move(progress)), m_stage(world), m_walkways(world.tiles(), world.profile()),
      m_hazards(hazardsOf(world.tiles())) {}

void Router::preferEasyWays() {
    // A leap is worth half a minute of plain climbing.
    m_costs[MoveKind::Leap] = 30;
    m_costs[MoveKind::Jump] = 6;
    m_costs[MoveKind::Drop] = 6;
}

Context Router::contextWithout(std::span<const BodyId> gone) {
    m_stage.keepAllBut(gone);
    m_stage.setTime(0, 0);
    return m_stage.context(m_world.profile());
}

std::optional<RoutePlace> Router::locate(Vec3 point) {
    const Context context = contextWithout({});
    const Env env(context);
    std::optional<RoutePlace> best = locateOnGround(context, point);
    const bool isRoomy = best && (best->body != kStillBody || m_walkways.groundAt(best->point));
    if (isRoomy && distance(best->point, point) < kLocateRadius / 2) return best;
    // A point on a narrow ledge means hanging from it, though a body could balance there.
    double nearest = best ? distance(best->point, point) + (isRoomy ? 0 : kMargin) : kLocateRadius + kSkin;
    forEachAnchorNear(env, Box::around(point, kLocateRadius), [&](const Placed& anchor) {
        const RoutePlace place = placeOn(env, {anchor, clampAlong(anchor, anchor.nearest(point))});
        if (!anchor.holdsBody() || distance(place.point, point) >= nearest ||
            !spawnAttached(context, place.point, place.facing, place.anchor))
            return;
        best = place;
        nearest = distance(place.point, point);
    });
    return best;
}

struct Router::Plan {
    std::vector<RouteStep> steps;
    std::vector<MappedWay*> moves; ///< Null for one that the map does not keep.
};

std::optional<Router::Plan> Router::plan(std::span<const RoutePlace> stops, WayMap& map, const Context& context) {
    constexpr std::size_t kWorkPerReport = 20000;
    Plan whole;
    for (std::size_t i = 1; i < stops.size(); ++i) {
        RouteWish wish{stops[i - 1], stops[i], &m_walkways, m_costs};
        wish.to.facing = {};
        RouteQuery query(context, map, wish);
        SearchState state = SearchState::Searching;
        for (; state == SearchState::Searching; state = query.run(context, kWorkPerReport)) {
            if (m_progress.report) m_progress.report("searching", 0);
            m_progress.stopIfCancelled();
        }
        if (state == SearchState::NoRoute) return {};
        std::ranges::copy(query.steps(context), std::back_inserter(whole.steps));
        for (MappedWay* way : query.chain()) whole.moves.push_back(way->isKept ? way : nullptr);
    }
    return whole;
}

std::optional<Scenario> Router::follow(std::span<const RoutePlace> stops, WayMap& map, std::span<const BodyId> gone) {
    constexpr int kMostFollows = 8;
    std::vector<MappedWay*> blamed;
    std::optional<Scenario> recording;
    for (int i = 0; i < kMostFollows && !recording; ++i) {
        const std::optional<Plan> route = plan(stops, map, contextWithout(gone));
        Bot bot(m_stage, m_world);
        if (!route || !bot.start(stops.front(), true)) break;
        std::optional<std::size_t> leftAtDeath;
        const bool arrives = bot.follow(route->steps, [&] {
            if (!leftAtDeath && isInAny(m_hazards, bot.feet())) leftAtDeath = bot.stepsLeft();
        });
        if (arrives && !leftAtDeath) {
            recording = bot.scenario();
            break;
        }
        MappedWay* way =
            blamedFor(route->steps, route->steps.size() - leftAtDeath.value_or(bot.stepsLeft()), route->moves);
        if (!way) break;
        way->isDead = true;
        blamed.push_back(way);
    }
    // From another start they may do, and no route must depend on those that were asked for before it.
    for (MappedWay* way : blamed) way->isDead = false;
    return recording;
}

std::optional<Way> Router::followThroughDoors(std::span<const RoutePlace> stops) {
    const std::vector<BodyId> doors = doorsOf(m_world);
    std::optional<Scenario> recording = doors.empty() ? std::nullopt : follow(stops, m_mapWithoutDoors, doors);
    if (!recording) return {};
    for (const BodyId door : doors) recording->motion.push_back({.body = m_world.groupOf(door)->body, .until = 0});
    const Context context = contextWithout({});
    const Env env(context);
    std::set<std::string> inTheWay;
    simulate(m_world, *recording, [&](const Moment& now) {
        const auto contact =
            env.overlap(env.capsuleAt(now.status.pose.position, env.tuning.body.crouchHeight, kSlimming));
        if (contact && std::ranges::count(doors, contact->body) > 0)
            inTheWay.insert(m_world.groupOf(contact->body)->body);
    });
    if (inTheWay.empty()) return {};
    Way way = wayOf(m_world, *recording);
    way.gone.assign(inTheWay.begin(), inTheWay.end());
    return way;
}

std::optional<Way> Router::follow(const RoutePlace& from, const RoutePlace& to) {
    return follow(std::array{from, to});
}

std::optional<Way> Router::follow(std::span<const RoutePlace> stops) {
    const std::optional<Scenario> recording = follow(stops, m_map, {});
    return recording ? wayOf(m_world, *recording) : followThroughDoors(stops);
}

NearMiss Router::missBetween(const RoutePlace& from, const RoutePlace& to) {
    return findNearMiss(contextWithout({}), m_map, {from, to, &m_walkways});
}

} // namespace piton
