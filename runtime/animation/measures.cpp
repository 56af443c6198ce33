// A body's sizes: from its joints, and from its skin where it has one. Without, it gets an adult's proportions.
#include "runtime/animation/skeleton.hpp"

namespace piton {
namespace {

/// As a share of the torso.
constexpr double kUsualHeadRadius = 0.21;

/// The bounds of the skin that each bone carries, in that bone's frame.
PerBone<Box> findFlesh(const SkeletonData& data, const PerBone<Transform>& bones, std::span<const SkinPart> skin,
                       const Transform& upright, double torso) {
    std::vector<Bone> carriers;
    for (std::size_t i = 0; i < data.joints.size(); ++i) {
        const int parent = data.joints[i].parent;
        carriers.push_back(data.followers[i].bone.value_or(parent < 0 ? Bone::Hips : carriers[std::size_t(parent)]));
    }
    PerBone<Box> flesh;
    Box hats;
    for (const SkinPart& part : skin) {
        Box onHead;
        for (const SkinVertex& vertex : part.vertices) {
            const auto most = std::max_element(vertex.weights.begin(), vertex.weights.end()) - vertex.weights.begin();
            const Bone bone = carriers[vertex.joints[std::size_t(most)]];
            (bone == Bone::Head ? onHead : flesh[bone])
                .add(
                    bones[bone].toLocal(upright.toWorld({vertex.position[0], vertex.position[1], vertex.position[2]})));
        }
        // What does not come down to the eyes is worn on the head, and makes nobody taller.
        if (!onHead.empty()) (onHead.low.y < kUsualHeadRadius * torso ? flesh[Bone::Head] : hats).add(onHead);
    }
    if (flesh[Bone::Head].empty()) flesh[Bone::Head] = hats;
    return flesh;
}

/// A measure of the skin, within reason: a sword or a cloak may be part of it.
double fleshOr(const Box& flesh, double measured, double usual, double most = 2) {
    return flesh.empty() ? usual : std::clamp(measured, usual / 3, usual * most);
}

void measureFoot(const SkeletonData& data, const PerBone<Box>& flesh, Measures& m) {
    const Box& foot = flesh[Bone::LeftFoot];
    m.ankle = fleshOr(foot, -foot.low.y, 0.1 * m.leg, 5);
    const double toes = -data.tPose[Bone::LeftToes].position.z;
    m.foot = toes > 0.03 * m.leg ? toes : fleshOr(foot, -0.7 * foot.low.z, 0.16 * m.leg);
}

void measureHand(const SkeletonData& data, const PerBone<Box>& flesh, Measures& m) {
    const Box& hand = flesh[Bone::LeftHand];
    m.palm = fleshOr(hand, -0.55 * hand.low.x, 0.18 * m.arm, 3);
    for (const Bone knuckle : {Bone::LeftIndexProximal, Bone::LeftMiddleProximal})
        if (data.has(knuckle)) m.palm = length(data.tPose[knuckle].position);
    const Box& finger = flesh[data.has(Bone::LeftIndexProximal) ? Bone::LeftIndexProximal : Bone::LeftHand];
    m.handThickness = fleshOr(finger, finger.size().y, 0.05 * m.arm, 3);
}

void measureHead(const PerBone<Box>& flesh, Measures& m) {
    const Box& head = flesh[Bone::Head];
    const double usual = kUsualHeadRadius * m.torso;
    m.headRadius = fleshOr(head, head.size().x / 2, usual, 5);
    m.headCentre = {0, fleshOr(head, head.high.y / 2, usual, 5), 0};
    if (!head.empty()) m.headCentre.z = std::clamp(head.low.z + m.headRadius, -m.headRadius, m.headRadius);
}

} // namespace

Measures measure(const SkeletonData& data, const PerBone<Transform>& bones, std::span<const SkinPart> skin,
                 const Transform& upright) {
    const auto apart = [&](Bone a, Bone b) { return distance(bones[a].position, bones[b].position); };
    const auto lengthOf = [&](const Limb& limb) {
        return apart(limb.upper, limb.lower()) + apart(limb.lower(), limb.end());
    };
    const Vec3 shoulders = mix(bones[Bone::LeftUpperArm].position, bones[Bone::RightUpperArm].position, 0.5);
    Measures m{.leg = std::min(lengthOf(legOn(0)), lengthOf(legOn(1))),
               .arm = std::min(lengthOf(armOn(0)), lengthOf(armOn(1))),
               .hipWidth = apart(Bone::LeftUpperLeg, Bone::RightUpperLeg),
               .shoulderWidth = apart(Bone::LeftUpperArm, Bone::RightUpperArm)};
    m.torso = std::max(length(shoulders), m.leg / 10);
    const PerBone<Box> flesh = findFlesh(data, bones, skin, upright, m.torso);
    measureFoot(data, flesh, m);
    measureHand(data, flesh, m);
    measureHead(flesh, m);
    Box trunk;
    for (const Bone bone : {Bone::Spine, Bone::Chest, Bone::UpperChest})
        if (!flesh[bone].empty()) trunk.add(bones[bone].toWorld(flesh[bone].low));
    m.chest = fleshOr(trunk, shoulders.z / 2 - trunk.low.z, 0.27 * m.torso);
    m.height = m.ankle + m.leg + std::max(bones[Bone::Head].position.y, m.torso) + 2 * m.headCentre.y;
    return m;
}

} // namespace piton
