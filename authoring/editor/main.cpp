#include "authoring/editor/views/main_window.hpp"

#include <QApplication>
#include <QCommandLineParser>
#include <QStandardPaths>
#include <QSurfaceFormat>

#include <cstdio>

namespace {

int fail(const QString& message) {
    std::fprintf(stderr, "piton-editor: %s\n", qPrintable(message));
    return 2;
}

/// With no display, QApplication would abort.
bool hasDisplay() {
#ifdef Q_OS_LINUX
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return true;
#endif
}

void takeScreenshot(piton::MainWindow& window, const QString& file) {
    window.onMessage = [](const QString& message) { QApplication::exit(fail(message)); };
    QObject::connect(&window.document(), &piton::Document::opened, &window, [&window, file] {
        constexpr int kLayoutMilliseconds = 300; // Time for the panels to be laid out.
        QTimer::singleShot(kLayoutMilliseconds, &window, [&window, file] {
            if (window.grab().save(file))
                QApplication::exit(0);
            else
                QApplication::exit(fail(file + ": cannot be written. Check the folder, and end the name in .png."));
        });
    });
}

} // namespace

int main(int argc, char** argv) {
    QCommandLineParser parser;
    parser.addOptions({{{"h", "help"}, {}},
                       {"version", {}},
                       {"screenshot", {}, "FILE"},
                       {"scale", {}, "S"},
                       {"up", {}, "y|z"},
                       {"character", {}, "FILE"}});
    if (!parser.parse(QStringList(argv, argv + argc))) return fail(parser.errorText() + " Try --help.");
    if (parser.isSet("version")) return std::puts("piton-editor " PITON_VERSION) < 0;
    if (parser.isSet("help"))
        return std::puts("usage: piton-editor [LEVEL|GRAPH] [--scale S] [--up y|z] [--character FILE] "
                         "[--screenshot FILE.png]\nSee, annotate and play a level.") < 0;
    piton::ImportSettings flags;
    if (parser.isSet("scale")) flags.scale = parser.value("scale").toDouble();
    if (parser.isSet("up")) flags.up = parser.value("up").toLower() == "z" ? piton::UpAxis::Z : piton::UpAxis::Y;
    if (flags.scale && !(*flags.scale >= piton::kSmallestScale && *flags.scale <= piton::kLargestScale))
        return fail("--scale should be a number above 0, with a point for decimals.");
    if (parser.isSet("up") && !QStringList{"y", "z"}.contains(parser.value("up").toLower()))
        return fail("--up should be y or z.");
    const QStringList files = parser.positionalArguments();
    if (files.size() > 1 || (parser.isSet("screenshot") && files.isEmpty())) return fail("name one level or graph.");
    if (!hasDisplay()) return fail("there is no display. Run it under xvfb-run, or use `piton render`.");

    QSurfaceFormat::setDefaultFormat(piton::viewportFormat());
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Piton");
    QApplication::setApplicationName("piton-editor");
    piton::MainWindow window(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation).toStdString(),
                             !parser.isSet("screenshot"));
    if (parser.isSet("screenshot")) takeScreenshot(window, parser.value("screenshot"));
    try {
        if (parser.isSet("character")) window.bench().performer.choose(parser.value("character").toStdString());
    } catch (const piton::FileError& error) {
        return fail(error.what());
    }
    window.show();
    if (!files.isEmpty()) window.document().open(files[0].toStdString(), flags);
    return QApplication::exec();
}
