# Piton::runtime, Piton::bake and Piton::c need nothing else. Piton::bullet and Piton::formats are there where they were built.
include(${CMAKE_CURRENT_LIST_DIR}/PitonTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/PitonBake.cmake)

if(TARGET Piton::bullet)
  if(NOT BULLET_LIBRARIES)
    find_package(Bullet MODULE QUIET)
  endif()
  if(BULLET_INCLUDE_DIRS)
    set_property(TARGET Piton::bullet APPEND PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${BULLET_INCLUDE_DIRS})
    target_link_libraries(Piton::bullet INTERFACE ${BULLET_LIBRARIES})
  endif()
endif()
