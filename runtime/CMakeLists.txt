piton_library(runtime geometry profile graph rules character pose c)
if(NOT MSVC)
  target_compile_options(piton_runtime PRIVATE -fno-exceptions)
endif()

add_subdirectory(bullet)
