#include "authoring/edits/store.hpp"
#include "authoring/import/sightings.hpp"
#include "authoring/validate/checks.hpp"
#include "authoring/validate/cures.hpp"
#include "formats/text.hpp"

namespace piton {
namespace {

constexpr std::size_t kMostMendingHolds = 2;
/// Each trial is a bake and a search.
constexpr int kMostMendingTrials = 8;

/// Where a hold might bridge a near miss, on the wall, best first.
std::vector<Curve> holdsAcross(const NearMiss& miss, const World& world) {
    const AnchorDoc* target = world.docOf(miss.toAnchor);
    if (!target) return {};
    const Tile& tile = world.tiles()[miss.toAnchor.graph];
    const Tuning& tuning = tile.doc.profile;
    const Line line = Line::of(curveInLevel(tile.doc, *target));
    const AnchorPoint goal = line.at(line.nearest(miss.from));
    std::vector<Vec3> places;
    if (miss.fromAnchor) {
        for (const double fraction : {0.5, 1.0 / 3, 2.0 / 3}) places.push_back(mix(miss.from, goal.point, fraction));
    } else {
        for (const double ofJump : {0.6, 0.85, 0.2})
            places.push_back(
                atHeight(goal.point, miss.from.y + tuning.body.handHeight + ofJump * tuning.ground.jumpHeight));
    }
    const MeshWorld& collision = *tile.terrain->worldOf(target->body);
    const Vec3 out = heading(goal.normal) * (2 * tuning.body.radius);
    std::vector<Curve> holds;
    for (const Vec3& place : places) {
        const auto wall = collision.raycast(place + out, place - out * 2, Probe::Body);
        if (!wall) continue;
        const Vec3 normal = heading(wall->normal, goal.normal);
        const AnchorDoc hold{.type = "hold",
                             .curve = {{rounded(wall->point, 1e3)}, {rounded(normal)}},
                             .actions = kHang,
                             .locked = true,
                             .placed = true};
        if (checkAnchor(hold, collision, tile.doc.profile).empty()) holds.push_back(hold.curve);
    }
    return holds;
}

class RouteMender {
public:
    RouteMender(const ExpectedRoute& route, const NearMiss& miss, Wayfinder& finder, Trials& trials, Edits earlier)
        : m_route(route), m_miss(miss), m_finder(finder), m_trials(trials), m_taken(std::move(earlier)),
          m_key(miss.toAnchor.graph) {}

    std::shared_ptr<const Cure> run() {
        if (!m_miss.toAnchor) return {};
        append(m_taken, tile().recipe.edits);
        // Breadth first, so that one hold beats two.
        std::deque<std::vector<Curve>> pending;
        for (const Curve& hold : holdsAcross(m_miss, m_finder.world)) pending.push_back({hold});
        for (int count = 0; count < kMostMendingTrials && !pending.empty(); ++count) {
            const std::vector<Curve> holds = pending.front();
            pending.pop_front();
            const Cure cure = cureOf(holds);
            const std::unique_ptr<TrialWorld> trial = m_trials.with({{m_key, cure.entries}});
            const bool isMended = trial->finder.follow(m_route).has_value();
            if (isMended && whatOpens(m_finder, trial->finder).empty()) return std::make_shared<const Cure>(cure);
            if (isMended || holds.size() == kMostMendingHolds) continue;
            const std::vector<Curve> more = holdsAcross(trial->finder.missOf(m_route), trial->world);
            if (!more.empty()) pending.push_back({holds.front(), more.front()});
        }
        return {};
    }

private:
    const Tile& tile() const { return m_finder.world.tiles()[m_key]; }

    Cure cureOf(const std::vector<Curve>& holds) const {
        Cure cure{tile().recipe.editsPath};
        Edits taken = m_taken;
        for (const Curve& hold : holds) {
            const StoredFrame frame = storedFrameAt(*tile().terrain, hold.points.front());
            taken.add.push_back({.id = unusedId("hold", tile().doc, taken),
                                 .type = "hold",
                                 .body = frame.body,
                                 .curve = storedCurve(hold, frame.fromLevel),
                                 .actions = kHang,
                                 .frame = frame.name});
            cure.entries.add.push_back(taken.add.back());
            cure.summary += (cure.summary.empty() ? "add a hold at " : ", and one at ") + spelled(hold.points.front());
        }
        noteSightings(cure.entries, tile().terrain->level);
        return cure;
    }

    const ExpectedRoute& m_route;
    const NearMiss& m_miss;
    Wayfinder& m_finder;
    Trials& m_trials;
    Edits m_taken;
    GraphKey m_key;
};

std::ptrdiff_t leaksIntoVolumes(Wayfinder& finder) {
    if (finder.expected.outOfBounds.empty()) return 0;
    return std::ranges::count_if(leaksOf(finder), [](const Leak& leak) { return leak.volume.has_value(); });
}

} // namespace

std::string whatOpens(Wayfinder& before, Wayfinder& after) {
    for (const ExpectedRoute& route : before.expected.routes)
        if (!route.reachable && before.hasAllStops(route) && after.wayOf(route) && !before.wayOf(route))
            return "the route '" + route.id + "', which must be unreachable";
    const std::ptrdiff_t leaks = leaksIntoVolumes(after);
    return leaks == 0 || leaks <= leaksIntoVolumes(before) ? "" : "a way out of bounds";
}

std::shared_ptr<const Cure> mendRoute(const ExpectedRoute& route, const NearMiss& miss, Wayfinder& finder,
                                      Trials& trials, const Edits& earlier) {
    return RouteMender(route, miss, finder, trials, earlier).run();
}

} // namespace piton
