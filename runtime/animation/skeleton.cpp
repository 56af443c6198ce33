#include "runtime/animation/skeleton.hpp"

namespace piton {
namespace {

std::string findJointFault(const SkeletonData& data) {
    constexpr double kFarthestJoint = 1e6;
    constexpr double kUnitWithin = 1e-3;
    if (data.joints.size() > Skeleton::kMostJoints) return "it has more than 1024 joints";
    for (std::size_t i = 0; i < data.joints.size(); ++i) {
        const Joint& joint = data.joints[i];
        const Quat& q = joint.rest.rotation;
        if (joint.parent < -1 || joint.parent >= int(i))
            return "the joint '" + joint.name + "' comes before its parent";
        if (!(length(joint.rest.position) < kFarthestJoint) || !(joint.unit > 0) || !std::isfinite(joint.unit) ||
            !(std::abs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < kUnitWithin))
            return "the joint '" + joint.name + "' has a transform that is not valid";
    }
    return {};
}

std::string findMapFault(const SkeletonData& data) {
    std::string missing;
    for (std::size_t i = 0; i < kBoneCount; ++i) {
        const std::string name(nameOf(Bone(i)));
        if (!data.has(Bone(i))) {
            if (isRequired(Bone(i))) missing += (missing.empty() ? "" : ", ") + name;
        } else if (data.jointOf(Bone(i)) >= data.joints.size()) {
            return name + " is mapped to a joint that does not exist";
        } else if (std::count(data.bones.begin(), data.bones.end(), data.bones[i]) > 1) {
            return "the joint '" + data.joints[data.jointOf(Bone(i))].name + "' is mapped to " + name +
                   " and to another bone";
        }
    }
    return missing.empty() ? "" : "it has no joint for " + missing;
}

std::string findSkinFault(const SkeletonData& data, std::span<const SkinPart> skin) {
    constexpr double kFarthestVertex = 1e6;
    for (const SkinPart& part : skin) {
        for (const SkinVertex& vertex : part.vertices) {
            bool isSound = length({vertex.position[0], vertex.position[1], vertex.position[2]}) < kFarthestVertex;
            for (std::size_t i = 0; i < vertex.joints.size(); ++i)
                isSound = isSound && vertex.joints[i] < data.joints.size() && vertex.weights[i] >= 0 &&
                          vertex.weights[i] <= 1;
            if (!isSound) return "its skin has a vertex that is not valid";
        }
        const auto isBeyond = [&](std::uint32_t index) { return index >= part.vertices.size(); };
        if (part.indices.size() % 3 != 0 || std::any_of(part.indices.begin(), part.indices.end(), isBeyond))
            return "its skin has a triangle that is not valid";
    }
    return {};
}

std::string findShapeFault(const SkeletonData& data, std::span<const Transform> rests) {
    const auto apart = [&](Bone a, Bone b) {
        return distance(rests[data.jointOf(a)].position, rests[data.jointOf(b)].position);
    };
    constexpr double kShortestBone = 1e-7;
    const double shortest = std::max(kShortestBone, apart(Bone::Hips, Bone::Head) / 200);
    std::vector<std::pair<Bone, Bone>> pairs{{Bone::Hips, Bone::Head}, {Bone::LeftUpperLeg, Bone::RightUpperLeg}};
    for (const std::size_t side : kSides)
        for (const Limb& limb : {armOn(side), legOn(side)})
            pairs.insert(pairs.end(), {{limb.upper, limb.lower()}, {limb.lower(), limb.end()}});
    for (const auto& [a, b] : pairs)
        if (apart(a, b) < shortest)
            return std::string(nameOf(a)) + " and " + std::string(nameOf(b)) + " are in one place";
    return {};
}

/// An axis of the file if one is that near, since a body at rest is never quite straight.
Vec3 snappedToAxis(const Vec3& direction, double degrees) {
    for (const Vec3& axis : {kRight, kUp, kBack})
        if (std::abs(dot(direction, axis)) > cosDegrees(degrees)) return axis * (dot(direction, axis) > 0 ? 1 : -1);
    return direction;
}

/// Stands the body up, facing forward, with the origin between its hip joints.
Transform findUpright(const SkeletonData& data, std::span<const Transform> rests) {
    constexpr double kMostStoopDegrees = 30;
    constexpr double kMostSkewDegrees = 5;
    const auto at = [&](Bone bone) { return rests[data.jointOf(bone)].position; };
    const Vec3 feet = mix(at(Bone::LeftFoot), at(Bone::RightFoot), 0.5);
    const Vec3 upwards = snappedToAxis(unit(at(Bone::Head) - feet, kUp), kMostStoopDegrees);
    const Vec3 across = unit(withoutPart(at(Bone::RightUpperLeg) - at(Bone::LeftUpperLeg), upwards), kRight);
    const Quat turn = inverse(rotationOnto(kUp, kRight, upwards, snappedToAxis(across, kMostSkewDegrees)));
    return {-rotate(turn, mix(at(Bone::LeftUpperLeg), at(Bone::RightUpperLeg), 0.5)), turn};
}

bool isAboveJoint(const SkeletonData& data, std::size_t joint, std::size_t other) {
    int at = data.joints[other].parent;
    while (at > int(joint)) at = data.joints[std::size_t(at)].parent;
    return at == int(joint);
}

/// The bone that a joint with none of its own lies on, if its parents would not carry it along with that. Rigify
/// hangs fingers and limbs from such copies.
std::optional<Bone> findBoneUnder(const SkeletonData& data, std::span<const Transform> rests, std::size_t joint,
                                  std::optional<Bone> carrier) {
    const double near =
        distance(rests[data.jointOf(Bone::Head)].position, rests[data.jointOf(Bone::Hips)].position) / 1000;
    if (isAboveJoint(data, joint, data.jointOf(Bone::Hips))) return {};
    for (std::size_t i = 0; i < kBoneCount; ++i) {
        const auto bone = Bone(i);
        if (data.has(bone) && distance(rests[data.jointOf(bone)].position, rests[joint].position) < near)
            return carrier == bone || carrier == parentBone(bone) ? std::nullopt : std::optional(bone);
    }
    return {};
}

/// Twist bones share the hand's roll by how far down the forearm they are. With none, the forearm takes half of it.
void shareRoll(SkeletonData& data, const PerBone<Transform>& bones, std::span<const Transform> rests,
               std::span<const std::optional<Bone>> carriers, const Limb& arm) {
    constexpr double kOnAxis = 0.03; // Of the forearm's length.
    const double forearm = length(data.tPose[arm.end()].position);
    bool hasTwistBone = false;
    for (std::size_t i = 0; i < data.joints.size(); ++i) {
        const Transform offset = inverse(bones[arm.lower()]) * rests[i];
        const double share = dot(offset.position, arm.along) / forearm;
        if (data.followers[i].bone || carriers[i] != arm.lower() || share < kOnAxis || share > 1 + kOnAxis ||
            length(withoutPart(offset.position, arm.along)) > kOnAxis * forearm)
            continue;
        data.followers[i] = {arm.lower(), offset, saturate(share)};
        hasTwistBone = true;
    }
    if (!hasTwistBone) data.followers[data.jointOf(arm.lower())].roll = 0.5;
}

void findFollowers(SkeletonData& data, const PerBone<Transform>& bones, std::span<const Transform> rests) {
    data.followers.resize(data.joints.size());
    for (std::size_t i = 0; i < kBoneCount; ++i)
        if (data.has(Bone(i))) data.followers[data.jointOf(Bone(i))].bone = Bone(i);
    std::vector<std::optional<Bone>> carriers(data.joints.size());
    for (std::size_t i = 0; i < data.joints.size(); ++i) {
        const int parent = data.joints[i].parent;
        Follower& follower = data.followers[i];
        if (parent >= 0) carriers[i] = carriers[std::size_t(parent)];
        if (!follower.bone) follower.bone = findBoneUnder(data, rests, i, carriers[i]);
        if (!follower.bone) continue;
        carriers[i] = follower.bone;
        follower.offset = inverse(bones[*follower.bone]) * rests[i];
    }
    for (const std::size_t side : kSides) shareRoll(data, bones, rests, carriers, armOn(side));
}

/// Returns what is wrong, or nothing.
std::string prepare(SkeletonData& data, std::span<const SkinPart> skin) {
    for (const std::string& fault : {findJointFault(data), findMapFault(data), findSkinFault(data, skin)})
        if (!fault.empty()) return fault;
    std::vector<Transform> rests;
    for (Joint& joint : data.joints) {
        rests.push_back(joint.parent < 0 ? joint.rest : rests[std::size_t(joint.parent)] * joint.rest);
        rests.back().rotation = normalised(rests.back().rotation);
        data.unbind.push_back(inverse(rests.back()));
    }
    if (std::string fault = findShapeFault(data, rests); !fault.empty()) return fault;
    const Transform upright = findUpright(data, rests);
    for (Transform& rest : rests) rest = upright * rest;
    const PerBone<Transform> bones = findRestingBones(data, rests);
    for (std::size_t i = 1; i < kBoneCount; ++i)
        data.tPose[i].position = bones[kParentBones[i]].toLocal(bones[i].position);
    findFollowers(data, bones, rests);
    data.measures = measure(data, bones, skin, upright);
    data.tPose[Bone::Hips].position = up(data.measures.ankle + data.measures.leg);
    const double sole =
        std::min(bones[Bone::LeftFoot].position.y, bones[Bone::RightFoot].position.y) - data.measures.ankle;
    data.placement = Transform{up(-sole)} * upright;
    return {};
}

} // namespace

std::optional<Skeleton> Skeleton::make(std::vector<Joint> joints, const BoneMap& bones, std::span<const SkinPart> skin,
                                       std::string* error) {
    auto data = std::make_shared<SkeletonData>(SkeletonData{std::move(joints), bones});
    const std::string fault = prepare(*data, skin);
    if (error) *error = fault;
    if (!fault.empty()) return {};
    return Skeleton(std::move(data));
}

std::span<const Joint> Skeleton::joints() const {
    return m_data->joints;
}
const BoneMap& Skeleton::bones() const {
    return m_data->bones;
}
const Measures& Skeleton::measures() const {
    return m_data->measures;
}
const Transform& Skeleton::placement() const {
    return m_data->placement;
}
const BodyPose& Skeleton::tPose() const {
    return m_data->tPose;
}

double stretchOf(const Skeleton& skeleton, double bodyHeight) {
    constexpr double kAdultStretch = 1.1; // In body heights, from the knuckles to the sole, with the arms raised.
    const Measures& m = skeleton.measures();
    return (m.palm + m.arm + m.torso + m.leg + m.ankle) / (kAdultStretch * bodyHeight);
}

Avatar scaledTo(Avatar avatar, double height) {
    const double scale = height / avatar.skeleton.measures().height;
    std::vector<Joint> joints = dataOf(avatar.skeleton).joints;
    for (Joint& joint : joints) {
        joint.rest.position = joint.rest.position * scale;
        joint.unit *= scale;
    }
    std::vector<SkinPart> skin = avatar.skin;
    for (SkinPart& part : skin)
        for (SkinVertex& vertex : part.vertices)
            for (float& coordinate : vertex.position) coordinate = float(coordinate * scale);
    // A height that is no size at all leaves it as it is.
    if (auto skeleton = Skeleton::make(std::move(joints), avatar.skeleton.bones(), skin))
        return {*skeleton, std::move(skin), std::move(avatar.animations)};
    return avatar;
}

} // namespace piton
