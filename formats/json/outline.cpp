#include "formats/json/outline.hpp"

#include "piton/formats.hpp"

#include <algorithm>
#include <utility>

#include <nlohmann/json.hpp>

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

struct Lines {
    int next = 1, ofLastToken = 1;
};

/// The parser says nothing of where it is, so its input counts.
struct LineCounter {
    // NOLINTBEGIN(readability-identifier-naming)
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;
    // NOLINTEND(readability-identifier-naming)

    const char* at;
    Lines* lines = nullptr;

    const char& operator*() const { return *at; }
    bool operator!=(const LineCounter& other) const { return at != other.at; }
    LineCounter& operator++() {
        if (!isBlank(*at)) lines->ofLastToken = lines->next;
        lines->next += *at++ == '\n';
        return *this;
    }
};

class Outliner final : public nlohmann::json::json_sax_t {
public:
    Outliner(std::size_t depth, const JsonVisitor& visit) : m_depth(depth), m_visit(visit) {}

    bool null() override { return value(); }
    bool boolean(bool /*value*/) override { return value(); }
    bool number_integer(number_integer_t /*value*/) override { return value(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return value(); }
    bool number_float(double /*value*/, const std::string& /*text*/) override { return value(); }
    bool string(std::string& /*value*/) override { return value(); }
    bool binary(binary_t& /*value*/) override { return value(); }
    bool start_object(std::size_t /*size*/) override { return open(-1); }
    bool start_array(std::size_t /*size*/) override { return open(0); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }
    bool key(std::string& name) override {
        m_path.back().swap(name);
        return true;
    }
    bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                     const nlohmann::json::exception& /*error*/) override {
        return false;
    }

    Lines lines;

private:
    bool value() {
        if (m_path.size() > m_depth) return true;
        if (!m_counts.empty() && m_counts.back() >= 0) m_path.back() = std::to_string(m_counts.back()++);
        m_visit(m_path, lines.ofLastToken);
        return true;
    }
    bool open(long count) {
        value();
        m_path.emplace_back();
        m_counts.push_back(count);
        return true;
    }
    bool close() {
        m_path.pop_back();
        m_counts.pop_back();
        return true;
    }

    std::size_t m_depth;
    const JsonVisitor& m_visit;
    JsonPath m_path;
    std::vector<long> m_counts; // For each open bracket, its items so far; negative in an object.
};

} // namespace

void tidyJson(std::string& text, const std::string& file) {
    // So that whoever counts lines afterwards need know only one kind of line end.
    for (std::size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1))
        if (endsLine(text, at)) text[at] = '\n';
    Tidier(text, file).run();
}

void outlineJson(std::string_view text, std::size_t depth, const JsonVisitor& visit) {
    Outliner outliner(depth, visit);
    nlohmann::json::sax_parse(LineCounter{text.data(), &outliner.lines}, LineCounter{text.data() + text.size()},
                              &outliner);
}

} // namespace piton
