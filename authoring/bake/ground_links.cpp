// Links between an anchor and the ground, below it and on top of it.
#include "authoring/bake/links.hpp"
#include "runtime/profile/traits.hpp"
#include "runtime/rules/clearance.hpp"

namespace piton {
namespace {

/// Half a millimetre, so that rounding to millimetres does not put a point under the ground.
constexpr double kLiftBeforeRounding = 0.0005;

struct GroundLinker {
    LinkList& links;
    const Env& env;
    const std::string& id;

    void add(MoveKind move, const PlacedPosition& position, Vec3 ground, double rise, std::size_t sample,
             bool mayJoin = true) const {
        const bool arrives = move == MoveKind::Grab || move == MoveKind::Jump || move == MoveKind::Lower;
        const double at = roundedAlong(position.along);
        links.add({.from = arrives ? "" : id,
                   .to = arrives ? id : "",
                   .move = move,
                   .fromReversed = !arrives && position.reversed,
                   .toReversed = arrives && position.reversed,
                   .reach = roundedAlong(std::abs(rise)),
                   .rise = roundedAlong(rise),
                   .begin = at,
                   .end = at,
                   .at = at,
                   .arriveEnd = 0,
                   .ground = rounded(position.anchor.frame.pose.toLocal(ground + up(kLiftBeforeRounding)),
                                     kLinkStepsPerMetre)},
                  sample, mayJoin);
    }

    /// Adds the link only if pressing `grab` here would choose this anchor.
    void addGrab(const Placed& anchor, Vec3 feet, Vec3 facing, std::size_t sample) const {
        const auto position = findGrab(env, feet, facing);
        if (position && position->anchor.index == anchor.index)
            add(MoveKind::Grab, *position, feet, 0, sample, !isFixedClimb(*anchor.type));
    }

    Verdict<Footing> groundBelow(const LinkSample& s) const {
        const Tuning& t = env.tuning;
        const auto footing = settleDown(env, s.hangPose.feet, t.body.height, t.climb.maxDrop);
        constexpr double kPlainlyFirm = 0.9;
        if (!footing || footing->normal.y > kPlainlyFirm) return footing;
        // A body that only just rests on an edge slips off it as it lands.
        const Vec3 further = footing->feet + heading(footing->normal) * (2 * kSkin) + up(kMargin);
        const auto firm = settleDown(env, further, t.body.height, 2 * kMargin);
        return firm ? footing : firm;
    }

    /// Whether hands that rise past this place close on it, and not on a neighbour.
    bool isCaught(const LinkSample& s) const {
        const Vec3 feet = s.hangPose.feet;
        // The step in which they pass may begin or end here.
        constexpr double kStep = 0.07;
        for (const double from : {kSkin - kStep, -kStep / 2, -kSkin}) {
            const auto caught = findCatch(env, feet + up(from), feet + up(from + kStep), -s.hangPose.normal, {});
            if (!caught || caught->hold.anchor.index != s.position.anchor.index) return false;
        }
        return true;
    }

    void linkBelow(const LinkSample& s, Vec3 ground, std::size_t sample) const {
        const Tuning& t = env.tuning;
        const double rise = s.hangPose.feet.y - ground.y;
        // Where a rider comes down depends on its speed, so that is found by play.
        if (!runsDownhill(*s.position.anchor.type)) add(MoveKind::Drop, s.position, ground, -rise, sample);
        if (rise <= t.ground.stepHeight)
            addGrab(s.position.anchor, ground, -s.hangPose.normal, sample);
        else if (jumpToCatch(rise) <= t.ground.jumpHeight && t.air.grab && isCaught(s))
            add(MoveKind::Jump, s.position, ground, rise, sample);
    }

    /// A character gets on and off a pipe or ladder at its foot, and jumps to it only if the foot is out of reach.
    void linkFoot(const LinkSample& lowest) const {
        const Tuning& t = env.tuning;
        const auto footing = groundBelow(lowest);
        if (!footing) return;
        const Placed& anchor = lowest.position.anchor;
        // The foot of a leaning ladder stands further out than its lowest sample.
        const PlacedPosition low{anchor,
                                 anchor.nearest(footing->feet + up(t.body.handHeight + t.ground.stepHeight / 2))};
        const HangPose hangPose = hangPoseAt(env, low);
        const auto off = checkPosition(env, low, hangPose) ? Refusal{} : planStepOff(env, low);
        if (!off) {
            linkBelow(lowest, footing->feet, 0);
            return;
        }
        add(MoveKind::StepOff, low, off->feet, off->feet.y - hangPose.feet.y, 0);
        addGrab(anchor, off->feet, -hangPose.normal, 0);
    }

    void linkTop(const LinkSample& s, std::span<const LinkSample> all) const {
        const auto mantle = planTopOut(env, s.position);
        if (!mantle) return;
        const double rise = mantle->landing.y - s.hangPose.feet.y;
        // A ledge needs no link upwards, since mantling is one of its actions.
        const bool isLedge = hasLip(*s.position.anchor.type);
        if (!isLedge)
            add(isMantle(mantle->kind) ? MoveKind::Mantle : mantle->kind, s.position, mantle->landing, rise, 0);
        // Lowering follows the same path in reverse, so on a ledge one link covers the whole length. It starts where a
        // character would come to stand, which on a narrow top is not quite where the mantle lands.
        const Verdict<Footing> standing = putDown(env, mantle->landing).footing;
        const auto lowering = standing ? findLowering(env, standing->feet, s.hangPose.normal) : Refusal{};
        if (!lowering || lowering->hold.anchor.index != s.position.anchor.index) return;
        add(MoveKind::Lower, lowering->hold, mantle->landing, -rise, 0);
        if (isLedge) links.widenLast(roundedAlong(all.front().position.along), roundedAlong(all.back().position.along));
    }

    void linkBeamEnd(const LinkSample& s) const {
        const int end = endOf(s.position);
        const auto off = end ? planStepOff(env, s.position) : Refusal{};
        if (!off) return;
        add(MoveKind::StepOff, {s.position.anchor, s.position.along, end < 0}, off->feet,
            off->feet.y - s.hangPose.feet.y, 0, false);
        addGrab(s.position.anchor, off->feet, heading(s.hangPose.tangent) * -end, 0);
    }
};

} // namespace

void addGroundLinks(LinkList& links, const Env& env, std::span<const LinkSample> samples, const std::string& id) {
    const GroundLinker linker{links, env, id};
    std::vector<const LinkSample*> roomy;
    for (const LinkSample& sample : samples)
        if (sample.hasRoom) roomy.push_back(&sample);
    if (roomy.empty()) return;
    const Placed& anchor = samples.front().position.anchor;
    if (isFixedClimb(*anchor.type)) {
        const auto [lowest, highest] =
            std::minmax_element(roomy.begin(), roomy.end(), [](const LinkSample* a, const LinkSample* b) {
                return a->hangPose.grip.y < b->hangPose.grip.y;
            });
        linker.linkFoot(**lowest);
        if (endOf((*highest)->position) != 0) linker.linkTop(**highest, samples);
        return;
    }
    if (swings(*anchor.type)) {
        const LinkSample& lowest = pivotOf(anchor) == 0 ? *roomy.back() : *roomy.front();
        if (const auto footing = linker.groundBelow(lowest)) linker.linkBelow(lowest, footing->feet, 0);
        const LinkSample& highest = pivotOf(anchor) == 0 ? *roomy.front() : *roomy.back();
        if (endOf(highest.position) != 0) linker.linkTop(highest, samples);
        return;
    }
    for (const LinkSample* sample : roomy) {
        if (isUnderfoot(*anchor.type))
            linker.linkBeamEnd(*sample);
        else if (const auto footing = linker.groundBelow(*sample))
            linker.linkBelow(*sample, footing->feet, std::size_t(sample - samples.data()) + 1);
    }
    if (anchor.record().actions & kMantle) linker.linkTop(*roomy[roomy.size() / 2], samples);
}

} // namespace piton
