// A game's own moves: swimming, with a climb out of the water, and a grappling hook. This file is built as a shared
// library, which the tools load:
//     piton validate cove.piton.json --moves libsample-moves.so
// A game compiles the same file, and adds the two moves to its MoveSet.
#include "moves.hpp"

#include <piton/piton.h>

namespace cove {
namespace {

using namespace piton;

/// All that is below this height is water. A real game would ask its own volumes.
constexpr double kSeaLevel = -0.6;

class Swim final : public OwnMove {
public:
    Swim() : OwnMove({.name = "swim", .memorySize = sizeof(float)}) {}

    bool starts(Mover& mover) const override {
        const bool isLoose = mover.mode() == Mode::Air || mover.mode() == Mode::Ground;
        return isLoose && mover.velocity().y <= 0 && mover.feet().y < floatingHeight(mover);
    }

    void step(Mover& mover, double seconds) const override {
        constexpr double kSpeed = 2;    // In m/s.
        constexpr double kThrust = 6;   // In m/s².
        constexpr double kBuoyancy = 4; // Per second: how quickly the body comes back to the surface.
        constexpr double kDrag = 40;    // In m/s²: how hard the water brakes a dive.
        const Vec3 stick = mover.input().move;
        const Vec3 before = mover.velocity();
        const double depth = floatingHeight(mover) - mover.feet().y;
        const Vec3 velocity = before + limited(stick * kSpeed - flat(before), kThrust * seconds) +
                              limited(up(kBuoyancy * depth - before.y), kDrag * seconds);
        mover.setFacing(stick);
        mover.setResting(std::abs(depth) < 0.1 && std::abs(velocity.y) < 0.5);
        // The metres that it has swum, for the stroke.
        mover.remember(float(mover.recall<float>() + length(flat(velocity)) * seconds));
        const Travel travel = mover.travel(velocity, seconds);
        if (travel.isOnGround) wade(mover, velocity, seconds);
        if (travel.wall || mover.input().jump || mover.input().grab) climbOut(mover);
        if (mover.playing() != this) mover.remember(0.0F);
    }

    void show(const Mover& mover, Pose& pose) const override {
        const double tall = mover.context().profile.body.height;
        const double going = std::min(1.0, length(flat(mover.velocity())));
        const double surface = kSeaLevel - mover.feet().y;
        const double phase = 200 * double(mover.recall<float>());
        pose.hips = {{0, surface - tall * (0.27 - 0.17 * going), 0.2 * going},
                     rotationAbout({1, 0, 0}, -15 - 55 * going)};
        for (std::size_t i = 0; i < 2; ++i) {
            const double side = i == 0 ? -1 : 1;
            const Vec3 stroke{side * (0.2 + 0.1 * sinDegrees(phase)), 0.38 + 0.14 * sinDegrees(phase + 90), -0.1};
            const Vec3 kick{side * 0.07, -0.48, 0.07 * side * sinDegrees(2 * phase)};
            pose.hands[i].position = pose.hips.toWorld(stroke * tall);
            pose.feet[i].position = pose.hips.toWorld(kick * tall);
        }
    }

private:
    /// Where the feet are while the shoulders are at the surface.
    static double floatingHeight(const Mover& mover) { return kSeaLevel - 0.75 * mover.context().profile.body.height; }

    /// Up a beach, until it is shallow enough to stand.
    static void wade(Mover& mover, const Vec3& velocity, double seconds) {
        mover.walk(velocity, seconds);
        if (mover.feet().y >= floatingHeight(mover)) mover.stand();
    }

    /// Onto a bank by Piton's own mantle, or else onto a ladder or a ledge.
    static void climbOut(Mover& mover) {
        const auto move = detectMove(mover.context(), mover.feet(), mover.facing());
        if ((move && mover.cross(*move)) || (mover.input().grab && mover.grab()))
            mover.spend(kJumpButton | kGrabButton);
    }
};

/// It hooks the ledge that the player looks at, and reels the character in. The hook is a point in the move's memory,
/// so a shot changes no graph.
class Grapple final : public OwnMove {
public:
    Grapple() : OwnMove({.name = "grapple", .buttons = kOwn1Button, .usesLook = true, .memorySize = sizeof(Line)}) {}

    bool starts(Mover& mover) const override {
        const bool wasDown = mover.recall<Line>().isDown != 0;
        mover.remember(Line{.isDown = float(mover.input().own1)});
        const auto ledge = mover.input().own1 && !wasDown ? ledgeInSight(mover) : std::nullopt;
        if (!ledge) return false;
        // As an offset, it stays exact far from the origin, and survives a shift of that.
        const Profile& profile = mover.context().profile;
        const Vec3 hang = ledge->point + ledge->normal * (profile.body.radius + profile.climb.wallGap) -
                          up(profile.body.handHeight - 0.1);
        mover.remember(Line::of(hang - mover.feet(), ledge->normal));
        return true;
    }

    void step(Mover& mover, double seconds) const override {
        constexpr double kReelSpeed = 11; // In m/s.
        const Line line = mover.recall<Line>();
        const Vec3 from = mover.feet();
        const Vec3 wanted = limited(line.way(), kReelSpeed * seconds);
        mover.setFacing(-line.normal());
        if (mover.travel(wanted / seconds, seconds).isOnGround) mover.walk(wanted / seconds, seconds);
        const Vec3 left = line.way() - (mover.feet() - from);
        mover.remember(Line::of(left, line.normal()));
        const bool isSnagged = distance(mover.feet(), from) < length(wanted) / 4;
        const bool isThere = length(left) < 0.05;
        if (!isThere && !isSnagged && !mover.input().drop) return;
        mover.spend(kDropButton);
        if (!isThere || !mover.catchHold(-line.normal())) mover.fly({});
    }

    void show(const Mover& mover, Pose& pose) const override {
        const double tall = mover.context().profile.body.height;
        const Vec3 way = unit(rotate(inverse(mover.frame().rotation), mover.recall<Line>().way()), kUp);
        pose.hips.rotation = rotationAbout({1, 0, 0}, 30 * way.z);
        pose.hands[1].position = pose.hips.toWorld(Vec3{0.1, 0.29, 0} * tall) + way * (0.33 * tall);
        for (LimbTarget& foot : pose.feet) foot.position += Vec3{0, 0.12, 0.22} * tall;
    }

private:
    struct Line {
        float x = 0, y = 0, z = 0; ///< From the feet to where they will hang.
        float normalX = 0, normalZ = 0;
        float isDown = 0; ///< Whether the button is, so that holding it shoots once.

        static Line of(const Vec3& way, const Vec3& normal) {
            return {float(way.x), float(way.y), float(way.z), float(normal.x), float(normal.z), 1};
        }
        Vec3 way() const { return {x, y, z}; }
        Vec3 normal() const { return {normalX, 0, normalZ}; }
    };

    /// A ledge to hang from, at most a body's height above the wall that the player looks at.
    static std::optional<Ledge> ledgeInSight(const Mover& mover) {
        constexpr double kRange = 18; // In metres.
        const Context& context = mover.context();
        const Vec3 eyes = mover.feet() + up(0.9 * context.profile.body.height);
        const Vec3 look = unit(mover.input().look, mover.facing());
        const auto wall = context.collision.raycast(eyes, eyes + look * kRange, Probe::Body);
        if (!wall || wall->body != kStillBody) return {};
        const Vec3 out = heading(wall->normal, {});
        const auto ledge = findLedge(context, wall->point + out * context.profile.detect.reach / 2 - up(0.5), -out);
        return out != Vec3{} && ledge && planHang(context, *ledge) ? std::optional(*ledge) : std::nullopt;
    }
};

} // namespace

const OwnMove& swim() {
    static const Swim move;
    return move;
}

const OwnMove& grapple() {
    static const Grapple move;
    return move;
}

} // namespace cove

void piton_register_moves(PitonMoves* moves) {
    piton::addMove(moves, cove::swim());
    piton::addMove(moves, cove::grapple());
}
