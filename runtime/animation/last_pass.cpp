#include "runtime/animation/last_pass.hpp"

#include "piton/animation.hpp"
#include "runtime/animation/grasp.hpp"
#include "runtime/animation/hinges.hpp"
#include "runtime/profile/traits.hpp"

namespace piton {
namespace {

/// In metres.
constexpr double kUnseen = 1e-5;

/// As shares of a limb's length.
constexpr double kComfortableReach = 0.965, kComfortableFold = 0.42;

/// One arm or leg, during the pass.
struct Reaching {
    Limb limb;
    std::size_t side = 0;
    bool isArm = false;
    const LimbContact* contact = nullptr;
    double pull = 0;   ///< How much it is drawn to its contact.
    double bears = 0;  ///< How much it holds the body back.
    double length = 0; ///< From its root to its end, stretched out.
    Vec3 root;         ///< Relative to the hips' position.
    Transform posed;   ///< Its end, as the pose had it.
    Vec3 posedMiddle, posedRoot;
    Grasping grasp; ///< Its end on the contact.
    Vec3 end;       ///< Where that is to go.
};

class LastPass {
public:
    LastPass(const Skeleton::Data& body, Mode mode, const Contacts& contacts, const Walls& walls, BodyPose& pose,
             const InMotion* motion)
        : m_body(body), m_sizes(body.measures), m_mode(mode), m_contacts(contacts), m_walls(walls), m_pose(pose),
          m_motion(motion), m_hips(pose[Bone::Hips].position) {}

    void run() {
        measureTrunk();
        for (Reaching& one : m_limbs) findEnds(one);
        m_hips += shiftToFit(m_motion ? kComfortableFold : 0, kComfortableReach);
        if (isMoving())
            m_motion->momenta.hips.follow(m_hips, looseness(), m_motion->tuning.pose.strength, m_motion->frame);
        if (m_motion) yieldToMomentum(m_motion->momenta.hips.offset());
        for (std::size_t i = 0; i < m_limbs.size(); ++i) planEnd(i);
        if (isMoving()) stopHips();
        for (std::size_t i = 0; i < m_limbs.size(); ++i) solve(i);
    }

private:
    bool isMoving() const { return m_motion && m_motion->frame.seconds > 0; }

    void measureTrunk() {
        m_chest = placeOf(m_pose, Bone::UpperChest);
        m_head = (m_chest * m_pose[Bone::Neck] * m_pose[Bone::Head]).toWorld(m_sizes.headCentre) - m_hips;
        for (const std::size_t side : kSides) {
            m_limbs[side].root =
                m_chest.toWorld(m_pose[shoulderBone(side)].toWorld(m_pose[armOn(side).upper].position)) - m_hips;
            m_limbs[2 + side].root = rotate(m_pose[Bone::Hips].rotation, m_pose[legOn(side).upper].position);
        }
        m_chest.position -= m_hips;
    }

    HingedLimb hingeOf(const Reaching& one) const {
        if (!one.isArm) return {m_pose, one.limb, m_pose[Bone::Hips]};
        return {m_pose, one.limb,
                Transform{m_chest.position + m_hips, m_chest.rotation} * m_pose[shoulderBone(one.side)]};
    }

    void findEnds(Reaching& one) {
        one.contact = &(one.isArm ? m_contacts.hands : m_contacts.feet)[one.side];
        const double guided = m_motion && m_motion->isProcedural ? one.contact->guided : 0;
        one.pull = saturate(std::max(one.contact->weight, guided));
        // Where the contacts guide the limbs, only a hand that has a full grip holds the body back.
        const double weight = saturate(one.contact->weight);
        one.bears = guided == 0 ? squared(weight) : one.isArm ? smoothStep(10 * weight - 9) : 0;
        one.length = one.isArm ? m_sizes.arm : m_sizes.leg;
        const HingedLimb hinge = hingeOf(one);
        one.posed = hinge.end();
        one.posedMiddle = hinge.middle().position;
        one.posedRoot = m_hips + one.root;
        if (one.pull > 0)
            one.grasp = one.isArm ? handOnContact(m_body, *one.contact, one.side, m_hips + one.root)
                                  : footOnContact(m_sizes, *one.contact, one.side);
        one.end = one.grasp.end.position;
    }

    /// How the hips must move for the limbs that bear on something to reach, and for the trunk to be out of the walls.
    /// Each demand is met in turn, a few times over. The hands come last, so they win.
    Vec3 shiftToFit(double shortest, double longest) const {
        constexpr int kRounds = 4;
        constexpr double kFeetPull = 0.5;
        const Vec3 breast = mix(m_limbs[0].root, m_limbs[1].root, 0.5) * 0.75;
        const double kneeRoom =
            m_contacts.passage ? 0 : 0.24 * m_sizes.leg * std::max(m_limbs[2].pull, m_limbs[3].pull);
        Vec3 hips = m_hips;
        const auto tether = [&](const Reaching& one, double strength) {
            const Vec3 way = one.end - one.root - hips;
            if (one.pull <= 0) return;
            const double lacks = std::max(0.0, length(way) - longest * one.length) * one.bears;
            const double crowds = std::max(0.0, shortest * one.length - length(way)) * squared(one.pull);
            if (lacks != crowds) hips += unit(way) * ((lacks - crowds) * strength);
        };
        for (int round = 0; round < kRounds; ++round) {
            const Vec3 before = hips;
            for (const std::size_t side : kSides) tether(m_limbs[2 + side], kFeetPull);
            hips += m_walls.pushTrunkOut(hips, 0.8 * m_sizes.chest + kneeRoom);
            hips += m_walls.pushTrunkOut(hips + breast, m_sizes.chest);
            hips += m_walls.pushTrunkOut(hips + m_head, m_sizes.headRadius);
            for (const std::size_t side : kSides) tether(m_limbs[side], 1);
            if (hips == before) break;
        }
        constexpr double kDeepestSquat = 0.5;
        if (m_motion && m_mode == Mode::Ground)
            hips.y = std::max(hips.y, std::min(m_limbs[2].posedRoot.y, kDeepestSquat * m_sizes.leg));
        return hips - m_hips;
    }

    /// Momentum takes the hips into no wall, and beyond no arm that they hang from.
    void stopHips() {
        HipMass& mass = m_motion->momenta.hips;
        if (length(mass.offset()) < kUnseen) return;
        const Vec3 push =
            shiftToFit(0.85 * kComfortableFold, m_mode == Mode::Anchor ? 0.99 * kLongestReach : Box::kHuge);
        constexpr double kFarthestLag = 0.35; // In legs. A move over a lip has no time for more.
        const Vec3 drag =
            m_contacts.passage ? limited(mass.offset(), kFarthestLag * m_sizes.leg) - mass.offset() : Vec3{};
        m_hips += mass.stopBy(push + drag, m_motion->frame);
    }

    /// A body swings from its hands unless its feet are on something. A wall brakes it even so.
    Vec3 looseness() const {
        if (!m_contacts.stance || isUnderfoot(m_contacts.stance) || m_contacts.coil > 0) return {};
        const auto most = [](const std::array<LimbContact, 2>& pair) {
            return std::max(pair[0].weight, pair[1].weight);
        };
        const double loose =
            most(m_contacts.hands) * (swings(m_contacts.stance) ? 0.6 : 1 - 0.7 * most(m_contacts.feet));
        return {loose, 0, isTwoSided(m_contacts.stance) ? loose : 0};
    }

    /// The hips go with their momentum. Shoulders that hang from the hands stay behind, and a landing bends the back.
    void yieldToMomentum(const Vec3& offset) {
        constexpr double kShouldersStay = 0.55;
        constexpr double kBendPerLeg = 70; // Degrees, for a dip of a whole leg.
        constexpr double kLagSeconds = 0.04;
        m_hips += offset;
        const double hangs = m_contacts.stance ? std::max(m_contacts.hands[0].weight, m_contacts.hands[1].weight) : 0;
        const Vec3 wanted = flat(offset) * hangs + up(m_mode == Mode::Ground ? std::min(0.0, offset.y) : 0);
        Vec3& yield = m_motion->momenta.yield;
        yield += limited(wanted - yield, m_sizes.leg / 3) *
                 (m_motion->frame.seconds / (kLagSeconds + m_motion->frame.seconds));
        if (length(yield) < kUnseen) return;
        Quat& pelvis = m_pose[Bone::Hips].rotation;
        Quat& spine = m_pose[Bone::Spine].rotation;
        pelvis = rotationBetween(kUp, unit(up(m_sizes.torso) - flat(yield) * kShouldersStay)) * pelvis;
        spine = rotationAbout(kRight, kBendPerLeg * yield.y / m_sizes.leg) * spine;
        measureTrunk();
    }

    Vec3 pushEndOut(const Reaching& one, const Vec3& end) const {
        if (m_walls.isEmpty()) return {};
        if (one.isArm) return m_walls.pushOut(end, m_sizes.handThickness);
        const Vec3 push = m_walls.pushOut(end, 0.9 * m_sizes.ankle);
        const Vec3 toes = rotate(one.posed.rotation, {0, -0.6 * m_sizes.ankle, -1.15 * m_sizes.foot});
        return push + m_walls.pushOut(end + push + toes, 0.35 * m_sizes.ankle);
    }

    /// A free limb goes with the trunk, unless it stands on the ground or is placed round an obstacle. It draws back
    /// from a wall that its knee or elbow would hit.
    Vec3 freeEndOf(const Reaching& one) const {
        const bool stays = !one.isArm && (m_mode == Mode::Ground || m_contacts.passage);
        const Vec3 moved = stays ? Vec3{} : m_hips + one.root - one.posedRoot;
        // A body that has sunk low has no room to kick its heels up.
        const double sunk = stays && m_motion ? saturate(-2 * m_motion->momenta.yield.y / one.length) : 0;
        if (m_walls.isEmpty())
            return one.posed.position + moved - up(sunk * std::max(0.0, one.posed.position.y - 2 * m_sizes.ankle));
        const Vec3 end = one.posed.position + moved + m_walls.pushOut(one.posedMiddle + moved, middleRadius(one));
        return end + pushEndOut(one, end);
    }

    void planEnd(std::size_t index) {
        Reaching& one = m_limbs[index];
        if (one.pull < 1) one.end = mix(freeEndOf(one), one.end, one.pull);
        if (!m_motion) return;
        LimbPath& path = m_motion->momenta.limbs[index].end;
        const Vec3 planned = one.end;
        if (isMoving()) path.follow(planned, mayBreak(one), m_motion->tuning, m_motion->frame);
        one.end += path.offset();
        if (!isMoving() || path.offset() == Vec3{}) return;
        // Off its plan it may get no deeper into anything than on it.
        const bool isOnFoot = m_mode == Mode::Ground && !one.isArm;
        const double sunk = isOnFoot ? std::min(planned.y, m_sizes.ankle) - one.end.y : 0;
        const Vec3 push = pushEndOut(one, one.end);
        const Vec3 deeper = push - limited(push, length(pushEndOut(one, planned)));
        one.end += path.heldUpBy(deeper + up(std::max(0.0, sunk)), m_motion->frame);
    }

    static double middleRadius(const Reaching& one) { return (one.isArm ? 0.09 : 0.07) * one.length; }

    bool mayBreak(const Reaching& one) const { return m_motion->isProcedural || m_motion->hasCut || one.pull > 0; }

    /// A joint that comes straight at speed stops dead, so a limb that need not be exact eases into its full length.
    /// One that is on a way of the pass's own making goes round its root, as the pose's own limbs do.
    Vec3 withinEase(const Reaching& one, LimbMomentum& momentum) const {
        constexpr double kEaseFrom = 0.86;
        const bool isOnFoot = m_mode == Mode::Ground && !one.isArm;
        const double stands =
            isOnFoot ? 1 - smoothStep((one.posed.position.y - m_sizes.ankle) / (0.25 * one.length)) : 0;
        const double free = m_motion->isProcedural ? 1 - std::max(stands, one.contact->weight) : 0;
        const double astray = smoothStep(length(momentum.end.offset()) / (0.1 * one.length));
        const double ease = momentum.slack.follow(std::max(free, astray), m_motion->frame.seconds);
        const Vec3 way = one.end - m_hips - one.root;
        const double moved = saturate(distance(way, one.posed.position - one.posedRoot) / (0.2 * one.length));
        const double berth = momentum.berth.follow(
            std::max(astray, moved * (1 - std::max(stands, one.contact->weight))), m_motion->frame.seconds);
        if (ease == 0 && berth == 0) return one.end;
        const double over = (length(way) / one.length - kEaseFrom) / (kLongestReach - kEaseFrom);
        if (over <= 0)
            return one.end +
                   roundRoot(way, one.length, one.isArm ? rotate(m_chest.rotation, berthOfArm(one.side)) : -kUp) *
                       berth;
        const double eased = mix(kEaseFrom, kLongestReach, over / std::sqrt(1 + squared(over))) * one.length;
        return one.end + unit(way) * ((eased - length(way)) * ease);
    }

    /// A knee or elbow that is in the wall goes round to the outside, and so does a shin that would cut an edge.
    void clearMiddle(HingedLimb& hinge, const Reaching& one) const {
        if (m_walls.isEmpty()) return;
        const double radius = middleRadius(one);
        const Vec3 middle = hinge.middle().position;
        Vec3 push = m_walls.pushOut(middle, radius);
        if (m_contacts.passage && !one.isArm) push += m_walls.pushOut(mix(middle + push, one.end, 0.5), radius);
        if (push != Vec3{}) hinge.swivelClear(push, outwardsOf(one), radius);
    }

    Vec3 outwardsOf(const Reaching& one) const {
        return rotate(m_pose[Bone::Hips].rotation, kRight) * signOf(one.side);
    }

    void solve(std::size_t index) {
        const Reaching& one = m_limbs[index];
        HingedLimb hinge = hingeOf(one);
        const Vec3 root = m_hips + one.root;
        const Vec3 end = m_motion ? withinEase(one, m_motion->momenta.limbs[index]) : one.end;
        if (end != one.posed.position || hinge.end().position != one.posed.position) hinge.reach(end);
        clearMiddle(hinge, one);
        if (isMoving()) {
            const Vec3 planned = hinge.pole();
            const Vec3 pole = m_motion->momenta.limbs[index].swivel.follow(
                unit(end - root, kUp), planned, mayBreak(one), m_motion->tuning, m_motion->frame);
            if (pole != planned) hinge.swivel(pole);
        }
        if (one.isArm && one.pull <= 0) return;
        const double there =
            one.pull *
            (m_motion ? 1 - smoothStep(length(m_motion->momenta.limbs[index].end.offset()) / (0.5 * one.length)) : 1);
        hinge.turnEnd(mix(one.isArm ? hinge.end().rotation : one.posed.rotation, one.grasp.end.rotation, there));
        Quat& toes = m_pose[one.limb.end() + 1].rotation;
        if (one.isArm)
            closeFingers(m_pose, one.side, one.contact->grasp, one.grasp.pitch,
                         there * saturate(0.5 + one.contact->weight));
        else if (there > 0)
            toes = mix(toes, rotationAbout(kRight, one.grasp.pitch), there);
    }

    const Skeleton::Data& m_body;
    const Measures& m_sizes;
    Mode m_mode;
    const Contacts& m_contacts;
    const Walls& m_walls;
    BodyPose& m_pose;
    const InMotion* m_motion;
    Vec3& m_hips;
    Transform m_chest; ///< Its position, like the head's, is relative to that of the hips.
    Vec3 m_head;
    std::array<Reaching, 4> m_limbs{{{armOn(0), 0, true}, {armOn(1), 1, true}, {legOn(0), 0}, {legOn(1), 1}}};
};

} // namespace

void applyLocalContacts(const Skeleton::Data& body, Mode mode, const Contacts& contacts, const Walls& walls,
                        BodyPose& pose, const InMotion* motion) {
    LastPass(body, mode, contacts, walls, pose, motion).run();
}

void applyContacts(const Skeleton& skeleton, const Status& status, const Contacts& contacts, BodyPose& pose) {
    const Contacts local = inFrame(status.pose, contacts);
    applyLocalContacts(skeleton.data(), status.mode, local, Walls(status.mode, local), pose);
}

} // namespace piton
