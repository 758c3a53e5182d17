if(NOT TARGET arena_rules)
  return()
endif()

lockstep_suite(arena-rules SOURCES test_rules.c LINK arena_rules)

if(TARGET lockstep-arena)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  add_test(NAME arena-play COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_play.py)
  set_tests_properties(arena-play PROPERTIES LABELS e2e TIMEOUT 600 ENVIRONMENT
    "LOCKSTEP_ARENA=$<TARGET_FILE:lockstep-arena>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support")
endif()
