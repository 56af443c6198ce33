// How a rig's rest pose differs from the T-pose. Joints' own axes follow no convention, so only positions are used.
#include "runtime/animation/skeleton.hpp"

namespace piton {
namespace {

class RestReader {
public:
    RestReader(const SkeletonData& data, std::span<const Transform> rests) : m_data(data), m_rests(rests) {}

    PerBone<Transform> read() {
        for (std::size_t i = 1; i < kBoneCount; ++i)
            m_bones[i].position =
                m_data.has(Bone(i)) ? m_rests[m_data.jointOf(Bone(i))].position : m_bones[kParentBones[i]].position;
        for (const std::size_t side : kSides) {
            readLimb(armOn(side));
            readLimb(legOn(side));
            readFoot(legOn(side));
            readHand(side);
            for (std::size_t finger = 0; finger < kFingers; ++finger) readFinger(side, finger);
        }
        return m_bones;
    }

private:
    Vec3 way(Bone from, Bone to) const { return unit(m_bones[to].position - m_bones[from].position); }

    /// A clear bend shows the hinge. A straight limb is taken to have swung from the T-pose by the shortest way.
    void readLimb(const Limb& limb) {
        constexpr double kStraightSine = 0.2; // A bend of up to 12 degrees may be a modeller's whim.
        constexpr double kBentSine = 0.5;
        const Vec3 upper = way(limb.upper, limb.lower());
        const Vec3 lower = way(limb.lower(), limb.end());
        const Vec3 usual = rotate(rotationBetween(limb.along, upper), limb.hinge);
        const Vec3 shown = cross(upper, lower);
        const double trust = dot(unit(shown), usual) < -0.5
                                 ? 0
                                 : smoothStep((length(shown) - kStraightSine) / (kBentSine - kStraightSine));
        const Vec3 hinge = unit(mix(usual, unit(shown), trust), usual);
        m_bones[limb.upper].rotation = rotationOnto(limb.along, limb.hinge, upper, hinge);
        m_bones[limb.lower()].rotation = rotationBetween(upper, lower) * m_bones[limb.upper].rotation;
    }

    /// A foot at rest is flat on the floor, unless its leg is well off upright.
    void readFoot(const Limb& leg) {
        constexpr double kUprightCosine = 0.87;
        const bool stands = -way(leg.lower(), leg.end()).y > kUprightCosine;
        m_bones[leg.end()].rotation = stands ? Quat{} : m_bones[leg.lower()].rotation;
        m_bones[leg.end() + 1].rotation = m_bones[leg.end()].rotation;
    }

    /// The knuckles show which way the hand points, and how it is rolled.
    void readHand(std::size_t side) {
        const Limb arm = armOn(side);
        const Quat forearm = m_bones[arm.lower()].rotation;
        Vec3 knuckles;
        std::vector<Vec3> found;
        for (std::size_t finger = 1; finger < kFingers; ++finger) {
            if (!m_data.has(fingerBone(side, finger))) continue;
            found.push_back(m_bones[fingerBone(side, finger)].position);
            knuckles += way(arm.end(), fingerBone(side, finger));
        }
        const Vec3 along = unit(knuckles, rotate(forearm, arm.along));
        Quat hand = rotationBetween(rotate(forearm, arm.along), along) * forearm;
        if (found.size() > 1) hand = rotationOnto(arm.along, kForward, along, found.front() - found.back());
        m_bones[arm.end()].rotation = hand;
    }

    /// Fingers are straightened, but keep their spread. A thumb stays as it was modelled.
    void readFinger(std::size_t side, std::size_t finger) {
        const Limb arm = armOn(side);
        const Quat hand = m_bones[arm.end()].rotation;
        Quat turn = hand;
        for (std::size_t i = 0; i < kPhalanges; ++i) {
            const Bone bone = fingerBone(side, finger, i);
            if (finger > 0 && i + 1 < kPhalanges && m_data.has(bone) && m_data.has(bone + 1)) {
                const Vec3 inHand = rotate(inverse(hand), way(bone, bone + 1));
                turn = hand * rotationAbout(kBack, signOf(side) * atan2Degrees(inHand.y, dot(inHand, arm.along)));
            }
            m_bones[bone].rotation = turn;
        }
    }

    const SkeletonData& m_data;
    std::span<const Transform> m_rests;
    PerBone<Transform> m_bones;
};

} // namespace

PerBone<Transform> findRestingBones(const SkeletonData& data, std::span<const Transform> rests) {
    return RestReader(data, rests).read();
}

} // namespace piton
