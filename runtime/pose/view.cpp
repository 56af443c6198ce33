// A Pose is a view of the contacts: the hips of an adult whom they carry, and free limbs that go with those hips.
#include "runtime/pose/contacts.hpp"
#include "runtime/profile/traits.hpp"

namespace piton {
namespace {

Pose movedBy(Pose pose, const Transform& by) {
    for (auto* limbs : {&pose.hands, &pose.feet})
        for (LimbTarget& limb : *limbs)
            limb = {by.toWorld(limb.position), rotate(by.rotation, limb.normal), limb.weight};
    pose.hips = by * pose.hips;
    return pose;
}

/// How far out of a wall the hips hang. With nothing for the feet, a body swings in under its hands.
double hipsOut(const Tuning& t, bool hasWall, double brace) {
    constexpr double kHalfChest = 0.07;
    constexpr double kKneeRoom = 0.055;
    return mix(hasWall ? kHalfChest * t.body.height : 0, t.pose.hipGap + kKneeRoom * t.body.height, brace);
}

/// The hips are on the line that runs down from the hold, as high as the capsule has them.
Contacts::Trunk trunkUnderHold(const Actor& actor, const Contacts& contacts) {
    constexpr double kBracedLeanDegrees = 10;
    const Tuning& t = actor.env.tuning;
    const Transform& hold = contacts.hold;
    const double height = hold.toLocal(actor.shownFeet() + up(kHipHeight * t.body.height)).y;
    // On a slope the spine leans back towards upright, by a third.
    const double tilt = (slopeDegrees(rotate(hold.rotation, -kForward)) - 90) / 3;
    if (!contacts.stance)
        return {{hold.toWorld({0, height, std::max(t.pose.hipGap, t.surface.standOff)}), hold.rotation}, tilt};
    return {{hold.toWorld({0, height, hipsOut(t, hasLip(contacts.stance), contacts.brace)}), hold.rotation},
            tilt + kBracedLeanDegrees * contacts.brace};
}

/// It folds over the hands as the feet near the top. That depends on where the capsule is, so it fits root motion too.
Pose foldedOverLip(const Actor& actor, const Contacts& contacts, const Passage& passage) {
    constexpr double kFoldFrom = 0.62; // The lip is at about waist height, where pulling turns into pushing.
    constexpr double kEndShare = 0.28; // Of the move: the hang fades out over this, and the stand fades in.
    const Tuning& t = actor.env.tuning;
    const double upwards = lowers(passage.kind) ? 1 - passage.progress : passage.progress;
    const double risen = smoothStep(upwards / kEndShare);
    const double fold = risen * smoothStep(1 - (passage.top.y - actor.feet.y) / (kFoldFrom * t.body.height));
    const double crouch = mix(fold, passage.endsCrouched ? 1 : 0, smoothStep(1 - (1 - upwards) / kEndShare));
    const double hangsIn = passage.hangs ? actor.env.standOff() - hipsOut(t, true, contacts.brace) : 0;
    return movedBy(standingPose(t, mix(t.body.height, t.body.crouchHeight, crouch)),
                   {actor.shownFeet() - passage.normal * (hangsIn * (1 - risen)), lookRotation(actor.shownFacing())});
}

/// The body, with every limb free.
Pose carriedBy(const Actor& actor, const Contacts& contacts) {
    if (contacts.passage) return foldedOverLip(actor, contacts, *contacts.passage);
    Pose pose = standingPose(actor.env.tuning, actor.height());
    if (!contacts.trunk && (actor.lost || actor.state.isFree()))
        return movedBy(pose, {actor.shownFeet(), lookRotation(actor.shownFacing())});
    const Contacts::Trunk trunk = contacts.trunk ? *contacts.trunk : trunkUnderHold(actor, contacts);
    pose = movedBy(pose, trunk.hips * inverse(pose.hips));
    pose.lean = trunk.lean;
    pose.braced = contacts.brace >= 0.5 && !swings(contacts.stance);
    for (std::size_t i = 0; i < 2 && !isUnderfoot(contacts.stance); ++i)
        pose.hands[i].position = contacts.hold.toWorld({sideOf(i) * kHalfShoulders * actor.height(), 0, 0});
    return pose;
}

} // namespace

Pose standingPose(const Tuning& tuning, double height) {
    // Upright, the hands hang beside the thighs, just outside the shoulders.
    constexpr Vec3 kHandUpright{0.15, 0.5, -0.03};
    // For each unit of stoop: the hips sink and go back, while the chest and hands go forwards to keep the balance.
    constexpr Vec3 kHipsStooped{0, -0.72, 0.25};
    constexpr Vec3 kHandStooped{0, -0.6, -0.4};
    constexpr double kLeanDegrees = 130;
    const double tall = tuning.body.height;
    const double stoop = 1 - height / tall;
    Pose pose{.hips = {(up(kHipHeight) + kHipsStooped * stoop) * tall}, .lean = kLeanDegrees * stoop};
    for (std::size_t i = 0; i < 2; ++i) {
        pose.feet[i] = {{sideOf(i) * kHalfStance * tall, 0, 0}, kUp};
        pose.hands[i] = {(Vec3{sideOf(i) * kHandUpright.x, kHandUpright.y, kHandUpright.z} + kHandStooped * stoop) *
                             tall,
                         {-sideOf(i), 0, 0}};
    }
    return pose;
}

Pose poseOf(const Context& context, const Character& character, const AnimatedLimbs* animated) {
    const Actor actor(context, character);
    const Contacts contacts = contactsOf(actor, {animated});
    Pose pose = carriedBy(actor, contacts);
    for (std::size_t limb = 0; limb < kLimbCount; ++limb) {
        const LimbContact& contact = limbIn(contacts, limb);
        LimbTarget& target = limbIn(pose, limb);
        // A limb rises to a higher hold before it goes there, so that it does not cut the edge.
        const double early = 1 - squared(squared(1 - contact.guided));
        const double y =
            mix(target.position.y, contact.position.y, contact.position.y > target.position.y ? early : contact.guided);
        target = {atHeight(mix(target.position, contact.position, contact.guided), y),
                  unit(mix(target.normal, rotate(contact.rotation, kUp), contact.guided), kUp), contact.weight};
    }
    return pose;
}

} // namespace piton
