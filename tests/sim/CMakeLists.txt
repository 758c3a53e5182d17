# The harness and fakes, without the library.
file(GLOB harness_sources CONFIGURE_DEPENDS harness/*.c fakes/*.c game/*.c checker/*.c)
add_library(lockstep_sim_harness OBJECT ${harness_sources})
target_include_directories(lockstep_sim_harness PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(lockstep_sim_harness PUBLIC lockstep_inner)

# Link this in place of the library: lockstep_suite(NAME SOURCES ... LINK lockstep_sim).
add_library(lockstep_sim STATIC)
target_link_libraries(lockstep_sim PUBLIC lockstep_sim_harness lockstep_logic)
