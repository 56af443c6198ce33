// On foot and in the air.
#include "runtime/animation/postures.hpp"
#include "runtime/animation/sampling.hpp"

namespace piton {
namespace {

/// The speed against that at which a leg of this length swings, which is what decides a gait in any animal.
double paceOf(const Measures& m, double speed) {
    constexpr double kGravity = 9.81;
    return speed / std::sqrt(kGravity * m.leg);
}

struct Footfall {
    double ahead = 0, lift = 0, heel = 0;
    bool isPlanted = false;
};

/// One foot at `phase` after the middle of its step. It is on the ground for `duty` of the cycle, and covers `travel`
/// there at a steady speed, so that it does not slide.
Footfall footfallAt(const Measures& m, double phase, double duty, double travel, double run) {
    const double sinceStrike = wrapped(phase + duty / 2);
    const double toeOff = mix(32, 48, run);
    if (sinceStrike < duty) {
        const double share = sinceStrike / duty;
        return {travel * (0.5 - share), 0, toeOff * smoothStep((share - 0.55) / 0.45), true};
    }
    const double share = (sinceStrike - duty) / (1 - duty);
    // It leaves the ground going backwards, and comes down going backwards.
    const double overshoot = std::min(2.0, 0.8 * (1 - duty) / duty) * share * (1 - share) * (1 - 2 * share);
    const double early = share * (2 - share);
    return {travel * (smoothStep(share) - 0.5 - overshoot),
            m.leg * mix(0.08 * sinDegrees(180 * share),
                        0.4 * sinDegrees(180 * mix(share, early, 0.6)) * smoothStep(3 * share), run),
            toeOff * (1 - smoothStep(1.3 * share - 0.3 * run)) -
                14 * (1 - run) * sinDegrees(180 * squared(squared(share)))};
}

/// The trunk is over the toes, the arms are still low, and the legs drive down until they are straight.
Posture pushingOff(const Measures& m, Posture p, double leaping) {
    p.tilt.x += 16;
    p.bend.x += 10;
    for (const std::size_t side : kSides) {
        p.wrists[side] = shoulderOf(m, p, side) + onSide(side, {0.3, -0.6, -0.45}) * m.arm;
        p.ankles[side].y = mix(p.hips.y - 0.97 * m.leg, p.ankles[side].y, side == 0 ? leaping : 0);
    }
    return p;
}

} // namespace

double strideAt(const Measures& m, double speed) {
    return m.leg * (0.85 + 1.7 * paceOf(m, speed));
}

Posture walking(const Measures& m, const Vec3& velocity, double phase, double crouch, std::array<bool, 2>& planted) {
    const double speed = length(flat(velocity));
    const double pace = paceOf(m, speed);
    const double going = smoothStep(pace / 0.15);
    const double run = smoothStep((pace - 0.6) / 0.5) * (1 - crouch);
    const double stride = strideAt(m, speed);
    const double travel = std::min(0.6 * stride, 0.9 * m.leg);
    const Vec3 way = heading(velocity);
    const double swing = sinDegrees(360 * phase) * going; // 1 while the right foot is ahead.
    Posture p = standing(m, crouch);
    const double bob = cosDegrees(720 * phase) * mix(0.018, -0.035, run);
    p.hips.y += m.leg * going * (bob - (1 - crouch) * mix(0.035, 0.055, run));
    p.hips.x -= 0.02 * m.leg * going * (1 - run) * cosDegrees(360 * phase);
    p.tilt += Vec3{-way.z * std::min(14.0, 6 * pace), 7 * swing, 0};
    p.bend += Vec3{4 * run, -swing * mix(12, 22, run), 0};
    for (const std::size_t side : kSides) {
        const Footfall fall = footfallAt(m, phase + 0.5 * double(side), travel / stride, travel, run);
        planted[side] = fall.isPlanted;
        // A raised heel turns the foot about its ball.
        const double heel = fall.heel * going;
        const double raised = std::max(0.0, heel);
        const Vec3 rolled{0, m.foot * sinDegrees(raised) + m.ankle * (cosDegrees(raised) - 1),
                          m.foot * (cosDegrees(raised) - 1) - m.ankle * sinDegrees(raised)};
        p.ankles[side].x *= 1 - 0.35 * going;
        p.ankles[side] += (way * (fall.ahead - 0.08 * m.leg * run) + up(fall.lift)) * going + rolled;
        p.feet[side] = {heel, p.feet[side].y * (1 - 0.6 * going),
                        fall.isPlanted ? 0 : saturate(4 * fall.lift / m.leg) * run};
        const double ahead = -swing * signOf(side);
        const Vec3 walk{0.2, -0.93 + 0.06 * std::max(0.0, ahead), -0.08 - 0.32 * ahead};
        const Vec3 jog{0.1 - 0.16 * ahead, -0.58 + 0.26 * ahead, -0.27 - 0.36 * ahead};
        const Vec3 hand = mix(mix(walk, jog, run), {0.25, -0.7, -0.3 - 0.15 * ahead}, crouch);
        p.wrists[side] = shoulderOf(m, p, side) + onSide(side, hand) * m.arm;
        p.elbows[side].y -= 0.6 * run;
    }
    return p;
}

Posture carried(const Measures& m, const Contacts& contacts, double lean) {
    Posture p = standing(m);
    p.hips = {};
    p.bend = {lean, 0, 0};
    const Vec3 level = rotate(contacts.hold.rotation, kForward);
    p.gaze = unit(level + kForward * 0.3, kForward);
    for (const std::size_t side : kSides) {
        const LimbContact& foot = contacts.feet[side];
        p.wrists[side] = contacts.hands[side].position;
        p.elbows[side] = onSide(side, {0.6, -0.5, 0.6});
        p.ankles[side] = foot.position + rotate(foot.rotation, up(m.ankle));
        p.knees[side] = onSide(side, {0.2, 0.3, -1});
        p.feet[side].z = 1 - foot.weight;
    }
    return p;
}

Posture flying(const Measures& m, const Vec3& velocity, const std::optional<Vec3>& lip, double push) {
    const double falling = smoothStep((1.5 - velocity.y) / 6);
    const double leaping = smoothStep(paceOf(m, length(flat(velocity))));
    Posture p = standing(m);
    p.tilt.x = 8 * leaping;
    p.bend.x = mix(2, 10, falling);
    p.gaze = {0, mix(0.15, -0.45, falling), -1};
    const std::array<Vec3, 2> rising{Vec3{0, -0.62, -0.1 - 0.2 * leaping}, {0, -0.85, 0.15 + 0.3 * leaping}};
    const std::array<Vec3, 2> landing{Vec3{0, -0.88, -0.08 - 0.15 * leaping}, {0, -0.82, 0.12}};
    const double toLip = lip ? distance(*lip, p.hips + up(m.torso)) / m.arm : 0;
    const double reaching = lip ? smoothStep((4.2 - toLip) / 2.2) : 0;
    // The hips hang back from the wall, and the knees part, so that the feet meet it first.
    const double tooNear = lip ? reaching * smoothStep(1.5 * (0.9 + lip->z / m.leg)) : 0;
    p.hips.z += 0.2 * m.leg * tooNear;
    p.tilt.x += 14 * tooNear;
    for (const std::size_t side : kSides) {
        p.ankles[side] = p.hips + onSide(side, kRight * (0.6 * m.hipWidth)) +
                         mix(mix(rising[side], landing[side], falling), {0, -0.85, 0.1}, 0.6 * reaching) * m.leg;
        p.knees[side].x += 0.6 * signOf(side) * tooNear;
        p.feet[side].z = mix(1, 0.5, falling);
        const Vec3 shoulder = shoulderOf(m, p, side);
        const Vec3 pumping{0.35, -0.45 + 0.15 * signOf(side), -0.35 - 0.3 * leaping * signOf(side)};
        Vec3 hand = onSide(side, mix(pumping, {0.8, -0.2, -0.25}, falling)) * m.arm;
        if (lip)
            hand = mix(hand, limited(*lip + onSide(side, {m.shoulderWidth / 2, 0, m.palm}) - shoulder, 0.95 * m.arm),
                       reaching);
        p.wrists[side] = shoulder + hand;
        p.elbows[side] = onSide(side, mix({0.3, -0.6, 1}, Vec3{1, -0.5, 0.2}, reaching));
    }
    if (lip) p.gaze = mix(p.gaze, unit(*lip - p.hips - up(m.torso), kForward), reaching);
    return push > 0 ? mix(p, pushingOff(m, p, leaping), push) : p;
}

} // namespace piton
