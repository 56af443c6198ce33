#include "runtime/animation/on_foot.hpp"

#include "runtime/animation/postures.hpp"
#include "runtime/animation/sampling.hpp"

namespace piton {
namespace {

/// An animation is played this much faster or slower before the next one is blended in.
constexpr double kFastestPlay = 1.25, kSlowestPlay = 0.7;

/// The fraction at which a jump's feet leave the ground: the character has left it already.
double takeOffOf(const Animation& jump) {
    const auto isInAir = [](const Animation::Frame& f) {
        return f.contacts[kFirstFoot] + f.contacts[kFirstFoot + 1] == 0;
    };
    const auto first = std::find_if(jump.frames.begin(), jump.frames.end(), isInAir);
    return first == jump.frames.end() ? 0 : double(first - jump.frames.begin()) / double(jump.frames.size() - 1);
}

} // namespace

double OnFoot::play(Cue& cue, const Pace& pace, BodyPose& pose) const {
    const Measures& m = cue.skeleton.measures();
    cue.playing = pace.animation;
    if (!pace.animation) {
        std::array<bool, 2> planted{};
        const Vec3 velocity = pace.speed > 0 ? m_velocity : Vec3{};
        Posture posture = walking(m, velocity, m_phase, cue.status.crouched ? 1 : 0, planted);
        posture.bend.x += sinDegrees(90 * m_idleSeconds);
        strike(dataOf(cue.skeleton), posture, {}, pose);
        cue.planted = {double(planted[0]), double(planted[1])};
        return pace.speed > 0 ? strideAt(m, length(velocity)) : 0;
    }
    const Animation& animation = *pace.animation;
    const double fraction =
        wrapped(pace.speed > 0 ? animation.footPhase + m_phase / animation.cycles : m_idleSeconds / animation.duration);
    sample(cue.skeleton, animation, fraction, pose);
    const Planted planted = plantedAt(animation, fraction);
    cue.planted = {planted[kFirstFoot], planted[kFirstFoot + 1]};
    return pace.speed > 0 ? animation.stride * m.leg : 0;
}

void OnFoot::walk(Cue& cue, BodyPose& pose) {
    const double leg = cue.skeleton.measures().leg;
    m_velocity = mix(m_velocity, flat(cue.velocity), saturate(cue.seconds / (0.3 * cue.profile.pose.blendTime)));
    m_idleSeconds += cue.seconds;
    const double speed = length(m_velocity);
    Pace slower{cue.repertoire[cue.status.crouched ? Cycle::Crouch : Cycle::Idle]};
    std::optional<Pace> faster;
    for (const Cycle cycle : {Cycle::Walk, Cycle::Run, Cycle::Sprint, Cycle::CrouchWalk}) {
        const Animation* animation = cue.repertoire[cycle];
        if (!animation || animation->stride <= 0 || cue.status.crouched != (cycle == Cycle::CrouchWalk)) continue;
        const Pace pace{animation, animation->stride * animation->cycles * leg / animation->duration};
        if (pace.speed <= speed && pace.speed > slower.speed) slower = pace;
        if (pace.speed > speed && (!faster || pace.speed < faster->speed)) faster = pace;
    }
    // With nothing for this speed, the procedural walk takes over.
    constexpr double kFranticPlay = 2;
    if (!faster && speed > kFranticPlay * slower.speed)
        faster = {nullptr, std::max(0.5 * leg, 2 * kFranticPlay * slower.speed)};
    double weight = 0;
    if (faster) {
        const double middle = (slower.speed + faster->speed) / 2;
        const double from =
            faster->animation ? std::min(kFastestPlay * slower.speed, 0.95 * middle) : kFranticPlay * slower.speed;
        const double until = std::max(kSlowestPlay * faster->speed, 1.05 * std::max(from, middle));
        weight = smoothStep((speed - from) / (until - from));
    }
    // An animation that walks forwards cannot go sideways or back.
    cue.sidesteps = m_velocity.z > -0.5 * speed && speed > 0.5 * leg;
    if (cue.sidesteps) {
        faster = {nullptr, speed};
        weight = 1;
    }
    double stride = play(cue, weight < 1 || !faster ? slower : *faster, pose);
    if (faster && weight > 0 && weight < 1) {
        const std::array<double, 2> planted = cue.planted;
        BodyPose other;
        stride = mix(stride, play(cue, *faster, other), weight);
        blend(pose, other, weight);
        for (const std::size_t side : kSides)
            if (slower.speed > 0) cue.planted[side] = mix(planted[side], cue.planted[side], weight);
        if (weight < 0.5) cue.playing = slower.animation;
    }
    // Many cycles, so that the phase does not grow without end, but wraps where every animation does.
    constexpr double kWholeCycles = 840;
    m_phase =
        kWholeCycles *
        wrapped((m_phase + length(flat(cue.velocity)) * cue.seconds / std::max(stride, 0.8 * leg)) / kWholeCycles);
    playLanding(cue, pose);
}

void OnFoot::land(double impact, double speed) {
    m_impact = impact;
    m_sinceLanding = 0;
    m_phase = 0;
    m_velocity = kForward * speed;
}

void OnFoot::playLanding(Cue& cue, BodyPose& pose) {
    constexpr double kHardImpact = 8; // In m/s.
    m_sinceLanding += cue.seconds;
    const Animation* animation = cue.repertoire[Cycle::Land];
    if (!animation || m_sinceLanding >= animation->duration || m_impact <= 0) return;
    const double force = saturate(m_impact / kHardImpact) * (cue.status.crouched ? 0.3 : 1);
    const double stays = 1 - smoothStep(length(m_velocity) / (3 * cue.skeleton.measures().leg));
    const double share = m_sinceLanding / animation->duration;
    BodyPose landing;
    sample(cue.skeleton, *animation, share, landing);
    blend(pose, landing, force * stays * (1 - smoothStep(2 * share - 1)));
}

void OnFoot::fly(Cue& cue, double since, bool hasJumped, BodyPose& pose) {
    const Measures& m = cue.skeleton.measures();
    const Animation* jump = cue.repertoire[Cycle::Jump];
    const Animation* fall = cue.repertoire[Cycle::Fall];
    cue.playing = hasJumped && jump && (cue.velocity.y > 0 || !fall) ? jump : fall;
    // No animation knows where the lip is, so the arms that reach for it are always procedural.
    if (!cue.playing || cue.contacts.next) {
        cue.playing = nullptr;
        constexpr double kPushSeconds = 0.28;
        const double push = hasJumped ? 1 - smoothStep(since / kPushSeconds) : 0;
        strike(dataOf(cue.skeleton), flying(m, cue.velocity, cue.contacts.next, push), {}, pose);
        return;
    }
    const double played = since / cue.playing->duration;
    sample(cue.skeleton, *cue.playing, cue.playing == jump ? takeOffOf(*cue.playing) + played : wrapped(played), pose);
    // The capsule does the rising.
    pose[Bone::Hips].position.y = std::min(pose[Bone::Hips].position.y, standingHips(m));
}

} // namespace piton
