// The command line, without its parser's header, which is slow to compile.
#pragma once
#include "formats/system.hpp"

#include <functional>
#include <ostream>
#include <vector>

namespace CLI { // NOLINT(readability-identifier-naming)
class App;
} // namespace CLI

namespace piton {

/// Exit statuses.
inline constexpr int kFine = 0, kAnswerIsNo = 1, kCannotRun = 2;

struct Console {
    std::ostream &out, &err;
    bool showsProgress = false;
};

struct Command {
    std::string name, summary;
    /// Adds the command's options to the parser. The result runs the command, once the words are parsed.
    std::function<std::function<int()>(CLI::App& parser, const Console& console)> declare;
};

/// What a shell's completions need to know of an option.
struct Option {
    std::string name; ///< Such as "--output", or "LEVEL".
    bool isPositional = false, isFlag = false;
    std::vector<std::string> choices;
};

std::vector<Command> allCommands();
std::vector<Option> optionsOf(const Command& command);
/// Parses the words after the program's name, runs the command, and returns the exit status. It never throws.
int runPiton(std::vector<std::string> words, std::ostream& out, std::ostream& err, bool showsProgress = false);

} // namespace piton
