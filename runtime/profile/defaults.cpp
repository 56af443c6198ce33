// The built-in anchor types and clips.
#include "piton/profile.hpp"
#include "runtime/profile/names.hpp"

namespace piton {
namespace {

/// Plain data keeps it out of the runtime's code.
struct BuiltInClip {
    MoveKind move;
    double duration;
    struct {
        const char* name = nullptr;
        double begin = 0;
        Cancels cancel = 0;
        bool collision = false, gravity = false;
    } phases[3];
};

constexpr BuiltInClip kBuiltInClips[] = {
#define PITON_MOVE(id, name, traits, mode, action, plan, seconds, ...) {MoveKind::id, seconds, {__VA_ARGS__}},
#include "runtime/profile/move_table.inc"
};

} // namespace

std::vector<AnchorType> builtInTypes() {
    return {{.name = "ledge"},
            {.name = "hold", .handSpacing = 0.1},
            {.name = "bar", .stance = Stance::Swing},
            {.name = "pipe", .stance = Stance::Climb, .speed = 0.8, .handSpacing = 0.08, .rungs = false},
            {.name = "ladder", .stance = Stance::Climb, .speed = 1.2, .rungs = true},
            {.name = "beam", .stance = Stance::Balance, .speed = 1.5, .handSpacing = 1.2},
            {.name = "zipline", .stance = Stance::Zip, .handSpacing = 0.1},
            {.name = "swingRope", .stance = Stance::Rope, .speed = 0.8, .handSpacing = 0.12}};
}

std::vector<Clip> builtInClips() {
    std::vector<Clip> clips;
    for (const BuiltInClip& row : kBuiltInClips) {
        if (row.duration == 0) continue;
        Clip& clip = clips.emplace_back();
        clip.move = row.move;
        clip.name = nameOf(row.move);
        clip.firstPersonName = clip.name + "FirstPerson";
        clip.duration = row.duration;
        for (const auto& phase : row.phases)
            if (phase.name)
                clip.phases.push_back({phase.name, phase.begin, phase.collision, phase.gravity, 0, phase.cancel});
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
