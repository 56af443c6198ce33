find_package(Catch2 REQUIRED)
find_path(VALIJSON_HEADERS valijson/schema.hpp REQUIRED)
find_package(meshoptimizer REQUIRED)
include(Catch)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp runtime/*.cpp formats/*.cpp authoring/*.cpp cli/*.cpp)
add_executable(piton-tests ${sources})
# It needs Catch2's header with the runner in it, which the other files include without.
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
piton_configure_program(piton-tests)
target_link_libraries(piton-tests PRIVATE piton_cli Catch2::Catch2 meshoptimizer::meshoptimizer ${DRACO_LIBRARY})
target_include_directories(piton-tests SYSTEM PRIVATE ${VALIJSON_HEADERS})
target_compile_definitions(piton-tests PRIVATE VALIJSON_USE_EXCEPTIONS=1)
target_compile_definitions(piton-tests PRIVATE PITON_SOURCE_DIR="${PROJECT_SOURCE_DIR}" PITON_SAMPLE_MOVES="$<TARGET_FILE:sample-moves>"
                           PITON_C_LIBRARY="$<TARGET_FILE:piton_c>")
add_dependencies(piton-tests sample-moves piton_c)
# The tests spend their time in the libraries, and take several times as long to compile when optimised.
target_compile_options(piton-tests PRIVATE $<IF:$<BOOL:${MSVC}>,/Od,-O0> $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)
target_precompile_headers(piton-tests PRIVATE support/catch.hpp <filesystem> <functional> <map> <random> <span>)
piton_compile_in_batches(piton-tests)
if(WIN32)
  add_test(NAME piton-tests COMMAND piton-tests)
else()
  catch_discover_tests(piton-tests)
  add_subdirectory(benchmarks)
endif()

if(TARGET piton_editor)
  add_subdirectory(editor)
endif()

# Scripts build these with other compilers and flags; here they only have to compile, and to be linted.
add_library(piton-scripted OBJECT determinism/game_arithmetic.cpp fuzz/readers_fuzz.cpp)
piton_configure(piton-scripted)
target_link_libraries(piton-scripted PRIVATE piton_formats piton_animation)
# Both fuzz targets have the one entry point, so a unity build must keep them apart.
target_sources(piton-scripted PRIVATE fuzz/levels_fuzz.cpp)
set_source_files_properties(fuzz/levels_fuzz.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(TARGET piton_jolt)
  # A program of its own, since Jolt's flags need AVX2.
  add_executable(piton-jolt-tests jolt/jolt_test.cpp)
  piton_configure(piton-jolt-tests)
  target_compile_options(piton-jolt-tests PRIVATE -O0)
  target_link_libraries(piton-jolt-tests PRIVATE piton_jolt Catch2::Catch2WithMain)
  add_test(NAME "the Jolt adaptor" COMMAND piton-jolt-tests)
  add_dependencies(piton-tests piton-jolt)
  target_compile_definitions(piton-tests PRIVATE PITON_HAS_JOLT)
endif()

if(NOT PITON_SANITIZE AND NOT WIN32)
  foreach(way installed fetched packaged)
    add_test(NAME "a game uses Piton, ${way}" COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/check.sh ${way} ${PROJECT_BINARY_DIR})
    set_tests_properties("a game uses Piton, ${way}" PROPERTIES RESOURCE_LOCK install)
  endforeach()
endif()
