find_package(nlohmann_json 3.11 REQUIRED)

piton_library(formats . json)
target_link_libraries(piton_formats PUBLIC piton_document PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> ${CMAKE_DL_LIBS})
set_target_properties(piton_formats PROPERTIES EXCLUDE_FROM_ALL ${embedded})
