#include "cli/commands/commands.hpp"

#include "authoring/characters/cast.hpp"

#include <chrono>
#include <mutex>

namespace piton {

std::vector<Command> allCommands() {
    return {bakeCommand(), validateCommand(), simulateCommand(), explainCommand(),    routeCommand(),  setCommand(),
            diffCommand(), mergeCommand(),    infoCommand(),     renderCommand(),     exportCommand(), cookCommand(),
            rigCommand(),  clipsCommand(),    schemaCommand(),   completionsCommand()};
}

Option graphOption() {
    return {"GRAPH", "", "A graph, as NAME.piton.json.", true};
}
Option levelOption() {
    return {"--level", "FILE", "The graph's level, if it has moved."};
}
Option jobsOption() {
    return {"-j,--jobs", "N", "Threads to use; all cores by default. The result is the same."};
}
Option jsonOption() {
    return {"--format", "text|json", "How to print the answer."};
}
Option characterOption() {
    return {"CHARACTER", "", "A rigged humanoid: glTF, FBX, Collada or cooked; or the word mannequin.", true};
}
Option clipsOption() {
    return {"--clips", "FILE", "Another character's file, whose animations it plays too. Repeatable."};
}
Option bonesOption() {
    return {"--bones", "FILE", "Overrides the bone map; by default NAME.rig.json beside the character."};
}

Avatar characterOf(const Call& call, const std::string& key) {
    return loadCharacter(call.text(key), call.paths("--clips"), call.text("--bones"));
}

std::vector<Option> withImportOptions(std::vector<Option> options) {
    options.insert(options.end(), {{"--scale", "S", "Multiplies the file's own unit."},
                                   {"--up", "y|z", "The up axis, for a file that does not say."},
                                   {"--profile", "FILE", "What the character can do."},
                                   {"--edits", "FILE", "Hand edits; by default NAME.edits.json beside the level."},
                                   {"--body", "GLOB", "Nodes that will move, with their children. Repeatable."},
                                   {"--include", "GLOB", "Take only these nodes, meshes or materials. Repeatable."},
                                   {"--exclude", "GLOB", "Leave these out, such as 'Foliage*'. Repeatable."},
                                   {"--context", "LEVEL",
                                    "A neighbouring tile: it blocks and supports, but gets no anchors. Repeatable."}});
    return options;
}

ImportSettings importFlags(const Call& call) {
    ImportSettings flags{call.number("--scale", kSmallestScale, kLargestScale),
                         {},
                         call.text("--profile"),
                         call.texts("--body"),
                         call.texts("--include"),
                         call.texts("--exclude"),
                         call.texts("--context")};
    if (call.has("--up")) flags.up = call.text("--up") == "z" ? UpAxis::Z : UpAxis::Y;
    return flags;
}

bool wantsJson(const Call& call) {
    return call.text("--format") == "json";
}
std::shared_ptr<void> limitThreads(const Call& call) {
    return limitThreads(unsigned(call.number("--jobs", 0, 1024).value_or(0)));
}

Path outputOf(const Call& call, const std::string& key, std::span<const Path> inputs) {
    Path output = call.text(key);
    std::error_code ignored;
    for (const Path& input : inputs)
        if (std::filesystem::equivalent(input, output, ignored))
            throw FileError(output.string() + ": is an input of this call, and would be lost. Give " + key +
                            " another name.");
    return output;
}

std::vector<Path> inputsOf(const Tile& tile, const Path& another) {
    std::vector<Path> inputs = tile.recipe.inputs();
    inputs.insert(inputs.end(), {tile.path, another});
    return inputs;
}

Option effortOption() {
    return {"--effort", "FACTOR", "A factor on the explorer's tries. The default is 1."};
}

Option seedOption() {
    return {"--seed", "N", "The seed of the explorer's random tries. The default is 1."};
}

Option movesOption() {
    return {"--moves", "FILE", "A shared library with the game's own moves. Repeatable."};
}

double effortOf(const Call& call) {
    return call.number("--effort", 0.1, 1000).value_or(1);
}

std::uint64_t seedOf(const Call& call) {
    return std::uint64_t(call.number("--seed", 0, 1e15).value_or(1));
}

/// A log gets a line now and then, so that a CI server does not take a long search for a hang.
static auto reportToLog(const Call& call, const std::string& subject) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::seconds kInterval(15);
    const auto last = std::make_shared<std::atomic<Clock::time_point>>(Clock::now());
    return [&call, subject, last, kInterval](std::string_view stage, double /*fraction*/) {
        Clock::time_point before = last->load();
        if (Clock::now() - before > kInterval && last->compare_exchange_strong(before, Clock::now()))
            call.err << "piton: " + std::string(stage) + " " + subject + "\n" << std::flush;
    };
}

ProgressBar::ProgressBar(const Call& call, const std::string& subject) : m_call(call) {
    if (!call.showsProgress) {
        if (!call.has("--quiet")) progress.report = reportToLog(call, subject);
        return;
    }
    progress.report = [&call, subject, mutex = std::make_shared<std::mutex>()](std::string_view stage,
                                                                               double fraction) {
        constexpr std::size_t kWidth = 24;
        const auto full = std::size_t(fraction * kWidth);
        const std::lock_guard lock(*mutex);
        call.err << "\r\033[K[" << std::string(full, '#') << std::string(kWidth - full, '.') << "] " << stage << ' '
                 << subject << std::flush;
    };
}

ProgressBar::~ProgressBar() {
    if (m_call.showsProgress) m_call.err << "\r\033[K" << std::flush;
}

} // namespace piton
