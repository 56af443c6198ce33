#include "runtime/animation/last_pass.hpp"

#include "piton/animation.hpp"
#include "runtime/animation/reaching.hpp"
#include "runtime/profile/traits.hpp"

namespace piton {
namespace {

/// In metres.
constexpr double kUnseen = 1e-5;
/// As shares of a limb's length.
constexpr double kComfortableReach = 0.965, kComfortableFold = 0.42;

Transform chestFromHips(const BodyPose& pose) {
    const Transform chest = placeOf(pose, Bone::UpperChest);
    return {chest.position - pose[Bone::Hips].position, chest.rotation};
}

/// It places the trunk, and then each limb.
class LastPass {
public:
    explicit LastPass(Pass& pass)
        : m_pass(pass), m_sizes(pass.body.measures), m_contacts(pass.contacts),
          m_motion(pass.motion), m_limbs{{{pass, 0}, {pass, 1}, {pass, 2}, {pass, 3}}}, m_posedHeight(pass.hips().y) {}

    void run() {
        m_pass.hips() += shiftToFit(m_motion ? kComfortableFold : 0, kComfortableReach);
        if (m_pass.isMoving())
            m_motion->momenta.hips.follow(m_pass.hips(), looseness(), m_motion->tuning.pose.strength, m_motion->frame);
        if (m_motion) yieldToMomentum(m_motion->momenta.hips.offset());
        for (Reaching& limb : m_limbs) limb.plan();
        if (m_pass.isMoving()) stopHips();
        for (const Reaching& limb : m_limbs) limb.solve();
    }

private:
    /// How the hips must move for the limbs that bear on something to reach, and for the trunk to be out of the walls.
    /// Each demand is met in turn, a few times over. The hands come last, so they win.
    Vec3 shiftToFit(double shortest, double longest) const {
        constexpr int kRounds = 4;
        constexpr double kFeetPull = 0.5;
        constexpr double kDeepestSquat = 0.5; // In legs.
        const BodyPose& pose = m_pass.pose;
        const Vec3 breast = mix(m_limbs[0].root(), m_limbs[1].root(), 0.5) * 0.75;
        const Vec3 head = (m_pass.chest * pose[Bone::Neck] * pose[Bone::Head]).toWorld(m_sizes.headCentre);
        const double kneeRoom =
            m_contacts.passage ? 0 : 0.24 * m_sizes.leg * std::max(m_limbs[2].pull(), m_limbs[3].pull());
        Vec3 hips = m_pass.hips();
        for (int round = 0; round < kRounds; ++round) {
            const Vec3 before = hips;
            for (const std::size_t side : kSides) hips += m_limbs[2 + side].tug(hips, shortest, longest) * kFeetPull;
            hips += m_pass.walls.pushTrunkOut(hips, 0.8 * m_sizes.chest + kneeRoom);
            hips += m_pass.walls.pushTrunkOut(hips + breast, m_sizes.chest);
            hips += m_pass.walls.pushTrunkOut(hips + head, m_sizes.headRadius);
            for (const std::size_t side : kSides) hips += m_limbs[side].tug(hips, shortest, longest);
            if (hips == before) break;
        }
        if (m_motion && m_pass.mode == Mode::Ground)
            hips.y = std::max(hips.y, std::min(m_posedHeight, kDeepestSquat * m_sizes.leg));
        return hips - m_pass.hips();
    }

    /// Momentum takes the hips into no wall, and beyond no arm that they hang from.
    void stopHips() {
        constexpr double kFarthestLag = 0.35; // In legs. A move over a lip has no time for more.
        HipMass& mass = m_motion->momenta.hips;
        if (length(mass.offset()) < kUnseen) return;
        const Vec3 push =
            shiftToFit(0.85 * kComfortableFold, m_pass.mode == Mode::Anchor ? 0.99 * kLongestReach : Box::kHuge);
        const Vec3 drag =
            m_contacts.passage ? limited(mass.offset(), kFarthestLag * m_sizes.leg) - mass.offset() : Vec3{};
        m_pass.hips() += mass.stopBy(push + drag, m_motion->frame);
    }

    static double firmest(const std::array<LimbContact, 2>& pair) { return std::max(pair[0].weight, pair[1].weight); }

    /// A body swings from its hands unless its feet are on something. A wall brakes it even so.
    Vec3 looseness() const {
        if (!m_contacts.stance || isUnderfoot(m_contacts.stance) || m_contacts.coil > 0) return {};
        const double loose =
            firmest(m_contacts.hands) * (swings(m_contacts.stance) ? 0.6 : 1 - 0.7 * firmest(m_contacts.feet));
        return {loose, 0, isTwoSided(m_contacts.stance) ? loose : 0};
    }

    /// The hips go with their momentum. Shoulders that hang from the hands stay behind, and a landing bends the back.
    void yieldToMomentum(const Vec3& offset) {
        constexpr double kShouldersStay = 0.55;
        constexpr double kBendPerLeg = 70; // Degrees, for a dip of a whole leg.
        constexpr double kLagSeconds = 0.04;
        const double seconds = m_motion->frame.seconds;
        m_pass.hips() += offset;
        const Vec3 wanted = flat(offset) * (m_contacts.stance ? firmest(m_contacts.hands) : 0) +
                            up(m_pass.mode == Mode::Ground ? std::min(0.0, offset.y) : 0);
        Vec3& yield = m_motion->momenta.yield;
        yield += limited(wanted - yield, m_sizes.leg / 3) * (seconds / (kLagSeconds + seconds));
        if (length(yield) < kUnseen) return;
        Quat& pelvis = m_pass.pose[Bone::Hips].rotation;
        Quat& spine = m_pass.pose[Bone::Spine].rotation;
        pelvis = rotationBetween(kUp, unit(up(m_sizes.torso) - flat(yield) * kShouldersStay)) * pelvis;
        spine = rotationAbout(kRight, kBendPerLeg * yield.y / m_sizes.leg) * spine;
        m_pass.chest = chestFromHips(m_pass.pose);
    }

    Pass& m_pass;
    const Measures& m_sizes;
    const Contacts& m_contacts;
    const InMotion* m_motion;
    std::array<Reaching, 4> m_limbs;
    double m_posedHeight;
};

} // namespace

void applyLocalContacts(const SkeletonData& body, Mode mode, const Contacts& contacts, const Walls& walls,
                        BodyPose& pose, const InMotion* motion) {
    Pass pass{body, mode, contacts, walls, pose, motion, chestFromHips(pose)};
    LastPass(pass).run();
}

void applyContacts(const Skeleton& skeleton, const Status& status, const Contacts& contacts, BodyPose& pose) {
    const Contacts local = inFrame(status.pose, contacts);
    applyLocalContacts(dataOf(skeleton), status.mode, local, Walls(status.mode, local), pose);
}

} // namespace piton
