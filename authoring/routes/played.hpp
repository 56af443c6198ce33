// How much the bot has played.
#pragma once
#include <cstddef>

namespace piton {

struct Played {
    std::size_t moves = 0;
    std::size_t failed = 0; ///< How many of those moves failed.
    double seconds = 0;     ///< Of game time.
};

} // namespace piton
