// Isolated work runs in a fork. No library has a fork server that runs a function of its caller's.
#include "formats/platform.hpp"
#include "formats/posix/descriptor.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <memory>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

namespace piton {
namespace {

/// The child's half of `runIsolated`.
[[noreturn]] void limitAndWork(const IsolatedWork& work, int descriptor) {
    const rlimit noCore{0, 0};
    ::setrlimit(RLIMIT_CORE, &noCore);
    for (const int fault : {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGALRM}) std::signal(fault, SIG_DFL);
    ::alarm(unsigned(work.mostSeconds));
    workAndExit(work, ::fdopen(descriptor, "w"));
}

/// A process takes milliseconds to give back its memory, so each is waited for only when the next has done its work.
void waitLaterFor(pid_t child) {
    static std::atomic<pid_t> last;
    const pid_t before = last.exchange(child);
    while (before > 0 && ::waitpid(before, nullptr, 0) < 0 && errno == EINTR) {
    }
}

/// The socket to the fork server, or -1.
int serverSocket = -1;

/// One message to the fork server. The server is a copy of this program, so a function has the same address there.
struct ForkRequest {
    static constexpr std::size_t kMostText = 16 << 10;

    decltype(IsolatedWork::run) run = nullptr;
    int mostSeconds = 0;
    std::size_t textSize = 0;
    std::array<char, kMostText> text{}; ///< The current folder and then the arguments, each ended by a zero.
};

/// A request, with room for the descriptor that goes along with it.
struct ForkEnvelope {
    ForkEnvelope() = default;
    ForkEnvelope(const ForkEnvelope&) = delete;
    ForkEnvelope& operator=(const ForkEnvelope&) = delete;
    ~ForkEnvelope() = default;

    ForkRequest request;
    iovec content{&request, sizeof request};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> rights{};
    msghdr header{.msg_iov = &content, .msg_iovlen = 1, .msg_control = rights.data(), .msg_controllen = rights.size()};
};

/// False where there is no server, or it cannot take this work.
bool askForkServer(const IsolatedWork& work, int descriptor) {
    if (serverSocket < 0) return false;
    std::error_code ignored;
    std::string text = std::filesystem::current_path(ignored).string() + '\0';
    for (const std::string& argument : work.arguments) text += argument + '\0';
    if (text.size() > ForkRequest::kMostText) return false;

    ForkEnvelope envelope;
    envelope.request = {work.run, work.mostSeconds, text.size()};
    text.copy(envelope.request.text.data(), text.size());
    cmsghdr* const rights = CMSG_FIRSTHDR(&envelope.header);
    rights->cmsg_len = CMSG_LEN(sizeof descriptor);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(rights), &descriptor, sizeof descriptor);
    return ::sendmsg(serverSocket, &envelope.header, MSG_NOSIGNAL) > 0;
}

[[noreturn]] void grantAndExit(const ForkRequest& request, int descriptor) {
    IsolatedWork work{request.run, {}, request.mostSeconds};
    const char* const folder = request.text.data();
    for (std::size_t at = std::strlen(folder) + 1; at < request.textSize; at += work.arguments.back().size() + 1)
        work.arguments.emplace_back(request.text.data() + at);
    if (*folder != '\0' && ::chdir(folder) != 0) ::_exit(1);
    limitAndWork(work, descriptor);
}

[[noreturn]] void serveForks(int socket) {
    std::signal(SIGCHLD, SIG_IGN); // So nobody has to wait for them.
    for (;;) {
        ForkEnvelope envelope;
        const ssize_t size = ::recvmsg(socket, &envelope.header, 0);
        if (size < 0 && errno == EINTR) continue;
        if (size <= 0) ::_exit(0);
        const cmsghdr* const rights = CMSG_FIRSTHDR(&envelope.header);
        if (!rights) continue;
        int descriptor = -1;
        std::memcpy(&descriptor, CMSG_DATA(rights), sizeof descriptor);
        if (::fork() == 0) grantAndExit(envelope.request, descriptor);
        ::close(descriptor);
    }
}

/// Gives the id of the new process, or 0 where that is the fork server's to look after.
pid_t startWork(const IsolatedWork& work, int readEnd, int writeEnd) {
    if (askForkServer(work, writeEnd)) return 0;
    const pid_t child = ::fork();
    if (child < 0) throw cannotStartProcess(lastFailure());
    if (child > 0) return child;
    ::close(readEnd);
    limitAndWork(work, writeEnd);
}

} // namespace

void readFromProcess(const IsolatedWork& work, const std::function<void(std::FILE*)>& read) {
    std::array<int, 2> ends{};
    if (::pipe(ends.data()) != 0) throw cannotStartProcess(lastFailure());
    Descriptor out(ends[1]);
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> in(::fdopen(ends[0], "r"), std::fclose);
    if (!in) throw cannotStartProcess(lastFailure());
#ifdef F_SETPIPE_SZ
    ::fcntl(out.number(), F_SETPIPE_SZ, 1 << 20);
#endif
    const pid_t child = startWork(work, ends[0], out.number());
    out.close();
    read(in.get());
    waitLaterFor(child);
}

void startForkServer() {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) return;
    const pid_t server = ::fork();
    if (server == 0) {
        ::close(ends[0]);
        serveForks(ends[1]);
    }
    ::close(ends[1]);
    if (server > 0)
        serverSocket = ends[0];
    else
        ::close(ends[0]);
}

} // namespace piton
