#include "authoring/routes/near_miss.hpp"

#include "formats/text.hpp"

#include <set>

namespace piton {
namespace {

/// In metres. A wider gap is not reported as a near miss.
constexpr double kWidestMiss = 6;

/// All that moves lead to from one place.
struct Flood {
    Flood(const Context& context, WayMap& map, const RoutePlace& from, Walkways* walkways) {
        RouteQuery query(context, map, {from, {.mode = Mode::Air, .point = from.point}, walkways});
        query.run(context);
        add(from);
        for (const MappedWay* way : query.made()) add(toWorld(Env(context), way->step.to));
    }
    void add(const RoutePlace& place) {
        if (place.anchor) sides.emplace(place.anchor, place.reversed);
        if (place.mode == Mode::Ground) landings.push_back(place.point);
    }
    bool has(AnchorRef anchor) const { return sides.contains({anchor, false}) || sides.contains({anchor, true}); }

    std::set<std::pair<AnchorRef, bool>> sides;
    std::vector<Vec3> landings;
};

class MissFinder {
public:
    MissFinder(const Context& context, WayMap& map, const RouteWish& wish)
        : m_env(context), m_wish(wish), m_walks(m_env, wish.walkways), m_near(context, map, wish.from, wish.walkways),
          m_far(context, map, wish.to, wish.walkways) {}

    NearMiss find() {
        for (const Vec3& landing : m_near.landings) considerNearest(landing, {});
        forEachPosition(m_near, [&](const PlacedPosition& position) { tryFromAnchor(position); });
        forEachPosition(m_far, [&](const PlacedPosition& position) { tryFromGround(position); });
        return m_best;
    }

private:
    /// Lower is better. Any refused move says more than the point that is merely nearest to the goal.
    struct Rank {
        bool isOnlyNearestPoint = false;
        double shortfall = 0; ///< In metres.

        bool operator<(const Rank& other) const {
            return std::tie(isOnlyNearestPoint, shortfall) < std::tie(other.isOnlyNearestPoint, other.shortfall);
        }
    };

    /// How far a move between anchors is from being possible, in metres.
    static double shortfallOf(const Refusal& refusal, bool isOnlyForbidden, double reach) {
        // For a refusal that measures nothing, such as a wall in the way: it counts as a clear miss.
        constexpr double kUnmeasuredShortfall = 1;
        // Small, so that it favours the shorter move only where two miss by nearly the same.
        constexpr double kShortfallPerMetreOfReach = 0.01;
        double shortfall = isOnlyForbidden ? 0 : kUnmeasuredShortfall;
        if (refusal.limit > 0) shortfall = refusal.value - refusal.limit;
        return shortfall + kShortfallPerMetreOfReach * reach;
    }

    /// The far side of the gap is whatever can be reached from the goal, but not from the start.
    bool isBeyond(AnchorRef anchor) const { return m_far.has(anchor) && !m_near.has(anchor); }

    template <class Visit>
    void forEachPosition(const Flood& flood, const Visit& visit) const {
        for (const auto& [ref, reversed] : flood.sides) {
            const auto anchor = place(m_env, ref);
            if (!anchor) continue;
            const double inset = insetOf(*anchor);
            for (const double along : evenlyAlong(inset, anchor->length() - inset, m_env.tuning.bake.linkSpacing / 2))
                if (const PlacedPosition position{*anchor, along, reversed};
                    !checkPosition(m_env, position, hangPoseAt(m_env, position), kSlimming))
                    visit(position);
        }
    }

    void consider(const Rank& rank, const NearMiss& miss) {
        if (!(rank < m_bestRank)) return;
        m_best = miss;
        m_bestRank = rank;
    }

    void considerNearest(const Vec3& point, AnchorRef anchor) {
        consider({true, distance(point, m_wish.to.point)},
                 {point, anchor, {}, {.rule = Rule::NoLink, .at = m_wish.to.point}});
    }

    void tryFromAnchor(const PlacedPosition& position) {
        const HangPose pose = hangPoseAt(m_env, position);
        considerNearest(pose.grip, position.anchor.ref());
        forEachAnchorNear(m_env, Box::around(pose.grip, kWidestMiss), [&](const Placed& target) {
            if (!isBeyond(target.ref())) return;
            for (const Transition& t : approachesTo(m_env, position, pose, target)) {
                const auto proof = proveTransition(m_env, t);
                // If the rules allow the move, then its link is missing because a designer forbade it.
                const Refusal refusal =
                    proof ? Refusal{.rule = Rule::Blocked, .at = target.at(t.to.along).point} : proof.refusal();
                consider({.shortfall = shortfallOf(refusal, bool(proof), t.reach)},
                         {pose.grip, position.anchor.ref(), target.ref(), refusal});
            }
        });
    }

    /// Where a drop from beyond lands on ground that was reached, the near miss is the jump back up.
    void tryFromGround(const PlacedPosition& position) {
        const Tuning& t = m_env.tuning;
        const HangPose pose = hangPoseAt(m_env, position);
        const auto ground =
            isBeyond(position.anchor.ref()) ? settleDown(m_env, pose.feet, t.body.height, 4 * kWidestMiss) : Refusal{};
        const double rise = ground ? jumpToCatch(pose.feet.y - ground->feet.y) : 0;
        const Rank rank{.shortfall = rise - t.ground.jumpHeight};
        if (rank.shortfall <= 0 || !(rank < m_bestRank)) return;
        if (std::ranges::any_of(m_near.landings,
                                [&](const Vec3& from) { return m_walks.find(from, ground->feet).has_value(); }))
            consider(rank, {ground->feet,
                            {},
                            position.anchor.ref(),
                            {Rule::GroundJumpHeight, rise, t.ground.jumpHeight, pose.grip}});
    }

    Env m_env;
    const RouteWish& m_wish;
    Walks m_walks;
    Flood m_near, m_far;
    NearMiss m_best;
    Rank m_bestRank{true, Box::kHuge};
};

} // namespace

NearMiss findNearMiss(const Context& context, WayMap& map, const RouteWish& wish) {
    return MissFinder(context, map, wish).find();
}

std::string describe(const NearMiss& miss, const Scene& scene) {
    const auto named = [&](AnchorRef anchor) { return "'" + std::string(scene.anchor(anchor).id) + "'"; };
    if (!miss.toAnchor) return "the nearest that it gets is " + spelled(miss.from);
    return "from " + (miss.fromAnchor ? named(miss.fromAnchor) : "the ground") + " to " + named(miss.toAnchor) + ", " +
           describe(miss.refusal);
}

} // namespace piton
