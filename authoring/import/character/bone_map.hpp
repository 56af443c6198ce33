// Which joint is which humanoid bone.
#pragma once
#include "authoring/import/character/armature.hpp"

namespace piton {

/// What a user has said: a joint for a bone, or that the bone has none.
using BoneChoices = std::map<Bone, std::optional<std::size_t>>;

/// By the usual naming schemes, and else by the shape. It may lack any bone.
BoneMap mapBones(const Armature& armature, const BoneChoices& choices = {});

// The parts of that. Each fills in only bones that the map lacks, with joints that it does not use.
void mapByNames(const Armature& armature, BoneMap& map);
void mapLimbsByShape(const Armature& armature, BoneMap& map);
/// Whether a mirror has put the limbs that are mapped as left on the body's right.
bool areSidesSwapped(const Armature& armature, const BoneMap& map);
void mapFingersByShape(const Armature& armature, BoneMap& map);
/// The hips, spine, neck, head, collarbones and toes, from where the limbs are.
void mapTrunk(const Armature& armature, BoneMap& map);

/// Whether its name says that it is a control, a twist bone or an end marker.
bool isHelperJoint(const Joint& joint);
bool isMapped(const BoneMap& map, std::size_t joint);
/// Does nothing if the bone or the joint is mapped already.
void offer(BoneMap& map, Bone bone, std::optional<std::size_t> joint);

} // namespace piton
