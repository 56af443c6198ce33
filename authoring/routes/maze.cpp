#include "authoring/routes/maze.hpp"

#include "authoring/bake/box_index.hpp"

#include <queue>

namespace piton {
namespace {

/// In metres: the size of a handhold that is no anchor.
constexpr double kHandholdCell = 3;

Handhold cellAt(const Vec3& point) {
    const auto index = [](double value) { return long(std::floor(value / kHandholdCell)); };
    return {{}, {index(point.x), index(point.y), index(point.z)}};
}

/// An anchor that the edits add cannot be taken away by another entry, since removals are applied first.
bool isAddedByEdits(const World& world, AnchorRef anchor) {
    const AnchorDoc* doc = world.docOf(anchor);
    const std::vector<AddEdit>& added = world.tiles()[anchor.graph].recipe.edits.add;
    return doc && doc->placed && std::any_of(added.begin(), added.end(), [&](const AddEdit& add) {
               return doc->id == add.id || doc->id.starts_with(add.id + "@");
           });
}

/// What a link takes hold of. One that only leaves an anchor has nothing, as the link onto that anchor had it.
std::optional<Handhold> findHandhold(const Exploration& exploration, const ExploredLink& link) {
    const ExploredPlace& from = exploration.explorer.places()[link.from];
    const ExploredPlace& to = exploration.explorer.places()[link.to];
    if (link.means == Means::Hold && link.anchor)
        return Handhold{.anchor = link.anchor, .isFixed = isAddedByEdits(exploration.world, link.anchor)};
    if (link.means == Means::Hold) return cellAt(exploration.inLevel(link));
    if (link.means == Means::Along) {
        const bool isBare = to.mode != Mode::Ground && !to.anchor && to.body == kStillBody;
        return isBare && cellAt(from.feet).cell != cellAt(to.feet).cell ? std::optional(cellAt(to.feet)) : std::nullopt;
    }
    if (link.means == Means::Fall || from.mode != Mode::Ground || to.kind == PlaceKind::Void) return {};
    return Handhold{.cell = cellAt(to.feet).cell, .isFixed = true};
}

} // namespace

void Maze::catchUp() {
    m_linksOut.resize(places().size());
    m_linksIn.resize(places().size());
    for (auto i = std::uint32_t(m_handholds.size()); i < links().size(); ++i) {
        m_handholds.push_back(findHandhold(m_exploration, links()[i]));
        m_linksOut[links()[i].from].push_back(i);
        m_linksIn[links()[i].to].push_back(i);
    }
}

Maze::Places Maze::reached(const IsOpen& isOpen) const {
    Places isReached(places().size());
    std::vector<std::uint32_t> pending;
    for (std::uint32_t start = 0; start < m_exploration.starts.size(); ++start) pending.push_back(start);
    while (!pending.empty()) {
        const std::uint32_t place = pending.back();
        pending.pop_back();
        if (isReached[place]) continue;
        isReached[place] = true;
        for (const std::uint32_t link : m_linksOut[place])
            if (isOpen(link)) pending.push_back(links()[link].to);
    }
    return isReached;
}

std::vector<Maze::Onwards> Maze::waysTo(const Places& goals, const IsOpen& isOpen) const {
    // A move is harder to make again than a walk, and makes a way longer to read.
    constexpr double kSecondsForAMove = 1;
    std::vector<Onwards> ways(places().size());
    // The seconds are negated, since the queue gives its largest entry first.
    std::priority_queue<std::pair<double, std::uint32_t>> open;
    for (std::uint32_t place = 0; place < goals.size(); ++place)
        if (goals[place]) {
            ways[place].seconds = 0;
            open.emplace(0, place);
        }
    while (!open.empty()) {
        const auto [negated, place] = open.top();
        open.pop();
        if (-negated > ways[place].seconds) continue;
        for (const std::uint32_t index : m_linksIn[place]) {
            const ExploredLink& link = links()[index];
            const double seconds = link.seconds + (link.means == Means::Along ? 0 : kSecondsForAMove) - negated;
            if (seconds >= ways[link.from].seconds || !isOpen(index)) continue;
            ways[link.from] = {seconds, index};
            open.emplace(-seconds, link.from);
        }
    }
    return ways;
}

bool areNear(const Site& a, const Site& b, double near) {
    constexpr double kLikeWays = 0.5; // The cosine of 60°.
    const bool goAlike = a.way == Vec3{} || b.way == Vec3{} || dot(a.way, b.way) > kLikeWays;
    return goAlike && distance(a.point, b.point) <= near;
}

std::vector<std::vector<std::size_t>> clustersOf(std::span<const Site> sites, double near) {
    std::vector<Box> boxes;
    boxes.reserve(sites.size());
    for (const Site& site : sites) boxes.push_back(Box::around(site.point, 0));
    const BoxIndex index(boxes);
    std::vector<bool> isTaken(sites.size());
    std::vector<std::vector<std::size_t>> clusters;
    for (std::size_t first = 0; first < sites.size(); ++first) {
        if (isTaken[first]) continue;
        isTaken[first] = true;
        std::vector<std::size_t>& cluster = clusters.emplace_back(1, first);
        for (std::size_t i = 0; i < cluster.size(); ++i) {
            const Site& centre = sites[cluster[i]];
            index.search(Box::around(centre.point, near), [&](std::uint32_t other) {
                if (isTaken[other] || !areNear(centre, sites[other], near)) return;
                isTaken[other] = true;
                cluster.push_back(other);
            });
        }
        std::sort(cluster.begin(), cluster.end());
    }
    return clusters;
}

} // namespace piton
