#include "authoring/render/figure.hpp"

#include "authoring/characters/cast.hpp"
#include "runtime/animation/skeleton.hpp"

namespace piton {
namespace {

FigureMesh boneMesh(const BodyPose& pose, const Transform& place) {
    constexpr Colour kBoneColour{0.9, 0.88, 0.8};
    FigureMesh mesh;
    for (std::size_t i = 1; i < kBoneCount; ++i) {
        const Vec3 from = place.toWorld(placeOf(pose, kParentBones[i]).position);
        const Vec3 to = place.toWorld(placeOf(pose, Bone(i)).position);
        const Quat turn = rotationBetween(kUp, unit(to - from, kUp));
        const auto corner = [&](int k) {
            return mix(from, to, 0.2) + rotate(turn, yawed(kRight, 90 * k)) * (0.1 * distance(from, to));
        };
        for (int k = 0; k < 4; ++k)
            mesh.insert(mesh.end(), {{{from, corner(k + 1), corner(k)}, kBoneColour},
                                     {{to, corner(k), corner(k + 1)}, kBoneColour}});
    }
    return mesh;
}

/// Empty for a part that has none.
std::vector<Vec3> posedNormals(const Skeleton& skeleton, const SkinPart& part, std::span<const Transform> placed) {
    std::vector<Vec3> normals(part.normals.size());
    for (std::size_t i = 0; i < normals.size(); ++i) {
        const SkinVertex& vertex = part.vertices[i];
        for (std::size_t k = 0; k < vertex.joints.size() && vertex.weights[k] > 0; ++k) {
            const Quat turn = placed[vertex.joints[k]].rotation * dataOf(skeleton).unbind[vertex.joints[k]].rotation;
            normals[i] += rotate(turn, widened(part.normals[i])) * vertex.weights[k];
        }
    }
    return normals;
}

FigureFace faceOf(const SkinPart& part, std::span<const Vec3> at, std::span<const Vec3> normals, std::size_t first) {
    const std::span corners(&part.indices[first], 3);
    // From linear light to about what a screen shows.
    FigureFace face{{at[corners[0]], at[corners[1]], at[corners[2]]},
                    {std::sqrt(part.colour[0]), std::sqrt(part.colour[1]), std::sqrt(part.colour[2])}};
    if (normals.empty() && part.uvs.empty()) return face;
    FaceFinish& finish = face.finish.emplace(FaceFinish{.image = part.image});
    for (std::size_t i = 0; i < 3; ++i) {
        finish.normals[i] = unit(normals.empty() ? face.triangle.areaNormal() : normals[corners[i]], kUp);
        if (!part.uvs.empty()) finish.uvs[i] = part.uvs[corners[i]];
    }
    return face;
}

} // namespace

FigureMesh figureMesh(const Avatar& avatar, const BodyPose& pose, const Transform& place, bool withHead) {
    if (avatar.skin.empty()) return boneMesh(pose, place);
    const std::span<const Joint> joints = avatar.skeleton.joints();
    std::vector<bool> isHidden(joints.size());
    for (std::size_t i = 0; i < joints.size() && !withHead; ++i)
        isHidden[i] = avatar.skeleton.bones()[Bone::Head] == i ||
                      (joints[i].parent >= 0 && isHidden[std::size_t(joints[i].parent)]);
    const std::vector<Transform> placed = placedJoints(avatar.skeleton, pose, place);
    FigureMesh mesh;
    for (const SkinPart& part : avatar.skin) {
        std::vector<Vec3> at(part.vertices.size());
        skinVertices(avatar.skeleton, part, placed, at);
        const std::vector<Vec3> normals = posedNormals(avatar.skeleton, part, placed);
        for (std::size_t i = 0; i + 2 < part.indices.size(); i += 3)
            if (!isHidden[part.vertices[part.indices[i]].joints[0]]) mesh.push_back(faceOf(part, at, normals, i));
    }
    return mesh;
}

FigureMesh skinsAt(const Level& level, double seconds) {
    FigureMesh faces;
    for (const auto& [body, skin] : level.skins)
        SkinPose(*skin, seconds)
            .forEachFaceIn(Box::around({}, Box::kHuge), [&](const Triangle& face, std::uint32_t part) {
                faces.push_back({face, colourOf(level.parts[part], true)});
            });
    return faces;
}

BodyPose stillPose(const Avatar& avatar, const Profile& profile, const Status& status, const Contacts& contacts) {
    Animator animator(avatar.skeleton, avatar.animations, profile);
    animator.update(status, contacts, 0);
    return animator.pose();
}

} // namespace piton
