#include "authoring/pipeline/depfile.hpp"

#include "formats/hash.hpp"

#include <map>

namespace piton {
namespace {

/// Whether Make and Ninja both read the path correctly, once it is escaped.
bool isPortable(const Path& path) {
    return path.generic_string().find_first_of(";=|&'\"`*?<>^%[(\\\t\r\n") == std::string::npos;
}

std::string escapedForMake(const Path& path) {
    std::string text;
    for (const char letter : path.generic_string()) {
        // Make looks for `=` and `;` before it looks at backslashes, but not inside a function.
        if (letter == '=') {
            text += "$(strip =)";
        } else if (letter == ';') {
            text += "$(strip \\;)";
        } else {
            if (std::string_view(" #:").find(letter) != std::string::npos) text += '\\';
            if (letter == '$') text += '$';
            text += letter;
        }
    }
    return text;
}

/// A relative path avoids awkward characters that are only in the folders above the working directory.
Path portableIfPossible(const Path& path) {
    return isPortable(path) ? path : path.lexically_proximate(std::filesystem::current_path());
}

} // namespace

void Depfile::addRule(const Path& target, std::span<const Path> inputs) {
    m_rules.emplace_back(target, std::vector(inputs.begin(), inputs.end()));
}

std::string Depfile::spell(const Path& input) const {
    const Path shorter = portableIfPossible(input);
    if (isPortable(shorter)) return escapedForMake(shorter);
    const Path absolute = std::filesystem::absolute(input);
    const Path folder = portableIfPossible(m_path.string() + ".inputs");
    const Path link = (isPortable(folder) ? folder : Path(".piton-inputs")) / Hash().add(absolute.string()).hex();
    return escapedForMake(makeLink(link, absolute) ? link : input);
}

void Depfile::write() const {
    std::map<Path, std::string> spellings;
    std::string text;
    for (const auto& [target, inputs] : m_rules) {
        text += escapedForMake(target) + ":";
        for (const Path& input : inputs) {
            if (!spellings.contains(input)) spellings[input] = spell(input);
            text += " \\\n  " + spellings[input];
        }
        text += "\n";
    }
    // With an empty rule of its own, an input that has been deleted makes Make bake again, rather than stop.
    for (const auto& [input, spelling] : spellings) text += spelling + ":\n";
    writeFile(m_path, text);
}

} // namespace piton
