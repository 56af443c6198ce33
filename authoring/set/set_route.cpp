#include "authoring/set/set_route.hpp"

#include "authoring/edits/edited_bake.hpp"
#include "authoring/edits/store.hpp"
#include "authoring/import/sightings.hpp"
#include "authoring/set/line_search.hpp"
#include "authoring/validate/checks.hpp"
#include "authoring/validate/cures.hpp"
#include "formats/text.hpp"

namespace piton {
namespace {

constexpr int kMostLines = 16;
/// Each takes an exploration.
constexpr int kMostLeakingLines = 3;

class RouteSetter {
public:
    RouteSetter(const Tile& tile, const Survey& survey, const std::string& route, Grade grade,
                const ExploreOptions& options)
        : m_tile(tile), m_survey(survey), m_grade(grade), m_options(options), m_route(routeNamed({&tile, 1}, route)),
          m_before(baked(editsWith({m_route.id}), nullptr)) {
        if (!m_route.reachable)
            throw std::invalid_argument("The route '" + route + "' must be unreachable, so it is not set.");
        passPinned();
    }

    Setting run() {
        // A level with `only` gets back whatever the route turns out to need.
        Edits open = editsWith({m_route.id});
        open.keepsOnly = false;
        const auto whole = m_tile.recipe.edits.keepsOnly ? baked(open, nullptr) : nullptr;
        Wayfinder& finder = whole ? whole->finder : m_before->finder;
        std::vector<RoutePlace> stops;
        for (const Vec3& stop : m_route.stops()) {
            const auto place = finder.router.locate(stop);
            if (!place)
                throw std::invalid_argument("The route '" + m_route.id + "' has " + spelled(stop) +
                                            " on no ground or anchor. Move that point.");
            stops.push_back(*place);
        }
        if (const auto already = judgeWhatIsThere()) return *already;
        Crag crag(finder, stops, m_options.seed);
        std::string whyNot;
        for (int i = 0, misses = 0; i < kMostLines && misses < 2 && m_leaks < kMostLeakingLines; ++i) {
            if (m_options.progress.report) m_options.progress.report("setting", double(i) / kMostLines);
            m_options.progress.stopIfCancelled();
            const FoundLine line = findLine(crag, stops, m_grade, explore::keyOf(m_options.seed, i), m_sideEntries);
            Setting setting =
                line.isWhole ? proven(settingOf(line, finder.world)) : refused(whyStopped(line, stops.back()));
            if (setting.whyNot.empty()) return setting;
            misses += int(!line.isWhole);
            if (line.isWhole || whyNot.empty()) whyNot = setting.whyNot;
        }
        return refused(whyNot);
    }

private:
    std::string gradeName() const { return std::string(kGradeNames[std::size_t(m_grade)]); }
    Setting refused(const std::string& why) const { return {.route = m_route.id, .whyNot = why}; }

    std::string whyStopped(const FoundLine& line, const RoutePlace& goal) const {
        if (line.end == goal.point)
            return "there is no room for the leaps of a " + gradeName() + " route. Ask for an easier grade";
        return "no wall that takes holds leads on from " + spelled(line.end) +
               ". Add a point to the route's `via`, or see that no volume, role or overhang bars the way";
    }

    Edits editsWith(const Setting& setting) const {
        Edits edits = m_tile.recipe.edits;
        setting.applyTo(edits);
        return edits;
    }

    std::unique_ptr<TrialWorld> baked(const Edits& edits, const GraphDoc* previous) const {
        Recipe recipe = m_tile.recipe;
        recipe.edits = edits;
        GraphDoc doc = completeGraph(m_survey, *m_tile.terrain, m_tile.doc.profile, edits, {}, previous);
        auto trial = std::make_unique<TrialWorld>(
            std::vector{tileOf(std::move(doc), m_tile.terrain, std::move(recipe), m_tile.path)}, m_options);
        trial->finder.router.preferEasyWays();
        return trial;
    }

    /// Each pinned anchor becomes a stop, where it makes the least detour.
    void passPinned() {
        const GraphDoc& graph = m_before->tiles[0].doc;
        for (const AddEdit& add : m_tile.recipe.edits.add) {
            const AnchorDoc* anchor = add.isPinned && add.setFor == m_route.id ? graph.find(add.id) : nullptr;
            if (!anchor) continue;
            const Line line = Line::of(curveInLevel(graph, *anchor));
            const Vec3 point = line.at(line.length() / 2).point;
            const std::vector<Vec3> stops = m_route.stops();
            const auto detour = [&](std::size_t i) {
                return distance(stops[i], point) + distance(point, stops[i + 1]) - distance(stops[i], stops[i + 1]);
            };
            std::size_t best = 0;
            for (std::size_t i = 1; i + 1 < stops.size(); ++i)
                if (detour(i) < detour(best)) best = i;
            m_route.via.insert(m_route.via.begin() + std::ptrdiff_t(best), point);
        }
    }

    /// New holds can make a route easier, but never harder.
    std::optional<Setting> judgeWhatIsThere() {
        const auto way = m_before->finder.hasAllStops(m_route) ? m_before->finder.follow(m_route) : std::nullopt;
        const Rating rating = way ? rate(m_before->world, *way) : Rating{};
        if (!way || rating.grade > m_grade) return {};
        if (rating.grade == m_grade)
            return Setting{.route = m_route.id, .summary = "nothing to add; it is " + describe(rating, *way)};
        return refused("the level already has an easier way (" + describe(*way) +
                       "). Remove an anchor of that way, or keep only some anchors");
    }

    Setting settingOf(const FoundLine& line, const World& planned) const {
        Setting setting{m_route.id};
        Edits taken = editsWith(setting);
        const GraphDoc& before = m_before->tiles[0].doc;
        for (const Feature& feature : line.features) {
            const StoredFrame frame = storedFrameAt(*m_tile.terrain, feature.curve.points.front());
            Curve curve = feature.curve;
            for (Vec3& point : curve.points) point = rounded(point, 1e3);
            taken.add.push_back({.id = unusedId(m_route.id + "-" + feature.type, before, taken),
                                 .type = feature.type,
                                 .body = frame.body,
                                 .curve = storedCurve(curve, frame.fromLevel),
                                 .actions = kHang,
                                 .frame = frame.name,
                                 .setFor = m_route.id});
            setting.entries.add.push_back(taken.add.back());
        }
        for (const AnchorRef used : taken.keepsOnly ? line.used : std::vector<AnchorRef>()) {
            const AnchorDoc& anchor = *planned.docOf(used);
            const AnchorDoc* kept = before.find(anchor.id);
            if (!kept || kept->actions != anchor.actions)
                setting.entries.only.push_back({{}, selectorAlong(*m_tile.terrain, Line::of(anchor.curve))});
        }
        noteSightings(setting.entries, m_tile.terrain->level);
        return setting;
    }

    /// Where a way has come onto a line from the level, other than at the line's foot.
    void noteSideEntries(const Way& way, const Edits& line) {
        const auto isOnLine = [&](const WayStep& step) {
            return std::ranges::count(line.add, step.anchor, &AddEdit::id) > 0;
        };
        for (std::size_t i = 1; i < way.steps.size(); ++i)
            if (isOnLine(way.steps[i]) && !isOnLine(way.steps[i - 1]) && way.steps[i].anchor != line.add.front().id)
                m_sideEntries.push_back(way.steps[i].to);
    }

    Setting proven(Setting setting) {
        const std::unique_ptr<TrialWorld> trial = baked(editsWith(setting), &m_before->tiles[0].doc);
        for (const Finding& finding : checkAnchors(trial->tiles[0], true))
            if (finding.severity != Severity::Note &&
                std::ranges::count(setting.entries.add, finding.anchor, &AddEdit::id) > 0)
                return refused("the wall is too rough: " + finding.message);
        const auto way = trial->finder.hasAllStops(m_route) ? trial->finder.follow(m_route) : std::nullopt;
        if (!way) return refused("the bot could climb none of the lines that were tried. Try another seed");
        const Rating rating = rate(trial->world, *way);
        if (rating.grade < m_grade) noteSideEntries(*way, setting.entries);
        if (rating.grade != m_grade)
            return refused("each line that was tried plays as " + std::string(kGradeNames[std::size_t(rating.grade)]) +
                           " (" + describe(*way) + "). Remove anchors beside it, or try another seed");
        if (const std::string opened = whatOpens(m_before->finder, trial->finder); !opened.empty()) {
            ++m_leaks;
            return refused("each line that was tried opens " + opened + ". Close that beyond the route's end first");
        }
        setting.summary = counted(setting.entries.add.size(), "anchor") + "; it is " + describe(rating, *way);
        return setting;
    }

    const Tile& m_tile;
    const Survey& m_survey;
    Grade m_grade;
    ExploreOptions m_options;
    ExpectedRoute m_route;
    std::unique_ptr<TrialWorld> m_before; ///< Without what was set for the route earlier.
    std::vector<Vec3> m_sideEntries;
    int m_leaks = 0;
};

} // namespace

void Setting::applyTo(Edits& edits) const {
    std::erase_if(edits.add, [&](const AddEdit& add) { return add.setFor == route && !add.isPinned; });
    append(edits, entries);
}

Setting setRoute(const Tile& tile, const Survey& survey, const std::string& route, Grade grade,
                 const ExploreOptions& options) {
    return RouteSetter(tile, survey, route, grade, options).run();
}

} // namespace piton
