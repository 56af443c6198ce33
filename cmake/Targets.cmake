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
    # /Ob1 lets PITON_ARITHMETIC inline in a debug build too. clang-cl fuses multiply-adds even under /fp:precise.
    target_compile_options(${target} PRIVATE /utf-8 /fp:precise /permissive- /Zc:preprocessor /bigobj $<$<CONFIG:Debug>:/Ob1>
                           $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    target_compile_definitions(${target} PRIVATE NOMINMAX _CRT_SECURE_NO_WARNINGS)
    return()
  endif()
  # A fused multiply-add rounds differently, and only some CPUs have one. A game that adds Piton may have -ffast-math on.
  # Clang warns unless contraction is off before fast math is.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang,AppleClang>:-ffp-contract=off>)
  target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno $<$<NOT:$<BOOL:${EMSCRIPTEN}>>:-fno-semantic-interposition>
                         -Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${PITON_WERROR}>:-Werror>)
  # GCC pairs up two of a Vec3's three doubles, and the shuffling costs more than the pairs save.
  target_compile_options(${target} PRIVATE -fno-tree-vectorize)
  if(PITON_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=${PITON_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC -fsanitize=${PITON_SANITIZE})
  endif()
endfunction()

# For a program that reads files.
function(piton_configure_program target)
  piton_configure(${target})
  set(manifest ${PROJECT_SOURCE_DIR}/cmake/templates/program.manifest)
  # The importers' limits on nesting assume the 8 MB of stack that Linux gives.
  if(MSVC)
    target_sources(${target} PRIVATE ${manifest})
    target_link_options(${target} PRIVATE /STACK:8388608)
  elseif(WIN32)
    file(CONFIGURE OUTPUT ${target}.rc CONTENT "1 24 \"${manifest}\"\n")
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}.rc)
    target_link_options(${target} PRIVATE LINKER:--stack,8388608)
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
