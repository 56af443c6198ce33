// The bits of a number, for hashing and ranking. It stands in for std::bit_cast, which Emscripten's library lacks.
#pragma once

#include <cstdint>

namespace piton {

constexpr std::uint32_t patternOf(float value) {
    return __builtin_bit_cast(std::uint32_t, value);
}

constexpr std::uint64_t patternOf(double value) {
    return __builtin_bit_cast(std::uint64_t, value);
}

} // namespace piton
