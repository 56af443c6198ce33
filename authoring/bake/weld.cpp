#include "authoring/bake/weld.hpp"

namespace piton {

std::vector<std::uint32_t> weldCorners(std::span<const Face> faces) {
    std::vector<std::uint32_t> vertexOf(3 * faces.size());
    KeyNumbers numbers(vertexOf.size());
    const auto placeOf = [&](std::uint32_t corner) -> const Float3& { return faces[corner / 3].corners[corner % 3]; };
    for (std::uint32_t corner = 0; corner < vertexOf.size(); ++corner) {
        const Float3& place = placeOf(corner);
        std::uint64_t hash = 0;
        // Adding zero makes -0 into 0.
        for (const float part : place)
            hash = std::rotl(hash * 0xff51afd7ed558ccd, 29) ^ std::bit_cast<std::uint32_t>(part + 0.0F);
        vertexOf[corner] =
            numbers.numberOf(hash ^ hash >> 31, corner, [&](std::uint32_t other) { return placeOf(other) == place; });
    }
    return vertexOf;
}

} // namespace piton
