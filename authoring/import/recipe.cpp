#include "authoring/import/recipe.hpp"

#include "authoring/import/sightings.hpp"
#include "authoring/import/volumes.hpp"
#include "formats/hash.hpp"
#include "formats/project_file.hpp"
#include "formats/text.hpp"

namespace piton {
namespace {

ImportSettings resolvedIn(const Path& file, const ImportSettings& settings) {
    return settings.withPaths([&](const std::string& path) { return resolvedFrom(file, path).string(); });
}

bool isSameFile(const Path& a, const Path& b) {
    return relativeTo(a, b) == validUtf8(a.filename().generic_string());
}

/// Routes, starts, bounds, remarks and entries that were set aside do not shape the graph, so changing them does not
/// make it stale.
std::string hashOf(const Edits& whole) {
    Edits edits = withoutSightings(whole);
    edits.routes.clear();
    edits.starts.clear();
    std::erase_if(edits.volumes, [](const VolumeEdit& volume) { return !shapesBake(volume.kind); });
    edits.setAside.clear();
    edits.extras.clear();
    edits.importExtras.clear();
    forEachList([&](std::string_view /*key*/, auto list) {
        for (Entry& entry : edits.*list) entry.extras.clear();
    });
    for (AddEdit& add : edits.add) add.isPinned = false;
    for (ChangeEdit& change : edits.change) change.set.extras.clear();
    const std::string text = writeEdits(edits);
    return text == writeEdits({}) ? "" : Hash().add(text).hex();
}

/// `inherited` has the settings that the recipe may leave out.
Level assembleFollowing(Recipe& recipe, const std::shared_ptr<const Model>& model, const Profile& profile,
                        const ImportSettings& inherited = {}) {
    const std::string name = recipe.level.string();
    if (hasSightings(recipe.edits))
        followSightings(recipe.edits, placeNodes(model, recipe.settings().over(inherited), name));
    Level level = assembleLevel(model, {recipe.settings().over(inherited), recipe.edits.roles, profile}, name);
    addSolids(level, recipe.edits.volumes);
    return level;
}

} // namespace

Path editsPathOf(const Path& level) {
    return Path(level).replace_extension(".edits.json");
}
Path graphPathOf(const Path& level) {
    return Path(level).replace_extension(".piton.json");
}

ImportSettings Recipe::settings() const {
    ImportSettings all = flags.over(resolvedIn(editsPath, edits.import)).over(projectSettings);
    // A project may give all its tiles one list of neighbours.
    std::erase_if(all.context, [&](const std::string& path) { return isSameFile(level, path); });
    return all;
}

Profile Recipe::loadProfile() {
    const std::string file = settings().profile;
    Profile profile = patched(file.empty() ? Profile{} : piton::loadProfile(file), edits.profile);
    requireSound(profile, editsPath.string());
    checkAgainstProfile(edits, profile);
    return profile;
}

std::vector<Path> Recipe::inputs() const {
    std::vector<Path> files{level};
    for (const Path& file : {editsPath, project, Path(settings().profile)})
        if (std::filesystem::exists(file)) files.push_back(file);
    return files;
}

Recipe loadRecipe(const Path& level, const Path& edits, const ImportSettings& flags) {
    Recipe recipe{.level = level,
                  .editsPath = edits.empty() ? editsPathOf(level) : edits,
                  .project = findProject(level),
                  .flags = flags};
    if (!edits.empty() || std::filesystem::exists(recipe.editsPath))
        recipe.edits = readEdits(JsonFile(recipe.editsPath));
    if (recipe.project.empty()) return recipe;
    const LevelSettings settings = readProject(JsonFile(recipe.project)).settingsFor(relativeTo(recipe.project, level));
    recipe.projectSettings = resolvedIn(recipe.project, settings.import);
    for (const auto& [name, path] : settings.profiles)
        recipe.moreProfiles[name] = resolvedFrom(recipe.project, path).string();
    return recipe;
}

Recipe recipeOf(const LevelRecord& record, const Path& graph, const Path& movedLevel) {
    const Path level = movedLevel.empty() ? resolvedFrom(graph, record.path) : movedLevel;
    if (movedLevel.empty() && (record.path.empty() || !std::filesystem::exists(level)))
        throw FileError(graph.string() + ": its level, '" + level.string() +
                        "', is not there. Name it with --level, or bake again.");
    Recipe recipe = loadRecipe(level, record.edits.empty() ? Path() : resolvedFrom(graph, record.edits),
                               resolvedIn(graph, record.flags));
    // A level that has moved may have left its project behind.
    if (recipe.project.empty()) recipe.projectSettings = resolvedIn(graph, record.settings);
    return recipe;
}

LevelRecord recordOf(const Recipe& recipe, const Level& level, const Profile& profile, const Path& graph) {
    const auto fromGraph = [&](const std::string& path) { return relativeTo(graph, path); };
    return {relativeTo(graph, recipe.level),
            isSameFile(recipe.editsPath, editsPathOf(recipe.level)) ? "" : relativeTo(graph, recipe.editsPath),
            recipe.settings().withPaths(fromGraph),
            recipe.flags.withPaths(fromGraph),
            level.hash(),
            hashOf(recipe.edits),
            Hash().add(toJson(profile, 1).text()).hex()};
}

Level loadLevel(Recipe& recipe, const Profile& profile, std::shared_ptr<const Model> model, std::vector<Path>* files) {
    const ImportSettings settings = recipe.settings();
    if (!model) model = std::make_shared<Model>(readModel(recipe.level));
    if (files) files->insert(files->end(), model->files.begin(), model->files.end());
    Level level = assembleFollowing(recipe, model, profile);
    for (const std::string& path : settings.context) {
        // A neighbour is loaded as its own bake would load it; the tiles of a world share a unit unless they say
        // otherwise.
        Recipe neighbour = loadRecipe(path);
        const auto theirs = std::make_shared<Model>(readModel(path));
        addContext(level, assembleFollowing(neighbour, theirs, profile, {.scale = settings.scale, .up = settings.up}));
        if (!files) continue;
        for (const Path& file : neighbour.inputs()) files->push_back(file);
        files->insert(files->end(), theirs->files.begin(), theirs->files.end());
    }
    return level;
}

} // namespace piton
