#include "authoring/pipeline/apply_cures.hpp"

#include "authoring/pipeline/bake_job.hpp"

namespace piton {

std::vector<std::string> applyCures(const Tile& tile, std::span<const Finding> findings, const Progress& progress) {
    const Path& file = tile.recipe.editsPath;
    const std::string oldText = std::filesystem::exists(file) ? readFile(file) : "{}";
    Edits edits = readEdits(JsonFile(oldText, file.string()));
    std::vector<std::string> summaries;
    for (const Finding& finding : findings) {
        if (!finding.cure || finding.cure->file != file) continue;
        append(edits, finding.cure->entries);
        summaries.push_back(finding.cure->summary);
    }
    if (summaries.empty()) return summaries;
    writeFile(file, writeEditsKeepingComments(edits, oldText), Durability::HandWork);
    writeFile(tile.path,
              runBake({tile.recipe.level, tile.path, file, tile.recipe.flags}, {.progress = progress}).graph);
    return summaries;
}

} // namespace piton
