// One level's bake, from files to the text of its graph.
#pragma once
#include "authoring/parallel.hpp"
#include "authoring/pipeline/batch.hpp"

namespace piton {

struct BakeJobOptions {
    Path cache;         ///< The cache's folder; empty for no cache.
    bool prove = false; ///< Has the bot play every move, and leaves out those that fail.
    Progress progress;
};

struct BakeOutcome {
    std::string graph; ///< The graph file's text. The caller writes it.
    std::string summary;
    std::vector<std::string> warnings;
    std::vector<Path> inputs; ///< Every file that the graph depends on.
    bool cached = false;      ///< Whether it came from the cache.
};

BakeOutcome runBake(const BakeJob& job, const BakeJobOptions& options = {});

} // namespace piton
