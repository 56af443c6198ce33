#include "runtime/animation/on_wall.hpp"

#include "runtime/animation/hinges.hpp"
#include "runtime/animation/sampling.hpp"
#include "runtime/animation/surroundings.hpp"
#include "runtime/profile/traits.hpp"

namespace piton {
namespace {

/// An animation, where in it, and how much of the pose it makes.
struct Layer {
    const Animation* animation = nullptr;
    double fraction = 0, weight = 1;
};

Layer looped(const Animation* animation, double seconds) {
    return {animation, animation ? wrapped(seconds / animation->duration) : 0};
}

/// A cycle along an anchor keeps time with the contacts: its left hand travels when theirs does.
Layer inStride(const Animation* animation, const Status& status, bool isBackwards) {
    if (!animation) return {};
    const double sinceLeftHand = 0.5 * (status.progress + status.climb.cycleB) - 0.25;
    return {animation,
            wrapped(animation->handPhase + (isBackwards ? -sinceLeftHand : sinceLeftHand) / animation->cycles)};
}

bool isStriding(const Cue& cue) {
    return cue.status.climb.phase == ClimbPhase::Move;
}

Layer layerHanging(const Cue& cue, double seconds) {
    const Repertoire& has = cue.repertoire;
    if (!isStriding(cue)) return looped(has[cue.contacts.brace > 0.5 ? Cycle::Hang : Cycle::FreeHang], seconds);
    return inStride(has[cue.status.climb.right < 0 ? Cycle::ShimmyLeft : Cycle::ShimmyRight], cue.status, false);
}

Layer layerOnLadder(const Cue& cue, double seconds) {
    if (!isStriding(cue)) return looped(cue.repertoire[Cycle::Ladder], seconds);
    return inStride(cue.repertoire[Cycle::LadderUp], cue.status, cue.status.climb.up < 0);
}

Layer layerOnBeam(const Cue& cue, double seconds) {
    if (!isStriding(cue)) return looped(cue.repertoire[Cycle::Balance], seconds);
    return inStride(cue.repertoire[Cycle::BalanceWalk], cue.status, false);
}

Layer layerOnZipLine(const Cue& cue, double seconds) {
    return looped(cue.repertoire[Cycle::Zip], seconds);
}

Layer layerOnRope(const Cue& cue, double seconds) {
    return looped(cue.repertoire[Cycle::Rope], seconds);
}

constexpr Layer (*kLayersByStance[])(const Cue&, double) = {
#define PITON_STANCE(id, name, traits, strides, feet, step, jump, limbs, carriage, layer) layer,
#include "runtime/profile/move_table.inc"
};

/// A step or a dash blends the animations for its sideways and its upward part.
std::array<Layer, 2> layersOnSurface(const Cue& cue, double seconds) {
    const auto& climb = cue.status.climb;
    const bool dashes = cue.status.mode == Mode::Dash;
    if (!dashes && (climb.phase != ClimbPhase::Move || climb.direction >= Direction::Back))
        return {looped(cue.repertoire[Cycle::Wall], seconds)};
    const auto towards = [&](std::size_t quarter) {
        const std::size_t cycle = dashes ? std::size_t(Cycle::DashRight) + quarter % 4
                                         : std::size_t(Cycle::WallRightA) + 2 * (quarter % 4) + climb.cycleB;
        return Layer{cue.repertoire[Cycle(cycle)], cue.status.progress, 0.5};
    };
    const auto sector = std::size_t(climb.direction >= Direction::Back ? Direction::Up : climb.direction);
    const Layer first = towards(sector / 2);
    if (sector % 2 == 0) return {first};
    return {first.animation ? first : towards(sector / 2 + 1), towards(sector / 2 + 1)};
}

/// An animation may have been made at any height and distance. It is moved so that its hands are at the hold.
void sampleAtHold(const Cue& cue, const Layer& layer, BodyPose& pose) {
    const Measures& m = cue.skeleton.measures();
    sample(cue.skeleton, *layer.animation, layer.fraction, pose);
    if (!isUnderfoot(cue.contacts.stance))
        pose[Bone::Hips].position += Vec3{0, -0.7 * m.palm, 0.5 * m.palm} - fromLegLengths(m, layer.animation->hands);
    pose[Bone::Hips] = cue.contacts.hold * pose[Bone::Hips];
}

/// A row's own spans overrule what was found in its animation.
Planted plantedIn(const Clip& row, const Animation& animation, double fraction) {
    constexpr double kEaseSeconds = 0.1;
    if (row.contacts.empty()) return plantedAt(animation, fraction);
    Planted planted{};
    for (const ContactSpan& span : row.contacts) {
        const double outside = std::max(span.begin - fraction, fraction - span.end) * row.duration;
        double& weight = planted[std::size_t(span.limb)];
        weight = std::max(weight, 1 - smoothStep(outside / kEaseSeconds));
    }
    return planted;
}

/// The real holds take over where the animation has a hand planted, unless it is planted on something else.
void playOverLip(Cue& cue, const Animation& animation, BodyPose& pose) {
    const Measures& m = cue.skeleton.measures();
    sample(cue.skeleton, animation, cue.status.progress, pose);
    pose[Bone::Hips] = Transform{{}, cue.tilt} * pose[Bone::Hips];
    const Planted planted = plantedIn(*cue.status.clip, animation, cue.status.progress);
    for (const std::size_t side : kSides) {
        LimbContact& hand = cue.contacts.hands[side];
        hand = {cue.contacts.hold.position, cue.contacts.hold.rotation, 0,
                hand.grasp == Grasp::Round ? Grasp::Round : Grasp::Lip};
        cue.contacts.feet[side] = {};
        const Vec3 wrist = placeOf(pose, armOn(side).end()).position;
        const Vec3 along = rotate(hand.rotation, kRight);
        hand.position += along * dot(wrist - hand.position, along);
        hand.weight = planted[side] * (1 - smoothStep(distance(wrist, hand.position) / m.arm - 0.7));
        cue.planted[side] = planted[kFirstFoot + side];
    }
}

} // namespace

void poseAttached(Cue& cue, const Sway& sway, BodyPose& pose) {
    const Contacts& contacts = cue.contacts;
    std::array<Layer, 2> layers;
    if (cue.status.clip)
        layers[0] = {cue.repertoire.forMove(cue.status.clip), cue.status.progress};
    else if (contacts.stance)
        layers[0] = kLayersByStance[std::size_t(*contacts.stance)](cue, sway.seconds);
    else
        layers = layersOnSurface(cue, sway.seconds);
    cue.playing = layers[0].animation;
    if (!cue.playing) {
        const Posture posture = attached(cue.skeleton.measures(), inFrame(contacts.hold, contacts), sway);
        strike(dataOf(cue.skeleton), posture, contacts.hold, pose);
        return;
    }
    sampleAtHold(cue, layers[0], pose);
    if (!layers[1].animation) return;
    BodyPose other;
    sampleAtHold(cue, layers[1], other);
    blend(pose, other, layers[1].weight);
}

void poseOwnMove(Cue& cue, const Contacts::Trunk& trunk, double seconds, BodyPose& pose) {
    cue.playing = cue.repertoire.named(cue.status.ownMove);
    if (cue.playing) return sample(cue.skeleton, *cue.playing, looped(cue.playing, seconds).fraction, pose);
    const Posture posture = carried(cue.skeleton.measures(), inFrame(trunk.hips, cue.contacts), trunk.lean);
    strike(dataOf(cue.skeleton), posture, trunk.hips, pose);
}

void poseCrossing(Cue& cue, const Passage& passage, const std::optional<Vec3>& hanging, BodyPose& pose) {
    cue.playing = cue.repertoire.forMove(cue.status.clip);
    if (cue.playing) return playOverLip(cue, *cue.playing, pose);
    const Posture posture = crossing(cue.skeleton.measures(), passage, hanging);
    Transform frame = frameOf(passage);
    const Vec3 hips = frame.toWorld(posture.hips);
    // A lowering begins with the back to the wall, and turns round as the capsule does.
    if (lowers(passage.kind)) frame.rotation = {};
    frame.position = hips - rotate(frame.rotation, posture.hips);
    strike(dataOf(cue.skeleton), posture, frame, pose);
}

} // namespace piton
