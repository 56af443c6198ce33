#include "authoring/import/assimp_files.hpp"

#include "authoring/import/model.hpp"
#include "formats/text.hpp"

#include <assimp/MemoryIOWrapper.h>

#include <charconv>

namespace piton {
namespace {

bool isBlank(char letter) {
    return letter == ' ' || letter == '\t';
}

/// Assimp cuts `o Big Wall` to `Big`, adds a repeated `o` to the wrong object, skips lines that are indented, and
/// takes trailing blanks into a name. It reads `g` rightly, so an object with no groups of its own is handed over as
/// one.
std::string mendedObj(std::string text) {
    const bool hasGroups = text.find("\ng ") != std::string::npos;
    for (std::size_t line = 0; line < text.size(); ++line) {
        while (isBlank(text[line])) text[line++] = '\n';
        if (!hasGroups && text[line] == 'o' && isBlank(text[line + 1])) text[line] = 'g';
        while (line < text.size() && text[line] != '\n' && text[line] != '\r') ++line;
        for (std::size_t end = line; end > 0 && isBlank(text[end - 1]);) text[--end] = '\n';
        if (line < text.size()) text[line] = line > 0 && text[line - 1] == '\\' ? text[line] : '\n';
    }
    return text += '\n';
}

void refuseWhatAssimpMisreads(const Path& path, std::string_view bytes, bool isGltf) {
    const auto fail = [&](const std::string& what) { throw FileError(path.string() + ": " + what); };
    if (bytes.find_first_not_of(" \t\r\n") == std::string::npos) fail("is empty. Export the level again.");
    const std::string_view head = bytes.substr(0, bytes.find('\0', bytes.starts_with("glTF") ? 20 : 0));
    if (const std::size_t marker = head.find("\n<<<<<<< "); marker != std::string::npos)
        fail("line " + std::to_string(2 + std::count(head.begin(), head.begin() + std::ptrdiff_t(marker), '\n')) +
             ": this is a merge conflict marker. Take one side of the conflict, or export the level again.");
    const std::size_t required = isGltf ? head.find("\"extensionsRequired\"") : std::string::npos;
    if (required == std::string::npos) return;
    const std::string_view list = head.substr(required, head.find(']', required) - required);
    for (const std::string_view extension :
         {"EXT_meshopt_compression", "KHR_meshopt_compression", "KHR_mesh_quantization", "EXT_mesh_gpu_instancing"})
        if (list.find(extension) != std::string::npos)
            fail("it is compressed with " + std::string(extension) +
                 ", which cannot be read. Bake the glTF from before it was compressed.");
}

std::string served(const Path& path) {
    std::string bytes = readFile(path);
    const std::string extension = lowerCase(path.extension().string());
    // The other formats may be binary, so only a mark tells; and a buffer's first bytes are figures, whatever they
    // spell.
    const bool isMarked =
        bytes.starts_with("\xef\xbb\xbf") || bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
    if (extension == ".obj" || extension == ".mtl" || extension == ".gltf" || (isMarked && isLevelFile(path)))
        bytes = withoutByteOrderMark(std::move(bytes));
    if (isLevelFile(path)) refuseWhatAssimpMisreads(path, bytes, extension.starts_with(".gl"));
    return extension == ".obj" ? mendedObj(std::move(bytes)) : bytes;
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

AssimpFiles::AssimpFiles(const Path& level) : m_folder(level.parent_path().string()) {
    m_contents[level.string()] = served(level);
}

std::string AssimpFiles::find(const std::string& name) const {
    const std::size_t own = name.starts_with(m_folder) ? m_folder.size() : 0;
    std::error_code ignored;
    for (const std::string& file : {name, name.substr(0, own) + withoutEscapes(name.substr(own))})
        if (m_contents.contains(file) || std::filesystem::is_regular_file(file, ignored)) return file;
    return {};
}

bool AssimpFiles::Exists(const char* file) const {
    return !find(file).empty();
}

Assimp::IOStream* AssimpFiles::Open(const char* name, const char* /*mode*/) {
    const std::string file = find(name);
    if (file.empty()) return nullptr;
    try {
        if (!m_contents.contains(file)) m_contents.emplace(file, served(file));
    } catch (const FileError& error) {
        m_trouble = error.what();
        return nullptr;
    }
    const std::string& bytes = m_contents[file];
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
}

void AssimpFiles::Close(Assimp::IOStream* stream) {
    delete stream;
}

std::vector<std::string> AssimpFiles::opened() const {
    std::vector<std::string> names;
    names.reserve(m_contents.size());
    for (const auto& [name, bytes] : m_contents) names.push_back(name);
    return names;
}

} // namespace piton
