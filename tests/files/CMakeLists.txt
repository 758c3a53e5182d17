if(NOT TARGET lockstep-logtool)
  return()
endif()

set(helpers tool.c ${PROJECT_SOURCE_DIR}/tests/record/scratch.c)
lockstep_suite(files SOURCES ${helpers} solo.c
  test_action.c test_limits.c test_logtool.c test_recordings.c test_released.c test_replays.c
  test_saves.c)
lockstep_suite(files-peers SOURCES ${helpers} test_peers.c LINK lockstep_sim)
foreach(suite test-files test-files-peers)
  add_dependencies(${suite} lockstep-logtool)
  target_compile_definitions(${suite} PRIVATE LOGTOOL="$<TARGET_FILE:lockstep-logtool>"
    SAMPLES="${PROJECT_SOURCE_DIR}/tests/record/samples")
endforeach()

lockstep_suite(files-background
  SOURCES ${PROJECT_SOURCE_DIR}/tests/record/scratch.c test_background.c)
set_tests_properties(files-background PROPERTIES LABELS "unit;threads")

# The linker makes a call to the C library fail.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  lockstep_suite(files-failing SOURCES ${PROJECT_SOURCE_DIR}/tests/record/scratch.c solo.c
    test_failing_calls.c)
  target_link_options(test-files-failing PRIVATE LINKER:--wrap=chmod)
endif()
