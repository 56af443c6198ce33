#include "authoring/import/volumes.hpp"

#include "authoring/import/polygon.hpp"
#include "runtime/rules/env.hpp"

#include <numeric>

namespace piton {
namespace {

/// Where a line along X at this Z crosses an outline, in rising order. It is inside between each pair.
std::vector<double> crossingsAt(std::span<const Vec3> outline, double z) {
    std::vector<double> crossings;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec3& a = outline[i];
        const Vec3& b = outline[(i + 1) % outline.size()];
        if ((a.z > z) != (b.z > z)) crossings.push_back(mix(a.x, b.x, (z - a.z) / (b.z - a.z)));
    }
    std::sort(crossings.begin(), crossings.end());
    return crossings;
}

double yawOfLongestSide(std::span<const Vec3> outline) {
    Vec3 longest;
    for (std::size_t i = 0; i < outline.size(); ++i)
        if (const Vec3 side = outline[(i + 1) % outline.size()] - outline[i]; length(side) > length(longest) + kSkin)
            longest = side;
    return yawBetween({1, 0, 0}, heading(longest));
}

} // namespace

bool Volume::holds(const Vec3& point) const {
    if (point.y < bottom() || point.y > top) return false;
    return std::ranges::count_if(crossingsAt(outline, point.z), [&](double x) { return x < point.x; }) % 2 == 1;
}

Box Volume::bounds() const {
    Box all;
    for (const Vec3& corner : outline) all.add(Box::between(corner, atHeight(corner, top)));
    return all;
}

std::vector<Triangle> Volume::triangles() const {
    std::vector<Float3> corners;
    corners.reserve(outline.size());
    for (const Vec3& corner : outline) corners.push_back(narrowed(corner - outline.front()));
    std::vector<std::uint32_t> order(outline.size());
    std::iota(order.begin(), order.end(), 0);
    std::vector<std::uint32_t> lid;
    triangulate(corners, order, lid);
    const auto raised = [&](std::size_t i) { return atHeight(outline[i], top); };
    std::vector<Triangle> all;
    for (std::size_t i = 0; i + 2 < lid.size(); i += 3) {
        all.push_back({raised(lid[i]), raised(lid[i + 1]), raised(lid[i + 2])});
        all.push_back({outline[lid[i]], outline[lid[i + 2]], outline[lid[i + 1]]});
    }
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const std::size_t next = (i + 1) % outline.size();
        all.push_back({outline[i], outline[next], raised(next)});
        all.push_back({outline[i], raised(next), raised(i)});
    }
    return all;
}

std::vector<NoClimbBox> Volume::boxes() const {
    constexpr double kMostStray = 0.1;  // In metres.
    constexpr double kMostStrips = 200; // Between two corners.
    if (box) return {*box};
    const double yaw = yawOfLongestSide(outline);
    std::vector<Vec3> turned;
    std::vector<double> levels;
    for (const Vec3& corner : outline) levels.push_back(turned.emplace_back(yawed(corner - outline[0], -yaw)).z);
    std::sort(levels.begin(), levels.end());
    std::vector<NoClimbBox> strips;
    for (std::size_t i = 1; i < levels.size(); ++i) {
        const double depth = levels[i] - levels[i - 1];
        if (depth < 2 * kSkin) continue;
        const std::vector<double> near = crossingsAt(turned, levels[i - 1] + kSkin / 2);
        const std::vector<double> far = crossingsAt(turned, levels[i] - kSkin / 2);
        double slant = 0;
        for (std::size_t k = 0; k < std::min(near.size(), far.size()); ++k)
            slant = std::max(slant, std::abs(far[k] - near[k]));
        const int count = int(std::clamp(std::ceil(std::min(slant, depth) / (2 * kMostStray)), 1.0, kMostStrips));
        for (int strip = 0; strip < count; ++strip) {
            const double z = levels[i - 1] + depth * (strip + 0.5) / count;
            const std::vector<double> xs = crossingsAt(turned, z);
            for (std::size_t k = 0; k + 1 < xs.size(); k += 2)
                strips.push_back({id,
                                  body,
                                  outline[0] + yawed({(xs[k] + xs[k + 1]) / 2, (top - bottom()) / 2, z}, yaw),
                                  {xs[k + 1] - xs[k], top - bottom(), depth / count},
                                  yaw});
        }
    }
    return strips;
}

Volume volumeOf(const VolumeEdit& edit, const Affine& toLevel) {
    Volume volume{edit.box.id, edit.box.body, edit.kind, edit.line};
    double height = edit.height;
    for (const Vec3& point : edit.outline) volume.outline.push_back(toLevel.point(point));
    if (edit.outline.empty()) {
        const NoClimbBox& box = volume.box.emplace(transformed(edit.box, toLevel));
        height = box.size.y;
        for (const Vec3& way : {Vec3{-1, -1, 1}, Vec3{1, -1, 1}, Vec3{1, -1, -1}, Vec3{-1, -1, -1}})
            volume.outline.push_back(box.centre +
                                     yawed({way.x * box.size.x, way.y * box.size.y, way.z * box.size.z}, box.yaw) / 2);
    }
    Box bounds;
    double turn = 0;
    for (std::size_t i = 0; i < volume.outline.size(); ++i) {
        const Vec3& first = volume.outline.front();
        bounds.add(volume.outline[i]);
        turn += cross(volume.outline[i] - first, volume.outline[(i + 1) % volume.outline.size()] - first).y;
    }
    if (turn < 0) std::reverse(volume.outline.begin(), volume.outline.end());
    for (Vec3& corner : volume.outline) corner.y = bounds.low.y;
    volume.top = bounds.high.y + height;
    return volume;
}

std::vector<Volume> volumesOf(const VolumeEdit& edit, const Level& level) {
    if (edit.frame.isLevel()) return {volumeOf(edit)};
    std::vector<Volume> all;
    for (const LevelNode* node : level.nodesOf(edit.frame)) {
        Volume& volume = all.emplace_back(volumeOf(edit, node->world));
        if (volume.body.empty()) volume.body = level.groups[node->group].body;
        if (volume.box) volume.box->body = volume.body;
    }
    return all;
}

std::vector<Volume> volumesOf(std::span<const VolumeEdit> edits, const Level& level) {
    std::vector<Volume> all;
    for (const VolumeEdit& edit : edits) std::ranges::move(volumesOf(edit, level), std::back_inserter(all));
    return all;
}

void addSolids(Level& level, std::span<const VolumeEdit> edits) {
    for (const Volume& volume : volumesOf(edits, level)) {
        const auto group = std::ranges::find(level.groups, volume.body, &Group::body);
        if (volume.kind != VolumeKind::Solid || group == level.groups.end()) continue;
        for (const Triangle& t : volume.triangles())
            addFace(*group, {{narrowed(t.a), narrowed(t.b), narrowed(t.c)}}, std::uint32_t(level.parts.size()));
        level.parts.push_back({.name = volume.id, .role = Role::Block, .isContext = true, .isVolume = true});
    }
}

} // namespace piton
