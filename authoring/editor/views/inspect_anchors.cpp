// The inspector's page for anchors. A field that several disagree on is shown blank, and setting it sets them all.
#include "authoring/editor/model/naming.hpp"
#include "authoring/editor/views/form.hpp"
#include "formats/text.hpp"

#include <QtWidgets>

namespace piton {
namespace {

/// An anchor's data by name, with each value as JSON text. Data that is no object has one field, with no name.
using DataFields = std::map<std::string, std::string>;

DataFields fieldsOfData(const std::string& data) {
    if (data.empty()) return {};
    const JsonFile file(data, "the data");
    if (!file.root().isObject()) return {{"", data}};
    DataFields fields;
    for (const auto& [name, value] : file.root().members()) fields[name] = value.dump();
    return fields;
}

std::string dataOfFields(const DataFields& fields) {
    if (fields.size() == 1 && fields.contains("")) return fields.at("");
    JsonObject json;
    for (const auto& [name, value] : fields) json.add(name.empty() ? "value" : name, RawJson{value});
    return fields.empty() ? "" : json.text();
}

/// A number, true, false, a list or an object is stored as that. All else is text, and needs no quotes.
std::string jsonOfTyped(const std::string& typed) {
    try {
        return JsonFile(typed, "").root().dump();
    } catch (const FileError&) {
        std::string quoted;
        appendJson(quoted, std::string_view(typed));
        return quoted;
    }
}

std::string typedOfJson(const std::string& json) {
    const JsonFile file(json, "");
    return file.root().isText() && jsonOfTyped(file.root().text()).starts_with('"') ? file.root().text() : json;
}

Qt::CheckState stateOfCount(std::size_t have, std::size_t all) {
    if (have == 0) return Qt::Unchecked;
    return have == all ? Qt::Checked : Qt::PartiallyChecked;
}

/// It lives as long as its form, whose fields call it.
class AnchorPage : public QObject {
public:
    AnchorPage(Form& form, std::vector<AnchorDoc> anchors)
        : QObject(&form), m_form(form), m_anchors(std::move(anchors)) {
        showNameAndType();
        inspectPlacement(form);
        showActions();
        showTags();
        showData();
        showOverrides();
        if (m_anchors.size() == 1) showPoints(m_anchors.front());
    }

private:
    void change(const QString& name, const std::function<AnchorChange(const AnchorDoc&)>& changeFor) {
        m_form.edit(name, [&](EditBuilder& builder) {
            for (const AnchorDoc& anchor : m_anchors)
                if (!builder.change(anchor.id, changeFor(anchor)))
                    throw FileError("That name is empty, or another anchor has it.");
        });
    }

    template <class Test>
    std::size_t countWhere(const Test& test) const {
        return std::size_t(std::count_if(m_anchors.begin(), m_anchors.end(), test));
    }

    void showNameAndType() {
        const AnchorDoc& first = m_anchors.front();
        if (m_anchors.size() > 1) {
            m_form.note(counted(m_anchors.size(), "anchor"));
        } else {
            m_form.note(readableName(first) + (first.height > 0 ? ", " + shownMetres(first.height) + " up" : "") +
                        (first.body.empty() ? "" : ", on the body '" + first.body + "'"));
            m_form.text("Name", first.id, {}, [this](const std::string& id) {
                change("Rename", [&](const AnchorDoc&) { return AnchorChange{.id = id}; });
            });
        }
        QStringList types;
        for (const AnchorType& type : m_form.host.bench.tile().doc.profile.types) types << qt(type.name);
        const bool isOneType = countWhere([&](const AnchorDoc& a) { return a.type == first.type; }) == m_anchors.size();
        m_form.choice("Type", types, isOneType ? qt(first.type) : "", [this, types](int i) {
            change("Change type", [&](const AnchorDoc&) { return AnchorChange{.type = types[i].toStdString()}; });
        });
    }

    void showActions() {
        for (std::size_t bit = 0; bit < kActionNames.size(); ++bit) {
            const std::size_t have = countWhere([&](const AnchorDoc& a) { return (a.actions >> bit & 1) != 0; });
            m_form.flag(bit == 0 ? "Actions" : "", qt(kActionNames[bit]), stateOfCount(have, m_anchors.size()),
                        [this, bit](bool on) {
                            change("Change actions", [&](const AnchorDoc& a) {
                                return AnchorChange{.actions =
                                                        Actions(on ? a.actions | 1 << bit : a.actions & ~(1 << bit))};
                            });
                        });
        }
    }

    /// Each anchor keeps its other tags.
    void setTags(const std::vector<std::string>& tags, bool on) {
        change(on ? "Add tags" : "Remove tag", [&](const AnchorDoc& anchor) {
            std::vector<std::string> own = anchor.tags;
            for (const std::string& tag : tags) {
                if (!on)
                    std::erase(own, tag);
                else if (std::find(own.begin(), own.end(), tag) == own.end())
                    own.push_back(tag);
            }
            return AnchorChange{.tags = own};
        });
    }

    void showTags() {
        m_form.heading("Tags");
        std::map<std::string, std::size_t> counts;
        for (const AnchorDoc& anchor : m_anchors)
            for (const std::string& tag : std::set(anchor.tags.begin(), anchor.tags.end())) ++counts[tag];
        for (const auto& [tag, count] : counts)
            m_form.flag("", qt(tag), stateOfCount(count, m_anchors.size()),
                        [this, name = tag](bool on) { setTags({name}, on); });
        m_form.text("Add tags", "", "crumbling, wet", [this](const std::string& text) {
            std::vector<std::string> tags;
            for (const QString& tag : qt(text).split(','))
                if (!tag.trimmed().isEmpty()) tags.push_back(tag.trimmed().toStdString());
            if (!tags.empty()) setTags(tags, true);
        });
    }

    void changeData(const std::function<void(DataFields&)>& update) {
        change("Change data", [&](const AnchorDoc& anchor) {
            DataFields fields = fieldsOfData(anchor.data);
            update(fields);
            return AnchorChange{.data = dataOfFields(fields)};
        });
    }

    void showData() {
        m_form.heading("Data for the game");
        std::map<std::string, std::multiset<std::string>> values;
        for (const AnchorDoc& anchor : m_anchors)
            for (const auto& [name, value] : fieldsOfData(anchor.data)) values[name].insert(value);
        for (const auto& [field, all] : values) {
            const std::string name = field;
            const bool isCommon = all.count(*all.begin()) == m_anchors.size();
            m_form.text(
                qt(name), isCommon ? std::optional(typedOfJson(*all.begin())) : std::nullopt, "a word or a number",
                [this, name](const std::string& typed) {
                    changeData([&](DataFields& fields) { fields[name] = jsonOfTyped(typed); });
                },
                [this, name] { changeData([&](DataFields& fields) { fields.erase(name); }); });
        }
        m_form.text("Add field", "", "its name, such as sound", [this](const std::string& name) {
            m_form.awaitedField = qt(name);
            if (!name.empty()) changeData([&](DataFields& fields) { fields.try_emplace(name, "\"\""); });
        });
    }

    void showOverrides() {
        std::vector<Overrides> all;
        all.reserve(m_anchors.size());
        for (const AnchorDoc& anchor : m_anchors) all.push_back(anchor.overrides);
        m_form.overrides(all, [this](const std::string& key, std::optional<double> value) {
            change("Change overrides", [&](const AnchorDoc& anchor) {
                Overrides own = anchor.overrides;
                if (value)
                    own[key] = *value;
                else
                    own.erase(key);
                return AnchorChange{.overrides = own};
            });
        });
    }

    void showPoints(const AnchorDoc& anchor) {
        const Curve curve = curveInLevel(m_form.host.bench.tile().doc, anchor);
        if (curve.points.size() < 2) return;
        m_form.heading("Points");
        for (std::size_t i = 0; i < curve.points.size(); ++i)
            m_form.point(QString("Point %1").arg(i + 1), curve.points[i], [this, id = anchor.id, curve, i](Vec3 to) {
                Curve moved = curve;
                moved.points[i] = to;
                m_form.edit("Move point", [&](EditBuilder& b) { b.reshape(id, moved); });
            });
    }

    Form& m_form;
    std::vector<AnchorDoc> m_anchors;
};

} // namespace

void inspectAnchors(Form& form, const std::vector<AnchorDoc>& anchors) {
    new AnchorPage(form, anchors);
    std::set<bool> pins;
    for (const AddEdit& add : form.host.document().edits().add)
        if (!add.setFor.empty() && std::ranges::count(anchors, add.id, &AnchorDoc::id) > 0) pins.insert(add.isPinned);
    if (pins.empty()) return;
    const Qt::CheckState state = pins.size() > 1       ? Qt::PartiallyChecked
                                 : pins.contains(true) ? Qt::Checked
                                                       : Qt::Unchecked;
    form.flag("", "Pinned", state, [&form](bool on) {
        form.edit("Pin", [&](EditBuilder& b) { b.pin(form.host.document().selection(), on); });
    });
}

} // namespace piton
