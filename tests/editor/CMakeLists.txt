find_package(Qt6 REQUIRED COMPONENTS Widgets OpenGLWidgets Test)
find_program(XVFB_RUN xvfb-run)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(piton-editor-tests ${sources} ../support/test_level.cpp)
# It needs Catch2's header with the runner in it, which the other files include without.
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
piton_configure(piton-editor-tests)
piton_compile_in_batches(piton-editor-tests)
target_link_libraries(piton-editor-tests PRIVATE piton_editor piton_cli Qt6::Test Catch2::Catch2)
target_compile_definitions(piton-editor-tests PRIVATE PITON_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(piton-editor-tests PRIVATE -O0)
target_precompile_headers(piton-editor-tests PRIVATE <QtWidgets> <QTest> <filesystem> <functional> <map> <set> <span>)

# The window's tests get a display of their own; the rest must work with none, and with no OpenGL.
add_test(NAME "editor, with no display" COMMAND piton-editor-tests "~[window]")
set_tests_properties("editor, with no display" PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen)
add_test(NAME "editor, in a window" COMMAND ${XVFB_RUN} -a -s "-screen 0 1600x1000x24" $<TARGET_FILE:piton-editor-tests> "[window]")
# D-Bus and the OpenGL driver leak a few blocks, and the driver is gone by the time that a suppression could name it.
set_tests_properties("editor, in a window" PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=xcb;ASAN_OPTIONS=detect_leaks=0")
