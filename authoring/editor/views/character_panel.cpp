// Who plays the character, which of its joints are which bones, and which animation plays for what.
#include "authoring/editor/views/panels.hpp"
#include "authoring/import/character/read_avatar.hpp"
#include "formats/rig_update.hpp"
#include "formats/text.hpp"
#include "piton/animation.hpp"

#include <QtWidgets>

namespace piton {
namespace {

constexpr const char* kCharacterFiles = "Characters (*.glb *.gltf *.fbx *.dae *.vrm *.bvh *.avatar);;All files (*)";

class CharacterPanel : public QWidget {
public:
    explicit CharacterPanel(const PanelHost& host) : m_host(host), m_performer(host.bench.performer) {
        auto* layout = new QVBoxLayout(this);
        auto* buttons = new QHBoxLayout;
        layout->setContentsMargins(4, 4, 4, 4);
        layout->addWidget(m_name);
        layout->addLayout(buttons);
        layout->addWidget(m_tabs, 1);
        m_name->setObjectName("characterName");
        const auto add = [&](const QString& text, const char* name, const std::function<void()>& act) {
            auto* button = new QPushButton(text);
            button->setObjectName(name);
            connect(button, &QPushButton::clicked, this, act);
            buttons->addWidget(button);
        };
        add("Choose…", "chooseCharacter", [this] {
            if (const Path file = m_host.askFile("Choose a character", kCharacterFiles, false); !file.empty())
                choose(file, {});
        });
        add("Add clips…", "addClips", [this] {
            std::vector<Path> clips = m_performer.clips();
            clips.push_back(m_host.askFile("Take the animations of", kCharacterFiles, false));
            if (!clips.back().empty()) choose(m_performer.path(), clips);
        });
        add("Mannequin", "useMannequin", [this] { choose({}, {}); });
        connect(&host.document(), &Document::opened, this, &CharacterPanel::rebuild);
        connect(&host.document(), &Document::baked, this, &CharacterPanel::showClips);
    }

private:
    bool choose(const Path& file, const std::vector<Path>& clips) {
        bool isChosen = true;
        try {
            m_performer.choose(file, clips);
            m_host.bench.view.mannequin = true;
        } catch (const FileError& error) {
            m_host.tell(error.what());
            isChosen = false;
        }
        rebuild();
        m_host.refreshView();
        return isChosen;
    }

    void rebuild() {
        const std::shared_ptr<const Avatar> avatar = m_host.bench.avatar();
        const std::string name = m_performer.path().empty() ? "The mannequin" : m_performer.path().filename().string();
        m_name->setText(qt(name + ": " + counted(avatar->skeleton.joints().size(), "joint") + ", " +
                           counted(avatar->animations.size(), "animation")));
        const int shown = m_tabs->currentIndex();
        // Later, since one of their lists may be sending the signal that led here.
        while (QWidget* page = m_tabs->widget(0)) {
            m_tabs->removeTab(0);
            page->setParent(nullptr);
            page->deleteLater();
        }
        m_tabs->addTab(inScrollArea(makeClips(*avatar)), "Clips");
        m_tabs->addTab(inScrollArea(makeBones(avatar->skeleton)), "Bones");
        m_tabs->setCurrentIndex(shown);
        showClips();
    }

    QWidget* makeBones(const Skeleton& skeleton) {
        auto* page = new QWidget;
        auto* form = new QFormLayout(page);
        QStringList joints{""};
        for (const Joint& joint : skeleton.joints()) joints << qt(joint.name);
        for (std::size_t i = 0; i < kBoneCount; ++i) {
            QComboBox* field =
                makeComboBox(joints, [this, i, joints](int joint) { setBone(Bone(i), joints[joint].toStdString()); });
            const std::optional<std::uint16_t> joint = skeleton.bones()[i];
            field->setObjectName("bone " + qt(nameOf(Bone(i))));
            field->setCurrentIndex(joint ? *joint + 1 : 0);
            form->addRow(qt(nameOf(Bone(i))), field);
        }
        page->setEnabled(!m_performer.path().empty() && m_performer.path() != kMannequinName &&
                         !isCookedAvatar(m_performer.path()));
        return page;
    }

    /// Writes it to the rig file beside the character, where the command line finds it too.
    void setBone(Bone bone, const std::string& joint) try {
        std::string quoted;
        appendJson(quoted, std::string_view(joint));
        updateRigFile(rigPathOf(m_performer.path()), "bones", std::string(nameOf(bone)), quoted,
                      [&] { return choose(Path(m_performer.path()), std::vector(m_performer.clips())); });
    } catch (const FileError& error) {
        m_host.tell(error.what());
    }

    QWidget* makeClips(const Avatar& avatar) {
        auto* page = new QWidget;
        auto* form = new QFormLayout(page);
        QStringList names{"(by its name)", "none"};
        for (const Animation& animation : avatar.animations) names << qt(animation.name);
        m_clips.clear();
        for (std::size_t i = 0; i < kCycleCount; ++i) {
            QComboBox* field = makeComboBox(names, [this, i, names](int chosen) {
                Edits edits = m_host.document().edits();
                if (chosen == 0)
                    edits.profile.animations.erase(Cycle(i));
                else
                    edits.profile.animations[Cycle(i)] = names[chosen].toStdString();
                m_host.document().commit("Choose clip", edits, m_host.document().selection());
            });
            field->setObjectName("clip " + qt(nameOf(Cycle(i))));
            form->addRow(qt(nameOf(Cycle(i))), field);
            m_clips.push_back(field);
        }
        return page;
    }

    void showClips() {
        const std::shared_ptr<const Avatar> avatar = m_host.bench.avatar();
        for (std::size_t i = 0; i < m_clips.size(); ++i) {
            const Animation* named = findAnimation(avatar->animations, Profile{}, Cycle(i));
            m_clips[i]->setItemText(0, named ? qt(named->name) + " (by its name)" : "(no name fits)");
            m_clips[i]->setCurrentIndex(
                std::max(0, m_clips[i]->findText(qt(m_host.bench.tile().doc.profile.animations[i]))));
        }
    }

    PanelHost m_host;
    Performer& m_performer;
    QLabel* m_name = makeNote();
    QTabWidget* m_tabs = new QTabWidget;
    std::vector<QComboBox*> m_clips; ///< By Cycle.
};

} // namespace

QWidget* makeCharacterPanel(const PanelHost& host) {
    return new CharacterPanel(host);
}

} // namespace piton
