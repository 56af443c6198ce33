#include "runtime/animation/last_pass.hpp"

#include "piton/animation.hpp"
#include "runtime/animation/grasp.hpp"
#include "runtime/animation/hinges.hpp"

namespace piton {
namespace {

class LastPass {
public:
    LastPass(const Skeleton::Data& body, Mode mode, const Contacts& contacts, BodyPose& pose)
        : m_body(body), m_sizes(body.measures), m_contacts(contacts), m_walls(mode, contacts), m_pose(pose) {}

    void run() {
        double weights = 0;
        for (const std::size_t side : kSides) weights += m_contacts.hands[side].weight + m_contacts.feet[side].weight;
        if (weights <= 0 && m_walls.isEmpty()) return;
        shiftBody();
        for (const std::size_t side : kSides) {
            solveArm(side);
            solveLeg(side);
        }
    }

private:
    /// Where a limb's end should be, and where its root is before the body shifts.
    struct Tether {
        Vec3 root, end;
        double reach = 0, weight = 0;

        Vec3 pull(const Vec3& shift) const {
            const Vec3 way = end - root - shift;
            return (way - limited(way, reach)) * saturate(weight);
        }
    };

    /// Each demand is met in turn, a few times over. The hands come last, so they win.
    void shiftBody() {
        constexpr int kRounds = 4;
        constexpr double kComfortableReach = 0.98;
        constexpr double kFeetPull = 0.5;
        const Transform chest = placeOf(m_pose, Bone::UpperChest);
        std::array<Tether, 2> arms;
        std::array<Tether, 2> legs;
        for (const std::size_t side : kSides) {
            const LimbContact& hand = m_contacts.hands[side];
            const LimbContact& foot = m_contacts.feet[side];
            const Vec3 shoulder = chest.toWorld(m_pose[shoulderBone(side)].toWorld(m_pose[armOn(side).upper].position));
            arms[side] = {shoulder, shoulder, kComfortableReach * m_sizes.arm, squared(hand.weight)};
            if (hand.weight > 0) m_hands[side] = handOnContact(m_body, hand, side, shoulder);
            if (foot.weight > 0) m_feet[side] = footOnContact(m_sizes, foot, side);
            arms[side].end = m_hands[side].end.position;
            legs[side] = {placeOf(m_pose, legOn(side).upper).position, m_feet[side].end.position,
                          kComfortableReach * m_sizes.leg, kFeetPull * squared(foot.weight)};
        }
        const Vec3 hips = m_pose[Bone::Hips].position;
        const Vec3 breast = mix(hips, mix(arms[0].root, arms[1].root, 0.5), 0.75);
        const Vec3 head = (chest * m_pose[Bone::Neck] * m_pose[Bone::Head]).toWorld(m_sizes.headCentre);
        Vec3 shift;
        for (int round = 0; round < kRounds; ++round) {
            const Vec3 before = shift;
            for (const Tether& leg : legs) shift += leg.pull(shift);
            shift += m_walls.pushOut(hips + shift, 0.8 * m_sizes.chest);
            shift += m_walls.pushOut(breast + shift, m_sizes.chest);
            shift += m_walls.pushOut(head + shift, m_sizes.headRadius);
            for (const Tether& arm : arms) shift += arm.pull(shift);
            if (shift == before) break;
        }
        m_pose[Bone::Hips].position += shift;
    }

    /// A knee or elbow that is in the wall goes round to the outside.
    void clearMiddle(HingedLimb& limb, std::size_t side, double radius) const {
        constexpr int kRounds = 3;
        const Vec3 outwards = rotate(m_pose[Bone::Hips].rotation, kRight) * signOf(side);
        for (int round = 0; round < kRounds && !m_walls.isEmpty(); ++round) {
            const Vec3 push = m_walls.pushOut(limb.middle().position, radius);
            if (push == Vec3{}) return;
            const Vec3 nudge = limited(push + outwards * length(push), 1.5 * radius);
            limb.swivel(limb.pole() * (3.5 * radius) + nudge);
        }
    }

    void solveArm(std::size_t side) {
        const LimbContact& contact = m_contacts.hands[side];
        const double weight = saturate(contact.weight);
        HingedLimb arm(m_pose, armOn(side));
        const Transform hand = arm.end();
        const Vec3 free = hand.position + m_walls.pushOut(hand.position, m_sizes.handThickness);
        if (weight > 0 || free != hand.position) arm.reach(mix(free, m_hands[side].end.position, weight));
        clearMiddle(arm, side, 0.09 * m_sizes.arm);
        if (weight <= 0) return;
        arm.turnEnd(mix(arm.end().rotation, m_hands[side].end.rotation, weight));
        closeFingers(m_pose, side, contact.grasp, m_hands[side].pitch, weight);
    }

    void solveLeg(std::size_t side) {
        const double weight = saturate(m_contacts.feet[side].weight);
        HingedLimb leg(m_pose, legOn(side));
        const Transform foot = leg.end();
        Vec3 free = foot.position + m_walls.pushOut(foot.position, 0.9 * m_sizes.ankle);
        const Vec3 toes = rotate(foot.rotation, {0, -0.6 * m_sizes.ankle, -1.15 * m_sizes.foot});
        free += m_walls.pushOut(free + toes, 0.35 * m_sizes.ankle);
        if (weight > 0 || free != foot.position) leg.reach(mix(free, m_feet[side].end.position, weight));
        clearMiddle(leg, side, 0.07 * m_sizes.leg);
        leg.turnEnd(mix(foot.rotation, m_feet[side].end.rotation, weight));
        Quat& bent = m_pose[legOn(side).end() + 1].rotation;
        if (weight > 0) bent = mix(bent, rotationAbout(kRight, m_feet[side].pitch), weight);
    }

    const Skeleton::Data& m_body;
    const Measures& m_sizes;
    const Contacts& m_contacts;
    Walls m_walls;
    BodyPose& m_pose;
    std::array<Grasping, 2> m_hands, m_feet;
};

} // namespace

void applyLocalContacts(const Skeleton::Data& body, Mode mode, const Contacts& contacts, BodyPose& pose) {
    LastPass(body, mode, contacts, pose).run();
}

void applyContacts(const Skeleton& skeleton, const Status& status, const Contacts& contacts, BodyPose& pose) {
    applyLocalContacts(skeleton.data(), status.mode, inFrame(status.pose, contacts), pose);
}

} // namespace piton
