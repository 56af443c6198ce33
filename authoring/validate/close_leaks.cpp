#include "authoring/edits/store.hpp"
#include "authoring/import/sightings.hpp"
#include "authoring/import/volumes.hpp"
#include "authoring/validate/cures.hpp"
#include "formats/text.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/rules/judge.hpp"

#include <utility>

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

/// Places that bend, as groups that are each straight to within `width`. So what stands in the bend is left alone.
std::vector<NoClimbBox> straightParts(std::vector<Vec3> places, double width) {
    const NoClimbBox whole = fittedTo(places);
    if (whole.size.z <= width) return {whole};
    const Vec3 along = yawed({1, 0, 0}, whole.yaw);
    const auto second = std::stable_partition(places.begin(), places.end(),
                                              [&](const Vec3& place) { return dot(place - whole.centre, along) < 0; });
    std::vector<NoClimbBox> parts = straightParts({places.begin(), second}, width);
    std::ranges::copy(straightParts({second, places.end()}, width), std::back_inserter(parts));
    return parts;
}

void addVolume(Plug& plug, const Tile& tile, NoClimbBox volume, VolumeKind kind, Edits& taken) {
    constexpr double kCentimetresPerMetre = 100;
    using Words = std::pair<std::string, std::string>;
    const auto [stem, called] = kind == VolumeKind::Solid  ? Words{"wall", "solid"}
                                : kind == VolumeKind::Kill ? Words{"pit", "kill"}
                                                           : Words{"no-climb", "no-climb"};
    volume.id = unusedId(stem, tile.doc, taken);
    volume.centre = rounded(volume.centre, kCentimetresPerMetre);
    volume.size = rounded(volume.size, kCentimetresPerMetre);
    taken.volumes.push_back({{}, volume, {}, kind});
    plug.entries.volumes.push_back(taken.volumes.back());
    plug.parts.push_back("add the " + called + " volume '" + volume.id + "'");
}

/// A no-climb volume over a straight row of lips, or of places of a climber's feet.
NoClimbBox barOver(NoClimbBox volume, const Tile& tile, const std::string& body) {
    const Tuning& tuning = tile.doc.profile;
    const double margin = marginOf(tuning);
    // Places close together do not show which way their wall runs.
    const bool isLong = volume.size.x > tuning.body.height / 2;
    const std::optional<Vec3> wall = isLong ? std::nullopt : wallBy(tile, body, volume.centre);
    if (wall) {
        volume.yaw = std::round(yawBetween({0, 0, 1}, *wall));
        volume.size.z = volume.size.x;
    }
    const double across = isLong ? 2 * tuning.body.radius : wall ? 1.5 * tuning.body.radius : margin;
    volume.body = body;
    volume.centre += up(tuning.body.handHeight / 2);
    volume.size += Vec3{2 * margin, tuning.body.handHeight + 2 * tuning.body.radius, 2 * across};
    return volume;
}

/// An invisible wall through a straight row of places of the feet.
NoClimbBox wallThrough(NoClimbBox volume, const Tuning& tuning) {
    // The explorer notes one place in every two metres, and nobody may get onto the wall's top.
    constexpr double kBeyondEnds = 2;
    const bool showsItsLine = volume.size.x > tuning.body.height / 2;
    const double below = tuning.ground.jumpHeight;
    const double above = tuning.body.height + 2 * tuning.ground.jumpHeight;
    volume.centre += up((above - below) / 2);
    volume.size += Vec3{showsItsLine ? 2 * kBeyondEnds : kBeyondEnds, below + above,
                        showsItsLine ? 2 * tuning.body.radius : kBeyondEnds};
    return volume;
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
    const Tuning& tuning = tile.doc.profile;
    for (const auto& [body, places] : onWalls)
        for (const NoClimbBox& part : straightParts(places, marginOf(tuning)))
            addVolume(plug, tile, barOver(part, tile, world.groupOf(body)->body), VolumeKind::NoClimb, taken);
    if (onFoot.empty()) return;
    for (const NoClimbBox& part : straightParts(onFoot, tuning.body.height / 2))
        addVolume(plug, tile, wallThrough(part, tuning), VolumeKind::Solid, taken);
}

class LeakCloser {
public:
    LeakCloser(std::span<const Leak> leaks, const World& world, std::span<const HeldRoute> routes, Trials& trials)
        : m_world(world), m_trials(trials), m_routes(routes), m_bounds(boundsOf(world.tiles())) {
        for (const Tile& tile : m_world.tiles()) append(m_taken, tile.recipe.edits);
        for (const Leak& leak : leaks) {
            Plug& plug = m_plugs.emplace_back();
            plug.leadsBeyondOutline = leadsBeyondOutline(leak);
            const AnchorRef anchor = leak.breaches.empty() ? AnchorRef{} : leak.breaches.front().anchor;
            plug.tile = anchor ? anchor.graph : tileAt(m_world.tiles(), leak.at);
            stopBreaches(plug, leak, m_world, m_taken);
        }
        fenceIfNeeded(leaks);
    }

    std::vector<LeakCure> run() {
        prove();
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

    bool leadsBeyondOutline(const Leak& leak) const {
        return leak.volume && !leak.needsGone && m_bounds[*leak.volume].isSurroundings;
    }

    /// Whoever gets past an outline with no handhold would walk round a short wall. So walls go all along the outline,
    /// in place of the cures of all the ways beyond it, with a kill volume below if anybody falls. Returns whether any
    /// plug changed.
    bool fenceIfNeeded(std::span<const Leak> leaks) {
        const auto needsNoHandhold = [&](const Leak& leak) {
            return leadsBeyondOutline(leak) &&
                   (leak.breaches.empty() || std::ranges::any_of(leak.breaches, &Breach::isFixed));
        };
        const auto fence = std::ranges::find_if(m_plugs, &Plug::leadsBeyondOutline);
        if (fence == m_plugs.end() || m_hasFloor || std::ranges::none_of(leaks, needsNoHandhold)) return false;
        // What still leaks when the walls stand can only be a fall.
        m_hasFloor = m_fence || std::ranges::any_of(leaks, [](const Leak& leak) { return !leak.volume; });
        const Tile& tile = m_world.tiles()[fence->tile];
        if (!std::exchange(m_fence, &*fence)) {
            for (Plug& plug : m_plugs)
                if (plug.leadsBeyondOutline) giveWayTo(*fence, plug);
            for (const NoClimbBox& wall : fenceRound(m_world.tiles()))
                addVolume(*fence, tile, wall, VolumeKind::Solid, m_taken);
        }
        if (m_hasFloor) addVolume(*fence, tile, pitUnder(m_world.tiles()), VolumeKind::Kill, m_taken);
        return true;
    }

    void giveWayTo(const Plug& fence, Plug& plug) {
        for (const VolumeEdit& dropped : plug.entries.volumes)
            std::erase_if(m_taken.volumes, [&](const VolumeEdit& one) { return one.box.id == dropped.box.id; });
        plug.entries = {};
        plug.parts.clear();
        plug.whyNone = &plug == &fence ? "" : "The fix of another leak walls off the whole outline";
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
        const std::vector<Leak> leaks = leaksOf(trial.finder);
        if (fenceIfNeeded(leaks)) return true;
        for (const Leak& leak : leaks) {
            if ((leak.breaches.empty() && !leak.volume) || leak.needsGone) continue;
            Plug* plug = m_fence && leadsBeyondOutline(leak) ? m_fence : plugNearest({leak.at}, false);
            if (!plug || !plug->whyNone.empty()) continue;
            if (isLastChance)
                plug->whyNone = "No small fix closes it";
            else
                stopBreaches(*plug, leak, trial.world, m_taken);
            hasChanged = true;
        }
        return hasChanged;
    }

    const World& m_world;
    Trials& m_trials;
    std::span<const HeldRoute> m_routes;
    std::vector<Bound> m_bounds;
    Edits m_taken;
    std::vector<Plug> m_plugs;
    Plug* m_fence = nullptr;
    bool m_hasFloor = false;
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
