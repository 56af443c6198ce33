#include "authoring/editor/model/naming.hpp"

#include "formats/graph_file.hpp"

namespace piton {
namespace {

using Wordings = std::map<std::string_view, std::string_view>;

/// "maxFallSpeed" gives "Greatest fall speed".
std::string inPlainWords(std::string_view name) {
    std::string words;
    for (const char letter : name) {
        const bool isCapital = letter >= 'A' && letter <= 'Z';
        if (isCapital) words += ' ';
        words += isCapital ? char(letter - 'A' + 'a') : letter;
    }
    if (words.starts_with("max ")) words.replace(0, 3, "greatest");
    if (words.starts_with("min ")) words.replace(0, 3, "least");
    words[0] = char(words[0] - 'a' + 'A');
    return words;
}

} // namespace

std::string shownMetres(double metres, double stepsPerMetre) {
    return formatNumber(rounded(metres, stepsPerMetre)) + " m";
}

std::string readableName(const AnchorDoc& anchor) {
    // A baked anchor's id is its node's name and a hash.
    std::string name = anchor.placed || anchor.id.find('/') == std::string::npos ? anchor.id + ": " : "";
    name += anchor.type;
    const double metres = flatten(anchor.curve).back().along;
    if (metres > 0) name += ", " + shownMetres(metres, metres < 1 ? 100 : 10);
    const std::vector<std::string_view> actions = actionNames(anchor.actions);
    for (std::size_t i = 0; i < actions.size(); ++i) {
        name += i > 0 && i + 1 == actions.size() ? " and " : ", ";
        name += actions[i] == "climbOver" ? "climb over" : actions[i];
    }
    return actions.empty() ? name + ", no action" : name;
}

std::string groupLabelOf(const ProfileKey& key) {
    static const Wordings kGroups{{"ground", "On foot"},
                                  {"gravity", "On foot"},
                                  {"ledge", "What is a ledge"},
                                  {"detect", "Finding ledges in play"},
                                  {"move", "All moves"},
                                  {"air", "In the air"},
                                  {"climb", "Climbing"},
                                  {"zip", "Zip lines"},
                                  {"rope", "Ropes"},
                                  {"surface", "Bare surfaces"},
                                  {"pose", "Poses"},
                                  {"bake", "The bake"}};
    // The innermost group: each ability has one of its own.
    std::string_view group = key.name.substr(0, key.name.rfind('.'));
    group.remove_prefix(group.rfind('.') + 1);
    return kGroups.contains(group) ? std::string(kGroups.at(group)) : inPlainWords(group);
}

std::string labelOf(const ProfileKey& key) {
    static const Wordings kLabels{{"body.handHeight", "Hands above the feet"},
                                  {"detect.live", "Probe where no anchor is"},
                                  {"detect.hang", "Hang with no anchor"},
                                  {"vault.auto", "Vault with no press"},
                                  {"mantle.shortHeight", "Highest hop"},
                                  {"air.grab", "Catch anchors"},
                                  {"air.mantle", "Mantle with no press"},
                                  {"climb.leapSide", "Leap sideways"},
                                  {"climb.hysteresis", "Stick's slack"},
                                  {"input.coyoteTime", "Late press"},
                                  {"input.buffer", "Early press"},
                                  {"surface.mode", "Which are climbed"},
                                  {"bake.ledges", "Find ledges"},
                                  {"bake.fixtures", "Find bars and ladders"}};
    return kLabels.contains(key.name) ? std::string(kLabels.at(key.name))
                                      : inPlainWords(key.name.substr(key.name.rfind('.') + 1));
}

} // namespace piton
