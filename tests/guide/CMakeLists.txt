if(NOT LOCKSTEP_DEMOS)
  return()
endif()
find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME guide COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_programs.py)
set_tests_properties(guide PROPERTIES LABELS e2e TIMEOUT 600
  ENVIRONMENT LOCKSTEP_BIN=$<TARGET_FILE_DIR:lockstep-guide-action>)
