// The tools that make anchors.
#include "authoring/editor/model/naming.hpp"
#include "authoring/editor/tools/tool.hpp"
#include "authoring/import/volumes.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/profile/traits.hpp"

namespace piton {
namespace {

/// Turns the normals of a roughly horizontal curve square to it, all on one side. A point that was snapped to a vertex
/// or a floor does not say which side is meant, so the side is the one that most of the normals agree on.
void alignNormalsToOneSide(Curve& curve, Vec3 viewDirection) {
    constexpr double kCameraVote = 0.2;      // Small, so that the camera's side wins only a tie.
    constexpr double kLeastHorizontal = 0.7; // The cosine of about 45°. A steeper stretch has no clear side.
    constexpr double kAlignedCosine = 0.8;   // A normal within about 37° of square is left alone.
    const auto squareAt = [&](std::size_t i) {
        const std::size_t before = i > 0 ? i - 1 : 0;
        const std::size_t after = std::min(i + 1, curve.points.size() - 1);
        return rightOf(unit(curve.points[after] - curve.points[before]));
    };
    double side = 0;
    for (std::size_t i = 0; i < curve.points.size(); ++i)
        side += dot(squareAt(i), curve.normals[i] - heading(viewDirection) * kCameraVote);
    for (std::size_t i = 0; i < curve.points.size(); ++i)
        if (length(squareAt(i)) > kLeastHorizontal &&
            dot(unit(squareAt(i)) * side, curve.normals[i]) < kAlignedCosine * std::abs(side))
            curve.normals[i] = unit(squareAt(i)) * std::copysign(1.0, side);
}

/// A rope hangs plumb, so the second click gives only a height. One on the floor leaves it at about the waist.
Vec3 otherEndOfRope(const Vec3& first, const Snap& snap, const Profile& profile) {
    const bool isBelow = snap.point.y < first.y;
    return atHeight(first, snap.point.y + (isBelow ? std::max(0.0, snap.normal.y) * profile.body.height / 2 : 0));
}

/// Draws an anchor, with one click for each control point.
class DrawTool final : public Tool {
public:
    DrawTool(Workbench& bench, Shape shape) : Tool(bench), m_shape(shape) {}

    void press(const Pointer& pointer) override {
        if (m_curve.points.size() > 2 && pointer.pixelsTo(m_curve.points.front()) < kPickPixels) {
            m_curve.closed = true;
            confirm();
            return;
        }
        m_curve = extended(pointer);
        if (m_shape != Shape::Spline && m_curve.points.size() == fewestPoints()) confirm();
    }
    void doubleClick(const Pointer& /*pointer*/) override { confirm(); }

    void confirm() override {
        if (m_curve.points.size() < fewestPoints()) return;
        EditBuilder builder = m_bench.document.builder();
        builder.addAnchor(std::exchange(m_curve, {}), type(), m_bench.actions);
        m_bench.document.commit("Add " + QString::fromStdString(type()), builder);
    }

    bool cancel() override { return !std::exchange(m_curve, {}).points.empty(); }
    bool erase() override {
        if (m_curve.points.empty()) return false;
        m_curve.points.pop_back();
        m_curve.normals.pop_back();
        return true;
    }

    Feedback feedback(const Pointer& pointer) const override {
        Feedback feedback;
        const Curve curve = extended(pointer);
        if (curve.points.empty()) return feedback;
        judgeDraft(feedback, m_bench,
                   {.type = type(),
                    .curve = curve,
                    .actions = m_bench.actions.value_or(0),
                    .locked = m_bench.actions.has_value(),
                    .placed = true},
                   curve.points.back());
        if (curve.points.size() > 1) feedback.tip += "\n  length: " + shownMetres(flatten(curve).back().along);
        if (const auto snap = snapPointer(m_bench.tile(), m_bench.view, pointer))
            feedback.tip += "\n  snaps to: " + std::string(snap->what);
        for (const Vec3 point : curve.points) feedback.sketch.push_back({point, point, kSelectedColour, 8});
        return feedback;
    }

    std::string_view hint() const override {
        if (m_shape == Shape::Point) return "Click to place a point anchor.";
        return m_shape == Shape::Segment ? "Click each end."
                                         : "Click each point; Enter or a double-click ends, the first point closes, "
                                           "and Delete takes one back.";
    }

private:
    std::string type() const { return m_shape == Shape::Point && m_bench.type == "ledge" ? "hold" : m_bench.type; }

    std::size_t fewestPoints() const { return m_shape == Shape::Point ? 1 : 2; }

    /// The curve so far, with the point that a click would add.
    Curve extended(const Pointer& pointer) const {
        constexpr double kRepeatedClickGap = 0.02; // Metres. A second click on the last point adds nothing.
        Curve curve = m_curve;
        const auto snap = snapPointer(m_bench.tile(), m_bench.view, pointer);
        const Profile& profile = m_bench.tile().doc.profile;
        if (!snap) return curve;
        const Stance stance = findType(profile, type())->stance;
        const bool endsRope = swings(stance) && !curve.points.empty();
        const Vec3 point = endsRope ? otherEndOfRope(curve.points.front(), *snap, profile)
                                    : snap->point + snap->normal * offsetFromSurface(*snap, stance, profile);
        if (!curve.points.empty() && distance(point, curve.points.back()) < kRepeatedClickGap) return curve;
        curve.points.push_back(point);
        curve.normals.push_back(swings(stance) ? -heading(pointer.camera.forward()) : snap->normal);
        if (!isClimbed(stance)) alignNormalsToOneSide(curve, pointer.camera.forward());
        return curve;
    }

    Shape m_shape;
    Curve m_curve;
};

/// One click makes an anchor of a whole edge. A click on an existing anchor adds the tool's action to it.
class EdgeTool final : public Tool {
public:
    EdgeTool(Workbench& bench, std::optional<Actions> action) : Tool(bench), m_action(action) {}

    void press(const Pointer& pointer) override {
        EditBuilder builder = m_bench.document.builder();
        if (const AnchorDoc* anchor = anchorAt(pointer)) {
            if (!m_action) {
                m_bench.document.select({{Item::Anchor, anchor->id}});
                return;
            }
            builder.change(anchor->id, {.actions = Actions(anchor->actions | *m_action)});
        } else if (const auto draft = draftAt(pointer)) {
            builder.addAnchor(draft->curve, draft->type, draft->locked ? std::optional(draft->actions) : std::nullopt);
        }
        m_bench.document.commit("Take edge", builder);
    }

    Feedback feedback(const Pointer& pointer) const override {
        Feedback feedback;
        if (const auto draft = anchorAt(pointer) ? std::nullopt : draftAt(pointer))
            judgeDraft(feedback, m_bench, *draft, mix(draft->curve.points[0], draft->curve.points[1], 0.5));
        else
            explainHover(feedback, m_bench, pointer);
        return feedback;
    }

    std::string_view hint() const override { return "Click an edge to take all of it."; }

private:
    const AnchorDoc* anchorAt(const Pointer& pointer) const {
        const auto item = m_bench.itemAt(pointer);
        return item && item->item.kind == Item::Anchor ? m_bench.tile().doc.find(item->item.id) : nullptr;
    }

    std::optional<AnchorDoc> draftAt(const Pointer& pointer) const {
        const auto edge = pickWholeEdge(m_bench.tile(), m_bench.view, pointer);
        const auto actions = m_action ? m_action : m_bench.actions;
        if (!edge) return {};
        return AnchorDoc{.type = m_action ? "ledge" : m_bench.type,
                         .curve = *edge,
                         .actions = actions.value_or(0),
                         .locked = actions.has_value(),
                         .placed = true};
    }

    std::optional<Actions> m_action;
};

} // namespace

double offsetFromSurface(const Snap& snap, Stance stance, const Profile& profile) {
    if (snap.what == "lip" || snap.what == "vertex") return 0;
    if (isFixedClimb(stance)) return profile.climb.wallGap / 2;
    // A rope hangs right from a ceiling, and clear of a wall.
    const double share = swings(stance) ? length(flat(snap.normal)) : 1;
    if (isBar(stance) || swings(stance)) return share * (profile.body.radius + profile.climb.wallGap);
    return 0;
}

std::optional<Transform> placeForPaste(const Workbench& bench, const Edits& copied, const Pointer& pointer) {
    const auto snap = snapPointer(bench.tile(), bench.view, pointer);
    if (!snap) return {};
    if (copied.add.empty()) {
        Vec3 foot = copied.starts.empty() ? snap->point : copied.starts[0].position;
        if (!copied.volumes.empty())
            foot = atHeight(volumeOf(copied.volumes[0]).bounds().centre(), volumeOf(copied.volumes[0]).bottom());
        return Transform{snap->point - foot, {}};
    }
    const Profile& profile = bench.tile().doc.profile;
    const Line line = Line::of(copied.add[0].curve);
    const AnchorPoint middle = line.at(line.length() / 2);
    const AnchorType* type = findType(profile, copied.add[0].type);
    const Vec3 target =
        snap->point + snap->normal * offsetFromSurface(*snap, type ? type->stance : Stance::Hang, profile);
    const double turn = yawBetween(heading(middle.normal), heading(snap->normal));
    return Transform{target - yawed(middle.point, turn), rotationAbout(kUp, turn)};
}

std::unique_ptr<Tool> makeDrawTool(ToolKind kind, Workbench& bench) {
    switch (kind) {
    case ToolKind::Point: return std::make_unique<DrawTool>(bench, Shape::Point);
    case ToolKind::Segment: return std::make_unique<DrawTool>(bench, Shape::Segment);
    case ToolKind::Spline: return std::make_unique<DrawTool>(bench, Shape::Spline);
    case ToolKind::VaultLedge: return std::make_unique<EdgeTool>(bench, kVault);
    case ToolKind::MantleLedge: return std::make_unique<EdgeTool>(bench, kMantle);
    default: return std::make_unique<EdgeTool>(bench, std::nullopt);
    }
}

} // namespace piton
