// Finding routes, and following them.
#include "piton/route.hpp"
#include "runtime/c/handles.hpp"
#include "runtime/profile/names.hpp"
#include "runtime/rules/env.hpp"

using namespace piton;
using namespace piton::c;

static_assert(int(FollowState::Following) == PITON_FOLLOWING && int(FollowState::Astray) == PITON_FOLLOW_ASTRAY);

struct PitonFinder final : Walkways {
    explicit PitonFinder(const PitonWalkways& callbacks) : game(callbacks) {}

    bool findWalk(const Vec3& from, const Vec3& to, std::vector<Vec3>& corners) override {
        constexpr std::int32_t kMostCorners = 256;
        std::array<PitonVec3, kMostCorners> found{};
        const PitonVec3 a = toC(from);
        const PitonVec3 b = toC(to);
        const std::int32_t count =
            std::min(game.find_walk(game.user, &a, &b, found.data(), kMostCorners), kMostCorners);
        for (std::int32_t i = 0; i < count; ++i) corners.push_back(fromC(found[std::size_t(i)]));
        return count >= 0;
    }

    std::optional<std::uint32_t> islandAt(const Vec3& point) override {
        const PitonVec3 at = toC(point);
        std::uint32_t island = 0;
        return !game.island_at || game.island_at(game.user, &at, &island) ? std::optional(island) : std::nullopt;
    }

    PitonWalkways game;
    RouteFinder finder;
    RouteCosts costs;
    std::vector<RouteStep> steps;
    bool isFound = false;
    const PitonWorld* world = nullptr; ///< Of the last route.
};

struct PitonFollower {
    RouteFollower follower;
    bool hasRoute = false;
};

namespace {

std::string_view nameOfStep(const RouteStep& step) {
    if (step.kind != StepKind::Move) return wordList("walk", "shimmy", "climb")[std::size_t(step.kind)];
    return step.manoeuvre.rides ? "ride" : nameOf(step.move);
}

} // namespace

PitonFinder* piton_finder_create(const PitonWalkways* walkways) {
    return new PitonFinder(readSized(walkways));
}

void piton_finder_destroy(PitonFinder* finder) {
    delete finder;
}

int piton_finder_set_cost(PitonFinder* finder, const char* move, double cost) {
    if (!finder || !move || !(cost > 0)) return 0;
    const std::string_view name = move;
    const auto* const kind = std::find(kMoveNames.data(), kMoveNames.data() + kMoveNames.size(), name);
    if (name == "walk")
        finder->costs.walk = cost;
    else if (name == "shimmy")
        finder->costs.shimmy = cost;
    else if (name == "ride")
        finder->costs.ride = cost;
    else if (kind != kMoveNames.data() + kMoveNames.size())
        finder->costs[MoveKind(kind - kMoveNames.data())] = cost;
    else
        return 0;
    return 1;
}

void piton_finder_forget(PitonFinder* finder) {
    if (finder) finder->finder.forget();
}

int piton_finder_find(PitonFinder* finder, const PitonCharacter* character, const PitonVec3* from, const PitonVec3* to,
                      PitonRefusal* refusal) {
    if (!finder || !character || !to) return 0;
    Walkways* walkways = finder->game.find_walk ? finder : nullptr;
    const auto route =
        from ? finder->finder.find(character->context(), fromC(*from), fromC(*to), walkways, finder->costs)
             : finder->finder.findFrom(character->context(), character->state, fromC(*to), walkways, finder->costs);
    finder->world = character->world;
    finder->isFound = bool(route);
    finder->steps.clear();
    if (route)
        finder->steps.assign(route->begin(), route->end());
    else if (refusal)
        *refusal = toC(route.refusal());
    return bool(route);
}

int piton_finder_step(const PitonFinder* finder, uint32_t index, PitonRouteStep* step) {
    if (!finder || index >= finder->steps.size()) return 0;
    const RouteStep& s = finder->steps[index];
    const Context context = finder->world->context();
    const auto inWorld = [&](const RoutePlace& place) {
        return toC(Env(context).poseAt(place.body, place.point).toWorld(place.point));
    };
    return writeSized(step, {0, toC(nameOfStep(s)), toC(finder->world->scene.anchor(s.anchor).id), inWorld(s.from),
                             inWorld(s.to), s.seconds});
}

PitonFollower* piton_follower_create() {
    return new PitonFollower;
}

void piton_follower_destroy(PitonFollower* follower) {
    delete follower;
}

int piton_follower_follow(PitonFollower* follower, const PitonFinder* finder) {
    if (!follower || !finder) return 0;
    follower->follower.follow(finder->steps);
    follower->hasRoute = finder->isFound;
    return follower->hasRoute;
}

int32_t piton_follower_steer(PitonFollower* follower, const PitonCharacter* character, double seconds,
                             PitonInput* input) {
    if (!follower || !character) return PITON_FOLLOW_NOT_STARTED;
    writeSized(input, toC(follower->follower.steer(character->context(), character->state, seconds)));
    return follower->hasRoute ? int(follower->follower.state()) : PITON_FOLLOW_NOT_STARTED;
}
