// Fifty agents chase a runner over fences and roofs. Detour finds their walks and Piton the rest; all of them, the
// runner too, are ordinary characters that a RouteFollower gives input to.
#include "navmesh.hpp"

#include <piton/bake.hpp>
#include <piton/bullet.hpp>

#include <btBulletCollisionCommon.h>

#include <algorithm>
#include <cstdio>
#include <deque>

namespace {

constexpr double kTick = 1.0 / 60;
constexpr int kChasers = 50;
constexpr int kMostTicks = 120 * 60;
/// Where the runner goes, one after the other. It stays at the last.
constexpr piton::Vec3 kHideouts[] = {{-10, 4.6, -12}, {10, 4, -12}, {0, 7, -20}};

struct Agent {
    piton::Character character;
    piton::RouteFollower follower{};
    piton::Vec3 goal{};
    bool hasArrived = false;
};

class Chase {
public:
    Chase() {
        for (const Block& block : m_blocks) addToPhysics(block);
        const piton::BakeMesh level{.name = "Town", .positions = m_mesh.positions, .indices = m_mesh.indices};
        m_scene.add(piton::bake({&level, 1}, m_profile).value());
        m_agents.push_back({piton::spawn(contextOf(0), {0, 0, 2}, {0, 0, -1})});
        for (int i = 0; i < kChasers; ++i) {
            const std::div_t place = std::div(i, 10);
            m_agents.push_back(
                {piton::spawn(contextOf(0), {place.rem * 3 - 13.5, 0, 14 + place.quot * 1.5}, {0, 0, -1})});
        }
    }

    void tick(int number) {
        Agent& runner = m_agents.front();
        if (runner.follower.state() == piton::FollowState::Arrived && m_hideout < std::size(kHideouts))
            plan(0, kHideouts[m_hideout++]);
        else if (runner.follower.hasFailed())
            plan(0, runner.goal);
        if (const piton::Status status = statusOf(0); status.mode == piton::Mode::Ground)
            m_lastSeen = status.pose.position;
        // One chaser thinks in each tick, so that the searches are spread out.
        think(std::uint32_t(1 + number % kChasers));
        for (std::uint32_t id = 0; id < m_agents.size(); ++id) move(id);
    }

    long arrived() const {
        return std::count_if(m_agents.begin(), m_agents.end(), [](const Agent& agent) { return agent.hasArrived; });
    }
    int searches = 0;
    int failures = 0;

private:
    void addToPhysics(const Block& block) {
        const auto toBullet = [](const piton::Vec3& v) {
            return btVector3(btScalar(v.x), btScalar(v.y), btScalar(v.z));
        };
        btCollisionObject& object = m_objects.emplace_back();
        object.setCollisionShape(&m_shapes.emplace_back(toBullet((block.high - block.low) / 2)));
        object.getWorldTransform().setOrigin(toBullet((block.high + block.low) / 2));
        m_world.addCollisionObject(&object);
    }

    piton::Context contextOf(std::uint32_t id) const { return {m_collision, m_profile, &m_scene, &m_shared, id}; }
    piton::Status statusOf(std::uint32_t id) const { return piton::statusOf(contextOf(id), m_agents[id].character); }

    void plan(std::uint32_t id, const piton::Vec3& goal) {
        Agent& agent = m_agents[id];
        agent.goal = goal;
        ++searches;
        if (agent.follower.hasFailed()) m_finder.noteFailure(agent.follower.stepsLeft());
        // In mid-air there is no route; it asks again at its next turn.
        if (const auto route = m_finder.findFrom(contextOf(id), agent.character, goal, &m_navMesh))
            agent.follower.follow(*route);
    }

    void think(std::uint32_t id) {
        constexpr double kStaleAfter = 3; // Metres that the runner has moved since the last search.
        constexpr double kCaughtWithin = 1;
        Agent& agent = m_agents[id];
        const piton::Status status = statusOf(id);
        const bool isHiding =
            m_hideout == std::size(kHideouts) && m_agents[0].follower.state() == piton::FollowState::Arrived;
        agent.hasArrived = isHiding && piton::distance(status.pose.position, m_lastSeen) < kCaughtWithin;
        if (agent.hasArrived) return;
        // As a rule, another agent had the ledge or the landing.
        failures += agent.follower.hasFailed();
        const auto steps = agent.follower.stepsLeft();
        const bool isWalking = !steps.empty() && steps.front().kind == piton::StepKind::Walk;
        const bool isStale = isWalking && piton::distance(agent.goal, m_lastSeen) > kStaleAfter;
        if (isStale || agent.follower.state() != piton::FollowState::Following) plan(id, m_lastSeen);
    }

    void move(std::uint32_t id) {
        Agent& agent = m_agents[id];
        const piton::Context context = contextOf(id);
        piton::step(context, agent.character, agent.follower.steer(context, agent.character, kTick), kTick);
        m_shared.claim(piton::claimOf(context, agent.character), 2 * m_profile.body.radius);
    }

    std::vector<Block> m_blocks = townBlocks();
    TownMesh m_mesh = meshOf(m_blocks);
    std::deque<btBoxShape> m_shapes;
    std::deque<btCollisionObject> m_objects;
    btDefaultCollisionConfiguration m_configuration;
    btCollisionDispatcher m_dispatcher{&m_configuration};
    btDbvtBroadphase m_broadphase;
    btCollisionWorld m_world{&m_dispatcher, &m_broadphase, &m_configuration};

    piton::BulletBodies m_bodies;
    piton::BulletCollision m_collision{m_world, m_bodies};
    piton::Profile m_profile;
    piton::Scene m_scene;
    piton::Shared m_shared;
    TownNavMesh m_navMesh{m_mesh, m_profile};
    piton::RouteFinder m_finder;
    std::vector<Agent> m_agents; ///< The runner comes first.
    std::size_t m_hideout = 0;
    piton::Vec3 m_lastSeen;
};

} // namespace

int main() try {
    Chase chase;
    int ticks = 0;
    for (; ticks < kMostTicks && chase.arrived() < kChasers; ++ticks) chase.tick(ticks);
    std::printf("%ld of %d agents have caught up after %.1f s, with %d searches; %d routes failed on the way\n",
                chase.arrived(), kChasers, ticks * kTick, chase.searches, chase.failures);
    return chase.arrived() == kChasers ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
