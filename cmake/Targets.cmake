# The settings that all of Piton's targets share.

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  find_program(PITON_CCACHE ccache)
  if(PITON_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # The sloppiness is what ccache needs to cache a file that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime
        CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${PITON_CCACHE})
  endif()
endif()

function(piton_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${target} PRIVATE PITON_BUILDING)
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /fp:precise)
    return()
  endif()
  # A fused multiply-add rounds differently, and only some CPUs have one.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno $<$<NOT:$<BOOL:${EMSCRIPTEN}>>:-fno-semantic-interposition>
                         -Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${PITON_WERROR}>:-Werror>)
  # GCC pairs up two of a Vec3's three doubles, and the shuffling costs more than the pairs save.
  target_compile_options(${target} PRIVATE -fno-tree-vectorize)
  if(PITON_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=${PITON_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC -fsanitize=${PITON_SANITIZE})
  endif()
endfunction()

function(piton_offer_headers target)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endfunction()

# piton_library(NAME FOLDER...): Piton::NAME, from the sources in those folders.
function(piton_library name)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  add_library(piton_${name} STATIC ${sources})
  add_library(Piton::${name} ALIAS piton_${name})
  set_target_properties(piton_${name} PROPERTIES EXPORT_NAME ${name})
  piton_configure(piton_${name})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
    piton_offer_headers(piton_${name})
  endif()
endfunction()

# For a target whose files spend most of their compile time on the same headers and templates.
function(piton_compile_in_batches target)
  if(NOT CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 13)
  endif()
endfunction()
