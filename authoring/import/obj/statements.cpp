#include "authoring/import/obj/statements.hpp"

#include "authoring/import/numbers.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace piton {
namespace {

/// Old tools end a file with zeros, or with a control character.
bool isBlank(char letter) {
    return static_cast<unsigned char>(letter) <= ' ';
}

std::string_view withoutBlanks(std::string_view line) {
    while (!line.empty() && isBlank(line.front())) line.remove_prefix(1);
    while (!line.empty() && isBlank(line.back())) line.remove_suffix(1);
    return line;
}

} // namespace

std::string_view ObjStatements::takeLine() {
    std::size_t end = 0;
    while (end < m_text.size() && m_text[end] != '\n' && m_text[end] != '\r') ++end;
    const std::string_view line = m_text.substr(0, end);
    m_text.remove_prefix(std::min(m_text.size(), end + (m_text.substr(end).starts_with("\r\n") ? 2 : 1)));
    ++m_line;
    return withoutBlanks(line);
}

bool ObjStatements::next() {
    if (m_text.empty()) return false;
    m_rest = takeLine();
    // A comment may end in a Windows path.
    const auto goesOn = [&] { return m_rest.ends_with('\\') && !m_rest.starts_with('#'); };
    if (!goesOn()) return true;
    m_joined.clear();
    for (; goesOn(); m_rest = takeLine()) m_joined.append(withoutBlanks(m_rest.substr(0, m_rest.size() - 1))) += ' ';
    m_rest = withoutBlanks(m_joined.append(m_rest));
    return true;
}

std::string_view ObjStatements::word() {
    std::size_t end = 0;
    while (end < m_rest.size() && !isBlank(m_rest[end]) && m_rest[end] != '#') ++end;
    const std::string_view word = m_rest.substr(0, end);
    while (end < m_rest.size() && isBlank(m_rest[end])) ++end;
    m_rest.remove_prefix(end);
    return word;
}

std::optional<float> objNumberIn(std::string_view word) {
    if (word.find(',') != std::string::npos) {
        std::string withPoint(word);
        std::ranges::replace(withPoint, ',', '.');
        return objNumberIn(withPoint);
    }
    const auto number = numberAtStartOf(word);
    if (!number) return {};
    return std::abs(*number) <= std::numeric_limits<float>::max() ? float(*number)
                                                                  : std::numeric_limits<float>::quiet_NaN();
}

} // namespace piton
