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
    Vec3 upwards = unit(up(env.tuning.body.handHeight) - hang.normal * hang.lean);
    if (stance == Stance::Climb || stance == Stance::Rope)
        upwards = unit(hang.tangent * (hang.tangent.y >= 0 ? 1 : -1), kUp);
    // Along a level pipe, or on a point, the body still hangs down.
    constexpr double kLeastUpright = 0.25;
    if (upwards.y < kLeastUpright) upwards = kUp;
    return {hang.grip, rotationBetween(kUp, upwards) * lookRotation(-hang.normal)};
}

double braceOn(const Actor& actor, Stance stance) {
    if (stance == Stance::Hang) return smoothStep(actor.state.seen.brace);
    return stance == Stance::Climb || stance == Stance::Rope ? 1 : 0;
}

LimbContact handOn(const AnchorType& type, const Tuning& tuning, const Transform& hold, std::size_t side) {
    if (isPole(type, tuning))
        return {.rotation = hold.rotation * rotationAbout({0, 0, 1}, -90 * sideOf(side)), .grasp = Grasp::Round};
    const Quat level = lookRotation(heading(rotate(hold.rotation, kForward)));
    return {.rotation = level, .grasp = type.stance == Stance::Hang ? Grasp::Lip : Grasp::Round};
}

Quat soleOn(const AnchorType& type, const Tuning& tuning, const Transform& hold, const Vec3& normal) {
    const Vec3 forward = rotate(hold.rotation, kForward);
    if (type.stance == Stance::Climb && isPole(type, tuning)) return lyingOn(-forward, kUp, forward);
    return type.stance == Stance::Hang ? lyingOn(normal, kUp, forward) : lookRotation(heading(forward));
}

/// Round a corner, each hand is turned as the anchor that it is on.
Quat turnedToNearer(const Vec3& hand, const Transform& from, const Transform& to) {
    const double left = distance(hand, from.position);
    const double share = smoothStep(left / std::max(kSkin, left + distance(hand, to.position)));
    return mix(from, to, share).rotation;
}

class ContactFinder {
public:
    ContactFinder(const Actor& actor, double stretch) : m_actor(actor), m_env(actor.env), m_stretch(stretch) {}

    Contacts find() {
        const State& state = m_actor.state;
        if (m_actor.lost || state.mode == Mode::Ground) return {};
        if (state.playsMove()) return crossingContacts(m_actor);
        if (state.mode == Mode::Air) return inAir();
        m_pose = poseOf(m_actor, {.stretch = m_stretch});
        if (state.isOnSurface())
            onSurface();
        else if (const auto between = state.mode == Mode::Transition ? m_actor.transition() : std::nullopt)
            betweenAnchors(*between);
        else if (const auto position = m_actor.positionOf(state.grip))
            onAnchor(*position);
        m_found.hold.position += state.settle;
        for (std::size_t i = 0; i < 2; ++i) {
            m_found.hands[i].position = m_pose.hands[i].position;
            m_found.hands[i].weight = m_pose.hands[i].weight;
            m_found.feet[i].position = m_pose.feet[i].position;
            m_found.feet[i].weight = m_pose.feet[i].weight;
        }
        return m_found;
    }

private:
    /// The lip is looked for a little above the character, so that the arms are up by the time that it is caught.
    Contacts inAir() const {
        constexpr double kLookAbove = 0.45; // A fraction of the body's height.
        const double lift = kLookAbove * m_env.tuning.body.height;
        const Context& context = m_env.context;
        const Context quiet{context.collision, context.profile, context.scene, context.shared, context.character};
        const auto ledge = findLedge(quiet, m_actor.feet + up(lift), m_actor.facing);
        if (!ledge || !(ledge->allowed & kHang)) return {};
        return {.hold = {ledge->point, lookRotation(-ledge->normal)}, .next = ledge->point};
    }

    void takeStance(const AnchorType& type) {
        m_found.stance = type.stance;
        for (std::size_t i = 0; i < 2; ++i) {
            m_found.hands[i] = handOn(type, m_env.tuning, m_found.hold, i);
            m_found.feet[i].rotation = soleOn(type, m_env.tuning, m_found.hold, m_pose.feet[i].normal);
        }
    }

    void onAnchor(const PlacedPosition& position) {
        m_found.hold = holdAt(m_env, position);
        m_found.brace = braceOn(m_actor, position.anchor.type->stance);
        takeStance(*position.anchor.type);
        if (m_actor.state.pace == 0) return;
        const double ahead = std::copysign(2 * m_env.tuning.pose.stride, m_actor.state.pace);
        m_found.next = m_found.hold.position + hangPoseAt(m_env, position).tangent * ahead;
    }

    void betweenAnchors(const Transition& t) {
        const double share = smoothStep(m_actor.state.progress);
        const Transform from = holdAt(m_env, t.from);
        const Transform to = holdAt(m_env, t.to);
        // The hold keeps its place in front of the body, which may go round a corner or turn in the air.
        const auto carried = [&](const Transform& hold, const PlacedPosition& position) {
            const HangPose hang = hangPoseAt(m_env, position);
            return Transform{m_actor.feet, lookRotation(m_actor.facing)} *
                   inverse(Transform{hang.feet, lookRotation(-hang.normal)}) * hold;
        };
        m_found.hold = mix(carried(from, t.from), carried(to, t.to), share);
        m_found.brace =
            mix(braceOn(m_actor, t.from.anchor.type->stance), braceOn(m_actor, t.to.anchor.type->stance), share);
        m_found.next = to.position;
        const AnchorType& type = *(share < 0.5 ? t.from : t.to).anchor.type;
        takeStance(type);
        for (std::size_t i = 0; i < 2; ++i)
            m_found.hands[i] = handOn(type, m_env.tuning, {{}, turnedToNearer(m_pose.hands[i].position, from, to)}, i);
    }

    void onSurface() {
        const Tuning& t = m_env.tuning;
        const WallStep step = wallStepOf(m_actor);
        const WallSpot spot = step.at(m_actor.state.progress);
        const Vec3 toHands = spot.upwards() * ((kChestHeight + kHandsAbove) * t.body.height);
        m_found.hold = {feetOf(t, spot) - spot.normal * t.surface.standOff + toHands,
                        lookRotation(-spot.normal, spot.upwards())};
        m_found.brace = 1;
        for (std::size_t i = 0; i < 2; ++i) {
            m_found.hands[i].rotation = lyingOn(m_pose.hands[i].normal, spot.upwards(), -spot.normal);
            m_found.feet[i].rotation = lyingOn(m_pose.feet[i].normal, spot.upwards(), -spot.normal);
        }
        if (m_actor.state.surface.phase == ClimbPhase::Move || m_actor.state.mode == Mode::Dash)
            m_found.next = m_found.hold.position + unit(step.to.chest - step.from.chest) * (2 * t.pose.stride);
    }

    const Actor& m_actor;
    const Env& m_env;
    double m_stretch;
    Pose m_pose;
    Contacts m_found;
};

} // namespace

Quat lyingOn(const Vec3& normal, const Vec3& upwards, const Vec3& forward) {
    const Vec3 way = unit(withoutPart(upwards + forward, normal), unit(withoutPart(forward, normal), upwards));
    return lookRotation(way, normal);
}

Contacts contactsOf(const Context& context, const Character& character, double stretch) {
    const Actor actor(context, CharacterAccess::load(character));
    return ContactFinder(actor, stretch > 0 && stretch < 2 ? stretch : 1).find();
}

} // namespace piton
