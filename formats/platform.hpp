// What formats/posix and formats/windows each implement, besides the functions of system.hpp that only call the system.
#pragma once
#include "formats/isolation.hpp"

#include <system_error>

namespace piton {

/// A name in the folder that no other call, and no other running process, is given.
Path temporaryName(const Path& folder, unsigned long process);

/// Writes a temporary file, and renames it to `target`. No other process can clear it away meanwhile.
std::error_code replaceFile(const Path& target, std::string_view bytes, Durability durability);
/// Removes a temporary file, unless its writer still runs.
void removeIfAbandoned(const Path& temporary);

/// Starts the work's process, which calls `workAndExit`. `read` gets the stream that the work sends.
void readFromProcess(const IsolatedWork& work, const std::function<void(std::FILE*)>& read);
[[noreturn]] void workAndExit(const IsolatedWork& work, std::FILE* stream);
FileError cannotStartProcess(std::error_code cause);

} // namespace piton
