// What every query and step is given.
#pragma once
#include "piton/refusal.hpp"
#include "piton/shared.hpp"

namespace piton {

/// Implement this to see each collision query, target and refusal as it happens, in world space.
class DebugDraw {
public:
    virtual ~DebugDraw() = default;
    /// A collision query. A ray has a radius of 0, and an overlap test has no motion. `hit` is null if nothing was hit.
    virtual void probe(const Capsule& shape, const Vec3& motion, const Hit* hit) = 0;
    virtual void target(std::string_view name, const Vec3& point) = 0;
    virtual void refusal(const Refusal& refusal) = 0;
};

class MoveSet;

/// Everything that a query or a step reads. It owns nothing, and is cheap to make for each call.
struct Context {
    const CollisionWorld& collision;
    const Profile& profile;
    const Scene* scene = nullptr;     ///< The loaded graphs. If null, ledges are found only by live probes.
    const Shared* shared = nullptr;   ///< Disabled anchors and other characters' claims. May be null.
    std::uint32_t character = 0;      ///< This character's id, to tell its own claim in `shared` from the others.
    DebugDraw* debug = nullptr;       ///< May be null.
    const MoveSet* moves = nullptr;   ///< The game's own moves; see piton/own_moves.hpp. May be null.
    const Bending* bending = nullptr; ///< For bodies that deform. May be null.
};

} // namespace piton
