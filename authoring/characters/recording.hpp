// A run, as an animated GLB.
#pragma once
#include "authoring/import/level.hpp"
#include "piton/animation.hpp"

namespace piton {

class Recording {
public:
    /// It borrows both. With no level, only the character is written.
    explicit Recording(const Avatar& avatar, const Level* level = nullptr) : m_avatar(avatar), m_level(level) {}

    /// `world` says where the level's moving bodies are.
    void addFrame(double seconds, const Transform& place, std::span<const Transform> locals,
                  const CollisionWorld* world = nullptr);
    /// With no frames, it is the character at rest.
    std::string glb(const std::string& name = "run") const;

private:
    const Avatar& m_avatar;
    const Level* m_level;
    std::vector<float> m_times;
    std::vector<std::vector<Transform>> m_tracks; ///< For the model, each joint, and each of the level's groups.
};

} // namespace piton
