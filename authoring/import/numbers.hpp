// Numbers in the text of a level file.
#pragma once
#include <charconv>
#include <limits>
#include <optional>
#include <string_view>

namespace piton {

/// The number that a word starts with, whatever the locale. One that is too large for a double is infinite.
inline std::optional<double> numberAtStartOf(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    double value = 0;
    const std::errc error = std::from_chars(word.data(), word.data() + word.size(), value).ec;
    if (error == std::errc::invalid_argument) return {};
    const bool isHuge = error == std::errc::result_out_of_range && word.find('-', 1) == std::string::npos;
    return isHuge ? std::numeric_limits<double>::infinity() : value;
}

} // namespace piton
