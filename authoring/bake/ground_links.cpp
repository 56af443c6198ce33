// The ways between an anchor and the ground: below it, and on top.
#include "authoring/bake/links.hpp"
#include "piton/character.hpp"

namespace piton {
namespace {

struct GroundLinker {
    LinkList& links;
    const Env& env;
    const std::string& id;

    void add(MoveKind move, const Hold& hold, Vec3 ground, double rise, std::size_t station,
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
                  station, mayJoin);
    }

    /// Only where `grab` would take this anchor and no other.
    void addGrab(const Placed& anchor, Vec3 feet, Vec3 facing, std::size_t station) const {
        const auto hold = findGrab(env, feet, facing);
        if (hold && hold->anchor.index == anchor.index)
            add(MoveKind::Grab, *hold, feet, 0, station, anchor.type->stance != Stance::Climb);
    }

    Verdict<Footing> groundBelow(const Station& s) const {
        return settleDown(env, s.posture.feet, env.tuning.body.height, env.tuning.climb.maxDrop);
    }

    void linkBelow(const Station& s, Vec3 ground, std::size_t station) const {
        const Tuning& t = env.tuning;
        const double rise = s.posture.feet.y - ground.y;
        add(MoveKind::Drop, s.hold, ground, -rise, station);
        if (rise <= t.ground.stepHeight)
            addGrab(s.hold.anchor, ground, -s.posture.normal, station);
        else if (rise <= t.ground.jumpHeight - kSlack && t.air.grab)
            add(MoveKind::Jump, s.hold, ground, rise, station);
    }

    /// A pipe or ladder is taken and left at its foot, and jumped at only where that is above the hands.
    void linkFoot(const Station& lowest) const {
        const Tuning& t = env.tuning;
        const auto footing = groundBelow(lowest);
        if (!footing) return;
        const Placed& anchor = lowest.hold.anchor;
        // The foot of a leaning ladder stands further out than its lowest station.
        const Hold low{anchor, anchor.nearest(footing->feet + up(t.body.handHeight + t.ground.stepHeight / 2))};
        const Posture posture = postureAt(env, low);
        const auto off = checkHold(env, low, posture) ? Refusal{} : planStepOff(env, low);
        if (!off) return linkBelow(lowest, footing->feet, 0);
        add(MoveKind::StepOff, low, off->feet, off->feet.y - posture.feet.y, 0);
        addGrab(anchor, off->feet, -posture.normal, 0);
    }

    void linkTop(const Station& s, std::span<const Station> all) const {
        const auto mantle = planTopOut(env, s.hold);
        if (!mantle) return;
        const double rise = mantle->landing.y - s.posture.feet.y;
        if (s.hold.anchor.type->stance == Stance::Climb)
            return add(MoveKind::TallMantle, s.hold, mantle->landing, rise, 0);
        // A ledge's mantle is its action. The way down is the same path, so it holds along the same length.
        // From where a character would really come to stand, which on a narrow top is not quite where it lands.
        const Status standing = statusOf(env.context, spawn(env.context, mantle->landing, s.posture.normal));
        const auto lowering =
            standing.mode == Mode::Ground ? findLowering(env, standing.pose.position, s.posture.normal) : Refusal{};
        if (!lowering || lowering->hold.anchor.index != s.hold.anchor.index) return;
        add(MoveKind::Lower, lowering->hold, mantle->landing, -rise, 0);
        links.widenLast(roundedAlong(all.front().hold.along), roundedAlong(all.back().hold.along));
    }

    void linkBeamEnd(const Station& s) const {
        const int end = endOf(s.hold);
        const auto off = end ? planStepOff(env, s.hold) : Refusal{};
        if (!off) return;
        add(MoveKind::StepOff, {s.hold.anchor, s.hold.along, end < 0}, off->feet, off->feet.y - s.posture.feet.y, 0,
            false);
        addGrab(s.hold.anchor, off->feet, heading(s.posture.tangent) * -end, 0);
    }
};

} // namespace

void addGroundLinks(LinkList& links, const Env& env, std::span<const Station> stations, const std::string& id) {
    const GroundLinker linker{links, env, id};
    std::vector<const Station*> roomy;
    for (const Station& station : stations)
        if (station.hasRoom) roomy.push_back(&station);
    if (roomy.empty()) return;
    const Placed& anchor = stations.front().hold.anchor;
    if (anchor.type->stance == Stance::Climb) {
        const auto [lowest, highest] =
            std::minmax_element(roomy.begin(), roomy.end(), [](const Station* a, const Station* b) {
                return a->posture.grip.y < b->posture.grip.y;
            });
        linker.linkFoot(**lowest);
        if (endOf((*highest)->hold) != 0) linker.linkTop(**highest, stations);
        return;
    }
    for (const Station* station : roomy) {
        if (anchor.type->stance == Stance::Balance)
            linker.linkBeamEnd(*station);
        else if (const auto footing = linker.groundBelow(*station))
            linker.linkBelow(*station, footing->feet, std::size_t(station - stations.data()) + 1);
    }
    if (anchor.record().actions & kMantle) linker.linkTop(*roomy[roomy.size() / 2], stations);
}

} // namespace piton
