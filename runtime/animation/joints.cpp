// Between the humanoid bones and a rig's own joints. It goes by where each is in the character's frame, so the joints
// may be parented in any way.
#include "piton/animation.hpp"
#include "runtime/animation/skeleton.hpp"

namespace piton {

void foldMissingBones(const SkeletonData& data, BodyPose& pose) {
    const auto fold = [&](Bone missing, Bone into) {
        if (data.has(missing)) return;
        Quat& kept = pose[into].rotation;
        kept = into < missing ? kept * pose[missing].rotation : pose[missing].rotation * kept;
        pose[missing].rotation = {};
    };
    fold(Bone::UpperChest, Bone::Chest);
    fold(Bone::Chest, Bone::Spine);
    fold(Bone::Neck, Bone::Head);
    for (const std::size_t side : kSides) {
        fold(shoulderBone(side), armOn(side).upper);
        for (std::size_t finger = 0; finger < kFingers; ++finger)
            for (std::size_t i = kPhalanges - 1; i > 0; --i)
                fold(fingerBone(side, finger, i), fingerBone(side, finger, i - 1));
    }
}

void fromPlacedJoints(const SkeletonData& data, std::span<const Transform> placed, BodyPose& pose) {
    PerBone<Transform> bones;
    for (std::size_t i = 0; i < kBoneCount; ++i) {
        const std::size_t joint = data.jointOf(Bone(i));
        const Transform& parent = bones[kParentBones[i]];
        bones[i] = data.has(Bone(i)) ? placed[joint] * inverse(data.followers[joint].offset) : parent;
        pose[i] = i == 0 ? bones[i] : inverse(parent) * bones[i];
    }
    // A forearm's roll belongs to the hand here, which leaves the elbow a hinge.
    for (const std::size_t side : kSides) {
        const Limb arm = armOn(side);
        const Quat roll = twistOf(pose[arm.lower()].rotation, arm.along);
        pose[arm.lower()].rotation = pose[arm.lower()].rotation * inverse(roll);
        pose[arm.end()] = Transform{{}, roll} * pose[arm.end()];
    }
}

void fromJoints(const Skeleton& skeleton, std::span<const Transform> locals, BodyPose& pose) {
    if (locals.size() != skeleton.joints().size()) return;
    std::array<Transform, Skeleton::kMostJoints> placed;
    placeJoints(skeleton, locals, {}, std::span(placed).first(locals.size()));
    fromPlacedJoints(dataOf(skeleton), placed, pose);
}

void toJoints(const Skeleton& skeleton, const BodyPose& pose, std::span<Transform> locals) {
    const SkeletonData& data = dataOf(skeleton);
    if (locals.size() != data.joints.size()) return;
    const auto parentOf = [&](std::size_t joint) -> const Transform& {
        return data.joints[joint].parent < 0 ? data.placement : locals[std::size_t(data.joints[joint].parent)];
    };
    PerBone<Transform> bones;
    placeBones(pose, bones);
    // Each joint goes into the character's frame and, children first, back again.
    for (std::size_t i = 0; i < locals.size(); ++i) {
        const auto& [bone, offset, roll] = data.followers[i];
        if (!bone) {
            locals[i] = parentOf(i) * Transform{locals[i].position, normalised(locals[i].rotation)};
        } else if (roll > 0) {
            const Quat rolled = mix(Quat{}, twistOf(pose[*bone + 1].rotation, kRight), roll);
            locals[i] = bones[*bone] * Transform{{}, rolled} * offset;
        } else {
            locals[i] = bones[*bone] * offset;
        }
    }
    for (std::size_t i = locals.size(); i-- > 0;) {
        const Transform& parent = parentOf(i);
        locals[i] = {parent.toLocal(locals[i].position), inverse(parent.rotation) * locals[i].rotation};
    }
}

void placeJoints(const Skeleton& skeleton, std::span<const Transform> locals, const Transform& place,
                 std::span<Transform> placed) {
    const std::span<const Joint> joints = skeleton.joints();
    if (locals.size() != joints.size() || placed.size() != joints.size()) return;
    const Transform roots = place * skeleton.placement();
    for (std::size_t i = 0; i < joints.size(); ++i)
        placed[i] = (joints[i].parent < 0 ? roots : placed[std::size_t(joints[i].parent)]) * locals[i];
}

void skinVertices(const Skeleton& skeleton, const SkinPart& part, std::span<const Transform> placed,
                  std::span<Vec3> vertices) {
    const std::vector<Transform>& unbind = dataOf(skeleton).unbind;
    if (placed.size() != unbind.size() || vertices.size() != part.vertices.size()) return;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const SkinVertex& vertex = part.vertices[i];
        const Vec3 rest{vertex.position[0], vertex.position[1], vertex.position[2]};
        // Summed as offsets, since the weights' rounding would otherwise show far from the origin.
        const Vec3 base = placed[0].position;
        vertices[i] = base;
        for (std::size_t k = 0; k < vertex.joints.size(); ++k)
            if (const std::size_t joint = vertex.joints[k]; vertex.weights[k] > 0 && joint < placed.size())
                vertices[i] += (placed[joint].toWorld(unbind[joint].toWorld(rest)) - base) * vertex.weights[k];
    }
}

} // namespace piton
