#include "runtime/rules/clearance.hpp"

namespace piton {
namespace {

constexpr Vec3 kWaysOut[] = {{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};

/// The feet, once they have left a solid by the face that a ray from inside has met.
Vec3 feetBeyond(const Env& env, const Hit& face, const Vec3& way, double feetY) {
    if (way.y > 0) return face.point + up(kMargin);
    return atHeight(face.point - heading(face.normal) * (env.tuning.body.radius + kSkin), feetY);
}

/// Pushes the capsule out of one contact after another. Nothing if it is still stuck after a few.
std::optional<Vec3> pushedOut(const Env& env, Vec3 feet, double height, std::optional<Contact>& contact) {
    constexpr int kMostPushes = 8;
    for (int i = 0; i < kMostPushes && contact; ++i) {
        // Gentle ground lifts it straight up, or it would creep down a deck that tilts.
        feet += isWalkable(env, contact->normal) ? up(contact->depth / contact->normal.y + kSkin)
                                                 : contact->normal * (contact->depth + kSkin);
        contact = env.overlap(env.capsuleAt(feet, height));
    }
    return !contact || contact->depth < kSlimming ? std::optional(feet) : std::nullopt;
}

/// Whether the line between two points crosses a surface that passes the test.
bool crosses(const Env& env, Vec3 from, const Vec3& to, bool (*counts)(const Hit&)) {
    constexpr int kMostSurfaces = 8;
    const Vec3 way = unit(to - from);
    for (int i = 0; i < kMostSurfaces && dot(to - from, way) > 0; ++i) {
        const auto hit = env.ray(from, to);
        if (!hit || counts(*hit)) return hit.has_value();
        from = hit->point + way * kSkin;
    }
    return false;
}

bool crossesStillLevel(const Env& env, const Vec3& from, const Vec3& to) {
    return crosses(env, from, to, [](const Hit& hit) { return hit.body == kStillBody; });
}

/// What a ray meets on its way out from a point.
struct Outlook {
    std::optional<Hit> first;
    std::optional<Hit> exit; ///< Where it leaves something that it has not entered.
};

Outlook outlookFrom(const Env& env, Vec3 from, const Vec3& way) {
    constexpr int kMostSurfaces = 8;
    const Vec3 to = from + way * kFarthestSight;
    std::array<const void*, kMostSurfaces> entered{};
    auto* end = entered.data();
    Outlook outlook;
    for (int i = 0; i < kMostSurfaces && !outlook.exit; ++i) {
        const auto hit = env.ray(from, to);
        if (!hit) break;
        if (!outlook.first) outlook.first = hit;
        from = hit->point + way * kSkin;
        auto* const own = std::find(entered.data(), end, hit->engine.object);
        if (!hit->backFace)
            *end++ = hit->engine.object;
        else if (own != end)
            *own = *--end;
        else
            outlook.exit = hit;
    }
    return outlook;
}

} // namespace

bool entersSolid(const Env& env, const Vec3& from, const Vec3& to) {
    return crosses(env, from, to, [](const Hit& hit) { return !hit.backFace; });
}

std::optional<Vec3> wayOutOfSolid(const Env& env, const Vec3& feet, double height) {
    const Vec3 middle = feet + up(height / 2);
    std::optional<Vec3> nearest;
    for (const Vec3 way : kWaysOut) {
        const auto hit = env.ray(middle, middle + way * kFarthestSight);
        if (!hit || !hit->backFace) return {};
        const Vec3 out = feetBeyond(env, *hit, way, feet.y);
        if (!nearest || distance(out, feet) < distance(*nearest, feet)) nearest = out;
    }
    return nearest;
}

std::optional<Enclosure> findEnclosure(const Env& env, const Vec3& middle) {
    const double height = env.tuning.body.crouchHeight;
    const Vec3 feet = middle - up(height / 2);
    std::array<Hit, std::size(kWaysOut)> exits;
    std::size_t lacking = 0;
    for (std::size_t i = 0; i < exits.size(); ++i) {
        const Outlook outlook = outlookFrom(env, middle, kWaysOut[i]);
        // A face that lies flush on another is hidden by it, so one side may show no exit. That is seldom the top.
        lacking += !outlook.exit;
        if (!outlook.first || (!outlook.exit && (i == 0 || lacking > 1))) return {};
        exits[i] = outlook.exit.value_or(Hit{});
    }
    Enclosure enclosure{exits[0], {}};
    for (std::size_t i = 0; i < exits.size(); ++i) {
        if (!exits[i].backFace) continue;
        const Vec3 beyond = feetBeyond(env, exits[i], kWaysOut[i], feet.y);
        auto contact = env.overlap(env.crouching(beyond));
        const auto out = pushedOut(env, beyond, height, contact);
        const bool isNearer = out && (!enclosure.out || distance(*out, feet) < distance(*enclosure.out, feet));
        if (isNearer && !entersSolid(env, middle, *out + up(height / 2)) && !wayOutOfSolid(env, *out, height))
            enclosure.out = out;
    }
    return enclosure;
}

Clearance findClearance(const Env& env, const Vec3& feet, bool crouched, bool wasCrushed, double ownHeight) {
    const auto& body = env.tuning.body;
    const bool mayDuck = !crouched && ownHeight == 0;
    const double height = ownHeight > 0 ? ownHeight : crouched ? body.crouchHeight : body.height;
    auto contact = env.overlap(env.capsuleAt(feet, height));
    if (!contact) return {feet, crouched};
    const Contact first = *contact;
    // A moving body must not push the character into or through a wall. A character that starts inside the still level
    // may cross it to get out.
    const Vec3 middle = up(std::min(height, body.crouchHeight) / 2);
    const bool isPushed = wasCrushed || contact->body != kStillBody;
    const auto ifOpen = [&](std::optional<Vec3> place) {
        return place && isPushed && crossesStillLevel(env, feet + middle, *place + middle) ? std::nullopt : place;
    };
    Vec3 from = feet;
    if (const auto out = contact->depth > body.radius / 2 ? ifOpen(wayOutOfSolid(env, from, height)) : std::nullopt) {
        from = *out;
        contact = env.overlap(env.capsuleAt(from, height));
    }
    const bool ducksFirst = contact && contact->normal.y < -kSameSideDot && mayDuck;
    auto clear = ducksFirst ? std::nullopt : ifOpen(pushedOut(env, from, height, contact));
    if (!clear && mayDuck) {
        crouched = true;
        contact = env.overlap(env.crouching(from));
        clear = ifOpen(pushedOut(env, from, body.crouchHeight, contact));
    }
    return {clear.value_or(from), crouched, !clear, contact, first};
}

Placement putDown(const Env& env, const Vec3& feet) {
    const Tuning& t = env.tuning;
    const Vec3 lifted = feet + up(kSkin);
    const Clearance clearance =
        findClearance(env, wayOutOfSolid(env, lifted, t.body.height).value_or(lifted), false, false);
    const double height = clearance.crouched ? t.body.crouchHeight : t.body.height;
    return {clearance, settleDown(env, clearance.feet, height, t.ground.stepHeight)};
}

} // namespace piton
