#include "authoring/import/cut_short.hpp"

#include "formats/text.hpp"

#include <charconv>
#include <cstring>
#include <vector>

namespace piton {
namespace {

constexpr std::string_view kWhiteSpace = " \t\r\n";

/// Takes the next word off a text. Empty at its end.
std::string_view takeWord(std::string_view& text) {
    const auto isSpace = [](char letter) { return std::uint8_t(letter) <= ' '; };
    const auto* const first = std::find_if_not(text.begin(), text.end(), isSpace);
    const std::string_view word(first, std::find_if(first, text.end(), isSpace));
    text = {word.end(), text.end()};
    return word;
}

std::size_t countOf(std::string_view word) {
    std::size_t count = 0;
    std::from_chars(word.data(), word.data() + word.size(), count);
    return count;
}

struct PlyElement {
    std::string name;
    std::size_t count = 0;
    std::vector<bool> isList; ///< For each property.
};

/// Takes the header off the text. Gives nothing for a binary file.
std::vector<PlyElement> takePlyHeader(std::string_view& text) {
    std::vector<PlyElement> elements;
    for (std::string_view word = takeWord(text); !word.empty() && word != "end_header"; word = takeWord(text)) {
        if (word == "format" && takeWord(text) != "ascii") return {};
        if (word == "element") elements.push_back({validUtf8(takeWord(text)), countOf(takeWord(text)), {}});
        if (word == "property" && !elements.empty()) elements.back().isList.push_back(takeWord(text) == "list");
        text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
    }
    return elements;
}

bool takeItem(std::string_view& text, const PlyElement& element) {
    for (const bool isList : element.isList) {
        const std::string_view first = takeWord(text);
        if (first.empty()) return false;
        for (std::size_t left = isList ? countOf(first) : 0; left > 0; --left)
            if (takeWord(text).empty()) return false;
    }
    return true;
}

} // namespace

std::string findLackInStl(std::string_view bytes) {
    constexpr std::size_t kHeader = 84;
    constexpr std::size_t kFacet = 50;
    std::uint32_t facets = 0;
    if (bytes.size() >= kHeader) std::memcpy(&facets, &bytes[kHeader - sizeof facets], sizeof facets);
    // The header of a binary file may start with "solid" too.
    std::string_view text = bytes;
    if (bytes.size() == kHeader + facets * kFacet || !takeWord(text).starts_with("solid")) return {};
    const std::size_t lastVertex = bytes.rfind("vertex");
    const bool isEnded = bytes.find("endsolid", lastVertex == std::string::npos ? 0 : lastVertex) != std::string::npos;
    // The last line may have that word in its name.
    const std::string_view lines = bytes.substr(0, bytes.find_last_not_of(kWhiteSpace));
    return isEnded || lines.find("endsolid", lines.find_last_of("\r\n")) != std::string::npos ? ""
                                                                                              : "its 'endsolid' line";
}

std::string findLackInPly(std::string_view bytes) {
    for (const PlyElement& element : takePlyHeader(bytes))
        for (std::size_t i = 0; i < element.count && !element.isList.empty(); ++i)
            if (!takeItem(bytes, element))
                return std::to_string(element.count - i) + " of its " + std::to_string(element.count) + " '" +
                       element.name + "' lines";
    return {};
}

} // namespace piton
