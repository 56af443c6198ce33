#include "authoring/bake/lip_scan.hpp"

#include "authoring/bake/lean.hpp"
#include "authoring/bake/measures.hpp"
#include "runtime/rules/odd_tops.hpp"

namespace piton {
namespace {

double hangLengthOf(std::span<const Run> runs) {
    double metres = 0;
    for (const Run& run : runs) metres += run.bits & kHang ? run.length() : 0;
    return metres;
}

/// Whether a wall stands so close behind the lip that a crouched body has no way onto it.
bool isTrimOnWall(const Env& env, const Ledge& ledge) {
    const Vec3 chest = ledge.point + up(env.tuning.body.crouchHeight - env.tuning.body.radius);
    return env.ray(chest, chest - ledge.normal * env.tuning.body.radius).has_value();
}

/// As `judgeMoves`. On a trim whose wall is too high to climb over, two rays take the place of every crossing's plan.
Judgement judgeQuickly(const Env& env, const Ledge& ledge) {
    const auto& over = env.tuning.climbOver;
    if (!isTrimOnWall(env, ledge) || !risesBeyond(env, ledge, over.maxRise, over.maxSetback))
        return judgeMoves(env, ledge);
    Judgement judgement = Judgement::refusing({.rule = Rule::NoFooting, .at = ledge.point});
    judgement.hang = planHang(env, ledge);
    return judgement;
}

class LipScanner {
public:
    LipScanner(const Chain& chain, const Env& env, double tilt) : m_chain(chain), m_env(env), m_scan{.tilt = tilt} {}

    const LipScan& scan() {
        // A change of actions is placed to about a finger's length, and a dropout that is one such step long is
        // rounding.
        constexpr double kResolution = 0.05;
        constexpr double kFlicker = 0.055;
        const Tuning& t = m_env.tuning;
        // What spoils a crossing for less than a body's width is passed by shifting, so crossings need fewer samples.
        const int stride = std::max(1, int(2 * std::min(t.move.sideShift, t.body.radius) / t.bake.spacing + kSkin));
        m_scan.runs = findRuns(
            m_chain.line.length(),
            {.spacing = t.bake.spacing,
             .resolution = kResolution,
             .flicker = kFlicker,
             .stride = m_mindsBurial ? 1 : stride},
            [&](double along) { return actionsAt(along); },
            [&](double along, Actions actions) { return stillOffers(along, actions); });
        return m_scan;
    }

    /// Asking at every place whether it is buried is dear, so that is done only where it would cut a ledge.
    const LipScan& withoutBuried() {
        m_mindsBurial = std::any_of(m_scan.runs.begin(), m_scan.runs.end(),
                                    [&](const Run& run) { return crossesShell(run) || entersSolid(run); });
        return m_mindsBurial ? scan() : m_scan;
    }

    /// The places where the wall itself left no room to hang.
    std::span<const Ledge> crowded() const { return m_crowded; }

private:
    Ledge ledgeAlong(double along) const {
        AnchorPoint at = m_chain.line.around(along);
        if (m_scan.tilt > 0) at.normal = tilted(at.normal, m_scan.tilt);
        // The stored curve may be a hair lower than a smoothed line, and the feet may hang just over a floor.
        if (m_chain.isRough) at.point.y -= kSkin;
        return ledgeAt(m_env.tuning, at);
    }

    void noteHang(const Ledge& ledge, const Verdict<Vec3>& hang) {
        if (!hang && isCrowdedByWall(m_env, ledge, hang.refusal())) m_crowded.push_back(ledge);
    }

    /// A smoothed line is not the edge that the grip was tested on. It has lost it where neither hand holds.
    bool hasLostGrip(double along) const {
        const auto slipsAt = [&](double place) { return checkGripOf(m_env, ledgeAlong(place), LipSource::Baked); };
        const double hand = m_env.tuning.ledge.minLength / 2;
        return m_chain.isRough && slipsAt(along) && slipsAt(along - hand) && slipsAt(along + hand);
    }

    Actions actionsAt(double along) {
        const Ledge ledge = ledgeAlong(along);
        const Judgement judgement = judgeQuickly(m_env, ledge);
        noteHang(ledge, judgement.hang);
        if (m_mindsBurial && isOutOfReach(m_env, ledge, judgement)) {
            m_scan.refusal = {.rule = Rule::Buried, .at = ledge.point};
            return 0;
        }
        if (judgement.actions()) return hasLostGrip(along) ? 0 : judgement.actions();
        const bool hasFooting = judgement.mantle.refusal().rule != Rule::NoFooting;
        m_scan.refusal = hasFooting ? judgement.mantle.refusal() : judgement.hang.refusal();
        return 0;
    }

    /// The quick test, between two places that offer these actions. A hang has no way round an obstacle, and a window
    /// gives a mantle for less than a body's width, so those are still asked.
    bool stillOffers(double along, Actions actions) {
        Ledge ledge = ledgeAlong(along);
        ledge.allowed = kHang | kMantle | kVault;
        if ((actions & ~kHang) || isTrimOnWall(m_env, ledge)) {
            const auto hang = planHang(m_env, ledge);
            noteHang(ledge, hang);
            return bool(hang) == bool(actions & kHang);
        }
        const Judgement judgement = judgeMoves(m_env, ledge);
        noteHang(ledge, judgement.hang);
        return judgement.actions() == actions;
    }

    /// Whether the hang leads from one side of the level's shell to the other, through a gap in it.
    bool crossesShell(const Run& run) const {
        const int gaps = int(std::ceil(run.length() / (3 * m_env.tuning.bake.spacing)));
        const auto isBehindAt = [&](int i) {
            return isBehindShell(m_env, hangingFeet(m_env, ledgeAlong(mix(run.begin, run.end, double(i) / gaps))));
        };
        if (!(run.bits & kHang) || run.length() < m_env.tuning.ledge.minLength) return false;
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
            const AnchorPoint at = m_chain.line.at(along);
            return areHandsInSolid(m_env, at.point, at.normal);
        };
        return run.bits && run.length() > 4 * kInset &&
               (isInsideAt(run.begin + kInset) || isInsideAt(run.end - kInset));
    }

    const Chain& m_chain;
    const Env& m_env;
    LipScan m_scan;
    std::vector<Ledge> m_crowded;
    bool m_mindsBurial = false;
};

} // namespace

LipScan scanLip(const Chain& chain, const Env& env) {
    LipScanner upright(chain, env, 0);
    const double hangLength = hangLengthOf(upright.scan().runs);
    if (const double tilt = findTilt(chain, upright.crowded(), env); tilt > 0) {
        LipScanner leaning(chain, env, tilt);
        if (hangLengthOf(leaning.scan().runs) > hangLength) return leaning.withoutBuried();
    }
    return upright.withoutBuried();
}

} // namespace piton
