// Cooking a character in the browser, with the reader that `piton cook` uses.
#include "authoring/bake/c_bytes.hpp"
#include "authoring/characters/mannequin.hpp"
#include "authoring/import/character/read_avatar.hpp"
#include "authoring/import/gltf/compression.hpp"
#include "bindings/web/host.hpp"

namespace piton {

// The two decoders are larger than all the rest, so they are left out.
constexpr const char* kNoDecoder =
    "is compressed, which is not read in a browser. Export it without compression, or use `piton cook`.";

std::string decodeMeshopt(const Json& extension, std::string_view /*bytes*/) {
    extension.fail(kNoDecoder);
}

DracoMesh decodeDraco(const Json& extension, std::string_view /*bytes*/, Detail /*detail*/) {
    extension.fail(kNoDecoder);
}

} // namespace piton

PITON_FOR_HOST PitonBytes* web_cook_character(const char* bytes, size_t length, const char* name) {
    const piton::FileSource noFiles = [name](const std::string& uri) -> std::string {
        throw piton::FileError(std::string(name) + ": needs the file '" + uri + "'. Export it as one GLB.");
    };
    return new PitonBytes{piton::cookAvatar(piton::avatarOf(piton::readGltfRig({bytes, length}, name, noFiles), name))};
}

PITON_FOR_HOST PitonBytes* web_cook_mannequin() {
    return new PitonBytes{piton::cookAvatar(piton::mannequin())};
}
