// Contacts and IK.
#include "piton/contacts.hpp"
#include "piton/ik.hpp"
#include "runtime/c/handles.hpp"
#include "runtime/profile/names.hpp"

using namespace piton;
using namespace piton::c;

static_assert(int(IkOutcome::BadSkeleton) == PITON_IK_BAD_SKELETON && int(Grasp::Round) == PITON_GRASP_ROUND);

namespace {

PitonQuat turnForC(const Quat& q) {
    return {q.x, q.y, q.z, q.w};
}

template <std::size_t Bones>
int solveChainInPlace(ChainResult<Bones> (*solve)(const ChainJob<Bones>&), ChainJob<Bones> job, PitonVec3* joints,
                      PitonQuat* turns) {
    for (std::size_t i = 0; i <= Bones; ++i) job.joints[i] = fromC(joints[i]);
    const ChainResult<Bones> result = solve(job);
    for (std::size_t i = 0; i <= Bones; ++i) joints[i] = toC(result.joints[i]);
    for (std::size_t i = 0; turns && i < Bones; ++i) turns[i] = turnForC(result.turns[i]);
    return int(result.outcome);
}

} // namespace

int piton_character_contacts(const PitonCharacter* character, double stretch, PitonContacts* contacts) {
    if (!character || !(stretch > 0)) return 0;
    const Contacts found = contactsOf(character->context(), character->state, stretch);
    PitonContacts all{.stance = found.stance ? toC(kStanceNames[std::size_t(*found.stance)]) : PitonText{},
                      .hold = toC(found.hold),
                      .brace = found.brace,
                      .has_next = found.next.has_value(),
                      .next = toC(found.next.value_or(Vec3{}))};
    for (std::size_t i = 0; i < 4; ++i) {
        const LimbContact& limb = (i < 2 ? found.hands : found.feet)[i % 2];
        all.limbs[i] = toC(Transform{limb.position, limb.rotation});
        all.weights[i] = limb.weight;
        all.grasps[i] = int(limb.grasp);
        all.guided[i] = limb.guided;
        all.lands_in[i] = limb.landsIn;
        all.landings[i] = toC(limb.landing);
    }
    return writeSized(contacts, all);
}

int32_t piton_solve_chain(uint32_t bones, PitonVec3* joints, const PitonVec3* target, const PitonVec3* pole,
                          double weight, PitonQuat* turns) {
    if (!joints || !target) return PITON_IK_BAD_SKELETON;
    if (bones == 2)
        return solveChainInPlace<2>(solveTwoBone, {{}, fromC(*target), orZero(pole), weight}, joints, turns);
    if (bones == 3)
        return solveChainInPlace<3>(solveThreeBone, {{}, fromC(*target), orZero(pole), weight}, joints, turns);
    return PITON_IK_BAD_SKELETON;
}

int32_t piton_solve_full_body(const PitonIkJoint* joints, uint32_t joint_count, const PitonIkGoal* goals,
                              uint32_t goal_count, double max_hip_shift, PitonVec3* positions, PitonQuat* turns) {
    constexpr std::size_t kMostGoals = 16;
    if (!joints || !positions || (!goals && goal_count > 0) || joint_count > FullBodyJob::kMostJoints ||
        goal_count > kMostGoals)
        return PITON_IK_BAD_SKELETON;
    std::array<SkeletonJoint, FullBodyJob::kMostJoints> skeleton;
    std::array<LimbGoal, kMostGoals> limbs;
    std::array<Vec3, FullBodyJob::kMostJoints> solved;
    std::array<Quat, FullBodyJob::kMostJoints> turned;
    for (std::size_t i = 0; i < joint_count; ++i) {
        skeleton[i] = {joints[i].parent, fromC(joints[i].position), joints[i].max_swing};
        solved[i] = skeleton[i].position;
    }
    for (std::size_t i = 0; i < goal_count; ++i)
        limbs[i] = {goals[i].joint,  fromC(goals[i].target), fromC(goals[i].pole), goals[i].pull,
                    goals[i].weight, goals[i].middle,        goals[i].root};
    const IkOutcome outcome = solveFullBody({{skeleton.data(), joint_count}, {limbs.data(), goal_count}, max_hip_shift},
                                            {solved.data(), joint_count}, {turned.data(), joint_count});
    for (std::size_t i = 0; i < joint_count; ++i) {
        positions[i] = toC(solved[i]);
        if (turns) turns[i] = turnForC(turned[i]);
    }
    return int(outcome);
}
