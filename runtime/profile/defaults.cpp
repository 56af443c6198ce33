// The built-in anchor types and clips.
#include "piton/profile.hpp"
#include "runtime/profile/names.hpp"

namespace piton {
namespace {

Clip builtInClip(MoveKind move, double duration, std::vector<Phase> phases) {
    Clip clip;
    clip.move = move;
    clip.name = nameOf(move);
    clip.firstPersonName = clip.name + "FirstPerson";
    clip.duration = duration;
    clip.phases = std::move(phases);
    return clip;
}

} // namespace

std::vector<AnchorType> builtInTypes() {
    return {{.name = "ledge"},
            {.name = "hold", .handSpacing = 0.1},
            {.name = "bar", .stance = Stance::Swing},
            {.name = "pipe", .stance = Stance::Climb, .speed = 0.8, .handSpacing = 0.08},
            {.name = "ladder", .stance = Stance::Climb, .speed = 1.2},
            {.name = "beam", .stance = Stance::Balance, .speed = 1.5, .handSpacing = 1.2}};
}

std::vector<Clip> builtInClips() {
    const Phase land{.name = "land", .begin = 0.72, .collision = true, .gravity = true};
    const Phase stand{.name = "stand", .begin = 0.88, .collision = true};
    return {builtInClip(MoveKind::Vault, 0.65, {{"launch"}, {"cross", 0.35}, land}),
            builtInClip(MoveKind::ShortMantle, 0.55, {{"hop"}, {"cross", 0.5}, stand}),
            builtInClip(MoveKind::TallMantle, 1.1, {{"rise"}, {"cross", 0.6}, stand}),
            builtInClip(MoveKind::Lower, 1, {{"crouch"}, {"cross", 0.1}, {"descend", 0.45}}),
            builtInClip(MoveKind::Corner, 0.5, {{"turn"}}),
            builtInClip(MoveKind::Reach, 0.3, {{"reach"}}),
            builtInClip(MoveKind::Leap, 0.6, {{"push"}, {"flight", 0.2}, {"catch", 0.85}}),
            builtInClip(MoveKind::Drop, 0.55, {{"release"}, {"flight", 0.2}, {"catch", 0.85}}),
            builtInClip(MoveKind::ClimbOver, 1.7, {{"rise"}, {"cross", 0.45}, land})};
}

std::string_view nameOf(MoveKind kind) {
    return kMoveNames[std::size_t(kind)];
}
std::string_view nameOf(Direction direction) {
    return kDirectionNames[std::size_t(direction)];
}

} // namespace piton
