#include "runtime/geometry/queries.hpp"

#include "runtime/geometry/encounter.hpp"

namespace piton {
namespace {

/// Whether the point lies over the triangle, seen along its area normal.
bool liesOver(const Vec3& point, const Triangle& t, const Vec3& normal) {
    const double tolerance = kOnEdge * dot(normal, normal);
    return dot(cross(t.b - t.a, point - t.a), normal) >= tolerance &&
           dot(cross(t.c - t.b, point - t.b), normal) >= tolerance &&
           dot(cross(t.a - t.c, point - t.c), normal) >= tolerance;
}

} // namespace

bool keepEarliest(std::optional<Hit>& best, const Hit& hit, const Vec3& motion) {
    const auto wins = [&] {
        if (hit.fraction != best->fraction) return hit.fraction < best->fraction;
        if (hit.backFace != best->backFace) return best->backFace;
        const double lean = dot(hit.normal, motion);
        const double bestLean = dot(best->normal, motion);
        if (lean != bestLean) return lean < bestLean;
        if (hit.normal != best->normal) return comesBefore(hit.normal, best->normal);
        return hit.point != best->point ? comesBefore(hit.point, best->point) : hit.body < best->body;
    };
    if (best && !wins()) return false;
    best = hit;
    return true;
}

double distanceToTriangle(const Vec3& point, const Triangle& triangle) {
    constexpr double kAnywhere = 1e30; // Beyond any level, yet small enough to square.
    const Capsule speck{point, point, 0};
    Encounter encounter(triangle, speck);
    return encounter.comesWithin<false>(kAnywhere) ? encounter.separation().gap : kAnywhere;
}

[[gnu::flatten]] bool RayQuery::testPlane(const Triangle& triangle, BodyId body) {
    const Vec3 normal = triangle.areaNormal();
    const double height = dot(triangle.a - from, normal);
    const double rate = dot(motion, normal);
    if (rate == 0 || height * rate < 0 || std::abs(height) > std::abs(rate)) return false;
    const double fraction = height / rate;
    if (result && fraction > result->fraction) return false;
    const Vec3 point = from + motion * fraction;
    if (!isUpright() && !liesOver(point, triangle, normal)) return false;
    if (!keepEarliest(result, {fraction, point, unit(rate > 0 ? -normal : normal, kUp), body, rate > 0}, motion))
        return false;
    region = Region::of(from, point, 0);
    return true;
}

[[gnu::flatten]] bool SweepQuery::test(const Triangle& triangle, BodyId body) {
    const double latest = result ? result->fraction : 1;
    Encounter encounter(triangle, capsule);
    if (!encounter.comesWithin<true>(region.radius, motion, latest)) return false;
    const auto separationAt = [&](double fraction) { return encounter.separationAt(motion, fraction); };
    auto hit = advanceTo(separationAt, capsule.radius, motion, encounter.arrivalAtPlane(), latest);
    if (!hit) return false;
    hit->body = body;
    if (!keepEarliest(result, *hit, motion)) return false;
    region = Region::of(capsule.a, capsule.b, capsule.radius).swept(motion * hit->fraction);
    return true;
}

[[gnu::flatten]] bool OverlapQuery::test(const Triangle& triangle, BodyId body) {
    Encounter encounter(triangle, capsule);
    if (!encounter.comesWithin<false>(region.radius)) return false;
    const Separation now = encounter.separation();
    if (now.gap >= capsule.radius || !keepDeepest({capsule.radius - now.gap, now.point, now.normal, body}))
        return false;
    region.radius = std::max(0.0, capsule.radius - result->depth) + kRegionMargin;
    return true;
}

bool OverlapQuery::keepDeepest(const Contact& contact) {
    const auto wins = [&] {
        if (contact.depth != result->depth) return contact.depth > result->depth;
        if (contact.normal != result->normal) return comesBefore(contact.normal, result->normal);
        return comesBefore(contact.point, result->point);
    };
    if (result && !wins()) return false;
    result = contact;
    return true;
}

} // namespace piton
