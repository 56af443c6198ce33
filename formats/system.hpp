// Files, and the other calls to the operating system but for those of isolation.hpp. All failures are FileErrors.
#pragma once
#include "piton/formats.hpp"

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace piton {

using Path = std::filesystem::path;

/// Far above any level that fits in memory once imported.
inline constexpr std::uint64_t kLargestFile = std::uint64_t(2) << 30;

/// The whole file. One of more than `most` bytes is an error.
std::string readFile(const Path& path, std::uint64_t most = kLargestFile);

enum class Durability : std::uint8_t {
    Output,   ///< If the process is killed or the disk fills up, the file is either all new or all old.
    HandWork, ///< The same after a power cut too, by waiting for the disk. For what a user made by hand.
};
/// Writes a temporary file and renames it into place, making the folder if need be.
void writeFile(const Path& path, std::string_view bytes, Durability durability = Durability::Output);

/// Removes from a folder the temporary files of writers that were killed. Those of writers that still run stay.
void clearAbandonedFiles(const Path& folder);
/// Makes `link` a symbolic link to `target`, replacing any older one. False where that cannot be done.
bool makeLink(const Path& link, const Path& target);

/// Every program calls this first. It gives the arguments after the program's name, in UTF-8. On Windows it also makes
/// the console take UTF-8, and does the work of a process that `runIsolated` has started.
std::vector<std::string> beginProgram(int count, char** words);

/// Has the allocator keep what is freed. A short-lived process otherwise spends a tenth of its time on fresh pages.
void keepFreedMemory();

bool errorsGoToTerminal();
/// Loads a shared library for good, and finds a function in it.
void* loadFunction(const Path& library, const char* name);

/// The running program's own file, or empty.
Path programPath();

/// `path` as seen from the folder that contains `file`, in UTF-8 and with forward slashes.
std::string relativeTo(const Path& file, const Path& path);
/// The inverse of `relativeTo`. It also finds a file whose name is not UTF-8, and accepts backslashes as separators.
Path resolvedFrom(const Path& file, std::string_view relative);

} // namespace piton
