// What the JSON parser does not do: comments, trailing commas, doubled keys, a limit on nesting, and line numbers.
#pragma once
#include <functional>
#include <string>
#include <vector>

namespace piton {

/// Far deeper than any of our files; the parser's own copies and dumps recurse.
inline constexpr std::size_t kDeepestNesting = 64;

/// Blanks out comments and trailing commas, keeping every line where it is. Throws for what people's files suffer
/// from and the parser would report badly or not at all.
void tidyJson(std::string& text, const std::string& file);

/// Keys, and array indices as text.
using JsonPath = std::vector<std::string>;
/// Calls `visit` with the path and line of each value of tidy JSON, down to `depth`.
void outlineJson(std::string_view text, std::size_t depth, const std::function<void(const JsonPath&, int line)>& visit);

} // namespace piton
