// Carries the comments of an edits file over to its new text.
#include "formats/edits_file.hpp"
#include "formats/json/outline.hpp"
#include "formats/text.hpp"

#include <algorithm>
#include <map>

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
        Comment& comment = comments.emplace_back(Comment{validUtf8(text.substr(at, end - at)), line, hasContent});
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

std::string withComments(const std::string& fresh, const std::string& old) {
    std::string tidy = old;
    tidyJson(tidy, "");
    const std::vector<Comment> comments = commentsIn(old, tidy);
    if (comments.empty()) return fresh;
    std::vector<std::pair<int, JsonPath>> values;
    outlineJson(tidy, kDeepestNesting, [&](JsonPath path, int line) {
        path.resize(std::min(path.size(), kEntryDepth));
        values.emplace_back(line, std::move(path));
    });
    const EditsLayout was(writeEdits(readEdits(JsonFile(old, ""))));
    const EditsLayout now(fresh);
    std::vector<std::string> above(now.lines.size());
    std::vector<std::string> beside(now.lines.size());
    for (const Comment& comment : comments) {
        const auto subject = subjectOf(comment, values);
        const std::size_t index = (subject ? lineNow(*subject, was, now) : std::nullopt).value_or(now.lines.size() - 1);
        if (comment.isTrailing && beside[index].empty())
            beside[index] = " " + comment.text;
        else
            above[index] += std::string(now.lines[index].find_first_not_of(' '), ' ') + comment.text + "\n";
    }
    std::string text;
    for (std::size_t i = 0; i < now.lines.size(); ++i) text += above[i] + now.lines[i] + beside[i] + "\n";
    return text;
}

} // namespace

std::string writeEditsKeepingComments(const Edits& edits, const std::string& oldText) {
    std::string fresh = writeEdits(edits);
    try {
        return withComments(fresh, withoutByteOrderMark(oldText));
    } catch (const FileError&) {
        // In a text that is not JSON, nothing tells what a comment belongs to.
        return fresh;
    }
}

} // namespace piton
