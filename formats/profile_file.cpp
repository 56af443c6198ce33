#include "formats/profile_file.hpp"

#include "formats/key_help.hpp"
#include "formats/text.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/profile/names.hpp"

#include <algorithm>

namespace piton {
namespace {

double readSettingValue(const Json& value, const ProfileKey& key) {
    if (key.kind == KeyKind::Flag) return value.flag();
    if (key.kind == KeyKind::Choice) return double(value.choice(key.choices));
    const double number = value.number(key.low, key.high);
    if (key.kind == KeyKind::Count && number != std::floor(number)) value.fail("should be a whole number.");
    return number;
}

/// Reads one setting or a group of them. A key may be nested, or written with its dot as in "vault.maxHeight".
/// `listed` gets the flag of each ability that is named.
void readMember(const std::string& prefix, const std::string& name, const Json& value, Overrides& settings,
                std::vector<std::string>& listed) {
    const std::string flag = switchOf(prefix + name);
    const bool isSwitch = flag == prefix + name + ".enabled" && !value.isObject();
    const std::string full = isSwitch ? flag : prefix + name;
    if (!flag.empty()) listed.push_back(flag);
    if (const ProfileKey* key = findKey(full)) {
        if (!settings.emplace(full, readSettingValue(value, *key)).second) value.fail("is given twice. Keep one.");
    } else if (!wordsAfter(full + ".").empty()) {
        for (const auto& [inner, innerValue] : value.members())
            readMember(full + ".", inner, innerValue, settings, listed);
    } else {
        std::size_t dot = full.rfind('.');
        while (dot != std::string::npos && dot > 0 && wordsAfter(full.substr(0, dot + 1)).empty())
            dot = full.rfind('.', dot - 1);
        const bool inGroup = dot != std::string::npos && dot > 0;
        std::vector<std::string_view> known = wordsAfter(inGroup ? full.substr(0, dot + 1) : "");
        if (!inGroup) known.insert(known.end(), {"types", "clips", "animations"});
        value.failUnknown(inGroup ? full.substr(dot + 1) : name, known);
    }
}

AnchorType readType(const std::string& name, const Json& json) {
    json.allowOnly({"stance", "speed", "handSpacing", "offsetOut", "offsetUp", "leadsTo", "rungs"});
    AnchorType type{.name = name};
    for (const AnchorType& builtIn : builtInTypes())
        if (lowerCase(builtIn.name) == lowerCase(name)) type = builtIn;
    type.stance = json.choiceOr("stance", kStanceNames, type.stance);
    type.speed = json.numberOr("speed", type.speed, kLeastTypeSpeed, kMostTypeSpeed);
    type.handSpacing = json.numberOr("handSpacing", type.handSpacing, 0, 5);
    type.offsetOut = json.numberOr("offsetOut", 0, -5, 5);
    type.offsetUp = json.numberOr("offsetUp", 0, -5, 5);
    type.leadsTo = json.texts("leadsTo");
    if (const auto rungs = json.find("rungs")) type.rungs = rungs->flag();
    return type;
}

Clip builtInClipFor(const Json& move) {
    const std::vector<Clip> clips = builtInClips();
    std::vector<std::string_view> names;
    names.reserve(clips.size());
    for (const Clip& clip : clips) names.push_back(nameOf(clip.move));
    return clips[move.choice(names)];
}

std::optional<Interval> readInterval(const Json& json, std::string_view key) {
    const auto range = json.find(key);
    if (!range) return {};
    const auto ends = range->items();
    if (ends.size() != 2 || ends[0].number(0) > ends[1].number(0))
        range->fail("should be two numbers, [low, high], with the lower first.");
    return Interval{ends[0].number(0), ends[1].number(0)};
}

ClipConditions readConditions(const Json& json) {
    json.allowOnly({"height", "depth", "speed", "foot"});
    return {readInterval(json, "height"), readInterval(json, "depth"), readInterval(json, "speed"),
            json.choiceOr("foot", kFootNames, Foot::Any)};
}

Cancels readCancels(const Json& phase) {
    Cancels bits = 0;
    if (const auto cancel = phase.find("cancel"))
        for (const Json& input : cancel->isText() ? std::vector{*cancel} : cancel->items())
            bits |= Cancels(1U << input.choice(kCancelNames));
    return bits;
}

std::vector<std::string_view> namesOfCancels(Cancels bits) {
    std::vector<std::string_view> names;
    for (std::size_t bit = 0; bit < kCancelNames.size(); ++bit)
        if (bits >> bit & 1U) names.push_back(kCancelNames[bit]);
    return names;
}

/// What a row leaves out comes from the built-in clip of its move.
Clip readClip(const Json& json) {
    json.allowOnly({"move", "from", "to", "direction", "name", "firstPersonName", "duration", "phases", "curve",
                    "windows", "when", "maxWarp", "contacts"});
    Clip clip = builtInClipFor(json["move"]);
    clip.from = json.textOr("from");
    clip.to = json.textOr("to");
    clip.direction = json.choiceOr("direction", kDirectionNames, Direction::Any);
    clip.name = json.textOr("name", clip.name);
    clip.firstPersonName = json.textOr("firstPersonName", clip.name + "FirstPerson");
    clip.duration = json.numberOr("duration", clip.duration, kShortestClipSeconds, kLongestClipSeconds);
    if (const auto when = json.find("when")) clip.when = readConditions(*when);
    clip.maxWarp = json.numberOr("maxWarp", 0, 0, 100);
    if (json.find("phases")) clip.phases.clear();
    for (const Json& phase : json.items("phases")) {
        phase.allowOnly({"name", "begin", "collision", "gravity", "tuck", "cancel"});
        clip.phases.push_back({phase["name"].text(), phase.numberOr("begin", 0, 0, 1), phase.flagOr("collision"),
                               phase.flagOr("gravity"), phase.numberOr("tuck", 0, 0, 5), readCancels(phase)});
    }
    for (const Json& key : json.items("curve")) {
        key.allowOnly({"time", "root", "yaw"});
        clip.curve.push_back({key["time"].number(0, 1), key["root"].vector(), key.numberOr("yaw", 0, -3600, 3600)});
    }
    for (const Json& window : json.items("windows")) {
        window.allowOnly({"begin", "end", "target", "offset"});
        clip.windows.push_back({window["begin"].number(0, 1), window["end"].number(0, 1),
                                WarpTarget(window["target"].choice(kWarpTargetNames)),
                                window.vectorAt("offset").value_or(Vec3{})});
    }
    for (const Json& span : json.items("contacts")) {
        span.allowOnly({"limb", "begin", "end"});
        clip.contacts.push_back(
            {Extremity(span["limb"].choice(kExtremityNames)), span["begin"].number(0, 1), span["end"].number(0, 1)});
    }
    return clip;
}

std::map<Cycle, std::string> readAnimations(const Json& json) {
    std::map<Cycle, std::string> animations;
    for (const auto& [key, name] : json.members()) {
        const auto* known = std::find(kCycleNames.begin(), kCycleNames.end(), key);
        if (known == kCycleNames.end()) name.failUnknown(key, kCycleNames);
        animations[Cycle(known - kCycleNames.begin())] = name.text();
    }
    return animations;
}

JsonObject typeJson(const AnchorType& type) {
    JsonObject json;
    json.add("stance", kStanceNames[std::size_t(type.stance)])
        .add("speed", type.speed)
        .add("handSpacing", type.handSpacing)
        .addAny("offsetOut", type.offsetOut)
        .addAny("offsetUp", type.offsetUp)
        .addAny("leadsTo", type.leadsTo);
    if (type.rungs) json.add("rungs", *type.rungs);
    return json;
}

JsonObject conditionsJson(const ClipConditions& when) {
    JsonObject json;
    for (const auto& [key, range] : {std::pair("height", when.height), {"depth", when.depth}, {"speed", when.speed}})
        if (range) json.add(key, std::vector{range->low, range->high});
    if (when.foot != Foot::Any) json.add("foot", kFootNames[std::size_t(when.foot)]);
    return json;
}

JsonObject clipJson(const Clip& clip) {
    std::vector<JsonObject> phases;
    std::vector<JsonObject> curve;
    std::vector<JsonObject> windows;
    for (const Phase& p : clip.phases)
        phases.push_back(JsonObject()
                             .add("name", p.name)
                             .add("begin", p.begin)
                             .addAny("collision", p.collision)
                             .addAny("gravity", p.gravity)
                             .addAny("tuck", p.tuck)
                             .addAny("cancel", namesOfCancels(p.cancel)));
    for (const CurveKey& k : clip.curve)
        curve.push_back(JsonObject().add("time", k.time).add("root", k.root).addAny("yaw", k.yaw));
    for (const WarpWindow& w : clip.windows)
        windows.push_back(JsonObject()
                              .add("begin", w.begin)
                              .add("end", w.end)
                              .add("target", kWarpTargetNames[std::size_t(w.target)])
                              .addAny("offset", w.offset));
    std::vector<JsonObject> contacts;
    for (const ContactSpan& c : clip.contacts)
        contacts.push_back(
            JsonObject().add("limb", kExtremityNames[std::size_t(c.limb)]).add("begin", c.begin).add("end", c.end));
    JsonObject json;
    json.add("move", nameOf(clip.move)).addAny("from", clip.from).addAny("to", clip.to);
    if (clip.direction != Direction::Any) json.add("direction", nameOf(clip.direction));
    return json.add("name", clip.name)
        .add("firstPersonName", clip.firstPersonName)
        .addAny("when", conditionsJson(clip.when))
        .add("duration", clip.duration)
        .add("phases", phases)
        .addAny("curve", curve)
        .addAny("windows", windows)
        .addAny("contacts", contacts)
        .addAny("maxWarp", clip.maxWarp);
}

/// Adds the settings whose keys start with `prefix`, nested in their groups.
void addSettings(JsonObject& owner, const Overrides& settings, const std::string& prefix = {}) {
    for (const std::string_view word : wordsAfter(prefix)) {
        const std::string full = prefix + std::string(word);
        const ProfileKey* key = findKey(full);
        const auto found = settings.find(full);
        if (!key) {
            JsonObject members;
            addSettings(members, settings, full + ".");
            owner.addAny(word, members);
        } else if (found == settings.end()) {
            continue;
        } else if (key->kind == KeyKind::Flag) {
            owner.add(word, found->second != 0);
        } else if (key->kind == KeyKind::Choice) {
            owner.add(word, key->choices[std::size_t(found->second)]);
        } else {
            owner.add(word, found->second);
        }
    }
}

void replaceOrAdd(std::vector<AnchorType>& types, const AnchorType& type) {
    const auto old = std::find_if(types.begin(), types.end(), [&](const AnchorType& t) { return t.name == type.name; });
    if (old == types.end())
        types.push_back(type);
    else
        *old = type;
}

bool isForSameMoves(const Clip& a, const Clip& b) {
    return a.move == b.move && a.from == b.from && a.to == b.to && a.direction == b.direction && a.when == b.when;
}

/// A row takes the place of an older one for the same moves: that of its name, or else the last. Rows that come
/// together stand side by side, so that one is a fallback for the other, or the game can name it.
void mergeClips(std::vector<Clip>& clips, std::span<const Clip> rows) {
    std::vector<bool> isOlder(clips.size(), true);
    for (const Clip& row : rows) {
        std::size_t place = clips.size();
        for (std::size_t i = 0; i < clips.size(); ++i) {
            if (!isForSameMoves(clips[i], row)) continue;
            if (isOlder[i] || clips[i].name == row.name) place = i;
            if (clips[i].name == row.name) break;
        }
        clips.resize(std::max(clips.size(), place + 1));
        isOlder.resize(clips.size());
        clips[place] = row;
        isOlder[place] = false;
    }
}

} // namespace

ProfilePatch readProfilePatch(const Json& json) {
    ProfilePatch patch;
    std::vector<std::string> abilities;
    for (const auto& [name, value] : json.members()) {
        if (name == "types")
            for (const auto& [typeName, type] : value.members()) patch.types.push_back(readType(typeName, type));
        else if (name == "clips")
            for (const Json& clip : value.items()) patch.clips.push_back(readClip(clip));
        else if (name == "animations")
            patch.animations = readAnimations(value);
        else if (name != "format" && name != "version")
            readMember("", name, value, patch.settings, abilities);
    }
    // To list an ability turns it on, unless its own flag says otherwise.
    for (const std::string& flag : abilities) patch.settings.emplace(flag, 1);
    return patch;
}

Overrides readOverrides(const Json& json) {
    ProfilePatch patch = readProfilePatch(json);
    if (!patch.types.empty() || !patch.clips.empty() || !patch.animations.empty())
        json.fail("only settings can be overridden here. Put types, clips and animations in the level's profile.");
    return std::move(patch.settings);
}

Profile patched(Profile profile, const ProfilePatch& patch) {
    static_cast<Tuning&>(profile) = overridden(profile, patch.settings);
    for (const AnchorType& type : patch.types) replaceOrAdd(profile.types, type);
    mergeClips(profile.clips, patch.clips);
    for (const auto& [cycle, name] : patch.animations) profile.animations[std::size_t(cycle)] = name;
    return profile;
}

ProfilePatch patchOf(const Profile& profile) {
    ProfilePatch whole{{}, profile.types, profile.clips};
    for (const ProfileKey& key : profileKeys()) whole.settings.emplace(key.name, key.get(profile));
    for (std::size_t i = 0; i < kCycleCount; ++i)
        if (!profile.animations[i].empty()) whole.animations[Cycle(i)] = profile.animations[i];
    return whole;
}

void requireSound(const Profile& profile, const std::string& file) {
    if (const std::string fault = findFault(profile); !fault.empty()) throw FileError(file + ": " + fault + ".");
}

Profile loadProfile(const Path& path) {
    Profile profile = patched({}, readProfilePatch(JsonFile(path).rootAs("profile", false)));
    requireSound(profile, path.string());
    return profile;
}

JsonObject toJson(const Clip& clip) {
    return clipJson(clip);
}

JsonObject toJson(const Overrides& overrides) {
    JsonObject json;
    if (!overrides.empty()) addSettings(json, overrides);
    return json;
}

JsonObject toJson(const ProfilePatch& patch, int indent) {
    JsonObject json(indent);
    JsonObject types(indent + 1);
    addSettings(json, patch.settings);
    for (const AnchorType& type : patch.types) types.add(type.name, typeJson(type));
    JsonObject animations;
    for (const auto& [cycle, name] : patch.animations) animations.add(nameOf(cycle), name);
    json.addAny("types", types).addAny("animations", animations);
    return json.addAny("clips", jsonLines(patch.clips, clipJson, indent + 1));
}

JsonObject toJson(const Profile& profile, int indent) {
    return toJson(patchOf(profile), indent);
}

} // namespace piton
