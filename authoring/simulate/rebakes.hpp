// The scene of a scenario in which regions are baked again.
#pragma once
#include "authoring/simulate/stage.hpp"

#include <deque>

namespace piton {

/// It keeps the scene from before each bake, so that a rollback can go back past one.
class SceneHistory {
public:
    /// Borrows both. The bakes are in order of time.
    SceneHistory(const World& world, std::span<const Rebake> rebakes) : m_world(world), m_rebakes(rebakes) {}

    /// Makes the bakes that have come due for the first time, from the stage as it is. Throws FileError if one fails.
    const Scene& at(double seconds, const Stage& stage);

private:
    const World& m_world;
    std::span<const Rebake> m_rebakes;
    std::deque<Scene> m_after; ///< For each bake that has been made.
};

} // namespace piton
