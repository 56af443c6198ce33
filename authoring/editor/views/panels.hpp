// The docked panels. Each shows the document, and changes it only through commands.
#pragma once
#include "authoring/editor/views/viewport.hpp"
#include "runtime/profile/keys.hpp"

class QComboBox;
class QDoubleSpinBox;
class QLabel;

namespace piton {

struct PanelHost {
    Workbench& bench;
    Viewport* viewport = nullptr;             ///< Null where there is no OpenGL.
    std::function<void(const QString&)> tell; ///< Shows the user an error message.

    std::function<void(const Path&)> editNeighbour;
    /// Asks for a file to read, or with `isNew` to write. Empty if the user cancels.
    std::function<Path(const QString& title, const QString& kinds, bool isNew)> askFile;

    Document& document() const { return bench.document; }
    void refreshView() const {
        if (viewport) viewport->refresh();
    }
    void flyTo(const Box& box) const {
        constexpr double kSurroundings = 1.5; // Metres shown around the box: room for a hanging body.
        if (viewport && !box.empty()) viewport->frame(box.grown(kSurroundings));
    }
};

QWidget* makeOutliner(const PanelHost& host);
QWidget* makeInspector(const PanelHost& host);
QWidget* makeLevelPanel(const PanelHost& host);
QWidget* makeProfilePanel(const PanelHost& host);
QWidget* makeCharacterPanel(const PanelHost& host);
QWidget* makeFindingsPanel(const PanelHost& host);
QWidget* makeRoutePanel(const PanelHost& host);
QWidget* makeTimeline(const PanelHost& host);
void showSelectDialog(Workbench& bench, QWidget* parent);

inline QString qt(std::string_view text) {
    return QString::fromUtf8(text.data(), qsizetype(text.size()));
}
/// A number field. It reports its value when typing ends, not at each key, and ignores the wheel until it has the
/// focus.
QDoubleSpinBox* makeSpinBox(double low, double high, int decimals, const QString& unit,
                            const std::function<void(double)>& onChange);
/// It ignores the wheel likewise, and is not as wide as its longest choice.
QComboBox* makeComboBox(const QStringList& choices, const std::function<void(int)>& onChosen);
/// Plain text that wraps.
QLabel* makeNote(const QString& text = {});
QWidget* inScrollArea(QWidget* page);

struct SettingField {
    QWidget* widget = nullptr;
    std::function<void(double)> show; ///< Does not count as a change.
};
SettingField makeSettingField(const ProfileKey& key, const std::function<void(double)>& onChange);

} // namespace piton
