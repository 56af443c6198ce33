#include "authoring/set/line_search.hpp"

#include "runtime/geometry/queries.hpp"

#include <queue>
#include <unordered_set>

namespace piton {
namespace {

constexpr std::uint32_t kNoPlace = UINT32_MAX;

enum class Pitch : std::uint8_t { Ground, FromGround, Shimmy, Reach, Leap, Ledge, Pipe };

struct LineNode {
    Pitch by = Pitch::Ground;
    std::uint32_t place = kNoPlace; ///< On the ground it has none,
    Vec3 point;                     ///< and this is where the feet are.
    std::uint32_t parent = kNoPlace;
    std::optional<Vec3> walksTo{}; ///< From the parent, which is on the ground.
    AnchorRef crossed{};
    std::size_t stop = 1; ///< The next one to get to.
    int leaps = 0;
    double cost = 0;
    double drift = 0; ///< How far its last move went to the right.
};

/// What a grade asks of the moves.
struct LineStyle {
    int leaps = 0;
    double easiestLeap = 0, hardestLeap = 0; ///< Their difficulty.
    double longestReach = 0;                 ///< As a share of `climb.reach`.
};

LineStyle lineStyleOf(Grade grade, double metres) {
    if (grade == Grade::Easy) return {0, 0, 0, 0.85};
    if (grade == Grade::Medium) return {metres > 10 ? 2 : 1, kDemanding, kAtTheLimit - 0.03, 0.92};
    return {std::clamp(int(metres / 4), 1, 5), kAtTheLimit + 0.01, 0.98, 0.96};
}

/// From 0 to 1, and smooth over a few metres.
double fieldAt(const Vec3& point, std::uint64_t seed) {
    constexpr double kWavelength = 3.5; // In metres.
    const Vec3 p = point / kWavelength;
    const Vec3 low{std::floor(p.x), std::floor(p.y), std::floor(p.z)};
    double sum = 0;
    for (int i = 0; i < 8; ++i) {
        const Vec3 corner = Box{low, low + Vec3{1, 1, 1}}.corner(i);
        const double weight =
            (1 - std::abs(p.x - corner.x)) * (1 - std::abs(p.y - corner.y)) * (1 - std::abs(p.z - corner.z));
        sum += weight * explore::Dice(explore::keyOf(seed, std::int64_t(corner.x), std::int64_t(corner.y),
                                                     std::int64_t(corner.z)))
                            .between(0, 1);
    }
    return sum;
}

class LineSearch {
public:
    LineSearch(Crag& crag, std::span<const RoutePlace> stops, Grade grade, std::uint64_t seed,
               std::span<const Vec3> sideEntries)
        : m_crag(crag), m_stops(stops), m_sideEntries(sideEntries), m_climb(crag.env().tuning.climb), m_seed(seed),
          m_dice(seed), m_rise(stops.back().point.y - stops.front().point.y),
          m_style(lineStyleOf(grade, std::abs(m_rise))) {
        for (const HandPlace& place : crag.places()) m_field.push_back(fieldAt(place.point, m_seed));
    }

    FoundLine run() {
        constexpr int kMostTries = 40000;
        const RoutePlace& start = m_stops.front();
        for (const std::uint32_t place : start.anchor ? m_crag.placesOn(start.anchor) : std::vector{kNoPlace})
            push({start.anchor ? Pitch::Shimmy : Pitch::Ground, place,
                  start.anchor ? m_crag.places()[place].point : start.point});
        std::uint32_t nearest = 0;
        for (int tries = 0; tries < kMostTries && !m_queue.empty();) {
            const std::uint32_t index = m_queue.top().second;
            m_queue.pop();
            if (m_closed.contains(keyOf(m_nodes[index]))) continue;
            ++tries;
            if (!isSound(m_nodes[index])) continue;
            m_closed.insert(keyOf(m_nodes[index]));
            LineNode& node = m_nodes[index];
            if (node.stop < m_stops.size() && anchorOf(node) && anchorOf(node) == m_stops[node.stop].anchor)
                ++node.stop;
            if (node.stop == m_stops.size() && node.leaps >= m_style.leaps) return lineTo(index, true);
            if (metresLeft(node) < metresLeft(m_nodes[nearest])) nearest = index;
            if (node.stop < m_stops.size()) goOn(index);
        }
        return m_nodes.empty() ? FoundLine{.end = start.point} : lineTo(nearest, false);
    }

private:
    AnchorRef anchorOf(const LineNode& node) const {
        return node.place == kNoPlace ? AnchorRef{} : m_crag.places()[node.place].anchor;
    }
    bool isNew(const LineNode& node) const { return node.place != kNoPlace && !anchorOf(node); }
    static bool isLong(Pitch pitch) { return pitch == Pitch::Ledge || pitch == Pitch::Pipe; }

    static explore::Key keyOf(const LineNode& node) {
        constexpr double kGroundCell = 3; // In metres.
        if (node.place != kNoPlace) return explore::keyOf(node.place, node.stop, node.leaps);
        return explore::keyOf(explore::binOf(node.point.x, kGroundCell), explore::binOf(node.point.y, 0.5),
                              explore::binOf(node.point.z, kGroundCell), node.stop, node.leaps);
    }

    double metresLeft(const LineNode& node) const {
        double metres = 0;
        for (std::size_t i = node.stop; i < m_stops.size(); ++i) {
            const Vec3 way = m_stops[i].point - (i == node.stop ? node.point : m_stops[i - 1].point);
            metres += std::abs(way.y) + length(flat(way)) / 4; // Much of the level part is walked.
        }
        return metres;
    }

    void push(const LineNode& node) {
        constexpr double kGreed = 3.5;
        constexpr double kLeapOwed = 3;
        if (m_closed.contains(keyOf(node))) return;
        m_queue.emplace(node.cost + kGreed * metresLeft(node) + kLeapOwed * (m_style.leaps - node.leaps),
                        m_nodes.size());
        m_nodes.push_back(node);
    }

    LineNode after(std::uint32_t parent, Pitch by, std::uint32_t place, double cost) const {
        const LineNode& from = m_nodes[parent];
        return {.by = by,
                .place = place,
                .point = place == kNoPlace ? from.point : m_crag.places()[place].point,
                .parent = parent,
                .stop = from.stop,
                .leaps = from.leaps + int(by == Pitch::Leap),
                .cost = from.cost + cost};
    }

    /// How many moves ago the line last had one of these, up to `most`.
    int movesSince(std::uint32_t index, std::initializer_list<Pitch> pitches, int most) const {
        int count = 0;
        for (; index != kNoPlace && count < most; index = m_nodes[index].parent, ++count)
            if (std::ranges::count(pitches, m_nodes[index].by) > 0) return count;
        return most;
    }

    void goOn(std::uint32_t index) {
        if (m_nodes[index].place == kNoPlace) return goOnFromGround(index);
        const LineNode node = m_nodes[index];
        for (const std::uint32_t place : anchorOf(node) && node.by != Pitch::Shimmy ? m_crag.placesOn(anchorOf(node))
                                                                                    : std::vector<std::uint32_t>())
            push(after(index, Pitch::Shimmy, place, distance(m_crag.places()[place].point, node.point) / 2));
        if (const auto top = m_crag.topOf(node.place)) {
            LineNode above = after(index, Pitch::Ground, kNoPlace, 0);
            above.point = *top;
            push(above);
        }
        const bool mayLeap = isLeapDue(index);
        const bool mayBeLong = isNew(node) && movesSince(index, {Pitch::Ledge, Pitch::Pipe}, 3) == 3;
        const bool mayBePipe = mayBeLong && movesSince(index, {Pitch::Pipe}, 12) == 12;
        const double range =
            std::max(mayLeap ? m_climb.leapSide : 0, m_climb.reach * (mayBeLong ? kLongestFeature : 1));
        for (const std::uint32_t place : m_crag.placesNear(node.point, range))
            if (const auto pitch = pitchTo(node, m_crag.places()[place], mayLeap, mayBeLong, mayBePipe))
                offer(index, *pitch, place);
    }

    void goOnFromGround(std::uint32_t index) {
        constexpr double kPerMetreWalked = 0.4;
        constexpr double kOutOfSight = 25; // For a wall that faces away from where the player stands.
        const LineNode node = m_nodes[index];
        const auto pushWalk = [&](LineNode next, const Vec3& to) {
            next.walksTo = to;
            next.cost += kPerMetreWalked * distance(node.point, to);
            if (m_crag.mayWalk(node.point, to)) push(next);
        };
        if (const RoutePlace& stop = m_stops[node.stop]; !stop.anchor) {
            LineNode there = after(index, Pitch::Ground, kNoPlace, 0);
            there.point = stop.point;
            ++there.stop;
            pushWalk(there, stop.point);
        }
        for (const Offer& crossing : m_crag.crossings()) {
            LineNode beyond = after(index, Pitch::Ground, kNoPlace, 1);
            beyond.point = crossing.to.point;
            beyond.crossed = crossing.anchor;
            pushWalk(beyond, crossing.from.point);
        }
        for (std::uint32_t i = 0; i < m_crag.places().size(); ++i)
            if (const HandPlace& place = m_crag.places()[i];
                place.ground && place.isEasyFromGround &&
                place.point.y - place.ground->y > m_crag.env().tuning.body.handHeight)
                pushWalk(after(index, Pitch::FromGround, i,
                               (place.anchor ? 1 : 3 + 12 * m_field[i]) +
                                   (dot(place.normal, node.point - place.point) < 0 ? kOutOfSight : 0)),
                         *place.ground);
    }

    /// The leaps are spread over the height, and none comes straight after another.
    bool isLeapDue(std::uint32_t index) const {
        const LineNode& node = m_nodes[index];
        const double share =
            std::abs(m_rise) < 4 * m_climb.reach ? 1 : (node.point.y - m_stops.front().point.y) / m_rise;
        return node.leaps < m_style.leaps && share >= (node.leaps + 0.6) / (m_style.leaps + 1.2) &&
               node.by != Pitch::Leap;
    }

    std::optional<Pitch> pitchTo(const LineNode& from, const HandPlace& to, bool mayLeap, bool mayBeLong,
                                 bool mayBePipe) const {
        const Vec3 way = to.point - from.point;
        const double share = length(way) / m_climb.reach;
        if (to.anchor && to.anchor == anchorOf(from)) return {};
        if (share <= m_style.longestReach)
            return to.anchor || share >= kShortestReach ? std::optional(Pitch::Reach) : std::nullopt;
        if (share < kOutOfReach) return {};
        if (mayBeLong && !to.anchor && share <= kLongestFeature &&
            dot(to.normal, m_crag.places()[from.place].normal) > 0.9) {
            if (std::abs(way.y) < 0.08 * length(way)) return Pitch::Ledge;
            if (mayBePipe && share > 2 && length(flat(way)) < 0.05 * way.y) return Pitch::Pipe;
        }
        const double difficulty = effortOfLeap(m_crag.env().tuning, length(way), way.y).difficulty;
        const bool fits =
            difficulty >= m_style.easiestLeap && difficulty <= m_style.hardestLeap && way.y > -m_climb.reach / 2;
        return mayLeap && fits && !to.ground ? std::optional(Pitch::Leap) : std::nullopt;
    }

    void offer(std::uint32_t index, Pitch pitch, std::uint32_t place) {
        const LineNode& from = m_nodes[index];
        const HandPlace& to = m_crag.places()[place];
        const Vec3& facing = m_crag.places()[from.place].normal;
        const Vec3 way = to.point - from.point;
        const double drift = dot(way, rightOf(facing));
        double cost = (0.6 + 5 * squared(m_field[place])) * m_dice.between(0.7, 1.3);
        if (pitch != Pitch::Pipe && std::abs(drift) < 0.5 * std::abs(way.y)) cost *= 2.5;
        if (drift * from.drift < 0) cost += 2;
        if (dot(facing, to.normal) < 0.7 && movesSince(index, {Pitch::FromGround}, 2) == 2)
            cost *= 0.7; // Round a corner.
        if (pitch == Pitch::Pipe) cost *= 4;
        if (pitch == Pitch::Ledge) cost = 0.3 * cost - (movesSince(index, {Pitch::Ledge}, 6) == 6 ? 3 : 0);
        if (to.anchor) cost = 0.3 * cost - (isNew(from) ? 2 : 0);
        LineNode next = after(index, pitch, place, cost);
        next.drift = drift;
        push(next);
    }

    /// Whether it would lie on top of an earlier part of the line, or give a way round one of its leaps.
    bool crowdsLine(const LineNode& node) const {
        const Vec3& begin = isLong(node.by) ? m_nodes[node.parent].point : node.point;
        bool isBeyondLeap = node.by == Pitch::Leap;
        for (std::uint32_t i = node.parent; i != kNoPlace && m_nodes[i].place != kNoPlace; i = m_nodes[i].parent) {
            const LineNode& old = m_nodes[i];
            const Vec3& oldBegin = isLong(old.by) ? m_nodes[old.parent].point : old.point;
            const double gap = std::min(distanceToSegment(node.point, oldBegin, old.point),
                                        distanceToSegment(old.point, begin, node.point));
            const bool isJoined = i == node.parent && isLong(node.by);
            const double ends = isLong(node.by) || isLong(old.by) ? 0.2 : 0;
            if (!isJoined && gap < m_climb.reach * (isBeyondLeap  ? kOutOfReach + ends
                                                    : isNew(node) ? 0.9 * kShortestReach + ends
                                                                  : 0))
                return true;
            isBeyondLeap = isBeyondLeap || old.by == Pitch::Leap;
        }
        const auto isNear = [&](const Vec3& entry) { return distance(entry, node.point) < 1.5 * m_climb.reach; };
        return isBeyondLeap &&
               (m_crag.places()[node.place].ground || (isNew(node) && std::ranges::any_of(m_sideEntries, isNear)));
    }

    /// The dear tests, which only the moves that come up get.
    bool isSound(const LineNode& node) {
        if (node.place != kNoPlace && (crowdsLine(node) || !m_crag.canHold(node.place))) return false;
        if (node.walksTo) return m_crag.canWalk(m_nodes[node.parent].point, *node.walksTo);
        if (isLong(node.by)) return m_crag.canJoin(m_nodes[node.parent].place, node.place);
        if (node.by != Pitch::Reach && node.by != Pitch::Leap) return true;
        const auto move = m_crag.moveBetween(m_nodes[node.parent].place, node.place);
        return move && (move->kind == MoveKind::Leap) == (node.by == Pitch::Leap) && move->kind != MoveKind::Drop;
    }

    Feature featureOf(const LineNode& node) const {
        constexpr double kPipeStandOff = 0.08; // In metres.
        const Vec3& normal = m_crag.places()[node.place].normal;
        if (!isLong(node.by)) return {"hold", {{node.point}, {normal}}};
        const Vec3& begin = m_nodes[node.parent].point;
        const Vec3 more = unit(node.point - begin) * (m_crag.env().tuning.ledge.minLength / 2);
        const Vec3 out = node.by == Pitch::Pipe ? normal * kPipeStandOff : Vec3{};
        return {node.by == Pitch::Pipe ? "pipe" : "ledge",
                {{begin - more + out, node.point + more + out}, {normal, normal}}};
    }

    FoundLine lineTo(std::uint32_t last, bool isWhole) const {
        FoundLine line{.isWhole = isWhole, .end = m_nodes[last].point};
        bool isPartOfNext = false;
        for (std::uint32_t i = last; i != kNoPlace; i = m_nodes[i].parent) {
            const LineNode& node = m_nodes[i];
            if (isNew(node) && !isPartOfNext) line.features.push_back(featureOf(node));
            for (const AnchorRef anchor : {anchorOf(node), node.crossed})
                if (anchor && std::ranges::count(line.used, anchor) == 0) line.used.push_back(anchor);
            isPartOfNext = isLong(node.by);
        }
        std::reverse(line.features.begin(), line.features.end());
        return line;
    }

    // As shares of `climb.reach`.
    static constexpr double kShortestReach = 0.6;
    static constexpr double kOutOfReach = 1.15;
    static constexpr double kLongestFeature = 2.8;

    using Entry = std::pair<double, std::uint32_t>;
    Crag& m_crag;
    std::span<const RoutePlace> m_stops;
    std::span<const Vec3> m_sideEntries;
    const decltype(Tuning::climb)& m_climb;
    std::uint64_t m_seed;
    explore::Dice m_dice;
    double m_rise;
    LineStyle m_style;
    std::vector<double> m_field; ///< For each place.
    std::vector<LineNode> m_nodes;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> m_queue;
    std::unordered_set<explore::Key> m_closed;
};

} // namespace

FoundLine findLine(Crag& crag, std::span<const RoutePlace> stops, Grade grade, std::uint64_t seed,
                   std::span<const Vec3> sideEntries) {
    return LineSearch(crag, stops, grade, seed, sideEntries).run();
}

} // namespace piton
