// The animations that a character has for each cycle and move, looked up once.
#pragma once
#include "piton/animation.hpp"

namespace piton {

class Repertoire {
public:
    Repertoire(std::span<const Animation> animations, const Profile& profile) : m_animations(animations) {
        for (std::size_t i = 0; i < kCycleCount; ++i) {
            const Animation* found = findAnimation(animations, profile, Cycle(i));
            const std::string name = found ? found->name : std::string(nameOf(Cycle(i)));
            m_cycles[i] = {found, findAnimation(animations, name + "FirstPerson")};
        }
    }

    bool isFirstPerson = false;

    /// Each is null where there is none.
    const Animation* operator[](Cycle cycle) const { return chosen(m_cycles[std::size_t(cycle)]); }
    const Animation* forMove(const Clip* row) {
        if (!row) return nullptr;
        if (row != m_row)
            m_move = {findAnimation(m_animations, row->name), findAnimation(m_animations, row->firstPersonName)};
        m_row = row;
        return chosen(m_move);
    }
    const Animation* named(std::string_view name) {
        if (name != m_name) m_named = findAnimation(m_animations, name);
        m_name = name;
        return m_named;
    }

private:
    struct Views {
        const Animation *third = nullptr, *first = nullptr;
    };
    const Animation* chosen(const Views& views) const {
        return isFirstPerson && views.first ? views.first : views.third;
    }

    std::span<const Animation> m_animations;
    std::array<Views, kCycleCount> m_cycles;
    const Clip* m_row = nullptr;
    Views m_move;
    std::string_view m_name;
    const Animation* m_named = nullptr;
};

/// What one frame's pose is made from. All of it is in the character's frame, stood upright.
struct Cue {
    const Skeleton& skeleton;
    const Profile& profile;
    Repertoire& repertoire;
    const Status& status;
    Contacts contacts; ///< Whoever makes the pose may change them, for the last pass.
    Vec3 velocity;
    double seconds = 0;
    Quat tilt; ///< Of the character's own frame.

    const Animation* playing = nullptr;
    bool sidesteps = false;          ///< It walks sideways or backwards, which is always procedural.
    std::array<double, 2> planted{}; ///< How firmly each foot stands on the ground.
};

} // namespace piton
