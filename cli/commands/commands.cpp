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

double effortOf(const Call& call) {
    return call.effort.value_or(1);
}

std::uint64_t seedOf(const Call& call) {
    return std::uint64_t(call.seed.value_or(1));
}

Avatar characterOf(const Call& call, const Path& character) {
    return loadCharacter(character, call.clips, call.bones);
}

std::shared_ptr<void> limitThreads(const Call& call) {
    return limitThreads(unsigned(call.jobs.value_or(0)));
}

Path outputOf(const Path& output, const std::string& option, std::span<const Path> inputs) {
    std::error_code ignored;
    for (const Path& input : inputs)
        if (std::filesystem::equivalent(input, output, ignored))
            throw FileError(output.string() + ": is an input of this call, and would be lost. Give " + option +
                            " another name.");
    return output;
}

std::vector<Path> inputsOf(const Tile& tile, const Path& another) {
    std::vector<Path> inputs = tile.recipe.inputs();
    inputs.insert(inputs.end(), {tile.path, another});
    return inputs;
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
        if (!call.quiet) progress.report = reportToLog(call, subject);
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
