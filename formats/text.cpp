#include "formats/text.hpp"

#include "runtime/profile/keys.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace piton {
namespace {

void appendUtf8(std::string& text, char32_t code) {
    if ((code >= 0xd800 && code < 0xe000) || code > 0x10ffff) code = 0xfffd;
    const int following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    constexpr unsigned kLeads[] = {0, 0xc0, 0xe0, 0xf0};
    text += char(kLeads[following] | code >> 6 * following);
    for (int i = following - 1; i >= 0; --i) text += char(0x80 | (code >> 6 * i & 0x3f));
}

std::string fromWide(std::string_view bytes, std::size_t width, bool bigEndian) {
    const auto unitAt = [&](std::size_t at) {
        char32_t code = 0;
        for (std::size_t i = 0; i < width && at + width <= bytes.size(); ++i)
            code = code << 8 | std::uint8_t(bytes[at + (bigEndian ? i : width - 1 - i)]);
        return code;
    };
    std::string text;
    for (std::size_t at = 0; at + width <= bytes.size(); at += width) {
        char32_t code = unitAt(at);
        const bool isSurrogatePair = code >> 10 == 0x36 && unitAt(at + width) >> 10 == 0x37;
        if (isSurrogatePair) {
            at += width;
            code = 0x10000 + ((code & 0x3ff) << 10 | (unitAt(at) & 0x3ff));
        }
        if (code != 0xfeff || !text.empty()) appendUtf8(text, code);
    }
    return text;
}

/// The length of the well-formed sequence that `bytes` starts with, or 0.
std::size_t utf8Length(std::string_view bytes) {
    const auto lead = std::uint8_t(bytes[0]);
    if (lead < 0x80) return 1;
    const std::size_t size = lead < 0xc2 || lead > 0xf4 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (size == 0 || size > bytes.size()) return 0;
    char32_t code = lead & 0x7f >> size;
    for (std::size_t i = 1; i < size; ++i) {
        if ((std::uint8_t(bytes[i]) & 0xc0) != 0x80) return 0;
        code = code << 6 | (std::uint8_t(bytes[i]) & 0x3f);
    }
    const bool overlong = code < (size == 3 ? 0x800U : size == 4 ? 0x10000U : 0x80U);
    const bool isSurrogate = code >> 11 == 0x1b;
    return overlong || code > 0x10ffff || isSurrogate ? 0 : size;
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

std::string withoutByteOrderMark(std::string bytes) {
    using namespace std::string_view_literals;
    if (bytes.starts_with("\xff\xfe\0\0"sv)) return fromWide(bytes, 4, false);
    if (bytes.starts_with("\0\0\xfe\xff"sv)) return fromWide(bytes, 4, true);
    // UTF-16 with no mark is recognised by the zero byte beside each ASCII letter.
    const auto zerosAt = [&](std::size_t i) {
        return bytes.size() >= 4 && !bytes[i] && !bytes[i + 2] && bytes[1 - i] && bytes[3 - i];
    };
    if (bytes.starts_with("\xff\xfe") || zerosAt(1)) return fromWide(bytes, 2, false);
    if (bytes.starts_with("\xfe\xff") || zerosAt(0)) return fromWide(bytes, 2, true);
    while (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
    return bytes;
}

std::string validUtf8(std::string_view bytes) {
    constexpr std::u16string_view kWindows = u"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
    std::string text;
    text.reserve(bytes.size());
    std::size_t copied = 0;
    for (std::size_t at = 0; at < bytes.size();) {
        const auto byte = std::uint8_t(bytes[at]);
        const std::size_t size = byte < 0x80 ? 1 : utf8Length(bytes.substr(at));
        at += std::max<std::size_t>(size, 1);
        if (size > 0) continue;
        text += bytes.substr(copied, at - 1 - copied);
        appendUtf8(text, byte < 0xa0 ? kWindows[byte - 0x80] : byte);
        copied = at;
    }
    text += bytes.substr(copied);
    return text;
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    std::transform(lower.begin(), lower.end(), lower.begin(), lowerLetter);
    return lower;
}

bool matchesGlob(std::string_view glob, std::string_view text) {
    const auto afterLetter = [&](std::size_t at) { return at + std::max<std::size_t>(1, utf8Length(text.substr(at))); };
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
