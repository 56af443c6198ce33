#include "cli/command.hpp"
#include "formats/text.hpp"

#include <CLI/CLI.hpp>

namespace piton {
namespace {

/// The error message for a word that is not a command. Empty if it is one, or is a flag.
std::string unknownCommand(const std::vector<Command>& commands, const std::string& word) {
    std::vector<std::string_view> names;
    names.reserve(commands.size());
    for (const Command& command : commands) names.push_back(command.name);
    if (word.starts_with('-') || std::find(names.begin(), names.end(), word) != names.end()) return {};
    const std::string_view meant = likelyMeant(word, names);
    return "'" + word + "' is not a command. " +
           (meant.empty() ? "Use " + listed(names) + "." : "Did you mean '" + std::string(meant) + "'?");
}

std::string faultOf(const CLI::App& parser, const CLI::ParseError& error) {
    const CLI::App* command = parser.get_subcommands().empty() ? &parser : parser.get_subcommands()[0];
    std::vector<std::string_view> flags;
    for (const CLI::Option* option : command->get_options())
        flags.insert(flags.end(), option->get_lnames().begin(), option->get_lnames().end());
    for (const std::string& word : command->remaining())
        if (const std::string_view meant = word.starts_with("--") ? likelyMeant(word.substr(2), flags) : "";
            !meant.empty())
            return "'" + word + "' is no flag of this command. Did you mean --" + std::string(meant) + "?";
    return error.what() + std::string(". Run with --help for more information.");
}

/// CLI11 leaves its own mark out where a flag's value has a name.
void markRequiredFlags(CLI::App& command) {
    for (CLI::Option* option : command.get_options())
        if (option->get_required() && !option->get_positional())
            option->description("Required. " + option->get_description());
}

} // namespace

int runPiton(std::vector<std::string> words, std::ostream& out, std::ostream& err, bool showsProgress) try {
    const std::vector<Command> commands = allCommands();
    CLI::App parser(
        "Makes a game level climbable. Exit status: 0 fine, 1 the answer is no, 2 a wrong call or an unreadable input.",
        "piton");
    parser.set_version_flag("--version", "piton " PITON_VERSION);
    parser.require_subcommand(1);
    parser.allow_windows_style_options(false); // Or a path that starts with a slash is an option on Windows.
    std::function<int()> run;
    for (const Command& command : commands) {
        CLI::App* sub = parser.add_subcommand(command.name, command.summary);
        if (!words.empty() && words[0] == command.name) run = command.declare(*sub, {out, err, showsProgress});
        markRequiredFlags(*sub);
    }
    if (words.empty()) {
        err << parser.help();
        return kCannotRun;
    }
    if (const std::string fault = unknownCommand(commands, words[0]); !fault.empty())
        throw std::invalid_argument(fault);
    try {
        // CLI11 takes the arguments from the back of the list.
        std::reverse(words.begin(), words.end());
        parser.parse(words);
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0) return parser.exit(error, out, err);
        throw std::invalid_argument(faultOf(parser, error));
    }
    return run ? run() : kCannotRun;
} catch (const std::bad_alloc&) {
    err << "piton: out of memory. Split the level into tiles, or leave detail out with --exclude.\n";
    return kCannotRun;
} catch (const std::exception& error) {
    err << "piton: " << error.what() << "\n";
    return kCannotRun;
}

} // namespace piton
