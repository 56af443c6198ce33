// Traces: one line of JSON for each step.
#pragma once
#include "authoring/simulate/simulate.hpp"

namespace piton {

JsonObject toJson(const Refusal& refusal);
/// One step's line, ending in a line break.
std::string traceLine(const Moment& moment);

/// The part of a line that is needed to draw the step.
struct TracedStep {
    double seconds = 0;
    Mode mode = Mode::Ground;
    Vec3 position;
    Pose pose;
};
std::vector<TracedStep> readTrace(const Path& path);

} // namespace piton
