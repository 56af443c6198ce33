# piton_bake(TARGET LEVELS file... [OUTPUT_DIR dir] [COOK] [VALIDATE] [PLAY] [OPTIONS bake-flag...])
#
# A target that bakes each level to OUTPUT_DIR/NAME.piton.json, and with COOK to NAME.piton as well. A level is redone
# only when something that it depends on changes: its files, edits, profile, project, neighbours, or the baker.
function(piton_bake target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "COOK;VALIDATE;PLAY" "OUTPUT_DIR" "LEVELS;OPTIONS")
  if(NOT ARG_LEVELS OR ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: piton_bake(TARGET LEVELS file... [OUTPUT_DIR dir] [COOK] [VALIDATE] [PLAY] [OPTIONS flag...])")
  endif()
  if(TARGET Piton::piton AND NOT PITON_PROGRAM)
    set(PITON_PROGRAM Piton::piton)
  else()
    find_program(PITON_PROGRAM piton)
    if(NOT PITON_PROGRAM)
      message(FATAL_ERROR "piton_bake: the `piton` program is not found, and FetchContent builds only the libraries. "
              "Install Piton's package, or set PITON_PROGRAM to a `piton` that you have built, "
              "or set PITON_RUNTIME_ONLY to OFF to build it here, which needs the packages of scripts/install-deps.sh.")
    endif()
  endif()
  get_filename_component(folder "${ARG_OUTPUT_DIR}" ABSOLUTE BASE_DIR ${CMAKE_CURRENT_BINARY_DIR})

  set(outputs)
  foreach(level IN LISTS ARG_LEVELS)
    get_filename_component(level "${level}" ABSOLUTE)
    get_filename_component(name "${level}" NAME_WLE)
    get_filename_component(beside "${level}" DIRECTORY)
    set(graph "${folder}/${name}.piton.json")
    if(graph IN_LIST outputs)
      message(FATAL_ERROR "piton_bake: two levels are named '${name}'. Give them a call and an OUTPUT_DIR each.")
    endif()
    # This notices a first edits file, and bakes fewer levels again than a depfile that lists the folder.
    file(GLOB edits CONFIGURE_DEPENDS "${beside}/${name}.edits.json")
    set(made "${graph}")
    set(more)
    if(ARG_VALIDATE OR ARG_PLAY)
      list(APPEND more COMMAND ${PITON_PROGRAM} validate "${graph}" $<$<BOOL:${ARG_PLAY}>:--play>)
    endif()
    if(ARG_COOK)
      list(APPEND more COMMAND ${PITON_PROGRAM} cook "${graph}" -o "${folder}/${name}.piton")
      list(APPEND made "${folder}/${name}.piton")
    endif()
    add_custom_command(OUTPUT ${made}
      COMMAND ${PITON_PROGRAM} bake "${level}" -o "${graph}" --depfile "${graph}.d" --no-watch --quiet ${ARG_OPTIONS} ${more}
      DEPENDS "${level}" ${edits} ${PITON_PROGRAM} DEPFILE "${graph}.d"
      COMMENT "Baking ${name}" COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND outputs ${made})
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${outputs})
endfunction()
