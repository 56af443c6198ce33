#include "formats/platform.hpp"
#include "formats/text.hpp"

#include <chrono>
#include <optional>
#include <utility>

namespace piton {
namespace {

/// The first byte that isolated work sends: its result follows, or the text of its error.
constexpr char kSucceeded = '+';
constexpr char kFailed = '-';

/// The stream ended early, so the process at its other end has died.
struct BrokenChannel : std::exception {};

/// Gives the text of the work's own error, if it had one.
std::optional<std::string> takeResult(std::FILE* stream, const std::function<void(Channel&)>& take) {
    Channel channel(stream);
    char outcome = 0;
    channel.receive(&outcome, 1);
    if (outcome == kSucceeded) {
        take(channel);
        return {};
    }
    std::string error;
    for (int letter = std::fgetc(stream); letter != EOF; letter = std::fgetc(stream)) error += char(letter);
    return error;
}

} // namespace

void Channel::send(const void* data, std::size_t size) {
    if (!std::exchange(m_hasSent, true)) std::fputc(kSucceeded, m_stream);
    if (size > 0 && std::fwrite(data, 1, size, m_stream) != size) std::_Exit(1);
}

void Channel::finish() {
    std::_Exit(std::fflush(m_stream) == 0 ? 0 : 1);
}

void Channel::receive(void* data, std::size_t size) {
    if (size > 0 && std::fread(data, 1, size, m_stream) != size) throw BrokenChannel();
}

FileError cannotStartProcess(std::error_code cause) {
    return FileError("a process to import in cannot be started: " + validUtf8(cause.message()) +
                     ". Close other programs.");
}

void workAndExit(const IsolatedWork& work, std::FILE* stream) {
    if (!stream) std::_Exit(1);
    Channel out(stream);
    try {
        work.run(work.arguments, out);
    } catch (const std::exception& error) {
        std::fputc(kFailed, stream);
        std::fputs(error.what(), stream);
    }
    out.finish();
}

void runIsolated(const IsolatedWork& work, const std::function<void(Channel&)>& take, const std::string& onCrash) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(work.mostSeconds);
    std::optional<std::string> error;
    readFromProcess(work, [&](std::FILE* stream) {
        try {
            error = takeResult(stream, take);
        } catch (const BrokenChannel&) {
            error = onCrash;
            if (std::chrono::steady_clock::now() >= deadline)
                *error += " (it was still at it after " + std::to_string(work.mostSeconds) + " s)";
        }
    });
    if (error) throw FileError(*error);
}

} // namespace piton
