// The commands, and what several of them share.
#pragma once
#include "authoring/parallel.hpp"
#include "authoring/tile.hpp"
#include "cli/command.hpp"

namespace piton {

Command bakeCommand();
Command validateCommand();
Command simulateCommand();
Command explainCommand();
Command routeCommand();
Command diffCommand();
Command infoCommand();
Command renderCommand();
Command exportCommand();
Command cookCommand();
Command schemaCommand();
Command completionsCommand();

Option graphOption();
Option levelOption();
Option jobsOption();
Option jsonOption();
/// --scale, --up, --profile, --edits, --body, --include, --exclude and --context.
std::vector<Option> withImportOptions(std::vector<Option> options);

ImportSettings importFlags(const Call& call);
bool wantsJson(const Call& call);
std::shared_ptr<void> limitThreads(const Call& call);
/// Refuses an output that would replace one of the inputs.
Path outputOf(const Call& call, const std::string& key, std::span<const Path> inputs);

std::vector<Path> inputsOf(const Tile& tile, const Path& another = {});

/// One line on a terminal, which it wipes when it goes. Elsewhere it shows nothing.
class ProgressBar {
public:
    ProgressBar(const Call& call, const std::string& subject);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    Progress progress;

private:
    const Call& m_call;
};

} // namespace piton
