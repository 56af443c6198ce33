#include "runtime/character/slide.hpp"

#include "runtime/rules/path.hpp"

namespace piton {
namespace {

/// A corner has three planes; the fourth sweep finishes the way along the last.
constexpr int kMostBounces = 4;

/// The motion that is left after a plane, kept out of the one before it too.
Vec3 deflect(const Vec3& motion, const Vec3& normal, const std::optional<Vec3>& previous) {
    const Vec3 along = dot(motion, normal) < 0 ? withoutPart(motion, normal) : motion;
    if (!previous || dot(along, *previous) >= -1e-12) return along;
    const Vec3 crease = unit(cross(normal, *previous));
    return crease * dot(motion, crease);
}

/// The place to which pushes lead, if they do lead out.
std::optional<Vec3> pushedOut(const Env& env, Vec3 feet, double height, std::optional<Contact>& contact) {
    constexpr int kMostPushes = 8;
    for (int i = 0; i < kMostPushes && contact; ++i) {
        // Gentle ground lifts it straight up, or it would creep down a deck that tilts.
        feet += isWalkable(env, contact->normal) ? up(contact->depth / contact->normal.y + kSkin)
                                                 : contact->normal * (contact->depth + kSkin);
        contact = env.overlap(env.capsuleAt(feet, height));
    }
    return !contact || contact->depth < kSlack ? std::optional(feet) : std::nullopt;
}

bool crossesStillLevel(const Env& env, Vec3 from, const Vec3& to) {
    constexpr int kMostSurfaces = 8;
    const Vec3 way = unit(to - from);
    for (int i = 0; i < kMostSurfaces && dot(to - from, way) > 0; ++i) {
        const auto hit = env.ray(from, to);
        if (!hit || hit->body == kStillBody) return hit.has_value();
        from = hit->point + way * kSkin;
    }
    return false;
}

} // namespace

Slide slideOnFoot(const Env& env, const Vec3& feet, double height, Vec3 motion) {
    Slide slide{.feet = feet};
    std::optional<Vec3> lastWall;
    for (int i = 0; i < kMostBounces + 2 && dot(motion, motion) > 1e-12; ++i) {
        const auto hit = env.sweep(env.capsuleAt(slide.feet, height), motion);
        slide.feet += hit ? motion * hit->fraction : motion;
        if (!hit) break;
        motion = flat(motion) * (1 - hit->fraction);
        if (isWalkable(env, hit->normal)) {
            slide.feet.y += kSkin;
            slide.floor = hit;
        } else {
            const Vec3 normal = heading(hit->normal, -heading(motion));
            slide.feet += normal * kSkin;
            motion = deflect(motion, normal, lastWall);
            lastWall = normal;
            if (!slide.wall) slide.wall = hit;
        }
        if (slide.floor) motion.y = -dot(flat(motion), slide.floor->normal) / slide.floor->normal.y;
    }
    return slide;
}

Slide slideInAir(const Env& env, const Vec3& feet, double height, Vec3 motion, const Vec3& velocity) {
    Slide slide{.feet = feet, .velocity = velocity};
    std::optional<Vec3> previous;
    for (int i = 0; i < kMostBounces && dot(motion, motion) > 1e-12; ++i) {
        const auto hit = env.sweep(env.capsuleAt(slide.feet, height), motion);
        slide.feet += hit ? motion * hit->fraction + hit->normal * kSkin : motion;
        if (!hit) break;
        motion = motion * (1 - hit->fraction);
        if (isWalkable(env, hit->normal) || (motion.y <= 0 && supports(env, *hit, slide.feet))) {
            slide.floor = hit;
            break;
        }
        const bool wouldLift = hit->normal.y > 0 && withoutPart(motion, hit->normal).y > std::max(0.0, motion.y);
        const Vec3 normal = wouldLift ? heading(hit->normal) : hit->normal;
        motion = deflect(motion, normal, previous);
        slide.velocity = deflect(slide.velocity, normal, previous);
        previous = normal;
        if (!slide.wall) slide.wall = hit;
    }
    return slide;
}

std::optional<Footing> wedgedAt(const Env& env, const Vec3& feet, double height) {
    const Slide slide = slideInAir(env, feet, height, up(-2 * kSlack), {});
    if (slide.floor) return Footing{slide.feet, slide.floor->point, slide.floor->body};
    if (slide.wall && feet.y - slide.feet.y < 2 * kSkin) return Footing{feet, slide.wall->point, slide.wall->body};
    return {};
}

std::optional<Vec3> wayOutOfSolid(const Env& env, const Vec3& feet, double height) {
    constexpr double kLargestSolid = 100;
    constexpr Vec3 kWays[] = {{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    const Vec3 middle = feet + up(height / 2);
    std::optional<Vec3> nearest;
    for (const Vec3 way : kWays) {
        const auto hit = env.ray(middle, middle + way * kLargestSolid);
        if (!hit || !hit->backFace) return {};
        const Vec3 out = way.y > 0
                             ? hit->point + up(kSlack)
                             : atHeight(hit->point - heading(hit->normal) * (env.tuning.body.radius + kSkin), feet.y);
        if (!nearest || distance(out, feet) < distance(*nearest, feet)) nearest = out;
    }
    return nearest;
}

void getClear(Actor& actor) {
    const Env& env = actor.env;
    auto contact = env.overlap(env.capsuleAt(actor.feet, actor.height()));
    const bool wasCrushed = actor.state.crushed;
    actor.state.crushed = false;
    if (!contact) return;
    // The way out of a body must not lead into or through a wall. One that starts in the level may cross it.
    const Vec3 middle = up(env.tuning.body.crouchHeight / 2);
    const bool isPushed = wasCrushed || contact->body != kStillBody;
    const auto ifOpen = [&](std::optional<Vec3> place) {
        return place && isPushed && crossesStillLevel(env, actor.feet + middle, *place + middle) ? std::nullopt : place;
    };
    Vec3 from = actor.feet;
    if (contact->depth > env.tuning.body.radius / 2)
        if (const auto out = ifOpen(wayOutOfSolid(env, from, actor.height())))
            contact = env.overlap(env.capsuleAt(from = *out, actor.height()));
    const bool fromAbove = contact && contact->normal.y < -0.5;
    auto clear =
        fromAbove && !actor.state.crouched ? std::nullopt : ifOpen(pushedOut(env, from, actor.height(), contact));
    if (!clear && !actor.state.crouched) {
        actor.state.crouched = true;
        contact = env.overlap(env.crouching(from));
        clear = ifOpen(pushedOut(env, from, actor.height(), contact));
    }
    actor.feet = clear.value_or(from);
    actor.state.crushed = !clear;
    if (!clear && !wasCrushed && contact)
        actor.tell({.kind = EventKind::Crushed,
                    .refusal = {.rule = Rule::NoRoom, .at = contact->point, .body = contact->body}});
}

bool isCarriedIntoSolid(const Actor& actor, const Clip& clip, double height, BodyId from, BodyId to) {
    if (from == kStillBody && to == kStillBody) return false;
    const Env& env = actor.env;
    const double tuck = clip.phases[phaseAt(clip, actor.state.progress)].tuck;
    const auto contact = env.overlap(env.capsuleAt(actor.feet + up(tuck), height - tuck, env.tuning.body.radius / 2));
    return contact && (contact->body == kStillBody || (contact->body != from && contact->body != to));
}

void hideSnap(Actor& actor, Vec3 before, double seconds) {
    const Vec3 moved = actor.feet - before;
    const double most = std::max(actor.env.tuning.move.maxSpeed, 1.5 * length(actor.velocity)) * seconds;
    actor.state.settle -= moved - limited(moved, most);
}

} // namespace piton
