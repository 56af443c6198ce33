piton_library(runtime geometry profile graph rules character pose c)
# It is linked into a game, which has no reason to export it again. The C interface marks itself visible.
set_target_properties(piton_runtime PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
if(NOT MSVC)
  target_compile_options(piton_runtime PRIVATE -fno-exceptions)
endif()
if(NOT MSVC AND NOT CMAKE_UNITY_BUILD)
  # A step and a bake spend their time in these. An optimised build makes the rest small rather than fast.
  set(hot "/geometry/|/graph/graph|/rules/(crossing|env|footing|grip|hold|judge|odd_tops|path|placed|transition)")
  get_target_property(cold piton_runtime SOURCES)
  list(FILTER cold EXCLUDE REGEX "(${hot})[^/]*$")
  set_source_files_properties(${cold} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release,RelWithDebInfo>:-Os>)
  # The hot ones are compiled as one, so that calls between them are inlined. A source with options of its own stays apart.
  set_target_properties(piton_runtime PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(piton_runtime PRIVATE $<$<CONFIG:Release>:-O3>)
endif()

# The whole runtime as a shared library with the C interface, for a host that loads one.
add_library(piton_c SHARED $<TARGET_OBJECTS:piton_runtime>)
add_library(Piton::c ALIAS piton_c)
set_target_properties(piton_c PROPERTIES EXPORT_NAME c OUTPUT_NAME piton LINKER_LANGUAGE CXX WINDOWS_EXPORT_ALL_SYMBOLS ON
                      SOVERSION 1 EXCLUDE_FROM_ALL ${embedded})
if(NOT MSVC AND NOT APPLE)
  # The standard library's templates would be exported too, and some of those keep a host from unloading it.
  target_link_options(piton_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/c/exports.map $<$<BOOL:${MINGW}>:-static>)
endif()
if(PITON_SANITIZE)
  target_link_options(piton_c PUBLIC -fsanitize=${PITON_SANITIZE})
endif()
piton_offer_headers(piton_c)

# What the baker and the file formats share. A game that only climbs does not link it.
piton_library(document document)
target_link_libraries(piton_document PUBLIC piton_runtime)
set_target_properties(piton_document PROPERTIES EXCLUDE_FROM_ALL ${embedded})

add_subdirectory(bullet)
