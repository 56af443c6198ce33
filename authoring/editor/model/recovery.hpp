// The copy of unsaved edits that outlives a crash. Each open editor has its own, and holds a lock on it.
#pragma once
#include "formats/system.hpp"

#include <QLockFile>

#include <optional>

namespace piton {

class Recovery {
public:
    explicit Recovery(Path folder) : m_folder(std::move(folder)) {}

    /// `base` is the edits file as it was when this work began; nothing where there was none. Throws a FileError.
    void store(const Path& editsFile, const std::optional<std::string>& base, std::string_view text);
    /// Deletes the copy that it holds, if any.
    void discard();

    /// Takes over the newest copy for this edits file that no running editor holds, and gives its path.
    std::optional<Path> adopt(const Path& editsFile);
    /// Whether the work in the copy that it holds began from this content of the edits file.
    bool beganFrom(const std::optional<std::string>& base) const;

private:
    bool holdsCopyFor(const Path& editsFile) const;
    bool hold(const Path& copy);

    Path m_folder;
    Path m_copy; ///< FILE.BASE.RANDOM.edits.json, where FILE and BASE are hashes.
    std::optional<QLockFile> m_lock;
};

} // namespace piton
