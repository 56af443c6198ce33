// Levels in a physics engine, as a game would have them.
#pragma once
#include "authoring/simulate/engine.hpp"
#include "authoring/tile.hpp"
#include "formats/scenario_file.hpp"
#include "piton/own_moves.hpp"

namespace piton {

/// One or more tiles as one world, in which a graph's key is its tile's index. It never changes, so threads share it.
class World {
public:
    /// Borrows the tiles.
    explicit World(std::span<const Tile> tiles, PhysicsEngine engine = PhysicsEngine::Bullet);
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    std::span<const Tile> tiles() const { return m_tiles; }
    const Scene& scene() const { return m_scene; }
    const Profile& profile() const { return m_tiles.front().graph.profile(); }
    /// Those that were in use when it was made.
    const MoveSet& moves() const { return *m_moves; }
    /// Null for a body that it does not have.
    const Group* groupOf(BodyId body) const;
    /// All but the still level.
    std::vector<BodyId> bodies() const;
    /// The anchor as its graph's file has it; null if there is none.
    const AnchorDoc* docOf(AnchorRef anchor) const;
    /// How long a body's animation runs, and whether it then starts again.
    std::pair<double, bool> animationOf(BodyId body) const;

private:
    friend class Stage;
    struct Shapes;
    std::span<const Tile> m_tiles;
    std::shared_ptr<const MoveSet> m_moves;
    Scene m_scene;
    std::unique_ptr<Shapes> m_shapes;
};

/// Whether the clock has reached a time in a scenario. Rounding in a sum of steps must not make that a step late.
inline bool hasCome(double time, double seconds) {
    constexpr double kTimeRounding = 1e-6;
    return seconds >= time - kTimeRounding;
}

/// A world at one moment, with a scenario's props and motion. Each thread needs its own.
class Stage {
public:
    /// Throws for motion of a body that the world does not have.
    explicit Stage(const World& world, std::span<const BodyMotion> motion = {}, std::span<const Prop> props = {});
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage();

    /// Shows the props and poses the bodies at `seconds`, with the velocity that they had over the `step` before. It
    /// depends on nothing else, so time may run backwards. A step of 0 leaves them still.
    void setTime(double seconds, double step);
    /// The same for these bodies alone. The others stay where they last were.
    void setTime(double seconds, double step, std::span<const BodyId> bodies);
    /// Trades memory for time, for a caller that goes over the same seconds again and again.
    void rememberPoses();
    /// Leaves only this body, or only the still level, in collision, as in a bake. Nullopt brings everything back.
    void isolate(std::optional<BodyId> body);
    /// Leaves all but these bodies in collision.
    void keepAllBut(std::span<const BodyId> gone);

    const CollisionWorld& collision() const;
    Context context(const Profile& profile, DebugDraw* debug = nullptr) const;

private:
    void keepOnly(std::span<const BodyId> bodies);

    struct Physics;
    const World& m_world;
    std::unique_ptr<Physics> m_physics;
};

} // namespace piton
