// The chase's level: rows of flat-roofed houses that get higher, with alleys between them, and fences in the street.
#pragma once
#include <piton/math.hpp>

#include <cstdint>
#include <vector>

struct Block {
    piton::Vec3 low, high;
};

/// As triangles, for Piton's baker and for Recast.
struct TownMesh {
    std::vector<float> positions;
    std::vector<std::uint32_t> indices;
};

inline std::vector<Block> townBlocks() {
    constexpr double kHouse = 8; // Metres across.
    constexpr double kAlley = 2;
    constexpr double kHeights[3][3] = {{2, 2.8, 2}, {4.6, 4.4, 4}, {6, 7, 6.4}};
    std::vector<Block> blocks{{{-30, -1, -40}, {30, 0, 24}}};
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 3; ++column) {
            const double x = (column - 1) * (kHouse + kAlley) - kHouse / 2;
            blocks.push_back({{x, 0, -(row + 1) * kHouse}, {x + kHouse, kHeights[row][column], -row * kHouse}});
        }
    for (const double z : {5.0, 10.0}) blocks.push_back({{-30, 0, z}, {30, 1, z + 0.2}});
    return blocks;
}

inline TownMesh meshOf(const std::vector<Block>& blocks) {
    // A corner's number has a bit for each axis on which it is high.
    constexpr std::uint32_t kFaces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                            {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    TownMesh mesh;
    for (const auto& [low, high] : blocks) {
        const auto first = std::uint32_t(mesh.positions.size() / 3);
        for (int corner = 0; corner < 8; ++corner)
            mesh.positions.insert(mesh.positions.end(),
                                  {float(corner & 1 ? high.x : low.x), float(corner & 2 ? high.y : low.y),
                                   float(corner & 4 ? high.z : low.z)});
        for (const auto& face : kFaces)
            for (const int corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + face[corner]);
    }
    return mesh;
}
