find_package(CLI11 REQUIRED)

piton_library(cli commands)
target_sources(piton_cli PRIVATE call.cpp parse.cpp)
target_link_libraries(piton_cli PUBLIC piton_authoring PRIVATE CLI11::CLI11)
target_precompile_headers(piton_cli PRIVATE <algorithm> <filesystem> <functional> <map> <memory> <optional> <ostream> <span> <string> <vector>)
# Each command includes CLI11, which takes longer to compile than the command does.
piton_compile_in_batches(piton_cli)
target_compile_options(piton_cli PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(piton main.cpp)
add_executable(Piton::piton ALIAS piton)
piton_configure_program(piton)
target_link_libraries(piton PRIVATE piton_cli)
# With these, building the programs is enough for `cmake --install`.
add_dependencies(piton piton_c)
if(TARGET piton-jolt)
  add_dependencies(piton piton-jolt)
endif()
