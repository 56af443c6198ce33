// How the baker's public calls fail.
#pragma once
#include <optional>
#include <string>

namespace piton {

/// Puts the sentence in `error`, if the caller wants it.
inline std::nullopt_t failWith(std::string* error, std::string_view sentence) {
    if (error) *error = sentence;
    return std::nullopt;
}

} // namespace piton
