// What is the same on every operating system.
#include "formats/platform.hpp"
#include "formats/text.hpp"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <fstream>

namespace piton {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kTemporaryPrefix = ".piton-";
constexpr std::string_view kTemporarySuffix = ".tmp";

/// Paths in our files are UTF-8, but the names on disk may not be. Gives the path as it is on disk, or empty if there
/// is no such file.
Path findInOtherEncoding(const Path& folder, const Path& relative) {
    std::error_code ignored;
    Path found = folder;
    for (const Path& name : relative) {
        Path next = found / name;
        if (!fs::exists(next, ignored))
            for (const fs::directory_entry& entry : fs::directory_iterator(found.empty() ? "." : found, ignored))
                if (validUtf8(entry.path().filename().string()) == name.string())
                    next = found / entry.path().filename();
        found = next;
    }
    return fs::exists(found, ignored) ? found : Path();
}

/// Reads to the end, or until it has more than `most` bytes. A pipe has no size to expect.
std::string readAll(std::istream& file, std::uint64_t expected, std::uint64_t most) {
    std::string bytes;
    for (auto more = std::size_t(expected + 1); file && bytes.size() <= most; more = bytes.size() + 4096) {
        const std::size_t size = bytes.size();
        bytes.resize(size + more);
        bytes.resize(size + std::size_t(file.read(&bytes[size], std::streamsize(more)).gcount()));
    }
    return bytes;
}

std::error_code writeToStream(const Path& path, std::string_view bytes) {
    std::ofstream stream(path, std::ios::binary);
    const bool isWritten = stream.write(bytes.data(), std::streamsize(bytes.size())).flush().good();
    return {isWritten ? 0 : errno, std::generic_category()};
}

} // namespace

Path temporaryName(const Path& folder, unsigned long process) {
    static std::atomic<unsigned> serial;
    return folder / (std::string(kTemporaryPrefix) + std::to_string(process) + "-" + std::to_string(serial++) +
                     std::string(kTemporarySuffix));
}

std::string readFile(const Path& path, std::uint64_t most) {
    const auto cause = [] { return std::generic_category().message(errno); };
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    if (fs::is_directory(status)) throw FileError(path.string() + ": is a folder. Name a file in it.");
    std::ifstream file(path, std::ios::binary);
    if (!file) throw FileError(path.string() + ": cannot be opened: " + cause() + ". Check the path.");
    const std::uint64_t size = fs::is_regular_file(status) ? fs::file_size(path, ignored) : 0;
    std::string bytes = size <= most ? readAll(file, size, most) : "";
    if (file.bad()) throw FileError(path.string() + ": cannot be read: " + cause() + ".");
    if (size > most || bytes.size() > most)
        throw FileError(path.string() + ": is over the limit of " + std::to_string(most >> 20) +
                        " MiB. Split it into tiles.");
    if (bytes.starts_with("version https://git-lfs."))
        throw FileError(path.string() + ": is a Git LFS pointer, not the file itself. Run `git lfs pull`.");
    return bytes;
}

void writeFile(const Path& path, std::string_view bytes, Durability durability) {
    std::error_code ignored;
    const fs::file_status old = fs::status(path, ignored);
    const bool isStream = fs::exists(old) && !fs::is_regular_file(old); // A pipe or /dev/stdout must not be replaced.
    const Path target = !isStream && fs::is_symlink(path, ignored) && fs::exists(old) ? fs::canonical(path) : path;
    if (target.has_parent_path()) fs::create_directories(target.parent_path(), ignored);
    if (const std::error_code error = isStream ? writeToStream(path, bytes) : replaceFile(target, bytes, durability))
        throw FileError(path.string() + ": cannot be written: " + validUtf8(error.message()) +
                        ". Any older file is as it was.");
}

void clearAbandonedFiles(const Path& folder) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
        const std::string name = entry.path().filename().string();
        if (name.starts_with(kTemporaryPrefix) && name.ends_with(kTemporarySuffix) && entry.is_regular_file(ignored))
            removeIfAbandoned(entry.path());
    }
}

bool makeLink(const Path& link, const Path& target) {
    std::error_code error;
    fs::create_directories(link.parent_path(), error);
    if (fs::is_symlink(link, error)) fs::remove(link, error);
    fs::create_symlink(target, link, error);
    return !error;
}

std::string relativeTo(const Path& file, const Path& path) {
    // Folders are resolved, since `..` from a linked folder leads elsewhere than its name suggests.
    const auto real = [](const Path& p) { return fs::weakly_canonical(fs::absolute(p).parent_path()); };
    const Path whole = real(path) / path.filename();
    // On Windows there is no way from one drive to another.
    const Path relative = whole.lexically_relative(real(file));
    return validUtf8((relative.empty() ? whole : relative).generic_string());
}

Path resolvedFrom(const Path& file, std::string_view relative) {
    std::string slashed(relative);
    std::replace(slashed.begin(), slashed.end(), '\\', '/');
    Path joined = findInOtherEncoding(file.parent_path(), relative);
    if (joined.empty()) joined = file.parent_path() / slashed;
    const Path tidy = joined.lexically_normal();
    std::error_code ignored;
    return fs::exists(joined, ignored) && !fs::equivalent(joined, tidy, ignored) ? joined : tidy;
}

} // namespace piton
