find_package(assimp REQUIRED)
find_package(Threads REQUIRED)
find_package(TBB QUIET)
find_package(meshoptimizer REQUIRED)
find_package(ZLIB REQUIRED)
find_library(DRACO_LIBRARY draco REQUIRED)
find_library(WEBP_LIBRARY webp REQUIRED)
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)
# Recast installs neither a config file nor a .pc file.
find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)

# The importer is a library of its own so that it can be fuzzed without the rest.
piton_library(import import import/assimp import/fbx import/gltf import/obj import/character)
target_link_libraries(piton_import PUBLIC piton_formats piton_bake piton_animation
                      PRIVATE assimp::assimp meshoptimizer::meshoptimizer ZLIB::ZLIB ${DRACO_LIBRARY} ${WEBP_LIBRARY} piton_bullet)
target_include_directories(piton_import SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_precompile_headers(piton_import PRIVATE <algorithm> <filesystem> <functional> <map> <memory> <optional> <span> <string> <vector>)

piton_library(authoring . collision edits validate simulate render routes set pipeline characters)
find_path(TINYGLTF_INCLUDE_DIR tiny_gltf.h REQUIRED)
target_include_directories(piton_authoring SYSTEM PRIVATE ${RECAST_INCLUDE_DIR} ${STB_INCLUDE_DIR} ${TINYGLTF_INCLUDE_DIR})
# Most of it is a reader, which is not used, and is slow to optimise.
set_source_files_properties(pipeline/tinygltf.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O1>)
target_compile_definitions(piton_authoring PUBLIC PITON_VERSION="${PROJECT_VERSION}")
target_link_libraries(piton_authoring PUBLIC piton_import piton_bullet piton_abilities piton_explore PRIVATE Threads::Threads ${RECAST_LIBRARY})
# ThreadSanitizer cannot see how a prebuilt oneTBB orders its threads.
if(TARGET TBB::tbb AND NOT PITON_SANITIZE MATCHES thread)
  target_link_libraries(piton_authoring PRIVATE TBB::tbb)
  set_source_files_properties(parallel.cpp PROPERTIES COMPILE_DEFINITIONS PITON_TBB SKIP_PRECOMPILE_HEADERS ON)
endif()
target_precompile_headers(piton_authoring PRIVATE <algorithm> <filesystem> <functional> <map> <memory> <optional> <span> <string> <vector>)

file(RELATIVE_PATH to_modules /${CMAKE_INSTALL_BINDIR} /${CMAKE_INSTALL_LIBDIR}/piton)
set_source_files_properties(simulate/bullet_engine.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_DEFINITIONS
  "PITON_JOLT_MODULE=\"piton-jolt${CMAKE_SHARED_MODULE_SUFFIX}\";PITON_FROM_PROGRAM_TO_MODULES=\"${to_modules}\"")
if(TARGET piton_jolt)
  add_library(piton-jolt MODULE simulate/jolt/jolt_engine.cpp)
  piton_configure(piton-jolt)
  target_link_libraries(piton-jolt PRIVATE piton_jolt)
  set_target_properties(piton-jolt PROPERTIES PREFIX "" INSTALL_RPATH $ORIGIN LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

if(PITON_EDITOR)
  add_subdirectory(editor)
endif()
