// Click and box select, the move gizmo, and control points.
#include "authoring/editor/tools/tool.hpp"
#include "authoring/edits/edited_bake.hpp"

namespace piton {
namespace {

/// The length of the gizmo's arms.
constexpr double kGizmoPixels = 70;
/// A press that moves less than this is a click.
constexpr double kDragPixels = 4;
/// Red, green and blue for X, Y and Z, as in modelling tools.
constexpr std::array<std::pair<Vec3, Colour>, 3> kAxes{
    {{{1, 0, 0}, {1, 0.35, 0.3}}, {{0, 1, 0}, {0.45, 0.95, 0.4}}, {{0, 0, 1}, {0.4, 0.6, 1}}}};

class SelectTool final : public Tool {
public:
    explicit SelectTool(Workbench& bench) : Tool(bench) {
        // The picked control point belongs to the old selection. A drag reselects at every move, and keeps it.
        QObject::connect(&bench.document, &Document::selectionChanged, &m_listener, [this] {
            if (!m_grab) m_point.reset();
        });
    }

    void press(const Pointer& pointer) override {
        m_from = pointer;
        m_to = pointer;
        m_point = pointAt(pointer);
        m_axis = m_point ? std::nullopt : axisAt(pointer);
        // Every moment of a drag is worked out from how things were at its start.
        m_grab = {m_bench.document.tile(), m_bench.document.edits(), m_bench.document.selection(),
                  gizmoCentre().value_or(Vec3{}), m_bench.document.newGesture()};
        m_isDragging = false;
    }

    void drag(const Pointer& pointer) override {
        m_to = pointer;
        m_isDragging = m_grab && (m_isDragging || std::hypot(pointer.x - m_from.x, pointer.y - m_from.y) > kDragPixels);
        if (!m_grab || !m_isDragging || (!m_point && !m_axis)) return;
        EditBuilder builder(*m_grab->tile, m_grab->edits, m_bench.document.everyInstance);
        if (m_axis)
            builder.move(m_grab->selection, slide(*m_axis, m_grab->centre, pointer));
        else if (m_point && !dragPoint(builder, *m_grab, *m_point, pointer))
            return;
        m_bench.document.commit(m_axis ? "Move" : "Move point", builder, m_grab->gesture);
    }

    void release(const Pointer& pointer) override {
        const bool wasPressed = m_grab.has_value();
        m_grab.reset();
        if (!wasPressed || m_point || (m_axis && m_isDragging)) return;
        Selection picked = m_isDragging
                               ? pickInBox(m_bench.outlines, *m_bench.tile().terrain, m_bench.view, m_from, pointer)
                               : clicked(pointer);
        Selection all = pointer.shift || pointer.control ? m_bench.document.selection() : Selection{};
        for (const Item& item : picked) {
            // A click toggles an item, and a box only adds.
            if (all.contains(item) && !m_isDragging)
                all.erase(item);
            else
                all.insert(item);
        }
        m_bench.document.select(all);
    }

    void doubleClick(const Pointer& pointer) override {
        const auto item = m_bench.itemAt(pointer);
        const AnchorDoc* anchor = item && !pointAt(pointer) ? m_bench.tile().doc.find(item->item.id) : nullptr;
        if (!item || !anchor) return;
        EditBuilder builder = m_bench.document.builder();
        builder.reshape(anchor->id, withPointAt(curveInLevel(m_bench.tile().doc, *anchor), item->point));
        m_bench.document.commit("Insert point", builder);
    }

    bool cancel() override {
        const auto grab = std::exchange(m_grab, std::nullopt);
        if (grab && m_isDragging && writeEdits(grab->edits) != writeEdits(m_bench.document.edits()))
            m_bench.document.undoStack().undo();
        const bool hadPoint = m_point.has_value();
        m_point.reset();
        return hadPoint || grab.has_value();
    }

    bool erase() override {
        const AnchorDoc* anchor = onlyAnchor();
        const auto point = std::exchange(m_point, std::nullopt);
        if (!anchor || !point || anchor->curve.points.size() < 2) return false;
        EditBuilder builder = m_bench.document.builder();
        builder.reshape(anchor->id, withoutPoint(curveInLevel(m_bench.tile().doc, *anchor), *point));
        m_bench.document.commit("Delete point", builder);
        return true;
    }

    Feedback feedback(const Pointer& pointer) const override {
        Feedback feedback;
        const AnchorDoc* anchor = onlyAnchor();
        if (m_grab && m_isDragging && (m_point || m_axis) && anchor) {
            AnchorDoc draft = *anchor;
            draft.curve = curveInLevel(m_bench.tile().doc, *anchor);
            judgeDraft(feedback, m_bench, draft,
                       draft.curve.points[std::min(m_point.value_or(0), draft.curve.points.size() - 1)]);
        } else if (m_grab && m_isDragging && !m_axis) {
            sketchRectangle(feedback.sketch);
        } else if (!m_grab && !pointAt(pointer) && !axisAt(pointer)) {
            explainHover(feedback, m_bench, pointer);
        }
        sketchGizmo(feedback.sketch, pointer);
        if (anchor) sketchControlPoints(feedback.sketch, *anchor);
        return feedback;
    }

    std::string_view hint() const override {
        return "Click or drag a box to select; Shift adds. Drag an axis or a control point. Double-click an anchor to "
               "insert a point.";
    }

private:
    /// How things were when the button was pressed.
    struct Grab {
        std::shared_ptr<const Tile> tile;
        Edits edits;
        Selection selection;
        Vec3 centre;
        int gesture = 0;
    };

    const AnchorDoc* onlyAnchor() const {
        const Selection& selection = m_bench.document.selection();
        return selection.size() == 1 && selection.begin()->kind == Item::Anchor
                   ? m_bench.tile().doc.find(selection.begin()->id)
                   : nullptr;
    }

    std::optional<Vec3> gizmoCentre() const {
        Selection movable = m_bench.document.selection();
        std::erase_if(movable, [](const Item& item) {
            return item.kind != Item::Anchor && item.kind != Item::Volume && item.kind != Item::Start;
        });
        const Box box = boundsOf(m_bench.tile(), movable);
        return box.empty() ? std::nullopt : std::optional(box.centre());
    }

    std::optional<std::size_t> pointAt(const Pointer& pointer) const {
        const AnchorDoc* anchor = onlyAnchor();
        const std::vector<Vec3> points =
            anchor ? curveInLevel(m_bench.tile().doc, *anchor).points : std::vector<Vec3>{};
        const auto nearest = std::min_element(
            points.begin(), points.end(), [&](Vec3 a, Vec3 b) { return pointer.pixelsTo(a) < pointer.pixelsTo(b); });
        return nearest != points.end() && pointer.pixelsTo(*nearest) < kPickPixels
                   ? std::optional(std::size_t(nearest - points.begin()))
                   : std::nullopt;
    }

    std::optional<Vec3> axisAt(const Pointer& pointer) const {
        const auto centre = gizmoCentre();
        if (!centre) return {};
        // Each arm is tested at points along it, given as fractions of its length.
        constexpr double kArmStart = 0.3; // Nearer to the centre, the three arms overlap.
        constexpr double kArmStep = 0.1;
        constexpr double kArmEnd = 1.05; // Half a step past the tip, so that rounding does not skip it.
        constexpr double kArmPickPixels = kPickPixels * 0.8; // Tighter, so that an anchor beside it can be picked.
        for (const auto& [axis, colour] : kAxes)
            for (double fraction = kArmStart; fraction < kArmEnd; fraction += kArmStep)
                if (pointer.pixelsTo(*centre + axis * pointer.metres(fraction * kGizmoPixels, *centre)) <
                    kArmPickPixels)
                    return axis;
        return {};
    }

    /// How far the drag has moved along `axis`, in whole grid steps or millimetres.
    Vec3 slide(Vec3 axis, Vec3 centre, const Pointer& pointer) const {
        const auto placeOf = [&](const Pointer& p) {
            const double far = 20 * (distance(p.camera.eye(), centre) + 1);
            return dot(nearestBetweenSegments(centre - axis * far, centre + axis * far, p.camera.eye(),
                                              p.camera.eye() + p.ray() * far)
                           .onFirst,
                       axis);
        };
        return axis *
               rounded(placeOf(pointer) - placeOf(m_from), m_bench.view.snapGrid ? 1 / m_bench.view.gridStep : 1000);
    }

    bool dragPoint(EditBuilder& builder, const Grab& grab, std::size_t index, const Pointer& pointer) const {
        const AnchorDoc* anchor = grab.tile->doc.find(grab.selection.begin()->id);
        const auto snap = snapPointer(*grab.tile, m_bench.view, pointer);
        if (!anchor || !snap) return false;
        Curve curve = curveInLevel(grab.tile->doc, *anchor);
        curve.points[index] = snap->point;
        // A vertex may belong to two walls, so the point keeps the normal that it had.
        if (snap->what != "vertex") curve.normals[index] = snap->normal;
        builder.reshape(anchor->id, curve);
        return true;
    }

    Selection clicked(const Pointer& pointer) const {
        if (const auto item = m_bench.itemAt(pointer)) return {item->item};
        const Level& level = m_bench.tile().terrain->level;
        const auto surface = pickSurface(*m_bench.tile().terrain, m_bench.view, pointer);
        const Part* part = surface ? &level.parts[surface->world->group().partOf[surface->face]] : nullptr;
        return part && !part->isContext && !level.nodes[part->node].id.empty()
                   ? Selection{{Item::Node, level.nodes[part->node].id}}
                   : Selection{};
    }

    void sketchGizmo(Sketch& sketch, const Pointer& pointer) const {
        const auto centre = gizmoCentre();
        if (!centre) return;
        for (const auto& [axis, colour] : kAxes) {
            const Vec3 tip = *centre + axis * pointer.metres(kGizmoPixels, *centre);
            const bool isHovered = axisAt(pointer) == axis;
            sketch.push_back({*centre, tip, colour, isHovered ? 5.0F : 3.0F});
            sketch.push_back({tip, tip, colour, 11});
        }
    }

    void sketchControlPoints(Sketch& sketch, const AnchorDoc& anchor) const {
        const std::vector<Vec3> points = curveInLevel(m_bench.tile().doc, anchor).points;
        for (std::size_t i = 0; i < points.size(); ++i) {
            sketch.push_back({points[i], points[i], {}, 13}); // A black rim.
            sketch.push_back({points[i], points[i], m_point == i ? kFaultColour : kSelectedColour, 9});
        }
    }

    void sketchRectangle(Sketch& sketch) const {
        const Camera::Axes axes = m_to.camera.axes();
        const auto corner = [&](int i) {
            return axes.eye + axes.rayThrough(i == 1 || i == 2 ? m_to.x : m_from.x, i % 4 >= 2 ? m_to.y : m_from.y) *
                                  m_to.camera.distance;
        };
        for (int i = 0; i < 4; ++i) sketch.push_back({corner(i), corner(i + 1), kSelectedColour, 1.5F});
    }

    QObject m_listener;
    Pointer m_from, m_to;
    std::optional<Grab> m_grab;
    std::optional<std::size_t> m_point;
    std::optional<Vec3> m_axis;
    bool m_isDragging = false;
};

} // namespace

std::unique_ptr<Tool> makeSelectTool(Workbench& bench) {
    return std::make_unique<SelectTool>(bench);
}

} // namespace piton
