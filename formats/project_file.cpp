#include "formats/project_file.hpp"

#include "formats/text.hpp"

namespace piton {
namespace {

LevelSettings readLevelSettings(const Json& json) {
    json.allowOnly({"match", "scale", "up", "profile", "profiles", "bodies", "include", "exclude", "context"});
    LevelSettings settings{readImportSettings(json), {}};
    if (const auto profiles = json.find("profiles"))
        for (const auto& [name, path] : profiles->members()) {
            if (name.empty() || name.find_first_of("/\\") != std::string::npos)
                path.fail("its name becomes part of a file's name. Use a plain word.");
            settings.profiles[name] = path.text();
        }
    return settings;
}

} // namespace

LevelSettings Project::settingsFor(std::string_view level) const {
    LevelSettings settings = defaults;
    for (const auto& [glob, entry] : levels)
        if (matchesGlob(glob, level))
            settings = {entry.import.over(settings.import),
                        entry.profiles.empty() ? settings.profiles : entry.profiles};
    return settings;
}

Project readProject(const JsonFile& file) {
    const Json root = file.rootAs("project", false);
    root.allowOnly({"format", "version", "defaults", "levels"});
    Project project;
    if (const auto defaults = root.find("defaults")) project.defaults = readLevelSettings(*defaults);
    for (const Json& level : root.items("levels"))
        project.levels.emplace_back(level["match"].text(), readLevelSettings(level));
    return project;
}

Path findProject(const Path& level) {
    std::error_code ignored;
    for (Path folder = std::filesystem::absolute(level).lexically_normal().parent_path();;
         folder = folder.parent_path()) {
        if (std::filesystem::exists(folder / kProjectFileName, ignored)) return folder / kProjectFileName;
        if (folder == folder.parent_path()) return {};
    }
}

} // namespace piton
