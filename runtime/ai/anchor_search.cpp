#include "piton/search.hpp"

#include "runtime/profile/keys.hpp"
#include "runtime/profile/traits.hpp"
#include "runtime/rules/path.hpp"
#include "runtime/rules/transition.hpp"

namespace piton {
namespace {

constexpr std::uint32_t kStart = cooked::kNone;

} // namespace

AnchorSearch::AnchorSearch(Graph graph, GraphKey key)
    : m_graph(std::move(graph)), m_key(key), m_visits(m_graph.linkCount()) {
    m_open.reserve(m_graph.linkCount());
    m_legs.reserve(m_graph.linkCount());
}

// Dijkstra's search over links rather than anchors, since the cost of crossing an anchor depends on where it is
// entered.
Verdict<std::span<const Leg>> AnchorSearch::find(const AnchorPosition& start, std::uint32_t goal,
                                                 const Profile& profile, const Shared* shared) {
    const GraphTables& graph = tablesOf(m_graph);
    Refusal refusal{.rule = Rule::NoLink, .at = m_graph.pointOn(goal, 0).point};
    m_legs.clear();
    m_open.clear();
    if (start.anchor >= graph.anchors.size() || goal >= graph.anchors.size()) return refusal;
    if (start.anchor == goal) return std::span<const Leg>();
    ++m_search;
    const auto expand = [&](const AnchorPosition& position, double seconds, std::uint32_t previous) {
        const cooked::Anchor& anchor = graph.anchors[position.anchor];
        for (std::uint32_t i = anchor.links.first; i < anchor.links.first + anchor.links.count; ++i) {
            const cooked::Link& link = graph.links[i];
            if (!joinsAnchors(link) || bool(link.fromReversed) != position.reversed ||
                (shared && !shared->isEnabled({m_key, link.to, graph.generation})))
                continue;
            const double along = std::clamp<double>(position.along, link.begin, link.end);
            const Vec3 grip = m_graph.pointOn(position.anchor, along).point;
            if (auto tooFar = link.overrides.count + anchor.overrides.count
                                  ? std::nullopt
                                  : checkRange(profile, MoveKind(link.move), link.reach, link.rise)) {
                tooFar->at = grip;
                refusal = *tooFar;
                continue;
            }
            const Placed target{{m_key, &graph}, link.to, &typeOf(graph, link.to, profile)};
            const double arrival = arrivalOf(link, target, grip).along;
            const double total = seconds + (std::abs(along - position.along) + link.reach) / profile.climb.speed +
                                 profile.clips[chooseClip(profile, MoveKind(link.move))].duration;
            const bool isKnown = m_visits[i].search == m_search;
            if (isKnown && total >= m_visits[i].seconds) continue;
            m_visits[i] = {total,
                           previous,
                           m_search,
                           {i, {position.anchor, along, position.reversed}, {link.to, arrival, link.toReversed != 0}}};
            // A link keeps its one entry, so the open list never outgrows the links.
            auto entry =
                isKnown ? std::find_if(m_open.begin(), m_open.end(), [&](const auto& open) { return open.second == i; })
                        : m_open.end();
            if (entry == m_open.end()) entry = m_open.emplace(entry);
            *entry = {-total, i};
            std::push_heap(m_open.begin(), entry + 1);
        }
    };
    expand(start, 0, kStart);
    while (!m_open.empty()) {
        std::pop_heap(m_open.begin(), m_open.end());
        const std::uint32_t link = m_open.back().second;
        m_open.pop_back();
        if (m_visits[link].leg.to.anchor != goal) {
            expand(m_visits[link].leg.to, m_visits[link].seconds, link);
            continue;
        }
        for (std::uint32_t i = link; i != kStart; i = m_visits[i].previous) m_legs.push_back(m_visits[i].leg);
        std::reverse(m_legs.begin(), m_legs.end());
        return std::span<const Leg>(m_legs);
    }
    return refusal;
}

Input steerAlong(const Context& context, const Leg& leg, GraphKey key, double along, double seconds) {
    const Env env(context);
    const auto anchor = place(env, key, leg.from.anchor);
    if (!anchor || leg.link >= anchor->frame.graph->links.size()) return {};
    const cooked::Link& link = anchor->frame.graph->links[leg.link];
    const Vec3 stick = stickTowards(env, {*anchor, along, leg.from.reversed}, leg.from.along, seconds);
    if (stick != Vec3{}) return {.climbRight = stick.x, .climbUp = stick.y};
    const Vec3 own = stickOf(Direction(link.direction));
    const auto kind = MoveKind(link.move);
    const bool needsJump = !isHandOverHand(kind) && !crossesLip(kind);
    return {.climbRight = own.x, .climbUp = own.y, .jump = needsJump};
}

} // namespace piton
