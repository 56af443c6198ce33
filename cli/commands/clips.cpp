#include "authoring/characters/cast.hpp"
#include "authoring/characters/clip_row.hpp"
#include "authoring/import/character/read_avatar.hpp"
#include "cli/commands/commands.hpp"
#include "formats/profile_update.hpp"
#include "formats/rig_update.hpp"
#include "formats/text.hpp"
#include "piton/animation.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/profile/names.hpp"
#include "runtime/profile/traits.hpp"

namespace piton {
namespace {

struct ClipsCall : Call {
    std::string character, clip, move, output, name, from, to, direction;
    std::optional<std::array<double, 2>> range;

    void declare(CLI::App& parser) {
        addText(parser, "CHARACTER", "", character, kCharacterHelp)->required();
        addText(parser, "--clip", "NAME", clip, "The animation, as `piton rig` lists it.")->required();
        addText(parser, "--move", "vault|shortMantle|mantle|climbOver|lower|corner|reach|leap|drop", move,
                "What it is played for.")
            ->required();
        addText(parser, "-o,--output", "PROFILE", output, "The profile to add it to. It is made if need be.")
            ->required();
        addTimeRange(parser, "--range", range, "Cut these seconds out of a long take, and turn them to face the wall.");
        addText(parser, "--name", "NAME", name, "What that cut is called; by default CLIP_MOVE.");
        addText(parser, "--from", "TYPE", from, "Only from this type of anchor.");
        addText(parser, "--to", "TYPE", to, "Only to this type of anchor.");
        addText(parser, "--direction", "right|upRight|up|upLeft|left|downLeft|down|downRight|back", direction,
                "Only in this direction.");
        addBones(parser);
    }
};

const Animation& animationOf(const ClipsCall& call, const Avatar& avatar, const std::string& name) {
    if (const Animation* animation = findAnimation(avatar.animations, name)) return *animation;
    std::vector<std::string_view> names;
    names.reserve(avatar.animations.size());
    for (const Animation& animation : avatar.animations) names.emplace_back(animation.name);
    const std::string meant(likelyMeant(name, names));
    throw FileError(call.character + ": has no clip '" + name + "'. " +
                    (meant.empty() ? "`piton rig` lists those that it has." : "Did you mean '" + meant + "'?"));
}

/// The built-in row of the move, for the types and direction that were asked for.
Clip rowAskedFor(const ClipsCall& call) {
    Clip row;
    for (const Clip& builtIn : builtInClips())
        if (builtIn.name == call.move) row = builtIn;
    row.from = call.from;
    row.to = call.to;
    for (std::size_t i = 0; i < kDirectionNames.size(); ++i)
        if (kDirectionNames[i] == call.direction) row.direction = Direction(i);
    return row;
}

std::string metres(double length) {
    return formatNumber(rounded(length, 100));
}

void describeRow(std::ostream& out, const TakenClip& taken) {
    const Clip& row = taken.row;
    out << "'" << row.name << "' as " << nameOf(row.move) << ": " << formatNumber(rounded(row.duration, 100)) << " s";
    if (row.curve.empty())
        out << ", on the spot, so it is played along Piton's own path, at any size\n";
    else
        out << ", goes " << spelled(row.curve.back().root) << " and turns " << formatNumber(row.curve.back().yaw)
            << " degrees\n";
    for (const ContactSpan& span : row.contacts)
        out << "  " << kExtremityNames[std::size_t(span.limb)] << " is planted from " << formatNumber(span.begin)
            << " to " << formatNumber(span.end) << "\n";
    if (taken.obstacle)
        out << "  made for a top " << metres(taken.obstacle->height) << " m high, " << metres(taken.obstacle->lip)
            << " m ahead\n";
    for (const auto& [what, range] : {std::pair("heights", row.when.height), {"depths", row.when.depth}})
        if (range)
            out << "  covers " << what << " from " << metres(range->low) << " to " << metres(range->high) << " m\n";
}

void addRow(const ClipsCall& call, const std::string& name) {
    ProfileUpdate update(outputOf(call.output, "--output", std::vector<Path>{call.character, call.bones}));
    const Profile profile = update.profile();
    const Avatar avatar = scaledTo(characterOf(call, call.character), profile.body.height);
    TakenClip taken = takeClip(avatar.skeleton, animationOf(call, avatar, name), profile, rowAskedFor(call));
    const std::string subject = call.character + ": the clip '" + taken.row.name + "' ";
    if (taken.row.duration < kShortestClipSeconds || taken.row.duration > kLongestClipSeconds)
        throw FileError(subject + "lasts " + formatNumber(taken.row.duration) +
                        " s, and a move may take from 0.05 to 15. Cut it to the move with --range.");
    if (getsOverLip(taken.row.move) && !taken.row.curve.empty() && !taken.obstacle)
        throw FileError(subject + "does not rise, so it cannot be a " + call.move +
                        ". Choose another, or export its root motion with the height.");
    if (const auto fault = taken.obstacle ? fitToWalls(taken.row, *taken.obstacle, profile) : std::nullopt)
        throw FileError(subject + "cannot be played as a " + call.move + " at its own height of " +
                        metres(taken.obstacle->height) + " m: " + *fault +
                        ". Choose another --move, or change the profile.");
    update.add(taken.row);
    update.save();
    describeRow(call.out, taken);
}

/// The cut goes into the character's rig file, so that whatever reads the character from now on has it too.
void addRowOfCut(const ClipsCall& call, const std::array<double, 2>& range) {
    const Path character = call.character;
    if (character == kMannequinName || isCookedAvatar(character))
        throw FileError(character.string() + ": has no takes to cut. Name the file that the animator exported.");
    const Avatar whole = characterOf(call, call.character);
    const Animation& take = animationOf(call, whole, call.clip);
    if (range[1] > rounded(take.duration, 100))
        throw FileError(character.string() + ": the clip '" + take.name + "' lasts only " +
                        formatNumber(rounded(take.duration, 100)) + " s. Give a --range within that.");
    const std::string name = orElse(call.name, take.name + "_" + call.move);
    const Path rig = orElse(call.bones, rigPathOf(character).string());
    const JsonObject cut = JsonObject().add("of", take.name).add("range", std::vector(range.begin(), range.end()));
    updateRigFile(rig, "cuts", name, cut.text(), [&] {
        addRow(call, name);
        return true;
    });
    call.out << "  the cut is kept in " << rig.string() << "\n";
}

int runClips(const ClipsCall& call) {
    if (const auto range = call.range)
        addRowOfCut(call, *range);
    else if (!call.name.empty())
        throw std::invalid_argument("--name: it names a cut, so give a --range too.");
    else
        addRow(call, call.clip);
    return kFine;
}

} // namespace

Command clipsCommand() {
    return commandOf("clips", "Add a row to a profile's clips, from an animation.", runClips);
}

} // namespace piton
