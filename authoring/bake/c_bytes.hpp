// What a PitonBytes is, for whatever else makes one.
#pragma once

#include "runtime/c/convert.hpp"

struct PitonBytes {
    std::vector<std::byte> bytes;
};
