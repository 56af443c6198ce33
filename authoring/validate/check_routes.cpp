#include "authoring/validate/check_routes.hpp"

#include "authoring/routes/proof.hpp"
#include "authoring/validate/check_leaks.hpp"
#include "authoring/validate/checks.hpp"
#include "formats/text.hpp"

namespace piton {
namespace {

class RouteChecker {
public:
    RouteChecker(Wayfinder& finder, const ValidateOptions& options, Played& played)
        : m_world(finder.world), m_options(options), m_played(played), m_finder(finder),
          m_trials(m_world.tiles(), finder.options) {}

    std::vector<Finding> run() {
        // First, since the search for ways back may come upon more than the exploration did.
        const bool hasStart = m_finder.fromStarts() != nullptr;
        std::vector<Finding> ofReach =
            hasStart && m_options.checksReach ? checkReach(m_finder) : std::vector<Finding>();
        for (const Tile& tile : m_world.tiles()) {
            for (const RouteEdit& route : tile.recipe.edits.routes) checkRoute(tile, route);
            for (const StartEdit& start : tile.recipe.edits.starts) checkStart(tile, start);
        }
        if (!hasStart) return std::move(m_findings);
        for (Finding& leak : checkLeaks(m_finder, m_held, m_options.findsCures ? &m_trials : nullptr))
            m_findings.push_back(std::move(leak));
        std::ranges::move(ofReach, std::back_inserter(m_findings));
        return std::move(m_findings);
    }

private:
    Finding& report(const Tile& tile, int line, Code code, const std::string& message, std::optional<Vec3> at) {
        return m_findings.emplace_back(Finding{.code = code,
                                               .message = message,
                                               .at = at,
                                               .file = tile.recipe.editsPath,
                                               .line = line,
                                               .graph = tile.path});
    }

    void reportLostNode(const Tile& tile, int line, const std::string& name, const EditFrame& frame) {
        const std::string message = name + " is on the node '" + frame.node + "', which the level no longer has";
        suggestRenaming(report(tile, line, Code::RouteEndAdrift, message, {}), frame, tile);
    }

    void checkStart(const Tile& tile, const StartEdit& start) {
        const std::string name = "the start '" + start.id + "'";
        const auto point = pointInLevel(start.position, start.frame, tile.terrain->level);
        if (!point)
            reportLostNode(tile, start.line, name, start.frame);
        else if (!m_finder.router.locate(*point))
            report(tile, start.line, Code::RouteEndAdrift, name + " is on no ground or anchor", point);
    }

    void checkRoute(const Tile& tile, const RouteEdit& edit) {
        const std::string name = "the route '" + edit.id + "'";
        const std::optional<ExpectedRoute> placed = routeInLevel(edit, tile.terrain->level);
        if (!placed) return reportLostNode(tile, edit.line, name, edit.frame);
        const ExpectedRoute& route = *placed;
        for (const Vec3& stop : route.stops()) {
            if (m_finder.router.locate(stop)) continue;
            const std::string what = stop == route.from || stop == route.to ? "an end" : "a point of `via`";
            report(tile, edit.line, Code::RouteEndAdrift, name + " has " + what + " on no ground or anchor", stop);
            return;
        }
        const std::optional<Way> way = m_finder.wayOf(route);
        if (way && route.reachable) {
            noteHeld(tile, edit.line, route, *way);
            if (route.isOnlyWay) checkNoWayRound(tile, edit.line, route);
        } else if (way) {
            const std::string gone = way->gone.empty() ? "" : " " + describeGone(*way);
            Finding& finding =
                report(tile, edit.line, Code::RouteOpen,
                       name + " should be unreachable, but there is a way" + gone + ": " + describe(*way), route.to);
            attach(finding, *way);
            if (!gone.empty()) finding.severity = Severity::Warning;
        } else if (route.reachable) {
            reportGap(tile, edit.line, Code::RouteBroken, route, " is broken: ");
        }
    }

    /// One way round often misses several points, and is reported once.
    void checkNoWayRound(const Tile& tile, int line, const ExpectedRoute& route) {
        std::set<std::string> told;
        for (const Vec3& via : route.via) {
            const std::optional<Way> way = m_finder.wayRound(route, via);
            if (!way || !told.insert(describe(*way)).second) continue;
            const std::string gone = way->gone.empty() ? "" : " " + describeGone(*way);
            Finding& finding = report(
                tile, line, Code::RouteBypassed,
                "the route '" + route.id + "' has a way round " + spelled(via) + gone + ": " + describe(*way), via);
            attach(finding, *way);
            if (!gone.empty()) finding.severity = Severity::Warning;
        }
    }

    Finding& reportGap(const Tile& tile, int line, Code code, const ExpectedRoute& route, const std::string& what) {
        const NearMiss miss = m_finder.missOf(route);
        Finding& finding = report(
            tile, line, code, "the route '" + route.id + "'" + what + describe(miss, m_world.scene()), miss.refusal.at);
        finding.anchor = m_world.scene().anchor(miss.toAnchor).id;
        if (m_options.findsCures) offerCure(finding, route, miss);
        return finding;
    }

    void noteHeld(const Tile& tile, int line, const ExpectedRoute& route, const Way& way) {
        m_held.push_back({route, way, m_finder.isFeat(route, way)});
        ++m_played.moves;
        m_played.seconds += way.seconds;
        if (m_held.back().isFeat)
            attach(reportGap(tile, line, Code::RouteNeedsFeat, route, " is open only to a feat, since "), way);
        if (!way.gone.empty())
            attach(report(tile, line, Code::RouteNeedsGone, "the route '" + route.id + "' is open " + describeGone(way),
                          route.to),
                   way);
    }

    void offerCure(Finding& finding, const ExpectedRoute& route, const NearMiss& miss) {
        const auto hasRenamedNodes = [](const Tile& tile) {
            return !sureRenamings(tile.recipe.edits, *tile.terrain).empty();
        };
        if (std::ranges::any_of(m_world.tiles(), hasRenamedNodes)) {
            finding.message += ". Moving the edits of renamed nodes may mend it";
            return;
        }
        if (!m_offered.empty()) {
            const std::unique_ptr<TrialWorld> trial = m_trials.with(m_offered);
            if (trial->finder.follow(route)) {
                finding.message += ". The fix of another route mends this one too";
                return;
            }
        }
        const GraphKey key = miss.toAnchor.graph;
        finding.cure = mendRoute(route, miss, m_finder, m_trials, m_offered.contains(key) ? m_offered[key] : Edits{});
        if (finding.cure) append(m_offered[key], finding.cure->entries);
    }

    const World& m_world;
    const ValidateOptions& m_options;
    Played& m_played;
    Wayfinder& m_finder;
    std::vector<HeldRoute> m_held;
    Trials m_trials;
    MoreEdits m_offered; ///< By the cures so far.
    std::vector<Finding> m_findings;
};

} // namespace

std::vector<Finding> checkRoutes(Wayfinder& finder, const ValidateOptions& options, Played& played) {
    return RouteChecker(finder, options, played).run();
}

std::vector<Finding> checkByPlay(const World& world, const ValidateOptions& options, Played& played) {
    std::vector<Finding> findings;
    for (GraphKey key = 0; key < world.tiles().size(); ++key) {
        const Tile& tile = world.tiles()[key];
        const Proof proof = proveTile(world, key, options.progress);
        played.moves += proof.played.moves;
        played.failed += proof.played.failed;
        played.seconds += proof.played.seconds;
        for (const FailedPlay& failure : proof.failures) {
            Finding& finding = findings.emplace_back(
                locatedAt({.code = Code::PlayFailed, .message = failure.message, .at = failure.at, .graph = tile.path},
                          tile, *tile.doc.find(failure.anchor)));
            if (failure.link) {
                finding.file = tile.path;
                finding.line = tile.doc.links[*failure.link].line;
            }
            if (failure.scenario) finding.run = std::make_shared<const Scenario>(*failure.scenario);
        }
    }
    return findings;
}

} // namespace piton
