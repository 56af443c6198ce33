#include "runtime/rules/live_search.hpp"

#include "runtime/rules/detect.hpp"
#include "runtime/rules/grip.hpp"
#include "runtime/rules/live_lip.hpp"
#include "runtime/rules/zones.hpp"

namespace piton {
namespace {

/// A test that needs no probe, so that a level with nothing loose in it pays almost nothing for the search.
bool mayHaveLiveLips(const Env& env, const Box& box) {
    const auto& detect = env.tuning.detect;
    if (!detect.live || detect.hang != LiveHang::Bodies) return detect.live && detect.hang == LiveHang::Everywhere;
    const NearBodies near(env, box);
    return !near.isKnown || !near.ids().empty();
}

/// For what the probes for a mantle pass over: an eave, a lip with a joint in it just here, or one under an overhang.
Verdict<Ledge> feelUpWall(const Env& env, const LipLook& look, const Hit& wall) {
    const Vec3 normal = heading(wall.normal, -look.facing);
    const Vec3 above = atHeight(wall.point, look.high + env.tuning.ledge.fingerRoom);
    // Most often it is a plain wall, which goes straight on up.
    if (env.ray(above + normal * kMargin, above - normal * kMargin)) return Refusal{};
    const int bands = int(std::ceil((look.high - look.low) / kHand));
    for (const double aside : {0.0, kHalfHand, -kHalfHand})
        for (int i = 0; i < bands; ++i) {
            const Vec3 guess =
                atHeight(wall.point, mix(look.low, look.high, (i + 0.5) / bands)) + rightOf(look.facing) * aside;
            const Vec3 outwards = aside == 0 ? normal : -look.facing;
            if (const auto lip = feelLip(env, wall.body, guess, outwards))
                return checkAgainstGraph(env, {lip->point, outwards, wall.body, {}});
        }
    return Refusal{};
}

std::optional<Ledge> findLip(const Env& env, const LipLook& look) {
    // The probe meets a wall under its lip, so it begins this far below the lowest.
    const double below = env.tuning.body.radius / 2;
    const LedgeSearch search{.feet = atHeight(look.from, look.low - below),
                             .facing = look.facing,
                             .reach = look.reach,
                             .highest = look.high - look.low + below,
                             .isForHang = true};
    const auto wall = probeForWall(env, search);
    if (!wall || !mayHangLive(env, wall->body)) return {};
    auto lip = probeUpWall(env, search, *wall);
    if (!lip && lip.refusal().rule == Rule::NothingAhead) lip = feelUpWall(env, look, *wall);
    if (!lip) return {};
    if (const auto known = place(env, lip->anchor); known && known->holdsBody()) return {};
    // A ray may have slipped into a joint, and met the side of a stone.
    Ledge found = *lip;
    if (dot(found.normal, heading(wall->normal)) < kSameSideDot) found.normal = heading(wall->normal);
    return found;
}

/// Searches the wall that a character hangs on, and those round it.
class TargetSearch {
public:
    TargetSearch(const Env& env, const PlacedPosition& from, const HangPose& hangPose, Visitor<Placed> visit)
        : m_env(env), m_from(from), m_pose(hangPose), m_visit(visit) {}

    /// Looks at the wall in a grid, column by column from the nearest, wherever the stick might point.
    void onWall(const Vec3& stick, double sectorDegrees, double side, double above, double below) {
        const double width = m_env.tuning.body.radius; // That of a probe, so that no hold falls between two.
        const double height = 2 * width;
        const double out = m_env.standOff() + width;
        const double leastDot = cosDegrees(sectorDegrees);
        const int lowest = -int(std::lround(below / height));
        const int highest = int(std::lround(above / height));
        for (int column = 0; std::abs(column) * width <= side + width; column = column > 0 ? -column : 1 - column)
            for (int row = lowest; row <= highest; ++row) {
                const Vec3 middle{column * width, row * height, 0};
                // The point of the cell that is most nearly in the stick's direction.
                const Vec3 aim = stick * length(middle) - middle;
                const Vec3 best = middle + Vec3{std::clamp(aim.x, -width / 2, width / 2),
                                                std::clamp(aim.y, -height / 2, height / 2), 0};
                if (middle == Vec3{} || dot(unit(best), stick) < leastDot) continue;
                const double y = m_pose.grip.y + middle.y;
                look({m_pose.grip + rightOf(m_pose.normal) * middle.x + m_pose.normal * out, -m_pose.normal,
                      out + 2 * m_env.standOff(), y - height / 2, y + height / 2});
            }
    }

    /// Looks at the walls round an inner corner and an outer one, and at the back of a thin wall.
    void roundCorners(double side, double rise) {
        const Vec3 way = rightOf(m_pose.normal) * side;
        const double reach = insetOf(m_from.anchor) + m_env.tuning.climb.reach;
        const double out = m_env.standOff();
        const double y = m_pose.grip.y + rise;
        inBands({m_pose.grip + m_pose.normal * out, way, reach, y - out, y + out});
        for (const double beyond : {2 * out, reach + out})
            inBands({m_pose.grip + way * beyond - m_pose.normal * (out / 2), -way, beyond, y - out, y + out});
        inBands({m_pose.grip - m_pose.normal * (2 * out), m_pose.normal, 2 * out, y - out, y + out});
    }

    /// A tall look is cut up, since each finds one lip at most.
    void inBands(LipLook tall) {
        const int bands = int(std::ceil((tall.high - tall.low) / (3 * m_env.tuning.body.radius)));
        for (int i = 0; i < bands; ++i)
            look({tall.from, tall.facing, tall.reach, mix(tall.low, tall.high, double(i) / bands),
                  mix(tall.low, tall.high, (i + 1.0) / bands)});
    }

private:
    static bool isInLine(const Ledge& lip, const Vec3& point, const Vec3& normal) {
        return dot(lip.normal, normal) > kSameWallDot &&
               length(withoutPart(lip.point - point, rightOf(normal))) < kHand;
    }

    /// Whether the character gets there by going along, or is there already.
    bool isOwnLip(const Placed& target) const {
        const AnchorPoint at = target.at(clampAlong(target, target.nearest(m_pose.grip)));
        const Ledge lip{at.point, heading(at.normal)};
        if (target.frame.body != m_from.anchor.frame.body || !isInLine(lip, m_pose.grip, m_pose.normal)) return false;
        if (distance(at.point, m_pose.grip) < insetOf(m_from.anchor) + kHalfHand) return true;
        double way = std::copysign(1.0, dot(at.point - m_pose.grip, m_pose.tangent));
        return m_from.anchor.isLive() && lipBeyond(m_env, m_from.anchor, way);
    }

    void look(const LipLook& look) {
        const auto lip = findLip(m_env, look);
        // A long lip is met in column after column. Only its nearest place matters.
        const auto isSame = [&](const Ledge& seen) { return isInLine(*lip, seen.point, seen.normal); };
        if (!lip || std::any_of(m_seen.begin(), m_seen.end(), isSame)) return;
        const auto target = liveAnchorOn(m_env, *lip, m_pose.grip);
        if (!target || isOwnLip(*target)) return;
        m_seen.offer(*lip, 0);
        m_visit(*target);
    }

    const Env& m_env;
    const PlacedPosition& m_from;
    const HangPose& m_pose;
    Visitor<Placed> m_visit;
    Shortlist<Ledge, 8> m_seen;
};

} // namespace

std::optional<Placed> findLiveAnchor(const Env& env, const LipLook& look, const Vec3& towards) {
    const Box box =
        Box::between(atHeight(look.from, look.low), atHeight(look.from + look.facing * look.reach, look.high));
    const auto lip = mayHaveLiveLips(env, box.grown(env.tuning.body.radius)) ? findLip(env, look) : std::nullopt;
    return lip ? liveAnchorOn(env, *lip, towards) : std::nullopt;
}

std::optional<Placed> liveAnchorAt(const Env& env, const Vec3& point, const Vec3& normal) {
    constexpr int kSides = 8;
    Shortlist<Placed, 1> nearest;
    for (int side = 0; side < (normal == Vec3{} ? kSides : 1); ++side) {
        const Vec3 outwards = normal == Vec3{} ? yawed(-kForward, side * 360.0 / kSides) : heading(normal);
        const LipLook look{point + outwards * env.standOff(), -outwards, env.standOff() + kSameLip, point.y - kHalfHand,
                           point.y + kSameLip};
        if (const auto anchor = findLiveAnchor(env, look, point))
            nearest.offer(*anchor, distance(anchor->at(clampAlong(*anchor, anchor->nearest(point))).point, point));
    }
    return nearest.empty() ? std::nullopt : std::optional(*nearest.begin());
}

void forEachLiveTarget(const Env& env, const PlacedPosition& from, const HangPose& hangPose, const Wish& wish,
                       Visitor<Placed> visit) {
    constexpr double kSectorDegrees = 45;
    const auto& climb = env.tuning.climb;
    const auto rangeOf = [&](double leap) { return std::max(climb.reach, wish.leap ? leap : 0); };
    const double side = insetOf(from.anchor) + rangeOf(climb.leapSide);
    const double above = rangeOf(climb.leapUp);
    const double below = rangeOf(climb.leapDown);
    if (!mayHaveLiveLips(env, Box::around(hangPose.grip, std::max({side, above, below})))) return;
    TargetSearch search(env, from, hangPose, visit);
    const Vec3 stick = stickOf(wish.direction);
    if (stick != Vec3{}) search.onWall(stick, kSectorDegrees * (wish.exact ? 0.5 : 1.5), side, above, below);
    if (stick.x != 0) search.roundCorners(std::copysign(1.0, stick.x), stick.y * env.standOff());
    if (wish.leap && (wish.direction == Direction::Back || wish.direction == Direction::Down))
        search.inBands({hangPose.grip + hangPose.normal * env.standOff(), hangPose.normal, side,
                        hangPose.grip.y - below, hangPose.grip.y + above});
}

} // namespace piton
