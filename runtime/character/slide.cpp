#include "runtime/character/slide.hpp"

namespace piton {
namespace {

/// A corner has three planes; the fourth sweep finishes the way along the last.
constexpr int kMostBounces = 4;
/// On foot, meeting a change of slope uses up a sweep too.
constexpr int kMostBouncesOnFoot = kMostBounces + 2;
/// A squared length. Motion of less than a micrometre is not worth a sweep.
constexpr double kNoMotionSquared = 1e-12;

/// Slides motion along a plane. If that leads into the previous plane, it follows the crease between the two.
Vec3 deflect(const Vec3& motion, const Vec3& normal, const std::optional<Vec3>& previous) {
    constexpr double kParallel = 1e-12; // Motion exactly along a plane may round to slightly into it.
    const Vec3 along = dot(motion, normal) < 0 ? withoutPart(motion, normal) : motion;
    if (!previous || dot(along, *previous) >= -kParallel) return along;
    const Vec3 crease = unit(cross(normal, *previous));
    return crease * dot(motion, crease);
}

/// Whether a push out of something that was deep in the body has taken it through that, or left it inside.
bool isPushedAmiss(Actor& actor, const Vec3& from, const Contact& deep) {
    const Vec3 middle = up(actor.env.tuning.body.crouchHeight / 2);
    const auto enclosure = findEnclosure(actor.env, actor.feet + middle);
    actor.state.seen.isTrapped =
        enclosure && enclosure->face.body == deep.body && enclosure->face.engine.object == deep.engine.object;
    return actor.state.seen.isTrapped || entersSolid(actor.env, from + middle, actor.feet + middle);
}

} // namespace

Slide slideOnFoot(const Env& env, const Vec3& feet, double height, Vec3 motion) {
    Slide slide{.feet = feet};
    std::optional<Vec3> lastWall;
    for (int i = 0; i < kMostBouncesOnFoot && dot(motion, motion) > kNoMotionSquared; ++i) {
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
    double unspent = 1;
    for (int i = 0; i < kMostBounces && dot(motion, motion) > kNoMotionSquared; ++i) {
        const auto hit = env.sweep(env.capsuleAt(slide.feet, height), motion);
        slide.feet += hit ? motion * hit->fraction + hit->normal * kSkin : motion;
        if (!hit) break;
        motion = motion * (1 - hit->fraction);
        unspent *= 1 - hit->fraction;
        if (isWalkable(env, hit->normal) || (motion.y <= 0 && supports(env, *hit, slide.feet))) {
            slide.floor = hit;
            slide.unspent = unspent;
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
    const Slide slide = slideInAir(env, feet, height, up(-2 * kMargin), {});
    if (slide.floor) return Footing::on(*slide.floor, slide.feet);
    if (slide.wall && feet.y - slide.feet.y < 2 * kSkin) return Footing::on(*slide.wall, feet);
    return {};
}

void getClear(Actor& actor) {
    const bool wasCrushed = actor.state.crushed;
    const Clearance clearance =
        findClearance(actor.env, actor.feet, actor.state.crouched, wasCrushed, actor.ownHeight());
    const Vec3 from = actor.feet;
    const bool isKnown = wasCrushed || actor.state.seen.isTrapped;
    actor.feet = clearance.feet;
    actor.state.crouched = clearance.crouched;
    actor.state.crushed = clearance.isCrushed;
    const auto& cause = clearance.isCrushed ? clearance.contact : clearance.first;
    if (!cause || isKnown) return;
    if (clearance.isCrushed || (cause->depth > kSlimming && isPushedAmiss(actor, from, *cause)))
        actor.tell(
            {.kind = EventKind::Crushed, .refusal = {.rule = Rule::NoRoom, .at = cause->point, .body = cause->body}});
}

std::optional<Refusal> checkNotHit(const Actor& actor, double height, double tuck) {
    const Env& env = actor.env;
    const auto contact = env.overlap(env.capsuleAt(actor.feet + up(tuck), height - tuck, env.tuning.body.radius / 2));
    if (!contact) return {};
    return Refusal{.rule = Rule::NoRoom, .at = contact->point, .body = contact->body};
}

void hideSnap(Actor& actor, Vec3 before, double seconds) {
    constexpr double kSpeedAllowance = 1.5; // A slope makes ordinary motion somewhat faster than its velocity says.
    const Vec3 moved = actor.feet - before;
    const double most = std::max(actor.env.tuning.move.maxSpeed, kSpeedAllowance * length(actor.velocity)) * seconds;
    actor.state.settle -= moved - limited(moved, most);
}

} // namespace piton
