// Random rock and masonry, and the changes to a mesh that must not change its bake.
#pragma once
#include "tests/runtime/play.hpp"

#include <map>

namespace piton::test {

using Mesh = std::vector<Triangle>;

/// Each vertex moved by up to `most` along each axis. Triangles that share one stay joined.
inline Mesh jittered(Mesh mesh, double most, unsigned seed) {
    Chance chance(seed);
    std::map<std::array<long, 3>, Vec3> shifts;
    for (Triangle& triangle : mesh)
        for (Vec3* corner : {&triangle.a, &triangle.b, &triangle.c}) {
            const std::array place{std::lround(corner->x * 1e4), std::lround(corner->y * 1e4),
                                   std::lround(corner->z * 1e4)};
            *corner += shifts.try_emplace(place, chance.within(most)).first->second;
        }
    return mesh;
}

/// Each triangle cut into four.
inline Mesh subdivided(const Mesh& mesh) {
    Mesh finer;
    for (const auto& [a, b, c] : mesh) {
        const Vec3 ab = (a + b) / 2;
        const Vec3 bc = (b + c) / 2;
        const Vec3 ca = (c + a) / 2;
        finer.insert(finer.end(), {{a, ab, ca}, {ab, b, bc}, {ca, bc, c}, {ab, bc, ca}});
    }
    return finer;
}

inline Mesh turned(Mesh mesh, double degrees) {
    for (Triangle& triangle : mesh)
        for (Vec3* corner : {&triangle.a, &triangle.b, &triangle.c}) *corner = yawed(*corner, degrees);
    return mesh;
}

/// A closed solid through level rings, from the lowest up, each anticlockwise from above.
inline Mesh lofted(const std::vector<std::vector<Vec3>>& rings) {
    Mesh mesh;
    const std::size_t count = rings[0].size();
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t next = (i + 1) % count;
        for (std::size_t k = 1; k < rings.size(); ++k) {
            mesh.push_back({rings[k - 1][i], rings[k - 1][next], rings[k][next]});
            mesh.push_back({rings[k - 1][i], rings[k][next], rings[k][i]});
        }
        if (i < 2) continue;
        mesh.push_back({rings.front()[0], rings.front()[i], rings.front()[i - 1]});
        mesh.push_back({rings.back()[0], rings.back()[i - 1], rings.back()[i]});
    }
    return mesh;
}

/// A lobed rock with a rounded shoulder, in facets about 25 cm across that are up to 2.5 cm out of true.
inline Mesh randomRock(Vec3 centre, double radius, double height, unsigned seed) {
    Chance chance(seed);
    const double shoulder = chance.between(0.08, 0.3);
    const double phase = chance.between(0, 360);
    std::vector<std::pair<double, double>> outline;
    outline.reserve(12);
    for (int i = 0; i < 6; ++i) outline.emplace_back(radius, mix(-0.1, height - shoulder, i / 6.0));
    for (const double angle : {0, 30, 60, 90})
        outline.emplace_back(radius - shoulder * (1 - cosDegrees(angle)), height - shoulder * (1 - sinDegrees(angle)));
    for (const double share : {0.75, 0.4}) outline.emplace_back((radius - shoulder) * share, height);
    const int sides = int(2 * kPi * radius / 0.25);
    std::vector<std::vector<Vec3>> rings;
    for (const auto& [out, y] : outline) {
        std::vector<Vec3>& ring = rings.emplace_back();
        for (int i = 0; i < sides; ++i) {
            const double angle = 360.0 * i / sides;
            ring.push_back(centre + yawed({0, y, out * (1 + 0.08 * sinDegrees(2 * angle + phase))}, angle));
        }
    }
    return jittered(lofted(rings), 0.025, seed);
}

/// A block 4 m by 1.2 m, whose top course is of uneven stones with open joints.
inline Mesh randomMasonry(Vec3 corner, double height, unsigned seed) {
    Chance chance(seed);
    Mesh mesh;
    const auto addStone = [&](Vec3 low, Vec3 high, double roughness) {
        std::vector<std::vector<Vec3>> rings;
        for (const double y : {low.y, high.y})
            rings.push_back({corner + Vec3{low.x, y, low.z}, corner + Vec3{low.x, y, high.z},
                             corner + Vec3{high.x, y, high.z}, corner + Vec3{high.x, y, low.z}});
        const Mesh stone = jittered(lofted(rings), roughness, seed + unsigned(mesh.size()));
        mesh.insert(mesh.end(), stone.begin(), stone.end());
    };
    addStone({0, -0.1, -1.2}, {4, height - 0.25, 0}, 0);
    for (int i = 0; i < 8; ++i)
        addStone({0.5 * i + 0.01, height - 0.3, -1.22 + chance.between(-0.02, 0.02)},
                 {0.5 * i + 0.49, height + chance.between(-0.035, 0.035), 0.02 + chance.between(-0.02, 0.02)}, 0.012);
    return mesh;
}

/// On a floor that has no anchors of its own.
inline TestLevel levelOf(const Mesh& mesh) {
    return TestLevel().withFloor(60).withProperty("role", "block").withTriangles(mesh);
}

} // namespace piton::test
