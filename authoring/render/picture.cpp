#include "authoring/render/picture.hpp"

#include "authoring/edits/edited_bake.hpp"
#include "authoring/render/figure.hpp"
#include "runtime/animation/last_pass.hpp"
#include "runtime/profile/keys.hpp"

namespace piton {
namespace {

/// Depth bias in metres. An anchor lies on an edge, which would otherwise hide half of it.
constexpr double kLift = 0.06;
constexpr Colour kTextColour{0.92, 0.92, 0.92};

void drawLevel(Canvas& canvas, const Level& level, const PictureOptions& options, double seconds) {
    const Vec3 eye = options.camera.eye();
    const auto draw = [&](const Triangle& t, Colour colour) {
        if (options.backFaces || dot(t.areaNormal(), eye - t.a) > 0) canvas.drawFace(t, colour, options.ceiling);
    };
    for (const FigureFace& face : skinsAt(level, seconds)) draw(face.triangle, face.colour);
    for (const Group& group : level.groups) {
        if (level.skinOf(group.body)) continue;
        const Transform moved = level.poseAt(group, seconds) * inverse(group.rest);
        for (std::size_t i = 0; i < group.faces.size(); ++i) {
            if (level.parts[group.partOf[i]].isVolume) continue;
            const Triangle rest = group.faces[i].triangle();
            draw({moved.toWorld(rest.a), moved.toWorld(rest.b), moved.toWorld(rest.c)},
                 colourOf(level.parts[group.partOf[i]], !group.body.empty()));
        }
    }
}

Transform placeOf(const TracedStep& step) {
    return {step.position, step.tilt * lookRotation(step.facing)};
}

/// On another character than the one that it was made for, the hands and feet are brought to where they were.
BodyPose bodyOf(const TracedStep& step, const PictureOptions& options, const Profile& profile) {
    const Skeleton& skeleton = options.avatar->skeleton;
    BodyPose pose = stillPose(*options.avatar, profile, {.mode = Mode::Ground});
    if (step.body) sample(skeleton, {.frames = {*step.body}}, 0, pose);
    if ((step.body && options.isAsTraced) || step.mode == Mode::Ground || step.mode == Mode::Air) return pose;
    Contacts contacts;
    for (const std::size_t side : kSides) {
        const LimbTarget& hand = step.pose.hands[side];
        const LimbTarget& foot = step.pose.feet[side];
        contacts.hands[side] = {placeOf(step).toLocal(hand.position), {}, hand.weight, Grasp::Lip};
        contacts.feet[side] = {placeOf(step).toLocal(foot.position), placeOf(pose, legOn(side).end()).rotation,
                               foot.weight};
    }
    applyLocalContacts(dataOf(skeleton), Mode::Air, contacts, Walls(Mode::Air, contacts), pose);
    return pose;
}

void drawFigure(Canvas& canvas, const TracedStep& step, const Avatar& avatar, const BodyPose& pose) {
    for (const FigureFace& face : figureMesh(avatar, pose, placeOf(step))) canvas.drawFace(face);
}

void drawGraph(Canvas& canvas, const Level& level, const GraphDoc& graph, const PictureOptions& options, double seconds,
               std::span<const TracedStep* const> posed) {
    const auto poseOf = [&](const std::string& body) {
        const Group* group = level.findGroup(body);
        return group ? level.poseAt(*group, seconds) : graph.restOf(body);
    };
    Sketch sketch;
    for (const LinkDoc& link : graph.links) {
        if (!options.links || link.to.empty() || link.from.empty()) continue;
        if (const AnchorDoc* from = graph.find(link.from))
            sketchLink(sketch, graph, link, poseOf(from->body), kLinkColour);
    }
    for (const NoClimbBox& box : graph.volumes)
        if (!box.sparesAnchors) sketchBox(sketch, box, poseOf(box.body), kRefusedColour, 1.5F);
    for (const AnchorDoc& anchor : graph.anchors)
        sketchAnchor(sketch, level.bentAt(anchor, seconds), poseOf(anchor.body),
                     anchorStyles()[styleOf(anchor, graph.profile)].colour, 3, false);
    for (const TracedStep* step : posed)
        if (const AnchorDoc* held = step->mode == Mode::Anchor ? graph.find(step->anchor) : nullptr)
            sketchHeldRope(sketch, *held, graph.profile, poseOf(held->body),
                           mix(step->pose.hands[0].position, step->pose.hands[1].position, 0.5));
    for (std::size_t i = 1; i < options.trace.size(); ++i)
        sketch.push_back({options.trace[i - 1].position, options.trace[i].position, kTraceColour, 2});
    for (const Stroke& stroke : sketch)
        if (std::min(stroke.a.y, stroke.b.y) <= options.ceiling) canvas.drawStroke(stroke, kLift);
}

void drawLegend(Canvas& canvas, const GraphDoc& graph, const PictureOptions& options) {
    constexpr double kLegendDimming = 0.6; // Sets the bar off from the sky.
    // The layout below is in pixels of the font, which is doubled on a wide picture.
    const double size = options.camera.width >= 1200 ? 2 : 1;
    const double row = options.camera.height - 13 * size;
    canvas.fill(0, row - 5 * size, options.camera.width, 18 * size, kSkyColour * kLegendDimming);
    std::vector<std::size_t> counts(anchorStyles().size());
    for (const AnchorDoc& anchor : graph.anchors) ++counts[styleOf(anchor, graph.profile)];
    double x = 6 * size;
    const auto entry = [&](const std::string& label, Colour colour) {
        canvas.fill(x, row + 2 * size, 12 * size, 4 * size, colour);
        x += 30 * size + canvas.write(x + 16 * size, row, label, kTextColour, size);
    };
    for (std::size_t i = 0; i < counts.size(); ++i)
        entry(std::string(anchorStyles()[i].label) + ": " + std::to_string(counts[i]), anchorStyles()[i].colour);
    if (options.links) entry("links", kLinkColour);
    if (!options.trace.empty()) entry("trace", kTraceColour);
}

std::vector<const TracedStep*> stepsToPose(const PictureOptions& options) {
    std::vector<const TracedStep*> posed;
    std::vector<const TracedStep*> chosen;
    for (const TracedStep& step : options.trace)
        if (options.posesAll || (step.mode != Mode::Ground && step.mode != Mode::Air)) posed.push_back(&step);
    for (int i = 0; i < options.figures && !posed.empty(); ++i)
        chosen.push_back(posed[(posed.size() - 1) * std::size_t(i) / std::size_t(std::max(1, options.figures - 1))]);
    return chosen;
}

} // namespace

Image drawPicture(const Level& level, const GraphDoc& graph, const PictureOptions& options) {
    Canvas canvas(options.camera);
    drawLevel(canvas, level, options, 0);
    const std::vector<const TracedStep*> posed = stepsToPose(options);
    for (const TracedStep* step : posed)
        drawFigure(canvas, *step, *options.avatar, bodyOf(*step, options, graph.profile));
    canvas.shade();
    drawGraph(canvas, level, graph, options, 0, posed);
    drawLegend(canvas, graph, options);
    return canvas.image();
}

Image drawStrip(const Level& level, const GraphDoc& graph, const PictureOptions& options) {
    const std::vector<const TracedStep*> steps = stepsToPose(options);
    if (steps.empty())
        throw FileError("the trace has no vault, mantle or climb to show in a strip. Add --on-foot, or leave --strip "
                        "out to see its path.");
    // A box a little larger than the body, and centred above the hips, takes in the raised hands.
    constexpr double kPanelCentreAboveHips = 0.1; // Metres.
    constexpr double kPanelHalfSize = 0.62;       // A fraction of the body's height.
    Image strip;
    for (const TracedStep* step : steps) {
        PictureOptions panel{options.camera, options.ceiling, options.backFaces};
        panel.camera.width = std::max(1.0, std::floor(options.camera.width / double(steps.size())));
        const BodyPose pose = bodyOf(*step, options, graph.profile);
        const auto at = [&](Bone bone) { return placeOf(*step).toWorld(placeOf(pose, bone).position); };
        panel.camera.frame(
            options.closeUp
                ? Box::around(mix(at(Bone::LeftHand), at(Bone::RightHand), 0.5), *options.closeUp)
                : Box::around(at(Bone::Hips) + up(kPanelCentreAboveHips), kPanelHalfSize * graph.profile.body.height));
        Canvas canvas(panel.camera);
        drawLevel(canvas, level, panel, step->seconds);
        drawFigure(canvas, *step, *options.avatar, pose);
        canvas.shade();
        drawGraph(canvas, level, graph, panel, step->seconds, {&step, 1});
        canvas.fill(0, 0, panel.camera.width, 22, kSkyColour);
        canvas.fill(0, 0, 2, panel.camera.height, kSkyColour);
        canvas.write(8, 5, formatNumber(rounded(step->seconds, 100)) + " s  " + step->state, kTextColour, 1.5);
        strip.append(canvas.image());
    }
    return strip;
}

Box interestingPart(const Level& level, const GraphDoc& graph) {
    constexpr double kLevelRimWidth = 0.1; // Metres. Anchors this near to the level's bounds are the rim of its floor.
    constexpr double kSmallestSubject = 0.1; // A fraction of the level's size. Below it, the whole level is shown.
    constexpr double kSubjectPadding = 0.5;  // Metres.
    Box box;
    const Box inner{atHeight(level.bounds.grown(-kLevelRimWidth).low, -kFarthestPlace),
                    atHeight(level.bounds.grown(-kLevelRimWidth).high, kFarthestPlace)};
    for (const AnchorDoc& anchor : graph.anchors)
        for (const Vec3 point : curveInLevel(graph, anchor).points)
            if (anchor.height > 0 || inner.meets({point, point})) {
                box.add(point);
                box.add(point - up(anchor.height));
            }
    if (box.empty() || length(box.size()) < kSmallestSubject * length(level.bounds.size())) return level.bounds;
    return box.grown(kSubjectPadding);
}

} // namespace piton
