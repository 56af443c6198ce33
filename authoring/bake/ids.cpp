#include "authoring/bake/ids.hpp"

#include "authoring/bake/id_hash.hpp"

namespace piton {

std::string idFor(std::string_view node, const AnchorDoc& anchor) {
    const std::vector<Vec3>& points = anchor.curve.points;
    // The position and facing are snapped to a coarse grid, so that exporting the same wall again keeps its id. The
    // grid is offset so that its borders miss the round values that artists use.
    constexpr double kGridOffset = 0.0137;
    constexpr double kCellsPerMetre = 10;
    constexpr double kFacingCellsPerUnit = 2;
    const Vec3 middle = mix(points.front(), points.back(), 0.5) + Vec3{kGridOffset, kGridOffset, kGridOffset};
    const Vec3 facing = anchor.curve.normals.front() + Vec3{kGridOffset, 0, kGridOffset};
    return std::string(node) + "/" + hashForId(rounded(middle, kCellsPerMetre), rounded(facing, kFacingCellsPerUnit));
}

std::string idForPiece(std::string_view id, const AnchorDoc& piece) {
    return idFor(id.substr(0, id.rfind('/')), piece);
}

void sortAndNumber(std::vector<AnchorDoc>& anchors) {
    const auto order = [](const AnchorDoc& a, const AnchorDoc& b) {
        if (a.id != b.id) return a.id < b.id;
        return a.placed != b.placed ? a.placed : comesBefore(a.curve.points[0], b.curve.points[0]);
    };
    for (bool renamed = true; renamed;) {
        std::sort(anchors.begin(), anchors.end(), order);
        renamed = false;
        for (std::size_t first = 0, i = 1; i < anchors.size(); ++i) {
            if (anchors[i].id != anchors[first].id)
                first = i;
            else {
                anchors[i].id += "-" + std::to_string(i - first + 1);
                renamed = true;
            }
        }
    }
}

} // namespace piton
