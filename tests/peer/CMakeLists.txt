if(NOT LOCKSTEP_DEMOS)
  return()
endif()
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

foreach(name usage trace_reader)
  string(REPLACE "_" "-" test peer-${name})
  add_test(NAME ${test} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py
    --peer $<TARGET_FILE:lockstep-peer>)
  set_tests_properties(${test} PROPERTIES LABELS unit TIMEOUT 300
    ENVIRONMENT ASAN_OPTIONS=abort_on_error=1)
endforeach()
