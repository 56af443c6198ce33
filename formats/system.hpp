// Every call to the operating system. All failures are FileErrors.
#pragma once
#include "piton/formats.hpp"

#include <cstdint>
#include <cstdio>
#include <functional>
#include <string>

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

/// One end of the stream from isolated work to its caller.
class Channel {
public:
    explicit Channel(std::FILE* stream) : m_stream(stream) {}

    void send(const void* data, std::size_t size);
    /// Ends the isolated process at once, which spares it freeing what it has built.
    [[noreturn]] void finish();
    void receive(void* data, std::size_t size);

private:
    std::FILE* m_stream;
    bool m_hasSent = false;
};

/// Runs `work` in a process of its own, while `take` receives all that it sends. So a library that crashes or hangs on
/// a bad file takes nothing else with it. An exception before the first `send` comes back as a FileError with its text;
/// a crash as one that starts with `onCrash`.
void runIsolated(const std::function<void(Channel&)>& work, const std::function<void(Channel&)>& take,
                 const std::string& onCrash, int mostSeconds);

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
