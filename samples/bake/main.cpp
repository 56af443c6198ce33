// A game that makes its level at run time: it bakes a box with Piton::bake, and hangs from it. It needs no other
// library, so its collision is a world of its own, which knows only the floor.
#include <piton/bake.hpp>
#include <piton/character.hpp>

#include <algorithm>
#include <cstdio>

namespace {

/// Flat ground at a height of 0. A real game would answer from its physics engine, which has the box too.
class Floor final : public piton::CollisionWorld {
public:
    std::optional<piton::Hit> raycast(const piton::Vec3& from, const piton::Vec3& to,
                                      piton::Probe /*probe*/) const override {
        return sweep({from, from, 0}, to - from);
    }

    std::optional<piton::Hit> sweep(const piton::Capsule& capsule, const piton::Vec3& motion) const override {
        const double gap = std::max(0.0, heightOf(capsule));
        if (motion.y >= 0 || gap > -motion.y) return {};
        const piton::Vec3 over = capsule.a + motion * (gap / -motion.y);
        return piton::Hit{gap / -motion.y, {over.x, 0, over.z}, {0, 1, 0}};
    }

    std::optional<piton::Contact> overlap(const piton::Capsule& capsule) const override {
        if (heightOf(capsule) >= 0) return {};
        return piton::Contact{-heightOf(capsule), {capsule.a.x, 0, capsule.a.z}, {0, 1, 0}};
    }

private:
    static double heightOf(const piton::Capsule& capsule) {
        return std::min(capsule.a.y, capsule.b.y) - capsule.radius;
    }
};

} // namespace

int main() {
    // A box 4 m wide and 2.7 m high, with its front at z = 0.
    const float positions[] = {-2, 0, -2, 2, 0, -2, -2, 2.7F, -2, 2, 2.7F, -2,
                               -2, 0, 0,  2, 0, 0,  -2, 2.7F, 0,  2, 2.7F, 0};
    const std::uint32_t indices[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                     2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    const piton::BakeMesh meshes[] = {{.name = "Box", .positions = positions, .indices = indices}};

    piton::Profile profile;
    profile.climb.needsCollision = false; // Or the box would count as gone, since the collision lacks it.
    std::string error;
    const std::optional<piton::Graph> graph = piton::bake(meshes, profile, {}, &error);
    if (!graph) {
        std::printf("%s\n", error.c_str());
        return 1;
    }

    piton::Scene scene;
    scene.add(*graph);
    const Floor floor;
    const piton::Context context{floor, profile, &scene};
    piton::Character character = piton::spawn(context, {0, 0, 0.5}, {0, 0, -1});
    // It jumps on the spot, with `grab` pressed.
    for (int frame = 0; frame < 60; ++frame)
        piton::step(
            context, character,
            {.jump = frame == 0, .grab = frame > 0 && piton::statusOf(context, character).mode == piton::Mode::Air},
            1.0 / 60);

    const piton::Status status = piton::statusOf(context, character);
    if (status.mode != piton::Mode::Anchor) return 1;
    std::printf("%u anchors; hanging from %s\n", graph->anchorCount(),
                std::string(scene.anchor(status.anchor).id).c_str());
    return 0;
}
