#include "formats/curve_json.hpp"

#include "formats/text.hpp"

namespace piton {

Curve readCurve(const Json& anchor, double farthest) {
    Curve curve{.closed = anchor.flagOr("closed")};
    for (const Json& point : anchor["points"].items()) curve.points.push_back(point.vector(farthest));
    for (const Json& normal : anchor["normals"].items()) curve.normals.push_back(normal.direction());
    const std::size_t count = curve.points.size();
    const Shape shape = anchor.choiceOr("shape", kShapeNames, curve.shape());
    const bool countFits = (shape == Shape::Point && count == 1) || (shape == Shape::Segment && count == 2) ||
                           (shape == Shape::Spline && count >= 2);
    if (!countFits) {
        constexpr std::string_view kNeeds[] = {"a point needs 1", "a segment needs 2", "a spline needs 2 or more"};
        anchor["points"].fail("has " + counted(count, "point") + "; " + std::string(kNeeds[std::size_t(shape)]) +
                              ". Change the points or the shape.");
    }
    if (curve.normals.size() != count)
        anchor["normals"].fail("has " + counted(curve.normals.size(), "normal") + " for " + counted(count, "point") +
                               ". Give each point one.");
    if (curve.closed && count < 3) anchor["closed"].fail("a closed spline needs 3 points or more.");
    return curve;
}

void addCurve(JsonObject& anchor, const Curve& curve) {
    anchor.add("points", curve.points).add("normals", curve.normals).addAny("closed", curve.closed);
}

} // namespace piton
