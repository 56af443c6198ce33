// A scripted run: where a character starts, what its player does, and how the bodies move.
#pragma once
#include "formats/profile_file.hpp"
#include "piton/character.hpp"

namespace piton {

struct ScenarioStart {
    Vec3 position; ///< Of the feet, or of the hands where `attached`.
    Vec3 facing;
    bool attached = false;
    std::string anchor; ///< The id of the anchor to attach to; empty for the nearest.
};

/// A change of input. The sticks are held until the next entry; buttons are pressed, and `airVelocity` is given, for
/// one step.
struct ScriptedInput {
    std::string when{}; ///< Unless it is empty, the entry first waits for the state of this name; see `stateNameOf`.
    double after = 0;   ///< Seconds since the previous entry, or since `when` was met.
    Input input;
    std::string clip{}; ///< The name for `input.clip`, which depends on the profile.
};

/// A keyframe, relative to the body's rest pose. Angles are in degrees.
struct MotionKey {
    double at = 0; ///< In seconds.
    Vec3 offset;
    double yaw = 0;
    double pitch = 0;
    double roll = 0;
};

struct BodyMotion {
    std::string body;
    std::optional<Vec3> pivot; ///< In level space; if unset, the body's own origin.
    std::vector<MotionKey> keys;
    std::optional<double> until{}; ///< From then on the body is gone. With no keys, it moves as the level has it.
};

/// An axis-aligned box that is added to the level for this run. The graph knows nothing of it.
struct Prop {
    Vec3 low;
    Vec3 high;
    bool climbable = true;
    double from = 0;               ///< It is there from this many seconds on the scenario's clock,
    std::optional<double> until{}; ///< and until then.
    std::string id{}; ///< With one, it is a body that BodyMotion can name. Else it is part of the still level.
};

/// A box of the world that is baked again during the run, from the collision as it is then.
struct Rebake {
    double at = 0; ///< In seconds on the scenario's clock.
    Vec3 low;
    Vec3 high;
};

struct Scenario {
    double rate = 60; ///< Steps per second.
    double seconds = 5;
    double clock = 0; ///< How many seconds of the bodies' motion have run when the character starts.
    ScenarioStart start;
    std::vector<ScriptedInput> input;
    std::vector<BodyMotion> motion;
    std::vector<Prop> props;
    std::optional<std::string> alone; ///< If set, only this body exists, at rest; "" means the still level.
    ProfilePatch profile;             ///< Overrides the graph's profile, for this character.
    std::vector<Rebake> rebakes;      ///< In order of time.
};

Scenario readScenario(const JsonFile& file);
std::string writeScenario(const Scenario& scenario);

} // namespace piton
