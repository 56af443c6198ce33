# The runtime, abilities, animation and the baker as one shared library with the C interface, for a host that loads one.
add_library(piton_c SHARED $<TARGET_OBJECTS:piton_runtime> $<TARGET_OBJECTS:piton_abilities> $<TARGET_OBJECTS:piton_animation>
            $<TARGET_OBJECTS:piton_document> $<TARGET_OBJECTS:piton_bake>)
add_library(Piton::c ALIAS piton_c)
set_target_properties(piton_c PROPERTIES EXPORT_NAME c OUTPUT_NAME piton LINKER_LANGUAGE CXX WINDOWS_EXPORT_ALL_SYMBOLS ON
                      SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/runtime EXCLUDE_FROM_ALL ${embedded})
if(WIN32)
  # piton.dll, whose debug file must not take the name of piton.exe's.
  set_target_properties(piton_c PROPERTIES PREFIX "" PDB_NAME piton-library)
endif()
if(NOT MSVC AND NOT APPLE)
  # The standard library's templates would be exported too, and some of those keep a host from unloading it.
  target_link_options(piton_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map $<$<BOOL:${MINGW}>:-static>)
endif()
if(PITON_SANITIZE)
  target_link_options(piton_c PUBLIC -fsanitize=${PITON_SANITIZE})
endif()
target_include_directories(piton_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/runtime/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
