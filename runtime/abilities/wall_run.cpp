// A run along a wall, and the jump that pushes off it.
#include "common.hpp"

namespace piton::ability {
namespace {

/// The run on the last wall of this flight.
struct Run {
    float lasted = 0;
    std::int16_t normalX = 0, normalZ = 0; ///< Of the wall, in thousandths. Both are 0 if there has been none.

    Vec3 normal() const { return unit({double(normalX), 0, double(normalZ)}); }
    void setNormal(const Vec3& level) {
        normalX = std::int16_t(level.x * 1000);
        normalZ = std::int16_t(level.z * 1000);
    }
};

/// A cosine. Walls that face within 45° of each other are one wall, and a run that meets a wall more squarely stops.
constexpr double kAlike = 0.7;

/// A wall on this side that is upright, and goes from the knees to the chest.
std::optional<Hit> wallTowards(const Mover& mover, const Vec3& side) {
    constexpr double kUprightNormalY = 0.35;
    const Profile& profile = mover.context().profile;
    std::optional<Hit> hit;
    for (const double share : {0.25, 0.65}) {
        const Vec3 from = mover.feet() + up(share * profile.body.height);
        hit = mover.context().collision.raycast(from, from + side * (profile.body.radius + profile.air.reach),
                                                Probe::Body);
        if (!hit || std::abs(hit->normal.y) > kUprightNormalY) return {};
    }
    hit->normal = heading(hit->normal);
    return hit;
}

/// Whether the player keeps up a run in this direction.
bool keepsRunning(const Mover& mover, const Vec3& way) {
    constexpr double kOnwards = 0.3; // A cosine: the stick is within about 70° of the run.
    const double slowest = 0.75 * mover.context().profile.ground.speed;
    return mover.input().sprint && dot(mover.input().move, way) > kOnwards && dot(mover.velocity(), way) >= slowest;
}

class WallRun final : public OwnMove {
public:
    WallRun() : OwnMove({.name = "wallRun", .buttons = kSprintButton, .memorySize = sizeof(Run)}) {}

    bool isOn(const Profile& profile) const override { return profile.abilities.wallRun.enabled; }

    bool starts(Mover& mover) const override {
        const Run last = recallFlight<Run>(mover);
        const Vec3 way = heading(mover.velocity(), {});
        const bool isPlunging = -mover.velocity().y > mover.context().profile.air.maxCatchSpeed / 2;
        // A step down from a kerb is no jump.
        if (mover.mode() != Mode::Air || mover.canJump() || isPlunging || !keepsRunning(mover, way)) return false;
        for (const Vec3& side : {rightOf(way), -rightOf(way)}) {
            const auto wall = wallTowards(mover, side);
            if (!wall || std::abs(dot(wall->normal, way)) > kAlike || dot(wall->normal, last.normal()) > kAlike)
                continue;
            Run run;
            run.setNormal(wall->normal);
            mover.remember(run);
            return true;
        }
        return false;
    }

    void step(Mover& mover, double seconds) const override {
        const Profile& profile = mover.context().profile;
        Run run = mover.recall<Run>();
        const auto wall = wallTowards(mover, -run.normal());
        const Vec3 normal = wall ? wall->normal : run.normal();
        const Vec3 along = withoutPart(flat(mover.velocity()), normal);
        if (mover.input().jump || mover.input().plainJump) {
            mover.spend(kJumpButton | kPlainJumpButton);
            return mover.jump(along + normal * profile.abilities.wallRun.push +
                              up(speedToRise(mover, profile.ground.jumpHeight)));
        }
        if (!wall || run.lasted >= profile.abilities.wallRun.time || !keepsRunning(mover, unit(along)))
            return mover.fly(along + up(mover.velocity().y));
        const double rise = riseAfter(mover, run.lasted == 0, seconds);
        run.lasted += float(seconds);
        run.setNormal(normal);
        mover.remember(run);
        mover.setFacing(along);
        const Travel travel =
            mover.travel(paceAfter(mover, along, seconds) - normal * kPress + up(rise), seconds, wall->body);
        if (!mover.catchHold(mover.input().move) && travel.isOnGround && !mover.stand()) mover.fly(mover.velocity());
    }

    void show(const Mover& mover, Pose& pose) const override {
        constexpr double kDegreesPerSecond = 650; // Of the stride's cycle.
        const Profile& profile = mover.context().profile;
        const Run run = mover.recall<Run>();
        const Vec3 normal = rotate(inverse(mover.frame().rotation), run.normal());
        const double side = normal.x < 0 ? 1 : -1; // Where the wall is.
        const double wall = side * profile.body.radius / profile.body.height;
        Sketch sketch{.hips = {-side * 0.05, 0.5, 0}, .pitch = 12, .roll = -side * 20, .lean = 8};
        for (std::size_t i = 0; i < 2; ++i) {
            const double own = i == 0 ? -1 : 1;
            const double phase = kDegreesPerSecond * run.lasted + 90 * own;
            const double ahead = sinDegrees(phase);
            const double lift = std::max(0.0, sinDegrees(phase + 90));
            sketch.feet[i] = {wall - side * (0.04 + 0.07 * lift), 0.1 + 0.05 * own * side + 0.1 * lift, -0.22 * ahead};
            sketch.hands[i] = {own * 0.2 - side * 0.13, 0.64 + 0.04 * own * side - 0.05 * ahead, 0.16 * ahead - 0.12};
        }
        draw(mover, sketch, pose);
        for (LimbTarget& foot : pose.feet) foot.normal = unit(normal + kUp);
    }

private:
    /// In m/s: enough to close the gap to the wall, and to follow a tower round.
    static constexpr double kPress = 1.5;

    static Vec3 paceAfter(const Mover& mover, const Vec3& along, double seconds) {
        const Profile& profile = mover.context().profile;
        const double gain =
            std::clamp(profile.ground.sprintSpeed - length(along), 0.0, profile.air.acceleration * seconds);
        return along + unit(along) * gain;
    }

    /// A jump slows as usual, until its arc under the lighter gravity would just last for the whole run.
    static double riseAfter(const Mover& mover, bool isFirst, double seconds) {
        const Profile& profile = mover.context().profile;
        const auto& settings = profile.abilities.wallRun;
        const double light = profile.gravity * settings.gravity;
        const double rise = isFirst ? std::max(0.0, mover.velocity().y) : mover.velocity().y;
        const double gentle = light * settings.time / 2;
        return rise > gentle ? std::max(gentle, rise - profile.gravity * seconds) : rise - light * seconds;
    }
};

} // namespace

const OwnMove& wallRun() {
    static const WallRun move;
    return move;
}

} // namespace piton::ability
