#include "authoring/editor/views/pictures.hpp"
#include "authoring/simulate/moves.hpp"
#include "formats/isolation.hpp"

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

constexpr const char* kUsage = R"(usage: piton-editor [LEVEL|GRAPH] [MORE LEVELS OF ITS WORLD] [options]
See, annotate and play a level.
  --scale S, --up y|z         as for `piton bake`
  --character FILE            who is played and shown
  --moves FILE                a shared library with the game's own moves
  --screenshot FILE.png       save a picture of the window, and exit
  --look X,Y,Z,X,Y,Z          for pictures: the eye, and what it looks at
  --play SCENARIO --frames DIR  save 12 pictures for each second of that run, and exit)";

/// Throws a FileError for a scenario or a place that cannot be read.
piton::PictureOrder pictureOrderOf(const QCommandLineParser& parser) {
    piton::PictureOrder order{.screenshot = parser.value("screenshot"), .framesFolder = parser.value("frames")};
    if (parser.isSet("play") != parser.isSet("frames")) throw piton::FileError("--play and --frames go together.");
    if (parser.isSet("play"))
        order.scenario = piton::readScenario(piton::JsonFile(piton::Path(parser.value("play").toStdString())));
    if (!parser.isSet("look")) return order;
    const QStringList numbers = parser.value("look").split(',');
    if (numbers.size() != 6) throw piton::FileError("--look should be six numbers, with commas between them.");
    const auto pointAt = [&](int first) {
        return piton::Vec3{numbers[first].toDouble(), numbers[first + 1].toDouble(), numbers[first + 2].toDouble()};
    };
    order.look = {pointAt(0), pointAt(3)};
    return order;
}

} // namespace

int main(int argc, char** argv) {
    piton::beginProgram(argc, argv);
    QCommandLineParser parser;
    parser.addOptions({{{"h", "help"}, {}},
                       {"version", {}},
                       {"screenshot", {}, "FILE"},
                       {"scale", {}, "S"},
                       {"up", {}, "y|z"},
                       {"character", {}, "FILE"},
                       {"moves", {}, "FILE"},
                       {"look", {}, "PLACES"},
                       {"play", {}, "SCENARIO"},
                       {"frames", {}, "DIR"}});
    if (!parser.parse(QStringList(argv, argv + argc))) return fail(parser.errorText() + " Try --help.");
    if (parser.isSet("version")) return std::puts("piton-editor " PITON_VERSION) < 0;
    if (parser.isSet("help")) return std::puts(kUsage) < 0;
    piton::ImportSettings flags;
    if (parser.isSet("scale")) flags.scale = parser.value("scale").toDouble();
    if (parser.isSet("up")) flags.up = parser.value("up").toLower() == "z" ? piton::UpAxis::Z : piton::UpAxis::Y;
    if (flags.scale && !(*flags.scale >= piton::kSmallestScale && *flags.scale <= piton::kLargestScale))
        return fail("--scale should be a number above 0, with a point for decimals.");
    if (parser.isSet("up") && !QStringList{"y", "z"}.contains(parser.value("up").toLower()))
        return fail("--up should be y or z.");
    const QStringList files = parser.positionalArguments();
    const bool takesPictures = parser.isSet("screenshot") || parser.isSet("frames") || parser.isSet("play");
    if (takesPictures && files.isEmpty()) return fail("name one level or graph.");
    if (!hasDisplay()) return fail("there is no display. Run it under xvfb-run, or use `piton render`.");

    piton::startForkServer();
    std::vector<piton::Path> libraries;
    for (const QString& library : parser.values("moves")) libraries.emplace_back(library.toStdString());
    std::shared_ptr<void> moves;
    try {
        moves = piton::useMoves(libraries);
    } catch (const piton::FileError& error) {
        return fail(error.what());
    }
    QSurfaceFormat::setDefaultFormat(piton::viewportFormat());
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Piton");
    QApplication::setApplicationName("piton-editor");
    piton::MainWindow window(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation).toStdString(),
                             !takesPictures);
    try {
        if (takesPictures)
            piton::takePictures(window, pictureOrderOf(parser), [](const QString& trouble) {
                QApplication::exit(trouble.isEmpty() ? 0 : fail(trouble));
            });
        if (parser.isSet("character")) window.bench().performer.choose(parser.value("character").toStdString());
    } catch (const piton::FileError& error) {
        return fail(error.what());
    }
    window.show();
    std::vector<piton::Path> others;
    for (const QString& file : files.mid(1)) others.emplace_back(file.toStdString());
    if (!files.isEmpty()) window.document().open(files[0].toStdString(), flags, others);
    return QApplication::exec();
}
