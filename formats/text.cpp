#include "formats/text.hpp"

#include "piton/formats.hpp"
#include "runtime/profile/keys.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include <utf8.h>

namespace piton {
namespace {

std::string fromUtf16(std::string_view bytes, bool isBigEndian, const std::string& file) try {
    std::u16string units;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2)
        units += char16_t(std::uint8_t(bytes[at + !isBigEndian]) << 8 | std::uint8_t(bytes[at + isBigEndian]));
    return utf8::utf16to8(units);
} catch (const utf8::exception&) {
    throw FileError(file + ": is not valid UTF-16. Save it as UTF-8.");
}

char lowerLetter(char letter) {
    return letter >= 'A' && letter <= 'Z' ? char(letter + ('a' - 'A')) : letter;
}

/// How many letters must be added, dropped, changed or swapped to turn one word into the other.
std::size_t editDistance(const std::string& a, const std::string& b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> old(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(old);
        old.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] != b[j - 1])});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

} // namespace

std::string withoutByteOrderMark(std::string bytes, const std::string& file) {
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"))
        return fromUtf16(std::string_view(bytes).substr(2), bytes[0] == '\xfe', file);
    if (utf8::starts_with_bom(bytes.begin(), bytes.end())) bytes.erase(0, 3);
    return bytes;
}

std::size_t lengthOfText(std::string_view bytes) {
    return std::min({utf8::find_invalid(bytes), bytes.find('\0'), bytes.size()});
}

// utf8::replace_invalid has one replacement for all bytes, which would change the ids that are made from mesh names.
std::string validUtf8(std::string_view bytes) {
    constexpr std::u16string_view kWindows = u"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
    std::string text;
    for (std::size_t bad = 0; (bad = utf8::find_invalid(bytes)) != std::string_view::npos;
         bytes.remove_prefix(bad + 1)) {
        const auto byte = std::uint8_t(bytes[bad]);
        utf8::append(char32_t(byte < 0xa0 ? kWindows[byte - 0x80] : byte), text += bytes.substr(0, bad));
    }
    return text += bytes;
}

// By hand, since tinygltf's decoder takes seven times as long, and refuses a WebP image.
std::string fromBase64(std::string_view text) {
    constexpr std::string_view kBase64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<int, 256> values{};
    values.fill(-1);
    for (std::size_t i = 0; i < kBase64Digits.size(); ++i) values[std::uint8_t(kBase64Digits[i])] = int(i);
    std::string bytes;
    unsigned pending = 0;
    int bits = 0;
    for (const char letter : text) {
        if (values[std::uint8_t(letter)] < 0) continue;
        pending = pending << 6 | unsigned(values[std::uint8_t(letter)]);
        bits += 6;
        if (bits < 8) continue;
        bits -= 8;
        bytes += char(pending >> bits);
    }
    return bytes;
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    std::transform(lower.begin(), lower.end(), lower.begin(), lowerLetter);
    return lower;
}

// By hand, since Windows has no fnmatch, and fnmatch would read the brackets in a mesh's name as a set.
bool matchesGlob(std::string_view glob, std::string_view text) {
    const auto afterLetter = [&](std::size_t at) {
        while (++at < text.size() && (std::uint8_t(text[at]) & 0xc0) == 0x80) continue;
        return at;
    };
    std::size_t g = 0;
    std::size_t t = 0;
    std::size_t star = std::string_view::npos;
    std::size_t resume = 0;
    while (t < text.size()) {
        if (g < glob.size() && glob[g] == '*') {
            star = g;
            ++g;
            resume = t;
        } else if (g < glob.size() && glob[g] == '?') {
            ++g;
            t = afterLetter(t);
        } else if (g < glob.size() && lowerLetter(glob[g]) == lowerLetter(text[t])) {
            ++g;
            ++t;
        } else if (star != std::string_view::npos) {
            g = star + 1;
            resume = afterLetter(resume);
            t = resume;
        } else {
            return false;
        }
    }
    return glob.find_first_not_of('*', g) == std::string_view::npos;
}

bool matchesAny(std::span<const std::string> globs, std::string_view text) {
    return std::any_of(globs.begin(), globs.end(), [&](const std::string& glob) { return matchesGlob(glob, text); });
}

std::string_view likelyMeant(std::string_view typed, std::span<const std::string_view> words) {
    std::string_view best;
    // One more than the edits allowed. Longer words are allowed more.
    std::size_t fewest = typed.size() > 5 ? 3 : typed.size() > 2 ? 2 : 1;
    for (const std::string_view word : words) {
        if (typed.size() > word.size() + 2) continue;
        const std::size_t edits = editDistance(lowerCase(typed), lowerCase(word));
        if (edits < fewest) {
            fewest = edits;
            best = word;
        }
    }
    return best;
}

std::string listed(std::span<const std::string_view> words) {
    std::string text;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0) text += i + 1 == words.size() ? " or " : ", ";
        text += words[i];
    }
    return text;
}

std::string counted(std::size_t count, std::string_view thing) {
    std::string text = std::to_string(count) + " " + std::string(thing);
    if (count == 1) return text;
    return text.ends_with("dy") ? text.substr(0, text.size() - 1) + "ies" : text + (text.ends_with("sh") ? "es" : "s");
}

std::string spelled(Vec3 point) {
    const auto one = [](double value) { return formatNumber(std::round(value * 100) / 100); };
    return one(point.x) + ", " + one(point.y) + ", " + one(point.z);
}

} // namespace piton
