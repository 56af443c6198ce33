#include "authoring/bake/grip_line.hpp"

#include "runtime/rules/odd_tops.hpp"

namespace piton {
namespace {

/// Between the points of a smoothed line, in metres.
constexpr double kGripSpacing = 0.04;
/// How far to each side a point is averaged, as a fraction of `ledge.minLength`, which is the width of two hands.
constexpr double kSmoothingReach = 0.6;
/// A rough line's turns are measured over a body's width, which rounds them. So its corners must be this many times
/// as sharp as `bake.cornerAngle`.
constexpr double kRoughCornerFactor = 1.4;

/// The point that takes the place of `points[own]` on the straight line that best fits those up to `reach` places to
/// either side. Unlike a plain average, that does not draw an open end inwards.
Vec3 fittedAt(std::span<const Vec3> points, bool closed, int own, int reach) {
    const int count = int(points.size());
    const Vec3 origin = points[std::size_t(own)];
    std::array<double, 3> moments{};
    Vec3 sum;
    Vec3 sumByOffset;
    for (int offset = -reach; offset <= reach; ++offset) {
        const int index = closed ? (own + offset + count) % count : own + offset;
        if (index < 0 || index >= count) continue;
        const double weight = reach + 1 - std::abs(offset);
        const Vec3 point = points[std::size_t(index)] - origin;
        moments[0] += weight;
        moments[1] += weight * offset;
        moments[2] += weight * offset * offset;
        sum += point * weight;
        sumByOffset += point * (weight * offset);
    }
    if (moments[2] == 0) return origin;
    return origin + (sum * moments[2] - sumByOffset * moments[1]) / (moments[0] * moments[2] - squared(moments[1]));
}

/// The line at even steps, each point fitted to what is within `reach` metres of it.
Line smoothed(const Line& line, double reach) {
    const int gaps = std::max(1, int(std::ceil(line.length() / kGripSpacing)));
    std::vector<Vec3> points;
    for (int i = 0; i + line.closed <= gaps; ++i) points.push_back(line.pointAt(line.length() * i / gaps));
    const int places = std::min(gaps / 2, int(std::lround(reach / kGripSpacing)));
    Line smooth{{}, line.closed};
    for (int i = 0; i < int(points.size()); ++i) smooth.add(fittedAt(points, line.closed, i, places));
    if (line.closed) smooth.add(smooth.knots[0].point);
    return smooth;
}

/// The line moved towards where a hand meets the rock.
Line felt(const Line& line, const Env& env) {
    const double reach = env.tuning.ledge.minLength;
    const int gaps = int(std::ceil(line.length() / (3 * kGripSpacing)));
    Line moved{{}, line.closed};
    for (int i = 0; i + line.closed <= gaps; ++i) {
        const double along = line.length() * i / gaps;
        const Vec3 run = unit(line.pointAround(along + reach) - line.pointAround(along - reach));
        const Vec3 point = line.pointAt(along);
        // Where the lip rises, the hand meets it uphill of the point, which may be over something else.
        const Vec3 met = feelForLip(env, point, -rightOf(heading(run)), env.tuning.body.radius / 2);
        const Vec3 abreast = point + withoutPart(met - point, run);
        const bool isOnRock = distance(abreast, point) <= env.tuning.bake.tolerance ||
                              env.overlap({abreast, abreast, 2 * env.tuning.bake.tolerance});
        moved.add(isOnRock ? abreast : point);
    }
    if (line.closed) moved.add(moved.knots[0].point);
    return moved;
}

/// Whether it is made of facets all along, like rock, rather than of a few clean edges with steps between them.
bool isFaceted(const Line& line, const Tuning& tuning) {
    double slanting = 0;
    for (std::size_t i = 1; i < line.knots.size(); ++i) {
        constexpr double kLevelRise = 0.01;
        const Vec3 side = line.knots[i].point - line.knots[i - 1].point;
        const double size = length(side);
        if (size < 2 * tuning.ledge.minLength && std::abs(side.y) > kLevelRise * size) slanting += size;
    }
    return line.length() > 2 * tuning.ledge.minLength && slanting > line.length() / 2;
}

/// How much to cut from an end that curls away, as round the end of a trim. `way` is 1 at the start and -1 at the end.
double hookAt(const Line& line, double way, const Tuning& tuning) {
    const double reach = tuning.ledge.minLength;
    const auto pointAt = [&](double metres) { return line.pointAt(way > 0 ? metres : line.length() - metres); };
    if (line.closed || line.length() < 3 * reach) return 0;
    const Vec3 run = unit(pointAt(1.5 * reach) - pointAt(reach / 2));
    double cut = 0;
    while (cut < reach / 2 &&
           dot(unit(pointAt(cut + kGripSpacing) - pointAt(cut)), run) < cosDegrees(tuning.bake.cornerAngle))
        cut += kGripSpacing;
    return cut;
}

/// Where the line turns most sharply as seen from above, in metres along it.
std::vector<double> cornersOf(const Line& line, const Tuning& tuning) {
    const double reach = tuning.ledge.minLength;
    const double straightEnough = cosDegrees(std::min(180.0, kRoughCornerFactor * tuning.bake.cornerAngle));
    std::vector<std::pair<double, double>> turns;
    const double inset = line.closed ? 0 : reach / 2;
    for (int i = 0; inset + i * kGripSpacing < line.length() - inset; ++i) {
        const double along = inset + i * kGripSpacing;
        const Vec3 here = line.pointAt(along);
        const double straightness =
            dot(heading(here - line.pointAround(along - reach)), heading(line.pointAround(along + reach) - here));
        if (straightness < straightEnough) turns.emplace_back(straightness, along);
    }
    // A small ring turns everywhere, and has no corners.
    if (line.closed && double(turns.size() + 1) * kGripSpacing > line.length()) return {};
    std::sort(turns.begin(), turns.end());
    std::vector<double> corners;
    for (const auto& turn : turns) {
        const auto isSameCorner = [&](double other) {
            const double apart = std::abs(other - turn.second);
            return std::min(apart, line.closed ? line.length() - apart : apart) < reach;
        };
        if (std::none_of(corners.begin(), corners.end(), isSameCorner)) corners.push_back(turn.second);
    }
    std::sort(corners.begin(), corners.end());
    return corners;
}

} // namespace

bool zigzags(const Line& line, const Tuning& tuning) {
    if (line.knots.size() < 4) return false;
    const std::vector<Vec3> points = line.points();
    const std::vector<std::size_t> kept = simplify(points, tuning.bake.tolerance / 2);
    const auto side = [&](std::size_t i) { return points[kept[i + 1]] - points[kept[i]]; };
    for (std::size_t i = 1; i + 2 < kept.size(); ++i)
        if (length(side(i)) < tuning.ledge.minLength &&
            dot(cross(side(i - 1), side(i)), cross(side(i), side(i + 1))) < 0)
            return true;
    return false;
}

Vec3 nearSurface(const Env& env, const Vec3& point) {
    const auto contact = env.overlap({point, point, env.tuning.ledge.fingerRoom});
    return contact ? contact->point + limited(point - contact->point, env.tuning.bake.tolerance / 2) : point;
}

std::vector<Chain> gripLinesAlong(const Chain& rough, const Env& env) {
    const Tuning& tuning = env.tuning;
    const double reach = std::min(kSmoothingReach * tuning.ledge.minLength, rough.line.length() / 8);
    // The first pass takes out the crosswise pieces, which would otherwise use up much of the reach.
    Line smooth = smoothed(rough.line, reach / 2);
    if (isFaceted(rough.line, tuning)) smooth = felt(smooth, env);
    if (smooth.knots.size() < 2) return {};
    smooth = smoothed(smooth, reach);
    Line whole{{}, smooth.closed};
    for (const cooked::Knot& knot : smooth.knots) {
        const bool hasStrayed = rough.line.distanceTo(knot.point) > tuning.bake.tolerance;
        whole.add(hasStrayed ? nearSurface(env, knot.point) : knot.point);
    }
    if (whole.knots.size() < 2) return {};
    whole = smoothed(whole, reach / 3); // Takes out the kinks where it was drawn back.

    std::vector<double> cuts = cornersOf(whole, tuning);
    const bool closed = whole.closed && cuts.empty();
    if (whole.closed && !closed) {
        cuts.push_back(cuts.front() + whole.length());
    } else {
        cuts.insert(cuts.begin(), hookAt(whole, 1, tuning));
        cuts.push_back(whole.length() - hookAt(whole, -1, tuning));
    }
    std::vector<Chain> lines;
    for (std::size_t i = 0; i + 1 < cuts.size(); ++i) {
        if (cuts[i + 1] - cuts[i] < tuning.bake.minHoldLength) continue;
        const std::vector<Vec3> points = (closed ? whole : whole.part(cuts[i], cuts[i + 1])).points();
        Chain& chain =
            lines.emplace_back(Chain{lineThrough(points, closed, tuning, tuning.ledge.minLength), rough.parts, true});
        for (auto& part : chain.parts) part.first = part.first * whole.length() / rough.line.length() - cuts[i];
    }
    return lines;
}

} // namespace piton
