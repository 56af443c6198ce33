#include "runtime/ai/route_query.hpp"
#include "runtime/ai/steering.hpp"

#include <utility>

namespace piton {

class RouteFinder::Search {
public:
    void begin(const Context& context, const RoutePlace& from, const Vec3& to, Walkways* walkways,
               const RouteCosts& costs) {
        m_query.reset();
        m_map.book(context.character, {});
        m_refusal = {.rule = Rule::NoRoute, .at = to};
        if (!isFinite(from.point) || !canStay(from.mode) || (from.mode == Mode::Anchor && !from.anchor))
            m_refusal = {.rule = Rule::NoFooting, .at = isFinite(from.point) ? from.point : Vec3{}};
        else if (isFinite(to))
            begin(context, {from, groundNear(Env(context), to), walkways, costs, numberOf(to, walkways, costs)});
    }

    SearchState resume(const Context& context, std::size_t budget) {
        if (!m_query) return SearchState::NoRoute;
        if (!m_map.isUpToDate(Env(context))) begin(context, m_wish);
        const SearchState state = m_query->run(context, budget);
        if (state == SearchState::Found && context.shared) m_map.book(context.character, m_query->chain());
        return state;
    }

    std::span<const RouteStep> bestRoute(const Context& context) {
        m_steps = m_query ? m_query->steps(context) : std::vector<RouteStep>();
        return m_steps;
    }

    Verdict<std::span<const RouteStep>> finish(const Context& context) {
        if (resume(context, SIZE_MAX) != SearchState::Found) return m_refusal;
        return bestRoute(context);
    }

    void shareGoal(const Vec3& goal) {
        m_sharedGoal = goal;
        ++m_goals;
    }
    void noteFailure(std::span<const RouteStep> steps) {
        const auto move =
            std::find_if(steps.begin(), steps.end(), [](const RouteStep& step) { return step.kind == StepKind::Move; });
        if (move != steps.end()) m_map.noteFailure(*move);
    }
    void release(std::uint32_t character) { m_map.book(character, {}); }
    void forget() {
        m_query.reset();
        m_map = {};
    }

private:
    /// What was learnt with other costs or another navmesh does not hold.
    std::uint32_t numberOf(const Vec3& goal, Walkways* walkways, const RouteCosts& costs) {
        if (goal != m_sharedGoal) return 0;
        if (std::exchange(m_sharedWith, {walkways, costs}) != m_sharedWith) ++m_goals;
        return m_goals;
    }

    void begin(const Context& context, const RouteWish& wish) {
        m_wish = wish;
        m_query.reset();
        m_query = std::make_unique<RouteQuery>(context, m_map, m_wish);
    }

    WayMap m_map;
    RouteWish m_wish;
    std::optional<Vec3> m_sharedGoal;
    std::pair<Walkways*, RouteCosts> m_sharedWith;
    std::uint32_t m_goals = 0;
    std::unique_ptr<RouteQuery> m_query;
    Refusal m_refusal;
    std::vector<RouteStep> m_steps;
};

RouteFinder::RouteFinder() : m_search(std::make_unique<Search>()) {}
RouteFinder::RouteFinder(RouteFinder&&) noexcept = default;
RouteFinder& RouteFinder::operator=(RouteFinder&&) noexcept = default;
RouteFinder::~RouteFinder() = default;

Verdict<std::span<const RouteStep>> RouteFinder::find(const Context& context, Vec3 from, Vec3 to, Walkways* walkways,
                                                      const RouteCosts& costs) {
    m_search->begin(context, isFinite(from) ? groundNear(Env(context), from) : RoutePlace{.point = from}, to, walkways,
                    costs);
    return m_search->finish(context);
}

Verdict<std::span<const RouteStep>> RouteFinder::findFrom(const Context& context, const Character& character, Vec3 to,
                                                          Walkways* walkways, const RouteCosts& costs) {
    begin(context, character, to, walkways, costs);
    return m_search->finish(context);
}

void RouteFinder::begin(const Context& context, const Character& character, Vec3 to, Walkways* walkways,
                        const RouteCosts& costs) {
    m_search->begin(context, placeOf(Actor(context, character)), to, walkways, costs);
}

SearchState RouteFinder::resume(const Context& context, std::size_t budget) {
    return m_search->resume(context, budget);
}

std::span<const RouteStep> RouteFinder::bestRoute(const Context& context) {
    return m_search->bestRoute(context);
}

void RouteFinder::shareGoal(Vec3 goal) {
    m_search->shareGoal(goal);
}

void RouteFinder::noteFailure(std::span<const RouteStep> stepsLeft) {
    m_search->noteFailure(stepsLeft);
}

void RouteFinder::release(std::uint32_t character) {
    m_search->release(character);
}

void RouteFinder::forget() {
    m_search->forget();
}

} // namespace piton
