// Reading the pictures on a level's materials. One that is missing or damaged is empty, and no error.
#pragma once

#include "authoring/import/model.hpp"

#include <map>

namespace piton {

/// From PNG, JPEG, WebP, TGA or BMP. A large one is scaled down.
Texture decodeTexture(std::string_view bytes);

/// The textures of a model. Each is read once, however many materials have it.
class TextureShelf {
public:
    /// `level` is the model's file.
    TextureShelf(Model& model, Path level) : m_textures(model.textures), m_level(std::move(level)) {}

    /// Puts on a mesh the picture of this name. `embedded` gives its bytes, or none for a file beside the level.
    void dress(ModelMesh& mesh, const std::string& name, const std::function<std::string()>& embedded = {});

private:
    std::vector<Texture>& m_textures;
    Path m_level;
    std::map<std::string, int> m_known;
};

} // namespace piton
