// The level's import settings, the profile, and the timeline.
#include "authoring/editor/views/panels.hpp"
#include "formats/key_help.hpp"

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

/// Lets the wheel scroll the panel, instead of changing whichever field passes under the cursor.
template <class Field>
class NeedsFocusForWheel : public Field {
protected:
    void wheelEvent(QWheelEvent* event) override {
        if (this->hasFocus())
            Field::wheelEvent(event);
        else
            event->ignore();
    }
};

void changeSetting(const PanelHost& host, const ProfileKey& key, double value) {
    Edits edits = host.document().edits();
    edits.profile.settings[std::string(key.name)] = value;
    const std::string fault = findFault(patched(host.bench.tile().doc.profile, edits.profile));
    if (fault.empty()) {
        host.document().commit("Change " + qt(key.name), edits, host.document().selection());
    } else {
        host.tell(qt(fault) + ".");
        Q_EMIT host.document().editsChanged(); // Puts the old value back in the field.
    }
}

/// The field, and how to show a value in it.
std::pair<QWidget*, std::function<void(double)>> fieldFor(const PanelHost& host, const ProfileKey& key) {
    const auto set = [host, &key](double value) { changeSetting(host, key, value); };
    if (key.kind == KeyKind::Flag) {
        auto* field = new QCheckBox;
        QObject::connect(field, &QCheckBox::clicked, set);
        return {field, [field](double value) { field->setChecked(value != 0); }};
    }
    if (key.kind == KeyKind::Choice) {
        auto* field = new NeedsFocusForWheel<QComboBox>;
        for (const std::string_view choice : key.choices) field->addItem(qt(choice));
        field->setFocusPolicy(Qt::StrongFocus);
        QObject::connect(field, &QComboBox::activated, set);
        return {field, [field](double value) { field->setCurrentIndex(int(value)); }};
    }
    QDoubleSpinBox* field =
        makeSpinBox(key.low, key.high, key.kind == KeyKind::Count ? 0 : 3, qt(helpOf(key).unit), set);
    return {field, [field](double value) {
                field->blockSignals(true);
                field->setValue(value);
                field->blockSignals(false);
            }};
}

QWidget* scrolling(QWidget* page) {
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setWidget(page);
    return area;
}

} // namespace

QDoubleSpinBox* makeSpinBox(double low, double high, int decimals, const QString& unit,
                            const std::function<void(double)>& onChange) {
    auto* field = new NeedsFocusForWheel<QDoubleSpinBox>;
    field->setDecimals(decimals);
    field->setRange(low, high);
    field->setSuffix(unit.isEmpty() ? "" : " " + unit);
    field->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    field->setKeyboardTracking(false);
    field->setFocusPolicy(Qt::StrongFocus);
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    field->setMinimumWidth(90);
    QObject::connect(field, &QDoubleSpinBox::valueChanged, onChange);
    return field;
}

QWidget* makeProfilePanel(const PanelHost& host) {
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    auto* reset = new QPushButton("Reset changed settings");
    QObject::connect(reset, &QPushButton::clicked, page, [host] {
        Edits edits = host.document().edits();
        edits.profile.settings.clear();
        host.document().commit("Reset profile", edits, host.document().selection());
    });
    form->addRow(reset);
    for (const ProfileKey& key : profileKeys()) {
        const auto [field, show] = fieldFor(host, key);
        auto* label = new QLabel(qt(key.name));
        field->setObjectName(qt(key.name));
        field->setToolTip(qt(helpOf(key).meaning));
        label->setToolTip(qt(helpOf(key).meaning));
        form->addRow(label, field);
        // A setting that this level's edits override is shown bold.
        const auto update = [host, &key, label, display = show] {
            const Overrides& own = host.document().edits().profile.settings;
            display(own.contains(key.name) ? own.find(key.name)->second : key.get(host.bench.tile().doc.profile));
            QFont font = label->font();
            font.setBold(own.contains(key.name));
            label->setFont(font);
        };
        QObject::connect(&host.document(), &Document::baked, page, update);
        QObject::connect(&host.document(), &Document::editsChanged, page, update);
    }
    return scrolling(page);
}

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
    scale->setToolTip("Multiplies the file's own unit: 0.01 for centimetres. Judge it by the mannequin in the view.");
    axis->addItems({"Y", "Z"});
    exclude->setPlaceholderText("*_LOD1, Foliage*");
    size->setWordWrap(true);
    section->setObjectName("section");
    section->setRange(0, kSectionSteps);
    section->setValue(kSectionSteps);
    section->setToolTip("Cuts away all above a height, to see into rooms.");
    QObject::connect(axis, &QComboBox::activated, page,
                     [change](int i) { change("Change up axis", [&](ImportSettings& s) { s.up = UpAxis(i); }); });
    QObject::connect(exclude, &QLineEdit::editingFinished, page, [change, exclude] {
        std::vector<std::string> globs;
        for (const QString& glob : exclude->text().split(',', Qt::SkipEmptyParts))
            globs.push_back(glob.trimmed().toStdString());
        if (exclude->isModified()) change("Exclude meshes", [&](ImportSettings& s) { s.exclude = globs; });
    });
    QObject::connect(section, &QSlider::valueChanged, page, [host](int value) {
        const Box& bounds = host.bench.tile().terrain->level.bounds;
        host.bench.view.section = value == kSectionSteps
                                      ? ViewOptions{}.section
                                      : mix(bounds.low.y, bounds.high.y, value / double(kSectionSteps));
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
    return scrolling(page);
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
