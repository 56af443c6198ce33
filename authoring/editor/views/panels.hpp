// The docked panels. Each shows the document, and changes it only through commands.
#pragma once
#include "authoring/editor/views/viewport.hpp"

class QDoubleSpinBox;

namespace piton {

struct PanelHost {
    Workbench& bench;
    Viewport* viewport = nullptr; ///< Null where there is no OpenGL.
    std::function<void(const QString&)> tell;

    Document& document() const { return bench.document; }
    void refreshView() const { viewport ? viewport->refresh() : void(); }
    void flyTo(const Box& box) const { viewport && !box.empty() ? viewport->frame(box.grown(1.5)) : void(); }
};

QWidget* makeOutliner(const PanelHost& host);
QWidget* makeInspector(const PanelHost& host);
QWidget* makeLevelPanel(const PanelHost& host);
QWidget* makeProfilePanel(const PanelHost& host);
QWidget* makeFindingsPanel(const PanelHost& host);
QWidget* makeRoutePanel(const PanelHost& host);
QWidget* makeTimeline(const PanelHost& host);

inline QString qt(std::string_view text) {
    return QString::fromUtf8(text.data(), qsizetype(text.size()));
}
/// It reports a figure once typing is done, not at each key, and takes the wheel only once it has been clicked.
QDoubleSpinBox* makeSpinBox(double low, double high, int decimals, const QString& unit,
                            const std::function<void(double)>& onChange);

} // namespace piton
