// A character that is animated as it plays, and odd builds of the mannequin.
#pragma once
#include "authoring/characters/cast.hpp"
#include "authoring/characters/mannequin.hpp"
#include "authoring/characters/recording.hpp"
#include "runtime/animation/bones.hpp"
#include "tests/runtime/play.hpp"

namespace piton::test {

struct AnimatedRig : Rig {
    explicit AnimatedRig(const TestLevel& level, Avatar who = mannequin()) : Rig(level), avatar(std::move(who)) {}

    /// Like `play`, with a call after each frame.
    void act(Input input, double duration, const std::function<void()>& onFrame = {}) {
        for (long steps = std::lround(duration * rate); steps > 0; --steps) {
            play(input, 0);
            animator.update(context(), character, 1 / rate);
            clearPresses(input);
            if (onFrame) onFrame();
        }
    }
    /// From the rig's own joints, as a game would draw them.
    Transform placeOf(Bone bone) const {
        std::vector<Transform> placed(avatar.skeleton.joints().size());
        placeJoints(avatar.skeleton, animator.locals(), status().pose, placed);
        return placed[avatar.skeleton.bones()[bone].value_or(0)];
    }
    Vec3 at(Bone bone) const { return placeOf(bone).position; }

    Avatar avatar;
    Animator animator{avatar.skeleton, avatar.animations, profile};
};

/// The mannequin's skeleton, with its arms this much longer or shorter.
inline Avatar withArms(double scale) {
    const Skeleton& skeleton = mannequin().skeleton;
    std::vector<Joint> joints(skeleton.joints().begin(), skeleton.joints().end());
    for (const Bone bone : {Bone::LeftLowerArm, Bone::LeftHand, Bone::RightLowerArm, Bone::RightHand}) {
        Vec3& offset = joints[skeleton.bones()[bone].value_or(0)].rest.position;
        offset = offset * scale;
    }
    return {Skeleton::make(joints, skeleton.bones()).value_or(skeleton)};
}

/// A GLB of the mannequin with one animation: what it does with this input.
inline std::string recorded(AnimatedRig& rig, const Input& input, double seconds, const std::string& name) {
    Recording recording(rig.avatar);
    const double start = rig.seconds;
    const Transform toStart = inverse(rig.status().pose);
    recording.addFrame(0, {}, rig.animator.locals());
    rig.act(input, seconds,
            [&] { recording.addFrame(rig.seconds - start, toStart * rig.status().pose, rig.animator.locals()); });
    return recording.glb(name);
}

} // namespace piton::test
