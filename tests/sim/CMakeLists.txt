# The harness and fakes, without the library.
file(GLOB harness_sources CONFIGURE_DEPENDS harness/*.c fakes/*.c game/*.c checker/*.c)
add_library(lockstep_sim_harness OBJECT ${harness_sources})
target_include_directories(lockstep_sim_harness PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(lockstep_sim_harness PUBLIC lockstep_inner)

# Link this in place of the library: lockstep_suite(NAME SOURCES ... LINK lockstep_sim).
add_library(lockstep_sim STATIC)
target_link_libraries(lockstep_sim PUBLIC lockstep_sim_harness lockstep_logic)

file(GLOB runner_sources CONFIGURE_DEPENDS runner/*.c)
add_library(lockstep_sim_runner OBJECT ${runner_sources})
target_link_libraries(lockstep_sim_runner PUBLIC lockstep_sim_harness)
add_executable(lockstep-sim)
target_link_libraries(lockstep-sim PRIVATE lockstep_sim_runner lockstep_sim)
lockstep_suite(sim SOURCES test_fakes.c test_harness.c LINK lockstep_sim)
