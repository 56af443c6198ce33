#include "authoring/import/fbx/pivots.hpp"

namespace piton {
namespace {

/// `order` is a value of "RotationOrder".
Quat rotationOfAngles(const Vec3& degrees, double order = 0) {
    // The axes in the order in which they are turned about.
    constexpr std::string_view kOrders[] = {"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
    Quat rotation;
    for (const char letter : kOrders[order >= 0 && order < std::size(kOrders) ? std::size_t(order) : 0]) {
        const Vec3 axis{double(letter == 'X'), double(letter == 'Y'), double(letter == 'Z')};
        rotation = rotationAbout(axis, dot(degrees, axis)) * rotation;
    }
    return rotation;
}

Affine undoingParentOf(const FbxObjects& objects, const FbxRecord& model) {
    const FbxRecord* parent = objects.parentOf(model);
    const Affine geometric = parent ? geometricTransformOf(objects, *parent) : Affine{};
    return geometric.isInvertible() ? geometric.inverted() : Affine{};
}

} // namespace

FbxPivots::FbxPivots(const FbxObjects& objects, const FbxRecord& model)
    : still{vectorOf(model, kFbxChannels[0]), vectorOf(model, kFbxChannels[1]),
            vectorOf(model, kFbxChannels[2], {1, 1, 1})},
      before(undoingParentOf(objects, model)), after(geometricTransformOf(objects, model)),
      m_metresPerUnit(objects.metresPerUnit()), m_order(numberOf(model, "RotationOrder", 0)),
      m_preRotation(rotationOfAngles(vectorOf(model, "PreRotation"))),
      m_postRotation(rotationOfAngles(vectorOf(model, "PostRotation"))),
      m_rotationOffset(vectorOf(model, "RotationOffset")), m_rotationPivot(vectorOf(model, "RotationPivot")),
      m_scalingOffset(vectorOf(model, "ScalingOffset")), m_scalingPivot(vectorOf(model, "ScalingPivot")) {}

Transform FbxPivots::placeIn(const FbxPose& pose) const {
    const auto& [translation, angles, scale] = pose;
    const Quat turn = m_preRotation * rotationOfAngles(angles, m_order) * inverse(m_postRotation);
    const Vec3 scaledPivot{m_scalingPivot.x * scale.x, m_scalingPivot.y * scale.y, m_scalingPivot.z * scale.z};
    const Vec3 shift = translation + m_rotationOffset + m_rotationPivot +
                       rotate(turn, m_scalingOffset + m_scalingPivot - scaledPivot - m_rotationPivot);
    return {shift * m_metresPerUnit, turn};
}

Affine FbxPivots::local() const {
    const Transform place = placeIn(still);
    return before * Affine::from(place.position, place.rotation, still[2]) * after;
}

Affine geometricTransformOf(const FbxObjects& objects, const FbxRecord& model) {
    return Affine::from(vectorOf(model, "GeometricTranslation") * objects.metresPerUnit(),
                        rotationOfAngles(vectorOf(model, "GeometricRotation"), numberOf(model, "RotationOrder", 0)),
                        vectorOf(model, "GeometricScaling", {1, 1, 1}));
}

} // namespace piton
