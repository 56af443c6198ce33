#include "authoring/bake/fit.hpp"

#include "runtime/geometry/triangle.hpp"

namespace piton {
namespace {

/// A fitted normal may be about 10° off.
constexpr double kNormalsAgree = 0.985;
/// A span shorter than this, about a body's width, is not split for the sake of its normals.
constexpr double kShortestSpanForNormals = 0.4;
/// Knots closer than this, in metres, differ only by rounding.
constexpr double kSameKnot = 1e-6;

Curve curveThrough(const Line& line, const std::vector<double>& places) {
    Curve curve{.closed = line.closed};
    for (std::size_t i = 0; i + line.closed < places.size(); ++i) {
        const AnchorPoint at = line.at(places[i]);
        curve.points.push_back(at.point);
        curve.normals.push_back(at.normal);
    }
    return curve;
}

/// Whether the curve's span strays from its stretch of the line, or cuts off one of its knots.
bool strays(const Curve& curve, std::size_t span, const Line& stretch, double tolerance) {
    constexpr int kChecks = 8;
    std::vector<cooked::Knot> fitted;
    for (int i = 0; i <= kChecks; ++i) {
        const double fraction = double(i) / kChecks;
        const Vec3 point = curve.pointOn(span, fraction);
        const Vec3 normal = unit(mix(curve.normals[span], curve.normals[(span + 1) % curve.points.size()], fraction));
        const AnchorPoint wanted = stretch.at(stretch.nearest(point));
        if (distance(wanted.point, point) > tolerance ||
            (stretch.length() > kShortestSpanForNormals && dot(wanted.normal, normal) < kNormalsAgree))
            return true;
        fitted.push_back({point, normal, double(i)});
    }
    const Line sampled{fitted};
    return std::any_of(stretch.knots.begin(), stretch.knots.end(),
                       [&](const cooked::Knot& knot) { return sampled.distanceTo(knot.point) > tolerance; });
}

} // namespace

std::vector<Vec3> Line::points() const {
    std::vector<Vec3> all;
    all.reserve(knots.size());
    for (const cooked::Knot& knot : knots) all.push_back(knot.point);
    return all;
}

void Line::add(const Vec3& point, const Vec3& normal) {
    const double step = knots.empty() ? 0 : distance(knots.back().point, point);
    if (knots.empty() || step > kSameKnot) knots.push_back({point, normal, knots.empty() ? 0 : length() + step});
}

Line Line::part(double begin, double end) const {
    Line piece;
    const AnchorPoint first = at(begin);
    const AnchorPoint last = at(end > length() && closed ? end - length() : end);
    piece.add(first.point, first.normal);
    // A closed line is walked a second time, for an `end` past its start. The least step ends the loop on a point.
    constexpr double kLeastLap = 1e-9;
    for (double lap = 0; lap < end && (lap == 0 || (closed && lap == length())); lap += std::max(length(), kLeastLap)) {
        auto knot = std::partition_point(knots.begin(), knots.end(),
                                         [&](const cooked::Knot& k) { return k.along + lap <= begin; });
        for (; knot != knots.end() && knot->along + lap < end; ++knot) piece.add(knot->point, knot->normal);
    }
    piece.add(last.point, last.normal);
    return piece;
}

std::vector<std::size_t> simplify(std::span<const Vec3> points, double tolerance) {
    std::vector<std::size_t> kept{0};
    std::vector<std::size_t> pending{points.size() - 1};
    while (!pending.empty()) {
        const std::size_t from = kept.back();
        const std::size_t to = pending.back();
        std::pair<double, std::size_t> worst{tolerance, 0};
        for (std::size_t i = from + 1; i < to; ++i)
            worst = std::max(worst, {distanceToSegment(points[i], points[from], points[to]), i});
        if (worst.second != 0)
            pending.push_back(worst.second);
        else {
            kept.push_back(to);
            pending.pop_back();
        }
    }
    return kept;
}

Line lineThrough(std::span<const Vec3> points, bool closed, const Tuning& tuning, double window) {
    // A long side gets an extra knot near each end, so that the turns there do not tilt the normals all along it.
    const std::vector<std::size_t> kept = simplify(points, tuning.bake.tolerance / 5);
    Line line{{{points[0], {}, 0}}, closed};
    const auto add = [&](Vec3 point) {
        line.knots.push_back({point, {}, line.length() + distance(line.knots.back().point, point)});
    };
    for (std::size_t i = 1; i < kept.size(); ++i) {
        const Vec3 from = points[kept[i - 1]];
        const Vec3 to = points[kept[i]];
        if (kept.size() > 2 && distance(from, to) > 4 * window) {
            add(from + unit(to - from) * window);
            add(to - unit(to - from) * window);
        }
        add(to);
    }
    const double reach = std::min(window, line.length() / (closed ? 8 : 1));
    for (cooked::Knot& knot : line.knots)
        knot.normal = -rightOf(heading(line.pointAround(knot.along + reach) - line.pointAround(knot.along - reach)));
    return line;
}

Curve fitCurve(const Line& line, double tolerance) {
    constexpr int kMostRounds = 10;
    // The first points use this fraction of the tolerance, and leave the rest for the spline's bulge between them.
    constexpr double kFirstFitFraction = 0.75;
    // A segment whose direction has a Y above this (53°) has no clear heading to make the normal square to.
    constexpr double kSteepSegment = 0.8;
    if (line.knots.size() == 1) return {{line.knots[0].point}, {line.knots[0].normal}};
    std::vector<double> places;
    for (const std::size_t index : simplify(line.points(), line.closed ? tolerance / 4 : kFirstFitFraction * tolerance))
        places.push_back(line.knots[index].along);
    if (line.closed && places.size() < 4) places = {0, line.length() / 3, 2 * line.length() / 3, line.length()};
    Curve curve = curveThrough(line, places);
    if (curve.shape() == Shape::Segment) {
        // A segment takes the normal at its middle, since those at its ends are tilted by the bends beyond them.
        const Vec3 middle = line.at(line.length() / 2).normal;
        const Vec3 run = unit(curve.points[1] - curve.points[0]);
        curve.normals[0] = curve.normals[1] =
            std::abs(run.y) < kSteepSegment ? heading(withoutPart(middle, heading(run)), middle) : middle;
        return curve;
    }
    for (int round = 0; round < kMostRounds; ++round) {
        std::vector<double> finer{0};
        for (std::size_t span = 0; span + 1 < places.size(); ++span) {
            const double from = places[span];
            const double to = places[span + 1];
            if (to - from > 2 * tolerance && strays(curve, span, line.part(from, to), tolerance))
                finer.push_back((from + to) / 2);
            finer.push_back(to);
        }
        if (finer.size() == places.size()) break;
        places = finer;
        curve = curveThrough(line, places);
    }
    return curve;
}

} // namespace piton
