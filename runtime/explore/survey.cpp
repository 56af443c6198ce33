#include "runtime/explore/survey.hpp"

#include "runtime/geometry/triangle.hpp"
#include "runtime/rules/clearance.hpp"
#include "runtime/rules/hold.hpp"
#include "runtime/rules/surface.hpp"
#include "runtime/rules/zones.hpp"

#include <map>
#include <set>
#include <utility>

namespace piton::explore {
namespace {

/// The part of a triangle that lies over a rectangle.
class Shard {
public:
    Shard(const Triangle& t, const Box& over) : m_corners{t.a, t.b, t.c} {
        if (over.holds(t.bounds())) return;
        clip({1, 0, 0}, over.high.x);
        clip({-1, 0, 0}, -over.low.x);
        clip({0, 0, 1}, over.high.z);
        clip({0, 0, -1}, -over.low.z);
    }

    std::span<const Vec3> corners() const { return {m_corners.data(), m_count}; }
    /// As seen from above. It is negative if the triangle faces down.
    double area() const {
        double twice = 0;
        for (std::size_t i = 2; i < m_count; ++i)
            twice += cross(m_corners[i - 1] - m_corners[0], m_corners[i] - m_corners[0]).y;
        return twice / 2;
    }
    Vec3 middle() const {
        Vec3 sum;
        for (const Vec3& corner : corners()) sum += corner / double(m_count);
        return sum;
    }

private:
    void clip(const Vec3& normal, double limit) {
        const auto before = m_corners;
        const std::size_t count = std::exchange(m_count, 0);
        for (std::size_t i = 0; i < count && m_count + 1 < m_corners.size(); ++i) {
            const Vec3& next = before[(i + 1) % count];
            const double here = dot(before[i], normal) - limit;
            const double there = dot(next, normal) - limit;
            if (here <= 0) m_corners[m_count++] = before[i];
            if ((here <= 0) != (there <= 0)) m_corners[m_count++] = mix(before[i], next, here / (here - there));
        }
    }

    std::array<Vec3, 9> m_corners;
    std::size_t m_count = 3;
};

/// Triangles with no headroom between them.
struct Layer {
    Box all, upper, lower; ///< Of all of them, of those that face up, and of those that face down.
    double upperArea = 0;
    bool hasSteep = false;
};

class Surveyor {
public:
    /// `pose` takes the triangles to the world.
    Surveyor(const Env& env, BodyId body, const Transform& pose, std::span<const Vec3> corners)
        : m_env(env), m_body(body), m_pose(pose) {
        for (std::size_t i = 0; i + 2 < corners.size(); i += 3)
            m_triangles.push_back({corners[i], corners[i + 1], corners[i + 2]});
    }

    void findPlains(Column column, const Box& around, const Bodies& bodies) {
        const double area = around.size().x * around.size().z;
        for (const Layer& layer : layersOver(around)) {
            const bool isWhole = !layer.hasSteep && std::abs(layer.upperArea - area) < 1e-3 * area &&
                                 (layer.lower.empty() || layer.lower.high.y <= layer.upper.low.y + kSkin);
            const Box room{atHeight(around.low, layer.upper.low.y),
                           atHeight(around.high, layer.all.high.y + reachUp())};
            if (!isWhole || !bodies.near(room).empty() || hasAnchors(room)) continue;
            const Vec3 top = atHeight(around.centre(), layer.upper.high.y + kMargin);
            const auto ground = m_env.ray(top, atHeight(top, layer.upper.low.y - kMargin));
            if (!ground) continue;
            const Key name = keyOf(Named::Plain, column.key(), patch.plains.size());
            patch.plains.push_back({layer.all.low.y - kSameFloor, layer.upper.high.y + kSameFloor, name});
            patch.targets.push_back({{ground->point}, TargetKind::Floor, name, false, true});
        }
    }

    /// One for each floor of each cell, on the largest piece of it.
    void findTops(const Box& within) {
        std::map<std::array<std::int64_t, 3>, std::pair<double, Vec3>> largest;
        for (const Triangle& t : m_triangles) {
            if (!isGentle(t) || isInPlain(t.bounds())) continue;
            forEachCell(t.bounds(), within, [&](std::int64_t x, std::int64_t z, const Box& cell) {
                const Shard shard(t, cell);
                const double area = shard.area();
                if (std::abs(area) < squared(kSkin)) return;
                const Vec3 middle = shard.middle();
                auto& [most, point] = largest[{x, z, binOf(middle.y, kSameFloor / 2)}];
                if (std::tuple(area > 0, std::abs(area), middle.x, middle.z) >
                    std::tuple(most > 0, std::abs(most), point.x, point.z))
                    std::tie(most, point) = std::pair(area, middle);
            });
        }
        // From the top down, since of two floors that are nearly one, the higher leads further.
        for (auto entry = largest.rbegin(); entry != largest.rend(); ++entry)
            addTop(entry->second.second, entry->second.first < 0);
    }

    void findWalls(const Box& within) {
        if (m_env.tuning.surface.mode == SurfaceMode::Off) return;
        std::set<Key> tried;
        for (const Triangle& t : m_triangles) {
            const Shard shard(t, within);
            const std::span<const Vec3> corners = isGentle(t) ? std::span<const Vec3>() : shard.corners();
            for (std::size_t i = 2; i < corners.size(); ++i)
                forEachSample({corners[0], corners[i - 1], corners[i]},
                              [&](const Vec3& point) { addWall(point, unit(t.areaNormal()), tried); });
        }
    }

    void findAnchors(const Box& inWorld, const Box& within) {
        std::map<AnchorRef, Placed> anchors;
        forEachAnchorNear(m_env, inWorld, [&](const Placed& anchor) {
            if (anchor.frame.body == m_body) anchors.emplace(anchor.ref(), anchor);
        });
        for (const auto& [ref, anchor] : anchors) {
            const int count = std::max(1, int(std::ceil(anchor.length() / kCell)));
            for (int i = 0; i < count; ++i) {
                const double along = clampAlong(anchor, (i * kCell + std::min(anchor.length(), (i + 1) * kCell)) / 2);
                if (within.meets(Box::around(m_pose.toLocal(anchor.at(along).point), 0))) addAnchor(anchor, along);
            }
        }
    }

    Patch patch;

private:
    double reachUp() const { return 2 * m_env.tuning.body.handHeight; }
    bool isGentle(const Triangle& t) const {
        return std::abs(rotate(m_pose.rotation, unit(t.areaNormal())).y) >= walkableNormalY(m_env.tuning);
    }
    bool isInPlain(const Box& box) const {
        return std::any_of(patch.plains.begin(), patch.plains.end(),
                           [&](const Plain& plain) { return box.low.y >= plain.low && box.high.y <= plain.high; });
    }
    bool hasAnchors(const Box& box) const {
        bool any = false;
        forEachAnchorNear(m_env, box, [&](const Placed& anchor) {
            any = any || box.grown(kColumn / 2).meets(Box::around(anchor.at(anchor.nearest(box.centre())).point, 0));
        });
        return any;
    }

    std::vector<Layer> layersOver(const Box& around) const {
        std::vector<Layer> pieces;
        for (const Triangle& t : m_triangles) {
            const Shard shard(t, around);
            if (shard.corners().empty()) continue;
            Layer& piece =
                pieces.emplace_back(Layer{.upperArea = std::max(0.0, shard.area()), .hasSteep = !isGentle(t)});
            for (const Vec3& corner : shard.corners()) piece.all.add(corner);
            (t.areaNormal().y > 0 ? piece.upper : piece.lower) = piece.all;
        }
        std::sort(pieces.begin(), pieces.end(),
                  [](const Layer& a, const Layer& b) { return a.all.low.y < b.all.low.y; });
        std::vector<Layer> layers;
        for (const Layer& piece : pieces) {
            if (layers.empty() || piece.all.low.y > layers.back().all.high.y + reachUp()) layers.emplace_back();
            Layer& layer = layers.back();
            layer.all.add(piece.all);
            layer.upper.add(piece.upper);
            layer.lower.add(piece.lower);
            layer.upperArea += piece.upperArea;
            layer.hasSteep = layer.hasSteep || piece.hasSteep;
        }
        return layers;
    }

    template <class Visit>
    static void forEachCell(const Box& box, const Box& within, const Visit& visit) {
        const Vec3 low = nearestIn(within, box.low);
        const Vec3 high = nearestIn(within, box.high);
        for (std::int64_t x = binOf(low.x, kCell); x <= binOf(high.x, kCell); ++x)
            for (std::int64_t z = binOf(low.z, kCell); z <= binOf(high.z, kCell); ++z) {
                const Vec3 corner{double(x) * kCell, -Box::kHuge, double(z) * kCell};
                visit(x, z, Box{corner, {corner.x + kCell, Box::kHuge, corner.z + kCell}});
            }
    }

    template <class Visit>
    static void forEachSample(const Triangle& t, const Visit& visit) {
        const int rows = int(distance(t.a, t.b) / kCell) + 1;
        const int ranks = int(distance(t.a, t.c) / kCell) + 1;
        for (int i = 0; i < rows; ++i)
            for (int k = 0; k < ranks; ++k) {
                const double u = (i + 1.0 / 3) / rows;
                const double v = (k + 1.0 / 3) / ranks;
                if (u + v < 1) visit(t.a + (t.b - t.a) * u + (t.c - t.a) * v);
            }
    }

    bool isByDrop(const Vec3& feet) const {
        constexpr double kAside = 0.9 * kCell;
        const Vec3 knee = feet + up(2 * m_env.tuning.ground.stepHeight);
        for (const Vec3& way : {Vec3{kAside, 0, 0}, Vec3{-kAside, 0, 0}, Vec3{0, 0, kAside}, Vec3{0, 0, -kAside}})
            if (!m_env.ray(knee + way, feet * 2 - knee + way) && !m_env.ray(knee, knee + way)) return true;
        return false;
    }

    void addTop(const Vec3& local, bool facesDown) {
        const Tuning& t = m_env.tuning;
        const Vec3 point = m_pose.toWorld(local);
        const auto isKnown = [&](const Vec3& feet) {
            return std::any_of(patch.targets.begin(), patch.targets.end(), [&](const Target& other) {
                return groundName(other.aim.feet) == groundName(feet) &&
                       std::abs(other.aim.feet.y - feet.y) <= kSameFloor;
            });
        };
        if (isKnown(local) || isInPlain(Box::around(local, 0))) return;
        // Either side of a face is ground, but most that face down are the bottoms of solids.
        const auto over = m_env.ray(point + up(kMargin), point + up(facesDown ? kColumn * reachUp() : t.body.radius));
        if (over && (over->backFace || !facesDown)) return;
        const auto [clearance, footing] = putDown(m_env, point);
        if (!footing || clearance.isCrushed || footing->body != m_body) return;
        const Vec3 feet = m_pose.toLocal(footing->feet);
        if (distance(footing->feet, point) > 2 * t.body.radius || isKnown(feet)) return;
        const bool isStill = m_body == kStillBody;
        patch.targets.push_back({{feet, {}, m_body},
                                 isByDrop(footing->feet) ? TargetKind::Rim : TargetKind::Floor,
                                 isStill ? groundName(feet) : deckName(m_body, feet),
                                 isStill});
    }

    void addWall(const Vec3& local, const Vec3& localNormal, std::set<Key>& tried) {
        const Tuning& t = m_env.tuning;
        const Vec3 point = m_pose.toWorld(local);
        const Vec3 normal = rotate(m_pose.rotation, localNormal);
        const Vec3 feet = point + heading(normal) * m_env.standOff() - up(t.body.crouchHeight);
        const Key name = wallName(m_body, m_pose.toLocal(feet));
        const bool mayHold = t.surface.mode == SurfaceMode::Everywhere ||
                             m_env.context.collision.holdsClimber({0, point, normal, m_body})
                                 .value_or(surfaceMarkAt(m_env, point, normal) == SurfaceMark::Climbable);
        if (!mayHold || tried.contains(name) || !findWall(m_env, feet, -heading(normal))) return;
        tried.insert(name);
        add(feet, -heading(normal), TargetKind::Wall, name);
    }

    void addAnchor(const Placed& anchor, double along) {
        const Overridden settings = settingsOn(m_env, anchor);
        const Env env = settings.env();
        const AnchorPoint lip = anchor.at(along);
        if (anchor.holdsBody()) {
            const HangPose pose = hangPoseAt(env, {anchor, along});
            const bool isTwoWay = isTwoSided(*anchor.type);
            if (isTwoWay || !checkPosition(env, {anchor, along}, pose, kSlimming))
                add(pose.feet, isTwoWay ? Vec3{} : -pose.normal, TargetKind::Hold, holdName(anchor.ref(), along));
        } else if (const auto ground = standBelow(env, lip.point, heading(lip.normal), reachUp())) {
            add(ground->feet, -heading(lip.normal), TargetKind::Lip, lipName(anchor.ref()));
        }
    }

    void add(const Vec3& feet, const Vec3& facing, TargetKind kind, Key name) {
        patch.targets.push_back({{m_pose.toLocal(feet), rotate(inverse(m_pose.rotation), facing), m_body}, kind, name});
    }

    const Env& m_env;
    BodyId m_body;
    Transform m_pose;
    std::vector<Triangle> m_triangles;
};

} // namespace

Patch surveyColumn(const Env& still, Column column, const Box& bounds, const Bodies& bodies) {
    // An anchor that was placed by hand may lie above or below every triangle.
    constexpr double kBeyondLevel = 1e3;
    constexpr double kInsideEdge = 1e-9;
    Box within = column.between(bounds.low.y - kBeyondLevel, bounds.high.y + kBeyondLevel);
    const Box around = within.grown(kCell);
    within.high -= Vec3{kInsideEdge, 0, kInsideEdge};
    std::vector<Vec3> corners;
    still.context.collision.gatherTriangles(around.low, around.high, corners);
    Surveyor surveyor(still, kStillBody, {}, corners);
    surveyor.findPlains(column, around, bodies);
    surveyor.findTops(within);
    surveyor.findWalls(within);
    surveyor.findAnchors(within, within);
    return std::move(surveyor.patch);
}

Patch surveyBody(const Env& env, const Track& track) {
    const Box everywhere = Box::around({}, Box::kHuge);
    Surveyor surveyor(env, track.body->id, track.poses[0], track.body->corners);
    surveyor.findTops(everywhere);
    surveyor.findWalls(everywhere);
    surveyor.findAnchors(track.sweep.grown(kColumn), everywhere);
    return std::move(surveyor.patch);
}

} // namespace piton::explore
