find_package(Qt6 REQUIRED COMPONENTS Widgets OpenGLWidgets)

piton_library(editor model tools draw views)
qt_wrap_cpp(generated model/document.hpp TARGET piton_editor)
qt_add_resources(generated draw/shaders.qrc)
target_sources(piton_editor PRIVATE ${generated})
set_source_files_properties(${generated} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Qt's `emit` macro breaks oneTBB's headers.
target_compile_definitions(piton_editor PUBLIC QT_NO_KEYWORDS)
target_link_libraries(piton_editor PUBLIC piton_authoring Qt6::Widgets Qt6::OpenGLWidgets PRIVATE meshoptimizer::meshoptimizer)
target_precompile_headers(piton_editor PRIVATE <QtWidgets> <filesystem> <functional> <map> <set> <span> <thread>)
piton_compile_in_batches(piton_editor)
# Its time goes on the libraries below it.
target_compile_options(piton_editor PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(piton-editor main.cpp)
piton_configure_program(piton-editor)
target_link_libraries(piton-editor PRIVATE piton_editor)

# Where an installed editor finds the sample, relative to itself.
foreach(sample courtyard ruin)
  foreach(name ${sample}.glb ${sample}.edits.json)
    configure_file(${PROJECT_SOURCE_DIR}/samples/${sample}/${name} ${PROJECT_BINARY_DIR}/share/piton/${sample}/${name} COPYONLY)
  endforeach()
endforeach()
