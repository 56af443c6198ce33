#include "cli/command.hpp"
#include "formats/json/reader.hpp"
#include "runtime/profile/keys.hpp"

#include <charconv>

namespace piton {
namespace {

std::vector<std::string> splitAt(const std::string& text, char separator) {
    std::vector<std::string> parts(1);
    for (const char letter : text) {
        if (letter == separator)
            parts.emplace_back();
        else if (letter != ' ')
            parts.back() += letter;
    }
    return parts;
}

std::optional<double> numberIn(std::string_view text, double low, double high) {
    if (text.starts_with('+')) text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool isNumber = error == std::errc() && end == text.data() + text.size();
    if (isNumber && value >= low && value <= high) return value;
    return std::nullopt;
}

} // namespace

std::vector<std::string> Option::choices() const {
    // Choices are in lower case. "FILE|DIR", in capitals, only describes the value.
    const bool listsWords = value.find('|') != std::string::npos && value.front() >= 'a';
    return listsWords ? splitAt(value, '|') : std::vector<std::string>{};
}

std::vector<std::string> Call::texts(const std::string& key) const {
    const auto found = values.find(key);
    return found == values.end() ? std::vector<std::string>{} : found->second;
}

std::string Call::text(const std::string& key, const std::string& fallback) const {
    return has(key) ? texts(key).back() : fallback;
}

std::vector<Path> Call::paths(const std::string& key) const {
    const std::vector<std::string> all = texts(key);
    return {all.begin(), all.end()};
}

std::optional<double> Call::number(const std::string& key, double low, double high) const {
    constexpr double kTinyLimit = 0.001; // A smaller limit reads better as "above 0" than as a row of zeros.
    const auto value = numberIn(text(key), low, high);
    if (has(key) && !value)
        throw std::invalid_argument(key + ": '" + text(key) + "' should be a number from " +
                                    (low > 0 && low < kTinyLimit ? "above 0" : formatNumber(low)) + " to " +
                                    formatNumber(high) + ", with a point for decimals.");
    return value;
}

std::optional<std::array<double, 2>> Call::timeRange(const std::string& key) const {
    if (!has(key)) return {};
    const std::vector<std::string> parts = splitAt(text(key), ',');
    const auto from = parts.size() == 2 ? numberIn(parts[0], 0, kFarthestPlace) : std::nullopt;
    const auto until = from ? numberIn(parts[1], 0, kFarthestPlace) : std::nullopt;
    if (!from || !until || *from >= *until)
        throw std::invalid_argument(key + ": '" + text(key) + "' should be FROM,UNTIL in seconds, such as 3.2,4.5.");
    return std::array{*from, *until};
}

std::optional<Vec3> Call::point(const std::string& key) const {
    if (!has(key)) return {};
    const std::vector<std::string> parts = splitAt(text(key), ',');
    std::vector<double> numbers;
    for (const std::string& part : parts)
        if (const auto value = numberIn(part, -kFarthestPlace, kFarthestPlace)) numbers.push_back(*value);
    if (parts.size() != 3 || numbers.size() != 3)
        throw std::invalid_argument(key + ": '" + text(key) + "' should be X,Y,Z in metres, such as 1.5,0,-2.");
    return Vec3{numbers[0], numbers[1], numbers[2]};
}

} // namespace piton
