#include "runtime/profile/keys.hpp"

#include "runtime/profile/names.hpp"

#include <cstddef>
#include <cstring>

namespace piton {
namespace {

using Text = std::string_view;

constexpr ProfileKey numberKey(Text name, std::size_t offset, double low, double high, Text unit, Text meaning) {
    return {name, offset, KeyKind::Number, low, high, unit, meaning, {}};
}
constexpr ProfileKey countKey(Text name, std::size_t offset, double low, double high, Text meaning) {
    return {name, offset, KeyKind::Count, low, high, {}, meaning, {}};
}
constexpr ProfileKey flagKey(Text name, std::size_t offset, Text meaning) {
    return {name, offset, KeyKind::Flag, 0, 1, {}, meaning, {}};
}
constexpr ProfileKey choiceKey(Text name, std::size_t offset, std::span<const Text> choices, Text meaning) {
    return {name, offset, KeyKind::Choice, 0, double(choices.size() - 1), {}, meaning, choices};
}

#define PITON_FIELD(path) #path, offsetof(Tuning, path)

constexpr ProfileKey kKeys[] = {
    numberKey(PITON_FIELD(body.radius), 0.05, 2, "m", "Radius of the body's capsule."),
    numberKey(PITON_FIELD(body.height), 0.2, 10, "m", "Height of the capsule, standing."),
    numberKey(PITON_FIELD(body.crouchHeight), 0.1, 10, "m",
              "Height of the capsule, crouched, and during a vault or mantle."),
    numberKey(PITON_FIELD(body.handHeight), 0.2, 12, "m", "Height of the lip above the feet, hanging."),
    numberKey(PITON_FIELD(ground.speed), 0.1, 50, "m/s", "Speed on foot."),
    numberKey(PITON_FIELD(ground.crouchSpeed), 0.1, 50, "m/s", "Speed on foot, crouched."),
    numberKey(PITON_FIELD(ground.acceleration), 1, 1000, "m/s²", "How quickly it starts and stops on foot."),
    numberKey(PITON_FIELD(ground.turnSpeed), 10, 10000, "°/s", "How quickly the facing follows the stick."),
    numberKey(PITON_FIELD(ground.stepHeight), 0, 3, "m", "The highest step that is walked up or down."),
    numberKey(PITON_FIELD(ground.maxSlope), 1, 80, "°", "The steepest ground that is stood on."),
    numberKey(PITON_FIELD(ground.jumpHeight), 0, 20, "m", "How high the feet rise in a jump."),
    numberKey(PITON_FIELD(gravity), 0.1, 200, "m/s²", "Downward acceleration in the air."),
    numberKey(PITON_FIELD(ledge.minHeight), 0.05, 10, "m", "The least drop in front of a lip."),
    numberKey(PITON_FIELD(ledge.minDepth), 0.01, 1, "m", "The least top behind a lip: room for fingers."),
    numberKey(PITON_FIELD(ledge.minLength), 0.05, 10, "m", "A shorter lip is a hold."),
    numberKey(PITON_FIELD(ledge.fingerRoom), 0.04, 0.5, "m", "Free height above a lip."),
    numberKey(PITON_FIELD(detect.reach), 0.1, 5, "m", "How far from the feet `jump` and `drop` look for a ledge."),
    numberKey(PITON_FIELD(detect.angle), 1, 90, "°", "How far the facing may be from square to the wall."),
    flagKey(PITON_FIELD(detect.live), "Whether live probes answer where the graph has nothing."),
    countKey(PITON_FIELD(detect.probes), 2, 32,
             "Into how many traces a live probe cuts its search for the top. More find tops under lower ceilings."),
    numberKey(PITON_FIELD(move.maxSpeed), 0.5, 50, "m/s",
              "A move that would be faster than this takes longer than its clip."),
    numberKey(PITON_FIELD(move.settleSpeed), 0.5, 20, "m/s",
              "How quickly the body eases into place after a grab or a step."),
    numberKey(PITON_FIELD(move.clearance), 0.01, 0.5, "m", "The gap between the feet and a top that they cross."),
    numberKey(PITON_FIELD(move.handDepth), 0, 1, "m", "How far behind the lip the `ledge` warp target lies."),
    numberKey(PITON_FIELD(vault.maxHeight), 0, 10, "m", "The highest obstacle that is vaulted."),
    numberKey(PITON_FIELD(vault.maxDepth), 0, 5, "m", "The deepest obstacle that is vaulted."),
    numberKey(PITON_FIELD(vault.maxDrop), 0, 20, "m", "How far below its start a vault may land."),
    numberKey(PITON_FIELD(vault.landingGap), 0.02, 3, "m", "The gap between the obstacle and the landed body."),
    numberKey(PITON_FIELD(mantle.shortHeight), 0, 10, "m",
              "Up to here a mantle is a hop; above, it goes up first and then across."),
    numberKey(PITON_FIELD(mantle.maxHeight), 0, 12, "m", "The highest lip that is mantled from the ground."),
    numberKey(PITON_FIELD(mantle.depth), 0.05, 3, "m", "How far behind the lip a mantle lands, where there is room."),
    numberKey(PITON_FIELD(mantle.minDepth), 0.02, 3, "m", "The narrowest top that a mantle lands on."),
    flagKey(PITON_FIELD(air.grab), "Whether anchors are caught in the air."),
    choiceKey(PITON_FIELD(air.mantle), kAirMantleNames, "Which ledges are mantled from the air with no press."),
    numberKey(PITON_FIELD(air.mantleDelay), 0, 5, "s", "Time after a jump before an automatic mantle."),
    numberKey(PITON_FIELD(air.mantleMinHeight), 0, 5, "m",
              "The lowest lip above the feet that is mantled from the air."),
    numberKey(PITON_FIELD(air.lookAngle), 1, 180, "°",
              "How far the look may be from a ledge for a tall automatic mantle."),
    numberKey(PITON_FIELD(air.reach), 0.01, 2, "m", "How far beyond the capsule the hands catch a ledge."),
    numberKey(PITON_FIELD(air.acceleration), 0, 200, "m/s²", "Steering in the air."),
    numberKey(PITON_FIELD(air.maxFallSpeed), 1, 500, "m/s", "The fastest fall."),
    numberKey(PITON_FIELD(climb.speed), 0.05, 20, "m/s", "Speed along anchors and on surfaces."),
    numberKey(PITON_FIELD(climb.reach), 0, 10, "m", "The widest gap that is crossed hand over hand."),
    numberKey(PITON_FIELD(climb.leapSide), 0, 20, "m", "The longest leap, seen from above."),
    numberKey(PITON_FIELD(climb.leapUp), 0, 20, "m", "The highest leap."),
    numberKey(PITON_FIELD(climb.leapDown), 0, 20, "m", "The deepest drop to a lower anchor."),
    numberKey(PITON_FIELD(climb.maxDrop), 0, 100, "m",
              "The deepest drop to the ground that gets a link. Routes avoid deeper ones where they can."),
    numberKey(PITON_FIELD(climb.wallGap), 0.01, 1, "m", "The gap between a lip and the capsule that hangs from it."),
    numberKey(PITON_FIELD(climb.grabReach), 0.1, 3, "m", "How far from the hands `grab` takes hold."),
    numberKey(PITON_FIELD(climb.swingSpeed), 0, 30, "m/s", "Forward speed of a swing off a bar."),
    numberKey(PITON_FIELD(climb.deadZone), 0.01, 0.9, "", "A stick shorter than this is at rest."),
    numberKey(PITON_FIELD(climb.hysteresis), 0, 20, "°",
              "How far the stick must leave a sector before the next one counts."),
    choiceKey(PITON_FIELD(surface.mode), kSurfaceModeNames, "Which bare surfaces are climbed."),
    numberKey(PITON_FIELD(surface.minSlope), 10, 90, "°", "The gentlest surface that is climbed."),
    numberKey(PITON_FIELD(surface.maxOverhang), 0, 60, "°", "How far past upright a surface may lean out."),
    numberKey(PITON_FIELD(surface.standOff), 0.1, 1, "m", "Distance of the body's axis from the fitted wall."),
    numberKey(PITON_FIELD(surface.roughness), 0.02, 1, "m", "How far a hold may lie before or behind the fitted wall."),
    numberKey(PITON_FIELD(surface.shortStep), 0.1, 0.9, "",
              "A short step, as a share of a long one (`climb.speed` times `surface.moveTime`)."),
    numberKey(PITON_FIELD(surface.startTime), 0.01, 1.9, "s", "The wind-up before the first step."),
    numberKey(PITON_FIELD(surface.moveTime), 0.05, 1.9, "s", "One long step."),
    numberKey(PITON_FIELD(surface.settleTime), 0.01, 1.9, "s", "Coming to rest after the last step."),
    numberKey(PITON_FIELD(dash.distance), 0.1, 20, "m", "The way that a dash covers."),
    numberKey(PITON_FIELD(dash.pause), 0, 1, "s", "The wind-up, in which it stands still."),
    numberKey(PITON_FIELD(dash.rise), 0.01, 1, "s", "From still to top speed."),
    numberKey(PITON_FIELD(dash.decay), 0.01, 1.9, "s", "From top speed to still."),
    flagKey(PITON_FIELD(stamina.enabled), "Whether climbing a surface tires. Stamina runs from 1 to 0."),
    numberKey(PITON_FIELD(stamina.drain), 0, 10, "1/s", "Loss while moving on a surface."),
    numberKey(PITON_FIELD(stamina.dashCost), 0, 1, "", "Loss for each dash."),
    numberKey(PITON_FIELD(stamina.recovery), 0, 10, "1/s", "Gain on the ground."),
    numberKey(PITON_FIELD(pose.hipGap), 0.05, 1, "m", "Distance of the hips from the wall."),
    numberKey(PITON_FIELD(pose.legReach), 0.1, 3, "m",
              "How far from the body's axis the feet look for a wall to brace on."),
    numberKey(PITON_FIELD(pose.stride), 0.05, 2, "m", "How far a hand travels along an anchor at a time."),
    flagKey(PITON_FIELD(bake.ledges),
            "Whether ledges and holds are found. With `bake.fixtures` off too, only placed anchors remain."),
    flagKey(PITON_FIELD(bake.fixtures), "Whether bars, pipes, beams and ladders are found from their shape."),
    numberKey(PITON_FIELD(bake.spacing), 0.02, 1, "m",
              "Distance between probes along a lip. Keep it under the body's radius."),
    numberKey(PITON_FIELD(bake.linkSpacing), 0.1, 5, "m", "Distance between the places from which links are tried."),
    numberKey(PITON_FIELD(bake.tolerance), 0.005, 0.2, "m", "How far an anchor may stray from its lip."),
    numberKey(PITON_FIELD(bake.cornerAngle), 5, 90, "°", "A sharper turn ends a ledge, and becomes a corner link."),
    numberKey(PITON_FIELD(bake.minHoldLength), 0.01, 1, "m", "A shorter lip is nothing."),
    numberKey(PITON_FIELD(bake.maxGripWidth), 0.02, 0.5, "m", "The thickest bar, pipe or rung."),
    numberKey(PITON_FIELD(bake.maxBeamWidth), 0.05, 2, "m", "The widest beam."),
    numberKey(PITON_FIELD(bake.minFixtureLength), 0.2, 10, "m", "The shortest bar, pipe or beam."),
};

#undef PITON_FIELD

template <class Field>
double loadField(const Tuning& tuning, std::size_t offset) {
    Field field;
    std::memcpy(&field, reinterpret_cast<const char*>(&tuning) + offset, sizeof field);
    return field;
}

template <class Field>
void storeField(Tuning& tuning, std::size_t offset, double value) {
    const auto field = Field(value);
    std::memcpy(reinterpret_cast<char*>(&tuning) + offset, &field, sizeof field);
}

} // namespace

double ProfileKey::get(const Tuning& tuning) const {
    if (kind == KeyKind::Number) return loadField<double>(tuning, offset);
    return kind == KeyKind::Count ? loadField<int>(tuning, offset) : loadField<std::uint8_t>(tuning, offset);
}

void ProfileKey::set(Tuning& tuning, double value) const {
    if (kind == KeyKind::Number)
        storeField<double>(tuning, offset, value);
    else if (kind == KeyKind::Count)
        storeField<int>(tuning, offset, value);
    else
        storeField<std::uint8_t>(tuning, offset, value);
}

std::span<const ProfileKey> profileKeys() {
    return kKeys;
}

const ProfileKey* findKey(std::string_view name) {
    for (const ProfileKey& key : kKeys)
        if (key.name == name) return &key;
    return nullptr;
}

const AnchorType* findType(const Profile& profile, std::string_view name) {
    for (const AnchorType& type : profile.types)
        if (type.name == name) return &type;
    return nullptr;
}

std::string figure(double value) {
    if (!(std::abs(value) < 1e15)) return std::isnan(value) ? "not a number" : "too large to count";
    const long long thousandths = std::llround(std::abs(value) * 1000);
    std::string text = std::to_string(thousandths / 1000) + "." + std::to_string(1000 + thousandths % 1000).substr(1);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
    return value < 0 && thousandths ? "-" + text : text;
}

} // namespace piton
