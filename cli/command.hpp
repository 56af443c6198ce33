// A command as a plain description, so that only one file has to compile the argument parser.
#pragma once
#include "formats/system.hpp"

#include <map>
#include <optional>
#include <ostream>
#include <vector>

namespace piton {

/// Exit statuses.
inline constexpr int kFine = 0, kAnswerIsNo = 1, kCannotRun = 2;

struct Option {
    std::string name;  ///< "--scale", "-o,--output", or "LEVEL" for a positional argument.
    std::string value; ///< What the help calls its value; empty for a flag. "a|b" lists the only choices.
    std::string help;
    bool required = false;
    bool many = false; ///< Whether a positional argument takes several values.

    bool isPositional() const { return !name.starts_with('-'); }
    /// The name that `Call` knows it by: the last of its names, such as "--output".
    std::string key() const { return name.substr(name.find(',') + 1); }
    std::vector<std::string> choices() const;
};

/// One run of a command: its output streams, and the arguments that it was given, by each option's key.
/// Reading a value that is malformed or out of range throws std::invalid_argument.
struct Call {
    std::ostream &out, &err;
    bool showsProgress = false;
    std::map<std::string, std::vector<std::string>> values;

    bool has(const std::string& key) const { return !texts(key).empty(); }
    std::vector<std::string> texts(const std::string& key) const;
    /// If the option was repeated, its last value.
    std::string text(const std::string& key, const std::string& fallback = {}) const;
    std::vector<Path> paths(const std::string& key) const;
    std::optional<double> number(const std::string& key, double low, double high) const;
    std::optional<Vec3> point(const std::string& key) const;
    /// FROM,UNTIL in seconds.
    std::optional<std::array<double, 2>> timeRange(const std::string& key) const;
};

struct Command {
    std::string name, summary;
    std::vector<Option> options;
    int (*run)(const Call&);
};

std::vector<Command> allCommands();
/// Parses the words after the program's name, runs the command, and returns the exit status. It never throws.
int runPiton(std::vector<std::string> words, std::ostream& out, std::ostream& err, bool showsProgress = false);

} // namespace piton
