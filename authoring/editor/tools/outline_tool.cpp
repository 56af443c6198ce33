// Draws the outline of where players belong, corner by corner.
#include "authoring/editor/tools/tool.hpp"

namespace piton {
namespace {

class OutlineTool final : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& pointer) override {
        if (m_corners.size() > 2 && pointer.pixelsTo(m_corners.front()) < kPickPixels) return confirm();
        if (const auto corner = cornerAt(pointer))
            m_corners.push_back(*corner);
        else
            Q_EMIT m_bench.document.noticed("That is the sky. Point at the level, or at the ground beside it.");
    }

    void doubleClick(const Pointer& /*pointer*/) override { confirm(); }

    /// The volume takes in the level's whole height, and a jump above it. Two corners stand for a rectangle.
    void confirm() override {
        if (m_corners.size() < 2) return;
        std::vector<Vec3> outline = std::exchange(m_corners, {});
        if (outline.size() == 2)
            outline = {outline[0], {outline[1].x, 0, outline[0].z}, outline[1], {outline[0].x, 0, outline[1].z}};
        const Tuning& tuning = m_bench.tile().doc.profile;
        const Box bounds = m_bench.worldBounds();
        for (Vec3& corner : outline) corner.y = bounds.low.y;
        EditBuilder builder = m_bench.document.builder();
        builder.addOutline(outline, bounds.size().y + tuning.body.height + 2 * tuning.ground.jumpHeight,
                           VolumeKind::InBounds);
        m_bench.document.commit("Add outline", builder);
    }

    bool cancel() override { return !std::exchange(m_corners, {}).empty(); }

    bool erase() override {
        if (m_corners.empty()) return false;
        m_corners.pop_back();
        return true;
    }

    Feedback feedback(const Pointer& pointer) const override {
        std::vector<Vec3> corners = m_corners;
        if (const auto next = cornerAt(pointer)) corners.push_back(*next);
        Feedback feedback;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            feedback.sketch.push_back({corners[i], corners[i], kSelectedColour, 10});
            feedback.sketch.push_back({corners[i], corners[(i + 1) % corners.size()], kSelectedColour, 2});
        }
        return feedback;
    }

    std::string_view hint() const override {
        return "Click the corners of the area in which players belong, then press Enter.";
    }

private:
    std::optional<Vec3> cornerAt(const Pointer& pointer) const {
        return m_bench.pointAt(pointer, m_corners.empty() ? m_bench.worldBounds().low.y : m_corners.back().y);
    }

    std::vector<Vec3> m_corners;
};

} // namespace

std::unique_ptr<Tool> makeOutlineTool(Workbench& bench) {
    return std::make_unique<OutlineTool>(bench);
}

} // namespace piton
