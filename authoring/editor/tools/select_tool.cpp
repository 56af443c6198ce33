// Click and box select, the move gizmo, and control points.
#include "authoring/editor/tools/tool.hpp"
#include "authoring/edits/edited_bake.hpp"

namespace piton {
namespace {

constexpr double kGizmoPixels = 70, kDragPixels = 4;
constexpr std::array<std::pair<Vec3, Colour>, 3> kAxes{
    {{{1, 0, 0}, {1, 0.35, 0.3}}, {{0, 1, 0}, {0.45, 0.95, 0.4}}, {{0, 0, 1}, {0.4, 0.6, 1}}}};

class SelectTool final : public Tool {
public:
    explicit SelectTool(Workbench& bench) : Tool(bench) {
        // Outside a drag, a picked point may now be another anchor's, or gone.
        QObject::connect(&bench.document, &Document::selectionChanged, &m_listener, [this] {
            if (!m_grab) m_point.reset();
        });
    }

    void press(const Pointer& pointer) override {
        m_from = m_to = pointer;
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
        if (!std::exchange(m_grab, std::nullopt) || m_point || (m_axis && m_isDragging)) return;
        Selection picked = m_isDragging
                               ? pickInBox(m_bench.outlines, *m_bench.tile().terrain, m_bench.view, m_from, pointer)
                               : clicked(pointer);
        Selection all = pointer.shift || pointer.control ? m_bench.document.selection() : Selection{};
        for (const Item& item : picked)
            if (!all.insert(item).second && !m_isDragging) all.erase(item);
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
        return std::exchange(m_point, std::nullopt) || grab;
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
            judgeDraft(feedback, m_bench.tile(), draft,
                       draft.curve.points[std::min(m_point.value_or(0), draft.curve.points.size() - 1)]);
        } else if (m_grab && m_isDragging && !m_axis) {
            sketchRectangle(feedback.sketch);
        } else if (!m_grab && !pointAt(pointer) && !axisAt(pointer)) {
            explainHover(feedback, m_bench, pointer);
        }
        if (const auto centre = gizmoCentre())
            for (const auto& [axis, colour] : kAxes) {
                const Vec3 tip = *centre + axis * pointer.metres(kGizmoPixels, *centre);
                feedback.sketch.insert(
                    feedback.sketch.end(),
                    {{*centre, tip, colour, axisAt(pointer) == axis ? 5.0F : 3.0F}, {tip, tip, colour, 11}});
            }
        const std::vector<Vec3> points =
            anchor ? curveInLevel(m_bench.tile().doc, *anchor).points : std::vector<Vec3>{};
        for (std::size_t i = 0; i < points.size(); ++i)
            feedback.sketch.insert(feedback.sketch.end(),
                                   {{points[i], points[i], {}, 13},
                                    {points[i], points[i], m_point == i ? kFaultColour : kSelectedColour, 9}});
        return feedback;
    }

    std::string_view hint() const override {
        return "Click or drag a box to select; Shift adds. Drag an axis or a control point. Double-click an anchor to "
               "insert a point.";
    }

private:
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
        for (const auto& [axis, colour] : kAxes)
            for (double fraction = 0.3; centre && fraction < 1.05; fraction += 0.1)
                if (pointer.pixelsTo(*centre + axis * pointer.metres(fraction * kGizmoPixels, *centre)) <
                    kPickPixels * 0.8)
                    return axis;
        return {};
    }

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
        // A corner has two walls, and the anchor stays on its own.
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
