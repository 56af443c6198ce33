// On an anchor or a surface. The body is placed from the hands down, so it suits any length of arm.
#include "runtime/animation/postures.hpp"

#include "runtime/profile/traits.hpp"

namespace piton {
namespace {

/// How a stance carries the body.
struct Carriage {
    double below = 0;        ///< From the hold down to the shoulders, in arms.
    double shouldersOut = 0; ///< From the hold out to the shoulders, in arms.
    double hipsOut = 0;      ///< And to the hips, in legs.
    double round = 0;        ///< How much the back is rounded, in degrees.
    Vec3 elbows, knees;      ///< The ways that they point, with X outwards.
};

constexpr Carriage kFreeHang{0.98, 0.05, 0, -8, {1, 0, -0.25}, {0.12, 0, -1}};
constexpr Carriage kBracedHang{0.74, 0.56, 0.52, 18, {0.8, -0.7, 0.1}, {0.45, 0.4, -1}};
constexpr Carriage kOnLadder{0.52, 0.68, 0.52, 12, {0.5, -1, 0.1}, {0.3, 0.3, -1}};
constexpr Carriage kOnPole{0.55, 0.7, 0.58, 16, {0.7, -1, 0.1}, {0.55, 0.3, -1}};
constexpr Carriage kOnWall{0.28, 0.58, 0.42, 10, {0.7, -1, 0.35}, {0.85, 0.3, -0.8}};
constexpr Carriage kOnRope{0.55, 0.45, 0.3, 16, {0.7, -1, 0}, {0.45, 0.3, -1}};
constexpr Carriage kOnZipLine{0.88, 0.15, -0.05, 14, {0.8, -0.2, -0.7}, {0.1, 0.6, -1}};

constexpr Carriage kCarriageByStance[] = {
#define PITON_STANCE(id, name, traits, strides, feet, step, jump, pose, carriage, ...) carriage,
#include "runtime/profile/move_table.inc"
};

Carriage carriageOf(const Measures& m, const Contacts& contacts) {
    if (!contacts.stance) return kOnWall;
    Carriage a = kCarriageByStance[std::size_t(*contacts.stance)];
    const bool gripsPole = std::abs(rotate(contacts.hands[0].rotation, kUp).x) > 0.5;
    if (!hasHandsAbreast(contacts.stance)) return gripsPole && isFixedClimb(contacts.stance) ? kOnPole : a;
    if (hasLip(contacts.stance)) {
        a.shouldersOut = 1.3 * m.chest / m.arm;
        a.hipsOut = 1.1 * m.chest / m.leg;
    }
    const Carriage& b = kBracedHang;
    const double f = contacts.brace;
    return {mix(a.below, b.below, f),     mix(a.shouldersOut, b.shouldersOut, f),
            mix(a.hipsOut, b.hipsOut, f), mix(a.round, b.round, f),
            mix(a.elbows, b.elbows, f),   mix(a.knees, b.knees, f)};
}

/// Leans the trunk so that it runs from the shoulders to hips that are this far aside and out.
void hangTrunk(const Measures& m, const Vec3& shoulders, const Vec3& hips, double round, Posture& p) {
    const Vec3 lean = limited(flat(shoulders - hips), 0.7 * m.torso);
    const double rise = std::sqrt(squared(m.torso) - dot(lean, lean));
    p.hips = shoulders - lean - up(rise);
    p.tilt = {atan2Degrees(-lean.z, rise) - round / 2, 0, atan2Degrees(lean.x, rise)};
    p.bend = {round, 0, 0};
}

/// The shoulders follow the hands, and the pelvis the feet. The spine between them bends.
void followLimbs(const Measures& m, const Contacts& contacts, Posture& p) {
    const auto slope = [](const std::array<LimbContact, 2>& limbs, double size) {
        return std::clamp((limbs[0].position.y - limbs[1].position.y) / size, -1.0, 1.0);
    };
    const double pelvis = 12 * slope(contacts.feet, 0.6 * m.leg) * contacts.brace;
    const double chest = 14 * slope(contacts.hands, m.arm) + 5 * (contacts.hands[0].weight - contacts.hands[1].weight);
    p.tilt.z += 0.5 * pelvis;
    p.bend.z += chest - pelvis;
    p.bend.y -= 0.6 * chest;
}

Vec3 danglingAnkle(const Measures& m, const Posture& p, std::size_t side, const Sway& sway, bool rides) {
    const Vec3 hanging = rides ? Vec3{0, -0.62 - 0.04 * signOf(side), -0.5}
                               : Vec3{0, -0.93 - 0.025 * signOf(side), 0.12 - 0.07 * signOf(side)};
    const Vec3 leg = hanging * m.leg + sway.legs * (1 + 0.25 * signOf(side));
    return p.hips + onSide(side, kRight * (0.5 * m.hipWidth)) + limited(leg, 0.98 * m.leg);
}

Posture balancing(const Measures& m, const Contacts& contacts, const Sway& sway) {
    const double wobble = 2 * sinDegrees(130 * sway.seconds) + 4 * (contacts.feet[1].weight - contacts.feet[0].weight);
    Posture p = standing(m, 0.16);
    p.tilt.z = wobble;
    p.bend.z = -2 * wobble;
    p.gaze = {0, -0.5, -1};
    for (const std::size_t side : kSides) {
        const LimbContact& foot = contacts.feet[side];
        p.ankles[side] = foot.position + Vec3{0, m.ankle + 0.1 * m.leg * (1 - foot.weight), m.foot};
        p.ankles[side].x += signOf(side) * 0.1 * m.leg * (1 - foot.weight);
        p.wrists[side] =
            shoulderOf(m, p, side) + onSide(side, {0.88, -0.28 + 0.03 * wobble * signOf(side), -0.18}) * m.arm;
        p.elbows[side] = {0, -0.4, 1};
    }
    return p;
}

} // namespace

Posture attached(const Measures& m, const Contacts& contacts, const Vec3& velocity, const Sway& sway) {
    if (isUnderfoot(contacts.stance)) return balancing(m, contacts, sway);
    const Carriage carriage = carriageOf(m, contacts);
    const double loose = 1 - 0.75 * contacts.brace;
    const Vec3 hands = mix(contacts.hands[0].position, contacts.hands[1].position, 0.5);
    // The weight goes under the hand that holds. In a leap, the shoulders lead and the hips trail.
    const double holding = contacts.hands[1].weight - contacts.hands[0].weight;
    const double flight = 1 - std::max(contacts.hands[0].weight, contacts.hands[1].weight);
    const Vec3 trail = limited({-velocity.x, 0, 0}, 4) * (0.05 * m.leg * flight);
    const double breath = 0.006 * sinDegrees(100 * sway.seconds);
    // Under a bar the head needs no room, unless it is so large that it comes up to the hands.
    const double crown = 0.2 * m.torso + m.headCentre.y + m.headRadius;
    const double headRoom = isBar(contacts.stance) ? 1.2 * smoothStep((crown - m.arm) / m.headRadius) : 0.8;
    const double out = std::max(carriage.shouldersOut * m.arm, headRoom * m.headRadius);
    const Vec3 shoulders = Vec3{0.3 * hands.x, 0.3 * hands.y - (carriage.below + breath) * m.arm - 0.7 * m.palm, out} +
                           sway.swing * (0.4 * loose) + trail;
    const Vec3 hips = Vec3{0.04 * m.leg * holding, 0, carriage.hipsOut * m.leg} + sway.swing * loose + trail * 2;
    Posture p;
    hangTrunk(m, shoulders, hips, carriage.round, p);
    followLimbs(m, contacts, p);
    const Vec3 eyes = shoulders + up(m.headCentre.y + 0.2 * m.torso);
    p.gaze = unit(contacts.next.value_or(Vec3{0, 0.15 * m.arm, -0.5 * m.arm}) - eyes, kForward) + kForward * 0.25;
    if (runsDownhill(contacts.stance) || (isBar(contacts.stance) && !contacts.next)) p.gaze = kForward;
    for (const std::size_t side : kSides) {
        const LimbContact& foot = contacts.feet[side];
        p.wrists[side] = contacts.hands[side].position + Vec3{0, -0.7 * m.palm, 0.5 * m.palm};
        p.elbows[side] = onSide(side, carriage.elbows);
        const Vec3 onWall =
            foot.position + Vec3{0, 0.3 * m.ankle, m.foot + 0.08 * m.leg * (1 - foot.weight)} + trail * 3;
        const Vec3 dangling = danglingAnkle(m, p, side, sway, runsDownhill(contacts.stance)) + trail;
        p.ankles[side] = mix(dangling, onWall, contacts.brace * (1 - 0.5 * flight));
        p.knees[side] = onSide(side, carriage.knees);
        p.feet[side] = {-15, -15 * signOf(side), 1 - contacts.brace * (1 - flight)};
    }
    return p;
}

} // namespace piton
