#include "formats/platform.hpp"
#include "formats/text.hpp"
#include "formats/windows/handle.hpp"

#include <algorithm>
#include <cstring>

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

namespace piton {
namespace {

/// It is shared with no other process, so none can delete it while it is open.
Handle openTemporary(const Path& folder) {
    for (;;) {
        const HANDLE file =
            ::CreateFileW(temporaryName(folder, ::GetCurrentProcessId()).c_str(), GENERIC_WRITE | DELETE, 0, nullptr,
                          CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr);
        if (file != INVALID_HANDLE_VALUE) return Handle(file);
        if (::GetLastError() != ERROR_FILE_EXISTS) return {};
    }
}

bool writeAll(HANDLE file, std::string_view bytes) {
    constexpr std::size_t kMostAtOnce = 1 << 30;
    for (DWORD done = 0; !bytes.empty(); bytes.remove_prefix(done))
        if (!::WriteFile(file, bytes.data(), DWORD(std::min(bytes.size(), kMostAtOnce)), &done, nullptr)) return false;
    return true;
}

/// A file that is open cannot be replaced. A virus scanner or a game that reads it lets go again within moments.
bool renameOver(HANDLE file, const Path& target) {
    constexpr int kTries = 40;
    constexpr DWORD kMillisecondsBetween = 50;
    const std::wstring name = std::filesystem::absolute(target).make_preferred().native();
    const std::size_t nameBytes = name.size() * sizeof(wchar_t);
    std::vector<FILE_RENAME_INFO> request(2 + nameBytes / sizeof(FILE_RENAME_INFO));
    request[0].ReplaceIfExists = TRUE;
    request[0].FileNameLength = DWORD(nameBytes);
    std::memcpy(reinterpret_cast<char*>(request.data()) + offsetof(FILE_RENAME_INFO, FileName), name.data(), nameBytes);
    for (int i = 1;; ++i) {
        if (::SetFileInformationByHandle(file, FileRenameInfo, request.data(),
                                         DWORD(request.size() * sizeof request[0])))
            return true;
        const bool isInUse = ::GetLastError() == ERROR_ACCESS_DENIED || ::GetLastError() == ERROR_SHARING_VIOLATION;
        if (!isInUse || i == kTries) return false;
        ::Sleep(kMillisecondsBetween);
    }
}

/// The console outlives the program, so its code page is put back.
struct Utf8Console {
    Utf8Console() { ::SetConsoleOutputCP(CP_UTF8); }
    ~Utf8Console() { ::SetConsoleOutputCP(before); }

    UINT before = ::GetConsoleOutputCP();
};

} // namespace

std::error_code replaceFile(const Path& target, std::string_view bytes, Durability durability) {
    const Handle file = openTemporary(target.parent_path());
    if (!file) return lastFailure();
    if (writeAll(file.get(), bytes) && (durability == Durability::Output || ::FlushFileBuffers(file.get())) &&
        renameOver(file.get(), target))
        return {};
    const std::error_code cause = lastFailure();
    FILE_DISPOSITION_INFO deleted{TRUE};
    ::SetFileInformationByHandle(file.get(), FileDispositionInfo, &deleted, sizeof deleted);
    return cause;
}

void removeIfAbandoned(const Path& temporary) {
    ::DeleteFileW(temporary.c_str());
}

std::vector<std::string> beginProgram(int /*count*/, char** /*words*/) {
    // The words that `main` gets have lost each letter that the system's code page lacks.
    int count = 0;
    wchar_t** const wide = ::CommandLineToArgvW(::GetCommandLineW(), &count);
    std::vector<std::string> words;
    for (int i = 1; i < count; ++i) {
        const std::u8string word = Path(wide[i]).u8string();
        words.emplace_back(word.begin(), word.end());
    }
    ::LocalFree(wide);
    if (!words.empty()) serveIsolatedWork(words[0]);
    static const Utf8Console kConsole;
    // Output that goes to a file or a pipe has the same bytes as on any other system.
    if (!::_isatty(::_fileno(stdout))) ::_setmode(::_fileno(stdout), _O_BINARY);
    return words;
}

void keepFreedMemory() {}

bool errorsGoToTerminal() {
    DWORD mode = 0;
    const HANDLE errors = ::GetStdHandle(STD_ERROR_HANDLE);
    return ::GetConsoleMode(errors, &mode) && ::SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void* loadFunction(const Path& library, const char* name) {
    // With this flag, the libraries that it needs are looked for beside it.
    const HMODULE module =
        ::LoadLibraryExW(Path(library).make_preferred().c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
    const FARPROC function = module ? ::GetProcAddress(module, name) : nullptr;
    if (function) return reinterpret_cast<void*>(function);
    const std::string cause = module ? "it has no function " + std::string(name) : validUtf8(lastFailure().message());
    throw FileError(library.string() + ": cannot be loaded (" + cause + "). Build it again.");
}

Path programPath() {
    constexpr DWORD kLongestPath = 32768;
    std::wstring path(kLongestPath, L'\0');
    path.resize(::GetModuleFileNameW(nullptr, path.data(), kLongestPath));
    return path;
}

} // namespace piton
