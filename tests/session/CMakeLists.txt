add_library(lockstep_check STATIC check.c)
target_include_directories(lockstep_check PUBLIC
  ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(lockstep_check PUBLIC PkgConfig::CRITERION)
add_library(lockstep_scenario STATIC homes.c scenario.c)
target_link_libraries(lockstep_scenario PUBLIC lockstep_check lockstep_sim)

file(GLOB sources CONFIGURE_DEPENDS test_*.c)
lockstep_suite(session SOURCES ${sources} ../record/scratch.c LINK lockstep_scenario)

lockstep_suite(session-threads SOURCES threads.c LINK lockstep_check lockstep_static)
set_tests_properties(session-threads PROPERTIES LABELS "unit;threads")
