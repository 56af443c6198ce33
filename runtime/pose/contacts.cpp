#include "runtime/pose/contacts.hpp"

#include "runtime/character/wall.hpp"

namespace piton {
namespace {

Contacts noContacts(const Actor& /*actor*/, const Build& /*build*/) {
    return {};
}

/// The lip is looked for a little above the character, so that the arms are up by the time that it is caught.
Contacts contactsInAir(const Actor& actor, const Build& /*build*/) {
    constexpr double kLookAbove = 0.45;
    const auto ledge =
        findLedge(quiet(actor.env.context), actor.feet + up(kLookAbove * actor.env.tuning.body.height), actor.facing);
    if (!ledge || !(ledge->allowed & kHang)) return {};
    return {.hold = {ledge->point, lookRotation(-ledge->normal)}, .next = ledge->point};
}

Contacts ownContacts(const Actor& actor, const Build& /*build*/) {
    const Vec3 forward = actor.shownFacing();
    Contacts contacts{.hold = {actor.shownFeet(), lookRotation(forward)}};
    Transform frame = contacts.hold;
    Pose pose = standingPose(actor.env.tuning, actor.height());
    if (const OwnMove* move = actor.ownMove()) {
        // A Mover that is const only reads.
        const Mover mover = MoverAccess::make(const_cast<Actor&>(actor), actor.state.own.index);
        move->show(mover, pose);
        frame = mover.frame();
    }
    contacts.trunk = {frame * pose.hips, pose.lean};
    contacts.brace = pose.braced ? 1 : 0;
    for (std::size_t limb = 0; limb < kLimbCount; ++limb) {
        const LimbTarget& target = limbIn(pose, limb);
        const Quat rotation = lyingOn(rotate(frame.rotation, target.normal), limb < 2 ? kUp : Vec3{}, forward);
        limbIn(contacts, limb) = {frame.toWorld(target.position), rotation, target.weight, Grasp::Flat, 1};
    }
    return contacts;
}

constexpr Contacts (*kContactFinders[])(const Actor&, const Build&) = {
#define PITON_MODE(id, name, traits, locate, step, pack, contacts) contacts,
#include "runtime/profile/move_table.inc"
};

/// Just after a change from a surface to an anchor, or back, the limbs go over one diagonal pair after the other.
void changeOver(const Actor& actor, const Build& build, Contacts& contacts) {
    constexpr double kLift = 0.03;
    const double fraction = actor.state.seen.changeOver;
    const auto from = fraction < 1 ? attachedAt(actor, actor.feet, actor.facing, build) : std::nullopt;
    for (std::size_t limb = 0; from && limb < kLimbCount; ++limb) {
        const double begin = limb == 0 || limb == 3 ? 0 : kLastHandOver;
        limbIn(contacts, limb) =
            travelling(limbIn(*from, limb), limbIn(contacts, limb), (fraction - begin) / kHandOverSpan,
                       kHandOverSpan * kChangeOverTime, actor.facing * (-kLift * actor.env.tuning.body.height));
    }
}

} // namespace

std::optional<Contacts> attachedAt(const Actor& actor, const Vec3& lowEnd, const Vec3& facing, const Build& build) {
    const Env& env = actor.env;
    const State& state = actor.state;
    const Mode before = state.seen.cameFrom;
    const bool isLowering = state.playsMove() && lowers(state.move.kind);
    std::optional<Contacts> found;
    const bool isOnAnchor = isLowering || before == Mode::Anchor;
    if (const auto position = isOnAnchor ? actor.positionOf(isLowering ? state.target : state.grip) : std::nullopt) {
        found = contactsAt(settingsOn(env, position->anchor).env(), *position, state.seen.brace, 0, build);
    } else if (isLowering) {
        if (const auto wall = findWall(env, lowEnd, facing)) found = contactsAt(env, wall->spot, build);
    } else if (isSurfaceMode(before)) {
        found = contactsAt(env, wallStepOf(actor).to, build);
    }
    // After `unpack`, the remembered anchor or wall may be somewhere else altogether.
    const auto& body = env.tuning.body;
    return found && distance(found->hold.position, lowEnd + up(body.handHeight)) < body.height ? found : std::nullopt;
}

Contacts contactsOf(const Actor& actor, const Build& build) {
    if (actor.lost) return {};
    Contacts contacts = kContactFinders[actor.state.row()](actor, build);
    // What the body is easing towards goes with it. A lip ahead, or one that is crossed, stays where it is.
    if (actor.state.isFree() || contacts.passage) return contacts;
    changeOver(actor, build, contacts);
    contacts.hold.position += actor.state.settle;
    return contacts;
}

Contacts contactsOf(const Context& context, const Character& character, double stretch) {
    return contactsOf(Actor(context, character), {.stretch = stretch > 0 && stretch < 2 ? stretch : 1});
}

} // namespace piton
