// A tool turns pointer events into commands. It knows the document, and nothing of windows.
#pragma once
#include "authoring/editor/tools/workbench.hpp"
#include "authoring/render/figure.hpp"

#include <utility>

namespace piton {

/// What a tool shows at the cursor.
struct Feedback {
    Sketch sketch; ///< Drawn over everything.
    std::string tip;
    FigureMesh ghost;
};

inline constexpr Colour kSelectedColour{1, 1, 1}, kGhostColour{0.65, 0.85, 1}, kFaultColour{1, 0.35, 0.3};

class Tool {
public:
    explicit Tool(Workbench& bench) : m_bench(bench) {}
    virtual ~Tool() = default;

    virtual void press(const Pointer& /*pointer*/) {}
    virtual void drag(const Pointer& /*pointer*/) {}
    virtual void release(const Pointer& /*pointer*/) {}
    virtual void doubleClick(const Pointer& pointer) { press(pointer); }
    virtual void confirm() {}
    /// These two say whether the tool had anything to cancel or delete.
    virtual bool cancel() { return false; }
    virtual bool erase() { return false; }
    virtual Feedback feedback(const Pointer& pointer) const = 0;
    /// For the status bar.
    virtual std::string_view hint() const = 0;

protected:
    Workbench& m_bench;
};

enum class ToolKind : std::uint8_t {
    Select,
    Point,
    Segment,
    Spline,
    Edge,
    VaultLedge,
    MantleLedge,
    Split,
    Link,
    Forbid,
    Volume,
    Bounds,
    Outline,
    Wall,
    Start,
    Route,
    Via,
    Ruler,
    Section
};
std::unique_ptr<Tool> makeTool(ToolKind kind, Workbench& bench);
std::unique_ptr<Tool> makeSelectTool(Workbench& bench);
std::unique_ptr<Tool> makeDrawTool(ToolKind kind, Workbench& bench);

std::unique_ptr<Tool> makeOutlineTool(Workbench& bench);
std::unique_ptr<Tool> makeRulerTool(Workbench& bench);
std::unique_ptr<Tool> makeSectionTool(Workbench& bench);

/// How far from the clicked surface a point goes. A pipe stands off its wall, and a bar leaves room for a body below.
double offsetFromSurface(const Snap& snap, Stance stance, const Profile& profile);
/// Takes copied entries to the cursor, turned to the wall there. Nothing if the cursor is not on the level.
std::optional<Transform> placeForPaste(const Workbench& bench, const Edits& copied, const Pointer& pointer);

/// Adds a ghost body and a tooltip that show what can be done at the edge under the cursor.
void explainHover(Feedback& feedback, const Workbench& bench, const Pointer& pointer);
/// Adds the actions and faults of an anchor that is being drawn or dragged. `draft` is in level space.
void judgeDraft(Feedback& feedback, const Workbench& bench, AnchorDoc draft, Vec3 near);

} // namespace piton
