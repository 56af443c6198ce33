// Traces: one line of JSON for each step.
#pragma once
#include "authoring/simulate/simulate.hpp"

namespace piton {

JsonObject toJson(const Refusal& refusal);
/// With its line break.
std::string traceLine(const Moment& moment, const Scene& scene);

/// As much of a line as a picture needs.
struct TracedStep {
    double seconds = 0;
    Mode mode = Mode::Ground;
    Vec3 position;
    Pose pose;
};
std::vector<TracedStep> readTrace(const Path& path);

} // namespace piton
