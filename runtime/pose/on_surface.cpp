// The contacts while climbing freely on a wall.
#include "runtime/character/wall.hpp"
#include "runtime/pose/contacts.hpp"

namespace piton {
namespace {

/// One hand and the opposite foot are a little higher, as a climber's are.
AnimatedLimbs builtInLimbs(const Tuning& t, double stretch) {
    constexpr double kStagger = 0.025; // Just enough to break the symmetry.
    constexpr double kFeetUp = 0.04;   // Above the lowest point that the rules probe, so that the knees stay bent.
    const double tall = t.body.height;
    const double hands = (kChestHeight + kHandsAbove - kStagger) * tall;
    const double feet = mix(hands, (kChestHeight - kFeetBelow + kFeetUp) * tall, stretch);
    const double stagger = kStagger * tall;
    return {{{{-kLimbsAside * tall, hands + stagger}, {kLimbsAside * tall, hands - stagger}}},
            {{{-kLimbsAside * tall, feet - stagger}, {kLimbsAside * tall, feet + stagger}}}};
}

/// On the plane of the wall, at the height of the feet.
Transform wallFrameOf(const Tuning& t, const WallSpot& spot) {
    return {feetOf(t, spot) - spot.normal * t.surface.standOff, lookRotation(-spot.normal, spot.upwards())};
}

/// With no limbs yet.
Contacts carriedAt(const Tuning& t, const WallSpot& spot) {
    return {.hold = wallFrameOf(t, spot) * Transform{up((kChestHeight + kHandsAbove) * t.body.height)}, .brace = 1};
}

/// Diagonal pairs move one after the other, so two limbs always hold. The cycle says which pair leads.
Contacts steppingOnWall(const Actor& actor, const WallStep& step, double progress, const Build& build) {
    constexpr double kLift = 0.04; // Clears small bumps.
    const Tuning& t = actor.env.tuning;
    if (progress <= 0 || progress >= 1) return contactsAt(actor.env, step.at(progress), build);
    const Contacts from = contactsAt(actor.env, step.from, build);
    const Contacts to = contactsAt(actor.env, step.to, build);
    const WallSpot spot = step.at(progress);
    const double seconds = kHandOverSpan * distance(step.from.chest, step.to.chest) / t.climb.speed;
    Contacts contacts = carriedAt(t, spot);
    for (std::size_t limb = 0; limb < kLimbCount; ++limb) {
        const bool leads = (limb == 1 || limb == 2) == actor.state.surface.cycleB;
        limbIn(contacts, limb) =
            travelling(limbIn(from, limb), limbIn(to, limb), (progress - (leads ? 0 : kLastHandOver)) / kHandOverSpan,
                       seconds, spot.normal * (kLift * t.body.height));
    }
    return contacts;
}

/// A dash that interrupted a step brings the limbs in from where that step had left them, as it winds up.
void gatherLimbs(const Actor& actor, const WallStep& step, const Build& build, Contacts& contacts) {
    const double cut = actor.state.seen.stepCutAt;
    const double pause = actor.env.tuning.dash.pause;
    if (cut <= 0 || cut >= 1 || actor.state.surface.time >= pause) return;
    const WallStep whole{step.from, {mix(step.from.chest, step.to.chest, 1 / cut), step.to.normal}};
    const Contacts left = steppingOnWall(actor, whole, cut, build);
    for (std::size_t limb = 0; limb < kLimbCount; ++limb)
        limbIn(contacts, limb) =
            travelling(limbIn(left, limb), limbIn(contacts, limb), actor.state.surface.time / pause, pause, {});
}

/// It sinks during the pause, and then flies with all four limbs off the wall.
void dashOnWall(const Actor& actor, const WallSpot& spot, const Build& build, Contacts& contacts) {
    const auto& dash = actor.env.tuning.dash;
    const double since = actor.state.surface.time - dash.pause;
    const double left = dash.rise + dash.decay - since;
    contacts.coil = since < 0 ? smoothStep(1 + since / dash.pause) : smoothStep(left / (dash.rise + dash.decay));
    if (since <= 0) return;
    const double holds = 1 - smoothStep(since / dash.rise) * smoothStep(2 * left / dash.decay);
    const Contacts passing = contactsAt(actor.env, spot, build);
    for (std::size_t limb = 0; limb < kLimbCount; ++limb) {
        LimbContact& contact = limbIn(contacts, limb);
        contact = mix(limbIn(passing, limb), contact, holds);
        contact.weight *= squared(holds);
        contact.guided = holds;
    }
}

} // namespace

Contacts contactsAt(const Env& env, const WallSpot& spot, const Build& build) {
    const Tuning& t = env.tuning;
    const AnimatedLimbs limbs = build.animated ? *build.animated : builtInLimbs(t, build.stretch);
    const Transform wall = wallFrameOf(t, spot);
    Contacts contacts = carriedAt(t, spot);
    for (std::size_t limb = 0; limb < kLimbCount; ++limb) {
        const WallLimb& wanted = limbIn(limbs, limb);
        LimbContact& contact = limbIn(contacts, limb);
        contact =
            onFace(env, {wall.position + spot.along({wanted.right, wanted.up, 0}), wall.rotation}, t.surface.roughness);
        contact.weight *= wanted.weight;
    }
    return contacts;
}

Contacts surfaceContacts(const Actor& actor, const Build& build) {
    const State& state = actor.state;
    const WallStep step = wallStepOf(actor);
    if (build.animated) return contactsAt(actor.env, step.at(state.progress), build);
    Contacts contacts = steppingOnWall(actor, step, state.progress, build);
    if (state.mode == Mode::Dash) {
        gatherLimbs(actor, step, build, contacts);
        dashOnWall(actor, step.at(state.progress), build, contacts);
    }
    if (state.surface.phase != ClimbPhase::Move) return contacts;
    const Vec3 way = state.mode == Mode::Dash ? step.at(state.progress).along(stickOf(state.direction))
                                              : unit(step.to.chest - step.from.chest);
    contacts.next = contacts.hold.position + way * (2 * actor.env.tuning.pose.stride);
    return contacts;
}

} // namespace piton
