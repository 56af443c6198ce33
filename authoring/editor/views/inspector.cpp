// The properties of the selection. A field that several anchors disagree on is shown blank, and setting it sets them
// all.
#include "authoring/editor/views/panels.hpp"
#include "formats/text.hpp"
#include "runtime/profile/keys.hpp"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

#include <numeric>

namespace piton {
namespace {

class Inspector : public QScrollArea {
public:
    explicit Inspector(const PanelHost& host) : m_host(host), m_document(host.document()) {
        setWidgetResizable(true);
        setFrameShape(QFrame::NoFrame);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        connect(&m_document, &Document::selectionChanged, this, &Inspector::rebuild);
    }

private:
    void rebuild() {
        const QWidget* focused = QApplication::focusWidget();
        const QString focusedName = focused && isAncestorOf(focused) ? focused->objectName() : QString();
        // The old page is deleted later, since one of its fields may be sending the signal that led here.
        if (QWidget* old = takeWidget()) {
            old->hide();
            old->deleteLater();
        }
        m_page = new QWidget;
        m_form = new QFormLayout(m_page);
        m_anchors.clear();
        const Selection& selection = m_document.selection();
        for (const Item& item : selection)
            if (const AnchorDoc* anchor = item.kind == Item::Anchor ? m_host.bench.tile().doc.find(item.id) : nullptr)
                m_anchors.push_back(*anchor);
        if (!m_anchors.empty())
            showAnchors();
        else if (selection.size() == 1)
            showItem(*selection.begin());
        else
            note(selection.empty() ? "Nothing is selected. Click an anchor or a mesh, or point at any edge to see what "
                                     "can be done there."
                                   : counted(selection.size(), "item"));
        setWidget(m_page);
        if (QWidget* field = focusedName.isEmpty() ? nullptr : m_page->findChild<QWidget*>(focusedName))
            field->setFocus();
    }

    void note(const std::string& text) {
        auto* label = new QLabel(qt(text));
        label->setTextFormat(Qt::PlainText);
        label->setWordWrap(true);
        m_form->addRow(label);
    }

    void edit(const QString& name, const std::function<void(EditBuilder&)>& change) {
        if (m_page != widget()) return; // The page is still being built, so this is not the user.
        try {
            EditBuilder builder = m_document.builder();
            change(builder);
            builder.requireValid();
            if (builder.made.empty()) builder.made = m_document.selection();
            m_document.commit(name, builder);
        } catch (const FileError& error) {
            m_host.tell(error.what());
        }
    }

    void changeAnchors(const QString& name, const std::function<AnchorChange(const AnchorDoc&)>& changeFor) {
        edit(name, [&, anchors = m_anchors](EditBuilder& builder) {
            for (const AnchorDoc& anchor : anchors)
                if (!builder.change(anchor.id, changeFor(anchor)))
                    throw FileError("That name is empty, or another anchor has it.");
        });
    }

    /// The value that `read` gives for every selected anchor, or none if they differ.
    template <class Read>
    std::optional<std::string> commonValue(const Read& read) const {
        const std::string first = read(m_anchors.front());
        return std::all_of(m_anchors.begin(), m_anchors.end(), [&](const AnchorDoc& a) { return read(a) == first; })
                   ? std::optional(first)
                   : std::nullopt;
    }

    void textField(const QString& label, const std::optional<std::string>& value, const QString& example,
                   const std::function<void(const std::string&)>& set) {
        auto* field = new QLineEdit(qt(value.value_or("")));
        field->setObjectName(label);
        field->setPlaceholderText(value ? example : "(several)");
        field->setCursorPosition(0);
        connect(field, &QLineEdit::editingFinished, this, [field, set, page = m_page, this] {
            if (field->isModified() && page == m_page) {
                field->setModified(false);
                set(field->text().trimmed().toStdString());
            }
        });
        m_form->addRow(label, field);
    }

    void choiceField(const QString& label, const QStringList& choices, const QString& value,
                     const std::function<void(int)>& set) {
        auto* field = new QComboBox;
        field->setObjectName(label);
        field->addItems(choices);
        field->setCurrentIndex(int(choices.indexOf(value)));
        connect(field, &QComboBox::activated, this, set);
        m_form->addRow(label, field);
    }

    void flagField(const QString& label, const QString& text, Qt::CheckState state,
                   const std::function<void(bool)>& set) {
        auto* field = new QCheckBox(text);
        field->setObjectName(text);
        field->setCheckState(state);
        connect(field, &QCheckBox::clicked, this, [set, state] { set(state != Qt::Checked); });
        m_form->addRow(label, field);
    }

    static Overrides overridesIn(const std::string& text) {
        return text.empty() ? Overrides{} : readOverrides(JsonFile(text, "the overrides").root());
    }
    static std::string textOf(const Overrides& overrides) { return overrides.empty() ? "" : toJson(overrides).text(); }

    void showAnchors() {
        const AnchorDoc& first = m_anchors.front();
        if (m_anchors.size() > 1)
            note(counted(m_anchors.size(), "anchor"));
        else
            textField("Name", first.id, {}, [this](const std::string& id) {
                changeAnchors("Rename", [&](const AnchorDoc&) { return AnchorChange{.id = id}; });
            });
        QStringList types;
        for (const AnchorType& type : m_host.bench.tile().doc.profile.types) types << qt(type.name);
        choiceField("Type", types, qt(commonValue([](const AnchorDoc& a) { return a.type; }).value_or("")),
                    [this, types](int i) {
                        changeAnchors("Change type",
                                      [&](const AnchorDoc&) { return AnchorChange{.type = types[i].toStdString()}; });
                    });
        showActions();
        showTags();
        showDataAndOverrides();
        if (m_anchors.size() == 1) showSummary(first);
    }

    void showActions() {
        for (std::size_t bit = 0; bit < kActionNames.size(); ++bit) {
            const auto has = commonValue([&](const AnchorDoc& a) { return std::to_string(a.actions >> bit & 1); });
            Qt::CheckState state = Qt::PartiallyChecked;
            if (has) state = *has == "1" ? Qt::Checked : Qt::Unchecked;
            flagField(bit == 0 ? "Actions" : "", qt(kActionNames[bit]), state, [this, bit](bool on) {
                changeAnchors("Change actions", [&](const AnchorDoc& a) {
                    return AnchorChange{.actions = Actions(on ? a.actions | 1 << bit : a.actions & ~(1 << bit))};
                });
            });
        }
    }

    void showTags() {
        const auto tagsOf = [](const AnchorDoc& a) {
            return std::accumulate(
                a.tags.begin(), a.tags.end(), std::string(),
                [](const std::string& all, const std::string& tag) { return all + (all.empty() ? "" : ", ") + tag; });
        };
        textField("Tags", commonValue(tagsOf), "crumbling, wet", [this](const std::string& text) {
            std::vector<std::string> tags;
            for (const QString& tag : qt(text).split(',', Qt::SkipEmptyParts))
                tags.push_back(tag.trimmed().toStdString());
            changeAnchors("Change tags", [&](const AnchorDoc&) { return AnchorChange{.tags = tags}; });
        });
    }

    void showDataAndOverrides() {
        textField("Data", commonValue([](const AnchorDoc& a) { return a.data; }), R"({"sound": "wood"})",
                  [this](const std::string& text) {
                      changeAnchors("Change data", [&](const AnchorDoc&) {
                          return AnchorChange{.data = text.empty() ? "" : JsonFile(text, "the data").root().dump()};
                      });
                  });
        textField("Overrides", commonValue([](const AnchorDoc& a) { return textOf(a.overrides); }),
                  R"({"climb.speed": 0.5})", [this](const std::string& text) {
                      changeAnchors("Change overrides",
                                    [&](const AnchorDoc&) { return AnchorChange{.overrides = overridesIn(text)}; });
                  });
    }

    void showSummary(const AnchorDoc& anchor) {
        note(std::string(anchor.placed ? "A placed " : "A baked ") +
             std::string(kShapeNames[std::size_t(anchor.curve.shape())]) + ", " +
             formatNumber(rounded(flatten(anchor.curve).back().along, 100)) + " m long" +
             (anchor.height > 0 ? ", " + formatNumber(anchor.height) + " m up" : "") +
             (anchor.body.empty() ? "." : ", on the body '" + anchor.body + "'."));
    }

    void showNode(const std::string& id) {
        const Level& level = m_host.bench.tile().terrain->level;
        const auto part = std::find_if(level.parts.begin(), level.parts.end(),
                                       [&](const Part& p) { return !p.isContext && level.nodes[p.node].id == id; });
        // The names of Role's values.
        const QStringList roles{"Gets anchors", "Only blocks", "Ignored", "Climbable surface"};
        note("The mesh '" + id + "'");
        choiceField("Role", roles, roles[int(part == level.parts.end() ? Role::Ignore : part->role)],
                    [this, id](int i) { edit("Change role", [&](EditBuilder& b) { b.setRole(id, Role(i)); }); });
        flagField("", "Moving body", level.findGroup(id) ? Qt::Checked : Qt::Unchecked,
                  [this, id](bool on) { edit("Mark body", [&](EditBuilder& b) { b.setBody(id, on); }); });
    }

    void showVolume(std::size_t i) {
        constexpr double kSmallestSide = 0.01; // Metres: the least that two decimals can show.
        constexpr double kLargestSide = 1e4;
        const NoClimbBox box = m_document.edits().volumes[i].box;
        textField("Name", box.id, {}, [this, i](const std::string& id) {
            edit("Rename", [&](EditBuilder& b) { b.edits.volumes[i].box.id = id; });
        });
        for (const auto& [label, part] : {std::pair{"Width", &Vec3::x}, {"Height", &Vec3::y}, {"Depth", &Vec3::z}}) {
            QDoubleSpinBox* field =
                makeSpinBox(kSmallestSide, kLargestSide, 2, "m", [this, i, axis = part](double size) {
                    edit("Resize", [&](EditBuilder& b) { b.edits.volumes[i].box.size.*axis = size; });
                });
            field->setObjectName(label);
            field->setValue(box.size.*part);
            m_form->addRow(label, field);
        }
        QDoubleSpinBox* yaw = makeSpinBox(-360, 360, 1, "°", [this, i](double turn) {
            edit("Turn", [&](EditBuilder& b) { b.edits.volumes[i].box.yaw = turn; });
        });
        yaw->setObjectName("Turn");
        yaw->setValue(box.yaw);
        m_form->addRow("Turn", yaw);
    }

    void showItem(const Item& item) {
        const Edits& edits = m_document.edits();
        const std::size_t i = item.index;
        if (item.kind == Item::Node) showNode(item.id);
        if (item.kind == Item::Volume && i < edits.volumes.size()) showVolume(i);
        if (item.kind == Item::Start && i < edits.starts.size())
            note("The start '" + edits.starts[i].id + "'. Reach is worked out from the starts.");
        if (item.kind == Item::Removal && i < edits.remove.size()) {
            auto* restore = new QPushButton("Restore");
            connect(restore, &QPushButton::clicked, this,
                    [this, item] { edit("Restore", [&](EditBuilder& b) { b.erase({item}); }); });
            note("A deleted anchor: " + edits.remove[i].target.label());
            m_form->addRow(restore);
        }
        if (item.kind == Item::Link && i < edits.links.size()) {
            note("From " + edits.links[i].from.label() + " to " + edits.links[i].to.label());
            flagField("", "Forbidden", edits.links[i].forbid ? Qt::Checked : Qt::Unchecked, [this, i](bool on) {
                edit("Forbid link", [&](EditBuilder& b) { b.edits.links[i].forbid = on; });
            });
            textField("Overrides", textOf(edits.links[i].overrides), R"({"climb.leapSide": 4})",
                      [this, i](const std::string& text) {
                          edit("Change overrides",
                               [&](EditBuilder& b) { b.edits.links[i].overrides = overridesIn(text); });
                      });
        }
        if (item.kind == Item::Route && i < edits.routes.size()) {
            textField("Name", edits.routes[i].id, {}, [this, i](const std::string& id) {
                edit("Rename", [&](EditBuilder& b) {
                    b.edits.routes[i].id = id;
                    readEdits(JsonFile(writeEdits(b.edits), "the edits")); // Throws if the name is not valid.
                });
            });
            flagField("", "Must be reachable", edits.routes[i].reachable ? Qt::Checked : Qt::Unchecked,
                      [this, i](bool on) {
                          edit("Change route", [&](EditBuilder& b) { b.edits.routes[i].reachable = on; });
                      });
        }
    }

    PanelHost m_host;
    Document& m_document;
    QWidget* m_page = nullptr;
    QFormLayout* m_form = nullptr;
    std::vector<AnchorDoc> m_anchors;
};

} // namespace

QWidget* makeInspector(const PanelHost& host) {
    return new Inspector(host);
}

} // namespace piton
