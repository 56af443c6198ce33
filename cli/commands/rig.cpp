#include "authoring/characters/recording.hpp"
#include "cli/commands/commands.hpp"
#include "formats/profile_update.hpp"
#include "formats/text.hpp"
#include "runtime/profile/keys.hpp"

#include <iomanip>

namespace piton {
namespace {

struct RigCall : Call {
    std::string character, output, glb;
    std::optional<double> height;

    void declare(CLI::App& parser) {
        addText(parser, "CHARACTER", "", character, kCharacterHelp)->required();
        addBones(parser);
        addClips(parser);
        addNumber(parser, "--height", "M", height, 0.2, 10, "Scale it to this height first.");
        addText(parser, "-o,--output", "PROFILE", output, "Write its measures into this profile, as the body's.");
        addText(parser, "--glb", "FILE", glb, "Write its skeleton and skin, at rest.");
        addFormat(parser);
    }
};

std::vector<std::pair<std::string_view, double>> sizesOf(const Measures& m) {
    return {{"height", m.height},
            {"leg", m.leg},
            {"torso", m.torso},
            {"arm", m.arm},
            {"shoulderWidth", m.shoulderWidth},
            {"hipWidth", m.hipWidth},
            {"palm", m.palm},
            {"foot", m.foot},
            {"headRadius", m.headRadius}};
}

std::vector<std::string_view> missingBones(const Skeleton& skeleton) {
    std::vector<std::string_view> missing;
    for (std::size_t i = 0; i < kBoneCount; ++i)
        if (!skeleton.bones()[i]) missing.push_back(nameOf(Bone(i)));
    return missing;
}

std::vector<std::string_view> cyclesPlaying(const Avatar& avatar, const Animation& animation, const Profile& profile) {
    std::vector<std::string_view> cycles;
    for (std::size_t i = 0; i < kCycleCount; ++i)
        if (findAnimation(avatar.animations, profile, Cycle(i)) == &animation) cycles.push_back(nameOf(Cycle(i)));
    return cycles;
}

Vec3 travelOf(const Animation& animation) {
    return rounded(widened(animation.frames.back().root) * animation.leg, 100);
}

double speedOf(const Animation& animation) {
    return rounded(animation.stride * animation.cycles * animation.leg / animation.duration, 100);
}

std::string rigJson(const Avatar& avatar, const Profile& profile) {
    const Skeleton& skeleton = avatar.skeleton;
    JsonObject bones(2);
    JsonObject measures;
    for (std::size_t i = 0; i < kBoneCount; ++i)
        if (const auto joint = skeleton.bones()[i]) bones.add(nameOf(Bone(i)), skeleton.joints()[*joint].name);
    for (const auto& [name, size] : sizesOf(skeleton.measures())) measures.add(name, rounded(size, 1e3));
    const auto clipJson = [&](const Animation& animation) {
        JsonObject json;
        json.add("name", animation.name)
            .add("duration", rounded(animation.duration, 1e3))
            .add("travel", travelOf(animation));
        return json.add("speed", speedOf(animation)).addAny("playedFor", cyclesPlaying(avatar, animation, profile));
    };
    JsonObject json = fileHeader("rig");
    json.add("bones", bones).add("missing", missingBones(skeleton)).add("measures", measures);
    return json.add("clips", orEmptyList(jsonLines(avatar.animations, clipJson))).text() + "\n";
}

void describeBones(std::ostream& out, const Skeleton& skeleton) {
    const BoneMap& bones = skeleton.bones();
    out << "bones\n";
    for (std::size_t i = 0; i < kBoneCount; ++i)
        if (const auto joint = bones[i])
            out << "  " << std::left << std::setw(25) << nameOf(Bone(i)) << skeleton.joints()[*joint].name << "\n";
    std::vector<std::string_view> others;
    for (std::size_t i = 0; i < skeleton.joints().size(); ++i)
        if (std::find(bones.begin(), bones.end(), i) == bones.end()) others.emplace_back(skeleton.joints()[i].name);
    for (const auto& [label, names] :
         {std::pair("missing, and done without", missingBones(skeleton)), {"other joints", others}}) {
        for (std::size_t i = 0; i < names.size(); ++i) out << (i == 0 ? std::string(label) + "\n  " : ", ") << names[i];
        if (!names.empty()) out << "\n";
    }
    out << "measures\n";
    for (const auto& [name, size] : sizesOf(skeleton.measures()))
        out << "  " << std::setw(25) << name << formatNumber(rounded(size, 100)) << " m\n";
}

void describeClips(std::ostream& out, const Avatar& avatar, const Profile& profile) {
    out << (avatar.animations.empty() ? "no clips: every pose is procedural\n" : "clips\n");
    for (const Animation& animation : avatar.animations) {
        out << "  " << std::left << std::setw(32) << animation.name << ' '
            << formatNumber(rounded(animation.duration, 100)) << " s";
        if (travelOf(animation) != Vec3{}) out << ", goes " << spelled(travelOf(animation));
        if (speedOf(animation) > 0) out << ", at " << formatNumber(speedOf(animation)) << " m/s";
        for (const std::string_view cycle : cyclesPlaying(avatar, animation, profile)) out << ", played for " << cycle;
        out << "\n";
    }
}

void writeBody(ProfileUpdate& profile, const Skeleton& skeleton) {
    constexpr double kShoulderFlesh = 1.55; // The capsule takes in the arms, which hang outside the shoulder joints.
    const Tuning adult;
    const Measures& m = skeleton.measures();
    const double crouched = m.height - (1 - adult.body.crouchHeight / adult.body.height) * 2 * (m.leg + m.ankle);
    const double radius =
        std::min(std::max({kShoulderFlesh * m.shoulderWidth / 2, 1.2 * m.headRadius, m.height / 10}), 0.45 * crouched);
    for (const auto& [name, size] : {std::pair("height", m.height),
                                     {"radius", radius},
                                     {"crouchHeight", crouched},
                                     {"handHeight", m.ankle + m.leg + m.torso + m.arm + m.palm / 2}})
        profile.set("body", name, rounded(size, 100));
    profile.save();
}

int runRig(const RigCall& call) {
    Avatar avatar = characterOf(call, call.character);
    if (const auto height = call.height) avatar = scaledTo(std::move(avatar), *height);
    const std::vector<Path> inputs{call.character, call.bones};
    Profile profile;
    if (!call.output.empty()) {
        ProfileUpdate update(outputOf(call.output, "--output", inputs));
        writeBody(update, avatar.skeleton);
        profile = update.profile();
    }
    if (!call.glb.empty()) writeFile(outputOf(call.glb, "--glb", inputs), Recording(avatar).glb());
    if (call.wantsJson()) {
        call.out << rigJson(avatar, profile);
        return kFine;
    }
    describeBones(call.out, avatar.skeleton);
    describeClips(call.out, avatar, profile);
    return kFine;
}

} // namespace

Command rigCommand() {
    return commandOf("rig", "Show a character's bones, measures and clips.", runRig);
}

} // namespace piton
