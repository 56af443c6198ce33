#include "runtime/geometry/queries.hpp"

namespace piton {
namespace {

/// Nearer than this, the line between the nearest points has no direction to speak of.
constexpr double kPierced = 1e-9;
/// More than the gap at which a sweep counts as touching, so that no tie is lost to the order of the triangles.
constexpr double kRegionMargin = 1e-4;

Separation separationFrom(const Triangle& triangle, const Vec3& normal, const Vec3& a, const Vec3& b) {
    const NearestPair pair = nearestToTriangle(a, b, triangle, normal);
    const double gap = std::sqrt(pair.squaredGap());
    if (gap > kPierced) return {gap, pair.onSecond, (pair.onFirst - pair.onSecond) / gap};
    // The axis passes through the face, so only the winding says which way is out.
    const Vec3 out = unit(normal, kUp);
    return {std::min({dot(a - triangle.a, out), dot(b - triangle.a, out), 0.0}), pair.onSecond, out};
}

/// Whether the capsule stays further than `radius` from the triangle all the way: most gathered triangles end here.
/// Its gap from the plane and its gap from a wall that stands on an edge are square to each other, so they add up.
bool staysClear(const Triangle& t, const Vec3& normal, const Capsule& capsule, const Vec3& motion, double radius) {
    const double a = dot(capsule.a - t.a, normal), b = dot(capsule.b - t.a, normal), shift = dot(motion, normal);
    const double low = std::min(a, b) + std::min(shift, 0.0), high = std::max(a, b) + std::max(shift, 0.0);
    const double spare = squared(radius) * dot(normal, normal) - squared(std::max({low, -high, 0.0}));
    const auto isBeyond = [&](const Vec3& from, const Vec3& to) {
        const Vec3 edge = to - from, out = cross(edge, normal);
        const double nearest =
            std::min(dot(capsule.a - from, out), dot(capsule.b - from, out)) + std::min(0.0, dot(motion, out));
        return nearest > 0 && squared(nearest) > spare * dot(edge, edge);
    };
    return spare < 0 || isBeyond(t.a, t.b) || isBeyond(t.b, t.c) || isBeyond(t.c, t.a);
}

Region regionOf(const Capsule& capsule, const Vec3& motion) {
    Box box{capsule.a, capsule.a};
    box.add(capsule.b), box.add(capsule.a + motion), box.add(capsule.b + motion);
    return {box, capsule.radius + kRegionMargin};
}

} // namespace

void keepEarliest(std::optional<Hit>& best, const Hit& hit, const Vec3& motion) {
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

RayQuery::RayQuery(const Vec3& start, const Vec3& way)
    : from(start), motion(way), region(regionOf({start, start, 0}, way)) {}

[[gnu::flatten]] bool RayQuery::test(const Triangle& triangle, BodyId body) {
    const Vec3 normal = triangle.areaNormal();
    const double height = dot(triangle.a - from, normal), rate = dot(motion, normal);
    if (rate == 0 || height * rate < 0 || std::abs(height) > std::abs(rate)) return false;
    const double fraction = height / rate;
    if (result && fraction > result->fraction) return false;
    const Vec3 point = from + motion * fraction;
    if (!liesOver(point, triangle, normal)) return false;
    keepEarliest(result, {fraction, point, unit(rate > 0 ? -normal : normal, kUp), body, rate > 0}, motion);
    region = regionOf({from, from, 0}, motion * fraction);
    return true;
}

SweepQuery::SweepQuery(const Capsule& shape, const Vec3& way)
    : capsule(shape), motion(way), region(regionOf(shape, way)) {}

[[gnu::flatten]] bool SweepQuery::test(const Triangle& triangle, BodyId body) {
    const Vec3 normal = triangle.areaNormal();
    const double latest = result ? result->fraction : 1;
    if (staysClear(triangle, normal, capsule, motion * latest, region.radius)) return false;
    const auto separationAt = [&](const Vec3& offset) {
        return separationFrom(triangle, normal, capsule.a + offset, capsule.b + offset);
    };
    auto hit = advanceTo(separationAt, capsule.radius, motion, latest);
    if (!hit) return false;
    hit->body = body;
    keepEarliest(result, *hit, motion);
    region = regionOf(capsule, motion * hit->fraction);
    return true;
}

OverlapQuery::OverlapQuery(const Capsule& shape) : capsule(shape), region(regionOf(shape, {})) {}

[[gnu::flatten]] bool OverlapQuery::test(const Triangle& triangle, BodyId body) {
    const Vec3 normal = triangle.areaNormal();
    if (staysClear(triangle, normal, capsule, {}, region.radius)) return false;
    const Separation now = separationFrom(triangle, normal, capsule.a, capsule.b);
    if (now.gap >= capsule.radius) return false;
    keepDeepest({capsule.radius - now.gap, now.point, now.normal, body});
    region.radius = std::max(0.0, capsule.radius - result->depth) + kRegionMargin;
    return true;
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
