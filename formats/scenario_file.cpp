#include "formats/scenario_file.hpp"

#include "runtime/character/presses.hpp"
#include "runtime/profile/names.hpp"

namespace piton {
namespace {

constexpr double kLongestRun = 3600; // In seconds.

ScenarioStart readStart(const Json& json) {
    json.allowOnly({"position", "facing", "attach", "anchor"});
    const auto hands = json.vectorAt("attach");
    if (hands && json.find("position")) json.fail("has both \"position\" and \"attach\". Keep one.");
    const auto facing = json.find("facing");
    return {hands ? *hands : json["position"].vector(), facing ? facing->direction() : Vec3{}, hands.has_value(),
            json.textOr("anchor")};
}

void readButtons(const Json& json, Input& input) {
    std::vector<std::string_view> pressNames;
    std::vector<bool Input::*> presses;
    for (const ButtonRow& row : kButtonRows) {
        if (row.isHeld) {
            input.*row.field = json.flagOr(row.name);
        } else {
            pressNames.push_back(row.name);
            presses.push_back(row.field);
        }
    }
    if (const auto press = json.find("press"))
        for (const Json& button : press->isText() ? std::vector{*press} : press->items())
            input.*presses[button.choice(pressNames)] = true;
}

ScriptedInput readInput(const Json& json) {
    json.allowOnly({"when",  "after",        "move",     "climb",       "look",         "crouch", "sprint",
                    "press", "rootVelocity", "rootTurn", "foot",        "clip",         "glide",  "own1",
                    "own2",  "own3",         "own4",     "airVelocity", "gravityScale", "facing", "freeHand"});
    ScriptedInput entry{.after = json.numberOr("after", 0, 0, kLongestRun)};
    entry.when = json.textOr("when");
    entry.input = {.move = json.vectorAt("move").value_or(Vec3{}),
                   .look = json.vectorAt("look").value_or(Vec3{}),
                   .rootVelocity = json.vectorAt("rootVelocity"),
                   .foot = json.choiceOr("foot", kFootNames, Foot::Any),
                   .airVelocity = json.vectorAt("airVelocity"),
                   .gravityScale = json.numberOr("gravityScale", 1, 0, 100),
                   .facing = json.vectorAt("facing").value_or(Vec3{}),
                   .freeHand = json.choiceOr("freeHand", kHandNames, Hand::None)};
    if (const auto turn = json.find("rootTurn")) entry.input.rootTurn = turn->number();
    entry.clip = json.textOr("clip");
    if (const auto climb = json.find("climb")) {
        const auto stick = climb->items();
        if (stick.size() != 2) climb->fail("should be two numbers, [right, up].");
        entry.input.climbRight = stick[0].number();
        entry.input.climbUp = stick[1].number();
    }
    readButtons(json, entry.input);
    return entry;
}

BodyMotion readMotion(const Json& json) {
    json.allowOnly({"body", "pivot", "keys", "until"});
    BodyMotion motion{json["body"].text(), json.vectorAt("pivot"), {}};
    if (const auto until = json.find("until")) motion.until = until->number(0);
    for (const Json& key : motion.until ? json.items("keys") : json["keys"].items()) {
        key.allowOnly({"at", "offset", "yaw", "pitch", "roll"});
        const double at = key.numberOr("at", 0, 0);
        if (!motion.keys.empty() && at <= motion.keys.back().at)
            key.fail("is not later than the key before it. Put the keys in order of time.");
        motion.keys.push_back({at, key.vectorAt("offset").value_or(Vec3{}), key.numberOr("yaw", 0),
                               key.numberOr("pitch", 0), key.numberOr("roll", 0)});
    }
    return motion;
}

std::pair<Vec3, Vec3> readCorners(const Json& json) {
    const Vec3 low = json["min"].vector();
    const Vec3 high = json["max"].vector();
    if (high.x <= low.x || high.y <= low.y || high.z <= low.z) json["max"].fail("should be above \"min\" each way.");
    return {low, high};
}

Prop readProp(const Json& json, std::span<const Prop> earlier) {
    json.allowOnly({"min", "max", "climbable", "from", "until", "id"});
    const auto [low, high] = readCorners(json);
    Prop prop{low, high, json.flagOr("climbable", true), json.numberOr("from", 0, 0), {}, json.textOr("id")};
    if (const auto until = json.find("until")) {
        prop.until = until->number();
        if (*prop.until <= prop.from) until->fail("should be later than \"from\".");
    }
    const auto hasSameId = [&](const Prop& other) { return other.id == prop.id; };
    if (!prop.id.empty() && std::any_of(earlier.begin(), earlier.end(), hasSameId))
        json["id"].fail("is that of an earlier prop. Give each its own.");
    return prop;
}

Rebake readRebake(const Json& json, std::span<const Rebake> earlier) {
    json.allowOnly({"at", "min", "max"});
    const auto [low, high] = readCorners(json);
    const double at = json["at"].number(0);
    if (!earlier.empty() && at < earlier.back().at)
        json["at"].fail("is earlier than the one before it. Put them in order of time.");
    return {at, low, high};
}

JsonObject propJson(const Prop& prop) {
    JsonObject json;
    json.addAny("id", prop.id).add("min", prop.low).add("max", prop.high).add("climbable", prop.climbable);
    return json.addAny("from", prop.from).addAny("until", prop.until);
}

JsonObject inputJson(const ScriptedInput& entry) {
    const Input& input = entry.input;
    JsonObject json;
    json.addAny("when", entry.when).addAny("after", entry.after).addAny("move", input.move);
    if (input.climbRight != 0 || input.climbUp != 0) json.add("climb", std::vector{input.climbRight, input.climbUp});
    std::vector<std::string_view> pressed;
    json.addAny("look", input.look).addAny("facing", input.facing).addAny("airVelocity", input.airVelocity);
    for (const ButtonRow& row : kButtonRows) {
        if (row.isHeld)
            json.addAny(row.name, input.*row.field);
        else if (input.*row.field)
            pressed.push_back(row.name);
    }
    if (input.gravityScale != 1) json.add("gravityScale", input.gravityScale);
    if (input.freeHand != Hand::None) json.add("freeHand", kHandNames[std::size_t(input.freeHand)]);
    json.addAny("rootVelocity", input.rootVelocity).addAny("rootTurn", input.rootTurn).addAny("clip", entry.clip);
    if (input.foot != Foot::Any) json.add("foot", kFootNames[std::size_t(input.foot)]);
    return json.addAny("press", pressed);
}

JsonObject motionJson(const BodyMotion& motion) {
    std::vector<JsonObject> keys;
    for (const MotionKey& k : motion.keys)
        keys.push_back(JsonObject()
                           .add("at", k.at)
                           .addAny("offset", k.offset)
                           .addAny("yaw", k.yaw)
                           .addAny("pitch", k.pitch)
                           .addAny("roll", k.roll));
    JsonObject json;
    json.add("body", motion.body).addAny("pivot", motion.pivot).addAny("until", motion.until);
    return motion.until && keys.empty() ? json : json.add("keys", keys);
}

} // namespace

Scenario readScenario(const JsonFile& file) {
    const Json root = file.rootAs("scenario");
    root.allowOnly({"format", "version", "rate", "seconds", "clock", "start", "input", "motion", "props", "rebake",
                    "alone", "profile"});
    Scenario scenario{root.numberOr("rate", 60, 4, 2000), root.numberOr("seconds", 5, 0, kLongestRun),
                      root.numberOr("clock", 0, 0), readStart(root["start"])};
    for (const Json& entry : root.items("input")) scenario.input.push_back(readInput(entry));
    for (const Json& motion : root.items("motion")) scenario.motion.push_back(readMotion(motion));
    for (const Json& prop : root.items("props")) scenario.props.push_back(readProp(prop, scenario.props));
    for (const Json& box : root.items("rebake")) scenario.rebakes.push_back(readRebake(box, scenario.rebakes));
    if (const auto alone = root.find("alone")) scenario.alone = alone->text();
    if (const auto profile = root.find("profile")) scenario.profile = readProfilePatch(*profile);
    return scenario;
}

std::string writeScenario(const Scenario& s) {
    JsonObject json = fileHeader("scenario");
    json.add("rate", s.rate).add("seconds", s.seconds).addAny("clock", s.clock).addAny("alone", s.alone);
    json.add("start", JsonObject()
                          .add(s.start.attached ? "attach" : "position", s.start.position)
                          .addAny("anchor", s.start.anchor)
                          .addAny("facing", s.start.facing));
    json.addAny("input", jsonLines(s.input, inputJson)).addAny("motion", jsonLines(s.motion, motionJson));
    json.addAny("props", jsonLines(s.props, propJson));
    json.addAny("rebake", jsonLines(s.rebakes, [](const Rebake& r) {
                    return JsonObject().add("at", r.at).add("min", r.low).add("max", r.high);
                }));
    return json.addAny("profile", toJson(s.profile, 2)).text() + "\n";
}

} // namespace piton
