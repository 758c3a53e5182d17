add_test(NAME lint-includes COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/includes.py)
add_test(NAME lint-headers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/headers)
set_tests_properties(lint-includes lint-headers PROPERTIES LABELS lint)

# Sanitizers add symbols of their own.
if(NOT LOCKSTEP_SANITIZE)
  add_test(NAME lint-symbols COMMAND_EXPAND_LISTS
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/symbols.py $<TARGET_FILE:lockstep>
      $<TARGET_OBJECTS:lockstep_logic> $<TARGET_OBJECTS:lockstep_net>
      $<TARGET_OBJECTS:lockstep_clock>)
  set_tests_properties(lint-symbols PROPERTIES LABELS lint)
endif()
