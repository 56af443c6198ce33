// The nodes of a character's file that are its joints, made rigid, and its skin.
#pragma once
#include "authoring/import/character/rig_file.hpp"
#include "piton/avatar.hpp"

namespace piton {

struct Armature {
    std::vector<Joint> joints;
    std::vector<std::size_t> nodes; ///< The file's node for each joint.
    std::vector<Vec3> places;       ///< Where each joint rests.
    std::vector<double> flesh;      ///< The sum of each joint's weights.
    std::vector<bool> isMirrored;   ///< For each joint, whether the file shows it in a mirror.
    std::vector<SkinPart> skin;
    bool isSkinned = false;

    std::optional<std::size_t> parentOf(std::size_t joint) const {
        return joints[joint].parent < 0 ? std::nullopt : std::optional(std::size_t(joints[joint].parent));
    }
    std::vector<std::size_t> childrenOf(std::size_t joint) const;
    /// A joint counts as below itself.
    bool isBelow(std::size_t joint, std::size_t ancestor) const;
    std::optional<std::size_t> commonAncestor(std::size_t a, std::size_t b) const;
    /// From just below `ancestor` down to `joint`. Empty if it is not above it.
    std::vector<std::size_t> pathDown(std::size_t ancestor, std::size_t joint) const;
};

/// With no skin, every node is a joint: the file may hold only animations, or a figure of rigid parts.
Armature armatureOf(const RigFile& file);
/// Without its scale, shear and mirroring.
Transform rigidOf(const Affine& affine);

} // namespace piton
