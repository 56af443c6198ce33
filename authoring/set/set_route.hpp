// Sets a route: places holds, ledges and pipes between its ends, and proves the result by baking and playing it.
#pragma once
#include "authoring/bake/survey.hpp"
#include "authoring/routes/rating.hpp"
#include "authoring/routes/wayfinder.hpp"

namespace piton {

struct Setting {
    std::string route;
    Edits entries;      ///< New anchors and, where the edits have `only`, the level's own that the route uses.
    std::string whyNot; ///< Empty if the route was set.
    std::string summary;

    /// Replaces what was set for the route before, but for what is pinned.
    void applyTo(Edits& edits) const;
};

/// `survey` must be of the tile's level. The seed is that of `options`. Throws std::invalid_argument for a route that
/// the edits lack, or that has a stop on no ground or anchor.
Setting setRoute(const Tile& tile, const Survey& survey, const std::string& route, Grade grade,
                 const ExploreOptions& options);

} // namespace piton
