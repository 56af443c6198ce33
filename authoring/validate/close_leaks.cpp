#include "authoring/edits/store.hpp"
#include "authoring/import/sightings.hpp"
#include "authoring/import/volumes.hpp"
#include "authoring/validate/cures.hpp"
#include "formats/text.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/rules/judge.hpp"

namespace piton {
namespace {

/// The search tries moves only from some places, so closing those may bring others beside them to light.
constexpr int kMostClosingRounds = 4;

/// A cure while it is being made.
struct Plug {
    GraphKey tile = 0;
    Edits entries;
    std::vector<std::string> parts; ///< Of its summary.
    std::vector<Vec3> places;
    std::string whyNone;
    bool leadsBeyondOutline = false;
};

/// How far to either side of a breach a hold must go: as far as a running jump carries.
double marginOf(const Tuning& tuning) {
    const double secondsUp = std::sqrt(2 * tuning.ground.jumpHeight / tuning.gravity);
    return tuning.ground.speed * secondsUp + tuning.body.radius;
}

void removeAround(Plug& plug, const Tile& tile, const AnchorDoc& anchor, const std::vector<Vec3>& places) {
    const Line line = Line::of(curveInLevel(tile.doc, anchor));
    const Tuning& tuning = tile.doc.profile;
    double begin = line.length();
    double end = 0;
    for (const Vec3& place : places) {
        begin = std::min(begin, line.nearest(place) - marginOf(tuning));
        end = std::max(end, line.nearest(place) + marginOf(tuning));
    }
    // A stub that is narrower than a body is not worth keeping, and a ring has no ends to measure from.
    if (line.closed || begin < 2 * tuning.body.radius) begin = 0;
    if (line.closed || end > line.length() - 2 * tuning.body.radius) end = line.length();
    const bool isWhole = begin == 0 && end == line.length();
    plug.entries.remove.push_back({{}, selectorAlong(*tile.terrain, isWhole ? line : line.part(begin, end))});
    plug.parts.push_back("remove " + (isWhole ? "" : formatNumber(rounded(end - begin, 10)) + " m of ") + "'" +
                         anchor.id + "'");
}

/// A box round places, turned about the upright so that it covers the least ground. Its X is its longer side.
NoClimbBox fittedTo(const std::vector<Vec3>& places) {
    constexpr int kTurns = 180; // One for each degree.
    NoClimbBox best{.size = {Box::kHuge, 0, Box::kHuge}};
    for (int yaw = 0; yaw < kTurns; ++yaw) {
        Box box;
        for (const Vec3& place : places) box.add(yawed(place - places[0], -yaw));
        if (box.size().z < best.size.z - kSkin)
            best = {.centre = places[0] + yawed(box.centre(), yaw), .size = box.size(), .yaw = double(yaw)};
    }
    return best;
}

/// The level normal of the wall that a climber with its feet here is on.
std::optional<Vec3> wallBy(const Tile& tile, const std::string& body, const Vec3& feet) {
    constexpr double kUprightNormalY = 0.7;
    const Context context{*tile.terrain->worldOf(body), tile.doc.profile};
    const double half = tile.doc.profile.body.height / 2;
    const auto wall = nearestSurface(Env(context), feet + up(half), half);
    return wall && std::abs(wall->normal.y) < kUprightNormalY ? std::optional(heading(wall->normal)) : std::nullopt;
}

/// `places` are those of lips, or of a climber's feet. A wall that bends gets a volume for each straight part, so that
/// what stands in the bend keeps its anchors.
void barAround(Plug& plug, const Tile& tile, std::vector<Vec3> places, const std::string& body, Edits& taken) {
    const Tuning& tuning = tile.doc.profile;
    const double margin = marginOf(tuning);
    NoClimbBox volume = fittedTo(places);
    if (volume.size.z > margin) {
        const Vec3 along = yawed({1, 0, 0}, volume.yaw);
        const auto second = std::stable_partition(
            places.begin(), places.end(), [&](const Vec3& place) { return dot(place - volume.centre, along) < 0; });
        barAround(plug, tile, {places.begin(), second}, body, taken);
        return barAround(plug, tile, {second, places.end()}, body, taken);
    }
    // Places close together do not show which way their wall runs.
    const bool isLong = volume.size.x > tuning.body.height / 2;
    const std::optional<Vec3> wall = isLong ? std::nullopt : wallBy(tile, body, volume.centre);
    if (wall) {
        volume.yaw = std::round(yawBetween({0, 0, 1}, *wall));
        volume.size.z = volume.size.x;
    }
    const double across = isLong ? 2 * tuning.body.radius : wall ? 1.5 * tuning.body.radius : margin;
    constexpr double kCentimetresPerMetre = 100;
    const Vec3 room{2 * margin, tuning.body.handHeight + 2 * tuning.body.radius, 2 * across};
    volume.id = unusedId("no-climb", tile.doc, taken);
    volume.body = body;
    volume.centre = rounded(volume.centre + up(tuning.body.handHeight / 2), kCentimetresPerMetre);
    volume.size = rounded(volume.size + room, kCentimetresPerMetre);
    taken.volumes.push_back({{}, volume, {}});
    plug.entries.volumes.push_back(taken.volumes.back());
    plug.parts.push_back("add the no-climb volume '" + volume.id + "'");
}

void addWall(Plug& plug, const Tile& tile, NoClimbBox wall, Edits& taken) {
    constexpr double kCentimetresPerMetre = 100;
    wall.id = unusedId("wall", tile.doc, taken);
    wall.centre = rounded(wall.centre, kCentimetresPerMetre);
    wall.size = rounded(wall.size, kCentimetresPerMetre);
    taken.volumes.push_back({{}, wall, {}, VolumeKind::Solid});
    plug.entries.volumes.push_back(taken.volumes.back());
    plug.parts.push_back("add the solid volume '" + wall.id + "'");
}

/// An invisible wall through these places of the feet. Where they bend, it is one wall for each straight part.
void wallOff(Plug& plug, const Tile& tile, std::vector<Vec3> places, Edits& taken) {
    const Tuning& tuning = tile.doc.profile;
    NoClimbBox volume = fittedTo(places);
    if (volume.size.z > tuning.body.height / 2) {
        const Vec3 along = yawed({1, 0, 0}, volume.yaw);
        const auto second = std::stable_partition(
            places.begin(), places.end(), [&](const Vec3& place) { return dot(place - volume.centre, along) < 0; });
        wallOff(plug, tile, {places.begin(), second}, taken);
        return wallOff(plug, tile, {second, places.end()}, taken);
    }
    // The explorer notes one place in every two metres, and nobody may get onto the wall's top.
    constexpr double kBeyondEnds = 2;
    const bool showsItsLine = volume.size.x > tuning.body.height / 2;
    const double below = tuning.ground.jumpHeight;
    const double above = tuning.body.height + 2 * tuning.ground.jumpHeight;
    volume.centre += up((above - below) / 2);
    volume.size += Vec3{showsItsLine ? 2 * kBeyondEnds : kBeyondEnds, below + above,
                        showsItsLine ? 2 * tuning.body.radius : kBeyondEnds};
    addWall(plug, tile, volume, taken);
}

/// Empty if edits can stop all of a leak's breaches.
std::string whyUnstoppable(const Leak& leak, const World& world) {
    if (leak.needsGone) return "If the game never takes that away, make it part of the still level";
    if (leak.breaches.empty() && !leak.volume)
        return "That needs no climbing. Wall the edge off, or put a kill volume below it";
    for (const Breach& breach : leak.breaches) {
        if (!breach.isFixed) continue;
        if (breach.anchor)
            return "It uses '" + world.docOf(breach.anchor)->id + "', which the edits add; take that out of them";
        if (!leak.volume || breach.body != kStillBody)
            return "A jump to " + spelled(breach.at) + " needs no anchor, so only a change to the level stops it";
    }
    return {};
}

/// Adds the entries that stop a leak's breaches, or gives the plug up. `taken` has the entries whose ids are in use.
void stopBreaches(Plug& plug, const Leak& leak, const World& world, Edits& taken) {
    for (const Breach& breach : leak.breaches) plug.places.push_back(breach.at);
    plug.places.insert(plug.places.end(), leak.exits.begin(), leak.exits.end());
    plug.whyNone = whyUnstoppable(leak, world);
    if (!plug.whyNone.empty()) return;
    std::map<AnchorRef, std::vector<Vec3>> onAnchors;
    std::map<BodyId, std::vector<Vec3>> onWalls;
    std::vector<Vec3> onFoot = leak.exits;
    for (const Breach& breach : leak.breaches) {
        if (breach.isFixed)
            onFoot.push_back(breach.at);
        else if (!breach.anchor)
            onWalls[breach.body].push_back(breach.at);
        else if (breach.anchor.graph == plug.tile)
            onAnchors[breach.anchor].push_back(breach.at);
    }
    const Tile& tile = world.tiles()[plug.tile];
    for (const auto& [anchor, places] : onAnchors) removeAround(plug, tile, *world.docOf(anchor), places);
    for (const auto& [body, places] : onWalls) barAround(plug, tile, places, world.groupOf(body)->body, taken);
    if (!onFoot.empty()) wallOff(plug, tile, onFoot, taken);
}

class LeakCloser {
public:
    LeakCloser(std::span<const Leak> leaks, const World& world, std::span<const HeldRoute> routes, Trials& trials)
        : m_world(world), m_trials(trials), m_routes(routes) {
        for (const Tile& tile : m_world.tiles()) append(m_taken, tile.recipe.edits);
        const std::vector<Bound> bounds = boundsOf(m_world.tiles());
        for (const Leak& leak : leaks) {
            Plug& plug = m_plugs.emplace_back();
            plug.leadsBeyondOutline = leak.volume && !leak.needsGone && bounds[*leak.volume].isSurroundings;
            const AnchorRef anchor = leak.breaches.empty() ? AnchorRef{} : leak.breaches.front().anchor;
            plug.tile = anchor ? anchor.graph : tileAt(m_world.tiles(), leak.at);
            stopBreaches(plug, leak, m_world, m_taken);
        }
    }

    std::vector<LeakCure> run() {
        prove();
        tryFence();
        std::vector<LeakCure> cures;
        for (const Plug& plug : m_plugs) {
            std::string summary;
            for (const std::string& part : plug.parts) summary += (summary.empty() ? "" : ", ") + part;
            Cure cure{m_world.tiles()[plug.tile].recipe.editsPath, plug.entries, summary};
            noteSightings(cure.entries, m_world.tiles()[plug.tile].terrain->level);
            cures.push_back({plug.whyNone.empty() ? std::make_shared<const Cure>(cure) : nullptr, plug.whyNone});
        }
        return cures;
    }

private:
    void prove() {
        for (int round = 1; hasPlugs(); ++round) {
            const std::unique_ptr<TrialWorld> trial = m_trials.with(allEntries());
            if (giveUpThoseThatBuryStarts(trial->finder) || giveUpThoseThatBreakRoutes(trial->finder)) continue;
            if (!widenThoseThatLeak(*trial, round >= kMostClosingRounds)) break;
        }
    }

    /// Where no small cure closes a way beyond the outline, walls all along the outline take the place of the cures of
    /// all such ways. If those fail too, the small cures stay.
    void tryFence() {
        const auto open = std::ranges::find_if(
            m_plugs, [](const Plug& plug) { return plug.leadsBeyondOutline && !plug.whyNone.empty(); });
        if (open == m_plugs.end()) return;
        const std::vector<Plug> small = m_plugs;
        for (Plug& plug : m_plugs) {
            if (!plug.leadsBeyondOutline) continue;
            plug.entries = {};
            plug.parts.clear();
            plug.whyNone = "The cure of another leak walls off the whole outline";
        }
        open->whyNone.clear();
        for (const NoClimbBox& wall : fenceRound(m_world.tiles()))
            addWall(*open, m_world.tiles()[open->tile], wall, m_taken);
        prove();
        if (!open->whyNone.empty()) m_plugs = small;
    }

    bool hasPlugs() const {
        return std::any_of(m_plugs.begin(), m_plugs.end(), [](const Plug& plug) { return plug.whyNone.empty(); });
    }

    MoreEdits allEntries() const {
        MoreEdits more;
        for (const Plug& plug : m_plugs)
            if (plug.whyNone.empty()) append(more[plug.tile], plug.entries);
        return more;
    }

    /// The plug that comes nearest to any of the points; null if there is none.
    Plug* plugNearest(const std::vector<Vec3>& points, bool mustBeInUse) {
        Plug* nearest = nullptr;
        double least = std::numeric_limits<double>::infinity();
        for (Plug& plug : m_plugs)
            for (const Vec3& place : plug.places)
                for (const Vec3& point : points) {
                    if ((mustBeInUse && !plug.whyNone.empty()) || distance(place, point) >= least) continue;
                    least = distance(place, point);
                    nearest = &plug;
                }
        return nearest;
    }

    bool giveUpThoseThatBuryStarts(Wayfinder& finder) {
        const auto isInSolid = [&](const Plug& plug, const Vec3& start) {
            return std::ranges::any_of(plug.entries.volumes, [&](const VolumeEdit& volume) {
                return volume.kind == VolumeKind::Solid && volumeOf(volume).holds(start);
            });
        };
        for (Plug& plug : m_plugs)
            for (const Vec3& start : finder.expected.starts) {
                if (!plug.whyNone.empty() || !isInSolid(plug, start)) continue;
                plug.whyNone = "A wall there would stand on a start";
                return true;
            }
        return false;
    }

    bool giveUpThoseThatBreakRoutes(Wayfinder& finder) {
        // The search for leaks needs it, and it can answer for the routes too.
        finder.fromStarts();
        for (const auto& [route, way, wasFeat] : m_routes) {
            const bool hasEnds = finder.hasAllStops(route);
            const std::optional<Way> now = hasEnds ? finder.wayOf(route) : std::nullopt;
            if (now && (wasFeat || !finder.isFeat(route, *now))) continue;
            std::vector<Vec3> points{route.to};
            for (const WayStep& step : way.steps)
                if (step.move != "walk") points.push_back(step.to);
            if (Plug* plug = plugNearest(points, true))
                plug->whyNone = "Closing it would break the route '" + route.id + "'";
            return true;
        }
        return false;
    }

    /// Returns whether any plug changed.
    bool widenThoseThatLeak(TrialWorld& trial, bool isLastChance) {
        bool hasChanged = false;
        for (const Leak& leak : leaksOf(trial.finder)) {
            Plug* plug =
                (leak.breaches.empty() && !leak.volume) || leak.needsGone ? nullptr : plugNearest({leak.at}, false);
            if (!plug || !plug->whyNone.empty()) continue;
            if (isLastChance)
                plug->whyNone = "No small cure closes it";
            else
                stopBreaches(*plug, leak, trial.world, m_taken);
            hasChanged = true;
        }
        return hasChanged;
    }

    const World& m_world;
    Trials& m_trials;
    std::span<const HeldRoute> m_routes;
    Edits m_taken;
    std::vector<Plug> m_plugs;
};

} // namespace

std::vector<Leak> leaksOf(Wayfinder& finder, const std::set<AnchorRef>& kept) {
    Exploration* exploration = finder.fromStarts();
    return exploration ? findLeaks(*exploration, finder.expected.outOfBounds, kept) : std::vector<Leak>();
}

std::vector<LeakCure> closeLeaks(std::span<const Leak> leaks, const World& world, std::span<const HeldRoute> routes,
                                 Trials& trials) {
    return LeakCloser(leaks, world, routes, trials).run();
}

} // namespace piton
