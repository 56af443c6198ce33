#include "authoring/bake/action_runs.hpp"

#include "authoring/bake/lean.hpp"
#include "authoring/bake/measures.hpp"
#include "runtime/rules/detect.hpp"
#include "runtime/rules/footing.hpp"
#include "runtime/rules/grip.hpp"

namespace piton {
namespace {

void joinEqualRuns(std::vector<Run>& runs) {
    std::size_t count = 0;
    for (const Run& run : runs) {
        if (count > 0 && runs[count - 1].bits == run.bits)
            runs[count - 1].end = run.end;
        else
            runs[count++] = run;
    }
    runs.resize(count);
}

/// Whether the input for this action works all along a run that lacks it, because the move shifts to one side.
bool isPlayedAside(const Run& run, Actions action, const Line& line, const Env& env) {
    const bool hangs = run.bits & kHang;
    for (const double fraction : {0.5, 0.2, 0.8}) {
        Ledge ledge = ledgeAt(env.tuning, line.at(mix(run.begin, run.end, fraction)));
        ledge.allowed = action;
        const auto footing = hangs ? Footing{hangingFeet(env, ledge)}
                                   : standBelow(env, ledge.point, ledge.normal, env.tuning.mantle.maxHeight);
        // Where nobody can stand, nobody is refused.
        if (footing && !planOver(env, ledge,
                                 {.feet = footing->feet,
                                  .facing = -ledge.normal,
                                  .actions = hangs ? kFromHold : kAllActions,
                                  .isOffGround = hangs}))
            return false;
    }
    return true;
}

/// Fills each gap in a crossing that is narrower than the body, if the move gets round it.
void closeGaps(std::vector<Run>& runs, Actions action, const Line& line, const Env& env) {
    for (std::size_t first = 1; first + 1 < runs.size(); ++first) {
        if ((runs[first].bits & action) || !(runs[first - 1].bits & action)) continue;
        std::size_t last = first;
        while (last + 1 < runs.size() && !(runs[last + 1].bits & action)) ++last;
        if (last + 1 == runs.size() || runs[last].end - runs[first].begin >= 2 * env.tuning.body.radius) continue;
        const std::span gap = std::span(runs).subspan(first, last + 1 - first);
        const auto isFilled = [&](const Run& run) {
            return (action != kClimbOver || !(run.bits & (kMantle | kVault))) && isPlayedAside(run, action, line, env);
        };
        if (std::all_of(gap.begin(), gap.end(), isFilled))
            for (Run& run : gap) run.bits = Actions((run.bits & ~kClimbOver) | action);
    }
}

/// The actions that a short run is better off with, between neighbours that have `before` and `after`.
Actions actionsOfCrumb(const Run& run, Actions before, Actions after, const Line& line, const Env& env) {
    const Tuning& tuning = env.tuning;
    const bool isSliver = run.length() < tuning.bake.minHoldLength;
    const bool isUnderTwoHands = run.length() < tuning.ledge.minLength;
    const Actions own = isUnderTwoHands ? run.bits & Actions(~kClimbOver) : run.bits;
    for (const Actions other : {std::max(before, after), std::min(before, after)}) {
        // A window over a cornice is the one way in, so it stays.
        const bool losesWayUp = other == kHang && own != kHang && !isSliver;
        if (!other || (other & ~own) || losesWayUp) continue;
        // Without the hang, what is left must be done from the ground.
        const Ledge middle = ledgeAt(tuning, line.around((run.begin + run.end) / 2));
        if (!(own & ~other & kHang) || isSliver || judgeFromGround(env, middle, other).actions() == other) return other;
    }
    // The stub at the end of a ledge, where a wall has begun to crowd it, adds nothing that the ledge lacks.
    const bool isStub = isUnderTwoHands && (!before || !after) && (own & ~(before | after)) == 0;
    return isSliver || isStub ? 0 : own;
}

/// A place to climb over does not cut a longer ledge that is only hung from. The input for it works all the same.
void dropLesserClimbOvers(std::vector<Run>& runs) {
    for (std::size_t i = 0; i < runs.size(); ++i)
        for (const std::size_t other : {i - 1, i + 1})
            if (other < runs.size() && runs[i].bits == (kHang | kClimbOver) && runs[other].bits == kHang &&
                runs[other].length() > runs[i].length())
                runs[i].bits = kHang;
}

} // namespace

void tidyRuns(std::vector<Run>& runs, const Line& line, const Env& env, double tilt) {
    Line leaning = tilt > 0 ? line : Line{};
    for (cooked::Knot& knot : leaning.knots) knot.normal = tilted(knot.normal, tilt);
    for (const Actions action : kCrossings) closeGaps(runs, action, tilt > 0 ? leaning : line, env);
    joinEqualRuns(runs);
    dropLesserClimbOvers(runs);
    joinEqualRuns(runs);
    if (line.closed && runs.size() > 1 && runs.front().bits == runs.back().bits) {
        runs.back().end += runs.front().length();
        runs.erase(runs.begin());
    }
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const Actions before = i > 0 ? runs[i - 1].bits : 0;
        const Actions after = i + 1 < runs.size() ? runs[i + 1].bits : 0;
        const bool isAlone = runs[i].bits != before && runs[i].bits != after;
        if (runs[i].bits && isAlone && runs[i].length() < 2 * env.tuning.body.radius)
            runs[i].bits = actionsOfCrumb(runs[i], before, after, line, env);
    }
    joinEqualRuns(runs);
}

} // namespace piton
