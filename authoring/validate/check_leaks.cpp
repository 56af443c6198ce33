#include "authoring/validate/check_leaks.hpp"

#include "authoring/bake/fit.hpp"
#include "authoring/routes/reach.hpp"
#include "authoring/validate/checks.hpp"

namespace piton {
namespace {

/// For what no entry of the edits is behind.
Finding aboutLevel(Finding finding, const World& world) {
    finding.graph = world.tiles()[tileAt(world.tiles(), finding.at.value_or(Vec3{}))].path;
    finding.file = finding.graph;
    finding.line = 1;
    return finding;
}

std::string volumesOf(const Leak& leak, const Expectations& expected) {
    std::string names;
    const auto add = [&](std::size_t volume) {
        const std::string& name = expected.outOfBounds[volume].name;
        // "into" is said once.
        const std::string id = name.substr(std::min(name.find(' ') + 1, name.size()));
        if (name.empty() || names.find(id) != std::string::npos) return;
        const bool repeatsWord = names.find(name.substr(0, name.find(' ') + 2)) != std::string::npos;
        names += (names.empty() ? ", " : " and ") + (repeatsWord ? id : name);
    };
    add(leak.volume.value_or(0));
    for (const std::size_t volume : leak.furtherVolumes) add(volume);
    return names;
}

Finding findingOf(const Leak& leak, const Way& way, const Wayfinder& finder) {
    const World& world = finder.world;
    const std::string gone = way.gone.empty() ? "" : ", " + describeGone(way);
    const std::string how = gone + (way.steps.empty() ? ": a start is there" : ": " + describe(way));
    Finding finding{.code = leak.volume ? Code::OutOfBounds : Code::FallOutOfWorld, .at = leak.at};
    attach(finding, way);
    if (!leak.breaches.empty()) finding.anchor = world.scene().anchor(leak.breaches.front().anchor).id;
    if (leak.volume) {
        const Bound& bound = finder.expected.outOfBounds[*leak.volume];
        finding.message = "a player can get out of bounds" + volumesOf(leak, finder.expected) + how;
        finding.graph = world.tiles()[bound.tile].path;
        finding.file = world.tiles()[bound.tile].recipe.editsPath;
        finding.line = bound.line;
        if (!way.gone.empty()) finding.severity = Severity::Warning;
        return finding;
    }
    finding.message = "a player can fall out of the world" + how;
    // A tile or a test level simply ends. One whose bounds have been drawn is meant to be closed.
    if (!finder.expected.outOfBounds.empty()) finding.severity = Severity::Warning;
    return aboutLevel(finding, world);
}

/// Nobody is meant to reach such an anchor.
bool isOutOfBounds(const Tile& tile, const AnchorDoc& anchor, const Expectations& expected) {
    if (expected.outOfBounds.empty()) return false;
    const Line line = Line::of(curveInLevel(tile.doc, anchor));
    const Vec3 below = line.at(line.length() / 2).point - up(tile.doc.profile.body.radius);
    return std::ranges::any_of(expected.outOfBounds, [&](const Bound& bound) { return holds(bound.goal, below); });
}

} // namespace

void attach(Finding& finding, const Way& way) {
    finding.way = way.steps;
    finding.run = std::make_shared<const Scenario>(way.scenario);
}

std::vector<Finding> checkLeaks(Wayfinder& finder, std::span<const HeldRoute> routes, Trials* trials) {
    std::set<AnchorRef> kept;
    for (const HeldRoute& held : routes)
        for (const WayStep& step : held.way.steps) kept.insert(step.ref);
    const std::vector<Leak> leaks = leaksOf(finder, kept);
    const std::vector<LeakCure> cures =
        trials ? closeLeaks(leaks, finder.world, routes, *trials) : std::vector<LeakCure>(leaks.size());
    std::vector<Finding> findings;
    for (std::size_t i = 0; i < leaks.size(); ++i) {
        Finding& finding = findings.emplace_back(findingOf(leaks[i], playLeak(*finder.fromStarts(), leaks[i]), finder));
        finding.cure = cures[i].cure;
        if (!cures[i].whyNone.empty()) finding.message += ". " + cures[i].whyNone;
    }
    return findings;
}

std::vector<Finding> checkReach(Wayfinder& finder) {
    const World& world = finder.world;
    Exploration& exploration = *finder.fromStarts();
    const Reach reach = findReach(exploration, finder.expected.outOfBounds.size());
    std::vector<Finding> findings;
    for (GraphKey key = 0; key < world.tiles().size(); ++key) {
        const Tile& tile = world.tiles()[key];
        for (const AnchorDoc& anchor : tile.doc.anchors) {
            // A body is baked alone, so a lift has a ledge on the side that runs along a wall too.
            const bool isOnReachedBody =
                !anchor.placed && !anchor.body.empty() && reach.bodies.contains(bodyId(anchor.body, key));
            if (reach.anchors.contains(world.scene().find(anchor.id, key)) || isOnReachedBody ||
                isOutOfBounds(tile, anchor, finder.expected))
                continue;
            findings.push_back(locatedAt({.code = Code::OutOfReach,
                                          .message = "'" + anchor.id + "' cannot be reached from a start",
                                          .graph = tile.path},
                                         tile, anchor));
        }
    }
    findings = groupedByPlace(findings);
    const auto add = [&](std::span<const std::uint32_t> places, Code code, const std::string& message) {
        for (const std::uint32_t place : places) {
            Finding finding{.code = code, .message = message, .at = exploration.explorer.places()[place].feet};
            attach(finding, exploration.wayOf(exploration.explorer.wayTo(place)));
            findings.push_back(aboutLevel(finding, world));
        }
    };
    add(reach.traps, Code::NoWayBack, "from the ground here, no start can be reached again");
    add(reach.stuck, Code::Stuck, "a player can get stuck here for good");
    add(reach.through, Code::ThroughLevel, "a player can pass through the level here");
    return findings;
}

} // namespace piton
