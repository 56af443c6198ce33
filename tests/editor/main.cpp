#include "authoring/editor/views/viewport.hpp"
#include "formats/isolation.hpp"

#if __has_include(<catch2/catch_session.hpp>)
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    piton::beginProgram(argc, argv);
    piton::startForkServer();
    QSurfaceFormat::setDefaultFormat(piton::viewportFormat());
    const QApplication application(argc, argv);
    // Not the settings of whoever runs the tests.
    const QTemporaryDir settings;
    QApplication::setOrganizationName("PitonTests");
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings.path());
    return Catch::Session().run(argc, argv);
}
