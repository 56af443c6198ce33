// Many anchors often share one cause, such as all those on a sealed castle's roofs.
#include "authoring/routes/maze.hpp"
#include "authoring/validate/finding.hpp"
#include "formats/text.hpp"

namespace piton {

std::vector<Finding> groupedByPlace(const std::vector<Finding>& findings) {
    constexpr double kNear = 8; // In metres.
    std::vector<Finding> groups;
    std::map<std::pair<Code, Path>, std::vector<const Finding*>> byCause;
    for (const Finding& finding : findings) {
        if ((finding.code == Code::OutOfReach || finding.code == Code::UnseenAnchor) && finding.at)
            byCause[{finding.code, finding.graph}].push_back(&finding);
        else
            groups.push_back(finding);
    }
    for (const auto& [cause, alike] : byCause) {
        std::vector<Site> sites;
        sites.reserve(alike.size());
        for (const Finding* finding : alike) sites.push_back({finding->at.value_or(Vec3{})});
        for (const std::vector<std::size_t>& cluster : clustersOf(sites, kNear)) {
            Finding& group = groups.emplace_back(*alike[cluster.front()]);
            for (const std::size_t other : std::span(cluster).subspan(1))
                group.moreAnchors.push_back(alike[other]->anchor);
            if (cluster.size() > 1)
                group.message += ". The same goes for " + counted(cluster.size() - 1, "anchor") + " near it";
        }
    }
    return groups;
}

} // namespace piton
