#include "runtime/animation/reaching.hpp"

namespace piton {

Reaching::Reaching(const Pass& pass, std::size_t index)
    : m_pass(pass), m_isArm(index < 2), m_side(index % 2),
      m_contact((m_isArm ? pass.contacts.hands : pass.contacts.feet)[m_side]),
      m_length(m_isArm ? pass.body.measures.arm : pass.body.measures.leg) {
    const double weight = saturate(m_contact.weight);
    const double guided = pass.motion && pass.motion->isProcedural ? saturate(m_contact.guided) : 0;
    m_pull = std::max(weight, guided);
    // Where the contacts guide the limbs, only a hand that has a full grip holds the body back.
    m_bears = guided == 0 ? squared(weight) : m_isArm ? smoothStep(10 * weight - 9) : 0;
    const HingedLimb limb = hinge();
    m_posed = limb.end();
    m_posedMiddle = limb.middle().position;
    m_posedRoot = limb.root();
    if (m_pull > 0)
        m_grasp = m_isArm ? handOnContact(pass.body, m_contact, m_side, m_posedRoot)
                          : footOnContact(pass.body.measures, m_contact, m_side);
    m_end = m_grasp.end.position;
}

HingedLimb Reaching::hinge() const {
    BodyPose& pose = m_pass.pose;
    if (!m_isArm) return {pose, legOn(m_side), pose[Bone::Hips]};
    const Transform chest{m_pass.chest.position + m_pass.hips(), m_pass.chest.rotation};
    return {pose, armOn(m_side), chest * pose[shoulderBone(m_side)]};
}

Vec3 Reaching::root() const {
    const BodyPose& pose = m_pass.pose;
    return m_isArm ? m_pass.chest.toWorld(pose[shoulderBone(m_side)].toWorld(pose[armOn(m_side).upper].position))
                   : rotate(pose[Bone::Hips].rotation, pose[legOn(m_side).upper].position);
}

Vec3 Reaching::tug(const Vec3& hips, double shortest, double longest) const {
    if (m_pull <= 0) return {};
    const Vec3 way = m_end - root() - hips;
    const double lacks = std::max(0.0, length(way) - longest * m_length) * m_bears;
    const double crowds = std::max(0.0, shortest * m_length - length(way)) * squared(m_pull);
    return lacks == crowds ? Vec3{} : unit(way) * (lacks - crowds);
}

Vec3 Reaching::pushOut(const Vec3& end) const {
    const Walls& walls = m_pass.walls;
    const Measures& m = m_pass.body.measures;
    if (walls.isEmpty()) return {};
    if (m_isArm) return walls.pushOut(end, m.handThickness);
    const Vec3 push = walls.pushOut(end, 0.9 * m.ankle);
    const Vec3 toes = rotate(m_posed.rotation, {0, -0.6 * m.ankle, -1.15 * m.foot});
    return push + walls.pushOut(end + push + toes, 0.35 * m.ankle);
}

/// A free limb goes with the trunk, unless it stands on the ground or is placed round an obstacle. It draws back from a
/// wall that its knee or elbow would hit.
Vec3 Reaching::freeEnd() const {
    const bool stays = isOnFoot() || (!m_isArm && m_pass.contacts.passage);
    const Vec3 moved = stays ? Vec3{} : m_pass.hips() + root() - m_posedRoot;
    if (!m_pass.walls.isEmpty()) {
        const Vec3 end = m_posed.position + moved + m_pass.walls.pushOut(m_posedMiddle + moved, middleRadius());
        return end + pushOut(end);
    }
    // A body that has sunk low has no room to kick its heels up.
    const double sunk = stays && m_pass.motion ? saturate(-2 * m_pass.motion->momenta.yield.y / m_length) : 0;
    return m_posed.position + moved - up(sunk * std::max(0.0, m_posed.position.y - 2 * m_pass.body.measures.ankle));
}

void Reaching::plan() {
    if (m_pull < 1) m_end = mix(freeEnd(), m_end, m_pull);
    if (!m_pass.motion) return;
    LimbPath& path = momentum().end;
    const Vec3 planned = m_end;
    if (m_pass.isMoving()) path.follow(planned, mayBreak(), m_pass.motion->tuning, m_pass.motion->frame);
    m_end += path.offset();
    if (!m_pass.isMoving() || path.offset() == Vec3{}) return;
    // Off its plan it may get no deeper into anything than on it.
    const double sunk = isOnFoot() ? std::min(planned.y, m_pass.body.measures.ankle) - m_end.y : 0;
    const Vec3 push = pushOut(m_end);
    const Vec3 deeper = push - limited(push, length(pushOut(planned)));
    m_end += path.heldUpBy(deeper + up(std::max(0.0, sunk)), m_pass.motion->frame);
}

/// A joint that comes straight at speed stops dead, so a limb that need not be exact eases into its full length. A limb
/// that this pass has moved goes round its root, as the pose's own limbs do.
Vec3 Reaching::easedEnd() const {
    constexpr double kEaseFrom = 0.86;
    const double seconds = m_pass.motion->frame.seconds;
    const double lift = m_posed.position.y - m_pass.body.measures.ankle;
    const double free = 1 - std::max(isOnFoot() ? 1 - smoothStep(lift / (0.25 * m_length)) : 0, m_contact.weight);
    const double astray = smoothStep(length(momentum().end.offset()) / (0.1 * m_length));
    const Vec3 way = m_end - m_pass.hips() - root();
    const double moved = saturate(distance(way, m_posed.position - m_posedRoot) / (0.2 * m_length));
    const double ease = momentum().slack.follow(std::max(m_pass.motion->isProcedural ? free : 0, astray), seconds);
    const double berth = momentum().berth.follow(std::max(astray, moved * free), seconds);
    if (ease == 0 && berth == 0) return m_end;
    const double over = (length(way) / m_length - kEaseFrom) / (kLongestReach - kEaseFrom);
    if (over <= 0)
        return m_end +
               roundRoot(way, m_length, m_isArm ? rotate(m_pass.chest.rotation, berthOfArm(m_side)) : -kUp) * berth;
    const double eased = mix(kEaseFrom, kLongestReach, over / std::sqrt(1 + squared(over))) * m_length;
    return m_end + unit(way) * ((eased - length(way)) * ease);
}

/// A knee or elbow that is in the wall goes round to the outside, and so does a shin that would cut an edge.
void Reaching::clearMiddle(HingedLimb& limb) const {
    if (m_pass.walls.isEmpty()) return;
    const Vec3 middle = limb.middle().position;
    Vec3 push = m_pass.walls.pushOut(middle, middleRadius());
    if (m_pass.contacts.passage && !m_isArm)
        push += m_pass.walls.pushOut(mix(middle + push, m_end, 0.5), middleRadius());
    if (push == Vec3{}) return;
    limb.swivelClear(push, rotate(m_pass.pose[Bone::Hips].rotation, kRight) * signOf(m_side), middleRadius());
}

void Reaching::layOnContact(HingedLimb& limb) const {
    if (m_isArm && m_pull <= 0) return;
    const double astray = m_pass.motion ? smoothStep(length(momentum().end.offset()) / (0.5 * m_length)) : 0;
    const double there = m_pull * (1 - astray);
    limb.turnEnd(mix(m_isArm ? limb.end().rotation : m_posed.rotation, m_grasp.end.rotation, there));
    Quat& toes = m_pass.pose[legOn(m_side).end() + 1].rotation;
    if (m_isArm)
        closeFingers(m_pass.pose, m_side, m_contact.grasp, m_grasp.pitch, there * saturate(0.5 + m_contact.weight));
    else if (there > 0)
        toes = mix(toes, rotationAbout(kRight, m_grasp.pitch), there);
}

void Reaching::solve() const {
    HingedLimb limb = hinge();
    const Vec3 end = m_pass.motion ? easedEnd() : m_end;
    if (end != limb.end().position) limb.reach(end);
    clearMiddle(limb);
    if (m_pass.isMoving()) {
        const Vec3 planned = limb.pole();
        const Vec3 pole = momentum().swivel.follow(unit(end - limb.root(), kUp), planned, mayBreak(),
                                                   m_pass.motion->tuning, m_pass.motion->frame);
        if (pole != planned) limb.swivel(pole);
    }
    layOnContact(limb);
}

} // namespace piton
