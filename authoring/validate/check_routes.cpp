#include "authoring/validate/check_routes.hpp"

#include "authoring/bake/fit.hpp"
#include "authoring/routes/proof.hpp"
#include "authoring/validate/check_leaks.hpp"
#include "authoring/validate/checks.hpp"
#include "formats/hash.hpp"
#include "formats/text.hpp"
#include "runtime/rules/zones.hpp"

namespace piton {
namespace {

/// The file is named by a hash of its content, so the same failure gets the same name in every run.
Path saveScenario(const ValidateOptions& options, const Scenario& scenario) {
    if (options.failures.empty()) return {};
    const std::string text = writeScenario(scenario);
    Path path = options.failures / (Hash().add(text).hex(8) + ".scenario.json");
    writeFile(path, text);
    return path;
}

class RouteChecker {
public:
    RouteChecker(RouteMap& map, const ValidateOptions& options, Played& played)
        : m_world(map.world()), m_options(options), m_played(played), m_map(map), m_expected(m_world.tiles()),
          m_trials(m_world.tiles(), options.progress) {}

    std::vector<Finding> run() {
        std::vector<NodeId> starts;
        for (const Tile& tile : m_world.tiles()) {
            for (const RouteEdit& route : tile.recipe.edits.routes) checkRoute(tile, route);
            for (const StartEdit& start : tile.recipe.edits.starts) {
                const auto point = pointInLevel(start.position, start.frame, tile.terrain->level);
                const auto found = point ? m_map.locate(*point) : std::nullopt;
                if (found)
                    starts.push_back(found->first);
                else if (!point)
                    reportLostNode(tile, start.line, "the start '" + start.id + "'", start.frame);
                else
                    report(tile, start.line, Code::RouteEndAdrift,
                           "the start '" + start.id + "' is on no ground or anchor", point);
            }
        }
        if (starts.empty()) return std::move(m_findings);
        for (Finding& leak : checkLeaks(m_map, m_expected, m_options.findsCures ? &m_trials : nullptr))
            m_findings.push_back(std::move(leak));
        if (m_options.checksReach) checkReach(findReach(m_map, starts));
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

    void checkRoute(const Tile& tile, const RouteEdit& route) {
        const std::string name = "the route '" + route.id + "'";
        const auto from = pointInLevel(route.from, route.frame, tile.terrain->level);
        const auto to = pointInLevel(route.to, route.frame, tile.terrain->level);
        if (!from || !to) {
            reportLostNode(tile, route.line, name, route.frame);
            return;
        }
        for (const Vec3 end : {*from, *to}) {
            if (m_map.locate(end)) continue;
            report(tile, route.line, Code::RouteEndAdrift, name + " has an end on no ground or anchor", end);
            return;
        }
        const Way way = findWay(m_map, *from, *to);
        if (way.reachable && !route.reachable)
            report(tile, route.line, Code::RouteOpen,
                   name + " should be unreachable, but there is a way: " + describe(way, m_world.scene()), to)
                .way = reportedSteps(way, m_map);
        if (!way.reachable && route.reachable) {
            Finding& finding =
                report(tile, route.line, Code::RouteBroken,
                       name + " is broken" + (way.miss ? ": " + describe(*way.miss, m_world.scene()) : ""),
                       way.miss ? way.miss->refusal.at : to);
            if (way.miss) finding.anchor = m_world.scene().anchor(way.miss->toAnchor).id;
            if (m_options.findsCures) offerCure(finding, way);
        }
        if (m_options.play && way.reachable && route.reachable) playRoute(tile, route.line, name, way);
    }

    void offerCure(Finding& finding, const Way& broken) {
        const auto hasRenamedNodes = [](const Tile& tile) {
            return !sureRenamings(tile.recipe.edits, *tile.terrain).empty();
        };
        if (std::ranges::any_of(m_world.tiles(), hasRenamedNodes)) {
            finding.message += ". Moving the edits of renamed nodes may mend it";
            return;
        }
        if (!m_offered.empty() &&
            findWay(m_trials.with(m_offered)->map, broken.start.point, broken.goal.point).reachable) {
            finding.message += ". The fix of another route mends this one too";
            return;
        }
        const GraphKey key = broken.miss.value_or(NearMiss{}).toAnchor.graph;
        finding.cure =
            mendRoute(broken, m_map, m_expected, m_trials, m_offered.contains(key) ? m_offered[key] : Edits{});
        if (finding.cure) append(m_offered[key], finding.cure->entries);
    }

    void playRoute(const Tile& tile, int line, const std::string& name, const Way& way) {
        Stage stage(m_world);
        Bot bot(stage, m_world);
        const bool arrived = playWay(bot, m_map, way);
        ++m_played.moves;
        m_played.seconds += bot.secondsPlayed();
        if (arrived) return;
        ++m_played.failed;
        Finding& finding = report(tile, line, Code::PlayFailed,
                                  "the bot could not follow " + name + ": " + bot.trouble(), bot.place().point);
        finding.scenario = saveScenario(m_options, bot.scenario());
    }

    /// Nobody is meant to reach such an anchor.
    bool isOutOfBounds(const Tile& tile, const AnchorDoc& anchor) const {
        if (m_expected.outOfBounds.empty()) return false;
        const Line line = Line::of(curveInLevel(tile.doc, anchor));
        return std::any_of(m_expected.outOfBounds.begin(), m_expected.outOfBounds.end(), [&](const NoClimbBox& box) {
            return contains(box.zone(), line.at(line.length() / 2).point);
        });
    }

    void checkReach(const Reach& reach) {
        for (GraphKey key = 0; key < m_world.tiles().size(); ++key) {
            const Tile& tile = m_world.tiles()[key];
            for (const AnchorDoc& anchor : tile.doc.anchors)
                if (!std::binary_search(reach.anchors.begin(), reach.anchors.end(),
                                        m_world.scene().find(anchor.id, key)) &&
                    !isOutOfBounds(tile, anchor))
                    m_findings.push_back(locatedAt({.code = Code::OutOfReach,
                                                    .message = "'" + anchor.id + "' cannot be reached from a start",
                                                    .graph = tile.path},
                                                   tile, anchor));
        }
        for (const Vec3 trap : reach.traps) {
            const Tile& tile = m_world.tiles()[tileAt(m_world.tiles(), trap)];
            Finding& finding =
                report(tile, 1, Code::NoWayBack, "from the ground here, no start can be reached again", trap);
            finding.file = tile.path;
        }
    }

    const World& m_world;
    const ValidateOptions& m_options;
    Played& m_played;
    RouteMap& m_map;
    Expectations m_expected;
    Trials m_trials;
    MoreEdits m_offered; ///< By the cures so far.
    std::vector<Finding> m_findings;
};

} // namespace

std::vector<Finding> checkRoutes(RouteMap& map, const ValidateOptions& options, Played& played) {
    return RouteChecker(map, options, played).run();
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
            if (failure.scenario) finding.scenario = saveScenario(options, *failure.scenario);
        }
    }
    return findings;
}

} // namespace piton
