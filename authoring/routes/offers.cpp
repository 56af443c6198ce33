#include "authoring/routes/offers.hpp"

#include "runtime/character/actor.hpp"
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

/// It jumps straight up, and reaches for the anchor only as its hands get there, so as to catch nothing on the way.
void aimJump(const Env& env, Offer& offer, double rise) {
    const Tuning& t = env.tuning;
    const Vec3 towards = offer.from.facing;
    const double speed = std::sqrt(2 * t.gravity * t.ground.jumpHeight);
    const double arrival = (speed - std::sqrt(std::max(0.0, squared(speed) - 2 * t.gravity * rise))) / t.gravity;
    offer.trick = {.input = {.move = towards * (2 * t.climb.deadZone), .jump = true},
                   .moveFrom = std::max(1, int(arrival * kBotRate))};
    // Facing something that can be mantled, `jump` would do that instead.
    for (const double turn : {0.0, 180.0, 90.0, -90.0})
        if (offer.from.facing = yawed(towards, turn); !detectMove(env.context, offer.from.point, offer.from.facing))
            return;
}

Offer offerFromGround(const Env& env, const PlacedPosition& hold, const cooked::Link& link) {
    const RestingPlace held = placeOn(env, hold);
    Offer offer{MoveKind(link.move), held.anchor,
                groundAt(hold.anchor.frame.pose.toWorld(link.ground), held.facing, held.body), held};
    if (offer.move == MoveKind::Jump)
        aimJump(env, offer, link.rise);
    else if (offer.move == MoveKind::Lower) {
        offer.trick.input.drop = true;
        offer.from.facing = -held.facing;
    } else
        offer.trick.input.grab = true;
    return offer;
}

Offer offerToGround(const Env& env, const PlacedPosition& hold, const cooked::Link& link) {
    const RestingPlace held = placeOn(env, hold);
    Offer offer{MoveKind(link.move), held.anchor, held,
                groundAt(hold.anchor.frame.pose.toWorld(link.ground), held.facing, held.body)};
    if (offer.move == MoveKind::Drop)
        offer.trick.input.drop = true;
    else if (offer.move == MoveKind::StepOff)
        offer.trick = {.input = {.climbUp = hold.anchor.type->stance == Stance::Balance ? 1.0 : -1.0}, .patience = 2};
    else
        offer.trick = pullUp();
    return offer;
}

} // namespace

RestingPlace placeOn(const Env& env, const PlacedPosition& hold) {
    const HangPose hangPose = hangPoseAt(env, hold);
    return {Mode::Anchor, hold.anchor.frame.body, hangPose.grip, -hangPose.normal, hold.anchor.ref(),
            hold.along,   hold.reversed};
}

std::optional<Offer> offerOfLink(const Env& env, GraphKey key, const cooked::Link& link, double along) {
    const auto from = place(env, {key, link.from});
    const auto to = place(env, {key, link.to});
    if ((link.from != kGround && !from) || (link.to != kGround && !to)) return {};
    if (to && !from) return offerFromGround(env, {*to, clampAlong(*to, along), link.toReversed != 0}, link);
    if (!from) return {};
    const PlacedPosition hold{*from, clampAlong(*from, along), link.fromReversed != 0};
    if (!to) return offerToGround(env, hold, link);
    const RestingPlace start = placeOn(env, hold);
    const PlacedPosition arrival = arrivalOf(link, *to, start.point);
    const Vec3 stick = stickOf(Direction(link.direction));
    return Offer{MoveKind(link.move),
                 to->ref(),
                 start,
                 placeOn(env, arrival),
                 {{.climbRight = stick.x, .climbUp = stick.y, .jump = link.move >= std::uint8_t(MoveKind::Leap)}}};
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
        const PlacedPosition hold{anchor, clampAlong(anchor, along)};
        return offerOf(planTopOut(env, hold), placeOn(env, hold), pullUp());
    }
    const Ledge ledge = ledgeOn(env, anchor, along);
    const Judgement judgement = judgeFromGround(env, ledge, action);
    const Verdict<Move>& move = action == kVault ? judgement.vault : judgement.mantle;
    if (!move) return move.refusal();
    const Vec3 feet = move->start;
    const Vec3 facing = -ledge.normal;
    // Where a vault or a lower ledge is what `jump` would take, a look upwards asks for this one.
    const auto plain = detectMove(base.context, feet, facing);
    const bool looksUp =
        !(plain && plain->kind == move->kind && distance(plain->landing, move->landing) < env.tuning.body.radius);
    return offerOf(move, groundAt(feet, facing, anchor.frame.body),
                   {{.look = looksUp ? unit(facing + kUp) : Vec3{}, .jump = true}});
}

bool fulfils(const Landing& landing, const Offer& offer, const Tuning& t) {
    if (landing.place.mode != offer.to.mode) return false;
    if (offer.to.mode == Mode::Anchor) return landing.place.anchor == offer.to.anchor;
    if (offer.move <= MoveKind::TallMantle &&
        landing.through != (offer.move == MoveKind::Vault ? Mode::Vault : Mode::Mantle))
        return false;
    const Vec3 miss = landing.place.point - offer.to.point;
    return length(flat(miss)) <= 2 * t.body.radius && std::abs(miss.y) <= t.ground.stepHeight + kMargin;
}

} // namespace piton
