// The commands, and what several of them share.
#pragma once
#include "authoring/parallel.hpp"
#include "authoring/simulate/moves.hpp"
#include "authoring/tile.hpp"
#include "cli/call.hpp"
#include "piton/avatar.hpp"

namespace piton {

Command bakeCommand();
Command validateCommand();
Command simulateCommand();
Command explainCommand();
Command routeCommand();
Command setCommand();
Command diffCommand();
Command mergeCommand();
Command infoCommand();
Command renderCommand();
Command exportCommand();
Command cookCommand();
Command rigCommand();
Command clipsCommand();
Command schemaCommand();
Command completionsCommand();

double effortOf(const Call& call);
std::uint64_t seedOf(const Call& call);
/// The character in this file, with --clips and --bones.
Avatar characterOf(const Call& call, const Path& character);
/// Applies --jobs for as long as the result is kept.
std::shared_ptr<void> limitThreads(const Call& call);
/// Returns `output`, which `option` gave. Throws a FileError if writing there would replace one of the inputs.
Path outputOf(const Path& output, const std::string& option, std::span<const Path> inputs);

/// The tile's graph, the files that it was baked from, and `another`.
std::vector<Path> inputsOf(const Tile& tile, const Path& another = {});

/// A one-line progress bar, which the destructor erases. It shows nothing unless errors go to a terminal.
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
