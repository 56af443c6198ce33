// The tools that take one or two clicks: split, links, volumes, starts and routes.
#include "authoring/editor/model/naming.hpp"
#include "authoring/editor/tools/tool.hpp"
#include "authoring/edits/select.hpp"

namespace piton {
namespace {

struct MarkToolTexts {
    const char* undoName;
    std::string_view hint;
};

MarkToolTexts textsOfMarkTool(ToolKind kind) {
    switch (kind) {
    case ToolKind::Split: return {"Split", "Click an anchor where it should be cut."};
    case ToolKind::Link: return {"Add link", "Click where the link starts, then the anchor that it leads to."};
    case ToolKind::Forbid: return {"Forbid link", "Click one anchor, then the one that it must not lead to."};
    case ToolKind::Volume: return {"Add volume", "Click two opposite corners of a box in which nothing is climbed."};
    case ToolKind::Bounds: return {"Add bounds", "Click two opposite corners of a box where players must not get."};
    case ToolKind::Wall: return {"Add wall", "Click the two ends of an invisible wall."};
    case ToolKind::Via: return {"Add via point", "Click a place that the selected route must pass."};
    case ToolKind::Start: return {"Add start", "Click where a player starts."};
    default: return {"", "Click where the route starts, then where it ends."}; // Finding a route edits nothing.
    }
}

class MarkTool final : public Tool {
public:
    MarkTool(Workbench& bench, ToolKind kind) : Tool(bench), m_kind(kind) {}

    void press(const Pointer& pointer) override {
        const auto mark = markAt(pointer);
        if (!mark) {
            Q_EMIT m_bench.document.noticed(picksAnchors()
                                                ? "There is no anchor there."
                                                : "That is the sky. Point at the level, or at the ground beside it.");
            return;
        }
        if (!m_first && takesTwoClicks()) {
            m_first = mark;
            m_pressed = pointer;
            return;
        }
        const ItemPick first = std::exchange(m_first, std::nullopt).value_or(*mark);
        EditBuilder builder = m_bench.document.builder();
        switch (m_kind) {
        case ToolKind::Split: builder.split(mark->item.id, mark->point); break;
        case ToolKind::Volume: builder.addVolume(boxBetween(first.point, mark->point)); break;
        case ToolKind::Bounds: builder.addVolume(boxBetween(first.point, mark->point), VolumeKind::OutOfBounds); break;
        case ToolKind::Wall: builder.addWall(first.point, mark->point, wallHeight()); break;
        case ToolKind::Via: addVia(builder, mark->point); break;
        case ToolKind::Start: builder.addStart(mark->point, pointer.camera.forward()); break;
        case ToolKind::Route:
            if (m_bench.findRoute) m_bench.findRoute(first.point, mark->point);
            return;
        default:
            if (first.item != mark->item)
                builder.link(first.item.id, first.point, mark->item.id, mark->point, m_kind == ToolKind::Forbid);
        }
        m_bench.document.commit(textsOfMarkTool(m_kind).undoName, builder);
    }

    /// A drag does as well as two clicks.
    void release(const Pointer& pointer) override {
        constexpr double kDragPixels = 12;
        if (m_first && std::hypot(pointer.x - m_pressed.x, pointer.y - m_pressed.y) > kDragPixels) press(pointer);
    }

    void doubleClick(const Pointer& /*pointer*/) override {}
    bool cancel() override { return std::exchange(m_first, std::nullopt).has_value(); }

    Feedback feedback(const Pointer& pointer) const override {
        Feedback feedback;
        const auto mark = markAt(pointer);
        const bool drawsBox = m_kind == ToolKind::Volume || m_kind == ToolKind::Bounds;
        const Colour colour = m_kind == ToolKind::Forbid || drawsBox ? kFaultColour : kSelectedColour;
        for (const auto& point : {m_first, mark})
            if (point) feedback.sketch.push_back({point->point, point->point, colour, 10});
        if (mark) feedback.tip = mark->item.id;
        if (!m_first || !mark) return feedback;
        constexpr double kPreviewArch = 0.3; // Metres, which lift the arrow clear of the ground.
        const Box box = boxBetween(m_first->point, mark->point);
        if (drawsBox)
            feedback.tip = shownMetres(box.size().x, 10) + " × " + shownMetres(box.size().z, 10) + ", " +
                           shownMetres(box.size().y, 10) + " high";
        if (drawsBox)
            sketchBox(feedback.sketch, {.centre = box.centre(), .size = box.size()}, {}, colour, 2);
        else
            sketchArrow(feedback.sketch, m_first->point, mark->point, up(kPreviewArch), colour, 2);
        return feedback;
    }

    std::string_view hint() const override { return textsOfMarkTool(m_kind).hint; }

private:
    bool takesTwoClicks() const {
        return m_kind != ToolKind::Split && m_kind != ToolKind::Start && m_kind != ToolKind::Via;
    }
    bool drawsVolume() const {
        return m_kind == ToolKind::Volume || m_kind == ToolKind::Bounds || m_kind == ToolKind::Wall;
    }
    double wallHeight() const { return 3 * m_bench.tile().doc.profile.body.handHeight; }

    /// To the selected route, or else the last.
    void addVia(EditBuilder& builder, const Vec3& point) const {
        const Selection& selection = m_bench.document.selection();
        const auto selected = std::ranges::find(selection, Item::Route, &Item::kind);
        if (builder.edits.routes.empty())
            Q_EMIT m_bench.document.noticed(
                "There is no route yet. Pick two places with the Route tool, and keep the route.");
        else
            builder.placeVia(selected == selection.end() ? builder.edits.routes.size() - 1 : selected->index, SIZE_MAX,
                             point);
    }

    /// The other tools pick a point on the level's surface.
    bool picksAnchors() const {
        return m_kind == ToolKind::Split || m_kind == ToolKind::Link || m_kind == ToolKind::Forbid;
    }

    /// With a margin, so that corners clicked on one wall enclose its ledges. Two on one floor are a footprint: the box
    /// rises as high as a jump reaches and, under an open sky, over all that stands on it.
    Box boxBetween(Vec3 a, Vec3 b) const {
        const Tuning& tuning = m_bench.tile().doc.profile;
        Box box = Box::between(a, b).grown(tuning.body.radius);
        const bool isLevel = std::abs(a.y - b.y) <= tuning.ground.stepHeight && isOnFloor(a) && isOnFloor(b);
        if (!isLevel && !isInEmptySpace(a) && !isInEmptySpace(b)) return box;
        box.high.y += tuning.body.handHeight + tuning.ground.jumpHeight;
        const Vec3 centre = box.centre();
        const Box column{box.low, atHeight(box.high, m_bench.worldBounds().high.y)};
        if (m_bench.tile().terrain->worlds.front().raycast(atHeight(a, centre.y), atHeight(a, column.high.y),
                                                           Probe::Body))
            return box;
        for (const Outline& outline : m_bench.outlines)
            if (outline.item.kind == Item::Anchor && column.meets(Box::between(outline.a, outline.b)))
                box.high.y = std::max({box.high.y, outline.a.y + tuning.body.radius, outline.b.y + tuning.body.radius});
        return box;
    }

    bool isInEmptySpace(Vec3 point) const {
        return m_bench.document.groundwork()->neighbours.empty() &&
               std::ranges::none_of(m_bench.tile().terrain->worlds, [&](const MeshWorld& world) {
                   return world.nearestFace(point, kEditReach).has_value();
               });
    }

    bool isOnFloor(Vec3 point) const {
        constexpr double kProbeMetres = 0.05;
        return pickSurface(*m_bench.tile().terrain, m_bench.view, point + up(kProbeMetres), point - up(kProbeMetres))
            .has_value();
    }

    std::optional<ItemPick> markAt(const Pointer& pointer) const {
        if (picksAnchors()) {
            const auto item = m_bench.itemAt(pointer);
            return item && item->item.kind == Item::Anchor ? item : std::nullopt;
        }
        if (auto item = m_kind == ToolKind::Via ? m_bench.itemAt(pointer) : std::nullopt;
            item && item->item.kind == Item::Anchor)
            return item;
        // A volume often reaches beyond the level, where there is nothing to click on.
        if (const auto point = drawsVolume()
                                   ? m_bench.pointAt(pointer, m_first ? m_first->point.y : m_bench.worldBounds().low.y)
                                   : std::nullopt)
            return ItemPick{{}, *point};
        const auto surface = m_bench.surfaceAt(pointer);
        return surface ? std::optional(ItemPick{{}, surface->point}) : std::nullopt;
    }

    ToolKind m_kind;
    std::optional<ItemPick> m_first;
    Pointer m_pressed;
};

} // namespace

std::unique_ptr<Tool> makeTool(ToolKind kind, Workbench& bench) {
    switch (kind) {
    case ToolKind::Select: return makeSelectTool(bench);
    case ToolKind::Point:
    case ToolKind::Segment:
    case ToolKind::Spline:
    case ToolKind::Edge:
    case ToolKind::VaultLedge:
    case ToolKind::MantleLedge: return makeDrawTool(kind, bench);
    case ToolKind::Outline: return makeOutlineTool(bench);
    case ToolKind::Ruler: return makeRulerTool(bench);
    case ToolKind::Section: return makeSectionTool(bench);
    case ToolKind::Split:
    case ToolKind::Link:
    case ToolKind::Forbid:
    case ToolKind::Volume:
    case ToolKind::Bounds:
    case ToolKind::Wall:
    case ToolKind::Via:
    case ToolKind::Start:
    case ToolKind::Route: break;
    }
    return std::make_unique<MarkTool>(bench, kind);
}

} // namespace piton
