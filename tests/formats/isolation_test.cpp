#include "formats/isolation.hpp"
#include "tests/authoring/level_files.hpp"

#include <csignal>
#include <future>
#include <thread>
#ifndef _WIN32
#include <sys/resource.h>
#endif

namespace piton::test {
namespace {

using Arguments = IsolatedWork::Arguments;

void sendText(Channel& channel, const std::string& text) {
    const std::size_t size = text.size();
    channel.send(&size, sizeof size);
    channel.send(text.data(), size);
}

std::string textFrom(decltype(IsolatedWork::run) run, const Arguments& arguments = {}, int mostSeconds = 60) {
    std::string text;
    const auto take = [&](Channel& channel) {
        std::size_t size = 0;
        channel.receive(&size, sizeof size);
        text.resize(size);
        channel.receive(text.data(), size);
    };
    runIsolated({run, arguments, mostSeconds}, take, "crashed");
    return text;
}

void echoArguments(const Arguments& arguments, Channel& channel) {
    std::string text;
    for (const std::string& argument : arguments) text += argument + ";";
    sendText(channel, text);
}

std::mutex heldElsewhere;

} // namespace

TEST_CASE("Isolated work gives back its bytes, its error or its crash") {
    // Arguments too long for the fork server make the caller fork for itself, as a program without one does.
    const Arguments arguments = GENERATE(Arguments{"a", "", "c"}, Arguments{std::string(3 << 20, '-')});
    const auto complaintFrom = [&](decltype(IsolatedWork::run) run, int mostSeconds = 60) {
        return complaintOf([&] { textFrom(run, arguments, mostSeconds); });
    };
    CHECK((textFrom(echoArguments, arguments) == (arguments.size() == 3 ? "a;;c;" : arguments[0] + ";")));
    CHECK(complaintFrom([](const Arguments&, Channel&) { throw FileError("bad"); }) == "bad");
    CHECK(complaintFrom([](const Arguments&, Channel&) { std::abort(); }) == "crashed");
    CHECK(complaintFrom([](const Arguments&, Channel&) { std::this_thread::sleep_for(std::chrono::hours(1)); }, 1) ==
          "crashed (it was still at it after 1 s)");
    const auto dieHalfway = [](const Arguments&, Channel& channel) {
        const std::size_t size = 2 << 20;
        channel.send(&size, sizeof size);
        channel.send(std::string(size / 2, '-').data(), size / 2);
        std::abort();
    };
    CHECK(complaintFrom(dieHalfway) == "crashed");
}

TEST_CASE("Isolated work does not wait for a lock that another thread holds") {
    const auto takeTheLock = [](const Arguments&, Channel& channel) {
        const std::scoped_lock lock(heldElsewhere);
        sendText(channel, "done");
    };
    const std::scoped_lock lock(heldElsewhere);
    CHECK(std::async(std::launch::async, [&] { return textFrom(takeTheLock); }).get() == "done");
}

TEST_CASE("Isolated work runs in the folder that its caller is in now") {
    const Scratch folder;
    folder.write("here.txt", "found");
    const Path before = std::filesystem::current_path();
    std::filesystem::current_path(folder / ".");
    const auto read = [](const Arguments& arguments, Channel& channel) { sendText(channel, readFile(arguments[0])); };
    CHECK_NOTHROW(textFrom(read, {"here.txt"}));
    std::filesystem::current_path(before);
}

#ifndef _WIN32
TEST_CASE("A write that runs out of room leaves the old file whole and nothing beside it") {
    const Scratch folder;
    const Path file = folder.write("yard.piton.json", "old");
    const auto writeTooMuch = [](const Arguments& arguments, Channel&) {
        const rlimit small{100, 100};
        std::signal(SIGXFSZ, SIG_IGN);
        ::setrlimit(RLIMIT_FSIZE, &small);
        writeFile(arguments[0], std::string(1000, 'x'));
    };
    CHECK_THAT(complaintOf([&] { textFrom(writeTooMuch, {file.string()}); }),
               Mentions("yard.piton.json: cannot be written"));
    CHECK(readFile(file) == "old");
    CHECK(std::distance(std::filesystem::directory_iterator(file.parent_path()), {}) == 1);
}
#endif

} // namespace piton::test
