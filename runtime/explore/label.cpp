#include "runtime/explore/label.hpp"

#include "runtime/character/state.hpp"

namespace piton::explore {
namespace {

/// In m/s: the speeds that are told apart.
constexpr double kSpeedBin = 3;

Transform poseOf(const Env& env, BodyId body) {
    return body == kStillBody ? Transform{} : env.body(body).value_or(BodyState{}).pose;
}

Key roundedKey(const Vec3& v, double width) {
    return keyOf(std::lround(v.x / width), std::lround(v.z / width));
}

/// A body's fast stretches get cells of their own, however short they are, since a jump from them goes far.
Key phaseKey(const Track* track, const Env& env, double clock, const Vec3& feet) {
    constexpr double kShortestPhase = 0.5;
    constexpr double kMostPhases = 48;
    if (!track || !track->moves()) return 0;
    return keyOf(binOf(track->phaseAt(clock), std::max(kShortestPhase, track->body->seconds / kMostPhases)),
                 binOf(length(env.velocityAt(track->body->id, feet)), kSpeedBin));
}

} // namespace

Vec3 feetOf(const Character& character, const Status& status) {
    return status.pose.position - CharacterAccess::load(character).settle;
}

Label labelOf(const Field& field, const Context& context, const Snapshot& snapshot, const Status& status) {
    const Env env(context);
    const State state = CharacterAccess::load(snapshot.character);
    const Vec3 feet = status.pose.position - state.settle;
    const Track* track = field.bodies.find(status.body);
    if (status.mode == Mode::Ground && !track) {
        const std::optional<Key> plain = field.plainAt(feet);
        const Key name = plain.value_or(groundName(feet));
        return {name, name, !plain, plain.has_value()};
    }
    const Transform pose = poseOf(env, status.body);
    const Key phase = phaseKey(track, env, double(snapshot.step) / kExploreRate, feet);
    if (status.mode == Mode::Ground) {
        const Key name = deckName(status.body, pose.toLocal(feet));
        return {keyOf(name, phase), name};
    }
    if (status.mode == Mode::Own) {
        const Key name = ownName(status.body, pose.toLocal(feet));
        return {keyOf(name, state.own.index, phase), name};
    }
    const Vec3 facing = yawed(status.facing, -state.settleYaw);
    if (const auto anchor = place(env, status.anchor)) {
        const AnchorPoint point = anchor->at(status.along);
        const Key name = holdName(status.anchor, status.along);
        const bool side = dot(facing, point.normal + point.tangent / 2) > 0;
        const Key swing = keyOf(roundedKey(feet - point.point, 2 * kCell), roundedKey(state.velocity, 2 * kSpeedBin),
                                binOf(std::abs(state.pace), kSpeedBin));
        return {keyOf(name, side, swing, phase), name};
    }
    const Key name = wallName(status.body, pose.toLocal(feet));
    return {keyOf(name, status.mode, roundedKey(rotate(inverse(pose.rotation), facing), 1.3), phase), name};
}

std::optional<Spot> gripOf(const Context& context, const Character& character, const Status& status) {
    const Env env(context);
    const State state = CharacterAccess::load(character);
    const auto on = [&](BodyId body, const Vec3& point) { return Spot{body, poseOf(env, body).toLocal(point)}; };
    if (state.playsMove()) {
        const Ledge& lip = state.move.ledge;
        return Spot{lip.body, lip.body == kStillBody ? lip.point : state.move.frame.toLocal(lip.point)};
    }
    if (const auto anchor = place(env, status.anchor)) return on(anchor->frame.body, anchor->at(status.along).point);
    if (status.clip) return {};
    const double hands = status.mode == Mode::Anchor ? env.tuning.body.handHeight : 0;
    return on(status.body, feetOf(character, status) + up(hands));
}

void lookRound(Cell& cell, const ExploredPlace& place, const Context& context) {
    constexpr double kSecondsOfDrift = 1;
    constexpr double kLookAside = 1.1 * kCell;
    const Env env(context);
    const State state = CharacterAccess::load(cell.snapshot.character);
    const bool isOnFoot = place.mode == Mode::Ground;
    const double ownSpeed = isOnFoot || place.mode == Mode::Own ? 0 : length(state.velocity) + std::abs(state.pace);
    const double speed = length(env.velocityAt(place.body, place.feet)) + (ownSpeed > kSpeedBin / 2 ? ownSpeed : 0);
    cell.drift = speed * kSecondsOfDrift;
    cell.drops = 0;
    cell.walls = 0;
    const Vec3 knee = place.feet + up(2 * env.tuning.ground.stepHeight);
    for (int bit = 0; bit < 8 && isOnFoot && !cell.label.isPlain; ++bit) {
        const Vec3 aside = compassWay(bit) * kLookAside;
        if (env.ray(knee, knee + aside))
            cell.walls |= std::uint8_t(1U << bit);
        else if (!env.ray(knee + aside, place.feet * 2 - knee + aside))
            cell.drops |= std::uint8_t(1U << bit);
    }
}

} // namespace piton::explore
