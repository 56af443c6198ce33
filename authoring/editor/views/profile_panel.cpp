// The profile: its settings in groups, and its files.
#include "authoring/editor/model/naming.hpp"
#include "authoring/editor/views/measure_diagram.hpp"
#include "authoring/editor/views/panels.hpp"
#include "formats/key_help.hpp"

#include <QtWidgets>

namespace piton {
namespace {

constexpr const char* kProfileFiles = "Profiles (*.json)";

void changeSetting(const PanelHost& host, const ProfileKey& key, double value) {
    Edits edits = host.document().edits();
    edits.profile.settings[std::string(key.name)] = value;
    // In a file, to name a setting of an ability turns that on, unless its flag is there too.
    if (const ProfileKey* flag = findKey(switchOf(std::string(key.name))))
        edits.profile.settings.emplace(flag->name, flag->get(host.bench.tile().doc.profile));
    const std::string fault = findFault(patched(host.bench.tile().doc.profile, edits.profile));
    if (fault.empty()) {
        host.document().commit("Change " + qt(key.name), edits, host.document().selection());
    } else {
        host.tell(qt(fault) + ".");
        Q_EMIT host.document().editsChanged(); // Puts the old value back in the field.
    }
}

Profile profileInFile(const Path& file) {
    Recipe recipe{.flags = {.profile = file.string()}};
    return recipe.loadProfile();
}

class ProfilePanel : public QWidget {
public:
    explicit ProfilePanel(const PanelHost& host) : m_host(host), m_diagram(new MeasureDiagram(host.bench)) {
        auto* layout = new QVBoxLayout(this);
        auto* help = new QHBoxLayout;
        layout->setContentsMargins(4, 4, 4, 4);
        layout->addLayout(makeFileRow());
        layout->addWidget(m_comparison);
        layout->addWidget(m_search);
        layout->addWidget(inScrollArea(makeGroups()), 1);
        layout->addLayout(help);
        help->addWidget(m_diagram);
        help->addWidget(m_help, 1);
        m_help->setObjectName("settingHelp");
        m_help->setAlignment(Qt::AlignTop);
        m_help->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        m_comparison->setObjectName("comparison");
        m_comparison->hide();
        m_search->setObjectName("settingSearch");
        m_search->setPlaceholderText("Search the settings");
        m_search->setClearButtonEnabled(true);
        connect(m_search, &QLineEdit::textChanged, this, &ProfilePanel::filter);
        connect(&host.document(), &Document::opened, this, [this] { compareWith({}); });
        connect(&host.document(), &Document::editsChanged, this, &ProfilePanel::showValues);
        connect(&host.document(), &Document::baked, this, [this] {
            showValues();
            compareWith(m_compared);
        });
        m_comparing.onFailure = [this](const std::string& message) { present({.summary = message + "."}); };
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() != QEvent::Enter && event->type() != QEvent::FocusIn) return false;
        for (const Row& row : m_rows) {
            if (watched != row.label && watched != row.field.widget) continue;
            m_help->setText(qt(helpOf(*row.key).meaning) + "\n" + qt(row.key->name));
            m_diagram->showKey(*row.key);
        }
        return false;
    }

private:
    struct Row {
        const ProfileKey* key;
        QLabel* label;
        SettingField field;
        QGroupBox* group;
    };

    QLayout* makeFileRow() {
        m_files = makeComboBox({}, [this](int i) { switchTo(m_files->itemData(i).toString().toStdString()); });
        m_files->setObjectName("profileFile");
        auto* menu = new QMenu(this);
        const auto add = [&](const QString& text, const std::function<void()>& act) {
            menu->addAction(text, this, act)->setObjectName(QString(text).remove(u'…'));
        };
        add("Open a profile…", [this] {
            if (const Path file = m_host.askFile("Open a profile", kProfileFiles, false); !file.empty()) switchTo(file);
        });
        add("Save the profile as…", [this] { saveAs(m_host.askFile("Save the profile", kProfileFiles, true)); });
        add("Compare with a profile…", [this] { compareWith(m_host.askFile("Compare with", kProfileFiles, false)); });
        add("Stop comparing", [this] { compareWith({}); });
        add("Reset changed settings", [this] {
            Edits edits = m_host.document().edits();
            edits.profile.settings.clear();
            m_host.document().commit("Reset profile", edits, m_host.document().selection());
        });
        auto* button = new QPushButton("Profiles");
        menu->setObjectName("profiles");
        menu->setTitle("Profiles");
        button->setMenu(menu);
        auto* row = new QHBoxLayout;
        row->addWidget(m_files, 1);
        row->addWidget(button);
        return row;
    }

    QWidget* makeGroups() {
        auto* page = new QWidget;
        auto* layout = new QVBoxLayout(page);
        layout->setContentsMargins({});
        std::map<std::string, QGroupBox*> groups;
        for (const ProfileKey& key : profileKeys()) {
            QGroupBox*& group = groups[groupLabelOf(key)];
            if (!group) {
                group = new QGroupBox(qt(groupLabelOf(key)));
                group->setLayout(new QFormLayout);
                layout->addWidget(group);
            }
            const auto set = [host = m_host, &key](double value) { changeSetting(host, key, value); };
            const Row& row =
                m_rows.emplace_back(Row{&key, new QLabel(qt(labelOf(key))), makeSettingField(key, set), group});
            row.label->setMinimumWidth(140);
            static_cast<QFormLayout*>(group->layout())->addRow(row.label, row.field.widget);
            row.label->installEventFilter(this);
            row.field.widget->installEventFilter(this);
        }
        layout->addStretch();
        return page;
    }

    void filter() {
        const QStringList words = m_search->text().split(' ', Qt::SkipEmptyParts);
        std::map<QGroupBox*, bool> hasRows;
        for (const Row& row : m_rows) {
            const QString text = row.group->title() + " " + row.label->text() + " " + row.field.widget->toolTip();
            const bool matches = std::all_of(words.begin(), words.end(), [&](const QString& word) {
                return text.contains(word, Qt::CaseInsensitive);
            });
            static_cast<QFormLayout*>(row.group->layout())->setRowVisible(row.label, matches);
            hasRows[row.group] = hasRows[row.group] || matches;
        }
        for (const auto& [group, isShown] : hasRows) group->setVisible(isShown);
    }

    /// A setting that this level's edits override is shown bold.
    void showValues() {
        const Overrides& own = m_host.document().edits().profile.settings;
        for (const Row& row : m_rows) {
            const auto changed = own.find(row.key->name);
            row.field.show(changed == own.end() ? row.key->get(m_host.bench.tile().doc.profile) : changed->second);
            QFont font = row.label->font();
            font.setBold(changed != own.end());
            row.label->setFont(font);
        }
        m_diagram->update();
        showFiles();
    }

    void showFiles() {
        const Recipe& recipe = m_host.document().recipe();
        const std::string inUse = recipe.edits.import.profile.empty() ? "" : recipe.settings().profile;
        if (!inUse.empty()) m_known.insert(inUse);
        for (const auto& [name, file] : recipe.moreProfiles) m_known.insert(file);
        m_files->clear();
        m_files->addItem(recipe.projectSettings.profile.empty() ? "Piton's defaults" : "The project's", "");
        for (const std::string& file : m_known) m_files->addItem(qt(Path(file).filename().string()), qt(file));
        m_files->setCurrentIndex(m_files->findData(qt(inUse)));
    }

    /// `takesChanges` says that the file has this level's changes to the profile in it, so the edits need them no more.
    void switchTo(const Path& file, bool takesChanges = false) try {
        if (!file.empty()) profileInFile(file);
        Edits edits = m_host.document().edits();
        edits.import.profile = file.empty() ? "" : relativeTo(m_host.document().recipe().editsPath, file);
        if (takesChanges) edits.profile = {};
        m_host.document().commit("Switch profile", edits, {});
    } catch (const FileError& error) {
        m_host.tell(error.what());
    }

    void saveAs(const Path& file) try {
        if (file.empty()) return;
        Recipe recipe = m_host.document().recipe();
        writeFile(file, fileHeader("profile").addMembers(toJson(recipe.loadProfile(), 1)).text() + "\n",
                  Durability::HandWork);
        switchTo(file, true);
    } catch (const FileError& error) {
        m_host.tell(error.what());
    }

    void compareWith(Path file) {
        m_compared = std::move(file);
        m_comparing.cancel();
        if (m_compared.empty() && m_comparison->isHidden()) return;
        present({.summary = m_compared.empty() ? "" : "Comparing…"});
        if (m_compared.empty()) return;
        const Document& document = m_host.document();
        m_comparing.start([this, file = m_compared, tile = document.tile(),
                           ground = document.groundwork()](const Progress& progress) -> std::function<void()> {
            waitForQuiet(progress);
            const Paint paint =
                paintDifference(worldOf(*tile, *ground), profileInFile(file), file.filename().string(), progress);
            return [this, paint] { present(paint); };
        });
    }

    void present(const Paint& paint) {
        m_comparison->setText(qt(paint.summary));
        m_comparison->setVisible(!paint.summary.empty());
        if (m_host.viewport) m_host.viewport->notes.difference = paint;
        m_host.refreshView();
    }

    PanelHost m_host;
    MeasureDiagram* m_diagram;
    QComboBox* m_files = nullptr;
    QLineEdit* m_search = new QLineEdit;
    QLabel* m_help = makeNote("Point at a setting to see what it measures.");
    QLabel* m_comparison = makeNote();
    std::vector<Row> m_rows;
    std::set<std::string> m_known; ///< The profile files to switch between.
    Path m_compared;
    Background m_comparing;
};

} // namespace

QWidget* makeProfilePanel(const PanelHost& host) {
    return new ProfilePanel(host);
}

} // namespace piton
