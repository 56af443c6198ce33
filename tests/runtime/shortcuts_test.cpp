// What makes a step fast must change no answer.
#include "runtime/bullet/mesh_search.hpp"
#include "runtime/c/near_triangles.hpp"
#include "runtime/character/event_log.hpp"
#include "tests/runtime/bullet_game.hpp"
#include "tests/runtime/triangle_list.hpp"

namespace piton::test {
namespace {

Triangle randomTriangle(Chance& chance, double half) {
    const Vec3 centre = chance.within(half);
    return {centre + chance.within(1), centre + chance.within(1), centre + chance.within(1)};
}

/// One part of a Bullet mesh, with a spare value after each vertex and each triangle.
template <class Scalar, class Index>
struct MeshPart {
    MeshPart(Chance& chance, int count) {
        for (int i = 0; i < count; ++i) {
            const Triangle t = randomTriangle(chance, 5);
            for (const Vec3& corner : {t.a, t.b, t.c}) {
                indices.push_back(Index(vertices.size() / 4));
                vertices.insert(vertices.end(), {Scalar(corner.x), Scalar(corner.y), Scalar(corner.z), 0});
            }
            indices.push_back(0);
        }
    }

    void addTo(btTriangleIndexVertexArray& mesh, PHY_ScalarType indexType) const {
        btIndexedMesh part;
        part.m_numTriangles = int(indices.size() / 4);
        part.m_triangleIndexBase = reinterpret_cast<const unsigned char*>(indices.data());
        part.m_triangleIndexStride = 4 * sizeof(Index);
        part.m_numVertices = int(vertices.size() / 4);
        part.m_vertexBase = reinterpret_cast<const unsigned char*>(vertices.data());
        part.m_vertexStride = 4 * sizeof(Scalar);
        part.m_vertexType = std::is_same_v<Scalar, float> ? PHY_FLOAT : PHY_DOUBLE;
        mesh.addIndexedMesh(part, indexType);
    }

    std::vector<Scalar> vertices;
    std::vector<Index> indices;
};

struct FoundTriangles : btTriangleCallback {
    void processTriangle(btVector3* corners, int part, int index) override {
        for (const btVector3& corner : std::span(corners, 3))
            all.push_back({double(part), double(index), corner.x(), corner.y(), corner.z()});
    }
    std::vector<std::array<double, 5>> all;
};

struct CountedTriangles : TriangleList {
    void findTriangles(const Vec3& low, const Vec3& high, Probe probe, TriangleSink& sink) const override {
        ++queries;
        TriangleList::findTriangles(low, high, probe, sink);
    }
    mutable int queries = 0;
};

} // namespace

TEST_CASE("The search of a Bullet mesh finds what Bullet's own finds, in every layout of a mesh") {
    const bool isCompressed = GENERATE(true, false);
    const int count = GENERATE(1, 80);
    Chance chance(3);
    const MeshPart<float, std::uint32_t> first(chance, count);
    const MeshPart<double, std::uint16_t> second(chance, count);
    const MeshPart<float, std::uint8_t> third(chance, count);
    btTriangleIndexVertexArray mesh;
    first.addTo(mesh, PHY_INTEGER);
    if (count > 1) {
        second.addTo(mesh, PHY_SHORT);
        third.addTo(mesh, PHY_UCHAR);
    }
    mesh.setScaling({2, 1, -0.5});
    const btBvhTriangleMeshShape shape(&mesh, isCompressed);
    int found = 0;
    for (int i = 0; i < 300; ++i) {
        const Box box = Box::around(chance.within(i % 10 ? 5 : 20), chance.between(0, 4));
        FoundTriangles ours;
        FoundTriangles bullets;
        findTrianglesOf(shape, toBullet(box.low), toBullet(box.high), ours);
        shape.processAllTriangles(&bullets, toBullet(box.low), toBullet(box.high));
        REQUIRE(ours.all == bullets.all);
        found += !ours.all.empty();
    }
    CHECK(found > 5);
}

TEST_CASE("A game's own kind of Bullet mesh still says which triangles it has") {
    struct Broken : btBvhTriangleMeshShape {
        using btBvhTriangleMeshShape::btBvhTriangleMeshShape;
        void processAllTriangles(btTriangleCallback*, const btVector3&, const btVector3&) const override {}
    };
    btTriangleMesh triangles;
    triangles.addTriangle({0, 0, 0}, {1, 0, 0}, {0, 1, 0});
    FoundTriangles found;
    findTrianglesOf(Broken(&triangles, true), {-1, -1, -1}, {2, 2, 2}, found);
    CHECK(found.all.empty());
    findTrianglesOf(btBvhTriangleMeshShape(&triangles, true), {-1, -1, -1}, {2, 2, 2}, found);
    CHECK(found.all.size() == 3);
}

TEST_CASE("The triangles that are kept for a step answer as the whole world does, or leave the query to it") {
    Chance chance(5);
    TriangleList world;
    for (int i = 0; i < 60; ++i) world.triangles.emplace_back(randomTriangle(chance, 3), BodyId(i % 3));
    c::NearTriangles near(Box::around({}, 2));
    world.findTriangles(near.box.low, near.box.high, Probe::Body, near);
    const auto checkAlike = [](const auto& kept, const auto& whole) {
        REQUIRE(kept.has_value() == whole.has_value());
        if (kept)
            CHECK(std::tie(kept->point, kept->normal, kept->body) ==
                  std::tie(whole->point, whole->normal, whole->body));
    };
    int answered = 0;
    for (int i = 0; i < 300; ++i) {
        const Vec3 from = chance.within(2);
        const Vec3 to = from + chance.within(1);
        const Capsule capsule{from, from + up(0.4), 0.2};
        RayQuery ray(from, to - from);
        SweepQuery sweep(capsule, to - from);
        OverlapQuery overlap(capsule);
        if (near.answer(ray)) checkAlike(ray.result, world.raycast(from, to, Probe::Body));
        if (near.answer(sweep)) checkAlike(sweep.result, world.sweep(capsule, to - from));
        if (near.answer(overlap)) checkAlike(overlap.result, world.overlap(capsule));
        answered += ray.result && sweep.result;
    }
    CHECK(answered > 5);
    RayQuery leaving({}, {3, 0, 0});
    CHECK_FALSE(near.answer(leaving));
    for (int i = 0; i < 100; ++i) near.add({}, kUp, kForward, kStillBody, {});
    RayQuery crowded({}, kUp);
    CHECK_FALSE(near.answer(crowded));
}

TEST_CASE("A step along a ledge asks no question of the collision twice") {
    const Tile tile = TestLevel().withFloor(6).withWall(3).bake();
    CountedTriangles world;
    for (const Face& face : tile.terrain->level.groups[0].faces)
        world.triangles.emplace_back(face.triangle(), kStillBody);
    Scene scene;
    scene.add(tile.graph);
    const Context context{world, tile.graph.profile(), &scene};
    const auto start = spawnAttached(context, {0, 3, 0});
    REQUIRE(start);
    Character hero = *start;
    const auto queriesInStep = [&](const Input& input) {
        world.queries = 0;
        CHECK(step(context, hero, input, 1.0 / 60).touches.hold);
        return world.queries;
    };
    // The open air, the grip's collision, the fingers' room, the body's room, and the wall for the feet.
    CHECK(queriesInStep({}) == 5);
    // Then the collision and the fingers' room at the next place, and the way there.
    CHECK(queriesInStep({.climbRight = 1}) == 8);
}

TEST_CASE("An event log gives its events in order, and drops those that have no room") {
    EventLog log;
    CHECK(log.all().count == 0);
    for (std::size_t i = 0; i < EventLog::kRoom + 2; ++i) log.add({.speed = double(i)});
    log.touches.bumpCount = 2;
    const Events events = log.all();
    REQUIRE(events.count == EventLog::kRoom);
    for (std::size_t i = 0; i < events.count; ++i) CHECK(events.items[i].speed == double(i));
    CHECK(events.touches.bumpCount == 2);
}

} // namespace piton::test
