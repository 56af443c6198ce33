find_package(Qt6 REQUIRED COMPONENTS Widgets OpenGLWidgets)

piton_library(editor model tools views)
qt_wrap_cpp(moc_sources model/document.hpp TARGET piton_editor)
target_sources(piton_editor PRIVATE ${moc_sources})
set_source_files_properties(${moc_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Qt's `emit` macro breaks oneTBB's headers.
target_compile_definitions(piton_editor PUBLIC QT_NO_KEYWORDS)
target_link_libraries(piton_editor PUBLIC piton_authoring Qt6::Widgets Qt6::OpenGLWidgets)
target_precompile_headers(piton_editor PRIVATE <QtWidgets> <filesystem> <functional> <map> <set> <span> <thread>)
# Its time goes on the libraries below it.
target_compile_options(piton_editor PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(piton-editor main.cpp)
piton_configure(piton-editor)
target_link_libraries(piton-editor PRIVATE piton_editor)

# Where an installed editor finds the sample, relative to itself.
file(GLOB sample ${PROJECT_SOURCE_DIR}/samples/courtyard/courtyard.glb ${PROJECT_SOURCE_DIR}/samples/courtyard/courtyard.edits.json)
foreach(file ${sample})
  configure_file(${file} ${PROJECT_BINARY_DIR}/share/piton/courtyard/ COPYONLY)
endforeach()
