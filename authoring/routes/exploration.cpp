#include "authoring/routes/exploration.hpp"

#include "formats/text.hpp"
#include "runtime/rules/hold.hpp"

namespace piton {
namespace {

class StagePlayground final : public Playground {
public:
    explicit StagePlayground(const World& world) : m_world(world), m_still(world) {
        m_still.isolate(kStillBody);
        if (!world.bodies().empty()) m_whole.emplace(world).rememberPoses();
    }

    Context stillContext() override { return m_still.context(m_world.profile()); }

    Context contextAt(double clock, std::span<const BodyId> near, std::span<const BodyId> gone) override {
        if (!m_whole) return stillContext();
        if (!std::ranges::equal(gone, m_gone)) {
            m_gone.assign(gone.begin(), gone.end());
            m_whole->keepAllBut(gone);
        }
        m_whole->setTime(clock, 1 / kExploreRate, near);
        return m_whole->context(m_world.profile());
    }

private:
    const World& m_world;
    Stage m_still;
    std::optional<Stage> m_whole;
    std::vector<BodyId> m_gone;
};

ExploreBody exploreBodyOf(const World& world, BodyId id) {
    const auto [seconds, loops] = world.animationOf(id);
    ExploreBody body{id, {}, seconds, loops};
    const Group& group = *world.groupOf(id);
    for (const Face& face : group.faces)
        for (const Triangle t = face.triangle(); const Vec3& corner : {t.a, t.b, t.c})
            body.corners.push_back(group.rest.toLocal(corner));
    return body;
}

ExploreSetup setupOf(const World& world, std::span<const RoutePlace> starts, const std::vector<ExploreGoal>& goals,
                     const ExploreOptions& options) {
    ExploreSetup setup{.makePlayground = [&world] { return std::make_unique<StagePlayground>(world); },
                       .parallelFor = onAllCores().loop,
                       .goals = goals,
                       .seed = options.seed,
                       .effort = options.effort};
    setup.onProgress = [progress = options.progress](const ExploreStats& stats) {
        progress.stopIfCancelled();
        // How much is left is not known.
        if (progress.report) progress.report("exploring (" + counted(stats.states, "state") + ")", 0);
        return true;
    };
    Box bounds;
    for (const Tile& tile : world.tiles()) bounds.add(tile.terrain->level.bounds);
    Stage stage(world);
    stage.setTime(0, 1 / kExploreRate);
    for (const RoutePlace& start : starts) {
        setup.starts.push_back(startCharacter(stage.context(world.profile()), startAt(world, start)));
        bounds.add(start.point);
    }
    setup.low = bounds.low;
    setup.high = bounds.high;
    for (const BodyId id : world.bodies()) setup.bodies.push_back(exploreBodyOf(world, id));
    return setup;
}

} // namespace

ExploreGoal goalAt(const RoutePlace& place, const World& world) {
    const Stage stage(world);
    const Context context = stage.context(world.profile());
    const auto anchor = piton::place(Env(context), place.anchor);
    const Vec3 feet = anchor ? hangPoseAt(Env(context), {*anchor, place.along, place.reversed}).feet : place.point;
    const Tuning& t = world.profile();
    return {{feet, {}}, {t.body.radius, t.ground.stepHeight, t.body.radius}, true};
}

ExploreGoal goalPassing(const RoutePlace& place, const World& world) {
    constexpr double kAside = 2; // In metres.
    const double above = world.profile().ground.jumpHeight + world.profile().ground.stepHeight;
    const double below = world.profile().body.radius;
    const Vec3 feet = goalAt(place, world).frame.position;
    const auto isNear = [feet](const Vec3& other) { return length(flat(other - feet)) <= kAside; };
    return {.frame = {feet + up((above - below) / 2), {}},
            .halfSize = {kAside, (above + below) / 2, kAside},
            .isFatal = true,
            .holds = isNear};
}

Exploration::Exploration(const World& in, std::vector<RoutePlace> from, std::vector<ExploreGoal> aims,
                         const ExploreOptions& options)
    : world(in), starts(std::move(from)), goals(std::move(aims)), explorer(setupOf(world, starts, goals, options)) {
    explorer.run();
}

Way Exploration::wayOf(const PlayedWay& played) const {
    Scenario opening{.rate = kExploreRate, .start = startAt(world, starts[played.start])};
    for (const auto& [body, from] : played.gone)
        opening.motion.push_back({.body = world.groupOf(body)->body, .until = from});
    Recorder recorder(opening);
    for (const Input& input : played.inputs) recorder.add(input);
    return piton::wayOf(world, recorder.scenario());
}

std::optional<std::uint32_t> Exploration::entryInto(std::size_t goal) const {
    const std::span<const ExploredPlace> places = explorer.places();
    std::optional<std::uint32_t> best;
    const auto rankOf = [&](std::uint32_t i) { return std::pair(places[i].needsGone, places[i].clock); };
    for (std::uint32_t i = 0; i < places.size(); ++i)
        if (places[i].kind == PlaceKind::Goal && places[i].goal == goal && (!best || rankOf(i) < rankOf(*best)))
            best = i;
    return best;
}

Vec3 Exploration::inLevel(const ExploredLink& link) const {
    const Group* group = link.body == kStillBody ? nullptr : world.groupOf(link.body);
    return group ? group->rest.toWorld(link.at) : link.at;
}

ExploreStats together(const std::optional<ExploreStats>& a, const ExploreStats& b) {
    return a ? ExploreStats{a->states + b.states, a->tries + b.tries, std::min(a->triesSinceNew, b.triesSinceNew)} : b;
}

std::vector<BodyId> doorsOf(const World& world) {
    std::vector<BodyId> doors = world.bodies();
    std::erase_if(doors, [&](BodyId body) { return world.animationOf(body).first > 0; });
    return doors;
}

} // namespace piton
