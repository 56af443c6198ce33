// piton.project.json: the settings of all the levels in and below its folder.
#pragma once
#include "formats/import_settings.hpp"

#include <map>

namespace piton {

inline constexpr std::string_view kProjectFileName = "piton.project.json";

struct LevelSettings {
    ImportSettings import;
    /// More profiles to bake for, by name. Each gives a graph of its own, LEVEL.NAME.piton.json.
    std::map<std::string, std::string> profiles;
};

struct Project {
    LevelSettings defaults;
    std::vector<std::pair<std::string, LevelSettings>>
        levels; ///< Each with a glob for level paths, relative to the project.

    /// The defaults, overridden by each entry that matches, in order.
    LevelSettings settingsFor(std::string_view level) const;
};

Project readProject(const JsonFile& file);
/// The nearest project file in the level's folder or above; empty if there is none.
Path findProject(const Path& level);

} // namespace piton
