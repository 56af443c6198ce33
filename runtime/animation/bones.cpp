#include "runtime/animation/bones.hpp"

namespace piton {

std::string_view nameOf(Bone bone) {
    static constexpr std::array<std::string_view, kBoneCount> kNames{"hips",
                                                                     "spine",
                                                                     "chest",
                                                                     "upperChest",
                                                                     "neck",
                                                                     "head",
                                                                     "leftEye",
                                                                     "rightEye",
                                                                     "jaw",
                                                                     "leftUpperLeg",
                                                                     "leftLowerLeg",
                                                                     "leftFoot",
                                                                     "leftToes",
                                                                     "rightUpperLeg",
                                                                     "rightLowerLeg",
                                                                     "rightFoot",
                                                                     "rightToes",
                                                                     "leftShoulder",
                                                                     "leftUpperArm",
                                                                     "leftLowerArm",
                                                                     "leftHand",
                                                                     "rightShoulder",
                                                                     "rightUpperArm",
                                                                     "rightLowerArm",
                                                                     "rightHand",
                                                                     "leftThumbMetacarpal",
                                                                     "leftThumbProximal",
                                                                     "leftThumbDistal",
                                                                     "leftIndexProximal",
                                                                     "leftIndexIntermediate",
                                                                     "leftIndexDistal",
                                                                     "leftMiddleProximal",
                                                                     "leftMiddleIntermediate",
                                                                     "leftMiddleDistal",
                                                                     "leftRingProximal",
                                                                     "leftRingIntermediate",
                                                                     "leftRingDistal",
                                                                     "leftLittleProximal",
                                                                     "leftLittleIntermediate",
                                                                     "leftLittleDistal",
                                                                     "rightThumbMetacarpal",
                                                                     "rightThumbProximal",
                                                                     "rightThumbDistal",
                                                                     "rightIndexProximal",
                                                                     "rightIndexIntermediate",
                                                                     "rightIndexDistal",
                                                                     "rightMiddleProximal",
                                                                     "rightMiddleIntermediate",
                                                                     "rightMiddleDistal",
                                                                     "rightRingProximal",
                                                                     "rightRingIntermediate",
                                                                     "rightRingDistal",
                                                                     "rightLittleProximal",
                                                                     "rightLittleIntermediate",
                                                                     "rightLittleDistal"};
    return kNames[std::size_t(bone)];
}

bool isRequired(Bone bone) {
    for (const std::size_t side : kSides)
        for (const Limb& limb : {armOn(side), legOn(side)})
            if (bone >= limb.upper && bone <= limb.end()) return true;
    return bone == Bone::Hips || bone == Bone::Spine || bone == Bone::Head;
}

} // namespace piton
