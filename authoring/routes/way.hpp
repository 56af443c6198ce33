// A way that has been played, and how to tell it to a person.
#pragma once
#include "authoring/routes/way_step.hpp"
#include "authoring/simulate/simulate.hpp"

namespace piton {

struct Way {
    Scenario scenario;
    std::vector<WayStep> steps;
    std::vector<std::string> gone; ///< The bodies that must be gone for it.
    double seconds = 0;
};

/// Plays a recording, and notes what happens in it.
Way wayOf(const World& world, Scenario recording);

/// "walk, jump 'a', reach 'b', mantle 'b'".
std::string describe(const Way& way);
/// "once 'Gate' is gone"; empty if the way needs no body gone.
std::string describeGone(const Way& way);

} // namespace piton
