// What Piton asks of a game's physics. piton/bullet.hpp answers it for Bullet.
#pragma once
#include "piton/math.hpp"

#include <cstdint>
#include <optional>
#include <string_view>

namespace piton {

/// Names something that can move. Ids must be the same on a client and its server.
using BodyId = std::uint32_t;
inline constexpr BodyId kStillBody = 0; ///< The level, and all else that never moves.
inline constexpr BodyId kLooseBody =
    1; ///< Something that moves and has no id: it blocks, but is not ridden or climbed.

/// The game's name for one placed graph; see Scene::add.
using GraphKey = std::uint32_t;

/// The id under which a graph's anchors look for their body. Use it for the game's own bodies too.
BodyId bodyId(std::string_view name, GraphKey graph = 0);

/// Every point within `radius` of the segment from `a` to `b`.
struct Capsule {
    Vec3 a, b;
    double radius = 0;
};

struct Hit {
    double fraction = 0; ///< Of the way that a ray or sweep was asked to go.
    Vec3 point;          ///< On the surface that was hit.
    Vec3 normal;         ///< From that point towards the ray or capsule.
    BodyId body = kStillBody;
    bool backFace = false; ///< A ray met the inner side of a surface. Leave it false where that is unknown.
};

struct Contact {
    double depth = 0; ///< How far the capsule must go along `normal` to be free.
    Vec3 point, normal;
    BodyId body = kStillBody;
};

struct BodyState {
    Transform pose;
    Vec3 velocity; ///< Of the pose's origin, in metres a second.
    Vec3 spin;     ///< In radians a second, about the world's axes.
};

/// A game may collide limbs with finer geometry than it collides the body with.
enum class Probe : std::uint8_t { Body, Limb };

/// All in world space. Surfaces block from both sides. Characters that step on several threads call it concurrently.
class CollisionWorld {
public:
    virtual ~CollisionWorld() = default;

    /// The first surface between two points.
    virtual std::optional<Hit> raycast(const Vec3& from, const Vec3& to, Probe probe) const = 0;
    /// The first surface that the capsule moves into. One that it already touches counts only if it goes deeper.
    virtual std::optional<Hit> sweep(const Capsule& capsule, const Vec3& motion) const = 0;
    /// The deepest overlap.
    virtual std::optional<Contact> overlap(const Capsule& capsule) const = 0;

    /// Where a body is now; nothing once it is gone. Never asked about kStillBody or kLooseBody.
    virtual std::optional<BodyState> body(BodyId /*id*/) const { return {}; }
    /// Whether live probes may offer vaults, mantles and surface climbs on this body.
    virtual bool canClimb(BodyId id) const { return id != kLooseBody; }
    /// The game's say on whether a bare surface holds a climber; nothing leaves it to the graph and the profile.
    virtual std::optional<bool> holdsClimber(const Hit& /*surface*/) const { return {}; }
    /// Whether a point is inside a solid, however far from its surface. It keeps buried ledges out of a bake. A world
    /// that cannot tell leaves it false.
    virtual bool isInsideSolid(const Vec3& /*point*/) const { return false; }
};

} // namespace piton
