// The fields that the panels share.
#include "authoring/editor/views/panels.hpp"
#include "formats/key_help.hpp"

#include <QtWidgets>

namespace piton {
namespace {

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

QComboBox* makeComboBox(const QStringList& choices, const std::function<void(int)>& onChosen) {
    auto* field = new NeedsFocusForWheel<QComboBox>;
    field->addItems(choices);
    field->setFocusPolicy(Qt::StrongFocus);
    field->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    field->setMinimumContentsLength(6);
    field->view()->setMinimumWidth(field->view()->sizeHintForColumn(0) + 30);
    QObject::connect(field, &QComboBox::activated, onChosen);
    return field;
}

QLabel* makeNote(const QString& text) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    return label;
}

QWidget* inScrollArea(QWidget* page) {
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidget(page);
    return area;
}

SettingField makeSettingField(const ProfileKey& key, const std::function<void(double)>& onChange) {
    SettingField made;
    if (key.kind == KeyKind::Flag) {
        auto* field = new QCheckBox;
        QObject::connect(field, &QCheckBox::clicked, onChange);
        made = {field, [field](double value) { field->setChecked(value != 0); }};
    } else if (key.kind == KeyKind::Choice) {
        QStringList choices;
        for (const std::string_view choice : key.choices) choices << qt(choice);
        QComboBox* field = makeComboBox(choices, onChange);
        made = {field, [field](double value) { field->setCurrentIndex(int(value)); }};
    } else {
        QDoubleSpinBox* field =
            makeSpinBox(key.low, key.high, key.kind == KeyKind::Count ? 0 : 3, qt(helpOf(key).unit), onChange);
        made = {field, [field](double value) {
                    const QSignalBlocker quiet(field);
                    field->setValue(value);
                }};
    }
    made.widget->setObjectName(qt(key.name));
    made.widget->setToolTip(qt(helpOf(key).meaning) + " (" + qt(key.name) + ")");
    return made;
}

} // namespace piton
