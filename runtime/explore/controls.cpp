#include "runtime/explore/controls.hpp"

#include "runtime/character/presses.hpp"

namespace piton::explore {
namespace {

Buttons anyOf(const std::vector<Buttons>& chords, Dice& dice) {
    return chords[std::size_t(dice.whole(0, int(chords.size()) - 1))];
}

/// Makes a move's input part of a gambit: its held buttons from the first press on, and its press after the others.
void addChord(Gambit& gambit, Buttons chord, Dice& dice) {
    gambit.heldAfter |= chord & ~kPresses;
    if (gambit.count == Gambit::kMostPresses || (gambit.count > 0 && !(chord & kPresses))) return;
    gambit.presses[std::size_t(gambit.count)] = {Buttons(chord & kPresses),
                                                 gambit.count == 0 ? 0 : dice.whole(1, Gambit::kLongestDelay)};
    ++gambit.count;
}

} // namespace

Pad::Pad(const Context& context) {
    if (!context.moves) return;
    for (const OwnMove* move : context.moves->all()) {
        if (!move->isOn(context.profile)) continue;
        m_chords.push_back(move->traits.buttons);
        if (move->traits.usesLook) m_aimedChords.push_back(move->traits.buttons);
        for (std::size_t bit = 0; bit < std::size(kButtonRows); ++bit) {
            const auto button = Buttons(move->traits.buttons & (1U << bit));
            if (button == 0 || !kButtonRows[bit].isHeld || std::ranges::count(m_held, button, &Held::button) > 0)
                continue;
            // The move may want it held, or only tapped.
            m_held.push_back({button, 0.2});
            m_pressed.push_back({button, 2, 2});
        }
    }
}

Buttons Pad::anyPress(Dice& dice, bool isDownwards) const {
    const auto weightOf = [&](const Pressed& button) { return isDownwards ? button.downwards : button.upwards; };
    int total = 0;
    for (const Pressed& button : m_pressed) total += weightOf(button);
    std::size_t index = 0;
    for (int left = dice.whole(0, total - 1); left >= weightOf(m_pressed[index]); ++index)
        left -= weightOf(m_pressed[index]);
    return m_pressed[index].button;
}

Buttons Pad::anyHeld(Dice& dice) const {
    Buttons bits = 0;
    for (const Held& held : m_held) bits |= dice.chance(held.share) ? held.button : 0;
    return bits;
}

Buttons Pad::anyMixOfHeld(Dice& dice) const {
    const std::uint64_t chosen = dice.bits();
    Buttons bits = 0;
    for (std::size_t i = 0; i < m_held.size(); ++i) bits |= chosen >> i & 1U ? m_held[i].button : 0;
    return bits;
}

Gambit Pad::anyGambit(Dice& dice, bool isDownwards) const {
    Gambit gambit{.held = anyHeld(dice)};
    gambit.heldAfter = dice.chance(0.8) ? gambit.held : anyHeld(dice);
    gambit.lateness = dice.chance(0.5) ? Gambit::kJustBeforeEdge : dice.whole(0, 8);
    const bool presses = !dice.chance(isDownwards ? 0.35 : 0.05);
    for (; presses && gambit.count < Gambit::kMostPresses && (gambit.count == 0 || dice.chance(0.2)); ++gambit.count)
        gambit.presses[std::size_t(gambit.count)] = {anyPress(dice, isDownwards),
                                                     gambit.count == 0 ? 0 : dice.whole(1, Gambit::kLongestDelay)};
    if (!hasOwnMoves()) return gambit;
    if (dice.chance(0.2)) gambit.count = 0;
    for (std::size_t i = 0; i < m_chords.size() && dice.chance(0.65); ++i)
        addChord(gambit, anyOf(m_chords, dice), dice);
    return gambit;
}

Gambit Pad::anyAimedGambit(Dice& dice) const {
    Gambit gambit;
    addChord(gambit, anyOf(m_aimedChords, dice), dice);
    return gambit;
}

} // namespace piton::explore
