#include "runtime/geometry/queries.hpp"

namespace piton {
namespace {

/// Nearer than this, the line between the nearest points has no direction to speak of.
constexpr double kPierced = 1e-9;

Separation separationFrom(const Triangle& triangle, Vec3 normal, Vec3 a, Vec3 b) {
    const NearestPair pair = nearestToTriangle(a, b, triangle, normal);
    const double gap = std::sqrt(pair.squaredGap());
    if (gap > kPierced) return {gap, pair.onSecond, (pair.onFirst - pair.onSecond) / gap};
    // The axis passes through the face, so only the winding says which way is out.
    const Vec3 out = unit(normal, kUp);
    return {std::min({dot(a - triangle.a, out), dot(b - triangle.a, out), 0.0}), pair.onSecond, out};
}

/// Whether the capsule stays clear of the triangle's plane all the way: most gathered triangles end here.
bool staysOffPlane(const Triangle& triangle, Vec3 normal, const Capsule& capsule, Vec3 motion) {
    const double a = dot(capsule.a - triangle.a, normal), b = dot(capsule.b - triangle.a, normal), shift = dot(motion, normal);
    const double low = std::min(a, b) + std::min(shift, 0.0), high = std::max(a, b) + std::max(shift, 0.0);
    const double nearest = std::max(low, -high);
    return nearest > 0 && squared(nearest) > squared(capsule.radius) * dot(normal, normal);
}

} // namespace

void keepEarliest(std::optional<Hit>& best, const Hit& hit, Vec3 motion) {
    const auto wins = [&] {
        if (hit.fraction != best->fraction) return hit.fraction < best->fraction;
        if (hit.backFace != best->backFace) return best->backFace;
        const double lean = dot(hit.normal, motion), bestLean = dot(best->normal, motion);
        if (lean != bestLean) return lean < bestLean;
        if (hit.normal != best->normal) return comesBefore(hit.normal, best->normal);
        return hit.point != best->point ? comesBefore(hit.point, best->point) : hit.body < best->body;
    };
    if (!best || wins()) best = hit;
}

Box RayQuery::bounds() const {
    Box box{from, from};
    box.add(from + motion);
    return box;
}

void RayQuery::test(const Triangle& triangle, BodyId body) {
    const Vec3 normal = triangle.areaNormal();
    const double height = dot(triangle.a - from, normal), rate = dot(motion, normal);
    if (rate == 0 || height * rate < 0 || std::abs(height) > std::abs(rate)) return;
    const double fraction = height / rate;
    if (result && fraction > result->fraction) return;
    const Vec3 point = from + motion * fraction;
    if (!liesOver(point, triangle, normal)) return;
    keepEarliest(result, {fraction, point, unit(rate > 0 ? -normal : normal, kUp), body, rate > 0}, motion);
}

Box SweepQuery::bounds() const {
    Box box{capsule.a, capsule.a};
    box.add(capsule.b), box.add(capsule.a + motion), box.add(capsule.b + motion);
    return box.grown(capsule.radius);
}

void SweepQuery::test(const Triangle& triangle, BodyId body) {
    const Vec3 normal = triangle.areaNormal();
    if (staysOffPlane(triangle, normal, capsule, motion)) return;
    const auto separationAt = [&](Vec3 offset) { return separationFrom(triangle, normal, capsule.a + offset, capsule.b + offset); };
    if (auto hit = advanceTo(separationAt, capsule.radius, motion, result ? result->fraction : 1)) {
        hit->body = body;
        keepEarliest(result, *hit, motion);
    }
}

Box OverlapQuery::bounds() const { return SweepQuery{capsule, {}, {}}.bounds(); }

void OverlapQuery::test(const Triangle& triangle, BodyId body) {
    const Vec3 normal = triangle.areaNormal();
    if (staysOffPlane(triangle, normal, capsule, {})) return;
    const Separation now = separationFrom(triangle, normal, capsule.a, capsule.b);
    if (now.gap < capsule.radius) keepDeepest({capsule.radius - now.gap, now.point, now.normal, body});
}

void OverlapQuery::keepDeepest(const Contact& contact) {
    const auto wins = [&] {
        if (contact.depth != result->depth) return contact.depth > result->depth;
        if (contact.normal != result->normal) return comesBefore(contact.normal, result->normal);
        return comesBefore(contact.point, result->point);
    };
    if (!result || wins()) result = contact;
}

} // namespace piton
