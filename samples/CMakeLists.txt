# Each links only what a game would, and exits with 0 if it did what its header says.
add_executable(sample-game game/main.cpp)
target_link_libraries(sample-game PRIVATE Piton::bullet)

add_executable(sample-handover handover/main.cpp)
target_link_libraries(sample-handover PRIVATE Piton::bullet Piton::formats)

add_executable(sample-bake bake/main.cpp)
target_link_libraries(sample-bake PRIVATE Piton::bake)

find_package(Threads REQUIRED)
add_executable(sample-demolition demolition/main.cpp)
target_link_libraries(sample-demolition PRIVATE Piton::bullet Piton::bake Threads::Threads)

find_library(DETOUR_LIBRARY Detour REQUIRED)
add_executable(sample-chase chase/main.cpp chase/navmesh.cpp)
target_include_directories(sample-chase SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})
target_link_libraries(sample-chase PRIVATE Piton::bullet Piton::bake ${RECAST_LIBRARY} ${DETOUR_LIBRARY})

foreach(sample sample-game sample-handover sample-bake sample-demolition sample-chase)
  piton_configure(${sample})
  add_test(NAME ${sample} COMMAND ${sample})
endforeach()

if(CMAKE_NM AND NOT CMAKE_UNITY_BUILD)
  add_test(NAME sample-game-links-no-more-than-it-uses COMMAND ${CMAKE_NM} --demangle $<TARGET_FILE:sample-game>)
  set_tests_properties(sample-game-links-no-more-than-it-uses PROPERTIES PASS_REGULAR_EXPRESSION "piton::step\\("
                       FAIL_REGULAR_EXPRESSION "RouteFinder|piton::contactsOf|piton_world_create|checkConformance")
endif()

add_executable(sample-animated animated/main.cpp)
target_link_libraries(sample-animated PRIVATE Piton::bullet Piton::animation)
piton_configure(sample-animated)
add_test(NAME cook-mannequin COMMAND piton cook mannequin -o mannequin.avatar)
add_test(NAME sample-animated COMMAND sample-animated mannequin.avatar)
set_tests_properties(cook-mannequin PROPERTIES FIXTURES_SETUP mannequin)
set_tests_properties(sample-animated PROPERTIES FIXTURES_REQUIRED mannequin)

# Not a program: the tools load it with --moves.
add_library(sample-moves MODULE moves/moves.cpp)
target_link_libraries(sample-moves PRIVATE Piton::runtime)
piton_configure(sample-moves)
set_target_properties(sample-moves PROPERTIES CXX_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

enable_language(C)
add_executable(sample-c c/main.c)
target_link_libraries(sample-c PRIVATE Piton::runtime)
if(NOT MSVC)
  target_compile_options(sample-c PRIVATE -Wall -Wextra $<$<BOOL:${PITON_WERROR}>:-Werror>)
  target_link_libraries(sample-c PRIVATE m)
endif()
add_test(NAME sample-c COMMAND sample-c)
