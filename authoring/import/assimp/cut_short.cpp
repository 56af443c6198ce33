#include "authoring/import/assimp/cut_short.hpp"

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

/// The sizes of a property's values and, for a list, of its count, in the bytes of a binary file.
struct PlyProperty {
    std::size_t size = 0, countSize = 0;
};

struct PlyElement {
    std::string name;
    std::size_t count = 0;
    std::vector<PlyProperty> properties;
};

struct PlyHeader {
    std::string_view format;
    std::vector<PlyElement> elements;
};

std::size_t sizeOfPlyType(std::string_view type) {
    if (type.ends_with("char") || type.ends_with("8")) return 1;
    if (type.ends_with("short") || type.ends_with("16")) return 2;
    return type == "double" || type.ends_with("64") ? 8 : 4;
}

PlyProperty takePlyProperty(std::string_view& text) {
    const std::string_view type = takeWord(text);
    const std::size_t countSize = type == "list" ? sizeOfPlyType(takeWord(text)) : 0;
    return {sizeOfPlyType(countSize > 0 ? takeWord(text) : type), countSize};
}

/// Takes the header off the text.
PlyHeader takePlyHeader(std::string_view& text) {
    PlyHeader header;
    for (std::string_view word = takeWord(text); !word.empty() && word != "end_header"; word = takeWord(text)) {
        if (word == "format") header.format = takeWord(text);
        if (word == "element") header.elements.push_back({validUtf8(takeWord(text)), countOf(takeWord(text)), {}});
        if (word == "property" && !header.elements.empty())
            header.elements.back().properties.push_back(takePlyProperty(text));
        text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
    }
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    return header;
}

bool takeText(std::string_view& text, const PlyProperty& property) {
    const std::string_view first = takeWord(text);
    for (std::size_t left = property.countSize > 0 ? countOf(first) : 0; left > 0; --left)
        if (takeWord(text).empty()) return false;
    return !first.empty();
}

bool takeBinary(std::string_view& bytes, const PlyProperty& property, bool isBigEndian) {
    if (bytes.size() < property.countSize) return false;
    std::uint64_t count = property.countSize == 0;
    for (std::size_t i = 0; i < property.countSize; ++i)
        count = count << 8U | std::uint8_t(bytes[isBigEndian ? i : property.countSize - 1 - i]);
    bytes.remove_prefix(property.countSize);
    if (count > bytes.size() / property.size) return false;
    bytes.remove_prefix(count * property.size);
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
    const PlyHeader header = takePlyHeader(bytes);
    const auto take = [&](const PlyProperty& property) {
        return header.format == "ascii" ? takeText(bytes, property)
                                        : takeBinary(bytes, property, header.format == "binary_big_endian");
    };
    for (const PlyElement& element : header.elements)
        for (std::size_t i = 0; i < element.count && !element.properties.empty(); ++i)
            if (!std::all_of(element.properties.begin(), element.properties.end(), take))
                return std::to_string(element.count - i) + " of its " + std::to_string(element.count) + " '" +
                       element.name + "' entries";
    return {};
}

} // namespace piton
