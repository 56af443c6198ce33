// Text encodings, globs, and the wording of messages.
#pragma once
#include "piton/math.hpp"

#include <span>
#include <string>
#include <string_view>

namespace piton {

/// Gives UTF-8 with no byte-order mark. Only a mark makes the bytes count as UTF-16. `file` is for the message.
std::string withoutByteOrderMark(std::string bytes, const std::string& file);
/// How many of the first bytes are valid UTF-8 with no zero.
std::size_t lengthOfText(std::string_view bytes);
/// Replaces each byte that is not UTF-8 with the letter that Windows-1252 has for it. It is for names and messages.
std::string validUtf8(std::string_view bytes);
/// Passes over all that is not a digit of base64.
std::string fromBase64(std::string_view text);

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
