// What the Route panel asks of a world, and what it gets.
#pragma once
#include "authoring/editor/model/reach.hpp"
#include "authoring/routes/rating.hpp"

namespace piton {

struct RouteQuestion {
    std::optional<ExpectedRoute> route;
    bool wantsReach = false;
    bool wantsDressing = false; ///< The paint along the route, or else all that is reached; and the holds.
};

struct RouteAnswer {
    std::string text;
    std::optional<Way> way{};
    Rating rating{};
    std::optional<std::pair<Vec3, Vec3>> miss{}; ///< The gap that is too wide.
    std::vector<Vec3> stops{};
    Paint paint{};
};

RouteAnswer answerAbout(std::span<const Tile> tiles, const RouteQuestion& question, const Progress& progress);

} // namespace piton
