// The tools that edit nothing: the ruler, and the section box.
#include "authoring/editor/model/naming.hpp"
#include "authoring/editor/tools/handles.hpp"
#include "authoring/editor/tools/tool.hpp"
#include "authoring/routes/gap.hpp"

namespace piton {
namespace {

class RulerTool final : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& pointer) override {
        if (m_from && !m_to) {
            m_to = endAt(pointer);
            return;
        }
        m_from = endAt(pointer);
        m_to.reset();
    }

    bool cancel() override {
        m_to.reset();
        return std::exchange(m_from, std::nullopt).has_value();
    }

    Feedback feedback(const Pointer& pointer) const override {
        Feedback feedback;
        const std::optional<GapEnd> to = m_to ? m_to : endAt(pointer);
        for (const auto& end : {m_from, to})
            if (end) feedback.sketch.push_back({end->point, end->point, kSelectedColour, 9});
        if (!m_from || !to) return feedback;
        const Vec3 gap = to->point - m_from->point;
        const Vec3 corner = m_from->point + flat(gap);
        feedback.sketch.push_back({m_from->point, corner, kGhostColour, 1});
        feedback.sketch.push_back({corner, to->point, kGhostColour, 1});
        feedback.sketch.push_back({m_from->point, to->point, kSelectedColour, 2.5F});
        feedback.tip = shownMetres(length(gap)) + ": " + shownMetres(length(flat(gap))) + " across, " +
                       shownMetres(std::abs(gap.y)) + (gap.y < 0 ? " down" : " up") + "\n  " +
                       describeGap(m_bench.tile().doc.profile, *m_from, *to);
        return feedback;
    }

    std::string_view hint() const override {
        return "Click two places to measure the gap, and see which move crosses it.";
    }

private:
    /// An anchor that is hung from, or a place on a wall, is for the hands.
    std::optional<GapEnd> endAt(const Pointer& pointer) const {
        constexpr double kWallNormalY = 0.5;
        const auto item = m_bench.itemAt(pointer);
        if (const AnchorDoc* anchor = item ? m_bench.tile().doc.find(item->item.id) : nullptr; item && anchor)
            return GapEnd{item->point, (anchor->actions & kHang) != 0};
        const auto surface = m_bench.surfaceAt(pointer);
        return surface ? std::optional(GapEnd{surface->point, surface->normal.y < kWallNormalY}) : std::nullopt;
    }

    std::optional<GapEnd> m_from, m_to;
};

class SectionTool final : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& pointer) override {
        m_box = box();
        m_from = pointer;
        m_handle = handleAt(faceHandles(m_box), pointer);
    }

    void drag(const Pointer& pointer) override {
        if (!m_handle) return;
        const NoClimbBox pulled =
            withFacePulled(m_box, *m_handle, metresDragged(*m_handle, m_from, pointer, m_bench.view));
        m_bench.view.section = Box{pulled.centre - pulled.size / 2, pulled.centre + pulled.size / 2};
    }

    void release(const Pointer& /*pointer*/) override { m_handle.reset(); }
    bool erase() override { return std::exchange(m_bench.view.section, std::nullopt).has_value(); }

    Feedback feedback(const Pointer& pointer) const override {
        Feedback feedback;
        sketchBox(feedback.sketch, box(), {}, kGhostColour, 1.5F);
        sketchHandles(feedback.sketch, faceHandles(box()), pointer);
        return feedback;
    }

    std::string_view hint() const override {
        return "Drag a handle to cut the view, and see into rooms. Delete shows all again.";
    }

private:
    NoClimbBox box() const {
        constexpr double kClearOfLevel = 0.1; // Metres.
        const Box shown = m_bench.view.section.value_or(m_bench.worldBounds().grown(kClearOfLevel));
        return {.centre = shown.centre(), .size = shown.size()};
    }

    NoClimbBox m_box; ///< As it was at the press.
    Pointer m_from;
    std::optional<Handle> m_handle;
};

} // namespace

std::unique_ptr<Tool> makeRulerTool(Workbench& bench) {
    return std::make_unique<RulerTool>(bench);
}

std::unique_ptr<Tool> makeSectionTool(Workbench& bench) {
    return std::make_unique<SectionTool>(bench);
}

} // namespace piton
