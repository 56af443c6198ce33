// What the JSON parser does not do: comments, trailing commas, duplicate keys, a limit on nesting, and line numbers.
#pragma once
#include <functional>
#include <string>
#include <vector>

namespace piton {

/// Far deeper than any of our files; the parser's own copies and dumps recurse.
inline constexpr std::size_t kDeepestNesting = 64;

/// Blanks out comments and trailing commas, keeping every line where it is. Throws FileError for common
/// mistakes that the parser would report badly or not at all, such as merge conflict markers and duplicate keys.
void tidyJson(std::string& text, const std::string& file);

/// Keys, and array indices as text.
using JsonPath = std::vector<std::string>;
using JsonVisitor = std::function<void(const JsonPath&, int line)>;
/// Calls `visit` with the path and line of each value of tidy JSON, down to `depth`.
void outlineJson(std::string_view text, std::size_t depth, const JsonVisitor& visit);

} // namespace piton
