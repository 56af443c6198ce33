#include "authoring/tile.hpp"

#include "formats/cook.hpp"
#include "runtime/graph/tables.hpp"

namespace piton {
namespace {

GraphDoc docOf(std::string bytes, const Path& path, std::vector<EntryFault>* faults) {
    if (isCooked(bytes))
        throw FileError(
            path.string() +
            ": is a cooked graph, which only `simulate` takes. Name the .piton.json that it was cooked from.");
    if (isLevelFile(path))
        throw FileError(path.string() + ": is a level, not a graph. Bake it, and name " + graphPathOf(path).string() +
                        ".");
    return readGraph(JsonFile(std::move(bytes), path.string()), faults);
}

} // namespace

GraphDoc loadGraphDoc(const Path& path, std::vector<EntryFault>* faults) {
    return docOf(readFile(path), path, faults);
}

Tile loadTile(const Path& path, const Path& movedLevel, Reading reading) {
    std::string bytes = readFile(path);
    std::vector<EntryFault> faults;
    std::optional<Graph> graph;
    GraphDoc doc;
    if (reading == Reading::OrCooked && isCooked(bytes)) {
        graph = openCooked(bytes, path.string());
        doc = {readLevelRecord(JsonFile(std::string(tablesOf(*graph).source), path.string()).root()), graph->profile()};
    } else {
        doc = docOf(std::move(bytes), path, reading == Reading::Lenient ? &faults : nullptr);
        graph = toRuntime(doc);
    }
    Recipe recipe = recipeOf(doc.level, path, movedLevel);
    checkAgainstProfile(recipe.edits, doc.profile);
    auto terrain = std::make_shared<const Terrain>(loadLevel(recipe, doc.profile));
    return {path, std::move(doc), *graph, std::move(recipe), std::move(terrain), std::move(faults)};
}

Tile tileOf(GraphDoc doc, std::shared_ptr<const Terrain> terrain, Recipe recipe, Path path) {
    const Graph graph = toRuntime(doc);
    return {std::move(path), std::move(doc), graph, std::move(recipe), std::move(terrain), {}};
}

} // namespace piton
