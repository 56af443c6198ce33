#include "authoring/edits/select.hpp"

#include "authoring/bake/cut.hpp"
#include "runtime/rules/zones.hpp"

namespace piton {
namespace {

template <class IsIn>
std::vector<std::size_t> isolate(AnchorSet& anchors, const Box& near, const Tuning& tuning, double shortest,
                                 const IsIn& isIn) {
    std::vector<std::size_t> inside;
    for (const std::size_t i : anchors.near(near)) {
        const auto isInHere = [&](const AnchorPoint& at) { return isIn(anchors[i], at); };
        std::vector<AnchorPiece> pieces = cutAnchor(anchors[i], isInHere, shortest, tuning);
        if (pieces.size() > 1) anchors.erase(i);
        for (AnchorPiece& piece : pieces) {
            const std::size_t index = pieces.size() > 1 ? anchors.addPiece(i, std::move(piece.anchor)) : i;
            if (piece.isIn) inside.push_back(index);
        }
    }
    return inside;
}

} // namespace

std::vector<Instance> instancesOf(const EditFrame& frame, const Level& level) {
    if (frame.isLevel()) return {Instance{}};
    std::vector<Instance> instances;
    for (const LevelNode* node : level.nodesOf(frame)) instances.push_back({node->world, node});
    return instances;
}

Selector inLevelSpace(Selector selector, const Affine& toLevel) {
    if (selector.at) selector.at = toLevel.point(*selector.at);
    if (selector.normal) selector.normal = toLevel.normal(*selector.normal);
    for (Vec3& point : selector.span) point = toLevel.point(point);
    // An id names one anchor, and so cannot speak for every instance of a mesh.
    if (!selector.frame.mesh.empty()) selector.id.clear();
    return selector;
}

Curve inLevelSpace(Curve curve, const Affine& toLevel) {
    for (Vec3& point : curve.points) point = toLevel.point(point);
    for (Vec3& normal : curve.normals) normal = toLevel.normal(normal);
    return curve;
}

std::optional<std::size_t> findAnchor(const AnchorSet& anchors, const Selector& selector) {
    const auto named = anchors.find(selector.id);
    if (named || !selector.at) return named;
    std::optional<std::size_t> best;
    double nearest = kEditReach + 1e-9;
    for (const std::size_t i : anchors.near(Box::around(*selector.at, kEditReach))) {
        const Line line = Line::of(anchors[i].curve);
        const AnchorPoint at = line.at(line.nearest(*selector.at));
        if (distance(at.point, *selector.at) >= nearest || (selector.normal && dot(at.normal, *selector.normal) < 0.3))
            continue;
        nearest = distance(at.point, *selector.at);
        best = i;
    }
    return best;
}

std::vector<std::size_t> isolateSpan(AnchorSet& anchors, const Selector& selector, const Tuning& tuning) {
    Line span;
    for (const Vec3 point : selector.span)
        span.knots.push_back(
            {point, kForward, span.knots.empty() ? 0 : span.length() + distance(span.knots.back().point, point)});
    // Both sides of a thin wall lie along one span. The normal tells which is meant; failing that, the nearest anchor
    // does.
    const AnchorPoint middle = span.at(span.length() / 2);
    std::optional<Vec3> normal = selector.normal;
    if (const auto nearest = normal ? std::nullopt : findAnchor(anchors, {.at = middle.point})) {
        const Line line = Line::of(anchors[*nearest].curve);
        normal = line.at(line.nearest(middle.point)).normal;
    }
    const double side = normal ? dot(cross(middle.tangent, *normal), kUp) : 0;
    return isolate(anchors, roughBounds(selector.span).grown(kEditReach), tuning,
                   std::min(kEditReach, span.length() / 2), [&](const AnchorDoc& anchor, const AnchorPoint& at) {
                       const AnchorPoint on = span.at(span.nearest(at.point));
                       const Vec3 offset = at.point - on.point;
                       const bool isPastEnd =
                           std::abs(dot(offset, on.tangent)) > 0.002 &&
                           (on.point == span.knots.front().point || distance(on.point, span.knots.back().point) < 1e-9);
                       const bool runsAlong =
                           anchor.curve.shape() == Shape::Point || std::abs(dot(at.tangent, on.tangent)) > 0.7;
                       return length(offset) <= kEditReach && !isPastEnd && runsAlong &&
                              (std::abs(side) < 0.3 || side * dot(cross(on.tangent, at.normal), kUp) > 0);
                   });
}

std::vector<std::size_t> isolateBox(AnchorSet& anchors, const NoClimbBox& box, const Tuning& tuning) {
    const cooked::Zone zone = box.zone();
    return isolate(anchors, Box::around(box.centre, length(box.size) / 2), tuning, tuning.bake.minHoldLength,
                   [&](const AnchorDoc& anchor, const AnchorPoint& at) {
                       return anchor.body == box.body && contains(zone, at.point);
                   });
}

} // namespace piton
