// What each input would do now, for button prompts and for a camera that looks ahead.
#pragma once
#include "piton/character.hpp"

namespace piton {

/// What one input leads to. Positions are in world space.
struct Prompt {
    /// Why the input does nothing. The fields below mean something only if this is empty.
    std::optional<Refusal> refusal{};
    /// The mode that it leads to. Mode::Anchor is a shimmy, Mode::Air a free leap, and Mode::Ground a step off.
    Mode mode = Mode::Anchor;
    std::optional<MoveKind> move{}; ///< For a move that has a clip.
    AnchorRef anchor{};             ///< What it goes along, goes to, or crosses.
    Vec3 target{};                  ///< Where the hands go. For a free leap or a step off, where the feet are.
};

/// Each array is by Direction. Direction::Back stands for the stick at rest.
struct Prompts {
    std::array<Prompt, 9> stick; ///< For the climbing stick alone.
    std::array<Prompt, 9> jump;  ///< For the stick and a press of `jump`.
};

/// Plays each input for one step on a copy of the character, so the answers are what `step` would do. Off an anchor or
/// a surface, all are refused with Rule::NothingAhead. It does not allocate, and costs about as much as 20 steps.
Prompts promptsOf(const Context& context, const Character& character);

} // namespace piton
