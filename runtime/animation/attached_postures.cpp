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
constexpr Carriage kBracedHang{0.7, 0.52, 0.5, 18, {0.8, -0.7, 0.1}, {0.45, 0.4, -1}};
constexpr Carriage kOnLadder{0.52, 0.68, 0.52, 12, {0.5, -1, 0.1}, {0.3, 0.3, -1}};
constexpr Carriage kOnPole{0.55, 0.7, 0.58, 16, {0.7, -1, 0.1}, {0.55, 0.3, -1}};
constexpr Carriage kOnWall{0.28, 0.58, 0.42, 10, {0.7, -1, 0.35}, {0.85, 0.3, -0.8}};
constexpr Carriage kOnRope{0.55, 0.45, 0.3, 16, {0.7, -1, 0}, {0.45, 0.3, -1}};
constexpr Carriage kOnZipLine{0.96, 0.15, -0.05, 14, {0.8, -0.2, -0.7}, {0.1, 0.6, -1}};

constexpr Carriage kCarriageByStance[] = {
#define PITON_STANCE(id, name, traits, strides, feet, step, jump, limbs, carriage, ...) carriage,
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

/// Two waves whose lengths have no common measure, so that it never repeats. It is from -1 to 1.
double wanderAt(double seconds, double degreesPerSecond) {
    constexpr double kGoldenRatio = 1.6180339887;
    return 0.6 * sinDegrees(degreesPerSecond * seconds) +
           0.4 * sinDegrees(degreesPerSecond / kGoldenRatio * seconds + 70);
}

/// How far a pair of limbs is from where it rests, as far as it is on holds.
Vec3 meanOf(const std::array<LimbContact, 2>& pair) {
    const auto held = [](const LimbContact& limb) { return limb.position * squared(limb.guided); };
    return (held(pair[0]) + held(pair[1])) / 2;
}

/// The shoulders follow the hands, and the pelvis the feet. The spine between them bends.
void followLimbs(const Measures& m, const Contacts& contacts, Posture& p) {
    const auto slope = [](const std::array<LimbContact, 2>& limbs, double size) {
        return std::clamp((limbs[0].position.y - limbs[1].position.y) / size, -1.0, 1.0) * limbs[0].guided *
               limbs[1].guided;
    };
    const double pelvis = 12 * slope(contacts.feet, 0.6 * m.leg) * contacts.brace;
    const double chest = 14 * slope(contacts.hands, m.arm) + 5 * (contacts.hands[0].weight - contacts.hands[1].weight);
    p.tilt.z += 0.5 * pelvis;
    p.bend.z += chest - pelvis;
    p.bend.y -= 0.6 * chest;
}

Vec3 danglingAnkle(const Measures& m, const Posture& p, std::size_t side, const Sway& sway, bool rides) {
    const Vec3 hanging = rides ? Vec3{0, -0.66 - 0.1 * signOf(side), -0.42 + 0.08 * signOf(side)}
                               : Vec3{0, -0.93 - 0.025 * signOf(side), 0.12 - 0.07 * signOf(side)};
    const Vec3 leg = (hanging + kBack * (0.035 * wanderAt(sway.seconds + signOf(side), 110))) * m.leg +
                     sway.legs * (1 + 0.25 * signOf(side));
    return p.hips + onSide(side, kRight * (0.5 * m.hipWidth)) + limited(leg, 0.98 * m.leg);
}

/// The hips go over the foot that bears, and the arms make up for it.
Posture balancing(const Measures& m, const Contacts& contacts, const Sway& sway) {
    const double bearing = contacts.feet[1].weight - contacts.feet[0].weight;
    const double wobble = 3 * wanderAt(sway.seconds, 130) + 4 * bearing;
    Posture p = standing(m, 0.2);
    p.hips.x = 0.02 * m.leg * bearing;
    p.tilt.z = wobble;
    p.bend.z = -2 * wobble;
    p.gaze = {0, -0.5, -1};
    for (const std::size_t side : kSides) {
        const LimbContact& foot = contacts.feet[side];
        p.ankles[side] = mix(p.ankles[side], foot.position + Vec3{0, m.ankle, m.foot}, foot.guided);
        p.wrists[side] =
            shoulderOf(m, p, side) + onSide(side, {0.82, -0.28 + 0.03 * wobble * signOf(side), -0.18}) * m.arm;
        p.elbows[side] = {0, -0.4, 1};
    }
    return p;
}

/// To spring, it sinks until its arms are straight. On a high foothold it stands up, and bends them.
Carriage shapedBy(const Measures& m, const Contacts& contacts, Carriage carriage) {
    const double room = -meanOf(contacts.feet).y - m.torso - carriage.below * m.arm;
    const double stands = contacts.feet[0].guided * contacts.feet[1].guided * smoothStep(1.5 - 2 * room / m.leg);
    if (hasLip(contacts.stance)) carriage.below -= 0.2 * stands;
    carriage.below = mix(carriage.below, std::max(carriage.below, std::min(carriage.below + 0.4, 1.0)), contacts.coil);
    carriage.shouldersOut *= 1 - 0.3 * contacts.coil * contacts.brace;
    carriage.hipsOut *= 1 - 0.15 * contacts.coil * contacts.brace;
    return carriage;
}

/// In a leap or a dash, the arm on the side that it goes to reaches ahead, and the legs trail.
void fly(const Measures& m, const Vec3& way, std::size_t side, Posture& p, Vec3& wrist, Vec3& ankle) {
    const double leads = way.x * signOf(side);
    const Vec3 reach{0.22 + 0.42 * std::max(0.0, leads) + 0.15 * std::max(0.0, -leads),
                     0.62 + 0.12 * way.y + 0.35 * std::min(0.0, leads) - 0.15 * std::max(0.0, leads), -0.36};
    wrist = shoulderOf(m, p, side) + onSide(side, reach) * m.arm;
    const Vec3 leg{0.08 * signOf(side) - 0.24 * way.x, -0.66 - 0.14 * way.y + 0.1 * leads + 0.04 * signOf(side),
                   -0.08 - 0.1 * leads};
    ankle = p.hips + onSide(side, kRight * (0.5 * m.hipWidth)) + leg * m.leg;
}

} // namespace

Posture attached(const Measures& m, const Contacts& contacts, const Sway& sway) {
    if (isUnderfoot(contacts.stance)) return balancing(m, contacts, sway);
    const Carriage carriage = shapedBy(m, contacts, carriageOf(m, contacts));
    const Vec3 hands = meanOf(contacts.hands);
    // The weight goes under the hand that holds, and at rest it drifts from one to the other.
    const double holds = std::min(contacts.hands[0].guided, contacts.hands[1].guided);
    const double holding = (contacts.hands[1].weight - contacts.hands[0].weight) * holds;
    const double round = 85 * sway.seconds + 25 * wanderAt(sway.seconds, 53); // It circles, and so never stands still.
    const Vec3 drift =
        Vec3{sinDegrees(round), 0, 0.6 * cosDegrees(round)} * ((runsDownhill(contacts.stance) ? 0.09 : 0.032) * m.leg);
    const double breath = sinDegrees(140 * sway.seconds + 40 * wanderAt(sway.seconds, 31));
    const Vec3 way = limited(contacts.next.value_or(Vec3{}) / m.arm, 1);
    const double flight = 1 - std::max(contacts.hands[0].guided, contacts.hands[1].guided);
    // Under a bar the head needs no room, unless it is so large that it comes up to the hands.
    const double crown = 0.2 * m.torso + m.headCentre.y + m.headRadius;
    const double headRoom = isBar(contacts.stance) ? 1.2 * smoothStep((crown - m.arm) / m.headRadius) : 0.8;
    const double out = std::max(carriage.shouldersOut * m.arm, headRoom * m.headRadius);
    // With one hand ahead of the other, as on monkey bars, the chest turns and the legs scissor.
    const double stride = std::clamp((contacts.hands[0].position.z - contacts.hands[1].position.z) / m.arm, -1.0, 1.0) *
                          holds * (1 - contacts.brace);
    const double shift = mix(0.11, 0.06, contacts.brace) * holding - 0.08 * way.x * contacts.coil;
    const Vec3 hips = Vec3{m.leg * shift, 0, (carriage.hipsOut - 0.1 * std::abs(stride)) * m.leg} + drift;
    const Vec3 shoulders = Vec3{0.3 * hands.x + 0.2 * m.torso * way.x * flight,
                                0.3 * hands.y - (carriage.below + 0.015 * breath) * m.arm - 0.7 * m.palm, out} +
                           drift * 0.4;
    Posture p;
    hangTrunk(m, shoulders, hips, carriage.round + 2 * breath, p);
    followLimbs(m, contacts, p);
    p.bend.y += 30 * stride;
    const Vec3 eyes = shoulders + up(m.headCentre.y + 0.2 * m.torso);
    const Vec3 glance{0.35 * m.arm * wanderAt(sway.seconds, 47), 0.15 * m.arm, -0.5 * m.arm};
    p.gaze = unit(contacts.next.value_or(glance) - eyes, kForward) + kForward * 0.25;
    if (runsDownhill(contacts.stance) || isBar(contacts.stance))
        p.gaze = mix(kForward, p.gaze, contacts.next ? 0.35 : 0);
    for (const std::size_t side : kSides) {
        const LimbContact& hand = contacts.hands[side];
        const LimbContact& foot = contacts.feet[side];
        Vec3 wrist;
        Vec3 ankle;
        fly(m, way, side, p, wrist, ankle);
        ankle = mix(danglingAnkle(m, p, side, sway, runsDownhill(contacts.stance)) +
                        Vec3{0, 0.1 * std::abs(stride), 0.36 * stride * signOf(side)} * m.leg,
                    ankle, std::max({flight, contacts.coil, 0.7 * contacts.brace}));
        p.wrists[side] =
            mix(wrist, hand.position + Vec3{0, -0.7 * m.palm, 0.5 * m.palm}, squared(hand.guided) * hand.guided);
        p.ankles[side] = mix(ankle, foot.position + Vec3{0, 0.3 * m.ankle, m.foot}, squared(foot.guided) * foot.guided);
        p.elbows[side] = onSide(side, carriage.elbows);
        p.knees[side] = onSide(side, carriage.knees);
        p.feet[side] = {-15, -15 * signOf(side), 1 - foot.guided};
    }
    return p;
}

} // namespace piton
