piton_library(abilities .)
target_link_libraries(piton_abilities PUBLIC piton_runtime)
set_target_properties(piton_abilities PROPERTIES EXCLUDE_FROM_ALL ${embedded} UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# The C interface is a file of its own, so that a game in C++ does not link it.
set_source_files_properties(c_interface.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT MSVC)
  target_compile_options(piton_abilities PRIVATE -fno-exceptions)
endif()
