// Work on all cores: through oneTBB where the build finds it, and on plain threads elsewhere.
#pragma once
#include "authoring/bake/jobs.hpp"

namespace piton {

/// Limits every parallel loop of the process while it lives; 0 leaves them all cores.
std::shared_ptr<void> limitThreads(unsigned most);

Jobs onAllCores(Progress progress = {});

} // namespace piton
