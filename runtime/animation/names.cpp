// Finding an animation by what it is called.
#include "piton/animation.hpp"
#include "runtime/animation/words.hpp"

namespace piton {
namespace {

/// An animation is for a cycle if its name has one word of each group. Groups are split by spaces, and words by bars.
constexpr std::array<std::string_view, kCycleCount> kCycleWords{
    "idle|stand|standing",
    "walk|walking",
    "run|running|jog|jogging",
    "sprint|sprinting",
    "crouch|crouching|crouched",
    "crouch|crouching|crouched|sneak walk|walking|fwd|forward|sneak",
    "jump|jumping",
    "fall|falling|airborne|air|jump fall|falling|airborne|loop",
    "land|landing",
    "hang|hanging|ledge",
    "free hang|hanging",
    "shimmy left|l",
    "shimmy right|r",
    "ladder idle",
    "ladder up|climb|climbing",
    "balance|beam",
    "balance|beam walk|walking",
    "zip|zipline",
    "rope",
    "wall|climb|climbing idle",
    "wall|climb right|r a",
    "wall|climb right|r b",
    "wall|climb up a",
    "wall|climb up b",
    "wall|climb left|l a",
    "wall|climb left|l b",
    "wall|climb down a",
    "wall|climb down b",
    "dash right|r",
    "dash up",
    "dash left|l",
    "dash down"};

/// Words that say nothing of what an animation shows. Any other word makes it a different one, such as "Pistol_Idle".
constexpr std::string_view kIdleWords = "loop|cycle|root|rm|in|place|inplace|anim|animation|action|armature|mixamo|com|"
                                        "rig|take|fwd|forward|f|normal|default|light|hard|soft|idle|"
                                        "mm|mf|a|base|basic|standard|character|player|breathing";

/// Words that say nothing only of this cycle: "Jump_Start" is a jump, but "Run_Start" is no run.
std::string_view idleWordsOf(Cycle cycle) {
    if (cycle == Cycle::Jump) return "start|air";
    if (cycle == Cycle::Land) return "jump|air";
    return cycle > Cycle::Land ? "braced|ledge" : "";
}

bool isAmong(std::string_view word, std::string_view choices) {
    for (std::size_t begin = 0; begin < choices.size();) {
        const std::size_t end = std::min(choices.find_first_of("| ", begin), choices.size());
        if (choices.substr(begin, end - begin) == word) return true;
        begin = end + 1;
    }
    return false;
}

/// Blender puts the armature's name and a bar in front.
std::vector<std::string> wordsIn(const Animation& animation) {
    return wordsOf(std::string_view(animation.name).substr(animation.name.rfind('|') + 1));
}

/// Words that all the animations have, such as the name of their character or rig, and that no cycle has.
std::string wordsInCommon(std::span<const Animation> animations) {
    constexpr std::size_t kFewestToTell = 3;
    if (animations.size() < kFewestToTell) return {};
    std::vector<std::string> common = wordsIn(animations.front());
    for (const Animation& animation : animations) {
        const std::vector<std::string> words = wordsIn(animation);
        std::erase_if(common, [&](const std::string& word) {
            return std::find(words.begin(), words.end(), word) == words.end();
        });
    }
    std::string choices;
    for (const std::string& word : common) {
        const auto hasIt = [&](std::string_view groups) { return isAmong(word, groups); };
        if (std::none_of(kCycleWords.begin(), kCycleWords.end(), hasIt)) choices += word + '|';
    }
    return choices;
}

/// The number of words that it has beyond those of the cycle, or nothing if it is not for that cycle.
std::optional<int> misfitOf(const std::vector<std::string>& words, Cycle cycle, std::string_view common) {
    const std::string_view groups = kCycleWords[std::size_t(cycle)];
    for (std::size_t begin = 0; begin < groups.size();) {
        const std::size_t end = std::min(groups.find(' ', begin), groups.size());
        const auto isInGroup = [&](const std::string& word) {
            return isAmong(word, groups.substr(begin, end - begin));
        };
        if (std::none_of(words.begin(), words.end(), isInGroup)) return {};
        begin = end + 1;
    }
    int misfit = 0;
    for (const std::string& word : words) {
        if (isAmong(word, groups) || isNumber(word) || isAmong(word, common)) continue;
        const bool isAnotherCycle = (cycle == Cycle::Jump && word == "loop") ||
                                    (cycle == Cycle::Crouch && (word == "fwd" || word == "forward"));
        if (isAnotherCycle || !(isAmong(word, idleWordsOf(cycle)) || isAmong(word, kIdleWords))) return {};
        ++misfit;
    }
    return misfit;
}

} // namespace

const Animation* findAnimation(std::span<const Animation> animations, std::string_view name) {
    const auto isSame = [](char a, char b) { return lowered(a) == lowered(b); };
    for (const Animation& animation : animations)
        if (animation.name == name) return &animation;
    for (const Animation& animation : animations)
        if (std::equal(animation.name.begin(), animation.name.end(), name.begin(), name.end(), isSame))
            return &animation;
    return nullptr;
}

const Animation* findAnimation(std::span<const Animation> animations, const Profile& profile, Cycle cycle) {
    if (const std::string& name = profile.animations[std::size_t(cycle)]; !name.empty())
        return findAnimation(animations, name);
    const std::string common = wordsInCommon(animations);
    const Animation* best = nullptr;
    int leastMisfit = 0;
    for (const Animation& animation : animations) {
        const auto misfit = misfitOf(wordsIn(animation), cycle, common);
        if (!misfit || (best && *misfit >= leastMisfit)) continue;
        best = &animation;
        leastMisfit = *misfit;
    }
    return best;
}

} // namespace piton
