#include "runtime/geometry/vectors.hpp"

namespace piton {

double sinDegrees(double degrees) {
    if (std::abs(degrees) > 180) degrees -= 360 * std::floor(degrees / 360 + 0.5);
    if (degrees > 90) degrees = 180 - degrees;
    if (degrees < -90) degrees = -180 - degrees;
    if (std::abs(degrees) == 90) return degrees / 90;
    // Taylor's series to the 19th power, which is exact to a double within a quarter turn.
    constexpr double kFactors[] = {1.0 / 342, 1.0 / 272, 1.0 / 210, 1.0 / 156, 1.0 / 110,
                                   1.0 / 72,  1.0 / 42,  1.0 / 20,  1.0 / 6};
    const double x = degrees * (kPi / 180);
    const double square = x * x;
    double sum = 1;
    for (const double factor : kFactors) sum = 1 - square * factor * sum;
    return x * sum;
}

double atan2Degrees(double y, double x) {
    const double small = std::min(std::abs(x), std::abs(y));
    const double large = std::max(std::abs(x), std::abs(y));
    if (large == 0) return 0;
    // Halving the angle twice leaves a tangent under 0.2, where the series converges quickly.
    double tangent = small / large;
    for (int i = 0; i < 2; ++i) tangent /= 1 + std::sqrt(1 + tangent * tangent);
    double sum = 0;
    for (int power = 17; power >= 1; power -= 2) sum = 1.0 / power - tangent * tangent * sum;
    double degrees = 4 * tangent * sum * (180 / kPi);
    if (std::abs(y) > std::abs(x)) degrees = 90 - degrees;
    if (x < 0) degrees = 180 - degrees;
    return y < 0 ? -degrees : degrees;
}

double degreesBetween(const Vec3& a, const Vec3& b) {
    return atan2Degrees(length(cross(a, b)), dot(a, b));
}

double yawBetween(const Vec3& from, const Vec3& to) {
    return atan2Degrees(cross(from, to).y, from.x * to.x + from.z * to.z);
}

Vec3 yawed(const Vec3& v, double degrees) {
    if (degrees == 0) return v;
    const double c = cosDegrees(degrees);
    const double s = sinDegrees(degrees);
    return {c * v.x + s * v.z, v.y, c * v.z - s * v.x};
}

Vec3 turnedTowards(const Vec3& from, const Vec3& to, double mostDegrees) {
    if (from == to) return to;
    const double turn = yawBetween(from, to);
    return std::abs(turn) <= mostDegrees ? to : yawed(from, std::copysign(mostDegrees, turn));
}

Quat rotationAbout(const Vec3& unitAxis, double degrees) {
    const Vec3 axis = unitAxis * sinDegrees(degrees / 2);
    return {axis.x, axis.y, axis.z, cosDegrees(degrees / 2)};
}

Quat normalised(const Quat& q) {
    constexpr double kShortest = 1e-12; // Anything shorter is rounding noise.
    const double size = std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return size > kShortest ? Quat{q.x / size, q.y / size, q.z / size, q.w / size} : Quat{};
}

Quat rotationBetween(const Vec3& from, const Vec3& to) {
    constexpr double kOpposite = 1e-12; // This near to opposite, the cross product gives no reliable axis.
    if (dot(from, to) < -1 + kOpposite) return rotationAbout(unit(withoutPart(kUp, from), {1, 0, 0}), 180);
    const Vec3 axis = cross(from, to);
    return normalised({axis.x, axis.y, axis.z, 1 + dot(from, to)});
}

Quat lookRotation(const Vec3& forward, const Vec3& upwards) {
    const Quat yaw = rotationBetween(kForward, heading(forward));
    const Quat aimed = rotationBetween(heading(forward), forward) * yaw;
    const Vec3 top = rotate(aimed, kUp);
    return rotationBetween(top, unit(withoutPart(upwards, forward), top)) * aimed;
}

Transform mix(const Transform& a, const Transform& b, double fraction) {
    const Quat p = a.rotation;
    const Quat q = b.rotation;
    const double keep = 1 - fraction;
    const double take = p.x * q.x + p.y * q.y + p.z * q.z + p.w * q.w < 0 ? -fraction : fraction;
    return {mix(a.position, b.position, fraction), normalised({p.x * keep + q.x * take, p.y * keep + q.y * take,
                                                               p.z * keep + q.z * take, p.w * keep + q.w * take})};
}

Box Box::inFrame(const Transform& frame) const {
    if (frame.rotation == Quat{}) return {low - frame.position, high - frame.position};
    Box box;
    for (int i = 0; i < 8; ++i) box.add(frame.toLocal(corner(i)));
    return box;
}

} // namespace piton
