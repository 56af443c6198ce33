#include "authoring/editor/model/route_answer.hpp"

#include "authoring/pipeline/dressing.hpp"

namespace piton {
namespace {

void addDressing(Paint& paint, std::span<const Dressing> pieces, const LegendEntry& look) {
    for (const Dressing& piece : pieces)
        for (std::size_t i = 0; i < piece.corners.size(); i += 3)
            paint.dressing.push_back({piece.triangle(i), look.colour});
    if (!pieces.empty()) paint.legend.push_back(look);
}

void findWay(RouteAnswer& answer, Wayfinder& finder, const ExpectedRoute& route) {
    finder.router.preferEasyWays();
    for (const Vec3& stop : route.stops()) answer.stops.push_back(finder.locateEnds(stop, stop).first.point);
    answer.way = route.via.empty() ? finder.findWay(route.from, route.to) : finder.wayOf(route);
    if (const std::optional<Way>& way = answer.way) {
        answer.rating = rate(finder.world, *way);
        answer.text = "Reachable" + (way->gone.empty() ? "" : " " + describeGone(*way)) + ", " +
                      describe(answer.rating, *way) + ".";
        return;
    }
    const NearMiss miss = finder.missOf(route);
    answer.miss = {miss.from, miss.refusal.at};
    answer.text = "No route: " + describe(miss, finder.world.scene());
}

} // namespace

RouteAnswer answerAbout(std::span<const Tile> tiles, const RouteQuestion& question, const Progress& progress) {
    const World world(tiles);
    Wayfinder finder(world, {progress});
    RouteAnswer answer;
    if (question.wantsReach)
        answer.paint = paintReach(finder, question.route ? std::optional(question.route->from) : std::nullopt);
    answer.text = answer.paint.summary;
    if (question.route) findWay(answer, finder, *question.route);
    if (!question.wantsDressing) return answer;
    addDressing(answer.paint, holdsFor(tiles.front()), {"hold to export", kHoldColour});
    if (answer.way || finder.fromStarts())
        addDressing(answer.paint, paintOn(world, answer.way ? anchorsOn(*answer.way) : anchorsInReach(finder)),
                    {"paint to export", kPaintColour});
    else if (answer.text.empty())
        answer.text = "Place a start (T), or pick a route, to see the paint.";
    return answer;
}

} // namespace piton
