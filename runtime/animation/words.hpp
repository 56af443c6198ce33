// Names of bones and animations, taken apart.
#pragma once
#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace piton {

constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}
constexpr char lowered(char c) {
    return c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
}
inline bool isNumber(std::string_view word) {
    return !word.empty() && isDigit(word.front());
}

/// In lower case. "LThighTwist_01" is "l", "thigh", "twist" and "01".
inline std::vector<std::string> wordsOf(std::string_view name) {
    const auto isSmall = [](char c) { return c >= 'a' && c <= 'z'; };
    const auto isCapital = [](char c) { return lowered(c) != c; };
    std::vector<std::string> words;
    char before = ' ';
    for (std::size_t i = 0; i < name.size(); before = name[i++]) {
        const char c = name[i];
        if (!isSmall(c) && !isCapital(c) && !isDigit(c)) continue;
        const bool opensWord = isCapital(c) && i + 1 < name.size() && isSmall(name[i + 1]);
        const bool goesOn = isDigit(c)   ? isDigit(before)
                            : isSmall(c) ? isSmall(before) || isCapital(before)
                                         : isCapital(before) && !opensWord;
        if (!goesOn) words.emplace_back();
        words.back() += lowered(c);
    }
    return words;
}

} // namespace piton
