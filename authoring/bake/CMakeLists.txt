# A game may link the baker, so it uses nothing but the runtime.
piton_library(bake .)
target_link_libraries(piton_bake PUBLIC piton_document)
set_target_properties(piton_bake PROPERTIES EXCLUDE_FROM_ALL ${embedded})
target_precompile_headers(piton_bake PRIVATE <algorithm> <functional> <map> <memory> <optional> <span> <string> <vector>)
