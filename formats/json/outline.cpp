#include "formats/json/outline.hpp"

#include "piton/formats.hpp"

#include <algorithm>
#include <utility>

namespace piton {
namespace {

bool isBlank(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}
bool endsLine(std::string_view text, std::size_t at) {
    return text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n"));
}

/// The index of the closing quote, or of the end of the line where there is none.
std::size_t endOfString(std::string_view text, std::size_t open) {
    std::size_t at = open + 1;
    while (at < text.size() && text[at] != '"' && text[at] != '\n') at += text[at] == '\\' ? 2 : 1;
    return std::min(at, text.size());
}

class Tidier {
public:
    Tidier(std::string& text, const std::string& file) : m_text(text), m_file(file) {}

    void run() {
        for (; m_at < m_text.size(); ++m_at) {
            const char letter = m_text[m_at];
            if (isBlank(letter))
                m_line += endsLine(m_text, m_at);
            else if (letter == '/' && (rest().starts_with("//") || rest().starts_with("/*")))
                blankComment();
            else
                take(letter);
        }
    }

private:
    std::string_view rest() const { return std::string_view(m_text).substr(m_at); }
    [[noreturn]] void fail(const std::string& what) const {
        throw FileError(m_file + ": line " + std::to_string(m_line) + ": " + what);
    }

    void blankComment() {
        const bool isBlock = m_text[m_at + 1] == '*';
        std::size_t end = isBlock ? m_text.find("*/", m_at + 2) : m_text.find_first_of("\r\n", m_at);
        if (isBlock && end == std::string::npos) fail("this comment never ends. Close it with */.");
        end = isBlock ? end + 2 : std::min(end, m_text.size());
        for (; m_at < end; ++m_at) {
            m_line += endsLine(m_text, m_at);
            if (!isBlank(m_text[m_at])) m_text[m_at] = ' ';
        }
        --m_at;
    }

    void take(char letter) {
        const std::size_t previous = m_last;
        m_last = m_at;
        switch (letter) {
        case '"': takeString(); return;
        case ':': takeKey(); return;
        case '{':
        case '[':
            m_firstKeys.push_back(m_keys.size());
            if (m_firstKeys.size() > kDeepestNesting)
                fail("it is nested more than " + std::to_string(kDeepestNesting) +
                     " deep. No file of Piton's is; check that it is the right one.");
            return;
        case '}':
        case ']':
            if (previous < m_at && m_text[previous] == ',') m_text[previous] = ' ';
            close();
            return;
        case '<':
        case '=':
        case '>':
            if (rest().starts_with(std::string(7, letter)))
                fail("this is a merge conflict marker. Resolve the conflict; for a graph, just bake it again.");
            return;
        case '\'': fail("JSON needs double quotes (\"), not single ones.");
        case '\xe2':
            if (rest().starts_with("“") || rest().starts_with("”"))
                fail("these quotes are curly, as a word processor makes them. JSON needs straight ones (\").");
            return;
        default: return;
        }
    }

    void takeString() {
        const std::size_t end = endOfString(m_text, m_at);
        m_string = std::string_view(m_text).substr(m_at + 1, end - m_at - 1);
        m_at = end < m_text.size() && m_text[end] == '"' ? end : end - 1;
    }

    void takeKey() {
        if (!m_firstKeys.empty()) m_keys.emplace_back(m_string, m_line);
    }

    void close() {
        if (m_firstKeys.empty()) return;
        const auto first = m_keys.begin() + std::ptrdiff_t(m_firstKeys.back());
        std::sort(first, m_keys.end());
        const auto twin =
            std::adjacent_find(first, m_keys.end(), [](const Key& a, const Key& b) { return a.first == b.first; });
        if (twin != m_keys.end()) {
            m_line = twin[1].second;
            fail("the key '" + std::string(twin->first) + "' is given twice, first on line " +
                 std::to_string(twin->second) + ". Keep one.");
        }
        m_keys.erase(first, m_keys.end());
        m_firstKeys.pop_back();
    }

    using Key = std::pair<std::string_view, int>; // With its line.
    std::string& m_text;
    const std::string& m_file;
    std::size_t m_at = 0;
    std::size_t m_last = 0; // Where the previous token began.
    int m_line = 1;
    std::string_view m_string;            // The latest string; a colon after it makes it a key.
    std::vector<Key> m_keys;              // Of every object that is open.
    std::vector<std::size_t> m_firstKeys; // For each open bracket, where its keys begin in m_keys.
};

} // namespace

void tidyJson(std::string& text, const std::string& file) {
    // So that whoever counts lines afterwards need know only one kind of line end.
    for (std::size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1))
        if (endsLine(text, at)) text[at] = '\n';
    Tidier(text, file).run();
}

void outlineJson(std::string_view text, std::size_t depth,
                 const std::function<void(const JsonPath&, int line)>& visit) {
    JsonPath path;
    std::vector<long> indices; // Negative in an object.
    std::string_view lastString;
    bool valueIsNext = true;
    int line = 1;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        line += endsLine(text, at);
        if (isBlank(letter)) continue;
        const bool startsValue = valueIsNext && letter != ']';
        valueIsNext = false;
        if (startsValue && path.size() <= depth) {
            if (!indices.empty() && indices.back() >= 0) path.back() = std::to_string(indices.back());
            visit(path, line);
        }
        if (letter == '"') {
            const std::size_t end = endOfString(text, at);
            lastString = text.substr(at + 1, end - at - 1);
            at = end;
        } else if (letter == '{' || letter == '[') {
            path.emplace_back();
            indices.push_back(letter == '[' ? 0 : -1);
            valueIsNext = letter == '[';
        } else if (!path.empty() && (letter == '}' || letter == ']')) {
            path.pop_back();
            indices.pop_back();
        } else if (!path.empty() && (letter == ':' || (letter == ',' && indices.back() >= 0))) {
            if (letter == ':')
                path.back() = lastString;
            else
                ++indices.back();
            valueIsNext = true;
        }
    }
}

} // namespace piton
