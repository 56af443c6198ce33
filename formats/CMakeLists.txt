find_package(nlohmann_json 3.11 REQUIRED)

if(WIN32)
  piton_library(formats . json windows)
  # windows.h defines `near`, `far` and much else as macros.
  set_source_files_properties(windows/system.cpp windows/isolation.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  piton_library(formats . json posix)
endif()
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
target_include_directories(piton_formats SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(piton_formats PUBLIC piton_document PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> ${CMAKE_DL_LIBS})
set_target_properties(piton_formats PROPERTIES EXCLUDE_FROM_ALL ${embedded})
