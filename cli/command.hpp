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
    std::string name;  ///< "--scale", "-o,--output", or "LEVEL" for one that goes by position.
    std::string value; ///< What the help calls its value; empty for a flag. "a|b" lists the only choices.
    std::string help;
    bool required = false, many = false;

    bool isPositional() const { return !name.starts_with('-'); }
    /// The last of its names.
    std::string key() const { return name.substr(name.find(',') + 1); }
    std::vector<std::string> choices() const;
};

/// What a call gave, by each option's key. A value that makes no sense throws std::invalid_argument.
struct Call {
    std::ostream &out, &err;
    bool showsProgress = false;
    std::map<std::string, std::vector<std::string>> values;

    bool has(const std::string& key) const { return !texts(key).empty(); }
    std::vector<std::string> texts(const std::string& key) const;
    /// The last that was given.
    std::string text(const std::string& key, const std::string& fallback = {}) const;
    std::vector<Path> paths(const std::string& key) const;
    std::optional<double> number(const std::string& key, double low, double high) const;
    std::optional<Vec3> point(const std::string& key) const;
};

struct Command {
    std::string name, summary;
    std::vector<Option> options;
    int (*run)(const Call&);
};

std::vector<Command> allCommands();
/// Parses the words after the program's name, runs the command, and gives the exit status. It throws nothing.
int runPiton(std::vector<std::string> words, std::ostream& out, std::ostream& err, bool showsProgress = false);

} // namespace piton
