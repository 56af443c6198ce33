// Runs slow work off the UI thread.
#pragma once
#include "authoring/parallel.hpp"

#include <QObject>

#include <list>
#include <thread>

namespace piton {

/// One job at a time: starting another cancels the last, whose result is then dropped.
class Background : public QObject {
public:
    /// Runs on a thread of its own, and returns a function that applies its result on the UI thread.
    using Job = std::function<std::function<void()>(const Progress&)>;

    Background() = default;
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;
    ~Background() override;

    void start(Job job);
    void cancel();
    bool isBusy() const { return m_busy; }

    // These are called on the UI thread.
    std::function<void(const std::string& stage, double fraction)> onProgress;
    std::function<void(const std::string& message)> onFailure;
    std::function<void()> onBusyChanged;

private:
    struct Run {
        std::atomic<bool> cancelled = false, finished = false;
        std::thread thread;
    };
    void post(const std::shared_ptr<Run>& run, std::function<void()> action);
    void setBusy(bool busy);

    std::list<std::shared_ptr<Run>> m_runs;
    bool m_busy = false;
};

/// A drag bakes many times a second, so a job that follows each bake waits a moment in case another cancels it.
void waitForQuiet(const Progress& progress);

} // namespace piton
