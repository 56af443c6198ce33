// Reading the pictures on a level's materials. One that is missing or damaged is empty, and no error.
#pragma once

#include "authoring/import/model.hpp"

namespace piton {

/// From PNG, JPEG, WebP, TGA or BMP. A large one is scaled down.
Texture decodeTexture(std::string_view bytes);

/// Looks where the level says, and then by the file's name alone, since exporters store paths of the artist's machine.
Texture readTexture(const Path& level, std::string name);

} // namespace piton
