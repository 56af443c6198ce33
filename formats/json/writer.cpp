#include "formats/json/writer.hpp"

#include <charconv>

namespace piton {

namespace {

/// A fast path. Nearly every value is a whole number of ten-thousandths, and printing it as an integer takes a quarter
/// of the time. Gives false, and appends nothing, for any other value.
bool appendIfRounded(std::string& out, double value) {
    constexpr std::uint64_t kPerUnit = 10'000;
    constexpr double kLargestFastValue = 1e9; // Keeps the digits within the buffer.
    const double size = std::abs(value);
    const auto parts = size < kLargestFastValue ? std::uint64_t(std::llrint(size * kPerUnit)) : 0;
    if (double(parts) / kPerUnit != size) return false;
    char digits[24] = "-";
    char* end = std::to_chars(digits + (value < 0), std::end(digits) - 5, parts / kPerUnit).ptr;
    if (parts % kPerUnit != 0) *end++ = '.';
    for (std::uint64_t rest = parts % kPerUnit; rest != 0; rest = rest * 10 % kPerUnit)
        *end++ = char('0' + rest * 10 / kPerUnit);
    out.append(digits, std::size_t(end - digits));
    return true;
}

} // namespace

void appendJson(std::string& out, double value) {
    if (appendIfRounded(out, value)) return;
    char digits[40];
    if (!std::isfinite(value)) value = 0;
    // Outside these sizes, plain digits would be a long run of zeros, so an exponent is used.
    constexpr double kSmallestPlain = 1e-7;
    constexpr double kLargestPlain = 1e15;
    const bool isPlain = value == 0 || (std::abs(value) >= kSmallestPlain && std::abs(value) < kLargestPlain);
    const auto format = isPlain ? std::chars_format::fixed : std::chars_format::general;
    // Adding zero turns -0 into 0.
    out.append(digits, std::to_chars(digits, std::end(digits), value + 0.0, format).ptr);
}

void appendJson(std::string& out, std::string_view text) {
    out += '"';
    std::size_t copied = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto letter = static_cast<unsigned char>(text[i]);
        if (letter >= 0x20 && letter != '"' && letter != '\\') continue;
        out += text.substr(copied, i - copied);
        out += '\\';
        if (letter >= 0x20) {
            out += text[i];
        } else {
            constexpr std::string_view kHexDigits = "0123456789abcdef";
            out += {'u', '0', '0', kHexDigits[letter >> 4], kHexDigits[letter & 15]};
        }
        copied = i + 1;
    }
    out += text.substr(copied);
    out += '"';
}

void appendJson(std::string& out, Vec3 v) {
    out += '[';
    appendJson(out, v.x);
    out += ", ";
    appendJson(out, v.y);
    out += ", ";
    appendJson(out, v.z);
    out += ']';
}

void appendJson(std::string& out, Quat q) {
    appendJson(out, std::vector{q.x, q.y, q.z, q.w});
}

void JsonObject::beginMember(std::string_view key) {
    if (m_members.empty())
        m_members.reserve(256);
    else
        m_members += m_break.empty() ? ", " : ",";
    m_members += m_break;
    appendJson(m_members, key);
    m_members += ": ";
}

JsonObject& JsonObject::addAll(std::span<const std::pair<std::string, std::string>> extras) {
    for (const auto& [key, value] : extras) add(key, RawJson{value});
    return *this;
}

JsonObject& JsonObject::addMembers(const JsonObject& other) {
    if (!m_members.empty() && !other.m_members.empty()) m_members += ", ";
    m_members += other.m_members;
    return *this;
}

void JsonObject::appendTo(std::string& out) const {
    out += '{';
    out += m_members;
    if (!m_break.empty() && !m_members.empty()) out.append(m_break, 0, m_break.size() - 1);
    out += '}';
}

std::string JsonObject::text() const {
    std::string out;
    out.reserve(m_members.size() + m_break.size() + 3); // With room for a file's last line break.
    appendTo(out);
    return out;
}

JsonObject fileHeader(std::string_view kind, int version) {
    return JsonObject(1).add("format", "piton-" + std::string(kind)).add("version", version);
}

} // namespace piton
