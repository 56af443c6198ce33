// A posed character, as triangles to draw.
#pragma once
#include "authoring/import/level.hpp"
#include "authoring/render/sketch.hpp"
#include "piton/animation.hpp"

namespace piton {

/// What a triangle of a skin has at each of its corners.
struct FaceFinish {
    std::array<Vec3, 3> normals;
    std::array<std::array<float, 2>, 3> uvs{};
    std::shared_ptr<const SkinImage> image; ///< Null for none.
};

struct FigureFace {
    Triangle triangle;
    Colour colour;
    std::optional<FaceFinish> finish{}; ///< With none, it is flat and plain.
};
using FigureMesh = std::vector<FigureFace>;

/// In world space, for a character at `place`. A first-person view leaves the head out. One with no skin is drawn as
/// its bones.
FigureMesh figureMesh(const Avatar& avatar, const BodyPose& pose, const Transform& place, bool withHead = true);
/// The level's bodies that bend, as they are at this time.
FigureMesh skinsAt(const Level& level, double seconds);
/// The pose of a character that has been as it is for a moment.
BodyPose stillPose(const Avatar& avatar, const Profile& profile, const Status& status, const Contacts& contacts = {});

} // namespace piton
