if(NOT LOCKSTEP_DEMOS)
  return()
endif()
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
set(support PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support)

# Each test_*.py is one test of CI, and each long_*.py one that CI leaves out.
file(GLOB scripts CONFIGURE_DEPENDS test_*.py long_*.py)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  string(REGEX REPLACE "^test_" "" name ${name})
  string(REPLACE "_" "-" name e2e-${name})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${script})
  set_tests_properties(${name} PROPERTIES LABELS e2e TIMEOUT 600 SKIP_RETURN_CODE 77
    ENVIRONMENT "${support};LOCKSTEP_BIN=$<TARGET_FILE_DIR:lockstep-peer>")
  if(name MATCHES "^e2e-long")
    set_tests_properties(${name} PROPERTIES LABELS long TIMEOUT 3600)
  endif()
endforeach()
