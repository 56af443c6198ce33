// The least that a game's collision can be: a list of triangles.
#pragma once
#include "piton/conformance.hpp"
#include "piton/triangles.hpp"
#include "tests/runtime/play.hpp"

namespace piton::test {

/// In the mesh's own space.
inline std::vector<Triangle> trianglesOf(const ConformanceMesh& mesh) {
    const auto corner = [&](std::size_t i) {
        const float* xyz = &mesh.positions[std::size_t(3) * mesh.indices[i]];
        return Vec3{xyz[0], xyz[1], xyz[2]};
    };
    std::vector<Triangle> triangles;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
        triangles.push_back({corner(i), corner(i + 1), corner(i + 2)});
    return triangles;
}

struct TriangleList : TriangleWorld {
    std::vector<std::pair<Triangle, BodyId>> triangles;
    std::map<BodyId, BodyState> states;

    void findTriangles(const Vec3&, const Vec3&, Probe, TriangleSink& sink) const override {
        for (const auto& [t, id] : triangles) sink.add(t.a, t.b, t.c, id);
    }
    std::optional<BodyState> body(BodyId id) const override {
        return states.contains(id) ? std::optional(states.at(id)) : std::nullopt;
    }
};

struct ConformanceList : TriangleList {
    ConformanceList() {
        for (const ConformanceMesh& mesh : conformanceScene()) {
            const Transform& pose = mesh.state.pose;
            for (const Triangle& t : trianglesOf(mesh))
                triangles.push_back({{pose.toWorld(t.a), pose.toWorld(t.b), pose.toWorld(t.c)}, mesh.body});
            if (mesh.body != kStillBody) states[mesh.body] = mesh.state;
        }
    }
};

} // namespace piton::test
