// The contacts in each stance.
#include "runtime/pose/contacts.hpp"
#include "runtime/profile/traits.hpp"
#include "runtime/rules/live_lip.hpp"

namespace piton {
namespace {

/// The frame of Contacts::hold.
Transform holdFrameOf(const Tuning& tuning, const HangPose& hang, Stance stance) {
    Vec3 upwards = rotate(hang.tilt, unit(up(tuning.body.handHeight) - hang.normal * hang.lean));
    if (isClimbed(stance)) upwards = unit(hang.tangent * (hang.tangent.y >= 0 ? 1 : -1), kUp);
    // Along a level pipe, or on a point, the body still hangs down.
    constexpr double kLeastUpright = 0.25;
    if (upwards.y < kLeastUpright) upwards = kUp;
    return {hang.grip, rotationBetween(kUp, upwards) * lookRotation(-hang.normal)};
}

/// A character at one position on an anchor.
struct OnAnchor {
    const Env& env;
    const PlacedPosition& position;
    const AnchorType& type;
    const HangPose& hangPose;
    const Build& build;
    Transform hold;
    double brace, pace;

    double tall() const { return env.tuning.body.height; }
    /// How far below the hands feet are that an adult would have at this fraction of the body's height.
    double dropTo(double height) const { return (env.tuning.body.handHeight - height * tall()) * build.stretch; }
    Vec3 right() const { return rightOf(hangPose.normal); }
    Vec3 upwards() const { return rotate(hold.rotation, kUp); }
    /// 1 if the anchor runs towards the character's right, otherwise -1.
    double runsRight() const { return dot(hangPose.tangent, right()) >= 0 ? 1 : -1; }
    Quat level() const { return lookRotation(-hangPose.normal); }

    /// A limb that steps along the anchor, where `holdAt` gives its hold for each place. It is planted for half of each
    /// stride, and the `second` of a pair is half a stride out of step. Only the way that the body has come matters, so
    /// no state is needed. A limb that has stopped on its way takes hold where it is.
    template <class HoldAt>
    LimbContact stepping(bool second, const Vec3& lift, const HoldAt& holdAt) const {
        if (position.anchor.length() <= 2 * insetOf(position.anchor)) return holdAt(position.along);
        const double stride = strideOn(env.tuning, type);
        const double cycle = strideCycleAt(position.along + position.stridePhase + (second ? stride / 2 : 0), stride);
        const double behind = position.along + (kStrideLead - cycle) * stride;
        const double swing = std::max(0.0, 2 * cycle - 1);
        if (swing == 0 || pace == 0) return holdAt(behind + smoothStep(swing) * stride);
        const LimbContact ends[] = {holdAt(behind), holdAt(behind + stride)};
        const bool isBack = pace < 0;
        return travelling(ends[isBack], ends[!isBack], isBack ? 1 - swing : swing, stride / 2 / std::abs(pace),
                          lift * tall());
    }

    /// A live lip is known only near the body, so the hand feels for it, and stops at its end.
    Vec3 lipAt(double along) const {
        const Placed& anchor = position.anchor;
        const AnchorPoint at = anchor.at(along);
        if (!anchor.isLive()) return at.point;
        const auto lip = feelLip(env, anchor.frame.body, at.point, heading(at.normal));
        return lip ? lip->point : anchor.at(std::clamp(along, 0.0, anchor.length())).point;
    }
    /// A point on the anchor. Beyond either end, the anchor is extended in a straight line.
    Vec3 pointAt(double along) const {
        const double within = position.anchor.closed() ? along : std::clamp(along, 0.0, position.anchor.length());
        const AnchorPoint at = position.anchor.at(within);
        return at.point + at.tangent * (along - within);
    }
    /// A hand that closes round an upright pole from its own side.
    LimbContact roundPole(const Vec3& point, std::size_t side) const {
        return plantedOn(point, hold.rotation * rotationAbout({0, 0, 1}, -90 * sideOf(side)), Grasp::Round);
    }
};

void hangByHands(const OnAnchor& on, Contacts& contacts) {
    const Grasp grasp = hasLip(on.type) ? Grasp::Lip : Grasp::Round;
    for (std::size_t i = 0; i < 2; ++i) {
        const double aside = sideOf(i) * on.type.handSpacing / 2;
        contacts.hands[i] = on.stepping(i == 1, up(0.022) + on.hangPose.normal * 0.012, [&](double along) {
            return plantedOn(on.position.anchor.length() > 0 ? on.lipAt(along + aside * on.runsRight())
                                                             : on.hangPose.grip + on.right() * aside,
                             on.level(), grasp);
        });
    }
}

/// With the feet on the wall, as far as it is braced.
void hanging(const OnAnchor& on, Contacts& contacts) {
    constexpr double kFootAside = 0.1; // A little wider than standing, for stability.
    constexpr double kStagger = 0.025;
    constexpr double kFeetUp = 0.27; // High enough that bent legs reach the wall.
    hangByHands(on, contacts);
    const HangPose& hang = on.hangPose;
    const double reach = on.env.tuning.pose.legReach - on.env.standOff();
    // What is placed for an upright wall is taken to where that wall has tipped.
    const Transform tipping{hang.grip - rotate(hang.tilt, hang.grip), hang.tilt};
    for (std::size_t i = 0; i < 2 && on.brace > 0; ++i) {
        LimbContact& foot = contacts.feet[i];
        if (const AnimatedLimbs* animated = on.build.animated) {
            const WallLimb& limb = animated->feet[i];
            const Vec3 point = hang.grip + on.right() * limb.right + up(limb.up - on.env.tuning.body.handHeight) +
                               up(on.type.offsetUp) + hang.normal * (hang.lean / 2);
            foot = onFace(on.env, tipping * Transform{point, on.level()}, reach);
            foot.weight *= limb.weight;
        } else {
            foot = on.stepping(i == 0, hang.normal * 0.03 + up(0.015), [&](double place) {
                const double along = place + sideOf(i) * on.runsRight() * kFootAside * on.tall();
                const Vec3 point =
                    on.pointAt(along) - up(on.dropTo(kFeetUp - kStagger * sideOf(i))) + hang.normal * hang.lean;
                const Quat facing = lookRotation(-heading(on.position.anchor.at(along).normal));
                return footholdNear(on.env, tipping * Transform{point, facing}, reach);
            });
        }
        foot.weight *= on.brace;
        foot.guided *= on.brace;
    }
}

/// The top of the rung that is nearest to a place on a ladder, or that place if there is none to feel.
Vec3 rungNear(const OnAnchor& on, double along, double aside) {
    // In metres.
    constexpr double kWidestGap = 0.4;
    constexpr double kIntoRung[] = {0.012, 0.04}; // A rung may be flush with the rails' front, or set back.
    constexpr double kLeastUpward = 0.3;
    const Vec3 place = on.pointAt(along) + on.right() * aside;
    const Vec3 upwards = on.hangPose.tangent * (on.hangPose.tangent.y >= 0 ? kWidestGap / 2 : -kWidestGap / 2);
    for (const double depth : kIntoRung) {
        const Vec3 middle = place - on.hangPose.normal * depth;
        const auto hit = on.env.ray(middle + upwards, middle - upwards, Probe::Limb);
        if (hit && hit->normal.y > kLeastUpward && !hit->backFace) return hit->point + on.hangPose.normal * depth;
    }
    return place;
}

/// On a pipe or a ladder.
void climbing(const OnAnchor& on, Contacts& contacts) {
    constexpr double kFeetUp = 0.3;
    constexpr double kFootSpread = 0.7; // A fraction of the hands' spread, to keep the feet inside a ladder's rails.
    constexpr double kLeastFootAside = 0.06; // Keeps the feet apart on a thin pipe.
    const Vec3 normal = on.hangPose.normal;
    const double toFeet = (on.hangPose.tangent.y >= 0 ? -1 : 1) * on.dropTo(kFeetUp);
    const bool hasRungs = !isPole(on.type);
    for (std::size_t i = 0; i < 2; ++i) {
        const double handAside = sideOf(i) * on.type.handSpacing / 2;
        const double footAside =
            sideOf(i) * std::max(kFootSpread * on.type.handSpacing / 2, kLeastFootAside * on.tall());
        const Vec3 lift = normal * 0.045 + on.right() * (hasRungs ? 0 : 0.04 * sideOf(i));
        contacts.hands[i] = on.stepping(i == 1, lift, [&](double along) {
            along = std::clamp(along, 0.0, on.position.anchor.length());
            if (hasRungs) return plantedOn(rungNear(on, along, handAside), on.level(), Grasp::Round);
            return on.roundPole(on.position.anchor.at(along).point + on.right() * handAside, i);
        });
        contacts.feet[i] = on.stepping(i == 0, normal * 0.06, [&](double along) {
            if (hasRungs) return plantedOn(rungNear(on, along + toFeet, footAside), on.level());
            return plantedOn(on.pointAt(along + toFeet) + on.right() * footAside,
                             lyingOn(normal, on.upwards(), -normal));
        });
    }
}

/// On a beam. A foot swings out round the other.
void balancing(const OnAnchor& on, Contacts& contacts) {
    constexpr double kFootAside = 0.022; // The feet are nearly in line.
    for (std::size_t i = 0; i < 2; ++i) {
        const Vec3 outwards = on.right() * sideOf(i);
        contacts.feet[i] = on.stepping(i == 1, up(0.045) + outwards * 0.045, [&](double along) {
            return plantedOn(on.position.anchor.at(along).point + outwards * (kFootAside * on.tall()), on.level());
        });
    }
}

/// Under a zip line, with both hands on the trolley.
void zipping(const OnAnchor& on, Contacts& contacts) {
    for (std::size_t i = 0; i < 2; ++i) {
        const Vec3 point = on.hangPose.grip + on.right() * (sideOf(i) * on.type.handSpacing / 2);
        contacts.hands[i] = isPole(on.type) ? on.roundPole(point, i) : plantedOn(point, on.level(), Grasp::Round);
    }
}

/// The body lies along a rope, as far as there is room: only its upright capsule is kept out of walls.
Vec3 bodyAxisOnRope(const OnAnchor& on) {
    const auto& body = on.env.tuning.body;
    const Vec3 along = on.hangPose.tangent * (on.hangPose.tangent.y >= 0 ? 1 : -1);
    const Vec3 swing = flat(along) * -body.handHeight;
    const auto hit = on.env.sweep(on.env.capsuleAt(on.hangPose.feet, body.crouchHeight, body.radius / 3), swing);
    return hit ? unit(mix(kUp, along, hit->fraction)) : along;
}

/// One hand is above the other, and the feet pinch the rope.
void onRope(const OnAnchor& on, Contacts& contacts) {
    constexpr double kFeetUp = 0.18;
    constexpr double kFootAside = 0.04;
    constexpr double kHandAside = 0.012;
    const Vec3 toFeet = bodyAxisOnRope(on) * -on.dropTo(kFeetUp);
    const auto beside = [&](double along, double aside) {
        return on.hangPose.grip + on.hangPose.tangent * (along - on.position.along) + on.right() * (aside * on.tall());
    };
    for (std::size_t i = 0; i < 2; ++i) {
        const Vec3 lift = on.right() * (0.04 * sideOf(i));
        contacts.hands[i] = on.stepping(
            i == 1, lift, [&](double along) { return on.roundPole(beside(along, kHandAside * sideOf(i)), i); });
        contacts.feet[i] = on.stepping(i == 0, lift / 2, [&](double along) {
            return plantedOn(beside(along, kFootAside * sideOf(i)) + toFeet, on.hold.rotation);
        });
    }
}

constexpr void (*kLimbsByStance[])(const OnAnchor&, Contacts&) = {
#define PITON_STANCE(id, name, traits, strides, feet, step, jump, limbs, ...) limbs,
#include "runtime/profile/move_table.inc"
};

/// It points as near to its aim as an arm can that must not go into the wall.
void pointWithHand(const Actor& actor, Contacts& contacts) {
    constexpr double kArm = 0.33;
    constexpr double kShoulderHeight = 0.83;
    const FreeHand& free = actor.state.seen.freeHand;
    const std::size_t side = free.hand == Hand::Left ? 0 : 1;
    const double tall = actor.env.tuning.body.height;
    const Vec3 outwards = rightOf(-actor.facing) * sideOf(side);
    const Vec3 shoulder = actor.feet + (up(kShoulderHeight) + outwards * kHalfShoulders) * tall;
    const double intoWall = isTwoSided(contacts.stance) ? 0 : std::max(0.0, dot(free.aim, actor.facing));
    const Vec3 aim = unit(free.aim + (outwards - actor.facing) * intoWall, outwards);
    const LimbContact pointing{shoulder + aim * (kArm * tall), lookRotation(aim), 0, Grasp::Flat, 1};
    contacts.hands[side] = mix(contacts.hands[side], pointing, smoothStep(free.share));
    contacts.next = contacts.hold.position + free.aim * tall;
}

} // namespace

Contacts contactsAt(const Env& env, const PlacedPosition& position, double brace, double pace, const Build& build) {
    const AnchorType& type = *position.anchor.type;
    const HangPose hangPose = hangPoseAt(env, position);
    Contacts contacts{.stance = type.stance,
                      .hold = holdFrameOf(env.tuning, hangPose, type.stance),
                      .brace = hasLip(type) ? smoothStep(brace) : double(isClimbed(type))};
    if (pace != 0) contacts.next = hangPose.grip + hangPose.tangent * std::copysign(2 * env.tuning.pose.stride, pace);
    kLimbsByStance[std::size_t(type.stance)](
        {env, position, type, hangPose, build, contacts.hold, contacts.brace, pace}, contacts);
    return contacts;
}

Contacts heldContacts(const Actor& actor, const Build& build) {
    const State& state = actor.state;
    const auto position = actor.positionOf(state.grip);
    if (!position) return {};
    Contacts contacts =
        contactsAt(settingsOn(actor.env, position->anchor).env(), *position, state.seen.brace, state.pace, build);
    if (state.seen.freeHand.share > 0) pointWithHand(actor, contacts);
    return contacts;
}

} // namespace piton
