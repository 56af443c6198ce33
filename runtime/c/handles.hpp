// What the C interface's handles point to.
#pragma once

#include "piton/own_moves.hpp"
#include "piton/triangles.hpp"
#include "runtime/c/convert.hpp"
#include "runtime/c/near_triangles.hpp"

#include <memory>

namespace piton::c {

/// A CollisionWorld that forwards each query to the game's C callbacks.
class CallbackWorld final : public TriangleWorld {
public:
    explicit CallbackWorld(const PitonCollision& game) : m_game(game) {}
    bool hasQueries() const { return m_game.raycast && m_game.sweep && m_game.overlap; }
    /// A copy that answers from these triangles where it can. It fills them, and borrows them.
    CallbackWorld keeping(NearTriangles& near) const;

    void findTriangles(const Vec3& low, const Vec3& high, Probe probe, TriangleSink& sink) const override;
    std::optional<Hit> raycast(const Vec3& from, const Vec3& to, Probe probe) const override;
    std::optional<Hit> sweep(const Capsule& capsule, const Vec3& motion) const override;
    std::optional<Contact> overlap(const Capsule& capsule) const override;
    std::optional<BodyState> body(BodyId id) const override;
    bool canClimb(BodyId id) const override;
    std::optional<bool> holdsClimber(const Hit& surface) const override;
    bool isInsideSolid(const Vec3& point) const override;
    std::optional<std::size_t> findBodies(const Vec3& low, const Vec3& high, std::span<BodyId> found) const override;
    bool gatherTriangles(const Vec3& low, const Vec3& high, std::vector<Vec3>& corners) const override;

private:
    PitonCollision m_game;
    const NearTriangles* m_near = nullptr;
};

/// Changes nothing if it gives a fault, which is empty otherwise.
std::string setFigure(Profile& profile, const char* key, double value);

} // namespace piton::c

struct PitonSink {
    piton::TriangleSink& triangles;
    piton::Box box;
};

struct PitonProfile {
    piton::Profile profile;
};

/// A library that the tools load has its own copy of the runtime, which works on the tool's data. So the two must lay
/// that data out alike.
struct PitonMoves {
    PitonMoves();

    std::uint64_t layout;        ///< Of the copy that made this. It and the next member stay first in every version.
    const char* fault = nullptr; ///< Why the last move was refused.
    piton::MoveSet set;
    std::vector<std::unique_ptr<const piton::OwnMove>> owned;
};

struct PitonWorld {
    piton::c::CallbackWorld collision;
    /// Replaced with the first graph. An animator keeps the one that it was made for.
    std::shared_ptr<piton::Profile> profile = std::make_shared<piton::Profile>();
    piton::Scene scene;
    std::shared_ptr<piton::Shared> shared = std::make_shared<piton::Shared>();
    bool isShared = false; ///< Whether another world has another bake, and the same `shared`.
    PitonMoves moves;
    std::unique_ptr<piton::Bending> bending;
    std::unique_ptr<piton::DebugDraw> debug;
    /// Null until the first graph. It is kept, since events may still name its clips.
    std::shared_ptr<const piton::Profile> profileBeforeGraphs;

    piton::Context context(const piton::Profile* own = nullptr, std::uint32_t character = 0) const {
        return {collision,
                own ? *own : *profile,
                &scene,
                shared.get(),
                character,
                debug.get(),
                moves.set.all().empty() ? nullptr : &moves.set,
                bending.get()};
    }
};

struct PitonCharacter {
    const PitonWorld* world;
    piton::Character state;
    piton::Events events;
    std::shared_ptr<const piton::Profile> profile; ///< Null for the world's.
    std::uint32_t id = 0;

    piton::Context context() const { return world->context(profile.get(), id); }
};
