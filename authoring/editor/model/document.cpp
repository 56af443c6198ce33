#include "authoring/editor/model/document.hpp"

#include "authoring/edits/edited_bake.hpp"
#include "authoring/import/sightings.hpp"
#include "authoring/validate/checks.hpp"
#include "formats/edits_merge.hpp"

#include <utility>

namespace piton {
namespace {

/// An exporter writes in bursts; the level is read once it has been quiet for this long.
constexpr int kQuietMilliseconds = 300;
/// The most work that a crash can lose.
constexpr int kAutosaveMilliseconds = 2000;

class ChangeEdits final : public QUndoCommand {
public:
    ChangeEdits(Document& document, const QString& name, Edits edits, Selection selection, int gesture)
        : QUndoCommand(name), m_document(document), m_edits(std::move(edits)), m_selection(std::move(selection)),
          m_gesture(gesture) {}

    void redo() override { m_document.exchange(m_edits, m_selection); }
    void undo() override { redo(); }
    int id() const override { return m_gesture ? m_gesture : -1; }
    // Nothing to copy: this command has the edits from before the gesture, and the document has the latest.
    bool mergeWith(const QUndoCommand* /*later*/) override { return true; }

private:
    Document& m_document;
    Edits m_edits;
    Selection m_selection;
    int m_gesture;
};

std::optional<std::string> bytesIfAny(const Path& path) {
    return std::filesystem::exists(path) ? std::optional(readFile(path)) : std::nullopt;
}

/// What the edits say. Sightings change with every export, and are no work of the designer's.
std::string contentOf(const Edits& edits) {
    return writeEdits(withoutSightings(edits));
}

/// The quick half of a bake: applies the hand edits to the groundwork.
Tile completed(const Groundwork& ground, Recipe recipe, const Path& graph, const Progress& progress,
               const GraphDoc* previous) {
    checkAgainstProfile(recipe.edits, ground.profile);
    GraphDoc doc = completeGraph(ground.survey, *ground.terrain, ground.profile, recipe.edits, progress, previous);
    return tileOf(std::move(doc), ground.terrain, std::move(recipe), graph);
}

} // namespace

Document::Document(Path recovery) : m_recovery(std::move(recovery)) {
    m_baking.onFailure = [this](const std::string& message) {
        // The user may have discarded the autosave to open a level that then failed. The unsaved changes are
        // still open, so they need an autosave again.
        if (isModified()) autosave();
        // The level that stays open may have been exported again, or had an edit undone, in the meantime.
        if (m_isBakeOwed) rebake();
        Q_EMIT failed(QString::fromStdString(message));
    };
    m_reloadTimer.setSingleShot(true);
    m_autosaveTimer.setSingleShot(true);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, [this] { m_reloadTimer.start(kQuietMilliseconds); });
    connect(&m_reloadTimer, &QTimer::timeout, this, [this] { rebake(true); });
    m_editsTimer.setSingleShot(true);
    for (const auto changed : {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged})
        connect(&m_editsWatcher, changed, this, [this] { m_editsTimer.start(kQuietMilliseconds); });
    connect(&m_editsTimer, &QTimer::timeout, this, &Document::takeInEditsFile);
    connect(&m_autosaveTimer, &QTimer::timeout, this, &Document::autosave);
}

void Document::open(const Path& path, const ImportSettings& flags, const std::vector<Path>& others) {
    m_isOpening = true;
    m_baking.start(
        [=, this, path = std::filesystem::absolute(path).lexically_normal()](const Progress&) -> std::function<void()> {
            const bool isGraph = !isLevelFile(path) && path.extension() == ".json";
            const Recipe recipe = isGraph ? recipeOf(loadGraphDoc(path).level, path) : loadRecipe(path, {}, flags);
            return [=, this] {
                bakeInBackground(recipe, isGraph ? path : graphPathOf(path), {}, others, true, bool(takesLikelyScale));
            };
        });
}

void Document::bakeInBackground(Recipe recipe, const Path& graph, const std::shared_ptr<const Model>& model,
                                const std::vector<Path>& others, bool isNew, bool mayDoubtScale) {
    Recipe original = recipe;
    const std::string saved = contentOf(recipe.edits);
    const auto onDisk = isNew ? bytesIfAny(recipe.editsPath) : std::nullopt;
    // Flags would override what the designer sets here, so they move into the edits, where `piton bake` finds them too.
    const ImportSettings flags = std::exchange(recipe.flags, {});
    recipe.edits.import = flags.withPaths([&](const std::string& path) { return relativeTo(recipe.editsPath, path); })
                              .over(recipe.edits.import);
    m_baking.start([=, this](const Progress& progress) mutable -> std::function<void()> {
        std::shared_ptr<const Groundwork> ground;
        try {
            ground = layGroundwork(recipe, model, others, progress, mayDoubtScale);
        } catch (const ScaleInDoubt& doubt) {
            return [=, this]() mutable {
                if (takesLikelyScale(doubt)) original.flags.scale = doubt.likelyScale;
                bakeInBackground(original, graph, model, others, isNew);
            };
        }
        const auto tile = std::make_shared<Tile>(completed(*ground, recipe, graph, progress, nullptr));
        return [=, this] {
            if (isNew) {
                m_recipe = recipe;
                m_others = others;
                m_isBakeOwed = false;
                m_savedEdits = saved;
                m_editsOnDisk = onDisk;
                m_graphIsOwed = m_lacksSavedWork = false;
                m_selection.clear();
                m_autosaveTimer.stop();
                m_undo.clear();
                watchEditsFile();
                m_editsTimer.start(kQuietMilliseconds); // It may have changed during the bake.
            }
            m_needsImport = false;
            adopt(ground, std::move(*tile));
            if (isNew) Q_EMIT opened();
        };
    });
}

void Document::rebake(bool reimport) {
    if (!isOpen()) return;
    m_needsImport = m_needsImport || reimport;
    m_isBakeOwed = isOpening();
    if (m_isBakeOwed) return;
    m_isOpening = false;
    // An exporter that replaces the file ends the watch on it, and this bake may fail on a file that is half written.
    if (reimport)
        for (const Path& file : m_groundwork->files) m_watcher.addPath(QString::fromStdString(file.string()));
    if (m_needsImport || groundworkKey(edits()) != m_groundwork->key) {
        bakeInBackground(m_recipe, m_tile->path, m_needsImport ? nullptr : m_tile->terrain->level.model, m_others,
                         false);
        return;
    }
    m_baking.cancel();
    try {
        adopt(m_groundwork, completed(*m_groundwork, m_recipe, m_tile->path, {}, &m_tile->doc));
    } catch (const FileError& error) {
        Q_EMIT failed(error.what());
    }
}

void Document::adopt(std::shared_ptr<const Groundwork> groundwork, Tile tile) {
    if (groundwork != m_groundwork) {
        if (!m_watcher.files().isEmpty()) m_watcher.removePaths(m_watcher.files());
        for (const Path& file : groundwork->files) m_watcher.addPath(QString::fromStdString(file.string()));
        if (const std::string profile = tile.recipe.settings().profile; !profile.empty())
            m_watcher.addPath(QString::fromStdString(profile));
    }
    m_groundwork = std::move(groundwork);
    m_tile = std::make_shared<const Tile>(std::move(tile));
    const bool hasFollowed = followLevel();
    m_findings = checkEdits(*m_tile);
    for (const Finding& finding : checkAnchors(*m_tile, true)) m_findings.push_back(finding);
    for (const std::string& warning : m_tile->terrain->level.warnings)
        m_findings.push_back({Code::LevelWarning, warning});
    std::erase_if(m_selection,
                  [&](const Item& item) { return item.kind == Item::Anchor && !m_tile->doc.find(item.id); });
    try {
        if (m_graphIsOwed) saveGraph();
    } catch (const FileError& error) {
        Q_EMIT failed(error.what());
    }
    findLinksAcross();
    Q_EMIT baked();
    Q_EMIT selectionChanged();
    if (!hasFollowed) return;
    Q_EMIT editsChanged();
    Q_EMIT noticed("Nodes were renamed or given new origins. Their edits have followed them.");
}

/// Returns whether any entry has moved.
bool Document::followLevel() {
    const Level& level = m_tile->terrain->level;
    const std::string before = contentOf(edits());
    followSightings(m_recipe.edits, level);
    noteSightings(m_recipe.edits, level);
    return contentOf(edits()) != before;
}

/// The folder tells of a file that is new, or was replaced.
void Document::watchEditsFile() {
    if (const QStringList watched = m_editsWatcher.files() + m_editsWatcher.directories(); !watched.isEmpty())
        m_editsWatcher.removePaths(watched);
    for (const Path& path : {m_recipe.editsPath, m_recipe.editsPath.parent_path()})
        if (std::filesystem::exists(path)) m_editsWatcher.addPath(QString::fromStdString(path.string()));
}

void Document::takeInEditsFile() try {
    watchEditsFile();
    const auto bytes = bytesIfAny(m_recipe.editsPath);
    if (isOpening() || !bytes || bytes == m_editsOnDisk) return;
    const QString name = QString::fromStdString(m_recipe.editsPath.filename().string());
    const bool hadChanges = isModified();
    if (hadChanges && m_lacksSavedWork) {
        Q_EMIT noticed(name + " has changed on disk, and you have unsaved changes too.");
        return;
    }
    const auto read = [&](const std::string& text) { return readEdits(JsonFile(text, m_recipe.editsPath.string())); };
    const Edits theirs = read(*bytes);
    const MergedEdits merged = hadChanges ? mergeEdits(read(m_savedEdits), edits(), theirs) : MergedEdits{theirs};
    m_editsOnDisk = bytes;
    m_savedEdits = contentOf(theirs);
    m_lacksSavedWork = false;
    commit((hadChanges ? "Merge " : "Reload ") + name, merged.edits, {});
    if (isModified())
        autosave();
    else
        m_undo.setClean();
    Q_EMIT noticed(name + " has changed on disk, and was " +
                   (hadChanges ? "merged with your changes." : "read again."));
    std::string conflicts;
    for (const std::string& conflict : merged.conflicts) conflicts += "\n" + conflict;
    if (!conflicts.empty())
        Q_EMIT failed("Somebody else has saved " + name +
                      ", and you disagree in places:" + QString::fromStdString(conflicts));
} catch (const FileError& error) {
    Q_EMIT noticed(error.what());
}

void Document::findLinksAcross() {
    m_linksAcross.clear();
    m_linking.cancel();
    if (m_groundwork->neighbours.empty()) return;
    m_linking.start([this, tile = m_tile, ground = m_groundwork](const Progress& progress) -> std::function<void()> {
        waitForQuiet(progress);
        const std::vector<Tile> tiles = worldOf(*tile, *ground);
        return [this, links = piton::linksAcross(World(tiles), progress)] {
            m_linksAcross = links;
            Q_EMIT linksFound();
        };
    });
}

void Document::select(Selection selection) {
    m_selection = std::move(selection);
    Q_EMIT selectionChanged();
}

void Document::commit(const QString& name, const EditBuilder& builder, int gesture) {
    commit(name, builder.edits, builder.made, gesture);
}

void Document::commit(const QString& name, const Edits& changed, Selection selection, int gesture) {
    const std::string text = writeEdits(changed);
    if (contentOf(changed) == contentOf(edits())) return;
    if (isOpening()) {
        Q_EMIT noticed(name + " was not done: another level is opening.");
        return;
    }
    // The document holds the edits as they would be read back, so that what is shown is what reopening gives.
    try {
        Edits reopened = readEdits(JsonFile(text, m_recipe.editsPath.string()));
        m_undo.push(new ChangeEdits(*this, name, std::move(reopened), std::move(selection), gesture));
    } catch (const JsonError& error) {
        Q_EMIT failed(name + " was not done: " + QString::fromStdString(error.problem));
    }
}

void Document::exchange(Edits& other, Selection& selection) {
    std::swap(m_recipe.edits, other);
    std::swap(m_selection, selection);
    m_graphIsOwed = false;
    followLevel();
    rebake();
    if (!m_autosaveTimer.isActive()) m_autosaveTimer.start(kAutosaveMilliseconds);
    Q_EMIT editsChanged();
}

bool Document::isModified() const {
    return isOpen() && contentOf(edits()) != m_savedEdits;
}

bool Document::changedOnDisk() const {
    return isOpen() && (m_lacksSavedWork || bytesIfAny(m_recipe.editsPath) != m_editsOnDisk);
}

void Document::save() {
    // If the content is unchanged, the file is not rewritten, so that it keeps its author's formatting.
    if (const std::string text = contentOf(edits()); text != m_savedEdits || changedOnDisk()) {
        const std::string commented = writeEditsKeepingComments(edits(), m_editsOnDisk.value_or("{}"));
        writeFile(m_recipe.editsPath, commented, Durability::HandWork);
        m_savedEdits = text;
        m_editsOnDisk = commented;
        m_lacksSavedWork = false;
    }
    m_undo.setClean();
    discardAutosave();
    m_graphIsOwed = true;
    const bool isBakeStale = m_needsImport || contentOf(m_tile->recipe.edits) != m_savedEdits;
    if (!isBakeStale)
        saveGraph();
    else if (!m_baking.isBusy())
        rebake();
    Q_EMIT editsChanged();
}

void Document::saveGraph() {
    m_graphIsOwed = false;
    GraphDoc graph = m_tile->doc;
    graph.level = recordOf(m_tile->recipe, m_tile->terrain->level, graph.profile, m_tile->path);
    writeFile(m_tile->path, writeGraph(graph));
}

void Document::autosave() try {
    if (isModified())
        m_recovery.store(m_recipe.editsPath, m_editsOnDisk, writeEdits(edits()));
    else
        discardAutosave();
} catch (const FileError& error) {
    Q_EMIT failed(QString("Autosave: ") + error.what());
}

void Document::discardAutosave() {
    m_autosaveTimer.stop();
    m_recovery.discard();
}

std::optional<Document::Recoverable> Document::recoverable() try {
    while (const auto copy = m_recovery.adopt(m_recipe.editsPath)) {
        Edits autosaved = readEdits(JsonFile(*copy));
        if (contentOf(autosaved) != contentOf(edits()))
            return Recoverable{std::move(autosaved), m_editsOnDisk && !m_recovery.beganFrom(m_editsOnDisk)};
        m_recovery.discard();
        if (std::filesystem::exists(*copy)) break;
    }
    return {};
} catch (const FileError&) {
    return {};
}

void Document::recover(const Recoverable& work) {
    m_lacksSavedWork = work.isOutdated;
    commit("Recover", work.edits, {});
}

} // namespace piton
