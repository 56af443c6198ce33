#include "authoring/import/textures.hpp"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#include <stb_image.h>
#include <webp/decode.h>

namespace piton {
namespace {

constexpr int kTextureChannels = 4;
/// In pixels. A level has hundreds of textures, and the editor shows where to climb, not how the art holds up close.
constexpr int kLargestTextureSide = 1024;
constexpr std::size_t kLargestTextureFile = std::size_t(256) << 20;

Texture halved(const Texture& whole) {
    Texture half{std::max(1, whole.width / 2), std::max(1, whole.height / 2), {}};
    const auto at = [&](int x, int y, int channel) {
        const int pixel = std::min(y, whole.height - 1) * whole.width + std::min(x, whole.width - 1);
        return int(whole.pixels[std::size_t(pixel) * kTextureChannels + std::size_t(channel)]);
    };
    for (int y = 0; y < 2 * half.height; y += 2)
        for (int x = 0; x < 2 * half.width; x += 2)
            for (int c = 0; c < kTextureChannels; ++c)
                half.pixels.push_back(
                    std::uint8_t((at(x, y, c) + at(x + 1, y, c) + at(x, y + 1, c) + at(x + 1, y + 1, c)) / 4));
    return half;
}

/// Looks where the level says, and then by the file's name alone, since exporters store paths of the artist's machine.
Texture readTexture(const Path& level, std::string name) {
    std::replace(name.begin(), name.end(), '\\', '/');
    const Path file = Path(name).filename();
    for (const Path& candidate : {Path(name), file, "textures" / file, "Textures" / file}) {
        const Path path = level.parent_path() / candidate;
        std::error_code ignored;
        if (!std::filesystem::is_regular_file(path, ignored)) continue;
        try {
            return decodeTexture(readFile(path, kLargestTextureFile));
        } catch (const FileError&) {
            return {};
        }
    }
    return {};
}

} // namespace

Texture decodeTexture(std::string_view bytes) {
    if (bytes.size() > kLargestTextureFile) return {};
    const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
    const bool isWebP = bytes.starts_with("RIFF");
    Texture texture;
    const std::unique_ptr<std::uint8_t, void (*)(void*)> pixels(
        isWebP ? WebPDecodeRGBA(data, bytes.size(), &texture.width, &texture.height)
               : stbi_load_from_memory(data, int(bytes.size()), &texture.width, &texture.height, nullptr,
                                       kTextureChannels),
        isWebP ? WebPFree : stbi_image_free);
    if (!pixels) return {};
    texture.pixels.assign(pixels.get(),
                          pixels.get() + std::size_t(texture.width) * std::size_t(texture.height) * kTextureChannels);
    while (std::max(texture.width, texture.height) > kLargestTextureSide) texture = halved(texture);
    return texture;
}

void TextureShelf::dress(ModelMesh& mesh, const std::string& name, const std::function<std::string()>& embedded) {
    const auto [entry, isNew] = m_known.try_emplace(name, int(m_textures.size()));
    if (isNew) {
        const std::string bytes = embedded ? embedded() : "";
        m_textures.push_back(bytes.empty() ? readTexture(m_level, name) : decodeTexture(bytes));
    }
    mesh.look.texture = entry->second;
    // The texture takes the place of the colour, which exporters leave grey or black.
    if (m_textures[std::size_t(entry->second)].width > 0) mesh.colour = {1, 1, 1};
}

} // namespace piton
