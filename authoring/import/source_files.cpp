#include "authoring/import/source_files.hpp"

#include "authoring/import/model.hpp"
#include "formats/text.hpp"

#include <charconv>

namespace piton {
namespace {

void refuseWhatIsNoLevel(const Path& path, std::string_view bytes) {
    const auto fail = [&](const std::string& what) { throw FileError(path.string() + ": " + what); };
    if (bytes.find_first_not_of(" \t\r\n") == std::string::npos) fail("is empty. Export the level again.");
    const std::string_view head = bytes.substr(0, bytes.find('\0', bytes.starts_with("glTF") ? 20 : 0));
    if (const std::size_t marker = head.find("\n<<<<<<< "); marker != std::string::npos)
        fail("line " + std::to_string(2 + std::count(head.begin(), head.begin() + std::ptrdiff_t(marker), '\n')) +
             ": this is a merge conflict marker. Take one side of the conflict, or export the level again.");
}

/// "big%20yard.bin" gives "big yard.bin".
std::string withoutEscapes(std::string_view uri) {
    std::string text;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        std::uint8_t byte = 0;
        const bool isEscape = uri[at] == '%' && at + 2 < uri.size() &&
                              std::from_chars(&uri[at + 1], &uri[at + 2] + 1, byte, 16).ptr == &uri[at + 2] + 1;
        text += isEscape ? char(byte) : uri[at];
        at += isEscape ? 2 : 0;
    }
    return text;
}

} // namespace

std::string SourceFiles::read(const Path& path) {
    std::string bytes = readFile(path);
    m_opened.insert(path.string());
    const std::string extension = lowerCase(path.extension().string());
    // The other formats may be binary, so only a mark tells; and a buffer's first bytes are numbers, whatever they
    // spell.
    const bool isMarked =
        bytes.starts_with("\xef\xbb\xbf") || bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
    if (extension == ".obj" || extension == ".mtl" || extension == ".gltf" || (isMarked && isLevelFile(path)))
        bytes = withoutByteOrderMark(std::move(bytes), path.string());
    if (isLevelFile(path)) refuseWhatIsNoLevel(path, bytes);
    return bytes;
}

std::string SourceFiles::readBeside(const std::string& uri) {
    std::error_code ignored;
    const bool isLiteral = std::filesystem::exists(m_folder / uri, ignored);
    return read(isLiteral ? m_folder / uri : resolvedFrom(m_folder / "", withoutEscapes(uri)));
}

FileError unreadableLevel(const Path& path, std::string_view cause) {
    constexpr std::size_t kLongestCause = 300;
    return FileError(path.string() + ": cannot be read as a level (" + validUtf8(cause.substr(0, kLongestCause)) +
                     "). Export it again, as GLB if you can.");
}

} // namespace piton
