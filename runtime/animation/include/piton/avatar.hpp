// A rigged humanoid: its skeleton, its animations and its skin. All of it is made at load time, and then only read.
// "The character's frame" is that of Status::pose: the origin is between the feet, +Y is up and -Z is forward.
#pragma once
#include "piton/math.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace piton {

struct SkeletonData;

/// The humanoid bones of VRM 1.0. Each comes after its parent.
enum class Bone : std::uint8_t {
    Hips,
    Spine,
    Chest,
    UpperChest,
    Neck,
    Head,
    LeftEye,
    RightEye,
    Jaw,
    LeftUpperLeg,
    LeftLowerLeg,
    LeftFoot,
    LeftToes,
    RightUpperLeg,
    RightLowerLeg,
    RightFoot,
    RightToes,
    LeftShoulder,
    LeftUpperArm,
    LeftLowerArm,
    LeftHand,
    RightShoulder,
    RightUpperArm,
    RightLowerArm,
    RightHand,
    LeftThumbMetacarpal,
    LeftThumbProximal,
    LeftThumbDistal,
    LeftIndexProximal,
    LeftIndexIntermediate,
    LeftIndexDistal,
    LeftMiddleProximal,
    LeftMiddleIntermediate,
    LeftMiddleDistal,
    LeftRingProximal,
    LeftRingIntermediate,
    LeftRingDistal,
    LeftLittleProximal,
    LeftLittleIntermediate,
    LeftLittleDistal,
    RightThumbMetacarpal,
    RightThumbProximal,
    RightThumbDistal,
    RightIndexProximal,
    RightIndexIntermediate,
    RightIndexDistal,
    RightMiddleProximal,
    RightMiddleIntermediate,
    RightMiddleDistal,
    RightRingProximal,
    RightRingIntermediate,
    RightRingDistal,
    RightLittleProximal,
    RightLittleIntermediate,
    RightLittleDistal,
};
inline constexpr std::size_t kBoneCount = std::size_t(Bone::RightLittleDistal) + 1;
/// Such as "leftLowerArm".
std::string_view nameOf(Bone bone);
/// The hips, spine and head, and the three bones of each limb. A rig may lack any other.
bool isRequired(Bone bone);

/// One value for each Bone.
template <class Value>
struct PerBone : std::array<Value, kBoneCount> {
    using std::array<Value, kBoneCount>::operator[];
    Value& operator[](Bone bone) { return (*this)[std::size_t(bone)]; }
    const Value& operator[](Bone bone) const { return (*this)[std::size_t(bone)]; }
};

/// A pose that means the same on any rig. The hips are in the character's frame, with their origin between the hip
/// joints; every other bone is relative to its parent. With no rotations it is a T-pose, palms down.
using BodyPose = PerBone<Transform>;

/// A node of the rig as its artist made it: a bone, a twist bone, a control or a root.
struct Joint {
    std::string name;
    int parent = -1; ///< The index of an earlier joint, or -1.
    Transform rest;  ///< Relative to the parent, in metres.
    double unit = 1; ///< Metres in one of the file's own units here. Divide by it for a position as the file has it.
};

/// The index of each bone's joint.
using BoneMap = PerBone<std::optional<std::uint16_t>>;

struct SkinVertex {
    std::array<float, 3> position{}; ///< At rest, in metres, in the space that the root joints are in.
    std::array<std::uint16_t, 4> joints{};
    std::array<float, 4> weights{}; ///< They sum to 1.
};

/// A material's picture, as a screen shows it.
struct SkinImage {
    std::uint32_t width = 0, height = 0;
    std::vector<std::uint8_t> pixels; ///< Red, green, blue and alpha, from the top row down.
};

/// The triangles of one material.
struct SkinPart {
    std::vector<SkinVertex> vertices;
    std::vector<std::uint32_t> indices; ///< Three to a triangle.
    std::array<float, 3> colour{};      ///< In linear light. It multiplies the image.
    /// Each of these lists has an item for each vertex, or is empty. The normals are as at rest.
    std::vector<std::array<float, 3>> normals{};
    std::vector<std::array<float, 2>> uvs{};
    std::shared_ptr<const SkinImage> image{}; ///< Null for none. Parts may share an image.
};

/// In metres, standing in a T-pose.
struct Measures {
    double height = 0;
    double leg = 0, arm = 0;                ///< From hip to ankle, and from shoulder to wrist.
    double torso = 0;                       ///< From between the hip joints to between the shoulder joints.
    double hipWidth = 0, shoulderWidth = 0; ///< Between those joints.
    double ankle = 0, foot = 0; ///< From the sole up to the ankle, and from there forward to the ball of the foot.
    double palm = 0, handThickness = 0; ///< The first is from the wrist to the knuckles.
    double chest = 0;                   ///< From the spine forward to the skin.
    double headRadius = 0;
    Vec3 headCentre; ///< From the head's joint.
};

/// Joints, with what Piton has worked out about them. Copies are cheap, and share their data.
class Skeleton {
public:
    static constexpr std::size_t kMostJoints = 1024;

    /// Any rest pose, facing and up axis will do. The skin only makes the measures truer. If the joints are no
    /// humanoid, it returns nothing, and says why in `error`.
    static std::optional<Skeleton> make(std::vector<Joint> joints, const BoneMap& bones,
                                        std::span<const SkinPart> skin = {}, std::string* error = nullptr);

    std::span<const Joint> joints() const;
    const BoneMap& bones() const;
    const Measures& measures() const;
    /// From the space that the root joints are in to the character's frame. Draw the model at Status::pose times this.
    const Transform& placement() const;
    const BodyPose& tPose() const;

private:
    friend struct SkeletonData;
    explicit Skeleton(std::shared_ptr<const SkeletonData> data) : m_data(std::move(data)) {}
    std::shared_ptr<const SkeletonData> m_data;
};

/// For `contactsOf`: how far it reaches from hand to foot, as a multiple of what an adult of `bodyHeight` does.
double stretchOf(const Skeleton& skeleton, double bodyHeight);

/// An animation that plays on any skeleton. Its lengths are in leg lengths.
struct Animation {
    struct Frame {
        PerBone<std::array<std::int16_t, 4>> rotations{}; ///< Those of a BodyPose, as X, Y, Z and W times 32767.
        std::array<float, 3> hips{}; ///< Relative to the root, with Y from the height of a standing ankle.
        std::array<float, 3> root{}; ///< The root motion since the first frame.
        float yaw = 0;               ///< The root's turn since then, in degrees to the left.
        std::array<float, 4>
            contacts{}; ///< 1 where it is planted: the left and right hand, and the left and right foot.
    };
    std::string name;
    double duration = 0;       ///< In seconds.
    double leg = 0;            ///< Measures::leg of the rig that it was made on.
    std::vector<Frame> frames; ///< At least two, evenly spaced from the start to the end.
    double stride = 0;         ///< For a walk or run, with root motion or on the spot: the way that one cycle covers.
    int cycles = 1;            ///< How many cycles of two steps it holds.
    double footPhase = 0;      ///< The fraction at which the left foot is in the middle of a step.
    double handPhase = 0;      ///< The fraction at which the left hand travels fastest.
    Vec3 hands;                ///< The mean place between the wrists, measured as Frame::hips is.
};

struct Avatar {
    Skeleton skeleton;
    std::vector<SkinPart> skin;
    std::vector<Animation> animations;
};

/// The same avatar, `height` metres tall.
Avatar scaledTo(Avatar avatar, double height);

/// Reads what `piton cook` wrote for a character. If the bytes are damaged or of a newer version, it returns nothing,
/// and says why in `error`.
std::optional<Avatar> openAvatar(std::span<const std::byte> bytes, std::string* error = nullptr);
std::vector<std::byte> cookAvatar(const Avatar& avatar);

} // namespace piton
