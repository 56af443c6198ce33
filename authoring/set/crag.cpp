#include "authoring/set/crag.hpp"

#include "authoring/validate/checks.hpp"
#include "runtime/geometry/queries.hpp"
#include "runtime/rules/grip.hpp"
#include "runtime/rules/judge.hpp"
#include "runtime/rules/zones.hpp"

#include <unordered_set>

namespace piton {
namespace {

/// In metres: how far a route may stray from the straight lines between its stops, seen from above.
constexpr double kCorridor = 9;
constexpr double kCragCell = 1;

explore::Key cellOf(const Vec3& point, double width) {
    return explore::keyOf(explore::binOf(point.x, width), explore::binOf(point.y, width),
                          explore::binOf(point.z, width));
}

/// Calls `visit` with points all over the part of a triangle that is in a box, about `spacing` apart.
template <class Visit>
void scatterOver(const Triangle& t, const Box& within, double spacing, explore::Dice& dice, const Visit& visit) {
    constexpr double kMostAtOnce = 64;
    if (!t.bounds().meets(within)) return;
    const double share = length(t.areaNormal()) / 2 / squared(spacing);
    if (share > kMostAtOnce) {
        const Vec3 ab = mix(t.a, t.b, 0.5);
        const Vec3 bc = mix(t.b, t.c, 0.5);
        const Vec3 ca = mix(t.c, t.a, 0.5);
        for (const Triangle& part : {Triangle{t.a, ab, ca}, {ab, t.b, bc}, {ca, bc, t.c}, {ab, bc, ca}})
            scatterOver(part, within, spacing, dice, visit);
        return;
    }
    for (int left = int(share + dice.between(0, 1)); left > 0; --left) {
        const double across = dice.between(0, 1);
        visit(mix(t.a, mix(t.b, t.c, across), std::sqrt(dice.between(0, 1))));
    }
}

} // namespace

Crag::Crag(Wayfinder& finder, std::span<const RoutePlace> stops, std::uint64_t seed)
    : m_finder(finder), m_tile(finder.world.tiles().front()),
      m_forbidden(hazardsOf(finder.world.tiles())), m_context{m_tile.terrain->worlds.front(), finder.world.profile(),
                                                              &finder.world.scene()},
      m_env(m_context) {
    for (const Bound& bound : finder.expected.outOfBounds) m_forbidden.push_back(bound.goal);
    for (const RoutePlace& stop : stops) m_bounds.add(m_stops.emplace_back(stop.point));
    m_bounds = m_bounds.grown(kCorridor);
    m_env.isVerdictOnly = true;
    addAnchors();
    scatterOverWalls(explore::Dice(seed));
}

bool Crag::isNearRoute(const Vec3& point) const {
    for (std::size_t i = 1; i < m_stops.size(); ++i)
        if (distanceToSegment(flat(point), flat(m_stops[i - 1]), flat(m_stops[i])) < kCorridor)
            return m_bounds.holds({point, point});
    return false;
}

void Crag::add(HandPlace place) {
    constexpr double kEasyShare = 0.7; // Of a jump's height.
    const Tuning& t = m_env.tuning;
    const Vec3 above = place.point + heading(place.normal) * m_env.standOff();
    const auto floor = m_env.ray(above, above - up(t.body.handHeight + t.ground.jumpHeight + t.body.radius));
    if (floor && isWalkable(m_env, floor->normal)) {
        place.ground = floor->point;
        place.isEasyFromGround = above.y - floor->point.y < t.body.handHeight + kEasyShare * t.ground.jumpHeight;
    }
    m_cells[cellOf(place.point, kCragCell)].push_back(std::uint32_t(m_places.size()));
    m_places.push_back(place);
    m_canHold.emplace_back();
}

void Crag::addAnchors() {
    forEachAnchorNear(m_env, m_bounds, [&](const Placed& anchor) {
        if (anchor.frame.body != kStillBody || isRide(*anchor.type) || isUnderfoot(*anchor.type)) return;
        const double inset = insetOf(anchor);
        for (const double along : evenlyAlong(inset, anchor.length() - inset, m_env.tuning.bake.linkSpacing)) {
            const AnchorPoint at = anchor.at(along);
            if (!isNearRoute(at.point)) continue;
            if (anchor.holdsBody()) add({at.point, at.normal, anchor.ref(), along});
            for (const Actions action : kCrossings)
                if (const auto offer = anchor.record().actions & action
                                           ? offerOfAction(m_env, anchor, action, along, true)
                                           : Refusal{})
                    m_crossings.push_back(*offer);
        }
    });
}

void Crag::scatterOverWalls(explore::Dice dice) {
    constexpr double kSteepNormalY = 0.45;
    const double spacing = m_env.tuning.climb.reach / 4;
    const Group& still = m_tile.terrain->level.groups.front();
    std::unordered_set<explore::Key> taken;
    for (std::size_t i = 0; i < still.faces.size(); ++i) {
        const Triangle face = still.faces[i].triangle();
        const Vec3 normal = unit(face.areaNormal());
        if (std::abs(normal.y) > kSteepNormalY || m_tile.terrain->level.parts[still.partOf[i]].role == Role::Block)
            continue;
        scatterOver(face, m_bounds, spacing, dice, [&](const Vec3& point) {
            if (isNearRoute(point) && taken.insert(cellOf(point + normal * spacing, spacing)).second)
                add({point, heading(normal)});
        });
    }
}

std::vector<std::uint32_t> Crag::placesNear(const Vec3& point, double reach) const {
    std::vector<std::uint32_t> near;
    const auto cells = [&](double middle) {
        return std::pair(explore::binOf(middle - reach, kCragCell), explore::binOf(middle + reach, kCragCell));
    };
    for (auto [x, lastX] = cells(point.x); x <= lastX; ++x)
        for (auto [y, lastY] = cells(point.y); y <= lastY; ++y)
            for (auto [z, lastZ] = cells(point.z); z <= lastZ; ++z)
                if (const auto cell = m_cells.find(explore::keyOf(x, y, z)); cell != m_cells.end())
                    std::ranges::copy_if(cell->second, std::back_inserter(near),
                                         [&](std::uint32_t i) { return distance(m_places[i].point, point) <= reach; });
    return near;
}

std::vector<std::uint32_t> Crag::placesOn(AnchorRef anchor) const {
    std::vector<std::uint32_t> found;
    for (std::uint32_t i = 0; i < m_places.size() && m_places[i].anchor; ++i)
        if (m_places[i].anchor == anchor) found.push_back(i);
    return found;
}

bool Crag::isForbidden(const Vec3& point, const Vec3& normal) const {
    return isLipBlocked(m_env, point, normal) ||
           isInAny(m_forbidden, point + normal * m_env.standOff() - up(m_env.tuning.body.handHeight));
}

bool Crag::isByAnchor(const Vec3& point) const {
    return std::ranges::any_of(placesNear(point, m_env.tuning.climb.reach / 2),
                               [&](std::uint32_t other) { return bool(m_places[other].anchor); });
}

PlacedPosition Crag::positionAt(std::uint32_t index) const {
    const HandPlace& at = m_places[index];
    const LiveLip hold{at.point, at.point, at.normal, at.normal, true};
    return {(at.anchor ? place(m_env, at.anchor) : place(m_env, hold, kStillBody)).value(), at.along};
}

bool Crag::canHold(std::uint32_t index) {
    std::optional<bool>& known = m_canHold[index];
    if (known) return *known;
    const HandPlace& at = m_places[index];
    const PlacedPosition position = positionAt(index);
    const HangPose pose = hangPoseAt(m_env, position);
    known =
        !checkRoomOn(m_env, *position.anchor.type, pose, at.anchor ? kSlimming : 0) && !isInAny(m_forbidden, pose.feet);
    if (!*known || at.anchor) return *known;
    // A hold needs wall above it too, or it would be on the very top.
    const Vec3 above = at.point + up(kHand);
    const AnchorDoc hold{
        .type = "hold", .curve = {{at.point}, {at.normal}}, .actions = kHang, .locked = true, .placed = true};
    known = !isByAnchor(at.point) && !isForbidden(at.point, at.normal) &&
            m_env.ray(above + at.normal * kSameLip, above - at.normal * kSameLip) &&
            checkAnchor(hold, m_tile.terrain->worlds.front(), m_context.profile).empty();
    return *known;
}

std::optional<Transition> Crag::moveBetween(std::uint32_t from, std::uint32_t to) const {
    const PlacedPosition start = positionAt(from);
    for (const Transition& approach : approachesTo(m_env, start, hangPoseAt(m_env, start), positionAt(to).anchor))
        if (const auto proven = proveTransition(m_env, approach)) return *proven;
    return {};
}

bool Crag::canJoin(std::uint32_t from, std::uint32_t to) const {
    constexpr double kMostRoughness = 0.08; // In metres.
    const HandPlace& a = m_places[from];
    const HandPlace& b = m_places[to];
    const Vec3 way = unit(b.point - a.point);
    const double inset = m_env.tuning.ledge.minLength / 2;
    for (const double along : evenlyAlong(-inset, distance(a.point, b.point) + inset, kSameLip)) {
        const Vec3 point = a.point + way * along;
        if (!m_env.ray(point + a.normal * kMostRoughness, point - a.normal * kMostRoughness) ||
            isForbidden(point, a.normal) || isByAnchor(point))
            return false;
    }
    const Vec3 feet = hangPoseAt(m_env, positionAt(from)).feet;
    return !m_env.sweep(m_env.standing(feet), b.point - a.point);
}

std::optional<Vec3> Crag::topOf(std::uint32_t index) const {
    const PlacedPosition position = positionAt(index);
    if (!m_places[index].anchor || !(position.anchor.record().actions & (kMantle | kClimbOver))) return {};
    const auto offer = offerOfAction(m_env, position.anchor, kMantle, position.along, false);
    return offer && !isInAny(m_forbidden, offer->to.point) ? std::optional(offer->to.point) : std::nullopt;
}

bool Crag::mayWalk(const Vec3& from, const Vec3& to) {
    LevelWalkways& walkways = m_finder.router.walkways();
    const auto island = walkways.islandAt(from);
    return distance(from, to) < m_env.tuning.body.radius || (island && island == walkways.islandAt(to));
}

bool Crag::canWalk(const Vec3& from, const Vec3& to) {
    std::vector<Vec3> corners;
    return distance(from, to) < m_env.tuning.body.radius || m_finder.router.walkways().findWalk(from, to, corners);
}

} // namespace piton
