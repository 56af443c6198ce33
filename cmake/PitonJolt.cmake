# An installed Jolt picks its definitions by the configuration of whoever links it, not by its own. One that was built
# as Distribution then links into a Release program, and aborts at its start. This fixes them to what it was built with.
function(piton_match_jolt_definitions)
  get_target_property(built Jolt::Jolt IMPORTED_CONFIGURATIONS)
  if(built STREQUAL "DISTRIBUTION")
    get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    string(GENEX_STRIP "${definitions}" definitions)
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions};JPH_NO_DEBUG")
  endif()
endfunction()
