#include "authoring/import/polygon.hpp"
#include "tests/authoring/level_files.hpp"

#include <numeric>

namespace piton::test {
namespace {

using Outline = std::vector<std::array<double, 2>>;

/// The triangles cover the outline exactly if none is inside out and their areas add up to its own.
void checkCovers(const Outline& outline, const Affine& placement, double bend = 0) {
    std::vector<Float3> vertices;
    double area = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const auto [x, y] = outline[i];
        vertices.push_back(narrowed(placement.point({x, y, bend * std::sin(3 * x + 5 * y)})));
        area += (x * outline[(i + 1) % outline.size()][1] - y * outline[(i + 1) % outline.size()][0]) / 2;
    }
    std::vector<std::uint32_t> corners(outline.size());
    std::iota(corners.begin(), corners.end(), 0);
    for (std::size_t start = 0; start < corners.size(); ++start) {
        CAPTURE(start);
        std::rotate(corners.begin(), corners.begin() + 1, corners.end());
        std::vector<std::uint32_t> triangles;
        CHECK(triangulate(vertices, corners, triangles));
        double covered = 0;
        for (std::size_t i = 0; i < triangles.size(); i += 3) {
            const auto corner = [&](std::size_t k) {
                return Vec3{outline[triangles[i + k]][0], outline[triangles[i + k]][1], 0};
            };
            covered += length(Triangle{corner(0), corner(1), corner(2)}.areaNormal()) / 2;
        }
        REQUIRE(covered == Approx(area));
    }
}

} // namespace

TEST_CASE("Concave polygons are covered exactly, from any first corner, turned, far out and bent") {
    const auto outline = GENERATE(values<Outline>(
        {{{0, 0}, {6, 0}, {6, 3}, {3, 3}, {3, 6}, {0, 6}},
         {{0, 0}, {4, 0}, {1, 1}, {0, 4}},
         {{0, 0}, {2, 0}, {4, 0}, {6, 0}, {6, 2}, {4, 2}, {4, 4}, {2, 4}, {2, 6}, {0, 6}, {0, 3}, {0, 3}},
         // A wall with two windows, each joined to the outline by an edge there and back.
         {{0, 0},
          {1, 1},
          {1, 2},
          {2, 2},
          {2, 1},
          {1, 1},
          {0, 0},
          {6, 0},
          {6, 3},
          {5, 2},
          {5, 1},
          {4, 1},
          {4, 2},
          {5, 2},
          {6, 3},
          {0, 3}}}));
    const Quat turn = rotationAbout(unit({1, 2, 3}), 50);
    checkCovers(outline, {});
    checkCovers(outline, Affine::from({4000, 100, -3000}, turn, {1, 1, 1}));
    checkCovers(outline, Affine::from({}, turn, {-0.001, 0.001, 0.001}));
    checkCovers(outline, {}, 0.01);
}

TEST_CASE("Random polygons with deep notches are covered exactly") {
    std::mt19937 random(7);
    for (int round = 0; round < 40; ++round) {
        Outline outline;
        const std::size_t count = 5 + random() % 20;
        for (std::size_t i = 0; i < count; ++i) {
            const double radius = 1 + double(random() % 90) / 10;
            const double degrees = 360.0 * double(i) / double(count);
            outline.push_back({radius * cosDegrees(degrees), radius * sinDegrees(degrees)});
        }
        checkCovers(outline, Affine::from({}, rotationAbout(unit({3, 1, 2}), round * 9), {1, 1, 1}));
    }
}

TEST_CASE("A polygon that crosses itself is a warning that names its node") {
    const Scratch folder;
    const Level level =
        imported(folder.write("a.obj", "o Bow\nv 0 0 0\nv 8 0 5\nv 8 0 0\nv 0 0 3\nv -1 0 1\nf 1 2 3 4 5\n"));
    CHECK_THAT(level.warnings.at(0), Mentions("'Bow': the outline of a polygon crosses itself"));
}

} // namespace piton::test
