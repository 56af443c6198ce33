// A page of the inspector: rows of fields, each of which makes one undo step.
#pragma once

#include "authoring/editor/views/panels.hpp"

class QFormLayout;

namespace piton {

class Form : public QWidget {
public:
    explicit Form(PanelHost from);

    const PanelHost host;
    /// Off while the page is being built or has been replaced, so that no field's signal counts as the user's.
    bool isLive = false;
    QString awaitedField; ///< Takes the focus once an edit has made it.

    /// If `change` throws a FileError, the user is told and nothing changes.
    void edit(const QString& name, const std::function<void(EditBuilder&)>& change);

    // A field's object name is its label, which is how the focus finds it again on the next page.
    void note(const std::string& text);
    void heading(const QString& text);
    /// With `onRemove`, the row has a button that calls it.
    void row(const QString& label, QWidget* field, const std::function<void()>& onRemove = {});
    /// No value means that the selected items disagree.
    void text(const QString& label, const std::optional<std::string>& value, const QString& example,
              const std::function<void(const std::string&)>& set, const std::function<void()>& onRemove = {});
    void choice(const QString& label, const QStringList& choices, const QString& value,
                const std::function<void(int)>& set);
    void flag(const QString& label, const QString& text, Qt::CheckState state, const std::function<void(bool)>& set);
    void number(const QString& label, double value, double low, double high, const QString& unit,
                const std::function<void(double)>& set);
    /// Three fields, named "LABEL X" and so on.
    void point(const QString& label, Vec3 value, const std::function<void(Vec3)>& set);
    void button(const QString& text, const std::function<void()>& act);
    /// A row for each setting that any of `all` overrides, and a list to add one from. No value takes the override
    /// away.
    void overrides(const std::vector<Overrides>& all,
                   const std::function<void(const std::string& key, std::optional<double>)>& set);

private:
    QFormLayout* m_rows;
};

void inspectAnchors(Form& form, const std::vector<AnchorDoc>& anchors);
void inspectItem(Form& form, const Item& item);
/// The fields that move and turn the whole selection.
void inspectPlacement(Form& form);

} // namespace piton
