#include "authoring/editor/model/background.hpp"

namespace piton {

Background::~Background() {
    for (const auto& run : m_runs) run->cancelled = true;
    for (const auto& run : m_runs) run->thread.join();
}

void Background::post(const std::shared_ptr<Run>& run, std::function<void()> action) {
    QMetaObject::invokeMethod(
        this,
        [run, action = std::move(action)] {
            if (!run->cancelled) action();
        },
        Qt::QueuedConnection);
}

void Background::setBusy(bool busy) {
    m_busy = busy;
    if (onBusyChanged) onBusyChanged();
}

void Background::cancel() {
    for (const auto& run : m_runs) run->cancelled = true;
    // An import cannot be stopped halfway, so a cancelled thread is left to end by itself.
    for (const auto& run : m_runs)
        if (run->finished) run->thread.join();
    m_runs.remove_if([](const auto& run) { return !run->thread.joinable(); });
    if (m_busy) setBusy(false);
}

void Background::start(Job job) {
    cancel();
    const std::shared_ptr<Run> run = m_runs.emplace_back(std::make_shared<Run>());
    setBusy(true);
    run->thread = std::thread([this, run, job = std::move(job)] {
        const auto report = [&](std::string_view stage, double fraction) {
            post(run, [this, name = std::string(stage), fraction] {
                if (onProgress) onProgress(name, fraction);
            });
        };
        std::function<void()> result;
        try {
            result = job({report, &run->cancelled});
        } catch (const std::exception& error) {
            result = [this, message = std::string(error.what())] {
                if (onFailure) onFailure(message);
            };
        }
        post(run, [this, result] {
            setBusy(false);
            result();
        });
        run->finished = true;
    });
}

void waitForQuiet(const Progress& progress) {
    constexpr std::chrono::milliseconds kQuiet(200);
    std::this_thread::sleep_for(kQuiet);
    progress.stopIfCancelled();
}

} // namespace piton
