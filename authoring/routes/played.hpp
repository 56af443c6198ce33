// How much the bot has played.
#pragma once
#include <cstddef>

namespace piton {

struct Played {
    std::size_t moves = 0, failed = 0;
    double seconds = 0; ///< Of game time.
};

} // namespace piton
