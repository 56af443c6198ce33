#include "authoring/edits/select.hpp"

#include "authoring/bake/cut.hpp"
#include "runtime/rules/zones.hpp"

namespace piton {
namespace {

/// In metres: only enough to absorb floating-point rounding.
constexpr double kSelectorRounding = 1e-9;
/// An anchor faces the way that a selector asks for if the cosine between their normals is at least this: about 73°.
constexpr double kLeastFacingCosine = 0.3;

/// Whether a point on an anchor lies along a span. `side` is positive or negative for the side of the span that the
/// anchor must face, and near 0 if either will do.
bool liesAlongSpan(const Line& span, double side, const AnchorDoc& anchor, const AnchorPoint& at) {
    constexpr double kEndOverhang = 0.002;       // In metres, since the points in files are rounded.
    constexpr double kLeastParallelCosine = 0.7; // About 45°.
    const AnchorPoint on = span.at(span.nearest(at.point));
    const Vec3 offset = at.point - on.point;
    const bool isAtEnd =
        on.point == span.knots.front().point || distance(on.point, span.knots.back().point) < kSelectorRounding;
    const bool isPastEnd = isAtEnd && std::abs(dot(offset, on.tangent)) > kEndOverhang;
    const bool runsAlong =
        anchor.curve.shape() == Shape::Point || std::abs(dot(at.tangent, on.tangent)) > kLeastParallelCosine;
    const bool facesSide = std::abs(side) < kLeastFacingCosine || side * dot(cross(on.tangent, at.normal), kUp) > 0;
    return length(offset) <= kEditReach && !isPastEnd && runsAlong && facesSide;
}

/// Cuts the anchors near a box wherever `isIn` changes, and gives the indices of the pieces that are in.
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
    // An id names one anchor, so it cannot select one in every instance of a mesh.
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
    double nearest = kEditReach + kSelectorRounding;
    for (const std::size_t i : anchors.near(Box::around(*selector.at, kEditReach))) {
        const Line line = Line::of(anchors[i].curve);
        const AnchorPoint at = line.at(line.nearest(*selector.at));
        if (distance(at.point, *selector.at) >= nearest ||
            (selector.normal && dot(at.normal, *selector.normal) < kLeastFacingCosine))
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
    return isolate(
        anchors, roughBounds(selector.span).grown(kEditReach), tuning, std::min(kEditReach, span.length() / 2),
        [&](const AnchorDoc& anchor, const AnchorPoint& at) { return liesAlongSpan(span, side, anchor, at); });
}

std::vector<std::size_t> isolateBox(AnchorSet& anchors, const NoClimbBox& box, const Tuning& tuning) {
    const cooked::Zone zone = box.zone();
    return isolate(anchors, Box::around(box.centre, length(box.size) / 2), tuning, tuning.bake.minHoldLength,
                   [&](const AnchorDoc& anchor, const AnchorPoint& at) {
                       return anchor.body == box.body && contains(zone, at.point);
                   });
}

} // namespace piton
