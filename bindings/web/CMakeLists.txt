# piton.wasm: the C interface, and the reader of characters. It needs no JavaScript of Emscripten's.
find_path(PITON_JSON_DIR nlohmann/json.hpp REQUIRED NO_CMAKE_FIND_ROOT_PATH PATHS /usr/include /usr/local/include)
# A folder with only these libraries, since the system's other headers are not for WebAssembly.
file(GLOB utfcpp ${PITON_JSON_DIR}/utf8.h ${PITON_JSON_DIR}/utf8 ${PITON_JSON_DIR}/utf8cpp)
file(COPY ${PITON_JSON_DIR}/nlohmann ${utfcpp} DESTINATION ${CMAKE_CURRENT_BINARY_DIR}/include)

set(reader authoring/characters/mannequin authoring/import/motion formats/text formats/json/outline formats/json/reader)
foreach(name analysis armature bone_map bone_names bone_shapes gltf_rig make_avatar takes)
  list(APPEND reader authoring/import/character/${name})
endforeach()
foreach(name animation gltf_file primitive)
  list(APPEND reader authoring/import/gltf/${name})
endforeach()
list(TRANSFORM reader REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/\\1.cpp")

add_executable(piton-wasm host.cpp native.cpp characters.cpp ${reader})
piton_configure(piton-wasm)
# It is downloaded, so all but the hot files of the runtime are built for size.
# Debian's Emscripten turns inlining off, which makes a step seven times as slow.
# A conversion that cannot trap needs no test round it.
foreach(target piton-wasm piton_abilities piton_animation piton_bake piton_document piton_runtime)
  set(level -Oz)
  if(target MATCHES "bake|runtime")
    set(level -Os)
  endif()
  target_compile_options(${target} PRIVATE ${level} -finline-functions -flto -mnontrapping-fptoint -msign-ext -mbulk-memory -msimd128 -fno-rtti)
endforeach()
target_include_directories(piton-wasm PRIVATE ${PROJECT_SOURCE_DIR}/formats/include)
target_include_directories(piton-wasm SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
target_link_libraries(piton-wasm PRIVATE piton_bake piton_abilities piton_animation)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/native.ts)
file(READ src/native.ts declared)
string(REGEX MATCHALL "piton_[a-z_]+" exports "${declared}")
list(TRANSFORM exports PREPEND _)
list(JOIN exports "," exports)
target_link_options(piton-wasm PRIVATE -Os -flto
                    -sBINARYEN_EXTRA_PASSES=--traps-never-happen,--merge-similar-functions,-Os -sMALLOC=emmalloc
                    --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sERROR_ON_UNDEFINED_SYMBOLS=0
                    -sWARN_ON_UNDEFINED_SYMBOLS=0 -sEXPORTED_FUNCTIONS=_malloc,_free,${exports})
set_target_properties(piton-wasm PROPERTIES OUTPUT_NAME piton SUFFIX .wasm)
