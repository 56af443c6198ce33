#include "authoring/routes/leaks.hpp"

#include "authoring/bake/fit.hpp"
#include "authoring/routes/min_cut.hpp"

namespace piton {
namespace {

/// Costs are in metres of anchor. This one is for each entry of a cure, so fewer entries beat shorter ones.
constexpr std::int64_t kCostOfAnEntry = 100;
constexpr std::int64_t kCostOfAKeptAnchor = 1000 * kCostOfAnEntry;
constexpr std::int64_t kCostOfChangingTheLevel = 100 * kCostOfAKeptAnchor;

/// Crossings that lie together are one leak. So are two such groups if most ways into one take off where ways into the
/// other do, as from one crate in a corner. A few long jumps between two roofs do not make them one.
std::vector<std::vector<std::size_t>> leaksAmong(std::span<const Site> points, std::span<const Site> takeOffs) {
    using Members = std::vector<std::size_t>;
    const auto leavesFrom = [&](const Members& some, const Members& others) {
        const auto isShared = [&](std::size_t one) {
            return std::ranges::any_of(others,
                                       [&](std::size_t other) { return areNear(takeOffs[one], takeOffs[other]); });
        };
        return 2 * std::size_t(std::ranges::count_if(some, isShared)) > some.size();
    };
    std::vector<Members> groups = clustersOf(points);
    std::ranges::stable_sort(groups, std::greater(), &Members::size);
    std::vector<Members> leaks;
    for (const Members& group : groups) {
        const auto same = std::ranges::find_if(leaks, [&](const Members& leak) { return leavesFrom(group, leak); });
        Members& leak = same == leaks.end() ? leaks.emplace_back() : *same;
        leak.insert(leak.end(), group.begin(), group.end());
    }
    return leaks;
}

class LeakFinder {
public:
    LeakFinder(Exploration& exploration, std::span<const Bound> bounds, const std::set<AnchorRef>& kept)
        : m_exploration(exploration), m_maze(exploration), m_bounds(bounds), m_volumes(bounds.size()), m_kept(kept) {}

    std::vector<Leak> run() {
        for (const bool bodiesGo : {false, true}) {
            if (bodiesGo && doorsOf(m_exploration.world).empty()) break;
            m_bodiesGo = bodiesGo;
            addLeaksInto(PlaceKind::Goal);
            addLeaksInto(PlaceKind::Void);
        }
        return std::move(m_leaks);
    }

private:
    using Places = Maze::Places;

    bool isExit(const ExploredPlace& place) const {
        return place.kind == m_kind && (m_kind == PlaceKind::Void || place.goal < m_volumes);
    }

    /// Play goes on inside a volume, but one who is there has worse trouble than a fall.
    bool isOpen(std::uint32_t index) const {
        const ExploredLink& link = m_maze.links()[index];
        const std::optional<Handhold>& handhold = m_maze.handholdOf(index);
        if ((link.needsGone && !m_bodiesGo) || (handhold && m_closed.contains(*handhold))) return false;
        const ExploredPlace& to = m_maze.places()[link.to];
        return to.kind != PlaceKind::Void || !isInAny(std::span(m_exploration.goals).first(m_volumes), link.takeOff);
    }

    Leak leakTo(std::vector<std::uint32_t> links) const {
        const ExploredPlace& exit = m_maze.places()[m_maze.links()[links.back()].to];
        return {.volume = m_kind == PlaceKind::Goal ? std::optional<std::size_t>(exit.goal) : std::nullopt,
                .at = exit.feet,
                .needsGone = m_bodiesGo,
                .links = std::move(links)};
    }

    /// The exits in groups that are one stretch of one volume's face, or of an edge.
    std::vector<std::vector<std::uint32_t>> stretchesOfExits() const {
        std::map<std::size_t, std::vector<std::uint32_t>> byGoal;
        for (std::uint32_t i = 0; i < m_maze.places().size(); ++i)
            if (const ExploredPlace& place = m_maze.places()[i]; isExit(place))
                byGoal[m_kind == PlaceKind::Goal ? m_bounds[place.goal].volume : 0].push_back(i);
        std::vector<std::vector<std::uint32_t>> stretches;
        for (const auto& [goal, exits] : byGoal) {
            std::vector<Site> sites;
            for (const std::uint32_t exit : exits) sites.push_back({m_maze.places()[exit].feet});
            for (const std::vector<std::size_t>& cluster : clustersOf(sites, 2 * kSameSpot)) {
                std::vector<std::uint32_t>& stretch = stretches.emplace_back();
                for (const std::size_t member : cluster) stretch.push_back(exits[member]);
            }
        }
        return stretches;
    }

    /// Each stretch of exits that needs no handhold is a leak. Returns the other exits.
    Places addWalkedLeaks(bool reports) {
        const auto isWalked = [&](std::uint32_t link) { return isOpen(link) && !m_maze.handholdOf(link); };
        const Places onFoot = m_maze.reached(isWalked);
        std::vector<std::optional<std::uint32_t>> entries(onFoot.size());
        const auto clockOf = [&](std::uint32_t link) { return m_maze.places()[m_maze.links()[link].from].clock; };
        const auto keepSooner = [&](std::optional<std::uint32_t>& best, std::optional<std::uint32_t> link) {
            if (link && (!best || clockOf(*link) < clockOf(*best))) best = link;
        };
        for (std::uint32_t i = 0; i < m_maze.links().size(); ++i)
            if (onFoot[m_maze.links()[i].from] && isWalked(i)) keepSooner(entries[m_maze.links()[i].to], i);
        Places others(onFoot.size());
        for (const std::vector<std::uint32_t>& stretch : stretchesOfExits()) {
            std::optional<std::uint32_t> entry;
            for (const std::uint32_t exit : stretch) keepSooner(entry, entries[exit]);
            const bool isTold = std::ranges::any_of(stretch, [&](std::uint32_t exit) { return m_told.contains(exit); });
            for (const std::uint32_t exit : stretch) others[exit] = !entry && !isTold;
            if (!entry || isTold || !reports) continue;
            m_told.insert(stretch.begin(), stretch.end());
            Leak& leak = m_leaks.emplace_back(leakTo({*entry}));
            for (const std::uint32_t exit : stretch)
                if (entries[exit]) leak.exits.push_back(m_maze.places()[exit].feet);
        }
        return others;
    }

    /// The place of the breach that is nearest to the middle of them all.
    static Vec3 middleOf(const std::vector<Breach>& breaches) {
        Box bounds;
        for (const Breach& breach : breaches) bounds.add(breach.at);
        const auto isNearer = [&](const Breach& a, const Breach& b) {
            return distance(a.at, bounds.centre()) < distance(b.at, bounds.centre());
        };
        return std::min_element(breaches.begin(), breaches.end(), isNearer)->at;
    }

    std::int64_t costOf(const Handhold& handhold) const {
        if (handhold.isFixed) return kCostOfChangingTheLevel;
        const AnchorDoc* anchor = m_exploration.world.docOf(handhold.anchor);
        if (!anchor) return kCostOfAnEntry;
        if (m_kept.contains(handhold.anchor)) return kCostOfAKeptAnchor;
        return kCostOfAnEntry +
               std::min<std::int64_t>(std::lround(Line::of(anchor->curve).length()), kCostOfAnEntry - 1);
    }

    /// All links of one handhold go through one edge of the network, so that it is paid for once.
    std::set<Handhold> cheapestCut(const Places& goals) const {
        const std::size_t source = goals.size();
        const std::size_t sink = source + 1;
        std::map<Handhold, std::size_t> entries;
        for (std::uint32_t i = 0; i < m_maze.links().size(); ++i)
            if (const auto& handhold = m_maze.handholdOf(i))
                entries.try_emplace(*handhold, sink + 1 + 2 * entries.size());
        FlowNetwork network(sink + 1 + 2 * entries.size());
        for (const auto& [handhold, entry] : entries) network.addEdge(entry, entry + 1, costOf(handhold));
        for (std::size_t start = 0; start < m_exploration.starts.size(); ++start)
            network.addEdge(source, start, FlowNetwork::kUncuttable);
        for (std::size_t place = 0; place < goals.size(); ++place)
            if (goals[place]) network.addEdge(place, sink, FlowNetwork::kUncuttable);
        for (std::uint32_t i = 0; i < m_maze.links().size(); ++i) {
            const ExploredLink& link = m_maze.links()[i];
            const std::optional<Handhold>& handhold = m_maze.handholdOf(i);
            if (!isOpen(i)) continue;
            const std::size_t next = handhold ? entries.at(*handhold) : link.to;
            network.addEdge(link.from, next, FlowNetwork::kUncuttable);
            if (handhold) network.addEdge(next + 1, link.to, FlowNetwork::kUncuttable);
        }
        const std::vector<bool> isBeyond = network.sinkSide(source, sink);
        std::set<Handhold> cut;
        for (const auto& [handhold, entry] : entries)
            if (!isBeyond[entry] && isBeyond[entry + 1]) cut.insert(handhold);
        return cut;
    }

    /// The two sides of the cheapest cut.
    struct Division {
        std::set<Handhold> cut;
        std::vector<Side> sides;
        std::vector<Maze::Onwards> onwards; ///< Without coming back inside.
    };

    Division divide() {
        const Places goals = addWalkedLeaks(false);
        Division division{cheapestCut(goals)};
        const Places isInside = m_maze.reached([&](std::uint32_t link) {
            const std::optional<Handhold>& handhold = m_maze.handholdOf(link);
            return isOpen(link) && !(handhold && division.cut.contains(*handhold));
        });
        division.onwards = m_maze.waysTo(
            goals, [&](std::uint32_t link) { return isOpen(link) && !isInside[m_maze.links()[link].from]; });
        for (std::size_t place = 0; place < goals.size(); ++place) {
            const bool leadsOut = division.onwards[place].seconds < Box::kHuge;
            division.sides.push_back(isInside[place] ? Side::From : leadsOut ? Side::To : Side::Neither);
        }
        return division;
    }

    Breach breachOf(std::uint32_t index) const {
        const ExploredLink& link = m_maze.links()[index];
        const Handhold handhold = m_maze.handholdOf(index).value_or(Handhold{});
        const Vec3 at = link.means == Means::Hold ? m_exploration.inLevel(link) : m_maze.places()[link.to].feet;
        return {handhold.anchor, link.body, at, handhold.isFixed};
    }

    /// The volumes that a way goes on into, without coming back inside.
    std::set<std::size_t> volumesBeyond(std::span<const std::uint32_t> crossings, const Division& division) const {
        std::set<std::size_t> volumes;
        std::set<std::uint32_t> seen;
        std::vector<std::uint32_t> pending(crossings.begin(), crossings.end());
        while (!pending.empty() && m_volumes > 1) {
            const std::uint32_t place = m_maze.links()[pending.back()].to;
            pending.pop_back();
            if (division.sides[place] != Side::To || !seen.insert(place).second) continue;
            if (m_kind == PlaceKind::Goal && isExit(m_maze.places()[place]))
                volumes.insert(m_maze.places()[place].goal);
            std::ranges::copy_if(m_maze.linksFrom(place), std::back_inserter(pending),
                                 [&](std::uint32_t link) { return isOpen(link); });
        }
        return volumes;
    }

    void addClimbedLeak(std::span<const std::uint32_t> crossings, const Division& division) {
        const auto rankOf = [&](std::uint32_t index) {
            const ExploredLink& link = m_maze.links()[index];
            return std::pair(!link.isPlayed,
                             m_maze.places()[link.from].clock + link.seconds + division.onwards[link.to].seconds);
        };
        std::vector<std::uint32_t> links{*std::ranges::min_element(crossings, {}, rankOf)};
        if (!m_maze.links()[links[0]].isPlayed) return;
        while (const auto next = division.onwards[m_maze.links()[links.back()].to].link) links.push_back(*next);
        Leak& leak = m_leaks.emplace_back(leakTo(links));
        for (const std::uint32_t crossing : crossings) leak.breaches.push_back(breachOf(crossing));
        leak.at = middleOf(leak.breaches);
        leak.furtherVolumes = volumesBeyond(crossings, division);
        leak.furtherVolumes.erase(leak.volume.value_or(0));
    }

    void addClimbedLeaks(const Division& division) {
        std::vector<std::uint32_t> crossings;
        std::vector<Site> points;
        std::vector<Site> takeOffs;
        for (std::uint32_t i = 0; i < m_maze.links().size(); ++i) {
            const ExploredLink& link = m_maze.links()[i];
            if (division.sides[link.from] != Side::From || division.sides[link.to] != Side::To || !isOpen(i)) continue;
            crossings.push_back(i);
            points.push_back({breachOf(i).at});
            takeOffs.push_back({link.takeOff, heading(points.back().point - link.takeOff, {})});
        }
        for (const std::vector<std::size_t>& cluster : leaksAmong(points, takeOffs)) {
            std::vector<std::uint32_t> own;
            own.reserve(cluster.size());
            for (const std::size_t member : cluster) own.push_back(crossings[member]);
            addClimbedLeak(own, division);
        }
        m_closed.insert(division.cut.begin(), division.cut.end());
    }

    void addLeaksInto(PlaceKind kind) {
        // Each new way across may move the cut, but few do after the first.
        constexpr int kMostCrossings = 4;
        m_kind = kind;
        // A level with no bounds is not meant to be closed, so its falls are spared that search.
        const int most = m_volumes > 0 ? kMostCrossings : 0;
        Division division = divide();
        for (int i = 0; i < most && !division.cut.empty(); ++i) {
            const bool hasCrossed = m_exploration.explorer.cross(division.sides, m_bodiesGo);
            m_maze.catchUp();
            division = divide();
            if (!hasCrossed) break;
        }
        const std::size_t before = m_leaks.size();
        addWalkedLeaks(true);
        // Where a level simply ends, it is no news that one can also fall off from its roofs.
        m_simplyEnds = m_simplyEnds || (m_volumes == 0 && m_leaks.size() > before);
        if (!m_simplyEnds) addClimbedLeaks(division);
    }

    Exploration& m_exploration;
    Maze m_maze;
    std::span<const Bound> m_bounds;
    std::size_t m_volumes;
    const std::set<AnchorRef>& m_kept;
    PlaceKind m_kind = PlaceKind::Goal;
    bool m_bodiesGo = false;
    bool m_simplyEnds = false;
    std::set<Handhold> m_closed;    ///< Those of the leaks found so far,
    std::set<std::uint32_t> m_told; ///< and the exits of those that have none.
    std::vector<Leak> m_leaks;
};

} // namespace

std::vector<Leak> findLeaks(Exploration& exploration, std::span<const Bound> bounds, const std::set<AnchorRef>& kept) {
    return LeakFinder(exploration, bounds, kept).run();
}

Way playLeak(Exploration& exploration, const Leak& leak) {
    Explorer& explorer = exploration.explorer;
    Way first = exploration.wayOf(explorer.wayTo(explorer.links()[leak.links.back()].to));
    const auto passesLeak = [&](const WayStep& step) {
        const Vec3 hands = up(exploration.world.profile().body.handHeight / 2);
        return std::ranges::any_of(
            step.points, [&](const Vec3& feet) { return distance(feet + hands, leak.at) < kSameSpot * 2 / 3; });
    };
    if (leak.links.size() > 1 && first.gone.empty() != leak.needsGone && std::ranges::any_of(first.steps, passesLeak))
        return first;
    const std::optional<PlayedWay> played = explorer.wayAlong(leak.links);
    return played ? exploration.wayOf(*played) : first;
}

} // namespace piton
