#include "authoring/import/character/bone_map.hpp"

#include "runtime/animation/bones.hpp"

namespace piton {
namespace {

bool hasLimbs(const BoneMap& map) {
    for (const std::size_t side : kSides)
        for (const Limb& limb : {armOn(side), legOn(side)})
            if (!map[limb.upper] || !map[limb.lower()] || !map[limb.end()]) return false;
    return true;
}

/// Those that the user has `chosen` stay.
BoneMap withSidesSwapped(const BoneMap& map, const BoneMap& chosen) {
    const auto otherSideOf = [](Bone bone) {
        std::string name(nameOf(bone));
        if (name.starts_with("left"))
            name.replace(0, 4, "right");
        else if (name.starts_with("right"))
            name.replace(0, 5, "left");
        std::size_t other = 0;
        while (nameOf(Bone(other)) != name) ++other;
        return Bone(other);
    };
    BoneMap swapped = chosen;
    for (std::size_t i = 0; i < kBoneCount; ++i) offer(swapped, otherSideOf(Bone(i)), map[Bone(i)]);
    return swapped;
}

/// Of the joints above the shoulders that belong to no arm, the one with most skin.
std::optional<std::size_t> findHead(const Armature& armature, const BoneMap& map, const Vec3& shoulders,
                                    const Vec3& upwards, double halfWidth) {
    std::optional<std::size_t> head;
    for (std::size_t i = 0; i < armature.joints.size(); ++i) {
        const Vec3 offset = armature.places[i] - shoulders;
        const bool isOnArm = armature.isBelow(map[Bone::LeftUpperArm].value_or(0), i) !=
                             armature.isBelow(map[Bone::RightUpperArm].value_or(0), i);
        if (isMapped(map, i) || isOnArm || dot(offset, upwards) <= 0 ||
            length(withoutPart(offset, upwards)) > halfWidth)
            continue;
        if (!head || armature.flesh[i] > armature.flesh[*head]) head = i;
    }
    return head;
}

void mapSpine(const Armature& armature, std::size_t hips, std::size_t head, const Vec3& shoulders, BoneMap& map) {
    const std::vector<std::size_t> path = armature.pathDown(armature.commonAncestor(hips, head).value_or(hips), head);
    std::vector<std::size_t> back = path;
    const std::vector<Vec3>& at = armature.places;
    const Vec3 upwards = unit(at[head] - at[hips]);
    std::erase_if(back, [&](std::size_t joint) { return joint == head || isHelperJoint(armature.joints[joint]); });
    const auto isAboveShoulders = [&](std::size_t joint) { return dot(at[joint] - shoulders, upwards) > 0; };
    // The neck begins at the shoulders' height, or as the last joint that carries no arm.
    auto neck = std::find_if(back.begin(), back.end(), isAboveShoulders);
    const auto carriesArm = [&](std::size_t joint) {
        return armature.isBelow(map[Bone::LeftUpperArm].value_or(0), joint);
    };
    if (neck == back.end() && back.size() > 1 && !carriesArm(back.back())) --neck;
    // Motion capture often has a neck that begins in the very joint from which the arms branch.
    if (neck - back.begin() > 1 && !carriesArm(neck[-1]) && carriesArm(neck[-2])) --neck;
    if (neck == back.begin() && !back.empty()) ++neck;
    if (neck != back.end()) offer(map, Bone::Neck, *neck);
    // Some rigs have only twist bones for a neck.
    for (const std::size_t joint : path)
        if (!carriesArm(joint) && armature.flesh[joint] > 0 && isAboveShoulders(joint)) offer(map, Bone::Neck, joint);
    back.erase(neck, back.end());
    if (back.empty()) return;
    offer(map, Bone::Spine, back.front());
    offer(map, Bone::Chest, back[back.size() / 2]);
    offer(map, Bone::UpperChest, back.back());
}

void mapCollarboneAndToes(const Armature& armature, std::size_t side, BoneMap& map) {
    const auto above = armature.parentOf(map[armOn(side).upper].value_or(0));
    if (above && !armature.isBelow(map[armOn(1 - side).upper].value_or(0), *above) &&
        !isHelperJoint(armature.joints[*above]))
        offer(map, shoulderBone(side), above);
    for (const std::size_t child : armature.childrenOf(map[legOn(side).end()].value_or(0)))
        if (armature.flesh[child] > 0) offer(map, legOn(side).end() + 1, child);
}

} // namespace

bool isMapped(const BoneMap& map, std::size_t joint) {
    return std::find(map.begin(), map.end(), joint) != map.end();
}

void offer(BoneMap& map, Bone bone, std::optional<std::size_t> joint) {
    if (joint && !map[bone] && !isMapped(map, *joint)) map[bone] = std::uint16_t(*joint);
}

void mapTrunk(const Armature& armature, BoneMap& map) {
    if (!hasLimbs(map)) return;
    const auto jointOf = [&](Bone bone) { return std::size_t(map[bone].value_or(0)); };
    const auto at = [&](Bone bone) { return armature.places[jointOf(bone)]; };
    const Vec3 shoulders = mix(at(Bone::LeftUpperArm), at(Bone::RightUpperArm), 0.5);
    const Vec3 pelvis = mix(at(Bone::LeftUpperLeg), at(Bone::RightUpperLeg), 0.5);
    offer(map, Bone::Head,
          findHead(armature, map, shoulders, unit(shoulders - pelvis), distance(shoulders, at(Bone::LeftUpperArm))));
    if (!map[Bone::Head]) return;
    // The hips are where the legs and the spine meet. If that is a root on the floor, they are further up the spine.
    const auto legs = armature.commonAncestor(jointOf(Bone::LeftUpperLeg), jointOf(Bone::RightUpperLeg));
    if (const auto meeting = legs ? armature.commonAncestor(*legs, jointOf(Bone::Head)) : std::nullopt) {
        std::vector<std::size_t> candidates = armature.pathDown(*meeting, jointOf(Bone::Head));
        candidates.insert(candidates.begin(), *meeting);
        for (const std::size_t joint : candidates)
            if (distance(armature.places[joint], pelvis) < distance(shoulders, pelvis) / 2 &&
                !isHelperJoint(armature.joints[joint]))
                offer(map, Bone::Hips, joint);
    }
    if (map[Bone::Hips]) mapSpine(armature, jointOf(Bone::Hips), jointOf(Bone::Head), shoulders, map);
    for (const std::size_t side : kSides) mapCollarboneAndToes(armature, side, map);
}

BoneMap mapBones(const Armature& armature, const BoneChoices& choices) {
    BoneMap chosen;
    for (const auto& [bone, joint] : choices) offer(chosen, bone, joint);
    BoneMap map = chosen;
    mapByNames(armature, map);
    if (hasLimbs(map) && areSidesSwapped(armature, map)) map = withSidesSwapped(map, chosen);
    // Names that give only part of a limb are more likely misread than right, so the shape starts afresh.
    if (!hasLimbs(map) && armature.isSkinned) {
        BoneMap byShape = chosen;
        mapLimbsByShape(armature, byShape);
        offer(byShape, Bone::Head, map[Bone::Head]);
        if (hasLimbs(byShape)) map = byShape;
    }
    mapTrunk(armature, map);
    mapFingersByShape(armature, map);
    for (const auto& [bone, joint] : choices)
        if (!joint) map[bone].reset();
    return map;
}

} // namespace piton
