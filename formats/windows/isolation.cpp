// Windows has no fork, so isolated work runs in a second copy of the program. That copy reads the work from its
// standard input, and sends the result to its standard output.
#include "formats/platform.hpp"
#include "formats/windows/handle.hpp"

#include <csignal>
#include <mutex>
#include <thread>

#include <fcntl.h>
#include <io.h>

namespace piton {
namespace {

constexpr std::string_view kIsolatedWord = "--piton-isolated-work";

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

struct Request {
    std::intptr_t run = 0; ///< From the start of the program, since each copy may be loaded elsewhere.
    int mostSeconds = 0;
    std::size_t argumentCount = 0;
};

std::intptr_t startOfProgram() {
    return reinterpret_cast<std::intptr_t>(::GetModuleHandleW(nullptr));
}

struct Pipe {
    Pipe() {
        constexpr DWORD kBytes = 1 << 20;
        HANDLE ends[2]{};
        if (!::CreatePipe(&ends[0], &ends[1], nullptr, kBytes)) throw cannotStartProcess(lastFailure());
        reading.reset(ends[0]);
        writing.reset(ends[1]);
    }

    Handle reading, writing;
};

Stream streamOf(Handle end, const char* mode) {
    const int descriptor = ::_open_osfhandle(reinterpret_cast<std::intptr_t>(end.release()), _O_BINARY);
    Stream stream(::_fdopen(descriptor, mode), std::fclose);
    if (!stream) throw cannotStartProcess({errno, std::generic_category()});
    return stream;
}

void startCopy(Handle input, Handle output) {
    // A process inherits every handle that is marked for that, so two must not be started at once.
    static std::mutex starting;
    const std::scoped_lock lock(starting);
    const Handle ends[] = {std::move(input), std::move(output)};
    for (const Handle& end : ends) ::SetHandleInformation(end.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOW start{.cb = sizeof start,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = ends[0].get(),
                       .hStdOutput = ends[1].get(),
                       .hStdError = ::GetStdHandle(STD_ERROR_HANDLE)};
    std::wstring words = L"piton " + std::wstring(kIsolatedWord.begin(), kIsolatedWord.end());
    PROCESS_INFORMATION started{};
    if (!::CreateProcessW(programPath().c_str(), words.data(), nullptr, nullptr, TRUE, DETACHED_PROCESS, nullptr,
                          nullptr, &start, &started))
        throw cannotStartProcess(lastFailure());
    ::CloseHandle(started.hThread);
    ::CloseHandle(started.hProcess);
}

void sendWork(const IsolatedWork& work, std::FILE* stream) {
    const Request request{reinterpret_cast<std::intptr_t>(work.run) - startOfProgram(), work.mostSeconds,
                          work.arguments.size()};
    std::fwrite(&request, sizeof request, 1, stream);
    for (const std::string& argument : work.arguments) {
        const std::size_t size = argument.size();
        std::fwrite(&size, sizeof size, 1, stream);
        std::fwrite(argument.data(), 1, size, stream);
    }
}

IsolatedWork receiveWork(Channel from) {
    Request request;
    from.receive(&request, sizeof request);
    IsolatedWork work{reinterpret_cast<decltype(work.run)>(startOfProgram() + request.run),
                      IsolatedWork::Arguments(request.argumentCount), request.mostSeconds};
    for (std::string& argument : work.arguments) {
        std::size_t size = 0;
        from.receive(&size, sizeof size);
        argument.resize(size);
        from.receive(argument.data(), size);
    }
    return work;
}

/// With no dialog, which would wait for ever on a build server.
void die(int /*signal*/ = 0) {
    ::TerminateProcess(::GetCurrentProcess(), 1);
}

} // namespace

void readFromProcess(const IsolatedWork& work, const std::function<void(std::FILE*)>& read) {
    Pipe toWork;
    Pipe fromWork;
    startCopy(std::move(toWork.reading), std::move(fromWork.writing));
    sendWork(work, streamOf(std::move(toWork.writing), "wb").get());
    read(streamOf(std::move(fromWork.reading), "rb").get());
}

void serveIsolatedWork(std::string_view firstWord) {
    if (firstWord != kIsolatedWord) return;
    ::SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    for (const int fault : {SIGSEGV, SIGABRT, SIGFPE, SIGILL}) std::signal(fault, die);
    for (std::FILE* stream : {stdin, stdout}) ::_setmode(::_fileno(stream), _O_BINARY);
    const IsolatedWork work = receiveWork(Channel(stdin));
    std::thread([&work] {
        std::this_thread::sleep_for(std::chrono::seconds(work.mostSeconds));
        die();
    }).detach();
    // What a library prints must not get into the result.
    std::FILE* const result = ::_fdopen(::_dup(::_fileno(stdout)), "wb");
    static_cast<void>(std::freopen("NUL", "w", stdout));
    workAndExit(work, result);
}

void startForkServer() {}

} // namespace piton
