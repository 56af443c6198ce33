# It keeps exceptions on, so that a caller's progress callback may throw.
piton_library(explore .)
target_link_libraries(piton_explore PUBLIC piton_runtime)
set_target_properties(piton_explore PROPERTIES EXCLUDE_FROM_ALL ${embedded} UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
