find_package(Catch2 REQUIRED)
find_package(valijson REQUIRED)
include(Catch)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp runtime/*.cpp formats/*.cpp authoring/*.cpp cli/*.cpp)
add_executable(piton-tests ${sources})
piton_configure(piton-tests)
target_link_libraries(piton-tests PRIVATE piton_cli Catch2::Catch2WithMain valijson)
target_compile_definitions(piton-tests PRIVATE PITON_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The tests spend their time in the libraries, and take several times as long to compile when optimised.
target_compile_options(piton-tests PRIVATE -O0)
target_precompile_headers(piton-tests PRIVATE support/catch.hpp <filesystem> <functional> <map> <random> <span>)
catch_discover_tests(piton-tests)

if(TARGET piton_editor)
  add_subdirectory(editor)
endif()
