#include "piton/prompts.hpp"

#include "runtime/character/modes.hpp"
#include "runtime/character/wall.hpp"

namespace piton {
namespace {

/// Where a character that has just been given some input is going.
Prompt promptOf(const Actor& actor) {
    const State& state = actor.state;
    for (std::size_t i = 0; i < actor.events.count; ++i)
        if (const Event& event = actor.events[i]; event.kind == EventKind::Refused && canStay(state.mode))
            return {event.refusal};
    Prompt prompt{.mode = state.mode, .target = actor.feet};
    if (state.playsClip()) prompt.move = state.kind;
    if (state.playsMove()) {
        prompt.anchor = state.move.ledge.anchor;
        prompt.target = actor.sincePlanned().toWorld(state.move.ledge.point);
    } else if (state.isOnSurface()) {
        prompt.target = wallStepOf(actor).to.chest;
    } else if (const auto hold =
                   state.isFree() ? std::nullopt : actor.positionOf(state.playsClip() ? state.target : state.grip)) {
        prompt.anchor = hold->anchor.ref();
        prompt.target = hangPoseAt(actor.env, *hold).grip;
    }
    return prompt;
}

Prompt tryInput(const Actor& now, Direction direction, bool jumps) {
    // Short, so that a move has only just begun. A shimmy that ends within it goes on into whatever comes next.
    constexpr double kMoment = 1.0 / 240;
    if (direction == Direction::Any && !jumps) return {Refusal{.at = now.feet}};
    Actor actor = now;
    actor.input = {.climbRight = stickOf(direction).x, .climbUp = stickOf(direction).y, .jump = jumps};
    actor.mayWait = false;
    actor.state.sector = direction;
    actor.state.refusing = false;
    actor.state.searchPause = 0;
    actor.state.early = {};
    runSubstep(actor, kMoment);
    return promptOf(actor);
}

} // namespace

Prompts promptsOf(const Context& context, const Character& character) {
    const Context unseen = quiet(context);
    const Actor now(unseen, character);
    const bool holdsOn = !now.lost && canStay(now.state.mode) && !now.state.isFree();
    const Prompt nothing{Refusal{.at = now.feet}};
    Prompts prompts;
    for (std::size_t i = 0; i < prompts.stick.size(); ++i) {
        const Direction direction = Direction(i) == Direction::Back ? Direction::Any : Direction(i);
        prompts.stick[i] = holdsOn ? tryInput(now, direction, false) : nothing;
        prompts.jump[i] = holdsOn ? tryInput(now, direction, true) : nothing;
    }
    return prompts;
}

} // namespace piton
