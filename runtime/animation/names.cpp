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
    "hang|hanging",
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
                                        "rig|take|fwd|forward|f|normal|default|light|hard|soft|start|idle|air|braced|"
                                        "ledge|mm|mf|a|base|basic|standard|character|player|breathing";

bool isAmong(std::string_view word, std::string_view choices) {
    for (std::size_t begin = 0; begin < choices.size();) {
        const std::size_t end = std::min(choices.find_first_of("| ", begin), choices.size());
        if (choices.substr(begin, end - begin) == word) return true;
        begin = end + 1;
    }
    return false;
}

/// The number of words that it has beyond those of the cycle, or nothing if it is not for that cycle.
std::optional<int> misfitOf(const std::vector<std::string>& words, Cycle cycle) {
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
        if (isAmong(word, groups) || isNumber(word)) continue;
        const bool isLanding = cycle == Cycle::Land && word == "jump";
        const bool isAnotherCycle = (cycle == Cycle::Jump && word == "loop") ||
                                    (cycle == Cycle::Crouch && (word == "fwd" || word == "forward"));
        if (isAnotherCycle || !(isLanding || isAmong(word, kIdleWords))) return {};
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
    const Animation* best = nullptr;
    int leastMisfit = 0;
    for (const Animation& animation : animations) {
        // Blender puts the armature's name and a bar in front.
        const auto misfit =
            misfitOf(wordsOf(std::string_view(animation.name).substr(animation.name.rfind('|') + 1)), cycle);
        if (!misfit || (best && *misfit >= leastMisfit)) continue;
        best = &animation;
        leastMisfit = *misfit;
    }
    return best;
}

} // namespace piton
