// The tools that take one or two clicks: split, links, volumes, starts and routes.
#include "authoring/editor/tools/tool.hpp"

namespace piton {
namespace {

class MarkTool final : public Tool {
public:
    MarkTool(Workbench& bench, ToolKind kind) : Tool(bench), m_kind(kind) {}

    void press(const Pointer& pointer) override {
        const auto mark = markAt(pointer);
        if (!mark) return;
        if (!m_first && m_kind != ToolKind::Split && m_kind != ToolKind::Start) return void(m_first = mark);
        const ItemPick first = std::exchange(m_first, std::nullopt).value_or(*mark);
        EditBuilder builder = m_bench.document.builder();
        switch (m_kind) {
        case ToolKind::Split: builder.split(mark->item.id, mark->point); break;
        case ToolKind::Volume: builder.addVolume(boxBetween(first.point, mark->point)); break;
        case ToolKind::Start: builder.addStart(mark->point, pointer.camera.forward()); break;
        case ToolKind::Route: return m_bench.findRoute ? m_bench.findRoute(first.point, mark->point) : void();
        default:
            if (first.item != mark->item)
                builder.link(first.item.id, first.point, mark->item.id, mark->point, m_kind == ToolKind::Forbid);
        }
        constexpr const char* kNames[] = {"Split", "Add link", "Forbid link", "Add volume", "Add start"};
        m_bench.document.commit(kNames[int(m_kind) - int(ToolKind::Split)], builder);
    }

    void doubleClick(const Pointer& /*pointer*/) override {}
    bool cancel() override { return std::exchange(m_first, std::nullopt).has_value(); }

    Feedback feedback(const Pointer& pointer) const override {
        Feedback feedback;
        const auto mark = markAt(pointer);
        const Colour colour = m_kind == ToolKind::Forbid || m_kind == ToolKind::Volume ? kFaultColour : kSelectedColour;
        for (const auto& point : {m_first, mark})
            if (point) feedback.sketch.push_back({point->point, point->point, colour, 10});
        if (mark) feedback.tip = mark->item.id;
        if (!m_first || !mark) return feedback;
        const Box box = boxBetween(m_first->point, mark->point);
        if (m_kind == ToolKind::Volume)
            sketchBox(feedback.sketch, {.centre = box.centre(), .size = box.size()}, {}, colour, 2);
        else
            sketchArrow(feedback.sketch, m_first->point, mark->point, up(0.3), colour, 2);
        return feedback;
    }

    std::string_view hint() const override {
        constexpr auto kHints = wordList(
            "Click an anchor where it should be cut.", "Click where the link starts, then the anchor that it leads to.",
            "Click one anchor, then the one that it must not lead to.", "Click two opposite corners.",
            "Click where a player starts.", "Click where the route starts, then where it ends.");
        return kHints[std::size_t(m_kind) - std::size_t(ToolKind::Split)];
    }

private:
    /// With a margin, so that corners clicked on one wall enclose its ledges.
    Box boxBetween(Vec3 a, Vec3 b) const { return Box::between(a, b).grown(m_bench.tile().doc.profile.body.radius); }

    std::optional<ItemPick> markAt(const Pointer& pointer) const {
        if (m_kind <= ToolKind::Forbid) {
            const auto item = m_bench.itemAt(pointer);
            return item && item->item.kind == Item::Anchor ? item : std::nullopt;
        }
        const auto surface = pickSurface(*m_bench.tile().terrain, m_bench.view, pointer);
        return surface ? std::optional(ItemPick{{}, surface->point}) : std::nullopt;
    }

    ToolKind m_kind;
    std::optional<ItemPick> m_first;
};

} // namespace

std::unique_ptr<Tool> makeTool(ToolKind kind, Workbench& bench) {
    if (kind == ToolKind::Select) return makeSelectTool(bench);
    if (kind < ToolKind::Split) return makeDrawTool(kind, bench);
    return std::make_unique<MarkTool>(bench, kind);
}

} // namespace piton
