// Text encodings, globs, and the wording of messages.
#pragma once
#include "piton/math.hpp"

#include <span>
#include <string>
#include <string_view>

namespace piton {

/// Converts UTF-8, UTF-16 or UTF-32 to UTF-8 with no byte-order mark. Only UTF-32 needs a mark to be recognised.
/// Anything else is returned unchanged.
std::string withoutByteOrderMark(std::string bytes);
/// Makes text valid UTF-8, by reading any invalid bytes as Windows-1252, which covers Latin-1.
std::string validUtf8(std::string_view bytes);

std::string lowerCase(std::string_view text);
/// Supports `*` and `?`, and ignores letter case.
bool matchesGlob(std::string_view glob, std::string_view text);
bool matchesAny(std::span<const std::string> globs, std::string_view text);

/// The word that `typed` is probably a typo for, or empty.
std::string_view likelyMeant(std::string_view typed, std::span<const std::string_view> words);
/// "a, b or c".
std::string listed(std::span<const std::string_view> words);
/// "1 ledge", "2 ledges".
std::string counted(std::size_t count, std::string_view thing);
/// "1.5, 0, -2", to the centimetre.
std::string spelled(Vec3 point);

} // namespace piton
