# A game may link the baker, so it uses nothing but the runtime.
piton_library(bake .)
target_link_libraries(piton_bake PUBLIC piton_document)
if(NOT MSVC AND NOT CMAKE_UNITY_BUILD)
  # A bake spends its time in these.
  set_source_files_properties(box_index.cpp box_index_builder.cpp face_tree.cpp fit.cpp lip_scan.cpp lips.cpp mesh_world.cpp rods.cpp weld.cpp
                              PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3> SKIP_PRECOMPILE_HEADERS ON)
endif()
set_target_properties(piton_bake PROPERTIES EXCLUDE_FROM_ALL ${embedded})
target_precompile_headers(piton_bake PRIVATE <algorithm> <functional> <map> <memory> <optional> <span> <string> <vector>)
