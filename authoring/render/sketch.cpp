#include "authoring/render/sketch.hpp"

#include "authoring/bake/fit.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/profile/traits.hpp"

namespace piton {
namespace {

enum StyleIndex : std::uint8_t {
    kHangOnly,
    kHangAndMantle,
    kMantleOnly,
    kVaulted,
    kBarOrBeam,
    kPipeOrLadder,
    kNoAction
};

constexpr Style kStyles[] = {{"hang", {0.34, 0.71, 0.91}},
                             {"hang, mantle", {0, 0.72, 0.52}},
                             {"mantle", {0.94, 0.89, 0.26}},
                             {"vault, climbOver", {0.93, 0.41, 0}},
                             {"bar, beam, zip line", {0.87, 0.52, 0.72}},
                             {"pipe, ladder, rope", {0.05, 0.4, 0.85}},
                             {"no action", {0.6, 0.6, 0.6}}};

static_assert(std::size(kStyles) == kAnchorStyleCount);

} // namespace

std::span<const Style> anchorStyles() {
    return kStyles;
}

std::size_t styleOf(const AnchorDoc& anchor, const Profile& profile) {
    const AnchorType* type = findType(profile, anchor.type);
    if (type && !hasLip(*type)) return isClimbed(*type) ? kPipeOrLadder : kBarOrBeam;
    if (anchor.actions & (kVault | kClimbOver)) return kVaulted;
    if (anchor.actions & kMantle) return anchor.actions & kHang ? kHangAndMantle : kMantleOnly;
    return anchor.actions & kHang ? kHangOnly : kNoAction;
}

Colour colourOf(const Part& part, bool isBody) {
    constexpr Colour kClimbableGreen{0.46, 0.64, 0.42};
    constexpr Colour kLevelGrey{0.56, 0.55, 0.53};
    constexpr Colour kBodyBlue{0.55, 0.58, 0.85};
    // Chosen by eye: parts can be told apart, and none is as bright as an anchor.
    constexpr double kDarkestGrey = 0.94;
    constexpr double kGreyStep = 0.03;
    constexpr double kMaterialDimming = 0.92;
    constexpr double kBodyTint = 0.6;
    constexpr double kBlockerDimming = 0.82;
    if (part.role == Role::Climbable) return kClimbableGreen;
    // The material's colour is mixed with grey, so that the anchors stand out. Textured materials are all white,
    // so a hash of the material's name picks the shade of grey.
    unsigned hash = 7;
    for (const char letter : part.material) hash = hash * 31 + std::uint8_t(letter);
    const auto shown = [](float linear) { return linear > 0 ? std::sqrt(std::min(1.0F, linear)) : 0; };
    const Colour own{shown(part.colour[0]), shown(part.colour[1]), shown(part.colour[2])};
    const Colour faded = mix(kLevelGrey * (kDarkestGrey + kGreyStep * (hash % 7)), own * kMaterialDimming, 0.5);
    if (isBody) return mix(faded, kBodyBlue, kBodyTint);
    return part.role == Role::Block ? faded * kBlockerDimming : faded;
}

void sketchAnchor(Sketch& sketch, const Curve& curve, const Transform& pose, Colour colour, float width,
                  bool withNormals) {
    // Normals are drawn as ticks along the anchor. Lengths are in metres.
    constexpr double kTick = 0.25;
    constexpr double kTickSpacing = 1;
    constexpr int kMostTicks = 200;
    constexpr float kDotScale = 2.4F; // A dot that is only as wide as a line is hard to see.
    const Line line = Line::of(transformed(curve, pose));
    if (line.knots.size() == 1) sketch.push_back({line.knots[0].point, line.knots[0].point, colour, kDotScale * width});
    for (std::size_t i = 1; i < line.knots.size(); ++i)
        sketch.push_back({line.knots[i - 1].point, line.knots[i].point, colour, width});
    const int ticks = withNormals ? std::min(kMostTicks, int(line.length() / kTickSpacing) + 1) : 0;
    for (int i = 0; i < ticks; ++i) {
        const AnchorPoint at = line.at(line.length() * (i + 0.5) / ticks);
        sketch.push_back({at.point, at.point + at.normal * kTick, colour, width / 2});
    }
}

void sketchHeldRope(Sketch& sketch, const AnchorDoc& anchor, const Profile& profile, const Transform& pose,
                    const Vec3& hands) {
    constexpr Colour kHempColour{0.85, 0.72, 0.48};
    const AnchorType* type = findType(profile, anchor.type);
    if (!type || !swings(*type)) return;
    const Line line = Line::of(transformed(anchor.curve, pose));
    const Vec3 first = line.knots.front().point;
    const Vec3 last = line.knots.back().point;
    const Vec3 pivot = first.y >= last.y ? first : last;
    sketch.push_back({pivot, pivot + unit(hands - pivot) * line.length(), kHempColour, 4});
}

void sketchArrow(Sketch& sketch, Vec3 from, Vec3 to, Vec3 bow, Colour colour, float width) {
    constexpr int kPieces = 6;
    constexpr double kArrowheadAim = 0.85;    // The head lines up with the last piece, which starts about here.
    constexpr double kArrowheadLength = 0.12; // Metres.
    const auto at = [&](double fraction) { return mix(from, to, fraction) + bow * (4 * fraction * (1 - fraction)); };
    for (int i = 0; i < kPieces; ++i)
        sketch.push_back({at(double(i) / kPieces), at((i + 1.0) / kPieces), colour, width});
    const Vec3 back = unit(at(kArrowheadAim) - to) * std::min(kArrowheadLength, distance(from, to) / 3);
    const Vec3 aside = unit(cross(back, bow), kUp) * (length(back) / 2);
    sketch.push_back({to, to + back + aside, colour, width});
    sketch.push_back({to, to + back - aside, colour, width});
}

void sketchLink(Sketch& sketch, const GraphDoc& graph, const LinkDoc& link, const Transform& pose, Colour colour) {
    // The arrow curves away from the wall, so that it is not hidden in it.
    constexpr double kLeastBow = 0.1; // Metres.
    constexpr double kBowPerMetre = 0.06;
    // Pixels. Links that were placed by hand stand out.
    constexpr float kPlacedLinkWidth = 2.2F;
    constexpr float kBakedLinkWidth = 1.1F;
    const AnchorDoc* own = graph.find(link.anchor());
    if (!own) return;
    const AnchorPoint here = Line::of(own->curve).at(link.at);
    Vec3 there = link.ground.value_or(here.point);
    Vec3 bow = here.normal;
    if (const AnchorDoc* other = link.from.empty() || link.to.empty() ? nullptr : graph.find(link.to)) {
        const Line line = Line::of(other->curve);
        const AnchorPoint arrival = line.at(std::clamp(line.nearest(here.point), link.arriveBegin, link.arriveEnd));
        there = arrival.point;
        bow = unit(here.normal + arrival.normal, kUp);
    }
    const Vec3 from = pose.toWorld(link.from.empty() ? there : here.point);
    const Vec3 to = pose.toWorld(link.from.empty() ? here.point : there);
    sketchArrow(sketch, from, to, rotate(pose.rotation, bow) * (kLeastBow + kBowPerMetre * distance(from, to)), colour,
                link.placed ? kPlacedLinkWidth : kBakedLinkWidth);
}

void sketchBox(Sketch& sketch, const NoClimbBox& box, const Transform& pose, Colour colour, float width) {
    const Box local{box.size * -0.5, box.size * 0.5};
    const auto corner = [&](int which) { return pose.toWorld(box.centre + yawed(local.corner(which), box.yaw)); };
    for (int i = 0; i < 8; ++i)
        for (const int axis : {1, 2, 4})
            if (!(i & axis)) sketch.push_back({corner(i), corner(i | axis), colour, width});
}

void sketchVolume(Sketch& sketch, const Volume& volume, Colour colour, float width) {
    for (std::size_t i = 0; i < volume.outline.size(); ++i) {
        const Vec3& a = volume.outline[i];
        const Vec3& b = volume.outline[(i + 1) % volume.outline.size()];
        const Vec3 above = atHeight(a, volume.top);
        sketch.insert(
            sketch.end(),
            {{a, b, colour, width}, {a, above, colour, width}, {above, atHeight(b, volume.top), colour, width}});
    }
}

void sketchCapsule(Sketch& sketch, Vec3 a, Vec3 b, double radius, Colour colour) {
    constexpr int kStep = 30;
    const Quat turn = rotationBetween(kUp, unit(b - a, kUp));
    const auto at = [&](int around, int rise, Vec3 end) {
        return end + rotate(turn, yawed({cosDegrees(rise), sinDegrees(rise), 0}, around) * radius);
    };
    for (int around = 0; around < 360; around += kStep) {
        for (const Vec3 end : {a, b}) sketch.push_back({at(around, 0, end), at(around + kStep, 0, end), colour});
        if (around % 90 != 0) continue;
        sketch.push_back({at(around, 0, a), at(around, 0, b), colour});
        for (int rise = -90; rise < 90; rise += kStep)
            sketch.push_back({at(around, rise, rise < 0 ? a : b), at(around, rise + kStep, rise < 0 ? a : b), colour});
    }
}

} // namespace piton
