#include "formats/system.hpp"

#include "formats/descriptor.hpp"
#include "formats/text.hpp"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <system_error>

#include <dlfcn.h>
#include <fcntl.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace piton {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kTemporaryPrefix = ".piton-";
constexpr std::string_view kTemporarySuffix = ".tmp";

/// Makes a new file in the folder, and locks it. The lock ends with the process, which is how others tell that a file
/// was abandoned. Gives its descriptor, or -1.
int openTemporary(const Path& folder, Path& name) {
    static std::atomic<unsigned> serial;
    for (;;) {
        name = folder / (std::string(kTemporaryPrefix) + std::to_string(::getpid()) + "-" + std::to_string(serial++) +
                         std::string(kTemporarySuffix));
        const int file = ::open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file < 0 && errno == EEXIST) continue;
        if (file < 0) return file;
        ::flock(file, LOCK_EX);
        // Another bake may have cleared it away before it was locked.
        struct stat status {};
        if (::fstat(file, &status) != 0 || status.st_nlink > 0) return file;
        ::close(file);
    }
}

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

#ifdef __GLIBC__
/// Page faults take a tenth of a small bake's time. This is only a hint, and what is never written takes no memory.
void startHeapInHugePages() {
    constexpr std::size_t kHugePage = 2 << 20;
    constexpr std::size_t kHinted = 128 << 20;
    constexpr std::size_t kChunkHeaders = 64;
    // What is allocated before a fork stays in small pages: a huge one that two processes share is split up again.
    constexpr std::size_t kBeforeFork = 256 << 10;
    ::mallopt(M_TOP_PAD, kHinted + kHugePage);
    char* const small = static_cast<char*>(::malloc(kBeforeFork));
    if (!small) return;
    const std::size_t used = kBeforeFork + kChunkHeaders;
    const std::size_t gap = kHugePage - (reinterpret_cast<std::uintptr_t>(small) + used) % kHugePage;
    ::madvise(small + used + gap, kHinted, MADV_HUGEPAGE);
    [[maybe_unused]] static void* volatile const skipped = ::malloc(gap);
    ::free(small);
}
#endif

} // namespace

std::string readFile(const Path& path, std::uint64_t most) {
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status {};
    if (file.number() < 0 || ::fstat(file.number(), &status) != 0)
        throw FileError(path.string() + ": cannot be opened: " + lastFailure() + ". Check the path.");
    if (S_ISDIR(status.st_mode)) throw FileError(path.string() + ": is a folder. Name a file in it.");
    std::string bytes;
    const bool fits = std::uint64_t(status.st_size) <= most;
    if (fits && !file.readAll(bytes, std::size_t(status.st_size), most))
        throw FileError(path.string() + ": cannot be read: " + lastFailure() + ".");
    if (!fits || bytes.size() > most)
        throw FileError(path.string() + ": is over the limit of " + std::to_string(most >> 20) +
                        " MiB. Split it into tiles.");
    if (bytes.starts_with("version https://git-lfs."))
        throw FileError(path.string() + ": is a Git LFS pointer, not the file itself. Run `git lfs pull`.");
    return bytes;
}

void writeFile(const Path& path, std::string_view bytes, Durability durability) {
    const auto failure = [&] {
        return FileError(path.string() + ": cannot be written: " + lastFailure() + ". Any older file is as it was.");
    };
    std::error_code ignored;
    const fs::file_status old = fs::status(path, ignored);
    if (fs::exists(old) && !fs::is_regular_file(old)) { // A pipe or /dev/stdout must not be replaced.
        const Descriptor stream(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
        if (stream.number() < 0 || !stream.writeAll(bytes)) throw failure();
        return;
    }
    const Path target = fs::is_symlink(path, ignored) && fs::exists(old) ? fs::canonical(path) : path;
    if (target.has_parent_path()) fs::create_directories(target.parent_path(), ignored);
    Path temporary;
    Descriptor file(openTemporary(target.parent_path(), temporary));
    if (file.number() < 0) throw failure();
    const Descriptor lock(::fcntl(file.number(), F_DUPFD_CLOEXEC, 0)); // It holds the lock until after the rename.
    if (fs::exists(old)) fs::permissions(temporary, old.permissions(), ignored);
    if (file.writeAll(bytes) && (durability == Durability::Output || ::fsync(file.number()) == 0) && file.close() &&
        ::rename(temporary.c_str(), target.c_str()) == 0)
        return;
    const int cause = errno;
    ::unlink(temporary.c_str());
    errno = cause;
    throw failure();
}

void clearAbandonedFiles(const Path& folder) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
        const std::string name = entry.path().filename().string();
        if (!name.starts_with(kTemporaryPrefix) || !name.ends_with(kTemporarySuffix) || !entry.is_regular_file(ignored))
            continue;
        const Descriptor file(::open(entry.path().c_str(), O_WRONLY | O_CLOEXEC | O_NOFOLLOW));
        if (file.number() >= 0 && ::flock(file.number(), LOCK_EX | LOCK_NB) == 0) ::unlink(entry.path().c_str());
    }
}

bool makeLink(const Path& link, const Path& target) {
    std::error_code error;
    fs::create_directories(link.parent_path(), error);
    if (fs::is_symlink(link, error)) fs::remove(link, error);
    fs::create_symlink(target, link, error);
    return !error;
}

void keepFreedMemory() {
#ifdef __GLIBC__
    ::mallopt(M_MMAP_THRESHOLD, 32 << 20);
    ::mallopt(M_TRIM_THRESHOLD, 256 << 20);
    startHeapInHugePages();
    ::mallopt(M_TOP_PAD, 4 << 20);
#endif
}

bool errorsGoToTerminal() {
    return ::isatty(STDERR_FILENO) != 0;
}

void* loadFunction(const Path& library, const char* name) {
    void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
    void* function = handle ? dlsym(handle, name) : nullptr;
    if (!function)
        throw FileError(library.string() + ": cannot be loaded (" + validUtf8(dlerror()) + "). Build it again.");
    return function;
}

Path programPath() {
    std::error_code ignored;
    return fs::read_symlink("/proc/self/exe", ignored);
}

std::string relativeTo(const Path& file, const Path& path) {
    // Folders are resolved, since `..` from a linked folder leads elsewhere than its name suggests.
    const auto real = [](const Path& p) { return fs::weakly_canonical(fs::absolute(p).parent_path()); };
    return validUtf8((real(path) / path.filename()).lexically_relative(real(file)).generic_string());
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
