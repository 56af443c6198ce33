#include "formats/platform.hpp"
#include "formats/posix/descriptor.hpp"
#include "formats/text.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>

namespace piton {
namespace {

namespace fs = std::filesystem;

/// Makes a new file in the folder, and locks it. The lock ends with the process, which is how others tell that a file
/// was abandoned. Gives its descriptor, or -1.
int openTemporary(const Path& folder, Path& name) {
    for (;;) {
        name = temporaryName(folder, static_cast<unsigned long>(::getpid()));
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

std::error_code replaceFile(const Path& target, std::string_view bytes, Durability durability) {
    Path temporary;
    Descriptor file(openTemporary(target.parent_path(), temporary));
    if (file.number() < 0) return lastFailure();
    const Descriptor lock(::fcntl(file.number(), F_DUPFD_CLOEXEC, 0)); // It holds the lock until after the rename.
    std::error_code ignored;
    if (const fs::file_status old = fs::status(target, ignored); fs::exists(old))
        fs::permissions(temporary, old.permissions(), ignored);
    if (file.writeAll(bytes) && (durability == Durability::Output || ::fsync(file.number()) == 0) && file.close() &&
        ::rename(temporary.c_str(), target.c_str()) == 0)
        return {};
    const std::error_code cause = lastFailure();
    ::unlink(temporary.c_str());
    return cause;
}

void removeIfAbandoned(const Path& temporary) {
    const Descriptor file(::open(temporary.c_str(), O_WRONLY | O_CLOEXEC | O_NOFOLLOW));
    if (file.number() >= 0 && ::flock(file.number(), LOCK_EX | LOCK_NB) == 0) ::unlink(temporary.c_str());
}

std::vector<std::string> beginProgram(int count, char** words) {
    return {words + 1, words + count};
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

} // namespace piton
