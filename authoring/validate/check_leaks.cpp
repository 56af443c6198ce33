#include "authoring/validate/check_leaks.hpp"

namespace piton {
namespace {

std::set<AnchorRef> anchorsOfRoutes(RouteMap& map, const Expectations& expected) {
    std::set<AnchorRef> anchors;
    for (const auto& [route, way] : expected.routesMetOn(map))
        for (const Hop& hop : way.hops) anchors.insert({hop.anchor, hop.to.anchor});
    return anchors;
}

Finding findingOf(const Leak& leak, RouteMap& map, const Expectations& expected) {
    const World& world = map.world();
    const std::string way = describe(leak.way, world.scene());
    const std::string how = way.empty() ? ": a start is there" : ": " + way;
    Finding finding{.code = leak.exit.volume ? Code::OutOfBounds : Code::FallOutOfWorld, .at = leak.at};
    finding.way = reportedSteps(leak.way, map);
    if (!leak.breaches.empty()) finding.anchor = world.scene().anchor(leak.breaches.front().anchor).id;
    if (leak.exit.volume) {
        const auto [key, line] = expected.outOfBoundsLines[*leak.exit.volume];
        const std::string& id = expected.outOfBounds[*leak.exit.volume].id;
        finding.message = "a player can get out of bounds" + (id.empty() ? "" : ", into '" + id + "'") + how;
        finding.graph = world.tiles()[key].path;
        finding.file = world.tiles()[key].recipe.editsPath;
        finding.line = line;
        return finding;
    }
    finding.message = "a player can fall out of the world" + how;
    finding.graph = world.tiles()[tileAt(world.tiles(), leak.at)].path;
    finding.file = finding.graph;
    finding.line = 1;
    // A tile or a test level simply ends. One whose bounds have been drawn is meant to be closed.
    if (!expected.outOfBounds.empty()) finding.severity = Severity::Warning;
    return finding;
}

} // namespace

std::vector<Finding> checkLeaks(RouteMap& map, const Expectations& expected, Trials* trials) {
    const std::vector<Leak> leaks = expected.leaksOn(map, anchorsOfRoutes(map, expected));
    const std::vector<LeakCure> cures =
        trials ? closeLeaks(leaks, map, expected, *trials) : std::vector<LeakCure>(leaks.size());
    std::vector<Finding> findings;
    for (std::size_t i = 0; i < leaks.size(); ++i) {
        Finding& finding = findings.emplace_back(findingOf(leaks[i], map, expected));
        finding.cure = cures[i].cure;
        if (!cures[i].whyNone.empty()) finding.message += ". " + cures[i].whyNone;
    }
    return findings;
}

} // namespace piton
