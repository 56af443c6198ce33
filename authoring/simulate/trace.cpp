#include "authoring/simulate/trace.hpp"

#include "authoring/simulate/packed_body.hpp"
#include "formats/text.hpp"
#include "runtime/animation/sampling.hpp"
#include "runtime/character/state.hpp"

namespace piton {
namespace {

/// To a hundredth of a millimetre, so that speeds worked out from a trace are good at any rate.
constexpr double kPerMetre = 1e5;
/// Three decimals are enough for progress, and for the values of a climbing step.
constexpr double kThousandths = 1e3;
constexpr double kMicroseconds = 1e6;

std::vector<Vec3> placesOf(const std::array<LimbTarget, 2>& limbs) {
    return {rounded(limbs[0].position, kPerMetre), rounded(limbs[1].position, kPerMetre)};
}

JsonObject eventJson(const Event& event, const Scene& scene) {
    JsonObject json;
    json.add("name", nameOf(event.kind));
    if (hasReason(event)) json.addMembers(toJson(event.refusal));
    if (event.kind == EventKind::Land) json.add("speed", rounded(event.speed, kThousandths));
    if (event.clip) json.add("clip", event.clip->name);
    if (event.phase)
        json.add("phase", event.phase->name)
            .add("progress", rounded(event.progress, kThousandths))
            .add("collision", event.phase->collision)
            .add("gravity", event.phase->gravity);
    if (event.phase || !scene.contains(event.anchor)) return json;
    const Scene::Entry* entry = scene.entry(event.anchor.graph);
    const AnchorInfo anchor = entry->graph.anchor(event.anchor.index);
    std::vector<std::string_view> tags;
    for (std::uint32_t i = 0; i < anchor.tagCount; ++i) tags.push_back(entry->graph.tag(event.anchor.index, i));
    return json.add("anchor", anchor.id).addAny("tags", tags).addAny("data", RawJson{std::string(anchor.data)});
}

JsonObject poseJson(const Pose& pose) {
    const Quat q = pose.hips.rotation;
    JsonObject json;
    json.add("hips", rounded(pose.hips.position))
        .add("rotation", Quat{rounded(q.x), rounded(q.y), rounded(q.z), rounded(q.w)})
        .add("lean", rounded(pose.lean, 10));
    std::vector<double> weights;
    for (const LimbTarget& limb : {pose.hands[0], pose.hands[1], pose.feet[0], pose.feet[1]})
        weights.push_back(rounded(limb.weight, 100));
    return json.add("weights", weights).addAny("braced", pose.braced);
}

JsonObject climbJson(const Status& status) {
    constexpr auto kPhases = wordList("rest", "start", "move", "settle");
    const auto& climb = status.climb;
    JsonObject json;
    if (status.mode != Mode::Dash)
        json.add("cycle", climb.cycleB ? "B" : "A").add("phase", kPhases[std::size_t(climb.phase)]);
    return json.add("progress", rounded(status.progress, kThousandths))
        .add("direction", nameOf(climb.direction))
        .add("length", rounded(climb.length, kThousandths))
        .add("velocity", std::vector{rounded(climb.right, kThousandths), rounded(climb.up, kThousandths)});
}

TracedStep readStep(const Json& json) {
    const std::string state = json["state"].text();
    const auto* builtIn = std::find(kModeNames.begin(), kModeNames.end(), state);
    TracedStep step{json["t"].number(0), builtIn == kModeNames.end() ? Mode::Own : Mode(builtIn - kModeNames.begin()),
                    json["position"].vector()};
    step.state = state;
    step.tilt = rotationBetween(kUp, unit(json.vectorAt("up").value_or(kUp), kUp));
    step.facing = heading(json.vectorAt("facing").value_or(kForward));
    step.anchor = json.textOr("anchor");
    step.character = json.textOr("character");
    if (const auto body = json.find("body")) {
        step.body = unpackBody(body->text());
        if (!step.body) body->fail("is damaged. Run `piton simulate` again.");
    }
    const auto pose = json.find("pose");
    if (!pose) return step;
    const auto turn = (*pose)["rotation"].items();
    const std::vector<Vec3> hands = json.vectors("hands");
    const std::vector<Vec3> feet = json.vectors("feet");
    if (turn.size() != 4 || hands.size() != 2 || feet.size() != 2)
        pose->fail("needs a rotation of four numbers, two hands and two feet.");
    step.pose = {.hands = {{{hands[0]}, {hands[1]}}},
                 .feet = {{{feet[0]}, {feet[1]}}},
                 .hips = {(*pose)["hips"].vector(),
                          normalised({turn[0].number(), turn[1].number(), turn[2].number(), turn[3].number()})},
                 .lean = (*pose)["lean"].number(),
                 .braced = pose->flagOr("braced")};
    const auto weights = pose->items("weights");
    for (std::size_t i = 0; i < weights.size() && i < 4; ++i) {
        auto& limbs = i < 2 ? step.pose.hands : step.pose.feet;
        limbs[i % 2].weight = weights[i].number(0, 1);
    }
    return step;
}

} // namespace

JsonObject toJson(const Refusal& refusal) {
    return JsonObject()
        .add("rule", nameOf(refusal.rule))
        .add("value", rounded(refusal.value))
        .add("limit", refusal.limit)
        .add("at", rounded(refusal.at))
        .add("message", describe(refusal));
}

std::string traceLine(const Moment& moment, const JsonObject& more) {
    const Scene& scene = *moment.scene;
    const Status& status = moment.status;
    JsonObject json;
    json.add("t", rounded(moment.seconds, kMicroseconds))
        .add("state", stateNameOf(status))
        .add("position", rounded(status.pose.position, kPerMetre))
        .add("facing", rounded(status.facing, kPerMetre));
    if (const Vec3 top = rounded(rotate(status.pose.rotation, kUp), kPerMetre); top != kUp) json.add("up", top);
    json.addAny("crouched", status.crouched).addAny("anchor", scene.anchor(status.anchor).id);
    if (status.clip) json.add("clip", status.clip->name).add("progress", rounded(status.progress, kThousandths));
    if (status.stamina < 1) json.add("stamina", rounded(status.stamina));
    if (isSurfaceMode(status.mode) || status.mode == Mode::Anchor) json.add("climb", climbJson(status));
    if (status.mode != Mode::Ground && status.mode != Mode::Air)
        json.add("hands", placesOf(moment.pose.hands))
            .add("feet", placesOf(moment.pose.feet))
            .add("pose", poseJson(moment.pose));
    std::vector<JsonObject> events;
    for (const Event& event : moment.events) events.push_back(eventJson(event, scene));
    json.addAny("events", events).addMembers(more);
    if (moment.animator) json.add("body", packBody(frameOf(moment.avatar->skeleton, moment.animator->pose())));
    return json.text() + "\n";
}

JsonObject jointsJson(const Moment& moment) {
    const Skeleton& skeleton = moment.avatar->skeleton;
    std::vector<Transform> placed(skeleton.joints().size());
    placeJoints(skeleton, moment.animator->locals(), moment.status.pose, placed);
    JsonObject json;
    for (std::size_t i = 0; i < kBoneCount; ++i)
        if (const auto joint = skeleton.bones()[i])
            json.add(nameOf(Bone(i)), rounded(placed[*joint].position, kPerMetre));
    return json;
}

std::vector<TracedStep> readTrace(const Path& path) {
    const std::string text = withoutByteOrderMark(readFile(path), path.string());
    std::vector<TracedStep> steps;
    std::size_t begin = 0;
    for (std::size_t number = 1; begin < text.size(); ++number) {
        const std::size_t end = std::min(text.find('\n', begin), text.size());
        const std::string line = text.substr(begin, end - begin);
        if (line.find_first_not_of(" \t\r") != std::string::npos)
            steps.push_back(readStep(JsonFile(line, path.string() + ", step " + std::to_string(number)).root()));
        begin = end + 1;
    }
    return steps;
}

} // namespace piton
