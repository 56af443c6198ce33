// Getting a body out of what it overlaps, and finding where it comes to stand.
#pragma once
#include "runtime/rules/footing.hpp"

namespace piton {

/// The nearest way out for a body whose middle is inside a closed mesh, where no surface touches it.
std::optional<Vec3> wayOutOfSolid(const Env& env, const Vec3& feet, double height);

/// Whether the line between two points goes in through the front of a face.
bool entersSolid(const Env& env, const Vec3& from, const Vec3& to);

/// Where a body can get out of a solid that has appeared round it.
struct Enclosure {
    Hit face;                ///< The inside of the solid's top.
    std::optional<Vec3> out; ///< The nearest place for the feet that has room.
};
/// Nothing in the open, which takes one ray. Unlike `wayOutOfSolid`, it allows for a solid that overlaps others.
std::optional<Enclosure> findEnclosure(const Env& env, const Vec3& middle);

struct Clearance {
    Vec3 feet;
    bool crouched = false;
    bool isCrushed = false;         ///< Nothing gets it clear.
    std::optional<Contact> contact; ///< What it still touches.
    std::optional<Contact> first{}; ///< What it touched before it was pushed.
};
/// Pushes a body clear of what it overlaps, ducking if that helps. One that was crushed is not pushed through a wall.
/// A body with an `ownHeight` keeps that height.
Clearance findClearance(const Env& env, const Vec3& feet, bool crouched, bool wasCrushed, double ownHeight = 0);

struct Placement {
    Clearance clearance;
    Verdict<Footing> footing; ///< Refused where there is no ground within a step below.
};
/// Where a body that is put down with its feet here ends up.
Placement putDown(const Env& env, const Vec3& feet);

} // namespace piton
