#include "authoring/bake/ledges.hpp"

#include "authoring/bake/action_runs.hpp"
#include "authoring/bake/box_index.hpp"
#include "authoring/bake/lean.hpp"
#include "authoring/bake/lip_scan.hpp"
#include "authoring/bake/measures.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/rules/grip.hpp"
#include "runtime/rules/ornament.hpp"

namespace piton {
namespace {

struct LedgeFinder {
    const Chain& chain;
    const Env& env;
    Tally& tally;

    const Tuning& tuning() const { return env.tuning; }

    /// A crossing on an anchor that is not hung from must be made from the ground. The grip is asked about again,
    /// since it was tested at other places, and on the mesh's edges.
    Judgement judge(const AnchorPoint& at, Actions actions) const {
        Ledge ledge = ledgeAt(env.tuning, at);
        ledge.allowed = actions;
        if (const auto slip = checkGripOf(env, ledge, LipSource::Baked)) return Judgement::refusing(*slip);
        return actions & kHang ? judgeMoves(env, ledge) : judgeFromGround(env, ledge, actions);
    }

    bool isOutOfPlay(const AnchorPoint& at, Actions actions, const Judgement& judgement) const {
        const Verdict<Move>& crossing = judgement.crossing(actions & kMantle ? kMantle : actions);
        if (!(actions & kHang) && crossing && isBehindShell(env, crossing->start)) return true;
        return isBuried(env, *findType(env.context.profile, "ledge"), at);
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

    Curve curveOf(const Line& stretch, bool isHold, double tilt) const {
        const AnchorPoint middle = stretch.at(stretch.length() / 2);
        // Smoothing has used up part of the tolerance.
        const double tolerance = chain.isRough ? tuning().bake.tolerance / 2 : tuning().bake.tolerance;
        Curve curve = isHold ? Curve{{middle.point}, {middle.normal}} : fitCurve(stretch, tolerance);
        if (tilt > 0)
            for (Vec3& normal : curve.normals) normal = tilted(normal, tilt);
        return rounded(curve);
    }

    std::optional<AnchorDoc> anchorOn(const Line& stretch, Actions actions, double tilt) const {
        const Tuning& t = tuning();
        if (const auto refusal = checkWorthAnAnchor(env, spanOf(chain.line), spanOf(stretch), actions)) {
            refuse(stretch, *refusal);
            return {};
        }
        const bool isHold = isHoldSized(t, spanOf(chain.line), spanOf(stretch));
        AnchorDoc anchor{.type = isHold ? "hold" : "ledge",
                         .curve = curveOf(stretch, isHold, actions & kHang ? tilt : 0)};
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
        if (isOutOfPlay(at, anchor.actions, judgement)) {
            refuse(stretch, {.rule = Rule::Buried, .at = at.point});
            return std::nullopt;
        }
        anchor.height = rounded(measureHeight(env, at.point, heading(at.normal)), 100);
        anchor.depth = rounded(measureTop(env, at.point, heading(at.normal), t.vault.maxDepth + t.body.radius), 100);
        return anchor;
    }

    /// A lip that is too short for a ledge is a hold or nothing. Most are nothing, so the cheap questions come first.
    std::vector<Found> findHold() const {
        const Line& line = chain.line;
        const Ledge middle = ledgeAt(env.tuning, line.at(line.length() / 2));
        const auto hang = planHang(env, middle);
        if (!hang) refuse(line, hang.refusal());
        auto anchor = !hang ? std::nullopt : anchorOn(line, kHang | kMantle | kVault, 0);
        return anchor ? std::vector<Found>{{std::move(*anchor), partAt(line.length() / 2)}} : std::vector<Found>{};
    }

    /// Probes find a run's ends only to within a margin, so one that is that near to a ledge's length gets it.
    Line stretchOf(const Run& run) const {
        const Line& line = chain.line;
        const double least = tuning().ledge.minLength;
        if (!run.bits || run.length() >= least || run.length() < least - kMargin) return line.part(run.begin, run.end);
        const double begin =
            std::clamp((run.begin + run.end - least) / 2, 0.0, std::max(0.0, std::max(run.end, line.length()) - least));
        return line.part(begin, std::min(begin + least, std::max(run.end, line.length())));
    }

    /// Whether the whole lip is inside a solid or behind the level's shell, as the far sides of modules are.
    bool isBuriedAllAlong() const {
        const Line& line = chain.line;
        const AnchorPoint middle = line.at(line.length() / 2);
        const Vec3 before = middle.point + middle.normal * env.standOff();
        // One ray clears nearly all the lips that are in the open.
        const auto above = env.ray(before, before + up(kFarthestSight));
        if (!above || !above->backFace) return false;
        std::vector<double> places = placesToCheck(line.length(), tuning());
        places.insert(places.end(), {kHalfHand, line.length() - kHalfHand});
        const AnchorType& type = *findType(env.context.profile, "ledge");
        return std::all_of(places.begin(), places.end(),
                           [&](double along) { return isBuried(env, type, line.at(along)); });
    }

    std::vector<Found> find() const {
        const Line& line = chain.line;
        if (line.length() < tuning().bake.minHoldLength) return {};
        if (line.length() < tuning().ledge.minLength - kSkin) return findHold();
        if (isBuriedAllAlong()) {
            refuse(line, {.rule = Rule::Buried, .at = line.pointAt(line.length() / 2)});
            return {};
        }
        auto [runs, refusal, tilt] = scanLip(chain, env);
        tidyRuns(runs, line, env, tilt);
        std::vector<Found> found;
        for (const Run& run : runs) {
            const Line stretch = runs.size() == 1 ? line : stretchOf(run);
            if (!run.bits && refusal.rule != Rule::NothingAhead) refuse(stretch, refusal);
            if (auto anchor = run.bits ? anchorOn(stretch, run.bits, tilt) : std::nullopt)
                found.push_back({std::move(*anchor), partAt((run.begin + run.end) / 2)});
        }
        return found;
    }
};

/// A hold leads nowhere new if a hand that is on it is all but on a ledge: it is a chamfer, the end of a thin wall, or
/// a peg under an eave.
void dropHoldsByLedges(std::vector<Found>& found, const Tuning& tuning) {
    const auto isHold = [](const Found& one) { return one.anchor.curve.shape() == Shape::Point; };
    if (std::none_of(found.begin(), found.end(), isHold)) return;
    std::vector<Line> ledges;
    std::vector<Box> boxes;
    for (const Found& one : found) {
        if (isHold(one) || !(one.anchor.actions & kHang)) continue;
        Box& box = boxes.emplace_back();
        for (const cooked::Knot& knot : ledges.emplace_back(Line::of(one.anchor.curve)).knots) box.add(knot.point);
    }
    const BoxIndex index(boxes);
    std::erase_if(found, [&](const Found& hold) {
        bool isNear = false;
        const AnchorPoint at{hold.anchor.curve.points.front(), hold.anchor.curve.normals.front()};
        if (isHold(hold))
            index.search(Box::around(at.point, shadowOfLedge(tuning)), [&](std::uint32_t i) {
                isNear = isNear || isInShadowOf(tuning, ledges[i].at(ledges[i].nearest(at.point)), at);
            });
        return isNear;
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
    dropHoldsByLedges(found, env.tuning);
    return found;
}

} // namespace piton
