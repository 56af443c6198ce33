// The built-in anchor types and clips.
#include "piton/profile.hpp"
#include "runtime/profile/names.hpp"

namespace piton {
namespace {

/// A row of the table below. Plain data keeps it out of the runtime's code.
struct BuiltInClip {
    MoveKind move;
    double duration;
    struct {
        const char* name = nullptr;
        double begin = 0;
        bool collision = false, gravity = false;
    } phases[3];
};

constexpr BuiltInClip kBuiltInClips[] = {
    {MoveKind::Vault, 0.65, {{"launch"}, {"cross", 0.35}, {"land", 0.72, true, true}}},
    {MoveKind::ShortMantle, 0.55, {{"hop"}, {"cross", 0.5}, {"stand", 0.88, true}}},
    {MoveKind::TallMantle, 1.1, {{"rise"}, {"cross", 0.6}, {"stand", 0.88, true}}},
    {MoveKind::Lower, 1, {{"crouch"}, {"cross", 0.1}, {"descend", 0.45}}},
    {MoveKind::Corner, 0.5, {{"turn"}}},
    {MoveKind::Reach, 0.3, {{"reach"}}},
    {MoveKind::Leap, 0.6, {{"push"}, {"flight", 0.2}, {"catch", 0.85}}},
    {MoveKind::Drop, 0.55, {{"release"}, {"flight", 0.2}, {"catch", 0.85}}},
    {MoveKind::ClimbOver, 1.7, {{"rise"}, {"cross", 0.45}, {"land", 0.72, true, true}}},
};

} // namespace

std::vector<AnchorType> builtInTypes() {
    return {{.name = "ledge"},
            {.name = "hold", .handSpacing = 0.1},
            {.name = "bar", .stance = Stance::Swing},
            {.name = "pipe", .stance = Stance::Climb, .speed = 0.8, .handSpacing = 0.08},
            {.name = "ladder", .stance = Stance::Climb, .speed = 1.2},
            {.name = "beam", .stance = Stance::Balance, .speed = 1.5, .handSpacing = 1.2},
            {.name = "zipline", .stance = Stance::Zip, .handSpacing = 0.1},
            {.name = "swingRope", .stance = Stance::Rope, .speed = 0.8, .handSpacing = 0.12}};
}

std::vector<Clip> builtInClips() {
    std::vector<Clip> clips;
    for (const BuiltInClip& row : kBuiltInClips) {
        Clip& clip = clips.emplace_back();
        clip.move = row.move;
        clip.name = nameOf(row.move);
        clip.firstPersonName = clip.name + "FirstPerson";
        clip.duration = row.duration;
        for (const auto& phase : row.phases)
            if (phase.name) clip.phases.push_back({phase.name, phase.begin, phase.collision, phase.gravity});
    }
    return clips;
}

std::string_view nameOf(MoveKind kind) {
    return kMoveNames[std::size_t(kind)];
}
std::string_view nameOf(Cycle cycle) {
    static_assert(kCycleNames.size() == kCycleCount);
    return kCycleNames[std::size_t(cycle)];
}
std::string_view nameOf(Direction direction) {
    return kDirectionNames[std::size_t(direction)];
}

} // namespace piton
