#include "runtime/explore/search.hpp"

#include <set>

namespace piton {
namespace {

using explore::CellId;

std::vector<explore::Snapshot> snapshotsOf(std::span<const Character> starts) {
    std::vector<explore::Snapshot> snapshots;
    for (const Character& start : starts) snapshots.push_back({start});
    return snapshots;
}

explore::Search::Limits limitsOf(const ExploreSetup& setup) {
    std::set<std::uint32_t> awaited;
    for (std::uint32_t i = 0; i < setup.goals.size(); ++i)
        if (setup.goals[i].isAwaited) awaited.insert(i);
    return {.endsAt = [awaited](const ExploredPlace& place) mutable {
        return place.kind == PlaceKind::Goal && awaited.erase(place.goal) > 0 && awaited.empty();
    }};
}

/// For each place, whether links lead from it to one of the first `count`.
std::vector<bool> leadingTo(const explore::Archive& archive, std::size_t count) {
    std::vector<std::vector<CellId>> comesFrom(archive.places.size());
    for (const ExploredLink& link : archive.links) comesFrom[link.to].push_back(link.from);
    std::vector<bool> leads(archive.places.size());
    std::vector<CellId> pending;
    for (CellId start = 0; start < count; ++start) pending.push_back(start);
    while (!pending.empty()) {
        const CellId cell = pending.back();
        pending.pop_back();
        if (leads[cell]) continue;
        leads[cell] = true;
        pending.insert(pending.end(), comesFrom[cell].begin(), comesFrom[cell].end());
    }
    return leads;
}

/// The points within a few metres of these links.
explore::Admits corridorOf(const explore::Archive& archive, std::span<const std::uint32_t> links) {
    constexpr double kCube = 2.5;
    std::unordered_set<explore::Key> cubes;
    for (const std::uint32_t index : links) {
        const ExploredLink& link = archive.links[index];
        const Vec3& from = archive.places[link.from].feet;
        for (const Vec3& point : {from, link.isPlayed ? link.takeOff : from, archive.places[link.to].feet})
            for (int i = 0; i < 27; ++i) {
                const std::array offset{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
                cubes.insert(
                    explore::cubeKey(point + Vec3{1.0 * offset[0], 1.0 * offset[1], 1.0 * offset[2]} * kCube, kCube));
            }
    }
    return [cubes = std::move(cubes)](const Vec3& feet) { return cubes.contains(explore::cubeKey(feet, kCube)); };
}

} // namespace

struct Explorer::Work {
    explicit Work(ExploreSetup setup)
        : field(std::move(setup)), search(field, snapshotsOf(field.setup.starts), limitsOf(field.setup)) {}

    bool hasDoors() const { return !std::ranges::all_of(field.bodies.tracks(), &explore::Track::moves); }

    explore::Field field;
    explore::Search search;
};

Explorer::Explorer(ExploreSetup setup) : m_work(std::make_unique<Work>(std::move(setup))) {}
Explorer::Explorer(Explorer&&) noexcept = default;
Explorer& Explorer::operator=(Explorer&&) noexcept = default;
Explorer::~Explorer() = default;

void Explorer::run() {
    // All that needs no body gone comes first, so that it is not put down to one.
    m_work->search.explore(m_work->field.setup.effort, false);
    if (m_work->hasDoors()) m_work->search.explore(m_work->field.setup.effort, true);
}

std::span<const ExploredPlace> Explorer::places() const {
    return m_work->search.archive().places;
}

std::span<const ExploredLink> Explorer::links() const {
    return m_work->search.archive().links;
}

std::span<const AnchorRef> Explorer::crossed() const {
    return m_work->search.archive().crossed;
}

ExploreStats Explorer::stats() const {
    return m_work->search.stats();
}

std::optional<std::uint32_t> Explorer::placeAt(Vec3 feet) const {
    const Context context = m_work->field.still();
    const auto plain = m_work->field.plainAt(feet);
    const explore::Key name = plain.value_or(explore::groundName(feet));
    const CellId cell = m_work->search.archive().find(Env(context), {name, name, !plain}, feet);
    return cell == explore::kNothing ? std::nullopt : std::optional(cell);
}

bool Explorer::cross(std::span<const Side> sides, bool bodiesGo) {
    return m_work->search.cross({sides.begin(), sides.end()}, m_work->field.setup.effort, bodiesGo, false);
}

std::vector<bool> Explorer::findWaysBack() {
    constexpr int kRandomRounds = 12;
    constexpr std::size_t kMostInRound = 300;
    constexpr std::size_t kMostForACell = 20;
    explore::Search& search = m_work->search;
    const double effort = m_work->field.setup.effort;
    for (int round = 0;;) {
        std::vector<bool> leadsBack = leadingTo(search.archive(), m_work->field.setup.starts.size());
        std::vector<Side> sides;
        std::vector<CellId> cutOff;
        for (CellId cell = 0; cell < leadsBack.size(); ++cell) {
            sides.push_back(leadsBack[cell] ? Side::To : Side::From);
            if (!leadsBack[cell] && places()[cell].kind == PlaceKind::Stay) cutOff.push_back(cell);
        }
        if (cutOff.empty() || search.hasEnded() || round >= kRandomRounds * effort) return leadsBack;
        if (round % 4 == 0 && search.cross(sides, effort * (1 + round / 2.0), m_work->hasDoors(), true)) continue;
        // A pit has few cells, so those with the fewest links get the tries.
        std::vector<int> ways(places().size());
        for (const ExploredLink& link : links()) ++ways[link.from];
        std::stable_sort(cutOff.begin(), cutOff.end(), [&](CellId a, CellId b) { return ways[a] < ways[b]; });
        for (std::size_t i = 0, cells = cutOff.size(); i < kMostForACell * cells; ++i) cutOff.push_back(cutOff[i]);
        cutOff.resize(std::min(cutOff.size(), kMostInRound));
        search.tryAtRandom(cutOff, m_work->hasDoors());
        ++round;
    }
}

PlayedWay Explorer::wayTo(std::uint32_t place) const {
    const explore::Origin origin = m_work->search.archive().cells[place].origin;
    return origin.plan == explore::kNothing ? PlayedWay{place} : m_work->search.replay(origin).first;
}

std::optional<PlayedWay> Explorer::wayAlong(std::span<const std::uint32_t> links) {
    const explore::Archive& archive = m_work->search.archive();
    auto [way, state] = m_work->search.replay(archive.linkOrigins[links.front()]);
    if (links.size() == 1) return way;
    const ExploredPlace end = archive.places[archive.links[links.back()].to];
    const auto isEnd = [&](const ExploredPlace& place) { return place.kind == end.kind && place.goal == end.goal; };
    const auto needsGone = [&](std::uint32_t link) { return archive.links[link].needsGone; };
    explore::Search onwards(m_work->field, {&state, 1}, {corridorOf(archive, links.subspan(1)), isEnd});
    onwards.explore(m_work->field.setup.effort, std::ranges::any_of(links, needsGone));
    const auto found = std::ranges::find_if(onwards.archive().places, isEnd);
    if (found == onwards.archive().places.end()) return {};
    const PlayedWay rest =
        onwards.replay(onwards.archive().cells[std::size_t(found - onwards.archive().places.begin())].origin).first;
    way.inputs.insert(way.inputs.end(), rest.inputs.begin(), rest.inputs.end());
    way.gone.insert(way.gone.end(), rest.gone.begin(), rest.gone.end());
    return way;
}

} // namespace piton
