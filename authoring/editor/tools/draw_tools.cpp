// The tools that make anchors.
#include "authoring/editor/tools/tool.hpp"
#include "runtime/profile/keys.hpp"

namespace piton {
namespace {

class DrawTool final : public Tool {
public:
    DrawTool(Workbench& bench, Shape shape) : Tool(bench), m_shape(shape) {}

    void press(const Pointer& pointer) override {
        if (m_curve.points.size() > 2 && pointer.pixelsTo(m_curve.points.front()) < kPickPixels) {
            m_curve.closed = true;
            return confirm();
        }
        m_curve = extended(pointer);
        if (m_shape != Shape::Spline && m_curve.points.size() == std::size_t(m_shape) + 1) confirm();
    }
    void doubleClick(const Pointer& /*pointer*/) override { confirm(); }

    void confirm() override {
        if (m_curve.points.size() < (m_shape == Shape::Point ? 1U : 2U)) return;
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
        judgeDraft(feedback, m_bench.tile(),
                   {.type = type(),
                    .curve = curve,
                    .actions = m_bench.actions.value_or(0),
                    .locked = m_bench.actions.has_value(),
                    .placed = true},
                   curve.points.back());
        if (const auto snap = snapPointer(m_bench.tile(), m_bench.view, pointer))
            feedback.tip.append("\n  snaps to: ").append(snap->what);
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

    Curve extended(const Pointer& pointer) const {
        Curve curve = m_curve;
        const auto snap = snapPointer(m_bench.tile(), m_bench.view, pointer);
        const Profile& profile = m_bench.tile().doc.profile;
        if (!snap) return curve;
        // On a wall, a pipe stands proud of it, and a bar far enough out for a body below.
        const Stance stance = findType(profile, type())->stance;
        const double out = snap->what == "lip" || snap->what == "vertex" ? 0
                           : stance == Stance::Climb                     ? profile.climb.wallGap / 2
                           : stance == Stance::Swing                     ? profile.body.radius + profile.climb.wallGap
                                                                         : 0;
        const Vec3 point = snap->point + snap->normal * out;
        if (!curve.points.empty() && distance(point, curve.points.back()) < 0.02) return curve;
        curve.points.push_back(point);
        curve.normals.push_back(snap->normal);
        // A vertex or a floor does not say which side is meant. A level line's normals are square to it, on the side
        // that most of its points agree on.
        double side = 0;
        const auto squareAt = [&](std::size_t i) {
            return rightOf(unit(curve.points[std::min(i + 1, curve.points.size() - 1)] - curve.points[i - (i > 0)]));
        };
        for (std::size_t i = 0; i < curve.points.size(); ++i)
            side += dot(squareAt(i), curve.normals[i] - heading(pointer.camera.forward()) * 0.2);
        for (std::size_t i = 0; i < curve.points.size(); ++i)
            if (length(squareAt(i)) > 0.7 && stance != Stance::Climb &&
                dot(unit(squareAt(i)) * side, curve.normals[i]) < 0.8 * std::abs(side))
                curve.normals[i] = unit(squareAt(i)) * std::copysign(1.0, side);
        return curve;
    }

    Shape m_shape;
    Curve m_curve;
};

/// One click takes a whole edge. On an anchor, it gives that the action instead.
class EdgeTool final : public Tool {
public:
    EdgeTool(Workbench& bench, std::optional<Actions> action) : Tool(bench), m_action(action) {}

    void press(const Pointer& pointer) override {
        EditBuilder builder = m_bench.document.builder();
        if (const AnchorDoc* anchor = anchorAt(pointer)) {
            if (!m_action) return m_bench.document.select({{Item::Anchor, anchor->id}});
            builder.change(anchor->id, {.actions = Actions(anchor->actions | *m_action)});
        } else if (const auto draft = draftAt(pointer)) {
            builder.addAnchor(draft->curve, draft->type, draft->locked ? std::optional(draft->actions) : std::nullopt);
        }
        m_bench.document.commit("Take edge", builder);
    }

    Feedback feedback(const Pointer& pointer) const override {
        Feedback feedback;
        if (const auto draft = anchorAt(pointer) ? std::nullopt : draftAt(pointer))
            judgeDraft(feedback, m_bench.tile(), *draft, mix(draft->curve.points[0], draft->curve.points[1], 0.5));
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

std::unique_ptr<Tool> makeDrawTool(ToolKind kind, Workbench& bench) {
    if (kind <= ToolKind::Spline) return std::make_unique<DrawTool>(bench, Shape(int(kind) - int(ToolKind::Point)));
    return std::make_unique<EdgeTool>(
        bench, kind == ToolKind::Edge ? std::nullopt : std::optional(kind == ToolKind::VaultLedge ? kVault : kMantle));
}

} // namespace piton
