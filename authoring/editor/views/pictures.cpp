#include "authoring/editor/views/pictures.hpp"

#include <QtWidgets>

namespace piton {
namespace {

constexpr double kFramesPerSecond = 12;

QString cannotWrite(const QString& file) {
    return file + ": cannot be written. Check the folder, and end the name in .png.";
}

QString takeFrames(MainWindow& window, const Scenario& scenario, const PictureOrder& order) {
    const QString& folder = order.framesFolder;
    Viewport* view = window.viewport();
    if (!view) return whyNoOpenGl();
    QString trouble;
    view->onPlayFailed = [&](const QString& text) { trouble = text; };
    view->showsHud = false;
    window.bench().view.probes = false;
    view->play(scenario);
    view->onPlayFailed = {};
    view->stopTicking();
    QDir().mkpath(folder);
    for (int frame = 0; trouble.isEmpty() && frame < scenario.seconds * kFramesPerSecond; ++frame) {
        // In short steps, since the camera turns a little at each.
        for (int step = 0; step < scenario.rate / kFramesPerSecond; ++step) view->advance(1 / scenario.rate);
        if (order.look) view->camera.lookFrom(order.look->first, order.look->second);
        const QString file = QString("%1/%2.png").arg(folder).arg(frame, 4, 10, QChar('0'));
        if (!view->grabFramebuffer().save(file)) trouble = cannotWrite(file);
    }
    return trouble;
}

QString takeNow(MainWindow& window, const PictureOrder& order) {
    if (Viewport* view = window.viewport()) {
        view->allowsDrafts = false;
        if (order.look) view->camera.lookFrom(order.look->first, order.look->second);
        view->refresh();
    }
    if (!order.screenshot.isEmpty() && !window.grab().save(order.screenshot)) return cannotWrite(order.screenshot);
    return order.scenario ? takeFrames(window, *order.scenario, order) : QString();
}

} // namespace

void takePictures(MainWindow& window, const PictureOrder& order, const std::function<void(const QString&)>& onDone) {
    constexpr int kLayoutMilliseconds = 300; // Time for the panels to be laid out.
    window.onMessage = onDone;
    auto* timer = new QTimer(&window);
    QObject::connect(&window.document(), &Document::opened, timer, [timer] { timer->start(kLayoutMilliseconds); });
    QObject::connect(timer, &QTimer::timeout, &window, [&window, timer, order, onDone] {
        if (window.findChild<QWidget*>("findings")->property("isSearching").toBool()) return;
        timer->stop();
        onDone(takeNow(window, order));
    });
}

} // namespace piton
