// How an FBX places a model. It turns and scales the model about pivots, each with an offset, and then moves the
// model's own mesh by a geometric transform, which the model's children do not get.
#pragma once
#include "authoring/import/fbx/objects.hpp"

#include <array>

namespace piton {

/// The properties of a model that may be animated, and the values of those, in this order.
inline constexpr std::array<std::string_view, 3> kFbxChannels{"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};
using FbxPose = std::array<Vec3, 3>;

class FbxPivots {
public:
    FbxPivots(const FbxObjects& objects, const FbxRecord& model);

    /// The one shift, in metres, and the one turn that a pose comes to. The pose's scale stays as it is.
    Transform placeIn(const FbxPose& pose) const;
    /// The transform of the model's node while nothing is animated.
    Affine local() const;

    FbxPose still;
    Affine before; ///< Undoes the parent's geometric transform, which is part of the parent's node.
    Affine after;  ///< The model's own geometric transform.

private:
    double m_metresPerUnit, m_order;
    Quat m_preRotation, m_postRotation;
    Vec3 m_rotationOffset, m_rotationPivot, m_scalingOffset, m_scalingPivot;
};

Affine geometricTransformOf(const FbxObjects& objects, const FbxRecord& model);

} // namespace piton
