# A game outside the checkout. With PITON_GIT it fetches Piton; without, it finds an installed one.
cmake_minimum_required(VERSION 3.21)
project(Game LANGUAGES C CXX)

if(PITON_GIT)
  include(FetchContent)
  FetchContent_Declare(Piton GIT_REPOSITORY ${PITON_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(Piton)
else()
  find_package(Piton 0.1 REQUIRED)
  add_executable(handover handover.cpp)
  target_link_libraries(handover PRIVATE Piton::bullet Piton::formats)
  piton_bake(levels LEVELS levels/a.glb levels/b.obj COOK VALIDATE)
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE Piton::bullet)
add_executable(game-in-c game.c)
target_link_libraries(game-in-c PRIVATE Piton::runtime m)
