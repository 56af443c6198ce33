// The trees and the welding only save time, so each is held to a search of everything.
#include "authoring/bake/box_index.hpp"
#include "authoring/bake/weld.hpp"
#include "authoring/parallel.hpp"
#include "tests/runtime/play.hpp"

#include <set>

namespace piton::test {
namespace {

/// Quads and lone triangles of many sizes, in a cube 10 m across. Every third lies level.
Group scatteredFaces(Chance& chance, Vec3 centre, int count) {
    Group group;
    for (int i = 0; i < count; ++i) {
        const double size = chance.oneIn(20) ? 4 : 0.5;
        const auto side = [&] { return i % 3 == 0 ? flat(chance.within(size)) : chance.within(size); };
        const Vec3 corner = centre + chance.within(5);
        const Vec3 u = side();
        const Vec3 v = side();
        group.faces.push_back({{narrowed(corner), narrowed(corner + u), narrowed(corner + u + v)}});
        if (chance.oneIn(2))
            group.faces.push_back({{narrowed(corner), narrowed(corner + u + v), narrowed(corner + v)}});
    }
    return group;
}

template <class Query>
auto askEveryFace(const Group& group, Query query) {
    for (const Face& face : group.faces) query.test(face.triangle(), kStillBody);
    return query.result;
}

std::vector<double> figuresOf(const std::optional<Hit>& hit) {
    return hit ? std::vector{hit->fraction, hit->point.x, hit->point.y, hit->normal.z} : std::vector<double>{};
}
std::vector<double> figuresOf(const std::optional<Contact>& contact) {
    return contact ? std::vector{contact->depth, contact->point.x, contact->normal.z} : std::vector<double>{};
}

/// The least of a function that has one valley between 0 and 1.
double leastOf(const std::function<double(double)>& f) {
    double low = 0;
    double high = 1;
    for (int i = 0; i < 28; ++i) {
        const double a = mix(low, high, 1.0 / 3);
        const double b = mix(low, high, 2.0 / 3);
        f(a) < f(b) ? high = b : low = a;
    }
    return f(low);
}

/// By search alone, with none of the cases that the queries tell apart.
double gapBetween(const Triangle& t, Vec3 a, Vec3 b) {
    return leastOf([&](double u) {
        return leastOf([&](double v) { return distanceToSegment(mix(t.a, mix(t.b, t.c, v), u), a, b); });
    });
}

} // namespace

TEST_CASE("A mesh world answers as a search of every face does, near the origin and far from it") {
    const Vec3 centre = GENERATE(Vec3{}, Vec3{40000, 100, -30000});
    Chance chance(3);
    const Group group = scatteredFaces(chance, centre, GENERATE(1, 300));
    const MeshWorld world(group);
    int found = 0;
    for (int i = 0; i < 200; ++i) {
        const Triangle target = group.faces[std::size_t(i) % group.faces.size()].triangle();
        const Vec3 from = mix(target.a, target.c, 0.5) + chance.within(0.4);
        const Vec3 way = i % 2 ? up(-chance.between(0, 6)) : chance.within(i % 4 ? 0.4 : 8);
        const Vec3 to = from + way;
        const Capsule capsule{from, from + (i % 3 ? up(1) : chance.within(0.5)), chance.between(0.02, 0.4)};
        CAPTURE(i);
        CHECK(figuresOf(world.raycast(from, to, Probe::Body)) ==
              figuresOf(askEveryFace(group, RayQuery(from, to - from))));
        CHECK(figuresOf(world.sweep(capsule, way)) == figuresOf(askEveryFace(group, SweepQuery(capsule, way))));
        CHECK(figuresOf(world.overlap(capsule)) == figuresOf(askEveryFace(group, OverlapQuery(capsule))));
        found += world.sweep(capsule, way).has_value();
    }
    CHECK((found > 20 && found < 200));
}

TEST_CASE("Worlds that are asked in turn about one place each answer for their own faces") {
    const auto floorAt = [](float y) { return Group{.faces = {{{Float3{-1, y, -1}, {0, y, 1}, {1, y, -1}}}}}; };
    const Group low = floorAt(0);
    const MeshWorld lasting(low);
    const auto hasFloor = [](const MeshWorld& world, double y) {
        return world.raycast(up(y + 0.1), up(y - 0.1), Probe::Body).has_value();
    };
    // Each of these is likely to lie where the last one did.
    for (const float y : {0.25F, 0.5F, -0.75F}) CHECK(hasFloor(MeshWorld(floorAt(y)), y));
    CHECK(hasFloor(lasting, 0));
    CHECK_FALSE(hasFloor(lasting, -0.75));
}

TEST_CASE("A mesh world finds nothing where it has no faces, or the question is not a number") {
    Chance chance(4);
    const Group group = scatteredFaces(chance, {}, GENERATE(0, 50));
    const MeshWorld world(group);
    const Vec3 nowhere{kNotANumber, kNotANumber, kNotANumber};
    CHECK_FALSE(world.raycast(nowhere, nowhere, Probe::Body));
    CHECK_FALSE(world.sweep({nowhere, nowhere, 0.3}, nowhere));
    CHECK_FALSE(world.overlap({nowhere, nowhere, 0.3}));
    CHECK_FALSE(world.isInsideSolid(nowhere));
}

TEST_CASE("A sweep stops where the capsule first touches a triangle, and an overlap tells how deep it is") {
    Chance chance(5);
    int hits = 0;
    int overlaps = 0;
    for (int i = 0; i < 60; ++i) {
        const Triangle t{chance.within(1), chance.within(1), chance.within(1)};
        const Vec3 from = chance.within(1.2);
        const Vec3 way = (chance.within(0.8) - from) * 2;
        const Capsule capsule{from, from + chance.within(0.5), chance.between(0.1, 0.5)};
        const auto gapAt = [&](double fraction) {
            return gapBetween(t, capsule.a + way * fraction, capsule.b + way * fraction) - capsule.radius;
        };
        OverlapQuery overlap(capsule);
        SweepQuery sweep(capsule, way);
        overlap.test(t, kStillBody);
        sweep.test(t, kStillBody);
        CAPTURE(i);
        const double atStart = gapAt(0);
        REQUIRE(overlap.result.has_value() == (atStart < 0));
        if (overlap.result) {
            ++overlaps;
            CHECK(std::min(overlap.result->depth, capsule.radius) == Approx(-atStart).margin(1e-3));
            continue;
        }
        const double end = sweep.result ? sweep.result->fraction : 1;
        for (const double fraction : {0.2, 0.4, 0.6, 0.8, 1.0}) CHECK(gapAt(end * fraction) > -1e-3);
        if (sweep.result) CHECK(gapAt(end) < 1e-3);
        hits += sweep.result.has_value();
    }
    CHECK(std::min(hits, overlaps) > 3);
}

TEST_CASE("A ray straight down finds no crack along the edges and corners that faces share") {
    const Tile tile = TestLevel().withTower({}, 2, 3, 12).bake();
    const MeshWorld& world = tile.terrain->worlds[0];
    for (const Face& face : world.group().faces)
        for (const double fraction : {0.0, 0.3, 0.5}) {
            const Vec3 point = mix(face.triangle().a, face.triangle().c, fraction);
            const auto hit = world.raycast(atHeight(point, 4), atHeight(point, -1), Probe::Body);
            REQUIRE(hit);
            CHECK(hit->point.y == Approx(3));
        }
}

TEST_CASE("Corners are one vertex just where their places are equal, however far apart in the file", "[threads]") {
    Chance chance(6);
    std::vector<Face> faces(2500);
    for (Face& face : faces)
        for (Float3& corner : face.corners) {
            const Vec3 place = chance.within(6);
            corner = narrowed({std::round(place.x), std::round(place.y), std::round(place.z)}); // Some are -0.
        }
    const Weld weld(faces);
    std::map<Float3, std::vector<std::uint32_t>> expected;
    for (std::uint32_t corner = 0; corner < 3 * faces.size(); ++corner)
        expected[faces[corner / 3].corners[corner % 3]].push_back(corner);
    CHECK(weld.vertexCount() == expected.size());
    for (const auto& [place, corners] : expected) {
        const auto found = weld.cornersAt(weld.vertexOf(corners.back()));
        REQUIRE(std::vector(found.begin(), found.end()) == corners);
    }
    CHECK(Weld({}).vertexCount() == 0);
}

TEST_CASE("A box index finds every box that meets another, even at a corner far from the origin") {
    Chance chance(7);
    std::vector<Box> boxes;
    boxes.reserve(200);
    for (int i = 0; i < 200; ++i) boxes.push_back(Box::around(Vec3{4000, 0, -3000} + chance.within(5), i % 3 * 0.4));
    const BoxIndex index(boxes);
    for (std::uint32_t i = 0; i < boxes.size(); ++i) {
        const Vec3 corner = boxes[i].corner(int(i % 8));
        std::set<std::uint32_t> found;
        index.search({corner, corner}, [&](std::uint32_t other) { found.insert(other); });
        CHECK(found.contains(i));
        for (const std::uint32_t other : found) CHECK(boxes[other].grown(0.002).meets({corner, corner}));
    }
}

TEST_CASE("A box index passes over empty boxes, and takes boxes of any size") {
    std::vector<Box> boxes(20, Box::around({5, 0, 0}, 1));
    boxes[3] = {};
    boxes[4] = Box::around({}, kNotANumber);
    boxes[5] = Box::around({}, Box::kHuge);
    const BoxIndex index(boxes);
    const auto meeting = [&](const Box& box) {
        std::set<std::uint32_t> found;
        index.search(box, [&](std::uint32_t item) { found.insert(item); });
        return found;
    };
    CHECK(meeting(Box::around({}, 1)) == std::set<std::uint32_t>{5});
    CHECK(meeting(Box::around({}, Box::kHuge)).size() == 18);
    BoxIndex({}).search(Box::around({}, Box::kHuge), [](std::uint32_t) { FAIL("an empty index has an item"); });
}

TEST_CASE("What threads gather is joined in the order of the indices", "[threads]") {
    const auto count = GENERATE(std::size_t(0), std::size_t(3), 3 * Jobs::kMostBatches + 7);
    std::vector<std::size_t> expected;
    const auto append = [](std::size_t i, std::vector<std::size_t>& items) { items.insert(items.end(), i % 3, i); };
    for (std::size_t i = 0; i < count; ++i) append(i, expected);
    CHECK(onAllCores().gather<std::size_t>(count, append) == expected);
    CHECK(onAllCores().gather<std::size_t>(count, [](std::size_t i) { return std::vector(i % 3, i); }) == expected);
}

} // namespace piton::test
