// Work in a process of its own, so that a library that crashes or hangs on a bad file takes nothing else with it.
#pragma once
#include "formats/system.hpp"

#include <cstdio>
#include <vector>

namespace piton {

/// One end of the stream from isolated work to its caller.
class Channel {
public:
    explicit Channel(std::FILE* stream) : m_stream(stream) {}

    void send(const void* data, std::size_t size);
    /// Ends the isolated process at once, which spares it freeing what it has built.
    [[noreturn]] void finish();
    void receive(void* data, std::size_t size);

private:
    std::FILE* m_stream;
    bool m_hasSent = false;
};

struct IsolatedWork {
    using Arguments = std::vector<std::string>;

    /// A plain function, since its process may have nothing of the caller's but the arguments and the current folder.
    void (*run)(const Arguments&, Channel&) = nullptr;
    Arguments arguments;
    int mostSeconds = 0;
};

/// Runs `work`, while `take` receives all that it sends. An exception before the first `send` comes back as a
/// FileError with its text; a crash as one that starts with `onCrash`.
void runIsolated(const IsolatedWork& work, const std::function<void(Channel&)>& take, const std::string& onCrash);

/// A program whose other threads may be busy during `runIsolated` calls this once, before it starts any. A forked
/// process has only the thread that forked, so it would wait for ever for a lock that another one held just then. After
/// this, work is forked from a small copy of the program that has no other threads, and that ends with it.
/// On Windows, which has no fork, it does nothing.
void startForkServer();

} // namespace piton
