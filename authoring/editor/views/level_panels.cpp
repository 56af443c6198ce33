// The level's import settings, and the timeline.
#include "authoring/editor/views/panels.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QSlider>
#include <QWheelEvent>

namespace piton {
namespace {

/// The section slider's positions. At the last, nothing is cut away.
constexpr int kSectionSteps = 1000;

} // namespace

QWidget* makeLevelPanel(const PanelHost& host) {
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    const auto change = [host](const QString& name, const std::function<void(ImportSettings&)>& set) {
        EditBuilder builder = host.document().builder();
        ImportSettings import = builder.edits.import;
        set(import);
        builder.setImport(import);
        host.bench.view.mannequin = true;
        host.document().commit(name, builder);
    };
    auto* size = new QLabel;
    QDoubleSpinBox* scale = makeSpinBox(kSmallestScale, kLargestScale, 6, {}, [change](double value) {
        change("Change scale", [&](ImportSettings& s) { s.scale = value; });
    });
    auto* axis = new QComboBox;
    auto* exclude = new QLineEdit;
    auto* section = new QSlider(Qt::Horizontal);
    scale->setObjectName("scale");
    {
        const QSignalBlocker quiet(scale);
        scale->setValue(1);
    }
    scale->setToolTip("Multiplies the file's own unit: 0.01 for centimetres. Judge it by the mannequin in the view.");
    axis->addItems({"Y", "Z"});
    exclude->setPlaceholderText("*_LOD1, Foliage*");
    size->setWordWrap(true);
    section->setObjectName("section");
    section->setRange(0, kSectionSteps);
    section->setValue(kSectionSteps);
    section->setToolTip("Cuts away all above a height, to see into rooms. The Section box tool cuts from any side.");
    QObject::connect(axis, &QComboBox::activated, page,
                     [change](int i) { change("Change up axis", [&](ImportSettings& s) { s.up = UpAxis(i); }); });
    QObject::connect(exclude, &QLineEdit::editingFinished, page, [change, exclude] {
        std::vector<std::string> globs;
        for (const QString& glob : exclude->text().split(',', Qt::SkipEmptyParts))
            globs.push_back(glob.trimmed().toStdString());
        if (exclude->isModified()) change("Exclude meshes", [&](ImportSettings& s) { s.exclude = globs; });
    });
    QObject::connect(section, &QSlider::valueChanged, page, [host](int value) {
        if (!host.document().isOpen()) return;
        const Box bounds = host.bench.worldBounds().grown(1);
        Box box = host.bench.view.section.value_or(bounds);
        box.high.y = std::max(box.low.y, mix(bounds.low.y, bounds.high.y, value / double(kSectionSteps)));
        host.bench.view.section = box.holds(bounds) ? std::nullopt : std::optional(box);
        host.refreshView();
    });
    QObject::connect(&host.document(), &Document::opened, page, [section] { section->setValue(kSectionSteps); });
    QObject::connect(&host.document(), &Document::baked, page, [=] {
        const Level& level = host.bench.tile().terrain->level;
        const ImportSettings settings = host.document().recipe().settings();
        const QSignalBlocker quiet(scale);
        QStringList globs;
        for (const std::string& glob : settings.exclude) globs << qt(glob);
        scale->setValue(settings.scale.value_or(1));
        axis->setCurrentIndex(int(settings.up.value_or(UpAxis::Y)));
        exclude->setText(globs.join(", "));
        axis->setEnabled(!level.model->statesOtherUp());
        size->setText(QString("%1 triangles, %2 × %3 m and %4 m high")
                          .arg(level.faceCount())
                          .arg(level.bounds.size().x, 0, 'f', 1)
                          .arg(level.bounds.size().z, 0, 'f', 1)
                          .arg(level.bounds.size().y, 0, 'f', 1));
    });
    form->addRow(size);
    form->addRow("Scale", scale);
    form->addRow("Up axis", axis);
    form->addRow("Leave out", exclude);
    form->addRow("Section", section);
    return inScrollArea(page);
}

QWidget* makeTimeline(const PanelHost& host) {
    constexpr int kTick = 33;                 // Milliseconds: about 30 frames a second.
    constexpr double kLongestTimeline = 3600; // Seconds.
    auto* page = new QWidget;
    auto* layout = new QHBoxLayout(page);
    auto* run = new QPushButton("Run");
    auto* slider = new QSlider(Qt::Horizontal);
    auto* time = new QLabel("0.00 s");
    auto* timer = new QTimer(page);
    run->setCheckable(true);
    slider->setObjectName("timeline");
    layout->addWidget(run);
    layout->addWidget(slider, 1);
    layout->addWidget(time);
    QObject::connect(run, &QPushButton::toggled, page, [timer](bool on) {
        if (on)
            timer->start(kTick);
        else
            timer->stop();
    });
    QObject::connect(timer, &QTimer::timeout, page,
                     [slider] { slider->setValue((slider->value() + kTick) % (slider->maximum() + 1)); });
    QObject::connect(slider, &QSlider::valueChanged, page, [host, time](int milliseconds) {
        time->setText(QString("%1 s").arg(milliseconds / 1000.0, 0, 'f', 2));
        if (host.viewport) host.viewport->setClock(milliseconds / 1000.0);
    });
    QObject::connect(&host.document(), &Document::baked, page, [=] {
        const Level& level = host.bench.tile().terrain->level;
        double longest = 0;
        for (const Group& group : level.groups) longest = std::max(longest, level.animationSeconds(group));
        slider->setMaximum(int(1000 * std::min(longest, kLongestTimeline)));
        page->setEnabled(longest > 0);
    });
    if (host.viewport)
        host.viewport->onClockReset = [run, slider] {
            run->setChecked(false);
            slider->setValue(0);
        };
    return page;
}

} // namespace piton
