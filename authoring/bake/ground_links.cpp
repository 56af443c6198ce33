// The ways between an anchor and the ground: below it, and on top.
#include "authoring/bake/links.hpp"
#include "runtime/rules/clearance.hpp"

namespace piton {
namespace {

struct GroundLinker {
    LinkList& links;
    const Env& env;
    const std::string& id;

    void add(MoveKind move, const PlacedPosition& hold, Vec3 ground, double rise, std::size_t sample,
             bool mayJoin = true) const {
        const bool arrives = move == MoveKind::Grab || move == MoveKind::Jump || move == MoveKind::Lower;
        const double at = roundedAlong(hold.along);
        links.add({.from = arrives ? "" : id,
                   .to = arrives ? id : "",
                   .move = move,
                   .fromReversed = !arrives && hold.reversed,
                   .toReversed = arrives && hold.reversed,
                   .reach = roundedAlong(std::abs(rise)),
                   .rise = roundedAlong(rise),
                   .begin = at,
                   .end = at,
                   .at = at,
                   .arriveEnd = 0,
                   .ground = rounded(hold.anchor.frame.pose.toLocal(ground + up(0.0005)), 1e3)},
                  sample, mayJoin);
    }

    /// Only where `grab` would take this anchor and no other.
    void addGrab(const Placed& anchor, Vec3 feet, Vec3 facing, std::size_t sample) const {
        const auto hold = findGrab(env, feet, facing);
        if (hold && hold->anchor.index == anchor.index)
            add(MoveKind::Grab, *hold, feet, 0, sample, anchor.type->stance != Stance::Climb);
    }

    Verdict<Footing> groundBelow(const LinkSample& s) const {
        return settleDown(env, s.hangPose.feet, env.tuning.body.height, env.tuning.climb.maxDrop);
    }

    void linkBelow(const LinkSample& s, Vec3 ground, std::size_t sample) const {
        const Tuning& t = env.tuning;
        const double rise = s.hangPose.feet.y - ground.y;
        add(MoveKind::Drop, s.hold, ground, -rise, sample);
        if (rise <= t.ground.stepHeight)
            addGrab(s.hold.anchor, ground, -s.hangPose.normal, sample);
        else if (rise <= t.ground.jumpHeight - kMargin && t.air.grab)
            add(MoveKind::Jump, s.hold, ground, rise, sample);
    }

    /// A pipe or ladder is taken and left at its foot, and jumped at only where that is above the hands.
    void linkFoot(const LinkSample& lowest) const {
        const Tuning& t = env.tuning;
        const auto footing = groundBelow(lowest);
        if (!footing) return;
        const Placed& anchor = lowest.hold.anchor;
        // The foot of a leaning ladder stands further out than its lowest station.
        const PlacedPosition low{anchor,
                                 anchor.nearest(footing->feet + up(t.body.handHeight + t.ground.stepHeight / 2))};
        const HangPose hangPose = hangPoseAt(env, low);
        const auto off = checkPosition(env, low, hangPose) ? Refusal{} : planStepOff(env, low);
        if (!off) return linkBelow(lowest, footing->feet, 0);
        add(MoveKind::StepOff, low, off->feet, off->feet.y - hangPose.feet.y, 0);
        addGrab(anchor, off->feet, -hangPose.normal, 0);
    }

    void linkTop(const LinkSample& s, std::span<const LinkSample> all) const {
        const auto mantle = planTopOut(env, s.hold);
        if (!mantle) return;
        const double rise = mantle->landing.y - s.hangPose.feet.y;
        if (s.hold.anchor.type->stance == Stance::Climb)
            return add(MoveKind::TallMantle, s.hold, mantle->landing, rise, 0);
        // A ledge's mantle is its action. The way down is the same path, so it holds along the same length.
        // From where a character would really come to stand, which on a narrow top is not quite where it lands.
        const Verdict<Footing> standing = putDown(env, mantle->landing).footing;
        const auto lowering = standing ? findLowering(env, standing->feet, s.hangPose.normal) : Refusal{};
        if (!lowering || lowering->hold.anchor.index != s.hold.anchor.index) return;
        add(MoveKind::Lower, lowering->hold, mantle->landing, -rise, 0);
        links.widenLast(roundedAlong(all.front().hold.along), roundedAlong(all.back().hold.along));
    }

    void linkBeamEnd(const LinkSample& s) const {
        const int end = endOf(s.hold);
        const auto off = end ? planStepOff(env, s.hold) : Refusal{};
        if (!off) return;
        add(MoveKind::StepOff, {s.hold.anchor, s.hold.along, end < 0}, off->feet, off->feet.y - s.hangPose.feet.y, 0,
            false);
        addGrab(s.hold.anchor, off->feet, heading(s.hangPose.tangent) * -end, 0);
    }
};

} // namespace

void addGroundLinks(LinkList& links, const Env& env, std::span<const LinkSample> samples, const std::string& id) {
    const GroundLinker linker{links, env, id};
    std::vector<const LinkSample*> roomy;
    for (const LinkSample& sample : samples)
        if (sample.hasRoom) roomy.push_back(&sample);
    if (roomy.empty()) return;
    const Placed& anchor = samples.front().hold.anchor;
    if (anchor.type->stance == Stance::Climb) {
        const auto [lowest, highest] =
            std::minmax_element(roomy.begin(), roomy.end(), [](const LinkSample* a, const LinkSample* b) {
                return a->hangPose.grip.y < b->hangPose.grip.y;
            });
        linker.linkFoot(**lowest);
        if (endOf((*highest)->hold) != 0) linker.linkTop(**highest, samples);
        return;
    }
    for (const LinkSample* sample : roomy) {
        if (anchor.type->stance == Stance::Balance)
            linker.linkBeamEnd(*sample);
        else if (const auto footing = linker.groundBelow(*sample))
            linker.linkBelow(*sample, footing->feet, std::size_t(sample - samples.data()) + 1);
    }
    if (anchor.record().actions & kMantle) linker.linkTop(*roomy[roomy.size() / 2], samples);
}

} // namespace piton
