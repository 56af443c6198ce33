#include "authoring/import/png.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include <stb_image_write.h>

namespace piton {

std::string pngOf(int width, int height, std::span<const std::uint8_t> pixels) {
    std::string bytes;
    const auto append = [](void* out, void* data, int size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(data), std::size_t(size));
    };
    const int channels = int(pixels.size() / (std::size_t(width) * std::size_t(height)));
    stbi_write_png_to_func(append, &bytes, width, height, channels, pixels.data(), channels * width);
    return bytes;
}

} // namespace piton
