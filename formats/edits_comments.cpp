// Carries the comments of an edits file over to its new text.
#include "formats/edits_file.hpp"
#include "formats/json/outline.hpp"
#include "formats/text.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace piton {
namespace {

/// A key of the file, and an entry in that key's list.
constexpr std::size_t kEntryDepth = 2;

struct Comment {
    std::string text;
    int line = 0;
    bool isTrailing = false; ///< It follows something on its line.
};

/// `tidy` is the same text with its comments blanked out.
std::vector<Comment> commentsIn(const std::string& text, const std::string& tidy) {
    std::vector<Comment> comments;
    int line = 1;
    bool hasContent = false;
    std::size_t end = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        line += tidy[at] == '\n';
        hasContent = tidy[at] != '\n' && (hasContent || std::uint8_t(tidy[at]) > ' ');
        if (at < end || text[at] != '/' || tidy[at] == '/') continue;
        const bool isBlock = text[at + 1] == '*';
        end = isBlock ? text.find("*/", at + 2) + 2 : std::min(text.find_first_of("\r\n", at), text.size());
        Comment& comment = comments.emplace_back(Comment{std::string(text.substr(at, end - at)), line, hasContent});
        std::erase(comment.text, '\r');
    }
    return comments;
}

/// A text as writeEdits lays it out, with one entry to a line.
struct EditsLayout {
    explicit EditsLayout(const std::string& text) {
        for (std::size_t at = 0; at < text.size(); at = text.find('\n', at) + 1)
            lines.push_back(text.substr(at, text.find('\n', at) - at));
        outlineJson(text, kEntryDepth, [&](const JsonPath& path, int line) { indexOf[path] = std::size_t(line - 1); });
    }

    /// The line of an entry without the comma after it; empty if there is none.
    std::string entry(const JsonPath& path) const {
        const auto found = indexOf.find(path);
        const std::string line = found == indexOf.end() ? "" : lines[found->second];
        return line.ends_with(',') ? line.substr(0, line.size() - 1) : line;
    }

    std::vector<std::string> lines;
    std::map<JsonPath, std::size_t> indexOf;
};

/// An entry's text up to the end of its id; empty if it has none.
std::string idPartOf(const std::string& entry) {
    return entry.starts_with("  {\"id\"") ? entry.substr(0, entry.find("\",")) : "";
}

/// The line that an old value has now: that of the same entry, of one with its id, or of a new one in its place.
std::optional<std::size_t> lineNow(const JsonPath& path, const EditsLayout& was, const EditsLayout& now) {
    const std::string old = was.entry(path);
    if (!old.empty() && now.entry(path) == old) return now.indexOf.at(path);
    std::optional<std::size_t> sameId;
    for (const auto& [other, index] : now.indexOf) {
        if (path.size() < kEntryDepth || other.size() < kEntryDepth || other[0] != path[0]) continue;
        if (now.entry(other) == old) return index;
        if (!idPartOf(old).empty() && idPartOf(now.entry(other)) == idPartOf(old)) sameId = index;
    }
    if (sameId) return sameId;
    const auto isInPlace = [&](const auto& other) {
        const std::string entry = was.entry(other.first);
        return entry == now.entry(path) || (!idPartOf(entry).empty() && idPartOf(entry) == idPartOf(now.entry(path)));
    };
    const bool isTakenByAnother =
        path.size() == kEntryDepth && std::any_of(was.indexOf.begin(), was.indexOf.end(), isInPlace);
    if (now.indexOf.contains(path) && !isTakenByAnother) return now.indexOf.at(path);
    const auto list = path.empty() ? now.indexOf.end() : now.indexOf.find({path[0]});
    return list == now.indexOf.end() ? std::nullopt : std::optional(list->second);
}

/// The value that a comment is about: the one that it trails, or else the next.
std::optional<JsonPath> subjectOf(const Comment& comment, const std::vector<std::pair<int, JsonPath>>& values) {
    const auto isBefore = [&](const auto& value) { return value.first < comment.line + int(comment.isTrailing); };
    const auto next = std::partition_point(values.begin(), values.end(), isBefore);
    if (comment.isTrailing && next != values.begin() && std::prev(next)->first == comment.line)
        return std::prev(next)->second;
    return next == values.end() ? std::nullopt : std::optional(next->second);
}

/// A fresh text, as it gathers the comments of old ones.
class CommentedText {
public:
    explicit CommentedText(const std::string& fresh)
        : m_now(fresh), m_above(m_now.lines.size()), m_beside(m_now.lines.size()) {}

    void takeFrom(const std::string& old) try {
        std::string tidy = old;
        tidyJson(tidy, "");
        std::vector<Comment> comments = commentsIn(old, tidy);
        std::erase_if(comments, [&](const Comment& comment) { return m_taken.contains(comment.text); });
        if (comments.empty()) return;
        std::vector<std::pair<int, JsonPath>> values;
        outlineJson(tidy, kDeepestNesting, [&](JsonPath path, int line) {
            path.resize(std::min(path.size(), kEntryDepth));
            values.emplace_back(line, std::move(path));
        });
        const EditsLayout was(writeEdits(readEdits(JsonFile(old, ""))));
        for (const Comment& comment : comments) {
            const auto subject = subjectOf(comment, values);
            place(comment, (subject ? lineNow(*subject, was, m_now) : std::nullopt).value_or(m_now.lines.size() - 1));
        }
    } catch (const FileError&) {
        // In a text that is not JSON, nothing tells what a comment belongs to.
        return;
    }

    std::string text() const {
        std::string text;
        for (std::size_t i = 0; i < m_now.lines.size(); ++i) text += m_above[i] + m_now.lines[i] + m_beside[i] + "\n";
        return text;
    }

private:
    void place(const Comment& comment, std::size_t index) {
        m_taken.insert(comment.text);
        if (comment.isTrailing && m_beside[index].empty())
            m_beside[index] = " " + comment.text;
        else
            m_above[index] += std::string(m_now.lines[index].find_first_not_of(' '), ' ') + comment.text + "\n";
    }

    EditsLayout m_now;
    std::vector<std::string> m_above, m_beside;
    std::set<std::string> m_taken;
};

} // namespace

std::string writeEditsKeepingComments(const Edits& edits, const std::string& oldText, const std::string& otherText) {
    CommentedText commented(writeEdits(edits));
    for (const std::string* old : {&oldText, &otherText}) commented.takeFrom(withoutByteOrderMark(*old, "the edits"));
    return commented.text();
}

} // namespace piton
