#pragma once
#include <cstdint>
#include <span>
#include <string>

namespace piton {

/// The bytes of a PNG file. The pixels are row by row from the top, with three or four channels.
std::string pngOf(int width, int height, std::span<const std::uint8_t> pixels);

} // namespace piton
