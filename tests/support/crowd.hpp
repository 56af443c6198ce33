// Agents that claim their places, on their way to one goal. The tests and the benchmarks share it.
#pragma once
#include "piton/route.hpp"

namespace piton::test {

/// The game time until the last has come within a metre or two of the goal, or else `most`.
inline double secondsForCrowd(const Context& world, std::span<const Vec3> starts, Vec3 goal, Walkways& walkways,
                              const RouteCosts& costs, double most) {
    constexpr double kTick = 1.0 / 60;
    constexpr std::uint32_t kTicksPerThought = 20;
    struct Agent {
        Character character;
        RouteFollower follower{};
        bool hasArrived = false;
    };
    Shared shared;
    RouteFinder finder;
    finder.shareGoal(goal);
    std::vector<Agent> agents;
    for (const Vec3& start : starts) agents.push_back({spawn(world, start, {0, 0, -1})});
    std::size_t left = agents.size();
    std::uint32_t tick = 0;
    for (; left > 0 && tick * kTick < most; ++tick)
        for (std::uint32_t id = 0; id < agents.size(); ++id) {
            Agent& agent = agents[id];
            if (agent.hasArrived) continue;
            const Context context{world.collision, world.profile, world.scene, &shared, id};
            if (agent.follower.state() != FollowState::Following && (tick + id) % kTicksPerThought == 0) {
                finder.noteFailure(agent.follower.stepsLeft());
                const auto route = finder.findFrom(context, agent.character, goal, &walkways, costs);
                agent.follower.follow(route ? *route : std::span<const RouteStep>());
            }
            step(context, agent.character, agent.follower.steer(context, agent.character, kTick), kTick);
            shared.claim(claimOf(context, agent.character), 2 * world.profile.body.radius);
            const Status status = statusOf(context, agent.character);
            agent.hasArrived = status.mode == Mode::Ground && distance(status.pose.position, goal) < 1.5;
            if (!agent.hasArrived) continue;
            finder.release(id);
            --left;
        }
    return tick * kTick;
}

} // namespace piton::test
