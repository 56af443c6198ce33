#include "runtime/pose/limbs.hpp"

namespace piton {
namespace {

Vec3 normalOf(const LimbContact& limb) {
    return rotate(limb.rotation, kUp);
}

/// From 0 at both ends to 1 in the middle, and at rest at all three.
double swellAt(double share) {
    return squared(4 * saturate(share) * (1 - saturate(share)));
}

/// A hold that a free limb has only this much to do with.
LimbContact faded(LimbContact hold, double share) {
    hold.guided *= share;
    hold.weight *= squared(share);
    return hold;
}

} // namespace

Quat lyingOn(const Vec3& normal, const Vec3& upwards, const Vec3& forward) {
    const Vec3 way = unit(withoutPart(upwards + forward, normal), unit(withoutPart(forward, normal), upwards));
    return lookRotation(way, normal);
}

LimbContact onFace(const Env& env, const Transform& wall, double reach) {
    const Vec3 out = rotate(wall.rotation, -kForward);
    const auto hit = env.ray(wall.position + out * reach, wall.position - out * reach, Probe::Limb);
    LimbContact limb =
        plantedOn(hit ? hit->point : wall.position, lyingOn(hit ? hit->normal : out, rotate(wall.rotation, kUp), -out));
    limb.weight = hit ? 1 : 0;
    return limb;
}

LimbContact footholdNear(const Env& env, const Transform& wall, double reach) {
    constexpr double kHighest = 0.16;
    constexpr double kLowest = 0.1;
    constexpr double kToes = 0.03; // From the ball of the foot to the wall.
    const double tall = env.tuning.body.height;
    const Vec3 out = rotate(wall.rotation, -kForward);
    const LimbContact above = onFace(env, {wall.toWorld(up(kHighest * tall)), wall.rotation}, reach);
    const Vec3 from = above.position + out * (kToes * tall);
    const auto ledge = env.ray(from, from - up((kHighest + kLowest) * tall), Probe::Limb);
    if (ledge && !ledge->backFace && isWalkable(env, ledge->normal))
        return plantedOn(ledge->point, lyingOn(ledge->normal, {}, -out));
    LimbContact foot = onFace(env, wall, reach);
    foot.guided = foot.weight;
    return foot;
}

LimbContact mix(const LimbContact& a, const LimbContact& b, double fraction) {
    const Transform place = mix(Transform{a.position, a.rotation}, Transform{b.position, b.rotation}, fraction);
    return {place.position, place.rotation, mix(a.weight, b.weight, fraction), (fraction < 0.5 ? a : b).grasp,
            mix(a.guided, b.guided, fraction)};
}

LimbContact travelling(const LimbContact& from, const LimbContact& to, double share, double seconds, const Vec3& lift) {
    constexpr double kFullLiftFrom = 3; // In lifts: a shorter journey stands off less.
    if (share <= 0) return from;
    if (share >= 1) return to;
    const double done = smoothStep(share);
    const Vec3 way = to.position - from.position;
    // What lies behind the plane of the other hold is made up early or late, which takes the limb round their edge.
    const Vec3 early = normalOf(to) * std::max(0.0, dot(way, normalOf(to)));
    const Vec3 late = normalOf(from) * std::min(0.0, dot(way, normalOf(from)));
    const double bow = std::min(1.0, distance(normalOf(from), normalOf(to))) * done * (1 - done);
    LimbContact limb = mix(from, to, done);
    limb.position += (early - late) * bow + limited(lift, length(way) / kFullLiftFrom) * swellAt(share);
    limb.weight *= squared(1 - 2 * done);
    limb.landing = to.position;
    limb.landsIn = (1 - share) * seconds;
    return limb;
}

LimbContact Itinerary::at(double time) const {
    constexpr double kLetGoSeconds = 0.2; // And as long to reach out for a hold.
    if (m_count == 0) return {};
    std::size_t index = 0;
    while (index < m_count && time > m_stays[index].end) ++index;
    const Stay* last = index > 0 ? &m_stays[index - 1] : nullptr;
    const Stay* next = index < m_count ? &m_stays[index] : nullptr;
    if (next && time >= next->begin) return next->hold;
    // The move's own ends count as holds, so that a limb is wholly free by then.
    const double since = time - (last ? last->end : 0);
    const double until = (next ? next->begin : 1) - time;
    const double gap = since + until;
    if (last && next && !next->isCaught)
        return travelling(last->hold, next->hold, since / gap, gap * m_seconds, m_lift);
    const double fade = std::min(kLetGoSeconds / m_seconds, last && next ? gap / 2 : gap);
    if (last && (!next || since < until)) return faded(last->hold, 1 - smoothStep(since / fade));
    LimbContact limb = faded(m_stays[index].hold, 1 - smoothStep(until / fade));
    limb.landing = limb.position;
    limb.landsIn = until * m_seconds;
    return limb;
}

} // namespace piton
