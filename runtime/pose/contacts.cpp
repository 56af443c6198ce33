// Contacts take their places and timing from the pose, and add how each hand and foot is turned.
#include "runtime/pose/contacts.hpp"

#include "runtime/character/wall.hpp"
#include "runtime/pose/limbs.hpp"

namespace piton {
namespace {

/// The frame of Contacts::hold for a character at one position on an anchor.
Transform holdAt(const Env& env, const PlacedPosition& position) {
    const HangPose hang = hangPoseAt(settingsOn(env, position.anchor).env(), position);
    const Stance stance = position.anchor.type->stance;
    Vec3 upwards = rotate(hang.tilt, unit(up(env.tuning.body.handHeight) - hang.normal * hang.lean));
    if (isClimbed(stance)) upwards = unit(hang.tangent * (hang.tangent.y >= 0 ? 1 : -1), kUp);
    // Along a level pipe, or on a point, the body still hangs down.
    constexpr double kLeastUpright = 0.25;
    if (upwards.y < kLeastUpright) upwards = kUp;
    return {hang.grip, rotationBetween(kUp, upwards) * lookRotation(-hang.normal)};
}

double braceOn(const Actor& actor, Stance stance) {
    if (hasLip(stance)) return smoothStep(actor.state.seen.brace);
    return isClimbed(stance) ? 1 : 0;
}

LimbContact handOn(const AnchorType& type, const Transform& hold, std::size_t side) {
    if (isPole(type))
        return {.rotation = hold.rotation * rotationAbout({0, 0, 1}, -90 * sideOf(side)), .grasp = Grasp::Round};
    const Quat level = lookRotation(heading(rotate(hold.rotation, kForward)));
    return {.rotation = level, .grasp = hasLip(type) ? Grasp::Lip : Grasp::Round};
}

Quat soleOn(const AnchorType& type, const Transform& hold, const Vec3& normal) {
    const Vec3 forward = rotate(hold.rotation, kForward);
    if (isFixedClimb(type) && isPole(type)) return lyingOn(-forward, kUp, forward);
    return hasLip(type) ? lyingOn(normal, kUp, forward) : lookRotation(heading(forward));
}

/// Round a corner, each hand is turned as the anchor that it is on.
Quat turnedToNearer(const Vec3& hand, const Transform& from, const Transform& to) {
    const double left = distance(hand, from.position);
    const double share = smoothStep(left / std::max(kSkin, left + distance(hand, to.position)));
    return mix(from, to, share).rotation;
}

/// Takes the places and weights of a pose, and leaves how each limb is turned.
Contacts withLimbsOf(const Pose& pose, Contacts contacts) {
    for (std::size_t i = 0; i < 2; ++i) {
        contacts.hands[i].position = pose.hands[i].position;
        contacts.hands[i].weight = pose.hands[i].weight;
        contacts.feet[i].position = pose.feet[i].position;
        contacts.feet[i].weight = pose.feet[i].weight;
    }
    return contacts;
}

void takeStance(const AnchorType& type, const Pose& pose, Contacts& contacts) {
    contacts.stance = type.stance;
    for (std::size_t i = 0; i < 2; ++i) {
        contacts.hands[i] = handOn(type, contacts.hold, i);
        contacts.feet[i].rotation = soleOn(type, contacts.hold, pose.feet[i].normal);
    }
}

Contacts noContacts(const Actor& /*actor*/, const Build& /*build*/) {
    return {};
}

/// The lip is looked for a little above the character, so that the arms are up by the time that it is caught.
Contacts contactsInAir(const Actor& actor, const Build& /*build*/) {
    constexpr double kLookAbove = 0.45; // A fraction of the body's height.
    const auto ledge =
        findLedge(quiet(actor.env.context), actor.feet + up(kLookAbove * actor.env.tuning.body.height), actor.facing);
    if (!ledge || !(ledge->allowed & kHang)) return {};
    return {.hold = {ledge->point, lookRotation(-ledge->normal)}, .next = ledge->point};
}

Contacts contactsOnAnchor(const Actor& actor, const Build& build) {
    const Env& env = actor.env;
    const auto position = actor.positionOf(actor.state.grip);
    if (!position) return {};
    const Pose pose = poseOf(actor, build);
    Contacts contacts{.hold = holdAt(env, *position), .brace = braceOn(actor, position->anchor.type->stance)};
    takeStance(*position->anchor.type, pose, contacts);
    const FreeHand& free = actor.state.seen.freeHand;
    if (free.share > 0) {
        contacts.next = contacts.hold.position + free.aim * env.tuning.body.height;
    } else if (actor.state.pace != 0) {
        const double ahead = std::copysign(2 * env.tuning.pose.stride, actor.state.pace);
        contacts.next = contacts.hold.position + hangPoseAt(env, *position).tangent * ahead;
    }
    return withLimbsOf(pose, contacts);
}

Contacts contactsBetween(const Actor& actor, const Build& build) {
    const auto between = actor.transition();
    if (!between) return {};
    const Transition& t = *between;
    const Pose pose = poseOf(actor, build);
    const double share = smoothStep(actor.state.progress);
    const Transform from = holdAt(actor.env, t.from);
    const Transform to = holdAt(actor.env, t.to);
    // The hold keeps its place in front of the body, which may go round a corner or turn in the air.
    const auto carried = [&](const Transform& hold, const PlacedPosition& position) {
        const HangPose hang = hangPoseAt(actor.env, position);
        return Transform{actor.feet, lookRotation(actor.facing)} *
               inverse(Transform{hang.feet, lookRotation(-hang.normal)}) * hold;
    };
    Contacts contacts{
        .hold = mix(carried(from, t.from), carried(to, t.to), share),
        .brace = mix(braceOn(actor, t.from.anchor.type->stance), braceOn(actor, t.to.anchor.type->stance), share),
        .next = to.position};
    const AnchorType& type = *(share < 0.5 ? t.from : t.to).anchor.type;
    takeStance(type, pose, contacts);
    for (std::size_t i = 0; i < 2; ++i)
        contacts.hands[i] = handOn(type, {{}, turnedToNearer(pose.hands[i].position, from, to)}, i);
    return withLimbsOf(pose, contacts);
}

Contacts contactsOnWall(const Actor& actor, const Build& build) {
    const Tuning& t = actor.env.tuning;
    const Pose pose = poseOf(actor, build);
    const WallStep step = wallStepOf(actor);
    const WallSpot spot = step.at(actor.state.progress);
    const Vec3 toHands = spot.upwards() * ((kChestHeight + kHandsAbove) * t.body.height);
    Contacts contacts{.hold = {feetOf(t, spot) - spot.normal * t.surface.standOff + toHands,
                               lookRotation(-spot.normal, spot.upwards())},
                      .brace = 1};
    for (std::size_t i = 0; i < 2; ++i) {
        contacts.hands[i].rotation = lyingOn(pose.hands[i].normal, spot.upwards(), -spot.normal);
        contacts.feet[i].rotation = lyingOn(pose.feet[i].normal, spot.upwards(), -spot.normal);
    }
    if (actor.state.surface.phase == ClimbPhase::Move)
        contacts.next = contacts.hold.position + unit(step.to.chest - step.from.chest) * (2 * t.pose.stride);
    return withLimbsOf(pose, contacts);
}

Contacts ownContacts(const Actor& actor, const Build& build) {
    const Pose pose = poseOf(actor, build);
    const Vec3 forward = actor.shownFacing();
    Contacts contacts{.hold = {actor.shownFeet(), lookRotation(forward)},
                      .trunk = Contacts::Trunk{pose.hips, pose.lean}};
    for (std::size_t i = 0; i < 2; ++i) {
        contacts.hands[i].rotation = lyingOn(pose.hands[i].normal, kUp, forward);
        contacts.feet[i].rotation = lyingOn(pose.feet[i].normal, {}, forward);
    }
    return withLimbsOf(pose, contacts);
}

constexpr Contacts (*kContactFinders[])(const Actor&, const Build&) = {
#define PITON_MODE(id, name, traits, locate, step, pack, pose, contacts) contacts,
#include "runtime/profile/move_table.inc"
};

} // namespace

Quat lyingOn(const Vec3& normal, const Vec3& upwards, const Vec3& forward) {
    const Vec3 way = unit(withoutPart(upwards + forward, normal), unit(withoutPart(forward, normal), upwards));
    return lookRotation(way, normal);
}

Contacts contactsOf(const Context& context, const Character& character, double stretch) {
    const Actor actor(context, CharacterAccess::load(character));
    if (actor.lost) return {};
    Contacts contacts =
        kContactFinders[actor.state.row()](actor, {.stretch = stretch > 0 && stretch < 2 ? stretch : 1});
    // What the body is easing towards goes with it. A lip ahead, or one that is crossed, stays where it is.
    if (!actor.state.isFree() && !contacts.passage) contacts.hold.position += actor.state.settle;
    return contacts;
}

} // namespace piton
