#include "authoring/routes/offers.hpp"

#include "authoring/bake/shadowed.hpp"
#include "runtime/character/actor.hpp"
#include "runtime/profile/move_kinds.hpp"
#include "runtime/rules/clearance.hpp"
#include "runtime/rules/detect.hpp"
#include "runtime/rules/judge.hpp"

namespace piton {
namespace {

RestingPlace groundAt(Vec3 feet, Vec3 facing, BodyId body) {
    return {Mode::Ground, body, feet, facing};
}

Trick pullUp() {
    return {{.climbUp = 1, .grab = true}};
}

bool needsJumpPress(MoveKind kind) {
    return !crossesLip(kind) && !isHandOverHand(kind);
}

/// The bot jumps straight up, and pushes the stick towards the anchor only as its hands get there, so that it catches
/// nothing else on the way.
void aimJump(const Env& env, Offer& offer, double rise) {
    const Tuning& t = env.tuning;
    const Vec3 towards = offer.from.facing;
    const double speed = std::sqrt(2 * t.gravity * t.ground.jumpHeight);
    const double arrival = (speed - std::sqrt(std::max(0.0, squared(speed) - 2 * t.gravity * rise))) / t.gravity;
    offer.trick = {.input = {.move = towards * (2 * t.climb.deadZone), .jump = true},
                   .moveFrom = std::max(1, int(arrival * kBotRate))};
    // Turn away from anything that can be mantled, or `jump` would do that instead.
    for (const double turn : {0.0, 180.0, 90.0, -90.0}) {
        offer.from.facing = yawed(towards, turn);
        if (!detectMove(env.context, offer.from.point, offer.from.facing)) return;
    }
}

Offer offerFromGround(const Env& env, const PlacedPosition& position, const cooked::Link& link) {
    const RestingPlace onAnchor = placeOn(env, position);
    Offer offer{MoveKind(link.move), onAnchor.anchor,
                groundAt(position.anchor.frame.pose.toWorld(link.ground), onAnchor.facing, onAnchor.body), onAnchor};
    if (offer.move == MoveKind::Jump) {
        // The link has the rise of the highest place on its stretch.
        aimJump(env, offer, hangPoseAt(env, position).feet.y - offer.from.point.y);
    } else if (offer.move == MoveKind::Lower) {
        offer.trick.input.drop = true;
        offer.from.facing = -onAnchor.facing;
    } else {
        offer.trick.input.grab = true;
    }
    return offer;
}

Offer offerToGround(const Env& env, const PlacedPosition& position, const cooked::Link& link) {
    const RestingPlace onAnchor = placeOn(env, position);
    Offer offer{MoveKind(link.move), onAnchor.anchor, onAnchor,
                groundAt(position.anchor.frame.pose.toWorld(link.ground), onAnchor.facing, onAnchor.body)};
    if (offer.move == MoveKind::Drop)
        offer.trick.input.drop = true;
    else if (offer.move == MoveKind::StepOff)
        offer.trick = {.input = {.climbUp = position.anchor.type->stance == Stance::Balance ? 1.0 : -1.0},
                       .startTimeout = 2};
    else
        offer.trick = pullUp();
    return offer;
}

} // namespace

RestingPlace placeOn(const Env& env, const PlacedPosition& position) {
    const HangPose hangPose = hangPoseAt(env, position);
    return {Mode::Anchor,   position.anchor.frame.body, hangPose.grip, -hangPose.normal, position.anchor.ref(),
            position.along, position.reversed};
}

std::optional<Offer> offerOfLink(const Env& env, GraphKey key, const cooked::Link& link, double along) {
    const auto from = place(env, {key, link.from});
    const auto to = place(env, {key, link.to});
    if ((link.from != kGround && !from) || (link.to != kGround && !to)) return {};
    if (to && !from) return offerFromGround(env, {*to, clampAlong(*to, along), link.toReversed != 0}, link);
    if (!from) return {};
    const PlacedPosition position{*from, clampAlong(*from, along), link.fromReversed != 0};
    if (!to) return offerToGround(env, position, link);
    const RestingPlace start = placeOn(env, position);
    const PlacedPosition arrival = arrivalOf(link, *to, start.point);
    const Vec3 stick = stickOf(Direction(link.direction));
    return Offer{MoveKind(link.move),
                 to->ref(),
                 start,
                 placeOn(env, arrival),
                 {{.climbRight = stick.x, .climbUp = stick.y, .jump = needsJumpPress(MoveKind(link.move))}}};
}

Verdict<Offer> offerOfAction(const Env& base, const Placed& anchor, Actions action, double along, bool fromGround) {
    const Overridden settings = settingsOn(base, anchor);
    const Env env = settings.env();
    const auto offerOf = [&](const Verdict<Move>& move, const RestingPlace& from,
                             const Trick& trick) -> Verdict<Offer> {
        if (!move) return move.refusal();
        return Offer{move->kind, anchor.ref(), from, groundAt(move->landing, move->endFacing, anchor.frame.body),
                     trick};
    };
    if (!fromGround) {
        const PlacedPosition position{anchor, clampAlong(anchor, along)};
        return offerOf(planTopOut(env, position), placeOn(env, position), pullUp());
    }
    const Ledge ledge = ledgeOn(env, anchor, along);
    const Judgement judgement = judgeFromGround(env, ledge, action == kClimbOver ? kMantle | kClimbOver : action);
    const Verdict<Move>& move = judgement.mantle ? judgement.mantle : judgement.crossing(action);
    if (!move) return move.refusal();
    const Vec3 feet = move->start;
    const Vec3 facing = -ledge.normal;
    if (const auto footing = putDown(env, feet).footing; !footing) return footing.refusal();
    const auto choice = findChoiceOf(base.context, *move);
    if (!choice) return Refusal{.rule = Rule::NotOffered, .at = ledge.point};
    return offerOf(choice->move, groundAt(feet, facing, anchor.frame.body), {{.look = choice->look, .jump = true}});
}

bool fulfils(const Landing& landing, const Offer& offer, const Tuning& t) {
    if (landing.place.mode != offer.to.mode) return false;
    if (offer.to.mode == Mode::Anchor) return landing.place.anchor == offer.to.anchor;
    if (getsOverLip(offer.move) && landing.through != (offer.move == MoveKind::Vault ? Mode::Vault : Mode::Mantle))
        return false;
    const Vec3 miss = landing.place.point - offer.to.point;
    return length(flat(miss)) <= 2 * t.body.radius && std::abs(miss.y) <= t.ground.stepHeight + kMargin;
}

} // namespace piton
