#include "authoring/bake/weave.hpp"

#include "authoring/bake/box_index.hpp"
#include "authoring/bake/grip_line.hpp"
#include "runtime/rules/grip.hpp"
#include "runtime/rules/odd_tops.hpp"

#include <numeric>
#include <utility>

namespace piton {
namespace {

// A hand's measures, in metres.
/// The longest stretch with no lip that the hands pass, so long as there is something under them.
constexpr double kLongestGap = 0.3;
/// On a rounded shoulder the lips are scattered over a band this wide.
constexpr double kWidestShoulder = 0.4;
/// Since it slants, it lies within this much of a lip along each axis.
constexpr double kShoulderBox = 0.3;
/// A chain must lead at least this far on.
constexpr double kLeastAdvance = 0.01;

/// A stretch of a chain, in metres along it.
struct Stretch {
    std::uint32_t chain = 0;
    double begin = 0, end = 0;

    double length() const { return end - begin; }
};

BoxIndex indexOfChains(std::span<const Chain> chains) {
    std::vector<Box> boxes(chains.size());
    for (std::size_t i = 0; i < chains.size(); ++i)
        for (const cooked::Knot& knot : chains[i].line.knots) boxes[i].add(knot.point);
    return BoxIndex(boxes);
}

/// The end of a line that is being grown.
struct Tip {
    Vec3 point;
    Vec3 way; ///< In which it grows.
    bool isForward = true;

    double ahead(const Vec3& other) const { return dot(other - point, way); }
    double aside(const Vec3& other) const { return length(withoutPart(other - point, way)); }
};

/// The stretches that make up one line, in order.
struct Thread {
    std::vector<Stretch> stretches;
    bool closed = false;
};

class Weaver {
public:
    Weaver(std::span<const Chain> chains, std::span<const std::uint32_t> kinds, const Env& env)
        : m_chains(chains), m_kinds(kinds), m_index(indexOfChains(chains)), m_env(env),
          m_window(env.tuning.ledge.minLength) {
        for (std::uint32_t i = 0; i < chains.size(); ++i) m_free.push_back({i, 0, chains[i].line.length()});
    }

    /// The longest chains are the surest of their direction, so lines grow from them first. One that is too short
    /// for a hold starts none.
    std::vector<Thread> weave(bool growsCleanChains, const Jobs& jobs) {
        const std::vector<std::uint8_t> mayGrow = findGrowing(growsCleanChains, jobs);
        std::vector<std::uint32_t> order(m_chains.size());
        std::iota(order.begin(), order.end(), 0);
        std::stable_sort(order.begin(), order.end(),
                         [&](std::uint32_t a, std::uint32_t b) { return m_free[a].length() > m_free[b].length(); });
        std::vector<Thread> threads;
        for (const std::uint32_t seed : order) {
            if (m_free[seed].length() < m_env.tuning.bake.minHoldLength) continue;
            if (!growsCleanChains && !m_chains[seed].isRough) continue;
            Thread thread{{take(seed)}, m_chains[seed].line.closed};
            if (mayGrow[seed]) {
                grow(thread, true);
                grow(thread, false);
            }
            if (thread.stretches.size() > 1 || m_chains[seed].isRough) clearAlong(thread);
            threads.push_back(std::move(thread));
        }
        for (const Stretch& left : m_free)
            if (left.length() >= m_env.tuning.bake.minHoldLength)
                threads.push_back({{left}, m_chains[left.chain].line.closed});
        return threads;
    }

private:
    /// Most chains end at corners, with nothing to join. That is found on all threads, since weaving takes one.
    std::vector<std::uint8_t> findGrowing(bool growsCleanChains, const Jobs& jobs) {
        return jobs.gather<std::uint8_t>(m_chains.size(), [&](std::size_t i, std::vector<std::uint8_t>& all) {
            const auto hasSequel = [&](bool isForward) {
                const Stretch own = m_free[i];
                return findSequel(own.chain, tipOf(std::span(&own, 1), isForward)).has_value();
            };
            all.push_back(m_chains[i].isRough || (growsCleanChains && (hasSequel(true) || hasSequel(false))));
        });
    }

    Stretch take(std::uint32_t chain) { return std::exchange(m_free[chain], {chain}); }

    /// Calls `visit` with what is free of each open chain in the box that is of the same kind as `own`.
    template <class Visit>
    void forEachFreeNear(const Box& box, std::uint32_t own, const Visit& visit) {
        const auto kindOf = [&](std::uint32_t i) { return m_kinds[m_chains[i].parts[0].second]; };
        m_index.search(box, [&](std::uint32_t i) {
            if (m_free[i].length() > 0 && !m_chains[i].line.closed && kindOf(i) == kindOf(own)) visit(m_free[i]);
        });
    }

    /// The point `metres` into a stretch, for one who goes forwards or backwards along it.
    Vec3 pointIn(const Stretch& stretch, double metres, bool isForward) const {
        metres = std::min(metres, stretch.length());
        return m_chains[stretch.chain].line.pointAt(isForward ? stretch.begin + metres : stretch.end - metres);
    }

    /// Its direction is taken over the width of two hands, so that one facet does not steer it.
    template <class Stretches>
    Tip tipOf(const Stretches& stretches, bool isForward) const {
        const std::size_t count = stretches.size();
        const auto fromTip = [&](std::size_t i) { return stretches[isForward ? count - 1 - i : i]; };
        const Vec3 point = pointIn(fromTip(0), 0, !isForward);
        Vec3 behind = point;
        for (std::size_t i = 0; i < count && distance(behind, point) < m_window - kLeastAdvance; ++i) {
            const double covered = distance(pointIn(fromTip(i), 0, !isForward), point);
            behind = pointIn(fromTip(i), std::max(0.0, m_window - covered), !isForward);
        }
        return {point, unit(point - behind), isForward};
    }

    /// What is left of a stretch beyond the tip.
    Stretch partBeyond(Stretch stretch, const Tip& tip) const {
        const double nearest = std::clamp(m_chains[stretch.chain].line.nearest(tip.point), stretch.begin, stretch.end);
        (tip.isForward ? stretch.begin : stretch.end) = nearest;
        return stretch;
    }

    /// Whether two lips lie on one rounded shoulder: one is further in and higher up, with the surface close all the
    /// way. Between two ledges, one set back above the other, there is a hollow.
    bool sharesShoulder(const Vec3& point, const Vec3& other, const Vec3& way, const Vec3& normal) const {
        constexpr double kLeastSlant = 0.3; // Of both the rise and the setback, in one metre across.
        const Vec3 across = withoutPart(other - point, way);
        const double width = length(across);
        const double inwards = -dot(across, normal) * std::copysign(1.0, across.y);
        if (width > kWidestShoulder || std::min(inwards, std::abs(across.y)) < kLeastSlant * width) return false;
        const Vec3 middle = other - across / 2;
        return m_env.overlap({middle, middle, width / 5}).has_value();
    }

    /// How badly a stretch continues the line, in metres. Nothing where it does not at all.
    std::optional<double> costOf(const Stretch& stretch, const Tip& tip) const {
        const Vec3 entry = pointIn(stretch, 0, tip.isForward);
        const Vec3 further = pointIn(stretch, m_window, tip.isForward);
        const bool isScrap = stretch.length() < m_window;
        // A scrap of lip, or a rough chain, may run further from the line than a clean one.
        const double leastRun =
            isScrap || m_chains[stretch.chain].isRough ? kSameSideDot : cosDegrees(m_env.tuning.bake.cornerAngle);
        if (stretch.length() <= 0 || tip.ahead(further) < kLeastAdvance || tip.ahead(entry) < -kHalfHand ||
            tip.ahead(entry) > kLongestGap || dot(unit(further - entry), tip.way) < leastRun)
            return {};
        const Vec3 normal = -rightOf(heading(tip.isForward ? tip.way : -tip.way));
        const bool isInLine =
            tip.aside(entry) <= kHand && (!isScrap || tip.aside(further) <= kHand + stretch.length() / 4);
        if (!isInLine && !sharesShoulder(tip.point, isScrap ? further : entry, tip.way, normal)) return {};
        return distance(entry, tip.point) + tip.aside(entry) + tip.aside(further) - distance(entry, further) / 2;
    }

    /// Whether there is something to hold all the way between two lips, with room for the fingers.
    bool isBridged(const Vec3& from, const Vec3& to, const Vec3& way) const {
        const double gap = dot(to - from, way);
        if (gap < kHalfHand) return true;
        const double room = m_env.tuning.ledge.fingerRoom;
        const Vec3 over = up(room + std::abs(to.y - from.y) / 2);
        if (m_env.ray(from + over, to + over)) return false;
        const int places = int(gap / kHalfHand);
        for (int i = 1; i <= places; ++i) {
            const Vec3 place = mix(from, to, double(i) / (places + 1));
            if (!m_env.overlap({place, place, kHalfHand})) return false;
        }
        return true;
    }

    std::optional<Stretch> findSequel(std::uint32_t own, const Tip& tip) {
        std::vector<std::pair<double, Stretch>> sequels;
        const Box ahead = Box::between(tip.point, tip.point + tip.way * kLongestGap).grown(kShoulderBox);
        forEachFreeNear(ahead, own, [&](const Stretch& free) {
            if (free.chain == own) return;
            const auto& knots = m_chains[free.chain].line.knots;
            const Vec3 chord = (knots.back().point - knots.front().point) * (tip.isForward ? 1 : -1);
            // Most are straight and run some other way, which is quickly seen.
            if (knots.size() == 2 && dot(chord, tip.way) < kSameSideDot * knots.back().along) return;
            const Stretch beyond = partBeyond(free, tip);
            if (const auto cost = costOf(beyond, tip)) sequels.emplace_back(*cost, beyond);
        });
        std::sort(sequels.begin(), sequels.end(), [](const auto& a, const auto& b) {
            return std::pair(a.first, a.second.chain) < std::pair(b.first, b.second.chain);
        });
        for (const auto& [cost, stretch] : sequels)
            if (isBridged(tip.point, pointIn(stretch, 0, tip.isForward), tip.way)) return stretch;
        return {};
    }

    /// Whether the line has come round to its own start. If so, the start is cut back to the tip.
    bool closeLoop(Thread& thread, const Tip& tip) const {
        if (!tip.isForward || thread.stretches.size() < 2) return false;
        const Stretch start = partBeyond(thread.stretches.front(), tip);
        const Vec3 entry = pointIn(start, 0, true);
        const bool isAtStart =
            start.begin - thread.stretches.front().begin < kLongestGap && distance(entry, tip.point) <= kWidestShoulder;
        if (!isAtStart || !costOf(start, tip) || !isBridged(tip.point, entry, tip.way)) return false;
        thread.stretches.front() = start;
        return true;
    }

    void grow(Thread& thread, bool isForward) {
        // A scrap that turns away at the very end is a chamfer, or the start of the next side.
        std::vector<Stretch> doubtful;
        Tip sure;
        while (!thread.closed) {
            const Tip tip = tipOf(thread.stretches, isForward);
            if (doubtful.empty()) sure = tip;
            thread.closed = closeLoop(thread, tip);
            const auto sequel = thread.closed ? std::nullopt : findSequel(thread.stretches[0].chain, tip);
            if (!sequel) break;
            doubtful.push_back(take(sequel->chain));
            const Vec3 run = pointIn(*sequel, 0, !isForward) - sure.point;
            if (length(run) >= m_window || dot(unit(run), sure.way) > kSameWallDot) doubtful.clear();
            thread.stretches.insert(isForward ? thread.stretches.end() : thread.stretches.begin(), *sequel);
        }
        if (thread.closed) return;
        const auto count = std::ptrdiff_t(doubtful.size());
        const auto first = isForward ? thread.stretches.end() - count : thread.stretches.begin();
        thread.stretches.erase(first, first + count);
        for (const Stretch& stretch : doubtful) m_free[stretch.chain] = stretch;
    }

    /// Takes from each free chain the ends that lie along this line.
    void clearAlong(const Thread& thread) {
        for (const Stretch& stretch : thread.stretches) {
            const Line line = m_chains[stretch.chain].line.part(stretch.begin, stretch.end);
            Box box;
            for (const cooked::Knot& knot : line.knots) box.add(knot.point);
            forEachFreeNear(box.grown(kShoulderBox), stretch.chain, [&](Stretch& free) { clearBeside(free, line); });
        }
    }

    void clearBeside(Stretch& free, const Line& line) const {
        const Line& own = m_chains[free.chain].line;
        const bool isScrap = own.length() < m_window;
        const auto isBeside = [&](double along) {
            const AnchorPoint here = own.at(along);
            const AnchorPoint there = line.at(line.nearest(here.point));
            // The far side of a thin wall faces the other way, and the next side of a corner lies past the end.
            const double facing = dot(here.normal, there.normal);
            const bool isAbreast = std::abs(dot(here.point - there.point, there.tangent)) < kSamePlace;
            if (isScrap ? facing < -kSameSideDot : facing < kSameSideDot || !isAbreast) return false;
            return distance(here.point, there.point) <= kSameLip ||
                   (isAbreast && sharesShoulder(there.point, here.point, there.tangent, there.normal));
        };
        while (free.length() > 0 && isBeside(free.begin)) free.begin += kSamePlace;
        while (free.length() > 0 && isBeside(free.end)) free.end -= kSamePlace;
    }

    std::span<const Chain> m_chains;
    std::span<const std::uint32_t> m_kinds;
    BoxIndex m_index;
    std::vector<Stretch> m_free; ///< For each chain, what no line has taken yet.
    const Env& m_env;
    double m_window;
};

/// Takes the line on to a point, over whatever lies in the gap.
void bridgeTo(Line& line, const Vec3& point, const Env& env) {
    const cooked::Knot last = line.knots.back();
    const int places = int(distance(last.point, point) / kHalfHand);
    for (int i = 1; i <= places; ++i)
        line.add(nearSurface(env, mix(last.point, point, double(i) / (places + 1))), last.normal);
}

/// The thread's stretches, end to end.
Chain joined(const Thread& thread, std::span<const Chain> chains, const Env& env) {
    Chain whole{{{}, thread.closed}, {}, thread.stretches.size() > 1};
    for (const Stretch& stretch : thread.stretches) {
        const Chain& chain = chains[stretch.chain];
        if (!whole.line.knots.empty()) bridgeTo(whole.line, chain.line.pointAt(stretch.begin), env);
        const double start = whole.line.knots.empty() ? 0 : whole.line.length();
        for (const auto& [along, part] : chain.parts)
            if (along < stretch.end) whole.parts.emplace_back(start + std::max(0.0, along - stretch.begin), part);
        for (const cooked::Knot& knot : chain.line.part(stretch.begin, stretch.end).knots)
            whole.line.add(knot.point, knot.normal);
        whole.isRough = whole.isRough || chain.isRough;
    }
    if (thread.closed) whole.line.add(whole.line.knots[0].point, whole.line.knots[0].normal);
    return whole;
}

bool isRowOfSpikes(const Thread& thread, std::span<const Chain> chains) {
    double lip = 0;
    double gaps = 0;
    const Stretch* last = nullptr;
    for (const Stretch& stretch : thread.stretches) {
        lip += stretch.length();
        if (last)
            gaps += distance(chains[last->chain].line.pointAt(last->end),
                             chains[stretch.chain].line.pointAt(stretch.begin));
        last = &stretch;
    }
    return lip < kLeastShareOfTop * (lip + gaps);
}

std::vector<Chain> weaveOnce(std::vector<Chain> chains, std::span<const std::uint32_t> kinds, const Env& env,
                             bool growsCleanChains, const Jobs& jobs) {
    const std::vector<Thread> threads = Weaver(chains, kinds, env).weave(growsCleanChains, jobs);
    return jobs.gather<Chain>(threads.size(), [&](std::size_t i, std::vector<Chain>& woven) {
        if (isRowOfSpikes(threads[i], chains)) return;
        const Stretch& first = threads[i].stretches.front();
        Chain& seed = chains[first.chain];
        const bool isWhole = threads[i].stretches.size() == 1 && first.length() == seed.line.length();
        woven.push_back(isWhole ? std::move(seed) : joined(threads[i], chains, env));
    });
}

} // namespace

std::vector<Chain> weaveChains(std::vector<Chain> chains, std::span<const std::uint32_t> kinds, const Env& env,
                               const Jobs& jobs) {
    // Two lines that grew from different seeds may meet end to end. The second round joins those.
    chains = weaveOnce(std::move(chains), kinds, env, true, jobs);
    if (std::any_of(chains.begin(), chains.end(), [](const Chain& chain) { return chain.isRough; }))
        chains = weaveOnce(std::move(chains), kinds, env, false, jobs);
    return jobs.gather<Chain>(chains.size(), [&](std::size_t i, std::vector<Chain>& lines) {
        if (!chains[i].isRough || chains[i].line.length() < env.tuning.ledge.minLength)
            lines.push_back(std::move(chains[i]));
        else
            for (Chain& line : gripLinesAlong(chains[i], env)) lines.push_back(std::move(line));
    });
}

} // namespace piton
