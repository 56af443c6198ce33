#include "authoring/bake/ledges.hpp"

#include "authoring/bake/action_runs.hpp"
#include "authoring/bake/lean.hpp"
#include "authoring/bake/measures.hpp"
#include "authoring/bake/runs.hpp"
#include "runtime/document/box_tree.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/rules/footing.hpp"
#include "runtime/rules/grip.hpp"

namespace piton {
namespace {

double hangLengthOf(std::span<const Run> runs) {
    double metres = 0;
    for (const Run& run : runs) metres += run.bits & kHang ? run.length() : 0;
    return metres;
}

/// Whether a wall stands so close behind the lip that nothing can get over it here.
bool isTrimOnWall(const Env& env, const Ledge& ledge) {
    const Vec3 chest = ledge.point + up(env.tuning.body.crouchHeight - env.tuning.body.radius);
    return env.ray(chest, chest - ledge.normal * env.tuning.body.radius).has_value();
}

struct LedgeFinder {
    const Chain& chain;
    const Env& env;
    Tally& tally;
    double tilt = 0; ///< Of the chain's normals.

    const Tuning& tuning() const { return env.tuning; }
    /// A crossing on an anchor that is not hung from must be made from the ground.
    Judgement judge(const AnchorPoint& at, Actions actions) const {
        Ledge ledge = ledgeAt(env.tuning, at);
        ledge.allowed = actions;
        return actions & kHang ? judgeMoves(env, ledge) : judgeFromGround(env, ledge, actions);
    }

    bool slipsAt(const AnchorPoint& at) const {
        return checkGripOf(env, ledgeAt(env.tuning, at), LipSource::Baked).has_value();
    }

    /// A smoothed line is not the edge that the grip was tested on. It has lost it where neither hand holds.
    bool hasLostGrip(double along) const {
        const double hand = tuning().ledge.minLength / 2;
        return chain.isRough && slipsAt(chain.line.at(along)) && slipsAt(chain.line.around(along - hand)) &&
               slipsAt(chain.line.around(along + hand));
    }

    void refuse(const Line& stretch, const Refusal& refusal) const {
        for (std::size_t i = 1; i < stretch.knots.size(); ++i)
            tally.refuse(stretch.knots[i - 1].point, stretch.knots[i].point, refusal);
    }

    std::uint32_t partAt(double along) const {
        if (along > chain.line.length()) along -= chain.line.length();
        return std::partition_point(chain.parts.begin() + 1, chain.parts.end(),
                                    [&](const auto& part) { return part.first <= along; })[-1]
            .second;
    }

    static LipSpan spanOf(const Line& line) {
        return {line.at(0), line.at(line.length() / 2), line.at(line.length()), line.length()};
    }

    std::optional<AnchorDoc> anchorOn(const Line& stretch, Actions actions) const {
        const Tuning& t = tuning();
        if (const auto refusal = checkWorthAnAnchor(env, spanOf(chain.line), spanOf(stretch), actions)) {
            refuse(stretch, *refusal);
            return {};
        }
        const bool isHold = isHoldSized(t, spanOf(chain.line), spanOf(stretch), actions);
        const AnchorPoint middle = stretch.at(stretch.length() / 2);

        // Smoothing has used up part of the tolerance.
        const double tolerance = chain.isRough ? t.bake.tolerance / 2 : t.bake.tolerance;
        Curve curve = isHold ? Curve{{middle.point}, {middle.normal}} : fitCurve(stretch, tolerance);
        if (tilt > 0)
            for (Vec3& normal : curve.normals) normal = tilted(normal, actions & kHang ? tilt : 0);
        AnchorDoc anchor{.type = isHold ? "hold" : "ledge", .curve = rounded(curve)};
        // Asked once more on the anchor as it will be stored, until each action has held at a place where `validate`
        // asks.
        const std::vector<AnchorPoint> samples = samplesOf(Line::of(anchor.curve), t);
        const AnchorPoint at = samples[samples.size() / 2];
        const Judgement judgement = judge(at, actions);
        anchor.actions = actions & judgement.actions();
        for (std::size_t i = 0; i < samples.size() && !isHold && anchor.actions != actions; ++i)
            anchor.actions |= actions & judge(samples[i], actions).actions();
        if (!anchor.actions || (isHold && !(anchor.actions & kHang))) {
            refuse(stretch, judgement.hang.refusal());
            return std::nullopt;
        }
        const auto slips = [&](const AnchorPoint& sample) { return slipsAt(sample); };
        if ((chain.isRough || isHold) && std::all_of(samples.begin(), samples.end(), slips)) return std::nullopt;
        const Verdict<Move>& crossing = judgement.crossing(anchor.actions & kMantle ? kMantle : anchor.actions);
        const bool startsBehindShell = !(anchor.actions & kHang) && crossing && isBehindShell(env, crossing->start);
        if (startsBehindShell || isBuried(env, *findType(env.context.profile, "ledge"), at)) {
            refuse(stretch, {.rule = Rule::Buried, .at = at.point});
            return std::nullopt;
        }
        anchor.height = rounded(measureHeight(env, at.point, heading(at.normal)), 100);
        anchor.depth = rounded(measureTop(env, at.point, heading(at.normal), t.vault.maxDepth + t.body.radius), 100);
        return anchor;
    }

    bool hangsBehindShell(const AnchorPoint& at) const {
        return isBehindShell(env, hangingFeet(env, ledgeAt(env.tuning, at)));
    }

    /// Whether the hang leads from one side of the level's shell to the other, through a gap in it.
    bool crossesShell(const Run& run) const {
        const int gaps = int(std::ceil(run.length() / (3 * tuning().bake.spacing)));
        const auto isBehindAt = [&](int i) {
            return hangsBehindShell(chain.line.at(mix(run.begin, run.end, double(i) / gaps)));
        };
        if (!(run.bits & kHang) || run.length() < tuning().ledge.minLength) return false;
        const bool first = isBehindAt(0);
        for (int i = 1; i <= gaps; ++i)
            if (isBehindAt(i) != first) return true;
        return false;
    }

    /// Whether one end of a long run is inside a solid. Its middle is asked about when it becomes an anchor.
    bool entersSolid(const Run& run) const {
        // From each end, in metres: a ledge often ends right at a wall.
        constexpr double kInset = 0.5;
        const auto isInsideAt = [&](double along) {
            const AnchorPoint at = chain.line.at(along);
            return areHandsInSolid(env, at.point, at.normal);
        };
        return run.bits && run.length() > 4 * kInset &&
               (isInsideAt(run.begin + kInset) || isInsideAt(run.end - kInset));
    }

    /// Asking at every place whether it is buried is dear, so that is done only where it would cut a ledge.
    std::vector<Run> runsOfActions(Refusal& refusal, std::vector<Ledge>& crowded, bool mindsBurial) const {
        const Line& line = chain.line;
        const auto judgeAndNote = [&](const Ledge& ledge) {
            Judgement judgement = judgeMoves(env, ledge);
            if (!judgement.hang && isCrowdedByWall(env, ledge, judgement.hang.refusal())) crowded.push_back(ledge);
            return judgement;
        };
        const auto actionsAt = [&](double along) {
            const AnchorPoint at = line.at(along);
            const Ledge ledge = ledgeAt(env.tuning, at);
            const Judgement judgement = judgeAndNote(ledge);
            if (mindsBurial && isOutOfReach(env, ledge, judgement)) {
                refusal = {.rule = Rule::Buried, .at = at.point};
                return Actions{};
            }
            if (judgement.actions() && hasLostGrip(along)) return Actions{};
            if (!judgement.actions())
                refusal = judgement.mantle.refusal().rule == Rule::NoFooting ? judgement.hang.refusal()
                                                                             : judgement.mantle.refusal();
            return judgement.actions();
        };
        // A change of actions is placed to about a finger's length, and a dropout that is one such step long is
        // rounding.
        constexpr double kResolution = 0.05;
        constexpr double kFlicker = 0.055;
        // What spoils a crossing for less than a body's width is passed by shifting, so crossings need fewer samples.
        // But a window gives a mantle for less than that, and a hang has no such way round.
        const auto stillHolds = [&](double along, Actions actions) {
            Ledge ledge = ledgeAt(env.tuning, line.at(along));
            if (mindsBurial) return false;
            if (!(actions & ~kHang) && !isTrimOnWall(env, ledge)) {
                ledge.allowed = kHang | kMantle | kVault;
                return judgeAndNote(ledge).actions() == actions;
            }
            const auto hang = planHang(env, ledge);
            if (!hang && isCrowdedByWall(env, ledge, hang.refusal())) crowded.push_back(ledge);
            return bool(hang) == bool(actions & kHang);
        };
        const double spacing = tuning().bake.spacing;
        const int stride =
            std::max(1, int(2 * std::min(tuning().move.sideShift, tuning().body.radius) / spacing + kSkin));
        return findRuns(line.length(),
                        {.spacing = spacing, .resolution = kResolution, .flicker = kFlicker, .stride = stride},
                        actionsAt, stillHolds);
    }

    /// A lip that is too short for a ledge is a hold or nothing. Most are nothing, so the cheap questions come first.
    std::vector<Found> findHold() const {
        const Line& line = chain.line;
        const Ledge middle = ledgeAt(env.tuning, line.at(line.length() / 2));
        const auto hang = planHang(env, middle);
        if (!hang) refuse(line, hang.refusal());
        auto anchor = !hang ? std::nullopt : anchorOn(line, kHang | kMantle | kVault);
        return anchor ? std::vector<Found>{{std::move(*anchor), partAt(line.length() / 2)}} : std::vector<Found>{};
    }

    std::vector<Found> find() const {
        const Line& line = chain.line;
        if (line.length() < tuning().bake.minHoldLength) return {};
        if (line.length() < tuning().ledge.minLength - kSkin) return findHold();
        Refusal refusal;
        std::vector<Ledge> crowded;
        std::vector<Run> runs = runsOfActions(refusal, crowded, false);
        if (const double wanted = tilt == 0 ? findTilt(chain, crowded, env) : 0; wanted > 0) {
            Chain leaning = chain;
            for (cooked::Knot& knot : leaning.line.knots) knot.normal = tilted(knot.normal, wanted);
            const LedgeFinder further{leaning, env, tally, wanted};
            if (hangLengthOf(further.runsOfActions(refusal, crowded, false)) > hangLengthOf(runs))
                return further.find();
        }
        if (std::any_of(runs.begin(), runs.end(),
                        [&](const Run& run) { return crossesShell(run) || entersSolid(run); }))
            runs = runsOfActions(refusal, crowded, true);
        tidyRuns(runs, line, env);
        std::vector<Found> found;
        for (const Run& run : runs) {
            const Line stretch = runs.size() == 1 ? line : line.part(run.begin, run.end);
            if (!run.bits && refusal.rule != Rule::NothingAhead) refuse(stretch, refusal);
            if (auto anchor = run.bits ? anchorOn(stretch, run.bits) : std::nullopt)
                found.push_back({std::move(*anchor), partAt((run.begin + run.end) / 2)});
        }
        return found;
    }
};

/// A hold that a ledge runs right up to, such as a chamfer or the end of a thin wall, adds nothing but clutter.
void dropHoldsOnLedges(std::vector<Found>& found, const Tuning& tuning) {
    std::vector<Vec3> ends;
    for (const auto& [anchor, part] : found)
        if (anchor.curve.shape() != Shape::Point && (anchor.actions & kHang))
            ends.insert(ends.end(), {anchor.curve.points.front(), anchor.curve.points.back()});
    std::vector<Box> boxes;
    boxes.reserve(ends.size());
    for (const Vec3 end : ends) boxes.push_back({end, end});
    const BoxIndex index(boxes);
    // A hold's point is at its middle, so this takes in those of up to 0.6 of the shortest ledge.
    constexpr double kReachInLedgeLengths = 0.3;
    const double reach = kReachInLedgeLengths * tuning.ledge.minLength;
    std::erase_if(found, [&](const Found& hold) {
        bool touches = false;
        const Vec3 point = hold.anchor.curve.points.front();
        if (hold.anchor.curve.shape() == Shape::Point)
            index.search(Box::around(point, reach),
                         [&](std::uint32_t i) { touches = touches || distance(ends[i], point) <= reach; });
        return touches;
    });
}

} // namespace

std::vector<Found> findLedges(std::span<const Chain> chains, const Env& env, Tally& tally, const Jobs& jobs) {
    std::vector<Found> found = jobs.gather<Found>(
        chains.size(),
        [&](std::size_t i) {
            return LedgeFinder{chains[i], env, tally}.find();
        },
        "judging ledges");
    dropHoldsOnLedges(found, env.tuning);
    return found;
}

} // namespace piton
