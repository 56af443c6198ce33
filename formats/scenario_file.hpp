// A scripted run: where a character starts, what its player does, and how the bodies move.
#pragma once
#include "formats/profile_file.hpp"
#include "piton/character.hpp"

namespace piton {

struct ScenarioStart {
    Vec3 position; ///< Of the feet, or of the hands where `attached`.
    Vec3 facing;
    bool attached = false;
    std::string anchor; ///< Where several pass that place.
};

struct ScriptedInput {
    std::optional<Mode> when;
    double after = 0;
    Input input;
};

struct MotionKey {
    double at = 0;
    Vec3 offset;
    double yaw = 0, pitch = 0, roll = 0;
};

struct BodyMotion {
    std::string body;
    std::optional<Vec3> pivot; ///< In level space; left out, the body's own origin.
    std::vector<MotionKey> keys;
};

struct Prop {
    Vec3 low, high;
    bool climbable = true;
};

struct Scenario {
    double rate = 60, seconds = 5;
    double clock = 0; ///< How far the bodies' motion has run when the character starts.
    ScenarioStart start;
    std::vector<ScriptedInput> input;
    std::vector<BodyMotion> motion;
    std::vector<Prop> props;
    std::optional<std::string> alone; ///< Only this body is there, at rest; empty for the still level.
    ProfilePatch profile;             ///< Laid over the graph's, for this character.
};

Scenario readScenario(const JsonFile& file);
std::string writeScenario(const Scenario& scenario);

} // namespace piton
