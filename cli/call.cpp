#include "cli/call.hpp"

#include "formats/json/reader.hpp"
#include "runtime/profile/keys.hpp"

#include <charconv>

namespace piton {
namespace {

/// CLI11's own conversion would take "nan" and "0x10", and depends on the locale. Empty if a part is out of range.
std::vector<double> numbersIn(std::string text, double low, double high) {
    std::erase(text, ' ');
    std::vector<double> numbers;
    for (const std::string& part : CLI::detail::split(text + ",", ',')) {
        const char* const end = part.data() + part.size();
        const auto [next, error] = std::from_chars(part.data() + part.starts_with('+'), end, numbers.emplace_back());
        if (error != std::errc() || next != end || !(numbers.back() >= low && numbers.back() <= high)) return {};
    }
    return numbers;
}

/// `take` returns false for a text that is not `wanted`.
CLI::Option* addParsed(CLI::App& parser, const char* name, const char* value, const char* help,
                       const std::string& wanted, const std::function<bool(const std::string&)>& take) {
    const std::string longName = CLI::detail::split(name, ',').back();
    const auto parse = [=](const std::string& text) {
        if (!take(text)) throw std::invalid_argument(longName + ": '" + text + "' should be " + wanted + ".");
    };
    return parser.add_option_function<std::string>(name, parse, help)->option_text(value)->take_last();
}

std::vector<std::string> choicesIn(const std::string& value) {
    // Choices are in lower case. "FILE|DIR", in capitals, only describes the value.
    const bool listsWords = value.find('|') != std::string::npos && value.front() >= 'a';
    return listsWords ? CLI::detail::split(value, '|') : std::vector<std::string>{};
}

} // namespace

CLI::Option* addText(CLI::App& parser, const char* name, const std::string& value, std::string& text,
                     const char* help) {
    CLI::Option* option = parser.add_option(name, text, help)->option_text(value.empty() ? " " : value);
    if (!choicesIn(value).empty()) option->transform(CLI::IsMember(choicesIn(value), CLI::ignore_case));
    return option->get_positional() ? option : option->take_last();
}

CLI::Option* addNumber(CLI::App& parser, const char* name, const char* value, std::optional<double>& number, double low,
                       double high, const char* help) {
    constexpr double kTinyLimit = 0.001; // A smaller limit reads better as "above 0" than as a row of zeros.
    const std::string wanted = "a number from " + (low > 0 && low < kTinyLimit ? "above 0" : formatNumber(low)) +
                               " to " + formatNumber(high) + ", with a point for decimals";
    return addParsed(parser, name, value, help, wanted, [&number, low, high](const std::string& text) {
        const std::vector<double> parts = numbersIn(text, low, high);
        if (parts.size() == 1) number = parts[0];
        return number.has_value();
    });
}

CLI::Option* addPoint(CLI::App& parser, const char* name, std::optional<Vec3>& point, const char* help) {
    return addParsed(parser, name, "X,Y,Z", help, "X,Y,Z in metres, such as 1.5,0,-2",
                     [&point](const std::string& text) {
                         const std::vector<double> parts = numbersIn(text, -kFarthestPlace, kFarthestPlace);
                         if (parts.size() == 3) point = Vec3{parts[0], parts[1], parts[2]};
                         return point.has_value();
                     });
}

CLI::Option* addTimeRange(CLI::App& parser, const char* name, std::optional<std::array<double, 2>>& seconds,
                          const char* help) {
    const auto take = [&seconds](const std::string& text) {
        const std::vector<double> parts = numbersIn(text, 0, kFarthestPlace);
        if (parts.size() == 2 && parts[0] < parts[1]) seconds = {parts[0], parts[1]};
        return seconds.has_value();
    };
    return addParsed(parser, name, "FROM,UNTIL", help, "FROM,UNTIL in seconds, such as 3.2,4.5", take);
}

void Call::addLevel(CLI::App& parser) {
    addText(parser, "--level", "FILE", level, "The graph's level, if it has moved.");
}
void Call::addJobs(CLI::App& parser) {
    addNumber(parser, "-j,--jobs", "N", jobs, 0, 1024, "Threads to use; all cores by default. The result is the same.");
}
void Call::addEffort(CLI::App& parser) {
    addNumber(parser, "--effort", "FACTOR", effort, 0.1, 1000, "A factor on the explorer's tries. The default is 1.");
}
CLI::Option* Call::addSeed(CLI::App& parser) {
    return addNumber(parser, "--seed", "N", seed, 0, 1e15,
                     "The seed of the explorer's random tries. The default is 1.");
}
void Call::addMoves(CLI::App& parser) {
    addList(parser, "--moves", "FILE", moves, "A shared library with the game's own moves. Repeatable.");
}
void Call::addFormat(CLI::App& parser) {
    addText(parser, "--format", "text|json", format, "How to print the answer.");
}
void Call::addClips(CLI::App& parser) {
    addList(parser, "--clips", "FILE", clips, "Another character's file, whose animations it plays too. Repeatable.");
}
void Call::addBones(CLI::App& parser) {
    addText(parser, "--bones", "FILE", bones, "Overrides the bone map; by default NAME.rig.json beside the character.");
}

void Call::addImportFlags(CLI::App& parser) {
    addNumber(parser, "--scale", "S", import.scale, kSmallestScale, kLargestScale, "Multiplies the file's own unit.");
    addText(parser, "--up", "y|z", up, "The up axis, for a file that does not say.");
    addText(parser, "--profile", "FILE", import.profile, "What the character can do.");
    addText(parser, "--edits", "FILE", edits, "Hand edits; by default NAME.edits.json beside the level.");
    addList(parser, "--body", "GLOB", import.bodies, "Nodes that will move, with their children. Repeatable.");
    addList(parser, "--include", "GLOB", import.include, "Take only these nodes, meshes or materials. Repeatable.");
    addList(parser, "--exclude", "GLOB", import.exclude, "Leave these out, such as 'Foliage*'. Repeatable.");
    addList(parser, "--context", "LEVEL", import.context,
            "A neighbouring tile: it blocks and supports, but gets no anchors. Repeatable.");
}

ImportSettings Call::importFlags() const {
    ImportSettings flags = import;
    if (!up.empty()) flags.up = up == "z" ? UpAxis::Z : UpAxis::Y;
    return flags;
}

std::vector<Option> optionsOf(const Command& command) {
    CLI::App parser;
    parser.set_help_flag();
    std::ostringstream unused;
    const auto run = command.declare(parser, {unused, unused});
    std::vector<Option> options;
    for (const CLI::Option* option : parser.get_options())
        options.push_back({option->get_name(), option->get_positional(), option->get_expected_min() == 0,
                           choicesIn(option->get_option_text())});
    return options;
}

} // namespace piton
