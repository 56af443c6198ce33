#include "authoring/editor/views/form.hpp"

#include "authoring/editor/model/naming.hpp"
#include "authoring/editor/views/theme.hpp"
#include "formats/key_help.hpp"

#include <QtWidgets>

namespace piton {

Form::Form(PanelHost from) : host(std::move(from)), m_rows(new QFormLayout(this)) {
    m_rows->setVerticalSpacing(4);
}

void Form::edit(const QString& name, const std::function<void(EditBuilder&)>& change) {
    if (!isLive) return;
    try {
        EditBuilder builder = host.document().builder();
        change(builder);
        builder.requireValid();
        if (builder.made.empty()) builder.made = host.document().selection();
        host.document().commit(name, builder);
    } catch (const FileError& error) {
        host.tell(error.what());
    }
}

void Form::note(const std::string& text) {
    m_rows->addRow(makeNote(qt(text)));
}

void Form::heading(const QString& text) {
    m_rows->addRow(new QLabel("<b>" + text + "</b>"));
}

void Form::row(const QString& label, QWidget* field, const std::function<void()>& onRemove) {
    if (field->objectName().isEmpty()) field->setObjectName(label);
    auto* line = new QHBoxLayout;
    line->addWidget(field, 1);
    auto* caption = new QLabel(label);
    caption->setTextFormat(Qt::PlainText);
    m_rows->addRow(caption, line);
    if (!onRemove) return;
    auto* remove = new QToolButton;
    remove->setObjectName("Remove " + field->objectName());
    remove->setIcon(iconNamed("remove"));
    remove->setToolTip("Remove");
    remove->setAutoRaise(true);
    remove->setFocusPolicy(Qt::NoFocus); // On a button, the next letters typed would be shortcuts.
    connect(remove, &QToolButton::clicked, this, onRemove);
    line->addWidget(remove);
}

void Form::text(const QString& label, const std::optional<std::string>& value, const QString& example,
                const std::function<void(const std::string&)>& set, const std::function<void()>& onRemove) {
    auto* field = new QLineEdit(qt(value.value_or("")));
    field->setPlaceholderText(value ? example : "(several)");
    field->setCursorPosition(0);
    connect(field, &QLineEdit::editingFinished, this, [field, set] {
        if (!field->isModified()) return;
        field->setModified(false);
        set(field->text().trimmed().toStdString());
    });
    row(label, field, onRemove);
}

void Form::choice(const QString& label, const QStringList& choices, const QString& value,
                  const std::function<void(int)>& set) {
    QComboBox* field = makeComboBox(choices, set);
    field->setCurrentIndex(int(choices.indexOf(value)));
    row(label, field);
}

void Form::flag(const QString& label, const QString& text, Qt::CheckState state, const std::function<void(bool)>& set) {
    auto* field = new QCheckBox(QString(text).replace('&', "&&"));
    field->setObjectName(text);
    field->setCheckState(state);
    connect(field, &QCheckBox::clicked, this, [set, state] { set(state != Qt::Checked); });
    row(label, field);
}

void Form::number(const QString& label, double value, double low, double high, const QString& unit,
                  const std::function<void(double)>& set) {
    QDoubleSpinBox* field = makeSpinBox(low, high, 2, unit, set);
    field->setValue(value);
    row(label, field);
}

void Form::point(const QString& label, Vec3 value, const std::function<void(Vec3)>& set) {
    auto* fields = new QWidget;
    auto* line = new QHBoxLayout(fields);
    line->setContentsMargins({});
    line->setSpacing(2);
    for (const auto& [name, part] : {std::pair{"X", &Vec3::x}, {"Y", &Vec3::y}, {"Z", &Vec3::z}}) {
        QDoubleSpinBox* field =
            makeSpinBox(-kFarthestPlace, kFarthestPlace, 3, {}, [value, set, axis = part](double typed) {
                Vec3 moved = value;
                moved.*axis = typed;
                set(moved);
            });
        field->setObjectName(label + " " + name);
        field->setToolTip(QString(name) + ", in metres");
        field->setButtonSymbols(QAbstractSpinBox::NoButtons);
        field->setStepType(QAbstractSpinBox::DefaultStepType);
        field->setSingleStep(host.bench.view.gridStep);
        field->setMinimumWidth(40);
        field->setValue(value.*part);
        line->addWidget(field);
    }
    row(label, fields);
}

void Form::button(const QString& text, const std::function<void()>& act) {
    auto* field = new QPushButton(text);
    field->setObjectName(text);
    connect(field, &QPushButton::clicked, this, act);
    m_rows->addRow(field);
}

void Form::overrides(const std::vector<Overrides>& all,
                     const std::function<void(const std::string&, std::optional<double>)>& set) {
    heading("Settings of its own");
    Overrides shown;
    for (const Overrides& own : all) shown.insert(own.begin(), own.end());
    QStringList others{"Choose a setting…"};
    std::vector<const ProfileKey*> otherKeys;
    for (const ProfileKey& key : profileKeys()) {
        const std::string name(key.name);
        if (!shown.contains(name)) {
            others << qt(groupLabelOf(key) + ": " + labelOf(key));
            otherKeys.push_back(&key);
            continue;
        }
        const SettingField field = makeSettingField(key, [set, name](double value) { set(name, value); });
        field.show(shown[name]);
        field.widget->setObjectName("Own " + qt(name));
        row(qt(labelOf(key)), field.widget, [set, name] { set(name, {}); });
    }
    choice("Override", others, others[0], [this, otherKeys, set](int i) {
        if (i == 0) return;
        const ProfileKey& key = *otherKeys[std::size_t(i - 1)];
        set(std::string(key.name), key.get(host.bench.tile().doc.profile));
    });
}

} // namespace piton
