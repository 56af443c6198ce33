// One level's bake, from files to the text of its graph.
#pragma once
#include "authoring/parallel.hpp"
#include "authoring/pipeline/batch.hpp"

namespace piton {

struct BakeJobOptions {
    Path cache;
    bool prove = false;
    Progress progress;
};

struct BakeOutcome {
    std::string graph; ///< Its text; nothing has been written.
    std::string summary;
    std::vector<std::string> warnings;
    std::vector<Path> inputs; ///< Every file that it depends on.
    bool cached = false;
};

BakeOutcome runBake(const BakeJob& job, const BakeJobOptions& options = {});

} // namespace piton
