// Click and box select, and dragging the handles and control points of the selection.
#include "authoring/editor/model/naming.hpp"
#include "authoring/editor/tools/handles.hpp"
#include "authoring/editor/tools/tool.hpp"
#include "authoring/edits/edited_bake.hpp"

namespace piton {
namespace {

/// A press that moves less than this is a click.
constexpr double kDragPixels = 4;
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
        m_handle = m_point ? std::nullopt : handleAt(handles(), pointer);
        // Every moment of a drag is worked out from how things were at its start.
        m_grab = {m_bench.document.tile(), m_bench.document.edits(), m_bench.document.selection(),
                  onlyVolume().value_or(NoClimbBox{}), m_bench.document.newGesture()};
        m_isDragging = false;
    }

    void drag(const Pointer& pointer) override {
        m_to = pointer;
        m_isDragging = m_grab && (m_isDragging || std::hypot(pointer.x - m_from.x, pointer.y - m_from.y) > kDragPixels);
        if (!m_grab || !m_isDragging || (!m_point && !m_handle)) return;
        EditBuilder builder(*m_grab->tile, m_grab->edits, m_bench.document.everyInstance);
        if (m_point && !dragPoint(builder, *m_grab, *m_point, pointer)) return;
        const QString name = m_handle ? dragHandle(builder, *m_grab, *m_handle, pointer) : "Move point";
        m_bench.document.commit(name, builder, m_grab->gesture);
    }

    void release(const Pointer& pointer) override {
        const bool wasPressed = m_grab.has_value();
        m_grab.reset();
        if (!wasPressed || m_point || (m_handle && m_isDragging)) return;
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
        if (m_grab && m_isDragging && (m_point || m_handle) && anchor) {
            AnchorDoc draft = *anchor;
            draft.curve = curveInLevel(m_bench.tile().doc, *anchor);
            judgeDraft(feedback, m_bench, draft,
                       draft.curve.points[std::min(m_point.value_or(0), draft.curve.points.size() - 1)]);
        } else if (m_grab && m_isDragging && !m_handle) {
            sketchRectangle(feedback.sketch);
        } else if (!m_grab && !pointAt(pointer) && !handleAt(handles(), pointer)) {
            explainHover(feedback, m_bench, pointer);
        }
        if (m_grab && m_isDragging && m_handle)
            feedback.tip = m_dragged + (feedback.tip.empty() ? "" : "\n") + feedback.tip;
        sketchHandles(feedback.sketch, handles(), pointer);
        if (anchor) sketchControlPoints(feedback.sketch, *anchor);
        return feedback;
    }

    std::string_view hint() const override {
        return "Click or drag a box to select; Shift adds. Drag an arm, the ring's knob or a point. Double-click an "
               "anchor to "
               "insert a point.";
    }

private:
    /// How things were when the button was pressed.
    struct Grab {
        std::shared_ptr<const Tile> tile;
        Edits edits;
        Selection selection;
        NoClimbBox volume;
        int gesture = 0;
    };

    const AnchorDoc* onlyAnchor() const {
        const Selection& selection = m_bench.document.selection();
        return selection.size() == 1 && selection.begin()->kind == Item::Anchor
                   ? m_bench.tile().doc.find(selection.begin()->id)
                   : nullptr;
    }

    /// In level space.
    std::optional<NoClimbBox> onlyVolume() const {
        const Selection& selection = m_bench.document.selection();
        const std::vector<VolumeEdit>& volumes = m_bench.tile().recipe.edits.volumes;
        if (selection.size() != 1 || selection.begin()->kind != Item::Volume ||
            selection.begin()->index >= volumes.size())
            return {};
        const VolumeEdit& volume = volumes[selection.begin()->index];
        if (!volume.outline.empty()) return {};
        return transformed(volume.box, placementOf(volume.frame, m_bench.tile().terrain->level));
    }

    std::vector<Handle> handles() const {
        const Box box = boundsOf(m_bench.tile(), movableAmong(m_bench.document.selection()));
        std::vector<Handle> all = box.empty() ? std::vector<Handle>{} : gizmoHandles(box.centre());
        if (const auto volume = onlyVolume())
            for (const Handle& face : faceHandles(*volume)) all.push_back(face);
        return all;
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

    /// Gives the name of the undo step.
    QString dragHandle(EditBuilder& builder, const Grab& grab, const Handle& handle, const Pointer& pointer) {
        if (handle.kind == Handle::Ring) {
            const double degrees = degreesDragged(handle, m_from, pointer, m_bench.view);
            m_dragged = formatNumber(degrees) + "°";
            builder.turn(grab.selection, handle.centre, degrees);
            return "Turn";
        }
        const double metres = metresDragged(handle, m_from, pointer, m_bench.view);
        m_dragged = shownMetres(metres);
        if (handle.kind == Handle::Arm)
            builder.move(grab.selection, handle.axis * metres);
        else
            builder.placeVolume(grab.selection.begin()->index, withFacePulled(grab.volume, handle, metres));
        return handle.kind == Handle::Arm ? "Move" : "Resize";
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
        return part && !part->isContext && !m_bench.isNodeLocked(part->node) && !level.nodes[part->node].id.empty()
                   ? Selection{{Item::Node, level.nodes[part->node].id}}
                   : Selection{};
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
            const double x = i == 1 || i == 2 ? m_to.x : m_from.x;
            const double y = i % 4 >= 2 ? m_to.y : m_from.y;
            return axes.originOf(x, y) + axes.rayThrough(x, y) * m_to.camera.distance;
        };
        for (int i = 0; i < 4; ++i) sketch.push_back({corner(i), corner(i + 1), kSelectedColour, 1.5F});
    }

    QObject m_listener;
    Pointer m_from, m_to;
    std::optional<Grab> m_grab;
    std::optional<std::size_t> m_point;
    std::optional<Handle> m_handle;
    std::string m_dragged; ///< How far the handle has gone, for the tip.
    bool m_isDragging = false;
};

} // namespace

std::unique_ptr<Tool> makeSelectTool(Workbench& bench) {
    return std::make_unique<SelectTool>(bench);
}

} // namespace piton
