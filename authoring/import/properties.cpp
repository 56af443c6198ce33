#include "authoring/import/properties.hpp"

#include "formats/text.hpp"

namespace piton {
namespace {

constexpr std::string_view kPropertyPrefix = "piton_";

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kPadding = " \t\"";
    const std::size_t first = text.find_first_not_of(kPadding);
    return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(kPadding) + 1 - first);
}

} // namespace

bool isPitonProperty(std::string_view name) {
    return lowerCase(name.substr(0, kPropertyPrefix.size())) == kPropertyPrefix;
}

void addProperty(Properties& properties, std::string_view name, std::string value) {
    if (isPitonProperty(name)) properties.emplace_back(name.substr(kPropertyPrefix.size()), std::move(value));
}

void addPropertiesInText(Properties& properties, std::string_view lines) {
    for (std::size_t begin = 0; begin < lines.size();) {
        const std::size_t end = std::min(lines.find_first_of("\r\n", begin), lines.size());
        const std::string_view line = lines.substr(begin, end - begin);
        const std::size_t sign = line.find_first_of("=:");
        // A name alone switches its property on.
        addProperty(properties, trimmed(line.substr(0, sign)),
                    std::string(sign == std::string::npos ? "1" : trimmed(line.substr(sign + 1))));
        begin = end + 1;
    }
}

} // namespace piton
