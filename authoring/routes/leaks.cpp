#include "authoring/routes/leaks.hpp"

#include "authoring/bake/fit.hpp"
#include "authoring/routes/min_cut.hpp"

namespace piton {
namespace {

/// In metres. Breaches, or falls, that are closer than this to each other are one leak. So are breaches from
/// places that close, in much the same direction.
constexpr double kSameLeak = 3;
/// Costs are in metres of anchor. This one is for each entry of a cure, so fewer entries beat shorter ones.
constexpr std::int64_t kCostOfAnEntry = 100;
constexpr std::int64_t kCostOfAKeptAnchor = 1000 * kCostOfAnEntry;
constexpr std::int64_t kCostOfChangingTheLevel = 100 * kCostOfAKeptAnchor;

/// A place, and the level way in which it is left, if that matters.
struct Site {
    Vec3 point;
    Vec3 way{};

    /// Two buildings across a street are two leaks, though the jumps at them start side by side.
    bool isNear(const Site& other) const {
        constexpr double kLikeWays = 0.5; // The cosine of 60°.
        const bool goAlike = way == Vec3{} || other.way == Vec3{} || dot(way, other.way) > kLikeWays;
        return goAlike && distance(point, other.point) <= kSameLeak;
    }
};

/// Each list has a site for each of some things. This gives their indices, in groups within which each is near
/// another in one of the lists.
std::vector<std::vector<std::size_t>> clustersOf(const std::vector<std::vector<Site>>& lists) {
    std::vector<BoxIndex> indices;
    for (const std::vector<Site>& sites : lists) {
        std::vector<Box> boxes;
        boxes.reserve(sites.size());
        for (const Site& site : sites) boxes.push_back(Box::around(site.point, 0));
        indices.emplace_back(boxes);
    }
    std::vector<bool> isTaken(lists.front().size());
    const auto takeThoseNear = [&](std::size_t thing, std::size_t list, std::vector<std::size_t>& cluster) {
        const Site& centre = lists[list][thing];
        indices[list].search(Box::around(centre.point, kSameLeak), [&](std::uint32_t other) {
            if (isTaken[other] || !centre.isNear(lists[list][other])) return;
            isTaken[other] = true;
            cluster.push_back(other);
        });
    };
    std::vector<std::vector<std::size_t>> clusters;
    for (std::size_t first = 0; first < isTaken.size(); ++first) {
        if (isTaken[first]) continue;
        isTaken[first] = true;
        std::vector<std::size_t> cluster{first};
        for (std::size_t i = 0; i < cluster.size(); ++i)
            for (std::size_t list = 0; list < lists.size(); ++list) takeThoseNear(cluster[i], list, cluster);
        clusters.push_back(std::move(cluster));
    }
    return clusters;
}

class LeakFinder {
public:
    LeakFinder(const World& world, const Maze& maze, const std::set<AnchorRef>& kept)
        : m_world(world), m_maze(maze), m_kept(kept), m_isClosed(maze.passages().size()) {}

    std::vector<Leak> run() {
        const Maze::IsOpen needsNoHold = [&](std::size_t passage) { return !m_maze.passages()[passage].handhold; };
        std::set<std::optional<std::size_t>> walkedInto;
        std::vector<std::size_t> falls;
        const std::vector<bool> onFoot = m_maze.reached(needsNoHold);
        for (std::size_t room = 0; room < onFoot.size(); ++room) {
            const std::optional<Maze::Exit>& exit = m_maze.rooms()[room].exit;
            if (!exit || !onFoot[room]) continue;
            walkedInto.insert(exit->volume);
            if (!exit->volume) falls.push_back(room);
        }
        for (const std::optional<std::size_t>& volume : walkedInto)
            if (volume) addLeak(exitsWhere([&](const Maze::Exit& exit) { return exit.volume == volume; }), needsNoHold);
        addClimbedLeaks(
            exitsWhere([&](const Maze::Exit& exit) { return exit.volume && !walkedInto.contains(exit.volume); }));
        if (falls.empty())
            addClimbedLeaks(exitsWhere([](const Maze::Exit& exit) { return !exit.volume; }));
        else
            addFalls(falls, needsNoHold);
        return std::move(m_leaks);
    }

private:
    using Rooms = std::vector<bool>;

    template <class Test>
    Rooms exitsWhere(const Test& test) const {
        Rooms rooms;
        for (const Maze::Room& room : m_maze.rooms()) rooms.push_back(room.exit && test(*room.exit));
        return rooms;
    }

    void addLeak(const Rooms& goals, const Maze::IsOpen& isOpen, std::vector<Breach> breaches = {}) {
        const auto found = m_maze.wayTo([&](std::size_t room) { return goals[room]; }, isOpen);
        if (!found) return;
        const Maze::Exit exit = m_maze.rooms()[found->second].exit.value_or(Maze::Exit{});
        const Vec3 at = breaches.empty() ? exit.at : middleOf(breaches);
        m_leaks.push_back({exit, found->first, at, std::move(breaches)});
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

    void addFalls(const std::vector<std::size_t>& falls, const Maze::IsOpen& isOpen) {
        std::vector<Site> points;
        points.reserve(falls.size());
        for (const std::size_t room : falls) points.push_back({m_maze.rooms()[room].exit.value_or(Maze::Exit{}).at});
        for (const std::vector<std::size_t>& cluster : clustersOf({points})) {
            Rooms goals(m_maze.rooms().size());
            for (const std::size_t member : cluster) goals[falls[member]] = true;
            addLeak(goals, isOpen);
        }
    }

    std::int64_t costOf(const Handhold& handhold) const {
        if (handhold.isFixed) return kCostOfChangingTheLevel;
        const AnchorDoc* anchor = docOf(m_world, handhold.anchor);
        if (!anchor) return kCostOfAnEntry;
        if (m_kept.contains(handhold.anchor)) return kCostOfAKeptAnchor;
        return kCostOfAnEntry +
               std::min<std::int64_t>(std::lround(Line::of(anchor->curve).length()), kCostOfAnEntry - 1);
    }

    /// All passages of one handhold go through one edge of the network, so that it is paid for once.
    std::set<Handhold> cheapestCut(const Rooms& goals) const {
        const std::size_t source = m_maze.rooms().size();
        const std::size_t sink = source + 1;
        std::map<Handhold, std::size_t> entries;
        for (const Maze::Passage& passage : m_maze.passages())
            if (passage.handhold) entries.try_emplace(*passage.handhold, sink + 1 + 2 * entries.size());
        FlowNetwork network(sink + 1 + 2 * entries.size());
        for (const auto& [handhold, entry] : entries) network.addEdge(entry, entry + 1, costOf(handhold));
        for (const std::size_t start : m_maze.starts()) network.addEdge(source, start, FlowNetwork::kUncuttable);
        for (std::size_t room = 0; room < goals.size(); ++room)
            if (goals[room]) network.addEdge(room, sink, FlowNetwork::kUncuttable);
        for (std::size_t i = 0; i < m_isClosed.size(); ++i) {
            const Maze::Passage& passage = m_maze.passages()[i];
            if (m_isClosed[i]) continue;
            const std::size_t next = passage.handhold ? entries.at(*passage.handhold) : passage.to;
            network.addEdge(passage.from, next, FlowNetwork::kUncuttable);
            if (passage.handhold) network.addEdge(next + 1, passage.to, FlowNetwork::kUncuttable);
        }
        const std::vector<bool> isBeyond = network.sinkSide(source, sink);
        std::set<Handhold> cut;
        for (const auto& [handhold, entry] : entries)
            if (!isBeyond[entry] && isBeyond[entry + 1]) cut.insert(handhold);
        return cut;
    }

    /// The rooms from which a goal is reached without coming back inside.
    Rooms leadingOut(const Rooms& goals, const Rooms& isInside) const {
        Rooms leadsOut(goals.size());
        std::vector<std::size_t> pending;
        for (std::size_t room = 0; room < goals.size(); ++room)
            if (goals[room]) pending.push_back(room);
        while (!pending.empty()) {
            const std::size_t room = pending.back();
            pending.pop_back();
            if (leadsOut[room] || isInside[room]) continue;
            leadsOut[room] = true;
            for (const std::size_t passage : m_maze.rooms()[room].passagesIn)
                if (!m_isClosed[passage]) pending.push_back(m_maze.passages()[passage].from);
        }
        return leadsOut;
    }

    Breach breachOf(const Maze::Passage& passage) const {
        const Hop& hop = *passage.hop;
        const Handhold handhold = passage.handhold.value_or(Handhold{});
        return {handhold.anchor, hop.to.body, lipOf(m_world, hop).value_or(hop.to.point), handhold.isFixed};
    }

    void addClimbedLeaks(const Rooms& goals) {
        if (std::find(goals.begin(), goals.end(), true) == goals.end()) return;
        const std::set<Handhold> cut = cheapestCut(goals);
        const Rooms isInside = m_maze.reached([&](std::size_t passage) {
            const std::optional<Handhold>& handhold = m_maze.passages()[passage].handhold;
            return !m_isClosed[passage] && !(handhold && cut.contains(*handhold));
        });
        const Rooms leadsOut = leadingOut(goals, isInside);
        std::vector<std::size_t> crossings;
        std::vector<Breach> breaches;
        std::vector<Site> points;
        std::vector<Site> takeOffs;
        for (std::size_t i = 0; i < m_isClosed.size(); ++i) {
            const Maze::Passage& passage = m_maze.passages()[i];
            if (m_isClosed[i] || !isInside[passage.from] || !leadsOut[passage.to]) continue;
            crossings.push_back(i);
            breaches.push_back(breachOf(passage));
            points.push_back({breaches.back().at});
            const Vec3 takeOff = passage.hop->from.point;
            takeOffs.push_back({takeOff, heading(breaches.back().at - takeOff, {})});
            m_isClosed[i] = true;
        }
        for (const std::vector<std::size_t>& cluster : clustersOf({points, takeOffs})) {
            std::vector<bool> isClosed = m_isClosed;
            std::vector<Breach> own;
            for (const std::size_t member : cluster) {
                isClosed[crossings[member]] = false;
                own.push_back(breaches[member]);
            }
            addLeak(
                goals, [&](std::size_t passage) { return !isClosed[passage]; }, std::move(own));
        }
    }

    const World& m_world;
    const Maze& m_maze;
    const std::set<AnchorRef>& m_kept;
    std::vector<bool> m_isClosed; ///< The passages of the leaks found so far.
    std::vector<Leak> m_leaks;
};

} // namespace

std::vector<Leak> findLeaks(const World& world, const Maze& maze, const std::set<AnchorRef>& kept) {
    return LeakFinder(world, maze, kept).run();
}

} // namespace piton
