// One run of a command: its console, and the options that several commands share. CLI11 fills them in.
#pragma once
#include "cli/command.hpp"
#include "runtime/document/import_settings.hpp"

#include <CLI/CLI.hpp>

namespace piton {

inline constexpr const char* kGraphHelp = "A graph, as NAME.piton.json.";
inline constexpr const char* kCharacterHelp = "A rigged humanoid: glTF, FBX, Collada or cooked; or the word mannequin.";

// In each of these, `name` is as CLI11 takes it, and `value` is what the help calls the option's value.

/// A `value` such as "a|b" lists the only choices.
CLI::Option* addText(CLI::App& parser, const char* name, const std::string& value, std::string& text, const char* help);
CLI::Option* addNumber(CLI::App& parser, const char* name, const char* value, std::optional<double>& number, double low,
                       double high, const char* help);
CLI::Option* addPoint(CLI::App& parser, const char* name, std::optional<Vec3>& point, const char* help);
CLI::Option* addTimeRange(CLI::App& parser, const char* name, std::optional<std::array<double, 2>>& seconds,
                          const char* help);
/// A positional option takes several words, and another is repeated.
template <class Item>
CLI::Option* addList(CLI::App& parser, const char* name, const std::string& value, std::vector<Item>& items,
                     const char* help) {
    return parser
        .add_option_function<std::vector<std::string>>(
            name,
            [&items](const std::vector<std::string>& words) {
                items = {words.begin(), words.end()};
            },
            help)
        ->option_text(value.empty() ? " " : value)
        ->allow_extra_args(name[0] != '-');
}

inline std::string orElse(const std::string& given, const std::string& fallback) {
    return given.empty() ? fallback : given;
}

struct Call : Console {
    std::string level, format, bones, edits, up;
    std::vector<Path> moves, clips;
    std::optional<double> jobs, effort, seed;
    bool quiet = false;
    ImportSettings import;

    void addLevel(CLI::App& parser);
    void addJobs(CLI::App& parser);
    void addEffort(CLI::App& parser);
    CLI::Option* addSeed(CLI::App& parser);
    void addMoves(CLI::App& parser);
    void addFormat(CLI::App& parser);
    void addClips(CLI::App& parser);
    void addBones(CLI::App& parser);
    void addImportFlags(CLI::App& parser);

    bool wantsJson() const { return format == "json"; }
    ImportSettings importFlags() const;
};

/// `Own` is a Call with the command's own options, and a `declare` that adds them to a parser.
template <class Own>
Command commandOf(const char* name, const char* summary, int (*run)(const Own&)) {
    return {name, summary, [run](CLI::App& parser, const Console& console) -> std::function<int()> {
                const auto call = std::make_shared<Own>(Own{{console}});
                call->declare(parser);
                return [call, run] { return run(*call); };
            }};
}

} // namespace piton
