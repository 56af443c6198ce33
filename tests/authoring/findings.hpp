// What validation finds in a baked level.
#pragma once
#include "authoring/validate/validate.hpp"

namespace piton::test {

inline std::vector<Finding> findingsWith(Code code, const Tile& tile) {
    Report report;
    validateWorld(report, {&tile, 1});
    std::erase_if(report.findings, [&](const Finding& finding) { return finding.code != code; });
    return report.findings;
}

} // namespace piton::test
