# The simulator under MinGW.
file(GLOB sources CONFIGURE_DEPENDS sim/*/*.c)
list(FILTER sources EXCLUDE REGEX "/runner/main\\.c$|/test_[^/]*$")
add_library(lockstep_sim_logic STATIC $<TARGET_OBJECTS:lockstep_checked_logic>
  $<TARGET_OBJECTS:lockstep_checked_sockets> $<TARGET_OBJECTS:lockstep_checked_enet>
  $<TARGET_OBJECTS:lockstep_service>)
plain_test(lockstep-sim SOURCES windows/sim_main.c ${sources}
  LINK lockstep_sim_logic lockstep_inner ARGUMENTS 1-500)
# A timeline that cannot be kept in memory is printed as it happens.
set_source_files_properties(sim/harness/timeline.c PROPERTIES
  COMPILE_OPTIONS "-Dopen_memstream(text,size)=stderr")
