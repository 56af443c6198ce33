#include "authoring/pipeline/dressing.hpp"

#include "authoring/bake/fit.hpp"
#include "authoring/routes/reach.hpp"
#include "authoring/validate/checks.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/profile/traits.hpp"
#include "runtime/rules/grip.hpp"

namespace piton {
namespace {

/// Points in metres: X out from the anchor, and Y up, or for an upright anchor to the side. They run clockwise.
using Section = std::vector<Vec3>;

/// An anchor's knots, from left to right as seen from in front. A point is widened to `width`.
std::vector<cooked::Knot> knotsToDress(const Curve& curve, double width) {
    std::vector<cooked::Knot> knots = flatten(curve);
    const Vec3 right = rightOf(heading(knots[0].normal));
    if (knots.size() == 1)
        return {{knots[0].point - right * (width / 2), knots[0].normal, 0},
                {knots[0].point + right * (width / 2), knots[0].normal, width}};
    if (dot(knots[1].point - knots[0].point, right) < 0) std::reverse(knots.begin(), knots.end());
    return knots;
}

/// Draws a section along the knots. One that ends where it began gets a lid at each end.
void sweepInto(Dressing& dressing, std::span<const cooked::Knot> knots, const Section& section,
               const Vec3& shift = {}) {
    const auto corner = [&](std::size_t knot, std::size_t part) {
        const Vec3 tangent = unit(knots[std::min(knot + 1, knots.size() - 1)].point - knots[knot - (knot > 0)].point);
        const Vec3 out = unit(withoutPart(knots[knot].normal, tangent));
        const Vec3 offset = section[part] + shift;
        return Dressing::Corner{knots[knot].point + out * offset.x + cross(out, tangent) * offset.y, knots[knot].along,
                                double(part) / double(section.size() - 1)};
    };
    std::vector<Dressing::Corner>& corners = dressing.corners;
    const std::size_t last = knots.size() - 1;
    for (std::size_t part = 1; part < section.size(); ++part) {
        for (std::size_t i = 1; i <= last; ++i)
            corners.insert(corners.end(), {corner(i - 1, part - 1), corner(i - 1, part), corner(i, part),
                                           corner(i - 1, part - 1), corner(i, part), corner(i, part - 1)});
        if (section.front() == section.back() && part > 1 && part + 1 < section.size())
            corners.insert(corners.end(), {corner(0, 0), corner(0, part), corner(0, part - 1), corner(last, 0),
                                           corner(last, part - 1), corner(last, part)});
    }
}

Section rodOf(double radius) {
    constexpr int kSides = 8;
    Section section;
    for (int i = 0; i <= kSides; ++i) {
        const double degrees = -360.0 * (i % kSides) / kSides;
        section.push_back(Vec3{cosDegrees(degrees), sinDegrees(degrees), 0} * radius);
    }
    return section;
}

void addLadder(Dressing& dressing, const Curve& curve, const AnchorType& type) {
    constexpr double kRungSpacing = 0.3; // In metres.
    const double width = type.handSpacing + kHand;
    const Line line = Line::of(curve);
    for (const double side : {-1, 1}) sweepInto(dressing, line.knots, rodOf(0.025), up(side * width / 2));
    for (const double along : evenlyAlong(0, line.length(), kRungSpacing))
        sweepInto(dressing, knotsToDress({{line.at(along).point}, {line.at(along).normal}}, width), rodOf(0.018));
}

Dressing holdFor(const Tile& tile, const AnchorDoc& anchor) {
    // It stands out by less than `climb.wallGap`, so the body clears it, and reaches back into a rough wall.
    const Section block{{-0.06, 0, 0}, {0.08, 0, 0}, {0.08, -0.05, 0}, {-0.06, -0.17, 0}, {-0.06, 0, 0}};
    const Section plank{{-0.1, 0, 0}, {0.1, 0, 0}, {0.1, -0.1, 0}, {-0.1, -0.1, 0}, {-0.1, 0, 0}};
    const AnchorType& type = *findType(tile.doc.profile, anchor.type);
    const Curve curve = curveInLevel(tile.doc, anchor);
    Dressing dressing{anchor.id, anchor.body};
    if (isFixedClimb(type) && !isPole(type) && curve.points.size() > 1)
        addLadder(dressing, curve, type);
    else
        sweepInto(dressing, knotsToDress(curve, type.handSpacing + kHand),
                  hasLip(type)        ? block
                  : isUnderfoot(type) ? plank
                                      : rodOf(isRide(type) ? 0.015 : 0.04));
    return dressing;
}

} // namespace

std::set<AnchorRef> anchorsInReach(Wayfinder& finder) {
    Exploration* exploration = finder.fromStarts();
    if (!exploration)
        throw std::invalid_argument(finder.world.tiles()[0].recipe.editsPath.string() +
                                    ": has no start, so nothing is reached. Add one, or paint along a route");
    return findReach(*exploration, 0).anchors;
}

std::set<AnchorRef> anchorsOn(const Way& way) {
    std::set<AnchorRef> anchors;
    for (const WayStep& step : way.steps)
        if (step.ref) anchors.insert(step.ref);
    return anchors;
}

std::vector<Dressing> paintOn(const World& world, const std::set<AnchorRef>& anchors) {
    constexpr double kLift = 0.004; // In metres: enough not to flicker against the wall.
    const Section strip{{-0.05, kLift, 0}, {kLift, kLift, 0}, {kLift, -0.08, 0}};
    const Tile& tile = world.tiles().front();
    std::vector<Dressing> strips;
    for (const AnchorDoc& anchor : tile.doc.anchors) {
        const AnchorType& type = *findType(tile.doc.profile, anchor.type);
        if (!anchors.contains(world.scene().find(anchor.id)) || !hasLip(type) || isUnseen(tile, anchor)) continue;
        sweepInto(strips.emplace_back(Dressing{anchor.id, anchor.body}),
                  knotsToDress(curveInLevel(tile.doc, anchor), kHand), strip);
    }
    return strips;
}

std::vector<Dressing> holdsFor(const Tile& tile) {
    std::vector<Dressing> holds;
    for (const AnchorDoc& anchor : tile.doc.anchors)
        if (isUnseen(tile, anchor)) holds.push_back(holdFor(tile, anchor));
    return holds;
}

} // namespace piton
