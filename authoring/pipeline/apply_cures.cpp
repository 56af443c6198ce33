#include "authoring/pipeline/apply_cures.hpp"

#include "authoring/import/sightings.hpp"
#include "authoring/pipeline/bake_job.hpp"

namespace piton {
namespace {

/// A tile's edits file, read again so that nothing that was saved since is lost.
class EditsOnDisk {
public:
    explicit EditsOnDisk(const Tile& tile)
        : m_tile(tile), m_text(std::filesystem::exists(path()) ? readFile(path()) : "{}"),
          m_read(readEdits(JsonFile(m_text, path().string()))) {
        edits = m_read;
        followSightings(edits, tile.terrain->level);
    }

    bool hasFollowed() const { return writeEdits(withoutSightings(edits)) != writeEdits(withoutSightings(m_read)); }

    void saveAndBake(const Progress& progress) {
        noteSightings(edits, m_tile.terrain->level);
        writeFile(path(), writeEditsKeepingComments(edits, m_text), Durability::HandWork);
        writeFile(
            m_tile.path,
            runBake({m_tile.recipe.level, m_tile.path, path(), m_tile.recipe.flags}, {.progress = progress}).graph);
    }

    Edits edits;

private:
    const Path& path() const { return m_tile.recipe.editsPath; }

    const Tile& m_tile;
    std::string m_text;
    Edits m_read;
};

} // namespace

std::vector<std::string> moveEditsOfRenamedNodes(const Tile& tile, const Progress& progress) {
    EditsOnDisk file(tile);
    std::vector<std::string> summaries;
    if (file.hasFollowed()) summaries.emplace_back("move edits to the nodes that have their geometry now");
    for (const Renaming& renaming : sureRenamings(file.edits, *tile.terrain)) {
        applyRenaming(file.edits, renaming);
        summaries.push_back("move the edits of '" + renaming.from.name() + "' to '" + renaming.to + "'");
    }
    if (!summaries.empty()) file.saveAndBake(progress);
    return summaries;
}

std::vector<std::string> applyCures(const Tile& tile, std::span<const Finding> findings, const Progress& progress) {
    EditsOnDisk file(tile);
    std::vector<std::string> summaries;
    for (const Finding& finding : findings) {
        if (!finding.cure || finding.cure->file != tile.recipe.editsPath) continue;
        append(file.edits, finding.cure->entries);
        summaries.push_back(finding.cure->summary);
    }
    if (!summaries.empty()) file.saveAndBake(progress);
    return summaries;
}

void changeEdits(const Tile& tile, const std::function<void(Edits&)>& change, const Progress& progress) {
    EditsOnDisk file(tile);
    change(file.edits);
    file.saveAndBake(progress);
}

} // namespace piton
