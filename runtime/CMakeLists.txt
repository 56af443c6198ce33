piton_library(runtime geometry profile graph rules character ai pose physics c)
# It is linked into a game, which has no reason to export it again. The C interface marks itself visible.
set_target_properties(piton_runtime PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
if(NOT MSVC)
  # With a section for each function, a game's linker can drop those that the game never reaches.
  target_compile_options(piton_runtime PRIVATE -fno-exceptions -ffunction-sections -fdata-sections)
endif()
if(EMSCRIPTEN OR (NOT MSVC AND NOT CMAKE_UNITY_BUILD))
  # A step and a bake spend their time in these. They are compiled as one file, so that calls between them are inlined.
  set(hot_pattern "(/geometry/|/graph/graph|triangles|/character/(actor|character|rehome|watch)|/rules/(crossing|env|flight|footing|grip|hold|judge|odd_tops|path|placed|rows|transition))[^/]*$")
  get_target_property(cold piton_runtime SOURCES)
  set(hot ${cold})
  list(FILTER hot INCLUDE REGEX "${hot_pattern}")
  list(FILTER cold EXCLUDE REGEX "${hot_pattern}")
  list(TRANSFORM hot REPLACE "(.+)" "#include \"\\1\"\n")
  string(JOIN "" includes ${hot})
  file(CONFIGURE OUTPUT hot.cpp CONTENT "${includes}")
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/hot.cpp PROPERTIES COMPILE_OPTIONS
                              $<$<OR:$<CONFIG:Release,RelWithDebInfo>,$<BOOL:${EMSCRIPTEN}>>:-O2>)

  # An optimised build makes the rest small rather than fast. A file for each folder is smaller still, and quicker to
  # compile, and a game that uses no AI, poses, C interface or conformance test still leaves those out.
  foreach(source ${cold})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    if(source MATCHES conformance)
      set(group conformance)
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(piton_runtime PROPERTIES SOURCES "${cold};${CMAKE_CURRENT_BINARY_DIR}/hot.cpp" UNITY_BUILD ON
                        UNITY_BUILD_MODE GROUP)
  target_compile_options(piton_runtime PRIVATE $<$<CONFIG:Release,RelWithDebInfo>:-Os>)
endif()

# What the baker and the file formats share. A game that only climbs does not link it.
piton_library(document document)
target_link_libraries(piton_document PUBLIC piton_runtime)
set_target_properties(piton_document PROPERTIES EXCLUDE_FROM_ALL ${embedded})

add_subdirectory(abilities)
add_subdirectory(animation)
if(NOT EMSCRIPTEN)
  add_subdirectory(explore)
  add_subdirectory(bullet)
  add_subdirectory(jolt)
endif()
