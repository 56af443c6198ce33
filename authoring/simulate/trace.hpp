// Traces: one line of JSON for each step.
#pragma once
#include "authoring/simulate/simulate.hpp"

namespace piton {

JsonObject toJson(const Refusal& refusal);
/// One step's line, ending in a line break. `more` has any further members.
std::string traceLine(const Moment& moment, const JsonObject& more = {});
/// The world position of each bone that the moment's avatar has.
JsonObject jointsJson(const Moment& moment);

/// The part of a line that is needed to draw the step.
struct TracedStep {
    double seconds = 0;
    Mode mode = Mode::Ground;
    Vec3 position;
    Pose pose;
    Vec3 facing = kForward;
    std::string anchor{};
    std::optional<Animation::Frame> body{};
    std::string character{}; ///< On the first line: the file of the character that `body` was made for.
    std::string state{};     ///< The name of the mode, or of a move of the game's.
    Quat tilt{};             ///< From upright.
};
std::vector<TracedStep> readTrace(const Path& path);

} // namespace piton
