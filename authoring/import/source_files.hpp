// Reads a level's or a character's file and those that it names, and remembers which they were.
#pragma once
#include "formats/system.hpp"

#include <set>

namespace piton {

class SourceFiles {
public:
    explicit SourceFiles(const Path& level) : m_folder(level.parent_path()) {}

    /// The bytes of the level, or of a file that it names. Throws for one that cannot be opened or is plainly no level.
    std::string read(const Path& path);
    /// The same for a file that a glTF names by URI.
    std::string readBeside(const std::string& uri);

    std::vector<std::string> opened() const { return {m_opened.begin(), m_opened.end()}; }

private:
    Path m_folder;
    std::set<std::string> m_opened;
};

/// The error for a file that is damaged, or is not in the format that its name says.
FileError unreadableLevel(const Path& path, std::string_view cause);

} // namespace piton
