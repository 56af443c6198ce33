// An open level: its hand edits, their bake, the selection, and the files. It needs an event loop, but no window.
#pragma once
#include "authoring/editor/model/background.hpp"
#include "authoring/editor/model/groundwork.hpp"
#include "authoring/editor/model/operations.hpp"
#include "authoring/editor/model/recovery.hpp"
#include "authoring/routes/links_across.hpp"
#include "authoring/validate/finding.hpp"

#include <QFileSystemWatcher>
#include <QTimer>
#include <QUndoStack>

namespace piton {

class Document : public QObject {
    Q_OBJECT

public:
    /// `recovery` is the folder for autosaves.
    explicit Document(Path recovery);

    /// Opens a level or a graph, in the background, with the `others` of its world beside it. If that fails, the
    /// current level stays open. Until then it cannot be edited.
    void open(const Path& path, const ImportSettings& flags = {}, const std::vector<Path>& others = {});
    /// Asked before a level that seems to be in another unit is baked. If it is not set, the level is baked as it is.
    std::function<bool(const ScaleInDoubt&)> takesLikelyScale;
    bool isOpening() const { return m_isOpening && m_baking.isBusy(); }
    bool isOpen() const { return m_tile != nullptr; }
    Background& baking() { return m_baking; }
    void rebake(bool reimport = false);

    /// The last bake. While another runs, its `recipe.edits` are older than `edits()`.
    const std::shared_ptr<const Tile>& tile() const { return m_tile; }
    const std::shared_ptr<const Groundwork>& groundwork() const { return m_groundwork; }
    /// Found in the background after each bake.
    const std::vector<LinkAcross>& linksAcross() const { return m_linksAcross; }
    const Edits& edits() const { return m_recipe.edits; }
    const Recipe& recipe() const { return m_recipe; }
    /// Only the findings that are quick to check: orphaned edits, import warnings, and faults of hand-placed anchors.
    const std::vector<Finding>& findings() const { return m_findings; }

    const Selection& selection() const { return m_selection; }
    void select(Selection selection);

    /// Whether new edits apply to every instance of a mesh, or only to the node that they are made on.
    bool everyInstance = false;
    EditBuilder builder() const { return {*m_tile, edits(), everyInstance}; }
    /// Applies edits as one undo step. Commits with the same `gesture` other than 0 merge into one, as in a drag.
    void commit(const QString& name, const EditBuilder& builder, int gesture = 0);
    void commit(const QString& name, const Edits& changed, Selection selection, int gesture = 0);
    int newGesture() { return ++m_gestures; }
    QUndoStack& undoStack() { return m_undo; }
    /// Swaps the document's edits and selection with these. Only undo commands call it.
    void exchange(Edits& edits, Selection& selection);

    bool isModified() const;
    /// Merges what somebody else has saved with any unsaved changes. The document does so by itself, a moment later.
    void takeInEditsFile();
    /// Whether the edits file has work that the document lacks, so that saving would overwrite it.
    bool changedOnDisk() const;
    /// Writes the edits now, and the graph as soon as it is baked. Throws a FileError if it cannot.
    void save();
    /// Whether a save still waits for its bake.
    bool owesGraph() const { return m_graphIsOwed; }

    void autosave();
    void discardAutosave();
    struct Recoverable {
        Edits edits;
        bool isOutdated = false; ///< The edits file has been saved since this work began.
    };
    /// The autosaved edits of an editor that was killed before it saved them. Call `recover` or `discardAutosave` next.
    std::optional<Recoverable> recoverable();
    void recover(const Recoverable& work);

Q_SIGNALS:
    void opened();
    /// After each bake, whether of the whole level or of one edit.
    void baked();
    void editsChanged();
    void selectionChanged();
    void linksFound();
    void failed(const QString& message);
    /// Something that the user should know, but need not answer.
    void noticed(const QString& message);

private:
    void bakeInBackground(Recipe recipe, const Path& graph, const std::shared_ptr<const Model>& model,
                          const std::vector<Path>& others, bool isNew, bool mayDoubtScale = false);
    void findLinksAcross();
    void adopt(std::shared_ptr<const Groundwork> groundwork, Tile tile);
    void saveGraph();
    bool followLevel();
    void watchEditsFile();

    Recovery m_recovery;
    Recipe m_recipe;
    std::shared_ptr<const Groundwork> m_groundwork;
    std::shared_ptr<const Tile> m_tile;
    std::vector<Finding> m_findings;
    Selection m_selection;
    std::string m_savedEdits;                 ///< As we would write them, without sightings.
    std::optional<std::string> m_editsOnDisk; ///< As the file had them.
    std::vector<Path> m_others;
    std::vector<LinkAcross> m_linksAcross;
    bool m_graphIsOwed = false, m_needsImport = false, m_isOpening = false, m_isBakeOwed = false;
    bool m_lacksSavedWork = false; ///< Recovered edits have taken the place of newer ones.
    int m_gestures = 0;
    QUndoStack m_undo;
    QFileSystemWatcher m_watcher, m_editsWatcher;
    QTimer m_reloadTimer, m_editsTimer, m_autosaveTimer;
    Background m_baking, m_linking;
};

} // namespace piton
