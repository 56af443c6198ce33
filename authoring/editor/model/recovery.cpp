#include "authoring/editor/model/recovery.hpp"

#include "formats/hash.hpp"

#include <QDir>
#include <QUuid>

namespace piton {
namespace {

std::string prefixOf(const Path& editsFile) {
    return Hash().add(editsFile.string()).hex() + ".";
}

std::string markOf(const std::optional<std::string>& base) {
    return base ? Hash().add(*base).hex() : "none";
}

} // namespace

void Recovery::store(const Path& editsFile, const std::optional<std::string>& base, std::string_view text) {
    if (!holdsCopyFor(editsFile)) {
        const std::string random = QUuid::createUuid().toString(QUuid::Id128).toStdString();
        const Path copy = m_folder / (prefixOf(editsFile) + markOf(base) + "." + random + ".edits.json");
        std::error_code ignored;
        std::filesystem::create_directories(m_folder, ignored);
        if (!hold(copy)) throw FileError(m_folder.string() + ": cannot be written to. Check its permissions.");
    }
    writeFile(m_copy, text);
}

void Recovery::discard() {
    std::error_code ignored;
    if (m_lock) std::filesystem::remove(m_copy, ignored);
    m_lock.reset();
}

std::optional<Path> Recovery::adopt(const Path& editsFile) {
    if (holdsCopyFor(editsFile)) return m_copy;
    const QStringList pattern{QString::fromStdString(prefixOf(editsFile)) + "*edits.json"};
    for (const QString& name : QDir(m_folder).entryList(pattern, QDir::Files, QDir::Time))
        if (hold(m_folder / name.toStdString())) return m_copy;
    return {};
}

bool Recovery::beganFrom(const std::optional<std::string>& base) const {
    return m_copy.filename().string().find("." + markOf(base) + ".") != std::string::npos;
}

bool Recovery::holdsCopyFor(const Path& editsFile) const {
    return m_lock && m_copy.filename().string().starts_with(prefixOf(editsFile));
}

bool Recovery::hold(const Path& copy) {
    m_copy = copy;
    m_lock.emplace(QString::fromStdString(copy.string() + ".lock"));
    m_lock->setStaleLockTime(0); // A lock is stale when its process is gone, however long that has run.
    if (!m_lock->tryLock()) m_lock.reset();
    return m_lock.has_value();
}

} // namespace piton
